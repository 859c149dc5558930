"""The simtcc command: its options, its inputs and outputs, and how it fails."""
import os
import signal
import time
from typing import Union

from harness import PATIENCE, SIMTCC, Sandbox, Word, expect, expect_in, expect_text, run_module

BACKENDS = ("--backend=tcc", "--backend=cc")
HELLO = """#include <stdio.h>
__global__ void greet() { printf("thread %d\\n", threadIdx.x); }
int main() { greet<<<1, 2>>>(); return cudaDeviceSynchronize(); }
"""
GREETING = "thread 0\nthread 1\n"


def expect_refusal(box: Sandbox, message: str, *arguments: Word) -> None:
    messages = box.simtcc(*arguments, status=1).err
    expect_in(message, messages)
    expect(messages.count("error:") == 1, f"not one message:\n{messages}")


def expect_no_litter(box: Sandbox, *names: str) -> None:
    expect_text(" ".join(sorted(os.listdir(box.folder) + os.listdir(box.temporary))), " ".join(sorted(names)))


def preprocessed(box: Sandbox, source: str, *flags: str) -> str:
    return " ".join(box.simtcc("-E", "-P", *flags, "-", stdin=source).out.split())


def test_run_passes_arguments_input_and_status(box: Sandbox) -> None:
    box.write("echo.cu", """#include <stdio.h>
        struct Guard { Guard() { puts("first"); } ~Guard() { puts("last"); } } guard;
        int main(int argc, char **argv) {
            for (int i = 0; i < argc; i++) printf("[%s]", argv[i]);
            printf("%c\\n", getchar());
            return 7;
        }""")
    for backend in BACKENDS:
        result = box.simtcc(backend, "-run", "echo.cu", "-o", "a b", "@c", stdin="x", status=7)
        expect_text(result.out, "first\n[echo.cu][-o][a b][@c]x\nlast\n")
    expect_in("[echo][1][2]y", box.simtcc("echo.cu", "-o", "echo", "-run", "--run-args", "1,2", stdin="y", status=7).out)
    expect_in("[echo.cu][-v]z", box.simtcc("echo.cu", "-run", "--", "-v", stdin="z", status=7).out)
    expect_no_litter(box, "echo", "echo.cu")


def test_libtcc_needs_no_other_compiler(box: Sandbox) -> None:
    box.write("hello.cu", HELLO)
    box.run(SIMTCC, "-O3", "hello.cu", variables={"PATH": ""})
    expect_text(box.run("./a.out").out, GREETING)
    expect_in("install the package gcc", box.run(SIMTCC, "--backend=cc", "hello.cu", status=1,
                                                 variables={"PATH": ""}).err)


def test_several_files_and_objects(box: Sandbox) -> None:
    box.write("shared.h", "inline int &counter() { static int count; return count; } void bump(int);")
    box.write("main.cu", '#include "shared.h"\nextern "C" int twice(int);\n'
                         "int main() { bump(twice(2)); counter()++; return counter(); }")
    box.write("bump.cpp", '#include "shared.h"\nstatic int start = (counter() = 10);\n'
                          "void bump(int by) { counter() += by; }")
    box.write("twice.c", "#include <stdlib.h>\nint twice(int class) { return abs(class) * FACTOR; }")
    for backend in BACKENDS:
        box.simtcc(backend, "-DFACTOR=2", "bump.cpp", "twice.c", "-run", "main.cu", status=15)
        box.simtcc(backend, "-DFACTOR=3", "-c", "main.cu", "bump.cpp", "twice.c")
        for linker in BACKENDS:
            box.simtcc(linker, "main.o", "bump.o", "twice.o", "-o", "program")
            box.run("./program", status=17)


