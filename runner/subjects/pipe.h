/* A subject in another process: sending ahead while reading, with a limit on silence. */
#ifndef RUNNER_SUBJECTS_PIPE_H
#define RUNNER_SUBJECTS_PIPE_H

#include "runner/process.h"
#include "runner/subjects/columns.h"

enum { LOG_BYTES = 16 << 10 };

typedef struct {
    const subject *subject;
    process process;
    buffer sending, received;
    size_t sent, taken; /* how much of each is done with */
    buffer log;         /* the end of what it has logged since the last exchange began */
    buffer opening;     /* the start of all that it has logged */
    double deadline;
    uint64_t next_id;
    outcome end;  /* CRASHED or HUNG, once an exchange has failed */
    char how[64]; /* the same in words */
} channel;

/* Starts the process and returns its greeting, which lasts until the next call. Dies if none comes.
 */
const char *channel_open(channel *c, const subject *s);
void channel_close(channel *c);

/* Starts an exchange: empties `sending` and `log`, and winds the clock. */
void channel_begin(channel *c);
/* Moves some bytes. Returns false, with the process ended, if it died or was silent too long. */
bool channel_pump(channel *c);
/* Returns the next line that starts with '{', or NULL if none has arrived; others are logged. The
 * line is followed by a NUL, and by JSON_PADDING bytes that can be read. */
char *channel_line(channel *c);
/* Takes in what the subject has logged by now. */
void channel_drain_log(channel *c);

/* Each returns how many questions, from the first, were answered. */
size_t exchange_json(channel *c, const asking *a, const question *questions, size_t count);
bool exchange_binary(channel *c, const asking *a, columns *batch);

#endif
