/* What the artists of art.h paint with. */
#ifndef SUITES_FLIPPER_BRUSH_H
#define SUITES_FLIPPER_BRUSH_H

#include <stdlib.h>

#include "suites/draw.h"
#include "suites/flipper/art.h"

#define BLACK 0x000000FFU
#define WHITE 0xFFFFFFFFU

static inline uint32_t byte(int value) { return (uint32_t)MAX(0, MIN(value, 255)); }

static inline uint32_t rgb(int red, int green, int blue)
{
    return byte(red) << 24 | byte(green) << 16 | byte(blue) << 8 | 255;
}

static inline uint32_t with_alpha(uint32_t colour, int alpha)
{
    return (colour & ~255U) | byte(alpha);
}

static inline uint32_t grey_all(int level) { return byte(level) * 0x01010101U; }

/* From `from` at 0 to `to` at 255. */
static inline uint32_t mix(uint32_t from, uint32_t to, int amount)
{
    const uint32_t share = byte(amount);
    uint32_t colour = 0;
    for (unsigned shift = 0; shift < 32; shift += 8) {
        colour |= ((from >> shift & 255) * (255 - share) + (to >> shift & 255) * share) / 255
                  << shift;
    }
    return colour;
}

static inline int root(int square)
{
    int found = 0;
    for (int bit = 1 << 14; bit; bit >>= 1)
        found += (found + bit) * (found + bit) <= square ? bit : 0;
    return found;
}

/* In sixteenths of a pixel, from a pixel's middle to the corner of another. */
static inline int distance(int x, int y, int to_x, int to_y)
{
    const int dx = 16 * (x - to_x) + 8, dy = 16 * (y - to_y) + 8;
    return root(dx * dx + dy * dy);
}

/* Close to a sine: -256 to 256, with a period of 256. */
static inline int wave(int phase)
{
    const int into = phase & 127, height = into * (128 - into) / 16;
    return phase & 128 ? -height : height;
}

/* Close to the angle around the image's middle, 0 to 1023. */
static inline int bearing(int x, int y)
{
    const int dx = 2 * x + 1 - ART_EDGE, dy = 2 * y + 1 - ART_EDGE;
    const int slope = 256 * MIN(abs(dx), abs(dy)) / MAX(abs(dx), abs(dy));
    const int octant = slope / 2 + slope * (256 - slope) / 1472;
    const int quadrant = abs(dy) > abs(dx) ? 256 - octant : octant;
    const int half = dx < 0 ? 512 - quadrant : quadrant;
    return (dy < 0 ? 1024 - half : half) & 1023;
}

static inline int speckle(int x, int y)
{
    return (int)(scramble((uint64_t)x * 4099 + (uint64_t)y + 77) & 255);
}

static inline int between(int from, int to, int at, int cell)
{
    return from + (to - from) * at * at * (3 * cell - 2 * at) / (cell * cell * cell);
}

static inline int noise(int x, int y, int cell)
{
    const int column = x / cell + cell, row = y / cell;
    const int top = between(speckle(column, row), speckle(column + 1, row), x % cell, cell);
    const int bottom =
        between(speckle(column, row + 1), speckle(column + 1, row + 1), x % cell, cell);
    return between(top, bottom, y % cell, cell);
}

static inline int cloud(int x, int y)
{
    const int sum = 8 * noise(x, y, 16) + 4 * noise(x, y, 8) + 2 * noise(x, y, 4) + noise(x, y, 2);
    return 128 + (sum - 15 * 128) / 10;
}

#endif
