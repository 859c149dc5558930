/* Host functions that take or return a record which the C compiler would pass unlike g++ (see codegen/passing.h).
 * Their C type has a parameter for each register, and then what goes on the stack:
 *
 *     void f(Mixed m, int n)     void f(double t, unsigned long t2, int n)
 *
 * A union turns a record into its words and back. A word gets on the stack once fillers have taken every register. */
#include "codegen/emit/state.h"
#include "codegen/passing.h"

enum { FILLER = -1, RESULT_ADDRESS = -2 };

/* A parameter in the C. */
typedef struct {
    int argument; /* the one that it comes from, FILLER or RESULT_ADDRESS */
    IrType *type;
    const char *member; /* of the argument's union; NULL if it is the whole argument */
} Piece;

typedef VECTOR(Piece) Pieces;

typedef enum { RETURNS_ITSELF, RETURNS_NOTHING, RETURNS_THROUGH_POINTER, RETURNS_MEMBER } Returning;

struct Convention {
    IrType *type;
    Pieces pieces;
    bool has_fillers;
    Returning returning;
    const char *result_type, *result_member;
    const char *moved_member; /* libtcc cannot return in rax and xmm0 at once, so assembly moves this one */
};

static bool follows_convention(const Emitter *emitter)
{
#ifdef __x86_64__
    return !emitter->options->meets_libtcc_c;
#else
    (void)emitter;
    return false;
#endif
}

static IrType *word_type(Emitter *emitter, WordClass class)
{
    return ir_type(emitter->module, class == WORD_INTEGER ? IR_U64 : class == WORD_X87 ? IR_LONG_DOUBLE : IR_F64);
}

static const char *word_member(Emitter *emitter, WordClass class, int word)
{
    return class == WORD_X87 ? "wide" : spell(emitter, "%s[%d]", class == WORD_INTEGER ? "integers" : "floats", word);
}

/* Declares a union, with a `pair` if that type is given. */
static const char *new_union(Emitter *emitter, IrType *record, const char *pair)
{
    const char *name = emit_fresh_name(emitter, NULL);
    emit_line(emitter, "union { %s; unsigned long integers[2]; double floats[2]; long double wide;%s } %s;",
              emit_declarator(emitter, record, "value"), pair ? spell(emitter, " %s pair;", pair) : "", name);
    return name;
}

static const char *union_of(Emitter *emitter, const IrExpr *value, const char *pair)
{
    const char *name = new_union(emitter, value->type, pair);
    emit_line(emitter, "%s.value = %s;", name, emit_value(emitter, value));
    return name;
}

/* Planning */

static const char *pair_type(Emitter *emitter, IrType *first, IrType *second)
{
    const char *name = spell(emitter, "simt_%s_and_%s", emit_type_suffix(first), emit_type_suffix(second));
    return emit_helper(emitter, name, "typedef struct { %s first; %s second; } %s;", emit_type(emitter, first),
                       emit_type(emitter, second), name);
}

static void plan_result_words(Emitter *emitter, Convention *convention, Classification result)
{
    const WordClass *words = result.words;
    bool is_mixed = emitter->options->for_libtcc && result.integers && result.floats;
    convention->returning = RETURNS_MEMBER;
    if (result.integers + result.floats == PASSING_WORDS && !is_mixed) {
        convention->result_type = pair_type(emitter, word_type(emitter, words[0]), word_type(emitter, words[1]));
        convention->result_member = "pair";
        return;
    }
    int word = words[0] == WORD_UNUSED || words[1] == WORD_INTEGER;
    convention->result_type = emit_type(emitter, word_type(emitter, words[word]));
    convention->result_member = word_member(emitter, words[word], word);
    convention->moved_member = is_mixed ? word_member(emitter, WORD_FLOATING, !word) : NULL;
}

