"""Random kernels of the everyday kind, on every scalar type, which index memory in all the ways that gangs tell apart.

A thread reads only inputs, its own slots, and shared memory between barriers, so there are no races.
"""
import random
from pathlib import Path
from typing import Iterable

from . import FIRST_SMALL_SEED

INTEGERS = ["i8", "u8", "i16", "u16", "i32", "u32", "i64", "u64"]
TYPES = [*INTEGERS, "i32", "u32", "f32", "f32", "f32", "f64", "f64"]
FLAT_BLOCKS = [(32, 1), (64, 1), (128, 1), (256, 1), (1, 1), (7, 1), (20, 1), (100, 1)]
DEEP_BLOCKS = [(16, 16), (8, 8), (32, 4), (4, 8), (2, 9), (16, 3), (10, 10), (24, 5), (1, 40)]
UNARY_MATH = ["sqrt", "fabs", "floor", "ceil", "trunc", "rint", "round", "exp", "log", "tanh", "sin", "cbrt"]


class Writer:
    def __init__(self, seed: int) -> None:
        self.random = random.Random(seed)
        self.pick = self.random.choice
        self.seed, self.names = seed, 0
        self.is_deep = self.random.random() < 0.4
        self.block = self.pick(DEEP_BLOCKS if self.is_deep else FLAT_BLOCKS)
        self.sees_block = self.random.random() < 0.5
        self.variables = {f"v{i}": self.pick(TYPES) for i in range(3)}
        self.counters: list[str] = []

    def name(self, stem: str) -> str:
        self.names += 1
        return f"{stem}{self.names}"

    def index(self) -> str:
        """From -MARGIN to INPUTS."""
        small, counter = self.random.randint(1, 9), self.pick([*self.counters, *self.counters, "0", "2"])
        forms = ["x", "g", f"g + {counter}", f"(int)x - {small}", f"(int)y * n + x + {counter}", "x * (n % 20) + y", "n + 9 - (int)x",
                 f"x * {small} + {counter}", f"(size_t)g * 2 + {small}", f"x / {self.pick([2, 4, 8, 32, 3])}",
                 f"x % {self.pick([2, 8, 16, 32, 5])} + y", f"x ^ {small}", "x / n * 7 + x % n", "g % n", "y", counter,
                 f"min(max((int)x + {counter} - {small}, 0), n - 1)", f"x * (n % 16) + {counter}", "(u8)(x + 200)",
                 f"m->in_u8[g] + {counter}", f"(unsigned)x + {small}u - 1u"]
        if self.sees_block:
            forms += ["threadIdx.x", f"t / {small}", f"t * 4 + {counter}", "threadIdx.y * 33 + blockIdx.x"]
        return self.pick(forms)

    def load(self, kind: str) -> str:
        return f"(m->in_{kind} + MARGIN)[{self.index()}]"

    def value(self, kind: str, depth: int = 2) -> str:
        if depth == 0 or self.random.random() < 0.2:
            leaves = [self.load(kind), self.load(kind), self.load(self.pick(TYPES)), self.pick(list(self.variables)),
                      self.index(), self.pick(["n", "3", "-7"])]
            return f"({kind})({self.pick(leaves)})"
        a, b = self.value(kind, depth - 1), self.value(kind, depth - 1)
        forms = [f"{a} + {b}", f"{a} - {b}", f"{a} * {b}", f"{a} / {b}", f"-({a})", self.value(self.pick(TYPES), depth - 1),
                 f"{self.condition()} ? {a} : {b}", f"{a} > {b} ? {a} : {b}", f"{a} < {b}"]
        if kind in INTEGERS:
            forms += [f"{a} % {b}", f"{a} ^ ~{b}", f"{a} >> ({b} & 31)", f"{a} << ({b} & 7)", f"{a} >> ({b} & 127)", f"{a} << n", f"{a} / 7", f"{a} % 16",
                      f"__popc({a})", f"__clz({a})", f"__umulhi({a}, {b})", f"__mulhi({a}, {b})", f"__popcll({a})",
                      f"__clzll({a})", f"__brev({a})", f"{a} / ({kind})n", f"{a} % ({kind})(n / 9)"]
        else:
            suffix = "f" * (kind == "f32")
            forms += [f"{self.pick(UNARY_MATH)}{suffix}({a})"] * 3
            forms += [f"{self.pick(['fmin', 'fmax', 'pow'])}{suffix}({a}, {b})", f"fma{suffix}({a}, {b}, 2)"]
        return f"({kind})({self.pick(forms)})"

    def condition(self) -> str:
        order = self.pick(["<", "<=", ">", ">=", "==", "!="])
        forms = [f"({self.index()}) {order} {self.pick(['n', '5', '32', 'n - 40'])}", "x > 0 && x < n - 1 && y < 5",
                 f"{self.load(self.pick(TYPES))} {order} {self.pick(list(self.variables))}", "n % 2", "x == 0 || g > n"]
        if self.sees_block:
            forms += [f"threadIdx.x {order} {self.pick(['0', '16', 'n / 4'])}"]
        return self.pick(forms)

    def assignment(self) -> str:
        name = self.pick(list(self.variables))
        return f"{name} {self.pick(['=', '+='])} {self.value(self.variables[name])};"

    def store(self) -> str:
        kind = self.pick(TYPES)
        # One kernel uses one layout for each type.
        slot = self.random.randrange(4)
        layouts = [f"g + {slot} * MOST_THREADS", f"g * SLOTS + {slot}", f"MOST_THREADS - 1 - g + {slot} * MOST_THREADS"]
        return f"m->out_{kind}[{layouts[self.layout(kind)]}] = {self.value(kind)};"

    def layout(self, kind: str) -> int:
        return (self.seed + TYPES.index(kind)) % 3

    def records(self) -> str:
        kind, name, size = self.pick(TYPES), self.name("r"), self.pick([2, 3, 4, 4, 6, 7])
        record = f"Record<{kind}, {size}>"
        text = f"{record} {name} = (({record} *)m->in_{kind})[{self.pick(['g', 'x + 1', 'm->in_u8[g]'])}]; "
        text += f"{name}.parts[1] += {self.value(kind, 1)}; "
        if self.layout(kind) == 1:
            return text + f"*({record} *)(m->out_{kind} + g * SLOTS) = {name};"
        return text + "".join(f"sum = sum * 3 + bits({name}.parts[{i}]); " for i in range(size))

    def guarded_chunk(self) -> str:
        kind, name = self.pick(TYPES), self.name("c")
        loop = f"for (int k = 0; k < 4; k++) if (g * 4 + k < n * {self.pick([3, 9])})"
        text = f"{kind} {name}[4] = {{}}; {loop} {name}[k] = m->in_{kind}[g * 4 + k]; "
        if self.layout(kind) == 1:
            return text + f"{loop} m->out_{kind}[g * SLOTS + k] = {name}[3 - k];"
        return text + "".join(f"sum = sum * 3 + bits({name}[{i}]); " for i in range(4))

    def chunk_in_place(self) -> str:
        """A later element may read what an earlier one stored."""
        kind, name, size = self.pick(TYPES), self.name("o"), self.pick([2, 3, 4, 6])
        if self.layout(kind) != 1:
            return self.store()
        source = self.pick([f"m->in_{kind} + n", f"m->out_{kind} + n % 8"])
        return (f"{kind} *{name} = m->out_{kind} + 6, *{name}in = {source}; for (int k = 0; k < {size}; k++) "
                f"{name}[g * SLOTS + k] = {name}in[g * SLOTS + k] + ({kind})x;")

    def pixel(self) -> str:
        size = self.pick([2, 3, 3, 4])
        return "".join(f"m->pixels[{size} * g + {k} + {size - 2} * 4 * MOST_THREADS] = {self.value('u8', 1)}; " for k in range(size))

    def row(self) -> str:
        kind, i = self.pick(TYPES), self.name("turn")
        head = f"for ({self.pick(['int', 'unsigned', 'size_t'])} {i} = 0; {i} < {self.pick(['n % 21', '19', 'g % 21'])}; {i}++)"
        source = f"m->in_{kind}[{self.pick(['g * (n % 16)', 'm->in_u8[g] * 20', 'x * 19'])} + {i}]"
        if self.layout(kind) == 1:
            slot, total = f"m->out_{kind}[g * SLOTS + {i}]", self.pick(list(self.variables))
            behind = f"m->out_{kind}[g * SLOTS + {i} + 1 - n % 2]"
            return self.pick([f"{head} {slot} += {source};", f"{head} {{ {slot} = {source} + {total}; {total} += {slot}; }}",
                              f"for (int {i} = 0; {i} < 19; {i}++) {{ {total} += {slot} + 1; {behind} = {total}; }}"])
        return f"{head} {self.pick(list(self.variables))} += {source};"

    def local_array(self) -> str:
        kind, name = self.pick(TYPES), self.name("a")
        return (f"{kind} {name}[5] = {{}}; for (int k = 0; k < {self.pick(['5', 'n % 6'])}; k++) {name}[k] = {self.load(kind)} + k; "
                f"sum += bits({name}[(unsigned)({self.index()}) % 5]);")

    def local_table(self) -> str:
        kind, name = self.pick(TYPES), self.name("a")
        return (f"{kind} {name}[3][4] = {{{self.pick(['', '{0}', '{1, 2}, {3}'])}}}; {name}[g % 3][n % 4] += {self.load(kind)}; "
                f"for (int k = 0; k < 9 + n % 4; k++) sum = sum * 3 + bits({name}[k / 4][k % 4]);")

    def local_pointer(self) -> str:
        kind, name = self.pick(TYPES), self.name("a")
        return (f"{kind} {name}[6]; for (int k = 0; k < 6; k++) {name}[k] = {self.load(kind)} + k; "
                f"for ({kind} *p = {name} + {self.pick(['0', 'g % 3'])}; p != {name} + n % 3 + 3; p++) sum = sum * 3 + bits(*p);")

    def search(self) -> str:
        """The counter is read after a loop that threads leave at different turns."""
        k = self.name("k")
        return (f"int {k} = {self.pick(['0', 'n % 3', 'x % 2'])}; while ({k} < 9 && m->in_u8[g + {k}] % 4) "
                f"{{ sum += {k}; {k}++; {self.pick(['', self.assignment()])} }} sum = sum * 11 + {k};")

    def atomic(self) -> str:
        operation, slot = self.pick([("Add", 0), ("Max", 1), ("Xor", 2)])
        return f"atomic{operation}(&m->counters[{slot}], {self.value('u32', 1)});"

    def branch(self, depth: int) -> str:
        text = f"if ({self.condition()}) {{\n{self.statements(depth + 1)}}}"
        return text + f" else {{\n{self.statements(depth + 1)}}}" * (self.random.random() < 0.3)

    def loop(self, depth: int) -> str:
        i = self.name("turn")
        head = f"for (int {i} = 0; {i} < {self.pick(['3', '4', 'n % 11', 'x % 5', 'm->in_u8[g] % 7'])}; {i}++)"
        self.counters.append(i)
        jump = f"if ({self.condition()}) {self.pick(['break', 'continue'])};\n" * (self.random.random() < 0.3)
        body = self.statements(depth + 1)
        self.counters.pop()
        return f"{head} {{\n{jump}{body}}}"

    def grid_stride(self) -> str:
        i, kind = self.name("turn"), self.pick(TYPES)
        use = self.pick([f"sum = sum * 5 + bits(m->in_{kind}[{i}]);", f"atomicAdd(&m->counters[3], m->in_u32[{i}] + {i});"])
        return f"for ({self.pick(['int', 'unsigned', 'size_t'])} {i} = x; {i} < n * 9; {i} += blockDim.x * gridDim.x) {use}"

    def exchange(self) -> str:
        kind, name = self.pick(TYPES), self.name("s")
        threads = self.block[0] * self.block[1]
        return (f"__shared__ {kind} {name}[{2 * threads}]; {name}[t] = {self.value(kind, 1)}; {name}[t + {threads}] = 1;\n"
                f"__syncthreads();\nfor (int s = {threads} / 2; s > 0; s /= {self.pick([2, 3])}) {{\n"
                f"if ({self.pick(['t < s', 'threadIdx.x < s && t < s', 't == 0'])}) {name}[t] += {name}[t + s];\n__syncthreads();\n}}\n"
                f"sum += bits({name}[{self.pick(['0', 't', 't ^ 1', 't * 2', 't / 2', f'{threads} - t'])}]);")

    def statements(self, depth: int) -> str:
        lines = []
        for _ in range(self.random.randint(1, 2 if depth or self.seed >= FIRST_SMALL_SEED else 4)):
            choices = [self.assignment] * 4 + [self.store] * 3 + [self.records, self.row, self.local_array, self.atomic]
            choices += [self.local_table, self.local_pointer, self.search, self.guarded_chunk, self.chunk_in_place, self.pixel]
            if depth < 2:
                choices += [lambda: self.branch(depth), lambda: self.loop(depth)] * 2
            if depth == 0:
                choices += [self.grid_stride] + [self.exchange] * 2 * self.sees_block
            lines.append(self.pick(choices)() + "\n")
        return "".join(lines)

    def kernel(self) -> str:
        kind = self.pick(["int", "int", "unsigned", "long long"])
        body = self.statements(0)
        may_return = "__syncthreads" not in body and self.random.random() < 0.5
        return "\n".join([
            f"__global__ void kernel{self.seed}(Memory *m, int n)", "{",
            f"{kind} x = blockIdx.x * {self.pick(['blockDim.x', 'blockDim.x', str(self.block[0])])} + threadIdx.x;",
            f"{kind} y = {'blockIdx.y * blockDim.y + threadIdx.y' if self.is_deep else '0'};",
            f"{kind} g = {self.pick(['y * (blockDim.x * gridDim.x) + x', 'x * (blockDim.y * gridDim.y) + y'])};",
            "int t = threadIdx.y * blockDim.x + threadIdx.x;" if self.is_deep else "int t = threadIdx.x;",
            "if (x >= n + 20 || y > 17) return;" * may_return, "u64 sum = 0;",
            *(f"{kind} {name} = {self.load(kind)};" for name, kind in self.variables.items()), body,
            f"m->sums[g] = sum + {' + '.join(f'bits({name}) * {2 * i + 3}' for i, name in enumerate(self.variables))};", "}", ""])

    def launch(self) -> str:
        """With a block size that the compiler can see, or with one that it cannot."""
        width = self.pick([str(self.block[0]), f"{self.block[0]} * one"])
        grid = self.pick(["2, 2", "3, 1"] if self.is_deep else ["1", "3", "5"])
        return "".join(f"    kernel{self.seed}<<<dim3({grid}), dim3({width}, {self.block[1]})>>>(prepared(), {n});\n"
                       f'    report("kernel{self.seed}");\n' for n in (self.random.randint(1, 20), self.random.randint(32, 99)))


def program(seeds: Iterable[int]) -> str:
    """Has a kernel for each seed, and prints a line for each launch."""
    writers = [Writer(seed) for seed in seeds]
    common = Path(__file__).with_suffix(".h").read_text()
    return "\n".join([common, *(writer.kernel() for writer in writers), "int main(int one, char **)", "{",
                      *(writer.launch() for writer in writers), "}", ""])
