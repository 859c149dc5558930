"""`make check-gpu`: the conformance cases, the samples, generated kernels and what else needs a GPU, with --target=cuda."""
import os
from functools import partial
from pathlib import Path

from conformance import CASES, setting
from differential import KERNELS_PER_PROGRAM, REFERENCE, seed_range
from generators import kernels
from harness import SIMTCC, SOURCE, Sandbox, Test, expect, expect_in, expect_text, run_tests

HELLO = """#include <stdio.h>
__global__ void hello() { printf("hello\\n"); }
int main() { hello<<<1, 1>>>(); }
"""


def cases() -> list[Path]:
    """Those with kernels and an output, but for the checker's and any that say in "// gpu:" why they stay away."""
    return [case for case in sorted(CASES.glob("*/*"))
            if case.suffix in (".cu", ".simt", ".asc") and case.with_suffix(".out").exists()
            and "// gpu: " not in case.read_text(errors="replace")
            and not any(flag.startswith(("--check", "--explain")) for flag in setting(case, "flags"))]


def run_case(case: Path, box: Sandbox) -> None:
    result = box.run(SIMTCC, "--target=cuda", "--verify", *setting(case, "flags"), "-run", case.name,
                     *setting(case, "arguments"), status=int(*setting(case, "status")), folder=case.parent)
    expect_text(result.out, case.with_suffix(".out").read_text(errors="replace"))


def run_sample(sample: Path, box: Sandbox) -> None:
    expect(box.simtcc("--target=cuda", "-run", sample).out, "it printed nothing")


def compare_with_cpu(seeds: range, box: Sandbox) -> None:
    box.write("program.cu", kernels.program(seeds, portable=True))
    expect_text(box.simtcc("--verify", "-w", "--target=cuda", "-run", "program.cu").out,
                box.simtcc("-w", *REFERENCE, "-run", "program.cu").out)


def test_executables_of_both_back_ends_print_what_is_left_at_exit(box: Sandbox) -> None:
    box.write("hello.cu", HELLO)
    for backend in ("tcc", "cc"):
        box.simtcc("--target=cuda", f"--backend={backend}", "hello.cu", "-o", "hello")
        expect_text(box.run("./hello").out, "hello\n")


def test_a_second_run_compiles_nothing(box: Sandbox) -> None:
    box.write("hello.cu", HELLO)
    library = box.folder / "libnvrtc.so"
    library.symlink_to(next(Path("/usr/local/cuda/lib64").glob("libnvrtc.so.*")))
    for _ in range(2):
        result = box.run(SIMTCC, "--target=cuda", "-run", "hello.cu", variables={"SIMTCC_NVRTC": str(library)})
        expect_text(result.out, "hello\n")
        library.unlink(missing_ok=True)


def test_fmad(box: Sandbox) -> None:
    box.write("fuse.cu", """#include <stdio.h>
        __global__ void fuse(float a, float b) { printf("%d\\n", a * a - b != 0); }
        int main() { float a = 1 + 0x1p-13f; fuse<<<1, 1>>>(a, a * a); cudaDeviceSynchronize(); }""")
    expect_text(box.simtcc("--target=cuda", "-run", "fuse.cu").out, "0\n")
    expect_text(box.simtcc("--target=cuda", "--fmad=true", "-run", "fuse.cu").out, "1\n")


def test_device_code_links_across_files(box: Sandbox) -> None:
    common = """#include <stdio.h>
        inline __device__ int common = 1;
        static __device__ int own = OWN;
        template <int N> __global__ void add() { common += N; }
        static __global__ void show() { printf("%d %d\\n", own, common); }
        """
    box.write("first.cu", "#define OWN 1\n" + common + """extern __device__ int base; __device__ int scaled(int);
        void second();
        __global__ void use() { own = scaled(base); }
        int main() { use<<<1, 1>>>(); add<2><<<1, 1>>>(); show<<<1, 1>>>(); second(); cudaDeviceSynchronize(); }""")
    box.write("second.cu", "#define OWN 2\n" + common + """__device__ int base = 7;
        __device__ int scaled(int x) { return own * x; }
        void second() { add<2><<<1, 1>>>(); show<<<1, 1>>>(); }""")
    box.simtcc("--target=cuda", "-dc", "first.cu", "second.cu")
    box.simtcc("first.o", "second.o", "-o", "both")
    expect_text(box.run("./both").out, "14 3\n2 5\n")


def test_a_block_beyond_the_gpu_is_named(box: Sandbox) -> None:
    box.write("large.asc", """#include <acl/acl.h>
        __global__ __launch_bounds__(2048) void large() {}
        int main() { large<<<1, 2048>>>(); return aclrtGetLastError(ACL_RT_THREAD_LEVEL) != ACL_SUCCESS; }""")
    result = box.simtcc("--target=cuda", "-run", "large.asc", status=1)
    expect_in("large.asc:3:", result.err)
    expect_in("error: this GPU cannot run 'large' with 2048 threads in a block", result.err)


def test_a_fault_is_sticky(box: Sandbox) -> None:
    box.write("fault.cu", """#include <stdio.h>
        __global__ void store(int *p) { *p = 1; }
        int main() {
            int *p;
            store<<<1, 1>>>(nullptr);
            puts(cudaGetErrorName(cudaDeviceSynchronize()));
            puts(cudaGetErrorName(cudaMalloc(&p, 4)));
        }""")
    expect_text(box.simtcc("--target=cuda", "-run", "fault.cu").out, 2 * "cudaErrorIllegalAddress\n")


def test_files_for_two_targets_do_not_mix(box: Sandbox) -> None:
    box.write("cpu.cu", "__global__ void idle() {}\nvoid start() { idle<<<1, 1>>>(); }")
    box.write("main.cu", "void start();\nint main() { start(); }")
    box.simtcc("-c", "cpu.cu")
    expect_in("compiled without --target=cuda", box.simtcc("--target=cuda", "cpu.o", "-run", "main.cu", status=1).err)


if __name__ == "__main__":
    tests: dict[str, Test] = {name: test for name, test in globals().items() if name.startswith("test_")}
    tests |= {str(case.relative_to(CASES)): partial(run_case, case) for case in cases()}
    tests |= {f"kernels from {seed}": partial(compare_with_cpu, range(seed, seed + KERNELS_PER_PROGRAM))
              for seed in seed_range(os.environ.get("KERNEL_SEEDS", "0:200"))[::KERNELS_PER_PROGRAM]}
    run_tests(tests | {sample.name: partial(run_sample, sample) for sample in SOURCE.glob("samples/*.simt")
                       if "mpi.h" not in sample.read_text()})
