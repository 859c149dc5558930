## One Makefile for the whole tree. Each folder's local.mk adds to the lists that start here.

WARNINGS = -Wall -Wextra $(WERROR)
AM_CPPFLAGS = -D_GNU_SOURCE -I$(srcdir)
AM_CFLAGS = -std=gnu11 $(WARNINGS) $(SANITIZERS)
AM_YFLAGS = -d -Wall -o y.tab.c
ARFLAGS = cr

## What simtcc needs when it runs. The build folder has the same shape, so the uninstalled program works too.
simthomedir = $(exec_prefix)/lib/simtcc

## The compiler, as a library that the program, the unit tests and the fuzzer share.
noinst_LIBRARIES = libcompiler.a
libcompiler_a_SOURCES =

## The runtime. libtcc has to link it, so it takes no sanitizers and no link-time optimisation.
simthome_LIBRARIES = libsimt.a
libsimt_a_SOURCES =
libsimt_a_CFLAGS = -std=gnu11 $(WARNINGS) -fPIC -ffp-contract=off
$(libsimt_a_OBJECTS): override CFLAGS += -fno-lto -fno-sanitize=all

## "check_PROGRAMS += tests/unit/NAME" builds tests/unit/NAME.c with these libraries and has `make check` run it.
check_PROGRAMS =
LDADD = libcompiler.a libsimt.a $(CHECK_LIBS) -lm -ldl -lpthread

## "PYTHON_TESTS += tests/NAME.py" has it run a script; see tests/harness.py.
PYTHON_TESTS =

noinst_PROGRAMS =
BUILT_SOURCES =
CLEANFILES = include
EXTRA_DIST = docs runtime/include samples scripts
dist_man_MANS = docs/simtcc.1

include support/local.mk
include lexer/local.mk
include parser/local.mk
include sema/local.mk
include ir/local.mk
include lower/local.mk
include codegen/local.mk
include codegen/check/local.mk
include driver/local.mk
include runtime/local.mk
include runtime/check/local.mk
include python/local.mk
include toolkit/local.mk
include tests/local.mk
include bench/local.mk

## Every file under runtime/include is a bundled header.
install-data-local:
	for folder in $$(cd $(srcdir)/runtime && find include -type d); do \
	    $(MKDIR_P) "$(DESTDIR)$(simthomedir)/$$folder" && \
	    find $(srcdir)/runtime/$$folder -maxdepth 1 -type f ! -name '.*' \
	        -exec $(INSTALL_DATA) -t "$(DESTDIR)$(simthomedir)/$$folder" {} + || exit; \
	done

## The folders go too: Python would import an empty one as a module.
uninstall-hook:
	rm -rf $(foreach folder,include bin lib64,"$(DESTDIR)$(simthomedir)/$(folder)")
	rm -rf "$(DESTDIR)$(simtpythondir)/__pycache__"
	rmdir "$(DESTDIR)$(simthomedir)" "$(DESTDIR)$(pkgdatadir)" "$(DESTDIR)$(simtpythondir)" 2>/dev/null || :
