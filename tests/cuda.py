"""--target=cuda as far as it goes without a GPU: the emitted code, its refusals, and the messages for what is missing."""
import ctypes
import re
from functools import partial
from pathlib import Path
from typing import Optional

from conformance import CASES, setting
from gpu import HELLO, cases
from harness import SIMTCC, SOURCE, Sandbox, Test, expect, expect_in, expect_text, run_tests

REFUSALS = {
    "__device__ int *p; __global__ void k() { void (*self)() = k; *p = (long)self; }": "the address of a kernel",
    "__constant__ char a[40000], b[40000]; __global__ void k() { a[0] + b[0]; }": "'b' does not fit",
    "__constant__ int c; __global__ void k() { c = 1; }": "cannot change the __constant__ variable 'c'",
    "__device__ void *self = &self; __global__ void k() {}": "cannot lead back to itself",
    "__managed__ int m; __device__ int *p = &m; __global__ void k() {}": "the address of a managed variable",
}


def find_nvrtc() -> Optional[ctypes.CDLL]:
    for name in (f"{folder}libnvrtc.so.{major}" for folder in ("", "/usr/local/cuda/lib64/") for major in (13, 12)):
        try:
            return ctypes.CDLL(name)
        except OSError:
            pass
    return None


def compile_to_ptx(nvrtc: ctypes.CDLL, source: str, architecture: int = 90) -> str:
    def fetch(what: str) -> str:
        size = ctypes.c_size_t()
        getattr(nvrtc, f"nvrtcGet{what}Size")(program, ctypes.byref(size))
        text = ctypes.create_string_buffer(size.value)
        getattr(nvrtc, f"nvrtcGet{what}")(program, text)
        return text.value.decode(errors="replace")

    program = ctypes.c_void_p()
    options = [f"-arch=sm_{architecture}", "-DSIMT_UNIT=1", *source.split("\n", 1)[0].split()[1:]]
    nvrtc.nvrtcCreateProgram(ctypes.byref(program), source.encode(), b"device code", 0, None, None)
    failed = nvrtc.nvrtcCompileProgram(program, len(options), (ctypes.c_char_p * len(options))(*map(str.encode, options)))
    text = fetch("ProgramLog" if failed else "PTX")
    nvrtc.nvrtcDestroyProgram(ctypes.byref(program))
    expect(not failed, text[:2000])
    return text


def compile_case(nvrtc: ctypes.CDLL, case: Path, architecture: int, box: Sandbox) -> None:
    program = box.folder / "program"
    box.run(SIMTCC, "--target=cuda", "--backend=tcc", "--verify", *setting(case, "flags"), case.name, "-o", program,
            folder=case.parent)
    sources = re.findall(rb"// -std=[^\0]+", program.read_bytes())
    expect(sources, "the program holds no device code")
    for source in sources:
        compile_to_ptx(nvrtc, source.decode(), architecture)


def check_instructions(nvrtc: ctypes.CDLL, box: Sandbox) -> None:
    box.write("own.cu", """#include <cuda_fp16.h>
        __global__ void __launch_bounds__(128, 2) own(float4 *out, const float4 *__restrict__ in, half2 *h, int n) {
            out[threadIdx.x] = in[threadIdx.x];
            __syncthreads();
            h[1] = __hadd2(h[0], __shfl_xor_sync(~0u, h[2], 1));
        #pragma unroll 1
            for (int i = 0; i < n; i++)
                atomicAdd(&out[i].x, __expf(in[i].y));
        }
        int main() { own<<<1, 1>>>(0, 0, 0, 0); }""")
    ptx = compile_to_ptx(nvrtc, box.simtcc("--emit-cuda", "own.cu").out)
    for part in (".maxntid 128", ".minnctapersm 2", "ld.global.nc.v4", "st.global.v4", "bar.sync", "add.rn.f16x2",
                 "shfl.sync.bfly", "nounroll", ".global.add.f32", "ex2.approx"):
        expect_in(part, ptx)
    for source, part in ((SOURCE / "samples/gather.simt", "ld.global.v4"), (CASES / "device/tensor-cores.cu", "wmma.mma")):
        expect_in(part, compile_to_ptx(nvrtc, box.simtcc("--emit-cuda", source).out))


