#include "runner/cases/task.h"

#include "runner/cases/generate.h"
#include "runner/cases/lockstep.h"
#include "runner/stop.h"

/* Cheaper than a case's id, since every case pays for it. */
static inline uint64_t fingerprint(const slots *of, const side *in)
{
    uint64_t hash = 0;
    for (unsigned i = 0; i < of->fields; i++) hash = (hash << 9 | hash >> 55) + in->field[i];
    for (unsigned i = 0; i < of->lists; i++) {
        const list words = in->list[i];
        hash = (hash << 9 | hash >> 55) +
               (words.count ? words.word[words.count - 1] + words.count : 0);
    }
    return scramble(hash + 1);
}

/* A subject that dies in a batch and then answers all of it must not pass for that. */
static void settle_debt(worker *w, item *items, size_t count)
{
    connection *c = &w->links.subject;
    const outcome end = c->owed ? c->channel.end : w->task.owed;
    for (item *it = items; end && it < items + count; it++) {
        if (it->got.outcome != ANSWERED) continue;
        it->got = (answer){.outcome = end,
                           .note = end == HUNG ? "hung, but only after other cases"
                                               : "crashed or exited, but only after other cases"};
        c->owed = false;
        w->task.owed = ANSWERED;
        return;
    }
}

/* Moves the others to the front, and returns how many they are. */
static size_t count_right_programs(worker *w, size_t count)
{
    size_t left = 0;
    for (const item *it = w->items; it < w->items + count; it++) {
        judge(w->job, it, &w->finding);
        if (w->finding.verdict == PASSED) {
            summary_add(&w->summary, it, &w->finding);
        } else {
            w->items[left++] = *it;
        }
    }
    return left;
}

static void run_batch(worker *w, size_t count, bool is_last)
{
    const job *j = w->job;
    const source_kind kind = w->plan->sources[w->task.source].kind;
    const unsigned deaths = w->links.subject.deaths;
    items_ask(j, &w->links, w->items, count, w->strikes, &w->memory);
    if (w->links.subject.deaths != deaths) w->task.owed = ANSWERED;
    if (is_last || w->links.subject.owed) settle_debt(w, w->items, count);
    for (item *it = w->items; kind != FROM_SWEEP && it < w->items + count; it++)
        w->summary.fingerprint += fingerprint(&j->unit->layout.in, &it->c.in);
    const bool are_programs = kind == FROM_RANDOM && j->length;
    const size_t left = are_programs ? count_right_programs(w, count) : count;
    if (are_programs) lockstep(j, &w->links, w->items, left, w->strikes, &w->memory);
    for (item *it = w->items; it < w->items + left; it++) {
        it->source = w->task.source;
        judge(j, it, &w->finding);
        summary_add(&w->summary, it, &w->finding);
    }
    w->gauge->cases += count;
    arena_clear(&w->memory);
    w->after_batch();
}

/* In this process a small batch stays in the cache; over a pipe a large one saves waiting. */
static inline bool is_full(const worker *w, size_t count)
{
    const connection *c = &w->links.subject;
    const bool near =
        c->subject->kind == SUBJECT_BUILT_IN || (c->subject->kind == SUBJECT_PLUGIN && c->pulse);
    return count == (near && !w->job->against ? 64 : BATCH_ITEMS) ||
           (w->memory.retired > 2 << 20 || (count % 8 == 0 && arena_used(&w->memory) > 2 << 20));
}

void task_run_items(worker *w, uint64_t start, uint64_t end)
{
    const job *j = w->job;
    const source *from = &w->plan->sources[w->task.source];
    size_t count = 0;
    for (uint64_t index = start; index < end && !w->gauge->stop; index++) {
        if (from->kind != FROM_SWEEP && !plan_owns(w->plan, w->task.source, index)) continue;
        if (count && is_full(w, count)) {
            run_batch(w, count, false);
            count = 0;
        }
        item *it = &w->items[count++];
        switch (from->kind) {
        case FROM_RANDOM: random_item(j, from->seed, index, it, &w->memory); continue;
        case FROM_DIRECTED: directed_case(j->unit, index, &it->c, &w->memory); break;
        case FROM_SWEEP: sweep_case(from->sweep, index, &it->c, &w->memory); break;
        default: it->c = *from->token;
        }
        item_prepare(j, it, &w->memory);
    }
    run_batch(w, count, end == MIN(from->size, (w->task.number + 1) * from->step));
}

static void find_first_case(worker *w, const source *from, uint64_t start)
{
    problem why;
    if (w->reading != from) {
        reader_close(&w->reader);
        w->reading = from;
        if (!reader_open(&w->reader, &from->file, &w->job->unit->layout, &from->options, &why)) {
            die("%s", why.text);
        }
    }
    if (w->task.exact ? !reader_resume(&w->reader, w->task.begin, &why)
                      : !reader_guess(&w->reader, start, &why)) {
        die("%s", why.text);
    }
    w->task.begin = w->reader.next;
}

static void run_file(worker *w, const source *from, uint64_t start, uint64_t end)
{
    const job *j = w->job;
    reader *r = &w->reader;
    size_t count = 0;
    problem why;
    find_first_case(w, from, start);
    while (r->next < end && !w->gauge->stop) {
        if (count && is_full(w, count)) {
            run_batch(w, count, false);
            count = 0;
        }
        item *it = &w->items[count];
        if (!reader_read(r, &it->c, &w->memory, &why)) die("%s", why.text);
        if (!plan_owns(w->plan, w->task.source, it->c.place)) continue;
        if (j->unit->suite->complete) j->unit->suite->complete(&it->c, &w->memory);
        item_prepare(j, it, &w->memory);
        count++;
    }
    run_batch(w, count, true);
    w->task.next = r->next;
}

void task_run(worker *w)
{
    const source *from = &w->plan->sources[w->task.source];
    const uint64_t start = w->task.number * from->step, end = MIN(start + from->step, from->size);
    if (!w->items) w->items = zeroed(BATCH_ITEMS, sizeof *w->items);
    w->links.subject.pulse = w->task.isolated ? NULL : &w->gauge->pulse;
    if (from->kind == FROM_FILE) {
        run_file(w, from, start, end == from->size ? READER_END : end);
        return;
    }
    w->summary.ruled_out = w->ruled_out; /* not for a file, whose task may start at a wrong guess */
    if (from->kind == FROM_SWEEP) w->summary.fingerprint += scramble(from->sweep->hash + start);
    if (from->kind == FROM_SWEEP && from->sweep->in_columns && !w->task.owed) {
        task_run_columns(w, start, end);
    } else {
        task_run_items(w, start, end);
    }
}
