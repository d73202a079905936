/* A headless libretro front end, which makes a core look like any other machine. */
#ifndef RUNNER_MACHINE_LIBRETRO_CORE_H
#define RUNNER_MACHINE_LIBRETRO_CORE_H

#include <assay/machine.h>

#include "runner/machine/setup.h"

/* Returns false if the library is no core. Opening the machine fills in *is. */
bool libretro_attach(void *library, const machine_setup *s, assay_machine *m,
                     profile_of_machine *is);

#endif
