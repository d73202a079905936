/* Runs tables of cases, so that few bytes need cross the link. */
#include "runner/probe/guest/guest.h"

uint32_t unpack_cases(const command *c)
{
    const uint32_t rows = c->argument[0], width = c->argument[1];
    const uint32_t *at = c->argument + 2, *end = c->argument + c->argument_words;
    if (!fits_table(rows, width)) return PROBE_REFUSED;
    for (uint32_t column = 0; column < width; column++) {
        uint32_t *to = AT(PROBE_CASES) + column;
        for (uint32_t row = 0; row < rows;) {
            const uint32_t count = *at >> 16, distance = *at & 0xFFFF, words = distance ? 1 : count;
            if (!count || count > rows - row || distance > row || at + words >= end)
                return PROBE_REFUSED;
            const uint32_t *from = distance ? to - distance * width : at + 1;
            const uint32_t step = distance ? width : 1, added = distance ? at[1] : 0;
            for (uint32_t i = 0; i < count; i++, to += width, from += step) *to = *from + added;
            at += 1 + words;
            row += count;
        }
    }
    return PROBE_DONE;
}

uint32_t hash_answers(const command *c)
{
    const uint32_t words = c->argument[0], block = c->argument[1];
    if (!fits_table(words, 1) || !fits_table(1, block) ||
        c->answer_words != 2 * ((words + block - 1) / block)) {
        return PROBE_REFUSED;
    }
    for (uint32_t at = 0, *hash = c->answer; at < words; at += block, hash += 2)
        probe_hash(AT(PROBE_ANSWERS) + at, words - at < block ? words - at : block, hash);
    return PROBE_DONE;
}

/* It outlives an exception. */
static volatile uint32_t quantised;

static uint32_t quantise_the_rest(const command *c)
{
    static quantiser *const kinds[] = {load_w0, load_w1, store_w0, store_w1};
    const uint32_t rows = c->argument[0], *in = AT(PROBE_CASES) + 4 * quantised;
    uint32_t *out = AT(PROBE_ANSWERS) + 2 * quantised;
    for (uint32_t row = quantised; row < rows; quantised = ++row, in += 4, out += 2) {
        out[0] = out[1] = 0;
        kinds[in[0] & 3](in[1], in + 2, out);
    }
    return PROBE_DONE;
}

uint32_t quantise_rows(const command *c)
{
    if (!fits_table(c->argument[0], 4)) return PROBE_REFUSED;
    quantised = 0;
    for (uint32_t vector; (vector = guarded(quantise_the_rest, c)); quantised++) {
        AT(PROBE_ANSWERS)[2 * quantised] = PROBE_RAISED;
        AT(PROBE_ANSWERS)[2 * quantised + 1] = vector;
    }
    return PROBE_DONE;
}

static void set_bp(uint32_t reg, uint32_t value)
{
    IO8(GATHER_PIPE) = 0x61;
    IO32(GATHER_PIPE) = reg << 24 | value;
}

/* Gives all four channels of a TEV register an 11-bit value. */
static void set_register(uint32_t number, bool konst, uint32_t value)
{
    const uint32_t both = (uint32_t)konst << 23 | (value & 0x7FF) * 0x1001;
    set_bp(0xE0 + 2 * number, both);
    set_bp(0xE1 + 2 * number, both);
}

/* Stage 0 writes C0. a is C0, b is C1, c is K0 and d is C2, since it may not be able to read PREV.
 * The host's combiner.c sets up the later stages, and has the bits of a setting. */
static void set_combiner(uint32_t setting)
{
    const uint32_t mode = 1 << 22 | setting >> 1 << 16;
    set_bp(0xC0, mode | 2 << 12 | 4 << 8 | 14 << 4 | 6);
    set_bp(0xC1, mode | 1 << 13 | 2 << 10 | 6 << 7 | 3 << 4);
    set_register(2, true, setting & 1 ? 255 : 0);
}

enum { COLUMNS = 64, PIXELS = 4096 };

static void draw_pixel(const uint32_t *row, uint32_t pixel)
{
    const uint32_t corner = pixel % COLUMNS << 16 | pixel / COLUMNS;
    set_register(1, false, row[0] >> 11);
    set_register(2, false, row[0]);
    set_register(0, true, row[1] >> 11);
    set_register(3, false, row[1]);
    IO8(GATHER_PIPE) = 0x90; /* a triangle, which covers one pixel's centre */
    IO16(GATHER_PIPE) = 3;
    IO32(GATHER_PIPE) = corner;
    IO32(GATHER_PIPE) = corner + (2 << 16);
    IO32(GATHER_PIPE) = corner + 1;
}

uint32_t combine_rows(const command *c)
{
    const uint32_t *row = AT(PROBE_CASES);
    uint32_t *answer = AT(PROBE_ANSWERS), left = c->argument[0];
    if (!fits_table(left, 2)) return PROBE_REFUSED;
    while (left) {
        const uint32_t count = left < PIXELS ? left : PIXELS; /* they fit in the FIFO */
        for (uint32_t i = 0; i < count; i++, row += 2) {
            if (!i || row[0] >> 22 != row[-2] >> 22) set_combiner(row[0] >> 22);
            draw_pixel(row, i);
        }
        gx_finish();
        for (uint32_t i = 0; i < count; i++)
            *answer++ = efb[i / COLUMNS * 1024 + i % COLUMNS] & 0xFFFF00;
        left -= count;
    }
    return PROBE_DONE;
}

/* Only the product's value is defined, not its split into a sum and a carry; and only 8 bits of the
 * high words. */
static void settle_alu(uint32_t *saved)
{
    const uint32_t carry = saved[PROBE_DSP_ALU_WORDS] << 16;
    saved[1] += carry;
    saved[0] = (saved[0] & 0xFFFF0000) | ((saved[0] + (saved[1] < carry)) & 0xFF);
    saved[4] &= 0x00FF00FF;
}

uint32_t dsp_step_rows(const command *c)
{
    static uint32_t chunk[PROBE_DSP_CHUNK_BYTES / 4] __attribute__((aligned(32)));
    uint32_t *answer = AT(PROBE_ANSWERS), left = c->argument[0];
    const uint32_t width = c->argument[1], kept = c->argument[2], *row = AT(PROBE_CASES);
    if (!fits_table(left, width) || width > 16 || kept >= width) return PROBE_REFUSED;
    while (left) {
        const uint32_t room = PROBE_DSP_CHUNK_BYTES / 4 / width - 1;
        const uint32_t count = left < room ? left : room;
        uint32_t *end = chunk + count * width;
        copy_words(chunk, row, count * width);
        for (uint32_t i = 0; i < width; i++) end[i] = i ? 0 : c->argument[3] << 16;
        flush_data(chunk, PROBE_DSP_CHUNK_BYTES);
        if (!dsp_call((uint32_t)(chunk - memory) * 4)) return PROBE_TIMED_OUT;
        for (uint32_t *saved = chunk; saved < end; saved += width, answer += kept) {
            if (kept == PROBE_DSP_ALU_WORDS) settle_alu(saved);
            copy_words(answer, saved, kept);
        }
        row += count * width;
        left -= count;
    }
    return PROBE_DONE;
}
