/* The gallery: lights, and texture coordinates that the transform unit makes. */
#include "suites/flipper/gallery/gallery.h"

static solid each_solid(gx *g)
{
    g->name = solid_names[g->variant];
    return (solid)g->variant;
}

GX_SCENE(one_light)
{
    studio(g);
    gx_lit(g, 0xF09040FF, SHADE, 1);
    draw_solid(g, each_solid(g));
}

GX_SCENE(three_lights)
{
    studio(g);
    gx_light(g, 0, XYZ(-6, 0, 2), 0xFF3020FF);
    gx_light(g, 3, XYZ(0, 6, 1), 0x20E040FF);
    gx_light(g, 7, XYZ(6, 0, 2), 0x3050FFFF);
    gx_lit(g, WHITE, 0x101010FF, 1 << 0 | 1 << 3 | 1 << 7);
    draw_solid(g, each_solid(g));
}

static void shine(gx *g, float shininess)
{
    gx_lit(g, 0x2868D8FF, SHADE, 1);
    gx_highlight(g, 4, XYZ(-4, 5, 5), shininess, WHITE);
    gx_channel(g, 1, LIT_ON | LIT_SPECULAR | LIT_BY(1 << 4), WHITE, 0);
    gx_add_highlights(g);
}

GX_SCENE(gloss)
{
    studio(g);
    NAMED(g, "matt", "satin", "polished");
    shine(g, (float)(8 << 2 * g->variant));
    gx_sphere(g, 40);
}

GX_SCENE(glazed)
{
    studio(g);
    shine(g, 24);
    g->name = solid_names[KNOT + g->variant];
    draw_solid(g, (solid)(KNOT + g->variant));
}

GX_SCENE(spots)
{
    static const uint32_t colours[] = {0xFF4030FF, 0x30FF50FF, 0x4060FFFF};
    NAMED(g, "narrow", "wider", "overlapping");
    gx_clear(g, NIGHT);
    gx_camera(g, XYZ(0, 4.5, 4), XYZ(0, 0, 0.3), 45);
    for (unsigned k = 0; k < COUNT_OF(colours); k++) {
        const float x = 1.1F * gx_sin(120 * (float)k), z = 1.1F * gx_cos(120 * (float)k);
        gx_light(g, k, XYZ(x, 4, z), colours[k]);
        gx_aim(g, k, XYZ(x, 0, z), 13 + 7 * (float)g->variant);
    }
    gx_lit(g, WHITE, 0x202020FF, 7);
    gx_floor(g, 3, 32);
}

GX_SCENE(lantern)
{
    NAMED(g, "constant", "linear", "quadratic");
    gx_clear(g, NIGHT);
    gx_camera(g, XYZ(0, 4.5, 4), XYZ(0, 0, 0.3), 45);
    gx_light(g, 0, XYZ(0, 1.5, 0), 0xFFE0A0FF);
    gx_falloff(g, 0, g->variant ? 0.1F : 1.01F, g->variant == 1 ? 0.6F : 0,
               g->variant == 2 ? 0.4F : 0);
    dress(g, PICTURE(art_wood));
    gx_lit(g, WHITE, 0x101010FF, 1);
    gx_floor(g, 3, 24);
}

GX_SCENE(dark_side)
{
    NAMED(g, "ignored", "signed", "clamped");
    studio(g);
    gx_light(g, 0, XYZ(-8, 2, 0), 0x909090FF);
    gx_channel(g, 0, LIT_ON | LIT_BY(1) | g->variant * LIT_SIGNED, 0xFFD070FF, 0x606060FF);
    draw_solid(g, BALL);
}

GX_SCENE(toon)
{
    studio(g);
    gx_lit(g, WHITE, 0, 1);
    gx_texgen(g, 0, TEXGEN_COLOUR0 | FROM_ROW(ROW_COLOUR), GX_IDENTITY);
    gx_texture(g, 0, (gx_image){art_ramp, .format = FORMAT_I8, .width = 4, .height = 4});
    gx_tev(g, GX_NO_STAGES);
    gx_register(g, TEV_C0, 0x501850FF);
    gx_register(g, TEV_C1, 0xFFE060FF);
    gx_stage(g, (gx_step){{{CC_C0, CC_C1, CC_TEXEL, CC_ZERO}}, {ALPHA_OF(CA_RASTER)}, true});
    draw_solid(g, each_solid(g));
}

static const gx_matrix onto_texture = {{{0.48F, 0, 0, 0.5F}, {0, -0.48F, 0, 0.5F}, {0, 0, 0, 1}}};

GX_SCENE(chrome)
{
    studio(g);
    gx_texgen(g, 0, TEXGEN_ABC1 | FROM_ROW(ROW_NORMAL), onto_texture);
    gx_texture(g, 0, PICTURE(art_chrome));
    gx_tev(g, GX_REPLACE);
    draw_solid(g, each_solid(g));
}

