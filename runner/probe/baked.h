/* For an emulator with no USB Gecko. dol:FILE writes the probe with the requests inside it, and
 * dump:FILE answers the same requests from a copy of the memory that it ran in. */
#ifndef RUNNER_PROBE_BAKED_H
#define RUNNER_PROBE_BAKED_H

#include <stdbool.h>

/* Whether the reason why a case was declined is about the whole file, and ends a capture. */
bool baked_is_fault(const char *note);

#endif
