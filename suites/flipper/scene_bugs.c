/* flipper.scene: planted bugs. Each bends the state of a draw or a copy as it is about to run. */
#include "suites/flipper/scene.h"

#define DRAW_BUG(name)                                                        \
    static void bend_##name(scene *s, const cp_command *call);                \
    static void name(const side *in, side *out, trial *t)                     \
    {                                                                         \
        scene_play(in, (scene_watcher){.draw = bend_##name}, out, t->memory); \
    }                                                                         \
    static void bend_##name(scene *s, __attribute__((unused)) const cp_command *call)

/* Maps outlast a draw, so each is bent from its registers. */
#define EACH_MAP for (sampler_map *map = s->shade.maps; map < s->shade.maps + SAMPLER_MAPS; map++)

DRAW_BUG(scissor_ignored) { raster_forget_scissor(&s->raster); }

DRAW_BUG(line_width_ignored) { s->raster.line_width = 1; }

DRAW_BUG(point_size_ignored) { s->raster.point_size = 1; }

DRAW_BUG(flat_ignored) { s->raster.flat = false; }

DRAW_BUG(cull_reversed) { s->raster.cull = s->raster.cull >> 1 | (s->raster.cull & 1) << 1; }

DRAW_BUG(filters_swapped)
{
    EACH_MAP
    {
        map->magnify_linear = sampler_decode(&s->bp, map->number).minify_linear;
        map->minify_linear = sampler_decode(&s->bp, map->number).magnify_linear;
    }
}

DRAW_BUG(lod_bias_ignored) { EACH_MAP map->bias = 0; }

DRAW_BUG(fog_always_linear)
{
    if (s->shade.fog.law) s->shade.fog.law = FOG_LINEAR;
}

DRAW_BUG(one_write_mask)
{
    s->pe.writes_colour = s->pe.writes_alpha = s->pe.writes_colour | s->pe.writes_alpha;
}

static void clear_first(scene *s, copy_state *copy)
{
    if (copy->clears) copy_clear(copy, &s->efb);
}

static void clears_before_copy(const side *in, side *out, trial *t)
{
    scene_play(in, (scene_watcher){.copy = clear_first}, out, t->memory);
}

static void skip_list(scene *s, const cp_command *command)
{
    if (command->opcode == GX_CALL && s->reader.resume) s->reader.next = s->reader.end;
}

static void lists_skipped(const side *in, side *out, trial *t)
{
    scene_play(in, (scene_watcher){.command = skip_list}, out, t->memory);
}

const planted_bug scene_bugs[SCENE_BUGS] = {
    {"gx-scissor-ignored", "the scissor is ignored", SCENE_SCISSOR, scissor_ignored},
    {"gx-line-width-ignored", "every line is one pixel wide", SCENE_LINES, line_width_ignored},
    {"gx-point-size-ignored", "every point is one pixel", SCENE_POINTS, point_size_ignored},
    {"gx-flat-shading-ignored", "flat shading is ignored", SCENE_FLAT, flat_ignored},
    {"gx-cull-reversed", "culling drops the other winding", SCENE_CULL, cull_reversed},
    {"gx-filters-swapped", "the minify and magnify filters are swapped", SCENE_TWO_FILTERS,
     filters_swapped},
    {"gx-lod-bias-ignored", "the LOD bias is ignored", SCENE_LOD_BIAS, lod_bias_ignored},
    {"gx-fog-always-linear", "every fog law is drawn as linear", SCENE_CURVED_FOG,
     fog_always_linear},
    {"gx-one-write-mask", "either write mask lets both colour and alpha through", SCENE_MASKS,
     one_write_mask},
    {"gx-clears-before-copy", "a copy clears the frame buffer before it reads it", SCENE_COPY_CLEAR,
     clears_before_copy},
    {"gx-display-lists-skipped", "a call of a display list does nothing", SCENE_DISPLAY_LIST,
     lists_skipped},
};
