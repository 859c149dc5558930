/* Turns what goes wrong in a kernel into a failed launch with a report. */
#ifndef SIMTCC_RUNTIME_CPU_FAULTS_H
#define SIMTCC_RUNTIME_CPU_FAULTS_H

#include "runtime/cpu/run.h"

/* A report while it is written. */
typedef struct {
    FILE *stream;
    char *text;
    size_t size;
} SimtReport;

void simt_report_open(SimtReport *report);
/* Adds "file:line:column: level: text". Without a site, it is the kernel's. */
void simt_report_line(SimtReport *report, const simt_context *context, const simt_site *site, const char *level,
                      const char *format, ...) __attribute__((format(printf, 5, 6)));
/* Adds where the launch came from, and fails it. */
void simt_report_close(SimtReport *report, const simt_context *context, cudaError_t error);

/* From a thread's code: fails the launch with "thread ... of kernel 'name' `deed`". */
_Noreturn void simt_fail_thread(const simt_thread *thread, const simt_site *site, cudaError_t error, const char *deed);
void simt_fail_for_memory(SimtWorker *worker);
void simt_fail_for_signal(SimtWorker *worker);

/* From now on, a signal that a kernel's code raises makes the worker leave it. */
void simt_catch_faults(void);

#endif
