/* Lines of C, their source positions, and the preamble. */
#include "codegen/emit/state.h"

enum { INDENT_WIDTH = 4, DEEPEST_INDENT = 32 };

void emit_begin(Emitter *emitter, IrFunction *function, Runner runner)
{
    emitter->function = function;
    emitter->state->current = (FunctionState){.runner = runner};
    if (function)
        emit_position(emitter, (IrPosition){.location = function->location});
}

/* Code from simtcc's own headers counts as the line that called it. */
static Location user_location(const Emitter *emitter, IrPosition position)
{
    while (position.inlined_at && source_is_bundled(emitter->module->compilation, position.location))
        position = *position.inlined_at;
    return position.location;
}

void emit_position(Emitter *emitter, IrPosition position)
{
    FunctionState *current = &emitter->state->current;
    Location location = user_location(emitter, position);
    if (!location)
        return;
    current->position = position;
    Position source = source_position(emitter->module->compilation, location);
    if (source.line != current->wanted.line || source.file != current->wanted.file)
        current->wanted = (Position){source.file, source.line, .column = 1};
}

/* A debugger needs every line attributed. A reader is better served by a mark where the source line changes, which
 * wanted.column flags. */
static void attribute_line(Emitter *emitter)
{
    Position *wanted = &emitter->state->current.wanted, *written = &emitter->state->current.written;
    if (wanted->file && (wanted->column || emitter->options->debug) &&
        (wanted->line != written->line || wanted->file != written->file)) {
        text_format(emitter->out, "#line %d", wanted->line);
        if (wanted->file != written->file)
            text_format(emitter->out, " %s", emit_quoted(emitter, wanted->file));
        text_add(emitter->out, "\n");
        *written = *wanted;
    }
    wanted->column = 0;
    written->line++;
}

static void start_line(Emitter *emitter, const char *format, va_list arguments)
{
    attribute_line(emitter);
    for (int i = 0; i < emitter->indent && i < DEEPEST_INDENT; i++)
        text_add_bytes(emitter->out, "    ", INDENT_WIDTH);
    text_vformat(emitter->out, format, arguments);
}

void emit_line(Emitter *emitter, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    start_line(emitter, format, arguments);
    va_end(arguments);
    text_add(emitter->out, "\n");
}

void emit_open(Emitter *emitter, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    start_line(emitter, format, arguments);
    va_end(arguments);
    text_add(emitter->out, " {\n");
    emitter->indent++;
}

void emit_else(Emitter *emitter)
{
    emitter->indent--;
    emit_open(emitter, "} else");
}

void emit_close(Emitter *emitter)
{
    emitter->indent--;
    emit_line(emitter, "}");
}

const char *emit_helper(Emitter *emitter, const char *name, const char *format, ...)
{
    Name *key = name_of(emitter->module->compilation, name);
    if (!map_get(&emitter->state->helpers, key)) {
        map_put(emitter->arena, &emitter->state->helpers, key, key);
        va_list arguments;
        va_start(arguments, format);
        text_vformat(&emitter->preamble, format, arguments);
        va_end(arguments);
        text_add(&emitter->preamble, "\n");
    }
    return name;
}

void emit_explain(Emitter *emitter, IrPosition position, const char *format, ...)
{
    if (!emitter->options->explain)
        return;
    Location location = user_location(emitter, position);
    if (location) {
        Position source = source_position(emitter->module->compilation, location);
        text_format(&emitter->explanation, "%s:%d: ", source.file, source.line);
    }
    va_list arguments;
    va_start(arguments, format);
    text_vformat(&emitter->explanation, format, arguments);
    va_end(arguments);
    text_add(&emitter->explanation, "\n");
}

void emit_beyond_libtcc(Emitter *emitter, const char *what)
{
    if (emitter->options->for_libtcc)
        diagnose_fatal(emitter->module->compilation, user_location(emitter, emitter->state->current.position),
                       "libtcc does not support %s; use --backend=cc", what);
}

const char *emit_quoted(Emitter *emitter, const char *string)
{
    Text text = {.arena = emitter->arena};
    text_add_quoted(&text, string);
    return text_string(&text);
}

const char *emit_site_value(Emitter *emitter, Location location, unsigned order)
{
    Position source = location ? source_position(emitter->module->compilation, location) : (Position){.file = ""};
    return spell(emitter, "{%s, %d, %d, %u}", emit_quoted(emitter, source.file), source.line, source.column, order);
}

const char *emit_site(Emitter *emitter)
{
    EmitState *state = emitter->state;
    Location location = user_location(emitter, state->current.position);
    text_format(&emitter->preamble, "static const simt_site simt_site%d = %s;\n", ++state->sites,
                emit_site_value(emitter, location, ++state->current.sync_points));
    return spell(emitter, "&simt_site%d", state->sites);
}
