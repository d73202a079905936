/* The files of runner/adapters/starters/, which the build puts into the program. */
#ifndef RUNNER_COMMANDS_STARTERS_H
#define RUNNER_COMMANDS_STARTERS_H

#include "vectors/stream.h"

extern const vector_file starter_files[];

#endif
