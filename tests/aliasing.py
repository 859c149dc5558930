"""Generated programs on objects that alias each other have to print what g++'s build prints.

ALIASING_SEEDS chooses other seeds, as FIRST:END, and DIFFERENTIAL_MODES other modes than tcc, which take far longer.
"""
import os
from functools import partial

from differential import FLAGS, MODES, REFERENCE, compare, seed_range
from generators import objects
from harness import Sandbox, run_tests

OTHERS = MODES if "DIFFERENTIAL_MODES" in os.environ else [FLAGS["tcc"]]


def compare_objects(seed: int, box: Sandbox) -> None:
    box.write("program.cu", objects.program(seed))
    box.run("g++", "-w", "-x", "c++", "program.cu", "-o", "reference")
    compare(box, box.run("./reference").out, [REFERENCE, *OTHERS])


if __name__ == "__main__":
    seeds = seed_range(os.environ.get("ALIASING_SEEDS", "0:4"))
    run_tests({f"aliasing {seed}:{seed + 1}": partial(compare_objects, seed) for seed in seeds})
