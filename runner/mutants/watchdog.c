/* Linked into each mutant. One that loops for ever would cost assay a time-out for each case that
 * does, and a short time-out would accuse others on a busy machine. So a process that has used
 * MUTANT_SECONDS of CPU time creates the file MUTANT_HUNG, and ends. */
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/time.h>
#include <unistd.h>

static const char *flag;

static void expire(int number)
{
    (void)number;
    _exit(creat(flag, 0644) < 0 ? 2 : 1);
}

__attribute__((constructor)) static void start(void)
{
    const char *seconds = getenv("MUTANT_SECONDS");
    flag = getenv("MUTANT_HUNG");
    if (!seconds || !flag) return;
    signal(SIGVTALRM, expire);
    setitimer(ITIMER_VIRTUAL, &(struct itimerval){.it_value.tv_sec = atol(seconds)}, NULL);
}
