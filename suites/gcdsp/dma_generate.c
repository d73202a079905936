/* gcdsp.dma: generated cases. A transfer is checked at its two ends, just outside them and at one
 * word between. Half the accelerator's cases play memory that is all alike, with arithmetic that
 * needs little or no rounding, and so rest on the manual alone. */
#include "suites/gcdsp/dma.h"

enum { PROBES = 5 };

static uint32_t any_word(draw *d) { return draw_below(d, 0x10000); }

static void write_pair(script *s, uint32_t high, uint32_t low, uint32_t value)
{
    script_write(s, high, value >> 16);
    script_write(s, low, value & 0xFFFF);
}

/* A multiple of `unit`, with one unit free before it and `room` after. */
static uint32_t draw_place(draw *d, uint32_t size, uint32_t room, uint32_t unit)
{
    const uint32_t places = (size - room) / unit - 1;
    if (draw_one_in(d, 8)) return unit * places;
    return unit * (1 + (uint32_t)draw_corner(d, 24) % places);
}

/* Marks both ends of a transfer, and gives the destination's marked words. */
static void mark(draw *d, script *s, const uint32_t ends[2], const uint32_t strides[2],
                 uint32_t words, uint32_t probes[PROBES])
{
    const uint32_t offsets[PROBES] = {0, words - 1, draw_below(d, words), UINT32_MAX, words};
    for (unsigned i = 0; i < PROBES; i++) {
        script_write(s, ends[0] + offsets[i] * strides[0], any_word(d));
        script_write(s, probes[i] = ends[1] + offsets[i] * strides[1], any_word(d));
    }
}

static void dsp_transfer(draw *d, script *s)
{
    const uint32_t control = draw_below(d, 4), most = draw_one_in(d, 4) ? 0x7F0 : 16;
    const uint32_t words = 2 + 2 * draw_below(d, most);
    const uint32_t dsp = draw_place(d, ASSAY_GCDSP_RAM_WORDS, words + 2, 2);
    const uint32_t ram = draw_place(d, ASSAY_GCDSP_MAIN_SIZE, 2 * words + 4, 4);
    const uint32_t inside = (control & DMA_OF_INSTRUCTIONS ? ASSAY_GCDSP_IRAM : 0) + dsp;
    const uint32_t ends[3] = {ASSAY_GCDSP_MAIN + ram, inside, ASSAY_GCDSP_MAIN + ram};
    const uint32_t strides[3] = {2, 1, 2}, first = control & DMA_TOWARDS_MAIN;
    uint32_t probes[PROBES];
    mark(d, s, ends + first, strides + first, words, probes);
    script_write(s, inside ^ ASSAY_GCDSP_IRAM, any_word(d));
    write_pair(s, ASSAY_GCDSP_DMA_MAIN_H, ASSAY_GCDSP_DMA_MAIN_L, ram);
    script_write(s, ASSAY_GCDSP_DMA_DSP, dsp);
    script_write(s, ASSAY_GCDSP_DMA_CONTROL, control);
    script_write(s, ASSAY_GCDSP_DMA_BYTES, 2 * words);
    script_read(s, ASSAY_GCDSP_DMA_CONTROL);
    for (unsigned i = 0; i < PROBES; i++) script_read(s, probes[i]);
    script_read(s, inside ^ ASSAY_GCDSP_IRAM);
}

