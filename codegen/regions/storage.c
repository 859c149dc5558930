/* Values that cross a cut. A scalar stays a local within each region, and has a home between them: one for the block if
 * it is uniform, else one for each thread. Cheap functions of the launch are computed again instead. Other objects
 * move to per-thread storage altogether. */
#include "codegen/definitions.h"
#include "codegen/regions/former.h"
#include "codegen/usage.h"
#include "ir/builtin.h"

enum { LARGEST_RECIPE = 40, MOST_REPEATED_STORES = 64 };

/* Recipes */

typedef struct {
    Former *former;
    const Liveness *liveness;
    Definitions definitions;
    IrBlock cuts;
} RecipeSearch;

static bool is_costly(IrExpr *expr, void *context)
{
    (void)context;
    if (is_operation(expr, IR_DIVIDE) || is_operation(expr, IR_REMAINDER))
        return expr->right->kind != IR_INTEGER;
    return expr->kind == IR_PURE_BUILTIN && ir_builtin_class(expr->builtin) != IR_CLASS_INDEX;
}

static void note_cut(IrStmt *stmt, void *context)
{
    RecipeSearch *search = context;
    if (former_cuts(search->former, ir_block_of(&stmt)))
        ir_append(search->former->module, &search->cuts, stmt);
}

static bool crosses_cut(const RecipeSearch *search, const IrVariable *variable)
{
    vector_each (cut, search->cuts)
        if (liveness_before(search->liveness, *cut, variable))
            return true;
    return false;
}

static IrExpr *recipe_for(const RecipeSearch *search, IrVariable *local)
{
    const Former *former = search->former;
    const IrStmt *definition = map_get(&search->definitions.sole, local);
    if (!definition || !ir_is_scalar(local->type) ||
        uniformity_of_variable(former->uniformity, local) == UNIFORM_IN_BLOCK)
        return NULL;
    IrExpr *recipe = expand_from_launch(former->module, &search->definitions, definition->value);
    bool is_cheap = recipe && expr_size(recipe) <= LARGEST_RECIPE && !ir_find_expr(recipe, is_costly, NULL);
    return is_cheap && crosses_cut(search, local) ? recipe : NULL;
}

static void remove_replaced(const Former *former, IrBlock *block)
{
    int kept = 0;
    vector_each (slot, *block) {
        IrStmt *stmt = *slot;
        ir_each_block (nested, stmt)
            remove_replaced(former, nested);
        if (!stmt->place || stmt->place->kind != IR_VARIABLE || !map_get(&former->recipes, stmt->place->variable))
            block->items[kept++] = stmt;
    }
    block->count = kept;
}

void former_find_recipes(Former *former)
{
    IrFunction *kernel = former->kernel;
    RecipeSearch search = {former, liveness_analyse(former->module, kernel),
                           .definitions = definitions_in(former->module, kernel->body)};
    ir_visit_stmts(kernel->body, note_cut, &search);
    vector_each (local, kernel->locals) {
        IrExpr *recipe = recipe_for(&search, *local);
        if (recipe)
            map_put(former->arena, &former->recipes, *local, recipe);
    }
    remove_replaced(former, &kernel->body);
}

/* Homes */

typedef struct {
    Former *former;
    IrModule *module;
    const Liveness *liveness;
    Map homes;          /* a scalar local -> its PER_BLOCK or PER_THREAD variable */
    Map holders;        /* an object -> the PER_THREAD record that pads it to its alignment */
    const Usage *usage; /* of the current region; NULL between regions */
} Storage;

static bool is_register(const Storage *storage, const IrVariable *variable)
{
    return variable->storage == IR_LOCAL && ir_is_scalar(variable->type) &&
           liveness_tracks(storage->liveness, variable);
}

static bool is_uniform(const Storage *storage, const IrVariable *variable)
{
    return uniformity_of_variable(storage->former->uniformity, variable) == UNIFORM_IN_BLOCK;
}

static IrVariable *new_storage(const Storage *storage, const IrVariable *like, IrType *type, IrStorage kind)
{
    IrVariable *variable = ir_local_create(storage->module, storage->former->kernel, like->name, type);
    variable->storage = kind;
    variable->location = like->location;
    return variable;
}

static IrExpr *home_of(Storage *storage, IrVariable *variable)
{
    if (!map_get(&storage->homes, variable))
        map_put(storage->former->arena, &storage->homes, variable,
                new_storage(storage, variable, variable->type,
                            is_uniform(storage, variable) ? IR_PER_BLOCK : IR_PER_THREAD));
    return ir_variable(storage->module, map_get(&storage->homes, variable));
}

