/* Checks host code. Most of its pointers lead to the program's own memory, so each is first held against one range:
 *
 *     sum += out[i];      if (out - runtime_memory.start < runtime_memory.size)
 *                             simt_check_host_access(&site, &out[i], out);
 *                         sum += out[i];
 */
#include <string.h>

#include "codegen/check/builder.h"
#include "codegen/check/formats.h"
#include "ir/walk.h"

/* What a function that is defined elsewhere does with a pointer, by the start of its symbol. The runtime's own calls
 * tell the checker themselves. */
enum { OBSERVED = ~0U };

static const struct {
    const char *prefix;
    unsigned flags;
} LIBRARIES[] = {
    {"cuda", OBSERVED},           {"acl", OBSERVED},
    {"simt_", OBSERVED},          {"__simt_", OBSERVED},
    {"cublas", SIMT_SITE_WRITES}, {"curand", SIMT_SITE_WRITES},
    {"MPI_", SIMT_SITE_WRITES},
};

static const char *const FOLLOWERS[] = {"memcpy", "memmove", "memset",  "memcmp",  "memchr", "bzero",
                                        "strlen", "strcpy",  "strncpy", "strcat",  "strcmp", "strncmp",
                                        "strchr", "strstr",  "fread",   "fwrite",  "read",   "write",
                                        "fgets",  "fputs",   "puts",    "realloc", "free",   "qsort"};

