"""Random typed expressions, which a program evaluates on the host and in a kernel.

Constants are frequent operands, since tcc goes wrong where they meet truth values. With signed overflow taken to wrap,
nothing is undefined. Without __CUDACC__ the program is plain C++, and prints the same.
"""
import random
from typing import NamedTuple

INTEGERS = ["bool", "char", "signed char", "unsigned char", "short", "unsigned short", "int", "unsigned", "long",
            "unsigned long"]
FLOATS = ["float", "double"]
TYPES = INTEGERS + FLOATS
EDGES = [0, 0, 1, 1, 2, 7, 31, 127, 128, 255, 32767, 65535, 0x7FFFFFFF, 0x80000000, 0xFFFFFFFF, 2**63 - 1]
FUNCTIONS, STATEMENTS = 10, 15

START = """#include <stdio.h>
#include <string.h>
#ifndef __CUDACC__
#define __host__
#define __device__
#endif
typedef unsigned long Word;
const int THREADS = 32;

__host__ __device__ Word bits(double x)
{
    Word word = 0;
    if (x == x)
        memcpy(&word, &x, sizeof word);
    return word;
}
template <class T> __host__ __device__ T in_range(T x) { return x >= 0 && x < 127 ? x : 5; }
__host__ __device__ Word input(int thread, int which)
{
    Word x = (thread * 12 + which + 1) * 0x9e3779b97f4a7c15ul;
    return x >> 62 ? x : x >> 20 & 1;
}
"""

END = """
#ifdef __CUDACC__
__global__ void kernel(Word *results) { evaluate(threadIdx.x, results + threadIdx.x); }
#endif

int main()
{
    static Word host[COUNT * THREADS], device[COUNT * THREADS];
    for (int thread = 0; thread < THREADS; thread++)
        evaluate(thread, host + thread);
#ifdef __CUDACC__
    Word *results;
    cudaMalloc(&results, sizeof device);
    kernel<<<1, THREADS>>>(results);
    cudaMemcpy(device, results, sizeof device, cudaMemcpyDeviceToHost);
#else
    memcpy(device, host, sizeof device);
#endif
    for (int i = 0; i < COUNT; i++) {
        Word sums[2] = {0, 0};
        for (int thread = 0; thread < THREADS; thread++) {
            sums[0] = sums[0] * 1000003 + host[i * THREADS + thread];
            sums[1] = sums[1] * 1000003 + device[i * THREADS + thread];
        }
        printf("%d: %lx %lx\\n", i, sums[0], sums[1]);
    }
}
"""


class Expression(NamedTuple):
    text: str
    is_floating: bool


def variable(kind: str) -> str:
    return "v_" + kind.replace(" ", "_")


class Writer:
    def __init__(self, seed: int) -> None:
        self.random = random.Random(seed)

    def leaf(self) -> Expression:
        kind = self.random.choice(TYPES)
        if self.random.random() < 0.55:
            return Expression(variable(kind), kind in FLOATS)
        if kind in FLOATS:
            digits = self.random.choice(["0.0", "1.0", "0.1", "2.5", "1e10", "16777217.0", "1e-30"])
            return Expression(digits + "f" * (kind == "float"), True)
        return Expression(f"({kind}){self.random.choice(['', '-'])}{self.random.choice(EDGES)}", False)

    def cast(self, kind: str, operand: Expression) -> Expression:
        needs_range = operand.is_floating and kind in INTEGERS[1:]
        return Expression(f"({kind}){'in_range' * needs_range}({operand.text})", kind in FLOATS)

    def integer(self, depth: int) -> str:
        operand = self.expression(depth)
        return self.cast(self.random.choice(INTEGERS), operand).text if operand.is_floating else operand.text

    def expression(self, depth: int) -> Expression:
        if depth == 0 or self.random.random() < 0.1:
            return self.leaf()
        pick, depth = self.random.choice, depth - 1
        form = pick(["arithmetic", "bits", "shift", "divide", "compare", "logic", "logic", "choose", "cast", "unary"])
        if form == "cast":
            return self.cast(pick(TYPES), self.expression(depth))
        if form == "bits":
            return Expression(f"({pick(['', '~'])}{self.integer(depth)} {pick('&|^')} {self.integer(depth)})", False)
        if form == "shift":
            return Expression(f"({self.integer(depth)} {pick(['<<', '>>'])} ({self.integer(depth)} & 31))", False)
        if form == "divide":
            divisor = f"{pick(['', '-'])}(({self.integer(depth)} & 63) + 2)"
            return Expression(f"({self.integer(depth)} {pick('/%')} {divisor})", False)
        left = self.expression(depth)
        if form == "unary":
            operator = pick("-+!")
            return Expression(f"({operator}{left.text})", left.is_floating and operator != "!")
        right = self.expression(depth)
        is_floating = left.is_floating or right.is_floating
        if form == "choose":
            return Expression(f"({self.expression(depth).text} ? {left.text} : {right.text})", is_floating)
        if form == "arithmetic":
            return Expression(f"({left.text} {pick('+-*/' if is_floating else '+-*')} {right.text})", is_floating)
        operator = pick(["&&", "||"] if form == "logic" else ["<", "<=", ">", ">=", "==", "!="])
        return Expression(f"({left.text} {operator} {right.text})", False)

    def statement(self, number: int) -> str:
        value = self.expression(self.random.randint(1, 4))
        if self.random.random() < 0.25:
            kind = self.random.choice(TYPES)
            operator = self.random.choice(["", "+", "-", "*"] + ["&", "|", "^"] * (kind in INTEGERS))
            operand = value.text if kind in FLOATS else self.integer(3)
            value = Expression(f"({variable(kind)} {operator}= {operand})", kind in FLOATS)
        return f"    results[{number} * THREADS] = {'bits' * value.is_floating}({value.text});"

    def function(self, number: int) -> list[str]:
        lines = [f"__host__ __device__ void part{number}(int thread, Word *results)", "{"]
        for which, kind in enumerate(TYPES):
            value = f"(short)input(thread, {which}) / 16.0f" if kind in FLOATS else f"input(thread, {which})"
            lines.append(f"    {kind} {variable(kind)} = {value};")
        return [*lines, *(self.statement(number * STATEMENTS + i) for i in range(STATEMENTS)), "}"]


def program(seed: int) -> str:
    writer = Writer(seed)
    lines = [line for number in range(FUNCTIONS) for line in writer.function(number)]
    lines += [f"const int COUNT = {FUNCTIONS * STATEMENTS};",
              "__host__ __device__ void evaluate(int thread, Word *results)", "{",
              *(f"    part{number}(thread, results);" for number in range(FUNCTIONS)), "}"]
    return START + "\n".join(lines) + END
