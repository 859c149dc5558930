/* Making and classifying types. */
#ifndef SIMTCC_SEMA_TYPES_H
#define SIMTCC_SEMA_TYPES_H

#include "sema/state.h"

/* type.c */
void types_create(Sema *sema);
Type *type_intern(Sema *sema, Type model);
Type *type_of_tag(Sema *sema, Class *record, Enum *enumeration);
Type *type_qualified(Sema *sema, Type *type, unsigned qualifiers);
Type *type_without(Sema *sema, Type *type, unsigned qualifiers);
Type *type_pointer(Sema *sema, Type *target);
Type *type_reference(Sema *sema, Type *target, TypeKind kind);
Type *type_member_pointer(Sema *sema, Type *owner, Type *target);
Type *type_array(Sema *sema, Type *element, int64_t length);
Type *type_function(Sema *sema, Type *result, TypeList parameters);
Type *type_with_target(Sema *sema, Type *type, Type *target);
Type *type_specialisation(Sema *sema, Template *origin, TemplateArguments arguments);
/* A class template's bare name, whose arguments an initialiser will supply. */
Type *type_bare_template(Sema *sema, Template *origin);
/* Arrays and functions become pointers, and qualifiers go. */
Type *type_decayed(Sema *sema, Type *type);
Type *type_promoted(Sema *sema, Type *type);
Type *type_common_arithmetic(Sema *sema, Type *left, Type *right);
bool type_has_placeholder(const Type *type);
bool type_is_variable_length(const Type *type);
Type *type_element(Type *type);
bool arguments_equal(TemplateArguments left, TemplateArguments right);
bool arguments_are_dependent(TemplateArguments arguments);

/* spelling.c */
const char *sema_signature(Sema *sema, const Function *function);
/* As gcc fills __PRETTY_FUNCTION__, but with the types that the template arguments give. */
const char *sema_pretty_function(Sema *sema, const Function *function);
const char *sema_argument_types(Sema *sema, ExprList arguments);

static inline Type *type_basic(const Sema *sema, TypeKind kind)
{
    return sema->basic[kind];
}

static inline bool type_is_integer(const Type *type)
{
    return type->kind >= TYPE_BOOL && type->kind <= TYPE_UNSIGNED_LONG_LONG;
}

static inline bool type_is_floating(const Type *type)
{
    return type->kind >= TYPE_FLOAT && type->kind <= TYPE_LONG_DOUBLE;
}

/* Converts to an integer without a cast. */
static inline bool type_is_countable(const Type *type)
{
    return type_is_integer(type) || (type->kind == TYPE_ENUM && !type->enumeration->is_scoped);
}

static inline bool type_is_numeric(const Type *type)
{
    return type_is_countable(type) || type_is_floating(type);
}

static inline bool type_is_discrete(const Type *type)
{
    return type_is_integer(type) || type->kind == TYPE_ENUM;
}

static inline bool type_is_nullable(const Type *type)
{
    return type->kind == TYPE_POINTER || type->kind == TYPE_MEMBER_POINTER || type->kind == TYPE_NULLPTR;
}

static inline bool type_is_scalar(const Type *type)
{
    return type_is_discrete(type) || type_is_floating(type) || type_is_nullable(type);
}

static inline bool type_is_reference(const Type *type)
{
    return type->kind == TYPE_REFERENCE || type->kind == TYPE_RVALUE_REFERENCE;
}

static inline bool type_is_bare_template(const Type *type)
{
    return type->kind == TYPE_SPECIALISATION && type->length < 0;
}

static inline Type *type_referred(Type *type)
{
    return type_is_reference(type) ? type->target : type;
}

static inline bool qualifiers_include(unsigned outer, unsigned inner)
{
    return !(inner & ~outer & ~QUALIFIER_RESTRICT);
}

#endif
