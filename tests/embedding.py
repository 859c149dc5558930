"""Kernels that another program runs: through simt.h, and through the Python module."""
import sys
import textwrap

from harness import SIMTCC, SOURCE, Sandbox, expect, expect_in, expect_text, run_module

KERNELS = r"""
#include <assert.h>
#include <cuda_fp16.h>
#include <stdio.h>
struct Mixed { double weight; int count; };
__constant__ float bias[2];
__device__ int calls;
extern "C" __global__ void scale(float *x, float factor, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        x[i] = x[i] * factor + bias[1];
    if (i == 0)
        calls++;
}
template <class T, int N> __global__ void add(const T *a, T *b) { b[threadIdx.x] += N * a[threadIdx.x]; }
__global__ void numbers(double *out, bool a, signed char b, unsigned short c, long long d, __half e, float2 f, Mixed g)
{
    out[0] = a, out[1] = b, out[2] = c, out[3] = d, out[4] = __half2float(e), out[5] = f.y, out[6] = g.count;
}
__global__ void elements(__half *a, float4 *b, Mixed *c, void *d, char *e)
{
    b->w = __half2float(*a) + c->count + (d == nullptr) + e[1];
}
extern "C" __global__ void gamma_(int *x)
{
    extern __shared__ int room[];
    room[20000 + threadIdx.y] = threadIdx.y;
    __syncthreads();
    x[blockIdx.z * blockDim.y + threadIdx.y] = room[20000 + blockDim.y - 1 - threadIdx.y];
}
__global__ void greet(int n) { assert(n > 0); printf("hello %d\n", n); }
"""

PRELUDE = """
import array, os, threading, numpy as np, simtcc
SOURCE = open("kernels.cu").read()
def refused(kind, words, function, *arguments, **keywords):
    try:
        function(*arguments, **keywords)
    except kind as error:
        assert words in str(error), error
    else:
        raise AssertionError(f"no {kind.__name__} about {words}")
"""


def python(box: Sandbox, *arguments: str, **variables: str) -> str:
    variables |= {"PYTHONPATH": str(SOURCE / "python"), "SIMTCC": SIMTCC}
    result = box.run(sys.executable, "-B", *arguments, variables=variables)
    expect(not any(box.temporary.iterdir()), "temporary files were left")
    return result.out + result.err


def script(box: Sandbox, text: str, wanted: str = "", **variables: str) -> None:
    box.write("kernels.cu", KERNELS)
    box.write("script.py", PRELUDE + textwrap.dedent(text))
    expect_text(python(box, "script.py", **variables), wanted)


def test_c_program_lists_and_calls_kernels(box: Sandbox) -> None:
    box.write("kernels.cu", KERNELS)
    box.write("host.c", r"""
        #include <simt.h>
        #include <stdio.h>
        int main(void)
        {
            simt_kernel *kernel = simt_kernel_named("elements");
            for (size_t i = 0; i < simt_parameter_count(kernel); i++)
                printf("%s %s, ", simt_parameter_type(kernel, i), simt_parameter_name(kernel, i));
            printf("%zu kernels, %zu variables\n", simt_kernel_count(), simt_global_count());
            float x[] = {1, 2, 3}, *address = x, factor = 2;
            for (int n = 4; n >= 3; n--) {
                x[0] = 1;
                simt_outcome outcome = simt_call(simt_kernel_named("scale"), &(simt_shape){{1, 1, 1}, {32, 1, 1}},
                                                 (void *[]){&address, &factor, &n}, (size_t[]){sizeof x, 0, 0});
                printf("%d %.14s %g\n", outcome, outcome ? simt_call_report() : "", x[0]);
            }
            return simt_call(simt_kernel_named("missing"), NULL, NULL, NULL) != SIMT_REFUSED;
        }""")
    box.simtcc("-shared", "--check", "kernels.cu", "-o", "libkernels.so")
    box.run("cc", "-I", SOURCE / "runtime" / "include", "host.c", "./libkernels.so", "-o", "host")
    expect_text(box.run("./host").out, "*f2 a, *V16f4 b, *V16 c, *v d, *i1 e, 5 kernels, 2 variables\n"
                                       "2 kernels.cu:12: 2\n0  2\n")


def test_arrays_are_used_in_place(box: Sandbox) -> None:
    script(box, """
        scale = simtcc.RawKernel(SOURCE, "scale")
        assert scale.parameters == [("x", "float32 *"), ("factor", "float32"), ("n", "int32")]
        x = np.arange(1000, dtype=np.float32).reshape(10, 100)
        scale((8,), (128,), (x, 2, np.int64(1000)))
        scale(1, 128, [x[3], np.float32(0.5), 100])
        assert x[9, 99] == 1998 and x[3, 5] == 305
        plain = array.array("f", [1, 2])
        scale(1, 2, (plain, 1.5, 2))
        scale(1, 1, (np.empty(0, np.float32), 1, 0))
        assert list(plain) == [1.5, 3]
    """)


