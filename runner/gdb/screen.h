/* Deciding whether a case may go to a stub. A user-mode stub would pass a system call on to the
 * host, and ends at any other exception, so the model tries every case first. */
#ifndef RUNNER_GDB_SCREEN_H
#define RUNNER_GDB_SCREEN_H

#include "runner/gdb/target.h"

/* Declines the case, or lists its words. `window` is the first and last address that it may use. */
void gdb_screen(const gdb_target *t, const uint32_t window[2], gdb_case *c, arena *memory);

/* How many registers the unit has. */
unsigned gdb_slot_count(const gdb_target *t);

#endif
