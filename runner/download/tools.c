#include "runner/download/tools.h"

#include <errno.h>
#include <fcntl.h>
#include <spawn.h>
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

#include "runner/stop.h"

#ifdef __APPLE__
extern char **environ;
#endif

bool tool_run(const char *const *arguments, const char *input, const char *output)
{
    posix_spawn_file_actions_t files;
    pid_t child;
    int status = 0;
    posix_spawn_file_actions_init(&files);
    posix_spawn_file_actions_addopen(&files, STDIN_FILENO, input ? input : "/dev/null", O_RDONLY,
                                     0);
    if (output) {
        posix_spawn_file_actions_addopen(&files, STDOUT_FILENO, output,
                                         O_WRONLY | O_CREAT | O_TRUNC, 0666);
    } else {
        posix_spawn_file_actions_adddup2(&files, STDERR_FILENO, STDOUT_FILENO);
    }
    fflush(NULL);
    const int error =
        posix_spawnp(&child, *arguments, &files, NULL, (char *const *)arguments, environ);
    posix_spawn_file_actions_destroy(&files);
    if (error) die("cannot run %s: %s; install it", *arguments, strerror(error));
    do {
        if (interrupted) kill(child, SIGTERM);
    } while (waitpid(child, &status, 0) < 0 && errno == EINTR);
    if (interrupted) die("interrupted; run the same command to go on");
    return status == 0;
}