def test_objects_of_gxx_link(box: Sandbox) -> None:
    box.write("shapes.h", """struct Mixed { double weight; int count; };
        struct Counted { int copies = 0; Counted() {} Counted(const Counted &other) : copies(other.copies + 1) {} };
        namespace shapes { struct Shape { Shape(int); virtual ~Shape(); virtual int size(Counted) const; int side; }; }
        Mixed doubled(Mixed); int measure(shapes::Shape *);""")
    box.write("shapes.cpp", """#include "shapes.h"
        shapes::Shape::Shape(int side) : side(side) {}
        shapes::Shape::~Shape() {}
        int shapes::Shape::size(Counted counted) const { return side + counted.copies; }
        Mixed doubled(Mixed mixed) { return {2 * mixed.weight, 2 * mixed.count}; }
        int measure(shapes::Shape *shape) { int size = shape->size({}); delete shape; return size; }""")
    box.write("main.cu", """#include "shapes.h"
        struct Square : shapes::Shape { using Shape::Shape; int size(Counted c) const { return 10 * Shape::size(c); } };
        int main() { Mixed m = doubled({1.5, 2}); return measure(new Square(m.weight + m.count)); }""")
    box.run("g++", "-fno-rtti", "-c", "shapes.cpp")
    box.simtcc("main.cu", "shapes.o", "-lstdc++", "-o", "program")
    box.run("./program", status=80)


def test_deleted_copies_decide_how_gxx_passes_a_class(box: Sandbox) -> None:
    classes = """struct Moved { int n; Moved(int n) : n(n) {} Moved(const Moved &) = delete; Moved(Moved &&) = default; };
        struct Pinned { int n; Pinned(int n) : n(n) {} Pinned &operator=(Pinned &&) = default; };
        int add(Moved, Pinned);"""
    box.write("add.cpp", classes + "int add(Moved a, Pinned b) { return a.n + b.n; }")
    box.run("g++", "-c", "add.cpp")
    box.simtcc("add.o", "-run", box.write("main.cu", classes + "int main() { return add(40, 2); }"), status=42)


def test_structs_reach_c_files_by_value(box: Sandbox) -> None:
    mixed = "struct Mixed { double weight; int count; };"
    box.write("apply.c", mixed + "int apply(struct Mixed (*f)(struct Mixed)) { return f((struct Mixed){2, 3}).count; }")
    box.write("main.cu", mixed + """extern "C" int apply(Mixed (*)(Mixed));
        int main() { return apply([](Mixed m) { return Mixed{0, int(10 * m.weight + m.count)}; }); }""")
    box.write("other.cpp", "int other;")
    box.run("gcc", "-c", "apply.c", "other.cpp")
    for backend in BACKENDS:
        for name in "apply.c", "apply.o":
            expect_text(box.simtcc(backend, name, "-run", "main.cu", status=23).err, "")
    both = box.simtcc("--backend=tcc", "apply.c", "other.o", "-run", "main.cu", status=23)
    expect_in("main.cu:2:29: warning: in C files, libtcc passes the structs of 'apply'", both.err)
    expect_in("is compiled apart", box.simtcc("--backend=tcc", "-c", "main.cu").err)


def test_limits_of_libtcc_name_the_line(box: Sandbox) -> None:
    box.write("call.cu", f'int main() {{\nprintf(""{", 1" * 300}); }}')
    box.write("struct.cu", "struct Huge { char bytes[3L << 30]; };\nchar first(Huge *huge) { return huge->bytes[0]; }")
    for name in "call.cu", "struct.cu":
        expect_refusal(box, f"{name}:2:", "--backend=tcc", "-w", "-c", name)
        box.simtcc("--backend=cc", "-w", "-c", name)


def test_an_inline_function_has_one_address(box: Sandbox) -> None:
    box.write("tags.h", "template <class T> void tag() {}\ninline void plain() {}\nextern void (*tags[3])();")
    box.write("tags.cpp", '#include "tags.h"\nvoid (*tags[3])() = {tag<int>, tag<char>, plain};')
    box.write("main.cu", '#include "tags.h"\n'
                         "int main() { return (tags[0] == tag<int>) + 2 * (tags[1] == tag<int>) + 4 * (tags[2] == plain); }")
    for backend in BACKENDS:
        box.simtcc(backend, "tags.cpp", "-run", "main.cu", status=5)


