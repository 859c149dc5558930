#!/usr/bin/env python3
"""Measures --check: against Oclgrind with --data-races, and on the gather sample at two sizes.

    bench/check.py PATH/TO/simtcc

Oclgrind would take an hour at the benchmarks' own sizes, so both sides get smaller ones.
"""
import os
import re
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

from compare import HERE, Failure, build_twin, execute, measure

GATHER = HERE.parent / "samples" / "gather.simt"
GATHER_ROWS, GATHER_COUNT, ROW_BYTES = 100000, 12288, 512


class Usage(NamedTuple):
    seconds: float
    peak_bytes: int


def usage_of(*command: str | Path) -> Usage:
    start = time.monotonic()
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as child:
        _, status, usage = os.wait4(child.pid, 0)
    if status:
        raise Failure(f"{command} ended with status {os.waitstatus_to_exitcode(status)}")
    return Usage(time.monotonic() - start, usage.ru_maxrss * 1024)


def resized(source: Path, folder: Path, **sizes: int) -> Path:
    text = source.read_text()
    for name, size in sizes.items():
        text, count = re.subn(rf"\b{name} = \d+", f"{name} = {size}", text, count=1)
        if not count:
            raise Failure(f"{source} does not set {name}")
    (folder / source.name).write_text(text)
    return folder / source.name


def compare(simtcc: str, name: str, n: int, twin: Path) -> None:
    program = twin.parent / name
    execute(simtcc, "--check", "-O2", f"-I{HERE}", resized(HERE / f"{name}.cu", twin.parent, n=n), "-o", program)
    ours = measure(program)
    theirs = measure("oclgrind", "--data-races", twin, HERE / f"opencl/{name}.cl", "Oclgrind",
                     given=execute(program, BENCH_DESCRIBE="1"))
    if not ours.agrees_with(theirs):
        raise Failure(f"the checksum is {ours.checksum}, and Oclgrind's is {theirs.checksum}")
    print(f"{name}, n = {n}: {ours.ms:.0f} ms, Oclgrind {theirs.ms:.0f} ms, ratio {theirs.ms / ours.ms:.0f}")


def gather(simtcc: str, scale: int, folder: Path) -> None:
    source = resized(GATHER, folder, height=GATHER_ROWS * scale, count=GATHER_COUNT * scale)
    source.write_text(source.read_text().replace("<<<48,", f"<<<{48 * scale},"))
    plain, checked = usage_of(simtcc, "--backend=tcc", "-run", source), usage_of(simtcc, "--check", "-run", source)
    device, shadow = (GATHER_ROWS + GATHER_COUNT) * ROW_BYTES * scale, checked.peak_bytes - plain.peak_bytes
    in_kernel = 2 * GATHER_COUNT * ROW_BYTES * scale
    print(f"gather x {scale}: {checked.seconds:.2f} s, shadow {shadow / 1e6:.0f} MB: {shadow / device:.1f} times the "
          f"device memory, {shadow / in_kernel:.1f} times what the kernel touches")


def main() -> None:
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    with tempfile.TemporaryDirectory() as folder:
        twin = build_twin(Path(folder))
        compare(sys.argv[1], "matmul-tiled", 128, twin)
        compare(sys.argv[1], "reduce-shared", 1 << 18, twin)
        for scale in (1, 10):
            gather(sys.argv[1], scale, Path(folder))


if __name__ == "__main__":
    try:
        main()
    except Failure as failure:
        sys.exit(f"check.py: {failure}")
