/* The grammar of declarations, statements and expressions. It is LALR(1) because the feeder settles C++'s ambiguities
 * first: a whole name, a class or a block is one token here, and no "::" or angle bracket is ever seen. Each parse
 * covers one declaration, statement or smaller piece, and its first token says which. */
%require "3.8"
%define api.prefix {grammar_}
%define api.token.prefix {G_}
%define api.pure full
%define api.push-pull push
%define api.location.type {Range}
%define parse.lac full
%locations
%parse-param {Run *run}
%expect 0

%code requires {
#include "sema/analysis.h"
typedef struct Run Run;
}

%code {
#include <string.h>

#include "parser/run.h"
#include "support/limits.h"

/* Bison's allocator takes no argument. Its memory is the arena's, so a fatal error leaks nothing. */
static _Thread_local Arena *stack_arena;
#define YYMALLOC(size) arena_allocate(stack_arena, size)
#define YYFREE(memory) ((void)(memory))
#define YYINITDEPTH 64
#define YYMAXDEPTH LIMIT_PARSER_DEPTH
#define YYLLOC_DEFAULT(whole, parts, count) \
    ((whole) = (Range){(count) ? YYRHSLOC(parts, 1).begin : YYRHSLOC(parts, 0).end, YYRHSLOC(parts, count).end})

#define S (run->sema)
#define AT(range) sema_location(S, (range).begin)
#define KIND(range) ((TokenKind)S->tokens[(range).begin].kind)
#define NONE ((ExprList){0})
/* Bison's other message is "memory exhausted", which the parse's status tells too. */
#define grammar_error(range, run, message) (strcmp(message, "syntax error") ? (void)0 : run_report_syntax(run, (range)->begin))
}

%union {
    int number;
    bool flag;
    TokenKind symbol;
    Id *id;
    Type *type;
    Expr *expr;
    ExprList exprs;
    Stmt *stmt;
    Specifiers *specifiers;
    Declarator *declarator;
    Derivation *derivation;
    Prototype *prototype;
    Parameter *parameter;
    Declared *declared;
    Initialiser *initialiser;
    TemplateArgument argument;
    Lambda *lambda;
}

%token END 0
%token START_DECLARATION START_ENUMERATORS START_BODY START_STATEMENT START_LAMBDA START_INITIALISER START_EXPRESSION
%token START_ARGUMENTS START_TEMPLATE_ARGUMENTS START_TEMPLATE_ARGUMENT START_PARAMETER START_TYPE START_NEW_TYPE

/* What a name turned out to be. */
%token <type> TYPE MEMBER_STAR
%token <type> CAST_TYPE /* the type of T(x) or T{x} */
%token <id> ID          /* being declared */
%token <id> SPECIAL_ID  /* of a constructor, destructor, conversion or guide, which follows no type */
%token <id> MEMBER      /* after "." or "->" */
%token <id> FIELD       /* after "&", making a pointer to member */
%token WORD LABEL OWN_FIELD

/* Whole constructs. The first five are only delimited, and are parsed later or by a loop of their own. */
%token BLOCK TRY_BLOCK BODY DEFERRED LAMBDA_REST SKIPPED ASSEMBLY
%token <expr> PRIMARY
%token <exprs> CONFIGURATION
%token <type> RESULT NAMED_CAST
%token <declarator> BINDINGS

/* Punctuation in a special role. The last two have no width: they let actions run before the feeder must decide. */
%token PARAMETERS INDEX_OPEN RANGE_COLON DELETED DELETE_ARRAY NO_ELSE DECLARATOR_END

%token BASIC QUALIFIER MODIFIER MUTABLE ACCESS ELLIPSIS ARROW
%token IF ELSE CONSTEXPR SWITCH CASE DEFAULT BREAK CONTINUE RETURN GOTO
%token <number> FOR WHILE DO
%token USING NAMESPACE STATIC_ASSERT SIZEOF ALIGNOF DELETE THROW THIS VA_ARG VA_START OFFSETOF
%token <symbol> UPDATE STEP PREFIX

