/* Searches of the typed tree. */
#include "lower/walk.h"

/* Long chains of operators lean to the left, so that side is followed by a loop. */
bool lower_search_expr(const Search *search, Expr *expr)
{
    for (; expr; expr = expr->left) {
        if (search->expr && search->expr(expr, search->context))
            return true;
        if (expr->kind == EXPR_BLOCK && lower_search_stmt(search, expr->block))
            return true;
        if (lower_search_expr(search, expr->condition) || lower_search_expr(search, expr->right))
            return true;
        vector_each (argument, expr->arguments)
            if (lower_search_expr(search, *argument))
                return true;
    }
    return false;
}

bool lower_search_stmt(const Search *search, Stmt *stmt)
{
    for (; stmt; stmt = stmt->otherwise) {
        if (search->stmt && search->stmt(stmt, search->context))
            return true;
        if (stmt->kind == STMT_DECLARE && lower_search_expr(search, stmt->variable->initialiser))
            return true;
        if (stmt->kind == STMT_BLOCK)
            vector_each (inner, stmt->statements)
                if (lower_search_stmt(search, *inner))
                    return true;
        if (lower_search_expr(search, stmt->expr) || lower_search_stmt(search, stmt->body) ||
            lower_search_expr(search, stmt->step))
            return true;
    }
    return false;
}
