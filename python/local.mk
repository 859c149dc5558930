simtpythondir = $(pythondir)/simtcc
dist_simtpython_DATA = \
    python/simtcc/__init__.py \
    python/simtcc/_compiler.py \
    python/simtcc/_errors.py \
    python/simtcc/_kernels.py \
    python/simtcc/_parameters.py \
    python/simtcc/_runtime.py \
    python/simtcc/py.typed
EXTRA_DIST += python/_backend.py python/pyproject.toml

## The runtime that the module's kernels share. One checks all of its kernels or none, so there are two.
simthome_DATA += libsimt-plain.so libsimt-checked.so
CLEANFILES += libsimt-plain.so libsimt-checked.so
libsimt-%.so: libsimt.a
	$(AM_V_GEN)$(CC) $(LDFLAGS) -shared -Wl,-soname,$@,-S,--whole-archive libsimt.a -Wl,--no-whole-archive -lm -o $@

PYTHON_TESTS += tests/embedding.py