%left <symbol> OR
%left <symbol> AND
%left '|'
%left '^'
%left '&'
%left <symbol> EQUALITY
%left <symbol> RELATION
%left <symbol> SHIFT
%left '+' '-'
%left '*' <symbol> DIVISION
%left <symbol> THROUGH_POINTER

%type <expr> primary postfix unary cast binary assignment expression optional_expression clause braces item
%type <expr> object designator condition optional_condition header
%type <exprs> arguments clauses
%type <symbol> prefix
%type <lambda> lambda_open captures
%type <flag> by_reference if_keyword
%type <specifiers> modifiers named basic specifiers declarators
%type <type> type
%type <declarator> declarator direct special abstract direct_abstract optional_abstract new_declarator new_lengths
%type <derivation> pointer suffix length function lambda_function
%type <prototype> prototype_open parameters prototype
%type <parameter> parameter
%type <declared> declared later_declared initialised
%type <initialiser> initialiser direct_initialiser
%type <argument> template_argument
%type <stmt> if_head then_part loop_head do_head switch_head

%%

start
    : START_DECLARATION declaration                 { YYACCEPT; }
    | START_STATEMENT statement                     { YYACCEPT; }
    | START_STATEMENT
    | START_ENUMERATORS optional_enumerators
    | START_BODY member_initialisers BLOCK          { body_initialise_members(S); parse_block(run->parser, @3); }
    | START_BODY TRY_BLOCK                          { body_initialise_members(S); parse_try(run->parser, @2); }
    | START_LAMBDA lambda_function BODY             { lambda_declare(S, $2, run_take_marks(run, 0), @3); }
    | START_INITIALISER initialiser                 { run->result.initialiser = $2; }
    | START_EXPRESSION expression                   { run->result.expr = $2; }
    | START_EXPRESSION braces                       { run->result.expr = $2; }
    | START_ARGUMENTS arguments                     { run->result.exprs = $2; }
    | START_TEMPLATE_ARGUMENTS
    | START_TEMPLATE_ARGUMENTS template_arguments
    | START_TEMPLATE_ARGUMENT template_element
    | START_PARAMETER parameter                     { run->result.parameter = $2; }
    | START_TYPE type                               { run->result.type = $2; }
    | START_NEW_TYPE specifiers new_declarator      { run->result.type = specifiers_type(S, $2); run->result.declarator = $3; }
    ;

/* Expressions */

primary
    : PRIMARY
    | THIS                                          { $$ = member_this(S, AT(@1)); }
    | '(' expression ')'                            { $$ = expr_parenthesised(S, $2); }
    | CAST_TYPE direct_initialiser                  { $$ = cast_functional(S, $1, $2, AT(@1)); }
    | NAMED_CAST '(' expression ')'                 { $$ = cast_named(S, KIND(@1), $1, $3, AT(@1)); }
    | captures LAMBDA_REST                          { $$ = lambda_finish(S, $1, @2); }
    | VA_START '(' arguments ')'                    { $$ = call_va_start(S, $3, AT(@1)); }
    | VA_ARG '(' assignment ',' type ')'            { $$ = call_va_arg(S, $3, $5, AT(@1)); }
    | OFFSETOF '(' designator ')'                   { $$ = query_offset(S, $3); }
    ;

designator
    : type ',' { run->object = query_offset_base(S, $1, AT(@1)); }
      MEMBER                                        { $$ = member_access(S, query_offset_base(S, $1, AT(@1)), $4); }
    | designator '.' { run->object = $1; } MEMBER   { $$ = member_access(S, $1, $4); }
    | designator '[' expression ']'                 { $$ = operator_subscript(S, $1, $3, AT(@2)); }
    ;

captures
    : lambda_open ']'                               { run->next = NEXT_LAMBDA_REST; $$ = $1; }
    | lambda_open capture_list ']'                  { run->next = NEXT_LAMBDA_REST; $$ = $1; }
    ;

lambda_open : '['                                   { $$ = lambda_begin(S, @1.begin); } ;

/* The lambda lies under the list on the stack, and each comma repeats it. */
capture_list
    : capture
    | capture_list ',' <lambda>{ $$ = $<lambda>0; } capture { (void)$3; }
    ;

