/* Many cases in a few packets, by way of code that runs on the stub's processor. That code leans on
 * the very processor under test, so only an answer that agrees with the model is kept. */
#ifndef RUNNER_GDB_SHUTTLE_H
#define RUNNER_GDB_SHUTTLE_H

#include "runner/gdb/machine.h"

/* Answers those of the screened cases that it can. The rest are left to be stepped. */
void gdb_shuttle_cases(gdb_machine *m, gdb_case *cases, size_t count, arena *memory);

#endif
