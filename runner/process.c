#include "runner/process.h"

#include <assay/serve.h>
#include <dlfcn.h>
#include <fcntl.h>
#include <limits.h>
#include <sched.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>
#ifdef __linux__
#include <link.h>
#include <sys/prctl.h>
#endif
#ifdef __APPLE__
#include <mach-o/dyld.h>
#endif

#include "runner/stop.h"

/* Or a core's global `step` or `index` would be glibc's function. Sanitizers refuse the flag. */
#if defined(RTLD_DEEPBIND) && !defined(SANITIZED) && !defined(__SANITIZE_ADDRESS__)
#define OWN_SYMBOLS_FIRST RTLD_DEEPBIND
#else
#define OWN_SYMBOLS_FIRST 0
#endif

enum { MAX_CHILDREN = 1100 };

/* Workers are asked to end, so that they end their own children; others are killed. */
static struct {
    volatile pid_t pid;
    bool is_worker;
} children[MAX_CHILDREN];

static void nap(long microseconds) { nanosleep(&(struct timespec){0, microseconds * 1000}, NULL); }

/* Whether the child has ended. It stays a zombie, so that its group's number cannot be reused. */
static bool has_ended(pid_t pid)
{
    siginfo_t info = {0};
    return waitid(P_PID, (id_t)pid, &info, WEXITED | WNOHANG | WNOWAIT) != 0 || info.si_pid == pid;
}

static int reap(size_t index)
{
    const pid_t pid = children[index].pid;
    int status = 0;
    if (children[index].is_worker) kill(pid, SIGTERM);
    for (int i = 0; children[index].is_worker && i < 2000 && !has_ended(pid); i++) nap(100);
    kill(-pid, SIGKILL);
    kill(pid, SIGKILL);
    while (waitpid(pid, &status, 0) < 0 && errno == EINTR) continue;
    children[index].pid = 0;
    return status;
}

void process_end_all(void)
{
    for (size_t i = 0; i < MAX_CHILDREN; i++) {
        if (children[i].pid) reap(i);
    }
}

static void end_with_children(int number)
{
    (void)number;
    process_end_all();
    _exit(EXIT_INTERRUPTED);
}

static void become_child(pid_t parent, bool is_worker)
{
    for (size_t i = 0; i < MAX_CHILDREN; i++) children[i].pid = 0;
    setpgid(0, 0);
    signal(SIGINT, SIG_DFL);
    signal(SIGTERM, is_worker ? end_with_children : SIG_DFL);
    signal(SIGPIPE, is_worker ? SIG_IGN : SIG_DFL);
    signal(SIGTTOU, SIG_IGN);
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0}); /* crashes are routine here */
#ifdef __linux__
    prctl(PR_SET_PDEATHSIG, is_worker ? SIGTERM : SIGKILL);
#endif
    if (getppid() != parent) _exit(EXIT_NO_RUN);
}

/* A subject's pipes become descriptors 0 to 2, and a worker's 3 and 4. All above are closed. */
static void keep_only(const int *ends, int count, int first)
{
    int moved[3];
    for (int i = 0; i < count; i++) moved[i] = fcntl(ends[i], F_DUPFD, 5);
    for (int i = 0; i < count; i++) dup2(moved[i], first + i);
    /* New descriptors are the lowest free ones, so none of ours lies far above these. */
    for (int d = first + count; d <= moved[count - 1] + 256; d++) close(d);
}

