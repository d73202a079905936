/* From BP words to what shading needs. */
#include "models/flipper/shade.h"

static uint8_t field(uint32_t word, unsigned low, unsigned count)
{
    return (uint8_t)bp_bits(word, low, count);
}

static shade_source decode_source(const flipper_bp *bp, unsigned n)
{
    const uint32_t order = bp->word[BP_TREF + n / 2] >> 12 * (n % 2);
    const uint32_t command = bp->word[BP_INDIRECT_COMMANDS + n];
    return (shade_source){.map = field(order, 0, 3),
                          .coordinate = field(order, 3, 3),
                          .textured = field(order, 6, 1),
                          .raster = field(order, 7, 3),
                          .indirect = {.stage = field(command, 0, 2),
                                       .format = field(command, 2, 2),
                                       .bias = field(command, 4, 3),
                                       .bump = field(command, 7, 2),
                                       .matrix = field(command, 9, 2),
                                       .kind = field(command, 11, 2),
                                       .wrap = {field(command, 13, 3), field(command, 16, 3)},
                                       .unmodified_lod = field(command, 19, 1),
                                       .add_previous = field(command, 20, 1)}};
}

static indirect_stage decode_indirect_stage(const flipper_bp *bp, unsigned k)
{
    const uint32_t order = bp->word[BP_INDIRECT_ORDER] >> 6 * k;
    const uint32_t shifts = bp->word[BP_INDIRECT_SHIFTS + k / 2] >> 8 * (k % 2);
    return (indirect_stage){
        field(order, 0, 3), field(order, 3, 3), {field(shifts, 0, 4), field(shifts, 4, 4)}};
}

static indirect_matrix decode_matrix(const uint32_t words[3])
{
    indirect_matrix matrix = {0};
    for (unsigned k = 0; k < 3; k++) {
        matrix.row[0][k] = bp_signed(words[k], 0, 11);
        matrix.row[1][k] = bp_signed(words[k], 11, 11);
        matrix.scale |= field(words[k], 22, 2) << 2 * k;
    }
    return matrix;
}

static void use_lookup(shade_state *shade, unsigned map, unsigned number)
{
    const uint8_t coordinate = (uint8_t)(1U << shade_coordinate(shade, number));
    shade->used_maps |= (uint8_t)(1U << map);
    shade->used_places |= coordinate;
    if (sampler_needs_slopes(&shade->maps[map])) shade->used_slopes |= coordinate;
}

static void find_uses(shade_state *shade)
{
    for (unsigned k = 0; k < shade->indirect_count; k++) {
        use_lookup(shade, shade->indirect[k].map, shade->indirect[k].coordinate);
    }
    for (unsigned n = 0; n < shade->tev.stage_count; n++) {
        const shade_source source = shade->sources[n];
        if (source.raster < SHADE_COLOURS) shade->used_colours |= (uint8_t)(1U << source.raster);
        if (!shade_moves(shade, n)) continue;
        shade->used_places |= (uint8_t)(1U << shade_coordinate(shade, source.coordinate));
        if (source.textured) use_lookup(shade, source.map, source.coordinate);
    }
}

static unsigned at_most(unsigned count, unsigned most) { return count < most ? count : most; }

void shade_decode(shade_state *shade, const flipper_bp *bp)
{
    const uint32_t mode = bp->word[BP_MODE], *depth = &bp->word[BP_DEPTH_TEXTURE];
    const unsigned coordinates = at_most(field(mode, 0, 4), SHADE_COORDINATES);
    *shade = (shade_state){.tev = tev_decode(bp),
                           .coordinate_count = coordinates,
                           .indirect_count =
                               at_most(field(mode, 16, 3), coordinates ? INDIRECT_STAGES : 0),
                           .depth_texture = {.op = field(depth[1], 2, 2),
                                             .type = field(depth[1], 0, 2),
                                             .bias = depth[0]},
                           .fog = fog_decode(bp)};
    for (unsigned n = 0; n < shade->tev.stage_count; n++) shade->sources[n] = decode_source(bp, n);
    for (unsigned k = 0; k < INDIRECT_STAGES; k++)
        shade->indirect[k] = decode_indirect_stage(bp, k);
    for (unsigned m = 0; m < INDIRECT_MATRICES; m++) {
        shade->matrices[m] = decode_matrix(&bp->word[BP_INDIRECT_MATRICES + 3 * m]);
    }
    for (unsigned k = 0; k < SAMPLER_MAPS; k++) shade->maps[k] = sampler_decode(bp, k);
    find_uses(shade);
}

size_t shade_texel_count(const shade_state *shade)
{
    size_t count = 0;
    for (unsigned k = 0; k < SAMPLER_MAPS; k++) {
        if (shade->used_maps >> k & 1) count += sampler_texel_count(&shade->maps[k]);
    }
    return count;
}

void shade_load(shade_state *shade, texture_memory memory, texture_memory palettes,
                uint32_t *storage)
{
    for (unsigned k = 0; k < SAMPLER_MAPS; k++) {
        if (!(shade->used_maps >> k & 1)) continue;
        sampler_load(&shade->maps[k], memory, palettes, storage);
        storage += sampler_texel_count(&shade->maps[k]);
    }
}
