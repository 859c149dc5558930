/* The buffer of device printf. */
#ifndef SIMTCC_RUNTIME_CPU_OUTPUT_H
#define SIMTCC_RUNTIME_CPU_OUTPUT_H

/* Puts what the launch printed in order, after the output of earlier launches. */
void simt_output_end_launch(void);
/* Writes the output of the launches that have ended. */
void simt_output_flush(void);

#endif
