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

/* A wrong pixel that nothing has excused yet. A depth is one number, and a colour four. */
typedef struct {
    uint32_t at;
    int32_t least[CHANNELS], most[CHANNELS];
} suspect;

typedef struct {
    const difference *d;
    const slack *slacks;
    suspect *suspects[RASTERISED_OUTPUTS];
    size_t count[RASTERISED_OUTPUTS];
    excuse found[RASTERISED_OUTPUTS];
} inquiry;

static int32_t number_of(uint32_t pixel, unsigned output, unsigned i)
{
    if (output == OUT_DEPTHS)
        return (int32_t)(i == 0 ? pixel >> 8 : i == ALPHA ? (pixel & 255) << 16 : 0);
    return (int32_t)(pixel >> (24 - 8 * i) & 255);
}

static void list_suspects(inquiry *q, unsigned output, arena *memory)
{
    const list want = q->d->want->list[output], got = q->d->got->list[output];
    if (!want.word || !got.word || got.count != want.count || got.word[0] != want.word[0]) return;
    suspect *s = q->suspects[output] = arena_take(memory, want.count * sizeof *s);
    for (uint32_t at = 0; at + 2 < want.count; at++) {
        if (want.word[2 + at] == got.word[2 + at]) continue;
        s->at = at;
        for (unsigned i = 0; i < CHANNELS; i++)
            s->least[i] = s->most[i] = number_of(want.word[2 + at], output, i);
        s++;
    }
    q->count[output] = (size_t)(s - q->suspects[output]);
}

static void point_at_first(inquiry *q, unsigned output)
{
    const uint32_t width = q->d->want->list[output].word[0], at = q->suspects[output]->at;
    q->found[output].x = at % width;
    q->found[output].y = at / width;
}

/* Widens the ranges to take in another picture, and lets go of the pixels that are now inside. With
 * none `blamed`, the pixel with the most slack names one. */
static void widen(inquiry *q, unsigned output, const side *other, const unsigned *blamed)
{
    const uint32_t *got = q->d->got->list[output].word + 2, *drawn = other->list[output].word + 2;
    uint32_t widest = 0;
    size_t left = 0;
    for (size_t n = 0; n < q->count[output]; n++) {
        suspect s = q->suspects[output][n];
        const uint32_t steps = q->slacks[s.at].steps[output];
        bool inside = true;
        for (unsigned i = 0; i < CHANNELS; i++) {
            const int32_t value = number_of(drawn[s.at], output, i),
                          actual = number_of(got[s.at], output, i);
            s.least[i] = MIN(s.least[i], value);
            s.most[i] = MAX(s.most[i], value);
            inside &= actual >= s.least[i] - (int32_t)steps && actual <= s.most[i] + (int32_t)steps;
        }
        if (!inside) q->suspects[output][left++] = s;
        if (inside && (blamed || steps > widest))
            q->found[output].rule = blamed ? *blamed : q->slacks[s.at].rule[output];
        if (inside) widest = MAX(widest, steps);
    }
    q->count[output] = left;
    q->found[output].excused = !left;
}

/* Slack adds up over the pictures, since a nudge may bring a triangle to a pixel that had none. */
static rule_set try_nudge(inquiry *q, const leeway *l, nudge n, const unsigned *blamed,
                          slack *slacks)
{
    arena memory = {0};
    side drawn = {0};
    if (!q->count[OUT_COLOURS] && !q->count[OUT_DEPTHS]) return (rule_set){0};
    const rule_set used = l->paint(q->d->in, &n, &drawn, slacks, &memory);
    for (unsigned output = 0; output < RASTERISED_OUTPUTS; output++) {
        const bool fits = drawn.list[output].count == q->d->want->list[output].count;
        if (q->count[output] && fits) widen(q, output, &drawn, blamed);
    }
    arena_free(&memory);
    return used;
}

static void inquire(inquiry *q, const leeway *l, arena *memory)
{
    static const int8_t ways[][2] = {{-1, -1}, {1, 1}, {1, -1}, {-1, 1},
                                     {-1, 0},  {1, 0}, {0, -1}, {0, 1}};
    const double down = 1 / 8.0, across = l->reach ? l->reach(q->d->in) : down;
    slack *slacks =
        arena_zeroed(memory, (size_t)q->d->in->field[0] * q->d->in->field[1] * sizeof *slacks);
    q->slacks = slacks;
    const rule_set used = try_nudge(q, l, (nudge){0}, NULL, slacks);
    for (size_t i = 0; i < COUNT_OF(ways); i++) {
        const nudge n = {across * ways[i][0], down * ways[i][1], i % 2 ? 1 : -1};
        try_nudge(q, l, n, &l->edge_rule, slacks);
    }
    unsigned others = 0;
    for (const alternative *a = l->alternatives; a < l->alternatives + l->alternative_count; a++) {
        if (!rule_used(used, a->rule)) continue;
        others |= a->other;
        for (size_t i = 0; i < (others == a->other ? 4 : 8);
             i++) { /* alone, and with those before */
            const nudge n = {across * ways[i % 4][0], down * ways[i % 4][1], i % 2 ? 1 : -1,
                             i < 4 ? a->other : others};
            try_nudge(q, l, n, &a->rule, slacks);
        }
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
    static excuse found[RASTERISED_OUTPUTS];
    const uint64_t hash = hash_of(d->got, 0, hash_of(d->want, 0, hash_of(d->in, fields, fields)));
    if (hash == last) return found[d->output];
    arena memory = {0};
    inquiry q = {d};
    for (unsigned output = 0; output < RASTERISED_OUTPUTS; output++) {
        list_suspects(&q, output, &memory);
        if (q.count[output]) point_at_first(&q, output);
    }
    inquire(&q, l, &memory);
    for (unsigned output = 0; output < RASTERISED_OUTPUTS; output++) {
        if (q.count[output]) point_at_first(&q, output);
        found[output] = q.found[output];
    }
    arena_free(&memory);
    last = hash;
    return found[d->output];
}
