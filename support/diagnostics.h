/* Messages in gcc's form, with the source line, a caret and the macro expansions behind it. */
#ifndef SIMTCC_SUPPORT_DIAGNOSTICS_H
#define SIMTCC_SUPPORT_DIAGNOSTICS_H

#include <setjmp.h>
#include <stdio.h>

#include "support/map.h"
#include "support/source.h"

typedef struct {
    FILE *stream;
    bool in_colour, without_warnings, warnings_are_errors;
} DiagnosticStyle;

struct Diagnostics {
    DiagnosticStyle style; /* plain text on stderr, until changed */
    int errors;
    Map reported;
    bool dropping_notes;
    Location progress; /* where the work is, for a failure that has no place of its own */
    bool was_fatal;    /* a limit was passed, or the machine failed */
    jmp_buf *unwind;
};

#define DIAGNOSTIC_FORMAT __attribute__((format(printf, 3, 4)))

/* An error that repeats an earlier one at the same position is dropped, with its notes. Too many are fatal. */
void diagnose_error(Compilation *compilation, Location location, const char *format, ...) DIAGNOSTIC_FORMAT;
void diagnose_warning(Compilation *compilation, Location location, const char *format, ...) DIAGNOSTIC_FORMAT;
/* Belongs to the error or warning before it. */
void diagnose_note(Compilation *compilation, Location location, const char *format, ...) DIAGNOSTIC_FORMAT;
/* Reports, then unwinds to the compilation's entry point. */
_Noreturn void diagnose_fatal(Compilation *compilation, Location location, const char *format, ...) DIAGNOSTIC_FORMAT;
/* Unwinds likewise, after an error that has been reported. */
_Noreturn void diagnose_stop(Compilation *compilation);
/* The same, where another attempt would only take as long again. */
_Noreturn void diagnose_stop_at_limit(Compilation *compilation);

/* Fatal too, at the place of `progress`. */
_Noreturn void diagnose_out_of_memory(Compilation *compilation);

int diagnostics_error_count(const Compilation *compilation);

#endif
