"""Random kernels with nested branches, loops, jumps, calls, barriers, warp operations and shared memory.

They have no races, read nothing undefined and do not depend on the order of their atomics. For that, the writer knows
at each point which threads are sure to be there together, and what each variable is uniform in.
"""
import random
from contextlib import contextmanager
from dataclasses import dataclass, replace
from enum import IntEnum
from pathlib import Path
from typing import Callable, Iterable, Iterator, Optional

from . import FIRST_SMALL_SEED

WHOLE_WARPS = ["32", "64", "96", "128", "160", "32, 3", "64, 2", "32, 2, 2"]
ODD_SHAPES = ["1", "7", "33", "45", "100", "8, 8", "16, 6", "5, 3, 3", "24, 4", "3, 17", "1, 40", "48"]
FEATURES = ["barriers", "warps", "returns", "jumps", "gotos", "calls", "objects", "atomics", "rows", "disguises",
            "lockstep", "boxes"]


class Group(IntEnum):
    """The threads that act together, or that agree on a value. Threads that have returned do not count."""
    BLOCK = 0
    WARP = 1
    THREAD = 2


@dataclass(frozen=True)
class Scope:
    together: Group
    mask: str = "FULL"  # of the lanes that are together
    depth: int = 0
    readable: tuple[tuple[str, Group], ...] = ()
    writable: tuple[tuple[str, Group], ...] = ()
    jumps: tuple[str, ...] = ()  # those that leave nobody waiting
    loop: Optional[Group] = None  # who must agree to leave the innermost loop
    exit: str = ""

    def within(self, group: Group) -> "Scope":
        """The scope under a branch on which `group` agrees."""
        together = max(self.together, group)
        keeps_jumps = self.loop is not None and group <= self.loop
        return replace(self, together=together, depth=self.depth + 1, jumps=self.jumps if keeps_jumps else ())

    def reading(self, name: str, group: Group) -> "Scope":
        return replace(self, readable=(*self.readable, (name, group)))


