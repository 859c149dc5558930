/* What the parts of the --check pass share: the calls and sites of runtime/check/abi.h, as IR. */
#ifndef SIMTCC_CODEGEN_CHECK_BUILDER_H
#define SIMTCC_CODEGEN_CHECK_BUILDER_H

#include "ir/build.h"
#include "runtime/check/abi.h"

/* ENTRY(id, name, side, signature). A signature is the result and then the parameters, without the thread: v is void,
 * p a pointer, l an unsigned long and i an int. */
#define CHECK_ENTRIES(ENTRY) \
    ENTRY(START, start, HOST, "vi") \
    ENTRY(READONLY, readonly, HOST, "vpp") \
    ENTRY(HOST_ACCESS, host_access, HOST, "vppp") \
    ENTRY(HOST_ARGUMENT, host_argument, HOST, "vpp") \
    ENTRY(IGNORED, ignored, HOST, "vpi") \
    ENTRY(SHARED, shared, DEVICE, "ppp") \
    ENTRY(LOCAL, local, DEVICE, "pppl") \
    ENTRY(DECLARE, declare, DEVICE, "vp") \
    ENTRY(LEAVE, leave, DEVICE, "vl") \
    ENTRY(CALL, call, DEVICE, "ppp") \
    ENTRY(READ, read, DEVICE, "pppppp") \
    ENTRY(WRITE, write, DEVICE, "vpppppl") \
    ENTRY(ATOMIC, atomic, DEVICE, "ppppp") \
    ENTRY(FILL, fill, DEVICE, "vppppil") \
    ENTRY(COPY, copy, DEVICE, "vpppppppl") \
    ENTRY(STRAY_INDEX, stray_index, DEVICE, "vppl") \
    ENTRY(FREE, free, DEVICE, "pppp") \
    ENTRY(UNSET, unset, DEVICE, "lpp") \
    ENTRY(PART, part, DEVICE, "lppll") \
    ENTRY(WITH_PART, with_part, DEVICE, "lplll") \
    ENTRY(TIMES_ZERO, times_zero, DEVICE, "ll") \
    ENTRY(USE, use, DEVICE, "vppl") \
    ENTRY(AT, at, DEVICE, "vppl") \
    ENTRY(SHUFFLED, shuffled, DEVICE, "l") \
    ENTRY(FENCE, fence, DEVICE, "vi")

typedef enum {
#define ENTRY(id, ...) CHECK_##id,
    CHECK_ENTRIES(ENTRY)
#undef ENTRY
        CHECK_ENTRY_COUNT
} CheckEntry;

typedef struct {
    IrModule *module;
    Arena *arena;
    IrType *word, *pointer, *site_type; /* unsigned long, void * and simt_check_site */
    IrFunction *entries[CHECK_ENTRY_COUNT];
    Map strings; /* Name -> IrVariable */
    IrVariable *runtime_memory, *host_call;
    const struct VolatileUsers *volatile_users;

    IrFunction *function; /* the one being rewritten */
    IrBlock *out;         /* where its statements go */
    IrPosition position;  /* of the statement being rewritten */
} CheckBuilder;

typedef struct {
    Location location; /* 0 means the statement's */
    const char *name, *argument;
    int64_t size, stride, padding, alignment;
    unsigned flags;
} CheckSite;

CheckBuilder check_builder_create(IrModule *module);

/* The address of a new site. */
IrExpr *check_site(CheckBuilder *builder, CheckSite site);
CheckSite check_site_of_access(const IrExpr *place, unsigned flags);
CheckSite check_site_of_variable(const IrVariable *variable);
/* The variable or member that a pointer is taken from, or NULL. */
const char *check_pointer_name(const IrExpr *pointer);
bool check_is_bundled(const CheckBuilder *builder, Location location);

IrExpr *check_word(CheckBuilder *builder, int64_t value);
IrExpr *check_temporary(CheckBuilder *builder, IrType *type);
IrStmt *check_emit(CheckBuilder *builder, IrStmt *stmt);
/* These copy the expressions that they are given, and convert them to the type that is needed. */
void check_assign(CheckBuilder *builder, const IrExpr *place, const IrExpr *value);
/* A new temporary with this value. */
IrExpr *check_hold(CheckBuilder *builder, const IrExpr *value);
/* Gives the temporary with the result, if there is one. */
IrExpr *check_call_with(CheckBuilder *builder, CheckEntry entry, const IrExpr *const *arguments);
#define check_call(builder, entry, ...) check_call_with(builder, entry, (const IrExpr *const[]){__VA_ARGS__})
/* Sends statements into a new `if`. Returns the `out` to go back to. */
IrBlock *check_open_if(CheckBuilder *builder, const IrExpr *condition);

/* Replaces a block with what `rewrite` emits for each of its statements. */
void check_rewrite_block(CheckBuilder *builder, IrBlock *block, void (*rewrite)(IrStmt *stmt, void *context),
                         void *context);

void check_host_function(CheckBuilder *builder, IrFunction *function);
/* The type of a device function once it is checked. */
IrType *check_device_signature(CheckBuilder *builder, const IrType *type);
void check_device_function(CheckBuilder *builder, IrFunction *function);

#endif
