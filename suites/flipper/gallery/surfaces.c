/* The gallery: textures on solids and floors. */
#include "suites/flipper/gallery/gallery.h"

GX_SCENE(textured)
{
    static artist *const arts[SOLIDS] = {art_planet, art_checks, art_bricks, art_wood, art_mosaic};
    g->name = solid_names[g->variant];
    studio(g);
    dress(g, PICTURE(arts[g->variant]));
    g->repeats = g->variant == BALL || g->variant == BOX ? 1 : 2;
    draw_solid(g, (solid)g->variant);
}

GX_SCENE(formats)
{
    static const uint32_t codes[] = {FORMAT_I4,     FORMAT_I8,     FORMAT_IA4, FORMAT_IA8,
                                     FORMAT_RGB565, FORMAT_RGB5A3, FORMAT_C4,  FORMAT_C8,
                                     FORMAT_C14X2,  FORMAT_CMPR};
    NAMED(g, "I4", "I8", "IA4", "IA8", "RGB565", "RGB5A3", "C4", "C8", "C14X2", "CMPR");
    const bool has_alpha = g->variant == 2 || g->variant == 3;
    studio(g);
    dress(g, (gx_image){has_alpha ? art_flower : art_sunset, .format = codes[g->variant],
                        .palette_format = PALETTE_RGB565, GX_SMOOTH});
    if (has_alpha) gx_blend(g, FACTOR_SOURCE_ALPHA, FACTOR_NOT_SOURCE_ALPHA);
    gx_cull(g, CULL_ANTICLOCKWISE);
    draw_solid(g, BOX);
}

static void outdoors(gx *g)
{
    gx_clear(g, SKY);
    gx_camera(g, XYZ(0, 1.5, -0.5), XYZ(0.6, 0.4, -6), 50);
}

GX_SCENE(mip_floor)
{
    NAMED(g, "point", "bilinear", "point, nearest level", "bilinear, nearest level",
          "point, two levels", "trilinear");
    outdoors(g);
    plain_to_horizon(g, (gx_image){art_checks, .format = FORMAT_RGBA8, .levels = 7, GX_TILED,
                                   .magnify_linear = g->variant % 2,
                                   .minify_linear = g->variant % 2, .mip = g->variant / 2});
}

static uint32_t tinted_level(unsigned x, unsigned y, unsigned level)
{
    static const uint32_t tints[] = {0xF05050FF, 0xF0A040FF, 0xF0F050FF, 0x50E060FF,
                                     0x50D0F0FF, 0x6060F0FF, 0xD060F0FF};
    return tints[level] - ((x ^ y) << level >> 4 & 1) * 0x30303000;
}

GX_SCENE(mip_bands)
{
    NAMED(g, "nearest", "blended", "biased sharper", "biased softer", "from level 2",
          "up to level 2");
    outdoors(g);
    plain_to_horizon(g, (gx_image){.texel = tinted_level,
                                   .format = FORMAT_RGBA8,
                                   .levels = 7,
                                   GX_TILED,
                                   GX_SMOOTH,
                                   .mip = g->variant == 1 ? MIP_LINEAR : MIP_NEAREST,
                                   .bias = (float[6]){[2] = -2, [3] = 2}[g->variant],
                                   .least_lod = g->variant == 4 ? 2 : 0,
                                   .most_lod = g->variant == 5 ? 2 : 0});
}

GX_SCENE(wrapped)
{
    static const uint32_t wraps[][2] = {{WRAP_CLAMP, WRAP_CLAMP},
                                        {WRAP_REPEAT, WRAP_REPEAT},
                                        {WRAP_MIRROR, WRAP_MIRROR},
                                        {WRAP_MIRROR, WRAP_REPEAT}};
    NAMED(g, "clamped", "repeated", "mirrored", "mirrored across only");
    studio(g);
    dress(g, (gx_image){art_fish, .format = FORMAT_RGBA8, GX_SMOOTH,
                        .wrap = {wraps[g->variant][0], wraps[g->variant][1]}});
    g->repeats = 2;
    draw_solid(g, BOX);
}

GX_SCENE(two_maps)
{
    static const gx_lane mixes[] = {{{CC_ZERO, CC_PREV, CC_TEXEL, CC_ZERO}, SCALE_TWO},
                                    {{CC_PREV, CC_TEXEL, CC_TEXEL_A, CC_ZERO}},
                                    {{CC_TEXEL, CC_ZERO, CC_ZERO, CC_PREV}}};
    static artist *const arts[] = {art_lamps, art_flower, art_bubbles};
    const uint8_t map = (uint8_t)(1 + 3 * g->variant);
    NAMED(g, "a light map on map 1", "a decal on map 4", "a glow on map 7");
    studio(g);
    dress(g, PICTURE(art_bricks));
    gx_texture(g, map, PICTURE(arts[g->variant]));
    gx_stage(g, (gx_step){mixes[g->variant], {ALPHA_OF(CA_PREV)}, true, map, 1});
    draw_solid(g, BOX);
}

GX_SCENE(swapped)
{
    studio(g);
    dress(g, PICTURE(art_planet));
    gx_swap(g, 1, NAMED(g, "bgra", "gbra", "ggga"));
    gx_tev(g, GX_NO_STAGES);
    gx_stage(g, (gx_step){{{CC_ZERO, CC_TEXEL, CC_RASTER, CC_ZERO}},
                          {ALPHA_OF(CA_RASTER)},
                          true,
                          .texel_swap = 1});
    draw_solid(g, BALL);
}

