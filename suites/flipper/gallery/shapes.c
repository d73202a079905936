/* The gallery: vertices, cameras and primitives. */
#include "suites/flipper/gallery/gallery.h"

GX_SCENE(rainbow)
{
    g->name = solid_names[g->variant];
    studio(g);
    gx_vertex_colours(g);
    draw_solid(g, (solid)g->variant);
}

GX_SCENE(quantised)
{
    NAMED(g, "eighths in S8", "S16, by 8-bit index", "F32, by 16-bit index");
    const cp_attribute forms[] = {
        {VA_DIRECT, 1, VA_S8, 3}, {VA_INDEX8, 1, VA_S16, 12}, {VA_INDEX16, 1, VA_F32}};
    studio(g);
    g->format.attribute[VA_POSITION] = forms[g->variant];
    gx_lit(g, 0x70D0C0FF, SHADE, 1);
    gx_sphere(g, 8 + 4 * g->variant);
}

GX_SCENE(narrow_colours)
{
    static const uint8_t types[] = {VA_RGB565, VA_RGBA4, VA_RGBA6};
    NAMED(g, "RGB565", "RGBA4", "RGBA6");
    studio(g);
    g->format.attribute[VA_COLOUR].type = types[g->variant];
    g->format.attribute[VA_COLOUR].full = g->variant != 0;
    gx_vertex_colours(g);
    gx_turn(g, 'z', 40 * (float)g->variant + 20);
    draw_solid(g, RING);
}

GX_SCENE(lenses)
{
    static const float angles[] = {12, 45, 95}, distances[] = {15, 4.2F, 2.3F};
    NAMED(g, "telephoto", "normal", "wide", "orthographic");
    const float far = distances[g->variant % 3];
    gx_clear(g, NIGHT);
    g->near = 0.5F;
    if (g->variant < 3) gx_camera(g, XYZ(0, far * 0.4F, far), XYZ(0, 0, 0), angles[g->variant]);
    if (g->variant == 3) gx_orthographic(g, XYZ(0, 4, 10), XYZ(0, 0, 0), 3.4F);
    gx_light(g, 0, XYZ(-4, 5, 5), WHITE);
    dress(g, PICTURE(art_checks));
    gx_turn(g, 'y', 35);
    gx_cube(g);
}

GX_SCENE(cut_open)
{
    NAMED(g, "by the near plane", "by the far plane");
    g->near = g->variant ? 1 : 3.45F;
    g->far = g->variant ? 4.2F : 100;
    studio(g);
    gx_vertex_colours(g);
    draw_solid(g, RING);
}

GX_SCENE(culled)
{
    NAMED(g, "nothing", "the inside", "the outside");
    studio(g);
    gx_cull(g, g->variant);
    dress(g, PICTURE(art_bricks));
    gx_scale(g, XYZ(0.9, 0.7, 0.9));
    gx_cylinder(g, 24);
}

GX_SCENE(split_screen)
{
    gx_clear(g, NIGHT);
    for (int i = 0; i < 4; i++) {
        const int x = 64 * (i % 2), y = 48 * (i / 2);
        gx_viewport(g, (float)x, (float)y, 64, 48);
        gx_scissor(g, x, y, 64, 48);
        gx_camera(g, XYZ(0, 1.6, 3.8), XYZ(0, 0, 0), 40);
        gx_place(g, XYZ(0, 0, 0));
        gx_vertex_colours(g);
        draw_solid(g, (solid)(1 + i));
    }
}

GX_SCENE(slats)
{
    NAMED(g, "across", "upright");
    studio(g);
    dress(g, PICTURE(art_planet));
    for (int i = 0; i < 6; i++) {
        if (g->variant) gx_scissor(g, 28 + 13 * i, 0, 9, 96);
        if (!g->variant) gx_scissor(g, 0, 12 + 13 * i, 128, 9);
        gx_sphere(g, 12);
    }
}

