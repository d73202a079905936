#include "models/flipper/raster.h"

static raster_window window_of(const flipper_bp *bp, unsigned corner_bit, unsigned offset_bit,
                               uint32_t size)
{
    return (raster_window){(int32_t)bp_bits(bp->word[BP_SCISSOR], corner_bit, 11),
                           (int32_t)bp_bits(bp->word[BP_SCISSOR + 1], corner_bit, 11),
                           2 * (int32_t)bp_bits(bp->word[BP_SCISSOR_OFFSET], offset_bit, 9),
                           (int32_t)size};
}

raster_state raster_decode(const flipper_bp *bp, uint32_t width, uint32_t height)
{
    static const float offsets[8] = {0, 1 / 16.0F, 1 / 8.0F, 1 / 4.0F, 1 / 2.0F, 1, 1, 1};
    const uint32_t mode = bp->word[BP_MODE], sizes = bp->word[BP_SIZES];
    const uint32_t channels = bp_bits(mode, 4, 3), coordinates = bp_bits(mode, 0, 4);
    raster_state state = {.x = window_of(bp, 12, 0, width),
                          .y = window_of(bp, 0, 10, height),
                          .sample_x = 7,
                          .sample_y = 7,
                          .line_width = bp_bits(sizes, 0, 8) / 6.0,
                          .point_size = bp_bits(sizes, 8, 8) / 6.0,
                          .cull = bp_bits(mode, 14, 2),
                          .channels = channels < 2 ? channels : 2,
                          .coordinates = coordinates < COORDINATES ? coordinates : COORDINATES,
                          .flat = mode & MODE_FLAT};
    for (unsigned k = 0; k < COORDINATES; k++) {
        const uint32_t *scale = &bp->word[BP_COORDINATE_SCALE + 2 * k];
        for (unsigned i = 0; i < 2; i++) state.scale[k][i] = (float)(1 + bp_bits(scale[i], 0, 16));
        if (*scale & SCALE_POINT_OFFSET) state.point_offset[k] = offsets[bp_bits(sizes, 19, 3)];
    }
    return state;
}

uint32_t raster_piece_count(unsigned primitive, uint32_t vertices)
{
    switch (primitive) {
    case GX_QUADS: return vertices / 4 * 2;
    case GX_TRIANGLES: return vertices / 3;
    case GX_LINES: return vertices / 2;
    case GX_LINE_STRIP: return vertices ? vertices - 1 : 0;
    case GX_POINTS: return vertices;
    default: return vertices > 2 ? vertices - 2 : 0;
    }
}

raster_piece raster_piece_of(const raster_state *state, unsigned primitive, uint32_t i)
{
    const uint32_t odd = i & 1, quad = i / 2 * 4, turn = state->other_diagonal;
    switch (primitive) {
    case GX_QUADS:
        return (raster_piece){
            3, {quad + turn, quad + 1 + odd + turn, quad + (2 + odd + turn) % 4}, quad + 3};
    case GX_TRIANGLES: return (raster_piece){3, {3 * i, 3 * i + 1, 3 * i + 2}, 3 * i + 2};
    case GX_STRIP: return (raster_piece){3, {i, i + 1 + odd, i + 2 - odd}, i + 2};
    case GX_FAN: return (raster_piece){3, {0, i + 1, i + 2}, i + 2};
    case GX_LINES: return (raster_piece){2, {2 * i, 2 * i + 1}, 2 * i + 1};
    case GX_LINE_STRIP: return (raster_piece){2, {i, i + 1}, i + 1};
    default: return (raster_piece){1, {i}, i};
    }
}

bool raster_is_shaded(const raster_state *state, const raster_vertex *const corners[3],
                      unsigned count)
{
    bool differs = false;
    for (unsigned i = 1; i < count; i++) {
        for (unsigned c = 0; c < 4 * state->channels; c++)
            differs |= corners[i]->colour[c / 4][c % 4] != corners[0]->colour[c / 4][c % 4];
    }
    return differs;
}

