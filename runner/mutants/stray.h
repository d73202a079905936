/* Cases that a unit's generator would not make, since its blind spots are what a hunt is for. */
#ifndef RUNNER_MUTANTS_STRAY_H
#define RUNNER_MUTANTS_STRAY_H

#include "suites/draw.h"

/* Changes a few numbers of an input. It stays one that a user could give. */
void stray(const layout *l, side *in, draw *d);

#endif
