/* flipper.scene: a stream in words, and how one of its pixels came about. */
#include "suites/flipper/sampler.h"
#include "suites/flipper/scene.h"
#include "suites/flipper/tev.h"

enum { MOST_ENTRIES = 12, MOST_FRAGMENTS = 4 };

static void describe_geometry(const scene *s, const cp_command *call, buffer *text)
{
    const double half_width = xf_single(&s->xf, XF_VIEWPORT),
                 half_height = -xf_single(&s->xf, XF_VIEWPORT + 1);
    buffer_puts(text, "\n  vertex: ");
    stream_describe_format(&call->format, text);
    buffer_printf(text, "\n  %s, viewport %g x %g at (%g, %g)%s",
                  xf_word(&s->xf, XF_IS_ORTHOGRAPHIC) ? "orthographic" : "perspective",
                  2 * half_width, 2 * half_height,
                  xf_single(&s->xf, XF_VIEWPORT + 3) - half_width - SCREEN_ORIGIN,
                  xf_single(&s->xf, XF_VIEWPORT + 4) - half_height - SCREEN_ORIGIN,
                  xf_word(&s->xf, XF_CLIP_OFF) & 1 ? ", clipping off" : "");
    xf_describe_channels(&s->xf, "\n  ", text);
    xf_describe_texgens(&s->xf, "\n  ", text);
    stream_describe_set_up(&s->raster, call->opcode, "\n  ", text);
    if (s->bp.word[BP_MODE] & MODE_FREEZE) buffer_puts(text, ", depth frozen");
}

/* Appends lines, each after a line break, indented. */
static void add_indented(buffer *text, const char *lines)
{
    for (; lines && *lines; lines++) {
        buffer_add(text, lines, 1);
        if (*lines == '\n') buffer_puts(text, "  ");
    }
}

/* In flipper.tev's words, less its summary. */
static void describe_shading(const scene *s, buffer *text, arena *memory)
{
    static const uint8_t ranges[][2] = {{BP_MODE, 1},
                                        {BP_INDIRECT_MATRICES, 9},
                                        {BP_INDIRECT_COMMANDS, TEV_STAGES},
                                        {BP_INDIRECT_SHIFTS, 11},
                                        {BP_FOG_RANGE, 11},
                                        {BP_DEPTH_TEXTURE, 2}};
    side stages = {.list = {[IN_WRITES] = tev_encode(&s->shade.tev, memory)}};
    buffer lines = {0};
    for (unsigned k = 0; k < SAMPLER_MAPS; k++) {
        if (!(s->shade.used_maps >> k & 1)) continue;
        buffer_puts(&lines, "\n");
        sampler_describe_map(&s->shade.maps[k], &lines);
    }
    add_indented(text, buffer_text(&lines));
    for (size_t i = 0; i < COUNT_OF(ranges); i++) {
        for (uint32_t at = ranges[i][0]; at < (uint32_t)ranges[i][0] + ranges[i][1]; at++)
            add_writes(&stages.list[IN_WRITES], &(uint32_t){BP_WORD(at, s->bp.word[at])}, 1,
                       memory);
    }
    image_new(&stages.list[IN_RASTER], memory, 0, 0);
    lines.length = 0;
    tev_describe(&stages, &lines);
    add_indented(text, strchr(buffer_text(&lines), '\n'));
    buffer_free(&lines);
}

static void describe_pixel_engine(const pe_state *pe, buffer *text)
{
    static const char *const factors[] = {"0",     "1",           "other", "(1 - other)",
                                          "new.a", "(1 - new.a)", "old.a", "(1 - old.a)"};
    buffer_printf(text, "\n  %s%s, depth %s%s%s", pe->format ? "RGBA6" : "RGB8",
                  pe_dithers(pe) ? " with dither" : "",
                  pe->tests_depth ? test_function_names[pe->depth_function] : "untested",
                  pe->tests_depth && !pe->writes_depth ? ", unwritten" : "",
                  pe->early ? ", early" : "");
    if (pe->blends && pe->subtracts) buffer_puts(text, ", old - new");
    if (pe->blends && !pe->subtracts)
        buffer_printf(text, ", new x %s + old x %s", factors[pe->source_factor],
                      factors[pe->stored_factor]);
    if (!pe->blends && pe->has_logic) buffer_printf(text, ", logic op %u", pe->logic);
    if (pe->has_constant_alpha) buffer_printf(text, ", alpha %u", pe->constant_alpha);
    buffer_printf(text, "%s%s", pe->writes_colour ? "" : ", colour masked",
                  pe->writes_alpha ? "" : ", alpha masked");
}