capture
    : '='                                           { lambda_capture(S, $<lambda>0, false, -1, NULL); }
    | '&'                                           { lambda_capture(S, $<lambda>0, true, -1, NULL); }
    | THIS                                          { lambda_capture(S, $<lambda>0, true, @1.begin, NULL); }
    | '*' THIS                                      { lambda_capture(S, $<lambda>0, false, @2.begin, NULL); }
    | by_reference WORD optional_ellipsis           { lambda_capture(S, $<lambda>0, $1, @2.begin, NULL); }
    | by_reference WORD initialiser                 { lambda_capture(S, $<lambda>0, $1, @2.begin, $3); }
    ;

by_reference : %empty { $$ = false; } | '&' { $$ = true; } ;
optional_ellipsis : %empty | ELLIPSIS ;

lambda_function
    : function
    | %empty                                        { $$ = prototype_close(S, prototype_open(S), @$.begin); }
    ;

object
    : postfix '.'                                   { $$ = run->object = expr_resolved(S, $1); }
    | postfix ARROW                                 { $$ = run->object = member_arrow(S, $1, AT(@2)); }
    ;

postfix
    : primary
    | postfix '[' expression ']'                    { $$ = operator_subscript(S, $1, $3, AT(@2)); }
    | postfix '[' braces ']'                        { $$ = operator_subscript(S, $1, $3, AT(@2)); }
    | postfix '(' arguments ')'                     { $$ = call_expr(S, $1, $3, AT(@2)); }
    | postfix CONFIGURATION '(' arguments ')'       { $$ = call_launch(S, $1, $2, $4, AT(@2)); }
    | object MEMBER                                 { $$ = member_access(S, $1, $2); }
    | postfix STEP                                  { $$ = operator_postfix(S, $2, $1, AT(@2)); }
    ;

arguments
    : %empty                                        { $$ = NONE; }
    | clauses
    ;

clauses
    : item                                          { $$ = exprs_of(S, $1, NULL); }
    | item ELLIPSIS                                 { $$ = NONE; pack_expand_values(S, &$$, $1, @1); }
    | clauses ',' item                              { $$ = $1; vector_push(S->arena, &$$, $3); }
    | clauses ',' item ELLIPSIS                     { $$ = $1; pack_expand_values(S, &$$, $3, @3); }
    ;

item
    : clause
    | '.' WORD '=' clause                           { $$ = expr_designated(S, @2.begin, $4); }
    | INDEX_OPEN assignment ']' '=' clause          { $$ = expr_indexed(S, $2, $5); }
    | '.' WORD braces                               { $$ = expr_designated(S, @2.begin, $3); }
    ;

clause : assignment | braces ;

braces
    : '{' arguments '}'                             { $$ = expr_braces(S, $2, AT(@1)); }
    | '{' clauses ',' '}'                           { $$ = expr_braces(S, $2, AT(@1)); }
    ;

unary
    : postfix
    | prefix cast                                   { $$ = operator_unary(S, $1, $2, AT(@1)); }
    | '&' cast                                      { $$ = operator_unary(S, TOKEN_AMPERSAND, $2, AT(@1)); }
    | '&' FIELD                                     { $$ = member_pointer_to(S, $2); }
    | SIZEOF unevaluated unary                      { S->context.unevaluated--; $$ = query_size(S, expr_resolved(S, $3)->type, AT(@1)); }
    | SIZEOF unevaluated '(' type ')'               { S->context.unevaluated--; $$ = query_size(S, $4, AT(@1)); }
    | ALIGNOF unevaluated unary                     { S->context.unevaluated--; $$ = query_alignment_of(S, $3, AT(@1)); }
    | ALIGNOF unevaluated '(' type ')'              { S->context.unevaluated--; $$ = query_alignment(S, $4, AT(@1)); }
    | DELETE cast                                   { $$ = allocation_delete(S, @1.begin, false, $2); }
    | DELETE_ARRAY cast                             { $$ = allocation_delete(S, @1.begin, true, $2); }
    ;

unevaluated : %empty                                { S->context.unevaluated++; } ;