/* The second and third corners from the first, over twice the area. */
typedef struct {
    double x1, y1, x2, y2;
} basis;

static raster_plane plane_of(const basis *b, double v0, double v1, double v2)
{
    return (raster_plane){v0, (v1 - v0) * b->y2 - (v2 - v0) * b->y1,
                          (v2 - v0) * b->x1 - (v1 - v0) * b->x2};
}

static void set_colours(const raster_state *state, const raster_vertex *const v[3], const basis *b,
                        const double inverse_w[3], raster_triangle *t)
{
    t->perspective_colours = state->perspective_colours && raster_is_shaded(state, v, 3);
    const double *by = t->perspective_colours ? inverse_w : (const double[]){1, 1, 1};
    for (unsigned i = 0; i < state->channels; i++) {
        for (unsigned c = 0; c < 4; c++) {
            t->colour[i][c] = plane_of(b, v[0]->colour[i][c] * by[0], v[1]->colour[i][c] * by[1],
                                       v[2]->colour[i][c] * by[2]);
        }
    }
}

/* A coordinate whose q is 0 throughout is not divided by it. */
static void set_coordinate(const raster_state *state, const raster_vertex *const v[3],
                           const basis *b, const double inverse_w[3], unsigned k,
                           raster_triangle *t)
{
    for (unsigned c = 0; c < 3; c++) {
        const double scale = c < 2 ? state->scale[k][c] : 1;
        t->coordinate[k][c] = plane_of(b, v[0]->coordinate[k][c] * scale * inverse_w[0],
                                       v[1]->coordinate[k][c] * scale * inverse_w[1],
                                       v[2]->coordinate[k][c] * scale * inverse_w[2]);
    }
    if (v[0]->coordinate[k][2] == 0 && v[1]->coordinate[k][2] == 0 && v[2]->coordinate[k][2] == 0)
        t->coordinate[k][2] = t->inverse_w;
}

static void set_corners(const raster_state *state, const raster_vertex *const v[3],
                        raster_triangle *t)
{
    for (unsigned i = 0; i < 3; i++) {
        unsigned rank = 0;
        for (unsigned k = 0; k < 3; k++) rank += v[k]->y < v[i]->y || (v[k]->y == v[i]->y && k < i);
        t->x[rank] = 12 * v[i]->x - state->sample_x;
        t->y[rank] = 12 * v[i]->y - state->sample_y;
    }
    t->origin_x = v[0]->x - state->sample_x / 12;
    t->origin_y = v[0]->y - state->sample_y / 12;
}

static bool triangle(const raster_state *state, const raster_vertex *const v[3], unsigned cull,
                     raster_triangle *t)
{
    const double x1 = v[1]->x - v[0]->x, y1 = v[1]->y - v[0]->y;
    const double x2 = v[2]->x - v[0]->x, y2 = v[2]->y - v[0]->y;
    const double area = x1 * y2 - x2 * y1; /* positive if clockwise, since y runs down */
    if (area == 0 || !isfinite(area) || cull & (area > 0 ? CULL_CLOCKWISE : CULL_ANTICLOCKWISE))
        return false;
    const basis b = {x1 / area, y1 / area, x2 / area, y2 / area};
    const double inverse_w[3] = {1 / v[0]->w, 1 / v[1]->w, 1 / v[2]->w};
    set_corners(state, v, t);
    t->depth = plane_of(&b, v[0]->z, v[1]->z, v[2]->z);
    t->inverse_w = plane_of(&b, inverse_w[0], inverse_w[1], inverse_w[2]);
    set_colours(state, v, &b, inverse_w, t);
    for (unsigned k = 0; k < state->coordinates; k++) set_coordinate(state, v, &b, inverse_w, k, t);
    return true;
}

