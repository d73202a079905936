#include "runner/stop.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

#include "runner/process.h"

void (*die_hook)(const char *message);
volatile sig_atomic_t interrupted;
arena forever;

/* Messages quote files and subjects, whose control characters must not reach the terminal. */
static void say(char *message)
{
    for (char *at = message; *at; at++) {
        if (((unsigned char)*at < ' ' && *at != '\n') || *at == 0x7F) *at = ' ';
    }
    fflush(stdout);
    fprintf(stderr, "%sassay: %s\n", isatty(STDERR_FILENO) ? "\r\033[K" : "", message);
}

void die(const char *format, ...)
{
    char message[4096];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    if (die_hook) die_hook(message);
    process_end_all();
    say(message);
    _exit(interrupted ? EXIT_INTERRUPTED : EXIT_NO_RUN);
}

void notice(const char *format, ...)
{
    char message[4096];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    say(message);
}

static void on_interrupt(int number)
{
    static time_t first;
    (void)number;
    if (!interrupted) first = time(NULL);
    interrupted = 1;
    if (time(NULL) - first < 2) return; /* `timeout` and others send a signal twice */
    process_end_all();
    _exit(EXIT_INTERRUPTED);
}

void catch_interrupts(void)
{
    const struct sigaction action = {.sa_handler = on_interrupt};
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
    struct sigaction before;
    sigaction(SIGHUP, &action, &before);
    if (before.sa_handler == SIG_IGN) sigaction(SIGHUP, &before, NULL); /* under nohup */
    signal(SIGPIPE, SIG_IGN);
}

double now(void)
{
    struct timespec moment;
    clock_gettime(CLOCK_MONOTONIC, &moment);
    return (double)moment.tv_sec + (double)moment.tv_nsec / 1e9;
}
