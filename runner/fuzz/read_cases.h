/* Reads a vector file as a run does, and holds a planted bug to its cases. The input's words may be
 * `hex`, `inputs` (a case needs no answer) and `reports`. */
#ifndef RUNNER_FUZZ_READ_CASES_H
#define RUNNER_FUZZ_READ_CASES_H

#include "runner/fuzz/harness.h"

void read_cases(const fuzz_input *input, const unit *u, const char *path);

#endif