def test_values_take_their_parameter_types(box: Sandbox) -> None:
    script(box, """
        module = simtcc.RawModule(code=SOURCE)
        out = np.zeros(7)
        mixed = np.array((0.5, 9), np.dtype([("weight", "f8"), ("count", "i4")], align=True))
        module.get_function("numbers")(1, 1, (out, np.True_, -128, 65535, -2**40, 0.25, (1, 2.5), mixed))
        assert out.tolist() == [1, -128, 65535, -2**40, 0.25, 2.5, 9], out
        four = np.zeros(4, np.float32)
        module.get_function("elements")(1, 1, (np.float16([0.5]), four, mixed, None, b"\\0\\x64"))
        assert four[3] == 110.5
        order = np.zeros(6, np.int32)
        module.get_function("gamma_")((1, 1, 2), (1, 3), (order,), shared_mem=100000)
        assert order.tolist() == [2, 1, 0] * 2
    """)


def test_wrong_arguments_are_refused(box: Sandbox) -> None:
    script(box, """
        module = simtcc.RawModule(code=SOURCE)
        scale, x = module.get_function("scale"), np.ones((4, 4), np.float32)
        refused(TypeError, "takes 3 arguments, but 2", scale, 1, 1, (x, 2))
        refused(TypeError, "in a tuple", scale, 1, 1, x)
        refused(TypeError, "'x' of kernel 'scale' is float32 *, but the array's elements are float64",
                scale, 1, 1, (np.ones(4), 2, 4))
        refused(TypeError, "the format '>f'", scale, 1, 1, (x.astype(">f4"), 2, 4))
        refused(TypeError, "cannot take list", scale, 1, 1, ([1.0], 2, 1))
        refused(TypeError, "cannot take float32", scale, 1, 1, (np.float32(1), 2, 1))
        refused(TypeError, "cannot take float", scale, 1, 1, (x, 2, 4.0))
        refused(TypeError, "cannot take str", scale, 1, 1, (x, "2", 4))
        refused(TypeError, "cannot take ndarray", scale, 1, 1, (x, x, 4))
        refused(ValueError, "not contiguous", scale, 1, 1, (x[:, 1], 2, 4))
        refused(ValueError, "Fortran", scale, 1, 1, (x.T, 2, 4))
        refused(ValueError, "not aligned", scale, 1, 1, (memoryview(bytearray(9))[1:].cast("f"), 2, 1))
        refused(ValueError, "cannot hold 2147483648", scale, 1, 1, (x, 2, 2**31))
        refused(ValueError, "cannot hold 1e+60", scale, 1, 1, (x, 1e60, 4))
        refused(ValueError, "limit", scale, 1, 2048, (x, 2, 4))
        refused(ValueError, "no blocks", scale, 0, 1, (x, 2, 4))
        refused(ValueError, "out of range", scale, -1, 1, (x, 2, 4))
        refused(ValueError, "one to three", scale, (1, 1, 1, 1), 1, (x, 2, 4))
        refused(TypeError, "float16 *", module.get_function("elements"), 1, 1, (x, x, None, None, None))
        refused(ValueError, "the module has scale", module.get_function, "scael")
        assert (x == 1).all()
    """)


def test_templates_and_variables(box: Sandbox) -> None:
    script(box, """
        names = ["add<unsigned long long, 1 + 2>", "add<float, 1>"]
        first, second = (simtcc.RawModule(code=SOURCE, name_expressions=names) for _ in range(2))
        a = np.arange(4, dtype=np.uint64)
        first.get_function("add<unsigned long long,1+2>")(1, 4, (a, a))
        assert a.tolist() == [0, 4, 8, 12]
        x = np.ones(1, np.float32)
        simtcc.RawKernel(SOURCE, "add<float, 2>")(1, 1, (x, x))
        np.frombuffer(first.get_global("bias"), np.float32)[1] = 10
        for module in first, first, second:
            module.get_function("scale")(1, 1, (x, 1, 1))
        assert x[0] == 23 and [module.get_global("calls").cast("i")[0] for module in (first, second)] == [2, 1]
        simtcc.RawKernel('extern "C" __global__ void fork(float *x) { *x = 5; }', "fork")(1, 1, (x,))
        assert x[0] == 5
    """)


def test_compile_errors(box: Sandbox) -> None:
    script(box, """
        refused(simtcc.CompileError, "<source>:2:23: error", simtcc.RawKernel,
                "\\n__global__ void k() { oops(); }", "k")
        refused(simtcc.CompileError, "<name_expressions>:1:", simtcc.RawKernel, SOURCE, "add<float>")
        refused(simtcc.CompileError, "--nonsense", simtcc.RawKernel, SOURCE, "scale", ["--nonsense"])
        refused(simtcc.CompileError, "absent", simtcc.RawKernel,
                "__device__ void absent(); __global__ void k() { absent(); }", "k")
    """)


