/* Declarations of variables, functions, classes and enums. */
#ifndef SIMTCC_SEMA_DECLARATIONS_H
#define SIMTCC_SEMA_DECLARATIONS_H

#include "sema/state.h"

/* mark.c */
const Mark *marks_find(Marks marks, const char *name);
unsigned marks_spaces(Marks marks);
int64_t marks_alignment(Sema *sema, Marks marks);
const char *marks_assembler_name(Sema *sema, Marks marks);
void marks_add_attributes(Sema *sema, Marks marks, AttributeList *attributes);
/* Refuses the attributes that would change a program's meaning if they were ignored. */
void marks_check(Sema *sema, Marks marks);

/* declarator.c */
Specifiers *specifiers_create(Sema *sema, int position);
Specifiers *specifiers_add(Sema *sema, Specifiers *specifiers, int position);
Specifiers *specifiers_name(Specifiers *specifiers, Type *type);
unsigned specifier_qualifier(TokenKind keyword);
Type *specifiers_type(Sema *sema, const Specifiers *specifiers);
Declarator *declarator_create(Sema *sema, Id *id);
Declarator *declarator_derive(Sema *sema, Declarator *declarator, Derivation *derivation);
Derivation *derivation_create(Sema *sema, TypeKind kind, int position);
Type *declarator_type(Sema *sema, Type *base, const Declarator *declarator);
/* That of the function which it declares, or NULL. */
Prototype *declarator_prototype(const Declarator *declarator);
Prototype *prototype_open(Sema *sema);
Parameter *parameter_create(Sema *sema, Specifiers *specifiers, Declarator *declarator, Marks marks);
void prototype_add(Sema *sema, Prototype *prototype, Parameter *parameter, Range range, Range fallback);
void prototype_qualify(Sema *sema, Prototype *prototype, int position);
void prototype_begin_result(Sema *sema, const Prototype *prototype);
Derivation *prototype_close(Sema *sema, Prototype *prototype, int position);

/* declare.c */
Declared *declare(Sema *sema, Specifiers *specifiers, Declarator *declarator, Marks marks);
void declare_initialiser(Sema *sema, Declared *declared, Initialiser *initialiser);
void declare_deferred(Sema *sema, Declared *declared, Range initialiser);
/* A declaration without declarators, such as an anonymous union. */
void declare_nothing(Sema *sema, Specifiers *specifiers, int position, Marks marks);
void declare_alias(Sema *sema, int position, Type *type);
void declare_assertion(Sema *sema, Location location, Expr *condition, Expr *message);
Initialiser *initialiser_create(Sema *sema, InitialiserStyle style, int position, Expr *value, ExprList arguments);
/* The scope that holds what is being declared. */
Scope *declared_home(const Declared *declared);
bool declared_is_extern_c(const Sema *sema, const Declared *declared);

/* variable.c */
Variable *variable_create(Sema *sema, const Name *name, Type *type, Location location);
/* An unnamed local, declared in the current block. Its type may hold `auto`. */
Variable *variable_hidden(Sema *sema, Type *type, Expr *value);
Variable *variable_of_declared(Sema *sema, const Declared *declared, Scope *home);
void variable_declare(Sema *sema, Declared *declared);
void variable_initialise(Sema *sema, Variable *variable, const Initialiser *initialiser);
void variable_finish(Sema *sema, Declared *declared, const Initialiser *initialiser);
void variable_define(Sema *sema, Variable *variable, Location use);

/* binding.c */
void bindings_declare(Sema *sema, Declared *declared, const Initialiser *initialiser);

/* function.c */
Function *function_create(Sema *sema, const Name *name, Scope *home, Type *type, FunctionRole role, Location location);
Function *function_of_declared(Sema *sema, const Declared *declared, Scope *home);
/* The name under which a scope holds it. */
const Name *function_key(const Sema *sema, const Function *function);
const Name *function_key_of_id(const Sema *sema, const Id *id);
bool function_same_parameters(const Type *left, const Type *right);
void function_declare(Sema *sema, Declared *declared);
void function_merge(Sema *sema, Function *function, const Function *again);
void function_set_body(Sema *sema, Declared *declared, Range body);
void function_set_special(Sema *sema, Declared *declared, TokenKind default_or_delete);
/* What naming it requires: it is not deleted, and its result type is known. */
bool function_use(Sema *sema, Function *function, Location location);
Expr *function_default_argument(Sema *sema, Function *function, int index, Location location);
/* Its parameters, as arguments for another call. */
ExprList function_forwarded_parameters(Sema *sema, const Function *function);
Class *function_class(const Function *function);
/* Ends the translation unit. */
void functions_finish(Sema *sema);

/* signature.c: reports what this kind of function cannot have. */
void signature_check(Sema *sema, const Declared *declared, const Function *function);

/* body.c */
bool body_define(Sema *sema, Function *function, Location use);
/* Builds a synthesised body with errors muted, and returns whether it was well formed. */
bool body_probe(Sema *sema, Function *function);
void body_add_member_initialiser(Sema *sema, int position, Type *base, Initialiser *initialiser);
void body_initialise_members(Sema *sema);

/* class.c */
Class *class_create(Sema *sema, const Name *name, Scope *home, TokenKind key, Location location);
Type *class_specifier(Sema *sema, Tag *tag);
void class_attach_definition(Sema *sema, Class *record, Tag *tag);
bool class_complete(Sema *sema, Class *record, Location use);
/* Reports an incomplete type. */
bool type_require_complete(Sema *sema, Type *type, Location location);
void class_add_base(Sema *sema, Type *base, Range specifier, int uses_before);
void class_set_access(Sema *sema, int position);
Field *class_add_field(Sema *sema, Class *record, const Name *name, Type *type, Location location);
void class_declare_field(Sema *sema, Declared *declared);
void class_set_width(Sema *sema, Declared *declared, Expr *width);
void class_add_friend(Sema *sema, Scope *scope, const Name *name);
void class_finish(Sema *sema, Class *record);
/* How many steps lead from `derived` to `base`; -1 if it is none of its bases. */
int class_distance(Sema *sema, const Type *derived, const Type *base);
bool class_is_final(const Class *record);
const Function *class_pure_function(const Class *record);

/* layout.c */
void layout_class(Sema *sema, Class *record);

/* special.c */
void special_declare_members(Sema *sema, Class *record);
/* Marks a function that the user wrote "= default" for. */
void special_make_defaulted(Function *function);
unsigned special_family(const Function *function);
bool special_is_trivial(const Function *function);
bool special_is_deleted(Sema *sema, Function *function);
Function *special_inherited_constructor(Sema *sema, Class *record, Function *base);

/* enum.c */
Type *enum_specifier(Sema *sema, Tag *tag);
void enum_add(Sema *sema, int position, Expr *value);

#endif