/* A line is widened along its minor axis only. */
static void widen_line(const raster_state *state, const raster_vertex *const ends[2],
                       raster_vertex quad[4])
{
    const double dx = ends[1]->x - ends[0]->x, dy = ends[1]->y - ends[0]->y;
    const double length = sqrt(dx * dx + dy * dy);
    const bool level = fabs(dx) + state->level_bias > fabs(dy);
    const double x = state->square_lines ? -dy / length : !level,
                 y = state->square_lines ? dx / length : level;
    for (unsigned i = 0; i < 4; i++) {
        const double half = state->line_width / (i < 2 ? -2 : 2);
        quad[i] = *ends[i == 1 || i == 2];
        quad[i].x += x * half;
        quad[i].y += y * half;
    }
}

static void widen_point(const raster_state *state, const raster_vertex *centre,
                        raster_vertex quad[4])
{
    for (unsigned i = 0; i < 4; i++) {
        const bool right = i == 1 || i == 2, below = i >= 2;
        quad[i] = *centre;
        quad[i].x += state->point_size / (right ? 2 : -2);
        quad[i].y += state->point_size / (below ? 2 : -2);
        for (unsigned k = 0; k < state->coordinates; k++) {
            if (right) quad[i].coordinate[k][0] += state->point_offset[k];
            if (below) quad[i].coordinate[k][1] += state->point_offset[k];
        }
    }
}

unsigned raster_setup(const raster_state *state, const raster_vertex *const corners[3],
                      unsigned count, raster_triangle made[2])
{
    if (count == 3) return triangle(state, corners, state->cull, made);
    raster_vertex quad[4];
    if (count == 2) {
        widen_line(state, corners, quad);
    } else {
        widen_point(state, corners[0], quad);
    }
    unsigned drawn = 0;
    for (unsigned i = 1; i < 3; i++) {
        const raster_vertex *const half[3] = {quad, quad + i, quad + i + 1};
        drawn += triangle(state, half, CULL_NONE, made + drawn);
    }
    return drawn;
}

/* The first pixel whose sample is at or after a place, kept to the window and one beyond. So a
 * sample that is exactly on an edge belongs to a top or a left one. */
static int32_t first_pixel(double twelfths, const raster_window *window)
{
    const double place = double_within(twelfths / 12, window->first, window->last + 1);
    const int32_t whole = (int32_t)place;
    return whole + (whole < place);
}

/* Worked out from the upper end, so that two triangles agree on their common edge. */
static double edge_at(const raster_triangle *t, unsigned upper, unsigned lower, double y)
{
    return t->x[upper] +
           (y - t->y[upper]) * (t->x[lower] - t->x[upper]) / (t->y[lower] - t->y[upper]);
}

raster_walk raster_begin(const raster_state *state, const raster_triangle *t)
{
    return (raster_walk){state, t, first_pixel(t->y[0], &state->y) - 1,
                         first_pixel(t->y[2], &state->y)};
}

static int32_t landing(const raster_window *window, int32_t place)
{
    return (place - window->offset) & 1023;
}

static bool next_row(raster_walk *w)
{
    const raster_triangle *t = w->triangle;
    while (w->y + 1 < w->end_y) {
        w->y++;
        if (landing(&w->state->y, w->y) >= w->state->y.size) continue;
        const double y = 12.0 * w->y;
        const unsigned upper = y >= t->y[1];
        const double a = edge_at(t, 0, 2, y), b = edge_at(t, upper, upper + 1, y);
        w->x = first_pixel(a < b ? a : b, &w->state->x);
        w->end_x = first_pixel(a < b ? b : a, &w->state->x);
        if (w->x < w->end_x) return true;
    }
    return false;
}

static int32_t least(int32_t a, int32_t b) { return a < b ? a : b; }

bool raster_next(raster_walk *w, raster_span *span)
{
    const raster_window *across = &w->state->x;
    while (w->x < w->end_x || next_row(w)) {
        const int32_t column = landing(across, w->x);
        if (column >= across->size) {
            w->x += 1024 - column;
            continue;
        }
        const int32_t count = least(least(w->end_x - w->x, across->size - column), TEV_SPAN);
        *span = (raster_span){w->x, w->y, column, landing(&w->state->y, w->y), count};
        w->x += count;
        return true;
    }
    return false;
}
