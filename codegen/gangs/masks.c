/* Masks: vectors of bools, with 0 or -1 in each lane. */
#include "codegen/gangs/gang.h"
#include "ir/build.h"

IrType *mask_type(Gang *gang)
{
    return ir_type(gang->module, IR_BOOL);
}

Vector mask_constant(Gang *gang, bool is_on)
{
    Vector mask;
    each_packet (packet, gang)
        mask.parts[packet] = is_on ? "simt_all_on" : "simt_all_off";
    return mask;
}

Vector mask_combine(Gang *gang, Vector left, const char *operator, Vector right)
{
    each_packet (packet, gang)
        left.parts[packet] = spell(gang, "(%s %s %s)", left.parts[packet], operator, right.parts[packet]);
    return left;
}

Vector mask_current(Gang *gang)
{
    return gang->mask->is_full ? mask_constant(gang, true) : gang->mask->lanes;
}

Vector mask_where(Gang *gang, Vector condition, bool truth)
{
    if (gang->mask->is_full && truth)
        return condition;
    return mask_combine(gang, mask_current(gang), truth ? "&" : "& ~", condition);
}

static const char *reduced(Gang *gang, Vector mask, char operator)
{
    const char *all = mask.parts[0];
    for (int packet = 1; packet < gang->packets; packet++)
        all = spell(gang, "%s %c %s", all, operator, mask.parts[packet]);
    return spell(gang, "simt_bits(%s)", all);
}

const char *mask_any(Gang *gang, Vector mask)
{
    return reduced(gang, mask, '|');
}

const char *mask_all(Gang *gang, Vector mask)
{
    return spell(gang, "(%s == SIMT_ALL)", reduced(gang, mask, '&'));
}

const char *mask_bits(Gang *gang, Vector mask)
{
    const char *bits = spell(gang, "simt_bits(%s)", mask.parts[0]);
    for (int packet = 1; packet < gang->packets; packet++)
        bits = spell(gang, "%s | simt_bits(%s) << %d", bits, mask.parts[packet], packet * gang->widths.packet);
    return spell(gang, "(%s)", bits);
}

const char *mask_of_part(Gang *gang, const IrType *type, Vector mask, int part)
{
    if (!is_wide(type))
        return mask.parts[part];
    return spell(gang, "simt_%s_mask(%s)", part % 2 ? "high" : "low", mask.parts[part / 2]);
}
