"""Drives gdb, in batch mode, through programs that were built with -g."""
import re

from harness import Sandbox, expect, expect_in, run_module

PROGRAM = """\
struct Pair { int first; float second; };

__device__ int twice(int value)
{
    int doubled = 2 * value;
    return doubled;
}

__global__ void mirror(int *out, int n)
{
    __shared__ int tile[8];
    int sum = 0;
    for (int i = 0; i < 3; i++)
        sum += i;
    for (int i = 10; i < 12; i++)
        sum += i;
    Pair pair = {sum, 0.5f};
    tile[threadIdx.x] = twice(threadIdx.x);
    __syncthreads();
    out[blockIdx.x * n + threadIdx.x] = tile[7 - threadIdx.x] + pair.first;
}

int main(int argc, char **)
{
    int *out, n = 8;
    cudaMalloc(&out, 2 * n * sizeof(int));
    mirror<<<2, n>>>(out, n + argc - 1);
    return cudaFree(out);
}
"""


def debug(box: Sandbox, *commands: str, flags: tuple[str, ...] = ()) -> str:
    box.write("mirror.cu", PROGRAM)
    box.simtcc("-g", *flags, "mirror.cu", "-o", "mirror")
    options = [word for command in commands for word in ("-ex", command)]
    return box.run("gdb", "-batch", "-nx", "-iex", "set debuginfod enabled off", *options, "mirror").out


def expect_values(session: str, *wanted: str) -> None:
    expect(tuple(re.findall(r"(?m)^\$\d+ = (.*)", session)) == wanted, f"gdb did not print {wanted}:\n{session}")


def test_stops_in_one_thread(box: Sandbox) -> None:
    session = debug(box, "break mirror.cu:20 if blockIdx.x == 1 && threadIdx.x == 5", "run", "print threadIdx",
                    "print blockDim.x * gridDim.x", "print n", "print pair", "print *tile@8")
    expect_in("\n20\t    out[blockIdx.x", session)
    expect_values(session, "{x = 5, y = 0, z = 0}", "16", "8", "{first = 24, second = 0.5}",
                  "{0, 2, 4, 6, 8, 10, 12, 14}")


def test_tells_namesakes_apart(box: Sandbox) -> None:
    session = debug(box, "tbreak mirror.cu:14 if i == 2", "run", "print i", "set scheduler-locking on",
                    "tbreak mirror.cu:16", "continue", "print i", "print sum")
    expect_values(session, "2", "10", "3")


def test_steps_through_a_call(box: Sandbox) -> None:
    session = debug(box, "tbreak mirror.cu:18 if threadIdx.x == 3", "run", "step", "next", "next", "print doubled",
                    "backtrace 2")
    expect_values(session, "6")
    expect(re.search(r"#0 .*twice.*value=3.*\n#1 .* mirror \(.*mirror.cu:18", session), session)


def test_stops_in_a_kernel_by_name(box: Sandbox) -> None:
    expect_values(debug(box, "tbreak mirror", "run", "next", "print n"), "8")


def test_stops_in_host_code(box: Sandbox) -> None:
    expect_values(debug(box, "break mirror.cu:27", "run", "print n + argc"), "9")


def test_stops_at_a_fault(box: Sandbox) -> None:
    session = debug(box, "break simt_report", "run shifted", "frame function mirror", "print threadIdx.x", "print n",
                    flags=("--check",))
    expect_values(session, "7", "9")


if __name__ == "__main__":
    run_module()
