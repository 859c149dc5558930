/* Drives one parse: asks the feeder for tokens, pushes them to the grammar, and words a syntax error. */
#include "parser/run.h"

#include "support/limits.h"

static const int STARTS[] = {
    [GOAL_DECLARATION] = G_START_DECLARATION,
    [GOAL_ENUMERATORS] = G_START_ENUMERATORS,
    [GOAL_BODY] = G_START_BODY,
    [GOAL_STATEMENT] = G_START_STATEMENT,
    [GOAL_LAMBDA] = G_START_LAMBDA,
    [GOAL_INITIALISER] = G_START_INITIALISER,
    [GOAL_EXPRESSION] = G_START_EXPRESSION,
    [GOAL_ARGUMENTS] = G_START_ARGUMENTS,
    [GOAL_TEMPLATE_ARGUMENTS] = G_START_TEMPLATE_ARGUMENTS,
    [GOAL_TEMPLATE_ARGUMENT] = G_START_TEMPLATE_ARGUMENT,
    [GOAL_PARAMETER] = G_START_PARAMETER,
    [GOAL_TYPE] = G_START_TYPE,
    [GOAL_NEW_TYPE] = G_START_NEW_TYPE,
};

static int push_tokens(Run *run)
{
    Sema *sema = run->sema;
    int status = grammar_feed(run, STARTS[run->goal], NULL, (Range){run->position, run->position});
    while (status == YYPUSH_MORE) {
        Fed fed = feeder_next(run);
        if (run->is_abandoned)
            fed = (Fed){.kind = G_GRAMMAR_error, .end = run->position};
        else if (run->is_prefix && !CAN(fed.kind) && CAN(G_END))
            fed = (Fed){.kind = G_END, .end = run->position};
        Range range = {run->position, fed.end};
        sema->position = run->position;
        sema->compilation->diagnostics->progress = sema_location(sema, run->position);
        if (range.end == range.begin + 1 && sema->tokens[range.begin].partner > run->bracket_end)
            run->bracket_end = sema->tokens[range.begin].partner;
        run->position = fed.end;
        status = grammar_feed(run, fed.kind, &fed.value, range);
    }
    if (status == 2)
        diagnose_fatal(sema->compilation, sema_location(sema, run->position), "this nests too deeply");
    return status;
}

static Parsed parse(Parser *parser, Goal goal, Range range, bool is_prefix)
{
    Sema *sema = parser->sema;
    Context saved = sema->context;
    int position = sema->position;
    Run run = {.parser = parser,
               .sema = sema,
               .goal = goal,
               .range = range,
               .is_prefix = is_prefix,
               .position = range.begin,
               .bracket_end = -1,
               .scope = saved.scope,
               .errors_before = diagnostics_error_count(sema->compilation),
               .state = parser->spare_states.count ? parser->spare_states.items[--parser->spare_states.count]
                                                   : grammar_create(sema->arena)};
    if (++parser->depth > LIMIT_NESTED_PARSES)
        diagnose_fatal(sema->compilation, sema_location(sema, range.begin), "this nests too deeply");
    run.result.failed = push_tokens(&run) != 0;
    parser->depth--;
    run.result.end = run.position;
    vector_push(sema->arena, &parser->spare_states, run.state);
    sema->context = saved;
    sema->position = position;
    return run.result;
}

Parsed parse_exactly(Parser *parser, Goal goal, Range range)
{
    return parse(parser, goal, range, false);
}

Parsed parse_prefix(Parser *parser, Goal goal, Range range)
{
    return parse(parser, goal, range, true);
}

void report_expected(Sema *sema, int position, const char *what)
{
    const Token *token = &sema->tokens[position];
    /* What is missing at the end of a line belongs to that line. */
    bool is_at_end = token->kind == TOKEN_END;
    Location location = position && (is_at_end || what[1] == ';') ? token[-1].location : token->location;
    const char *feature = foreign_syntax(sema, position);
    if (feature) {
        report_unsupported(sema, token->location, feature);
        sema->context.mentions->count = 0; /* the packs in what was not understood */
    } else if (is_at_end) {
        report_error(sema, location, "expected %s at the end of the input", what);
    } else {
        report_error(sema, location, "expected %s before '%s'", what, token->spelling->text);
    }
}

