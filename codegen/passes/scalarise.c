/* Splits locals into scalars. An access is known by its offset and size, however it is spelled, so unions and pointer
 * casts split as well as members do. A local stays whole if its address escapes, an index is not constant, or two
 * accesses overlap in part.
 *
 *     v = in[i]; v.x++; *(int *)&v.y = 0;     p = in + i; v_x = p->x; v_y = p->y; v_x++; v_y = bit_cast(0);
 */
#include "codegen/passes.h"
#include "codegen/query.h"
#include "ir/build.h"

enum { MOST_PIECES = 256, MOST_COPIED_PIECES = 128 };

typedef struct {
    int64_t offset;
    IrType *type;
    IrVariable *variable;
} Piece;

typedef struct {
    VECTOR(Piece) pieces;
    bool stays_whole;
    bool is_indirect; /* some access is more than its name, so that splitting changes something */
} Object;

typedef struct {
    IrModule *module;
    IrFunction *function;
    Map objects; /* IrVariable -> Object */
} Splitter;

/* A place at a constant offset in a local. */
typedef struct {
    IrVariable *variable;
    int64_t offset;
} Spot;

static Spot moved(Spot spot, const IrExpr *index, int64_t size)
{
    if (index->kind != IR_INTEGER || index->integer != (int16_t)index->integer)
        return (Spot){0};
    return (Spot){spot.variable, spot.offset + index->integer * size};
}

static Spot spot_of(const IrExpr *place);

static Spot spot_at(const IrExpr *pointer)
{
    switch (pointer->kind) {
    case IR_ADDRESS: return spot_of(pointer->left);
    case IR_CONVERT: return pointer->left->type->kind == IR_POINTER ? spot_at(pointer->left) : (Spot){0};
    case IR_OFFSET: return moved(spot_at(pointer->left), pointer->right, pointer->type->target->size);
    default: return (Spot){0};
    }
}

static Spot spot_of(const IrExpr *place)
{
    switch (place->kind) {
    case IR_VARIABLE: return (Spot){place->variable->storage == IR_LOCAL ? place->variable : NULL, 0};
    case IR_DEREFERENCE: return spot_at(place->left);
    case IR_ELEMENT: return moved(spot_of(place->left), place->right, place->type->size);
    case IR_MEMBER: {
        Spot record = spot_of(place->left);
        return (Spot){record.variable, record.offset + place->left->type->fields.items[place->field].offset};
    }
    default: return (Spot){0};
    }
}

static Object *object_of(Splitter *splitter, const IrVariable *variable)
{
    Arena *arena = ir_arena(splitter->module);
    if (!map_get(&splitter->objects, variable))
        map_put(arena, &splitter->objects, variable, ARENA_NEW(arena, Object));
    return map_get(&splitter->objects, variable);
}

static bool is_split(const Splitter *splitter, const IrVariable *variable)
{
    const Object *object = variable ? map_get(&splitter->objects, variable) : NULL;
    return object && object->is_indirect && !object->stays_whole;
}

/* Whole objects */

/* Whether copying its scalars copies every bit. */
static bool is_dense(const IrType *type)
{
    if (type->kind != IR_RECORD)
        return type->kind == IR_ARRAY ? is_dense(type->target) : type->kind != IR_BOOL && type->size <= 8;
    int64_t covered = 0;
    vector_each (field, type->fields) {
        int64_t size = is_dense(field->type) ? field->type->size : 0;
        covered = !type->is_union ? covered + size : size > covered ? size : covered;
    }
    return covered == type->size;
}

/* Adds the scalars of `place`, whose nodes it shares. Returns false if they are too many, or do not cover a union. */
static bool list_scalars(IrModule *module, IrExpr *place, IrExprList *scalars)
{
    const IrType *type = place->type;
    if (ir_is_scalar(type)) {
        vector_push(ir_arena(module), scalars, place);
        return scalars->count <= MOST_COPIED_PIECES;
    }
    for (int64_t i = 0; type->kind == IR_ARRAY && i < type->length; i++)
        if (i > MOST_COPIED_PIECES ||
            !list_scalars(module, ir_element(module, place, ir_integer(module, ir_type(module, IR_I32), i)), scalars))
            return false;
    for (int i = 0; i < type->fields.count; i++) {
        const IrType *field = type->fields.items[i].type;
        if (type->is_union && field->size == type->size && is_dense(field))
            return list_scalars(module, ir_member(module, place, i), scalars);
        if (!type->is_union && !list_scalars(module, ir_member(module, place, i), scalars))
            return false;
    }
    return !type->is_union;
}

static bool moves_object(const IrStmt *stmt)
{
    return stmt->kind == IR_ZERO || (stmt->kind == IR_ASSIGN && !ir_is_scalar(stmt->place->type));
}