static void aram_transfers(draw *d, script *s)
{
    enum { MOST_BLOCKS = 0x1000, ROOM = (MOST_BLOCKS + 3) * ARAM_BLOCK };
    const unsigned count = draw_one_in(d, 3) ? 2 : 1;
    /* A second lies just after the first, where no wrong mask can land it on the other's marks. */
    uint32_t ram = draw_place(d, ASSAY_GCDSP_MAIN_SIZE, count * ROOM, ARAM_BLOCK);
    uint32_t aram = draw_place(d, ASSAY_GCDSP_ARAM_SIZE, count * ROOM, ARAM_BLOCK);
    uint32_t probes[2][PROBES], values[2][3];
    for (unsigned i = 0; i < count; i++, ram += ROOM, aram += ROOM) {
        const uint32_t from_aram = draw_one_in(d, 2), most = draw_one_in(d, 8) ? MOST_BLOCKS : 8;
        const uint32_t bytes = ARAM_BLOCK * (1 + draw_below(d, most));
        const uint32_t ends[3] = {ASSAY_GCDSP_MAIN + ram, ASSAY_GCDSP_ARAM + aram,
                                  ASSAY_GCDSP_MAIN + ram};
        mark(d, s, ends + from_aram, (const uint32_t[]){2, 2}, bytes / 2, probes[i]);
        values[i][0] = ram, values[i][1] = aram, values[i][2] = from_aram << 31 | bytes;
    }
    if (count == 1 && draw_one_in(d, 2)) {
        uint32_t *ragged = &DRAW_FROM(d, values[0]);
        *ragged += draw_below(d, ARAM_BLOCK);
    }
    for (unsigned i = 0; i < 3 * count; i++) {
        const uint32_t high = ASSAY_GCDSP_AR_MAIN_H + 4 * (i % 3);
        write_pair(s, high, high + 2, values[i / 3][i % 3]);
    }
    for (unsigned i = 0; i < count * PROBES; i++) script_read(s, probes[i / PROBES][i % PROBES]);
}

static void play_stream(draw *d, script *s)
{
    script_write(s, ASSAY_GCDSP_VOLUME, (uint32_t)draw_corner(d, 8));
    script_write(s, ASSAY_GCDSP_STREAM, (uint32_t)draw_corner(d, 16));
    script_read(s, ASSAY_GCDSP_STREAM);
}

/* Sets up a loop of samples, and returns the number of the first word of ARAM that it reads. */
static uint32_t set_loop(draw *d, script *s, uint32_t format, bool plain)
{
    const unsigned size = format & 3;
    const uint32_t base = plain && size != ACCEL_8_BITS ? 0 : draw_place(d, 0x800000, 64, 16);
    const uint32_t first = format ? 0 : 2, length = plain || size ? 12 : 28;
    const uint32_t start = first + draw_below(d, 6), current = start + draw_below(d, length - 6);
    const uint32_t end = current + (draw_one_in(d, 2) ? 100 : draw_below(d, 5));
    const uint32_t alike = size ? any_word(d) : 0x1111 * draw_below(d, 16);
    const uint32_t word = ASSAY_GCDSP_ARAM + (base << size) / 2;
    for (uint32_t i = 0; i < (size == ACCEL_16_BITS ? 18U : 11U) && !(format & 4); i++)
        script_write(s, word + 2 * i, plain && size != ACCEL_8_BITS ? alike : any_word(d));
    script_write(s, ASSAY_GCDSP_FORMAT, format);
    write_pair(s, ASSAY_GCDSP_START_H, ASSAY_GCDSP_START_L, base + start);
    write_pair(s, ASSAY_GCDSP_END_H, ASSAY_GCDSP_END_L, base + end);
    write_pair(s, ASSAY_GCDSP_CURRENT_H, ASSAY_GCDSP_CURRENT_L, base + current);
    return word;
}

static void look_at_address(script *s)
{
    script_read(s, ASSAY_GCDSP_CURRENT_H);
    script_read(s, ASSAY_GCDSP_CURRENT_L);
    script_irq(s);
}

static void read_raw(draw *d, script *s, bool plain)
{
    set_loop(d, s, draw_below(d, 3), plain);
    for (uint32_t left = 1 + draw_below(d, 5); left; left--) script_read(s, ASSAY_GCDSP_RAW);
    look_at_address(s);
}