void run_expected(Run *run, int position, const char *what)
{
    Sema *sema = run->sema;
    const Body *body = sema->context.body;
    /* After a name that could not be understood, the tokens around it may not parse either. */
    bool is_consequence =
        diagnostics_error_count(sema->compilation) > run->errors_before || (body && body->unsupported);
    if (!run->is_abandoned && (!is_consequence || sema->context.failures))
        report_expected(sema, position, what);
    run->is_abandoned = true;
}

void run_report_syntax(Run *run, int position)
{
    static const struct {
        int token;
        const char *description;
    } EXPECTED[] = {{G_ACCESS, "a declaration"},
                    {G_GOTO, "a statement"},
                    {G_PRIMARY, "an expression"},
                    {G_MEMBER, "a member's name"},
                    {G_TYPE, "a type"},
                    {')', "')'"},
                    {']', "']'"},
                    {'}', "'}'"},
                    {G_ID, "a name"},
                    {G_WORD, "a name"},
                    {';', "';'"},
                    {G_DECLARATOR_END, "';'"},
                    {':', "':'"},
                    {G_WHILE, "'while'"},
                    {G_BLOCK, "'{'"},
                    {G_BODY, "'{'"},
                    {'(', "'('"},
                    {G_PARAMETERS, "'('"},
                    {',', "','"}};
    /* A class that lacks its semicolon is the usual way to get here. */
    const char *what =
        position && kind_at(run->sema, position - 1) == TOKEN_RIGHT_BRACE && CAN(G_ID) && CAN(';') ? "';'" : NULL;
    for (int i = 0; !what && i < ARRAY_COUNT(EXPECTED); i++)
        what = CAN(EXPECTED[i].token) ? EXPECTED[i].description : NULL;
    run_expected(run, position, what ? what : "nothing more");
}

Marks run_take_marks(Run *run, int since)
{
    int kept = run->marks.count;
    while (kept && run->marks.items[kept - 1].position >= since)
        kept--;
    Marks taken = {0};
    for (int i = kept; i < run->marks.count; i++)
        vector_push(run->sema->arena, &taken, run->marks.items[i]);
    run->marks.count = kept;
    return taken;
}

/* Marks before the first declarator hold for all of them. */
Declared *run_declare_first(Run *run, Specifiers *specifiers, Range specified, Declarator *declarator, Range declared)
{
    Marks own = run_take_marks(run, declared.begin + 1);
    specifiers->marks = run_take_marks(run, specified.begin);
    if (declarator->id && declarator->id->kind != ID_PLAIN && declarator->id->qualifier &&
        specified.begin == declared.begin)
        specifiers->scope = run->scope;
    return run->declared = declare(run->sema, specifiers, declarator, own);
}

Stmt *run_begin_if(Run *run, Expr *condition, bool is_constexpr, Range keyword)
{
    Stmt *statement = statement_begin_if(run->sema, condition, is_constexpr, sema_location(run->sema, keyword.begin));
    /* Only in a template is the other branch discarded, but nothing is lost by never reading it. */
    if (is_constexpr && (expr_is_unknown(statement->expr) || !statement->expr->integer))
        run->next = NEXT_SKIPPED;
    return statement;
}

void run_begin_else(Run *run, const Stmt *statement, Range statement_so_far)
{
    bool is_constexpr = kind_at(run->sema, statement_so_far.begin + 1) == TOKEN_CONSTEXPR;
    statement_open_block(run->sema, sema_location(run->sema, statement_so_far.end));
    if (is_constexpr && (expr_is_unknown(statement->expr) || statement->expr->integer))
        run->next = NEXT_SKIPPED;
}
