/* flipper.combiner through the probe, one pixel for each case.
 *
 * The frame buffer keeps 8 bits of a channel, and the result has 11. So stage 0 writes it to C0,
 * three stages halve it, and one puts bits 0 to 7 into red and bits 3 to 10 into green. Four more
 * do the same for alpha, and the last lets K2 pick either, so that both combiners share an
 * emulator's shader. These use only what console tests have confirmed: the colour combiner's d
 * alone, and its mix with a weight of 0 or 255. */
#include <assay/flipper_combiner.h>

#include "runner/probe/gx.h"
#include "runner/probe/table.h"

enum { BP_K1 = 0xE2, BP_STAGES = 0xC0, BP_KONSTS = 0xF6 };
enum { KONST = 1 << 23, TO_C1 = 2 << 22, HALVE = 3 << 20, K1 = 0x0D, K2 = 0x0E };
enum { PREV = 0, C0 = 2, A0 = 3, C1 = 4, COLOUR_KONST = 14, NONE = 15 };

static uint32_t colour(uint32_t a, uint32_t b, uint32_t c, uint32_t d)
{
    return a << 12 | b << 8 | c << 4 | d;
}

static void set_stage(buffer *stream, uint32_t stage, uint32_t word)
{
    fifo_bp(stream, BP_STAGES + 2 * stage, word);
    fifo_bp(stream, BP_STAGES + 2 * stage + 1, 0xFFF0);
}

static void spread_bits(buffer *stream, uint32_t first, uint32_t result, uint32_t destination)
{
    for (uint32_t i = 0; i < 3; i++)
        set_stage(stream, first + i, HALVE | colour(NONE, NONE, NONE, i ? PREV : result));
    set_stage(stream, first + 3, destination | colour(result, PREV, COLOUR_KONST, NONE));
}

static void run_rows(uint32_t count)
{
    static buffer stream;
    fifo_flat_state(&stream);
    fifo_bp(&stream, 0x00, 9 << 10 | 0x10); /* ten stages */
    fifo_bp(&stream, BP_KONSTS + 4 / 2, K1 << 4 | 4);
    fifo_bp(&stream, BP_KONSTS + 8 / 2, K2 << 14 | K1 << 4 | 4);
    fifo_bp(&stream, BP_K1, KONST);
    fifo_bp(&stream, BP_K1 + 1, KONST | 255 << 12); /* green */
    spread_bits(&stream, 1, C0, TO_C1);
    spread_bits(&stream, 5, A0, 0);
    set_stage(&stream, 9, colour(C1, PREV, COLOUR_KONST, NONE));
    fifo_draw(&stream);
    probe_command(PROBE_COMBINE, &count, 1, NULL, 0, 0);
}

/* The bits of a stage's word from scale to bias, and then which combiner it is. Cases of one
 * setting are drawn together, which spares an emulator changes of shader. */
static uint8_t setting_of(const assay_batch *batch, uint32_t row)
{
    const assay_flipper_combiner_columns c = assay_flipper_combiner_columns_of(batch);
    return (uint8_t)(c.scale[row] << 5 | c.clamp[row] << 4 | c.sub[row] << 3 | c.bias[row] << 1 |
                     c.alpha[row]);
}

static uint32_t pair(int32_t high, int32_t low)
{
    return ((uint32_t)high & 0x7FF) << 11 | ((uint32_t)low & 0x7FF);
}

static packing pack(const assay_batch *batch, uint32_t row, uint32_t *words)
{
    const assay_flipper_combiner_columns c = assay_flipper_combiner_columns_of(batch);
    if (c.bias[row] == 3) return table_decline(row, "bias 3 is a comparison");
    words[0] = (uint32_t)setting_of(batch, row) << 22 | pair(c.a[row], c.b[row]);
    words[1] = pair(c.c[row], c.d[row]);
    return PACKED;
}

static void predict(const assay_batch *batch, uint32_t row, const side *out, uint32_t *pixel)
{
    (void)batch, (void)row;
    const uint32_t result = (uint32_t)out->field[0];
    *pixel = (result & 255) << 16 | (result >> 3 & 255) << 8;
}

static void unpack(const assay_batch *batch, uint32_t row, const uint32_t *pixel)
{
    const int32_t low = (int32_t)(*pixel >> 16), high = (int32_t)((*pixel >> 8 & 255) ^ 128) - 128;
    const int32_t result = high * 8 + (low & 7);
    assay_flipper_combiner_columns_of(batch).out[row] = result;
    if ((result & 255) != low)
        probe_decline(row, ASSAY_ABORTED, "the stages that read the result back disagree");
}

static void run(assay_batch *batch)
{
    static const table_unit pixels = {2, 1, pack, run_rows, predict, unpack, .rank = setting_of};
    table_run(batch, &pixels);
}

void probe_offer_combiner(assay_adapter *adapter)
{
    assay_flipper_combiner_offer(adapter, NULL)->batch = run;
}
