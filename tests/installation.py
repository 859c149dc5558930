"""simtcc as `make install` leaves it, moved to an awkward place: the samples, whole projects, MPI and the man page."""
import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from harness import BUILD, SOURCE, Sandbox, Word, expect, expect_in, expect_text, run_module

STAGE = tempfile.TemporaryDirectory(prefix="simtcc-stage-")
PREFIX = Path(STAGE.name) / "moved-é"
SIMTCC = PREFIX / "bin" / "simtcc"
TOOLKIT = PREFIX / "lib" / "simtcc"
MAN_PAGE = PREFIX / "share" / "man" / "man1" / "simtcc.1"
PROJECT_OUTPUT = "2250 after 2 launches for 860: cudaSuccess\n"


def make_command(target: str, stage: Word) -> list[str]:
    return ["make", "-s", "-C", str(BUILD), target, f"DESTDIR={stage}", "prefix=/original"]


def install() -> None:
    subprocess.run(make_command("install", STAGE.name), check=True, stdout=subprocess.DEVNULL)
    (Path(STAGE.name) / "original").rename(PREFIX)


def copy_project(box: Sandbox) -> None:
    for path in (SOURCE / "tests" / "project").rglob("*"):
        if path.is_file():
            box.write(str(path.relative_to(SOURCE / "tests" / "project")), path.read_bytes())


def test_gather_needs_nothing_from_the_checkout(box: Sandbox) -> None:
    shutil.copy(SOURCE / "samples" / "gather.simt", box.folder)
    headers = box.run(SIMTCC, "-M", "gather.simt").out.split()[2:]
    expect(all(word == "\\" or word.startswith(str(PREFIX)) for word in headers), f"it reads {headers}")
    box.run(SIMTCC, "gather.simt", "-o", "gather")
    expect_in("all 12288 rows are correct", box.run("./gather").out)
    expect_in("all 12288 rows are correct", box.run(SIMTCC, "-run", "gather.simt", variables={"PATH": ""}).out)


def test_uninstall_leaves_only_the_common_folders(box: Sandbox) -> None:
    stage = box.folder / "a stage"
    box.run(*make_command("install", os.path.relpath(stage, BUILD)))
    expect(len(list(stage.glob("**/*.h"))) == len(list(PREFIX.glob("**/*.h"))), "a relative DESTDIR lacks headers")
    (modules,) = stage.glob("original/lib/python3*/dist-packages")
    box.run(sys.executable, "-m", "compileall", "-q", modules)
    box.run(*make_command("uninstall", stage))
    expect_text("\n".join(str(path) for path in stage.rglob("*") if not path.is_dir() or path.name == "simtcc"), "")


def test_one_version_is_stated_everywhere(box: Sandbox) -> None:
    (version,) = re.findall(r"AC_INIT\(\[simtcc\], \[(.*)\]\)", (SOURCE / "configure.ac").read_text())
    expect_text(box.run(SIMTCC, "--version").out.split("\n")[0], f"simtcc {version}")
    expect_in(f"\nVersion: {version}\n", (PREFIX / "lib" / "pkgconfig" / "simt.pc").read_text())
    expect_in(f'\nversion = "{version}"\n', (SOURCE / "python" / "pyproject.toml").read_text())


def test_makefile(box: Sandbox) -> None:
    copy_project(box)
    make = ["make", f"NVCC={SIMTCC}", f"CUDA_PATH={TOOLKIT}", "CC=gcc", "CXX=g++"]
    box.run(*make)
    for program in ("linked-by-nvcc", "linked-by-host", "built-at-once"):
        expect_text(box.run(f"./{program}").out, PROJECT_OUTPUT)
    box.run(*make, "--question", "table.o")
    box.run(*make, "--question", "--what-if=include/table.cuh", "table.o", status=1)


def test_cmake(box: Sandbox) -> None:
    copy_project(box)
    box.run("cmake", "-B", "build", f"-DCMAKE_TOOLCHAIN_FILE={PREFIX}/share/simtcc/toolchain.cmake")
    box.run("cmake", "--build", "build")
    for program in ("linked-by-nvcc", "linked-by-host"):
        expect_text(box.run(f"build/{program}").out, PROJECT_OUTPUT)


def test_cmake_with_the_older_find_package(box: Sandbox) -> None:
    box.write("CMakeLists.txt", """cmake_minimum_required(VERSION 3.5)
        project(old CXX)
        find_package(CUDA 10 REQUIRED)
        cuda_add_executable(old old.cu OPTIONS -gencode arch=compute_35,code=sm_35)
        cuda_add_cublas_to_target(old)""")
    box.write("old.cu", "__managed__ int x; __global__ void k() { x = 7; } int main() { k<<<1, 1>>>(); return x; }")
    box.run("cmake", "-B", "build", f"-DCMAKE_TOOLCHAIN_FILE={PREFIX}/share/simtcc/toolchain.cmake")
    box.run("cmake", "--build", "build")
    box.run("build/old", status=7)


