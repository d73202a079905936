#include "runner/probe/runs.h"

#include "runner/probe/probe.h"

/* An axis of bytes repeats after FARTHEST rows. A run that is shorter than SHORTEST saves little.
 */
enum { FARTHEST = 256, SHORTEST = 16, LONGEST_PAUSE = 512 };

typedef struct {
    const uint32_t *word;
    size_t width;
    uint32_t rows;
} column_of;

static uint32_t rise(const column_of *c, uint32_t row, uint32_t distance)
{
    return c->word[row * c->width] - c->word[(row - distance) * c->width];
}

/* Returns the length of the longest run from `row` on, or 0. */
static uint32_t longest_run(const column_of *c, uint32_t row, uint32_t *best_distance)
{
    uint32_t best = SHORTEST - 1;
    for (uint32_t distance = 1; distance <= MIN(row, FARTHEST) && row + best < c->rows;
         distance++) {
        const uint32_t added = rise(c, row, distance);
        uint32_t length = 1;
        if (rise(c, row + best, distance) != added) continue;
        while (row + length < c->rows && rise(c, row + length, distance) == added) length++;
        if (length > best) best = length, *best_distance = distance;
    }
    return best < SHORTEST ? 0 : best;
}

static void add_plainly(buffer *out, const column_of *c, uint32_t row, uint32_t end)
{
    if (row < end) add32(out, (end - row) << 16);
    for (; row < end; row++) add32(out, c->word[row * c->width]);
}

void runs_add(buffer *out, const uint32_t *column, size_t width, uint32_t rows)
{
    const column_of c = {column, width, rows};
    uint32_t described = 0, distance = 0;
    for (uint32_t row = 1; row < rows;) {
        const uint32_t length = longest_run(&c, row, &distance);
        if (!length) { /* in random cases, look ever more rarely */
            row += MIN(1 + row - described, LONGEST_PAUSE);
            continue;
        }
        const uint32_t added = rise(&c, row, distance), end = row + length;
        while (row > MAX(described, distance) && rise(&c, row - 1, distance) == added) row--;
        add_plainly(out, &c, described, row);
        add32(out, (end - row) << 16 | distance);
        add32(out, added);
        described = row = end;
    }
    add_plainly(out, &c, described, rows);
}
