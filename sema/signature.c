/* What each kind of function may not be declared with. Each check gives the rest of a message, or NULL. */
#include <string.h>

#include "sema/analysis.h"

static const char *kernel_fault(Sema *sema, const Function *kernel)
{
    const Type *result = kernel->type->target;
    if (result->kind != TYPE_VOID && !result->is_dependent)
        return arena_format(sema->arena, "must return void, not '%s'", sema_type_name(sema, result));
    if (kernel->role != FUNCTION_PLAIN)
        return "cannot be a member function";
    if (kernel->spaces & (SPACE_HOST | SPACE_DEVICE))
        return "cannot also be __host__ or __device__";
    if (kernel->is_constexpr)
        return "cannot be constexpr";
    vector_each (parameter, kernel->type->parameters)
        if ((*parameter)->kind == TYPE_RVALUE_REFERENCE && !(*parameter)->is_dependent)
            return "cannot take an rvalue reference";
    return kernel->type->is_variadic ? "cannot take '...'" : NULL;
}

static const char *operator_fault(const Function *function)
{
    const char *name = function->entity.name->text;
    size_t prefix = strlen("operator");
    if (strncmp(name, "operator", prefix) != 0 || !name[prefix] || !strchr("+-*/%^&|~!=<>,[", name[prefix]))
        return NULL;
    bool is_member = function->role == FUNCTION_METHOD, has_user_type = is_member;
    vector_each (parameter, function->type->parameters) {
        const Type *type = type_referred(*parameter);
        has_user_type |= type->record || type->enumeration || type->is_dependent;
    }
    if (function->type->parameters.count + is_member > 2)
        return is_member ? "is a member, so it takes at most one parameter" : "takes at most two parameters";
    return has_user_type || function->entity.is_bundled ? NULL : "needs a parameter of class or enum type";
}

static const char *function_fault(const Declared *declared, const Function *function)
{
    const Class *record = function_class(function);
    const Name *own = record ? record->entity.name : NULL, *name = function->entity.name;

    if (function->spaces == SPACE_DEVICE && !function->entity.parent->parent && strcmp(name->text, "main") == 0)
        return "cannot be a __device__ function";
    if (function->role == FUNCTION_PLAIN && function->state->is_virtual)
        return "cannot be virtual, since it has no object";
    if (function->role == FUNCTION_PLAIN && function->type->this_qualifiers)
        return "cannot be const or volatile, since it has no object";
    if (function->role == FUNCTION_METHOD && name == own)
        return "is a constructor, so it cannot have a result type";
    if (function->role == FUNCTION_DESTRUCTOR && own && !declared->declarator->id->qualifier &&
        strcmp(name->text + 1, own->text) != 0)
        return "is a destructor, so it must have the name of its class";
    return operator_fault(function);
}

void signature_check(Sema *sema, const Declared *declared, const Function *function)
{
    bool is_kernel = function->spaces & SPACE_GLOBAL;
    const char *fault = is_kernel ? kernel_fault(sema, function) : function_fault(declared, function);
    if (fault)
        report_error(sema, declared->location, "%s'%s' %s", is_kernel ? "the kernel " : "", declared->name->text,
                     fault);
}