def test_files_share_thread_local_variables(box: Sandbox) -> None:
    box.write("own.h", """struct Five { int n; Five() : n(5) {} };
        inline thread_local int merged = 1; inline thread_local Five built;
        extern thread_local int defined; extern thread_local Five started;
        inline int &local() { thread_local int n; return n; }
        void bump();""")
    box.write("bump.cpp", '#include "own.h"\nthread_local int defined = 3;\nthread_local Five started;\n'
                          "void bump() { merged++, built.n++, defined++, local()++; }")
    box.write("main.cu", """#include <thread>
        #include "own.h"
        thread_local const int &bound = merged + 10;
        void show() { bump(); printf("%d %d %d %d %d\\n", merged, built.n + started.n, defined, local(), bound); }
        int main() { show(); std::thread([] { bump(); show(); }).join(); show(); }""")
    for backend in BACKENDS:
        wanted = "2 11 4 1 12\n3 12 5 2 13\n3 12 5 2 12\n"
        expect_text(box.simtcc(backend, "bump.cpp", "-run", "main.cu").out, wanted)
        box.simtcc(backend, "-c", "bump.cpp", "main.cu")
        box.simtcc(backend, "bump.o", "main.o", "-o", "program")
        expect_text(box.run("./program").out, wanted)


def test_libtcc_refuses_native_thread_local_variables(box: Sandbox) -> None:
    box.write("count.c", "static __thread int count = 3; int next(void) { return ++count; }")
    box.write("plain.c", "int plain(void) { return 0; }")
    box.write("main.cu", 'extern "C" int next(); int main() { return next(); }')
    box.run("cc", "-fPIC", "-c", "count.c", "plain.c")
    box.run("ar", "qcs", "libcount.a", "plain.o", "count.o")
    box.run("cc", "-shared", "count.o", "-o", "count.so")
    expect_refusal(box, "thread-local variables of 'count.o'", "--backend=tcc", "count.o", "main.cu")
    messages = box.simtcc("--backend=tcc", "main.cu", "-L.", "-lcount", status=None).err
    expect_in("thread-local variables of './libcount.a'", messages)
    box.simtcc("--backend=tcc", "./count.so", "-run", "main.cu", status=4)
    box.simtcc("count.o", "-run", "main.cu", status=4)


def test_libtcc_giving_up_is_reported_and_leaves_nothing(box: Sandbox) -> None:
    box.write("size.s", ".data\n.long main@SIZE\n")  # a relocation that it does not know
    box.write("main.cu", "int main() {}")
    box.run("cc", "-c", "size.s")
    expect_in("libtcc gave up", box.simtcc("--backend=tcc", "size.o", "main.cu", status=1).err)
    expect_no_litter(box, "main.cu", "size.o", "size.s")


def test_templates_that_another_file_instantiates(box: Sandbox) -> None:
    box.write("box.h", "template <class T> struct Box { int size(); };")
    box.write("main.cu", '#include "box.h"\ntemplate <> int Box<char>::size();\n'
                         "int main() { return Box<int>().size() + Box<char>().size(); }")
    box.write("box.cpp", '#include "box.h"\ntemplate <class T> int Box<T>::size() { return sizeof(T); }\n'
                         "template <> int Box<char>::size() { return 10; }\ntemplate struct Box<int>;")
    box.simtcc("--backend=tcc", "box.cpp", "-run", "main.cu", status=14)


