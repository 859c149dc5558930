/* Races between accesses to shared and global memory. */
#ifndef SIMTCC_RUNTIME_CHECK_RACES_H
#define SIMTCC_RUNTIME_CHECK_RACES_H

#include "runtime/check/checker.h"

/* Each checks an access against the earlier ones, and records it. A write comes before its bytes are stored, and
 * `keeps_value` says that they are there already. */
void simt_races_read(const SimtAccess *access);
void simt_races_write(const SimtAccess *access, bool keeps_value);

/* Reports the races that could still have turned out harmless while the block ran. */
void simt_races_end_block(void);
void simt_races_end_launch(void);

#endif
