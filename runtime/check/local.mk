libsimt_a_SOURCES += \
    runtime/check/abi.h \
    runtime/check/accesses.c \
    runtime/check/cells.h \
    runtime/check/checker.c \
    runtime/check/checker.h \
    runtime/check/findings.c \
    runtime/check/history.c \
    runtime/check/history.h \
    runtime/check/host.c \
    runtime/check/host.h \
    runtime/check/leftovers.c \
    runtime/check/leftovers.h \
    runtime/check/meetings.c \
    runtime/check/meetings.h \
    runtime/check/objects.c \
    runtime/check/objects.h \
    runtime/check/order.c \
    runtime/check/order.h \
    runtime/check/places.c \
    runtime/check/races.c \
    runtime/check/races.h \
    runtime/check/report.c \
    runtime/check/report.h \
    runtime/check/shadows.c \
    runtime/check/shadows.h \
    runtime/check/shortcuts.h \
    runtime/check/taints.c \
    runtime/check/taints.h \
    runtime/check/variables.c \
    runtime/check/variables.h \
    runtime/check/written.c \
    runtime/check/written.h

check_PROGRAMS += tests/unit/checker
PYTHON_TESTS += tests/debugger.py tests/mutation.py
