TESTS = $(PYTHON_TESTS) $(check_PROGRAMS)
TEST_EXTENSIONS = .py
PY_LOG_COMPILER = $(PYTHON) -B

PYTHON_TESTS += \
    tests/aliasing.py \
    tests/calling.py \
    tests/command.py \
    tests/conformance.py \
    tests/cuda.py \
    tests/differential.py \
    tests/documents.py \
    tests/installation.py \
    tests/gangs.py \
    tests/schedules.py
EXTRA_DIST += $(PYTHON_TESTS) tests/conformance tests/generators tests/harness.py tests/project tests/unit/unit.h

EXTRA_DIST += tests/gpu.py
.PHONY: check-gpu
check-gpu: all
	$(PYTHON) -B $(srcdir)/tests/gpu.py

EXTRA_DIST += tests/fuzz/include tests/fuzzing.py
if FUZZER
noinst_PROGRAMS += tests/fuzz/translate
tests_fuzz_translate_SOURCES = tests/fuzz/mutator.c tests/fuzz/translate.c
tests_fuzz_translate_LDFLAGS = -fsanitize=fuzzer
PYTHON_TESTS += tests/fuzzing.py
endif

distclean-local:
	rm -rf fuzz-corpus fuzz-corpus.dictionary

## For scripts/lint, which names the sources.
TIDIED =
tidy: $(TIDIED:%=tidy/%)
tidy/%: $(BUILT_SOURCES)
	clang-tidy --quiet $(srcdir)/$* -- $(DEFS) -I. $(AM_CPPFLAGS) -std=gnu11
.PHONY: tidy
