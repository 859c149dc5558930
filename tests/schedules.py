"""Checks the choice of schedule, as --explain gives it, and that very long kernels keep to it."""
from functools import partial
from pathlib import Path
from typing import Iterator

from harness import SOURCE, Sandbox, Test, expect, expect_in, expect_text, run_tests

START = """#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>
#include <cuda/atomic>
#include <cuda_fp16.h>
namespace cg = cooperative_groups;
const unsigned FULL = ~0u;
__device__ int deep(int n) { __syncthreads(); return n ? deep(n - 1) + 1 : 0; }
__device__ int plain(int n) { return n ? plain(n - 1) + 1 : 0; }
__device__ __noinline__ int sum(int v) { for (int i = 16; i; i /= 2) v += __shfl_xor_sync(FULL, v, i); return v; }
__device__ double add(double *at, double x) {
    unsigned long long *word = (unsigned long long *)at, old = *word, seen;
    do { seen = old; old = atomicCAS(word, seen, __double_as_longlong(__longlong_as_double(seen) + x)); } while (seen != old);
    return __longlong_as_double(old);
}
__device__ int root(int *parents, int x) { while (parents[x] != x) x = parents[x]; return x; }
__device__ unsigned scramble(unsigned x) { for (int i = 0; i < x % 7; i++) x = x * 31 + i; return x; }
typedef cuda::atomic_ref<int, cuda::thread_scope_device> Word;
__global__ void kernel(int *p, int *q, int n) { int t = threadIdx.x, v = p[t];
"""
BODY_LINE = START.count("\n") + 1

MISSED_BARRIER = "why: threads that miss this barrier may reach another"
MISSED_WARP = "lanes that miss this warp operation may reach another of its kind"
WAITS = "why: this loop may wait for another thread"
IN_STEP = "keeps its threads in step: a barrier may be missing, which --check can tell"
GUARDED = f"as fibers if blockDim.x is not a multiple of 32: {MISSED_WARP}"

