"""--check has to be silent on generated kernels, and to find a barrier that is dropped or an index that is shifted.

Not every mutation does harm: its line may never run, or each thread may read only what it wrote itself. So a probe in
an unchecked run says which do, and the checker has to agree both ways. MUTATION_SEEDS=0:1000 makes a long run.
"""
import os
import random
import re
from functools import partial
from typing import Iterator, NamedTuple

from generators import kernels
from harness import Sandbox, expect, expect_in, expect_text, run_tests

MUTANTS_PER_KIND = 2
MARKS = "__device__ bool has_written[1024]; "


class Mutation(NamedTuple):
    kind: str
    edits: dict[int, str]  # by line, counting from 0
    probes: dict[int, str]  # these print "harm" where the edits would do some
    line: int  # which the report has to name


def subscript(text: str, array: str) -> str:
    """The index of the first element of `array` that the text names."""
    start = end = text.index(f"{array}[") + len(array) + 1
    while text.count("[", start, end + 1) >= text.count("]", start, end + 1):
        end += 1
    return text[start:end]


def harm_if(condition: str, statement: str) -> str:
    return f'if ({condition}) printf("harm\\n"); {statement}'


def dropped_barriers(lines: list[str]) -> Iterator[Mutation]:
    """Of each exchange: a store in shared memory, a barrier, one or two reads, and the same barrier again."""
    for i, line in enumerate(lines):
        if not line.startswith("shared[t] = ") or "lanes[t]" in line:
            continue
        barrier = lines[i + 1]
        end = lines.index(barrier, i + 2)
        probes = {i: f"has_written[g] = true; {line}", end: f"{barrier} has_written[g] = false;"}
        for read in range(i + 2, end):
            source = f"({subscript(lines[read], 'shared')})"
            probes[read] = harm_if(f"{source} != t && {source} < n && has_written[g - t + {source}]", lines[read])
        yield Mutation("race", {i + 1: ""}, probes, i)


def shifted_indices(lines: list[str]) -> Iterator[Mutation]:
    """In local, shared and global memory. The first two overrun only for some values."""
    shifts = [(r"array\[.*\] \+=", "array", "1", "4"), (r"shared\[t\] =", "shared", "100", "MOST_THREADS"),
              (r"marks\[g\]", "marks", "sizeof(Memory) / 4", "0")]
    for i, line in enumerate(lines):
        for pattern, array, shift, limit in shifts:
            if re.match(pattern, line):
                index = subscript(line, array)
                # Within its bounds the access stays where it was, so that it cannot race instead.
                overruns = f"({index}) + {shift} >= {limit}"
                edit = line.replace(f"{array}[{index}]", f"{array}[({index}) + ({overruns}) * ({shift})]", 1)
                yield Mutation("out-of-bounds", {i: edit}, {i: harm_if(overruns, line)}, i)


def write(box: Sandbox, lines: list[str], changes: dict[int, str]) -> None:
    box.write("program.cu", MARKS + "\n".join(changes.get(i, line) for i, line in enumerate(lines)))


def try_mutant(box: Sandbox, lines: list[str], mutation: Mutation) -> bool:
    write(box, lines, mutation.probes)
    does_harm = "harm" in box.simtcc("-w", "--backend=tcc", "--schedule=fibers", "-run", "program.cu").out
    write(box, lines, mutation.edits)
    report = box.simtcc("-w", "--check", "-run", "program.cu", status=86 if does_harm else 0).err
    if does_harm:
        expect_in(f"[{mutation.kind}]", report)
        expect_in(f"program.cu:{mutation.line + 1}:", report)
    return does_harm


def try_seeds(seeds: range, box: Sandbox) -> None:
    found = {"race": 0, "out-of-bounds": 0}
    for seed in seeds:
        lines = [line.strip() for line in kernels.program([seed], portable=True).split("\n")]
        write(box, lines, {})
        checked = box.simtcc("--verify", "-w", "--check", "-run", "program.cu")
        expect_text(checked.out, box.simtcc("-w", "--backend=tcc", "-run", "program.cu").out)
        expect(all("[leak]" in line for line in checked.err.split("\n") if "warning:" in line), checked.err)
        for mutations in (list(dropped_barriers(lines)), list(shifted_indices(lines))):
            for mutation in random.Random(seed).sample(mutations, min(len(mutations), MUTANTS_PER_KIND)):
                found[mutation.kind] += try_mutant(box, lines, mutation)
    expect(all(found.values()), f"no mutant of some kind did harm: {found}")
    print(f"seeds {seeds.start}:{seeds.stop}: found {found['race']} races and {found['out-of-bounds']} overruns")


if __name__ == "__main__":
    first, end = map(int, os.environ.get("MUTATION_SEEDS", "0:60").split(":"))
    run_tests({f"seeds {start}:{start + 20}": partial(try_seeds, range(start, start + 20))
               for start in range(first, end, 20)})
