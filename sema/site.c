/* Names that tell where they are used: __func__ and its kin, and the built-in functions that, in a default argument,
 * tell where the call is. */
#include <string.h>

#include "sema/analysis.h"

Site site_here(const Sema *sema, Location location)
{
    return (Site){location, sema->context.body ? sema->context.body->function : NULL, 0};
}

static Expr *name_of_function(Sema *sema, const Function *function, Location location)
{
    return literal_string(sema, function ? function->entity.name->text : "", location);
}

Expr *site_variable(Sema *sema, const Id *id)
{
    const Function *function = site_here(sema, id->location).function;
    const char *name = id->name->text;
    if (strcmp(name, "__func__") == 0 || strcmp(name, "__FUNCTION__") == 0)
        return name_of_function(sema, function, id->location);
    if (strcmp(name, "__PRETTY_FUNCTION__") != 0)
        return NULL;
    return literal_string(sema, function ? sema_pretty_function(sema, function) : "top level", id->location);
}

Expr *site_call(Sema *sema, const Id *id)
{
    Site here = site_here(sema, id->location), *site = sema->context.site ? sema->context.site : &here;
    const char *name = id->name->text;
    Expr *value;
    if (strcmp(name, "__builtin_LINE") == 0)
        value = expr_integer(sema, type_basic(sema, TYPE_INT), source_position(sema->compilation, site->location).line,
                             id->location);
    else if (strcmp(name, "__builtin_FILE") == 0)
        value = literal_string(sema, source_position(sema->compilation, site->location).file, id->location);
    else if (strcmp(name, "__builtin_FUNCTION") == 0)
        value = name_of_function(sema, site->function, id->location);
    else
        return NULL;
    site->questions++;
    return expr_value(sema, value);
}
