/* flipper.tev: a state in words, and a wrong pixel stage by stage. */
#include <stdio.h>

#include "suites/flipper/tev.h"

static const char *const sources[] = {"prev", "c0", "c1", "c2", "texel", "raster"};
static const char letters[] = "rgba";

typedef struct {
    char text[16];
} label;

static label konst_label(const tev_state *tev, unsigned selector, unsigned channel)
{
    label made;
    if (selector >= KONST_CHANNELS) {
        (void)snprintf(made.text, sizeof made.text, "k%u.%c", selector & 3,
                       letters[selector >> 2 & 3]);
    } else if (selector >= KONST_COLOURS && channel != ALPHA) {
        (void)snprintf(made.text, sizeof made.text, "k%u.rgb", selector & 3);
    } else {
        (void)snprintf(made.text, sizeof made.text, "konst %d", tev_konst(tev, selector, channel));
    }
    return made;
}

/* Names the channels from `first` to `last` of an input, after any swap: "texel.bgr". */
static label input_label(const tev_state *tev, const tev_stage *stage, unsigned input,
                         unsigned first, unsigned last)
{
    const tev_operand operand = tev_operand_of(tev, stage, input, first);
    char channels[CHANNELS] = {0};
    label made;
    if (operand.source == TEV_KONST)
        return konst_label(tev, tev_lane_of(stage, first)->konst, first);
    for (unsigned channel = first; channel <= last; channel++) {
        channels[channel - first] = letters[tev_operand_of(tev, stage, input, channel).channel];
    }
    if (operand.source == TEV_FIXED) {
        (void)snprintf(made.text, sizeof made.text, "%d", operand.value);
    } else {
        (void)snprintf(made.text, sizeof made.text, "%s.%s", sources[operand.source], channels);
    }
    return made;
}

static bool is_zero(const label *input) { return strcmp(input->text, "0") == 0; }

/* Leaves out what is zero. */
static void describe_sum(combiner_mode mode, const label in[TEV_INPUTS], buffer *text)
{
    const label *a = &in[INPUT_A], *b = &in[INPUT_B], *c = &in[INPUT_C], *d = &in[INPUT_D];
    char mix[4 * sizeof *a];
    if (is_zero(a) && (is_zero(b) || is_zero(c))) {
        combiner_describe(mode, d->text, NULL, text);
        return;
    }
    (void)snprintf(mix, sizeof mix, "lerp(%s, %s, %s)", a->text, b->text, c->text);
    combiner_describe(mode, is_zero(d) && !mode.sub ? NULL : d->text, is_zero(c) ? a->text : mix,
                      text);
}

static void describe_lane(const tev_state *tev, const tev_stage *stage, bool alpha, buffer *text)
{
    static const char *const widths[] = {" by red", " as 16 bits, red lowest",
                                         " as 24 bits, red lowest", ""};
    const unsigned first = alpha ? ALPHA : RED, last = alpha ? ALPHA : BLUE;
    const tev_lane *lane = tev_lane_of(stage, first);
    label in[TEV_INPUTS];
    for (unsigned i = 0; i < TEV_INPUTS; i++) {
        in[i] = i <= INPUT_B && tev_compares_packed(lane)
                    ? input_label(tev, stage, i, RED, lane->scale)
                    : input_label(tev, stage, i, first, last);
    }
    buffer_printf(text, "%s.%s = ", sources[lane->destination], alpha ? "a" : "rgb");
    if (lane->bias != BIAS_COMPARE) {
        describe_sum(tev_mode(stage, first), in, text);
        return;
    }
    buffer_printf(text, "%s + (%s %s %s%s ? %s : 0)%s", in[INPUT_D].text, in[INPUT_A].text,
                  lane->sub ? "==" : ">", in[INPUT_B].text, widths[lane->scale], in[INPUT_C].text,
                  lane->clamp ? ", clamped" : "");
}

static void describe_colour(const char *name, const int16_t colour[CHANNELS], buffer *text)
{
    if (!(colour[RED] | colour[GREEN] | colour[BLUE] | colour[ALPHA])) return;
    buffer_printf(text, "\n%s = (%d, %d, %d, %d)", name, colour[RED], colour[GREEN], colour[BLUE],
                  colour[ALPHA]);
}

static void describe_swap(const tev_state *tev, const char *name, unsigned table, buffer *text)
{
    const uint8_t *from = tev->swap[table];
    if (!memcmp(from, (uint8_t[]){RED, GREEN, BLUE, ALPHA}, CHANNELS)) return;
    buffer_printf(text, "\n    %s through swap table %u, %c%c%c%c", name, table, letters[from[RED]],
                  letters[from[GREEN]], letters[from[BLUE]], letters[from[ALPHA]]);
}

