#include "runner/cases/pool.h"

#include <poll.h>

#include "runner/cases/progress.h"
#include "runner/stop.h"

typedef enum { WAITING, RUNNING, DONE } stage;

/* A task between being handed out and being taken in. */
typedef struct {
    stage stage;
    task task;
    uint64_t strikes_version;
    receipt receipt;
    buffer strikes, log, body;
} ticket;

typedef struct {
    process process;
    ticket *ticket;
    uint64_t pulse;
    double pulse_seen;
} hand;

typedef struct {
    campaign *campaigns, *campaign;
    hand *hands;
    gauge *gauges;
    struct pollfd *polled;
    unsigned jobs;
    bool isolated;

    ticket *window; /* a ring */
    size_t window_size;
    uint64_t first, end; /* the tickets in it */
    task coming;
    uint64_t file_position; /* where the last task that was taken in stopped */
    buffer strikes;
    uint32_t strikes_left[2];
    uint64_t strikes_version;
} pool;

static ticket *ticket_at(const pool *p, uint64_t index)
{
    return &p->window[index % p->window_size];
}

static void issue_tickets(pool *p)
{
    const plan *of = &p->campaign->plan;
    task *t = &p->coming;
    while (t->source < of->count && p->end - p->first < p->window_size) {
        const source *from = &of->sources[t->source];
        if (from->kind != FROM_SWEEP || plan_owns(of, t->source, t->number)) {
            ticket *issued = ticket_at(p, p->end++);
            issued->stage = WAITING;
            issued->task = *t;
        }
        if (++t->number == source_tasks(from)) *t = (task){.source = t->source + 1};
    }
}

static void hand_out(pool *p, hand *h, ticket *t)
{
    gauge *g = &p->gauges[h - p->hands];
    if (!h->process.pid) {
        g->pulse = 0;
        process_worker(&h->process, worker_main, &(worker_setup){p->campaigns, g});
    }
    t->task.isolated = p->isolated;
    order o = {
        (uint32_t)(p->campaign - p->campaigns), {p->strikes_left[0], p->strikes_left[1]}, t->task};
    /* If the worker has died, reading its receipt shows that. */
    assay_transfer(h->process.to, &o, sizeof o, 1);
    assay_transfer(h->process.to, p->strikes.data, p->strikes.length, 1);
    t->stage = RUNNING;
    t->strikes_version = p->strikes_version;
    h->ticket = t;
    h->pulse_seen = now();
}

static void hand_out_all(pool *p)
{
    hand *h = p->hands;
    for (uint64_t i = p->first; i < p->end; i++) {
        if (ticket_at(p, i)->stage != WAITING) continue;
        while (h < p->hands + p->jobs && h->ticket) h++;
        if (h < p->hands + p->jobs) hand_out(p, h, ticket_at(p, i));
    }
}

/* A plug-in took its worker with it. From now on it runs in a process of its own, where the guilty
 * case can be found. */
static void lose_hand(pool *p, hand *h, outcome end)
{
    const subject *s = p->campaign->job.subject;
    char how[64];
    process_end(&h->process, end == HUNG ? 0 : 1, NULL, how);
    if (!interrupted && (s->kind != SUBJECT_PLUGIN || h->ticket->task.isolated)) {
        die("a worker for %s %s. If the system did not kill it for want of memory, this is a bug "
            "in assay",
            s->spec, how);
    }
    p->isolated = true;
    h->ticket->task.owed = end;
    h->ticket->stage = WAITING;
    h->ticket = NULL;
}

static bool receive(int from, buffer *into, uint64_t size)
{
    into->length = 0;
    if (size > UINT32_MAX || !assay_transfer(from, buffer_reserve(into, size), size, 0))
        return false;
    into->length = size;
    return true;
}

static void take_receipt(pool *p, hand *h)
{
    ticket *t = h->ticket;
    const int from = h->process.from;
    char how[64];
    if (!assay_transfer(from, &t->receipt, sizeof t->receipt, 0) ||
        !receive(from, &t->strikes, p->strikes.length) || !receive(from, &t->log, t->receipt.log) ||
        !receive(from, &t->body, t->receipt.body)) {
        lose_hand(p, h, CRASHED);
        return;
    }
    if (t->receipt.is_error) process_end(&h->process, 1, NULL, how);
    t->stage = DONE;
    h->ticket = NULL;
}