GX_SCENE(gilded)
{
    studio(g);
    gx_texgen(g, 0, TEXGEN_ABC1 | TEXGEN_STQ | FROM_ROW(ROW_NORMAL), gx_scaled(XYZ(3, 3, 3)));
    gx_dual(g, 0, onto_texture, true);
    gx_texture(g, 0, PICTURE(art_gold));
    gx_tev(g, GX_REPLACE);
    g->name = solid_names[KNOT + g->variant];
    draw_solid(g, (solid)(KNOT + g->variant));
}

GX_SCENE(slide)
{
    const gx_matrix projector = {{{0.25F, 0, 0.1F, 0.5F}, {0, 0, 0.35F, 0.5F}, {0, 0, 0.2F, 1}}};
    NAMED(g, "a fish", "balloons");
    gx_clear(g, NIGHT);
    gx_camera(g, XYZ(0, 6, 2), XYZ(0, 0, 0), 45);
    gx_texgen(g, 0, TEXGEN_ABC1 | TEXGEN_STQ | FROM_ROW(ROW_POSITION), projector);
    gx_texture(g, 0, PICTURE(g->variant ? art_balloons : art_fish));
    gx_tev(g, GX_REPLACE);
    gx_floor(g, 2.5F, 2);
}

GX_SCENE(emboss)
{
    NAMED(g, "from the left", "from above", "from the right");
    studio(g);
    gx_light(g, 0, XYZ(6 * (float)g->variant - 6, g->variant == 1 ? 7 : 0, 3), WHITE);
    gx_texture(g, 0, (gx_image){art_clouds, .format = FORMAT_I8, GX_SMOOTH, GX_TILED});
    /* The offset is about a whole unit, so the coordinates are in texels and their scale is 1. */
    gx_texgen(g, 0, FROM_ROW(ROW_COORDINATE), gx_scaled(XYZ(64, 64, 1)));
    gx_texgen(g, 1, EMBOSS(0, 0) | FROM_ROW(ROW_COORDINATE), GX_IDENTITY);
    g->own_scales = 3;
    for (unsigned i = 0; i < 4; i++) gx_load_bp(g, BP_COORDINATE_SCALE + i, 0);
    gx_register(g, TEV_C0, 0x302418FF);
    gx_tev(g, GX_NO_STAGES);
    gx_stage(g, (gx_step){{{CC_TEXEL, CC_ZERO, CC_ZERO, CC_C0}, .unclamped = 1},
                          {ALPHA_OF(CA_RASTER)},
                          true});
    gx_stage(g, (gx_step){{{CC_TEXEL, CC_ZERO, CC_ZERO, CC_PREV}, SCALE_FOUR, .sub = 1},
                          {ALPHA_OF(CA_PREV)},
                          true,
                          0,
                          1});
    draw_solid(g, BOX);
}

const directed gallery_light[] = {
    {"one light", .build = one_light, .variants = SOLIDS,
     .caption =
         "Orange, brightest toward the upper left. The far side keeps only the ambient light."},
    {"three lights", .build = three_lights, .variants = SOLIDS,
     .caption = "Lights 0, 3 and 7: red from the left, green from above and blue from the right. "
                "They add where they meet."},
    {"a highlight", .build = gloss, .variants = 3,
     .caption = "The second channel adds a white highlight, which narrows as the shininess rises."},
    {"glaze", .build = glazed, .variants = 2,
     .caption = "Highlights follow the curves that face halfway between the light and the eye."},
    {"spot lights", .build = spots, .variants = 3,
     .caption =
         "Red, green and blue pools fade out at their cones' edges, and add where they overlap."},
    {"a lantern's falloff", .build = lantern, .variants = 3,
     .caption = "The pool of light on the boards shrinks as distance counts for more."},
    {"the diffuse term", .build = dark_side, .variants = 3,
     .caption = "Ignored, the ball is flat. Signed, the far side takes from the ambient light. "
                "Clamped, it keeps it."},
    {"toon shading", .build = toon, .variants = SOLIDS,
     .caption = "The lit colour is the coordinate into four texels, so the shading falls into hard "
                "bands."},
    {"chrome", .build = chrome, .variants = SOLIDS,
     .caption = "Normals are the coordinates: surfaces that face up show sky, and those that face "
                "down show sand."},
    {"gold by the dual transform", .build = gilded, .variants = 2,
     .caption = "Normals three times too long are normalised again, so the gold does not repeat."},
    {"a projected slide", .build = slide, .variants = 2,
     .caption = "The picture is divided by q at each pixel: it widens toward the viewer, with no "
                "kink at the triangles' edges."},
    {"emboss bump mapping", .build = emboss, .variants = 3,
     .caption = "A height map minus itself, shifted toward the light: slopes that face the light "
                "are bright."},
    {0},
};
