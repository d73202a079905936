/* A record unit's sweep, in columns: only a case that differs ever becomes an item. */
#include "runner/cases/task.h"

typedef struct {
    worker *worker;
    const sweep *sweep;
    asking ours, theirs; /* of the subject, and of whoever gives the expected answer */
    connection *reference;
    columns got, want; /* they share their input columns */
    sweep_cursor cursor;
    unsigned sample_serves; /* for so many more batches in which all agree */
} pass;

enum { SAMPLE_BATCHES = 8 };
/* A driver may be at the end of a slow link, so it is asked so many batches at once. */
enum { DRIVEN_BATCHES = 16 };

static void resize_batch(pass *p, size_t count)
{
    columns_begin(&p->got, &p->ours, count);
    columns_begin(&p->want, &p->theirs, count);
    memcpy(p->want.column, p->got.column, p->sweep->unit->layout.in.fields * sizeof(void *));
    p->cursor = (sweep_cursor){0};
}

static answer row_answer(const layout *l, const columns *batch, size_t row, arena *memory)
{
    answer a = {.out.field = arena_take(memory, l->out.fields * sizeof(uint64_t))};
    for (unsigned i = 0; i < l->out.fields; i++) {
        a.out.field[i] = column_get(batch->column[l->in.fields + i], &l->out.slot[i], row);
    }
    return a;
}

/* Judges one row in full, into the worker's first item and its finding. */
static item *judge_row(pass *p, uint64_t start, size_t row)
{
    worker *w = p->worker;
    const layout *l = &p->sweep->unit->layout;
    item *it = w->items;
    arena_clear(&w->memory);
    case_begin(&it->c, l, start + row, &w->memory);
    for (unsigned i = 0; i < l->in.fields; i++) {
        it->c.in.field[i] = column_get(p->got.column[i], &l->in.slot[i], row);
    }
    it->source = w->task.source;
    item_prepare(w->job, it, &w->memory);
    it->got = row_answer(l, &p->got, row, &w->memory);
    if (w->job->against) it->other = row_answer(l, &p->want, row, &w->memory);
    judge(w->job, it, &w->finding);
    return it;
}

/* Marks the rows that differ in a checked bit. Returns false, marking none, if the columns agree.
 */
static bool find_differences(const pass *p, size_t first, size_t count, bool *differs)
{
    const layout *l = &p->sweep->unit->layout;
    bool any = false;
    for (unsigned i = 0; i < l->out.fields; i++) {
        const uint64_t checked = p->worker->job->checked[i];
        const slot field = l->out.slot[i];
        const size_t skipped = first * column_size(&field);
        const char *want = (const char *)p->want.column[l->in.fields + i] + skipped,
                   *got = (const char *)p->got.column[l->in.fields + i] + skipped;
        if (!checked || memcmp(want, got, count * column_size(&field)) == 0) continue;
        if (!any) memset(differs, 0, count);
        any = true;
        for (size_t row = 0; row < count; row++) {
            differs[row] |=
                ((column_get(want, &field, row) ^ column_get(got, &field, row)) & checked) != 0;
        }
    }
    return any;
}

/* Returns false if the cases need the general path. */
static bool ask_columns(pass *p, uint64_t start, size_t count)
{
    worker *w = p->worker;
    const layout *l = &p->sweep->unit->layout;
    if (count != p->got.host.batch.count) resize_batch(p, count);
    sweep_columns(p->sweep, &p->cursor, start, &p->got);
    for (unsigned i = 0; i < l->out.fields;
         i++) { /* an answer left unwritten must not be an old one */
        memset(p->got.column[l->in.fields + i], 0, count * column_size(&l->out.slot[i]));
    }
    return link_ask_columns(p->reference, &p->theirs, &p->want) &&
           link_ask_columns(&w->links.subject, &p->ours, &p->got);
}

/* Judges `count` rows from `first` on, of columns that begin at the case `start`. Returns false,
 * having counted nothing, if they need the general path. */
static bool judge_columns(pass *p, uint64_t start, size_t first, size_t count)
{
    worker *w = p->worker;
    /* One agreeing row stands for all of them, in their group and in the count of rules. */
    bool differs[BATCH_ITEMS];
    const bool any = find_differences(p, first, count, differs);
    size_t sample = (size_t)((scramble(start + first) >> 32) * count >> 32), agreeing = count;
    for (size_t row = 0; any && row < count; row++) agreeing -= differs[row];
    while (any && agreeing && differs[sample]) sample = (sample + 1) % count;
    if (agreeing && (any || !p->sample_serves)) {
        judge_row(p, start, first + sample);
        if (w->finding.verdict != PASSED) return false;
        p->sample_serves = SAMPLE_BATCHES;
    }
    if (agreeing) summary_add_passed(&w->summary, w->items, agreeing);
    p->sample_serves = any ? 0 : p->sample_serves - 1;
    for (size_t row = 0; any && row < count; row++) {
        if (differs[row]) summary_add(&w->summary, judge_row(p, start, first + row), &w->finding);
    }
    w->gauge->cases += count;
    w->after_batch();
    return true;
}

void task_run_columns(worker *w, uint64_t start, uint64_t end)
{
    const job *j = w->job;
    const offer model = {.unit = j->unit, .answer = j->unit->suite->model};
    connection unused = {0};
    pass p = {.worker = w,
              .sweep = w->plan->sources[w->task.source].sweep,
              .ours = {j->offer, j->profile, &w->memory},
              .theirs = {j->against ? j->against_offer : &model, j->profile, &w->memory},
              .reference = j->against ? &w->links.against : &unused};
    const bool able =
        (j->subject->binary || j->offer->answer == model.answer) &&
        (!j->against || j->against->binary || j->against_offer->answer == model.answer);
    const size_t most =
        j->subject->kind == SUBJECT_DRIVEN ? DRIVEN_BATCHES * BATCH_ITEMS : BATCH_ITEMS;
    for (uint64_t block_end = 0; start < end && !w->gauge->stop;) {
        if (start >= block_end) {
            block_end = MIN(end, start - start % p.sweep->block + p.sweep->block);
            p.sample_serves = 0;
        }
        const size_t count = (size_t)MIN(block_end - start, most);
        const bool asked = able && !w->links.subject.deaths && ask_columns(&p, start, count);
        for (size_t first = 0; first < count; first += BATCH_ITEMS) {
            const size_t rows = MIN(count - first, BATCH_ITEMS);
            if (asked && judge_columns(&p, start, first, rows)) continue;
            task_run_items(w, start + first, start + first + rows);
            p.sample_serves = 0;
        }
        start += count;
    }
    columns_free(&p.got);
    columns_free(&p.want);
}
