#include "runner/gdb/shuttle.h"

/* The records start with the address of the current one, and a word for the code's own use. */
enum { PREAMBLE = 8, ROOM = 0x4000, MOST_HEAD = 32, MOST_WORDS = 32, MOST_RIDERS = 256 };
enum { LONGEST_RECORD = 4 * (MOST_HEAD + 1) + 8 * (MOST_WORDS + GDB_MOST_FRAME) };

typedef struct {
    uint8_t bytes[ROOM];
    size_t length, count;
    struct {
        gdb_case *c;
        size_t at;
    } riders[MOST_RIDERS];
} load;

static void add_number(const gdb_target *t, load *l, uint32_t value)
{
    gdb_put(t, l->bytes + l->length, 4, value);
    l->length += 4;
}

static void add_word(const gdb_target *t, load *l, const gdb_word *w)
{
    add_number(t, l, w->address);
    memcpy(l->bytes + l->length, w->before, 4);
    l->length += 4;
}

/* The frame has the instruction, so a record is the case's data and then its frame. With no case,
 * it is the one that ends the load. */
static void add_record(const gdb_machine *m, load *l, gdb_case *c)
{
    const gdb_target *t = m->target;
    uint32_t head[MOST_HEAD] = {0};
    gdb_word frame[GDB_MOST_FRAME];
    const unsigned framing = t->shuttle->pack(c, m->reserved, head, frame);
    if (c && (!framing || c->word_count > MOST_WORDS)) return;
    for (unsigned i = 0; i < framing; i++) {
        if (frame[i].address < m->ram[0] || frame[i].address >= m->reserved) return;
    }
    if (c) {
        l->riders[l->count].c = c;
        l->riders[l->count++].at = l->length;
    }
    for (unsigned i = 0; i < t->shuttle->head; i++) add_number(t, l, head[i]);
    add_number(t, l, c ? (uint32_t)c->word_count - 1 + framing : 0);
    for (size_t i = 0; c && i < c->word_count; i++) {
        if (!c->words[i].is_code) add_word(t, l, &c->words[i]);
    }
    for (unsigned i = 0; i < framing; i++) add_word(t, l, &frame[i]);
}

static void take_answer(const gdb_machine *m, gdb_case *c, const uint8_t *record)
{
    const gdb_target *t = m->target;
    uint32_t head[MOST_HEAD];
    for (unsigned i = 0; i < t->shuttle->head; i++, record += 4)
        head[i] = (uint32_t)gdb_get(t, record, 4);
    memcpy(c->got, c->in.field, m->slots * sizeof *c->got);
    t->shuttle->unpack(c, head);
    c->is_answered = memcmp(c->got, c->want.field, m->slots * sizeof *c->got) == 0;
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

/* The code must have reached the last record, and come to rest at the park. */
static bool carry(gdb_machine *m, load *l)
{
    const gdb_target *t = m->target;
    const uint32_t records = m->reserved + GDB_RECORDS;
    const size_t last = l->length;
    uint64_t fields[MAX_SLOTS];
    gdb_put(t, l->bytes, 4, records + PREAMBLE);
    add_record(m, l, NULL);
    if (!gdb_write_memory(&m->remote, records, l->bytes, l->length) ||
        !gdb_point_at(m, t->shuttle->origin, 0, 0) || !gdb_resume(m, "c") ||
        !gdb_read_registers(m, fields) || fields[t->pc] != m->reserved + GDB_PARK ||
        !gdb_read_memory(&m->remote, records, l->bytes, last) ||
        gdb_get(t, l->bytes, 4) != records + last) {
        return false;
    }
    for (size_t i = 0; i < l->count; i++)
        take_answer(m, l->riders[i].c, l->bytes + l->riders[i].at);
    return true;
}

void gdb_shuttle_cases(gdb_machine *m, gdb_case *cases, size_t count, arena *memory)
{
    load *l = arena_zeroed(memory, sizeof *l);
    for (size_t next = 0; next < count && m->has_shuttle;) {
        l->length = PREAMBLE;
        l->count = 0;
        for (; next < count && l->count < MOST_RIDERS && l->length < ROOM - 2 * LONGEST_RECORD;
             next++) {
            if (!cases[next].declined && gdb_is_single(&cases[next]))
                add_record(m, l, &cases[next]);
        }
        if (l->count < 2 || carry(m, l)) continue; /* one alone is quicker stepped */
        m->has_shuttle = false;
        gdb_open(m);
    }
}