/* Returns true in the child. */
static bool start(process *p, bool is_worker)
{
    const int count = is_worker ? 2 : 3;
    int ours[3] = {-1, -1, -1}, theirs[3];
    size_t index = 0;
    while (children[index].pid) index++;
    for (int i = 0; i < count; i++) {
        int ends[2];
        if (pipe(ends) != 0)
            die("cannot make a pipe: %s; raise `ulimit -n`, or lower --jobs", strerror(errno));
        ours[i] = ends[i == 0];
        theirs[i] = ends[i != 0];
        fcntl(ours[i], F_SETFD, FD_CLOEXEC);
        if (!is_worker) fcntl(ours[i], F_SETFL, O_NONBLOCK);
#ifdef F_SETPIPE_SZ
        if (i < 2) fcntl(ours[i], F_SETPIPE_SZ, 256 << 10);
#endif
    }
    sigset_t all, before;
    sigfillset(&all);
    sigprocmask(SIG_SETMASK, &all, &before); /* no child may be born unlisted */
    fflush(NULL);
    const pid_t parent = getpid(), pid = fork();
    if (pid == 0) {
        become_child(parent, is_worker);
        for (int i = 0; i < count; i++) close(ours[i]); /* so that there is room to move */
        keep_only(theirs, count, is_worker ? 3 : 0);
    } else if (pid > 0) {
        setpgid(pid, pid);
        children[index].is_worker = is_worker;
        children[index].pid = pid;
        for (int i = 0; i < count; i++) close(theirs[i]);
        *p = (process){pid, ours[0], ours[1], ours[2]};
    }
    const int error = errno;
    sigprocmask(SIG_SETMASK, &before, NULL);
    if (pid < 0)
        die("cannot start a process: %s; raise `ulimit -u`, or lower --jobs", strerror(error));
    return pid == 0;
}

void process_command(process *p, const char *command)
{
    if (!start(p, false)) return;
    execl("/bin/sh", "sh", "-c", command, (char *)NULL);
    _exit(127);
}

void *library_open(const char *path, problem *why)
{
    void *library = dlopen(path, RTLD_NOW | RTLD_LOCAL | OWN_SYMBOLS_FIRST);
    if (!library) refuse(why, "%s", dlerror());
    return library;
}

library_function library_find(void *library, const char *name)
{
    library_function function;
    void *symbol = dlsym(library, name);
    memcpy(&function, &symbol, sizeof function);
    return function;
}

#if defined(__GLIBC__) && (defined(__x86_64__) || defined(__aarch64__))
/* NOLINTBEGIN(performance-no-int-to-ptr): ELF gives its addresses as numbers */
bool library_rebind(void *library, library_function (*replacement)(const char *name))
{
    static const int tables[][2] = {{DT_JMPREL, DT_PLTRELSZ}, {DT_RELA, DT_RELASZ}};
    const uintptr_t page = (uintptr_t)sysconf(_SC_PAGESIZE);
    uintptr_t entry[DT_NUM] = {0};
    struct link_map *map;
    if (dlinfo(library, RTLD_DI_LINKMAP, &map) != 0) return false;
    for (const Elf64_Dyn *d = map->l_ld; d->d_tag != DT_NULL; d++) {
        if (d->d_tag < DT_NUM) entry[d->d_tag] = d->d_un.d_ptr;
    }
    for (size_t t = 0; t < COUNT_OF(tables); t++) {
        const Elf64_Rela *all = (const Elf64_Rela *)entry[tables[t][0]];
        for (size_t i = 0; all && i < entry[tables[t][1]] / sizeof *all; i++) {
            const Elf64_Sym *symbol = (Elf64_Sym *)entry[DT_SYMTAB] + ELF64_R_SYM(all[i].r_info);
            if (!ELF64_R_SYM(all[i].r_info) || symbol->st_shndx != SHN_UNDEF) continue;
            const library_function other = replacement((char *)entry[DT_STRTAB] + symbol->st_name);
            const uintptr_t place = map->l_addr + all[i].r_offset;
            if (!other) continue;
            if (mprotect((void *)(place & -page), page, PROT_READ | PROT_WRITE) != 0) return false;
            memcpy((void *)place, &other, sizeof other);
        }
    }
    return true;
}
/* NOLINTEND(performance-no-int-to-ptr) */
#else
bool library_rebind(void *library, library_function (*replacement)(const char *name))
{
    (void)library, (void)replacement;
    return false;
}
#endif