def test_link_errors_name_the_source(box: Sandbox) -> None:
    box.write("use.cu", 'extern "C" int lost();\nint main() { return lost(); }')
    box.write("own.cu", "extern thread_local int gone; int main(){return gone;}")
    box.write("one.cu", "int twin() { return 1; }")
    box.write("two.cu", "\nint twin() { return 2; }\nint main() {}")
    for backend in BACKENDS:
        expect_refusal(box, "use.cu:2:", backend, "use.cu", "one.cu")
        expect_refusal(box, "'lost' is declared, but", backend, "-run", "use.cu")
        expect_refusal(box, "own.cu:1:49: error: 'gone' is declared", backend, "own.cu")
        expect_in("two.cu:2:5: error: 'twin' is defined in", box.simtcc(backend, "one.cu", "two.cu", status=1).err)
        expect_refusal(box, "no function 'main'", backend, "one.cu")
        expect_refusal(box, "no function 'main'", backend, "-run", "one.cu")
        expect_refusal(box, "cannot find the library 'absent'", backend, "two.cu", "-labsent")


def test_bad_commands_leave_the_output_alone(box: Sandbox) -> None:
    box.write("good.cu", HELLO)
    box.write("bad.cu", "int main() { return 1 + ; }")
    box.write("notes.txt", "")
    box.write("loop", "@loop")
    box.write("out", "precious")
    for message, *arguments in (
        ("no input files",),
        ("cannot read 'absent.cu': No such file", "absent.cu"),
        ("cannot read '.': Is a directory", "-x", "cu", "."),
        ("bad.cu:1:25: error", "bad.cu"),
        ("unknown option '--fast'", "--fast", "good.cu"),
        ("'-ptx' is not supported", "-ptx", "good.cu"),
        ("'-m' takes 64, not '32'", "-m", "32", "good.cu"),
        ("'--schedule' takes fibers|loops|gangs, not 'warps'", "--schedule=warps", "good.cu"),
        ("'-arch' takes an architecture", "-arch=fermi", "good.cu"),
        ("'-I' needs a DIR", "good.cu", "-I"),
        ("add -x cu", "notes.txt"),
        ("nest deeper", "@loop"),
        ("several sources cannot go into one object", "-c", "good.cu", "bad.cu"),
        ("cannot find the C compiler 'absent'", "-ccbin", "absent", "good.cu"),
        ("cannot write 'absent/out'", "good.cu", "-o", "absent/out"),
        ("cannot write '/dev/full'", "good.cu", "--emit-c", "-o", "/dev/full"),
        ("also named as an output", "good.cu", "-o", "./good.cu"),
    ):
        expect_refusal(box, message, "--backend=tcc" if "-ccbin" not in arguments else "-w", "-o", "out", *arguments)
    expect_text(box.read("out"), "precious")
    expect_no_litter(box, "bad.cu", "good.cu", "loop", "notes.txt", "out")


def test_a_full_disk_leaves_nothing(box: Sandbox) -> None:
    box.write("hello.cu", HELLO)
    box.write("out", "precious")
    for flags in ("--backend=tcc", "--backend=cc", "--backend=tcc -c", "--emit-c", "-E -dM"):
        result = box.run("sh", "-c", f'ulimit -f 1; exec "$0" {flags} hello.cu -o out', SIMTCC, status=1)
        expect_in("cannot write", result.err)
        expect_text(box.read("out"), "precious")
        expect_no_litter(box, "hello.cu", "out")


def test_a_dying_compiler_leaves_nothing(box: Sandbox) -> None:
    box.write("hello.cu", HELLO)
    box.write("compiler", '#!/bin/sh\ntouch "$TMPDIR/litter"\nkill -KILL $$\n').chmod(0o755)
    expect_refusal(box, "'./compiler' was ended by a signal", "-ccbin", "./compiler", "hello.cu")
    expect_no_litter(box, "compiler", "hello.cu")


def test_a_crashing_optimiser_is_worked_around(box: Sandbox) -> None:
    box.write("hello.cu", HELLO)
    script = '#!/bin/sh\ncase "$*" in *-O2*hello.o) echo internal compiler error; exit 1;; esac\nexec cc "$@"\n'
    box.write("compiler", script).chmod(0o755)
    expect_in("will run more slowly", box.simtcc("-ccbin", "./compiler", "hello.cu").err)
    expect_text(box.run("./a.out").out, GREETING)


