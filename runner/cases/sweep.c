#include "runner/cases/sweep.h"

#include <strings.h>

#include "runner/stop.h"
#include "vectors/assign.h"

#define MOST_CASES (UINT64_C(1) << 48)

unsigned unit_spaces(const unit *u, const space **spaces)
{
    const slots *in = &u->layout.in;
    *spaces = u->suite->spaces;
    if (u->suite->model || u->layout.is.shape != SHAPE_RECORD || in->fields > MAX_AXES) {
        return u->suite->space_count;
    }
    space *all = arena_zeroed(&forever, sizeof *all);
    all->name = "every input";
    for (unsigned i = 0; i < in->fields; i++) {
        const slot *field = &in->slot[i];
        const uint64_t first = field->is_signed ? ~low_bits(field->bits - 1) : 0;
        all->axes[i] = (axis){field->name, first, low_bits(MIN(field->bits, 62)) + 1, NULL, true};
    }
    *spaces = all;
    return 1;
}

static bool names_axis(const char *setting, const axis *a)
{
    const size_t length = strcspn(setting, "=");
    return strlen(a->name) == length && strncasecmp(setting, a->name, length) == 0;
}

static bool names_input(const unit *u, const char *setting)
{
    const int at = slot_find(&u->layout.in, setting, strcspn(setting, ".="));
    return at >= 0 && (unsigned)at < u->layout.in.fields;
}

bool sweep_knows(const unit *u, const char *setting)
{
    const space *spaces;
    const unsigned count = unit_spaces(u, &spaces);
    for (unsigned i = 0; i < count; i++) {
        for (const axis *a = spaces[i].axes; a < spaces[i].axes + MAX_AXES && a->name; a++) {
            if (names_axis(setting, a)) return true;
        }
    }
    return count && names_input(u, setting);
}

static uint64_t axis_value(const axis *a, uint64_t index)
{
    return a->values ? (uint64_t)a->values[index] : a->first + index;
}

/* Fixes the axis at a value, of which `mask` gives the bits that count. */
static bool pin(axis *a, uint64_t value, uint64_t mask)
{
    bool has = a->open || (!a->values && ((value - a->first) & mask) < a->count);
    for (uint64_t i = 0; a->values && i < a->count; i++)
        has |= !((axis_value(a, i) ^ value) & mask);
    *a = (axis){.name = a->name, .first = value, .count = 1};
    return has;
}

/* Returns false if the space has no case with this value. */
static bool apply_setting(sweep *w, const char *setting)
{
    static const slot any = {.name = "an axis", .bits = 64};
    const layout *l = &w->unit->layout;
    problem why;
    if (names_input(w->unit, setting)) {
        if (assign(l, &l->in, &(side){.field = w->base}, setting, w->pinned, &forever, &why))
            return true;
        die("--set %s", why.text);
    }
    for (swept_axis *a = w->axes; a < w->axes + w->count; a++) {
        if (!names_axis(setting, &a->is)) continue;
        const char *text = strchr(setting, '=') + 1;
        uint64_t value;
        if (!slot_parse(&any, text, strlen(text), false, true, &value, &why))
            die("--set %s: %s", setting, why.text);
        return pin(&a->is, value, UINT64_MAX);
    }
    return !sweep_knows(w->unit, setting); /* it is for another unit, or for other spaces of this */
}

static bool narrow_axis(sweep *w, swept_axis *a)
{
    const uint64_t mask = part_mask(&a->bits), pinned = w->pinned[a->field] & mask;
    const uint64_t bits = (w->base[a->field] & mask) >> a->bits.shift;
    const slot *field = &w->unit->layout.in.slot[a->field];
    if (pinned && pinned != mask) {
        die("--set: \"%s\" sweeps all of %s; set the whole of it", w->space->name, a->is.name);
    }
    if (a->bits.name && field->is_signed) w->in_columns = false;
    const uint64_t value = a->bits.name ? bits : w->base[a->field];
    w->base[a->field] &= a->bits.name ? ~mask : 0;
    w->pinned[a->field] &= ~mask;
    return !pinned || pin(&a->is, value, low_bits(a->bits.bits));
}

bool sweep_init(sweep *w, const unit *u, const space *of, const char *const *settings)
{
    const layout *l = &u->layout;
    *w = (sweep){.unit = u, .space = of, .size = 1, .hash = u->name_hash};
    w->in_columns = l->is.shape == SHAPE_RECORD && !of->build;
    for (unsigned i = 0; i < l->in.fields; i++) w->base[i] = l->in.slot[i].fallback;
    for (; w->count < MAX_AXES && of->axes[w->count].name; w->count++) {
        swept_axis *a = &w->axes[w->count];
        unsigned at;
        a->is = of->axes[w->count];
        a->field = part_find(l, &l->in, a->is.name, &at, &a->bits) ? (int)at : -1;
    }
    for (; *settings; settings++) {
        if (!apply_setting(w, *settings)) return false;
    }
    for (unsigned i = w->count; i--;) {
        swept_axis *a = &w->axes[i];
        if (a->field >= 0 && !narrow_axis(w, a)) return false;
        a->stride = w->size;
        if (__builtin_mul_overflow(w->size, a->is.count, &w->size) || w->size > MOST_CASES) {
            die("%s: \"%s\" has over 2^48 cases, the limit; narrow it with --set %s=VALUE",
                unit_name(u), of->name, a->is.name);
        }
        w->hash = scramble(w->hash + axis_value(&a->is, a->is.count - 1)) + w->size;
    }
    for (unsigned i = 0; i < l->in.fields; i++) w->hash = scramble(w->hash + w->base[i]);
    w->block = of->outer ? w->axes[of->outer - 1].stride : w->size;
    return true;
}

