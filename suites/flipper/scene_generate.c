/* flipper.scene: small random scenes, each about one feature. */
#include "suites/flipper/builder.h"
#include "suites/flipper/scene.h"

enum { WIDTH = 48, HEIGHT = 36 };

/* In steps of a 64th of the range. */
static float between(draw *d, float least, float most)
{
    return least + (most - least) * (float)draw_below(d, 65) / 64;
}

static uint32_t any_colour(draw *d) { return (uint32_t)draw_bits(d); }

static void triangles(draw *d, gx *g, unsigned primitive, unsigned count)
{
    cp_vertex corners[12];
    for (unsigned i = 0; i < count; i++) {
        const float x = between(d, -4, WIDTH + 4), y = between(d, -4, HEIGHT + 4),
                    z = between(d, 0.125F, 0.875F);
        corners[i] = gx_vertex(XYZ(x, y, z), any_colour(d), x / WIDTH, y / HEIGHT);
        corners[i].matrix[0] = (uint8_t)(3 * (i % 2));
    }
    gx_primitive(g, primitive, corners, count);
}

static void shaded(draw *d, gx *g)
{
    gx_vertex_colours(g);
    triangles(d, g, GX_TRIANGLES, 9);
}

static void view(draw *d, gx *g)
{
    const float x = between(d, -2, 2), y = between(d, 1, 2);
    gx_camera(g, XYZ(x, y, 3), XYZ(0, 0, 0), 50);
}

static void solid(draw *d, gx *g)
{
    const unsigned which = draw_below(d, 3);
    gx_turn(g, 'y', between(d, 0, 360));
    if (which == 0) gx_cube(g);
    if (which == 1) gx_sphere(g, 8);
    if (which == 2) gx_torus(g, 0.5F, 8);
}

static void texture(draw *d, gx *g, unsigned map, gx_image image)
{
    static artist *const arts[] = {art_wheel, art_sunset, art_flower, art_corners, art_bricks};
    image.paint = DRAW_FROM(d, arts);
    if (!image.width) image.width = image.height = 8;
    gx_texture(g, map, image);
    gx_tev(g, GX_NO_STAGES);
    gx_stage(g, (gx_step){{COLOUR_OF(CC_TEXEL)}, {ALPHA_OF(CA_TEXEL)}, true, (uint8_t)map});
}

static void panel(draw *d, gx *g, gx_image image)
{
    texture(d, g, 0, image);
    gx_rectangle(g, 4, 2, 40, 32, 0.5F);
}

static void ground(draw *d, gx *g, gx_image image)
{
    image.format = FORMAT_RGBA8;
    image.width = image.height = 16;
    image.wrap[0] = image.wrap[1] = WRAP_REPEAT;
    texture(d, g, 0, image);
    gx_camera(g, XYZ(0, 1, 0), XYZ(between(d, -1, 1), 0, -3), 50);
    gx_place(g, XYZ(0, 0, -9.5));
    g->repeats = 4;
    gx_floor(g, 8, 2);
}

#define PLAIN ((gx_image){.format = FORMAT_RGBA8})

static void show_copy(draw *d, gx *g, gx_copying copying)
{
    shaded(d, g);
    copying.width = 32;
    copying.height = 24;
    copying.clear_colour = any_colour(d);
    gx_copy(g, 0, copying, (gx_image){0});
    gx_tev(g, GX_REPLACE);
    gx_rectangle(g, 16, 12, 32, 24, 0);
}

static void copies(draw *d, gx *g, scene_rule feature)
{
    gx_copying copying = {.format = COPY_AS_RGBA8,
                          .depth = feature == SCENE_DEPTH_COPY,
                          .clears = feature == SCENE_COPY_CLEAR};
    if (feature == SCENE_COPY) copying.format = draw_below(d, COPY_AS_RGBA8 + 1);
    if (feature == SCENE_COPY_STEP) copying.halves = true;
    if (feature == SCENE_COPY_FILTER) {
        memcpy(copying.filter, (uint8_t[]){8, 8, 10, 12, 10, 8, 8}, sizeof copying.filter);
        copying.gamma = draw_below(d, 3);
    }
    show_copy(d, g, copying);
}