def test_an_interrupt_leaves_nothing(box: Sandbox) -> None:
    box.write("hello.cu", HELLO)
    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        script = f'#!/bin/sh\ntouch "$TMPDIR/litter"\nkill -{number:d} $PPID\nexec sleep 100\n'
        box.write("compiler", script).chmod(0o755)
        box.run("env", "--default-signal", SIMTCC, "-ccbin", "./compiler", "hello.cu", status=-number)
        expect_no_litter(box, "compiler", "hello.cu")


def test_ctrl_c_at_any_moment_leaves_all_or_nothing(box: Sandbox) -> None:
    box.write("hello.cu", HELLO)
    moments = 8
    for flags in (["--backend=tcc", "-o", "out"], ["--backend=cc", "-o", "out"], ["--backend=cc", "-run"]):
        start = time.monotonic()
        box.simtcc(*flags, "hello.cu")
        duration = time.monotonic() - start
        for moment in range(1, moments + 1):
            box.write("out", "precious")
            with box.start("env", "--default-signal", SIMTCC, *flags, "hello.cu") as child:
                time.sleep(duration * moment / moments)
                os.killpg(child.pid, signal.SIGINT)
                expect_text(child.communicate(timeout=PATIENCE)[1], "")
            expect(child.returncode in (0, -signal.SIGINT), f"status {child.returncode}")
            expect_no_litter(box, "hello.cu", "out")
            if (box.folder / "out").read_bytes() != b"precious":
                expect_text(box.run("./out").out, GREETING)


def test_a_dying_compiler_leaves_nothing_behind_a_running_program(box: Sandbox) -> None:
    box.write("hello.cu", HELLO)
    box.write("compiler", '#!/bin/sh\ntouch "$TMPDIR/litter" && touch started\nkill -KILL $$\n').chmod(0o755)
    result = box.run(SIMTCC, "-ccbin", "./compiler", "-run", "hello.cu", variables={"SIMTCC_HOT_MILLISECONDS": "0"})
    expect_text(result.out, GREETING)
    expect_no_litter(box, "compiler", "hello.cu", "started")


def test_gigabytes_of_static_data(box: Sandbox) -> None:
    box.write("big.cu", """char host[3ul << 30];
        __device__ char device[3ul << 30];
        __global__ void k() { printf("%d\\n", ++device[sizeof device - 1]); }
        int main() { k<<<1, 1>>>(); return cudaDeviceSynchronize() + host[sizeof host - 1]; }""")
    expect_text(box.simtcc("-run", "big.cu").out, "1\n")
    expect_refusal(box, "past libtcc's limit", "--backend=tcc", "big.cu")


def test_flags_that_change_types_reach_only_c(box: Sandbox) -> None:
    box.write("sign.c", "int is_unsigned(void) { return (char)-1 > 0; }")
    box.write("main.cu", 'extern "C" int is_unsigned(); int main() { return 2 * is_unsigned(); }')
    result = box.simtcc("-Xcompiler", "-Wall,-funsigned-char", "sign.c", "-run", "main.cu", status=2)
    expect_in("warning: '-funsigned-char' has no effect on 'main.cu'", result.err)


def test_macros_from_flags(box: Sandbox) -> None:
    box.write("with space/first.h", "#define FIRST 1")
    box.write("options", "-I 'with space'\r\n-DTEXT=\\\"a\\ b\\\" @more")
    box.write("more", '-include first.h "-DTWICE(x)=x x"')
    expect_text(preprocessed(box, "FIRST TEXT TWICE(2)", "@options"), '1 "a b" 2 2')
    expect_text(preprocessed(box, "A B C D", "-DA", "-D", "B=", "-DC", "-UC", "-Xcompiler", "-Wall,-DD=4"), "1 C 4")
    lists = ("-DA=1,B", r"-DC=x\,y", "-DD=1,2", '-DE="p,q"', "-DF(a,b)=T<a,b,a>", "-Iabsent,with\\ space")
    expect_text(preprocessed(box, "#include <first.h>\nA B C D E F(3,4)", *lists), '1 1 x,y 1,2 "p,q" T<3,4,3>')
    expect_text(preprocessed(box, "__cplusplus __CUDACC__ __CUDA_ARCH__", "--std", "c++14"), "201402L 1 __CUDA_ARCH__")
    expect_text(preprocessed(box, "__CUDACC__ __SIMT_ASCEND__", "-xasc"), "__CUDACC__ 1")


