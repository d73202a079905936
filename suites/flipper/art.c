#include "suites/flipper/brush.h"

uint32_t art_bricks(int x, int y)
{
    const int along = x + y / 8 % 2 * 8;
    if (y % 8 == 7 || along % 16 == 15) return mix(0xB8B0A0FF, 0xE0D8C8FF, speckle(x, y));
    const uint32_t clay = mix(0xB04830FF, 0xE89058FF, speckle(along / 16, y / 8));
    return mix(mix(clay, WHITE, y % 8 ? 0 : 50), BLACK, speckle(x, y) / 6 + (y % 8 == 6 ? 50 : 0));
}

uint32_t art_wood(int x, int y)
{
    const int ring = distance(3 * x, y, 70, 40) * 3 / 4 + noise(x, y, 16);
    return mix(0x301808FF, 0x885830FF, 128 + wave(ring) / 3 + speckle(x, y / 6) / 6);
}

static uint32_t sunset_sky(int x, int y)
{
    const uint32_t sky =
        y < 22 ? mix(0x282078FF, 0xD05080FF, y * 12) : mix(0xD05080FF, 0xFFC050FF, (y - 22) * 16);
    const uint32_t lit = mix(sky, 0xFFF8C0FF, (168 - distance(x, y, 40, 27)) * 12);
    if (y > 39 - noise(x + 20, 3, 8) / 32) return 0x201840FF;
    return y > 38 - noise(x, 40, 16) / 18 ? 0x683870FF : lit;
}

uint32_t art_sunset(int x, int y)
{
    enum { SHORE = 42 };
    if (y < SHORE) return sunset_sky(x, y);
    const int ripple = wave(y * 90) / 128;
    return mix(sunset_sky(MAX(x + ripple, 0), SHORE - 1 - (y - SHORE) * 3 / 2), 0x104878FF, 90);
}

uint32_t art_wheel(int x, int y)
{
    const int hue = bearing(x, y) * 3 / 2, out = distance(x, y, 32, 32);
    const uint32_t pure = rgb(abs(hue - 768) - 256, 512 - abs(hue - 512), 512 - abs(hue - 1024));
    return mix(mix(WHITE, pure, out * 2 / 3), 0x303030FF, (out - 472) * 16);
}

uint32_t art_clouds(int x, int y) { return grey_all(cloud(x, y)); }

uint32_t art_flower(int x, int y)
{
    const int out = distance(x, y, 32, 32), reach = 290 + abs(wave(bearing(x, y) * 7 / 8)) * 3 / 4;
    const uint32_t petal = mix(0xE02878FF, 0xFFF0F8FF, (out - 100) * 255 / (reach - 100));
    const uint32_t heart = mix(0xFFD820FF, 0xC07010FF, speckle(x, y) / 2);
    return with_alpha(mix(heart, petal, (out - 104) * 16), (reach - out) * 5);
}

uint32_t art_planet(int x, int y)
{
    const int height = cloud(x + 70, y + 30);
    if (height < 128) return mix(0x082878FF, 0x3090E0FF, height * 2);
    return with_alpha(mix(0x40A840FF, 0xF0D8A0FF, (height - 128) * 3), 0);
}

uint32_t art_plane(int x, int y) { return rgb(4 * x + 2, 4 * y + 2, 128); }

uint32_t art_corners(int x, int y)
{
    return mix(mix(0xFF3030FF, 0xFFF040FF, x * 4), mix(0x3050FFFF, 0x30F0A0FF, x * 4), y * 4);
}

static int lamp(int x, int y, int at_x, int at_y)
{
    return MAX(40, 470 - distance(x, y, at_x, at_y));
}

uint32_t art_lamps(int x, int y)
{
    return rgb(lamp(x, y, 32, 21), lamp(x, y, 21, 41), lamp(x, y, 43, 41));
}

uint32_t art_ball(int x, int y)
{
    enum { RADIUS = 464 };
    const int out = distance(x, y, 32, 32), dx = 16 * (x - 32) + 8, dy = 16 * (y - 32) + 8;
    const int dz = root(RADIUS * RADIUS - out * out), cover = (int)byte((RADIUS - out) * 16);
    const int diffuse = 28 + MAX(0, (-120 * dx - 120 * dy + 160 * dz) / RADIUS);
    const int shine = (int)byte(255 - distance(x, y, 24, 24) * 3 / 2);
    return with_alpha(grey_all((int)byte(diffuse) * cover / 255), shine * shine / 255);
}

uint32_t art_ramp(int x, int y)
{
    (void)y;
    return grey_all(x * 255 / (ART_EDGE - 1));
}

uint32_t art_glow(int x, int y) { return grey_all(260 - distance(x, y, 32, 32) * 3 / 8); }

uint32_t art_sky(int x, int y) { return mix(0x1848B8FF, 0x98D0F8FF, y * 3 + x); }

const uint32_t *art_pixels(artist *paint)
{
    static struct {
        artist *paint;
        uint32_t pixels[ART_EDGE * ART_EDGE];
    } kept[64];
    size_t at = 0;
    while (at + 1 < COUNT_OF(kept) && kept[at].paint && kept[at].paint != paint) at++;
    for (int i = 0; kept[at].paint != paint && i < ART_EDGE * ART_EDGE; i++) {
        kept[at].pixels[i] = paint(i % ART_EDGE, i / ART_EDGE);
    }
    kept[at].paint = paint;
    return kept[at].pixels;
}

list art_image(artist *paint, arena *memory)
{
    const uint32_t edge = paint ? ART_EDGE : 0;
    list image;
    uint32_t *pixels = image_new(&image, memory, edge, edge);
    if (paint) memcpy(pixels, art_pixels(paint), sizeof *pixels * edge * edge);
    return image;
}
