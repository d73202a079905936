/* flipper.tev: what the gallery's pictures are made of. Their captions are in the header. */
#include "suites/flipper/tev_gallery.h"

#include "suites/flipper/art.h"

static void build(side *in, void (*program)(tev_state *), artist *texel, artist *raster,
                  arena *memory)
{
    tev_state tev = tev_start();
    tev.stage_count = 0;
    program(&tev);
    in->list[IN_WRITES] = tev_encode(&tev, memory);
    in->list[IN_TEXEL] = art_image(texel, memory);
    in->list[IN_RASTER] = art_image(raster, memory);
}

#define PICTURE(id, texel, raster)                                          \
    static void program_##id(tev_state *tev);                               \
    const char *tev_picture_##id(side *in, unsigned variant, arena *memory) \
    {                                                                       \
        (void)variant;                                                      \
        build(in, program_##id, texel, raster, memory);                     \
        return NULL;                                                        \
    }                                                                       \
    static void program_##id(tev_state *tev)

static void set_colour(int16_t colour[CHANNELS], uint32_t pixel)
{
    for (unsigned channel = 0; channel < CHANNELS; channel++)
        colour[channel] = (int16_t)channel_of(pixel, channel);
}

/* Adds a stage, d + lerp(a, b, c), clamped. Its alpha is opaque, from register C2. */
static tev_stage *stage(tev_state *tev, uint8_t a, uint8_t b, uint8_t c, uint8_t d)
{
    tev_stage *added = &tev->stages[tev->stage_count++];
    *added = (tev_stage){.colour = {{a, b, c, d}, .clamp = 1},
                         .alpha = {{CA_ZERO, CA_ZERO, CA_ZERO, CA_C2}, .clamp = 1}};
    tev->registers[TEV_C2][ALPHA] = 255;
    return added;
}

static tev_stage *pass(tev_state *tev, uint8_t d)
{
    return stage(tev, CC_ZERO, CC_ZERO, CC_ZERO, d);
}

static tev_stage *sum(tev_state *tev, uint8_t d, uint8_t a)
{
    return stage(tev, a, CC_ZERO, CC_ZERO, d);
}

static tev_stage *product(tev_state *tev, uint8_t b, uint8_t c)
{
    return stage(tev, CC_ZERO, b, c, CC_ZERO);
}

static tev_stage *comparing(tev_stage *added, uint8_t width)
{
    added->colour.bias = BIAS_COMPARE;
    added->colour.scale = width;
    return added;
}

/* Fills a swap table from letters, such as "bgra", and returns its number. */
static uint8_t table(tev_state *tev, uint8_t number, const char *order)
{
    static const char letters[] = "rgba";
    for (unsigned channel = 0; channel < CHANNELS; channel++) {
        tev->swap[number][channel] = (uint8_t)(strchr(letters, order[channel]) - letters);
    }
    return number;
}

PICTURE(replace, art_sunset, art_corners) { pass(tev, CC_TEXEL); }

PICTURE(pass_colour, art_bricks, art_corners) { pass(tev, CC_RASTER); }

PICTURE(modulate, art_bricks, art_lamps) { product(tev, CC_TEXEL, CC_RASTER); }

PICTURE(decal, art_flower, art_sky) { stage(tev, CC_RASTER, CC_TEXEL, CC_TEXEL_A, CC_ZERO); }

PICTURE(blend, art_clouds, art_sky)
{
    set_colour(tev->registers[TEV_C0], 0xFFFFFF00);
    stage(tev, CC_RASTER, CC_C0, CC_TEXEL, CC_ZERO);
}

PICTURE(cross_fade, art_sunset, art_ramp)
{
    set_colour(tev->registers[TEV_C0], 0x00384000);
    stage(tev, CC_C0, CC_TEXEL, CC_RASTER_A, CC_ZERO);
}

PICTURE(add, art_wood, art_lamps) { sum(tev, CC_RASTER, CC_TEXEL); }

PICTURE(negative, art_sunset, art_ramp)
{
    set_colour(tev->registers[TEV_C0], 0xFFFFFF00);
    sum(tev, CC_C0, CC_TEXEL)->colour.sub = 1;
}

PICTURE(double_modulate, art_bricks, art_glow)
{
    product(tev, CC_TEXEL, CC_RASTER)->colour.scale = SCALE_TWO;
}

PICTURE(add_signed, art_clouds, art_corners)
{
    sum(tev, CC_RASTER, CC_TEXEL)->colour.bias = BIAS_MINUS;
}

PICTURE(contrast, art_clouds, art_ramp)
{
    tev_lane *colour = &sum(tev, CC_ZERO, CC_TEXEL)->colour;
    colour->bias = BIAS_MINUS;
    colour->scale = SCALE_FOUR;
}

PICTURE(wrapped, art_sky, art_glow)
{
    tev_lane *colour = &product(tev, CC_TEXEL, CC_RASTER)->colour;
    colour->scale = SCALE_FOUR;
    colour->clamp = 0;
}

PICTURE(specular, art_planet, art_ball)
{
    product(tev, CC_TEXEL, CC_RASTER);
    sum(tev, CC_PREV, CC_RASTER_A);
}

PICTURE(gloss_map, art_planet, art_ball)
{
    tev_lane *highlight = &product(tev, CC_RASTER_A, CC_TEXEL_A)->colour;
    highlight->destination = TEV_C1;
    highlight->scale = SCALE_TWO;
    product(tev, CC_TEXEL, CC_RASTER);
    sum(tev, CC_PREV, CC_C1);
}

PICTURE(signed_register, art_flower, art_corners)
{
    tev_lane *lowered = &stage(tev, CC_RASTER, CC_TEXEL, CC_TEXEL_A, CC_ZERO)->colour;
    lowered->bias = BIAS_MINUS;
    lowered->clamp = 0;
    lowered->destination = TEV_C0;
    sum(tev, CC_C0, CC_HALF);
}

PICTURE(konst_tint, art_sunset, art_ramp)
{
    set_colour(tev->konst[1], 0x60FFE000);
    product(tev, CC_TEXEL, CC_KONST)->colour.konst = KONST_COLOURS + 1;
}

PICTURE(konst_fraction, art_bricks, art_corners)
{
    stage(tev, CC_TEXEL, CC_RASTER, CC_KONST, CC_ZERO)->colour.konst = 5;
}

PICTURE(konst_duotone, art_clouds, art_ramp)
{
    set_colour(tev->konst[0], 0x10186000);
    set_colour(tev->konst[2], 0xFFC04000);
    pass(tev, CC_KONST)->colour.konst = KONST_COLOURS;
    stage(tev, CC_PREV, CC_KONST, CC_TEXEL, CC_ZERO)->colour.konst = KONST_COLOURS + 2;
}

PICTURE(swap_red_blue, art_sunset, art_ramp)
{
    pass(tev, CC_TEXEL)->texel_swap = table(tev, 1, "bgra");
}

PICTURE(swap_both, art_wheel, art_lamps)
{
    tev_stage *lit = product(tev, CC_TEXEL, CC_RASTER);
    lit->texel_swap = table(tev, 2, "gbra");
    lit->raster_swap = table(tev, 3, "rrra");
}

PICTURE(sepia, art_sunset, art_ramp)
{
    static const char *const spreads[] = {"rrra", "ggga", "bbba"};
    set_colour(tev->konst[0], 0x4D961D00);
    set_colour(tev->konst[1], 0xB88C5800);
    for (unsigned channel = RED; channel <= BLUE; channel++) {
        tev_stage *weighed = stage(tev, CC_ZERO, CC_TEXEL, CC_KONST, channel ? CC_PREV : CC_ZERO);
        weighed->texel_swap = table(tev, (uint8_t)(channel + 1), spreads[channel]);
        weighed->colour.konst = (uint8_t)(KONST_CHANNELS + 4 * channel);
    }
    tev_lane *tint = &product(tev, CC_PREV, CC_KONST)->colour;
    tint->konst = KONST_COLOURS + 1;
    tint->scale = SCALE_TWO;
}

PICTURE(toon, art_sky, art_ball)
{
    static const uint8_t thresholds[] = {7, 4, 1}; /* 32, 128 and 223 */
    set_colour(tev->registers[TEV_C0], 0x50381000);
    set_colour(tev->registers[TEV_C1], 0x20183000);
    for (size_t i = 0; i < COUNT_OF(thresholds); i++) {
        comparing(stage(tev, CC_RASTER, CC_KONST, CC_C0, i ? CC_PREV : CC_C1), COMPARE_R8)
            ->colour.konst = thresholds[i];
    }
}

PICTURE(compare_each, art_clouds, art_corners)
{
    comparing(stage(tev, CC_RASTER, CC_TEXEL, CC_ONE, CC_ZERO), COMPARE_EACH);
}

PICTURE(compare_wide, art_plane, art_sky)
{
    set_colour(tev->registers[TEV_C0], 0x80820000);
    set_colour(tev->registers[TEV_C1], 0xE0A00000);
    product(tev, CC_RASTER, CC_HALF);
    comparing(stage(tev, CC_TEXEL, CC_C0, CC_C1, CC_PREV), COMPARE_GR16);
}

PICTURE(colour_key, art_wheel, art_sky)
{
    set_colour(tev->registers[TEV_C0], 0x30303000);
    comparing(stage(tev, CC_TEXEL, CC_C0, CC_ONE, CC_ZERO), COMPARE_BGR24)->colour.sub = 1;
    stage(tev, CC_TEXEL, CC_RASTER, CC_PREV, CC_ZERO);
}

PICTURE(cutout, art_flower, art_sky)
{
    pass(tev, CC_TEXEL)->alpha.input[INPUT_D] = CA_TEXEL;
    tev->test = (tev_alpha_test){{TEST_GREATER | TEST_EQUAL, TEST_ALWAYS}, {128, 0}, JOIN_AND};
}

PICTURE(alpha_band, art_bricks, art_glow)
{
    pass(tev, CC_TEXEL)->alpha.input[INPUT_D] = CA_RASTER;
    tev->test = (tev_alpha_test){{TEST_GREATER, TEST_LESS}, {80, 170}, JOIN_AND};
}

PICTURE(alpha_xor, art_bricks, art_glow)
{
    program_alpha_band(tev);
    tev->test.join = JOIN_XOR;
}

PICTURE(dissolve, art_clouds, art_ramp)
{
    set_colour(tev->registers[TEV_C0], 0xC0200000);
    set_colour(tev->registers[TEV_C1], 0xFFE06000);
    stage(tev, CC_C0, CC_C1, CC_TEXEL, CC_ZERO)->alpha = (tev_lane){
        {CA_TEXEL, CA_ZERO, CA_ZERO, CA_RASTER}, SCALE_TWO, BIAS_PLUS, .sub = 1, .clamp = 1};
    tev->test = (tev_alpha_test){{TEST_GREATER, TEST_NEVER}, {240, 0}, JOIN_OR};
}

PICTURE(contours, art_clouds, art_ramp)
{
    set_colour(tev->registers[TEV_C0], 0x1C180400);
    set_colour(tev->registers[TEV_C1], 0x10306800);
    for (unsigned level = 0; level < TEV_STAGES / 2; level++) {
        tev_lane *threshold = &pass(tev, CC_KONST)->colour;
        threshold->konst = (uint8_t)level;
        threshold->destination = TEV_C2;
        comparing(stage(tev, CC_TEXEL, CC_C2, CC_C0, level ? CC_PREV : CC_C1), COMPARE_R8);
    }
}

/* The logistic map, x = 4 r x (1 - x), with r from the raster and the first x from the texel. */
PICTURE(logistic, art_glow, art_corners)
{
    stage(tev, CC_HALF, CC_ONE, CC_RASTER, CC_ZERO)->colour.destination = TEV_C0;
    pass(tev, CC_TEXEL);
    while (tev->stage_count < TEV_STAGES) {
        stage(tev, CC_PREV, CC_ZERO, CC_PREV, CC_ZERO)->colour.scale = SCALE_FOUR;
        product(tev, CC_PREV, CC_C0);
    }
}

const char *tev_picture_masked_write(side *in, unsigned variant, arena *memory)
{
    static const uint32_t doubling[] = {0xFE300000, 0xC010FFFF};
    tev_picture_modulate(in, variant, memory);
    const list before = in->list[IN_WRITES];
    uint32_t *word = list_new(&in->list[IN_WRITES], memory, before.count + COUNT_OF(doubling));
    memcpy(word, before.word, before.count * sizeof *word);
    memcpy(word + before.count, doubling, sizeof doubling);
    return NULL;
}
