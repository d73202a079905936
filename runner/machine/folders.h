/* The scratch folder. A machine sees only copies of the user's files, and each run has its own. */
#ifndef RUNNER_MACHINE_FOLDERS_H
#define RUNNER_MACHINE_FOLDERS_H

#include "runner/machine/setup.h"

/* Makes s->scratch, copies what is not NULL into it, and sets s->content. */
void scratch_make(machine_setup *s, const char *content, const char *system, const char *saves);
/* Makes a run's folder, and enters it. */
void scratch_enter(const machine_setup *s, const char *folder);
void folder_remove(const char *path);

/* Lists the files under a folder, in order of name. */
const char **files_under(const char *option, const char *folder, size_t *count);

#endif