static void indirect(draw *d, gx *g, scene_rule feature)
{
    const float strength = between(d, 0.004F, 0.02F);
    const bool bump = feature == SCENE_BUMP_ALPHA;
    texture(d, g, 1, PLAIN);
    texture(d, g, 0, (gx_image){.format = FORMAT_RGBA8, GX_TILED});
    gx_tev(g, GX_NO_STAGES);
    gx_indirect_stage(g, 0, (indirect_stage){.map = 1});
    gx_indirect_matrix(g, 0, (float[]){0, strength, 0, 0, 0, strength});
    gx_stage(g, (gx_step){{{CC_ZERO, CC_TEXEL, bump ? CC_RASTER_A : CC_ONE, CC_ZERO}},
                          {ALPHA_OF(CA_ZERO)},
                          true,
                          .raster = bump ? RASTER_BUMP_FULL : 0,
                          .indirect = {.bias = 7, .matrix = 1, .bump = bump ? 2 : 0}});
    gx_rectangle(g, 4, 2, 40, 32, 0.5F);
}

static void fogged(draw *d, gx *g, scene_rule feature)
{
    const unsigned law = feature == SCENE_FOG ? FOG_LINEAR : FOG_EXP + draw_below(d, 4);
    gx_camera(g, XYZ(0, 1, 0), XYZ(0, 0, -3), 50);
    gx_fog(g, law, 2, 12, any_colour(d));
    ground(d, g, PLAIN);
}

static void mixed(draw *d, gx *g, scene_rule feature)
{
    const unsigned a = draw_below(d, 6), b = draw_below(d, 16);
    if (feature != SCENE_LOGIC) shaded(d, g);
    if (feature == SCENE_BLEND) gx_blend(g, a, 1 + b % 5);
    if (feature == SCENE_BLEND_STEP) gx_subtract(g);
    if (feature == SCENE_LOGIC) gx_logic(g, b);
    if (feature == SCENE_DITHER) gx_dither(g, true);
    if (feature == SCENE_STORED_ALPHA) gx_constant_alpha(g, true, (uint8_t)(17 * b));
    if (feature == SCENE_STORED_ALPHA) gx_blend(g, FACTOR_STORED_ALPHA, FACTOR_NOT_STORED_ALPHA);
    if (feature == SCENE_MASKS) gx_masks(g, b % 2, b % 2 == 0);
    if (feature == SCENE_ALPHA_TEST)
        gx_alpha_test(g,
                      (tev_alpha_test){{(uint8_t)(1 + a), TEST_ALWAYS}, {(uint8_t)(64 + 8 * b)}});
    if (feature == SCENE_DEPTH_MODE) gx_depth(g, true, b % 8, b >= 8);
    if (feature == SCENE_DEPTH_FREEZE) gx_bp_field(g, BP_MODE, 19, 1, 1);
    if (feature == SCENE_LOGIC) gx_plain(g, any_colour(d));
    triangles(d, g, GX_TRIANGLES, 9);
}