static void write_raw(draw *d, script *s, bool plain)
{
    const uint32_t at = plain ? 0 : draw_place(d, ASSAY_GCDSP_ARAM_SIZE / 2, 64, 1);
    const uint32_t word = ASSAY_GCDSP_ARAM + 2 * at;
    script_write(s, word, any_word(d));
    script_write(s, word + 2, any_word(d));
    script_write(s, ASSAY_GCDSP_FORMAT, ACCEL_16_BITS);
    write_pair(s, ASSAY_GCDSP_START_H, ASSAY_GCDSP_START_L, at);
    write_pair(s, ASSAY_GCDSP_END_H, ASSAY_GCDSP_END_L, at + 32);
    write_pair(s, ASSAY_GCDSP_CURRENT_H, ASSAY_GCDSP_CURRENT_L,
               at | (draw_one_in(d, 3) ? 0 : ACCEL_WRITABLE));
    script_write(s, ASSAY_GCDSP_RAW, any_word(d));
    script_read(s, word);
    script_read(s, word + 2);
    script_read(s, ASSAY_GCDSP_CURRENT_L);
}

/* From -limit to limit, as 16 bits. */
static uint32_t draw_signed(draw *d, uint32_t limit, uint32_t unit)
{
    return (draw_below(d, 2 * limit + 1) - limit) * unit & 0xFFFF;
}

/* `one` is what a coefficient of 1 is, or the nearest that fits. */
static void set_predictors(draw *d, script *s, uint32_t one, bool plain, bool all)
{
    const uint32_t chosen = draw_below(d, 8), most_scale = draw_one_in(d, 4) ? 16 : 11;
    const bool whole = plain && draw_one_in(d, 2), loud = draw_one_in(d, 6);
    for (uint32_t i = 0; i < 16; i++) {
        if (all || i / 2 == chosen || i < 2)
            script_write(s, ASSAY_GCDSP_COEF + i,
                         whole ? draw_signed(d, 1, one) : draw_signed(d, 2 * one, 1));
    }
    script_write(s, ASSAY_GCDSP_HEADER, chosen << 4 | draw_below(d, most_scale));
    for (uint32_t reg = ASSAY_GCDSP_Y1; reg <= ASSAY_GCDSP_Y2; reg++)
        script_write(s, reg, loud ? (uint32_t)draw_corner(d, 16) : draw_signed(d, 2000, 1));
}

static void read_samples(draw *d, script *s)
{
    const bool restarts = draw_one_in(d, 3);
    for (uint32_t left = 1 + draw_below(d, 5); left; left--) {
        script_read(s, ASSAY_GCDSP_SAMPLE);
        if (restarts) script_write(s, ASSAY_GCDSP_Y2, draw_signed(d, 2000, 1));
    }
    for (uint32_t reg = ASSAY_GCDSP_HEADER; reg <= ASSAY_GCDSP_Y2; reg++) script_read(s, reg);
    look_at_address(s);
}

static void play_adpcm(draw *d, script *s, bool plain)
{
    set_loop(d, s, ACCEL_ADPCM, plain);
    set_predictors(d, s, 0x800, plain, !plain);
    read_samples(d, s);
}

static void play_pcm(draw *d, script *s, bool plain)
{
    static const uint32_t ones[3] = {0x800, 1, 0x2000};
    const uint32_t shift = draw_below(d, 3), decoding = 1 + draw_below(d, 3);
    const uint32_t size = plain ? ACCEL_16_BITS : draw_below(d, 3), one = ones[shift];
    set_loop(d, s, shift << 4 | decoding << 2 | size, plain);
    set_predictors(d, s, one, plain, false);
    script_write(s, ASSAY_GCDSP_GAIN,
                 plain ? draw_below(d, 2 * one + 1) : (uint32_t)draw_corner(d, 16));
    script_write(s, ASSAY_GCDSP_INPUT, draw_signed(d, 8000, 1));
    read_samples(d, s);
}

void dma_generate(draw *d, side *in)
{
    script s = script_begin(in, d->memory);
    const bool plain = d->index / 16 % 2;
    const uint64_t way = d->index % 16;
    if (way < 3) dsp_transfer(d, &s);
    if (way == 3 || way == 4) aram_transfers(d, &s);
    if (way == 5) play_stream(d, &s);
    if (way == 6 || way == 7) read_raw(d, &s, plain);
    if (way == 8) write_raw(d, &s, plain);
    if (way > 8 && way < 13) play_adpcm(d, &s, plain);
    if (way >= 13) play_pcm(d, &s, plain);
}
