/* Statements. Each is added to the block of the current scope. */
#ifndef SIMTCC_SEMA_STATEMENTS_H
#define SIMTCC_SEMA_STATEMENTS_H

#include "sema/state.h"

/* statement.c */
Stmt *statement_create(Sema *sema, StmtKind kind, Location location);
Stmt *statement_add(Sema *sema, StmtKind kind, Location location);
void statement_open_block(Sema *sema, Location location);
/* For what follows a header or parameters, and for braces that the user wrote. */
void statement_open_body(Sema *sema, Location location);
void statement_open_braces(Sema *sema, Location location);
Stmt *statement_close_block(Sema *sema);
/* Closes the block and adds it to the one around it. */
void statement_end_block(Sema *sema);
void statement_expression(Sema *sema, Expr *expr);
Expr *statement_declared_condition(Sema *sema, const Declared *declared);
/* These three start a statement in the block of its header, and open the block of its body. */
Stmt *statement_begin_if(Sema *sema, Expr *condition, bool is_constexpr, Location location);
Stmt *statement_begin_loop(Sema *sema, Expr *condition, Expr *step, int unroll, Location location);
Stmt *statement_begin_switch(Sema *sema, Expr *condition, Location location);
void statement_end_body(Sema *sema, Stmt *statement);
void statement_end_do(Sema *sema, Stmt *loop, Expr *condition);
int statement_unroll_count(Sema *sema, Range count);
/* `low` is NULL for the default. */
void statement_case(Sema *sema, Expr *low, Expr *high, Location location);
void statement_label(Sema *sema, int position);
void statement_goto(Sema *sema, int position);
void statement_break_or_continue(Sema *sema, StmtKind kind, Location location);
void statement_return(Sema *sema, Expr *value, Location location);
void statement_begin_try(Sema *sema, Location location);
/* Closes the block of ({ ... }). */
Expr *statement_block_value(Sema *sema);

/* assembly.c */
void assembly_statement(Sema *sema, Range range);

/* range_for.c */
Stmt *range_for_begin(Sema *sema, Specifiers *specifiers, Declarator *declarator, Expr *range, int unroll);

#endif
