/* A libretro core's options: those it declares, and the values chosen for them. */
#ifndef RUNNER_MACHINE_CORE_OPTIONS_H
#define RUNNER_MACHINE_CORE_OPTIONS_H

#include <libretro-common/libretro.h>

#include "vectors/base.h"

void core_options_declare(const struct retro_variable *all);
bool core_option_get(struct retro_variable *wanted);
bool core_options_changed(void);

/* A core may declare its options as late as it loads content, so choices are checked only from
 * core_options_settle on. A bad one dies. */
int core_option_set(const char *key, const char *value);
/* Writes a line of KEY=VALUE for each. */
void core_options_settle(char *text, size_t size);

#endif
