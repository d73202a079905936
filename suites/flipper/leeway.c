#include "suites/flipper/leeway.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

void nudge_raster(const nudge *n, raster_state *state)
{
    state->sample_x += 12 * n->x;
    state->sample_y += 12 * n->y;
    state->perspective_colours = n->others & OTHER_PERSPECTIVE;
    state->square_lines = n->others & OTHER_LINE_SHAPE;
    state->other_diagonal = n->others & OTHER_DIAGONAL;
    if (!(n->others & OTHER_SIZE_UNIT)) return;
    state->line_width *= 6 / 16.0;
    state->point_size *= 6 / 16.0;
}

static void set_corners(raster_triangle *t, const double x[3], const double y[3])
{
    for (unsigned i = 0; i < 3; i++) {
        unsigned rank = 0;
        for (unsigned k = 0; k < 3; k++) rank += y[k] < y[i] || (y[k] == y[i] && k < i);
        t->x[rank] = x[i];
        t->y[rank] = y[i];
    }
}

/* An edge grows into a parallelogram, along the diagonal that lies most across it. */
unsigned nudge_triangle(const nudge *n, const raster_triangle *t, raster_triangle made[MOST_NUDGED])
{
    made[0] = *t;
    made[0].origin_x -= n->drift_x;
    made[0].origin_y -= n->drift_y;
    made[0].depth.base -= t->depth.by_x * n->drift_x + t->depth.by_y * n->drift_y;
    for (unsigned i = 0; n->grows && i < 6; i++) {
        const unsigned a = (i / 2 + i % 2) % 3, b = (i / 2 + 1 - i % 2) % 3;
        const bool falls = (t->x[b] - t->x[a]) * (t->y[b] - t->y[a]) > 0;
        const double way = i % 2 ? 12 : -12, dx = way * fabs(n->drift_x),
                     dy = (falls ? -way : way) * fabs(n->drift_y);
        made[1 + i] = made[0];
        set_corners(&made[1 + i], (double[]){t->x[a] - dx, t->x[a] + dx, t->x[b] + dx},
                    (double[]){t->y[a] - dy, t->y[a] + dy, t->y[b] + dy});
    }
    return n->grows ? MOST_NUDGED : 1;
}

void slack_of_slopes(const nudge *n, const raster_triangle *t, const raster_span *span,
                     unsigned coordinates, unsigned edge_rule, slack *row)
{
    const double depth = (fabs(t->depth.by_x) + fabs(t->depth.by_y)) / 8 + DEPTH_STEPS;
    const slack sloping = {{0, (uint32_t)double_within(depth, 0, ANY_STEPS)},
                           {0, (uint8_t)edge_rule}};
    const slack aliased = {{ANY_STEPS}, {(uint8_t)edge_rule}};
    sampler_slopes by;
    if (n->drift_x == 0 && n->drift_y == 0) return;
    for (int32_t i = 0; i < span->count; i++) slack_at_least(&row[i], &sloping);
    for (unsigned k = 0; coordinates >> k; k++) {
        if (!(coordinates >> k & 1)) continue;
        raster_slopes(t, span, k, &by);
        for (int32_t i = 0; i < span->count; i++) {
            if (MAX(abs(by.ds_dx[i]) + abs(by.ds_dy[i]), abs(by.dt_dx[i]) + abs(by.dt_dy[i])) >
                4 * TEXEL)
                slack_at_least(&row[i], &aliased);
        }
    }
}

/* A difference's `bits`, for an image. */
enum { JUDGING_ALPHA = 1, JUDGING_SIZE = 16 };

/* Alpha is excused by itself, since a subject may not supply it. */
enum { PLANE_RGB, PLANE_DEPTH, PLANE_ALPHA, PLANES, NUMBERS = 3 };

/* A wrong pixel that nothing has excused yet. */
typedef struct {
    uint32_t at;
    int32_t least[NUMBERS], most[NUMBERS];
} suspect;

typedef struct {
    unsigned output;
    suspect *suspects;
    size_t count;
    excuse found;
} plane;

typedef struct {
    const leeway *of;
    const difference *d;
    slack *slacks;
    plane planes[PLANES];
} inquiry;