GX_SCENE(warped)
{
    static artist *const offsets[] = {art_ripples, art_waves, art_lens, art_swirl, art_frost};
    NAMED(g, "ripples", "waves", "a lens", "a swirl", "frost");
    studio(g);
    dress(g, PICTURE(art_mosaic));
    gx_texture(g, 1, PICTURE(offsets[g->variant]));
    gx_tev(g, GX_NO_STAGES);
    gx_indirect_stage(g, 0, (indirect_stage){.map = 1});
    gx_indirect_matrix(g, 0, (float[]){0.0625F, 0, 0, 0, 0.0625F, 0});
    gx_stage(g, (gx_step){{{CC_ZERO, CC_TEXEL, CC_RASTER, CC_ZERO}},
                          {ALPHA_OF(CA_RASTER)},
                          true,
                          .indirect = {.bias = 7, .matrix = 1}});
    gx_turn(g, 'x', 35);
    gx_floor(g, 1.25F, 2);
}

GX_SCENE(bumped)
{
    static artist *const normals[] = {art_studs, art_bevels, art_dunes};
    NAMED(g, "studs", "bricks", "hammered");
    studio(g);
    gx_texgen(g, 0, FROM_ROW(ROW_COORDINATE), gx_scaled(XYZ(g->variant == 1 ? 2 : 3, 2, 1)));
    gx_texgen(g, 1, TEXGEN_ABC1 | FROM_ROW(ROW_NORMAL),
              (gx_matrix){{{0.3F, 0, 0, 0.5F}, {0, -0.3F, 0, 0.5F}, {0, 0, 0, 1}}});
    gx_texture(g, 0, (gx_image){art_gold, .format = FORMAT_RGBA8, GX_SMOOTH});
    gx_texture(g, 1, PICTURE(normals[g->variant]));
    gx_tev(g, GX_NO_STAGES);
    gx_indirect_stage(g, 0, (indirect_stage){.map = 1});
    gx_indirect_matrix(g, 0, (float[]){0.125F, 0, 0, 0, 0.125F, 0});
    gx_stage(g, (gx_step){{COLOUR_OF(CC_TEXEL)},
                          {ALPHA_OF(CA_RASTER)},
                          true,
                          0,
                          1,
                          .indirect = {.bias = 7, .matrix = 1}});
    draw_solid(g, BALL);
}

GX_SCENE(fogged)
{
    static const uint8_t laws[] = {FOG_LINEAR, FOG_EXP, FOG_EXP2, FOG_BACKWARD_EXP,
                                   FOG_BACKWARD_EXP2};
    NAMED(g, "linear", "exponential", "exponential squared", "backward", "backward squared");
    outdoors(g);
    gx_light(g, 0, XYZ(-8, 10, 6), WHITE);
    gx_fog(g, laws[g->variant], 3, 28, SKY);
    plain_to_horizon(g, (gx_image){art_checks, .format = FORMAT_RGBA8, .levels = 7, GX_TILED,
                                   GX_SMOOTH, .mip = MIP_LINEAR});
    dress(g, PICTURE(art_bricks));
    for (unsigned i = 0; i < 12; i++) {
        gx_place(g, XYZ(i % 2 ? 3 : -1.6, 1.5, -6 - 4 * (int)(i / 2)));
        gx_scale(g, XYZ(0.4, 1.5, 0.4));
        gx_cylinder(g, 10);
    }
}

const directed gallery_surfaces[] = {
    {"lit and textured", .build = textured, .variants = SOLIDS,
     .caption =
         "The texture follows the surface without sliding, and darkens away from the light."},
    {"a box in each format", .build = formats, .variants = 10,
     .caption = "Intensity formats are grey, and with alpha the flower is cut out. Narrow formats "
                "band, and CMPR shows its blocks."},
    {"a mip-mapped floor", .build = mip_floor, .variants = 6,
     .caption =
         "Without levels the far squares break into noise. With them they fade to an even grey."},
    {"a floor of tinted levels", .build = mip_bands, .variants = 6,
     .caption = "Each level has its colour: red, orange, yellow, green and so on into the "
                "distance. Bias moves the bands, and limits remove some."},
    {"wrapping on a box", .build = wrapped, .variants = 4,
     .caption = "Each face spans two widths of the texture: one fish and streaks, four alike, or "
                "pairs that face each other."},
    {"two textures", .build = two_maps, .variants = 3,
     .caption = "A second stage lays another map over the bricks."},
    {"a planet through a swap table", .build = swapped, .variants = 3,
     .caption = "The table's letters say which channel feeds red, green and blue, so the blue seas "
                "change colour."},
    {"a mosaic, warped", .build = warped, .variants = 5,
     .caption =
         "An indirect map shifts the tiles' coordinates. The panel's outline stays straight."},
    {"bump-mapped gold", .build = bumped, .variants = 3,
     .caption = "A map of normals shifts the reflection, so a smooth ball looks worked."},
    {"a colonnade in fog", .build = fogged, .variants = 5,
     .caption = "Floor and columns fade into the sky's colour with distance: soonest when "
                "exponential, and last when backward."},
    {0},
};
