/* The hashes of a plain run, as a file for another build or host. docs/determinism.md gives the
 * format. */
#ifndef RUNNER_MACHINE_TRACES_H
#define RUNNER_MACHINE_TRACES_H

#include "runner/machine/checks.h"

/* What a run's hashes depend on, apart from the machine and its options. */
json_t *trace_input(const machine_setup *s, const char *content);

/* Dies if the file is bad, or was made from other input. */
void trace_read(inquiry *q, const char *path, const json_t *input);
/* Dies unless the file could be written. */
void trace_prepare(const char *path);
void trace_write(const inquiry *q, const char *path, json_t *input);

#endif
