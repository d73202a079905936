/* Finds the vector files that --vectors names, and the unit of each. */
#ifndef RUNNER_CASES_FILES_H
#define RUNNER_CASES_FILES_H

#include "runner/cases/worker.h"

typedef struct {
    vector_file *files;
    size_t count;
} file_list;

/* `paths` ends with a NULL. A folder gives the vector files in and below it, in order of name. */
file_list files_find(const char *const *paths);

/* Adds each file to the plan of the campaign whose unit it suits. Dies if it suits none of
 * them, unless `taken` is given: then it notes there which files were added. */
void files_assign(const file_list *found, const read_options *options, campaign *campaigns,
                  unsigned count, bool *taken);

#endif