static int32_t number_of(uint32_t pixel, unsigned which, unsigned i)
{
    if (which == PLANE_RGB) return (int32_t)(pixel >> (24 - 8 * i) & 255);
    return (int32_t)(which == PLANE_DEPTH ? pixel >> 8 : pixel & 255);
}

static void point_at_first(plane *p, const difference *d)
{
    if (!p->count) return;
    p->found.x = p->suspects->at % d->want->list[p->output].word[0];
    p->found.y = p->suspects->at / d->want->list[p->output].word[0];
}

static plane list_suspects(const difference *d, unsigned which, arena *memory)
{
    plane p = {which == PLANE_DEPTH ? OUT_DEPTHS : OUT_COLOURS};
    const list want = d->want->list[p.output], got = d->got->list[p.output];
    const uint32_t mask = which == PLANE_ALPHA ? 255 : ~255U;
    if (!want.word || !got.word || got.count != want.count || got.word[0] != want.word[0]) return p;
    p.suspects = arena_take(memory, want.count * sizeof *p.suspects);
    for (uint32_t at = 0; at + 2 < want.count; at++) {
        if (!((want.word[2 + at] ^ got.word[2 + at]) & mask)) continue;
        suspect *s = &p.suspects[p.count++];
        s->at = at;
        for (unsigned i = 0; i < NUMBERS; i++)
            s->least[i] = s->most[i] = number_of(want.word[2 + at], which, i);
    }
    point_at_first(&p, d);
    return p;
}

/* Widens the ranges to take in another picture, and lets go of the pixels that are now inside. With
 * none `blamed`, the pixel with the most slack names a rule. */
static void widen(inquiry *q, unsigned which, const side *other, const unsigned *blamed)
{
    plane *p = &q->planes[which];
    const uint32_t *got = q->d->got->list[p->output].word + 2,
                   *drawn = other->list[p->output].word + 2;
    uint32_t widest = 0;
    size_t left = 0;
    for (size_t n = 0; n < p->count; n++) {
        suspect s = p->suspects[n];
        const uint32_t steps = q->slacks[s.at].steps[p->output];
        bool inside = true;
        for (unsigned i = 0; i < NUMBERS; i++) {
            const int32_t value = number_of(drawn[s.at], which, i),
                          actual = number_of(got[s.at], which, i);
            s.least[i] = MIN(s.least[i], value);
            s.most[i] = MAX(s.most[i], value);
            inside &= actual >= s.least[i] - (int32_t)steps && actual <= s.most[i] + (int32_t)steps;
        }
        if (!inside) p->suspects[left++] = s;
        if (inside && (blamed || steps > widest))
            p->found.rule = blamed ? *blamed : q->slacks[s.at].rule[p->output];
        if (inside) widest = MAX(widest, steps);
    }
    p->count = left;
    p->found.excused = !left;
}

/* Slack adds up over the pictures, since a nudge may bring a triangle to a pixel that had none. */
static rule_set try_nudge(inquiry *q, nudge n, const unsigned *blamed)
{
    arena memory = {0};
    side drawn = {0};
    if (!q->planes[PLANE_RGB].count && !q->planes[PLANE_DEPTH].count &&
        !q->planes[PLANE_ALPHA].count)
        return (rule_set){0};
    const rule_set used = q->of->paint(q->d->in, &n, &drawn, q->slacks, &memory);
    for (unsigned which = 0; which < PLANES; which++) {
        const plane *p = &q->planes[which];
        if (p->count && drawn.list[p->output].count == q->d->want->list[p->output].count)
            widen(q, which, &drawn, blamed);
    }
    arena_free(&memory);
    return used;
}

/* In units of the sample point's reach. The points of OpenGL and of Dolphin are among them, since a
 * sliver can lie between any others. An alternative is tried with the first few. */
static const nudge ways[] = {{0, 0},
                             {-2 / 3.0, -2 / 3.0},
                             {-1, -1, -1},
                             {1, 1, 1},
                             {1, -1, 1},
                             {-1, 1, -1},
                             {0, 0, -1},
                             {0, 0, 1},
                             {-1, 0, 1},
                             {1, 0, -1},
                             {0, -1, -1},
                             {0, 1, 1},
                             {-1 / 6.0, -1 / 6.0}};
enum { WAYS_OF_ALTERNATIVES = 8 };

