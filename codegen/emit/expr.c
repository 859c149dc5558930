/* Expressions, with no more parentheses than C needs. tcc miscompiles truth values and ?: inside larger expressions,
 * so for it each of those is first computed into a variable. */
#include "codegen/emit/state.h"
#include "ir/inspect.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Bitwise operators and shifts share a level, and get the parentheses that a reader expects. */
typedef enum { LEVEL_ANY, LEVEL_BITS, LEVEL_COMPARISON, LEVEL_SUM, LEVEL_PRODUCT, LEVEL_PREFIX, LEVEL_POSTFIX } Level;

/* Deeper operands go into variables: C compilers limit nesting. */
enum { DEEPEST_NESTING = 48 };

typedef struct {
    Emitter *emitter;
    Text text;
    int depth;
} Writer;

static void write_expr(Writer *writer, const IrExpr *expr, Level level);

static void add(Writer *writer, const char *string)
{
    text_add(&writer->text, string);
}

static const char *spell_integer(Emitter *emitter, const IrExpr *constant)
{
    int64_t value = constant->integer;
    switch (constant->type->kind) {
    case IR_POINTER: return spell(emitter, "((%s)%luul)", emit_type(emitter, constant->type), value);
    case IR_U32: return spell(emitter, value > UINT16_MAX ? "%#lxu" : "%luu", value);
    case IR_U64: return spell(emitter, (uint64_t)value > UINT32_MAX ? "%#lxul" : "%luul", value);
    case IR_I64: return value == INT64_MIN ? "(-0x7fffffffffffffffl - 1)" : spell(emitter, "%ldl", value);
    default: return value == INT32_MIN ? "(-0x7fffffff - 1)" : spell(emitter, "%ld", value);
    }
}

/* Short if that reads back as the same value. */
static const char *spell_floating(Emitter *emitter, const IrExpr *constant)
{
    IrTypeKind kind = constant->type->kind;
    long double value = constant->floating;
    char *digits = spell(emitter, "%.*Lg", kind == IR_F32 ? 6 : 15, value);
    if ((kind == IR_F32   ? strtof(digits, NULL)
         : kind == IR_F64 ? strtod(digits, NULL)
                          : strtold(digits, NULL)) != value)
        digits = spell(emitter, "%.*Lg", kind == IR_F32 ? 9 : kind == IR_F64 ? 17 : 36, value);
    char *comma = strchr(digits, ','); /* the running program may have set a locale */
    if (comma)
        *comma = '.';
    return spell(emitter, "%s%s%s", digits, strpbrk(digits, ".e") ? "" : ".0",
                 kind == IR_F32   ? "f"
                 : kind == IR_F64 ? ""
                                  : "l");
}

const char *emit_constant(Emitter *emitter, const IrExpr *constant)
{
    return constant->kind == IR_INTEGER ? spell_integer(emitter, constant) : spell_floating(emitter, constant);
}

static void write_constant(Writer *writer, const IrExpr *constant)
{
    Emitter *emitter = writer->emitter;
    if (constant->kind == IR_INTEGER || isfinite(constant->floating)) {
        add(writer, emit_constant(emitter, constant));
        return;
    }
    IrModule *module = emitter->module;
    IrType *type = constant->type->kind == IR_F32 ? constant->type : ir_type(module, IR_F64);
    text_format(&writer->text, "%s%s(%#lx)", type == constant->type ? "" : "(long double)",
                emit_bit_cast_helper(emitter, type, ir_type_integer(module, type->size, false)),
                ir_floating_bits(constant));
}

static bool is_truth_value(const IrExpr *expr)
{
    return (expr->kind == IR_BINARY && ir_is_comparison(expr->op)) || (expr->kind == IR_UNARY && expr->op == IR_NOT) ||
           (expr->kind == IR_CONVERT && expr->type->kind == IR_BOOL);
}

static Level level_of(const IrExpr *expr)
{
    switch (expr->kind) {
    case IR_INTEGER: return ir_is_signed(expr->type) && expr->integer < 0 ? LEVEL_PREFIX : LEVEL_POSTFIX;
    case IR_FLOATING: return signbit(expr->floating) || !isfinite(expr->floating) ? LEVEL_PREFIX : LEVEL_POSTFIX;
    case IR_DEREFERENCE: return expr->left->kind == IR_OFFSET && !expr->is_unaligned ? LEVEL_POSTFIX : LEVEL_PREFIX;
    case IR_ADDRESS:
    case IR_FUNCTION_ADDRESS:
    case IR_UNARY: return LEVEL_PREFIX;
    case IR_CONVERT: return expr->type->kind == IR_BOOL ? LEVEL_COMPARISON : LEVEL_PREFIX;
    case IR_OFFSET: return LEVEL_SUM;
    case IR_BINARY:
        return expr->op <= IR_SUBTRACT      ? LEVEL_SUM
               : expr->op <= IR_REMAINDER   ? LEVEL_PRODUCT
               : ir_is_comparison(expr->op) ? LEVEL_COMPARISON
                                            : LEVEL_BITS;
    case IR_SELECT: return LEVEL_ANY;
    default: return LEVEL_POSTFIX;
    }
}

