/* Built-ins, as CUDA's own functions. */
#include "codegen/cuda/state.h"

#define HELPER "static __device__ __forceinline__ "

/* The driver gives a cooperative launch a word that starts as 0, and its address in two registers. The blocks' shares
 * add up to the top bit, so that flips when the last of them arrives. */
static const char grid_sync[] =
    "static __device__ void simt_grid_sync()\n{\n"
    "    unsigned high, low;\n"
    "    asm(\"mov.u32 %0, %%envreg1; mov.u32 %1, %%envreg2;\" : \"=r\"(high), \"=r\"(low));\n"
    "    if (!high && !low) ::__trap();\n"
    "    unsigned *word = (unsigned *)((unsigned long)high << 32 | low) + 1;\n"
    "    ::__syncthreads();\n"
    "    if (!(threadIdx.x | threadIdx.y | threadIdx.z)) {\n"
    "        unsigned others = gridDim.x * gridDim.y * gridDim.z - 1;\n"
    "        ::__threadfence();\n"
    "        unsigned before = ::atomicAdd(word, blockIdx.x | blockIdx.y | blockIdx.z ? 1 : 0x80000000 - others);\n"
    "        while ((int)(before ^ *(volatile unsigned *)word) >= 0) {}\n"
    "        ::__threadfence();\n"
    "    }\n"
    "    ::__syncthreads();\n}";

const char *cuda_bit_cast(Emitter *emitter, const char *type, const char *value)
{
    emit_helper(emitter, "simt_as",
                "template <class To, class From> " HELPER
                "To simt_as(From x) { To y; ::memcpy(&y, &x, sizeof y); return y; }");
    return spell(emitter, "simt_as<%s>(%s)", type, value);
}

static const char *spell_arguments(Emitter *emitter, IrExprList arguments)
{
    Text list = {.arena = emitter->arena};
    emit_arguments(emitter, &list, arguments, true);
    return text_string(&list);
}

static const char *bit_function(Emitter *emitter, IrBuiltin builtin, const IrType *operand)
{
    bool is_wide = operand->size == 8;
    switch (builtin) {
    case IR_BUILTIN_POPCOUNT: return is_wide ? "::__popcll" : "::__popc";
    case IR_BUILTIN_LEADING_ZEROS: return is_wide ? "::__clzll" : "::__clz";
    case IR_BUILTIN_REVERSE_BITS: return is_wide ? "::__brevll" : "::__brev";
    case IR_BUILTIN_HALF_TO_FLOAT:
        return emit_helper(emitter, "simt_half_to_float",
                           HELPER "float simt_half_to_float(unsigned short x) "
                                  "{ float y; asm(\"cvt.f32.f16 %%0, %%1;\" : \"=f\"(y) : \"h\"(x)); return y; }");
    case IR_BUILTIN_FLOAT_TO_HALF:
        return emit_helper(emitter, "simt_float_to_half",
                           HELPER "unsigned short simt_float_to_half(float x) { unsigned short y; "
                                  "asm(\"cvt.rn.f16.f32 %%0, %%1;\" : \"=h\"(y) : \"f\"(x)); return y; }");
    default: return spell(emitter, "::__%smul%shi", ir_is_signed(operand) ? "" : "u", is_wide ? "64" : "");
    }
}

const char *cuda_pure_builtin(Emitter *emitter, const IrExpr *expr)
{
    const IrBuiltinInfo *info = ir_builtin_info(expr->builtin);
    if (info->class == IR_CLASS_INDEX)
        return info->cuda;
    if (expr->builtin == IR_BUILTIN_ON_DEVICE)
        return "true";
    const char *arguments = spell_arguments(emitter, expr->arguments);
    if (expr->builtin == IR_BUILTIN_BIT_CAST)
        return cuda_bit_cast(emitter, emit_type(emitter, expr->type), arguments);
    if (info->class != IR_CLASS_MATH)
        return spell(emitter, "%s(%s)", bit_function(emitter, expr->builtin, expr->arguments.items[0]->type),
                     arguments);
    bool is_float = false;
    vector_each (argument, expr->arguments)
        is_float |= (*argument)->type->kind == IR_F32;
    return spell(emitter, "::%s%s(%s)", info->cuda, is_float ? "f" : "", arguments);
}

/* CUDA's atomics on 64 bits take long long, which is signed only where that matters. */
static const char *spell_atomic(Emitter *emitter, const IrStmt *stmt)
{
    IrExprList arguments = stmt->arguments;
    IrType *type = arguments.items[1]->type;
    bool is_ordered = stmt->builtin == IR_BUILTIN_ATOMIC_MIN || stmt->builtin == IR_BUILTIN_ATOMIC_MAX;
    const char *operand = type->kind == IR_I64 && is_ordered       ? "long long"
                          : type->size == 8 && ir_is_integer(type) ? "unsigned long long"
                                                                   : emit_type(emitter, type);
    return spell(emitter, "::%s((%s *)%s, %s)", ir_builtin_info(stmt->builtin)->cuda, operand,
                 emit_expr(emitter, arguments.items[0]),
                 spell_arguments(emitter, (IrExprList){arguments.items + 1, arguments.count - 1, 0}));
}

const char *cuda_builtin_call(Emitter *emitter, const IrStmt *stmt)
{
    const IrBuiltinInfo *info = ir_builtin_info(stmt->builtin);
    if (info->class == IR_CLASS_ATOMIC)
        return spell_atomic(emitter, stmt);
    const char *arguments = spell_arguments(emitter, stmt->arguments);
    if (info->class == IR_CLASS_ACTIVE)
        return spell(emitter, "::%s(::__activemask(), %s)", info->cuda, arguments);
    if (stmt->builtin == IR_BUILTIN_GRID_SYNC)
        return spell(emitter, "%s()", emit_helper(emitter, "simt_grid_sync", "%s", grid_sync));
    if (stmt->builtin == IR_BUILTIN_ASSERT_FAIL)
        return spell(emitter, "::__assertfail(%s, sizeof(char))", arguments);
    if (stmt->builtin == IR_BUILTIN_LAUNCH_CHILD || stmt->builtin == IR_BUILTIN_CHILD_ERROR)
        cuda_refuse(emitter, 0, "a kernel cannot launch another");
    else if (!info->cuda)
        cuda_refuse(emitter, 0, "device code cannot take a variable number of arguments");
    bool gives_pointer = stmt->place && stmt->place->type->kind == IR_POINTER;
    return spell(emitter, "%s::%s(%s)",
                 gives_pointer ? spell(emitter, "(%s)", emit_type(emitter, stmt->place->type)) : "", info->cuda ?: "",
                 arguments);
}
