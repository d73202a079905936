#include "runner/gdb/shuttle.h"

enum { PREAMBLE = 8, ROOM = GDB_RESERVED - GDB_RECORDS, MOST_WORDS = 40, MOST_RIDERS = 256 };
enum { LONGEST_RECORD = 4 * (GDB_MOST_HEAD + 1) + 8 * (MOST_WORDS + GDB_MOST_FRAME) };

typedef struct {
    uint8_t bytes[ROOM];
    size_t length, count;
    struct {
        gdb_case *c;
        size_t at;
    } riders[MOST_RIDERS];
} load;

bool gdb_place_shuttle(gdb_machine *m)
{
    gdb_code code = {m->target, m->reserved, GDB_ORIGIN};
    m->target->shuttle->assemble(&code);
    return gdb_write_memory(&m->remote, m->reserved + GDB_SHUTTLE_PAGE, code.bytes, GDB_PAGE) &&
           gdb_breakpoint(m, true, m->reserved + GDB_PARK, 4);
}

static void add_number(const gdb_target *t, load *l, uint32_t value)
{
    gdb_put(t, l->bytes + l->length, 4, value);
    l->length += 4;
}

/* The frame has the instruction, so the pairs are the case's data and then its frame. */
static void add_record(const gdb_target *t, load *l, const gdb_record *r, const gdb_case *c)
{
    for (unsigned i = 0; i < t->shuttle->head; i++) add_number(t, l, r->head[i]);
    add_number(t, l, c ? (uint32_t)c->word_count - 1 + r->framing : 0);
    for (size_t i = 0; c && i < c->word_count; i++) {
        if (c->words[i].is_code) continue;
        add_number(t, l, c->words[i].address);
        add_number(t, l, (uint32_t)gdb_get(t, c->words[i].before, 4));
    }
    for (unsigned i = 0; i < r->framing; i++) {
        add_number(t, l, r->frame[i].address);
        add_number(t, l, r->frame[i].value);
    }
}

static bool is_accessed(const gdb_case *c, uint32_t address)
{
    const list accesses = c->want.list[OUT_CYCLES];
    for (size_t i = 0; i < accesses.count; i += 3) {
        if (accesses.word[i] / 4 == address / 4) return true;
    }
    return false;
}

/* Whether the frame lies in the RAM, and changes nothing that the case looks at. */
static bool frame_fits(const gdb_machine *m, const gdb_record *r, const gdb_case *c)
{
    for (unsigned i = 0; i < r->framing; i++) {
        const uint32_t address = r->frame[i].address;
        if (address < m->ram[0] || address >= m->reserved) return false;
        for (const gdb_word *w = c->words; w < c->words + c->word_count; w++) {
            if (w->address != address) continue;
            const bool changes = gdb_get(m->target, w->before, 4) != r->frame[i].value;
            if (!w->is_code || (changes && is_accessed(c, address))) return false;
        }
    }
    return true;
}

static void board(const gdb_machine *m, load *l, gdb_case *c)
{
    gdb_record r = {0};
    if (c->word_count > MOST_WORDS || !m->target->shuttle->pack(c, m->reserved, &r) ||
        !frame_fits(m, &r, c)) {
        return;
    }
    l->riders[l->count].c = c;
    l->riders[l->count++].at = l->length;
    add_record(m->target, l, &r, c);
}

static bool has_right_registers(const gdb_target *t, const gdb_case *c)
{
    for (const gdb_registers *r = t->registers; r->count; r++) {
        const size_t size = r->use == GDB_PLAIN ? r->count * sizeof *c->got : 0;
        if (memcmp(c->got + r->slot, c->want.field + r->slot, size) != 0) return false;
    }
    return true;
}

