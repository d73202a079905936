/* The files of vectors/shipped/, which the build puts into the program. Each path is
 * "UNIT/FILE", and a NULL path ends them. */
#ifndef VECTORS_SHIPPED_H
#define VECTORS_SHIPPED_H

#include "vectors/stream.h"

extern const vector_file shipped_files[];

#endif
