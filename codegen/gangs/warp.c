/* Ballots and shuffles, on a gang that is a whole warp. The shape of a shuffle's source lane picks the method: a
 * constant is a fixed permutation of registers, a uniform one is a broadcast, and the rest permute each packet. */
#include "codegen/gangs/gang.h"

/* The values that lanes offer, which are 0 in those that are off. */
static Vector offered(Gang *gang, IrStmt *call)
{
    IrExpr *value = call->arguments.items[0];
    Vector vector = gang_vector(gang, value);
    if (!gang->mask->is_full)
        each_packet (packet, gang)
            vector.parts[packet] =
                spell(gang, "(%s & (simt_u32)%s)", vector.parts[packet], gang->mask->lanes.parts[packet]);
    return gang_declare(gang, value->type, "offered", vector);
}

const char *gang_warp_scalar(Gang *gang, IrStmt *call)
{
    IrExpr **arguments = call->arguments.items;
    if (call->builtin == IR_BUILTIN_ACTIVE_BALLOT)
        return mask_bits(gang, mask_where(gang, gang_vector(gang, arguments[0]), true));
    const char *array = gang_spill(gang, arguments[0]->type, offered(gang, call));
    return gang_spilled_lane(gang, arguments[0]->type, array, gang_scalar(gang, arguments[1], 0));
}

static const char *any_permutation(Gang *gang, Vector values, const char *sources)
{
    const char *result = spell(gang, "simt_permute(%s, %s)", values.parts[0], sources);
    for (int packet = 1; packet < gang->packets; packet++)
        result = spell(gang, "simt_pick((simt_i32)%s > %d, simt_permute(%s, %s), %s)", sources,
                       packet * gang->widths.packet - 1, values.parts[packet], sources, result);
    return spell(gang, "(simt_u32)%s", result);
}

Vector gang_warp_vector(Gang *gang, IrStmt *call)
{
    Vector result;
    if (analysis_call_is_uniform(gang->analysis, call)) {
        const char *scalar = gang_warp_scalar(gang, call);
        each_packet (packet, gang)
            result.parts[packet] = spell(gang, "simt_u32_splat(%s)", scalar);
        return gang_hold(gang, call->place->type, result);
    }
    IrExpr *source = call->arguments.items[1];
    const Shape *shape = analysis_shape(gang->analysis, source);
    Vector values = offered(gang, call);
    if (shape_is_constant(shape)) {
        int picks[WARP_LANES];
        for (int lane = 0; lane < WARP_LANES; lane++)
            picks[lane] = (int)shape->low + shape->offsets[lane];
        each_packet (packet, gang)
            result.parts[packet] =
                gang_permutation(gang, values.parts, gang->packets, &picks[packet * gang->widths.packet]);
        return result;
    }
    Vector sources = gang_hold(gang, source->type, gang_vector(gang, source));
    each_packet (packet, gang)
        result.parts[packet] = any_permutation(gang, values, sources.parts[packet]);
    return result;
}