/* Beside an edge, a way that would show how far a value can go may miss the triangle. So the
 * coverage of the centre and of each corner is also tried with the values of the other corners; and
 * last, for slivers and sharp tips that every way misses, with each triangle grown. */
static void try_beside_edges(inquiry *q, double across, double down, unsigned others,
                             const unsigned *blamed)
{
    static const uint8_t covering[] = {0, 2, 3, 4, 5};
    for (size_t i = 0; i < COUNT_OF(covering); i++) {
        const nudge *at = &ways[covering[i]];
        for (const nudge *value = ways + 2; value < ways + 6; value++) {
            if (value != at)
                try_nudge(q,
                          (nudge){across * at->x, down * at->y, value->sign, others,
                                  across * (value->x - at->x), down * (value->y - at->y)},
                          blamed);
        }
    }
    for (const nudge *value = ways + 2; value < ways + 6; value++)
        try_nudge(q, (nudge){0, 0, value->sign, others, across * value->x, down * value->y, true},
                  blamed);
}

static void inquire(inquiry *q)
{
    const leeway *l = q->of;
    const double down = 1 / 8.0, across = l->reach ? l->reach(q->d->in) : down;
    const rule_set used = try_nudge(q, ways[0], NULL);
    unsigned so_far = 0;
    for (const nudge *way = ways + 1; way < ways + COUNT_OF(ways); way++)
        try_nudge(q, (nudge){across * way->x, down * way->y, way->sign}, &l->edge_rule);
    try_beside_edges(q, across, down, 0, &l->edge_rule);
    for (const alternative *a = l->alternatives; a < l->alternatives + l->alternative_count; a++) {
        if (!rule_used(used, a->rule)) continue;
        for (size_t i = 0; i < (so_far ? 2 : 1) * WAYS_OF_ALTERNATIVES; i++) {
            const nudge *way =
                &ways[i % WAYS_OF_ALTERNATIVES]; /* alone, and then with those before */
            const unsigned others = a->other | (i < WAYS_OF_ALTERNATIVES ? 0 : so_far);
            try_nudge(q, (nudge){across * way->x, down * way->y, way->sign, others}, &a->rule);
            if (a->other >= OTHER_LOD && way->x != 0 && way->sign) /* whichever texel is hit */
                try_nudge(q, (nudge){across * way->x, down * way->y, -way->sign, others}, &a->rule);
        }
        if (a->other & (OTHER_PERSPECTIVE | OTHER_LINE_SHAPE))
            try_beside_edges(q, across, down, so_far | a->other, &a->rule);
        so_far |= a->other & ~(unsigned)OTHER_WHOLE_LEVELS;
    }
}

static uint64_t hash_of(const side *s, unsigned fields, uint64_t seed)
{
    if (fields) seed = XXH3_64bits_withSeed(s->field, fields * sizeof *s->field, seed);
    for (unsigned i = 0; i < 2; i++)
        seed = XXH3_64bits_withSeed(s->list[i].word, s->list[i].count * sizeof(uint32_t), seed + 1);
    return seed;
}

/* The judge asks about each rule and each channel in turn, so the last answers are kept. */
excuse leeway_excuse(const leeway *l, const difference *d, unsigned fields)
{
    static uint64_t last;
    static excuse found[PLANES];
    const uint64_t hash = hash_of(d->got, 0, hash_of(d->want, 0, hash_of(d->in, fields, fields)));
    if (hash != last) {
        arena memory = {0};
        inquiry q = {
            l, d, arena_zeroed(&memory, (size_t)d->in->field[0] * d->in->field[1] * sizeof(slack))};
        for (unsigned which = 0; which < PLANES; which++)
            q.planes[which] = list_suspects(d, which, &memory);
        inquire(&q);
        for (unsigned which = 0; which < PLANES; which++) {
            point_at_first(&q.planes[which], d);
            found[which] = q.planes[which].found;
        }
        arena_free(&memory);
        last = hash;
    }
    if (d->bits == JUDGING_SIZE || (d->bits == JUDGING_ALPHA && d->output == OUT_DEPTHS))
        return (excuse){0};
    return found[d->output == OUT_DEPTHS    ? PLANE_DEPTH
                 : d->bits == JUDGING_ALPHA ? PLANE_ALPHA
                                            : PLANE_RGB];
}
