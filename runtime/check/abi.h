/* What code that was compiled with --check calls. codegen/check/ builds these calls and the sites, in the IR.
 *
 * In device code every scalar has a companion. That of a pointer is its `origin`: an address in the object that the
 * pointer was derived from. That of a number is its `taint`: 0, or the read that gave it an undefined value. A taint
 * is reported only when the number decides something, since kernels often compute on lanes that they then discard.
 * The taint of a record also has a bit, from SIMT_TAINT_BITS on, for each of its first bytes that is undefined.
 *
 * A pointer to a local or shared variable names that variable in its upper 16 bits, so it cannot stray into another.
 * Only the checker follows such a pointer. */
#ifndef SIMTCC_RUNTIME_CHECK_ABI_H
#define SIMTCC_RUNTIME_CHECK_ABI_H

#include "runtime/abi.h"

/* A site with the chain of calls that led to it. The caller of a kernel's own code is NULL. */
typedef struct SimtPlace SimtPlace;

enum {
    SIMT_SITE_BUNDLED = 1 << 0, /* in one of simtcc's headers */
    SIMT_SITE_WRITES = 1 << 1,
    SIMT_SITE_WHOLE = 1 << 2,   /* moves a record or an array, which may have undefined bytes */
    SIMT_SITE_POINTER = 1 << 3, /* moves a pointer */
    SIMT_SITE_VOLATILE = 1 << 4,
    SIMT_SITE_ATOMIC = 1 << 5,
    SIMT_SITE_SIGNAL = 1 << 6,   /* made to be seen by other threads meanwhile: an atomic, or a flag's poll or store */
    SIMT_SITE_LOCKSTEP = 1 << 7, /* in a function that combines values through volatile memory */
    SIMT_SITE_UPDATES = 1 << 8,  /* an atomic that a plain look at the value often precedes: CAS, min, max, and, or */
    SIMT_SITE_PEEKS = 1 << 9,    /* such a look; set by the checker */
    SIMT_SITE_BLIND = 1 << 10,   /* does not depend on the value there: an exchange, or the read of a bit-field store */
    SIMT_SITE_DYNAMIC = 1 << 11, /* declares extern __shared__ memory */
    SIMT_SITE_FOLLOWS = 1 << 12, /* hands a pointer to a C library function that reads or writes through it */
    SIMT_SITE_CALLS = 1 << 13,   /* calls through a pointer, which is checked as a read of the function */
    SIMT_SITE_PRIVATE = 1 << 14, /* a branch that changes only the thread's own variables */
    SIMT_SITE_PAIR = 1 << 15,    /* moves a half2 or its like */
    /* Those of a call that hold for the volatile accesses within it. */
    SIMT_SITE_INHERITED = SIMT_SITE_SIGNAL | SIMT_SITE_LOCKSTEP,
};

/* An access, a call or a declaration. It must be writable. */
typedef struct {
    const char *file;
    const char *text;     /* the source line, or 0 */
    const char *name;     /* of the variable, the pointer or the function called, or 0 */
    const char *argument; /* of a call with one pointer among its arguments, that pointer's name; or 0 */
    void *cache;          /* the checker's; starts as 0 */
    unsigned long size;
    unsigned long stride;  /* the size of an element, as the source counts them */
    unsigned long padding; /* after the member that is written; it counts as written too */
    unsigned line, column, alignment, flags;
} simt_check_site;

typedef unsigned long simt_taint;
enum {
    SIMT_TAINT_UNSET = 1,        /* never written, and not yet read */
    SIMT_TAINT_COPIED = 1 << 15, /* added while the bytes have only been moved as part of a record */
    SIMT_TAINT_BITS = 16,
};

enum { SIMT_CHECK_TAG_SHIFT = 48, SIMT_CHECK_UNSET_TAG = 0x7fff };
#define SIMT_CHECK_ADDRESS_MASK ((1UL << SIMT_CHECK_TAG_SHIFT) - 1)
/* The value of an undefined pointer. It keeps its taint when it is offset by less than 2 GiB. */
#define SIMT_CHECK_UNDEFINED_POINTER(taint) \
    ((unsigned long)SIMT_CHECK_UNSET_TAG << SIMT_CHECK_TAG_SHIFT | (unsigned long)(taint) << 32 | 1UL << 31)