static void write_variable(Writer *writer, IrVariable *variable)
{
    Emitter *emitter = writer->emitter;
    if (variable->storage == IR_PER_THREAD)
        text_format(&writer->text, "%s[simt_tid]", emit_variable_name(emitter, variable));
    else if (!emit_is_indirect(emitter, variable))
        add(writer, ir_is_automatic(variable) || variable->storage == IR_PER_BLOCK
                        ? emit_variable_name(emitter, variable)
                        : emit_static_place(emitter, variable));
    else if (variable->type->kind == IR_ARRAY)
        text_format(&writer->text, "(*(%s *)%s)", emit_type(emitter, variable->type),
                    emit_variable_name(emitter, variable));
    else
        text_format(&writer->text, "(*%s)", emit_variable_name(emitter, variable));
}

static void write_subscript(Writer *writer, const IrExpr *index)
{
    add(writer, "[");
    write_expr(writer, index, LEVEL_ANY);
    add(writer, "]");
}

static void write_dereference(Writer *writer, const IrExpr *expr)
{
    if (level_of(expr) == LEVEL_POSTFIX) {
        write_expr(writer, expr->left->left, LEVEL_POSTFIX);
        write_subscript(writer, expr->left->right);
        return;
    }
    add(writer, "*");
    if (expr->is_unaligned)
        text_format(&writer->text, "(%s *)", emit_unaligned_type(writer->emitter, expr->type));
    write_expr(writer, expr->left, LEVEL_PREFIX);
}

static void write_member(Writer *writer, const IrExpr *expr)
{
    const IrExpr *record = expr->left;
    bool has_arrow = record->kind == IR_DEREFERENCE && !record->is_unaligned && record->left->kind != IR_OFFSET;
    emit_type(writer->emitter, record->type);
    write_expr(writer, has_arrow ? record->left : record, LEVEL_POSTFIX);
    add(writer, has_arrow ? "->" : ".");
    add(writer, emit_field_name(writer->emitter, &record->type->fields.items[expr->field]));
}

/* Programs run on from a row or a member into the next, as in `m[0][i]`. nvcc lets them, but gcc trusts the length. */
static bool may_run_on(const IrExpr *element)
{
    return (element->left->kind == IR_ELEMENT || element->left->kind == IR_MEMBER) &&
           element->right->kind != IR_INTEGER;
}

static void write_element(Writer *writer, const IrExpr *expr)
{
    const IrExpr *array = expr->left;
    bool is_by_pointer = may_run_on(expr) && !writer->emitter->is_cuda && !writer->emitter->options->for_libtcc;
    add(writer, is_by_pointer ? "(&" : "");
    if (array->kind == IR_VARIABLE && !writer->emitter->is_cuda && emit_is_indirect(writer->emitter, array->variable))
        add(writer, emit_variable_name(writer->emitter, array->variable));
    else
        write_expr(writer, array, LEVEL_POSTFIX);
    add(writer, is_by_pointer ? "[0])" : "");
    write_subscript(writer, expr->right);
}

static void write_function_address(Writer *writer, const IrExpr *expr)
{
    Emitter *emitter = writer->emitter;
    text_format(&writer->text, "(%s)", emit_type(emitter, expr->type));
    if (emitter->options->only_kernel)
        add(writer, emit_slot(emitter, layout_slot(emitter->state->layout, expr->function)));
    else
        text_format(&writer->text, "&%s", emit_use_function(emitter, expr->function));
}

static void write_unary(Writer *writer, const IrExpr *expr)
{
    if (expr->type->size < 4 && expr->op != IR_NOT)
        text_format(&writer->text, "(%s)", emit_type(writer->emitter, expr->type));
    add(writer, ir_operator_spelling(expr->op));
    write_expr(writer, expr->left, expr->op == IR_NEGATE ? LEVEL_POSTFIX : LEVEL_PREFIX);
}

static void write_binary(Writer *writer, const IrExpr *expr)
{
    Level level = level_of(expr), right_level = level == LEVEL_BITS ? LEVEL_PRODUCT : level + 1;
    write_expr(writer, expr->left, level >= LEVEL_SUM ? level : right_level);
    text_format(&writer->text, " %s ", expr->kind == IR_OFFSET ? "+" : ir_operator_spelling(expr->op));
    write_expr(writer, expr->right, right_level);
}

static void write_convert(Writer *writer, const IrExpr *expr)
{
    const IrType *to = expr->type, *from = expr->left->type;
    if (to->kind == IR_BOOL) {
        write_expr(writer, expr->left, LEVEL_SUM);
        add(writer, " != 0");
        return;
    }
    text_format(&writer->text, "(%s)", emit_type(writer->emitter, expr->type));
    if ((to->kind == IR_POINTER || from->kind == IR_POINTER) && to->size != from->size)
        add(writer, "(long)");
    /* tcc forgets to clear the sign bits. */
    bool is_masked = writer->emitter->options->for_libtcc && to->kind == IR_U16 && from->kind == IR_I8;
    add(writer, is_masked ? "(" : "");
    write_expr(writer, expr->left, LEVEL_PREFIX);
    add(writer, is_masked ? " & 0xffff)" : "");
}

