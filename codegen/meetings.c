/* Sync points fall into kinds, by operation and mask. A backward walk finds the kinds that a thread can get to from
 * each statement. A forward walk then collects those of the threads that a branch or a jump has left behind, and holds
 * them against each sync point that the others go on to. */
#include "codegen/meetings.h"

#include "codegen/query.h"
#include "codegen/uniformity.h"
#include "ir/build.h"
#include "ir/builtin.h"

typedef uintptr_t Kinds; /* a bit for each */

enum { BARRIERS = 1, MOST_KINDS = 64, UNKNOWN_MASK = -1 };

typedef struct {
    IrBuiltin operation;
    int64_t mask;
    Uniform tile; /* that holds the mask */
} Kind;

typedef struct {
    IrModule *module;
    IrBlock body;
    const Liveness *liveness;
    const Uniformity *uniformity;
    Kind kinds[MOST_KINDS]; /* the first is that of all barriers */
    int kind_count;
    Map before, after; /* IrStmt -> Kinds */
    bool has_grown;
} Meetings;

static Kinds get(const Map *map, const IrStmt *stmt)
{
    return (Kinds)map_get(map, stmt);
}

static Kind kind_of(const Meetings *meetings, const IrStmt *call)
{
    const IrExpr *mask = call->arguments.items[0];
    /* The table keeps room for one kind with an unknown mask for each operation. */
    bool has_room = meetings->kind_count < MOST_KINDS - (IR_BUILTIN_SHUFFLE_XOR - IR_BUILTIN_WARP_SYNC + 1);
    if (!has_room)
        return (Kind){call->builtin, UNKNOWN_MASK, UNIFORM_IN_WARP};
    if (mask->kind == IR_INTEGER)
        return (Kind){call->builtin, mask->integer, UNIFORM_IN_WARP};
    return (Kind){call->builtin, UNKNOWN_MASK, uniformity_tile_of_mask(meetings->uniformity, mask)};
}

static Kinds bit_of(Meetings *meetings, const IrStmt *call)
{
    Kind kind = kind_of(meetings, call);
    int index = 1;
    while (index < meetings->kind_count &&
           (meetings->kinds[index].operation != kind.operation || meetings->kinds[index].mask != kind.mask ||
            meetings->kinds[index].tile != kind.tile))
        index++;
    if (index == meetings->kind_count)
        meetings->kinds[meetings->kind_count++] = kind;
    return (Kinds)1 << index;
}

static Kinds partners_of(const Meetings *meetings, const IrStmt *stmt)
{
    if (ir_builtin_class(stmt->builtin) != IR_CLASS_WARP)
        return ir_builtin_class(stmt->builtin) == IR_CLASS_BARRIER ? BARRIERS : 0;
    Kind own = kind_of(meetings, stmt);
    Kinds partners = 0;
    for (int i = 1; i < meetings->kind_count; i++) {
        const Kind *other = &meetings->kinds[i];
        if (other->operation == own.operation &&
            (other->mask == own.mask || other->mask == UNKNOWN_MASK || own.mask == UNKNOWN_MASK))
            partners |= (Kinds)1 << i;
    }
    return partners;
}

/* What a thread can get to */

static Kinds reach_block(Meetings *meetings, IrBlock block, Kinds after);

/* A thread does not get past a barrier, or a call for its whole warp, while one of its warp waits elsewhere. */
static Kinds reach_call(Meetings *meetings, const IrStmt *call, Kinds after)
{
    if (ir_builtin_class(call->builtin) != IR_CLASS_WARP)
        return ir_builtin_class(call->builtin) == IR_CLASS_BARRIER ? BARRIERS : after;
    return bit_of(meetings, call) | (kind_of(meetings, call).mask == UINT32_MAX ? after & BARRIERS : after);
}

