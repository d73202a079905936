/* flipper.scene's gallery: its tables of scenes, and their props. */
#include "suites/flipper/gallery/gallery.h"

const directed *const scene_gallery[] = {gallery_light, gallery_surfaces, gallery_shapes,
                                         gallery_effects, NULL};

const char *const solid_names[SOLIDS] = {"ball", "ring", "box", "knot", "vase"};

static void frame(gx *g)
{
    gx_camera(g, XYZ(0, 1.6, 3.8), XYZ(0, 0, 0), 40);
    gx_light(g, 0, XYZ(-4, 5, 5), WHITE);
}

void studio(gx *g)
{
    gx_clear(g, NIGHT);
    frame(g);
}

static gx_vector knot_middle(float degrees)
{
    const float reach = 0.75F + 0.3F * gx_cos(3 * degrees);
    return XYZ(reach * gx_cos(2 * degrees), reach * gx_sin(2 * degrees),
               0.35F * gx_sin(3 * degrees));
}

static gx_vector knot(float u, float v, const void *context)
{
    (void)context;
    const gx_vector at = knot_middle(360 * u), along = gx_from(at, knot_middle(360 * u + 1));
    const gx_vector out = gx_unit(gx_cross(along, XYZ(0, 0, 1))),
                    up = gx_unit(gx_cross(along, out));
    const float a = 0.2F * gx_cos(360 * v), b = -0.2F * gx_sin(360 * v);
    return XYZ(at.x + a * out.x - b * up.x, at.y + a * out.y - b * up.y,
               at.z + a * out.z - b * up.z);
}

static gx_vector vase(float u, float v, const void *context)
{
    (void)context;
    const float reach = 0.55F - 0.27F * gx_sin(20 + 330 * v);
    return XYZ(reach * gx_sin(360 * u), 1.05F - 2.1F * v, reach * gx_cos(360 * u));
}

void draw_solid(gx *g, solid which)
{
    if (which == RING) gx_turn(g, 'x', 30);
    if (which == BOX) gx_turn(g, 'y', 35);
    if (which == BOX) gx_scale(g, XYZ(0.72, 0.72, 0.72));
    switch (which) {
    case BALL: gx_sphere(g, 24); break;
    case RING: gx_torus(g, 0.4F, 24); break;
    case BOX: gx_cube(g); break;
    case KNOT: gx_surface(g, knot, NULL, 64, 8); break;
    default: gx_surface(g, vase, NULL, 20, 14);
    }
}

void draw_trio(gx *g)
{
    static const uint32_t colours[] = {0xF05040A0, 0x50E070A0, 0x5080FFA0};
    frame(g);
    for (unsigned i = 0; i < COUNT_OF(colours); i++) {
        gx_place(g, XYZ(0.75F * (float)i - 0.75F, 0, 0.6F - 0.6F * (float)i));
        gx_scale(g, XYZ(0.7, 0.7, 0.7));
        gx_lit(g, colours[i], SHADE, 1);
        draw_solid(g, (solid)i);
    }
}

void dress(gx *g, gx_image image)
{
    gx_texture(g, 0, image);
    gx_lit(g, WHITE, 0x505050FF, 1);
    gx_tev(g, GX_MODULATE);
}

void plain_to_horizon(gx *g, gx_image image)
{
    gx_texture(g, 0, image);
    gx_plain(g, WHITE);
    gx_tev(g, GX_REPLACE);
    gx_place(g, XYZ(0, 0, -24));
    g->repeats = 12;
    gx_floor(g, 24, 8);
    g->repeats = 1;
}

void backdrop(gx *g, artist *paint)
{
    gx_texture(g, 0, (gx_image){paint, .format = FORMAT_RGBA8, GX_SMOOTH});
    gx_tev(g, GX_REPLACE);
    gx_rectangle(g, 0, 0, (float)g->width, (float)g->height, 0.9999F);
    gx_tev(g, GX_PASS);
}
