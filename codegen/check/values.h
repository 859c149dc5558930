/* The expressions of device code, with their companions: see runtime/check/abi.h. */
#ifndef SIMTCC_CODEGEN_CHECK_VALUES_H
#define SIMTCC_CODEGEN_CHECK_VALUES_H

#include "codegen/check/builder.h"
#include "codegen/check/survey.h"

/* One device function as it is rewritten. */
typedef struct {
    CheckBuilder *builder;
    IrModule *module;
    Survey survey;
    IrBlock prologue;
    Map handles;    /* a shared variable, or a local in memory -> the place that holds its tagged address */
    Map companions; /* a variable in registers -> the place of its companion */
    int local_count;

    IrExpr *caller;
    IrExpr *loaded;  /* where a read leaves its taint */
    IrExpr *result;  /* points to the companion of the result */
    IrExpr *decided; /* the taint of its branches, if that goes to its result */

    const IrExpr *blind; /* the read, if any, that the statement only does to keep some of its bits */
} Rewrite;

typedef struct {
    IrExpr *value;
    /* Cheap, and unchanged by the rest of the statement. NULL for a value that is never tainted. */
    const IrExpr *companion;
} Checked;

/* These emit the reads that the expression needs, and take it apart. */
Checked values_rewrite(Rewrite *rewrite, IrExpr *expr);
/* A number that decides something, or any other value. */
IrExpr *values_use(Rewrite *rewrite, IrExpr *expr);
/* The address of a place that is about to be read or written. */
Checked values_accessed(Rewrite *rewrite, IrExpr *place);

/* `flags` are those of the site. */
Checked values_load(Rewrite *rewrite, IrExpr *place, unsigned flags);
void values_store(Rewrite *rewrite, IrExpr *place, Checked stored, unsigned flags);
/* For a place in registers. */
void values_set_companion(Rewrite *rewrite, const IrExpr *place, const IrExpr *companion);

/* A value that nothing is known of: a defined number, or a pointer that is its own origin. */
Checked values_plain(Rewrite *rewrite, IrExpr *value);
const IrExpr *values_companion_or_zero(Rewrite *rewrite, Checked checked);
/* The first taint that is not 0. Either may be NULL. */
const IrExpr *values_either_taint(Rewrite *rewrite, const IrExpr *first, const IrExpr *second);
void values_report_taint(Rewrite *rewrite, const IrExpr *taint, unsigned flags);

#endif
