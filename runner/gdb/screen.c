#include "runner/gdb/screen.h"

#include <stdlib.h>

enum { MOST_STEPS = 16, MOST_WORDS = 4096 };

#define OUTSIDE "it reaches beyond the stub's RAM"

typedef struct {
    const gdb_target *t;
    const uint32_t *window;
    gdb_case *c;
    arena *memory;
    gdb_word *words;
    size_t count;
    const char *refusal;
} screening;

unsigned gdb_slot_count(const gdb_target *t)
{
    unsigned count = 0;
    for (const assay_field *f = t->suite->fields(); f->name; f++) count += !f->is_output;
    return count;
}

static void bar(screening *s, const char *reason)
{
    if (!s->refusal) s->refusal = reason;
}

static bool is_in_window(const screening *s, uint32_t address)
{
    return address >= s->window[0] && address <= s->window[1];
}

static gdb_word *touch(screening *s, uint32_t address)
{
    if (!is_in_window(s, address)) bar(s, OUTSIDE);
    address &= ~3U;
    size_t at = s->count;
    while (at && s->words[at - 1].address > address) at--;
    if (at && s->words[at - 1].address == address) return &s->words[at - 1];
    if (s->count == MOST_WORDS) {
        bar(s, "it has over 16 KiB of memory");
        return s->words;
    }
    memmove(s->words + at + 1, s->words + at, (s->count++ - at) * sizeof *s->words);
    s->words[at] = (gdb_word){address};
    return &s->words[at];
}

static rule_set ask_model(const screening *s, const side *in, side *out, bool *is_known)
{
    trial t = {.memory = s->memory};
    *out = (side){arena_zeroed(s->memory, gdb_slot_count(s->t) * sizeof *out->field)};
    s->t->suite->model(in, out, &t);
    *is_known = !t.undefined || !t.undefined[s->t->pc];
    return t.rules;
}

static void check_instruction(screening *s, uint32_t address, unsigned size)
{
    const list written = s->c->want.list[OUT_RAM];
    if (address % size) bar(s, GDB_EXCEPTION);
    touch(s, address)->is_code = true;
    for (uint32_t i = 0; i < size; i++) {
        if (assay_find_cell(written.word, written.count / 2, address + i))
            bar(s, "it stores into its own code");
    }
    bar(s, s->t->refusal(s->c, gdb_instruction(s->t, s->c, address, size), address));
}

/* Every instruction counts, for a faulty stub may run one that the model skips. */
static void check_program(screening *s, uint32_t first, uint32_t last)
{
    const unsigned size = s->t->instruction_size(&s->c->in);
    const uint64_t start = s->c->in.field[s->t->pc], end = s->c->want.field[s->t->pc];
    if (start < first || start > last || (end >= first && end <= last))
        bar(s, "it does not both start in its code and leave it");
    const bool stops_in_ram = is_in_window(s, (uint32_t)end) && is_in_window(s, last + 2 * size);
    if (gdb_is_block(s->t, s->c) && !stops_in_ram) bar(s, OUTSIDE);
    for (uint32_t at = first; at <= last && !s->refusal; at += size) check_instruction(s, at, size);
}

static void check_steps(screening *s, uint32_t steps)
{
    side so_far = s->c->in, state = s->c->in;
    bool is_known;
    if (steps > MOST_STEPS) bar(s, "it has over 16 steps");
    for (uint32_t i = 0; i < steps && !s->refusal; i++) {
        so_far.list[IN_RUN] = run_for(s->memory, ASSAY_RUN_INSTRUCTIONS, i, 0);
        if (i) ask_model(s, &so_far, &state, &is_known);
        const unsigned size = s->t->instruction_size(&state);
        const uint32_t pc = (uint32_t)state.field[s->t->pc];
        check_instruction(s, pc, size);
        if (s->t->is_delayed && s->t->is_delayed(gdb_instruction(s->t, s->c, pc, size)))
            check_instruction(s, pc + size, size);
    }
}

/* The words beside a store are watched too, so that one which is too wide shows. */
static void list_words(screening *s)
{
    const list cells = s->c->in.list[IN_RAM], accesses = s->c->want.list[OUT_CYCLES];
    for (size_t i = 0; i < accesses.count; i += 3) {
        const uint32_t address = accesses.word[i];
        touch(s, address);
        if (accesses.word[i + 2] != ASSAY_WRITE && !s->c->is_unaligned) continue;
        if (is_in_window(s, address - 4)) touch(s, address - 4);
        if (is_in_window(s, address + 4)) touch(s, address + 4);
    }
    for (size_t i = 0; i < cells.count; i += 2)
        touch(s, cells.word[i])->before[cells.word[i] % 4] = (uint8_t)cells.word[i + 1];
    for (size_t i = 0; i < s->count; i++) memcpy(s->words[i].after, s->words[i].before, 4);
}

void gdb_screen(const gdb_target *t, const uint32_t window[2], gdb_case *c, arena *memory)
{
    static gdb_word words[MOST_WORDS];
    screening s = {t, window, c, memory, words};
    const uint32_t *run = c->in.list[IN_RUN].word;
    bool is_known;
    c->rules = ask_model(&s, &c->in, &c->want, &is_known);
    for (const gdb_bar *b = t->bars; b->reason; b++) {
        if (rule_used(c->rules, b->rule)) bar(&s, b->reason);
    }
    if (run[0] == ASSAY_RUN_CYCLES || c->in.list[IN_PINS].count) bar(&s, "it needs timing");
    if (run[0] == ASSAY_RUN_INSIDE) check_program(&s, run[1], run[2]);
    if (run[0] == ASSAY_RUN_INSTRUCTIONS) check_steps(&s, run[1]);
    if (!is_known) bar(&s, "the model cannot tell that it takes no exception");
    if (!s.refusal) list_words(&s);
    if (s.refusal) {
        gdb_decline(c, ASSAY_UNSUPPORTED, s.refusal);
        return;
    }
    c->words = arena_copy(memory, words, s.count * sizeof *words);
    c->word_count = s.count;
}