static Kinds reach_stmt(Meetings *meetings, IrStmt *stmt, Kinds after)
{
    switch (stmt->kind) {
    case IR_CALL: return reach_call(meetings, stmt, after);
    case IR_IF: return reach_block(meetings, stmt->body, after) | reach_block(meetings, stmt->otherwise, after);
    case IR_SCOPE: return reach_block(meetings, stmt->body, after);
    case IR_LOOP: return reach_block(meetings, stmt->body, get(&meetings->before, stmt));
    case IR_LEAVE: return get(&meetings->after, stmt->target);
    case IR_GOTO: return get(&meetings->before, stmt->target);
    case IR_SWITCH: {
        Kinds all = after;
        for (int i = stmt->cases.count - 1; i >= 0; i--)
            all |= after = reach_block(meetings, stmt->cases.items[i].body, after);
        return all;
    }
    default: return after;
    }
}

static Kinds reach_block(Meetings *meetings, IrBlock block, Kinds after)
{
    for (int i = block.count - 1; i >= 0; i--) {
        IrStmt *stmt = block.items[i];
        map_put(ir_arena(meetings->module), &meetings->after, stmt, (void *)after);
        Kinds known = get(&meetings->before, stmt);
        after = known | reach_stmt(meetings, stmt, after);
        meetings->has_grown |= after != known;
        map_put(ir_arena(meetings->module), &meetings->before, stmt, (void *)after);
    }
    return after;
}

/* Who is left behind */

/* The kinds that matter between threads that part, where those that `together` names do not. */
static Kinds parted(const Meetings *meetings, Uniform together)
{
    Kinds kinds = together == UNIFORM_IN_BLOCK ? 0 : BARRIERS;
    for (int i = 1; i < meetings->kind_count; i++)
        kinds |= (Kinds)(meetings->kinds[i].tile < together) << i;
    return kinds;
}

typedef struct {
    const Meetings *meetings;
    Kinds kinds;
} Jumpers;

static bool note_jump(IrStmt *jump, void *context)
{
    Jumpers *jumpers = context;
    const Meetings *meetings = jumpers->meetings;
    if (jump->kind == IR_LEAVE)
        jumpers->kinds |=
            get(&meetings->after, jump->target) & parted(meetings, uniformity_of_stmt(meetings->uniformity, jump));
    return false;
}

/* What the threads can get to that jump out of the block. */
static Kinds of_jumpers(const Meetings *meetings, IrBlock block)
{
    Jumpers jumpers = {meetings, 0};
    block_find_exit(meetings->module, block, note_jump, &jumpers);
    return jumpers.kinds;
}

/* What the threads of a branch can get to from one of its arms, and from two or more. */
typedef struct {
    Kinds any, several;
} Arms;

static Kinds of_arm(const Meetings *meetings, const IrStmt *branch, const IrBlock *arm)
{
    return arm->count ? get(&meetings->before, arm->items[0]) : get(&meetings->after, branch);
}

static Arms arms_of(const Meetings *meetings, IrStmt *branch)
{
    Arms arms = {branch->kind == IR_SWITCH ? get(&meetings->after, branch) : 0, 0};
    ir_each_block (arm, branch) {
        arms.several |= arms.any & of_arm(meetings, branch, arm);
        arms.any |= of_arm(meetings, branch, arm);
    }
    return arms;
}

static Kinds of_other_arms(const Meetings *meetings, const IrStmt *branch, Arms arms, const IrBlock *arm)
{
    return (arms.several | (arms.any & ~of_arm(meetings, branch, arm))) &
           parted(meetings, uniformity_of_choice(meetings->uniformity, branch));
}

static bool may_part_lanes(IrStmt *stmt, void *uniformity)
{
    return uniformity_of_stmt(uniformity, stmt) > UNIFORM_IN_WARP;
}

/* Whether the lanes that enter the statement may run its blocks apart, or not all get to its end. */
static bool parts_lanes(const Meetings *meetings, IrStmt *stmt)
{
    void *uniformity = (void *)meetings->uniformity;
    return may_part_lanes(stmt, uniformity) ||
           block_find_exit(meetings->module, ir_block_of(&stmt), may_part_lanes, uniformity);
}

