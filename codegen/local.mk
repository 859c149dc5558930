libcompiler_a_SOURCES += \
    codegen/codegen.c \
    codegen/codegen.h \
    codegen/counted.c \
    codegen/counted.h \
    codegen/effects.c \
    codegen/effects.h \
    codegen/emit.h \
    codegen/emit/block.c \
    codegen/emit/builtin.c \
    codegen/emit/call.c \
    codegen/emit/data.c \
    codegen/emit/debug.c \
    codegen/emit/expr.c \
    codegen/emit/function.c \
    codegen/emit/helpers.c \
    codegen/emit/kernel.c \
    codegen/emit/lines.c \
    codegen/emit/names.c \
    codegen/emit/state.h \
    codegen/emit/stmt.c \
    codegen/emit/type.c \
    codegen/emit/unit.c \
    codegen/layout.c \
    codegen/layout.h \
    codegen/liveness.h \
    codegen/passes.h \
    codegen/query.c \
    codegen/query.h \
    codegen/regions.h \
    codegen/rows.c \
    codegen/rows.h \
    codegen/schedule.h \
    codegen/uniformity.h \
    codegen/waits.c

## Headers that emitted C starts with. Each becomes a string literal, without its comments and empty lines.
EMBEDDED = runtime/abi.inc
BUILT_SOURCES += $(EMBEDDED)
CLEANFILES += $(EMBEDDED)

%.inc: %.h
	$(AM_V_GEN)$(MKDIR_P) $(@D) && \
	sed -e ':open' -e '/\/\*/{/\*\//!{N;b open' -e '};}' -e 's| */\*.*\*/||' -e '/^ *$$/d' \
	    -e 's/[\\"]/\\&/g' -e 's/.*/"&\\n"/' $< >$@