static bool has_alpha_test(const tev_state *tev)
{
    return (tev->test.function[0] & tev->test.function[1]) != TEST_ALWAYS ||
           tev->test.join != JOIN_AND;
}

static void describe_test(tev_alpha_test test, buffer *text)
{
    static const char *const functions[] = {"never", "<", "==", "<=", ">", "!=", ">=", "always"};
    static const char *const joins[] = {" and ", " or ", " xor ", " xnor "};
    for (unsigned i = 0; i < 2; i++) {
        const unsigned function = test.function[i];
        if (i) buffer_puts(text, joins[test.join]);
        if (function == TEST_NEVER || function == TEST_ALWAYS) {
            buffer_puts(text, functions[function]);
        } else {
            buffer_printf(text, "alpha %s %u", functions[function], test.reference[i]);
        }
    }
}

void tev_describe(const side *in, buffer *text)
{
    static const char *const konsts[] = {"k0", "k1", "k2", "k3"};
    const assay_image raster = image_of(in->list[IN_RASTER]);
    tev_setup setup;
    tev_load(&setup, in->list[IN_WRITES]);
    const tev_state *tev = &setup.tev;
    buffer_printf(text, "%u stage%s%s on %u x %u pixels%s", tev->stage_count,
                  tev->stage_count > 1 ? "s" : "", has_alpha_test(tev) ? " and the alpha test" : "",
                  raster.width, raster.height, setup.masked ? ", after a masked write" : "");
    if (setup.outside) buffer_printf(text, "; not judged, since %s", setup.outside);
    for (unsigned r = 0; r < TEV_REGISTERS; r++)
        describe_colour(sources[r], tev->registers[r], text);
    for (unsigned r = 0; r < TEV_REGISTERS; r++) describe_colour(konsts[r], tev->konst[r], text);
    for (unsigned n = 0; n < tev->stage_count; n++) {
        const tev_stage *stage = &tev->stages[n];
        buffer_printf(text, "\n%2u: ", n);
        describe_lane(tev, stage, false, text);
        buffer_puts(text, "\n    ");
        describe_lane(tev, stage, true, text);
        describe_swap(tev, "texel", stage->texel_swap, text);
        describe_swap(tev, "raster", stage->raster_swap, text);
    }
    if (!has_alpha_test(tev)) return;
    buffer_puts(text, "\nkeep if ");
    describe_test(tev->test, text);
}

static void put_pixel(const char *before, uint32_t pixel, buffer *text)
{
    buffer_printf(text, "%s(%d, %d, %d, %d)", before, channel_of(pixel, RED),
                  channel_of(pixel, GREEN), channel_of(pixel, BLUE), channel_of(pixel, ALPHA));
}

static void explain_stages(const tev_state *tev, tev_pixel pixel, buffer *text)
{
    tev_span span;
    tev_colours texel, raster, result;
    rule_set unused = {0};
    bool passed[TEV_SPAN];
    tev_unpack(&texel, &pixel.texel, 1);
    tev_unpack(&raster, &pixel.raster, 1);
    tev_begin(tev, &span, 1);
    for (unsigned n = 0; n < tev->stage_count; n++) {
        tev_run_stage(tev, n, &span, &texel, &raster, &unused);
        buffer_printf(text, "\nafter stage %u: %s.rgb = (%d, %d, %d), %s.a = %d", n,
                      sources[tev->stages[n].colour.destination], *tev_result(tev, n, &span, RED),
                      *tev_result(tev, n, &span, GREEN), *tev_result(tev, n, &span, BLUE),
                      sources[tev->stages[n].alpha.destination], *tev_result(tev, n, &span, ALPHA));
    }
    tev_finish(tev, &span, &result, passed, &unused);
    if (!has_alpha_test(tev)) return;
    buffer_printf(text, "\nthe alpha test %s it, at alpha %d", passed[0] ? "keeps" : "discards",
                  result.channel[ALPHA][0]);
}

void tev_explain(const difference *d, buffer *text)
{
    const list want = d->want->list[OUT_IMAGE], got = d->got->list[OUT_IMAGE];
    if (!tev_sizes_agree(d)) return;
    uint32_t at = 2;
    while (at < want.count && want.word[at] == got.word[at]) at++;
    if (at == want.count) return;
    const tev_pixel pixel = tev_pixel_at(d->in, at - 2);
    tev_setup setup;
    tev_load(&setup, d->in->list[IN_WRITES]);
    buffer_printf(text, "Pixel (%u, %u)", (at - 2) % want.word[0], (at - 2) / want.word[0]);
    put_pixel(": texel ", pixel.texel, text);
    put_pixel(", raster ", pixel.raster, text);
    explain_stages(&setup.tev, pixel, text);
    put_pixel("\nexpected ", want.word[at], text);
    put_pixel(", actual ", got.word[at], text);
}
