/* Messages in gcc's form, with the source line, a caret and the macro expansions behind it. */
#ifndef SIMTCC_SUPPORT_DIAGNOSTICS_H
#define SIMTCC_SUPPORT_DIAGNOSTICS_H

#include "support/source.h"

#define DIAGNOSTIC_FORMAT __attribute__((format(printf, 3, 4)))

/* An error that repeats an earlier one at the same position is dropped, with its notes. Too many are fatal. */
void diagnose_error(Compilation *compilation, Location location, const char *format, ...) DIAGNOSTIC_FORMAT;
void diagnose_warning(Compilation *compilation, Location location, const char *format, ...) DIAGNOSTIC_FORMAT;
/* Belongs to the error or warning before it. */
void diagnose_note(Compilation *compilation, Location location, const char *format, ...) DIAGNOSTIC_FORMAT;
/* Reports, then unwinds to the compilation's entry point. */
_Noreturn void diagnose_fatal(Compilation *compilation, Location location, const char *format, ...) DIAGNOSTIC_FORMAT;

int diagnostics_error_count(const Compilation *compilation);

#endif