static void fetched(draw *d, gx *g, scene_rule feature)
{
    cp_attribute *attribute = g->format.attribute;
    if (feature == SCENE_DISPLAY_LIST) gx_list_begin(g);
    if (feature == SCENE_INDEXED_VERTEX)
        attribute[VA_POSITION].source = (uint8_t)(VA_INDEX8 + draw_below(d, 2));
    if (feature == SCENE_INDEXED_VERTEX)
        attribute[VA_COLOUR].source = (uint8_t)(VA_INDEX8 + draw_below(d, 2));
    if (feature == SCENE_VERTEX_FORMAT)
        attribute[VA_POSITION] =
            (cp_attribute){VA_DIRECT, 1, VA_S16, (uint8_t)(3 + draw_below(d, 7))};
    if (feature == SCENE_VERTEX_FORMAT) attribute[VA_COLOUR].type = (uint8_t)draw_below(d, 6);
    if (feature == SCENE_VERTEX_MATRIX || feature == SCENE_INDEXED_LOAD) {
        const float moved[] = {1, 0, 0, between(d, -8, 8), 0, 1, 0, 4, 0, 0, 1, 0};
        gx_load_model(g, 0);
        if (feature == SCENE_INDEXED_LOAD) gx_xf_indexed(g, draw_below(d, 4), 12, moved, 12);
        if (feature == SCENE_VERTEX_MATRIX) gx_xf_singles(g, 12, moved, 12);
        g->format.matrices = 1;
    }
    g->table = draw_below(d, 8);
    shaded(d, g);
    if (feature == SCENE_DISPLAY_LIST) gx_call(g, gx_list_end(g));
}

static void set_up(draw *d, gx *g, scene_rule feature)
{
    static const uint8_t primitives[] = {GX_TRIANGLES, GX_STRIP, GX_FAN};
    const int x = 2 + (int)draw_below(d, 16), y = 2 + (int)draw_below(d, 12);
    unsigned primitive = DRAW_FROM(d, primitives);
    if (feature == SCENE_VIEWPORT) gx_viewport(g, (float)x, (float)y, 24, 20);
    if (feature == SCENE_VIEWPORT || feature == SCENE_SCISSOR) gx_scissor(g, x, y, 24, 20);
    if (feature == SCENE_LINES) primitive = x % 2 ? GX_LINES : GX_LINE_STRIP;
    if (feature == SCENE_POINTS) primitive = GX_POINTS;
    if (primitive >= GX_LINES) gx_sizes(g, 24 + 2 * (unsigned)x, 30 + 2 * (unsigned)y);
    if (feature == SCENE_FLAT) gx_bp_field(g, BP_MODE, 8, 1, 1);
    if (feature == SCENE_CULL) gx_cull(g, 1 + (unsigned)x % 2);
    if (feature != SCENE_TRIANGLES) gx_vertex_colours(g);
    triangles(d, g, primitive, 6);
}

static void lit(draw *d, gx *g, scene_rule feature)
{
    const float x = between(d, -4, 4);
    const uint32_t material = any_colour(d) | 0x404040FF;
    if (feature == SCENE_CLIPPING) g->near = between(d, 2.5F, 3);
    view(d, g);
    gx_light(g, 0, XYZ(x, 3, 3), any_colour(d) | 0x80808000);
    if (feature == SCENE_SPOT) gx_aim(g, 0, XYZ(0, 0, 0), 30);
    if (feature == SCENE_SPOT) gx_falloff(g, 0, 0.5F, 0.0625F, 0.015625F);
    gx_lit(g, material, 0x202020FF, 1);
    if (feature == SCENE_SPECULAR) {
        gx_highlight(g, 5, XYZ(x, 3, 3), 8, 0xFFFFFFFF);
        gx_channel(g, 1, LIT_ON | LIT_SPECULAR | LIT_BY(1 << 5), 0xFFFFFFFF, 0);
        gx_add_highlights(g);
    }
    if (feature == SCENE_TOON) {
        gx_texgen(g, 0, TEXGEN_COLOUR0 | FROM_ROW(ROW_COLOUR), GX_IDENTITY);
        texture(d, g, 0, PLAIN);
    }
    if (feature == SCENE_EMBOSS) {
        texture(d, g, 0, PLAIN);
        gx_texgen(g, 1, EMBOSS(0, 0) | FROM_ROW(ROW_COORDINATE), GX_IDENTITY);
        gx_stage(
            g, (gx_step){{{CC_PREV, CC_TEXEL, CC_HALF, CC_ZERO}}, {ALPHA_OF(CA_PREV)}, true, 0, 1});
    }
    if (feature == SCENE_CLIPPING && draw_one_in(d, 3)) gx_load_xf(g, XF_CLIP_OFF, 1);
    if (feature == SCENE_CLIPPING) gx_scale(g, XYZ(1.25, 1.25, 1.25));
    solid(d, g);
}

