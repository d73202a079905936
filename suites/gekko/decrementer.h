/* What the files of the gekko.decrementer suite share. */
#ifndef SUITES_GEKKO_DECREMENTER_H
#define SUITES_GEKKO_DECREMENTER_H

#include <assay/gekko_decrementer.h>

#include "models/gekko/decrementer.h"
#include "suites/device.h"

enum { DECREMENTER_DIRECTED = 15, DECREMENTER_BUGS = 9 };
extern const suite gekko_decrementer_suite;
extern const device_model decrementer_device;
extern const directed decrementer_directed[DECREMENTER_DIRECTED];
extern const planted_bug decrementer_bugs[DECREMENTER_BUGS];

void decrementer_generate(draw *d, side *in);

#endif
