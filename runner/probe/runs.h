/* Describes a column of a table as the runs that PROBE_UNPACK takes. A sweep's columns count or
 * repeat, so a few words describe thousands of cases. */
#ifndef RUNNER_PROBE_RUNS_H
#define RUNNER_PROBE_RUNS_H

#include "vectors/base.h"

/* Adds the runs of `rows` words, which lie `width` apart. `rows` is below 65,536. */
void runs_add(buffer *out, const uint32_t *column, size_t width, uint32_t rows);

#endif