class Writer:
    def __init__(self, seed: int, portable: bool) -> None:
        self.random = random.Random(seed)
        self.seed, self.names, self.indent = seed, 0, 0
        self.lines: list[str] = []
        self.functions: list[str] = []
        self.features = {feature for feature in FEATURES if self.random.random() < 0.55}
        if portable or self.random.random() < 0.4:
            self.features.discard("lockstep")
        if portable:  # they break C++'s rules of aliasing, on which nvcc relies
            self.features.discard("boxes")
        self.budget = self.random.randint(6, 36) if seed < FIRST_SMALL_SEED else self.random.randint(3, 9)

    def line(self, text: str) -> None:
        self.lines.append("    " * self.indent + text)

    @contextmanager
    def braces(self, head: str, tail: str = "") -> Iterator[None]:
        self.line(f"{head} {{".lstrip())
        self.indent += 1
        yield
        self.indent -= 1
        self.line("}" + tail)

    def name(self, stem: str) -> str:
        self.names += 1
        return f"{stem}{self.names}"

    # Values

    def leaf(self, scope: Scope, group: Group) -> str:
        fitting = [name for name, agreed in scope.readable if agreed <= group]
        exact = [name for name, agreed in scope.readable if agreed == group]
        if self.random.random() < 0.2:
            return f"{self.random.choice([0, 1, 2, 3, 5, 16, 31, 32, 100, 0x9E3779B9])}u"
        if group == Group.BLOCK and "disguises" in self.features and self.random.random() < 0.2:
            return "(g / n)"
        return self.random.choice(exact * 2 + fitting)

    def value(self, scope: Scope, group: Group = Group.THREAD, depth: int = 2) -> str:
        if depth == 0 or self.random.random() < 0.25:
            return self.leaf(scope, group)
        a, b = self.value(scope, group, depth - 1), self.value(scope, group, depth - 1)
        small = self.random.randint(1, 9)
        forms = [f"({a} + {b})", f"({a} - {b})", f"({a} * {small} + {b})", f"({a} ^ {b})", f"({a} * {b})",
                 f"({a} >> {small})", f"({a} << ({b} & 7))", f"({a} % ({b} % 13 + 1))", f"({a} / {small})",
                 f"({a} < {b} ? {a} : {b} + {small})", f"(unsigned)((int){a} / {small + 1})", f"in[{a} % INPUTS]",
                 f"(unsigned)((unsigned long){a} * {b} >> 20)", f"(unsigned)(({a} & 1023) * 0.37f + {small})",
                 f"(unsigned)(short){a}", f"({a} & 1 ? in[{b} % INPUTS] : {small}u)"]
        if group == Group.THREAD:
            forms += [f"in[g + {small}]", f"in[t * {small} + {self.leaf(scope, Group.BLOCK)} % 64]"]
        return self.random.choice(forms)

    def condition(self, scope: Scope, group: Group) -> str:
        a, b = self.value(scope, group, 1), self.value(scope, group, 1)
        forms = [f"{a} % 3 != 0", f"{a} % 2 == 0", f"{a} % 8 < {b} % 8", f"{a} % 4 && in[{b} % INPUTS] % 3",
                 f"{a} % 5 == 1 || {b} & 2"]
        if group == Group.WARP:
            forms += ["t < 32", "warp == 1", "t >= 64"]
        if group == Group.THREAD:
            forms += ["t == 0", f"t < {self.value(scope, Group.BLOCK, 1)} % 70", "lane < 16", "g + 9 < n * 2"]
        return self.random.choice(forms)

    def branching_group(self, scope: Scope) -> Group:
        return max(self.random.choice(list(Group)), self.random.choice([Group.BLOCK, scope.together]))

    def target(self, scope: Scope) -> str:
        return self.random.choice([name for name, group in scope.writable if group == Group.THREAD])

    def absorb(self, scope: Scope, value: str) -> None:
        target = self.target(scope)
        self.line(f"{target} = {target} * 3 + {value};")

    # Plain statements

    def assignment(self, scope: Scope) -> None:
        name, group = self.random.choice([pair for pair in scope.writable if pair[1] >= scope.together])
        if group < Group.THREAD and (scope.mask != "FULL" or (scope.loop or Group.BLOCK) > group):
            name, group = self.target(scope), Group.THREAD
        self.line(f"{name} {self.random.choice(['=', '+=', '+=', '^='])} {self.value(scope, group)};")

    def store(self, scope: Scope) -> None:
        self.line(f"marks[g] {self.random.choice(['=', '+='])} {self.value(scope)};")

    def atomic(self, scope: Scope) -> None:
        operation, first = self.random.choice([("Add", 0), ("Max", 2), ("Xor", 4), ("Or", 6)])
        self.line(f"atomic{operation}(&counters[{first} + {self.value(scope)} % 2], {self.value(scope)});")

    def row(self, scope: Scope) -> None:
        i, start = self.name("i"), self.value(scope, depth=1)
        with self.braces(f"for (unsigned {i} = 0; {i} < {self.leaf(scope, self.branching_group(scope))} % ROW; {i}++)"):
            self.line(f"rows[g * ROW + {i}] += in[{start} % 1024 + {i}];")

    def objects(self, scope: Scope) -> None:
        a, b, name = self.value(scope), self.value(scope, self.branching_group(scope), 1), self.name("x")
        first, second = self.target(scope), self.target(scope)
        self.line(self.random.choice([
            f"pair.add({a});", f"array[{b} % 4] += {a};", f"{first} += array[{b} % 4] + pair.mixed();",
            f"exchange({first}, {second});", f"{first} = lesser({second}, {a});", f"*pointer += {a};",
            f"pointer = {b} % 2 ? &array[{a} % 4] : &pair.low;",
            f"{{ Pair {name} = pair; {name}.add({a}); {first} ^= {name}.mixed(); if ({b} & 1) pair = {name}; }}",
            f"{{ auto {name} = [&](unsigned k) {{ {first} += k; }}; {name}({a}); {name}({b}); }}",
            f"{{ uint2 {name} = make_uint2({a}, {b}); {first} += {name}.x * {name}.y; }}",
        ]))

    def boxes(self, scope: Scope) -> None:
        """Objects that live across a few statements, and are reached in all the ways that hide it from a compiler."""
        name, pick = self.name("box"), self.random.choice
        boxes = [f"{name}", f"{name}s[0]", f"{name}s[1]"]

        def index(count: int) -> str:
            return pick([str(self.random.randrange(count))] * 3 + [f"{self.leaf(scope, pick(list(Group)))} % {count}"])

        def box() -> str:
            return pick(boxes * 3 + [f"{name}s[{index(2)}]", f"(*{name}_link)"])

        def cell() -> str:
            return pick([f"{box()}.pair.{pick('xy')}", f"{box()}.list[{index(3)}]", f"{box()}[{index(3)}]",
                         f"{box()}.word.whole", f"((unsigned *)&{box()})[{index(6)}]", f"(&{box()}.pair.x)[{index(2)}]"])

        def step() -> str:
            a, i = self.value(scope, depth=1), self.name("i")
            return pick([
                f"{cell()} += {a};", f"{cell()} = {cell()} * 3;", f"{box()} = {box()};", f"exchange({cell()}, {cell()});",
                f"{box()} = rotated({box()}, {a});", f"{box()}.pair = make_uint2({cell()}, {cell()});",
                f"{box()}.word.{pick([f'halves[{index(2)}]', f'bytes[{index(4)}]'])} ^= {a};",
                f"{box()}.word.real = {a} % 99;", f"{name}_link = &{box()};", f"bump(&{cell()}, {a});",
                f"{name}_link = {a} & 2 ? &{box()} : &{box()};", f"({a} & 1 ? {cell()} : {cell()})++;",
                f"memcpy(&{box()}.pair, {box()}.list + {index(2)}, 8);", f"memset(&{box()}.pair, 0, 8);",
                f"*(unsigned long long *)&{box()} += {a} * 0x123456789ull;", f"{box()} = {{{{{cell()}, {a}}}}};",
                f"for (unsigned &{i} : {box()}.list) {i} += {cell()};", f"{cell()} = lesser({cell()}, {cell()});",
                f"for (unsigned {i} = 0; {i} < {index(4)}; {i}++) {box()}.list[{i}] ^= {a};",
            ])

        with self.braces(""):
            self.line(f"Box {name} = {{{{t, p}}, {{1, g}}}}, {name}s[2] = {{{name}}}, *{name}_link = &{pick(boxes)};")
            for _ in range(self.random.randint(2, 6)):
                self.line(pick(["", "", f"if ({self.condition(scope, self.branching_group(scope))}) "]) + step())
                if self.random.random() < 0.25:
                    self.statements(replace(scope, depth=scope.depth + 1), 1)
            self.absorb(scope, " * 9 + ".join(f"{each}.sum()" for each in boxes))

    # Sync points

    def barrier(self, scope: Scope) -> None:
        if self.random.random() < 0.25:
            self.absorb(scope, f"__syncthreads_{self.random.choice(['count', 'or', 'and'])}"
                               f"({self.condition(scope, Group.THREAD)})")
            return
        self.line(f"shared[t] = {self.value(scope)};")
        self.line("__syncthreads();")
        self.absorb(scope, f"shared[{self.value(scope, self.branching_group(scope))} % n]")
        if self.random.random() < 0.3:
            self.line(f"u += shared[{self.value(scope, Group.BLOCK, 1)} % n];")
        self.line("__syncthreads();")

    def warp_operation(self, scope: Scope) -> None:
        mask, value, step = scope.mask, self.value(scope), self.random.choice([1, 2, 3, 4, 8, 16])
        width = self.random.choice([32, 32, 8, 16])
        index = self.name("source")
        shuffles = {
            "": (index, f"(lane & -{width}) + {index} % {width}"),
            "_xor": (f"{step % width}", f"lane ^ {step % width}"),
            "_up": (f"{step}", f"lane % {width} >= {step} ? lane - {step} : lane"),
            "_down": (f"{step}", f"lane % {width} + {step} < {width} ? lane + {step} : lane"),
        }
        kind = self.random.choice([*shuffles, "vote", "vote", "memory"])
        if kind == "vote":
            vote = self.random.choice(["ballot", "any", "all"])
            self.absorb(scope, f"__{vote}_sync({mask}, {self.condition(scope, Group.THREAD)})")
        elif kind == "memory" and mask == "FULL":
            self.line(f"shared[t] = {value};")
            self.line("__syncwarp();")
            self.absorb(scope, f"((t ^ {step}) < n ? shared[t ^ {step}] : 0)")
            self.line("__syncwarp();")
        else:
            operand, source = shuffles[kind if kind in shuffles else ""]
            with self.braces(""):
                self.line(f"unsigned {index} = {self.value(scope, self.branching_group(scope), 1)} % 32;")
                self.line(f"unsigned present = __ballot_sync({mask}, 1);")
                shuffle = f"__shfl{kind if kind in shuffles else ''}_sync({mask}, {value}, {operand}, {width})"
                self.absorb(scope, f"from_present(present, {source}, {shuffle})")

    def lockstep(self, scope: Scope) -> None:
        if self.random.random() < 0.5:
            self.absorb(scope, self.random.choice(["__activemask()", f"__shfl_xor({self.value(scope)}, 1)"]))
        else:
            self.line(f"((volatile unsigned *)lanes)[t] = {self.value(scope)};")
            self.absorb(scope, "((t ^ 1) < n ? ((volatile unsigned *)lanes)[t ^ 1] : 0)")

    def subgroup(self, scope: Scope) -> None:
        test, mask = self.name("test"), self.name("mask")
        self.line(f"bool {test} = {self.condition(scope, Group.THREAD)};")
        self.line(f"unsigned {mask} = __ballot_sync({scope.mask}, {test});")
        inner = replace(scope.within(Group.THREAD), together=Group.WARP, mask=mask)
        self.block(f"if ({test})", inner)

    def tiles(self, scope: Scope) -> None:
        """Tiles that go their own ways. Where a branch splits one, its lanes meet across the two arms."""
        tile, i, pick = self.name("tile"), self.name("i"), self.random.choice
        width = pick([2, 4, 8, 16])

        def number(size: int) -> str:
            index = pick([f"t / {size}", f"t >> {size.bit_length() - 1}", f"t & -{size}", f"t - lane % {size}"])
            return f"in[(({index}) + {i} + {self.leaf(scope, Group.BLOCK)}) % INPUTS]"

        with self.braces(f"for (unsigned {i} = 0; {i} < {number(width)} % 4; {i}++)"):
            first = pick([f"lane & -{width}", f"lane / {width} * {width}", f"lane - t % {width}"])
            self.line(f"unsigned {tile} = {2 ** width - 1}u << ({first});")
            for head in (f"if ({number(pick([width] * 4 + [width // 2, width * 2]))} & 1)", "else"):
                with self.braces(head):
                    self.absorb(scope, f"__ballot_sync({tile}, {self.condition(scope, Group.THREAD)})")

    def shrinking_loop(self, scope: Scope) -> None:
        i, mask = self.name("i"), self.name("mask")
        with self.braces(f"for (unsigned {i} = {self.value(scope, depth=1)} % 4, {mask} = {scope.mask};; {i}--)"):
            self.line(f"{mask} = __ballot_sync({mask}, {i} > 0);")
            self.line(f"if ({i} == 0) break;")
            inner = replace(scope.within(Group.THREAD), together=Group.WARP, mask=mask, jumps=(), loop=None)
            self.statements(inner.reading(i, Group.THREAD))

    # Control

    def block(self, head: str, scope: Scope) -> None:
        with self.braces(head):
            self.statements(scope)

    def branch(self, scope: Scope) -> None:
        group = self.branching_group(scope)
        self.block(f"if ({self.condition(scope, group)})", scope.within(group))
        if self.random.random() < 0.45:
            self.block("else", scope.within(group))

    def loop(self, scope: Scope) -> None:
        group, i = self.branching_group(scope), self.name("i")
        inner = scope.within(group)
        if self.random.random() < 0.15:
            inner = inner.within(Group.THREAD)
        inner = replace(inner, loop=inner.together, jumps=("break;", "continue;"))
        count = self.random.choice([f"{self.value(scope, group, 1)} % 4", "3"])
        head = self.random.choice([f"for (unsigned {i} = 0, end = {count}; {i} < end; {i}++)",
                                   f"for (unsigned {i} = 1 << {count}; {i} > 1; {i} /= 2)"])
        self.block(head, inner.reading(i, group))

    def switch(self, scope: Scope) -> None:
        group = self.branching_group(scope)
        labels = self.random.sample(["case 0", "case 1", "case 2", "case 4", "default"], self.random.randint(1, 3))
        with self.braces(f"switch ({self.value(scope, group, 1)} % 5)"):
            for label in labels:
                self.block(f"{label}:", scope.within(group))
                if self.random.random() < 0.7:
                    self.line("break;")

    def jump(self, scope: Scope) -> None:
        self.line(f"if ({self.condition(scope, scope.loop or Group.BLOCK)}) {self.random.choice(scope.jumps)}")

    def early_return(self, scope: Scope) -> None:
        self.line(f"if (({self.condition(scope, self.branching_group(scope))}) && {self.leaf(scope, Group.BLOCK)} % 2)"
                  f" {scope.exit}")

    def goto(self, scope: Scope) -> None:
        group, label = self.branching_group(scope), self.name("label")
        inner = scope.within(group)
        form = self.random.random()
        if form < 0.25:
            self.line(f"if ({self.condition(scope, group)}) goto {label};")
            with self.braces(f"if ({self.condition(scope, group)})"):
                self.block("", inner)
                self.block(f"{label}:", scope.within(Group.THREAD))
            return
        if form < 0.7:
            self.line(f"if ({self.condition(scope, group)}) goto {label};")
            self.block("", inner)
            self.line(f"{label}:;")
            return
        self.line(f"unsigned {label}_turns = {self.value(scope, group, 1)} % 3;")
        self.block(f"{label}:", inner)
        self.line(f"if ({label}_turns--) goto {label};")

    def call(self, scope: Scope) -> None:
        name = self.name(f"function{self.seed}_")
        outer, indent = self.lines, self.indent
        self.lines, self.indent = [], 0
        inner = Scope(scope.together, "FULL" if scope.mask == "FULL" else "mask", scope.depth + 1,
                      writable=(("a", Group.THREAD), ("b", Group.THREAD)),
                      exit="return b;" if scope.together == Group.THREAD else "")
        attribute = "__noinline__ " * (self.random.random() < 0.2)
        with self.braces(f"{attribute}__device__ unsigned {name}({COMMON_PARAMETERS}, unsigned mask, unsigned &u, "
                         "unsigned &a, unsigned b)"):
            self.statements(self.start(inner))
            self.line("return b + pair.mixed() + array[1];")
        self.functions += self.lines
        self.lines, self.indent = outer, indent
        result = self.name("result")
        self.line(f"unsigned {result} = {self.value(scope)};")
        self.line(f"{result} = {name}(in, marks, rows, counters, shared, lanes, p, {scope.mask}, u, "
                  f"{self.target(scope)}, {result});")
        self.absorb(scope, result)

    def statements(self, scope: Scope, count: int = 0) -> None:
        in_warp, nests = scope.together <= Group.WARP, scope.depth < 4
        for _ in range(count or self.random.randint(1, 3)):
            self.budget -= 1
            nests = nests and self.budget > 0
            choices: list[tuple[Callable[[Scope], None], int, bool, str]] = [
                (self.assignment, 5, True, ""), (self.store, 1, True, ""), (self.atomic, 1, True, "atomics"),
                (self.row, 1, True, "rows"), (self.objects, 4, True, "objects"), (self.boxes, 2, nests, "boxes"),
                (self.barrier, 6, scope.together == Group.BLOCK, "barriers"),
                (self.warp_operation, 5, in_warp, "warps"), (self.lockstep, 3, True, "lockstep"),
                (self.subgroup, 1, in_warp and nests, "warps"), (self.shrinking_loop, 1, in_warp and nests, "warps"),
                (self.tiles, 1, in_warp and scope.mask == "FULL", "warps"),
                (self.branch, 5, nests, ""), (self.loop, 4, nests, ""), (self.switch, 1, nests, ""),
                (self.jump, 4, bool(scope.jumps), "jumps"), (self.early_return, 2, bool(scope.exit), "returns"),
                (self.goto, 1, nests, "gotos"), (self.call, 2, nests, "calls"),
            ]
            allowed = [(write, weight) for write, weight, fits, feature in choices
                       if fits and (not feature or feature in self.features)]
            self.random.choices([write for write, _ in allowed], [weight for _, weight in allowed])[0](scope)

    def start(self, scope: Scope) -> Scope:
        """Declares what every function has."""
        self.line("unsigned n = blockDim.x * blockDim.y * blockDim.z, block = blockIdx.y * gridDim.x + blockIdx.x;")
        self.line("unsigned t = (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;")
        self.line("unsigned g = block * n + t, lane = t % 32, warp = t / 32;")
        self.line("Pair pair = {t, 1.5f};")
        self.line("unsigned array[4] = {t, p, 2, g}, *pointer = &array[0];")
        indices = [("p", Group.BLOCK), ("block", Group.BLOCK), ("u", Group.BLOCK), ("warp", Group.WARP),
                   ("t", Group.THREAD), ("g", Group.THREAD), ("threadIdx.y", Group.THREAD)]
        return replace(scope, readable=(*indices, *scope.readable, *scope.writable))

    def kernel(self) -> str:
        finish = "out[g] = a + b * 3 + c * 5 + u * 7 + w * 11 + p + pair.mixed() + array[1] + array[2];"
        writable = (("a", Group.THREAD), ("b", Group.THREAD), ("c", Group.THREAD), ("u", Group.BLOCK),
                    ("w", Group.WARP), ("p", Group.BLOCK))
        scope = Scope(Group.BLOCK, readable=(("settings.table[u % 4]", Group.BLOCK),), writable=writable,
                      exit=f"{{ {finish} return; }}")
        with self.braces(f"__global__ void kernel{self.seed}(const unsigned *in, unsigned *out, unsigned *marks, "
                         "unsigned *rows, unsigned *counters, unsigned p, Settings settings)"):
            self.line("__shared__ unsigned shared[MOST_THREADS], lanes[MOST_THREADS];")
            scope = self.start(scope)
            self.line("unsigned a = in[g], b = t, c = 1, u = block + settings.bias, w = warp;")
            if self.features & {"barriers", "warps", "lockstep"}:
                self.line("shared[t] = lanes[t] = g;")
                self.line("__syncthreads();")
            while self.budget > 0:
                self.statements(scope, 1)
            self.line(finish)
        return "\n".join(self.functions + self.lines)

    def launches(self) -> list[str]:
        pick = self.random.choice
        return [f'    run("kernel{self.seed}", kernel{self.seed}, dim3({pick(["1", "3", "2, 2"])}), '
                f"dim3({pick(shapes)}), {self.random.randrange(100)});" for shapes in (WHOLE_WARPS, ODD_SHAPES)]


COMMON_PARAMETERS = ("const unsigned *in, unsigned *marks, unsigned *rows, unsigned *counters, unsigned *shared, "
                     "unsigned *lanes, unsigned p")


def program(seeds: Iterable[int], portable: bool = False) -> str:
    """Has a kernel for each seed, and prints a line for each launch.

    A `portable` program does not rely on lanes running in lockstep, so a GPU has to print the same.
    """
    writers = [Writer(seed, portable) for seed in seeds]
    kernels = [writer.kernel() for writer in writers]
    launches = [line for writer in writers for line in writer.launches()]
    common = Path(__file__).with_suffix(".h").read_text()
    return "\n".join([common, *kernels, "int main()", "{", *launches, "}", ""])