def refuse(source: str, message: str, box: Sandbox) -> None:
    box.write("refused.cu", source)
    messages = box.simtcc("--target=cuda", "-c", "refused.cu", status=1).err
    expect(re.search(rf"refused.cu:1:\d+: error: with --target=cuda, .*{message}", messages), messages)


def test_which_loops_are_coalesced(box: Sandbox) -> None:
    notes = box.simtcc("--emit-cuda", "--explain", CASES / "gpu/coalescing.cu").err
    kernels = dict(re.findall(r"kernel 'run_rows<(\w+)>' runs on the GPU\n((?:.*together.*\n)*)", notes))
    expect_text(" ".join(name for name, note in kernels.items() if not note), "Carried")
    expect_text(" ".join(sorted(name for name, note in kernels.items() if note and "16 bytes" not in note)),
                "Filter Members ReadBack Records")


def test_a_walk_down_a_column_is_left_alone(box: Sandbox) -> None:
    box.write("column.cu", "__global__ void k(float *p, int n) { for (int i = 0; i < n; i++) p[i * 256 + threadIdx.x] = 0; }")
    expect_text(box.simtcc("--target=cuda", "--explain", "-c", "column.cu").err, "column.cu:1: kernel 'k' runs on the GPU\n")


def test_a_tile_keeps_its_registers(box: Sandbox) -> None:
    box.write("tile.cu", """__global__ void k(float *p, float *sums, int n) {
            float tile[64] = {};
            for (int i = 0; i < n; i++) p[threadIdx.x * n + i] = 0;
            for (int i = 0; i < 64 * n; i++) tile[i % 64] += sums[i];
            sums[0] = tile[n];
        }""")
    expect("__launch_bounds__" not in box.simtcc("--emit-cuda", "tile.cu").out, "the kernel has been bounded")


def test_emitted_code_has_the_source_lines(box: Sandbox) -> None:
    box.write("hello.cu", HELLO)
    expect_in('#line 2 "hello.cu"', box.simtcc("--emit-cuda", "hello.cu").out)


def test_check_needs_the_cpu(box: Sandbox) -> None:
    box.write("hello.cu", HELLO)
    expect_in("cannot go with --target=cuda", box.simtcc("--target=cuda", "--check", "-run", "hello.cu", status=1).err)


def test_one_message_says_what_is_missing(box: Sandbox) -> None:
    """With stand-ins for the driver: one that does not load, and ones whose calls all give the same answer."""
    box.write("hello.cu", HELLO)
    box.write("driver.c", '#define DRIVER(member, name, ...) int member(void) __asm__(name); '
                          'int member(void) { return ANSWER; }\n#include "runtime/gpu/driver.def"\n')
    for answer, missing in ((None, "NVIDIA's driver"), (100, "an NVIDIA GPU"), (0, "NVRTC")):
        if answer is None:
            box.write("libcuda.so.1", "")
        else:
            box.run("cc", "-shared", "-fPIC", f"-I{SOURCE}", f"-DANSWER={answer}", "driver.c", "-o", "libcuda.so.1")
        result = box.run(SIMTCC, "--target=cuda", "-run", "hello.cu", status=1,
                         variables={"LD_LIBRARY_PATH": str(box.folder), "SIMTCC_NVRTC": str(box.folder / "none.so")})
        expect(re.fullmatch(f"simtcc: error: --target=cuda needs {missing}.*\n", result.err), result.err)


if __name__ == "__main__":
    tests: dict[str, Test] = {name: test for name, test in globals().items() if name.startswith("test_")}
    tests |= {f"refuses: {message}": partial(refuse, source, message) for source, message in REFUSALS.items()}
    if library := find_nvrtc():
        tests["instructions"] = partial(check_instructions, library)
        tests["an older GPU"] = partial(compile_case, library, CASES / "device/float16.cu", 75)
        tests |= {f"compiles: {case.relative_to(CASES)}": partial(compile_case, library, case, 90) for case in cases()
                  if "__global__" in case.read_text(errors="replace")}
    else:
        print("SKIPPED: compiling the emitted CUDA C, since NVRTC is not installed")
    run_tests(tests)
