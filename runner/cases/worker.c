#include "runner/cases/worker.h"

#include <fcntl.h>

#include "runner/resources.h"
#include "runner/stop.h"

static worker self;
static order in_hand;
static uint8_t *strike_bytes;
static int to_parent;
static FILE *plugin_log; /* what a plug-in in this process prints, until there is enough */
static uint64_t batches;

static void send_receipt(bool is_error, buffer *log, void *body, size_t size)
{
    receipt r = {in_hand, is_error, log->length, size};
    r.done.task = self.task;
    for (int i = 0; i < 2; i++) r.done.strikes_left[i] = self.strikes[i].left;
    if (!assay_transfer(to_parent, &r, sizeof r, 1) ||
        !assay_transfer(to_parent, strike_bytes, 2 * (size_t)self.job->unit->suite->group_count,
                        1) ||
        !assay_transfer(to_parent, log->data, log->length, 1) ||
        !assay_transfer(to_parent, body, size, 1)) {
        process_end_all();
        _exit(EXIT_NO_RUN);
    }
    log->length = 0;
}

static void die_to_parent(const char *message)
{
    process_end_all();
    send_receipt(true, &(buffer){0}, (char *)message, strlen(message) + 1);
    _exit(EXIT_NO_RUN);
}

/* The code that adapters share with us has no way out but exit(). */
static void on_exit_call(void)
{
    if (errno == ENOMEM) die_of_memory();
}

static void print_to(int descriptor)
{
    fflush(NULL);
    dup2(descriptor, STDOUT_FILENO);
    dup2(descriptor, STDERR_FILENO);
}

/* Looks ever more rarely, since a plug-in that is silent at first usually stays so. */
static void limit_plugin_log(void)
{
    batches++;
    if (!plugin_log || (batches & (batches - 1) & 4095)) return;
    if (lseek(fileno(plugin_log), 0, SEEK_CUR) > LOG_BYTES) print_to(STDIN_FILENO);
}

static void collect_plugin_log(buffer *log)
{
    static off_t sent;
    if (!plugin_log || sent >= LOG_BYTES) return;
    fflush(stdout);
    const ssize_t got = pread(fileno(plugin_log), buffer_reserve(log, LOG_BYTES), LOG_BYTES, sent);
    sent += MAX(got, 0);
    log->length += (size_t)MAX(got, 0);
}

static void keep_plugin_off_the_terminal(void)
{
    dup2(open("/dev/null", O_RDWR), STDIN_FILENO);
    plugin_log = tmpfile();
    print_to(plugin_log ? fileno(plugin_log) : STDIN_FILENO);
}

void worker_main(int in, int out, void *context)
{
    const worker_setup *setup = context;
    buffer packed = {0};
    to_parent = out;
    fcntl(in, F_SETFD, FD_CLOEXEC);
    fcntl(out, F_SETFD, FD_CLOEXEC);
    die_hook = die_to_parent;
    atexit(on_exit_call);
    self.links = job_connect(&setup->campaigns->job);
    self.gauge = setup->gauge;
    self.after_batch = limit_plugin_log;
    if (self.links.subject.subject->kind == SUBJECT_PLUGIN) keep_plugin_off_the_terminal();

    while (assay_transfer(in, &in_hand, sizeof in_hand, 0)) {
        self.job = &setup->campaigns[in_hand.campaign].job;
        self.plan = &setup->campaigns[in_hand.campaign].plan;
        self.task = in_hand.task;
        const size_t groups = self.job->unit->suite->group_count;
        strike_bytes = resize(strike_bytes, 2 * groups);
        if (!assay_transfer(in, strike_bytes, 2 * groups, 0)) break;
        for (size_t i = 0; i < 2; i++) {
            self.strikes[i] = (strikes){strike_bytes + i * groups, in_hand.strikes_left[i]};
        }
        summary_init(&self.summary, self.job);
        task_run(&self);
        packed.length = 0;
        summary_pack(&self.summary, &packed);
        summary_free(&self.summary);
        buffer *log = &self.links.subject.channel.opening;
        collect_plugin_log(log);
        send_receipt(false, log, packed.data, packed.length);
    }
    connections_free(&self.links);
}
