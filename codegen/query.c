/* Searches, sizes and substitutions, all built on the walker. */
#include "codegen/query.h"

#include "ir/build.h"

static void count_expr(IrExpr *expr, void *count)
{
    (void)expr;
    ++*(int *)count;
}

static void count_stmt(IrStmt *stmt, void *count)
{
    enum { CASE_SIZE = 4 }; /* that of its test */
    *(int *)count += (stmt->kind != IR_DECLARE) + stmt->cases.count * CASE_SIZE;
}

int expr_size(IrExpr *expr)
{
    int count = 0;
    ir_visit_expr(expr, count_expr, &count);
    return count;
}

int block_size(IrBlock block)
{
    int count = 0;
    ir_visit_stmts(block, count_stmt, &count);
    ir_visit_exprs(block, count_expr, &count);
    return count;
}

static bool has_kind(IrStmt *stmt, void *kind)
{
    return stmt->kind == *(IrStmtKind *)kind;
}

bool block_has(IrBlock block, IrStmtKind kind)
{
    return ir_find_in_block(block, has_kind, &kind);
}

typedef struct {
    IrExprTest *test;
    void *context;
    IrExpr *found;
} Search;

static bool search_stmt(IrStmt *stmt, void *context)
{
    Search *search = context;
    ir_each_expr (expr, stmt)
        if ((search->found = ir_find_expr(*expr, search->test, search->context)))
            return true;
    return false;
}

IrExpr *block_find_expr(IrBlock block, IrExprTest *test, void *context)
{
    Search search = {test, context, NULL};
    ir_find_in_block(block, search_stmt, &search);
    return search.found;
}

static bool names_variable(IrExpr *expr, void *variable)
{
    return is_variable(expr, variable);
}

bool block_mentions(IrBlock block, const IrVariable *variable)
{
    return block_find_expr(block, names_variable, (void *)variable);
}

static bool names_builtin(IrExpr *expr, void *builtin)
{
    return is_builtin(expr, *(IrBuiltin *)builtin);
}

bool block_uses_builtin(IrBlock block, IrBuiltin builtin)
{
    return block_find_expr(block, names_builtin, &builtin);
}

bool expr_uses_builtin(IrExpr *expr, IrBuiltin builtin)
{
    return ir_find_expr(expr, names_builtin, &builtin);
}

int block_count_leaves(IrBlock block, const IrStmt *target)
{
    int count = 0;
    vector_each (stmt, block) {
        count += (*stmt)->kind == IR_LEAVE && (*stmt)->target == target;
        ir_each_block (inner, *stmt)
            count += block_count_leaves(*inner, target);
    }
    return count;
}

IrStmt *conditional_leave_target(const IrStmt *stmt)
{
    bool matches = stmt->kind == IR_IF && !stmt->otherwise.count && stmt->body.count == 1;
    return matches && stmt->body.items[0]->kind == IR_LEAVE ? stmt->body.items[0]->target : NULL;
}

typedef struct {
    Arena *arena;
    IrBlock whole;
    IrStmtTest *test;
    void *context;
    Map labels; /* those of `whole`, once a goto is met */
} ExitSearch;

static void note_label(IrStmt *stmt, void *context)
{
    ExitSearch *search = context;
    if (stmt->kind == IR_LABEL)
        map_put(search->arena, &search->labels, stmt, stmt);
}

static bool is_exit(ExitSearch *search, const Enclosing *around, const IrStmt *stmt)
{
    if (stmt->kind == IR_GOTO && !search->labels.count)
        ir_visit_stmts(search->whole, note_label, search);
    if (stmt->kind == IR_GOTO)
        return !map_get(&search->labels, stmt->target);
    if (stmt->kind != IR_LEAVE)
        return stmt->kind == IR_RETURN;
    while (around && around->stmt != stmt->target)
        around = around->outer;
    return !around;
}

static IrStmt *find_exit(ExitSearch *search, const Enclosing *around, IrBlock block)
{
    vector_each (slot, block) {
        IrStmt *stmt = *slot;
        if (is_exit(search, around, stmt) && (!search->test || search->test(stmt, search->context)))
            return stmt;
        ir_each_block (nested, stmt) {
            IrStmt *found = find_exit(search, &(Enclosing){around, stmt, nested}, *nested);
            if (found)
                return found;
        }
    }
    return NULL;
}

IrStmt *block_find_exit(IrModule *module, IrBlock block, IrStmtTest *test, void *context)
{
    return find_exit(&(ExitSearch){ir_arena(module), block, test, context, {0}}, NULL, block);
}

bool stmt_jumps_out(IrModule *module, IrStmt *stmt)
{
    return block_find_exit(module, ir_block_of(&stmt), NULL, NULL);
}

static bool writes(IrStmt *stmt, void *variable)
{
    return stmt->place && ir_place_variable(stmt->place) == variable;
}

bool stmt_assigns(IrStmt *stmt, const IrVariable *variable)
{
    return ir_find_stmt(stmt, writes, (void *)variable);
}

static bool is_written_in(IrExpr *expr, void *block)
{
    return expr->kind == IR_VARIABLE && ir_find_in_block(*(IrBlock *)block, writes, expr->variable);
}

bool block_changes(IrBlock block, IrExpr *expr)
{
    return ir_find_expr(expr, is_written_in, &block);
}

static bool address_reads_memory(IrExpr *place)
{
    if (place->kind == IR_VARIABLE)
        return false;
    if (place->kind == IR_DEREFERENCE)
        return expr_reads_memory(place->left);
    return address_reads_memory(place->left) || (place->right && expr_reads_memory(place->right));
}