/* Start-up, before the unit's module registers. */
void simt_check_start(int reports_all);
/* Constant data or a function, which device code names. */
void simt_check_readonly(const void *address, simt_check_site *site);

/* Host code. Only addresses in this range need checking. */
typedef struct {
    unsigned long start, size;
} simt_check_range;

extern simt_check_range simt_check_runtime_memory;
/* The user's last launch, or last call into a bundled header or a library. */
extern const simt_check_site *simt_check_host_call;

void simt_check_host_access(const simt_check_site *site, const void *pointer, const void *origin);
void simt_check_host_argument(const simt_check_site *site, const void *pointer);
/* A CUDA call has failed, and the program has dropped its result. */
void simt_check_ignored(const simt_check_site *site, int error);

/* Variables of device code. Each gives the pointer to use in place of `address`. Locals end in reverse order. */
void *simt_check_shared(simt_thread *thread, simt_check_site *site, void *address);
void *simt_check_local(simt_thread *thread, simt_check_site *site, void *address, simt_taint taint);
void simt_check_declare(simt_thread *thread, void *local);
void simt_check_leave(simt_thread *thread, unsigned long count);

/* Gives the `caller` for the function that is called at `site`. */
SimtPlace *simt_check_call(simt_thread *thread, SimtPlace *caller, simt_check_site *site);

/* Accesses of device code. A read and an atomic give the address on which to do it; the others do it themselves. */
const void *simt_check_read(simt_thread *thread, SimtPlace *caller, simt_check_site *site, const void *pointer,
                            const void *origin, simt_taint *taint);
void simt_check_write(simt_thread *thread, SimtPlace *caller, simt_check_site *site, void *pointer, const void *origin,
                      const void *value, simt_taint taint);
void *simt_check_atomic(simt_thread *thread, SimtPlace *caller, simt_check_site *site, void *pointer,
                        const void *origin);
void simt_check_fill(simt_thread *thread, SimtPlace *caller, simt_check_site *site, void *pointer, const void *origin,
                     int byte, unsigned long size);
void simt_check_copy(simt_thread *thread, SimtPlace *caller, simt_check_site *site, void *pointer, const void *origin,
                     simt_check_site *source_site, const void *source, const void *source_origin, unsigned long size);
/* An index has left an array that is a member of a record. The site's size is its length. */
void simt_check_stray_index(simt_thread *thread, SimtPlace *caller, simt_check_site *site, unsigned long index);
/* Gives what to pass to free. */
void *simt_check_free(simt_thread *thread, SimtPlace *caller, simt_check_site *site, void *pointer);

/* The taint of a read of a variable that was never set. */
simt_taint simt_check_unset(simt_thread *thread, SimtPlace *caller, simt_check_site *site);
/* For a record in registers: the taint of a part that is read, and that of the whole once a part is written. */
simt_taint simt_check_part(simt_thread *thread, SimtPlace *caller, simt_check_site *site, simt_taint whole,
                           unsigned long offset);
simt_taint simt_check_with_part(simt_thread *thread, simt_check_site *site, simt_taint whole, unsigned long offset,
                                simt_taint part);
/* The taint that is left when a floating value with this one is multiplied by zero. */
simt_taint simt_check_times_zero(simt_thread *thread, simt_taint taint);
/* `taint` is not 0, and its value is about to decide a branch, an address or an output. */
void simt_check_use(simt_thread *thread, SimtPlace *caller, simt_check_site *site, simt_taint taint);

/* Precedes a barrier, a shuffle, a warp operation with a mask, or malloc. `taint` is that of a shuffle's value. */
void simt_check_at(simt_thread *thread, SimtPlace *caller, simt_check_site *site, simt_taint taint);
/* Follows a shuffle, and gives the taint of its result. */
simt_taint simt_check_shuffled(simt_thread *thread);
void simt_check_fence(simt_thread *thread, int is_device_wide);

#endif
