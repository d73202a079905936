/* What a machine can see of its host, and should not depend on. */
#ifndef RUNNER_MACHINE_HOST_H
#define RUNNER_MACHINE_HOST_H

#include "vectors/base.h"

/* Sets this process up before a machine is loaded. `host` has MOVED, LATER and DIRTY. */
void host_prepare(unsigned host);
/* Pins the library's time(). If it has other clocks, a LATER run waits until a second after
 * `began`, since two runs within one second hide the fault. */
void host_pin_clock(void *library, double began);
/* Gives the stack below the caller known contents. */
void host_wipe_stack(void);

/* Whether a value is near this program's heap, stack or libraries, and so near a run's. */
bool looks_like_address(uint64_t value);

#endif
