/* What the files of the via6522 suite share. */
#ifndef SUITES_VIA6522_VIA_H
#define SUITES_VIA6522_VIA_H

#include <assay/via6522.h>

#include "models/via6522/via.h"
#include "suites/device.h"

enum { VIA_DIRECTED = 38, VIA_BUGS = 13 };
extern const suite via6522_suite;
extern const device_model via_device;
extern const rule via_rules[VIA_RULES];
extern const directed via_directed[VIA_DIRECTED];
extern const planted_bug via_bugs[VIA_BUGS];

void via_generate(draw *d, side *in);

#endif
