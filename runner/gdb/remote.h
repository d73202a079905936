/* GDB's remote serial protocol, from the debugger's side. */
#ifndef RUNNER_GDB_REMOTE_H
#define RUNNER_GDB_REMOTE_H

#include "vectors/base.h"

enum { GDB_PATIENCE = 5 }; /* seconds for one reply */

typedef struct {
    int descriptor;
    size_t packet_size;
    bool acknowledges, owes_acknowledgement;
    bool is_broken; /* `why` says how, and every later reply is empty */
    problem why;
    buffer request, reply;
    char received[8192];
    size_t next, end;
} gdb_remote;

/* Starts afresh on a connected socket, and asks what the stub supports. */
void gdb_greet(gdb_remote *r, int descriptor);

/* Sends `command`, then the bytes in hexadecimal. The reply lasts until the next call. */
const char *gdb_ask_with(gdb_remote *r, const char *command, const uint8_t *bytes, size_t count);

static inline const char *gdb_ask(gdb_remote *r, const char *command)
{
    return gdb_ask_with(r, command, NULL, 0);
}

/* Acknowledges the last reply now. Otherwise that goes out with the next request. */
void gdb_settle(gdb_remote *r);

/* Notes that the stub's reply to the last request makes no sense. Returns false. */
bool gdb_nonsense(gdb_remote *r);

/* Decodes exactly `count` bytes. An x, which stands for an unavailable digit, reads as 0. */
bool gdb_unhex(const char *text, uint8_t *bytes, size_t count);

/* These return false if the stub refuses, or the link is broken. */
bool gdb_write_memory(gdb_remote *r, uint32_t address, const uint8_t *bytes, size_t count);
bool gdb_read_memory(gdb_remote *r, uint32_t address, uint8_t *bytes, size_t count);

#endif
