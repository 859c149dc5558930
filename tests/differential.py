"""Generated programs have to print the same in every schedule and back end.

KERNEL_SEEDS, INDEXING_SEEDS and EXPRESSION_SEEDS choose other seeds, as FIRST:END. The long run is

    KERNEL_SEEDS=0:5000 INDEXING_SEEDS=0:5000 EXPRESSION_SEEDS=0:200 python3 tests/differential.py

and `python3 tests/differential.py --print kernels 17:18` shows a program. With `portable` for `kernels`, a GPU has to
print the same too. DIFFERENTIAL_MODES keeps some of tcc, loops and gangs: the first takes a hundredth of the time.
Seeds from 100000 on give shorter kernels.
"""
import os
import platform
import sys
from functools import partial
from typing import Iterator

from generators import expressions, indexing, kernels
from harness import Failure, Sandbox, Test, expect, expect_text, run_tests

KERNELS_PER_PROGRAM = 10
REFERENCE = ["--backend=tcc", "--schedule=fibers"]  # no pass has optimised it
FLAGS = {"tcc": ["--backend=tcc"], "loops": ["--backend=cc", "--schedule=loops"], "gangs": ["--backend=cc"]}
MODES = [FLAGS[mode] for mode in os.environ.get("DIFFERENTIAL_MODES", " ".join(FLAGS)).split()]
PORTABLE = ["-march=x86-64"] if platform.machine() == "x86_64" else []
WITHOUT_AVX512 = ["-mno-avx512f"] if PORTABLE else []
# Each program takes the next.
VECTOR_TARGETS: list[list[str]] = [[], PORTABLE, WITHOUT_AVX512, ["-ccbin", "clang"], [], WITHOUT_AVX512]


def compare(box: Sandbox, wanted: str, modes: list[list[str]]) -> None:
    for mode in modes:
        try:
            expect_text(box.simtcc("--verify", "-w", *mode, "-run", "program.cu").out, wanted)
        except Failure as failure:
            raise Failure(f"{' '.join(mode)}\n{failure}") from None


def compare_kernels(seeds: range, box: Sandbox) -> None:
    box.write("program.cu", kernels.program(seeds))
    wanted = box.simtcc("--verify", "-w", *REFERENCE, "-run", "program.cu").out
    expect(wanted.count("\n") == 2 * len(seeds), f"launches are missing from:\n{wanted}")
    compare(box, wanted, MODES)


def compare_indexing(seeds: range, box: Sandbox) -> None:
    box.write("program.cu", indexing.program(seeds))
    target = VECTOR_TARGETS[seeds.start // KERNELS_PER_PROGRAM % len(VECTOR_TARGETS)]
    wanted = box.simtcc("--verify", "-w", *target, *REFERENCE, "-run", "program.cu").out
    expect(wanted.count("\n") == 2 * len(seeds), f"launches are missing from:\n{wanted}")
    compare(box, wanted, [["--backend=cc", *target]])


def compare_expressions(seed: int, box: Sandbox) -> None:
    box.write("program.cu", expressions.program(seed))
    box.run("g++", "-w", "-fwrapv", "-fsigned-char", "-ffp-contract=off", "-x", "c++", "program.cu", "-o", "reference")
    compare(box, box.run("./reference").out, [REFERENCE, *MODES])


def seed_range(text: str) -> range:
    return range(*map(int, text.split(":")))


def tests() -> Iterator[tuple[str, Test]]:
    seeds = seed_range(os.environ.get("KERNEL_SEEDS", "0:80"))
    for start in range(0, len(seeds), KERNELS_PER_PROGRAM):
        batch = seeds[start:start + KERNELS_PER_PROGRAM]
        yield f"kernels {batch.start}:{batch.stop}", partial(compare_kernels, batch)
    seeds = seed_range(os.environ.get("INDEXING_SEEDS", "0:40"))
    for start in range(0, len(seeds), KERNELS_PER_PROGRAM):
        batch = seeds[start:start + KERNELS_PER_PROGRAM]
        yield f"indexing {batch.start}:{batch.stop}", partial(compare_indexing, batch)
    for seed in seed_range(os.environ.get("EXPRESSION_SEEDS", "0:4")):
        yield f"expressions {seed}:{seed + 1}", partial(compare_expressions, seed)


def source(kind: str, seeds: range) -> str:
    if kind == "indexing":
        return indexing.program(seeds)
    return expressions.program(seeds.start) if kind == "expressions" else kernels.program(seeds, kind == "portable")


if __name__ == "__main__":
    if sys.argv[1:2] == ["--print"]:
        print(source(sys.argv[2], seed_range(sys.argv[3])))
    else:
        run_tests(dict(tests()))
