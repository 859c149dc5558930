#include "codegen/check/builder.h"

#include <string.h>

static const struct {
    const char *symbol;
    IrSide side;
    const char *signature;
} ENTRIES[] = {
#define ENTRY(id, name, side, signature) {"simt_check_" #name, IR_SIDE_##side, signature},
    CHECK_ENTRIES(ENTRY)
#undef ENTRY
};

/* A longer line is left out of reports. */
enum { LONGEST_LINE = 400 };

/* Sites */

static IrType *create_site_type(const CheckBuilder *builder)
{
    IrType *type = ir_type_record(builder->module, "simt_check_site");
    type->size = sizeof(simt_check_site);
    type->alignment = _Alignof(simt_check_site);
    int64_t pointers = offsetof(simt_check_site, size);
    IrType *names = ir_type_array(builder->module, builder->pointer, pointers / builder->pointer->size);
    IrType *numbers = ir_type_array(builder->module, builder->word, (type->size - pointers) / builder->word->size);
    vector_push(builder->arena, &type->fields, (IrField){"names", names, 0, false});
    vector_push(builder->arena, &type->fields, (IrField){"numbers", numbers, pointers, false});
    return type;
}

CheckBuilder check_builder_create(IrModule *module)
{
    CheckBuilder builder = {.module = module,
                            .arena = ir_arena(module),
                            .word = ir_type(module, IR_U64),
                            .pointer = ir_type_pointer(module, ir_type(module, IR_VOID))};
    builder.site_type = create_site_type(&builder);
    return builder;
}

static IrVariable *create_static(CheckBuilder *builder, IrType *type, IrStorage storage, const void *bytes)
{
    const char *symbol = arena_format(builder->arena, "simt_checked_%d", builder->module->variables.count);
    IrVariable *variable = ir_global_create(builder->module, NULL, symbol, type, storage);
    variable->bytes = bytes;
    return variable;
}

static void set_string(CheckBuilder *builder, IrVariable *site, size_t offset, const char *text)
{
    if (!text)
        return;
    const Name *name = name_of(builder->module->compilation, text);
    IrVariable *string = map_get(&builder->strings, name);
    if (!string) {
        IrType *type = ir_type_array(builder->module, ir_type(builder->module, IR_I8), name->length + 1);
        string = create_static(builder, type, IR_READONLY, name->text);
        string->is_string = true;
        map_put(builder->arena, &builder->strings, name, string);
    }
    vector_push(builder->arena, &site->relocations, (IrRelocation){.offset = offset, .variable = string});
}

bool check_is_bundled(const CheckBuilder *builder, Location location)
{
    location = location ? location : builder->position.location;
    return !location || source_is_bundled(builder->module->compilation, location);
}

IrExpr *check_site(CheckBuilder *builder, CheckSite site)
{
    Compilation *compilation = builder->module->compilation;
    Location location = site.location ? site.location : builder->position.location;
    Position position = source_position(compilation, location);
    bool is_bundled = check_is_bundled(builder, location);
    const char *line = is_bundled ? NULL : source_line(compilation, location);
    IrVariable *variable = create_static(
        builder, builder->site_type, IR_HOST,
        ARENA_MAKE(builder->arena, simt_check_site, .size = site.size, .stride = site.stride, .padding = site.padding,
                   .line = position.line, .column = position.column, .alignment = site.alignment ? site.alignment : 1,
                   .flags = site.flags | (is_bundled ? SIMT_SITE_BUNDLED : 0)));
    set_string(builder, variable, offsetof(simt_check_site, file), position.file);
    set_string(builder, variable, offsetof(simt_check_site, text), line && strlen(line) <= LONGEST_LINE ? line : NULL);
    set_string(builder, variable, offsetof(simt_check_site, name), site.name);
    set_string(builder, variable, offsetof(simt_check_site, argument), site.argument);
    return ir_address(builder->module, ir_variable(builder->module, variable));
}

static int64_t element_size(const IrType *type)
{
    return type->kind == IR_ARRAY ? element_size(type->target) : type->size;
}

static int64_t alignment_of(const IrExpr *place)
{
    if (place->is_unaligned)
        return 1;
    if (place->kind != IR_MEMBER && place->kind != IR_ELEMENT)
        return place->type->alignment;
    int64_t outer = alignment_of(place->left);
    return outer < place->type->alignment ? outer : place->type->alignment;
}

static int64_t padding_after(const IrExpr *place)
{
    if (place->kind != IR_MEMBER || place->left->type->is_union)
        return 0;
    const IrType *record = place->left->type;
    int64_t end = record->fields.items[place->field].offset + place->type->size;
    if (place->field + 1 < record->fields.count)
        return record->fields.items[place->field + 1].offset - end;
    return record->size - end + padding_after(place->left);
}

const char *check_pointer_name(const IrExpr *pointer)
{
    if (pointer->kind == IR_VARIABLE)
        return pointer->variable->name;
    if (pointer->kind == IR_ADDRESS && ir_place_root(pointer->left)->kind == IR_DEREFERENCE)
        return check_pointer_name(ir_place_root(pointer->left)->left);
    if (pointer->kind == IR_MEMBER)
        return pointer->left->type->fields.items[pointer->field].name;
    return pointer->left && pointer->kind != IR_DEREFERENCE ? check_pointer_name(pointer->left) : NULL;
}