/* A region reads a uniform variable at its home, unless it also writes it. */
static IrExpr *use_home(IrExpr *expr, void *context)
{
    Storage *storage = context;
    if (expr->kind != IR_VARIABLE || !is_register(storage, expr->variable))
        return expr;
    bool is_away =
        storage->usage && (!is_uniform(storage, expr->variable) || usage_of(storage->usage, expr->variable).writes);
    return is_away ? expr : home_of(storage, expr->variable);
}

static void copy(const Storage *storage, IrBlock *block, const IrStmt *near, IrExpr *place, IrExpr *value)
{
    ir_append(storage->module, block, ir_assign(storage->module, near->position, place, value));
}

static bool is_stored(const Storage *storage, const IrVariable *variable, const IrStmt *destination)
{
    return is_register(storage, variable) && usage_of(storage->usage, variable).writes &&
           liveness_after(storage->liveness, destination, variable);
}

/* Jumps out of a region. No uniform variable that the region writes is read by a thread that has left it. */

/* Those that go to one target. */
typedef struct {
    IrBlock jumps;
    IrVariableList stored;
    IrStmt *shared; /* the SCOPE after which the stores stand, if they are too many to repeat at each jump */
} Exit;

typedef struct {
    Storage *storage;
    VECTOR(Exit *) all;
    Map exits; /* a target or a jump -> its Exit */
} Exits;

static bool note_exit(IrStmt *jump, void *context)
{
    Exits *exits = context;
    Arena *arena = exits->storage->former->arena;
    Exit *exit = map_get(&exits->exits, jump->target);
    if (!exit) {
        map_put(arena, &exits->exits, jump->target, exit = ARENA_NEW(arena, Exit));
        vector_push(arena, &exits->all, exit);
        vector_each (variable, exits->storage->usage->variables)
            if (is_stored(exits->storage, *variable, jump->target))
                vector_push(arena, &exit->stored, *variable);
    }
    map_put(arena, &exits->exits, jump, exit);
    vector_push(arena, &exit->jumps, jump);
    return false;
}

static void append_exit(Storage *storage, IrBlock *out, const Exit *exit, IrStmt *jump)
{
    vector_each (variable, exit->stored)
        copy(storage, out, jump, home_of(storage, *variable), ir_variable(storage->module, *variable));
    ir_append(storage->module, out, jump);
}

static void rewrite_exits(const Exits *exits, IrBlock *block)
{
    IrModule *module = exits->storage->module;
    IrBlock out = {0};
    vector_each (slot, *block) {
        IrStmt *stmt = *slot;
        ir_each_block (nested, stmt)
            rewrite_exits(exits, nested);
        const Exit *exit = map_get(&exits->exits, stmt);
        if (exit && !exit->shared)
            append_exit(exits->storage, &out, exit, stmt);
        else
            ir_append(module, &out, exit ? ir_leave(module, stmt->position, exit->shared) : stmt);
    }
    *block = out;
}

/* whole { shared { body; leave whole; } stores; jump; } */
static void share_exit(Storage *storage, IrBlock *body, const Exit *exit)
{
    IrModule *module = storage->module;
    IrStmt *whole = ir_stmt(module, IR_SCOPE, exit->shared->position);
    ir_append(module, &whole->body, exit->shared)->body = *body;
    ir_append(module, &exit->shared->body, ir_leave(module, whole->position, whole));
    append_exit(storage, &whole->body, exit, exit->jumps.items[0]);
    *body = (IrBlock){0};
    ir_append(module, body, whole);
}

static void store_before_jumps(Storage *storage, IrBlock *body)
{
    Exits exits = {.storage = storage};
    block_find_exit(storage->module, *body, note_exit, &exits);
    vector_each (exit, exits.all)
        if ((int64_t)((*exit)->jumps.count - 1) * (*exit)->stored.count > MOST_REPEATED_STORES)
            (*exit)->shared = ir_stmt(storage->module, IR_SCOPE, (*exit)->jumps.items[0]->position);
    rewrite_exits(&exits, body);
    vector_each (exit, exits.all)
        if ((*exit)->shared)
            share_exit(storage, body, *exit);
}

/* Regions */

