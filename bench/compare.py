#!/usr/bin/env python3
"""Times each benchmark against its OpenCL twin on PoCL, and checks that the two agree."""
import argparse
import math
import os
import re
import shlex
import statistics
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

HERE = Path(__file__).resolve().parent
POCL = "Portable Computing Language"
TOLERANCE = 4e-6  # of the result's norm: room for fused multiply-adds and another expf
TIMEOUT_SECONDS = 300
CORE = ("black-scholes gather grid-stride histogram mandelbrot matmul-naive matmul-tiled nbody reduce-shared "
        "reduce-warp saxpy stencil").split()


class Failure(Exception):
    pass


@dataclass
class Result:
    ms: float
    checksum: float
    norm: float

    def agrees_with(self, other: "Result") -> bool:
        return abs(self.checksum - other.checksum) <= TOLERANCE * other.norm


def execute(*command: str | Path, given: bytes = b"", **settings: str) -> bytes:
    try:
        done = subprocess.run(command, input=given, capture_output=True, env={**os.environ, **settings},
                              timeout=TIMEOUT_SECONDS, check=False)
    except (OSError, subprocess.TimeoutExpired) as error:
        raise Failure(str(error)) from error
    if done.returncode:
        raise Failure(f"{command[0]} ended with status {done.returncode}\n{done.stderr.decode(errors='replace')}")
    return done.stdout


def measure(*command: str | Path, given: bytes = b"", **settings: str) -> Result:
    output = execute(*command, given=given, BENCH_MS=os.environ.get("BENCH_MS", "120"), **settings)
    match = re.search(rb"kernel_ms=(\S+) checksum=(\S+) squares=(\S+)", output)
    if not match:
        raise Failure(f"{command[0]} printed no result")
    return Result(float(match[1]), float(match[2]), math.sqrt(float(match[3])))


def build_twin(work: Path) -> Path:
    twin = work / "twin"
    execute(*shlex.split(os.environ.get("CC", "cc")), "-O2", "-ffp-contract=off", HERE / "opencl/twin.c", "-o", twin,
            "-lOpenCL")
    return twin


def compare(name: str, options: argparse.Namespace, twin: Path) -> float:
    """Prints a row of the table, and returns the ratio."""
    work, kernel = twin.parent, HERE / f"opencl/{name}.cl"
    started = time.monotonic()
    execute(options.simtcc, *shlex.split(options.flags), HERE / f"{name}.cu", "-o", work / name)
    build_seconds = time.monotonic() - started
    launch = execute(work / name, BENCH_DESCRIBE="1")

    def on_pocl(source: Path) -> Result:
        return measure(twin, source, POCL, given=launch, POCL_CACHE_DIR=str(work / "cache"))

    rounds = [(on_pocl(kernel), measure(work / name)) for _ in range(options.rounds)]
    theirs, ours = (min((pair[side] for pair in rounds), key=lambda result: result.ms) for side in (0, 1))
    if not ours.agrees_with(theirs):
        # PoCL fuses multiply-adds, which can change a count or a label.
        unfused = work / kernel.name
        unfused.write_text("#pragma OPENCL FP_CONTRACT OFF\n" + kernel.read_text())
        if not ours.agrees_with(on_pocl(unfused)):
            raise Failure(f"the checksum is {ours.checksum}, and PoCL's is {theirs.checksum}")
    ratio: float = theirs.ms / ours.ms
    print(f"{name:<18}{theirs.ms:10.2f}{ours.ms:11.2f}{ratio:8.1f}{build_seconds:9.2f}", flush=True)
    return ratio


def parse_options() -> argparse.Namespace:
    known = sorted(path.stem for path in HERE.glob("*.cu"))
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("simtcc")
    parser.add_argument("names", nargs="*", metavar="NAME", help="default: all")
    parser.add_argument("--flags", default="-O3", help="for simtcc, as in --flags='-O3 -march=x86-64'")
    parser.add_argument("--rounds", type=int, default=3, help="runs of each side, in turn")
    options = parser.parse_intermixed_args()
    for name in set(options.names) - set(known):
        parser.error(f"there is no benchmark '{name}'; there are {', '.join(known)}")
    options.names = options.names or known
    return options


def main() -> None:
    options = parse_options()
    with tempfile.TemporaryDirectory() as work:
        twin = build_twin(Path(work))
        print(f"{'kernel':<18}{'PoCL ms':>10}{'simtcc ms':>11}{'ratio':>8}{'build s':>9}")
        for group in ("core", "further"):
            ratios = {name: compare(name, options, twin) for name in options.names if (name in CORE) == (group == "core")}
            if ratios:
                print(f"{group}: geometric mean {statistics.geometric_mean(ratios.values()):.2f}, "
                      f"least {min(ratios.values()):.2f}\n")


if __name__ == "__main__":
    try:
        main()
    except Failure as failure:
        sys.exit(f"compare.py: {failure}")
