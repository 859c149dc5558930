/* The shape of every value in a region, and the statements at which the lanes of a gang may part. */
#ifndef SIMTCC_CODEGEN_GANGS_ANALYSIS_H
#define SIMTCC_CODEGEN_GANGS_ANALYSIS_H

#include "codegen/gangs/lanes.h"
#include "codegen/gangs/shape.h"

enum { MAX_OPERANDS = 3, GUESSED_DIVIDEND_LIMIT = INT32_MAX - 2 * WARP_LANES };

typedef struct {
    IrModule *module;
    const LaneCode *code;
    Widths widths;
    Shape block_dim_x;
    Map variables; /* IrVariable -> Shape */
    Map exprs, facts, guesses, definitions;
    Map streams; /* the loads that prefetch for later gangs */
    int round;   /* shapes of expressions from earlier ones are stale */
} Analysis;

enum {
    /* An IF whose lanes may disagree; a LEAVE that only some lanes of its target may take; a SCOPE or LOOP that has
     * such a LEAVE; or an assignment that must keep the old value in the lanes that wait. */
    FACT_MASKED = 1 << 0,
    FACT_LOSES_LANES = 1 << 1, /* a masked LEAVE goes from it to an outer target */
};

Analysis *analysis_create(IrModule *module, const LaneCode *code, Widths widths);
void analysis_set_parameter(Analysis *analysis, const IrVariable *parameter, Shape shape);
void analysis_run(Analysis *analysis);
/* Runs it again, on guesses: that the lanes agree at each test of their indices and on each quotient of them, and that
 * no index is clamped, until the first effect or loop. Up to there a gang can start again in other code. Returns
 * whether it made any. */
bool analysis_guess(Analysis *analysis);

const Shape *analysis_shape(Analysis *analysis, IrExpr *expr);
Shape analysis_address(Analysis *analysis, IrExpr *place);
bool analysis_has(const Analysis *analysis, const IrStmt *stmt, unsigned fact);
/* Whether a division's shape rests on a guess, and the arm that a SELECT is guessed to take, or NULL. */
bool analysis_guessed_quotient(Analysis *analysis, IrExpr *expr);
IrExpr *analysis_guessed_arm(const Analysis *analysis, const IrExpr *expr);
/* Of the result of a ballot or a shuffle. */
bool analysis_call_is_uniform(Analysis *analysis, const IrStmt *call);
/* Whether `expr` is a local or a parameter, as opposed to memory or a value. */
bool analysis_is_register(const Analysis *analysis, const IrExpr *expr);

#endif