prefix
    : STEP
    | PREFIX
    | '*'                                           { $$ = TOKEN_STAR; }
    | '+'                                           { $$ = TOKEN_PLUS; }
    | '-'                                           { $$ = TOKEN_MINUS; }
    ;

cast
    : unary
    | '(' type ')' cast                             { $$ = cast_c_style(S, $2, $4, AT(@1)); }
    | '(' type ')' braces                           { $$ = cast_c_style(S, $2, $4, AT(@1)); }
    ;

binary
    : cast
    | binary THROUGH_POINTER binary                 { $$ = operator_binary(S, $2, $1, $3, AT(@2)); }
    | binary '*' binary                             { $$ = operator_binary(S, TOKEN_STAR, $1, $3, AT(@2)); }
    | binary DIVISION binary                        { $$ = operator_binary(S, $2, $1, $3, AT(@2)); }
    | binary '+' binary                             { $$ = operator_binary(S, TOKEN_PLUS, $1, $3, AT(@2)); }
    | binary '-' binary                             { $$ = operator_binary(S, TOKEN_MINUS, $1, $3, AT(@2)); }
    | binary SHIFT binary                           { $$ = operator_binary(S, $2, $1, $3, AT(@2)); }
    | binary RELATION binary                        { $$ = operator_binary(S, $2, $1, $3, AT(@2)); }
    | binary EQUALITY binary                        { $$ = operator_binary(S, $2, $1, $3, AT(@2)); }
    | binary '&' binary                             { $$ = operator_binary(S, TOKEN_AMPERSAND, $1, $3, AT(@2)); }
    | binary '^' binary                             { $$ = operator_binary(S, TOKEN_CARET, $1, $3, AT(@2)); }
    | binary '|' binary                             { $$ = operator_binary(S, TOKEN_BAR, $1, $3, AT(@2)); }
    | binary AND binary                             { $$ = operator_binary(S, $2, $1, $3, AT(@2)); }
    | binary OR binary                              { $$ = operator_binary(S, $2, $1, $3, AT(@2)); }
    ;

assignment
    : binary
    | binary '?' expression ':' assignment          { $$ = conditional_expr(S, $1, $3, $5, AT(@2)); }
    | binary '?' ':' assignment                     { $$ = conditional_without_middle(S, $1, $4, AT(@2)); }
    | binary '=' clause                             { $$ = operator_binary(S, TOKEN_ASSIGN, $1, $3, AT(@2)); }
    | binary UPDATE clause                          { $$ = operator_binary(S, $2, $1, $3, AT(@2)); }
    | THROW assignment                              { $$ = call_throw(S, $2, AT(@1)); }
    | THROW                                         { $$ = call_throw(S, NULL, AT(@1)); }
    ;

expression
    : assignment
    | expression ',' assignment                     { $$ = operator_binary(S, TOKEN_COMMA, $1, $3, AT(@2)); }
    ;

optional_expression : %empty { $$ = NULL; } | expression ;

template_arguments : template_element | template_arguments ',' template_element ;

template_element
    : template_argument                             { vector_push(S->arena, &run->result.arguments, $1); }
    | template_argument ELLIPSIS                    { pack_expand_arguments(S, &run->result.arguments, $1, @1); }
    ;

template_argument
    : type                                          { $$ = argument_of_type($1); }
    | assignment                                    { $$ = argument_of_value(S, $1); }
    ;

/* Types and declarators */

modifier : QUALIFIER | MODIFIER | MUTABLE | CONSTEXPR ;

modifiers
    : modifier                                      { $$ = specifiers_add(S, specifiers_create(S, @1.begin), @1.begin); }
    | modifiers modifier                            { $$ = specifiers_add(S, $1, @2.begin); }
    ;

named
    : TYPE                                          { $$ = specifiers_name(specifiers_create(S, @1.begin), $1); }
    | modifiers TYPE                                { $$ = specifiers_name($1, $2); }
    | named modifier                                { $$ = specifiers_add(S, $1, @2.begin); }
    ;

basic
    : BASIC                                         { $$ = specifiers_add(S, specifiers_create(S, @1.begin), @1.begin); }
    | modifiers BASIC                               { $$ = specifiers_add(S, $1, @2.begin); }
    | basic BASIC                                   { $$ = specifiers_add(S, $1, @2.begin); }
    | basic modifier                                { $$ = specifiers_add(S, $1, @2.begin); }
    ;

