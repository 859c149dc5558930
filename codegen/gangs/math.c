/* The pure built-ins that have a vector form: a routine in vectors/, or SLEEF's for the same algorithm as its scalar.
 */
#include <string.h>

#include "codegen/gangs/gang.h"
#include "ir/build.h"
#include "ir/builtin.h"

/* These routines are named by the built-in and by the vector type of its first operand. */
static bool has_routine(IrBuiltin builtin, const IrType *type)
{
    switch (builtin) {
    case IR_BUILTIN_SQRT:
    case IR_BUILTIN_FMA:
    case IR_BUILTIN_FABS:
    case IR_BUILTIN_COPYSIGN:
    case IR_BUILTIN_FMIN:
    case IR_BUILTIN_FMAX:
    case IR_BUILTIN_FLOOR:
    case IR_BUILTIN_CEIL:
    case IR_BUILTIN_TRUNC:
    case IR_BUILTIN_RINT:
    case IR_BUILTIN_ROUND:
    case IR_BUILTIN_HALF_TO_FLOAT:
    case IR_BUILTIN_FLOAT_TO_HALF: return true;
    case IR_BUILTIN_EXP:
    case IR_BUILTIN_LOG:
    case IR_BUILTIN_TANH: return type->kind == IR_F32;
    case IR_BUILTIN_POPCOUNT:
    case IR_BUILTIN_LEADING_ZEROS: return !ir_is_signed(type);
    case IR_BUILTIN_REVERSE_BITS: return type->kind == IR_U32;
    case IR_BUILTIN_MULTIPLY_HIGH: return type->size == WORD;
    default: return false;
    }
}

static const char *sleef_routine(Gang *gang, const IrExpr *expr)
{
    const char *stem = ir_builtin_info(expr->builtin)->sleef, *type = vector_type(expr->type);
    if (!stem || gang->widths.packet != AVX2_LANES)
        return NULL;
    const char *accuracy = strchr(stem, '_');
    const char *name = spell(gang, "Sleef_finz_%.*s%s%savx2", (int)(accuracy - stem), stem,
                             is_wide(expr->type) ? "d4" : "f8", accuracy);
    gang->emitter->needs_sleef = true;
    return emit_helper(gang->emitter, name, "%s %s(%s%s%s) __attribute__((const));", type, name, type,
                       expr->arguments.count > 1 ? ", " : "", expr->arguments.count > 1 ? type : "");
}

bool gang_math(Gang *gang, IrExpr *expr, const Vector *operands, Vector *result)
{
    const IrBuiltinInfo *info = ir_builtin_info(expr->builtin);
    const IrType *type = expr->arguments.items[0]->type;
    const char *routine = expr->builtin == IR_BUILTIN_BIT_CAST ? ""
                          : has_routine(expr->builtin, type)
                              ? spell(gang, "%s_%s", vector_type(type), info->name + strlen("__simt_"))
                              : sleef_routine(gang, expr);
    if (!routine) {
        gang_remark(
            gang, spell(gang, "calls %s one thread at a time: it has no vector form", info->name + strlen("__simt_")));
        return false;
    }
    each_part (part, gang, expr->type) {
        const char *const *parts = operands[0].parts, *arguments = parts[part];
        if (is_wide(type) && !is_wide(expr->type))
            arguments = spell(gang, "%s, %s", parts[2 * part], parts[2 * part + 1]);
        for (int i = 1; i < expr->arguments.count; i++)
            arguments = spell(gang, "%s, %s", arguments, operands[i].parts[part]);
        result->parts[part] = spell(gang, "(%s)%s(%s)", vector_type(expr->type), routine, arguments);
    }
    return true;
}
