/* A statement as text, for the verifier's messages. Variables and jump targets are numbered in the order in which they
 * appear. */
#include "ir/build.h"
#include "ir/builtin.h"
#include "ir/inspect.h"

#include <inttypes.h>

typedef struct {
    Text *out;
    Map numbers;
} Dump;

const char *ir_operator_spelling(IrOperator op)
{
    static const char *const spellings[] = {
        [IR_ADD] = "+",         [IR_SUBTRACT] = "-",     [IR_MULTIPLY] = "*",    [IR_DIVIDE] = "/",
        [IR_REMAINDER] = "%",   [IR_AND] = "&",          [IR_OR] = "|",          [IR_XOR] = "^",
        [IR_SHIFT_LEFT] = "<<", [IR_SHIFT_RIGHT] = ">>", [IR_EQUAL] = "==",      [IR_NOT_EQUAL] = "!=",
        [IR_LESS] = "<",        [IR_GREATER] = ">",      [IR_LESS_EQUAL] = "<=", [IR_GREATER_EQUAL] = ">=",
        [IR_NEGATE] = "-",      [IR_COMPLEMENT] = "~",   [IR_NOT] = "!",
    };
    return spellings[op];
}

static void dump_type(Text *out, const IrType *type)
{
    switch (type->kind) {
    case IR_VOID: text_add(out, "void"); break;
    case IR_BOOL: text_add(out, "bool"); break;
    case IR_RECORD: text_add(out, type->name ? type->name : "record"); break;
    case IR_POINTER:
        text_add(out, "*");
        dump_type(out, type->target);
        break;
    case IR_ARRAY:
        text_format(out, "[%" PRId64 "]", type->length);
        dump_type(out, type->target);
        break;
    case IR_FUNCTION:
        text_add(out, "(");
        vector_each (parameter, type->parameters) {
            text_add(out, parameter == type->parameters.items ? "" : ", ");
            dump_type(out, *parameter);
        }
        text_add(out, type->is_variadic ? " ...) " : ") ");
        dump_type(out, type->target);
        break;
    default: text_format(out, "%c%d", ir_is_floating(type) ? 'f' : ir_is_signed(type) ? 'i' : 'u', (int)type->size * 8);
    }
}

static int number_of(Dump *dump, const void *node)
{
    if (!map_get(&dump->numbers, node))
        map_put(dump->out->arena, &dump->numbers, node, (void *)(intptr_t)(dump->numbers.count + 1));
    return (int)(intptr_t)map_get(&dump->numbers, node);
}

static void dump_variable(Dump *dump, const IrVariable *variable)
{
    if (variable->symbol)
        text_format(dump->out, "@%s", variable->symbol);
    else
        text_format(dump->out, "%s%%%d", variable->name ? variable->name : "", number_of(dump, variable));
}

static void dump_expr(Dump *dump, const IrExpr *expr);

static void dump_after(Dump *dump, const char *before, const IrExpr *expr)
{
    text_add(dump->out, before);
    if (expr)
        dump_expr(dump, expr);
}

static void dump_arguments(Dump *dump, IrExprList arguments)
{
    text_add(dump->out, "(");
    vector_each (argument, arguments)
        dump_after(dump, argument == arguments.items ? "" : ", ", *argument);
    text_add(dump->out, ")");
}

static void dump_expr(Dump *dump, const IrExpr *expr)
{
    Text *out = dump->out;
    switch (expr->kind) {
    case IR_INTEGER: text_format(out, "%" PRId64, expr->integer); return;
    case IR_FLOATING: text_format(out, "%#.9Lg", expr->floating); return;
    case IR_VARIABLE: dump_variable(dump, expr->variable); return;
    case IR_FUNCTION_ADDRESS: text_format(out, "&@%s", expr->function->symbol); return;
    case IR_ADDRESS: dump_after(dump, "&", expr->left); return;
    case IR_UNARY: dump_after(dump, ir_operator_spelling(expr->op), expr->left); return;
    case IR_MEMBER:
        dump_expr(dump, expr->left);
        text_format(out, ".%s", expr->left->type->fields.items[expr->field].name);
        return;
    case IR_ELEMENT:
        dump_expr(dump, expr->left);
        dump_after(dump, "[", expr->right);
        text_add(out, "]");
        return;
    case IR_PURE_BUILTIN:
        text_add(out, ir_builtin_info(expr->builtin)->name);
        dump_arguments(dump, expr->arguments);
        return;
    case IR_DEREFERENCE: dump_after(dump, "(*", expr->left); break;
    case IR_OFFSET:
    case IR_BINARY:
        dump_after(dump, "(", expr->left);
        text_format(out, " %s ", expr->kind == IR_OFFSET ? "+" : ir_operator_spelling(expr->op));
        dump_expr(dump, expr->right);
        break;
    case IR_CONVERT:
        dump_type(out, expr->type);
        dump_after(dump, "(", expr->left);
        break;
    case IR_SELECT:
        dump_after(dump, "(", expr->condition);
        dump_after(dump, " ? ", expr->left);
        dump_after(dump, " : ", expr->right);
        break;
    }
    text_add(out, ")");
}

static void dump_call(Dump *dump, const IrStmt *stmt)
{
    if (stmt->place) {
        dump_expr(dump, stmt->place);
        text_add(dump->out, " = ");
    }
    text_add(dump->out, stmt->kind == IR_LAUNCH ? "launch " : "");
    text_add(dump->out, stmt->function ? stmt->function->symbol : ir_builtin_info(stmt->builtin)->name);
    dump_after(dump, stmt->builtin && stmt->value ? " under " : "", stmt->value);
    dump_arguments(dump, stmt->arguments);
}

static void dump_head(Dump *dump, const IrStmt *stmt)
{
    Text *out = dump->out;
    switch (stmt->kind) {
    case IR_ASSIGN:
        dump_after(dump, stmt->stores_volatile ? "volatile " : "", stmt->place);
        dump_after(dump, stmt->loads_volatile ? " = volatile " : " = ", stmt->value);
        break;
    case IR_ZERO: dump_after(dump, "zero ", stmt->place); break;
    case IR_DECLARE:
        dump_after(dump, "declare ", stmt->place);
        dump_after(dump, stmt->value ? " of size " : "", stmt->value);
        break;
    case IR_CALL:
    case IR_LAUNCH: dump_call(dump, stmt); break;
    case IR_IF: dump_after(dump, "if ", stmt->value); break;
    case IR_LOOP: text_format(out, "loop L%d", number_of(dump, stmt)); break;
    case IR_SCOPE: text_format(out, "scope L%d", number_of(dump, stmt)); break;
    case IR_LABEL: text_format(out, "label L%d", number_of(dump, stmt)); break;
    case IR_SWITCH:
        text_format(out, "switch L%d", number_of(dump, stmt));
        dump_after(dump, " on ", stmt->value);
        break;
    case IR_LEAVE:
    case IR_GOTO:
        text_format(out, "%s L%d", stmt->kind == IR_GOTO ? "goto" : "leave",
                    stmt->target ? number_of(dump, stmt->target) : 0);
        break;
    case IR_RETURN: dump_after(dump, stmt->value ? "return " : "return", stmt->value); break;
    case IR_THREADS: text_add(out, "threads"); break;
    }
}

void ir_dump_head(Text *out, IrStmt *stmt)
{
    dump_head(&(Dump){.out = out}, stmt);
}