specifiers : named | basic ;

type : specifiers optional_abstract                 { $$ = declarator_type(S, specifiers_type(S, $1), $2); } ;

pointer
    : '*'                                           { $$ = derivation_create(S, TYPE_POINTER, @1.begin); }
    | '&'                                           { $$ = derivation_create(S, TYPE_REFERENCE, @1.begin); }
    | AND                                           { (void)$1; $$ = derivation_create(S, TYPE_RVALUE_REFERENCE, @1.begin); }
    | MEMBER_STAR                                   { $$ = derivation_create(S, TYPE_MEMBER_POINTER, @1.begin); $$->owner = $1; }
    | pointer QUALIFIER                             { $$ = $1; $$->qualifiers |= specifier_qualifier(KIND(@2)); }
    ;

suffix : length | function ;

length
    : '[' array_qualifiers optional_expression ']'  { $$ = derivation_create(S, TYPE_ARRAY, @1.begin); $$->length = $3; }
    ;

array_qualifiers : %empty | array_qualifiers QUALIFIER ;

function
    : prototype                                     { $$ = prototype_close(S, $1, @1.begin); }
    | prototype RESULT                              { $1->trailing_result = $2; $$ = prototype_close(S, $1, @1.begin); }
    ;

prototype
    : prototype_open ')'                            { $$ = run->prototype = $1; }
    | parameters ')'                                { $$ = run->prototype = $1; }
    | prototype_open ELLIPSIS ')'                   { $$ = run->prototype = $1; $$->is_variadic = true; }
    | parameters ',' ELLIPSIS ')'                   { $$ = run->prototype = $1; $$->is_variadic = true; }
    | prototype function_qualifier                  { $$ = $1; prototype_qualify(S, $1, @2.begin); }
    ;

function_qualifier : QUALIFIER | MUTABLE | CONSTEXPR | '&' | AND { (void)$1; } ;

prototype_open : PARAMETERS                         { $$ = prototype_open(S); } ;

parameters
    : prototype_open parameter fallback             { $$ = $1; prototype_add(S, $1, $2, @2, (Range){@3.begin + 1, @3.end}); }
    | parameters ',' parameter fallback             { $$ = $1; prototype_add(S, $1, $3, @3, (Range){@4.begin + 1, @4.end}); }
    ;

fallback : %empty | DEFERRED ;

parameter
    : specifiers declarator                         { $$ = parameter_create(S, $1, $2, run_take_marks(run, @1.begin)); }
    | specifiers optional_abstract                  { $$ = parameter_create(S, $1, $2, run_take_marks(run, @1.begin)); }
    ;

declarator
    : direct
    | pointer declarator                            { $$ = declarator_derive(S, $2, $1); }
    ;

direct
    : ID                                            { $$ = declarator_create(S, $1); }
    | BINDINGS
    | '(' declarator ')'                            { $$ = $2; }
    | direct suffix                                 { $$ = declarator_derive(S, $1, $2); }
    ;

special
    : SPECIAL_ID <declarator>{ $$ = declarator_create(S, $1); }
      function                                      { $$ = declarator_derive(S, $2, $3); }
    ;

optional_abstract : %empty { $$ = NULL; } | abstract ;

abstract
    : direct_abstract
    | pointer optional_abstract                     { $$ = declarator_derive(S, $2, $1); }
    ;

direct_abstract
    : '(' abstract ')'                              { $$ = $2; }
    | suffix                                        { $$ = declarator_derive(S, NULL, $1); }
    | direct_abstract suffix                        { $$ = declarator_derive(S, $1, $2); }
    ;

new_declarator
    : new_lengths
    | pointer new_declarator                        { $$ = declarator_derive(S, $2, $1); }
    ;

new_lengths
    : %empty                                        { $$ = NULL; }
    | new_lengths length                            { $$ = declarator_derive(S, $1, $2); }
    ;

/* Declarations */

