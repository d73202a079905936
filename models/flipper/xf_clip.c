/* Rejection, clipping and the viewport. */
#include "models/flipper/xf.h"

enum { NEAR_PLANE, FAR_PLANE, LEFT_PLANE, RIGHT_PLANE, BOTTOM_PLANE, TOP_PLANE, PLANES };

/* Negative outside. A console still draws at z = -w (1 + 2^-23). */
static double inside(const xf_vertex *v, unsigned plane, xf_band band)
{
    const double x = v->clip[0], y = v->clip[1], z = v->clip[2], w = v->clip[3];
    switch (plane) {
    case NEAR_PLANE: return z + w * (1 + 0x1p-23);
    case FAR_PLANE: return band.z * w - z;
    case LEFT_PLANE: return band.x * w + x;
    case RIGHT_PLANE: return band.x * w - x;
    case BOTTOM_PLANE: return band.y * w + y;
    default: return band.y * w - y;
    }
}

static unsigned planes_outside(const xf_vertex *v, xf_band band)
{
    unsigned planes = 0;
    for (unsigned plane = 0; plane < PLANES; plane++)
        planes |= (unsigned)(inside(v, plane, band) < 0) << plane;
    return planes;
}

/* Evidence: hwtest, for depth, whether or not clipping is on. */
bool xf_rejects(const xf_vertex *corners, unsigned count, rule_set *rules)
{
    const unsigned depth = 1U << NEAR_PLANE | 1U << FAR_PLANE;
    unsigned all = ~0U, some = 0;
    for (unsigned i = 0; i < count; i++) {
        const unsigned planes = planes_outside(&corners[i], (xf_band){1, 1});
        all &= planes;
        some |= planes;
    }
    rule_use_if(rules, XF_DEPTH_REJECTION, some & depth);
    rule_use_if(rules, XF_GUARD_BAND, some & ~depth && !all);
    rule_use_if(rules, XF_SIDE_REJECTION, all && !(all & depth));
    return all != 0;
}

static void mix(float *to, const float *from, unsigned count, double share)
{
    for (unsigned i = 0; i < count; i++) to[i] = (float)(to[i] + ((double)from[i] - to[i]) * share);
}

/* Always from the inner end, so that two triangles cut their common edge at the same place. */
static xf_vertex crossing(const xf_vertex *in, const xf_vertex *out, unsigned plane, xf_band band)
{
    const double before = inside(in, plane, band);
    const double share = before / (before - inside(out, plane, band));
    xf_vertex cut = *in;
    mix(cut.clip, out->clip, 4, share);
    for (unsigned i = 0; i < 2; i++) mix(cut.colour[i], out->colour[i], 4, share);
    for (unsigned k = 0; k < COORDINATES; k++) mix(cut.coordinate[k], out->coordinate[k], 3, share);
    return cut;
}

static unsigned cut_by(xf_vertex *corners, unsigned count, unsigned plane, xf_band band)
{
    xf_vertex kept[2 * XF_MOST_CORNERS];
    unsigned made = 0;
    for (unsigned i = 0; i < count; i++) {
        const xf_vertex *a = &corners[i], *b = &corners[(i + 1) % count];
        const bool a_in = inside(a, plane, band) >= 0, b_in = inside(b, plane, band) >= 0;
        if (a_in) kept[made++] = *a;
        if (a_in == b_in || (count == 2 && i == 1)) continue;
        kept[made++] = crossing(a_in ? a : b, a_in ? b : a, plane, band);
    }
    if (made > XF_MOST_CORNERS || (count > 2 && made < 3)) return 0;
    memcpy(corners, kept, made * sizeof *kept);
    return made;
}

unsigned xf_clip(xf_vertex corners[XF_MOST_CORNERS], unsigned count, xf_band band)
{
    unsigned planes = 0;
    for (unsigned i = 0; i < count; i++) planes |= planes_outside(&corners[i], band);
    for (unsigned plane = 0; planes >> plane; plane++) {
        if (planes >> plane & 1) count = cut_by(corners, count, plane, band);
    }
    return count;
}

void xf_to_screen(const flipper_xf *xf, const float clip[4], double screen[3])
{
    for (unsigned i = 0; i < 3; i++) {
        screen[i] = (double)xf_single(xf, XF_VIEWPORT + i) * clip[i] / clip[3] +
                    xf_single(xf, XF_VIEWPORT + 3 + i);
    }
}
