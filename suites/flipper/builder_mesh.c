/* The builder's meshes. */
#include "suites/flipper/builder.h"

static uint32_t level_of(float component) { return (uint32_t)(127.5F + 127 * component); }

static cp_vertex facing(const gx *g, gx_vector at, gx_vector across, gx_vector down, float u,
                        float v)
{
    const gx_vector n = gx_unit(gx_cross(down, across)),
                    axes[] = {n, gx_unit(across), gx_unit(down)};
    const uint32_t colour = level_of(n.x) << 24 | level_of(n.y) << 16 | level_of(n.z) << 8 | 255;
    cp_vertex vertex = gx_vertex(at, colour, u * g->repeats, v * g->repeats);
    memcpy(vertex.normal, axes, sizeof vertex.normal);
    return vertex;
}

/* The directions are measured a little way in from the top and bottom, which may be poles. */
static cp_vertex on_surface(const gx *g, gx_shape *at, const void *context, float u, float v)
{
    const float step = 1 / 256.0F, inner = single_within(v, step, 1 - step);
    const gx_vector across = gx_from(at(u - step, inner, context), at(u + step, inner, context));
    const gx_vector down = gx_from(at(u, inner - step, context), at(u, inner + step, context));
    return facing(g, at(u, v, context), across, down, u, v);
}

void gx_surface(gx *g, gx_shape *at, const void *context, unsigned columns, unsigned rows)
{
    const unsigned count = 2 * (columns + 1);
    cp_vertex *strip = arena_zeroed(g->memory, count * sizeof *strip);
    for (unsigned row = 0; row <= rows; row++) {
        for (size_t i = 0; i <= columns; i++) {
            strip[2 * i + 1] = strip[2 * i];
            strip[2 * i] =
                on_surface(g, at, context, (float)i / (float)columns, (float)row / (float)rows);
        }
        if (row) gx_primitive(g, GX_STRIP, strip, count);
    }
}

/* The seam is at the back. */
static gx_vector around(float u, float radius, float y)
{
    return XYZ(-radius * gx_sin(360 * u), y, -radius * gx_cos(360 * u));
}

static gx_vector sphere_at(float u, float v, const void *context)
{
    (void)context;
    return around(u, gx_sin(180 * v), gx_cos(180 * v));
}

static gx_vector torus_at(float u, float v, const void *context)
{
    const float tube = *(const float *)context;
    return around(u, 1 - tube * gx_cos(360 * v), tube * gx_sin(360 * v));
}

static gx_vector cylinder_at(float u, float v, const void *context)
{
    (void)context;
    return around(u, 1, 1 - 2 * v);
}

static gx_vector floor_at(float u, float v, const void *context)
{
    const float reach = *(const float *)context;
    return XYZ(reach * (2 * u - 1), 0, reach * (2 * v - 1));
}

void gx_sphere(gx *g, unsigned columns) { gx_surface(g, sphere_at, NULL, columns, columns / 2); }

void gx_torus(gx *g, float tube, unsigned columns)
{
    gx_surface(g, torus_at, &tube, columns, columns / 2);
}

void gx_cylinder(gx *g, unsigned columns) { gx_surface(g, cylinder_at, NULL, columns, 1); }

void gx_floor(gx *g, float reach, unsigned divisions)
{
    gx_surface(g, floor_at, &reach, divisions, divisions);
}

void gx_cube(gx *g)
{
    static const gx_vector faces[6][2] = {{{1, 0, 0}, {0, -1, 0}},  {{0, 0, -1}, {0, -1, 0}},
                                          {{-1, 0, 0}, {0, -1, 0}}, {{0, 0, 1}, {0, -1, 0}},
                                          {{1, 0, 0}, {0, 0, 1}},   {{1, 0, 0}, {0, 0, -1}}};
    cp_vertex corners[24];
    for (unsigned i = 0; i < 24; i++) {
        const gx_vector across = faces[i / 4][0], down = faces[i / 4][1],
                        n = gx_cross(down, across);
        const float a = i % 4 == 1 || i % 4 == 2 ? 1 : -1, d = i % 4 >= 2 ? 1 : -1;
        const gx_vector at = XYZ(n.x + a * across.x + d * down.x, n.y + a * across.y + d * down.y,
                                 n.z + a * across.z + d * down.z);
        corners[i] = facing(g, at, across, down, (a + 1) / 2, (d + 1) / 2);
    }
    gx_primitive(g, GX_QUADS, corners, 24);
}

void gx_rectangle(gx *g, float x, float y, float width, float height, float depth)
{
    cp_vertex corners[4];
    for (unsigned i = 0; i < 4; i++) {
        const float u = i == 1 || i == 2 ? 1.0F : 0.0F, v = i >= 2 ? 1.0F : 0.0F;
        corners[i] = gx_vertex(XYZ(x + u * width, y + v * height, depth), 0xFFFFFFFF,
                               u * g->repeats, v * g->repeats);
    }
    gx_primitive(g, GX_QUADS, corners, 4);
}
