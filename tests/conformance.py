"""Runs the programs under tests/conformance.

NAME.out holds what the program prints. It runs through both back ends, and if it has kernels, in each schedule.
NAME.err holds lines that standard error has in that order, and among them every error and warning. With no NAME.out,
the program has to be rejected. Lines such as these in a program change how it is run:

    // flags: --check -DSIZE=4 parts/second.cu
    // arguments: 12 "two words"
    // status: 86
    // modes: tcc cc
"""
import os
import re
import shlex
from functools import partial
from pathlib import Path
from typing import Iterator

from harness import SIMTCC, SOURCE, Sandbox, Test, expect, expect_text, run_tests

CASES = SOURCE / "tests" / "conformance"
MODES = {
    "tcc": ["--backend=tcc"],
    "cc": ["--backend=cc"],
    "fibers": ["--backend=tcc", "--schedule=fibers"],
    "cc-loops": ["--backend=cc", "--schedule=loops"],
}
WANTED_MODES = os.environ.get("CONFORMANCE_MODES", " ".join(MODES)).split()
COMPLAINT = re.compile(r"\S.*: (?:fatal error|error|warning): ")


def setting(case: Path, name: str) -> list[str]:
    found = re.search(rf"^// {name}: (.*)", case.read_text(errors="replace"), re.MULTILINE)
    return shlex.split(found[1]) if found else []


def check_messages(case: Path, messages: str) -> None:
    path = case.with_suffix(".err")
    wanted = path.read_text().splitlines() if path.exists() else []
    actual = re.sub(r"\S*/include/", "", messages).splitlines()  # the folder of the bundled headers varies
    expect_text("\n".join(filter(COMPLAINT.match, actual)), "\n".join(filter(COMPLAINT.match, wanted)))
    rest = iter(actual)
    for line in wanted:
        expect(line in rest, f"{line!r} is missing from:\n{messages}")


def run(case: Path, mode: str, box: Sandbox) -> None:
    flags = ["--verify", *MODES[mode], *setting(case, "flags")]
    status = int(*setting(case, "status"))
    result = box.run(SIMTCC, *flags, "-run", case.name, *setting(case, "arguments"), status=status, folder=case.parent)
    expect_text(result.out, case.with_suffix(".out").read_text(errors="replace"))
    check_messages(case, result.err)


def reject(case: Path, box: Sandbox) -> None:
    flags = ["--verify", *MODES["tcc"], *setting(case, "flags")]
    status = int(*setting(case, "status") or ["1"])
    check_messages(case, box.run(SIMTCC, *flags, "-run", case.name, status=status, folder=case.parent).err)


def modes_of(case: Path) -> list[str]:
    has_kernels = "__global__" in case.read_text(errors="replace") and "--check" not in setting(case, "flags")
    modes = setting(case, "modes") or (list(MODES) if has_kernels else ["tcc", "cc"])
    return [mode for mode in modes if mode in WANTED_MODES]


def tests() -> Iterator[tuple[str, Test]]:
    for case in sorted(path for path in CASES.glob("*/*") if path.suffix in (".cu", ".simt", ".asc")):
        name = case.relative_to(CASES)
        if case.with_suffix(".err").exists() and not case.with_suffix(".out").exists():
            yield f"{name} (rejected)", partial(reject, case)
        else:
            yield from ((f"{name} ({mode})", partial(run, case, mode)) for mode in modes_of(case))


if __name__ == "__main__":
    run_tests(dict(tests()))
