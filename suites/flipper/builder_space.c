/* The builder's matrices, cameras, lights and texgens. */
#include "suites/flipper/builder.h"

/* Taylor's series, within a quarter turn of 0. */
float gx_sin(float degrees)
{
    double turn = degrees - 360 * floor((degrees + 90.0) / 360);
    if (turn > 90) turn = 180 - turn;
    const double x = turn * (3.14159265358979323846 / 180);
    double sum = 1;
    for (int n = 15; n > 1; n -= 2) sum = 1 - sum * x * x / (n * (n - 1));
    return (float)(x * sum);
}

float gx_cos(float degrees) { return gx_sin(degrees + 90); }

static float dot(gx_vector a, gx_vector b) { return a.x * b.x + a.y * b.y + a.z * b.z; }

gx_vector gx_cross(gx_vector a, gx_vector b)
{
    return XYZ(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);
}

gx_vector gx_from(gx_vector from, gx_vector to)
{
    return XYZ(to.x - from.x, to.y - from.y, to.z - from.z);
}

gx_vector gx_unit(gx_vector v)
{
    const float length = sqrtf(dot(v, v));
    return length > 0 ? XYZ(v.x / length, v.y / length, v.z / length) : v;
}

static gx_vector row_of(const gx_matrix *m, size_t i)
{
    return XYZ(m->row[i][0], m->row[i][1], m->row[i][2]);
}

/* `w` is 1 for a place and 0 for a direction. */
static gx_vector applied(const gx_matrix *m, gx_vector v, float w)
{
    return XYZ(dot(row_of(m, 0), v) + w * m->row[0][3], dot(row_of(m, 1), v) + w * m->row[1][3],
               dot(row_of(m, 2), v) + w * m->row[2][3]);
}

gx_matrix gx_product(gx_matrix after, gx_matrix before)
{
    gx_matrix m;
    for (unsigned i = 0; i < 3; i++) {
        for (unsigned k = 0; k < 4; k++) {
            const gx_vector column = XYZ(before.row[0][k], before.row[1][k], before.row[2][k]);
            m.row[i][k] = dot(row_of(&after, i), column) + (k == 3 ? after.row[i][3] : 0);
        }
    }
    return m;
}

gx_matrix gx_moved(gx_vector by)
{
    return (gx_matrix){{{1, 0, 0, by.x}, {0, 1, 0, by.y}, {0, 0, 1, by.z}}};
}

gx_matrix gx_scaled(gx_vector by) { return (gx_matrix){{{by.x}, {0, by.y}, {0, 0, by.z}}}; }

gx_matrix gx_turned(char axis, float degrees)
{
    const int a = (axis - 'x' + 1) % 3, b = (a + 1) % 3;
    gx_matrix m = GX_IDENTITY;
    m.row[a][a] = m.row[b][b] = gx_cos(degrees);
    m.row[b][a] = gx_sin(degrees);
    m.row[a][b] = -m.row[b][a];
    return m;
}

gx_matrix gx_looking(gx_vector eye, gx_vector target)
{
    const gx_vector back = gx_unit(gx_from(target, eye));
    const gx_vector sky = back.x == 0 && back.z == 0 ? XYZ(0, 0, -1) : XYZ(0, 1, 0);
    const gx_vector right = gx_unit(gx_cross(sky, back)), up = gx_cross(back, right);
    return (gx_matrix){{{right.x, right.y, right.z, -dot(right, eye)},
                        {up.x, up.y, up.z, -dot(up, eye)},
                        {back.x, back.y, back.z, -dot(back, eye)}}};
}

void gx_place(gx *g, gx_vector at) { g->model = gx_moved(at); }

void gx_turn(gx *g, char axis, float degrees)
{
    g->model = gx_product(g->model, gx_turned(axis, degrees));
}

void gx_scale(gx *g, gx_vector by) { g->model = gx_product(g->model, gx_scaled(by)); }

static void load_if_new(gx *g, uint32_t address, const float *values, unsigned count)
{
    bool same = true;
    for (unsigned i = 0; i < count; i++)
        same &=
            xf_word(&g->xf, address + i) == (single_bits(values[i]) & xf_kept_bits(address + i));
    if (!same) gx_xf_singles(g, address, values, count);
}