# The body of a kernel, and what --explain says at its line.
CASES = {
    "barrier after a return": ("if (t >= n) return; __syncthreads(); p[t] = v; __syncthreads();", ""),
    "barrier in a loop over memory": ("for (int i = 0; i < p[blockIdx.x]; i++) __syncthreads(); __syncthreads();", ""),
    "loop on a barrier's count": ("while (__syncthreads_or(v-- > 0)) p[t]++; __syncthreads();", ""),
    "last barrier in a branch": ("__syncthreads(); if (v) { __syncthreads(); p[t] = 1; }", ""),
    "forward goto": ("for (;;) { __syncthreads(); if (n-- < 0) goto out; } out: __syncthreads();", ""),
    "backward goto": ("again: __syncthreads(); if (n--) goto again; __syncthreads();", ""),
    "uniform switch": ("switch (n) { case 0: __syncthreads(); case 1: __syncthreads(); } __syncthreads();", ""),
    "function that must not be inlined": ("p[t] = sum(v);", ""),
    "recursion without sync points": ("p[t] = plain(v); __syncthreads();", ""),
    "arms with their own masks": ("p[t] = t & 16 ? __shfl_sync(~0xffffu, v, 16) : __shfl_sync(0xffff, v, 0);", ""),
    "mask from a ballot": ("while (n--) { unsigned m = __ballot_sync(FULL, v); if (v) v = __shfl_sync(m, v, t); }"
                           " p[t] = v;", ""),
    "mask of the active lanes": ("while (n--) if (v & 1) v = __shfl_sync(__activemask(), v, t); p[t] = sum(v);", ""),
    "tile reduction": ("auto tile = cg::tiled_partition<32>(cg::this_thread_block());"
                       " p[t] = cg::reduce(tile, v, cg::plus<int>());", ""),
    "volatile reduction": ("volatile int *s = p; if (t < 32) { s[t] += s[t + 2]; s[t] += s[t + 1]; }", ""),
    "ticket": ("for (int i; (i = atomicAdd(p, 1)) < n;) p[i + 1] = v;", ""),
    "retry": ("int seen; do { seen = v; v = atomicCAS(p, seen, seen * 3); } while (v != seen);", ""),
    "retry that reloads": ("int seen; do seen = *(volatile int *)q; while (atomicCAS(q, seen, seen * v) != seen);", ""),
    "sum of doubles": ("p[t] = add((double *)q, v);", ""),
    "sum of halves": ("p[t] = atomicAdd((half *)q, half(v));", ""),
    "maximum of floats": ("float x = v; int old = *q, seen; while (x > __int_as_float(old)) {"
                          " seen = old; if ((old = atomicCAS(q, seen, __float_as_int(x))) == seen) break; }", ""),
    "maximum until it is seen": ("float x = v; for (int old = *q; __int_as_float(old) < x;)"
                                 " old = atomicCAS(q, old, __float_as_int(x));", ""),
    "maximum that reloads": ("for (int old; v > (old = *(volatile int *)q) && atomicCAS(q, old, v) != old;) {}", ""),
    "maximum with its index": ("union { float x[2]; unsigned long long word; } own{{1.f * v, 1.f * t}}, old{};"
                               " while (old.x[0] < own.x[0]) old.word = atomicCAS((unsigned long long *)q, old.word, own.word);", ""),
    "retry on floats": ("float old = v, seen; do { seen = old; old = __int_as_float(atomicCAS(q, __float_as_int(seen),"
                        " __float_as_int(seen * v))); } while (old != seen);", ""),
    "retry on shorts": ("unsigned old = 0, seen; do { seen = old = (unsigned short)old;"
                        " old = atomicCAS((unsigned short *)q, seen, seen * v); } while (old != seen);", ""),
    "retry on a reference": ("Word word(*q); for (int old = word.load(); !word.compare_exchange_weak(old, old * v);) {}", ""),
    "pop from a stack": ("for (int top = *q, seen; top && (seen = atomicCAS(q, top, p[top])) != top;) top = seen;", ""),
    "ticket by retries": ("for (int i; (i = add((double *)q, 1)) < n;) p[i] = v;", ""),
    "ticket by swaps": ("for (int i; (i = *(volatile int *)q) < n;) if (atomicCAS(q, i, i + 1) == i) p[i] = v;", ""),
    "probe": ("for (int old; (old = atomicCAS(q + t, 0, v)) && old != v;) t = (t + 1) % n; atomicAdd(p + t, 1);", ""),
    "probe that looks first": ("while (q[t] != v && (q[t] || atomicCAS(q + t, 0, v))) if (++t == n) t = 0;", ""),
    "hook of roots": ("while ((t = root(q, t)) != (v = root(q, v)) && atomicCAS(q + t, t, v) != t) {}", ""),
    "semaphore like a retry": ("int seen; do { seen = v; v = atomicCAS(q, seen, max(seen - 1, 0)); }"
                               " while (v != seen || !v);", WAITS),
    "lock bit like a retry": ("int seen; do { seen = v & ~1; v = atomicCAS(q, seen, seen | 1); } while (v != seen);", WAITS),
    "lock bit that reloads": ("do v = *(volatile int *)q; while (atomicCAS(q, v, v | 1) != v || v & 1);", WAITS),
    "flag like a retry": ("while (v != n) v = atomicCAS(q, v, v);", WAITS),
    "flag read by retries": ("while (add((double *)q, 0) < n) {}", WAITS),
    "semaphore by retries": ("while (add((double *)q, -1) <= 0) add((double *)q, 1);", WAITS),
    "lock on a reference": ("for (int free = 0; !Word(*q).compare_exchange_weak(free, 1);) free = 0;", WAITS),
    "lock at a computed address": ("while (atomicCAS(q + scramble(v), 0, 1)) {}", WAITS),
    "locks in turn": ("while (t < n) if (atomicCAS(q + t, v, 1) == v) t++;", WAITS),
    "lock with work meanwhile": ("while (atomicCAS(q, 0, 1)) v += p[t++]; *p = v;", WAITS),
    "lock like a ticket": ("while (atomicAdd(q, 1)) {} p[0]++; atomicExch(q, 0);", WAITS),
    "pool of slots": ("while (atomicCAS(q + t, 0, 1)) t = (t + 1) % n; p[t]++; atomicExch(q + t, 0);", WAITS),
    "union of sets": ("for (int old; (old = atomicMin(q + t, v)) != t; t = old) {}", ""),
    "slots drained in turn": ("while (t < n) t += atomicExch(q + t, 0) != 0;", WAITS),
    "exit behind a goto": ("for (;;) { v = *(volatile int *)q; goto test; out: break; test: if (v) goto out; }", WAITS),
    "climb up a tree": ("for (; v; v = p[v]) { __threadfence(); if (!atomicAdd(q + v, 1)) return; }", ""),
    "search that others cut short": ("for (; t < n && !*(volatile int *)q; t += 64) if (p[t] == 7) *q = 1;", ""),
    "shared flag between barriers": ("__shared__ volatile int again; do { __syncthreads(); again = v--;"
                                     " __syncthreads(); } while (again);", ""),
    "semaphore": ("for (;;) { int free = *q; if (free > 0 && atomicCAS(q, free, free - 1) == free) break; }", WAITS),
    "wait with a time limit": ("for (int i = 0; i < n && !atomicOr(q, 0); i++) {}", WAITS),
    "relaxed edges": ("for (int e = t; e < p[n]; e++) if (atomicMin(q + e, v) > v) q[-1] = 1;", ""),
    "warps that part": ("if (t / 32 == 1) v = __shfl_xor_sync(FULL, v, 1); p[t] = sum(v);", GUARDED),
    "row for each warp": ("for (int row = (blockIdx.x * blockDim.x + t) >> 5; row < n; row += 8)"
                          " p[row] = __shfl_xor_sync(FULL, v, 1); p[t] = sum(v);", GUARDED),
    "first row of the warp": ("for (int row = t - t % 32; row < n; row += 64) v += __shfl_xor_sync(FULL, v, 1);"
                              " p[t] = sum(v);", GUARDED),
    "row for each tile": ("auto tile = cg::tiled_partition<8>(cg::this_thread_block());"
                          " for (int row = tile.meta_group_rank(); row < n; row += 8)"
                          " if (tile.any(v > row)) v = tile.shfl(v, 1); p[t] = tile.shfl(v, 2);", GUARDED),
    "tiles by hand": ("unsigned tile = 0xfu << t % 32 / 4 * 4; if (q[t >> 2]) v = __shfl_xor_sync(tile, v, 1);"
                      " p[t] = __shfl_xor_sync(tile, v, 2);", GUARDED),
    "branch within a tile": ("unsigned tile = 0xffu << (t & 24); if (q[t >> 2]) v = __shfl_xor_sync(tile, v, 1);"
                             " p[t] = __shfl_xor_sync(tile, v, 2);", f"why: {MISSED_WARP}"),
    "tiles that may be negative": ("unsigned tile = 0xffu << (t & 24); if (q[(t + 8 * n) / 8])"
                                   " v = __shfl_xor_sync(tile, v, 1); p[t] = __shfl_xor_sync(tile, v, 2);",
                                   f"why: {MISSED_WARP}"),
    "mask across two tiles": ("unsigned lanes = 0xffu << (t & 28); if (q[t >> 3]) v = __shfl_xor_sync(lanes, v, 1);"
                              " p[t] = __shfl_xor_sync(lanes, v, 2);", f"why: {MISSED_WARP}"),
    "peers among the active": ("for (int i = t; i < n; i += 64) { auto peers = cg::labeled_partition(cg::coalesced_threads(), q[i]);"
                               " v += peers.shfl(v, 0); } q[-1 - t] = v;", ""),
    "peers from the last turn": ("for (unsigned i = t, old = FULL; i < n; i += 64) if (v & i) { unsigned now = __activemask();"
                                 " v += __shfl_sync(old, v, 0); old = now & v; } p[t] = v;", f"why: {MISSED_WARP}"),
    "counter used twice": ("int i; for (i = t; i < n; i += 64) q[i] = 0; for (i = 0; i < n; i++) __syncthreads();"
                           " __syncthreads();", ""),
    "switch that some threads leave early": ("switch (n) { case 0: __syncthreads(); if (v) break; p[t]++; break;"
                                             " case 1: __syncthreads(); }", ""),
    "missing barrier": ("p[t] = v + 1; q[t] = p[n - 1 - t];", IN_STEP),
    "missing barrier between rows": ("int y = threadIdx.y; q[y * 8 + t] = v; p[99 + y * 8 + t] = q[t * 8 + y];", IN_STEP),
    "scan in place": ("for (int d = 1; d <= t; d *= 2) p[t] += p[t - d];", IN_STEP),
    "reduction in place": ("for (int d = 16; d; d /= 2) { __syncthreads(); if (t < d) p[t] += p[t + d]; }", ""),
    "tiles of a matrix": ("for (int i = 0; i < 4; i++) q[i * n + t] += v, q[i * n + t + 64] += v;", ""),
    "peek before an atomic": ("if (v > *q) atomicMax(q, v);", ""),
    "flag behind a fence": ("while (!*q) __threadfence();", WAITS),
    "lock": ("while (atomicCAS(p, 0, 1)) {}", WAITS),
    "flag": ("while (!*(volatile int *)p) {}", WAITS),
    "barrier in both arms": ("if (v) { p[t] = 1; __syncthreads(); } else __syncthreads();", MISSED_BARRIER),
    "barrier in some turns": ("while (n--) if (v >> n & 1) __syncthreads();", MISSED_BARRIER),
    "shuffle in both arms": ("p[t] = v ? __shfl_sync(FULL, v, 1) : __shfl_sync(FULL, t, 2);", f"why: {MISSED_WARP}"),
    "goto into a loop": ("if (n) goto in; while (n--) { __syncthreads(); in: p[t]++; }", "why: this goto crosses a sync point"),
    "recursion": ("p[t] = deep(n);", "why: 'deep' may wait for other threads, and is recursive or too large to inline"),
    "grid": ("cg::this_grid().sync();", "why: it waits for the whole grid"),
}