const assay_abi *library_load(const char *path, problem *why)
{
    /* Without a slash, dlopen would search the system's folders and not this one. */
    const char *file = strchr(path, '/') ? path : arena_printf(&forever, "./%s", path);
    problem failure;
    void *library = library_open(file, &failure);
    if (!library) {
        refuse(why,
               "%s; build a plug-in with -shared -fPIC and all of the core's objects, or run a "
               "program as exec:%s",
               failure.text, file);
        return NULL;
    }
    const library_function entry = library_find(library, "assay_entry");
    const assay_abi *abi = entry ? ((const assay_abi *(*)(void))entry)() : NULL;
    if (!abi) {
        refuse(why,
               "it does not export assay_entry; end the adapter with ASSAY_MAIN(adapter), and do "
               "not hide that symbol");
    } else if (abi->major != ASSAY_ABI_MAJOR || abi->size < sizeof *abi) {
        refuse(why,
               "it has ABI version %u, and this assay %d; rebuild it with this assay's headers",
               abi->major, ASSAY_ABI_MAJOR);
        return NULL;
    }
    return abi;
}

static const char *served_path;
static const assay_abi *(*served_loader)(const char *path);

static const assay_abi *served_entry(void)
{
    problem why = {0};
    const assay_abi *abi =
        served_loader ? served_loader(served_path) : library_load(served_path, &why);
    if (abi) return abi;
    fprintf(stderr, "%s\n", why.text);
    _exit(EXIT_NO_RUN);
}

void process_plugin(process *p, const char *path, const assay_abi *(*load)(const char *path))
{
    if (!start(p, false)) return;
    served_path = path;
    served_loader = load;
    _exit(assay_serve(served_entry));
}

void process_worker(process *p, void (*work)(int in, int out, void *context), void *context)
{
    if (!start(p, true)) return;
    work(3, 4, context);
    _exit(0);
}

bool process_read(int descriptor, buffer *into)
{
    char *at = buffer_reserve(into, 64 << 10);
    const ssize_t got = read(descriptor, at, into->room - into->length - 1);
    if (got > 0) into->length += (size_t)got;
    return got > 0 || (got < 0 && (errno == EAGAIN || errno == EINTR));
}

bool process_end(process *p, double patience, buffer *log, char how[64])
{
    const double deadline = now() + patience;
    buffer dropped = {0};
    size_t index = 0;
    while (children[index].pid != p->pid) index++;
    close(p->to);
    bool ended = has_ended(p->pid);
    for (long pause = 20; !ended && now() < deadline && !interrupted;
         pause = MIN(pause + pause / 4 + 1, 2000)) {
        dropped.length = 0;
        if (p->log >= 0) process_read(p->log, log && log->length < 1 << 20 ? log : &dropped);
        nap(pause);
        ended = has_ended(p->pid);
    }
    const int status = reap(index);
    if (log && p->log >= 0) process_read(p->log, log);
    if (p->from >= 0) close(p->from);
    if (p->log >= 0) close(p->log);
    buffer_free(&dropped);
    *p = (process){0};

    /* A shell reports its command's signal as a status of 128 and up. */
    const int code = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
    if (!ended) {
        snprintf(how, 64, "closed its output");
    } else if (code > 128 && code < 160) {
        snprintf(how, 64, "crashed (%s)", strsignal(code - 128));
    } else {
        snprintf(how, 64, "exited with status %d", code);
    }
    return !ended || code == 0;
}

void *shared_memory(size_t size)
{
    void *memory = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (memory == MAP_FAILED)
        die("cannot map memory: %s; free some, or raise `ulimit -v`", strerror(errno));
    return memory;
}

void shared_memory_free(void *memory, size_t size) { munmap(memory, size); }

const char *program_path(void)
{
    static char resolved[PATH_MAX];
    char path[PATH_MAX] = "/proc/self/exe";
#ifdef __APPLE__
    _NSGetExecutablePath(path, &(uint32_t){sizeof path});
#endif
    return realpath(path, resolved) ? resolved : "";
}

unsigned processor_count(void)
{
#ifdef __linux__
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0) return (unsigned)CPU_COUNT(&allowed);
#endif
    const long online = sysconf(_SC_NPROCESSORS_ONLN);
    return online > 0 ? (unsigned)online : 1;
}