def test_an_ascend_header_selects_the_dialect(box: Sandbox) -> None:
    box.write("indirect.h", "#include <acl/acl.h>")
    size = "\nint main() { return sizeof(float3); }"
    box.simtcc("-run", "-", stdin='#include "indirect.h"' + size, status=16)
    box.simtcc("-run", "-", stdin="// not acl/acl.h" + size, status=12)


def test_a_real_toolkit_does_not_hide_the_bundled_headers(box: Sandbox) -> None:
    for header in ("driver_types.h", "cuda_runtime.h"):
        box.write(f"cuda/include/{header}", "#error not for simtcc")
    box.write("hello.cu", "#include <cuda_runtime.h>\n" + HELLO)
    flags = ("-Icuda/include", "-I/usr/include", "-Lcuda/lib64", "-lcudart,cublas")
    expect_text(box.simtcc(*flags, "-run", "hello.cu").out, GREETING)


def test_a_library_may_come_before_its_user(box: Sandbox) -> None:
    box.write("seven.cu", "int seven() { return 7; }")
    box.write("main.cu", "int seven(); int main() { return seven(); }")
    box.simtcc("-lib", "seven.cu", "-o", "libseven.a")
    box.simtcc("-L.", "-lseven", "main.cu", "-o", "main")
    box.run("./main", status=7)


def test_dependencies(box: Sandbox) -> None:
    box.write("a $b#.h", "")
    box.write("device.h", "")
    box.write("x.cu", '#include <stdio.h>\n#include "a $b#.h"\n#ifdef __CUDA_ARCH__\n#include "device.h"\n#endif')
    box.write("y.c", '#include "device.h"')
    rule = ": x.cu \\\n a\\ $$b\\#.h \\\n device.h\n"
    expect_text(box.simtcc("-MM", "x.cu", "y.c").out, f"x.o{rule}y.o: y.c device.h\n")
    expect_in("stdio.h", box.simtcc("-M", "x.cu").out)
    (box.folder / "objects").mkdir()
    box.simtcc("--backend=tcc", "-c", "-MMD", "-MP", "x.cu", "-odir", "objects")
    expect_text(box.read("objects/x.d"), f"objects/x.o{rule}a\\ $$b\\#.h:\ndevice.h:\n")
    box.simtcc("--backend=tcc", "-c", "-MMD", "-MT", "$(A)", "-MQ", "$(B)", "-MF", "rule", "x.cu")
    expect_text(box.read("rule"), f"$(A) $$(B){rule}")


def test_awkward_paths(box: Sandbox) -> None:
    name = "d'été \"1\" $(x)\\/a b.cu"
    box.write(name, '#include <stdio.h>\nint main() { puts(__FILE__); }')
    for backend in BACKENDS:
        box.simtcc(backend, "-g", name, "-o", f"{name}.out")
        expect_text(box.run(f"./{name}.out").out, f"{name}\n")
    box.write(name, "int x = ;")
    expect_refusal(box, f"{name}:1:9: error", name)


def test_files_as_people_save_them(box: Sandbox) -> None:
    source = "// café 中文\n#define LAUNCH \\\n greet << <1, 2 >> > ()\n" + HELLO.replace("greet<<<1, 2>>>()", "LAUNCH")
    variants: list[Union[str, bytes]] = [source.replace("\n", "\r\n"), source.rstrip()]
    variants += [source.encode(encoding, "replace") for encoding in ("utf-8-sig", "utf-16", "latin-1", "gbk")]
    for variant in variants:
        expect_text(box.simtcc("-run", box.write("saved.cu", variant)).out, GREETING)
    for name in "SAVED.CU", "SAVED.C":
        expect_text(box.simtcc("-run", box.write(name, source)).out, GREETING)
    expect_in("saved.cu:1:17: error", box.simtcc(box.write("saved.cu", "const char *s = “a”;"), status=1).err)