declaration
    : block_declaration
    | declared BODY                                 { function_set_body(S, $1, @2); }
    | declared '=' DEFAULT ';'                      { function_set_special(S, $1, TOKEN_DEFAULT); }
    | declared '=' DELETED ';'                      { function_set_special(S, $1, TOKEN_DELETE); }
    | ACCESS ':'                                    { class_set_access(S, @1.begin); }
    | ';'
    ;

block_declaration
    : declarators ';'                               { (void)$1; }
    | specifiers ';'                                { declare_nothing(S, $1, @1.begin, run_take_marks(run, @1.begin)); }
    | USING ID '=' type ';'                         { declare_alias(S, $2->position, $4); }
    | USING imports ';'
    | USING NAMESPACE ID ';'                        { namespace_use(S, $3); }
    | NAMESPACE ID '=' ID ';'                       { namespace_alias(S, $2->position, $4); }
    | STATIC_ASSERT '(' assignment ')' ';'          { declare_assertion(S, AT(@1), $3, NULL); }
    | STATIC_ASSERT '(' assignment ',' assignment ')' ';' { declare_assertion(S, AT(@1), $3, $5); }
    | ASSEMBLY ';'                                  { assembly_statement(S, @1); }
    ;

imports
    : ID                                            { namespace_import(S, $1); }
    | imports ',' ID                                { namespace_import(S, $3); }
    ;

declarators
    : initialised                                   { $$ = $1->specifiers; }
    | specifiers ':' assignment                     { $$ = $1; class_set_width(S, declare(S, $1, declarator_create(S, NULL), (Marks){0}), $3); }
    | declarators ',' ':' assignment                { $$ = $1; class_set_width(S, declare(S, $1, declarator_create(S, NULL), (Marks){0}), $4); }
    | later_declared rest                           { $$ = $1->specifiers; }
    ;

initialised : declared rest                         { $$ = $1; } ;

declared
    : specifiers declarator DECLARATOR_END          { $$ = run_declare_first(run, $1, @1, $2, @2); }
    | modifiers special DECLARATOR_END              { $$ = run_declare_first(run, $1, @1, $2, @2); }
    | special DECLARATOR_END                        { $$ = run_declare_first(run, specifiers_create(S, @1.begin), @1, $1, @1); }
    ;

later_declared
    : declarators ',' declarator DECLARATOR_END     { $$ = run->declared = declare(S, $1, $3, run_take_marks(run, @3.begin)); }
    ;

/* What follows the declarator that lies under it on the stack. */
rest
    : %empty                                        { declare_initialiser(S, $<declared>0, NULL); }
    | initialiser                                   { declare_initialiser(S, $<declared>0, $1); }
    | DEFERRED                                      { declare_deferred(S, $<declared>0, @1); }
    | ':' binary                                    { class_set_width(S, $<declared>0, $2); }
    | ':' binary DEFERRED                           { class_set_width(S, $<declared>0, $2); declare_deferred(S, $<declared>0, @3); }
    ;

initialiser
    : direct_initialiser
    | '=' clause                                    { $$ = initialiser_create(S, INITIALISE_COPY, @1.begin, $2, NONE); }
    ;

direct_initialiser
    : '(' arguments ')'                             { $$ = initialiser_create(S, INITIALISE_PARENTHESES, @1.begin, NULL, $2); }
    | braces                                        { $$ = initialiser_create(S, INITIALISE_BRACES, @1.begin, $1, NONE); }
    ;

optional_enumerators : %empty | enumerators | enumerators ',' ;
enumerators : enumerator | enumerators ',' enumerator ;

enumerator
    : WORD                                          { enum_add(S, @1.begin, NULL); }
    | WORD '=' assignment                           { enum_add(S, @1.begin, $3); }
    ;

member_initialisers : %empty | ':' member_initialiser_list ;
member_initialiser_list : member_initialiser | member_initialiser_list ',' member_initialiser ;

member_initialiser
    : OWN_FIELD direct_initialiser                  { body_add_member_initialiser(S, @1.begin, NULL, $2); }
    | TYPE direct_initialiser                       { body_add_member_initialiser(S, @1.begin, $1, $2); }
    ;

/* Statements */

