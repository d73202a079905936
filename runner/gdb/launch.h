/* Reaching a stub: starting its command, or connecting to one that runs already. */
#ifndef RUNNER_GDB_LAUNCH_H
#define RUNNER_GDB_LAUNCH_H

#include "runner/gdb/target.h"

static inline bool gdb_is_command(const char *where) { return strstr(where, "{socket}") != NULL; }
static inline bool gdb_takes_image(const char *where) { return strstr(where, "{image}") != NULL; }

/* Returns a connected socket. A command's last process is ended first. */
int gdb_reach(const gdb_target *t, const uint32_t ram[2], const char *where);

/* Says why there can be no run, and ends the driver. */
_Noreturn void gdb_give_up(const char *format, ...) PRINTF_LIKE(1);

#endif
