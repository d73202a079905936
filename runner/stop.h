/* Ending early: errors that stop the program, and Ctrl-C. */
#ifndef RUNNER_STOP_H
#define RUNNER_STOP_H

#include <signal.h>

#include "vectors/base.h"

enum { EXIT_CONFORMS, EXIT_DIFFERS, EXIT_NO_RUN, EXIT_INTERRUPTED = 130 };

/* Says why the run cannot be made, ends all child processes and exits with EXIT_NO_RUN. */
_Noreturn void die(const char *format, ...) PRINTF_LIKE(1);
/* A worker sets this, to hand the message to its parent instead. It must not return. */
extern void (*die_hook)(const char *message);

/* Tells the user something on standard error. */
void notice(const char *format, ...) PRINTF_LIKE(1);

/* Counts SIGINT, SIGTERM and SIGHUP once catch_interrupts is called. A second one ends at once. */
extern volatile sig_atomic_t interrupted;
void catch_interrupts(void);

/* Seconds on a clock that only goes forward. */
double now(void);

/* Memory that lasts as long as the program. */
extern arena forever;

#endif