statement
    : ';'
    | SKIPPED
    | BLOCK                                         { parse_block(run->parser, @1); }
    | TRY_BLOCK                                     { parse_try(run->parser, @1); }
    | expression ';'                                { statement_expression(S, $1); }
    | block_declaration
    | label statement
    | then_part NO_ELSE                             { (void)$1; statement_end_block(S); }
    | then_part ELSE { run_begin_else(run, $1, @1); }
      statement                                     { statement_end_body(S, $1); statement_end_block(S); }
    | loop_head statement                           { statement_end_body(S, $1); statement_end_block(S); }
    | switch_head statement                         { statement_end_body(S, $1); statement_end_block(S); }
    | do_head statement { statement_end_body(S, $1); }
      WHILE '(' expression ')' ';'                  { (void)$4; statement_end_do(S, $1, $6); statement_end_block(S); }
    | BREAK ';'                                     { statement_break_or_continue(S, STMT_BREAK, AT(@1)); }
    | CONTINUE ';'                                  { statement_break_or_continue(S, STMT_CONTINUE, AT(@1)); }
    | RETURN optional_expression ';'                { statement_return(S, $2, AT(@1)); }
    | RETURN braces ';'                             { statement_return(S, $2, AT(@1)); }
    | GOTO WORD ';'                                 { statement_goto(S, @2.begin); }
    ;

label
    : LABEL ':'                                     { statement_label(S, @1.begin); }
    | CASE assignment ':'                           { statement_case(S, $2, NULL, AT(@1)); }
    | CASE assignment ELLIPSIS assignment ':'       { statement_case(S, $2, $4, AT(@1)); }
    | DEFAULT ':'                                   { statement_case(S, NULL, NULL, AT(@1)); }
    ;

/* What a header declares lives in a block around the statement. */
open : '('                                          { statement_open_block(S, AT(@1)); } ;

first_statement
    : ';'
    | expression ';'                                { statement_expression(S, $1); }
    | declarators ';'                               { (void)$1; }
    ;

condition
    : expression
    | initialised                                   { $$ = statement_declared_condition(S, $1); }
    ;

optional_condition : %empty { $$ = NULL; } | condition ;

header
    : open condition ')'                            { $$ = $2; }
    | open first_statement condition ')'            { $$ = $3; }
    ;

if_keyword : IF { $$ = false; } | IF CONSTEXPR { $$ = true; } ;
if_head : if_keyword header                         { $$ = run_begin_if(run, $2, $1, @1); } ;
then_part : if_head statement                       { $$ = $1; statement_end_body(S, $1); run->next = NEXT_ELSE; } ;
switch_head : SWITCH header                         { $$ = statement_begin_switch(S, $2, AT(@1)); } ;

do_head
    : DO                                            { statement_open_block(S, AT(@1)); $$ = statement_begin_loop(S, NULL, NULL, $1, AT(@1)); }
    ;

loop_head
    : WHILE open condition ')'                      { $$ = statement_begin_loop(S, $3, NULL, $1, AT(@1)); }
    | FOR open first_statement optional_condition ';' optional_expression ')'
                                                    { $$ = statement_begin_loop(S, $4, $6, $1, AT(@1)); }
    | FOR open specifiers declarator RANGE_COLON clause ')'
                                                    { $$ = range_for_begin(S, $3, $4, $6, $1); }
    | FOR open first_statement specifiers declarator RANGE_COLON clause ')'
                                                    { $$ = range_for_begin(S, $4, $5, $7, $1); }
    ;

%%

grammar_pstate *grammar_create(Arena *arena)
{
    stack_arena = arena;
    return grammar_pstate_new();
}

int grammar_feed(Run *run, int token, const GRAMMAR_STYPE *value, Range range)
{
    stack_arena = run->sema->arena;
    return grammar_push_parse(run->state, token, value, &range, run);
}

/* Bison's public way to ask this tries every token, and the feeder asks too often for that. */
bool grammar_accepts(const Run *run, int token)
{
    grammar_pstate *state = run->state;
    return yy_lac(state->yyesa, &state->yyes, &state->yyes_capacity, state->yyssp, YYTRANSLATE(token)) == 0;
}
