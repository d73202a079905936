/* XF's registers in words, for flipper.xf and flipper.scene. */
#include "suites/flipper/scene.h"

static void describe_control(const flipper_xf *xf, unsigned channel, uint32_t control, buffer *text)
{
    static const char *const diffuse[] = {"", ", signed diffuse", ", diffuse",
                                          ", reserved diffuse"};
    static const char *const attenuation[] = {"", ", specular", "", ", spot"};
    const unsigned lights = xf_lights_of(control);
    if (control & LIT_VERTEX_MATERIAL) buffer_puts(text, "vertex");
    if (!(control & LIT_VERTEX_MATERIAL))
        buffer_printf(text, "%08X", xf_word(xf, XF_MATERIAL + channel));
    if (!(control & LIT_ON)) return;
    if (control & LIT_VERTEX_AMBIENT) buffer_puts(text, " x (vertex");
    if (!(control & LIT_VERTEX_AMBIENT))
        buffer_printf(text, " x (%08X", xf_word(xf, XF_AMBIENT + channel));
    for (unsigned k = 0; k < 8; k++) {
        if (lights >> k & 1) buffer_printf(text, " + light %u", k);
    }
    buffer_puts(text, ")");
    if (lights)
        buffer_printf(text, "%s%s", diffuse[bp_bits(control, 7, 2)],
                      attenuation[bp_bits(control, 9, 2)]);
}

void xf_describe_channels(const flipper_xf *xf, const char *before, buffer *text)
{
    for (unsigned channel = 0; channel < MIN(xf_word(xf, XF_CHANNEL_COUNT), 2); channel++) {
        const uint32_t colour = xf_word(xf, XF_COLOUR_CONTROL + channel),
                       alpha = xf_word(xf, XF_ALPHA_CONTROL + channel);
        buffer_printf(text, "%schannel %u: ", before, channel);
        describe_control(xf, channel, colour, text);
        if (alpha == colour) continue;
        buffer_puts(text, "; alpha ");
        describe_control(xf, channel, alpha, text);
    }
}

static void describe_regular(const flipper_xf *xf, unsigned k, uint32_t texgen, buffer *text)
{
    static const char *const rows[] = {"position", "normal", "colours", "tangent", "binormal"};
    const uint32_t row = bp_bits(texgen, 7, 5), dual = xf_word(xf, XF_DUALS + k);
    if (row < ROW_COORDINATE) buffer_puts(text, rows[row]);
    if (row >= ROW_COORDINATE) buffer_printf(text, "coordinate %u", row - ROW_COORDINATE);
    buffer_printf(text, " as %s, to %s by matrix %u", texgen & TEXGEN_ABC1 ? "ABC1" : "AB11",
                  texgen & TEXGEN_STQ ? "STQ" : "ST", xf_matrix_row(xf, &(cp_vertex){0}, 1 + k));
    if (xf_word(xf, XF_DUAL_ON) & 1)
        buffer_printf(text, "%s, then dual matrix %u", dual & DUAL_NORMALISE ? ", normalised" : "",
                      dual & 63);
}

void xf_describe_texgens(const flipper_xf *xf, const char *before, buffer *text)
{
    for (unsigned k = 0; k < MIN(xf_word(xf, XF_TEXGEN_COUNT), COORDINATES); k++) {
        const uint32_t texgen = xf_word(xf, XF_TEXGENS + k), type = texgen & TEXGEN_TYPE;
        buffer_printf(text, "%stexgen %u: ", before, k);
        if (!type) describe_regular(xf, k, texgen, text);
        if (type == TEXGEN_EMBOSS)
            buffer_printf(text, "texgen %u embossed by light %u", bp_bits(texgen, 12, 3),
                          bp_bits(texgen, 15, 3));
        if (type > TEXGEN_EMBOSS) buffer_printf(text, "from channel %u", (type >> 4) - 2);
    }
}
