/* Brings a public set into the user's cache. */
#ifndef RUNNER_DOWNLOAD_DOWNLOAD_H
#define RUNNER_DOWNLOAD_DOWNLOAD_H

#include "vectors/catalogue.h"

/* The set's folder, which exists only when it is whole and checked; or NULL if the user has no
 * cache. */
const char *download_folder(const public_set *s);
bool is_downloaded(const public_set *s);
/* Does nothing if the set is there. Dies if it cannot be had. */
void download(const public_set *s);

#endif
