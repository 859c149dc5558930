RUNTIME_CORE = \
    runtime/abi.h \
    runtime/elementary.h \
    runtime/api/acl.c \
    runtime/api/api.h \
    runtime/api/copies.c \
    runtime/api/devices.c \
    runtime/api/errors.c \
    runtime/api/graph_executables.c \
    runtime/api/graph_nodes.c \
    runtime/api/graphs.c \
    runtime/api/graphs.h \
    runtime/api/launch.c \
    runtime/api/memory.c \
    runtime/api/modules.c \
    runtime/api/pools.c \
    runtime/api/profile.c \
    runtime/api/streams.c \
    runtime/api/textures.c \
    runtime/api/work.c \
    runtime/api/work.h \
    runtime/cpu/areas.c \
    runtime/cpu/atomics.c \
    runtime/cpu/bits.c \
    runtime/cpu/block.c \
    runtime/cpu/block.h \
    runtime/cpu/children.c \
    runtime/cpu/children.h \
    runtime/cpu/coroutine.c \
    runtime/cpu/coroutine.h \
    runtime/cpu/cpu.h \
    runtime/cpu/device.c \
    runtime/cpu/elementary.c \
    runtime/cpu/faults.c \
    runtime/cpu/faults.h \
    runtime/cpu/fibers.c \
    runtime/cpu/fibers.h \
    runtime/cpu/heap.c \
    runtime/cpu/heap.h \
    runtime/cpu/library.c \
    runtime/cpu/output.c \
    runtime/cpu/output.h \
    runtime/cpu/pool.c \
    runtime/cpu/pool.h \
    runtime/cpu/progress.c \
    runtime/cpu/progress.h \
    runtime/cpu/properties.c \
    runtime/cpu/run.c \
    runtime/cpu/run.h \
    runtime/cpu/stall.c \
    runtime/cpu/transfer.c \
    runtime/cpu/warp.c \
    runtime/cpu/warp.h \
    runtime/device.h \
    runtime/hooks.h \
    runtime/registry.c \
    runtime/state.c \
    runtime/state.h \
    runtime/system.c \
    runtime/system.h

libsimt_a_SOURCES += \
    $(RUNTIME_CORE) \
    runtime/blas/gemm.c \
    runtime/blas/handles.c \
    runtime/blas/light.c \
    runtime/blas/matrix.c \
    runtime/blas/matrix.h \
    runtime/blas/product.c \
    runtime/blas/product.h \
    runtime/blas/routine.c \
    runtime/blas/routine.h \
    runtime/blas/vectors.c \
    runtime/cache.c \
    runtime/cache.h \
    runtime/curand.c \
    runtime/embed.c \
    runtime/gpu/compile.c \
    runtime/gpu/device.c \
    runtime/gpu/driver.c \
    runtime/gpu/driver.def \
    runtime/gpu/gpu.h \
    runtime/gpu/modules.c \
    runtime/image.c \
    runtime/image.h

include_HEADERS = runtime/include/simt.h
pkgconfigdir = $(exec_prefix)/lib/pkgconfig
pkgconfig_DATA = runtime/simt.pc

check_PROGRAMS += tests/unit/cache tests/unit/fibers tests/unit/runtime
tests_unit_cache_LDADD = libsimt.a $(RUNTIME_TEST_LIBS)
tests_unit_fibers_LDADD = libsimt.a $(RUNTIME_TEST_LIBS)
tests_unit_runtime_LDADD = libsimt.a $(RUNTIME_TEST_LIBS)
RUNTIME_TEST_LIBS = $(CHECK_LIBS) -lm -lpthread
EXTRA_DIST += tests/unit/kernels.h

## The same tests again, with the portable switch between stacks, and under ThreadSanitizer if that works here.
PORTABLE_CFLAGS = -std=gnu11 $(WARNINGS) -DSIMT_PORTABLE $(THREAD_SANITIZER)
check_LIBRARIES = libportable.a
libportable_a_SOURCES = $(RUNTIME_CORE)
libportable_a_CFLAGS = $(PORTABLE_CFLAGS)
check_PROGRAMS += tests/unit/portable_fibers tests/unit/portable_runtime
tests_unit_portable_fibers_SOURCES = tests/unit/fibers.c
tests_unit_portable_fibers_CFLAGS = $(PORTABLE_CFLAGS)
tests_unit_portable_fibers_LDADD = libportable.a $(RUNTIME_TEST_LIBS)
tests_unit_portable_runtime_SOURCES = tests/unit/runtime.c
tests_unit_portable_runtime_CFLAGS = $(PORTABLE_CFLAGS)
tests_unit_portable_runtime_LDADD = libportable.a $(RUNTIME_TEST_LIBS)
