VECTOR_OPERATIONS = \
    codegen/gangs/vectors/conversions.h \
    codegen/gangs/vectors/floats.h \
    codegen/gangs/vectors/integers.h \
    codegen/gangs/vectors/neighbours.h \
    codegen/gangs/vectors/packets.h \
    codegen/gangs/vectors/quads.h \
    codegen/gangs/vectors/scattered.h \
    codegen/gangs/vectors/sums.h

libcompiler_a_SOURCES += \
    codegen/codegen.c \
    codegen/codegen.h \
    codegen/counted.c \
    codegen/counted.h \
    codegen/cuda/builtin.c \
    codegen/cuda/coalesce.c \
    codegen/cuda/coalesce.h \
    codegen/cuda/cuda.h \
    codegen/cuda/data.c \
    codegen/cuda/native.c \
    codegen/cuda/rows.c \
    codegen/cuda/state.h \
    codegen/cuda/syntax.c \
    codegen/cuda/unit.c \
    codegen/cuda/walk.h \
    codegen/definitions.c \
    codegen/definitions.h \
    codegen/effects.c \
    codegen/effects.h \
    codegen/emit.h \
    codegen/emit/block.c \
    codegen/emit/builtin.c \
    codegen/emit/call.c \
    codegen/emit/convention.c \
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
    codegen/gangs/accesses.c \
    codegen/gangs/accesses.h \
    codegen/gangs/analysis.c \
    codegen/gangs/analysis.h \
    codegen/gangs/atomics.c \
    codegen/gangs/by_lane.c \
    codegen/gangs/choices.c \
    codegen/gangs/choices.h \
    codegen/gangs/chunks.c \
    codegen/gangs/control.c \
    codegen/gangs/counters.c \
    codegen/gangs/gang.h \
    codegen/gangs/gangs.c \
    codegen/gangs/gangs.h \
    codegen/gangs/guards.c \
    codegen/gangs/lanes.c \
    codegen/gangs/lanes.h \
    codegen/gangs/loads.c \
    codegen/gangs/masks.c \
    codegen/gangs/math.c \
    codegen/gangs/memory.c \
    codegen/gangs/region.c \
    codegen/gangs/region.h \
    codegen/gangs/reuse.c \
    codegen/gangs/rewrites.h \
    codegen/gangs/scalars.c \
    codegen/gangs/shape.c \
    codegen/gangs/shape.h \
    codegen/gangs/spans.c \
    codegen/gangs/stores.c \
    codegen/gangs/streams.c \
    codegen/gangs/strides.c \
    codegen/gangs/tallies.c \
    codegen/gangs/tallies.h \
    codegen/gangs/tuning.h \
    codegen/gangs/turns.c \
    codegen/gangs/unroll.c \
    codegen/gangs/values.c \
    $(VECTOR_OPERATIONS) \
    codegen/gangs/warp.c \
    codegen/gangs/words.c \
    codegen/launches.c \
    codegen/launches.h \
    codegen/layout.c \
    codegen/layout.h \
    codegen/limits.c \
    codegen/limits.h \
    codegen/liveness.c \
    codegen/liveness.h \
    codegen/meetings.c \
    codegen/meetings.h \
    codegen/passing.c \
    codegen/passing.h \
    codegen/passes.h \
    codegen/passes/control.c \
    codegen/passes/inline.c \
    codegen/passes/merge.c \
    codegen/passes/optimise.c \
    codegen/passes/pointers.c \
    codegen/passes/propagate.c \
    codegen/passes/scalarise.c \
    codegen/passes/switch.c \
    codegen/passes/unset.c \
    codegen/passes/webs.c \
    codegen/query.c \
    codegen/query.h \
    codegen/races.c \
    codegen/races.h \
    codegen/regions.h \
    codegen/regions/branches.c \
    codegen/regions/cut.c \
    codegen/regions/former.h \
    codegen/regions/masks.c \
    codegen/regions/regions.c \
    codegen/regions/storage.c \
    codegen/rehearsal.c \
    codegen/rehearsal.h \
    codegen/rows.c \
    codegen/rows.h \
    codegen/schedule.c \
    codegen/schedule.h \
    codegen/solo.c \
    codegen/solo.h \
    codegen/uniformity.c \
    codegen/uniformity.h \
    codegen/unlaunched.c \
    codegen/unlaunched.h \
    codegen/usage.c \
    codegen/usage.h \
    codegen/waits.c

## Headers that emitted C starts with. Each becomes a string literal, without its comments and empty lines.
EMBEDDED = codegen/cuda/walk.inc $(VECTOR_OPERATIONS:.h=.inc) runtime/abi.inc runtime/elementary.inc
BUILT_SOURCES += $(EMBEDDED)
CLEANFILES += $(EMBEDDED)

%.inc: %.h
	$(AM_V_GEN)$(MKDIR_P) $(@D) && \
	sed -e ':open' -e '/\/\*/{/\*\//!{N;b open' -e '};}' -e 's| */\*.*\*/||' -e '/^ *$$/d' \
	    -e 's/[\\"]/\\&/g' -e 's/.*/"&\\n"/' $< >$@
