/* flipper.scene: a stream in words, and how one of its pixels came about. */
#include "suites/flipper/scene.h"
#include "suites/flipper/tev.h"

enum { MOST_ENTRIES = 12, MOST_FRAGMENTS = 4 };

static void describe_geometry(const scene *s, const cp_command *call, buffer *text)
{
    static const char *const culled[] = {"", "anticlockwise", "clockwise", "all"};
    const raster_state *r = &s->raster;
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
    buffer_printf(text, "\n  scissor (%d, %d) to (%d, %d)", r->x.first - r->x.offset,
                  r->y.first - r->y.offset, r->x.last - r->x.offset, r->y.last - r->y.offset);
    if (r->cull) buffer_printf(text, ", culls %s", culled[r->cull]);
    if (r->flat) buffer_puts(text, ", flat shading");
    if (s->bp.word[BP_MODE] & MODE_FREEZE) buffer_puts(text, ", depth frozen");
    if (call->opcode >= GX_LINES)
        buffer_printf(text, ", %g pixels wide",
                      call->opcode == GX_POINTS ? r->point_size : r->line_width);
}

static void describe_map(const sampler_map *map, buffer *text)
{
    static const char *const formats[TEXTURE_FORMATS] = {
        "I4", "I8", "IA4",   "IA8", "RGB565", "RGB5A3", "RGBA8", "?",
        "C4", "C8", "C14X2", "?",   "?",      "?",      "CMPR",  "?"};
    static const char *const wraps[] = {"clamp", "repeat", "mirror", "clamp"}, *const filters[] = {
                                                                                   "nearest",
                                                                                   "linear"};
    buffer_printf(text, "\n  map %u: %u x %u %s, %s and %s, magnify %s, minify %s", map->number,
                  map->image.width, map->image.height, formats[map->image.format],
                  wraps[map->wrap[0]], wraps[map->wrap[1]], filters[map->magnify_linear],
                  filters[map->minify_linear]);
    if (map->mip)
        buffer_printf(text, ", %s level from %g to %g, bias %g", filters[map->mip >= MIP_LINEAR],
                      map->least_lod / 16.0, map->most_lod / 16.0, map->bias / 32.0);
}

static void describe_source(const shade_state *shade, unsigned n, buffer *text)
{
    const shade_source source = shade->sources[n];
    const indirect_command c = source.indirect;
    buffer_printf(text, "\n  stage %u reads raster %u", n, source.raster);
    if (source.textured)
        buffer_printf(text, ", and map %u at coordinate %u", source.map, source.coordinate);
    if (c.matrix)
        buffer_printf(text, ", moved by map %u through matrix %u", shade->indirect[c.stage].map,
                      c.matrix - 1);
    if (c.wrap[0] || c.wrap[1]) buffer_printf(text, ", wraps %u and %u", c.wrap[0], c.wrap[1]);
    if (c.add_previous) buffer_puts(text, ", plus the last coordinate");
}

/* In flipper.tev's words, less its summary. */
static void describe_stages(const tev_state *tev, buffer *text, arena *memory)
{
    side stages = {.list = {[IN_WRITES] = tev_encode(tev, memory)}};
    buffer all = {0};
    image_new(&stages.list[IN_TEXEL], memory, 0, 0);
    image_new(&stages.list[IN_RASTER], memory, 0, 0);
    tev_describe(&stages, &all);
    for (const char *at = strchr(buffer_text(&all), '\n'); at && *at; at++) {
        buffer_add(text, at, 1);
        if (*at == '\n') buffer_puts(text, "  ");
    }
    buffer_free(&all);
}

static void describe_pixel_engine(const pe_state *pe, buffer *text)
{
    static const char *const functions[] = {"never", "<", "==", "<=", ">", "!=", ">=", "always"};
    static const char *const factors[] = {"0",     "1",           "other", "(1 - other)",
                                          "new.a", "(1 - new.a)", "old.a", "(1 - old.a)"};
    buffer_printf(text, "\n  %s%s, depth %s%s%s", pe->format ? "RGBA6" : "RGB8",
                  pe_dithers(pe) ? " with dither" : "",
                  pe->tests_depth ? functions[pe->depth_function] : "untested",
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
    static const char *const laws[] = {"",
                                       "reserved",
                                       "linear",
                                       "reserved",
                                       "exponential",
                                       "exponential squared",
                                       "backward exponential",
                                       "backward exponential squared"};
    const shade_state *shade = &s->shade;
    const fog_state *fog = &shade->fog;
    describe_geometry(s, call, text);
    for (unsigned k = 0; k < SAMPLER_MAPS; k++) {
        if (shade->used_maps >> k & 1) describe_map(&shade->maps[k], text);
    }
    for (unsigned n = 0; n < shade->tev.stage_count; n++) describe_source(shade, n, text);
    describe_stages(&shade->tev, text, memory);
    if (shade->depth_texture.op)
        buffer_printf(text, "\n  %u bits of texel %s depth, with a bias of %u",
                      8 + 8 * shade->depth_texture.type,
                      shade->depth_texture.op == DEPTH_TEXTURE_ADD ? "add to" : "replace",
                      shade->depth_texture.bias);
    if (fog->law)
        buffer_printf(text, "\n  %s fog of %02X%02X%02X, A %g, C %g", laws[fog->law],
                      fog->colour[0], fog->colour[1], fog->colour[2], single_of(fog->a << 12),
                      single_of(fog->c << 12));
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
                  found.excused ? "" : ", the first that no doubt excuses,", t.count,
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
