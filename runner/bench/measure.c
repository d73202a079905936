/* measure CORES RUNS COMMAND: runs a shell command on so many cores, and prints the shortest wall
 * time in seconds and the largest peak memory of any one process in MB. With CLOCK=cpu
 * in the environment it prints processor time instead, which a busy machine disturbs less. */
#include <fcntl.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

static double seconds(void)
{
    const char *clock = getenv("CLOCK");
    struct timespec moment;
    struct rusage used;
    if (clock && strcmp(clock, "cpu") == 0 && getrusage(RUSAGE_CHILDREN, &used) == 0) {
        return (double)(used.ru_utime.tv_sec + used.ru_stime.tv_sec) +
               (double)(used.ru_utime.tv_usec + used.ru_stime.tv_usec) / 1e6;
    }
    clock_gettime(CLOCK_MONOTONIC, &moment);
    return (double)moment.tv_sec + (double)moment.tv_nsec / 1e9;
}

static void keep_to(long cores)
{
#ifdef __linux__
    cpu_set_t allowed;
    sched_getaffinity(0, sizeof allowed, &allowed);
    for (size_t i = 0; i < CPU_SETSIZE; i++) {
        if (CPU_ISSET(i, &allowed) && cores-- <= 0) CPU_CLR(i, &allowed);
    }
    sched_setaffinity(0, sizeof allowed, &allowed);
#else
    fprintf(stderr, "measure: this system cannot keep a command to %ld cores\n", cores);
#endif
}

int main(int count, char **arguments)
{
    double best = 1e9;
    struct rusage usage;
    if (count != 4) return 2;
    keep_to(strtol(arguments[1], NULL, 10));
    for (long runs = strtol(arguments[2], NULL, 10); runs > 0; runs--) {
        const double start = seconds();
        int status;
        if (fork() == 0) {
            dup2(open("/dev/null", O_WRONLY), STDOUT_FILENO);
            execl("/bin/sh", "sh", "-c", arguments[3], (char *)NULL);
            _exit(127);
        }
        if (wait(&status) < 0 || status != 0) {
            fprintf(stderr, "measure: this failed: %s\n", arguments[3]);
            return 1;
        }
        const double spent = seconds() - start;
        best = spent < best ? spent : best;
    }
    getrusage(RUSAGE_CHILDREN, &usage);
    printf("%.4f %ld\n", best, usage.ru_maxrss / 1024);
    return 0;
}