static bool is_pair(const IrType *type)
{
    return type->kind == IR_RECORD && (!strcmp(type->name, "__half2") || !strcmp(type->name, "__nv_bfloat162"));
}

CheckSite check_site_of_access(const IrExpr *place, unsigned flags)
{
    const IrExpr *root = ir_place_root(place);
    if (!ir_is_scalar(place->type))
        flags |= SIMT_SITE_WHOLE | (is_pair(place->type) ? SIMT_SITE_PAIR : 0);
    else if (place->type->kind == IR_POINTER)
        flags |= SIMT_SITE_POINTER;
    return (CheckSite){.location = place->location ? place->location : root->location,
                       .name = check_pointer_name(root->kind == IR_DEREFERENCE ? root->left : root),
                       .size = place->type->size,
                       .stride = element_size(root->type),
                       .padding = flags & SIMT_SITE_WRITES ? padding_after(place) : 0,
                       .alignment = alignment_of(place),
                       .flags = flags};
}

CheckSite check_site_of_variable(const IrVariable *variable)
{
    return (CheckSite){.location = variable->location,
                       .name = variable->is_string ? NULL : variable->name,
                       .size = variable->type->size,
                       .stride = element_size(variable->type),
                       .flags = (variable->storage == IR_DYNAMIC_SHARED ? SIMT_SITE_DYNAMIC : 0) |
                                (ir_is_scalar(variable->type) ? 0 : SIMT_SITE_WHOLE)};
}

/* Statements */

IrExpr *check_word(CheckBuilder *builder, int64_t value)
{
    return ir_integer(builder->module, builder->word, value);
}

IrExpr *check_temporary(CheckBuilder *builder, IrType *type)
{
    return ir_variable(builder->module, ir_local_create(builder->module, builder->function, NULL, type));
}

IrStmt *check_emit(CheckBuilder *builder, IrStmt *stmt)
{
    return ir_append(builder->module, builder->out, stmt);
}

static IrExpr *copy_as(CheckBuilder *builder, IrType *type, const IrExpr *expr)
{
    return ir_convert(builder->module, type, ir_expr_copy(builder->module, expr));
}

void check_assign(CheckBuilder *builder, const IrExpr *place, const IrExpr *value)
{
    check_emit(builder, ir_assign(builder->module, builder->position, ir_expr_copy(builder->module, place),
                                  copy_as(builder, place->type, value)));
}

IrExpr *check_hold(CheckBuilder *builder, const IrExpr *value)
{
    IrExpr *temporary = check_temporary(builder, value->type);
    check_assign(builder, temporary, value);
    return temporary;
}

static IrType *type_for(CheckBuilder *builder, char letter)
{
    if (letter == 'p')
        return builder->pointer;
    return ir_type(builder->module, letter == 'v' ? IR_VOID : letter == 'i' ? IR_I32 : IR_U64);
}

static IrFunction *declare_entry(CheckBuilder *builder, CheckEntry entry)
{
    IrTypeList parameters = {0};
    for (const char *letter = ENTRIES[entry].signature + 1; *letter; letter++)
        vector_push(builder->arena, &parameters, type_for(builder, *letter));
    IrType *type = ir_type_function(builder->module, type_for(builder, *ENTRIES[entry].signature), parameters, false);
    const char *symbol = ENTRIES[entry].symbol;
    IrFunction *function = ir_function_create(builder->module, symbol, symbol, type, ENTRIES[entry].side);
    function->linkage = IR_LINK_IMPORTED;
    function->is_bundled = true;
    return function;
}

IrExpr *check_call_with(CheckBuilder *builder, CheckEntry entry, const IrExpr *const *arguments)
{
    if (!builder->entries[entry])
        builder->entries[entry] = declare_entry(builder, entry);
    IrStmt *call = check_emit(builder, ir_stmt(builder->module, IR_CALL, builder->position));
    call->function = builder->entries[entry];
    const IrType *type = call->function->type;
    for (int i = 0; i < type->parameters.count; i++)
        vector_push(builder->arena, &call->arguments, copy_as(builder, type->parameters.items[i], arguments[i]));
    if (type->target->kind == IR_VOID)
        return NULL;
    call->place = check_temporary(builder, type->target);
    return ir_expr_copy(builder->module, call->place);
}

IrBlock *check_open_if(CheckBuilder *builder, const IrExpr *condition)
{
    IrBlock *outer = builder->out;
    IrExpr *test = copy_as(builder, ir_type(builder->module, IR_BOOL), condition);
    builder->out = &check_emit(builder, ir_if(builder->module, builder->position, test))->body;
    return outer;
}

void check_rewrite_block(CheckBuilder *builder, IrBlock *block, void (*rewrite)(IrStmt *stmt, void *context),
                         void *context)
{
    IrBlock old = *block, *outer = builder->out;
    IrPosition position = builder->position;
    *block = (IrBlock){0};
    builder->out = block;
    vector_each (stmt, old) {
        builder->position = (*stmt)->position;
        rewrite(*stmt, context);
    }
    builder->out = outer;
    builder->position = position;
}
