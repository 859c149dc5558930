#!/usr/bin/env python3
"""On a GPU, times --target=cuda against nvcc and torch.index_select, side by side."""
import argparse
import importlib
import os
import statistics
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Callable

from compare import HERE, Failure, execute, measure

NVCC = ("nvcc", "-O3", "-fmad=false", "-arch=native", "-std=c++17", "-w", "-x", "cu")
SIZES = ((100_000, 12_288), (8_000_000, 2_000_000))  # rows in the table, and rows gathered
MOST_FLOATS = 1 << 30


def build_both(simtcc: str, source: Path, work: Path) -> tuple[Path, Path]:
    ours, theirs = work / f"{source.stem}.simtcc", work / f"{source.stem}.nvcc"
    execute(simtcc, "--target=cuda", "-O3", source, "-o", ours)
    execute(*NVCC, source, "-o", theirs)
    return ours, theirs


def time_torch(rows: int, width: int, count: int) -> float:
    """By the method of gpu/gather.cu."""
    torch = importlib.import_module("torch")
    table, output = torch.rand(rows, width, device="cuda"), torch.empty(count, width, device="cuda")
    index = torch.randint(rows, (count,), device="cuda", dtype=torch.int32)
    launches, times = 5 if count * width > 20_000_000 else 100, []
    for _ in range(5):
        start, end = torch.cuda.Event(True), torch.cuda.Event(True)
        start.record()
        for _ in range(launches):
            torch.index_select(table, 0, index, out=output)
        end.record()
        end.synchronize()
        times.append(1000 * float(start.elapsed_time(end)) / launches)
    return min(times)


def compare_gathers(simtcc: str, work: Path) -> None:
    ours, theirs = build_both(simtcc, HERE / "gpu/gather.cu", work)
    print(f"{'rows':>8} {'width':>6} | {'nvcc us':>10} {'ours':>8} {'ratio':>6} | {'torch us':>9} {'library':>8} {'ratio':>6}")
    for width in (128, 1, 7, 8, 33, 4096):
        for rows, count in SIZES:
            shrink = -(-rows * width // MOST_FLOATS)
            shape = rows // shrink, width, count // shrink
            nvcc, sample, library = (float(execute(program, kind, *map(str, shape))) for program, kind in
                                     ((theirs, "sample"), (ours, "sample"), (ours, "library")))
            torch = time_torch(*shape)
            print(f"{shape[2]:8} {width:6} | {nvcc:10.1f} {sample:8.1f} {nvcc / sample:6.2f} | "
                  f"{torch:9.1f} {library:8.1f} {torch / library:6.2f}", flush=True)


def compare_kernels(simtcc: str, work: Path) -> None:
    """Those that nvcc can build, and not gather, which would flatter the mean."""
    sources = [path for path in sorted(HERE.glob("*.cu")) if path.stem != "gather" and "<simt/" not in path.read_text()]
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        programs = list(pool.map(lambda source: build_both(simtcc, source, work), sources))
    ratios = []
    print(f"{'benchmark':18} {'nvcc ms':>9} {'ours':>9} {'ratio':>6}")
    for source, pair in zip(sources, programs):
        ours, theirs = map(measure, pair)
        if not ours.agrees_with(theirs):
            raise Failure(f"{source.stem}: the checksums differ")
        ratios.append(theirs.ms / ours.ms)
        print(f"{source.stem:18} {theirs.ms:9.4f} {ours.ms:9.4f} {ratios[-1]:6.2f}", flush=True)
    print(f"geomean {statistics.geometric_mean(ratios):.3f}")


def compare_starts(simtcc: str, work: Path) -> None:
    """From the source to the end of the program, with an empty cache; the best of three."""
    def seconds(action: Callable[[], object]) -> float:
        start = time.perf_counter()
        action()
        return time.perf_counter() - start

    print(f"{'program':18} {'nvcc s':>9} {'ours':>9} {'ratio':>6}")
    for source in (HERE.parent / "samples/gather.simt", HERE / "matmul-tiled.cu", HERE / "reduce-warp.cu"):
        theirs = min(seconds(lambda: (execute(*NVCC, source, "-o", work / "cold"), execute(work / "cold", BENCH_MS="0")))
                     for _ in range(3))
        ours = min(seconds(lambda: execute(simtcc, "--target=cuda", "-run", source, BENCH_MS="0",
                                           SIMTCC_CACHE_DIR=tempfile.mkdtemp(dir=work))) for _ in range(3))
        print(f"{source.name:18} {theirs:9.2f} {ours:9.2f} {theirs / ours:6.2f}", flush=True)


def main() -> None:
    parts = {"starts": compare_starts, "kernels": compare_kernels, "gathers": compare_gathers}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("simtcc")
    parser.add_argument("--only", choices=parts, action="append")
    options = parser.parse_args()
    for name in options.only or parts:
        with tempfile.TemporaryDirectory() as work:
            try:
                parts[name](os.path.abspath(options.simtcc), Path(work))
            except Failure as failure:
                sys.exit(f"FAILED: {failure}")


if __name__ == "__main__":
    main()
