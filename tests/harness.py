"""What the test scripts share: running commands, and running a script's tests side by side.

A test is a function that takes a Sandbox and raises Failure. `make check` says where the build is; by hand, run a
script from the build folder, with words that the names of the wanted tests contain.
"""
import difflib
import os
import resource
import signal
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Callable, Mapping, NamedTuple, NoReturn, Optional, Union

SOURCE = Path(__file__).resolve().parent.parent
BUILD = Path.cwd()
SIMTCC = os.environ.get("SIMTCC", str(BUILD / "simtcc"))
PATIENCE = 180  # seconds, only so that a hang ends

Word = Union[str, Path]


class Failure(Exception):
    pass


class Result(NamedTuple):
    status: int
    out: str
    err: str


def expect(condition: object, message: str) -> None:
    if not condition:
        raise Failure(message)


def expect_text(actual: str, wanted: str) -> None:
    difference = difflib.unified_diff(wanted.split("\n"), actual.split("\n"), "wanted", "actual", lineterm="", n=1)
    expect(actual == wanted, "\n".join(list(difference)[:30]))


def expect_in(part: str, text: str) -> None:
    expect(part in text, f"{part!r} is not in:\n{text}")


class Sandbox:
    """An empty folder in which commands run, with a cache and a temporary folder of its own."""

    def __init__(self, root: Path) -> None:
        self.folder, self.temporary = root / "work", root / "temporary"
        self.folder.mkdir()
        self.temporary.mkdir()
        inherited = {name: value for name, value in os.environ.items() if not name.startswith(("MAKE", "MFLAGS"))}
        self.environment = dict(inherited, SIMTCC_CACHE_DIR=str(root / "cache"), TMPDIR=str(self.temporary))
        self.environment["ASAN_OPTIONS"] = "detect_leaks=0"  # -run would count the program's; the fuzzer finds simtcc's

    def write(self, name: str, contents: Union[str, bytes]) -> Path:
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(contents.encode() if isinstance(contents, str) else contents)
        return path

    def read(self, name: str) -> str:
        return (self.folder / name).read_text()

    def start(self, *command: Word, folder: Optional[Path] = None, **variables: str) -> "subprocess.Popen[str]":
        return subprocess.Popen(command, cwd=folder or self.folder, env={**self.environment, **variables},
                                stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.PIPE,
                                errors="replace", start_new_session=True)

    def run(self, *command: Word, status: Optional[int] = 0, stdin: str = "", folder: Optional[Path] = None,
            variables: Optional[Mapping[str, str]] = None) -> Result:
        """Fails unless the command ends with `status`, or that is None."""
        with self.start(*command, folder=folder, **(variables or {})) as child:
            try:
                out, err = child.communicate(stdin, PATIENCE)
            except subprocess.TimeoutExpired:
                os.killpg(child.pid, signal.SIGKILL)
                raise Failure(f"{command[0]} did not end") from None
        words = " ".join(map(str, command))
        expect(status in (None, child.returncode), f"{words}: status {child.returncode}\n{out[-1000:]}{err[-3000:]}")
        return Result(child.returncode, out, err)

    def simtcc(self, *arguments: Word, status: Optional[int] = 0, stdin: str = "") -> Result:
        return self.run(SIMTCC, *arguments, status=status, stdin=stdin)


Test = Callable[[Sandbox], None]


def attempt(test: Test) -> Optional[str]:
    with tempfile.TemporaryDirectory(prefix="simtcc-test-", ignore_cleanup_errors=True) as root:
        try:
            test(Sandbox(Path(root)))
        except (Failure, OSError, subprocess.TimeoutExpired) as failure:
            return str(failure)
    return None


def run_tests(tests: Mapping[str, Test]) -> NoReturn:
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    names = [name for name in tests if all(word in name for word in sys.argv[1:])]
    failed = 0
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        for name, reason in zip(names, pool.map(attempt, (tests[name] for name in names))):
            if reason is not None:
                failed += 1
                print(f"FAIL {name}: {reason}", flush=True)
    print(f"{len(names) - failed} passed, {failed} failed")
    sys.exit(1 if failed or not names else 0)


def run_module() -> NoReturn:
    """Runs the script's functions whose names start with test_."""
    run_tests({name: test for name, test in vars(sys.modules["__main__"]).items() if name.startswith("test_")})
