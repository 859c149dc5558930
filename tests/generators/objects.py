"""Random programs on objects that alias each other, which run on the host and in a kernel.

They copy, pass, capture and destroy structs with bases, arrays and bit-fields, through references and indices that the
same statement may change. Expressions have no effects and numbers are unsigned, so nothing is undefined or left open.
Without __CUDACC__ the program is plain C++, and prints the same.
"""
import random
from typing import NamedTuple, Optional

RECORDS, FUNCTIONS, TESTS = 6, 6, 4
NUMBERS = ["unsigned", "unsigned", "unsigned char", "unsigned short", "unsigned long", "bool"]

START = """#include <stdio.h>
#ifdef __CUDACC__
#define BOTH __host__ __device__
#else
#define BOTH
#endif
#ifndef __CUDA_ARCH__
#define BARRIER()
#else
#define BARRIER() __syncthreads()
#endif
typedef unsigned long Word;
const int THREADS = 40;

BOTH void mix(Word &hash, Word value) { hash = (hash ^ value ^ hash >> 29) * 0x9e3779b97f4a7c15ul; }
template <class T> BOTH T &same(T &object) { return object; }
template <class T> BOTH T copy(T object) { return object; }
template <class T> BOTH void exchange(T &a, T &b) { T held = a; a = b; b = held; }
struct Guard {
    Word &hash;
    unsigned value;
    BOTH Guard(Word &hash, unsigned value) : hash(hash), value(value) { mix(hash, value); }
    BOTH ~Guard() { mix(hash, ~value); }
};
"""

END = """
#ifdef __CUDACC__
template <int N> __global__ void kernel(Word *hashes) { hashes[threadIdx.x] = test<N>(threadIdx.x); }
#endif

template <int N> void run()
{
    Word host = 0, device = 0;
    for (int thread = 0; thread < THREADS; thread++)
        mix(host, test<N>(thread));
#ifdef __CUDACC__
    Word *hashes;
    cudaMallocManaged(&hashes, THREADS * sizeof *hashes);
    kernel<N><<<1, THREADS>>>(hashes);
    cudaDeviceSynchronize();
    for (int thread = 0; thread < THREADS; thread++)
        mix(device, hashes[thread]);
#else
    device = host;
#endif
    printf("%d: %lx %lx\\n", N, host, device);
    if constexpr (N > 0)
        run<N - 1>();
}
"""


class Field(NamedTuple):
    name: str
    type: str
    length: int  # 0 unless it is an array
    width: int  # 0 unless it is a bit-field


class Record(NamedTuple):
    base: Optional[str]
    fields: list[Field]


class Function(NamedTuple):
    name: str
    result: str
    parameters: list[tuple[str, bool]]  # the type, and whether it is a reference


