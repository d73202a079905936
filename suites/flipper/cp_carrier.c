/* flipper.cp through flipper.scene. Where a stream only draws coloured points at different whole
 * places of a small grid, it is run once for each colour and each alpha, and the colours are read
 * where the points should be. A vertex that is decoded wrongly in any way thus spoils `colours`. */
#include "suites/flipper/builder.h"
#include "suites/flipper/cp.h"

enum { GRID = 16, PASSES = 4 };

typedef struct {
    bool shows;
    uint16_t taken[GRID];
    struct {
        uint8_t x, y, colours;
    } points[GRID * GRID];
    unsigned count;
} survey;

static void survey_command(cp_reader *r, cp_command *c, bool in_parts, void *context)
{
    survey *s = context;
    const bool loads =
        c->opcode == GX_LOAD_XF || c->opcode == GX_LOAD_INDEXED || c->opcode == GX_LOAD_BP;
    (void)r;
    s->shows &= !in_parts && !loads && (c->opcode < GX_QUADS || c->opcode == GX_POINTS);
}

static void survey_vertex(const cp_format *format, cp_vertex *v, void *context)
{
    survey *s = context;
    const uint8_t x = (uint8_t)single_within(v->position[0], 0, GRID - 1),
                  y = (uint8_t)single_within(v->position[1], 0, GRID - 1);
    s->shows &= (float)x == v->position[0] && (float)y == v->position[1] &&
                !(s->taken[y] >> x & 1) && !v->dropped && !format->matrices &&
                format->attribute[VA_COLOUR].source;
    if (!s->shows) return;
    s->taken[y] |= (uint16_t)(1U << x);
    s->points[s->count].x = x;
    s->points[s->count].y = y;
    s->points[s->count++].colours = format->attribute[VA_COLOUR + 1].source ? 2 : 1;
}

static survey survey_of(const side *in, arena *memory)
{
    survey s = {true};
    const cp_reader r = cp_play(in, (cp_watcher){survey_command, survey_vertex, &s}, NULL, memory);
    s.shows &= s.count && !r.stopped && !rule_used(r.rules, CP_UNFINISHED) &&
               !rule_used(r.rules, CP_WIDE_SHIFT);
    return s;
}

/* XF must be told what each draw has: before the draw, or before the call of its list. */
static void put_stream(gx *g, const side *in, unsigned pass, arena *memory)
{
    bool whole;
    const flipper_ram ram = stream_blocks(in->list[SCENE_MEMORY], &whole, memory);
    const uint8_t *start = bytes_of(in->list[SCENE_STREAM], memory), *sent = start, *own = start;
    cp_reader r = cp_begin(start, in->list[SCENE_STREAM].word[0], &ram);
    for (cp_command c; cp_next(&r, &c);) {
        if (!c.listed) own = c.bytes;
        if (c.opcode != GX_POINTS) continue;
        const unsigned channel = c.format.attribute[VA_COLOUR + 1].source ? pass / 2 : 0;
        buffer_add(&g->stream, sent, (size_t)(own - sent));
        sent = own;
        gx_load_xf(g, XF_INPUTS, xf_inputs_word(&c.format));
        gx_channel_count(g, channel + 1);
        gx_tev(g, GX_NO_STAGES);
        gx_stage(g, (gx_step){{COLOUR_OF(pass % 2 ? CC_RASTER_A : CC_RASTER)},
                              {ALPHA_OF(CA_ZERO)},
                              .raster = (uint8_t)channel});
    }
    buffer_add(&g->stream, sent, in->list[SCENE_STREAM].word[0] - (size_t)(sent - start));
    for (uint32_t address = CP_VCD_LOW; address < COUNT_OF(r.cp.word); address++) {
        if (r.cp.word[address]) gx_load_cp(g, address, 0);
    }
}

static bool ask(const side *in, side *carried, arena *memory)
{
    if (!survey_of(in, memory).shows) return false;
    gx *g = gx_begin(memory, PASSES * GRID, GRID);
    for (unsigned channel = 0; channel < 2; channel++)
        gx_channel(g, channel, LIT_VERTEX_MATERIAL, 0, 0);
    for (unsigned pass = 0; pass < PASSES; pass++) {
        g->model = (gx_matrix){
            {{1, 0, 0, (float)(GRID * pass) + 0.54F}, {0, 1, 0, 0.54F}, {0, 0, 0, 0.5F}}};
        gx_load_model(g, 0);
        put_stream(g, in, pass, memory);
    }
    gx_finish(g, carried);
    carried->list[SCENE_MEMORY] = in->list[SCENE_MEMORY];
    return !scene_play(carried, (scene_watcher){0}, NULL, memory)->unmodelled;
}

static void answer(const side *in, const side *carried, side *out, arena *memory)
{
    const survey s = survey_of(in, memory);
    uint32_t colours[2 * GRID * GRID], count = 0;
    for (unsigned i = 0; i < s.count; i++) {
        for (uint32_t channel = 0; channel < s.points[i].colours; channel++)
            colours[count++] = scene_colour_and_alpha(carried, 2 * GRID * channel + s.points[i].x,
                                                      s.points[i].y, GRID);
    }
    out->list[CP_OUT_COLOURS] = list_copy(memory, colours, count);
}

const carrier cp_carrier = {"flipper.scene", ask, answer,
                            "commands matrices positions normals coordinates", 800};
