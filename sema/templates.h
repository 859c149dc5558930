/* Templates. Only a head and a signature are ever parsed in dependent form, to give deduction its patterns. There is
 * no substitution: an instance comes from parsing the tokens again with the parameters bound to arguments. */
#ifndef SIMTCC_SEMA_TEMPLATES_H
#define SIMTCC_SEMA_TEMPLATES_H

#include "sema/state.h"

/* template.c */
/* Opens the scope of the parameters, and makes the head current. */
TemplateHead *template_begin_head(Sema *sema);
TemplateParameter *template_add_parameter(Sema *sema, ArgumentKind kind, const Name *name, int position, bool is_pack);
TemplateParameter *template_add_value_parameter(Sema *sema, const Parameter *parameter, Range range);
Template *template_placeholder(Sema *sema, TemplateParameter *parameter);
/* Lets the spelling of something opaque tell two signatures apart. */
void template_fingerprint(Sema *sema, Range range);
void template_declare_class(Sema *sema, Tag *tag);
void template_declare_function(Sema *sema, Declared *declared);
void template_declare_variable(Sema *sema, Declared *declared);
void template_declare_alias(Sema *sema, int position, Range type);
/* Files the current declaration under the class template whose member it defines, if `owner` is such a one. */
bool template_attach(Sema *sema, Type *owner, Range arguments, const Name *member);

/* specialise.c */
Type *specialise_class(Sema *sema, Tag *tag);
void specialise_function(Sema *sema, Declared *declared);
void specialise_variable(Sema *sema, Declared *declared);

/* argument.c */
TemplateArgument argument_of_type(Type *type);
TemplateArgument argument_of_value(Sema *sema, Expr *value);
TemplateArgument argument_pack(Sema *sema, const TemplateArgument *elements, int count);
TemplateArguments arguments_flattened(Sema *sema, TemplateArguments arguments);
/* One slot for each parameter, with the written arguments in theirs. False if they do not fit. */
bool arguments_distribute(Sema *sema, const Form *form, TemplateArguments written, TemplateArguments *slots);
/* Fills empty slots with defaults and converts values. Returns the scope that binds them, or NULL after an error. */
Scope *arguments_complete(Sema *sema, const Template *origin, const Form *form, TemplateArguments *slots,
                          Location location);
/* Both steps, for a class, variable or alias template. */
Scope *arguments_match(Sema *sema, const Template *origin, TemplateArguments written, TemplateArguments *slots,
                       Location location);
Scope *arguments_bind(Sema *sema, const Form *form, TemplateArguments slots);
void argument_bind(Sema *sema, Scope *scope, TemplateParameter *parameter, TemplateArgument argument);
/* As in pair<Types...>, where it is not known which argument is whose. */
bool arguments_expand_over_parameters(const Template *origin, TemplateArguments written);
/* The slots if they can be told, else the arguments as written. False after an error. */
bool arguments_pattern(Sema *sema, const Template *origin, TemplateArguments written, TemplateArguments *pattern,
                       Location location);

/* instantiate.c */
Type *instantiate_type(Sema *sema, Template *origin, TemplateArguments written, Location location);
Class *instantiate_class(Sema *sema, Template *origin, TemplateArguments slots, Location location);
/* Finds the definition of an instance, and binds its parameters. */
void instantiate_choose_definition(Sema *sema, Class *record, Location use);
/* NULL if that fails, or is dependent. */
Variable *instantiate_variable(Sema *sema, Template *origin, TemplateArguments written, Location location);
/* The instance's signature; NULL, in silence, if it is ill-formed. */
Function *instantiate_function(Sema *sema, Template *origin, TemplateArguments slots, Location location);
void instantiate_find_body(Sema *sema, Function *function);
/* Parses what is defined outside a class template for the member `name` of an instance. */
void instantiate_attachments(Sema *sema, Entity *parent, const Name *name);
void instance_record(Sema *sema, Entity *instance, Template *origin, TemplateArguments slots);

/* deduce.c */
/* These give the instance, or NULL with the reason in `*why`. */
extern const char DEDUCED_INVALID[]; /* the reason, if the fault shows only once the arguments are put in */
Function *deduce_call(Sema *sema, Template *origin, const TemplateArguments *written, ExprList arguments,
                      Location location, const char **why);
Function *deduce_from_type(Sema *sema, Template *origin, const TemplateArguments *written, Type *type,
                           Location location);
Function *deduce_conversion(Sema *sema, Template *origin, Type *wanted, Location location);
bool deduce_parameters(Sema *sema, const Form *form, TypeList parameters, ExprList arguments, TemplateArguments *slots);
bool deduce_pattern(Sema *sema, const Form *form, TemplateArguments arguments, TemplateArguments *slots);
/* Negative if `left` is the more specialised, positive if `right` is. */
int deduce_order_functions(Sema *sema, const Template *left, const Template *right, int argument_count);
/* Replaces `auto` or decltype(auto) in `type`. */
Type *deduce_placeholder(Sema *sema, Type *type, Expr *value);

/* guide.c */
/* Replaces `auto`, or a class template's bare name, by what the initialiser implies. */
Type *guide_declared_type(Sema *sema, Type *type, const Initialiser *initialiser);

/* pack.c */
Symbol *pack_create(Sema *sema, Scope *scope, const Name *name, int position, Symbol *unexpanded, bool is_open);
Symbol *pack_mention(Sema *sema, Symbol *pack, int position);
/* For tokens that are passed over unparsed. */
void pack_mention_all(Sema *sema, Range range);
/* Takes the packs that `pattern` mentions. Returns their length, PACK_OPEN or PACK_ABSENT. */
enum { PACK_OPEN = -1, PACK_ABSENT = -2 };
int pack_begin_expansion(Sema *sema, Range pattern, PackExpansion *expansion);
Parsed pack_parse_element(Sema *sema, PackExpansion *expansion, int element, Goal goal, Range pattern);
/* As the second is, when an alias's pack stands for <T, Rest...>. */
bool pack_element_is_expansion(const PackExpansion *expansion, int element);
void pack_expand_values(Sema *sema, ExprList *list, Expr *first_parse, Range pattern);
void pack_expand_arguments(Sema *sema, TemplateArguments *list, TemplateArgument first_parse, Range pattern);
/* Either operand may be empty. */
Expr *pack_fold(Sema *sema, Range left, TokenKind symbol, Range right, Location location);
Expr *pack_size(Sema *sema, int position);

#endif
