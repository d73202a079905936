/* Sessions are forked from lanes, which are forked at the start and allocate nothing. So each
 * session finds the same addresses and the same leftovers in its heap, unless its plan says
 * otherwise, and a difference between two runs has one cause. */
#include "runner/machine/lanes.h"

#include <assay/serve.h>
#include <fcntl.h>
#include <limits.h>
#include <poll.h>

#include "runner/machine/folders.h"
#include "runner/process.h"
#include "runner/stop.h"

enum { MAX_LANES = 256, LOG_TAIL = 2 << 10 };

/* Shared by the program, a lane and its session. */
typedef struct {
    machine_run run;
    char folder[PATH_MAX];
} desk;

static const machine_setup *setup;
static process lanes[MAX_LANES];
static desk *desks, *own_desk;

static void die_in_session(const char *message)
{
    snprintf(own_desk->run.note.error, sizeof own_desk->run.note.error, "%s", message);
    /* A full disk is no finding, whatever the machine was undergoing. */
    if (errno == ENOSPC || errno == EDQUOT || errno == EFBIG) own_desk->run.note.in_ordeal = false;
    fflush(NULL);
    _exit(EXIT_NO_RUN);
}

static void be_session(int in, int out, void *context)
{
    static const int fatal[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT, SIGTERM};
    static run_plan plan;
    (void)in, (void)out, (void)context;
    plan = own_desk->run.plan;
    die_hook = die_in_session;
    for (size_t i = 0; i < COUNT_OF(fatal); i++) signal(fatal[i], SIG_DFL);
    scratch_enter(setup, own_desk->folder);
    dup2(open("/dev/null", O_RDONLY), STDIN_FILENO);
    dup2(open("log", O_WRONLY | O_CREAT | O_APPEND, 0600), STDOUT_FILENO);
    dup2(STDOUT_FILENO, STDERR_FILENO);
    session_run(setup, &plan, &own_desk->run.note);
}

/* Returns false if the session's pulse stops before its pipe closes. */
static bool watch(const process *p, const progress_note *note)
{
    uint64_t pulse = 0;
    double since = now();
    while (poll(&(struct pollfd){p->from, POLLIN, 0}, 1, 50) <= 0 && note->doing != FINISHED) {
        if (pulse != note->pulse) pulse = note->pulse, since = now();
        if (now() - since > (pulse ? setup->timeout : setup->start_timeout)) return false;
    }
    return true;
}

static void be_lane(int in, int out, void *context)
{
    machine_run *r = &(own_desk = context)->run;
    die_hook = NULL;
    for (char byte; assay_transfer(in, &byte, 1, 0); assay_transfer(out, &byte, 1, 1)) {
        process p;
        process_worker(&p, be_session, NULL);
        const bool ended = watch(&p, &r->note);
        process_end(&p, ended ? 5 : 0, NULL, r->how);
        r->end = r->note.doing == FINISHED ? COMPLETED
                 : r->note.refused         ? DECLINED
                 : ended                   ? DIED
                                           : STALLED;
    }
}

void lanes_open(const machine_setup *s)
{
    setup = s;
    desks = shared_memory(s->jobs * sizeof *desks);
    for (unsigned i = 0; i < s->jobs; i++) process_worker(&lanes[i], be_lane, &desks[i]);
}

void lanes_close(void)
{
    char how[64];
    for (unsigned i = 0; i < setup->jobs; i++) process_end(&lanes[i], 1, NULL, how);
    shared_memory_free(desks, setup->jobs * sizeof *desks);
}

/* Reads up to the last `most` bytes of a session's file, if it has one. */
static buffer collect(const desk *d, const char *name, off_t most)
{
    char path[PATH_MAX + 16];
    buffer bytes = {0};
    snprintf(path, sizeof path, "%s/%s", d->folder, name);
    const int file = open(path, O_RDONLY);
    if (file < 0) return bytes;
    const off_t size = lseek(file, 0, SEEK_END);
    bytes.length = (size_t)MIN(size, most);
    bytes.data = zeroed(bytes.room = bytes.length + 1, 1);
    lseek(file, size - (off_t)bytes.length, SEEK_SET);
    if (bytes.length && !assay_transfer(file, bytes.data, bytes.length, 0))
        die("%s: it cannot be read back; set TMPDIR to a sound folder", path);
    close(file);
    return bytes;
}

static void receive(const desk *d, machine_run *r)
{
    *r = d->run;
    r->is_done = true;
    r->trace = collect(d, "trace", INT32_MAX);
    r->frames = (const frame_record *)(void *)r->trace.data;
    r->frame_count = (uint32_t)(r->trace.length / sizeof *r->frames);
    r->log = collect(d, "log", LOG_TAIL);
    r->profile = collect(d, PROFILE_FILE, INT32_MAX);
    for (unsigned i = 0; i < STREAMS; i++) r->kept[i] = collect(d, stream_names[i], INT32_MAX);
    folder_remove(d->folder);
    /* What a machine does with a bad state is a finding, however it ends. */
    if (!*r->note.error || r->note.in_ordeal) return;
    die("%s: %s%s%s", setup->core, r->note.error, r->log.length ? "\nIt logged:\n" : "",
        buffer_text(&r->log));
}

static void send(unsigned lane, const machine_run *r)
{
    static unsigned count;
    desks[lane].run = (machine_run){.plan = r->plan};
    snprintf(desks[lane].folder, PATH_MAX, "%s/%08u", setup->scratch, count++);
    assay_transfer(lanes[lane].to, &(char){0}, 1, 1);
}

void runs_make(machine_run *const *runs, size_t count)
{
    machine_run *busy[MAX_LANES] = {0};
    struct pollfd replies[MAX_LANES];
    for (size_t next = 0, waiting = 1; waiting;) {
        waiting = 0;
        for (unsigned i = 0; i < setup->jobs; i++) {
            while (next < count && runs[next]->is_done) next++;
            if (!busy[i] && next < count) send(i, busy[i] = runs[next++]);
            replies[i] = (struct pollfd){busy[i] ? lanes[i].from : -1, POLLIN, 0};
            waiting += busy[i] != NULL;
        }
        if (waiting && !interrupted) poll(replies, setup->jobs, 1000);
        if (interrupted) die("interrupted; no report was written");
        for (unsigned i = 0; i < setup->jobs; i++) {
            if (!busy[i] || !replies[i].revents) continue;
            if (!assay_transfer(lanes[i].from, &(char){0}, 1, 0))
                die("a worker was killed; free some memory, or lower --jobs");
            receive(&desks[i], busy[i]);
            busy[i] = NULL;
        }
    }
}

void run_clear(machine_run *r)
{
    buffer_free(&r->trace);
    buffer_free(&r->log);
    buffer_free(&r->profile);
    for (unsigned i = 0; i < STREAMS; i++) buffer_free(&r->kept[i]);
    *r = (machine_run){.plan = r->plan};
}
