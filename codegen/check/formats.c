#include "codegen/check/formats.h"

#include <string.h>

#include "ir/walk.h"

static bool is_literal(IrExpr *expr, void *unused)
{
    (void)unused;
    return expr->kind == IR_VARIABLE && expr->variable->is_string && expr->variable->bytes;
}

/* `index` counts from the first argument after the format. */
static bool takes_string(const char *format, int index)
{
    for (const char *c = strchr(format, '%'); c; c = *c ? strchr(c + 1, '%') : NULL) {
        for (c++; *c && strchr("-+ #0123456789.*hlLjzt", *c); c++)
            index -= *c == '*';
        if (*c != '%' && index-- == 0)
            return *c == 's';
    }
    return false;
}

bool formats_take_string(const IrStmt *call, int index)
{
    for (int i = 0; i < index; i++) {
        const IrExpr *format = ir_find_expr(call->arguments.items[i], is_literal, NULL);
        if (format)
            return takes_string((const char *)format->variable->bytes, index - i - 1);
    }
    return false;
}