def test_emitted_c_and_preprocessed_text_compile(box: Sandbox) -> None:
    box.write("hello.cu", HELLO)
    for flag, name in (("--emit-c", "emitted.c"), ("-E", "preprocessed.ii")):
        box.simtcc("--backend=tcc", flag, "hello.cu", "-o", name)
        expect_text(box.simtcc("--backend=tcc", "-run", name).out, GREETING)


def test_reports(box: Sandbox) -> None:
    box.write("hello.cu", HELLO + "#warning careful")
    expect_in("fibers", box.simtcc("-w", "--explain", "--schedule=fibers", "-fsyntax-only", "hello.cu").err)
    expect_in("greet", box.simtcc("-w", "--profile", "-run", "hello.cu").err)
    expect_in(" -x c ", box.simtcc("-w", "-v", "-O", "3", "-run", "hello.cu").err)
    box.simtcc("-w", "-t0", "-m", "64", "-ffp-contract=fast", "-fcf-protection", "-fsyntax-only", "hello.cu")
    expect_in("\033[", box.simtcc("-fdiagnostics-color=always", "-fsyntax-only", "hello.cu").err)
    expect_text(box.simtcc("-w", "-fsyntax-only", "hello.cu").err, "")
    expect_refusal(box, "careful", "-Werror", "all-warnings", "hello.cu")
    expect_refusal(box, "careful", "--Werror=all-warnings", "hello.cu")
    expect_in("<thrust/sort.h> is not supported",
              box.simtcc("-", stdin="#include <thrust/sort.h>\nint main() { thrust::sort(); }", status=1).err)
    box.simtcc("-fsyntax-only", "-", stdin="#include <nvfunctional>\n#include <nvfunctional.h>")
    expect_no_litter(box, "hello.cu")


def test_runaway_sources_are_refused(box: Sandbox) -> None:
    doubling = "".join(f"#define M{i + 1} M{i} M{i}\n" for i in range(40))
    for source in (
        "int x = " + "(" * 5000 + "1" + ")" * 5000 + ";",
        "int y; void f() {" + "if (y) " * 100000 + "y--; }",
        "int p" + "[1]" * 100000 + ";",
        "template <class T> struct A {};" + "A<" * 100000 + "int" + ">" * 100000 + "a;",
        '#include "runaway.cu"',
        f"#define M0 ;\n{doubling}M40",
        "template <int N> struct S { enum { v = S<N + 1>::v }; }; int x = S<0>::v;",
        "template <class T> void f(T t) { f(&t); } int main() { f(0); }",
        "struct A0 { int x = 1; };" + "".join(f"struct A{i + 1} {{ A{i} m, n; }};" for i in range(26)) + "A26 a = {};",
        "constexpr int f(int n) { return f(n + 1); } static_assert(f(0));",
        "constexpr int f() { for (;;) {} } static_assert(f());",
    ):
        expect_in("runaway.cu:", box.simtcc("-fsyntax-only", box.write("runaway.cu", source), status=1).err)
    os.truncate(box.write("huge.cu", ""), 65 << 20)
    expect_refusal(box, "larger than the limit", "huge.cu")


def test_libtcc_keeps_fma_from_an_older_cpu(box: Sandbox) -> None:
    box.write("power.cu", "__global__ void raise(float *x) { *x = powf(3, *x); }\n")
    c = box.simtcc("--backend=tcc", "-march=x86-64", "--emit-c", "power.cu").out
    expect_in("Sleef_cinz_pow", c)


if __name__ == "__main__":
    run_module()