GX_SCENE(spiral)
{
    static const uint8_t primitives[] = {GX_LINE_STRIP, GX_LINE_STRIP, GX_LINES, GX_POINTS,
                                         GX_POINTS};
    cp_vertex path[120];
    NAMED(g, "a thin strip", "a thick strip", "separate lines", "small points", "large points");
    studio(g);
    for (unsigned i = 0; i < COUNT_OF(path); i++) {
        const float turn = 14 * (float)i, reach = 1.4F - 0.01F * (float)i;
        path[i] =
            gx_vertex(XYZ(reach * gx_cos(turn), 0.016F * (float)i - 0.7F, reach * gx_sin(turn)),
                      2 * i << 24 | 0xA0 << 16 | (255 - 2 * i) << 8 | 255, 0, 0);
    }
    gx_sizes(g, g->variant ? 18 : 6, g->variant == 4 ? 30 : 12);
    gx_vertex_colours(g);
    gx_primitive(g, primitives[g->variant], path, COUNT_OF(path));
}

GX_SCENE(instances)
{
    studio(g);
    gx_lit(g, 0xE0C060FF, SHADE, 1);
    gx_load_model(g, 0);
    gx_list_begin(g);
    gx_torus(g, 0.25F, 12);
    const ram_block link = gx_list_end(g);
    for (unsigned i = 0; i < 5; i++) {
        gx_place(g, XYZ(0.6F * (float)i - 1.2F, 0, 0));
        gx_turn(g, 'x', 90 * (float)i + 20);
        gx_scale(g, XYZ(0.45, 0.36, 0.3));
        gx_load_model(g, 0);
        gx_call(g, link);
    }
}

GX_SCENE(depth_tests)
{
    static const uint8_t functions[] = {TEST_LESS, TEST_ALWAYS, TEST_LESS};
    NAMED(g, "less", "always", "less, without writes");
    gx_clear(g, NIGHT);
    gx_cull(g, CULL_ANTICLOCKWISE);
    gx_depth(g, true, functions[g->variant], g->variant != 2);
    if (g->variant == 2) gx_cull(g, CULL_NONE);
    draw_trio(g);
}

const directed gallery_shapes[] = {
    {"vertex colours", .build = rainbow, .variants = SOLIDS,
     .caption =
         "Each vertex is coloured by its normal, and colours run smoothly across the triangles."},
    {"positions", .build = quantised, .variants = 3,
     .caption =
         "Whole eighths make the ball lumpy. Finer formats, fetched by index, leave it regular."},
    {"packed vertex colours", .build = narrow_colours, .variants = 3,
     .caption =
         "Narrow colours widen to the full range, so the ring is as bright as with eight bits."},
    {"a box through each lens", .build = lenses, .variants = 4,
     .caption = "The wider the lens, the faster the edges converge. The squares stay straight "
                "across each face."},
    {"a ring cut open", .build = cut_open, .variants = 2,
     .caption = "The clipping plane slices the ring cleanly, with colours unbroken up to the cut."},
    {"a well, culling", .build = culled, .variants = 3,
     .caption =
         "Culling the inside leaves only the near wall, and culling the outside only the far one."},
    {"split screen", .build = split_screen,
     .caption = "Four viewports, each with one whole solid in its middle."},
    {"a planet behind slats", .build = slats, .variants = 2,
     .caption = "Six scissor boxes, each 9 pixels wide with gaps of 4, show strips of one planet."},
    {"a spiral", .build = spiral, .variants = 5,
     .caption = "Lines and points keep their size in pixels, however far they are."},
    {"a chain from one display list", .build = instances,
     .caption = "One list is called five times, with a new matrix each time."},
    {"three solids, drawn front to back", .build = depth_tests, .variants = 3,
     .caption = "With a working test the red ball is in front. Otherwise the blue box, drawn last, "
                "covers the rest."},
    {0},
};