def test_faults_leave_the_interpreter_usable(box: Sandbox) -> None:
    script(box, """
        checked = simtcc.RawModule(code=SOURCE, options=("--check",), name_expressions=["add<int, 1>"])
        plain = simtcc.RawModule(code=SOURCE)
        x, y = np.ones(64, np.float32), np.ones(9, np.int32)
        for _ in range(3):
            refused(simtcc.KernelFault, "<source>:12:", checked.get_function("scale"), 1, 64, (x[:63], 1, 64))
            refused(simtcc.KernelFault, "[race]", checked.get_function("add<int, 1>"), 1, 8, (y[1:], y))
            refused(simtcc.KernelFault, "kernel 'scale'", plain.get_function("scale"), 9, 1, (None, 1, 9))
            for module in checked, plain:
                refused(simtcc.KernelFault, "n > 0", module.get_function("greet"), 1, 1, (0,))
                module.get_function("scale")(1, 64, (x, 2, 64))
        assert (x == 64).all()
        checked.get_function("add<int, 1>")(1, 9, (y, y))
        checked.get_function("greet")(1, 1, (7,))
    """, "hello 7\n")


def test_habits_from_cupy(box: Sandbox) -> None:
    script(box, """
        code = ("namespace a { __device__ int twin; } namespace b { __device__ int twin; }"
                "__global__ void use() { a::twin = b::twin; }"
                "static __global__ void turn(float2 *z, float2 by) { *z = {z->x * by.x, z->x * by.y}; }")
        turn, z = simtcc.RawKernel(code, "turn", ("-dc",), "nvcc"), np.complex64([2])
        turn(np.array([1, 1]), (1,), (z, 3j), stream=None)
        assert z[0] == 6j
        refused(ValueError, "takes 2 numbers", turn, 1, 1, (z, (1, 2, 3)))
        refused(ValueError, "2 device variables", turn.module.get_global, "twin")
        refused(ValueError, "no kernel 'tunr'", simtcc.RawKernel, code, "tunr", ("-dc",))
    """)


def test_check_knows_read_only_and_indirect_buffers(box: Sandbox) -> None:
    script(box, """
        code = "__global__ void move(char **from, char *to) { *to = from[0][1]; }"
        move, text, out = simtcc.RawKernel(code, "move", ["--check"]), np.int8([1, 2]), np.int8([0])
        table, constant = np.intp([text.ctypes.data]), bytes(2)
        table.flags.writeable = False
        move(1, 1, (table, out), buffers=[text])
        refused(simtcc.KernelFault, "[host-pointer]", move, 1, 1, (table, out))
        refused(simtcc.KernelFault, "[out-of-bounds]", move, 1, 1, (table, out), buffers=[text[:1]])
        refused(simtcc.KernelFault, "read-only", move, 1, 1, (table, constant), buffers=[text])
        assert out[0] == 2 and constant[0] == 0
    """)


def test_ctrl_c_ends_a_launch(box: Sandbox) -> None:
    script(box, """
        import signal
        count = simtcc.RawKernel("__global__ void count(int *n) { atomicExch(n, blockIdx.x + 1); }", "count")
        n = np.zeros(1, np.int32)
        def press():
            while not n[0]:
                pass
            os.kill(os.getpid(), signal.SIGINT)
        signal.signal(signal.SIGINT, signal.default_int_handler)
        threading.Thread(target=press).start()
        refused(KeyboardInterrupt, "", count, (2**31 - 1, 65535), 1, (n,))
        count(1, 1, (n,))
        assert n[0] == 1
    """)


def test_threads_and_forks(box: Sandbox) -> None:
    script(box, """
        scale, rows = simtcc.RawKernel(SOURCE, "scale"), np.ones((4, 512), np.float32)
        def work(row):
            for _ in range(100):
                scale(8, 64, (row, 2, 512))
        threads = [threading.Thread(target=work, args=(row,)) for row in rows[:3]]
        for thread in threads:
            thread.start()
        for thread in threads:
            thread.join()
        assert (rows[:3] == 2.0**100).all()
        import warnings
        warnings.simplefilter("ignore", DeprecationWarning)  # Python 3.12 sees the runtime's threads
        if os.fork() == 0:
            work(rows[3])
            os._exit(int(rows[3, 511] != 2.0**100))
        assert os.wait()[1] == 0
    """)


def test_cache_follows_headers_and_options(box: Sandbox) -> None:
    program = """
        x = np.zeros(1, np.int32)
        code = '#include "a b.h"\\n__global__ void k(int *x) { *x = FIRST + SECOND; }'
        simtcc.RawKernel(code, "k", ["-Iparts", "-DSECOND=" + os.environ["SECOND"]])(1, 1, (x,))
        print(x[0])
    """
    box.write("parts/a b.h", "#define FIRST 10\n")
    script(box, program, "11\n", SECOND="1")
    script(box, program, "11\n", SECOND="1", PATH="")  # no compiler could be found
    script(box, program, "12\n", SECOND="2")
    box.write("parts/a b.h", "#define FIRST 20\n")
    script(box, program, "22\n", SECOND="2")


def test_sample(box: Sandbox) -> None:
    expect_in("12288 rows of 100000 x 128: the same as NumPy", python(box, str(SOURCE / "samples" / "gather.py")))


if __name__ == "__main__":
    run_module()