MAIN = """int main() { int *p; cudaMallocManaged(&p, 40000); for (int i = 0; i < 10000; i++) p[i] = i * 37 % 1009;
kernel<<<1, 64>>>(p, p + 64, 3); cudaDeviceSynchronize(); for (int i = 0; i < 64; i++) printf("%d\\n", p[i]); }
"""
# Each is a count, and parts of a body. Those with a # are repeated, with each number in its place.
LONG_KERNELS: dict[str, tuple[int, list[str]]] = {
    "cases": (4000, ["switch (q[1]) {", "case #: v += q[#]; if (v % 3) break;", "default: v += __popc(__activemask()); }"]),
    "jumps past locals": (600, ["int a# = 0;", "for (int i = 0; i < n; i++) {", "a# += q[t + #]; if (a# > 3010) break;",
                          "__syncthreads(); }", "v = v * 3 + a#;"]),
    "sums that merge": (1000, ["int a# = q[#], b# = t;", "v += a# * b#;"]),
    "chain of copies": (200, ["int a[201] = {};", "while (n--) {", "a[#] = a[# + 1] + #;",
                        "a[200] = t; __syncthreads(); }", "v = a[0] + a[198];"]),
    "labels": (1000, ["if (v & #) goto l#; v += t; l#: v++;", "__syncthreads();"]),
}
LONGEST_C_PER_BYTE = 30


