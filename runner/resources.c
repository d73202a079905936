#include "runner/resources.h"

#include <errno.h>
#include <jansson.h>
#include <sys/resource.h>
#include <unistd.h>

#include "runner/stop.h"

enum { LEAST_STACK = 1 << 20, LEAST_FILES = 32, ENOUGH_FILES = 1024 };

void die_of_memory(void) { die("out of memory; free some, raise `ulimit -v`, or lower --jobs"); }

/* Left to itself, jansson would go on without the value, and results would lack a part. */
static void *allocate(size_t size) { return resize(NULL, size); }

/* Raises the soft limit as far towards `wanted` as it may go, and returns it. */
static rlim_t raised(unsigned char resource, rlim_t wanted)
{
    struct rlimit limit;
    if (getrlimit(resource, &limit) != 0 || limit.rlim_cur >= wanted) return wanted;
    limit.rlim_cur = MIN(wanted, limit.rlim_max);
    setrlimit(resource, &limit);
    return limit.rlim_cur;
}

void resources_prepare(void)
{
    out_of_memory_hook = die_of_memory;
    json_set_alloc_funcs(allocate, free);
    signal(SIGXFSZ, SIG_IGN); /* so that a write past `ulimit -f` fails as on a full disk */
    if (raised(RLIMIT_STACK, LEAST_STACK) < LEAST_STACK)
        die("the stack's limit is under the 1 MiB that assay needs; raise it with `ulimit -s`");
    if (raised(RLIMIT_NOFILE, ENOUGH_FILES) < LEAST_FILES)
        die("the limit of open files is under the 32 that assay needs; raise it with `ulimit -n`");
}

void finish_output(void)
{
    errno = 0;
    if (fflush(stdout) == 0 && !ferror(stdout)) return;
    const char *cause = errno ? strerror(errno) : "it could not all be written";
    /* A pipe's reader may have seen all that it wants. */
    if (lseek(STDOUT_FILENO, 0, SEEK_CUR) < 0 && errno == ESPIPE) return;
    die("standard output: %s; free some room, or send it elsewhere", cause);
}
