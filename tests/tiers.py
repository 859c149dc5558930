"""The tiered JIT, its cache, and --profile."""
import os
import re
import signal
import subprocess
import time
from pathlib import Path

from harness import PATIENCE, SIMTCC, Sandbox, expect, expect_in, expect_text, run_module

AT_ONCE = {"SIMTCC_HOT_MILLISECONDS": "0"}
COMPILED, CACHED = "is now as the C compiler built it", "is now as the cache had it"

COUNTER = r"""
#include <stdio.h>
__device__ int total;
__constant__ int steps[2] = {0, STEP};
static __global__ void count() { atomicAdd(&total, steps[1] * (int)expf(blockIdx.x >> 20)); }
int NAME()
{
    count<<<10, 64>>>();
    int result;
    cudaMemcpyFromSymbol(&result, total, sizeof result);
    return result;
}
"""

# Ends only once a block sees that its kernel has other code, which is the third word of the descriptor.
ENDLESS = r"""
#include <stdio.h>
#include <sys/wait.h>
__global__ void spin(void *const *code, void *first, int *seen)
{
    for (int i = 0; i < 100000 && !*seen; i++)
        if (*code != first)
            *seen = 1;
}
int main()
{
    int *seen;
    cudaMallocManaged(&seen, sizeof *seen);
    void *const *code = (void *const *)(void *)spin + 2;
    spin<<<2000000, 1>>>(code, *code, seen);
    printf("%d %d\n", *seen, wait(NULL));
}
"""

# The same wait. Gangs run this across blocks of an odd width, and along y if INDEX says so.
EACH_ONCE = r"""
#include <stdio.h>
const int WIDTH = 7 * 200, HEIGHT = 3 * 200;
__global__ void spin(void *const *code, void *first, int *seen, int *visits, int width, int height)
{
    int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
    for (int i = 0; i < 100000 && !*seen; i++)
        if (*code != first)
            *seen = 1;
    visits[INDEX]++;
}
int main()
{
    int *seen, *visits, wrong = 0;
    cudaMallocManaged(&seen, sizeof *seen);
    cudaMallocManaged(&visits, WIDTH * HEIGHT * sizeof *visits);
    void *const *code = (void *const *)(void *)spin + 2;
    spin<<<dim3(200, 200), dim3(7, 3)>>>(code, *code, seen, visits, WIDTH, HEIGHT);
    for (int i = 0; i < WIDTH * HEIGHT; i++)
        wrong += visits[i] != 1;
    printf("%d %d\n", *seen, wrong);
}
"""


def write_counter(box: Sandbox, ending: str = "") -> None:
    main = f'int main() {{ printf("%d\\n", run()); {ending} }}'
    box.write("count.cu", "#define STEP 3\n#define NAME run\n" + COUNTER + main)


def run_counter(box: Sandbox, *flags: str, **variables: str) -> str:
    result = box.run(SIMTCC, "-v", *flags, "-run", "count.cu", variables=variables)
    expect_text(result.out, "1920\n")
    expect(not any(box.temporary.iterdir()), "temporary files were left")
    return result.err


def cache_entries(box: Sandbox) -> list[Path]:
    return list(Path(box.environment["SIMTCC_CACHE_DIR"]).glob("*"))


def write_compiler(box: Sandbox, script: str) -> str:
    path = box.write("compiler", "#!/bin/sh\n" + script)
    path.chmod(0o755)
    return str(path)


def test_a_hot_kernel_is_swapped_during_its_launch(box: Sandbox) -> None:
    box.write("spin.cu", ENDLESS)
    expect_text(box.simtcc("-run", "spin.cu").out, "1 -1\n")


def test_each_thread_runs_once_across_a_swap(box: Sandbox) -> None:
    for index in ("y * width + x", "x * height + y"):
        box.write("spin.cu", EACH_ONCE.replace("INDEX", index))
        expect_text(box.simtcc("-run", "spin.cu").out, "1 0\n")


def test_the_next_run_takes_the_cached_build(box: Sandbox) -> None:
    write_counter(box)
    expect_in(COMPILED, run_counter(box, **AT_ONCE))
    expect_in(CACHED, run_counter(box))
    write_counter(box, "return 0;")
    expect_in(CACHED, run_counter(box, **AT_ONCE))
    expect_in(COMPILED, run_counter(box, "-fno-omit-frame-pointer", **AT_ONCE))


