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

    static const char *const joins[] = {" and ", " or ", " xor ", " xnor "};
    for (unsigned i = 0; i < 2; i++) {
        const unsigned function = test.function[i];
        if (i) buffer_puts(text, joins[test.join]);
        if (function == TEST_NEVER || function == TEST_ALWAYS) {
            buffer_puts(text, test_function_names[function]);
        } else {
            buffer_printf(text, "alpha %s %u", test_function_names[function], test.reference[i]);
        }
    }
}

void tev_describe(const side *in, buffer *text)
{
    static const char *const konsts[] = {"k0", "k1", "k2", "k3"};
    const assay_image raster = image_of(in->list[IN_RASTER]);
    tev_setup setup;
    tev_load(&setup, in->list[IN_WRITES]);
    const tev_state *tev = &setup.shade.tev;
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
        tev_describe_source(&setup.shade, n, text);
    }
    tev_describe_effects(&setup.shade, text);
    if (!has_alpha_test(tev)) return;
    buffer_puts(text, "\nkeep if ");
    describe_test(tev->test, text);
}

static void explain_stage(const shade_state *shade, unsigned n, const shade_work *work,
                          buffer *text)
{
    const tev_state *tev = &shade->tev;
    const tev_span *span = &work->tev;
    buffer_printf(text, "\nstage %u", n);
    put_pixel(": texel ", tev_pack(&work->texel, 0), text);
    if (shade->sources[n].textured && (shade->indirect_count || shade->sources[n].coordinate))
        buffer_printf(text, " at %g, %g", work->places.s[0] / 128.0, work->places.t[0] / 128.0);
    put_pixel(", raster ", tev_pack(work->raster, 0), text);
    buffer_printf(text, "\nafter stage %u: %s.rgb = (%d, %d, %d), %s.a = %d", n,
                  sources[tev->stages[n].colour.destination], *tev_result(tev, n, span, RED),
                  *tev_result(tev, n, span, GREEN), *tev_result(tev, n, span, BLUE),
                  sources[tev->stages[n].alpha.destination], *tev_result(tev, n, span, ALPHA));
}

void tev_explain_pixel(const shade_state *shade, const shade_input *pixel, buffer *text)
{
    const fog_state *fog = &shade->fog;
    shade_work work;
    shade_output out;
    rule_set unused = {0};
    shade_begin(shade, pixel, &work);
    for (unsigned n = 0; n < shade->tev.stage_count; n++) {
        shade_look_up(shade, n, pixel, &work);
        tev_run_stage(&shade->tev, n, &work.tev, &work.texel, work.raster, &unused);
        explain_stage(shade, n, &work, text);
    }
    shade_finish(shade, pixel, &work, &out, &unused);
    if (has_alpha_test(&shade->tev)) {
        buffer_printf(text, "\nthe alpha test %s it, at alpha %d",
                      out.passed[0] ? "keeps" : "discards", out.colour.channel[ALPHA][0]);
    }
    if (shade->depth_texture.op)
        buffer_printf(text, "\ndepth 0x%06X becomes 0x%06X", pixel->depth[0], out.depth[0]);
    if (!fog->law) return;
    buffer_printf(text, "\nat depth 0x%06X, fog takes %d/256", out.depth[0],
                  fog_share(fog, fog_ranged(fog, fog_distance(fog, out.depth[0]), pixel->x)));
}

void tev_explain(const difference *d, buffer *text)
{
    image_pair pair;
    if (!image_pair_of(d, &pair)) return;
    arena memory = {0};
    tev_setup setup;
    shade_input pixel;
    tev_load(&setup, d->in->list[IN_WRITES]);
    tev_bind(&setup.shade, d->in, &memory);
    tev_rasterise(&setup.shade, d->in, (uint32_t)pair.first % pair.width,
                  (uint32_t)pair.first / pair.width, 1, &pixel);
    put_place(&pair, text);
    tev_explain_pixel(&setup.shade, &pixel, text);
    put_outcome(&pair, text);
    arena_free(&memory);
}
