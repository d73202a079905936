/* flipper.combiner through the probe, one pixel for each case.
 *
 * The frame buffer keeps 8 bits of a channel, and the result has 11. So stage 0 writes it to C0,
 * three stages halve it, and the last puts bits 0 to 7 into red and bits 3 to 10 into green. Those
 * stages use only what console tests have confirmed: d alone, and a mix whose weight is 0 or 255.
 */
#include <assay/flipper_combiner.h>

#include "runner/probe/gx.h"

enum { COLUMNS = 64, PIXELS = 4096 };
enum { BP_REGISTERS = 0xE0, BP_STAGES = 0xC0, KONST = 1 << 23, TO_C0 = 1 << 22, HALVE = 3 << 20 };
enum { PREV = 0, C0 = 2, A0 = 3, C1 = 4, C2 = 6, COLOUR_KONST = 14, NONE = 15 };

static uint32_t colour(uint32_t a, uint32_t b, uint32_t c, uint32_t d)
{
    return a << 12 | b << 8 | c << 4 | d;
}

static void set_register(buffer *stream, uint32_t number, uint32_t kind, int32_t value)
{
    const uint32_t both = kind | ((uint32_t)value & 0x7FF) * 0x1001;
    fifo_bp(stream, BP_REGISTERS + 2 * number, both);
    fifo_bp(stream, BP_REGISTERS + 2 * number + 1, both);
}

static void begin(buffer *stream)
{
    fifo_flat_state(stream);
    fifo_bp(stream, 0x00, 4 << 10 | 0x10); /* five stages, of which the last has K1 */
    fifo_bp(stream, 0xF8, 0x0D << 4 | 4);
    fifo_bp(stream, BP_REGISTERS + 2, KONST);
    fifo_bp(stream, BP_REGISTERS + 3, KONST | 255 << 12);
    for (uint32_t stage = 1; stage < 5; stage++) {
        fifo_bp(stream, BP_STAGES + 2 * stage, HALVE | colour(NONE, NONE, NONE, PREV));
        fifo_bp(stream, BP_STAGES + 2 * stage + 1, 0xFFF0);
    }
}

/* The bits of a stage's word from bias to scale, and then which combiner it is. */
static uint32_t setting_of(const assay_flipper_combiner_columns *c, uint32_t row)
{
    return c->bias[row] | c->sub[row] << 2 | c->clamp[row] << 3 | c->scale[row] << 4 |
           c->alpha[row] << 6;
}

enum { SETTINGS = 128 };

/* a is C0, b is C1, c is K0 and d is C2, since stage 0 may not be able to read PREV. */
static void set_stages(buffer *stream, uint32_t setting)
{
    const uint32_t mode = TO_C0 | (setting & 63) << 16, result = setting >> 6 ? A0 : C0;
    fifo_bp(stream, BP_STAGES, mode | colour(C0, C1, COLOUR_KONST, C2));
    fifo_bp(stream, BP_STAGES + 1, mode | 1 << 13 | 2 << 10 | 6 << 7 | 3 << 4);
    fifo_bp(stream, BP_STAGES + 2, HALVE | colour(NONE, NONE, NONE, result));
    fifo_bp(stream, BP_STAGES + 8, colour(result, PREV, COLOUR_KONST, NONE));
}

/* Cases of one setting are drawn together, which spares an emulator changes of shader. */
static void draw(const assay_flipper_combiner_columns *c, uint32_t first, uint32_t count)
{
    static buffer stream;
    uint8_t settings[PIXELS];
    for (uint32_t i = 0; i < count; i++) settings[i] = (uint8_t)setting_of(c, first + i);
    begin(&stream);
    for (uint32_t setting = 0; setting < SETTINGS; setting++) {
        if (memchr(settings, (int)setting, count)) set_stages(&stream, setting);
        for (uint32_t i = 0; i < count; i++) {
            if (settings[i] != setting) continue;
            set_register(&stream, 1, 0, c->a[first + i]);
            set_register(&stream, 2, 0, c->b[first + i]);
            set_register(&stream, 0, KONST, c->c[first + i]);
            set_register(&stream, 3, 0, c->d[first + i]);
            fifo_quad(&stream, i % COLUMNS, i / COLUMNS, 1, 1);
        }
    }
    const uint32_t status = fifo_draw(&stream);
    const uint8_t *pixel = fifo_peek(false, COLUMNS, count);
    for (uint32_t row = first; row < first + count; row++, pixel += 4) {
        const int32_t low = pixel[1], high = (pixel[2] ^ 128) - 128;
        c->out[row] = high * 8 + (low & 7);
        probe_check(row, status);
        if (c->bias[row] == 3) probe_decline(row, ASSAY_UNSUPPORTED, "bias 3 is a comparison");
        if ((c->out[row] & 255) != low)
            probe_decline(row, ASSAY_ABORTED, "the stages that read the result back disagree");
    }
}

static void combine(assay_batch *batch)
{
    const assay_flipper_combiner_columns c = assay_flipper_combiner_columns_of(batch);
    for (uint32_t row = 0; row < batch->count; row += PIXELS)
        draw(&c, row, MIN(batch->count - row, PIXELS));
}

static void run(assay_batch *batch) { probe_batch(batch, combine); }

void probe_offer_combiner(assay_adapter *adapter)
{
    assay_flipper_combiner_offer(adapter, NULL)->batch = run;
}
