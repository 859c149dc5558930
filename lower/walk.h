/* Searches of the typed tree. */
#ifndef SIMTCC_LOWER_WALK_H
#define SIMTCC_LOWER_WALK_H

#include "sema/tree.h"

/* Either function may be NULL. They are called for parents first, and end the search by returning true. */
typedef struct {
    bool (*stmt)(Stmt *stmt, void *context);
    bool (*expr)(Expr *expr, void *context);
    void *context;
} Search;

bool lower_search_stmt(const Search *search, Stmt *stmt);
bool lower_search_expr(const Search *search, Expr *expr);

#endif
