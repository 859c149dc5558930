/* What the checker finds, and how it tells the user. */
#ifndef SIMTCC_RUNTIME_CHECK_REPORT_H
#define SIMTCC_RUNTIME_CHECK_REPORT_H

#include "runtime/check/checker.h"

enum { SIMT_FAULT_STATUS = 86 };

typedef enum {
    SIMT_FAULT_OUT_OF_BOUNDS,
    SIMT_FAULT_USE_AFTER_FREE,
    SIMT_FAULT_UNINITIALIZED,
    SIMT_FAULT_RACE,
    SIMT_FAULT_DIVERGENT_BARRIER,
    SIMT_FAULT_HOST_POINTER,
    SIMT_FAULT_DEVICE_POINTER,
    SIMT_FAULT_MISALIGNED,
    SIMT_FAULT_WARP_MASK,

    SIMT_WARNING_LOCKSTEP,
    SIMT_WARNING_ABSENT_LANE,
    SIMT_WARNING_LEAK,
    SIMT_WARNING_LAUNCH_ERROR,
    SIMT_WARNING_IGNORED_ERROR,
    SIMT_WARNING_LIMIT,
} SimtFindingKind;

/* Text that is cut short if need be. */
typedef struct {
    char text[320];
} SimtPhrase;

typedef struct {
    SimtFindingKind kind;
    const SimtPlace *place;      /* in device code, or else */
    const simt_check_site *site; /* in host code; NULL if it is unknown */
    SimtPhrase what;
    const char *hint;

    uint32_t block; /* the thread at `place` */
    unsigned thread;

    bool has_object;
    SimtObject object;
    ptrdiff_t offset;

    const SimtPlace *member_read; /* of an undefined record that was copied at `place` */
    const SimtPlace *other;
    unsigned other_thread; /* of a race */
    SimtPhrase other_note;
} SimtFinding;

void simt_phrase(SimtPhrase *phrase, const char *format, ...) __attribute__((format(printf, 2, 3)));
/* "thread (3, 1) of block 7", within the running launch. */
SimtPhrase simt_thread_name(uint32_t block, unsigned thread);
/* "404 bytes of device memory" */
SimtPhrase simt_object_description(const SimtObject *object);

/* For the flags of a site. */
const char *simt_access_verb(unsigned flags);

SimtFinding simt_finding_in(SimtFindingKind kind, const SimtCheckThread *thread, const SimtPlace *place);
void simt_finding_locate(SimtFinding *finding, const SimtObject *object, ptrdiff_t offset);
/* As the user wrote it; or NULL. */
const char *simt_finding_pointer_name(const SimtFinding *finding);
/* "element 64 of 'values'", once the finding is located. */
SimtPhrase simt_finding_subject(const SimtFinding *finding);
/* Says what is wrong with an access to a freed object, or outside a live one. */
void simt_finding_describe_stray(SimtFinding *finding, const char *verb);

/* Whether the place has not been asked about this kind before. */
bool simt_report_is_new(const SimtPlace *place, SimtFindingKind kind);
/* The same for a site of host code, or a kernel. */
bool simt_report_is_first(const void *subject);
/* A fault ends the program, or an embedded launch, unless all are to be reported. */
void simt_report(const SimtFinding *finding);
/* A fault may turn out to have a cause that makes the better report: memory is unwritten because the write races with
 * the read, or threads race because some skip a barrier. So it is held until that can no longer be, or until something
 * else is found. */
void simt_report_hold(const SimtFinding *finding);
const SimtFinding *simt_report_held(void);
void simt_report_drop(void);
void simt_report_release(void);
/* At a block's barrier or its end. */
void simt_report_release_block(void);
/* A known fault has come up again. A loop may go on for ever that way, so this releases now and then. */
void simt_report_repeat(void);
/* After a fault of device code that cannot be passed over. */
_Noreturn void simt_report_stop(void);
bool simt_report_has_faults(void);
_Noreturn void simt_report_exit(void);

#endif