/* Returns whether any worker was busy. */
static bool await_receipts(pool *p)
{
    bool busy = false;
    for (unsigned i = 0; i < p->jobs; i++) {
        p->polled[i] =
            (struct pollfd){p->hands[i].ticket ? p->hands[i].process.from : -1, POLLIN, 0};
        busy |= p->hands[i].ticket != NULL;
    }
    if (!busy || poll(p->polled, p->jobs, 50) < 0) return busy;
    const double moment = now();
    for (unsigned i = 0; i < p->jobs; i++) {
        hand *h = &p->hands[i];
        const uint64_t pulse = p->gauges[i].pulse;
        const subject *s = p->campaign->job.subject;
        if (pulse != h->pulse || pulse % 2 == 0) h->pulse_seen = moment;
        h->pulse = pulse;
        if (p->polled[i].revents) {
            take_receipt(p, h);
        } else if (h->ticket &&
                   moment - h->pulse_seen > (pulse == 1 ? s->start_timeout : s->timeout)) {
            lose_hand(p, h, HUNG);
        }
    }
    return true;
}

static void take_in(pool *p, ticket *t)
{
    campaign *c = p->campaign;
    const order *done = &t->receipt.done;
    uint64_t *verdicts = c->plan.sources[t->task.source].verdicts;
    if (t->receipt.is_error) die("%s", t->body.data);
    for (unsigned v = 0; v < VERDICTS; v++) verdicts[v] -= c->summary.verdicts[v];
    summary_merge(&c->summary, t->body.data);
    for (unsigned v = 0; v < VERDICTS; v++) verdicts[v] += c->summary.verdicts[v];
    buffer_add(&c->log, t->log.data, MIN(t->log.length, LOG_BYTES - c->log.length));
    buffer_free(&t->body);
    p->file_position = done->task.next;
    if (memcmp(t->strikes.data, p->strikes.data, p->strikes.length) == 0) return;
    memcpy(p->strikes.data, t->strikes.data, p->strikes.length);
    memcpy(p->strikes_left, done->strikes_left, sizeof p->strikes_left);
    p->strikes_version++;
}

static void take_in_order(pool *p)
{
    for (; p->first < p->end && ticket_at(p, p->first)->stage == DONE; p->first++) {
        ticket *t = ticket_at(p, p->first);
        const bool continues =
            t->task.number && p->campaign->plan.sources[t->task.source].kind == FROM_FILE;
        const bool in_place = !continues || t->receipt.done.task.begin == p->file_position;
        if (in_place && t->strikes_version == p->strikes_version) {
            take_in(p, t);
            continue;
        }
        t->stage = WAITING;
        t->task.exact = continues;
        t->task.begin = p->file_position;
        t->task.owed = ANSWERED;
        return;
    }
}

static uint64_t cases_judged(const pool *p)
{
    uint64_t cases = 0;
    for (unsigned i = 0; i < p->jobs; i++) cases += p->gauges[i].cases;
    return cases;
}

static void run_campaign(pool *p)
{
    const size_t bytes = 2 * (size_t)p->campaign->job.unit->suite->group_count;
    p->strikes.length = 0;
    memset(buffer_reserve(&p->strikes, bytes), 0, bytes);
    p->strikes.length = bytes;
    p->strikes_left[0] = p->campaign->is_dead ? STRIKES_OUT : UINT32_MAX;
    p->strikes_left[1] = UINT32_MAX;
    p->coming = (task){0};
    progress shown = progress_begin(p->campaign, cases_judged(p));
    while (!interrupted) {
        issue_tickets(p);
        if (p->first == p->end) break;
        hand_out_all(p);
        await_receipts(p);
        issue_tickets(p);
        if (!interrupted) hand_out_all(p); /* before the merging, so that no worker waits for it */
        take_in_order(p);
        progress_show(&shown, cases_judged(p));
    }
    if (interrupted) { /* keep what the workers can hand in within a second */
        for (unsigned i = 0; i < p->jobs; i++) p->gauges[i].stop = true;
        for (const double until = now() + 1; now() < until && await_receipts(p);) take_in_order(p);
    }
    progress_end(&shown);
}

void pool_run(campaign *campaigns, unsigned count, unsigned jobs)
{
    pool p = {.campaigns = campaigns, .jobs = jobs, .window_size = 4 * (size_t)jobs};
    p.hands = zeroed(jobs, sizeof *p.hands);
    p.polled = zeroed(jobs, sizeof *p.polled);
    p.window = zeroed(p.window_size, sizeof *p.window);
    p.gauges = shared_memory(jobs * sizeof *p.gauges);
    for (p.campaign = campaigns; p.campaign < campaigns + count && !interrupted; p.campaign++) {
        run_campaign(&p);
    }
    char how[64];
    for (hand *h = p.hands; h < p.hands + jobs; h++) {
        if (h->process.pid) process_end(&h->process, 5, NULL, how);
    }
    for (ticket *t = p.window; t < p.window + p.window_size; t++) {
        buffer_free(&t->strikes);
        buffer_free(&t->log);
        buffer_free(&t->body);
    }
    buffer_free(&p.strikes);
    shared_memory_free(p.gauges, jobs * sizeof *p.gauges);
    free(p.window);
    free(p.polled);
    free(p.hands);
}