/* Returns how many registers that takes from the arguments. */
static int plan_result(Emitter *emitter, Convention *convention)
{
    IrType *type = convention->type->target;
    Classification result = passing_classify_result(convention->type, emitter->options->for_libtcc);
    bool is_in_memory = result.words[0] == WORD_IN_MEMORY;
    if (!result.is_misfit) {
        convention->result_type = emit_type(emitter, type);
    } else if (is_in_memory) {
        IrType *pointer = ir_type_pointer(emitter->module, type);
        convention->returning = RETURNS_THROUGH_POINTER;
        convention->result_type = emit_type(emitter, pointer);
        vector_push(emitter->arena, &convention->pieces, (Piece){RESULT_ADDRESS, pointer, NULL});
    } else if (result.words[0] == WORD_UNUSED && result.words[1] == WORD_UNUSED) {
        convention->returning = RETURNS_NOTHING;
        convention->result_type = "void";
    } else {
        plan_result_words(emitter, convention, result);
    }
    return is_in_memory;
}

typedef struct {
    Pieces pieces;
    int64_t size;
    bool has_words;
} Stack;

static void push_word(Emitter *emitter, Stack *stack, int argument, const char *member)
{
    vector_push(emitter->arena, &stack->pieces, (Piece){argument, word_type(emitter, WORD_INTEGER), member});
    stack->size += PASSING_WORD;
    stack->has_words = true;
}

static void push_argument(Emitter *emitter, Stack *stack, int argument, IrType *type)
{
    while (stack->size % type->alignment)
        push_word(emitter, stack, FILLER, NULL);
    if (type->kind == IR_RECORD && type->size <= SMALL_RECORD) {
        for (int word = 0; word * PASSING_WORD < type->size; word++)
            push_word(emitter, stack, argument, word_member(emitter, WORD_INTEGER, word));
        return;
    }
    vector_push(emitter->arena, &stack->pieces, (Piece){argument, type, NULL});
    stack->size += (type->size + PASSING_WORD - 1) / PASSING_WORD * PASSING_WORD;
}

static void add_registers(Emitter *emitter, Pieces *pieces, int argument, IrType *type, const WordClass *words)
{
    if (type->kind != IR_RECORD)
        vector_push(emitter->arena, pieces, (Piece){argument, type, NULL});
    for (int word = 0; type->kind == IR_RECORD && word < PASSING_WORDS; word++)
        if (words[word] != WORD_UNUSED)
            vector_push(emitter->arena, pieces,
                        (Piece){argument, word_type(emitter, words[word]), word_member(emitter, words[word], word)});
}

const Convention *emit_convention(Emitter *emitter, IrType *type)
{
    if (!follows_convention(emitter) || !passing_has_misfit(type, emitter->options->for_libtcc))
        return NULL;
    Convention *convention = ARENA_MAKE(emitter->arena, Convention, .type = type);
    int integers = plan_result(emitter, convention), floats = 0;
    Stack stack = {0};
    for (int i = 0; i < type->parameters.count; i++) {
        IrType *parameter = type->parameters.items[i];
        Classification class = passing_classify(parameter, emitter->options->for_libtcc);
        if (class.words[0] > WORD_FLOATING || integers + class.integers > PASSING_INTEGER_REGISTERS ||
            floats + class.floats > PASSING_FLOATING_REGISTERS) {
            push_argument(emitter, &stack, i, parameter);
            continue;
        }
        add_registers(emitter, &convention->pieces, i, parameter, class.words);
        integers += class.integers;
        floats += class.floats;
    }
    convention->has_fillers = stack.has_words && integers < PASSING_INTEGER_REGISTERS;
    for (; stack.has_words && integers < PASSING_INTEGER_REGISTERS; integers++)
        vector_push(emitter->arena, &convention->pieces, (Piece){FILLER, word_type(emitter, WORD_INTEGER), NULL});
    vector_each (piece, stack.pieces)
        vector_push(emitter->arena, &convention->pieces, *piece);
    return convention;
}

static const char *spell_signature(Emitter *emitter, const Convention *convention, const char *name,
                                   const char *const *names)
{
    Text list = {.arena = emitter->arena};
    for (int i = 0; i < convention->pieces.count; i++)
        emit_list_add(&list, emit_declarator(emitter, convention->pieces.items[i].type, names ? names[i] : ""));
    if (list.length && convention->type->is_variadic)
        emit_list_add(&list, "...");
    return spell(emitter, "%s %s(%s)", convention->result_type, name,
                 list.length || convention->type->is_variadic ? text_string(&list) : "void");
}