static void load_matrix(gx *g, uint32_t address, const gx_matrix *m)
{
    float values[12];
    memcpy(values, m, sizeof values);
    load_if_new(g, address, values, 12);
}

/* The normal matrix is the inverse's transpose. */
void gx_load_model(gx *g, unsigned row)
{
    const gx_matrix m = gx_product(g->view, g->model);
    const float volume = dot(row_of(&m, 0), gx_cross(row_of(&m, 1), row_of(&m, 2)));
    float normal[9] = {0};
    for (size_t i = 0; i < 3 && volume != 0; i++) {
        const gx_vector v = gx_cross(row_of(&m, (i + 1) % 3), row_of(&m, (i + 2) % 3));
        memcpy(normal + 3 * i, (float[]){v.x / volume, v.y / volume, v.z / volume}, sizeof v);
    }
    load_matrix(g, XF_MATRICES + 4 * row, &m);
    load_if_new(g, XF_NORMAL_MATRICES + 3 * row, normal, 9);
}

void gx_viewport(gx *g, float x, float y, float width, float height)
{
    const float words[] = {width / 2,
                           -height / 2,
                           DEPTH_MOST,
                           SCREEN_ORIGIN + x + width / 2,
                           SCREEN_ORIGIN + y + height / 2,
                           DEPTH_MOST};
    gx_xf_singles(g, XF_VIEWPORT, words, 6);
}

static float half_width(const gx *g) { return xf_single(&g->xf, XF_VIEWPORT); }

static float half_height(const gx *g) { return -xf_single(&g->xf, XF_VIEWPORT + 1); }

static void project(gx *g, gx_matrix view, const float words[6], bool orthographic)
{
    float all[7] = {[6] = single_of(orthographic)};
    memcpy(all, words, 6 * sizeof *words);
    gx_xf_singles(g, XF_PROJECTION, all, 7);
    g->view = view;
    g->model = GX_IDENTITY;
}

void gx_flat(gx *g)
{
    project(g, GX_IDENTITY, (float[]){1 / half_width(g), -1, -1 / half_height(g), 1, 1, -1}, true);
}

void gx_camera(gx *g, gx_vector eye, gx_vector target, float degrees)
{
    const float zoom = gx_cos(degrees / 2) / gx_sin(degrees / 2), range = g->far - g->near;
    const float words[] = {zoom * half_height(g) / half_width(g),
                           0,
                           zoom,
                           0,
                           -g->near / range,
                           -g->far * g->near / range};
    project(g, gx_looking(eye, target), words, false);
}

void gx_orthographic(gx *g, gx_vector eye, gx_vector target, float height)
{
    const float zoom = 2 / height, range = g->far - g->near;
    const float words[] = {
        zoom * half_height(g) / half_width(g), 0, zoom, 0, -1 / range, -g->far / range};
    project(g, gx_looking(eye, target), words, true);
}

static void set_light(gx *g, unsigned k, unsigned word, gx_vector v)
{
    gx_xf_singles(g, XF_LIGHTS + 16 * k + word, (float[]){v.x, v.y, v.z}, 3);
}

void gx_light(gx *g, unsigned k, gx_vector at, uint32_t colour)
{
    gx_load_xf(g, XF_LIGHTS + 16 * k + LIGHT_COLOUR, colour);
    set_light(g, k, LIGHT_A, XYZ(1, 0, 0));
    set_light(g, k, LIGHT_K, XYZ(1, 0, 0));
    set_light(g, k, LIGHT_POSITION, applied(&g->view, at, 1));
    set_light(g, k, LIGHT_DIRECTION, XYZ(0, 0, 1));
}

/* XF wants the direction back toward the light. */
void gx_aim(gx *g, unsigned k, gx_vector target, float degrees)
{
    const unsigned at = XF_LIGHTS + 16 * k + LIGHT_POSITION;
    const gx_vector place =
        XYZ(xf_single(&g->xf, at), xf_single(&g->xf, at + 1), xf_single(&g->xf, at + 2));
    const float rim = gx_cos(degrees);
    set_light(g, k, LIGHT_A, XYZ(-rim / (1 - rim), 1 / (1 - rim), 0));
    set_light(g, k, LIGHT_DIRECTION, gx_unit(gx_from(applied(&g->view, target, 1), place)));
}

