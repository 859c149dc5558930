/* Expressions. Each function here accepts the unknown node that stands for an error or for a value that depends on a
 * template parameter, and passes it on in silence. */
#ifndef SIMTCC_SEMA_EXPRESSIONS_H
#define SIMTCC_SEMA_EXPRESSIONS_H

#include "sema/state.h"

/* A function's name, until a call or a target type picks one. The node's `left` is the object, if one was written. */
struct Overloads {
    Id id;
    bool is_address;
};

static inline bool expr_is_unknown(const Expr *expr)
{
    return expr->type->is_dependent || expr->kind == EXPR_TEMPLATE_PARAMETER;
}

/* expr.c */
Expr *expr_create(Sema *sema, ExprKind kind, Type *type, ValueCategory category, Location location);
Expr *expr_wrap(Sema *sema, ExprKind kind, Type *type, ValueCategory category, Expr *left);
/* Of the type and category that a function returning `result` gives. */
Expr *expr_of_result(Sema *sema, ExprKind kind, Type *result, Location location);
Expr *expr_copy(Sema *sema, const Expr *expr, Location location);
Expr *expr_unknown(Sema *sema, Location location);
Expr *expr_integer(Sema *sema, Type *type, int64_t value, Location location);
Expr *expr_variable(Sema *sema, Variable *variable, Location location);
/* A method gives a pointer to member. */
Expr *expr_function(Sema *sema, Function *function, Location location);
Expr *expr_cast(Sema *sema, CastKind cast, Type *type, Expr *operand);
Expr *expr_reinterpret(Sema *sema, Expr *glvalue, Type *type, ValueCategory category);
Expr *expr_moved(Sema *sema, Expr *glvalue);
Expr *expr_address(Sema *sema, Expr *glvalue);
Expr *expr_dereference(Sema *sema, Expr *pointer);
Expr *expr_materialised(Sema *sema, Expr *expr);
/* What a set of overloads means once `function` has been picked from it. */
Expr *expr_chosen(Sema *sema, const Expr *overloads, Function *function);
/* Picks the only function of a set; other expressions that have no type of their own are errors. */
Expr *expr_resolved(Sema *sema, Expr *expr);
/* Applies the lvalue, array and function conversions. Objects of class type stay as they are. */
Expr *expr_value(Sema *sema, Expr *expr);
Type *expr_promoted_type(Sema *sema, const Expr *expr);
Expr *expr_promoted(Sema *sema, Expr *expr);
Expr *expr_arithmetic(Sema *sema, Expr *value, Type *type);
Expr *expr_discarded(Sema *sema, Expr *expr);
Expr *expr_condition(Sema *sema, Expr *expr);
/* Of a glvalue or a pointer. */
Expr *expr_to_base(Sema *sema, Expr *expr, Type *base);
Expr *expr_to_derived(Sema *sema, Expr *expr, Type *derived);
Expr *expr_parenthesised(Sema *sema, Expr *expr);
Expr *expr_braces(Sema *sema, ExprList items, Location location);
Expr *expr_designated(Sema *sema, int position, Expr *value);
/* `[index] = value`, a DESIGNATED node whose `right` is the index. */
Expr *expr_indexed(Sema *sema, Expr *index, Expr *value);
bool expr_is_bit_field(const Expr *expr);
bool exprs_are_unknown(ExprList exprs);
ExprList exprs_of(Sema *sema, Expr *first, Expr *second);
ExprList exprs_after_first(ExprList exprs);

/* literal.c */
Expr *literal_expr(Sema *sema, Range tokens);
Expr *literal_string(Sema *sema, const char *text, Location location);

/* member.c */
Expr *member_name(Sema *sema, Id *id);
Expr *member_symbol(Sema *sema, Symbol *symbol, Location location);
Expr *member_this(Sema *sema, Location location);
/* Whether `this` is an object of that class. */
bool member_has_this(Sema *sema, const Class *record);
/* For a static member: its object is still evaluated. */
Expr *member_after_object(Sema *sema, Expr *object, Expr *value);
Expr *member_field(Sema *sema, Expr *object, Field *field, Location location);
/* The object that "->" reaches. */
Expr *member_arrow(Sema *sema, Expr *pointer, Location location);
Expr *member_access(Sema *sema, Expr *object, Id *id);
/* Looks `name` up in the object's class; NULL if it has no such member. */
Expr *member_named(Sema *sema, Expr *object, const Name *name, Location location);
Expr *member_pointer_to(Sema *sema, Id *id);
Expr *member_through_pointer(Sema *sema, Expr *object, Expr *pointer, Location location);