static bool starts_with(const char *text, const char *prefix)
{
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

/* The first argument of an allocation says where to store the pointer. */
static unsigned treatment_of(const IrStmt *call, int index)
{
    const char *symbol = call->function->symbol;
    if (index == 0 && (starts_with(symbol, "cudaMalloc") || starts_with(symbol, "aclrtMalloc")))
        return SIMT_SITE_FOLLOWS;
    for (int i = 0; i < ARRAY_COUNT(LIBRARIES); i++)
        if (starts_with(symbol, LIBRARIES[i].prefix))
            return LIBRARIES[i].flags;
    for (int i = 0; i < ARRAY_COUNT(FOLLOWERS); i++)
        if (strcmp(symbol, FOLLOWERS[i]) == 0)
            return SIMT_SITE_FOLLOWS;
    bool follows = strstr(symbol, "scanf") || (strstr(symbol, "printf") && formats_take_string(call, index));
    return follows ? SIMT_SITE_FOLLOWS : 0;
}

static IrExpr *runtime_variable(CheckBuilder *builder, IrVariable **variable, const char *symbol, IrType *type)
{
    if (!*variable) {
        *variable = ir_global_create(builder->module, symbol, symbol, type, IR_HOST);
        (*variable)->linkage = IR_LINK_IMPORTED;
    }
    return ir_variable(builder->module, *variable);
}

static IrExpr *range_word(CheckBuilder *builder, size_t offset)
{
    IrType *type = ir_type_array(builder->module, builder->word, sizeof(simt_check_range) / builder->word->size);
    IrExpr *range = runtime_variable(builder, &builder->runtime_memory, "simt_check_runtime_memory", type);
    return ir_element(builder->module, range, check_word(builder, offset / builder->word->size));
}

static IrBlock *open_if_in_range(CheckBuilder *builder, const IrExpr *pointer)
{
    IrModule *module = builder->module;
    IrExpr *address = ir_convert(module, builder->word, ir_expr_copy(module, pointer));
    IrExpr *offset = ir_binary(module, IR_SUBTRACT, address, range_word(builder, offsetof(simt_check_range, start)));
    return check_open_if(builder,
                         ir_binary(module, IR_LESS, offset, range_word(builder, offsetof(simt_check_range, size))));
}

/* The pointer without its offsets, or else the variable that it points into. */
static const IrExpr *origin_of(const IrExpr *pointer, const IrVariable **variable)
{
    if (pointer->kind == IR_OFFSET || (pointer->kind == IR_CONVERT && pointer->left->type->kind == IR_POINTER))
        return origin_of(pointer->left, variable);
    if (pointer->kind != IR_ADDRESS)
        return pointer;
    const IrExpr *root = ir_place_root(pointer->left);
    if (root->kind == IR_DEREFERENCE)
        return origin_of(root->left, variable);
    *variable = root->variable;
    return NULL;
}

static bool is_on_device(const IrVariable *variable)
{
    return variable->storage == IR_DEVICE || variable->storage == IR_CONSTANT;
}

static void check_access(CheckBuilder *builder, const IrExpr *place, unsigned flags)
{
    IrModule *module = builder->module;
    const IrVariable *variable = ir_place_variable(place);
    const IrExpr *origin = variable ? NULL : origin_of(ir_place_root(place)->left, &variable);
    if (!origin && !is_on_device(variable))
        return;
    IrBlock *outer = origin ? open_if_in_range(builder, origin) : builder->out;
    check_call(builder, CHECK_HOST_ACCESS, check_site(builder, check_site_of_access(place, flags)),
               ir_address(module, ir_expr_copy(module, place)),
               origin ? origin : ir_address(module, ir_variable(module, (IrVariable *)variable)));
    builder->out = outer;
}

static void check_reads(CheckBuilder *builder, IrExpr *expr);

static void check_reads_within(CheckBuilder *builder, IrExpr *place)
{
    if (place->kind == IR_DEREFERENCE)
        check_reads(builder, place->left);
    else if (place->left)
        check_reads_within(builder, place->left);
    if (place->right)
        check_reads(builder, place->right);
}

static void check_reads(CheckBuilder *builder, IrExpr *expr)
{
    if (ir_is_place(expr)) {
        check_reads_within(builder, expr);
        check_access(builder, expr, 0);
    } else if (expr->kind == IR_ADDRESS) {
        check_reads_within(builder, expr->left);
    } else {
        ir_each_operand (operand, expr)
            check_reads(builder, *operand);
    }
}

static void check_arguments(CheckBuilder *builder, const IrStmt *call)
{
    vector_each (argument, call->arguments) {
        unsigned flags = treatment_of(call, (int)(argument - call->arguments.items));
        const IrVariable *variable;
        if (flags == OBSERVED || (*argument)->type->kind != IR_POINTER || !origin_of(*argument, &variable))
            continue;
        IrBlock *outer = open_if_in_range(builder, *argument);
        CheckSite site = {.name = check_pointer_name(*argument), .flags = flags};
        check_call(builder, CHECK_HOST_ARGUMENT, check_site(builder, site), *argument);
        builder->out = outer;
    }
}

/* On a GPU, the address that host code has of a device variable is that of a stand-in. */
static void check_launch(CheckBuilder *builder, const IrStmt *launch)
{
    vector_each (argument, launch->arguments) {
        const IrVariable *variable;
        if ((*argument)->type->kind == IR_POINTER && !origin_of(*argument, &variable) && is_on_device(variable))
            check_call(builder, CHECK_HOST_ARGUMENT, check_site(builder, (CheckSite){.flags = SIMT_SITE_FOLLOWS}),
                       *argument);
    }
}

static bool drops_cuda_error(const CheckBuilder *builder, const IrStmt *stmt)
{
    const IrFunction *callee = stmt->kind == IR_CALL && !stmt->place ? stmt->function : NULL;
    return callee && (callee->is_bundled || callee->linkage == IR_LINK_IMPORTED) && !check_is_bundled(builder, 0) &&
           callee->type->target->kind == IR_U32 && starts_with(callee->name, "cuda") &&
           !strstr(callee->name, "LastError");
}

static void check_result(CheckBuilder *builder, IrStmt *call)
{
    call->place = check_temporary(builder, call->function->type->target);
    IrBlock *outer = check_open_if(builder, call->place);
    check_call(builder, CHECK_IGNORED, check_site(builder, (CheckSite){.name = call->function->name}), call->place);
    builder->out = outer;
}

static void rewrite_stmt(IrStmt *stmt, void *context)
{
    CheckBuilder *builder = context;
    ir_each_expr (expr, stmt)
        if (expr != &stmt->place)
            check_reads(builder, *expr);
    if (stmt->place && stmt->kind != IR_DECLARE) {
        check_reads_within(builder, stmt->place);
        check_access(builder, stmt->place, SIMT_SITE_WRITES);
    }

    const IrFunction *callee = stmt->kind == IR_CALL ? stmt->function : NULL;
    bool is_imported = callee && callee->linkage == IR_LINK_IMPORTED;
    bool leaves_user = stmt->kind == IR_LAUNCH || is_imported || (callee && callee->is_bundled);
    if (leaves_user && !check_is_bundled(builder, 0))
        check_assign(builder, runtime_variable(builder, &builder->host_call, "simt_check_host_call", builder->pointer),
                     check_site(builder, (CheckSite){0}));
    if (is_imported)
        check_arguments(builder, stmt);
    if (stmt->kind == IR_LAUNCH)
        check_launch(builder, stmt);

    check_emit(builder, stmt);
    if (drops_cuda_error(builder, stmt))
        check_result(builder, stmt);
    ir_each_block (block, stmt)
        check_rewrite_block(builder, block, rewrite_stmt, builder);
}

void check_host_function(CheckBuilder *builder, IrFunction *function)
{
    builder->function = function;
    check_rewrite_block(builder, &function->body, rewrite_stmt, builder);
}
