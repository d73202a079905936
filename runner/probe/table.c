#include "runner/probe/table.h"

#include "runner/probe/runs.h"
#include "runner/subjects/columns.h"

enum { BLOCKS = TABLE_ROWS / TABLE_BLOCK_ROWS };

typedef struct {
    const assay_batch *batch;
    const table_unit *kind;
    const uint32_t *rows; /* of the batch, one for each of the table's */
    const uint32_t *cases;
    uint32_t count;
} table;

static uint32_t answers[TABLE_ROWS * TABLE_WIDTH];

/* Returns whether the cases are so regular as to be a sweep's. */
static bool send_cases(const table *t)
{
    static buffer runs;
    const uint32_t width = t->kind->width;
    runs.length = 0;
    for (uint32_t i = 0; i < width; i++) runs_add(&runs, t->cases + i, width, t->count);
    probe_command(PROBE_UNPACK, (uint32_t[]){t->count, width}, 2, runs.data, runs.length, 0);
    return t->count >= TABLE_BLOCK_ROWS && runs.length < (size_t)t->count * width;
}

static void predict(const table *t)
{
    static arena memory;
    const unit *u = unit_find(t->batch->unit);
    const slots *inputs = &u->layout.in;
    uint64_t field[MAX_FIELDS];
    const side in = {.field = field};
    for (uint32_t i = 0; i < t->count; i++) {
        side out;
        trial unused;
        for (unsigned k = 0; k < inputs->fields; k++)
            field[k] = column_get(t->batch->columns[k], &inputs->slot[k], t->rows[i]);
        unit_answer(u, u->suite->model, &in, 0, &out, &unused, &memory);
        t->kind->predict(t->batch, t->rows[i], &out, answers + i * t->kind->answer_width);
    }
    arena_clear(&memory);
}

static const uint8_t *take_words(const uint8_t *from, uint32_t *to, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++, from += 4) to[i] = get32(from);
    return from;
}

/* Makes `answers` the probe's, given their hashes. Returns a status. */
static uint32_t fetch_surprises(const table *t, const uint8_t *hashes)
{
    const uint32_t words = t->count * t->kind->answer_width;
    const uint32_t block = TABLE_BLOCK_ROWS * t->kind->answer_width;
    uint32_t wrong[BLOCKS], count = 0, hash[2];
    predict(t);
    for (uint32_t at = 0; at < words; at += block, hashes += 8) {
        probe_hash(answers + at, MIN(block, words - at), hash);
        if (hash[0] != get32(hashes) || hash[1] != get32(hashes + 4)) wrong[count++] = at;
    }
    probe_gather();
    for (uint32_t i = 0; i < count; i++)
        probe_read(PROBE_ANSWERS + 4 * wrong[i], 4 * MIN(block, words - wrong[i]));
    const uint8_t *said = (const uint8_t *)probe_send()->data;
    for (uint32_t i = 0; i < count; i++) {
        if (get32(said)) return get32(said);
        said = take_words(said + 4, answers + wrong[i], MIN(block, words - wrong[i]));
    }
    return PROBE_DONE;
}

/* Fills `answers`, and returns the first status that is not PROBE_DONE, if there is one. */
static uint32_t ask(const table *t)
{
    const uint32_t width = t->kind->answer_width, words = t->count * width;
    probe_gather();
    const bool hashed = send_cases(t) && probe_is_live() && !getenv("ASSAY_PROBE_NO_HASH");
    const uint32_t told = hashed ? 2 * ((t->count - 1) / TABLE_BLOCK_ROWS + 1) : words;
    t->kind->run(t->count);
    if (hashed) {
        probe_command(PROBE_HASH, (uint32_t[]){words, TABLE_BLOCK_ROWS * width}, 2, NULL, 0, told);
    } else {
        probe_read(PROBE_ANSWERS, 4 * words);
    }
    const buffer *reply = probe_send();
    if (!reply) return PROBE_REFUSED;
    const uint8_t *said = (const uint8_t *)reply->data, *last = said + reply->length - 4 * told;
    for (; said < last; said += 4) {
        if (get32(said)) return get32(said);
    }
    if (hashed) return fetch_surprises(t, last);
    take_words(last, answers, words);
    return PROBE_DONE;
}

/* If one case stops the rest, as by hanging the DSP, each is asked alone. */
static void run_table(const table *t)
{
    const table_unit *kind = t->kind;
    const uint32_t status = ask(t);
    const bool singly = status && t->count > 1 && probe_is_live();
    if (status && kind->recover) kind->recover();
    for (uint32_t i = 0; i < t->count; i++) {
        const table one = {t->batch, kind, t->rows + i, t->cases + i * kind->width, 1};
        const uint32_t own = singly ? ask(&one) : status;
        if (own && kind->recover) kind->recover();
        if (probe_check(t->rows[i], own))
            kind->unpack(t->batch, t->rows[i], answers + (singly ? 0 : i * kind->answer_width));
    }
}

/* Returns the batch's rows, sorted by rank. */
static const uint32_t *in_order(const assay_batch *batch, const table_unit *kind)
{
    static buffer room;
    uint32_t *order = (uint32_t *)(void *)buffer_reserve(&room, batch->count * sizeof *order);
    uint32_t place[UINT8_MAX + 2] = {0};
    for (uint32_t row = 0; kind->rank && row < batch->count; row++)
        place[kind->rank(batch, row) + 1]++;
    for (size_t i = 1; i < COUNT_OF(place); i++) place[i] += place[i - 1];
    for (uint32_t row = 0; row < batch->count; row++)
        order[kind->rank ? place[kind->rank(batch, row)]++ : row] = row;
    return order;
}

void table_run(assay_batch *batch, const table_unit *kind)
{
    static uint32_t rows[TABLE_ROWS], cases[TABLE_ROWS * TABLE_WIDTH];
    const uint32_t *next = in_order(batch, kind), *end = next + batch->count;
    probe_begin(batch);
    while (next < end) {
        table t = {batch, kind, rows, cases, 0};
        if (kind->begin) kind->begin();
        for (; next < end && t.count < TABLE_ROWS; next++) {
            const packing packed = kind->pack(batch, *next, cases + t.count * kind->width);
            if (packed == NO_ROOM) break;
            if (packed == PACKED) rows[t.count++] = *next;
        }
        if (t.count) run_table(&t);
    }
}