def explain(box: Sandbox, source: Path) -> str:
    return box.simtcc("--verify", "--explain", "--backend=tcc", "--emit-c", source, "-o", "out.c").err


def check_case(body: str, remark: str, box: Sandbox) -> None:
    box.write("k.cu", f"{START}{body}\n}}\n")
    wanted = f"k.cu:{BODY_LINE - 1}: kernel 'kernel' runs as {'fibers' if remark.startswith('why') else 'loops'}\n"
    expect_text(explain(box, Path("k.cu")), wanted + (f"k.cu:{BODY_LINE}: {remark}\n" if remark else ""))


def check_long_kernel(count: int, parts: list[str], box: Sandbox) -> None:
    lines = [part.replace("#", str(i)) for part in parts for i in range(count if "#" in part else 1)]
    source = box.write("k.cu", START + "\n".join(lines) + "\np[t] = v; }\n" + MAIN)
    expect_in("runs as loops", explain(box, source))
    expect(len(box.read("out.c")) < LONGEST_C_PER_BYTE * len(box.read("k.cu")), "the C is out of proportion")
    expect_text(*(box.simtcc("--backend=tcc", f"--schedule={name}", "-run", source).out for name in ("loops", "fibers")))


def check_enormous_kernel(box: Sandbox) -> None:
    source = box.write("k.cu", START + "v += __shfl_xor_sync(FULL, v, 1);\n" * 2000 + "p[t] = v; }\n")
    expect_in("is not optimised", box.simtcc("--explain", "--backend=cc", "--emit-c", source, "-o", "out.c").err)


def check_benchmark(source: Path, box: Sandbox) -> None:
    explanation = explain(box, source)
    expect_in("runs as loops", explanation)
    expect("fibers" not in explanation, explanation)


def tests() -> Iterator[tuple[str, Test]]:
    for name, (body, remark) in CASES.items():
        yield name, partial(check_case, body, remark)
    for name, (count, parts) in LONG_KERNELS.items():
        yield f"long/{name}", partial(check_long_kernel, count, parts)
    yield "long/enormous", check_enormous_kernel
    for source in sorted((SOURCE / "bench").glob("*.cu")):
        yield f"bench/{source.name}", partial(check_benchmark, source)


if __name__ == "__main__":
    run_tests(dict(tests()))