static IrBlock loads_for(Storage *storage, const IrStmt *region)
{
    IrModule *module = storage->module;
    IrBlock loads = {0};
    vector_each (slot, storage->usage->variables) {
        IrVariable *variable = *slot;
        const IrExpr *recipe = map_get(&storage->former->recipes, variable);
        if (recipe)
            copy(storage, &loads, region, ir_variable(module, variable), ir_expr_copy(module, recipe));
        else if (is_register(storage, variable) && liveness_before(storage->liveness, region, variable) &&
                 (!is_uniform(storage, variable) || usage_of(storage->usage, variable).writes))
            copy(storage, &loads, region, ir_variable(module, variable), home_of(storage, variable));
    }
    return loads;
}

/* The new value of a uniform variable waits elsewhere until all threads have read the old one. */
static void append_region(Storage *storage, IrBlock *out, IrStmt *region)
{
    IrModule *module = storage->module;
    Usage usage = usage_in(module, region->body);
    if (!block_size(region->body))
        return;
    storage->usage = &usage;
    ir_rewrite_exprs(region->body, use_home, storage);
    IrBlock body = loads_for(storage, region);
    store_before_jumps(storage, &region->body);
    ir_append_all(module, &body, region->body);
    ir_append(module, out, region);
    vector_each (slot, usage.variables) {
        IrVariable *variable = *slot;
        if (!is_stored(storage, variable, region))
            continue;
        IrExpr *home = home_of(storage, variable);
        if (is_uniform(storage, variable) && liveness_before(storage->liveness, region, variable)) {
            IrExpr *next = ir_variable(module, new_storage(storage, variable, variable->type, IR_PER_BLOCK));
            copy(storage, out, region, home, ir_expr_copy(module, next));
            home = next;
        }
        copy(storage, &body, vector_last(body), home, ir_variable(module, variable));
    }
    region->body = body;
    storage->usage = NULL;
}

static void assign_homes(Storage *storage, IrBlock *block)
{
    IrBlock old = *block;
    *block = (IrBlock){0};
    vector_each (slot, old) {
        IrStmt *stmt = *slot;
        if (stmt->kind == IR_THREADS) {
            append_region(storage, block, stmt);
            continue;
        }
        ir_each_expr (expr, stmt)
            *expr = ir_rewrite_expr(*expr, use_home, storage);
        ir_each_block (nested, stmt)
            assign_homes(storage, nested);
        ir_append(storage->module, block, stmt);
    }
}

/* Objects */

static void move_to_threads(Storage *storage, IrVariable *object)
{
    object->storage = IR_PER_THREAD;
    if (object->type->size % object->alignment == 0)
        return;
    IrType *record = ir_type_record(storage->module, "padded");
    record->alignment = object->alignment;
    record->size = (object->type->size / object->alignment + 1) * object->alignment;
    vector_push(storage->former->arena, &record->fields, (IrField){"value", object->type, 0, false});
    map_put(storage->former->arena, &storage->holders, object, new_storage(storage, object, record, IR_PER_THREAD));
}

static void move_objects(IrStmt *stmt, void *context)
{
    Storage *storage = context;
    if (stmt->kind != IR_THREADS)
        return;
    Usage usage = usage_in(storage->module, stmt->body);
    vector_each (variable, usage.variables)
        if ((*variable)->storage == IR_LOCAL && !is_register(storage, *variable) &&
            (liveness_before(storage->liveness, stmt, *variable) || liveness_after(storage->liveness, stmt, *variable)))
            move_to_threads(storage, *variable);
}

static IrExpr *use_holder(IrExpr *expr, void *context)
{
    Storage *storage = context;
    IrVariable *holder = expr->kind == IR_VARIABLE ? map_get(&storage->holders, expr->variable) : NULL;
    return holder ? ir_member(storage->module, ir_variable(storage->module, holder), 0) : expr;
}

/* A declaration says nothing of a variable that outlives its region. */
static void remove_declarations(IrBlock *block)
{
    int kept = 0;
    vector_each (stmt, *block) {
        ir_each_block (nested, *stmt)
            remove_declarations(nested);
        if ((*stmt)->kind != IR_DECLARE || (*stmt)->place->variable->storage == IR_LOCAL)
            block->items[kept++] = *stmt;
    }
    block->count = kept;
}

void former_assign_storage(Former *former)
{
    IrFunction *kernel = former->kernel;
    Storage storage = {former, former->module, .liveness = liveness_analyse(former->module, kernel)};
    ir_visit_stmts(kernel->body, move_objects, &storage);
    assign_homes(&storage, &kernel->body);
    remove_declarations(&kernel->body);
    ir_rewrite_exprs(kernel->body, use_holder, &storage);
}
