libcompiler_a_SOURCES += \
    driver/background.c \
    driver/background.h \
    driver/build.c \
    driver/build.h \
    driver/cc.c \
    driver/cc.h \
    driver/dependencies.c \
    driver/dependencies.h \
    driver/elf.c \
    driver/elf.h \
    driver/environment.c \
    driver/environment.h \
    driver/failure.c \
    driver/failure.h \
    driver/home.c \
    driver/home.h \
    driver/input.c \
    driver/input.h \
    driver/options.c \
    driver/options.def \
    driver/options.h \
    driver/output.c \
    driver/output.h \
    driver/process.c \
    driver/process.h \
    driver/rebuild.c \
    driver/rebuild.h \
    driver/run.c \
    driver/run.h \
    driver/scratch.c \
    driver/scratch.h \
    driver/shelter.c \
    driver/shelter.h \
    driver/tcc.c \
    driver/tcc.h \
    driver/temporary.c \
    driver/temporary.h \
    driver/tiers.c \
    driver/tiers.h \
    driver/translate.c \
    driver/translate.h \
    driver/words.c \
    driver/words.h

AM_CPPFLAGS += -DSIMTCC_HOME='"$(simthomedir)"' -DSIMTCC_MULTIARCH='"$(MULTIARCH)"'

## A program that -run loads finds the runtime and libm in simtcc itself, and sees nothing of the compiler.
bin_PROGRAMS = simtcc
simtcc_SOURCES = driver/main.c
simtcc_DEPENDENCIES = libcompiler.a libsimt.a
simtcc_LDFLAGS = -Wl,--export-dynamic,--exclude-libs,libcompiler.a:libtcc.a
simtcc_LDFLAGS += -Wl,--whole-archive,libsimt.a,--no-whole-archive -Wl,--push-state,--no-as-needed,-lm,--pop-state
simtcc_LDADD = libcompiler.a -ldl -lpthread

## The names that each implicit header declares; see lexer/demand.c.
noinst_PROGRAMS += driver/indexer
driver_indexer_LDADD = libcompiler.a
simthome_DATA = implicit.index
CLEANFILES += implicit.index
implicit.index: driver/indexer$(EXEEXT) $(shell find $(srcdir)/runtime/include -type f)
	@test -d include || $(LN_S) -f $(srcdir)/runtime/include include
	$(AM_V_GEN)driver/indexer >$@.new && mv $@.new $@

## Debian's libtcc.a exports its internals, under names such as `preprocess`. This copy shows only its API.
libcompiler_a_LIBADD = driver/libtcc.o
CLEANFILES += driver/libtcc.o
driver/libtcc.o: driver/$(am__dirstamp)
	$(AM_V_GEN)$(CC) -r -nostdlib -Wl,-u,tcc_new $(LDFLAGS) -ltcc -o $@ && $(OBJCOPY) -w -G 'tcc_*' $@

PYTHON_TESTS += tests/tiers.py