static void write_select(Writer *writer, const IrExpr *expr)
{
    write_expr(writer, expr->condition, LEVEL_COMPARISON);
    add(writer, " ? ");
    write_expr(writer, expr->left, LEVEL_BITS);
    add(writer, " : ");
    write_expr(writer, expr->right, LEVEL_BITS);
}

static void write_node(Writer *writer, const IrExpr *expr)
{
    switch (expr->kind) {
    case IR_INTEGER:
    case IR_FLOATING: write_constant(writer, expr); break;
    case IR_VARIABLE: write_variable(writer, expr->variable); break;
    case IR_DEREFERENCE: write_dereference(writer, expr); break;
    case IR_MEMBER: write_member(writer, expr); break;
    case IR_ELEMENT: write_element(writer, expr); break;
    case IR_ADDRESS:
        add(writer, "&");
        write_expr(writer, expr->left, LEVEL_PREFIX);
        break;
    case IR_FUNCTION_ADDRESS: write_function_address(writer, expr); break;
    case IR_UNARY: write_unary(writer, expr); break;
    case IR_OFFSET:
    case IR_BINARY: write_binary(writer, expr); break;
    case IR_CONVERT: write_convert(writer, expr); break;
    case IR_SELECT: write_select(writer, expr); break;
    case IR_PURE_BUILTIN: add(writer, emit_pure_builtin(writer->emitter, expr)); break;
    }
}

static void write_helper_call(Writer *writer, const char *helper, const IrExpr *expr)
{
    text_format(&writer->text, "%s(", helper);
    write_expr(writer, expr->left, LEVEL_ANY);
    if (expr->right) {
        add(writer, ", ");
        write_expr(writer, expr->right, LEVEL_ANY);
    }
    add(writer, ")");
}

static const char *select_by_branch(Emitter *emitter, const IrExpr *expr)
{
    const char *condition = emit_condition(emitter, expr->condition);
    const char *left = emit_value(emitter, expr->left), *right = emit_value(emitter, expr->right);
    const char *name = emit_fresh_name(emitter, NULL);
    emit_line(emitter, "%s;", emit_declarator(emitter, expr->type, name));
    emit_line(emitter, "if (%s) %s = %s; else %s = %s;", condition, name, left, name, right);
    return name;
}

/* The C for `expr`, if it is not to be written in place. */
static const char *replacement(Writer *writer, const IrExpr *expr)
{
    Emitter *emitter = writer->emitter;
    const char *hooked = emitter->hooks.expr ? emitter->hooks.expr(emitter, expr) : NULL;
    if (hooked)
        return hooked;
    if (emitter->options->for_libtcc && expr->kind == IR_SELECT)
        return select_by_branch(emitter, expr);
    bool is_nested_truth = emitter->options->for_libtcc && writer->depth && is_truth_value(expr);
    if (is_nested_truth || (writer->depth > DEEPEST_NESTING && expr->left && !ir_is_place(expr)))
        return emit_temporary(emitter, expr);
    return NULL;
}

static void write_expr(Writer *writer, const IrExpr *expr, Level level)
{
    const char *other = replacement(writer, expr);
    if (other) {
        add(writer, other);
        return;
    }
    const char *helper = emit_operator_helper(writer->emitter, expr);
    bool has_parentheses = !helper && level_of(expr) < level;
    writer->depth++;
    if (has_parentheses)
        add(writer, "(");
    if (helper)
        write_helper_call(writer, helper, expr);
    else
        write_node(writer, expr);
    if (has_parentheses)
        add(writer, ")");
    writer->depth--;
}

static const char *spell_expr(Emitter *emitter, const IrExpr *expr, Level level, int depth)
{
    Writer writer = {emitter, {.arena = emitter->arena}, depth};
    write_expr(&writer, expr, level);
    return text_string(&writer.text);
}

const char *emit_expr(Emitter *emitter, const IrExpr *expr)
{
    return spell_expr(emitter, expr, LEVEL_POSTFIX, 1);
}

const char *emit_value(Emitter *emitter, const IrExpr *expr)
{
    return spell_expr(emitter, expr, LEVEL_ANY, 1);
}

const char *emit_condition(Emitter *emitter, const IrExpr *expr)
{
    return spell_expr(emitter, expr, LEVEL_ANY, 0);
}

const char *emit_address(Emitter *emitter, const IrExpr *place)
{
    return spell(emitter, "&%s", spell_expr(emitter, place, LEVEL_PREFIX, 1));
}

const char *emit_temporary(Emitter *emitter, const IrExpr *expr)
{
    const char *value = emit_condition(emitter, expr), *name = emit_fresh_name(emitter, NULL);
    IrType *type = expr->type->kind == IR_BOOL ? ir_type(emitter->module, IR_I32) : expr->type;
    emit_line(emitter, "%s = %s;", emit_declarator(emitter, type, name), value);
    return name;
}