/* The question whether a variable holds only lanes of the ballot `active`, and those that led to it. */
typedef struct Question {
    const Meetings *meetings;
    const IrStmt *active;
    const struct Question *outer;
    const IrVariable *variable;
    int depth;
} Question;

static bool is_within_active(const Question *question, IrExpr *mask);

static bool assigns_other_lanes(IrStmt *stmt, void *context)
{
    const Question *question = context;
    if (stmt->kind == IR_DECLARE || !is_variable(stmt->place, question->variable))
        return false;
    IrExpr *bound = stmt->kind == IR_ASSIGN              ? stmt->value
                    : stmt->builtin == IR_BUILTIN_BALLOT ? stmt->arguments.items[0]
                                                         : NULL;
    return !bound || !is_within_active(question, bound);
}

/* A variable is if all its values are, and none is left from before the ballot. */
static bool is_within_active(const Question *question, IrExpr *mask)
{
    enum { DEEPEST = 6 };
    mask = strip_conversions(mask);
    if (is_operation(mask, IR_AND))
        return is_within_active(question, mask->left) || is_within_active(question, mask->right);
    if (mask->kind != IR_VARIABLE || question->depth == DEEPEST)
        return false;
    for (const Question *open = question; open; open = open->outer)
        if (open->variable == mask->variable)
            return true;
    const Meetings *meetings = question->meetings;
    Question inner = {meetings, question->active, question, mask->variable, question->depth + 1};
    return !liveness_before(meetings->liveness, question->active, mask->variable) &&
           !ir_find_in_block(meetings->body, assigns_other_lanes, &inner);
}

/* Whether the call's mask is made from the set of lanes that are there, and so names none that is absent. */
static bool names_only_present(const Meetings *meetings, const IrStmt *call, const IrStmt *active)
{
    return active && ir_builtin_class(call->builtin) == IR_CLASS_WARP &&
           is_within_active(&(Question){meetings, active, .variable = active->place->variable},
                            call->arguments.items[0]);
}

/* `active` is a ballot among the lanes that run the block, or NULL. */
static IrStmt *search_block(const Meetings *meetings, IrBlock block, Kinds absent, const IrStmt *active)
{
    vector_each (slot, block) {
        IrStmt *stmt = *slot;
        if ((absent & partners_of(meetings, stmt)) && !names_only_present(meetings, stmt, active))
            return stmt;
        if (active && stmt_assigns(stmt, active->place->variable))
            active = NULL;
        const IrStmt *active_inside = active && !parts_lanes(meetings, stmt) ? active : NULL;
        if (active && stmt_jumps_out(meetings->module, stmt))
            active = active_inside;
        if (stmt->builtin == IR_BUILTIN_ACTIVE_BALLOT && stmt->place && stmt->place->kind == IR_VARIABLE &&
            uniformity_of_expr(meetings->uniformity, stmt->place) <= UNIFORM_IN_WARP)
            active = stmt;
        Kinds jumped = 0;
        Arms arms = arms_of(meetings, stmt);
        ir_each_block (nested, stmt) {
            Kinds inside = stmt->kind == IR_LOOP    ? of_jumpers(meetings, *nested)
                           : stmt->kind == IR_SCOPE ? 0
                                                    : of_other_arms(meetings, stmt, arms, nested);
            IrStmt *found = search_block(meetings, *nested, absent | inside | jumped, active_inside);
            if (found)
                return found;
            if (stmt->kind == IR_SWITCH)
                jumped |= of_jumpers(meetings, *nested);
        }
        absent |= of_jumpers(meetings, ir_block_of(slot));
    }
    return NULL;
}

IrStmt *find_meeting(IrModule *module, IrFunction *kernel, const Liveness *liveness, bool whole_warps)
{
    Meetings meetings = {module,          kernel->body,
                         liveness,        uniformity_analyse(module, kernel, liveness, whole_warps),
                         .kind_count = 1, .has_grown = true};
    while (meetings.has_grown) {
        meetings.has_grown = false;
        reach_block(&meetings, kernel->body, 0);
    }
    return search_block(&meetings, kernel->body, 0, NULL);
}