def test_host_files_share_headers_with_kernels(box: Sandbox) -> None:
    box.write("shared.h", """#include <cublas_v2.h>
        #include <cuda_bf16.h>
        #include <device_launch_parameters.h>
        #include <immintrin.h>
        __host__ __device__ __forceinline__ half third(float x) { return __float2half(x) / half(3); }
        __global__ void kernel(half *out, float x);
        half on_device(float x), widened(half x, float *wide);""")
    box.write("kernel.cu", """#include "shared.h"
        __managed__ half result;
        __global__ void kernel(half *out, float x) { *out = third(x); }
        half on_device(float x) { kernel<<<1, 1>>>(&result, x); cudaDeviceSynchronize(); return result; }
        half widened(half x, float *wide) { *wide = x; return *wide; }""")
    box.write("host.cpp", """#include "shared.h"
        int main() {
            for (float x = -1e-9f; x > -1e6f; x *= 1.01f)
                if (__half_as_ushort(third(x)) != __half_as_ushort(on_device(x)))
                    return 1;
            for (unsigned bits = 0; bits < 0x10000; bits++) {
                float theirs, ours = __ushort_as_half(bits);
                if (__half_as_ushort(widened(__ushort_as_half(bits), &theirs)) != __half_as_ushort(ours) ||
                    memcmp(&theirs, &ours, sizeof ours))
                    return 2;
            }
        }""")
    box.run("g++", "-Wall", "-Wextra", "-Werror", f"-I{TOOLKIT}/include", "-c", "host.cpp")
    box.run(SIMTCC, "host.o", "-run", "kernel.cu")


def test_mpi(box: Sandbox) -> None:
    box.run(SIMTCC, SOURCE / "samples" / "mpi-gather.simt", "-o", "gather", "-lmpi")
    permissions = {"OMPI_ALLOW_RUN_AS_ROOT": "1", "OMPI_ALLOW_RUN_AS_ROOT_CONFIRM": "1"}
    expect_text(box.run("mpirun", "-n", "2", "./gather", variables=permissions).out,
                "mpi-gather: 12288 rows from 2 ranks, 0 elements wrong\n")


def test_python_module(box: Sandbox) -> None:
    (by_make,) = PREFIX.glob("lib/python3*/dist-packages")
    shutil.copytree(SOURCE / "python", box.folder / "source", copy_function=shutil.copyfile)
    box.run("chmod", "-R", "u+w", "source")
    box.run(sys.executable, "-m", "pip", "install", "--no-index", "--target=by-pip", "./source")
    for variables in {"PYTHONPATH": str(by_make)}, {"PYTHONPATH": "by-pip", "PATH": f"{SIMTCC.parent}:/usr/bin"}:
        result = box.run(sys.executable, "-B", SOURCE / "samples" / "gather.py", variables={"SIMTCC": "", **variables})
        expect_in("the same as NumPy", result.out)


def test_pkg_config(box: Sandbox) -> None:
    box.write("kernel.cu", "__global__ void root(float *x) { *x = powf(*x, 0.5f); }")
    box.write("host.c", """#include <simt.h>
        int main(void) {
            float x = 49, *address = &x;
            simt_call(simt_kernel_at(0), &(simt_shape){{1, 1, 1}, {1, 1, 1}}, (void *[]){&address}, 0);
            return x;
        }""")
    box.run(SIMTCC, "-c", "kernel.cu")
    (box.folder / "prefix").symlink_to(PREFIX)
    flags = box.run("pkg-config", "--cflags", "--libs", "simt", variables={"PKG_CONFIG_PATH": "prefix/lib/pkgconfig"})
    box.run("cc", "host.c", "kernel.o", *flags.out.split())
    box.run("./a.out", status=7)


def test_man_page_has_the_options_of_help(box: Sandbox) -> None:
    expect_text(box.run("groff", "-man", "-ww", "-z", MAN_PAGE).err, "")
    option = re.compile(r"(?<![^\s,])--?[A-Za-z][\w+-]*")
    in_help = [line.strip().split("  ")[0] for line in box.run(SIMTCC, "--help").out.split("\n") if line[:3] == "  -"]
    in_page = re.findall(r"^\.TP\n(.*)", MAN_PAGE.read_text().replace("\\\n", "").replace("\\-", "-"), re.MULTILINE)
    names = [sorted(option.findall(" ".join(lines).replace('"', " "))) for lines in (in_page, in_help)]
    expect(len(names[0]) > 100, "no options were found")
    expect_text("\n".join(names[0]), "\n".join(names[1]))


def test_man_page_has_the_variables_that_are_read(box: Sandbox) -> None:
    sources = [*SOURCE.glob("driver/*.c"), *SOURCE.glob("runtime/**/*.c")]
    read = {name for source in sources for name in re.findall(r'"(SIMT(?:CC)?_[A-Z_]+)"', source.read_text())}
    listed = re.findall(r"^\.TP\n\.B (SIMT\w+)", MAN_PAGE.read_text(), re.MULTILINE)
    expect_text("\n".join(sorted(listed)), "\n".join(sorted(read)))


if __name__ == "__main__":
    install()
    run_module()
