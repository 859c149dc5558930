"""Generated functions pass and return generated structs by value, between g++'s code and simtcc's in both directions.

CALLING_SEEDS chooses other seeds, as FIRST:END.
"""
import os
import random
from functools import partial
from typing import NamedTuple

from differential import seed_range
from harness import Sandbox, expect_text, run_tests

SCALARS = ["bool", "char", "short", "int", "long", "float", "float", "float", "double", "double", "long double"]
PROMOTED = ["int", "long", "double"]
# What decides whether a class travels as its bytes or by a pointer. @ is its name.
SPECIALS = ["~@() {}", "@() {}", "@() = default; @(@ &&) = default;", "@ &operator=(const @ &) { return *this; }",
            "@() = default; @(const @ &) = delete; @(@ &&) = default;", "virtual void method() {}"]
UNNESTED = 32  # a size that keeps a record out of others, and out of variable arguments
RECORDS, FUNCTIONS = 40, 40


class Type(NamedTuple):
    name: str
    leaves: list[str]  # what follows an object's name to reach each number in it
    size: int  # roughly


def scalar(name: str) -> Type:
    return Type(name, [""], 16 if name == "long double" else 8 if name in ("long", "double") else 3)


def member(chance: random.Random, name: str, records: list[Type]) -> tuple[str, list[str], int]:
    kind = chance.random()
    if kind < 0.08:
        return f"{chance.choice(['unsigned', 'long'])} {name} : {chance.randint(8, 30)};", [f".{name}"], 3
    small = [record for record in records if record.size <= 12]
    inner = records[0] if kind < 0.2 else chance.choice(small) if kind < 0.4 else scalar(chance.choice(SCALARS))
    aligned = f"alignas({chance.choice([8, 16])}) " if chance.random() < 0.05 and inner.name == "float" else ""
    if chance.random() < 0.85:
        return f"{aligned}{inner.name} {name};", [f".{name}{leaf}" for leaf in inner.leaves], inner.size
    length = chance.randint(1, 4)
    leaves = [f".{name}[{i}]{leaf}" for i in range(length) for leaf in inner.leaves]
    return f"{inner.name} {name}[{length}];", leaves, inner.size * length


def record(chance: random.Random, records: list[Type]) -> tuple[str, Type]:
    name, kind = f"R{len(records)}", chance.random()
    members = [member(chance, f"{name.lower()}_{i}", records) for i in range(chance.choice([1, 2, 2, 2, 3, 3, 4]))]
    body, size = " ".join(text for text, _, _ in members), sum(size for _, _, size in members)
    leaves = [leaf for _, own, _ in members for leaf in own]
    if kind < 0.12:
        return f"union {name} {{ {body} }};", Type(name, members[0][1], size)
    if kind < 0.2:
        return f"#pragma pack(push, 1)\nstruct {name} {{ {body} }};\n#pragma pack(pop)", Type(name, leaves, size)
    if kind < 0.28:
        return f"struct alignas(16) {name} {{ {body} }};", Type(name, leaves, max(size, 16))
    if kind < 0.31:
        return f"struct __attribute__((aligned(32))) {name} {{ {body} }};", Type(name, leaves, UNNESTED)
    if kind < 0.38:
        return f"struct {name} : R0 {{ {body} }};", Type(name, leaves, size)
    if kind < 0.5:
        special = chance.choice(SPECIALS).replace("@", name)
        return f"struct {name} {{ {body} {special} }};", Type(name, leaves, UNNESTED)
    return f"struct {name} {{ {body} }};", Type(name, leaves, size)


def filling(name: str, kind: Type, start: int) -> str:
    values = "".join(f" {name}{leaf} = {(start + 7 * i) % 100 + 1};" for i, leaf in enumerate(kind.leaves))
    return f"{kind.name} {name};{values}"


def showing(name: str, kind: Type) -> str:
    return " ".join(f"show({name}{leaf});" for leaf in kind.leaves)


def function(chance: random.Random, name: str, records: list[Type]) -> tuple[str, str, str]:
    """Its declaration, its definition, and a call."""
    def any_type(scalars: list[str]) -> Type:
        return chance.choice(records) if chance.random() < 0.6 else scalar(chance.choice(scalars))

    is_variadic = chance.random() < 0.2
    result = any_type(SCALARS)
    types = [any_type(PROMOTED if is_variadic else SCALARS) for _ in range(chance.choice([1, 2, 3, 6, 9, 14]))]
    named = len(types)
    if is_variadic:  # libtcc aligns its stack to 16 bytes, and va_start is refused after some structs
        types = [kind for kind in types if kind.size < UNNESTED]
        named = chance.randint(1, 3)
        types[:0] = [scalar(chance.choice(PROMOTED)) for _ in range(named)]
    parameters = [f"{kind.name} a{i}" for i, kind in enumerate(types)]
    head = f"{result.name} {name}({', '.join(parameters[:named] + ['...'] * is_variadic)})"
    body = []
    if is_variadic:
        body.append(f"va_list list; va_start(list, a{named - 1});")
        body += [f"{parameters[i]} = va_arg(list, {kind.name});" for i, kind in enumerate(types) if i >= named]
    body += [showing(f"a{i}", kind) for i, kind in enumerate(types)]
    callee = name if chance.random() < 0.7 else f"opaque({name})"
    arguments = " ".join(filling(f"a{i}", kind, chance.randrange(100)) for i, kind in enumerate(types))
    call = f"{result.name} r = {callee}({', '.join(f'({kind.name} &&)a{i}' for i, kind in enumerate(types))});"
    return (f"{head};", f"{head} {{ {' '.join(body)} {filling('r', result, chance.randrange(100))} return r; }}",
            f'{{ printf("\\n{name}"); {arguments} {call} {showing("r", result)} }}')


def write_program(seed: int, box: Sandbox) -> None:
    chance = random.Random(seed)
    header = ["#include <stdarg.h>", "#include <stdio.h>", "void show(double);", "struct R0 {};",
              "template <class T> T *opaque(T *pointer) { T *volatile copy = pointer; return copy; }"]
    records = [Type("R0", [], 1)]
    for _ in range(RECORDS):
        definition, kind = record(chance, records)
        header.append(definition)
        records.append(kind)
    declarations, definitions, calls = zip(*(function(chance, f"f{i}", records) for i in range(FUNCTIONS)))
    box.write("shared.h", "\n".join([*header, *declarations, ""]))
    box.write("callee.cpp", "\n".join(['#include "shared.h"', 'void show(double x) { printf(" %g", x); }', *definitions]))
    box.write("caller.cpp", "\n".join(['#include "shared.h"', "int main() {", *calls, "}"]))


def compare(seed: int, box: Sandbox) -> None:
    write_program(seed, box)
    box.run("g++", "-w", "-fno-exceptions", "-fno-rtti", "-c", "caller.cpp", "callee.cpp")
    box.run("gcc", "caller.o", "callee.o", "-o", "program")
    wanted = box.run("./program").out
    for backend in "--backend=tcc", "--backend=cc":
        for own, foreign in ("caller.cpp", "callee.o"), ("callee.cpp", "caller.o"):
            box.simtcc("--verify", backend, "-O1", own, foreign, "-o", "program")
            expect_text(f"{backend} {own}{box.run('./program').out}", f"{backend} {own}{wanted}")


if __name__ == "__main__":
    seeds = seed_range(os.environ.get("CALLING_SEEDS", "0:3"))
    run_tests({f"calling {seed}:{seed + 1}": partial(compare, seed) for seed in seeds})
