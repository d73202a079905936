/* The processor behind a stub: its registers and memory, and running one case on it. */
#ifndef RUNNER_GDB_MACHINE_H
#define RUNNER_GDB_MACHINE_H

#include "runner/gdb/remote.h"
#include "runner/gdb/target.h"

enum { GDB_MOST_BLOCK = 4096 };

typedef struct {
    const gdb_target *target;
    const char *where;
    uint32_t ram[2], reserved; /* the last is the first address that is ours */
    unsigned slots;
    bool has_shuttle;

    gdb_remote remote;
    uint8_t block[GDB_MOST_BLOCK]; /* the registers, as the g packet has them */
    size_t block_bytes;
    bool has_obsolete;
    int signal; /* of a stop that was no trap, or 0 */
} gdb_machine;

/* Connects, starting the stub afresh if we have its command, and puts the helpers in place. */
void gdb_open(gdb_machine *m);

/* Sets the registers for running our own code, at this place in the reserved memory. */
bool gdb_point_at(gdb_machine *m, uint32_t offset, uint32_t r0, uint32_t r1);
bool gdb_write_registers(gdb_machine *m, uint64_t *fields);
bool gdb_read_registers(gdb_machine *m, uint64_t *fields);
bool gdb_breakpoint(gdb_machine *m, bool set, uint32_t address, unsigned size);
/* Sends s or c, and returns whether the stub then stopped with a trap. */
bool gdb_resume(gdb_machine *m, const char *command);

/* Answers or declines a case that has been screened. */
void gdb_run(gdb_machine *m, gdb_case *c, arena *memory);

#endif