/* operator.c */
Expr *operator_unary(Sema *sema, TokenKind symbol, Expr *operand, Location location);
Expr *operator_postfix(Sema *sema, TokenKind symbol, Expr *operand, Location location);
Expr *operator_binary(Sema *sema, TokenKind symbol, Expr *left, Expr *right, Location location);
Expr *operator_subscript(Sema *sema, Expr *array, Expr *index, Location location);

/* arithmetic.c */
Expr *arithmetic_unary(Sema *sema, TokenKind symbol, Expr *operand, Location location);
Expr *arithmetic_step(Sema *sema, TokenKind symbol, Expr *operand, bool is_postfix, Location location);
/* Whether it computes with two values, or compares them. */
bool arithmetic_is_binary(TokenKind symbol);
Expr *arithmetic_binary(Sema *sema, TokenKind symbol, Expr *left, Expr *right, Location location);
/* The type to which two pointers, or a pointer and a null constant, both convert; or NULL. */
Type *arithmetic_composite_pointer(Sema *sema, const Expr *left, const Expr *right);

/* conditional.c */
Expr *conditional_expr(Sema *sema, Expr *condition, Expr *left, Expr *right, Location location);

/* gcc's `value ?: fallback`. */
Expr *conditional_without_middle(Sema *sema, Expr *value, Expr *fallback, Location location);

/* cast.c */
Expr *cast_named(Sema *sema, TokenKind keyword, Type *type, Expr *operand, Location location);
Expr *cast_c_style(Sema *sema, Type *type, Expr *operand, Location location);
Expr *cast_functional(Sema *sema, Type *type, const Initialiser *initialiser, Location location);

/* query.c */
Expr *query_size(Sema *sema, Type *type, Location location);
Expr *query_alignment(Sema *sema, Type *type, Location location);
Expr *query_alignment_of(Sema *sema, Expr *operand, Location location);
Type *query_decltype(Sema *sema, Expr *operand);
Type *query_underlying(Sema *sema, Type *type, Location location);
Expr *query_offset_base(Sema *sema, Type *type, Location location);
Expr *query_offset(Sema *sema, Expr *member);
Expr *query_type_info(Sema *sema, Type *type, Location location);
Expr *query_noexcept(Sema *sema, Expr *operand);
Expr *query_trait(Sema *sema, int position, TemplateArguments arguments);

/* call.c */
Expr *call_expr(Sema *sema, Expr *callee, ExprList arguments, Location location);
/* Of a function that overload resolution chose. */
Expr *call_function(Sema *sema, Function *function, Expr *object, ExprList arguments, Location location);
Expr *call_library(Sema *sema, const char *name, ExprList arguments, Location location);
ExprList call_arguments(Sema *sema, const Type *type, Function *function, ExprList arguments, Location location);
/* `thrown` may be NULL. */
Expr *call_throw(Sema *sema, Expr *thrown, Location location);
Expr *call_launch(Sema *sema, Expr *callee, ExprList configuration, ExprList arguments, Location location);
Expr *call_va_start(Sema *sema, ExprList arguments, Location location);
Expr *call_va_arg(Sema *sema, Expr *list, Type *type, Location location);

/* allocation.c */
typedef struct {
    Location location;
    bool is_global;
    ExprList placement;
    Type *type;
    Expr *length;
} Allocation;

Allocation *allocation_create(Sema *sema, int position, ExprList placement, Type *base, Declarator *declarator);
Expr *allocation_new(Sema *sema, Allocation *allocation, Initialiser *initialiser);
Expr *allocation_delete(Sema *sema, int position, bool is_array, Expr *operand);

/* conversion.c */
typedef enum { RANK_EXACT, RANK_PROMOTION, RANK_STANDARD, RANK_USER, RANK_ELLIPSIS, RANK_NONE } Rank;

/* An implicit conversion sequence, as far as comparing two needs it ([over.ics.rank]). */
typedef struct {
    Rank rank, rank_after_user;
    Function *function;
    Type *target;
    int distance; /* towards a base; more still for void * and for bool */
    bool is_neutral, is_list, is_ambiguous, adds_qualifiers, ignores_category;
} Conversion;

enum { CONVERT_WITHOUT_USER = 1, CONVERT_EXPLICITLY = 2 };

Conversion conversion_find(Sema *sema, Expr *from, Type *to, unsigned options);
/* Among scalars, without any function. */
Conversion conversion_standard(Sema *sema, const Expr *from, Type *to);
Conversion conversion_of_object(Sema *sema, const Expr *object, const Function *method);
/* Negative if `left` is better, positive if `right` is. */
int conversion_compare(const Conversion *left, const Conversion *right);
bool conversion_is_reference_related(Sema *sema, const Type *from, const Type *to);
SymbolList conversion_functions(Sema *sema, Type *type);
/* The value that a built-in operator can use: an object of class type becomes a scalar. `partner` may be NULL. */
Expr *conversion_to_scalar(Sema *sema, Expr *object, Type *partner);

