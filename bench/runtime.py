#!/usr/bin/env python3
"""Measures the runtime: a launch, a fiber's barrier, the Python module, and the tiered JIT against -O3."""
import os
import sys
import tempfile
import timeit
from pathlib import Path

import numpy

from compare import HERE, execute, measure

SCALE = "__global__ void scale(float *x, float factor, int n) { if (threadIdx.x < n) x[threadIdx.x] *= factor; }"


def overheads(command: str, *flags: str) -> dict[str, float]:
    lines = execute(command, "-O2", *flags, "-run", HERE / "runtime/overheads.cu").decode().splitlines()
    return {name: float(value) for name, value in map(str.split, lines)}


def report_launches(command: str) -> None:
    figures = overheads(command)
    print(f"empty launch: {figures['one_block']:.0f} ns with 1 block, {figures['many_blocks']:.0f} ns with 16")
    print(f"ten million blocks: {figures['growth']:.0f} kB more than ten")
    print(f"fiber barrier: {overheads(command, '--schedule=fibers')['barrier']:.1f} ns a thread")


def report_python(command: str) -> None:
    sys.path.insert(0, str(HERE.parent / "python"))
    os.environ["SIMTCC"] = command
    import simtcc

    scale, x = simtcc.RawKernel(SCALE, "scale"), numpy.ones(32, numpy.float32)
    launch = min(timeit.repeat(lambda: scale((1,), (32,), (x, 1.0, 32)), number=100, repeat=100)) / 100
    print(f"launch from Python: {1e6 * launch:.1f} us")
    first_load = ("import simtcc, time; start = time.perf_counter();"
                  f"simtcc.RawKernel({SCALE!r}, 'scale'); print(time.perf_counter() - start)")
    load = min(float(execute(sys.executable, "-c", first_load, PYTHONPATH=sys.path[0])) for _ in range(5))
    print(f"cached kernel in a new process: {1e3 * load:.1f} ms")


def report_tiers(command: str, name: str) -> None:
    source = HERE / f"{name}.cu"
    tiered = measure(command, "-run", source, SIMTCC_CACHE_MEGABYTES="0")
    built = measure(command, "-O3", "-run", source)
    print(f"{name}, fastest launch: {tiered.ms:.1f} ms with a cold -run, {built.ms:.1f} ms with -O3")


def main() -> None:
    command = str(Path(sys.argv[1]).resolve())
    with tempfile.TemporaryDirectory() as cache:
        os.environ["SIMTCC_CACHE_DIR"] = cache
        report_launches(command)
        report_python(command)
        for name in "matmul-tiled", "nbody":
            report_tiers(command, name)


if __name__ == "__main__":
    main()