/* memcpy(&x, p, sizeof x) is an assignment, and so is its mirror image. */
static void replace_memcpy(IrStmt *stmt, void *module)
{
    IrExpr **arguments = stmt->arguments.items;
    if (stmt->builtin != IR_BUILTIN_MEMCPY || stmt->place || arguments[2]->kind != IR_INTEGER)
        return;
    for (int side = 0; side < 2; side++) {
        Spot spot = spot_at(arguments[side]);
        IrType *type = spot.variable ? spot.variable->type : NULL;
        if (!type || spot.offset || type->size != arguments[2]->integer || !is_dense(type))
            continue;
        IrExpr *whole = ir_variable(module, spot.variable);
        IrExpr *other = ir_dereference(module, ir_convert(module, ir_type_pointer(module, type), arguments[!side]));
        other->is_unaligned = other->kind == IR_DEREFERENCE;
        *stmt = *ir_assign(module, stmt->position, side ? other : whole, side ? whole : other);
        return;
    }
}

/* The survey */

static bool is_reinterpretable(const IrType *one, const IrType *other)
{
    bool has_floating = ir_is_floating(one) || ir_is_floating(other);
    return one->size == other->size && one->kind != IR_BOOL && other->kind != IR_BOOL &&
           (!has_floating || ir_is_integer(one) || ir_is_integer(other));
}

static void note_access(Splitter *splitter, const IrExpr *place, Spot spot)
{
    Object *object = object_of(splitter, spot.variable);
    int64_t end = spot.offset + place->type->size;
    object->is_indirect |= place->kind != IR_VARIABLE;
    object->stays_whole |= spot.offset < 0 || end > spot.variable->type->size || object->pieces.count >= MOST_PIECES;
    if (object->stays_whole)
        return;
    vector_each (piece, object->pieces)
        if (piece->offset < end && spot.offset < piece->offset + piece->type->size) {
            object->stays_whole = piece->offset != spot.offset ||
                                  (piece->type != place->type && !is_reinterpretable(piece->type, place->type));
            return;
        }
    vector_push(ir_arena(splitter->module), &object->pieces, (Piece){spot.offset, place->type, NULL});
}

static void keep_whole(IrExpr *expr, void *splitter)
{
    if (expr->kind == IR_VARIABLE && expr->variable->storage == IR_LOCAL)
        object_of(splitter, expr->variable)->stays_whole = true;
}

static void survey_expr(Splitter *splitter, IrExpr *expr)
{
    Spot spot = spot_of(expr);
    if (spot.variable && ir_is_scalar(expr->type)) {
        note_access(splitter, expr, spot);
        return;
    }
    if (expr->kind == IR_ADDRESS)
        keep_whole(ir_place_root(expr->left), splitter);
    keep_whole(expr, splitter);
    /* What lies on the way to a place is not read. */
    IrExpr *part = expr->kind == IR_ADDRESS ? expr->left : expr;
    ir_each_operand (operand, part)
        survey_expr(splitter, *operand);
}

static void survey_stmt(IrStmt *stmt, void *context)
{
    Splitter *splitter = context;
    if (stmt->kind == IR_DECLARE && !stmt->value)
        return;
    ir_each_expr (expr, stmt) {
        IrExprList scalars = {0};
        bool is_volatile = expr == &stmt->place ? stmt->stores_volatile : stmt->loads_volatile;
        bool is_indivisible = stmt_is_volatile(stmt) && !ir_is_scalar((*expr)->type);
        bool is_result = stmt->kind == IR_CALL && expr == &stmt->place;
        if ((is_volatile || is_indivisible || (is_result && !ir_is_scalar((*expr)->type))) && spot_of(*expr).variable)
            ir_visit_expr(*expr, keep_whole, splitter);
        else if (moves_object(stmt) && spot_of(*expr).variable && list_scalars(splitter->module, *expr, &scalars))
            vector_each (scalar, scalars)
                survey_expr(splitter, *scalar);
        else
            survey_expr(splitter, *expr);
        if (moves_object(stmt) && !ir_is_scalar((*expr)->type) && spot_of(*expr).variable)
            object_of(splitter, spot_of(*expr).variable)->is_indirect = true;
    }
}

/* The rewrite */

static const char *piece_name(Arena *arena, const char *name, const IrType *type, int64_t offset)
{
    if (type->kind == IR_ARRAY && type->target->size)
        return piece_name(arena, arena_format(arena, "%s_%ld", name, offset / type->target->size), type->target,
                          offset % type->target->size);
    vector_each (field, type->fields)
        if (field->offset <= offset && offset < field->offset + field->type->size)
            return piece_name(arena, arena_format(arena, "%s_%s", name, field->name), field->type,
                              offset - field->offset);
    return name;
}

/* Returns whether it is split. */
static bool create_pieces(Splitter *splitter, const IrVariable *local)
{
    if (!is_split(splitter, local))
        return false;
    vector_each (piece, object_of(splitter, local)->pieces) {
        const char *name =
            local->name ? piece_name(ir_arena(splitter->module), local->name, local->type, piece->offset) : NULL;
        piece->variable = ir_local_create(splitter->module, splitter->function, name, piece->type);
        piece->variable->location = local->location;
    }
    return true;
}

