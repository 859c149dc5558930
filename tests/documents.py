"""Runs the examples of the README and the manual, and the samples.

A fenced block whose first line is a comment that names a file is written out. In a `console` block, each line that
starts with "$ " is run, and the lines after it are what it prints, with "..." for any text.
"""
import os
import re
import sys
from functools import partial
from pathlib import Path

from harness import SIMTCC, SOURCE, Sandbox, Test, expect, run_tests

BLOCK = re.compile(r"^```(\w*)\n(.*?)^```", re.MULTILINE | re.DOTALL)
FILE_NAME = re.compile(r"(?://|#|/\*) ([\w-]+\.\w+)(?::.*| \*/)?\n")


def run_session(session: str, box: Sandbox) -> None:
    variables = {"PATH": f"{Path(SIMTCC).parent}:{Path(sys.executable).parent}:{os.environ['PATH']}",
                 "PYTHONPATH": str(SOURCE / "python"), "PYTHONDONTWRITEBYTECODE": "1"}
    for exchange in re.split(r"^\$ ", session, flags=re.MULTILINE)[1:]:
        command, wanted = exchange.split("\n", 1)
        result = box.run("bash", "-c", f"exec 2>&1; {command}", status=None if wanted else 0, variables=variables)
        pattern = ".*".join(map(re.escape, re.split(r"(?m)^\.\.\.\n|\.\.\.", wanted)))
        expect(re.fullmatch(pattern, result.out, re.DOTALL), f"$ {command}\nwanted:\n{wanted}actual:\n{result.out}")


def run_page(page: Path, box: Sandbox) -> None:
    (box.folder / "samples").symlink_to(SOURCE / "samples")
    for language, text in BLOCK.findall(page.read_text()):
        if language == "console":
            run_session(text, box)
        elif named := FILE_NAME.match(text):
            box.write(named[1], text)


def run_sample(sample: Path, box: Sandbox) -> None:
    """Each sample checks its own result."""
    expect(box.simtcc("-run", sample).out, "it printed nothing")


if __name__ == "__main__":
    pages = [page for page in (*SOURCE.glob("*.md"), *SOURCE.glob("docs/*.md")) if "```console" in page.read_text()]
    samples = [sample for sample in SOURCE.glob("samples/*.simt") if "mpi.h" not in sample.read_text()]
    tests: dict[str, Test] = {page.name: partial(run_page, page) for page in pages}
    run_tests(tests | {sample.name: partial(run_sample, sample) for sample in samples})