bool expr_reads_memory(IrExpr *expr)
{
    if (expr->kind == IR_ADDRESS)
        return address_reads_memory(expr->left);
    if (expr->kind == IR_MEMBER)
        return expr_reads_memory(expr->left);
    if (ir_is_place(expr))
        return expr->kind != IR_VARIABLE ||
               !(ir_is_automatic(expr->variable) || expr->variable->storage == IR_PER_BLOCK);
    ir_each_operand (operand, expr)
        if (expr_reads_memory(*operand))
            return true;
    return false;
}

bool points_to_shared(const IrExpr *pointer)
{
    while (pointer->kind == IR_OFFSET || pointer->kind == IR_CONVERT)
        pointer = pointer->left;
    if (pointer->kind != IR_ADDRESS)
        return false;
    const IrExpr *root = ir_place_root(pointer->left);
    if (root->kind == IR_DEREFERENCE)
        return points_to_shared(root->left);
    return root->variable->storage == IR_SHARED || root->variable->storage == IR_DYNAMIC_SHARED;
}

IrExpr *strip_conversions(IrExpr *expr)
{
    while (expr->kind == IR_CONVERT && ir_is_integer(expr->type) && expr->type->size >= expr->left->type->size &&
           ir_is_integer(expr->left->type) && expr->left->type->size >= 4)
        expr = expr->left;
    return expr;
}

IrExpr *mirrored(IrModule *module, IrExpr *comparison)
{
    static const IrOperator mirrors[] = {
        [IR_EQUAL] = IR_EQUAL,  [IR_NOT_EQUAL] = IR_NOT_EQUAL,      [IR_LESS] = IR_GREATER,
        [IR_GREATER] = IR_LESS, [IR_LESS_EQUAL] = IR_GREATER_EQUAL, [IR_GREATER_EQUAL] = IR_LESS_EQUAL,
    };
    return ir_binary(module, mirrors[comparison->op], comparison->right, comparison->left);
}

IrExpr *pin_value(IrModule *module, IrFunction *function, IrBlock *out, IrPosition position, IrExpr *value)
{
    if (ir_is_constant(value))
        return value;
    IrVariable *saved = ir_local_create(module, function, NULL, value->type);
    ir_append(module, out, ir_assign(module, position, ir_variable(module, saved), value));
    return ir_variable(module, saved);
}

/* Definitions */

static void note_write(Definitions *definitions, IrVariable *variable, IrStmt *definition)
{
    bool is_first = !map_get(&definitions->written, variable);
    map_put(definitions->arena, &definitions->written, variable, variable);
    map_put(definitions->arena, &definitions->sole, variable, is_first ? definition : NULL);
}

static void note_stmt(IrStmt *stmt, void *definitions)
{
    IrVariable *variable = stmt->place && stmt->kind != IR_DECLARE ? ir_place_variable(stmt->place) : NULL;
    if (variable)
        note_write(definitions, variable,
                   stmt->kind == IR_ASSIGN && stmt->place->kind == IR_VARIABLE && variable->storage == IR_LOCAL ? stmt
                                                                                                                : NULL);
}

static void note_address(IrExpr *expr, void *definitions)
{
    if (expr->kind == IR_ADDRESS && ir_place_variable(expr->left))
        note_write(definitions, ir_place_variable(expr->left), NULL);
}

Definitions definitions_in(IrModule *module, IrBlock block)
{
    Definitions definitions = {.arena = ir_arena(module)};
    ir_visit_stmts(block, note_stmt, &definitions);
    ir_visit_exprs(block, note_address, &definitions);
    return definitions;
}

typedef struct {
    IrModule *module;
    const IrVariable *variable;
    IrBuiltin builtin;
    const IrExpr *value;
} Substitution;

static IrExpr *substitute_node(IrExpr *expr, void *context)
{
    const Substitution *substitution = context;
    bool matches =
        substitution->variable ? is_variable(expr, substitution->variable) : is_builtin(expr, substitution->builtin);
    return matches ? ir_expr_copy(substitution->module, substitution->value) : ir_fold(substitution->module, expr);
}

IrExpr *substitute(IrModule *module, const IrExpr *expr, const IrVariable *variable, const IrExpr *value)
{
    return ir_rewrite_expr(ir_expr_copy(module, expr), substitute_node,
                           &(Substitution){module, variable, .value = value});
}

IrExpr *substitute_builtin(IrModule *module, const IrExpr *expr, IrBuiltin builtin, const IrExpr *value)
{
    return ir_rewrite_expr(ir_expr_copy(module, expr), substitute_node, &(Substitution){module, NULL, builtin, value});
}

static IrExpr *expand(IrModule *module, const Definitions *definitions, IrExpr *expr, int *budget)
{
    if (--*budget < 0)
        return NULL;
    if (ir_is_place(expr)) {
        const IrStmt *definition = expr->kind == IR_VARIABLE ? map_get(&definitions->sole, expr->variable) : NULL;
        if (definition)
            return expand(module, definitions, definition->value, budget);
        const IrVariable *variable = ir_place_variable(expr);
        bool is_fixed = variable && variable->storage == IR_PARAMETER && !expr_reads_memory(expr) &&
                        !map_get(&definitions->written, variable);
        return is_fixed ? ir_expr_copy(module, expr) : NULL;
    }
    if (expr->kind == IR_ADDRESS)
        return NULL;
    IrExpr *copy = ir_expr_copy(module, expr);
    ir_each_operand (operand, copy)
        if (!(*operand = expand(module, definitions, *operand, budget)))
            return NULL;
    return ir_fold(module, copy);
}

IrExpr *expand_from_launch(IrModule *module, const Definitions *definitions, IrExpr *expr)
{
    int budget = 100;
    return expand(module, definitions, expr, &budget);
}