/* overload.c */
typedef struct {
    const char *name;
    Location location;
    SymbolList symbols;
    const TemplateArguments *template_arguments;
    Expr *object;
    ExprList arguments;
    bool is_operator;      /* a member takes the first argument as its object */
    bool without_explicit; /* constructors and conversion functions */
    bool without_user;     /* conversions of the first argument */
    Type *wanted;          /* what a conversion function's result must convert to */
} Call;

typedef struct {
    Symbol *symbol;
    Function *function;
    const char *failure; /* NULL if it is viable */
    int failed_argument;
    Conversion *conversions; /* of the object, then of each argument */
    Conversion result;
} Candidate;

typedef struct {
    VECTOR(Candidate) candidates;
    Candidate *best;
    bool is_ambiguous;
} Resolution;

Resolution overload_resolve(Sema *sema, const Call *call);
/* Reports a failure, and gives NULL for it. */
Function *overload_choose(Sema *sema, const Call *call);
Function *overload_accept(Sema *sema, const Call *call, const Resolution *resolution);
/* The function of a set that has this type, or its only one if `type` is NULL. */
Function *overload_by_type(Sema *sema, const Id *id, Type *type);

/* initialise.c */
Expr *initialise(Sema *sema, Type *type, const Initialiser *initialiser);
Expr *initialise_copy(Sema *sema, Type *type, Expr *from);
Expr *initialise_direct(Sema *sema, Type *type, ExprList arguments, Location location);
Expr *initialise_default(Sema *sema, Type *type, Location location);
Expr *initialise_value(Sema *sema, Type *type, Location location);
Expr *initialise_by_constructor(Sema *sema, Type *type, Function *constructor, ExprList arguments, Location location);
Call initialise_constructor_call(Sema *sema, Type *type, ExprList arguments, Location location);
/* Copies an array element by element, as closures and implicit constructors do. */
Expr *initialise_memberwise(Sema *sema, Type *type, Expr *from);
/* Gives a pointer a type that differs only in qualifiers. */
Expr *initialise_qualified(Sema *sema, Expr *pointer, Type *type);
bool initialise_is_string(const Type *array, const Expr *from);
/* Lets the temporaries that a variable refers to live as long as it does. */
void initialise_extend_temporaries(Expr *initialiser);

/* list.c */
Expr *list_initialise(Sema *sema, Type *type, Expr *braces, bool is_direct);
/* T for std::initializer_list<T>, else NULL. */
Type *list_element_type(const Type *type);
Type *list_type(Sema *sema, Type *element, Location location);
Expr *list_field_default(Sema *sema, Field *field);

/* constant.c */
/* An INTEGER or FLOATING node, by simple folding; or NULL. */
Expr *constant_fold(Sema *sema, Expr *value);
/* Likewise, but it also runs constexpr code. `why` may be NULL. */
Expr *constant_evaluate(Sema *sema, Expr *value, const char **why);
/* Converts to `type`, or keeps an integer's type if that is NULL. `what` names the use in an error. */
Expr *constant_require(Sema *sema, Expr *expr, Type *type, const char *what);
/* The value that reading the variable always gives, or NULL. */
Expr *constant_of_variable(Sema *sema, Variable *variable);
/* Tries harder, since a constant needs no capture. */
Expr *constant_of_outer_local(Sema *sema, Variable *variable);

/* lambda.c */
Lambda *lambda_begin(Sema *sema, int position);
/* `position` is that of a name or `this`, or -1 for the default. */
void lambda_capture(Sema *sema, Lambda *lambda, bool by_reference, int position, const Initialiser *initialiser);
Expr *lambda_finish(Sema *sema, Lambda *lambda, Range rest);
void lambda_declare(Sema *sema, Derivation *parameters, Marks marks, Range body);
/* The invented template parameter for the `auto` at `position`. */
const Name *lambda_parameter_name(Sema *sema, int position);
/* A local as the current function sees it, which may be through a capture. */
Expr *lambda_local(Sema *sema, Variable *variable, Location location);
Expr *lambda_this(Sema *sema, Location location);
void lambda_enter_body(Sema *sema, Lambda *lambda);
/* Gives a generic lambda its conversion to `pointer`, if an instance of it has that type. */
void lambda_offer_conversion(Sema *sema, const Class *closure, const Type *pointer);

/* site.c */
Site site_here(const Sema *sema, Location location);
/* These give NULL for any other name. */
Expr *site_variable(Sema *sema, const Id *id);
Expr *site_call(Sema *sema, const Id *id);

#endif
