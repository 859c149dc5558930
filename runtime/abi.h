/* The contract between emitted C and the runtime. It is pasted at the top of emitted C, so it includes nothing and
 * keeps to what tcc compiles. Structs cross it by pointer, since tcc and gcc pass some of them differently by value. */
#ifndef SIMTCC_RUNTIME_ABI_H
#define SIMTCC_RUNTIME_ABI_H

/* Changes with any layout or meaning here, so that a stale object is refused when it registers. */
enum { SIMT_ABI_VERSION = 1, SIMT_WARP_SIZE = 32 };

typedef struct simt_kernel simt_kernel;
typedef struct simt_module simt_module;

typedef struct {
    unsigned x, y, z;
} simt_dim3;

/* A place in the user's source. Each sync point has its own, in static storage. */
typedef struct {
    const char *file;
    unsigned line, column;
    unsigned order; /* of a sync point: grows in program order through its function */
} simt_site;

/* What a kernel is asked to run: the blocks first_block <= b < end_block of a launch, one after another. Block and
 * thread numbers are linear, with x varying fastest. The three areas belong to one OS thread, are aligned to 128
 * bytes, and hold leftovers. */
typedef struct {
    simt_dim3 grid_dim, block_dim;
    unsigned thread_count; /* in a block */
    unsigned dynamic_shared_bytes;
    unsigned long first_block, end_block;
    char *shared;           /* the kernel's shared_bytes */
    char *dynamic_shared;   /* extern __shared__ */
    char *scratch;          /* see simt_code */
    void *const *variables; /* the `addresses` of the kernel's module */
    const simt_kernel *kernel;
    struct simt_worker *worker;
    unsigned long cleared_bytes; /* from `shared` on, which each block sets to zero before it starts */
    int follows_other_code;      /* the kernel's code was replaced after the launch began */
} simt_context;

/* A thread's identity, for device functions that are not inlined and for the runtime. The runtime makes those of
 * fibers; other schedules fill in their own. */
typedef struct {
    const simt_context *context;
    simt_dim3 thread_idx, block_idx;
    unsigned depth; /* fibers: emitted code adds one for the length of each call that may reach a sync point */
    unsigned phase; /* the barriers that the block has passed, which order the output of printf */
} simt_thread;

/* `arguments` is a struct of the kernel's parameters, which all threads share and none may write. */
typedef void simt_block_function(const simt_context *context, const void *arguments);
typedef void simt_thread_function(simt_thread *thread, const void *arguments);

enum { SIMT_SCHEDULE_FIBERS, SIMT_SCHEDULE_LOOPS, SIMT_SCHEDULE_GANGS };

/* One build of a kernel. It needs scratch_per_block + scratch_per_thread * n bytes of scratch, where n is the thread
 * count rounded up to whole warps. */
typedef struct {
    simt_block_function *run; /* for fibers, it just calls simt_run_fibers */
    int schedule;
    unsigned long scratch_per_block, scratch_per_thread;
} simt_code;

typedef struct {
    const char *name;
    const char *type; /* as simt.h spells it */
    unsigned offset, size;
} simt_parameter;

/* On the host, the address of a kernel is the address of this. It must be writable. */
struct simt_kernel {
    const char *name;      /* as the user would write it: "gather<float, int>" */
    const char *symbol;    /* its name in another build, such as the GPU's */
    const simt_code *code; /* read again for each range of blocks: store to it atomically to swap builds */
    simt_module *module;
    const simt_parameter *parameters;
    unsigned parameter_count, argument_bytes;
    unsigned shared_bytes;
    unsigned max_threads, max_registers; /* __launch_bounds__ and __maxnreg__, or 0 */
    simt_site site;
    struct simt_kernel_state *state; /* the runtime's; starts as 0 */
};

enum { SIMT_SPACE_DEVICE, SIMT_SPACE_CONSTANT, SIMT_SPACE_MANAGED, SIMT_SPACE_SHARED };

typedef struct {
    const char *name, *symbol;
    unsigned long size;
    int space;
    int is_initialised; /* it does not start as all zeros */
    simt_site site;
} simt_variable;

/* A translation unit. It must be writable.
 *
 * addresses[i] starts as the static storage of variables[i], with its initial value; host code passes that address to
 * cudaMemcpyToSymbol and its kin. Registration may change the entry in two cases. A GPU moves a managed variable, so
 * host code reaches those through the table. And a shared variable that no kernel can lay out, because it belongs to
 * a function that other units call, has no storage and gets a signed offset from context->shared. */
struct simt_module {
    int abi_version, is_ascend;
    simt_kernel *const *kernels;
    const simt_variable *variables;
    void **addresses;
    unsigned kernel_count, variable_count;
    const char *device_source; /* for a GPU, or 0 */
    void *device_state;        /* the device's; starts as 0 */
    simt_module *next;         /* the runtime's */
};

typedef struct {
    simt_dim3 grid_dim, block_dim;
    unsigned long dynamic_shared_bytes;
    void *stream;
    const simt_site *site; /* or 0 */
} simt_launch_config;

/* Host side. A module registers before its first use; a second time does nothing. A launch that fails sets the last
 * error, as <<<>>> does. */
void simt_register_module(simt_module *module);
void simt_launch(simt_kernel *kernel, const simt_launch_config *config, const void *arguments);
int simt_may_call(const void *function);          /* not if it is a kernel, which sets the last error */
void simt_use_gpu(void);                          /* before any module registers */
void simt_require_instructions(const char *name); /* exits with a message if the CPU lacks them */
void simt_start_profile(void);                    /* prints each kernel's launches and time at exit */

