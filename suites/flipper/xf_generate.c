/* flipper.xf: random cases. Their numbers have few bits, so most sums are exact in any order. */
#include "suites/flipper/builder.h"
#include "suites/flipper/xf.h"

typedef struct {
    draw *d;
    uint32_t words[1024], count;
    uint32_t rows[2]; /* XF_MATRICES_A and B */
} making;

/* In 64ths of the range, and never 0 unless that is an end. */
static float between(draw *d, float least, float most)
{
    const float value = least + (most - least) * (float)draw_below(d, 65) / 64;
    return value == 0 && least < 0 ? most : value;
}

static void set(making *m, uint32_t address, uint32_t value)
{
    m->words[m->count++] = address;
    m->words[m->count++] = value;
}

static void set_singles(making *m, uint32_t address, const float *values, uint32_t count)
{
    m->words[m->count++] = (count - 1) << 16 | address;
    memcpy(m->words + m->count, values, count * sizeof *values);
    m->count += count;
}

static void set_any(making *m, uint32_t address, uint32_t count, float least, float most)
{
    float values[12];
    for (uint32_t i = 0; i < count; i++) values[i] = between(m->d, least, most);
    set_singles(m, address, values, count);
}

static list any_singles(draw *d, uint32_t count, float reach)
{
    list made;
    uint32_t *words = list_new(&made, d->memory, count);
    for (uint32_t i = 0; i < count; i++) words[i] = single_bits(between(d, -reach, reach));
    return made;
}

static void set_camera(making *m, bool plain, bool orthographic)
{
    const uint32_t row = draw_one_in(m->d, 2) ? 0 : 3 * draw_below(m->d, 10);
    float matrix[12] = {[0] = 1, [5] = 1, [10] = 1},
          viewport[] = {320, -240, DEPTH_MOST, 662, 582, DEPTH_MOST};
    for (unsigned i = 0; i < 12 && !plain; i++)
        matrix[i] = between(m->d, -1, 1) - (i == 11 ? 8.0F : 0.0F);
    m->rows[0] = row;
    set_singles(m, XF_MATRICES + 4 * row, matrix, 12);
    for (unsigned i = 0; i < 6 && !plain; i++) viewport[i] *= between(m->d, 0.5F, 1);
    set_singles(m, XF_VIEWPORT, viewport, 6);
    if (plain)
        set_singles(m, XF_PROJECTION,
                    (float[]){1, 0, 1, 0, orthographic ? 1 : -0.25F, orthographic ? 0 : -1.25F}, 6);
    if (!plain) set_any(m, XF_PROJECTION, 6, -2, 2);
    set(m, XF_IS_ORTHOGRAPHIC, orthographic);
}

/* Mostly a unit vector, in the bits that XF keeps. */
static void set_direction(making *m, uint32_t address)
{
    set_any(m, address, 3, -1, 1);
    if (draw_one_in(m->d, 8)) return;
    uint32_t *words = m->words + m->count - 3;
    const gx_vector v = gx_unit(XYZ(single_of(words[0]), single_of(words[1]), single_of(words[2])));
    memcpy(words, &v, sizeof v);
    for (unsigned i = 0; i < 3; i++) words[i] &= xf_kept_bits(address);
}

static void set_light(making *m, unsigned k)
{
    const uint32_t at = XF_LIGHTS + 16 * k;
    set(m, at + LIGHT_COLOUR, (uint32_t)draw_bits(m->d) & 0xBFBFBFBF);
    set_any(m, at + LIGHT_A, 3, -0.25F, 0.75F);
    set_singles(m, at + LIGHT_K, (float[]){0.5F, 0.0625F, between(m->d, 0, 0.0078125F)}, 3);
    set_any(m, at + LIGHT_POSITION, 3, -16, 16);
    set_direction(m, at + LIGHT_DIRECTION);
}

/* `kind` is 0 for no lights, or LIT_ON with their attenuation. */
static uint32_t any_control(draw *d, uint32_t kind, unsigned lights)
{
    uint32_t control = draw_below(d, 2) * LIT_VERTEX_MATERIAL;
    if (draw_one_in(d, 4)) control |= LIT_VERTEX_AMBIENT;
    if (!kind) return control | draw_below(d, 2) * LIT_ON;
    if ((kind & LIT_SPOT) != LIT_SPECULAR || draw_one_in(d, 16))
        control |= draw_below(d, 3) * LIT_SIGNED;
    return control | kind | LIT_BY(draw_one_in(d, 2) ? lights : lights & draw_below(d, 256));
}

static void set_channels(making *m, uint32_t kind, uint32_t count)
{
    unsigned lights = 0;
    for (unsigned n = kind ? 1 + draw_below(m->d, 3) : 0; n--;) lights |= 1U << draw_below(m->d, 8);
    if (kind) set_any(m, XF_NORMAL_MATRICES + 3 * (m->rows[0] & 31), 9, -2, 2);
    for (unsigned k = 0; k < 8; k++) {
        if (lights >> k & 1) set_light(m, k);
    }
    set(m, XF_CHANNEL_COUNT, count);
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t control = any_control(m->d, kind, lights);
        set(m, XF_AMBIENT + i, (uint32_t)draw_bits(m->d) & (kind ? 0x7F7F7F7F : UINT32_MAX));
        set(m, XF_MATERIAL + i, (uint32_t)draw_bits(m->d));
        set(m, XF_COLOUR_CONTROL + i, control);
        set(m, XF_ALPHA_CONTROL + i,
            draw_one_in(m->d, 3) ? any_control(m->d, kind, lights) : control);
    }
}

