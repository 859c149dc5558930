"""Fuzzes the compiler, in a build configured with CC=clang --enable-fuzzer. It starts from the conformance programs.

Without arguments it is a short, repeatable run. Otherwise they go to libFuzzer, as in `-max_total_time=1800`.
"""
import os
import re
import resource
import sys
from pathlib import Path

from harness import BUILD, SOURCE

CORPUS = BUILD / "fuzz-corpus"
TARGET = str(BUILD / "tests" / "fuzz" / "translate")
LONGEST, LONGEST_PIECE = 8000, 3000  # bytes
# Weighing the inputs by their rare features would take a third of a short run.
SHORT_RUN = ["-seed=1", "-runs=1500", "-entropic=0", "-verbosity=0"]


def pieces_of(program: bytes) -> list[bytes]:
    """Runs of whole declarations. Without headers they are quick to compile, and short inputs mutate best."""
    pieces = [b""]
    for declaration in re.split(rb"(?<=\n\n)(?=\S)", re.sub(rb"#include.*\n", b"", program)):
        if len(pieces[-1] + declaration) > LONGEST_PIECE:
            pieces.append(b"")
        pieces[-1] += declaration
    return [b"int printf(const char *, ...);" + piece for piece in pieces]


def write_seeds() -> None:
    CORPUS.mkdir(exist_ok=True)
    for case in sorted(SOURCE.glob("tests/conformance/*/*.cu")):
        program = case.read_bytes()
        for number, seed in enumerate([program, *pieces_of(program)]):
            if len(seed) <= LONGEST:
                (CORPUS / f"{case.parent.name}-{case.stem}-{number}").write_bytes(seed)


def write_dictionary() -> Path:
    spellings = re.findall(r'^[A-Z]+\(\w+, (".+")\)', (SOURCE / "lexer" / "tokens.def").read_text(), re.MULTILINE)
    path = BUILD / "fuzz-corpus.dictionary"
    path.write_text("\n".join(spellings) + "\n")
    return path


if __name__ == "__main__":
    write_seeds()
    resource.setrlimit(resource.RLIMIT_STACK, (1 << 30, resource.getrlimit(resource.RLIMIT_STACK)[1]))
    os.environ["FUZZ_PRELUDE"] = str(SOURCE / "tests" / "fuzz" / "include")
    limits = [f"-dict={write_dictionary()}", f"-max_len={LONGEST}", "-timeout=60", "-rss_limit_mb=4096",
              "-mutate_depth=2"]
    plan = ["-entropic_scale_per_exec_time=1", *sys.argv[1:]] if sys.argv[1:] else SHORT_RUN
    os.execv(TARGET, [TARGET, *limits, *plan, str(CORPUS)])
