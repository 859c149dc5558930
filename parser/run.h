/* One parse of a range of tokens, and the parts of the parser that serve it. Runs nest to any depth: the feeder, the
 * grammar's actions and sema all start new ones. */
#ifndef SIMTCC_PARSER_RUN_H
#define SIMTCC_PARSER_RUN_H

#include "parser/grammar.h"

typedef struct {
    Sema *sema;
    VECTOR(grammar_pstate *) spare_states;
    int depth; /* of runs */
} Parser;

/* What an action knows about the next token that the feeder could not. */
typedef enum { NEXT_ANYTHING, NEXT_LAMBDA_REST, NEXT_ELSE, NEXT_SKIPPED } Next;

/* A name with its qualifiers and arguments. */
typedef struct {
    Id *id;
    Type *type;      /* that it names, if any */
    Type *star_of;   /* the class of "C::*" */
    Type *dependent; /* the first qualifier that depends on a template parameter */
    Range dependent_arguments;
    bool has_typename, repeats_qualifier;
    int end;
} WholeName;

struct Run {
    Parser *parser;
    Sema *sema;
    grammar_pstate *state;
    Goal goal;
    Range range;
    bool is_prefix; /* it may end before its range does */
    int position;
    int bracket_end; /* of the outermost bracket that is open */
    int errors_before;
    bool is_abandoned, is_friend, follows_auto;
    Parsed result;

    Next next;
    int unroll;
    Marks marks;  /* that no declaration has taken yet */
    Map names;    /* that a scan has read, by their first token */
    Scope *scope; /* in which it started */
    Expr *object; /* whose member comes next */
    Prototype *prototype;
    Declared *declared;
};

/* A token for the grammar. */
typedef struct {
    int kind, end;
    GRAMMAR_STYPE value;
} Fed;

static inline TokenKind kind_at(const Sema *sema, int position)
{
    return sema->tokens[position].kind;
}

/* Past a token, and past all that it brackets. */
static inline int past(const Sema *sema, int position)
{
    int partner = sema->tokens[position].partner;
    return (partner > position ? partner : position) + 1;
}

static inline Range inside(const Sema *sema, int open)
{
    return (Range){open + 1, sema->tokens[open].partner};
}

/* grammar.y */
grammar_pstate *grammar_create(Arena *arena);
int grammar_feed(Run *run, int token, const GRAMMAR_STYPE *value, Range range);
bool grammar_accepts(const Run *run, int token);
#define CAN(token) grammar_accepts(run, token)

/* run.c */
Parsed parse_exactly(Parser *parser, Goal goal, Range range);
/* Parses as much as belongs to the goal, which a ">" or ">>>" outside brackets ends. */
Parsed parse_prefix(Parser *parser, Goal goal, Range range);
void run_report_syntax(Run *run, int position);
/* Reports what was expected, and ends the run. */
void run_expected(Run *run, int position, const char *what);
void report_expected(Sema *sema, int position, const char *what);
Marks run_take_marks(Run *run, int since);
Declared *run_declare_first(Run *run, Specifiers *specifiers, Range specified, Declarator *declarator, Range declared);
Stmt *run_begin_if(Run *run, Expr *condition, bool is_constexpr, Range keyword);
void run_begin_else(Run *run, const Stmt *statement, Range statement_so_far);

/* feeder.c */
Fed feeder_next(Run *run);
bool feeder_is_modifier(TokenKind kind);

/* marks.c: adds the attributes and such at `position` to `marks`, and returns the position after them. */
int marks_read(Sema *sema, int position, Marks *marks);
/* Those that can only follow a declarator's name or parameters. */
int marks_read_trailing(Run *run, int position);

/* name.c */
typedef enum { NAME_USED, NAME_DECLARED, NAME_MEMBER } NameRole;
bool name_starts_at(const Sema *sema, int position);
WholeName name_read(Run *run, int position, NameRole role);
/* For a scan: the feeder will get the same answer without reading it again. */
WholeName name_peek(Run *run, int position);
/* Parses "<...>", and returns the position after it. */
int name_read_arguments(Run *run, int position, TemplateArguments *arguments);
/* Files a member of a class template that is defined outside it, and ends the run. */
bool name_attach(Run *run, const WholeName *name);

/* classify.c */
Fed classify_name(Run *run);
/* TYPE, or CAST_TYPE if an expression starts with it. */
Fed classify_type(Run *run, Type *type, int end);

/* shape.c */
bool shape_is_basic_type(TokenKind kind);
bool shape_is_type(Run *run, int position);
bool shape_is_parameters(Run *run, int open);
bool shape_is_declarator(Run *run, int open, bool is_named);

/* primary.c: false if no such expression starts here. */
bool primary_read(Run *run, Fed *fed);

/* tag.c */
Fed tag_read(Run *run);
void tag_parse_bases(Parser *parser, Range range);

/* skim.c: finding the ends of things by their tokens alone. */
int skim_angles(const Sema *sema, int less, bool is_head);
int skim_initialiser(const Sema *sema, int position, int end);
int skim_body(const Sema *sema, int position, int end);
int skim_declaration(Sema *sema, int position, int end);
int skim_statement(Sema *sema, int position, int end);

/* library.c: files a library declaration under its names, and returns the position after it. */
int library_skim(Sema *sema, int position, int end);

/* sequence.c */
void parse_declarations(Parser *parser, Range range);
Parsed parse_declaration(Parser *parser, Range range);
void parse_statements(Parser *parser, Range range);
void parse_block(Parser *parser, Range braces);
void parse_try(Parser *parser, Range range);

/* head.c */
Parsed parse_templated(Parser *parser, Range range);

#endif