/* NULL unless `place` is a scalar within a local that is split. */
static IrExpr *piece_for(Splitter *splitter, const IrExpr *place)
{
    Spot spot = ir_is_scalar(place->type) ? spot_of(place) : (Spot){0};
    if (is_split(splitter, spot.variable))
        vector_each (piece, object_of(splitter, spot.variable)->pieces)
            if (piece->offset == spot.offset)
                return ir_variable(splitter->module, piece->variable);
    return NULL;
}

static IrExpr *reinterpreted(IrModule *module, IrType *type, IrExpr *value)
{
    if (ir_is_floating(type) == ir_is_floating(value->type))
        return ir_convert(module, type, value);
    IrExprList arguments = {0};
    vector_push(ir_arena(module), &arguments, value);
    return ir_pure_builtin(module, IR_BUILTIN_BIT_CAST, type, arguments);
}

static IrExpr *rewrite_read(Splitter *splitter, IrExpr *expr)
{
    IrExpr *piece = piece_for(splitter, expr);
    if (piece)
        return reinterpreted(splitter->module, expr->type, piece);
    ir_each_operand (operand, expr)
        *operand = rewrite_read(splitter, *operand);
    return expr;
}

static void rewrite_stmt(Splitter *splitter, IrBlock *out, IrStmt *stmt)
{
    IrModule *module = splitter->module;
    IrExpr *piece = stmt->place ? piece_for(splitter, stmt->place) : NULL;
    ir_each_expr (expr, stmt)
        if (expr != &stmt->place || !piece)
            *expr = rewrite_read(splitter, *expr);
    ir_append(module, out, stmt);
    if (!piece)
        return;
    IrType *type = stmt->place->type;
    if (type == piece->type) {
        stmt->place = piece;
        return;
    }
    IrVariable *value = ir_local_create(module, splitter->function, NULL, type);
    stmt->place = ir_variable(module, value);
    ir_append(module, out,
              ir_assign(module, stmt->position, piece, reinterpreted(module, piece->type, ir_variable(module, value))));
}

/* Computes the address first, as the copy may overwrite what it depends on. */
static IrExprList scalars_of(Splitter *splitter, IrBlock *out, IrPosition position, IrExpr *place)
{
    for (IrExpr *part = place; !spot_of(part).variable && part->kind != IR_VARIABLE; part = part->left) {
        IrExpr **moving = part->kind == IR_DEREFERENCE ? &part->left : &part->right;
        if (*moving)
            *moving = pin_value(splitter->module, splitter->function, out, position, rewrite_read(splitter, *moving));
        if (part->kind == IR_DEREFERENCE)
            break;
    }
    IrExprList scalars = {0};
    list_scalars(splitter->module, place, &scalars);
    return scalars;
}

static void expand_move(Splitter *splitter, IrBlock *out, const IrStmt *move)
{
    IrModule *module = splitter->module;
    IrExprList places = scalars_of(splitter, out, move->position, move->place);
    IrExprList values = move->value ? scalars_of(splitter, out, move->position, move->value) : (IrExprList){0};
    for (int i = 0; i < places.count; i++) {
        IrExpr *place = ir_expr_copy(module, places.items[i]);
        IrExpr *value = move->value ? ir_expr_copy(module, values.items[i]) : ir_zero(module, place->type);
        rewrite_stmt(splitter, out, ir_assign(module, move->position, place, value));
    }
}

static void rewrite_block(Splitter *splitter, IrBlock *block)
{
    IrModule *module = splitter->module;
    IrBlock old = *block;
    *block = (IrBlock){0};
    vector_each (slot, old) {
        IrStmt *stmt = *slot;
        ir_each_block (nested, stmt)
            rewrite_block(splitter, nested);
        if (stmt->kind == IR_DECLARE && is_split(splitter, stmt->place->variable))
            vector_each (piece, object_of(splitter, stmt->place->variable)->pieces)
                ir_append(module, block, ir_stmt(module, IR_DECLARE, stmt->position))->place =
                    ir_variable(module, piece->variable);
        else if (moves_object(stmt) && (is_split(splitter, spot_of(stmt->place).variable) ||
                                        (stmt->value && is_split(splitter, spot_of(stmt->value).variable))))
            expand_move(splitter, block, stmt);
        else
            rewrite_stmt(splitter, block, stmt);
    }
}

bool scalarise_locals(IrModule *module, IrFunction *function)
{
    Splitter splitter = {module, function, {0}};
    ir_visit_stmts(function->body, replace_memcpy, module);
    ir_visit_stmts(function->body, survey_stmt, &splitter);
    bool has_split = false;
    for (int i = 0, count = function->locals.count; i < count; i++)
        has_split |= create_pieces(&splitter, function->locals.items[i]);
    if (has_split)
        rewrite_block(&splitter, &function->body);
    return has_split;
}