class Generator:
    def __init__(self, seed: int) -> None:
        self.chance = random.Random(seed)
        self.records: dict[str, Record] = {}
        self.functions: list[Function] = []
        self.scope: list[tuple[str, str]] = []
        self.exits: list[str] = []  # the jumps that are possible here
        self.names = 0

    def fresh(self, stem: str) -> str:
        self.names += 1
        return f"{stem}{self.names}"

    def any_type(self) -> str:
        return self.chance.choice([*self.records, *self.records, *NUMBERS])

    # Types

    def field(self) -> Field:
        name, kind = self.fresh("m"), self.chance.random()
        if kind < 0.2:
            return Field(name, "unsigned", 0, self.chance.randint(1, 31))
        inner = self.chance.choice(list(self.records)[:3] if self.records and kind < 0.5 else NUMBERS)
        return Field(name, inner, self.chance.choice([0, 0, 0, 2]), 0)

    def define_record(self, name: str) -> str:
        base = self.chance.choice(list(self.records)) if self.records and self.chance.random() < 0.4 else None
        fields = [self.field() for _ in range(self.chance.randint(1, 4))]
        self.records[name] = Record(base, fields)
        members = [f"{f.type} {f.name}{f'[{f.length}]' if f.length else ''}{f' : {f.width}' if f.width else ''};"
                   for f in fields]
        members.append(self.chance.choice(["", "", f"BOTH {name}() {{}}", f"BOTH ~{name}() {{}}"]))
        parts = [f"object.{f.name}{index}" for f in fields for index in (["[0]", "[1]"] if f.length else [""])]
        parts += [f"({base} &)object"] if base else []
        fills, folds = [], []
        for part, kind in zip(parts, [f.type for f in fields for _ in range(f.length or 1)] + [base]):
            fills.append(f"fill(hash, {part});" if kind in self.records else f"mix(hash, 1), {part} = hash >> 40;")
            folds.append(f"fold(hash, {part});" if kind in self.records else f"mix(hash, {part});")
        return (f"struct {name}{f' : {base}' if base else ''} {{ {' '.join(members)} }};\n"
                f"BOTH void fill(Word &hash, {name} &object) {{ {' '.join(fills)} }}\n"
                f"BOTH void fold(Word &hash, const {name} &object) {{ {' '.join(folds)} }}")

    # Expressions

    def parts(self, text: str, kind: str, allows_bits: bool) -> list[tuple[str, str]]:
        """The object and all within it, with @ for each index."""
        found = [(text, kind)]
        record = self.records.get(kind, Record(None, []))
        if record.base:
            found += self.parts(f"(({record.base} &){text})", record.base, allows_bits)
        for field in record.fields:
            if allows_bits or not field.width:
                found += self.parts(f"{text}.{field.name}{'[@]' if field.length else ''}", field.type, allows_bits)
        return found

    def place(self, kinds: list[str], depth: int, allows_bits: bool = False) -> tuple[str, str]:
        text, kind = self.chance.choice([part for name, own in self.scope for part in self.parts(name, own, allows_bits)
                                         if part[1] in kinds])
        while "@" in text:
            text = text.replace("@", f"{self.number(depth - 1)} % 2" if depth > 0 else "1", 1)
        form = self.chance.random()
        if allows_bits or depth <= 0 or form > 0.3:
            return text, kind
        if form < 0.15:
            return f"same({text})", kind
        return f"({self.number(depth - 1)} % 3 ? {text} : {self.place([kind], depth - 1)[0]})", kind

    def number(self, depth: int) -> str:
        form = self.chance.random()
        if form < 0.1:
            return f"{self.chance.randrange(9)}u"
        if depth <= 0 or form < 0.6:
            return f"unsigned({self.place(NUMBERS, depth, self.chance.random() < 0.7)[0]})"
        left, right = self.number(depth - 1), self.number(depth - 1)
        return f"unsigned({left} {self.chance.choice(['+', '-', '*', '^', '<', '&&', '||'])} {right})"

    def value(self, kind: str) -> str:
        if kind in NUMBERS:
            return self.number(2)
        text = self.place([kind], 2)[0]
        return self.chance.choice([text, text, text, f"copy({text})", f"{kind}({text})"])

    def condition(self) -> str:
        guarded = [f"Guard(hash, {self.number(1)}).value % 2" for _ in range(2)]
        plain = f"{self.number(2)} % 2"
        return self.chance.choice([plain, plain, f"{plain} && {guarded[0]}", f"{guarded[0]} || {guarded[1]}",
                                   f"({plain} ? {guarded[0]} : {guarded[1]})"])

    # Statements

    def declare(self, kind: str, declarator: str, initialiser: str) -> str:
        name = self.fresh("v")
        self.scope.append((name, kind))
        return f"{declarator}{name} = {initialiser};"

    def call(self) -> str:
        function = self.chance.choice(self.functions)
        arguments = [self.place([kind], 2)[0] if by_reference else self.value(kind)
                     for kind, by_reference in function.parameters]
        return f"{self.place([function.result], 2)[0]} = {function.name}(hash, {', '.join(arguments)});"

    def simple(self) -> str:
        form, kind = self.chance.random(), self.any_type()
        if form < 0.25:
            target = self.place(NUMBERS[:-1], 2, self.chance.random() < 0.7)[0]
            return self.chance.choice([f"{target} {op} {self.number(2)};" for op in ("=", "+=", "^=")] +
                                      [f"{{ unsigned old = {target}++; mix(hash, old); }}"])
        if form < 0.5:
            return f"{self.place([kind], 2)[0]} = {self.value(kind)};"
        if form < 0.56:
            return f"exchange({self.place([kind], 2)[0]}, {self.place([kind], 2)[0]});"
        if form < 0.66:
            return self.declare(kind, f"{kind} ", self.value(kind))
        if form < 0.74:
            return self.declare(kind, f"{kind} &", self.place([kind], 2)[0])
        if form < 0.8:
            return f"Guard {self.fresh('guard')}(hash, {self.number(1)});"
        if form < 0.88 and self.functions:
            return self.call()
        if form < 0.94 and self.exits:
            return f"if ({self.condition()}) {self.chance.choice(self.exits)}"
        return f"mix(hash, {self.number(2)});"

    def block(self, depth: int, exits: list[str]) -> str:
        scope, outer = list(self.scope), self.exits
        self.exits = exits
        statements = [self.statement(depth) for _ in range(self.chance.randint(1, 4))]
        self.scope, self.exits = scope, outer
        return "{\n" + "\n".join(statements) + "\n}"

    def statement(self, depth: int) -> str:
        form, exits = self.chance.random(), self.exits
        if depth <= 0 or form < 0.65:
            return self.simple()
        if form < 0.74:
            return f"if ({self.condition()}) {self.block(depth - 1, exits)} else {self.block(depth - 1, exits)}"
        name = self.fresh("n")
        if form < 0.82:
            body = self.block(depth - 1, [*exits, "break;", "continue;"])
            return f"for (unsigned {name} = {self.number(1)} % 4; {name}--;) {body}"
        if form < 0.88:
            cases = [f"{label}: {self.block(depth - 1, [*exits, 'break;'])}" for label in ("case 0", "default", "case 2")]
            return f"switch ({self.number(1)} % 3) {{ {' '.join(cases)} }}"
        if form < 0.91:
            return f"{self.block(depth - 1, [*exits, f'goto {name};'])} {name}:;"
        capture = self.chance.choice(["[&]()", "[=, &hash]() mutable"])
        return f"auto {name} = {capture} {self.block(depth - 1, ['return;'])}; {self.simple()} {name}(); {name}();"

    def objects(self) -> list[str]:
        """One of each type that is not in reach yet, so that every place can be found."""
        lines = []
        for kind in reversed([*dict.fromkeys(NUMBERS), *self.records]):
            if not any(part[1] == kind for name, own in self.scope for part in self.parts(name, own, False)):
                name = self.fresh("v")
                self.scope.append((name, kind))
                lines.append(f"{kind} {name} = hash >> 9;" if kind in NUMBERS else f"{kind} {name}; fill(hash, {name});")
        return lines

    def folds(self) -> list[str]:
        return [f"{'mix' if kind in NUMBERS else 'fold'}(hash, {name});" for name, kind in self.scope]

    def define_function(self) -> str:
        parameters = [(self.any_type(), self.chance.random() < 0.6) for _ in range(self.chance.randint(1, 4))]
        function = Function(self.fresh("f"), self.any_type(), parameters)
        self.scope = [(f"p{i}", kind) for i, (kind, _) in enumerate(parameters)]
        heads = [f"{kind} {'&' * by_reference}p{i}" for i, (kind, by_reference) in enumerate(parameters)]
        lines = self.objects()
        lines.append(self.block(2, [f"return {self.value(function.result)};"]))
        lines += [*self.folds(), f"return {self.value(function.result)};"]
        self.functions.append(function)
        return f"BOTH {function.result} {function.name}(Word &hash, {', '.join(heads)})\n{{\n" + "\n".join(lines) + "\n}"

    def define_test(self, number: int) -> str:
        self.scope, self.exits = [], []
        lines = self.objects()
        lines += [self.statement(2) + " BARRIER();" * (self.chance.random() < 0.1) for _ in range(12)]
        lines += [*self.folds(), "return hash;"]
        return f"template <> BOTH Word test<{number}>(Word hash)\n{{\n" + "\n".join(lines) + "\n}"


def program(seed: int) -> str:
    generator = Generator(seed)
    return "\n".join([START, *(generator.define_record(f"R{i}") for i in range(RECORDS)),
                      *(generator.define_function() for _ in range(FUNCTIONS)), "template <int> BOTH Word test(Word);",
                      *(generator.define_test(i) for i in range(TESTS)), END, f"int main() {{ run<{TESTS - 1}>(); }}\n"])
