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

static bool launches_kernel(IrStmt *stmt, void *context)
{
    const Search *search = context;
    return stmt->kind == IR_LAUNCH && stmt->function && !strcmp(stmt->function->symbol, search->symbol);
}

static bool takes_address(IrExpr *expr, void *context)
{
    const Search *search = context;
    return expr->kind == IR_FUNCTION_ADDRESS && !strcmp(expr->function->symbol, search->symbol);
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

Launches launches_of(Effects *effects, const char *symbol)
{
    Search search = {ir_arena(effects->module), symbol, {{0}, false}};
    vector_each (function, effects->module->functions) {
        if ((*function)->side != IR_SIDE_HOST)
            continue;
        search.launches.has_others |= block_find_expr((*function)->body, takes_address, &search) != NULL;
        if (ir_find_in_block((*function)->body, launches_kernel, &search))
            ir_visit_stmts(inlined_copy(effects, *function, INLINE_SMALL)->body, note_launch, &search);
    }
    search.launches.has_others |= !search.launches.sizes.count;
    return search.launches;
}
