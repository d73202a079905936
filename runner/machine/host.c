#include "runner/machine/host.h"

#include <stdlib.h>
#include <sys/mman.h>
#include <time.h>
#include <unistd.h>
#ifdef __GLIBC__
#include <malloc.h>
#endif

#include "runner/machine/session.h"
#include "runner/process.h"
#include "runner/stop.h"

/* Noon on 1 June 2020, and a moment at which every field of the date and time is another. */
enum { PINNED_TIME = 1591012800, LATER_BY = 400 * 86400 + 3 * 3600 + 25 * 60 + 17 };
enum { GARBAGE = 0xA5 };

static unsigned differences;
static bool has_other_clock;

/* A forked process has its parent's layout, so room is wasted where the machine would have gone. */
static void move_addresses(void)
{
    static void *volatile wasted;
    for (size_t i = 0; i < 256; i++) {
        wasted = malloc(16 + 16 * (i % 64));
        if (i % 8 == 0) wasted = malloc(40001);
        wasted = mmap(NULL, i ? 12288 : 0x12345000, PROT_NONE,
                      MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    }
    (void)wasted;
}

void host_prepare(unsigned host)
{
    differences = host;
    setenv("TZ", "UTC", 1);
    tzset();
    if (host & MOVED) move_addresses();
#ifdef M_PERTURB
    mallopt(M_PERTURB, host & DIRTY ? GARBAGE ^ 0xFF : 0);
#endif
}

static time_t pinned_time(time_t *into)
{
    const time_t moment = PINNED_TIME + (differences & LATER ? LATER_BY : 0);
    if (into) *into = moment;
    return moment;
}

/* The finer clocks stay real: threads make their deadlines from them. */
static library_function clock_for(const char *name)
{
    has_other_clock |= strcmp(name, "gettimeofday") == 0 || strcmp(name, "clock_gettime") == 0 ||
                       strstr(name, "system_clock");
    return strcmp(name, "time") == 0 ? (library_function)pinned_time : NULL;
}

void host_pin_clock(void *library, double began)
{
    const bool pinned = library_rebind(library, clock_for);
    while (differences & LATER && (has_other_clock || !pinned) && now() < began + 1.2)
        nanosleep(&(struct timespec){0, 10000000}, NULL);
}

__attribute__((noinline)) void host_wipe_stack(void)
{
    char below[32 << 10];
    memset(below, differences & DIRTY ? GARBAGE : 0, sizeof below);
    __asm__ volatile("" : : "r"(below) : "memory");
}

bool looks_like_address(uint64_t value)
{
    const uintptr_t near[] = {(uintptr_t)&differences, (uintptr_t)&value, (uintptr_t)getpid};
    const uint64_t reach = UINT64_C(1) << 36;
    for (size_t i = 0; i < COUNT_OF(near); i++) {
        if (value > reach && value - near[i] + reach < 2 * reach) return true;
    }
    return false;
}
