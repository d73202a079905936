/* The gallery: the pixel engine, and pictures that are copied and drawn again. */
#include "suites/flipper/gallery/gallery.h"

GX_SCENE(glass)
{
    static const uint8_t factors[][2] = {{FACTOR_SOURCE_ALPHA, FACTOR_NOT_SOURCE_ALPHA},
                                         {FACTOR_ONE, FACTOR_ONE},
                                         {FACTOR_OTHER, FACTOR_ZERO},
                                         {FACTOR_NOT_OTHER, FACTOR_ONE}};
    NAMED(g, "by alpha", "added", "multiplied", "screened", "subtracted");
    gx_clear(g, NIGHT);
    backdrop(g, art_sunset);
    gx_cull(g, CULL_ANTICLOCKWISE);
    if (g->variant < COUNT_OF(factors)) gx_blend(g, factors[g->variant][0], factors[g->variant][1]);
    if (g->variant == COUNT_OF(factors)) gx_subtract(g);
    draw_trio(g);
}

GX_SCENE(stencilled)
{
    static const uint8_t ops[] = {1, 6, 7, 10};
    NAMED(g, "and", "xor", "or", "invert");
    gx_clear(g, NIGHT);
    backdrop(g, art_sunset);
    gx_camera(g, XYZ(0, 1.6, 3.8), XYZ(0, 0, 0), 40);
    gx_cull(g, CULL_ANTICLOCKWISE);
    gx_logic(g, ops[g->variant]);
    gx_plain(g, 0x40C0F0FF);
    draw_solid(g, BOX);
}

GX_SCENE(cut_out)
{
    NAMED(g, "keeps what is opaque", "keeps what is clear", "keeps a band");
    const tev_alpha_test tests[] = {{{TEST_GREATER, TEST_ALWAYS}, {128}},
                                    {{TEST_LESS, TEST_ALWAYS}, {128}},
                                    {{TEST_GREATER, TEST_LESS}, {105, 150}}};
    studio(g);
    gx_texture(g, 0, PICTURE(art_clouds));
    gx_lit(g, 0xF0A050FF, SHADE, 1);
    gx_tev(g, GX_NO_STAGES);
    gx_stage(g, (gx_step){{COLOUR_OF(CC_RASTER)}, {ALPHA_OF(CA_TEXEL)}, true});
    gx_early_depth(g, false);
    gx_alpha_test(g, tests[g->variant]);
    draw_solid(g, BALL);
}

GX_SCENE(six_bits)
{
    NAMED(g, "banded", "dithered");
    gx_pixel_format(g, EFB_RGBA6);
    studio(g);
    gx_dither(g, g->variant);
    gx_lit(g, 0x404858FF, 0x606060FF, 1);
    gx_scale(g, XYZ(1.3, 1.3, 1.3));
    draw_solid(g, BALL);
}

GX_SCENE(hidden_wall)
{
    studio(g);
    gx_masks(g, false, false);
    gx_place(g, XYZ(0, 0.6, 1.4));
    gx_scale(g, XYZ(0.45, 0.45, 0.45));
    draw_solid(g, KNOT);
    gx_masks(g, true, true);
    gx_place(g, XYZ(0, 0, 0));
    dress(g, PICTURE(art_planet));
    draw_solid(g, BALL);
}

GX_SCENE(on_screen)
{
    const gx_copying copies[] = {{.format = COPY_AS_RGBA8},
                                 {.format = COPY_AS_RGB565, .halves = true},
                                 {.format = COPY_AS_R4, .intensity = true},
                                 {.format = COPY_AS_G8},
                                 {.format = COPY_AS_RGBA8, .gamma = 2}};
    gx_copying copying = copies[g->variant];
    NAMED(g, "RGBA8", "RGB565 at half size", "four-bit intensity", "green alone", "with gamma");
    gx_clear(g, 0x605040FF);
    draw_trio(g);
    copying.clears = true;
    copying.clear_colour = NIGHT;
    gx_copy(g, 0, copying, (gx_image){GX_SMOOTH});
    gx_place(g, XYZ(0, 0, 0));
    gx_lit(g, WHITE, 0x909090FF, 1);
    gx_tev(g, GX_MODULATE);
    draw_solid(g, BOX);
}

GX_SCENE(tunnel)
{
    gx_clear(g, NIGHT);
    backdrop(g, art_balloons);
    for (unsigned i = 0; i < 3; i++) {
        gx_copy(g, 0, (gx_copying){.format = COPY_AS_RGBA8}, (gx_image){GX_SMOOTH});
        gx_tev(g, GX_REPLACE);
        gx_rectangle(g, 56, 40, 64, 48, 0);
    }
}

GX_SCENE(depth_picture)
{
    g->near = 2.4F;
    g->far = 6;
    gx_clear(g, NIGHT);
    draw_trio(g);
    gx_copy(g, 0, (gx_copying){.format = COPY_AS_R8, .depth = true}, (gx_image){0});
    gx_place(g, XYZ(0, 0, 0));
    gx_flat(g);
    gx_plain(g, WHITE);
    gx_tev(g, GX_REPLACE);
    gx_rectangle(g, 0, 0, 128, 96, 0);
}

const directed gallery_effects[] = {
    {"glass solids", .build = glass, .variants = 5,
     .caption =
         "The sunset shows through each solid: tinted, brightened or darkened as the blend says."},
    {"a box by logic", .build = stencilled, .variants = 4,
     .caption = "Inside the box's outline the sunset's bits are combined with light blue. No seam "
                "shows between its triangles."},
    {"a corroded ball", .build = cut_out, .variants = 3,
     .caption = "The alpha test cuts hard-edged holes, and the far side shows through them."},
    {"a dim ball in six bits", .build = six_bits, .variants = 2,
     .caption =
         "Six bits leave rings in a slow gradient, and dither breaks them into a fine pattern."},
    {"an unseen knot", .build = hidden_wall,
     .caption =
         "The knot writes depth and no colour, so it cuts its shape out of the planet behind it."},
    {"a scene on a box", .build = on_screen, .variants = 5,
     .caption = "Three solids are drawn, copied to a texture and cleared. Each face of the box "
                "shows the copy."},
    {"a picture of itself", .build = tunnel,
     .caption = "Each copy holds the one before, so the balloons repeat three times toward the "
                "lower right."},
    {"depth as a picture", .build = depth_picture,
     .caption = "The depth buffer's top byte: near is dark, and the cleared background is white."},
    {0},
};
