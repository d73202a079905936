/* Runs git, curl and their like, with no shell between. */
#ifndef RUNNER_DOWNLOAD_TOOLS_H
#define RUNNER_DOWNLOAD_TOOLS_H

#include <stdbool.h>

/* Returns whether it succeeded. `arguments` ends with a NULL. It reads the file `input` and writes
 * the file `output`; without them, nothing and standard error. Dies if the program is missing, or
 * if assay is interrupted. */
bool tool_run(const char *const *arguments, const char *input, const char *output);

#endif