static void take_answer(const gdb_machine *m, gdb_case *c, const uint8_t *record)
{
    const gdb_target *t = m->target;
    uint32_t head[GDB_MOST_HEAD];
    for (unsigned i = 0; i < t->shuttle->head; i++, record += 4)
        head[i] = (uint32_t)gdb_get(t, record, 4);
    memcpy(c->got, c->in.field, m->slots * sizeof *c->got);
    t->shuttle->unpack(c, head);
    c->is_answered = has_right_registers(t, c);
    for (gdb_word *w = c->words; w < c->words + c->word_count; w++) {
        if (w->is_code) continue;
        record += 8;
        memcpy(w->after, record, 4);
        for (uint32_t i = 0; i < 4; i++) {
            c->is_answered &=
                w->after[i] == memory_at(c->want.list[OUT_RAM], c->in.list[IN_RAM], w->address + i);
        }
    }
}

/* Runs the code, which must come to rest at the park with the standing registers as they were. */
static bool travel(gdb_machine *m, const side *first)
{
    const gdb_target *t = m->target;
    uint64_t start[MAX_SLOTS] = {0}, end[MAX_SLOTS];
    start[t->pc] = m->reserved + GDB_ORIGIN;
    start[t->status] = t->calm_status;
    for (const gdb_standing *s = t->shuttle->standing; s->bits; s++)
        start[s->slot] |= first->field[s->slot] & s->bits;
    if (!gdb_write_registers(m, start) || !gdb_resume(m, "c") || !gdb_read_registers(m, end))
        return false;
    for (const gdb_standing *s = t->shuttle->standing; s->bits; s++) {
        if ((start[s->slot] ^ end[s->slot]) & s->bits) return false;
    }
    return end[t->pc] == m->reserved + GDB_PARK;
}

/* The code must have reached the last record. */
static bool carry(gdb_machine *m, load *l)
{
    const gdb_target *t = m->target;
    const uint32_t records = m->reserved + GDB_RECORDS;
    const size_t last = l->length;
    gdb_record parks = {0};
    parks.head[t->shuttle->entry] = m->reserved + GDB_PARK;
    gdb_put(t, l->bytes, 4, records + PREAMBLE);
    add_record(t, l, &parks, NULL);
    if (!gdb_write_memory(&m->remote, records, l->bytes, l->length) ||
        !travel(m, &l->riders[0].c->in) || !gdb_read_memory(&m->remote, records, l->bytes, last) ||
        gdb_get(t, l->bytes, 4) != records + last) {
        return false;
    }
    for (size_t i = 0; i < l->count; i++)
        take_answer(m, l->riders[i].c, l->bytes + l->riders[i].at);
    return true;
}

static bool may_join(const gdb_target *t, const load *l, const gdb_case *c)
{
    for (const gdb_standing *s = t->shuttle->standing; l->count && s->bits; s++) {
        if ((c->in.field[s->slot] ^ l->riders[0].c->in.field[s->slot]) & s->shared) return false;
    }
    return l->count < MOST_RIDERS && l->length < ROOM - 2 * LONGEST_RECORD;
}

void gdb_shuttle_cases(gdb_machine *m, gdb_case *cases, size_t count, arena *memory)
{
    load *l = arena_take(memory, sizeof *l);
    gdb_case **waiting = arena_take(memory, count * sizeof(gdb_case *));
    size_t left = 0;
    for (gdb_case *c = cases; c < cases + count; c++) {
        if (!c->declined && gdb_is_single(c)) waiting[left++] = c;
    }
    while (left && m->has_shuttle) {
        const size_t queue = left;
        l->length = PREAMBLE;
        l->count = left = 0;
        memset(l->bytes, 0, PREAMBLE);
        for (size_t i = 0; i < queue; i++) {
            if (may_join(m->target, l, waiting[i])) {
                board(m, l, waiting[i]);
            } else {
                waiting[left++] = waiting[i];
            }
        }
        if (l->count < 2 || carry(m, l)) continue; /* one alone is quicker stepped */
        m->has_shuttle = false;
        gdb_open(m);
    }
}
