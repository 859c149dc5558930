"""Checks what --explain says of gangs. A remark that appears here by surprise is a kernel that has become slow."""
from functools import partial
from typing import Iterator

from harness import Sandbox, Test, expect, expect_in, expect_text, run_tests

PROGRAM = """__global__ void k(float *out, const float *in, const int *keys, uchar4 *pixels, int n) {{
    int x = blockIdx.x * blockDim.x + threadIdx.x;
    {body}
}}
"""
Y = "int y = blockIdx.y * blockDim.y + threadIdx.y;"

# The body of a kernel, and the remark at its line.
CASES = {
    "neighbours": ("if (x < n) out[x] = expf(in[x + 1]);", ""),
    "columns": (f"{Y} out[x * n + y] = in[x * n + y];", ""),
    "search": ("int j = 0; while (j < n && keys[x + j]) j++; out[x] = j;", ""),
    "narrow fields": ("uchar4 p = pixels[x]; pixels[x] = make_uchar4(p.w, p.z, p.y, p.x);", ""),
    "scattered fields": ("float a = in[3 * x] * n, b = a + in[3 * x + 1]; out[x] = a * b * in[3 * x + 2];", ""),
    "bits": ("out[x] = __popcll(keys[x]) + __clz(keys[x]) + __brev(x) + __mulhi(x, n);", ""),
    "table": ("out[x] = in[keys[x]];", "gathers: the address depends on data"),
    "transpose": (f"{Y} out[x * n + y] = in[y * n + x];", "gathers: threads have addresses that are far apart"),
    "row": ("for (int i = 0; i < n; i++) out[x * n + i] = in[i];",
            "runs one thread at a time: each thread walks along its own row, and its turns run as vectors"),
    "atomic": ("atomicAdd(&out[x], 1);", "runs one thread at a time: it is atomic"),
    "remainder": ("out[x] = fmodf(in[x], 3);", "calls fmod one thread at a time: it has no vector form"),
}


def explain(box: Sandbox, body: str) -> str:
    box.write("k.cu", PROGRAM.format(body=body))
    return box.simtcc("--verify", "--explain", "--backend=cc", "--emit-c", "k.cu", "-o", "out.c").err


def check_case(body: str, remark: str, box: Sandbox) -> None:
    expect_text(explain(box, body), "k.cu:1: kernel 'k' runs as gangs\n" + (f"k.cu:3: {remark}\n" if remark else ""))


def check_gathered_rows(box: Sandbox) -> None:
    for row, is_gathered in ("keys[x]", True), ("x", False):
        explain(box, f"int row = {row}; for (int i = 0; i < n; i++) out[x * n + i] = in[row * n + i];")
        expect(("__builtin_prefetch" in box.read("out.c")) == is_gathered, f"prefetches for {row}")


def check_long_kernel(box: Sandbox) -> None:
    explanation = explain(box, "".join(f"out[x + {i}] += in[x * {i}];" for i in range(1000)))
    expect_in("runs as loops", explanation)
    expect_in("the kernel is very long", explanation)


def tests() -> Iterator[tuple[str, Test]]:
    for name, case in CASES.items():
        yield name, partial(check_case, *case)
    yield "gathered rows", check_gathered_rows
    yield "long kernel", check_long_kernel


if __name__ == "__main__":
    run_tests(dict(tests()))
