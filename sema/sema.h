/* What the stages after sema may ask of it. Definitions are analysed on demand, so that only reachable code costs. */
#ifndef SIMTCC_SEMA_SEMA_H
#define SIMTCC_SEMA_SEMA_H

#include "lexer/token.h"
#include "sema/tree.h"

typedef struct Sema Sema;

/* Runs constexpr code for what sema cannot fold itself. `expr` is a prvalue of arithmetic or enum type, and the result
 * an INTEGER or FLOATING node; or NULL, with the reason in `why`. It reports nothing, and may be re-entered. */
typedef struct {
    Expr *(*evaluate)(void *context, Sema *sema, Expr *expr, const char **why);
    void *context;
} Evaluator;

/* What the user's files define outside templates, and their explicit instances, in source order. Lowering starts from
 * those that are not inline; static locals are reached through their function. */
typedef struct {
    FunctionList functions;
    VariableList variables;
} Definitions;

const Definitions *sema_definitions(const Sema *sema);

/* Parses or synthesises the body if need be; `use` is named by errors. Returns false if this unit has none. */
bool sema_define_function(Sema *sema, Function *function, Location use);
/* Likewise for the initialiser of a static member, a variable template's instance or a bundled variable. */
void sema_define_variable(Sema *sema, Variable *variable, Location use);
/* What stands in for a call of CUDA's runtime in device code; otherwise `function` itself. */
Function *sema_device_form(Sema *sema, Function *function);
/* For a class whose destructor is not trivial. */
Function *sema_destructor(const Class *record);

/* The operator delete that its virtual destructor calls, or NULL. */
Function *sema_deallocator(Sema *sema, Class *record);
/* Instantiates a class if need be. Returns whether the type is complete. */
bool sema_complete_type(Sema *sema, Type *type);
int64_t type_size(const Type *type);
int64_t type_alignment(const Type *type);
bool type_is_signed(const Type *type);

/* Spellings for messages: "const float *", "ns::gather<float, int>". */
const char *sema_type_name(Sema *sema, const Type *type);
const char *sema_entity_name(Sema *sema, const Entity *entity);
/* Adds notes for the chain of instantiations that first needed `function`. */
void sema_note_instantiation(Sema *sema, const Function *function);

#endif
