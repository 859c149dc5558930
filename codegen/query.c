/* Searches, sizes and substitutions, all built on the walker. */
#include "codegen/query.h"

#include "ir/build.h"
#include "ir/builtin.h"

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

void append_conditional_leave(IrModule *module, IrBlock *out, IrPosition position, IrExpr *condition, IrStmt *target)
{
    IrStmt *test = ir_append(module, out, ir_if(module, position, condition));
    ir_append(module, &test->body, ir_leave(module, position, target));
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

bool is_dear(IrExpr *expr, void *context)
{
    (void)context;
    return is_operation(expr, IR_DIVIDE) || is_operation(expr, IR_REMAINDER) ||
           (expr->kind == IR_PURE_BUILTIN && ir_builtin_class(expr->builtin) == IR_CLASS_MATH);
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

void rename_node(IrExpr *expr, void *renaming)
{
    if (is_variable(expr, ((Renaming *)renaming)->old))
        expr->variable = ((Renaming *)renaming)->new;
}

typedef struct {
    IrModule *module;
    const IrVariable *variable;
    const IrExpr *value;
} Substitution;

static IrExpr *substitute_node(IrExpr *expr, void *context)
{
    const Substitution *substitution = context;
    return is_variable(expr, substitution->variable) ? ir_expr_copy(substitution->module, substitution->value)
                                                     : ir_fold(substitution->module, expr);
}

IrExpr *substitute(IrModule *module, const IrExpr *expr, const IrVariable *variable, const IrExpr *value)
{
    return ir_rewrite_expr(ir_expr_copy(module, expr), substitute_node, &(Substitution){module, variable, value});
}

IrExpr *without_locals(IrModule *module, IrExpr *expr, IrBlock before)
{
    enum { LARGEST = 500 };
    expr = ir_expr_copy(module, expr);
    for (int i = before.count - 1; i >= 0; i--) {
        const IrStmt *stmt = before.items[i];
        if (!block_changes(block_slice(before, i, i + 1), expr))
            continue;
        if (stmt->kind != IR_ASSIGN || stmt->place->kind != IR_VARIABLE || expr_size(expr) > LARGEST)
            return NULL;
        expr = substitute(module, expr, stmt->place->variable, stmt->value);
    }
    return expr;
}
