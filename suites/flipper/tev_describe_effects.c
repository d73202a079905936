/* flipper.tev: TREF, indirect texturing, depth textures and fog, in words. */
#include "suites/flipper/tev.h"

static void describe_offset(indirect_command command, buffer *text)
{
    static const char *const kinds[] = {"through", "times S, scaled as", "times T, scaled as",
                                        "of a reserved kind, by"};
    buffer_printf(text, "\n    moved by indirect stage %u, %d bits, %s matrix %u", command.stage,
                  8 - indirect_dropped_bits(command), kinds[command.kind], command.matrix - 1U);
    if (command.bias) buffer_puts(text, ", with a bias on ");
    for (unsigned k = 0; k < 3; k++) {
        if (command.bias >> k & 1) buffer_add(text, &"STU"[k], 1);
    }
}

void tev_describe_source(const shade_state *shade, unsigned n, buffer *text)
{
    static const char *const rasters[] = {"",
                                          "colour channel 1",
                                          "zero (code 2)",
                                          "zero (code 3)",
                                          "zero (code 4)",
                                          "the bump alpha",
                                          "the stretched bump alpha",
                                          "zero"};
    const shade_source source = shade->sources[n];
    const indirect_command command = source.indirect;
    if (!source.textured) buffer_puts(text, "\n    texture off");
    if (source.textured && (source.map || source.coordinate))
        buffer_printf(text, "\n    texel from map %u at coordinate %u", source.map,
                      source.coordinate);
    if (source.raster) buffer_printf(text, "\n    raster is %s", rasters[source.raster]);
    if (command.bump)
        buffer_printf(text, "\n    bump alpha from %c of indirect stage %u",
                      "STU"[command.bump - 1], command.stage);
    for (unsigned way = 0; way < 2; way++) {
        if (command.wrap[way])
            buffer_printf(text, "\n    %c wrapped at %d texels", "st"[way],
                          (indirect_wrap_mask(command.wrap[way]) + 1) / TEXEL);
    }
    if (command.matrix) describe_offset(command, text);
    if (command.add_previous) buffer_puts(text, "\n    plus the coordinate of the stage before");
}

static void describe_indirect(const shade_state *shade, buffer *text)
{
    unsigned used = 0;
    for (unsigned k = 0; k < shade->indirect_count; k++) {
        const indirect_stage stage = shade->indirect[k];
        buffer_printf(text, "\nindirect stage %u: map %u at coordinate %u / (%u, %u)", k, stage.map,
                      stage.coordinate, 1U << stage.shift[0], 1U << stage.shift[1]);
    }
    for (unsigned n = 0; n < shade->tev.stage_count; n++)
        used |= 1U << shade->sources[n].indirect.matrix;
    for (unsigned m = 0; m < INDIRECT_MATRICES; m++) {
        const indirect_matrix *matrix = &shade->matrices[m];
        const int32_t *s = matrix->row[0], *t = matrix->row[1];
        if (!(used >> (m + 1) & 1)) continue;
        buffer_printf(text, "\nmatrix %u: (%d, %d, %d; %d, %d, %d) / 1024, scale %d", m, s[0], s[1],
                      s[2], t[0], t[1], t[2], matrix->scale);
    }
}

static void describe_fog(const fog_state *fog, buffer *text)
{
    static const char *const laws[] = {"",
                                       "reserved (1)",
                                       "linear",
                                       "reserved (3)",
                                       "exponential",
                                       "squared exponential",
                                       "backward exponential",
                                       "backward squared exponential"};
    buffer_printf(text, "\n%s fog of (%u, %u, %u): A = %g, C = %g, ", laws[fog->law],
                  fog->colour[RED], fog->colour[GREEN], fog->colour[BLUE],
                  (double)fog_number(fog->a) / FOG_ONE, (double)fog_number(fog->c) / FOG_ONE);
    if (fog->orthographic) {
        buffer_puts(text, "orthographic");
    } else {
        buffer_printf(text, "B = 0x%06X with a shift of %u", fog->b_magnitude, fog->b_shift);
    }
    if (fog->ranged) buffer_printf(text, ", ranged about column %d", fog->centre);
}

void tev_describe_effects(const shade_state *shade, buffer *text)
{
    const depth_texture how = shade->depth_texture;
    describe_indirect(shade, text);
    if (how.op) {
        buffer_printf(text, "\ndepth %s %u bits of the last texel + 0x%06X",
                      how.op == DEPTH_TEXTURE_ADD ? "+=" : "=", 8 * (how.type + 1), how.bias);
    }
    if (shade->fog.law) describe_fog(&shade->fog, text);
}
