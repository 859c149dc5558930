"""Runs the examples of the README and the manual, and the samples, and follows the links between pages.

A fenced block whose first line is a comment that names a file is written out. In a `console` block, each line that
starts with "$ " is run, and the lines after it are what it prints, with "..." for any text.
"""
import os
import re
import sys
from functools import partial
from pathlib import Path

from harness import BUILD, SIMTCC, SOURCE, Sandbox, Test, expect, run_tests

BLOCK = re.compile(r"^```(\w*)\n(.*?)^```", re.MULTILINE | re.DOTALL)
LINK = re.compile(r"\]\(([^):#]*)#?([^):]*)\)")
FILE_NAME = re.compile(r"(?://|#|/\*) ([\w-]+\.\w+)(?::.*| \*/)?\n")


def run_session(session: str, box: Sandbox) -> None:
    variables = {"PATH": f"{Path(SIMTCC).parent}:{Path(sys.executable).parent}:{os.environ['PATH']}",
                 "PYTHONPATH": str(SOURCE / "python"), "PYTHONDONTWRITEBYTECODE": "1", "PKG_CONFIG_PATH": "lib/pkgconfig"}
    for exchange in re.split(r"^\$ ", session, flags=re.MULTILINE)[1:]:
        command, wanted = exchange.split("\n", 1)
        result = box.run("bash", "-c", f"exec 2>&1; {command}", status=None if wanted else 0, variables=variables)
        pattern = ".*".join(map(re.escape, re.split(r"(?m)^\.\.\.\n|\.\.\.", wanted)))
        expect(re.fullmatch(pattern, result.out, re.DOTALL), f"$ {command}\nwanted:\n{wanted}actual:\n{result.out}")


def furnish(box: Sandbox) -> None:
    """With what examples name: folders of the checkout, and simt.pc where an installation has it."""
    for folder in ("samples", "bench"):
        (box.folder / folder).symlink_to(SOURCE / folder)
    box.write("lib/pkgconfig/simt.pc", (BUILD / "runtime" / "simt.pc").read_text())
    (box.folder / "lib" / "simtcc").symlink_to(BUILD)


def run_examples(page: Path, box: Sandbox) -> None:
    furnish(box)
    for language, text in BLOCK.findall(page.read_text()):
        if language == "console":
            run_session(text, box)
        elif named := FILE_NAME.match(text):
            box.write(named[1], text)


def follow_links(page: Path, box: Sandbox) -> None:
    for path, anchor in LINK.findall(re.sub(r"`[^`]*`", "", BLOCK.sub("", page.read_text()))):
        target = page.parent / (path or page.name)
        expect(target.exists(), f"{path} does not exist")
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text().lower(), re.MULTILINE)
            anchors = [re.sub(r"[^\w -]", "", heading).replace(" ", "-") for heading in headings]
            expect(anchor in anchors, f"{target.name} has no heading for #{anchor}")


def run_sample(sample: Path, box: Sandbox) -> None:
    """Each sample checks its own result."""
    expect(box.simtcc("-run", sample).out, "it printed nothing")


if __name__ == "__main__":
    pages = [*SOURCE.glob("*.md"), *SOURCE.glob("docs/*.md")]
    samples = [sample for sample in SOURCE.glob("samples/*.simt") if "mpi.h" not in sample.read_text()]
    tests: dict[str, Test] = {f"links of {page.name}": partial(follow_links, page) for page in pages}
    tests |= {f"examples of {page.name}": partial(run_examples, page) for page in pages if "```console" in page.read_text()}
    run_tests(tests | {sample.name: partial(run_sample, sample) for sample in samples})