void sweep_case(const sweep *w, uint64_t index, test_case *c, arena *memory)
{
    const layout *l = &w->unit->layout;
    uint64_t values[MAX_AXES];
    case_begin(c, l, index, memory);
    uint64_t *field = memcpy(c->in.field, w->base, l->in.fields * sizeof *field);
    for (unsigned i = w->count; i--;) {
        const swept_axis *a = &w->axes[i];
        values[i] = axis_value(&a->is, index % a->is.count);
        index /= a->is.count;
        if (a->field < 0) continue;
        const uint64_t placed = values[i] << a->bits.shift & part_mask(&a->bits);
        field[a->field] = slot_extend(&l->in.slot[a->field], field[a->field] | placed);
    }
    if (!w->space->build) return;
    w->space->build(&c->in, values, memory);
    for (unsigned i = 0; i < l->in.fields; i++) { /* --set has the last word */
        if (!w->pinned[i]) continue;
        field[i] =
            slot_extend(&l->in.slot[i], (field[i] & ~w->pinned[i]) | (w->base[i] & w->pinned[i]));
    }
}

/* Adds an axis's values to a column of type T: `step` apart within a run, if it is innermost. */
#define FILL_AXIS(T)                                                                          \
    for (size_t row = 0; row < count;) {                                                      \
        const bool counts = a->stride == 1 && !a->is.values;                                  \
        const size_t run = MIN(count - row, counts ? a->is.count - digit : a->stride - into); \
        const T step = (T)((uint64_t)counts << shift);                                        \
        T value = (T)(axis_value(&a->is, digit) << shift), *cell = (T *)column + row;         \
        for (size_t i = 0; i < run; i++, value += step) {                                     \
            cell[i] = (first ? (T)base : cell[i]) | (value & (T)mask);                        \
        }                                                                                     \
        row += run;                                                                           \
        into = 0;                                                                             \
        digit = counts || digit + 1 == a->is.count ? 0 : digit + 1;                           \
    }

/* Returns the case up to which the axis keeps the value that it has at `start`. */
static inline uint64_t fill_axis(const sweep *w, const swept_axis *a, uint64_t start, size_t count,
                                 void *column, bool first)
{
    const unsigned shift = a->bits.shift;
    const uint64_t mask = a->bits.name ? part_mask(&a->bits) : UINT64_MAX, base = w->base[a->field];
    uint64_t into = start % a->stride, digit = start / a->stride % a->is.count;
    const uint64_t until = a->is.count == 1 ? UINT64_MAX : start - into + a->stride;
    if (w->unit->layout.in.slot[a->field].bits > 32) {
        FILL_AXIS(uint64_t)
    } else {
        FILL_AXIS(uint32_t)
    }
    return until;
}

static inline void fill_columns(const sweep *w, sweep_cursor *at, uint64_t start, columns *batch)
{
    const slots *in = &w->unit->layout.in;
    const size_t count = batch->host.batch.count;
    for (unsigned i = 0; at->count != count && i < in->fields; i++) {
        for (size_t row = 0; row < count; row++)
            column_set(batch->column[i], &in->slot[i], row, w->base[i]);
    }
    unsigned done = 0; /* a bit for each axis */
    for (unsigned i = 0; i < w->count; i++) {
        const swept_axis *a = &w->axes[i];
        const uint64_t period = a->stride * a->is.count;
        if (done >> i & 1) continue;
        if (at->count == count && start + count <= at->until[i]) continue;
        if (at->count == count && period && period <= count && (start - at->start) % period == 0)
            continue;
        for (unsigned k = 0, filled = 0; k < w->count; k++) {
            if (w->axes[k].field != a->field) continue;
            at->until[k] =
                fill_axis(w, &w->axes[k], start, count, batch->column[a->field], !filled++);
            done |= 1U << k;
        }
    }
    at->start = start;
    at->count = count;
}

#define DEFINE_FILL(name)                                                              \
    static void name(const sweep *w, sweep_cursor *at, uint64_t start, columns *batch) \
    {                                                                                  \
        fill_columns(w, at, start, batch);                                             \
    }
FOR_EACH_CPU(DEFINE_FILL, fill)

void sweep_columns(const sweep *w, sweep_cursor *at, uint64_t start, columns *batch)
{
    static void (*const versions[])(const sweep *, sweep_cursor *, uint64_t, columns *) =
        CPU_VERSIONS(fill);
    versions[cpu_level()](w, at, start, batch);
}
