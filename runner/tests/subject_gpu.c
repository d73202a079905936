/* A subject that has only flipper.scene. HABIT=opengl gives it the habits of an OpenGL back end
 * that no evidence rules out, and HABIT=snapping those of a rasteriser that snaps its corners but
 * not its planes. HABIT=unlit and HABIT=unscissored give it a fault as well. */
#include <assay/flipper_scene.h>

#include "models/flipper/scene.h"

static bool has(const char *habit)
{
    const char *given = getenv("HABIT");
    return given && strcmp(given, habit) == 0;
}

static void fill_snapped(scene *s, const raster_triangle *t)
{
    raster_triangle snapped = *t;
    for (unsigned i = 0; i < 3; i++) { /* to sixteenths, about a point further on */
        snapped.x[i] = round(t->x[i] * 16 / 12) * 12 / 16 - 1.75;
        snapped.y[i] = round(t->y[i] * 16 / 12) * 12 / 16 - 1.75;
    }
    scene_fill(s, &snapped);
}

static void bend(scene *s, const cp_command *call)
{
    (void)call;
    s->raster.sample_x = s->raster.sample_y = has("snapping") ? 5.7 : 6.9;
    s->raster.perspective_colours = s->raster.square_lines = true;
    for (unsigned k = 0; k < SAMPLER_MAPS; k++)
        s->shade.maps[k].bias = sampler_decode(&s->bp, k).bias + 9;
    if (has("unlit")) xf_write(&s->xf, XF_COLOUR_CONTROL, xf_word(&s->xf, XF_COLOUR_CONTROL) & 1);
    if (has("unscissored")) s->raster.x.first = s->raster.y.first = SCREEN_ORIGIN;
}

static void draw(assay_flipper_scene *c)
{
    static scene s;
    assay_flipper_block block;
    const size_t count = (size_t)c->width * c->height;
    uint32_t *pixels = assay_scratch(2 * count * sizeof *pixels);
    scene_begin(&s, c->width, c->height);
    s.fill = has("snapping") ? fill_snapped : scene_fill;
    s.watcher.draw = getenv("HABIT") ? bend : NULL;
    while (assay_flipper_next_block(&c->memory, &block))
        scene_give(&s, block.address, block.bytes.data, block.bytes.count);
    scene_run(&s, c->stream.data, c->stream.count);
    if (s.unmodelled) assay_abort(s.unmodelled);
    for (uint32_t i = 0; i < count; i++) {
        pixels[i] =
            efb_colour(s.colour_format, scene_row(&s, s.colour, i / c->width)[i % c->width]);
        pixels[count + i] = scene_row(&s, s.depth, i / c->width)[i % c->width] << 8 | 255;
    }
    c->image = (assay_image){pixels, c->width, c->height};
    c->depth = (assay_image){pixels + count, c->width, c->height};
}

static void adapter(assay_adapter *a)
{
    a->name = "gpu";
    assay_flipper_scene_offer(a, draw);
}

ASSAY_MAIN(adapter)
