/* Child processes and libraries: all that a port to another system must rewrite. */
#ifndef RUNNER_PROCESS_H
#define RUNNER_PROCESS_H

#include <assay/abi.h>
#include <sys/types.h>

#include "vectors/base.h"

/* Each child leads a process group, so that ending it ends what it started. */
typedef struct {
    pid_t pid;         /* 0 when there is none */
    int to, from, log; /* its standard input, output and error; none blocks. -1 once closed */
} process;

/* Runs a command in the shell. */
void process_command(process *p, const char *command);
/* Serves a plug-in over the binary pipe; or, if `load` is not NULL, what that makes of the path. */
void process_plugin(process *p, const char *path, const assay_abi *(*load)(const char *path));
/* Runs `work` in a copy of this process, on two pipes that block. `log` is not used. */
void process_worker(process *p, void (*work)(int in, int out, void *context), void *context);

/* Closes the child's input, gives it `patience` seconds to exit, then kills its group. What it
 * logs meanwhile goes to `log`, if given. Returns whether it exited with 0 or had to be killed, and
 * describes the end in `how`. */
bool process_end(process *p, double patience, buffer *log, char how[64]);
/* Safe in a signal handler. */
void process_end_all(void);

/* Adds what can be read now to `into`. Returns false at the end of the pipe. */
bool process_read(int descriptor, buffer *into);

typedef void (*library_function)(void);
/* Loads a library into this process. A name without a slash is one of the system's. */
void *library_open(const char *path, problem *why);
/* Returns NULL if it has no such function. */
library_function library_find(void *library, const char *name);
/* Asks `replacement` about each function that the library imports, and binds those for which it
 * has one. Returns false on a system where that cannot be done. */
bool library_rebind(void *library, library_function (*replacement)(const char *name));

/* Loads a plug-in into this process. */
const assay_abi *library_load(const char *path, problem *why);

/* Zeroed memory that later children share. */
void *shared_memory(size_t size);
void shared_memory_free(void *memory, size_t size);
unsigned processor_count(void);
/* The path of this program, or "". */
const char *program_path(void);

#endif