const char *emit_convention_signature(Emitter *emitter, const Convention *convention, const char *name)
{
    return spell_signature(emitter, convention, name, NULL);
}

/* The callee */

static void assemble_parameter(Emitter *emitter, const Convention *convention, int number, const char *const *names)
{
    const IrVariable *parameter = emitter->function->parameters.items[number];
    const char *words = NULL;
    for (int i = 0; i < convention->pieces.count; i++) {
        const Piece *piece = &convention->pieces.items[i];
        if (piece->argument != number)
            continue;
        if (!piece->member)
            return;
        words = words ? words : new_union(emitter, parameter->type, NULL);
        emit_line(emitter, "%s.%s = %s;", words, piece->member, names[i]);
    }
    const char *declarator = emit_declarator(emitter, parameter->type, emit_variable_name(emitter, parameter));
    emit_line(emitter, "%s%s;", declarator, words ? spell(emitter, " = %s.value", words) : "");
}

void emit_convention_open(Emitter *emitter, const Convention *convention, const char *prefix, const char *name)
{
    FunctionState *current = &emitter->state->current;
    IrVariableList parameters = emitter->function->parameters;
    const char **names = ARENA_ARRAY(emitter->arena, const char *, convention->pieces.count + 1);
    for (int i = 0; i < convention->pieces.count; i++) {
        const Piece *piece = &convention->pieces.items[i];
        names[i] = piece->argument == RESULT_ADDRESS ? "simt_result"
                   : piece->argument == FILLER || piece->member
                       ? emit_fresh_name(emitter, NULL)
                       : emit_variable_name(emitter, parameters.items[piece->argument]);
        /* Fillers would take the registers of the variable arguments. */
        current->last_parameter = convention->has_fillers ? NULL : names[i];
    }
    current->convention = convention;
    emit_open(emitter, "%s%s", prefix, spell_signature(emitter, convention, name, names));
    for (int i = 0; i < parameters.count; i++)
        assemble_parameter(emitter, convention, i, names);
}

static const char *pair_of(const Convention *convention)
{
    return convention->returning == RETURNS_MEMBER ? convention->result_type : NULL;
}

void emit_convention_return(Emitter *emitter, const IrExpr *value)
{
    const Convention *convention = emitter->state->current.convention;
    switch (convention->returning) {
    case RETURNS_ITSELF: emit_line(emitter, "return %s;", emit_value(emitter, value)); return;
    case RETURNS_NOTHING: emit_line(emitter, "return;"); return;
    case RETURNS_THROUGH_POINTER:
        emit_line(emitter, "*simt_result = %s; return simt_result;", emit_value(emitter, value));
        return;
    case RETURNS_MEMBER: break;
    }
    const char *words = union_of(emitter, value, pair_of(convention));
    if (convention->moved_member)
        emit_line(emitter, "__asm__(\"movq %%0, %%%%xmm0\" : : \"m\"(%s.%s));", words, convention->moved_member);
    emit_line(emitter, "return %s.%s;", words, convention->result_member);
}

/* The caller */

/* The function's type, with the variable arguments of this call among its parameters. */
static IrType *type_of_call(Emitter *emitter, const IrStmt *stmt, IrType *type)
{
    if (stmt->arguments.count == type->parameters.count)
        return type;
    IrTypeList parameters = {0};
    vector_each (argument, stmt->arguments)
        vector_push(emitter->arena, &parameters, (*argument)->type);
    return ir_type_function(emitter->module, type->target, parameters, true);
}

static const char *spell_pieces(Emitter *emitter, const Convention *convention, IrExprList arguments,
                                const char *result)
{
    Text list = {.arena = emitter->arena};
    const char **unions = ARENA_ARRAY(emitter->arena, const char *, arguments.count + 1);
    vector_each (piece, convention->pieces) {
        int number = piece->argument;
        if (number < 0) {
            emit_list_add(&list, number == FILLER ? "0" : spell(emitter, "&%s.value", result));
        } else if (piece->member) {
            unions[number] = unions[number] ? unions[number] : union_of(emitter, arguments.items[number], NULL);
            emit_list_add(&list, spell(emitter, "%s.%s", unions[number], piece->member));
        } else {
            emit_arguments(emitter, &list, (IrExprList){arguments.items + number, 1, 0}, false);
        }
    }
    return text_string(&list);
}