static void describe_state(const scene *s, const cp_command *call, buffer *text, arena *memory)
{
    describe_geometry(s, call, text);
    describe_shading(s, text, memory);
    describe_pixel_engine(&s->pe, text);
    buffer_puts(text, "\n");
}

typedef struct {
    buffer text, state;
    flipper_bp bp; /* when the state was last put in words */
    uint32_t xf_registers[XF_REGISTERS_END - XF_REGISTERS];
    unsigned entries;
    arena memory;
} telling;

/* After the first draw, only the lines that are new. */
static void tell_draw(scene *s, const cp_command *call)
{
    telling *t = s->watcher.context;
    const uint32_t *registers = &s->xf.word[xf_place(XF_REGISTERS)];
    if (!memcmp(t->bp.word, s->bp.word, sizeof t->bp.word) &&
        !memcmp(t->xf_registers, registers, sizeof t->xf_registers))
        return;
    if (t->entries++ >= MOST_ENTRIES) return;
    buffer state = {0};
    t->bp = s->bp;
    memcpy(t->xf_registers, registers, sizeof t->xf_registers);
    describe_state(s, call, &state, &t->memory);
    buffer_printf(&t->text, "\nfrom draw %u (%s, %u vertices)", s->draws,
                  stream_primitive_name(call->opcode), call->count);
    for (const char *line = buffer_text(&state); line[1];) {
        const size_t length = 1 + strcspn(line + 1, "\n");
        if (!strstr(buffer_text(&t->state), arena_string(&t->memory, line, length + 1)))
            buffer_add(&t->text, line, length);
        line += length;
    }
    buffer_free(&t->state);
    t->state = state;
}

static void tell_copy(scene *s, copy_state *copy)
{
    telling *t = s->watcher.context;
    const bool read = rule_used(s->using.of[OF_PIPELINE], PIPELINE_COPY_IS_READ);
    if ((!read && !copy->clears) || t->entries++ >= MOST_ENTRIES) return;
    buffer_printf(&t->text, "\n%s %u x %u at (%u, %u)", read ? "copy" : "clear", copy->width,
                  copy->height, copy->x, copy->y);
    if (read) {
        buffer_printf(&t->text, " in format %u%s%s%s, weights %u %u %u, gamma code %u%s",
                      copy->format, copy->pe.format == EFB_DEPTH ? ", from depth" : "",
                      copy->intensity ? ", as YUV" : "", copy->halves ? ", halved" : "",
                      copy->weights[0], copy->weights[1], copy->weights[2], copy->gamma,
                      copy->clears ? ", then clear" : "");
    }
    if (copy->clears) buffer_printf(&t->text, " to %08X", copy->clear_colour);
}

void scene_describe(const side *in, buffer *text)
{
    telling t = {.bp = {.word = {UINT32_MAX}}};
    const scene *s = scene_play(
        in, (scene_watcher){.draw = tell_draw, .copy = tell_copy, .context = &t}, NULL, &t.memory);
    buffer_printf(text, "%u draw%s of %u vertices on %u x %u pixels", s->draws,
                  s->draws == 1 ? "" : "s", s->vertices, s->width, s->height);
    if (s->unmodelled) buffer_printf(text, "; not judged, since %s", s->unmodelled);
    buffer_puts(text, buffer_text(&t.text));
    if (t.entries > MOST_ENTRIES)
        buffer_printf(text, "\nand %u more changes of state", t.entries - MOST_ENTRIES);
    buffer_free(&t.text);
    buffer_free(&t.state);
    arena_free(&t.memory);
}