def test_damaged_entries_are_replaced(box: Sandbox) -> None:
    write_counter(box)
    run_counter(box, **AT_ONCE)
    for entry in cache_entries(box):
        entry.write_bytes(entry.read_bytes()[:-1] + b"?")
    expect_in(COMPILED, run_counter(box, **AT_ONCE))
    expect_in(CACHED, run_counter(box, **AT_ONCE))


def test_parallel_runs_share_a_cache(box: Sandbox) -> None:
    write_counter(box)
    for child in [box.start(SIMTCC, "-run", "count.cu", folder=None, **AT_ONCE) for _ in range(4)]:
        expect_text("".join(child.communicate(timeout=PATIENCE)), "1920\n")
    expect(len(cache_entries(box)) == 2, f"the cache holds {cache_entries(box)}")


def test_no_compiler_and_no_cache_are_needed(box: Sandbox) -> None:
    write_counter(box)
    expect_text(run_counter(box, PATH="", **AT_ONCE), "")
    expect_text(run_counter(box, "--backend=tcc", **AT_ONCE), "")
    for script in "exit 1", "exit 0", "kill -9 $$":
        expect_text(run_counter(box, SIMTCC_CC=write_compiler(box, script), **AT_ONCE), "")
    expect_in(COMPILED, run_counter(box, SIMTCC_CACHE_DIR="count.cu/cache", **AT_ONCE))


def test_units_keep_their_own_static_kernels(box: Sandbox) -> None:
    source = COUNTER.replace("__device__", "static __device__").replace("__constant__", "static __constant__")
    box.write("a.cu", "#define NAME a\n" + source.replace("STEP", "1"))
    box.write("b.cu", "#define NAME b\n" + source.replace("STEP", "1").replace("steps[1]", "2 * steps[1]"))
    box.write("main.cu", '#include <stdio.h>\nint a(), b();\nint main() { printf("%d %d\\n", b(), a()); }')
    result = box.run(SIMTCC, "-v", "a.cu", "b.cu", "-run", "main.cu", variables=AT_ONCE)
    expect_text(result.out, "1280 640\n")
    expect(result.err.count(COMPILED) == 2, result.err)


def test_the_compiler_ends_with_the_program(box: Sandbox) -> None:
    write_counter(box)
    os.mkfifo(box.folder / "alive")
    compiler = write_compiler(box, f"exec >alive; echo started; sleep {2 * PATIENCE}")
    with box.start(SIMTCC, "-run", "count.cu", folder=None, SIMTCC_CC=compiler, **AT_ONCE) as child:
        with open(box.folder / "alive") as alive:
            expect_text(alive.readline(), "started\n")
            os.killpg(child.pid, signal.SIGKILL)
            start = time.monotonic()
            alive.read()
            expect(time.monotonic() - start < PATIENCE, "the compiler went on")


def test_a_long_launch_shows_its_progress_on_a_terminal(box: Sandbox) -> None:
    box.write("long.cu", "__global__ void slow() { for (long end = clock64() + 1e10; clock64() < end;); }\n"
                         "int main() { slow<<<1000, 1>>>(); }")
    screen, terminal = os.openpty()
    with subprocess.Popen([SIMTCC, "-run", "long.cu"], cwd=box.folder, stderr=terminal,
                          env={**box.environment, "TERM": "xterm"}) as child:
        os.close(terminal)
        shown = os.read(screen, 1000).decode()
        child.kill()
    os.close(screen)
    expect(re.match(r"\r\x1b\[Ksimtcc: slow: block \d+ of 1000 \(\d+%\), \d+ s", shown), repr(shown))


def test_profile(box: Sandbox) -> None:
    write_counter(box, "run();")
    for flags, schedule in (["--backend=tcc"], "loops"), (["--backend=cc", "--schedule=fibers"], "fibers"):
        words = box.simtcc("--profile", *flags, "-run", "count.cu").err.splitlines()[-1].split()
        expect_text(" ".join([words[0], *words[3:]]), f"2 100.0% {schedule} count")


if __name__ == "__main__":
    run_module()