static void generated(draw *d, gx *g, scene_rule feature)
{
    const float q = feature == SCENE_PROJECTED && d->index / SCENE_SAMPLES % 4 == 3 ? 0 : 1;
    const gx_matrix halves = {{{0.5F, 0, 0, 0.5F},
                               {0, -0.5F, 0, 0.5F},
                               {0, 0, feature == SCENE_PROJECTED ? q / 4 : 0, q}}};
    const uint32_t texgen =
        TEXGEN_ABC1 | FROM_ROW(draw_below(d, 2)) | (feature == SCENE_GENERATED ? 0 : TEXGEN_STQ);
    view(d, g);
    gx_texgen(g, 0, texgen, feature == SCENE_DUAL ? GX_IDENTITY : halves);
    if (feature == SCENE_DUAL) gx_dual(g, 0, halves, draw_one_in(d, 2));
    texture(d, g, 0, (gx_image){.format = FORMAT_RGBA8, GX_SMOOTH});
    solid(d, g);
}

/* Each level has its own colour. */
static uint32_t level_texel(unsigned x, unsigned y, unsigned level)
{
    static const uint32_t colours[] = {0xFF2020FF, 0x20FF20FF, 0x2020FFFF, 0xFFFF20FF, 0x20FFFFFF};
    return colours[level] - ((x ^ y) & 1) * 0x20202000;
}

static void sampled(draw *d, gx *g, scene_rule feature)
{
    gx_image image = PLAIN;
    const uint32_t choice = draw_below(d, 6);
    if (feature == SCENE_LOD_BIAS || feature == SCENE_MIP_MAPS) {
        const float bias = feature == SCENE_MIP_MAPS ? 0.0F : choice < 3 ? 2.0F : -2.0F;
        ground(
            d, g,
            (gx_image){
                .texel = level_texel, .levels = 5, GX_SMOOTH, .mip = 1 + choice % 2, .bias = bias});
        return;
    }
    if (feature == SCENE_TWO_FILTERS) image.minify_linear = choice % 2;
    if (feature == SCENE_TWO_FILTERS || feature == SCENE_BILINEAR)
        image.magnify_linear = !image.minify_linear;
    if (feature == SCENE_BILINEAR) image.minify_linear = true;
    if (feature == SCENE_PALETTE)
        image = (gx_image){.format = FORMAT_C4 + choice % 3, .palette_format = 1 + choice / 3};
    if (feature == SCENE_CMPR) image.format = FORMAT_CMPR;
    if (feature == SCENE_TEXTURE_FORMAT) image.format = choice;
    if (feature == SCENE_MIRROR) image.wrap[choice % 2] = WRAP_MIRROR;
    if (feature == SCENE_MIRROR) g->repeats = 2.5F;
    if (feature == SCENE_DEPTH_TEXTURE)
        gx_depth_texture(g, (depth_texture){DEPTH_TEXTURE_REPLACE, DEPTH_TEXEL_24});
    if (feature == SCENE_DEPTH_TEXTURE) shaded(d, g);
    if (feature == SCENE_TEXTURE && choice % 2) {
        g->own_scales = 1;
        gx_load_bp(g, BP_COORDINATE_SCALE, 2 + choice / 2);
        gx_load_bp(g, BP_COORDINATE_SCALE + 1, 12);
    }
    panel(d, g, image);
}