typedef struct {
    int32_t x, y;
    unsigned count;
    buffer fragments[MOST_FRAGMENTS]; /* the last few, in a ring */
} tracing;

static void put_colour(const char *before, const tev_colours *colours, size_t i, buffer *text)
{
    buffer_printf(text, "%s(%d, %d, %d, %d)", before, colours->channel[RED][i],
                  colours->channel[GREEN][i], colours->channel[BLUE][i],
                  colours->channel[ALPHA][i]);
}

static void trace_stages(const shade_state *shade, const shade_input *in, size_t i,
                         shade_work *work, buffer *text)
{
    rule_set unused = {0};
    shade_begin(shade, in, work);
    for (unsigned n = 0; n < shade->tev.stage_count; n++) {
        shade_look_up(shade, n, in, work);
        tev_run_stage(&shade->tev, n, &work->tev, &work->texel, work->raster, &unused);
        buffer_printf(text, "\n  stage %u: ", n);
        put_colour("raster ", work->raster, i, text);
        if (shade->sources[n].textured) {
            put_colour(", texel ", &work->texel, i, text);
            buffer_printf(text, " at (%.2f, %.2f)", work->places.s[i] / (double)TEXEL,
                          work->places.t[i] / (double)TEXEL);
        }
        for (unsigned c = 0; c < CHANNELS; c++)
            buffer_printf(text, "%s%d", c ? ", " : " gives (",
                          tev_result(&shade->tev, n, &work->tev, c)[i]);
        buffer_puts(text, ")");
    }
}

static void trace_span(scene *s, shade_input *in)
{
    tracing *t = s->watcher.context;
    const size_t i = (size_t)(t->x - in->x), at = (size_t)t->y * s->efb.width + (size_t)t->x;
    if (in->y != t->y || i >= in->count) return;
    buffer *text = &t->fragments[t->count++ % MOST_FRAGMENTS];
    shade_work work;
    shade_output out;
    text->length = 0;
    buffer_printf(text, "\ndraw %u, at depth %06X, over %08X at depth %06X:", s->draws,
                  in->depth[i], efb_colour(s->colour_format, s->colour[at]), s->depth[at]);
    trace_stages(&s->shade, in, i, &work, text);
    shade_finish(&s->shade, in, &work, &out, &(rule_set){0});
    if (s->shade.fog.law) put_colour("\n  after fog ", &out.colour, i, text);
    if (!out.passed[i]) buffer_puts(text, "\n  the alpha test discards it");
    const int32_t depth = s->pe.early ? in->depth[i] : out.depth[i];
    if (s->pe.tests_depth &&
        !tev_test_holds((int32_t)s->pe.depth_function, depth, (int32_t)s->depth[at]))
        buffer_puts(text, "\n  the depth test discards it");
}

void scene_explain(const difference *d, buffer *text)
{
    const list want = d->want->list[d->output], got = d->got->list[d->output];
    if (want.count != got.count || want.word[0] != got.word[0] || list_equal(want, got)) return;
    const excuse found = scene_excuse(d);
    tracing t = {(int32_t)found.x, (int32_t)found.y};
    arena memory = {0};
    side drawn = {0};
    scene_play(d->in, (scene_watcher){.span = trace_span, .context = &t}, &drawn, &memory);
    buffer_printf(text, "Pixel (%u, %u)%s is covered %u time%s", found.x, found.y,
                  found.excused ? "" : ", which no doubt excuses,", t.count,
                  t.count == 1 ? "" : "s");
    for (unsigned n = t.count - MIN(t.count, MOST_FRAGMENTS); n < t.count; n++) {
        buffer_puts(text, buffer_text(&t.fragments[n % MOST_FRAGMENTS]));
        buffer_free(&t.fragments[n % MOST_FRAGMENTS]);
    }
    const size_t at = 2 + (size_t)found.y * want.word[0] + found.x;
    const int hidden = d->output == OUT_DEPTHS ? 8 : 0;
    buffer_printf(text, "\nexpected %0*X, actual %0*X", 8 - hidden / 4, want.word[at] >> hidden,
                  8 - hidden / 4, got.word[at] >> hidden);
    arena_free(&memory);
}
