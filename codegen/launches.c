/* Each host function that launches the kernel is copied and simplified, which turns its dim3 variables into constants.
 */
#include "codegen/launches.h"

#include <string.h>

#include "codegen/passes.h"
#include "codegen/query.h"
#include "ir/build.h"

enum { BLOCK_ARGUMENT = 3 };

typedef struct {
    Arena *arena;
    const char *symbol;
    Launches launches;
} Search;

typedef struct {
    const char *symbol;
    IrFunction *launcher; /* NULL where its address is taken */
} KernelUse;

/* Found once for a module, since a walk over all host code for each kernel would take quadratic time. */
typedef struct KernelUses {
    Arena *arena;
    VECTOR(KernelUse) all;
    IrFunction *current;
} KernelUses;

static bool launches_kernel(IrStmt *stmt, void *context)
{
    const Search *search = context;
    return stmt->kind == IR_LAUNCH && stmt->function && !strcmp(stmt->function->symbol, search->symbol);
}

static unsigned extent(const IrExpr *expr)
{
    return expr->kind == IR_INTEGER && expr->integer <= MAX_BLOCK_THREADS ? (unsigned)expr->integer : 0;
}

static void note_launch(IrStmt *stmt, void *context)
{
    Search *search = context;
    if (!launches_kernel(stmt, search))
        return;
    IrExpr **block = &stmt->arguments.items[BLOCK_ARGUMENT];
    BlockSize size = {extent(block[0]), extent(block[1]), extent(block[2])};
    uint64_t threads = (uint64_t)size.x * size.y * size.z;
    if (!threads || threads > MAX_BLOCK_THREADS) {
        search->launches.has_others = true;
        return;
    }
    vector_each (known, search->launches.sizes)
        if (!memcmp(known, &size, sizeof size))
            return;
    vector_push(search->arena, &search->launches.sizes, size);
}

static void note_use(KernelUses *uses, const IrFunction *kernel, IrFunction *launcher)
{
    vector_push(uses->arena, &uses->all, (KernelUse){kernel->symbol, launcher});
}

static bool note_address(IrExpr *expr, void *uses)
{
    if (expr->kind == IR_FUNCTION_ADDRESS)
        note_use(uses, expr->function, NULL);
    return false;
}

static void note_launcher(IrStmt *stmt, void *context)
{
    KernelUses *uses = context;
    if (stmt->kind == IR_LAUNCH && stmt->function)
        note_use(uses, stmt->function, uses->current);
}

static KernelUses *find_uses(IrModule *module)
{
    KernelUses *uses = ARENA_MAKE(ir_arena(module), KernelUses, .arena = ir_arena(module));
    vector_each (function, module->functions) {
        if ((*function)->side != IR_SIDE_HOST)
            continue;
        uses->current = *function;
        block_find_expr((*function)->body, note_address, uses);
        ir_visit_stmts((*function)->body, note_launcher, uses);
    }
    return uses;
}

Launches launches_of(Effects *effects, const char *symbol)
{
    if (!effects->kernel_uses)
        effects->kernel_uses = find_uses(effects->module);
    Search search = {ir_arena(effects->module), symbol, {{0}, false}};
    const IrFunction *searched = NULL;
    vector_each (use, effects->kernel_uses->all) {
        if (strcmp(use->symbol, symbol) != 0)
            continue;
        search.launches.has_others |= !use->launcher;
        if (use->launcher && use->launcher != searched) {
            searched = use->launcher;
            ir_visit_stmts(inlined_copy(effects, use->launcher, INLINE_SMALL)->body, note_launch, &search);
        }
    }
    search.launches.has_others |= !search.launches.sizes.count;
    return search.launches;
}