/* Fibers. Runs `function` once for each thread of the context's blocks. Any schedule may fall back on it, as when a
 * block's shape fails a guard. `frame_bytes` is roughly the size of its locals; stacks have 256 KiB more than that. */
void simt_run_fibers(const simt_context *context, const void *arguments, simt_thread_function *function,
                     unsigned long frame_bytes);

/* The sync points of fibers. Threads that have returned count as arrived. */
int simt_barrier(simt_thread *thread, int predicate, const simt_site *site); /* gives the count of true predicates */
void simt_grid_sync(simt_thread *thread, const simt_site *site);

enum {
    SIMT_WARP_SYNC,
    SIMT_WARP_BALLOT, /* `value` is the predicate */
    SIMT_WARP_SHUFFLE,
    SIMT_WARP_SHUFFLE_UP,
    SIMT_WARP_SHUFFLE_DOWN,
    SIMT_WARP_SHUFFLE_XOR
};

/* Waits for the lanes of `mask` to call the same operation with the same mask, at any site. */
unsigned simt_warp(simt_thread *thread, int operation, unsigned mask, unsigned value, unsigned operand, unsigned width,
                   const simt_site *site);

/* These two wait until no other lane of the warp can run. Then the lanes at the deepest call and the earliest site go
 * on together. That rejoins lanes after any `if` or loop, given a join at these places: before each volatile access,
 * at the end of the body of a loop that holds a sync point, and before and after a call that adds to `depth`. */
unsigned simt_active_warp(simt_thread *thread, int operation, unsigned value, unsigned operand, unsigned width,
                          const simt_site *site);
void simt_join(simt_thread *thread, const simt_site *site);
/* A join for the whole block, in the kernel's own body. */
void simt_step(simt_thread *thread, const simt_site *site);

/* Ends each turn of a wait loop after the first few, in place of its join. Lanes that wait at a join do not wait for
 * this one. */
void simt_yield(simt_thread *thread, const simt_site *site);

/* A warp operation for other schedules, on the `count` threads of a block at once: each thread whose `on` is not 0
 * has its `value` replaced by its result. `on` is 0 if all are on. An operation without a mask has a `mask` of ~0. */
typedef struct {
    unsigned value, operand, width, mask;
} simt_lane;

void simt_warp_apply(int operation, simt_lane *lanes, const unsigned char *on, unsigned count);

/* Atomics, for tcc, which has none. They give the old value. `value` is the limit for INC and DEC. */
enum {
    SIMT_ATOMIC_ADD,
    SIMT_ATOMIC_MIN, /* unsigned */
    SIMT_ATOMIC_MAX,
    SIMT_ATOMIC_SIGNED_MIN,
    SIMT_ATOMIC_SIGNED_MAX,
    SIMT_ATOMIC_AND,
    SIMT_ATOMIC_OR,
    SIMT_ATOMIC_XOR,
    SIMT_ATOMIC_INC,
    SIMT_ATOMIC_DEC,
    SIMT_ATOMIC_EXCHANGE
};

unsigned simt_atomic_32(void *address, int operation, unsigned value);
unsigned long simt_atomic_64(void *address, int operation, unsigned long value);
float simt_atomic_add_float(void *address, float value);
double simt_atomic_add_double(void *address, double value);

/* Atomic sums that wait. A queue has those for one stripe of memory, and they are added in order under its lock. */
enum { SIMT_STRIPES = 16, SIMT_QUEUED_SUMS = 128 };

typedef struct {
    unsigned count;
    struct {
        void *address;
        double value;
        int is_double;
    } sums[SIMT_QUEUED_SUMS];
} simt_sum_queue;

void simt_settle_sums(const simt_context *context, simt_sum_queue *queues, int stripe);

unsigned simt_atomic_cas_16(void *address, unsigned expected, unsigned value);
unsigned simt_atomic_cas_32(void *address, unsigned expected, unsigned value);
unsigned long simt_atomic_cas_64(void *address, unsigned long expected, unsigned long value);
void simt_fence(void);
/* The start of the allocation that holds `address`; 0 if there is none, or if that is a variable. */
const void *simt_allocation_of(const void *address);

/* Bits. The 32-bit forms follow from these by a shift or a subtraction. */
float simt_half_to_float(unsigned bits);
unsigned simt_float_to_half(float value);
int simt_popcount(unsigned long value);
int simt_leading_zeros(unsigned long value); /* 64 for 0 */
unsigned long simt_reverse_bits(unsigned long value);
unsigned long simt_multiply_high(unsigned long a, unsigned long b);
long simt_signed_multiply_high(long a, long b);

/* See elementary.h. */
float simt_exp(float x), simt_log(float x), simt_tanh(float x);

/* The library of device code. A trap and a failed assertion end the launch, and do not return. */
long simt_clock(void);
int simt_printf(const simt_thread *thread, const char *format, ...);
void *simt_malloc(const simt_thread *thread, unsigned long size, const simt_site *site);
void simt_free(const simt_thread *thread, void *pointer, const simt_site *site);
void simt_launch_child(const simt_thread *thread, void *kernel, unsigned grid_x, unsigned grid_y, unsigned grid_z,
                       unsigned block_x, unsigned block_y, unsigned block_z, unsigned long shared_bytes, void *stream,
                       ... /* the addresses of the arguments */);
int simt_child_error(const simt_thread *thread, int clears);
void simt_trap(const simt_thread *thread, const simt_site *site);
void simt_assert_fail(const simt_thread *thread, const char *expression, const char *file, unsigned line,
                      const char *function);

#endif
