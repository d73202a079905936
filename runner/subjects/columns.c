#include "runner/subjects/columns.h"

#include "runner/stop.h"

void columns_begin(columns *c, const asking *a, size_t count)
{
    const unit *u = a->offer->unit;
    const layout *l = &u->layout;
    const size_t total = l->in.fields + l->out.fields;
    c->numbers.length = c->lists.length = 0;
    char *at = buffer_reserve(&c->numbers, total * (count * 8 + 128) + 64);
    at += -(uintptr_t)at & 63;
    for (size_t i = 0; i < total; i++) {
        const bool output = i >= l->in.fields;
        const slot *field = output ? &l->out.slot[i - l->in.fields] : &l->in.slot[i];
        /* Whole cache lines, and one more so that the columns do not all fall in one cache set. */
        const size_t size = ((count * column_size(field) + 63) & ~(size_t)63) + 64;
        c->column[i] = output ? memset(at, 0, size) : at;
        at += size;
    }
    assay_host_begin(&c->host, (uint32_t)count);
    c->host.batch.unit = l->is.name;
    c->host.batch.profile = unit_profile_name(u, a->profile);
    c->host.batch.columns = c->column;
}

void columns_fill(columns *c, const asking *a, const question *questions, size_t count)
{
    const slots *in = &a->offer->unit->layout.in;
    columns_begin(c, a, count);
    for (unsigned i = 0; i < in->fields; i++) {
        const slot field = in->slot[i];
        void *column = c->column[i];
        for (size_t row = 0; row < count; row++) {
            column_set(column, &field, row, questions[row].in->field[i]);
        }
    }
    const unsigned list_count = in->lists;
    for (size_t row = 0; list_count && row < count; row++) {
        const list *lists = questions[row].in->list;
        size_t words = list_count;
        for (unsigned i = 0; i < list_count; i++) words += lists[i].count;
        uint32_t *at = (uint32_t *)(void *)buffer_reserve(&c->lists, words * sizeof *at);
        c->lists.length += words * sizeof *at;
        for (const list *l = lists; l < lists + list_count; at += l++->count) {
            *at++ = l->count;
            if (l->count) memcpy(at, l->word, l->count * sizeof *at);
        }
    }
    c->host.batch.in_lists = (const uint32_t *)(void *)c->lists.data;
}

static _Noreturn void broken(const subject *from, const char *what)
{
    die("%s: it answered a batch wrongly: %s; see docs/protocol.md", from->spec, what);
}

static void take_lists(const assay_batch *batch, const subject *from, const asking *a,
                       const question *questions, size_t count)
{
    const slots *out = &a->offer->unit->layout.out;
    if (batch->out_used > batch->out_room) broken(from, "out_used is beyond out_room");
    const uint32_t *at = arena_copy(a->memory, batch->out_lists, batch->out_used * sizeof *at);
    const uint32_t *end = at + batch->out_used;
    const slot *first = out->slot + out->fields, *last = first + out->lists;
    for (size_t row = 0; row < count; row++) {
        if (questions[row].answer->outcome != ANSWERED) continue;
        list *to = questions[row].answer->out.list;
        for (const slot *of = first; of < last; of++, to++) {
            *to = (list){0};
            if (of->kind == LIST_TRANSACTIONS && a->offer->level < ASSAY_TRANSACTIONS) continue;
            if (at == end || *at >= (size_t)(end - at)) broken(from, "its lists end early");
            const list words = {at + 1, *at};
            if (!list_well_formed(words, of->kind)) broken(from, "a list has an impossible length");
            *to = words;
            if (words.count > 2 * ASSAY_UNSORTED_CELLS && of->kind == LIST_MEMORY)
                *to = memory_sorted(words, a->memory);
            at = words.word + words.count;
        }
    }
    if (at != end) broken(from, "it has more lists than cases");
}

void columns_answer(const columns *c, const subject *from, const asking *a,
                    const question *questions, size_t count)
{
    const layout *l = &a->offer->unit->layout;
    const size_t fields = l->out.fields;
    uint64_t *numbers = arena_take(a->memory, count * fields * sizeof *numbers);
    for (size_t row = 0; row < count; row++) {
        answer *to = questions[row].answer;
        to->out.field = numbers + row * fields;
        to->outcome = ANSWERED;
        to->note = to->log = NULL;
    }
    for (size_t i = 0; i < fields; i++) {
        const slot field = l->out.slot[i];
        const void *column = c->column[l->in.fields + i];
        for (size_t row = 0; row < count; row++) {
            numbers[row * fields + i] = column_get(column, &field, row);
        }
    }
    for (uint32_t i = 0; i < c->host.declined_count; i++) {
        const assay_declined *d = &c->host.declined[i];
        if (d->row >= count || (d->why != ASSAY_UNSUPPORTED && d->why != ASSAY_ABORTED)) {
            broken(from, "it declined a case that it was not asked, or for no known reason");
        }
        const char *reason =
            arena_string(a->memory, d->reason, strnlen(d->reason, sizeof d->reason));
        *questions[d->row].answer = (answer){.outcome = (outcome)d->why, .note = reason};
    }
    if (l->out.lists) take_lists(&c->host.batch, from, a, questions, count);
}

void columns_free(columns *c)
{
    free(c->host.batch.out_lists);
    free(c->host.declined);
    buffer_free(&c->numbers);
    buffer_free(&c->lists);
    c->host = (assay_host){0};
}