void gx_falloff(gx *g, unsigned k, float k0, float k1, float k2)
{
    set_light(g, k, LIGHT_K, XYZ(k0, k1, k2));
}

/* The direction holds the vector halfway between the light and the eye. */
void gx_highlight(gx *g, unsigned k, gx_vector toward, float shininess, uint32_t colour)
{
    const gx_vector l = gx_unit(applied(&g->view, toward, 0));
    gx_load_xf(g, XF_LIGHTS + 16 * k + LIGHT_COLOUR, colour);
    set_light(g, k, LIGHT_A, XYZ(0, 0, 1));
    set_light(g, k, LIGHT_K, XYZ(shininess / 2, 0, 1 - shininess / 2));
    set_light(g, k, LIGHT_POSITION, XYZ(l.x * 0x1p20F, l.y * 0x1p20F, l.z * 0x1p20F));
    set_light(g, k, LIGHT_DIRECTION, gx_unit(XYZ(l.x, l.y, l.z + 1)));
}

void gx_channel_count(gx *g, unsigned count)
{
    gx_load_xf(g, XF_CHANNEL_COUNT, count);
    gx_bp_field(g, BP_MODE, 4, 3, count);
}

void gx_channel(gx *g, unsigned channel, uint32_t control, uint32_t material, uint32_t ambient)
{
    if (channel >= xf_word(&g->xf, XF_CHANNEL_COUNT)) gx_channel_count(g, channel + 1);
    gx_load_xf(g, XF_AMBIENT + channel, ambient);
    gx_load_xf(g, XF_MATERIAL + channel, material);
    gx_load_xf(g, XF_COLOUR_CONTROL + channel, control);
    gx_load_xf(g, XF_ALPHA_CONTROL + channel, control);
}

void gx_plain(gx *g, uint32_t colour) { gx_channel(g, 0, 0, colour, 0); }

void gx_vertex_colours(gx *g) { gx_channel(g, 0, LIT_VERTEX_MATERIAL, 0, 0); }

void gx_lit(gx *g, uint32_t material, uint32_t ambient, unsigned lights)
{
    bool shaped = false;
    for (unsigned k = 0; k < 8; k++) {
        const uint32_t *words = &g->xf.word[XF_LIGHTS + 16 * k + LIGHT_A], one = single_bits(1);
        shaped |= lights >> k & 1 && memcmp(words, (uint32_t[]){one, 0, 0, one, 0, 0}, 24) != 0;
    }
    gx_channel(g, 0, LIT_ON | LIT_CLAMPED | LIT_BY(lights) | (shaped ? LIT_SPOT : 0), material,
               ambient);
    gx_load_xf(g, XF_ALPHA_CONTROL, 0);
}

void gx_texgen_count(gx *g, unsigned count)
{
    gx_load_xf(g, XF_TEXGEN_COUNT, count);
    gx_bp_field(g, BP_MODE, 0, 4, count);
}

enum { IDENTITY_DUAL = 61 };

void gx_texgen(gx *g, unsigned k, uint32_t texgen, gx_matrix matrix)
{
    for (unsigned next = xf_word(&g->xf, XF_TEXGEN_COUNT); next <= k; next++) {
        load_matrix(g, XF_MATRICES + 4 * (30 + 3 * next), &GX_IDENTITY);
        gx_load_xf(g, XF_TEXGENS + next, FROM_ROW(ROW_COORDINATE));
        gx_load_xf(g, XF_DUALS + next, IDENTITY_DUAL);
        gx_texgen_count(g, next + 1);
    }
    gx_load_xf(g, XF_TEXGENS + k, texgen);
    load_matrix(g, XF_MATRICES + 4 * (30 + 3 * k), &matrix);
}

void gx_dual(gx *g, unsigned k, gx_matrix matrix, bool normalise)
{
    load_matrix(g, XF_DUAL_MATRICES + 4 * IDENTITY_DUAL, &GX_IDENTITY);
    load_matrix(g, XF_DUAL_MATRICES + 4 * 3 * k, &matrix);
    gx_load_xf(g, XF_DUALS + k, 3 * k | (normalise ? DUAL_NORMALISE : 0));
    gx_load_xf(g, XF_DUAL_ON, 1);
}
