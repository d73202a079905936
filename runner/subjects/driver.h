/* Subjects that assay drives itself, such as a debugger's stub. A driver is an adapter built into
 * assay: it runs in a process of its own, on the binary pipe, as any program would. What it starts
 * is in its process group, and is killed with it. To refuse, it prints why and exits with 2. */
#ifndef RUNNER_SUBJECTS_DRIVER_H
#define RUNNER_SUBJECTS_DRIVER_H

#include <assay/adapter.h>
#include <stdbool.h>

typedef struct {
    const char *prefix; /* of its SPEC, with the colon */
    void (*setup)(assay_adapter *adapter, const char *argument);
    /* Optional: whether this one can have only one connection at a time, as a serial port can. */
    bool (*is_exclusive)(const char *argument);
    double timeout; /* in seconds, if it needs more than the default */
} driver;

/* Returns the driver for a SPEC, or NULL. A .def file in a folder of runner/ says DRIVER(variable).
 */
const driver *driver_for(const char *spec);

/* Loads the driver for a SPEC into this process. */
const assay_abi *driver_load(const char *spec);

#endif
