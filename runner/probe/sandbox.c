#include "runner/probe/sandbox.h"

#include "runner/probe/probe.h"

#ifdef __linux__
#include <fcntl.h>
#include <net/if.h>
#include <sched.h>
#include <signal.h>
#include <sys/ioctl.h>
#include <sys/mount.h>
#include <sys/prctl.h>
#include <sys/socket.h>

static bool write_text(const char *path, const char *text)
{
    const int file = open(path, O_WRONLY | O_CLOEXEC);
    return file >= 0 && write(file, text, strlen(text)) > 0 && close(file) == 0;
}

static bool keep_id(const char *path, unsigned id)
{
    char map[40];
    snprintf(map, sizeof map, "%u %u 1", id, id);
    return write_text(path, map);
}

/* Without privilege, that takes a user namespace as well. */
static bool make_namespaces(void)
{
    const unsigned user = geteuid(), group = getegid();
    if (unshare(CLONE_NEWNET | CLONE_NEWNS) == 0) return true;
    return unshare(CLONE_NEWUSER | CLONE_NEWNET | CLONE_NEWNS) == 0 &&
           write_text("/proc/self/setgroups", "deny") && keep_id("/proc/self/uid_map", user) &&
           keep_id("/proc/self/gid_map", group);
}

static bool raise_loopback(void)
{
    struct ifreq request = {.ifr_name = "lo"};
    const int handle = socket(AF_INET, SOCK_DGRAM, 0);
    request.ifr_flags = IFF_UP;
    return handle >= 0 && ioctl(handle, SIOCSIFFLAGS, &request) == 0 && close(handle) == 0;
}

void sandbox_enter(void)
{
    if (make_namespaces() && raise_loopback() &&
        mount(NULL, "/", NULL, MS_REC | MS_PRIVATE, NULL) == 0 &&
        mount("tmpfs", SANDBOX_FOLDER, "tmpfs", MS_NOSUID | MS_NODEV, "mode=700") == 0) {
        return;
    }
    probe_fail("cannot give Dolphin a private network (%s), and without one any machine could "
               "write to its memory; allow unprivileged user namespaces, so that `unshare -rnm "
               "true` works",
               strerror(errno));
}

pid_t sandbox_start(const char *const *arguments, int log, const char *remedy)
{
    int failure[2], error = 0;
    const pid_t parent = getpid(), pid = pipe2(failure, O_CLOEXEC) == 0 ? fork() : -1;
    if (pid < 0) probe_fail("cannot start %s: %s", *arguments, strerror(errno));
    if (pid == 0) {
        prctl(PR_SET_PDEATHSIG, SIGKILL);
        dup2(log, 1);
        dup2(log, 2);
        close_range(3, ~0U, CLOSE_RANGE_CLOEXEC); /* or the runner would not see our pipe close */
        if (getppid() == parent) execvp(*arguments, (char *const *)arguments);
        error = errno;
        _exit(write(failure[1], &error, sizeof error) < 0);
    }
    close(failure[1]);
    if (read(failure[0], &error, sizeof error) > 0)
        probe_fail("cannot start %s: %s; %s", *arguments, strerror(error), remedy);
    close(failure[0]);
    return pid;
}

#else

void sandbox_enter(void)
{
    probe_fail("assay can keep Dolphin off the network only on Linux; use dol:FILE instead");
}

pid_t sandbox_start(const char *const *arguments, int log, const char *remedy)
{
    probe_fail("cannot start %s with its log on %d; %s", *arguments, log, remedy);
}

#endif