bool emit_convention_call(Emitter *emitter, const IrStmt *stmt, IrType *type)
{
    const Convention *convention = emit_convention(emitter, type_of_call(emitter, stmt, type));
    if (!convention)
        return false;
    bool has_union = convention->returning != RETURNS_ITSELF && convention->returning != RETURNS_NOTHING;
    const char *result = has_union ? new_union(emitter, type->target, pair_of(convention)) : NULL;
    const char *arguments = spell_pieces(emitter, convention, stmt->arguments, result);
    const char *callee = stmt->function ? emit_use_function(emitter, stmt->function) : emit_expr(emitter, stmt->value);
    if (!stmt->function || convention->type != type)
        callee = spell(emitter, "((%s)%s)", emit_convention_signature(emitter, convention, "(*)"), callee);
    const char *call = spell(emitter, "%s(%s)", callee, arguments);
    if (convention->returning == RETURNS_ITSELF)
        emit_result(emitter, stmt, call);
    else if (convention->returning == RETURNS_MEMBER)
        emit_line(emitter, "%s.%s = %s;", result, convention->result_member, call);
    else
        emit_line(emitter, "%s;", call);
    if (convention->moved_member)
        emit_line(emitter, "__asm__(\"movq %%%%xmm0, %%0\" : \"=m\"(%s.%s));", result, convention->moved_member);
    if (result && stmt->place)
        emit_result(emitter, stmt, spell(emitter, "%s.value", result));
    return true;
}

/* Variable arguments */

/* libtcc's own va_arg goes wrong even for records that it passes well, and calls what other linkers do not find. */
bool emit_convention_va_arg(Emitter *emitter, const IrStmt *stmt)
{
    enum { FLOATS_START = PASSING_INTEGER_REGISTERS * PASSING_WORD, FLOAT_SIZE = 16 };
    IrType *type = stmt->place ? stmt->place->type : NULL;
    if (!type || (type->kind != IR_RECORD && !emitter->options->for_libtcc) || !follows_convention(emitter))
        return false;
    Classification class = passing_classify(type, emitter->options->for_libtcc);
    const char *list = emit_fresh_name(emitter, "list"), *address = emit_address(emitter, stmt->place);
    emit_line(emitter, "struct { unsigned integers, floats; char *stack, *registers; } *%s = %s;", list,
              emit_value(emitter, stmt->arguments.items[0]));
    bool may_be_in_registers = class.words[0] <= WORD_FLOATING;
    if (may_be_in_registers) {
        emit_open(emitter, "if (%1$s->integers <= %2$d && %1$s->floats <= %3$d)", list,
                  FLOATS_START - class.integers * PASSING_WORD,
                  FLOATS_START + (PASSING_FLOATING_REGISTERS - class.floats) * FLOAT_SIZE);
        for (int word = 0; word < PASSING_WORDS; word++) {
            int64_t offset = word * PASSING_WORD, rest = type->size - offset;
            bool is_integer = class.words[word] == WORD_INTEGER;
            if (class.words[word] != WORD_UNUSED)
                emit_line(
                    emitter,
                    "__builtin_memcpy((char *)%1$s + %2$ld, %3$s->registers + %3$s->%4$s, %5$ld); %3$s->%4$s += %6$d;",
                    address, offset, list, is_integer ? "integers" : "floats",
                    rest < PASSING_WORD ? rest : PASSING_WORD, is_integer ? PASSING_WORD : FLOAT_SIZE);
        }
        emit_else(emitter);
    }
    emit_line(emitter, "%1$s->stack += -(unsigned long)%1$s->stack %% %2$ld;", list, type->alignment);
    emit_line(emitter, "__builtin_memcpy(%s, %s->stack, %ld);", address, list, type->size);
    emit_line(emitter, "%s->stack += %ld;", list, (type->size + PASSING_WORD - 1) / PASSING_WORD * PASSING_WORD);
    if (may_be_in_registers)
        emit_close(emitter);
    return true;
}