static uint32_t any_regular(making *m, unsigned k, bool dual)
{
    static const uint8_t rows[] = {
        ROW_POSITION, ROW_NORMAL, ROW_TANGENT, ROW_BINORMAL, 5, 6, 9, 12};
    const uint32_t row = 30 + 3 * ((k + 3) % 10),
                   source = draw_one_in(m->d, 3) ? ROW_COORDINATE + k : DRAW_FROM(m->d, rows);
    m->rows[k / 4] |= row << 6 * ((k + 1) % 5);
    set_any(m, XF_MATRICES + 4 * row, 12, -2, 2);
    if (dual) {
        const uint32_t second = 6 * k + draw_below(m->d, 4);
        set_any(m, XF_DUAL_MATRICES + 4 * second, 12, -2, 2);
        set(m, XF_DUALS + k, second | draw_below(m->d, 2) * DUAL_NORMALISE);
    }
    return source << 7 | draw_below(m->d, 4) * TEXGEN_STQ;
}

/* The last one has this type. */
static void set_texgens(making *m, uint32_t type, bool dual)
{
    const unsigned count =
        (draw_one_in(m->d, 4) ? 1 + draw_below(m->d, 7) : 1) + (type == TEXGEN_EMBOSS);
    for (unsigned k = 0; k < count - (type != 0); k++)
        set(m, XF_TEXGENS + k, any_regular(m, k, dual));
    if (type == TEXGEN_EMBOSS) {
        const uint32_t light = draw_below(m->d, 8), at = XF_NORMAL_MATRICES + 3 * (m->rows[0] & 31);
        set_light(m, light);
        set_singles(m, at, (float[]){0, -1, 0, 0, 0, 1, draw_one_in(m->d, 4) ? 2 : 1, 0, 0}, 9);
        type |= draw_below(m->d, count - 1) << 12 | light << 15 | ROW_COORDINATE << 7;
    } else if (type) {
        set_channels(m, 0, 2);
        type |= ROW_COLOUR << 7;
    }
    if (type) set(m, XF_TEXGENS + count - 1, type);
    set(m, XF_TEXGEN_COUNT, count);
    if (dual) set(m, XF_DUAL_ON, 1);
}

/* Its corners are near one another, so that all of them are often beyond one plane. */
static list any_triangle(draw *d, bool orthographic)
{
    list made = any_singles(d, 9, 0.5F);
    const float z = orthographic ? between(d, -2, 1) : between(d, -7, -0.5F),
                x = between(d, -1.5F, 1.5F);
    uint32_t *words = (uint32_t *)made.word;
    for (unsigned i = 0; i < 9; i++)
        words[i] = single_bits(single_of(words[i]) + (i % 3 == 2 ? z : i % 3 ? 0 : x));
    return made;
}

void xf_generate(draw *d, side *in)
{
    enum {
        REJECTION,
        DUAL,
        EMBOSSED,
        COLOURED,
        REGULAR,
        SPECULAR,
        SPOT,
        DIFFUSE,
        MATERIALS,
        PROJECTION,
        TURNS
    };
    static const uint32_t kinds[] = {LIT_ON | LIT_SPECULAR, LIT_ON | LIT_SPOT, LIT_ON, 0};
    static const float axes[] = {0, 0, 1, 1, 0, 0, 0, -1, 0};
    const unsigned turn = (unsigned)(d->index % TURNS);
    const bool orthographic = draw_one_in(d, 2);
    making m = {d};
    set_camera(&m, turn == REJECTION, orthographic);
    in->list[XF_IN_POSITION] =
        turn == REJECTION ? any_triangle(d, orthographic) : any_singles(d, 3, 2);
    if (turn == REJECTION) set(&m, XF_CLIP_OFF, draw_below(d, 2));
    if (turn >= DUAL && turn <= REGULAR) {
        set_texgens(&m,
                    turn == EMBOSSED   ? TEXGEN_EMBOSS
                    : turn == COLOURED ? TEXGEN_COLOUR0 + 16 * draw_below(d, 2)
                                       : 0,
                    turn == DUAL);
        in->list[XF_IN_COORDINATES] = any_singles(d, 2 * COORDINATES, 4);
    }
    if (turn >= SPECULAR && turn <= MATERIALS)
        set_channels(&m, kinds[turn - SPECULAR], 1 + draw_below(d, 2));
    if (turn >= DUAL && turn <= DIFFUSE)
        in->list[XF_IN_NORMAL] = any_singles(d, turn <= REGULAR ? 9 : 3, 1);
    if (turn == EMBOSSED) in->list[XF_IN_NORMAL] = list_copy(d->memory, (const void *)axes, 9);
    for (unsigned i = 0; i < 2; i++) {
        if (turn >= COLOURED && turn <= MATERIALS) in->field[i] = (uint32_t)draw_bits(d);
        if (m.rows[i]) set(&m, XF_MATRICES_A + i, m.rows[i]);
    }
    in->list[XF_IN_LOADS] = list_copy(d->memory, m.words, m.count);
}