static void staged(draw *d, gx *g, scene_rule feature)
{
    const uint8_t map = (uint8_t)(feature == SCENE_UPPER_MAPS     ? 4 + draw_below(d, 4)
                                  : feature == SCENE_MULTITEXTURE ? 1 + draw_below(d, 3)
                                                                  : 0);
    gx_step step = {{{CC_PREV, map ? CC_TEXEL : CC_RASTER, CC_KONST, CC_ZERO}, .konst = 4},
                    {{CA_ZERO, CA_PREV, CA_RASTER, CA_ZERO}},
                    map != 0,
                    map};
    for (unsigned k = 0; k < 2; k++) texture(d, g, k ? 0 : map, PLAIN);
    if (map > 4) texture(d, g, map - 4U, PLAIN);
    if (feature == SCENE_TEV_COMPARE)
        step.colour = (gx_lane){
            {CC_PREV, CC_RASTER, CC_HALF, CC_ZERO}, (uint8_t)draw_below(d, 4), BIAS_COMPARE};
    if (feature == SCENE_TEV_SWAP) step.raster_swap = 1;
    if (feature == SCENE_TEV_SWAP) gx_swap(g, 1, draw_one_in(d, 2) ? "bgra" : "gbar");
    gx_stage(g, step);
    shaded(d, g);
}

typedef struct {
    void (*make)(draw *d, gx *g, scene_rule feature);
    uint8_t features[12]; /* a 0 ends them */
} family;

static const family families[] = {
    {copies, {SCENE_DEPTH_COPY, SCENE_COPY_FILTER, SCENE_COPY_CLEAR, SCENE_COPY, SCENE_COPY_STEP}},
    {indirect, {SCENE_BUMP_ALPHA, SCENE_INDIRECT}},
    {fogged, {SCENE_CURVED_FOG, SCENE_FOG}},
    {mixed,
     {SCENE_DEPTH_FREEZE, SCENE_LOGIC, SCENE_DITHER, SCENE_STORED_ALPHA, SCENE_MASKS,
      SCENE_ALPHA_TEST, SCENE_BLEND, SCENE_BLEND_STEP, SCENE_SIX_BITS, SCENE_DEPTH_MODE}},
    {fetched,
     {SCENE_DISPLAY_LIST, SCENE_INDEXED_LOAD, SCENE_VERTEX_MATRIX, SCENE_INDEXED_VERTEX,
      SCENE_VERTEX_FORMAT}},
    {set_up,
     {SCENE_VIEWPORT, SCENE_SCISSOR, SCENE_LINES, SCENE_POINTS, SCENE_FLAT, SCENE_CULL,
      SCENE_SHADING, SCENE_TRIANGLES}},
    {lit, {SCENE_EMBOSS, SCENE_TOON, SCENE_SPECULAR, SCENE_SPOT, SCENE_CLIPPING, SCENE_LIGHTING}},
    {generated, {SCENE_DUAL, SCENE_PROJECTED, SCENE_GENERATED}},
    {sampled,
     {SCENE_DEPTH_TEXTURE, SCENE_LOD_BIAS, SCENE_MIP_MAPS, SCENE_TWO_FILTERS, SCENE_PALETTE,
      SCENE_CMPR, SCENE_MIRROR, SCENE_TEXTURE_FORMAT, SCENE_BILINEAR, SCENE_TEXTURE}},
    {staged,
     {SCENE_UPPER_MAPS, SCENE_MULTITEXTURE, SCENE_TEV_COMPARE, SCENE_TEV_SWAP, SCENE_TEV_STAGES}},
};

void scene_generate(draw *d, side *in)
{
    const family *f = families;
    unsigned turn = (unsigned)(d->index % SCENE_SAMPLES);
    for (; turn >= strlen((const char *)f->features); f++)
        turn -= (unsigned)strlen((const char *)f->features);
    const scene_rule feature = f->features[turn];
    gx *g = gx_begin(d->memory, WIDTH, HEIGHT);
    if (feature == SCENE_DITHER || feature == SCENE_STORED_ALPHA || feature == SCENE_MASKS ||
        feature == SCENE_SIX_BITS)
        gx_pixel_format(g, EFB_RGBA6);
    gx_clear(g, any_colour(d));
    f->make(d, g, feature);
    gx_finish(g, in);
}
