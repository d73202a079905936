#include "reports/replace.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

void replace_abandon(replacement *r)
{
    const int error = errno;
    if (r->file) fclose(r->file);
    if (r->temporary) unlink(r->temporary);
    free(r->temporary);
    free(r->path);
    *r = (replacement){0};
    errno = error;
}

bool replace_begin(replacement *r, const char *path)
{
    struct stat old;
    const bool exists = stat(path, &old) == 0;
    *r = (replacement){0};
    if (exists && !S_ISREG(old.st_mode)) return (r->file = fopen(path, "wb")) != NULL;
    r->path = exists ? realpath(path, NULL) : strdup(path);
    if (r->path && asprintf(&r->temporary, "%s.XXXXXX", r->path) < 0) r->temporary = NULL;
    const int descriptor = r->temporary ? mkstemp(r->temporary) : -1;
    if (descriptor < 0) {
        free(r->temporary);
        r->temporary = NULL;
    } else {
        const mode_t withheld = umask(0);
        umask(withheld);
        fchmod(descriptor, exists ? old.st_mode & 07777 : 0666 & ~withheld);
        r->file = fdopen(descriptor, "wb");
    }
    if (!r->file) replace_abandon(r);
    return r->file != NULL;
}

bool replace_close(replacement *r, bool durable)
{
    bool done = fflush(r->file) == 0 && !ferror(r->file);
    if (done && durable && r->temporary) done = fsync(fileno(r->file)) == 0;
    done = fclose(r->file) == 0 && done;
    r->file = NULL;
    return done;
}

bool replace_commit(replacement *r, bool durable)
{
    bool done = !r->file || replace_close(r, durable);
    if (done && r->temporary) done = rename(r->temporary, r->path) == 0;
    if (done) {
        free(r->temporary);
        r->temporary = NULL;
    }
    replace_abandon(r);
    return done;
}

bool make_folder(const char *path)
{
    char *copy = strdup(path);
    if (!copy) return false;
    for (char *slash = strchr(copy, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = 0;
        mkdir(copy, 0777);
        *slash = '/';
    }
    free(copy);
    struct stat made;
    if (mkdir(path, 0777) != 0 && errno != EEXIST) return false;
    errno = ENOTDIR;
    return stat(path, &made) == 0 && S_ISDIR(made.st_mode);
}
