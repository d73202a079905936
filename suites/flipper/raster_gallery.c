/* flipper.raster: the patterns of its pictures, which are listed in raster_pictures.inc. */
#include "suites/flipper/builder.h"
#include "suites/flipper/raster.h"
#include "suites/flipper/raster_notation.h"

typedef struct {
    raster_corner corners[192];
    size_t count;
} sketch;

#define PATTERN(name)                                                  \
    static void sketch_##name(sketch *k);                              \
    static const char *name(side *in, unsigned variant, arena *memory) \
    {                                                                  \
        sketch k = {0};                                                \
        (void)variant;                                                 \
        sketch_##name(&k);                                             \
        raster_add(in, k.corners, k.count, memory);                    \
        return NULL;                                                   \
    }                                                                  \
    static void sketch_##name(sketch *k)

/* In sixteenths of a pixel. */
static void add(sketch *k, float x, float y, uint32_t colour)
{
    k->corners[k->count++] =
        (raster_corner){floorf(16 * x + 0.5F) / 16, floorf(16 * y + 0.5F) / 16, 0, 1, colour};
}

/* Red at 0, green at 120 and blue at 240. */
static uint32_t hue(int degrees)
{
    uint32_t colour = 0;
    for (int channel = 0; channel < 3; channel++) {
        const int apart = abs((degrees + 540 - 120 * channel) % 360 - 180);
        colour = (colour | (uint32_t)(64 + 191 * MAX(0, MIN(120 - apart, 60)) / 60)) << 8;
    }
    return colour | 255;
}

/* Clockwise from the right of the picture's middle. */
static void add_around(sketch *k, float radius, int degrees, uint32_t colour)
{
    add(k, 32.25F + radius * gx_cos((float)degrees), 24.25F + radius * gx_sin((float)degrees),
        colour);
}

static void add_box(sketch *k, float left, float top, float right, float bottom, uint32_t colour)
{
    for (unsigned i = 0; i < 4; i++)
        add(k, i == 1 || i == 2 ? right : left, i < 2 ? top : bottom, colour);
}

PATTERN(rays)
{
    for (int degrees = 0; degrees < 360; degrees += 15) {
        add_around(k, 3, degrees, hue(degrees));
        add_around(k, 44, degrees - 3, hue(degrees));
        add_around(k, 44, degrees + 3, hue(degrees));
    }
}

PATTERN(vernier)
{
    for (int i = 0; i < 16; i++)
        add_box(k, 30 + (float)i / 16, 3 * (float)i, 35 + (float)i / 16, 3 * (float)i + 2,
                hue(i < 10 ? 180 : 0));
}

PATTERN(tiles)
{
    for (int i = 0; i < 48; i++) {
        const int x = i % 8, y = i / 8;
        add_box(k, 8 * (float)x, 8 * (float)y, 8 * (float)x + 8, 8 * (float)y + 8,
                (x + y) % 2 ? 0x305080FF : 0xF0E0C0FF);
    }
}

PATTERN(ribbon)
{
    for (int i = 0; i < 42; i++) {
        const int step = i / 2;
        add(k, 2 + 3 * (float)step, (i % 2 ? 17.0F : 31.0F) + 11 * gx_sin(18 * (float)step),
            hue(17 * step + 60 * (i % 2)));
    }
}

PATTERN(ring)
{
    for (int i = 0; i < 50; i++)
        add_around(k, i % 2 ? 22 : 12, i / 2 * 15, i % 2 ? hue(i / 2 * 15) : 0x303030FF);
}

PATTERN(wheel)
{
    add_around(k, 0, 0, 0xFFFFFFFF);
    for (int degrees = 0; degrees <= 360; degrees += 15) add_around(k, 22, degrees, hue(degrees));
}

PATTERN(star)
{
    add_around(k, 0, 0, 0xF0D020FF);
    for (int i = 0; i <= 10; i++) add_around(k, i % 2 ? 9 : 23, 270 + 36 * i, 0xF0D020FF);
}

PATTERN(spokes)
{
    for (int i = 0; i < 32; i++) add_around(k, i % 2 ? 23 : 7, i / 2 * 45 / 2, hue(i / 2 * 45 / 2));
}

PATTERN(spiral)
{
    for (int i = 0; i <= 54; i++) add_around(k, 3 + (float)i * 0.36F, 20 * i, hue(6 * i));
}

#define PICTURE(name, inputs, pattern, probes, words) \
    {name, "width=64 height=48" inputs, .build = pattern, .caption = words},

const directed raster_pictures[] = {
#include "suites/flipper/raster_pictures.inc"
    {NULL},
};
