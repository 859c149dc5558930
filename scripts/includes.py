"""Checks that the files named include only what the table in docs/architecture.md allows their folder."""
import os
import re
import sys
from pathlib import Path
from typing import Iterator

ROW = re.compile(r"^\| `(\w+/)` \|.*\|(.*)\|$", re.MULTILINE)
INCLUDE = re.compile(r'\s*#\s*include\s*["<](.*?)[">]')


def read_table() -> dict[str, tuple[str, ...]]:
    """For each folder, how the paths that it may include begin."""
    cells = dict(ROW.findall(Path("docs/architecture.md").read_text()))
    return {folder: tuple(cells) if "all the others" in cell else (folder, *re.findall(r"`(.*?)`", cell))
            for folder, cell in cells.items()}


def breaches(source: Path, allowed: tuple[str, ...], folders: tuple[str, ...]) -> Iterator[str]:
    for number, line in enumerate(source.read_text().split("\n"), 1):
        if found := INCLUDE.match(line):
            header = os.path.normpath(source.parent / found[1]) if found[1].startswith(".") else found[1]
            header = re.sub(r"\.inc$", ".h", header)  # a header as a string
            if header.startswith(folders) and not header.startswith(allowed):
                yield f"{source}:{number}: error: docs/architecture.md does not let {allowed[0]} include {header}"


if __name__ == "__main__":
    table = read_table()
    if not table:
        sys.exit("docs/architecture.md has no table of folders")
    messages = [message for name in sys.argv[1:] for folder, allowed in table.items() if name.startswith(folder)
                for message in breaches(Path(name), allowed, (*table, "tests/", "bench/"))]
    sys.exit("\n".join(messages) or None)
