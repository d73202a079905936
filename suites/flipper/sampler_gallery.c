/* flipper.sampler: what the gallery's pictures are made of. */
#include "suites/flipper/brush.h"
#include "suites/flipper/sampler.h"

enum { WHOLE = 8192 }; /* the texture's width, in the units of a view */

/* Where a pixel lies on the texture, from its middle. dx and dy are half pixels from the image's.
 */
typedef struct {
    int s, t;
} spot;
typedef spot view(int dx, int dy);

static spot flat(int dx, int dy) { return (spot){64 * dx, 64 * dy}; }

static spot turned(int dx, int dy) { return (spot){55 * dx + 32 * dy, 55 * dy - 32 * dx}; }

static spot ground(int dx, int dy) { return (spot){4096 * dx / (dy + 72), 655360 / (dy + 72)}; }

static spot hall(int dx, int dy)
{
    const int out = MAX(abs(dx), abs(dy));
    return (spot){4096 * MIN(abs(dx), abs(dy)) / out, 262144 / out};
}

static spot tunnel(int dx, int dy)
{
    return (spot){32 * bearing((dx + 63) / 2, (dy + 63) / 2),
                  4194304 / root(256 * (dx * dx + dy * dy))};
}

/* Magnified in the middle, and ever smaller toward the edges. */
static spot bulge(int dx, int dy)
{
    const int scale = 200 + (dx * dx + dy * dy) / 2;
    return (spot){dx * scale / 16, dy * scale / 16};
}

typedef struct {
    artist *art;
    uint32_t size; /* of the texture */
    view *from;
    int eighths; /* 8 shows a flat texture once */
    uint32_t wrap_s, wrap_t, magnify, minify, mip;
    bool tinted;               /* levels 1 to 6 are red, yellow, green, cyan, blue and purple */
    int32_t bias, least, most; /* a most of 0 is the last level */
    uint32_t height, diagonal, number, palette_offset;
} recipe;

static uint32_t mean_of(const uint32_t *art, const texture_image *image, uint32_t x, uint32_t y)
{
    const uint32_t across = ART_EDGE / image->width, down = ART_EDGE / image->height;
    const uint32_t count = MAX(across * down, 1);
    const uint32_t *corner =
        art + y * ART_EDGE / image->height * ART_EDGE + x * ART_EDGE / image->width;
    uint32_t sums[3] = {0}, pixel = 0;
    for (uint32_t row = 0; row < down; row++) {
        for (uint32_t i = 0; i < across; i++) {
            for (unsigned k = 0; k < 3; k++)
                sums[k] += (uint32_t)channel_of(corner[row * ART_EDGE + i], k);
        }
    }
    for (unsigned k = 0; k < 3; k++) pixel = pixel << 8 | sums[k] / count;
    return pixel << 8 | 255;
}

/* Appends a level to `bytes`, and its palette if it has one. */
static void add_level(buffer *bytes, artist *art, texture_image image, uint32_t tint, arena *memory)
{
    const uint32_t *painted = art_pixels(art);
    uint32_t *pixels = arena_take(memory, sizeof *pixels * image.width * image.height);
    for (uint32_t i = 0; i < image.width * image.height; i++) {
        pixels[i] =
            mix(mean_of(painted, &image, i % image.width, i / image.width), tint, tint ? 150 : 0);
    }
    const texture_case c = texture_encode(image, pixels, memory);
    buffer_add(bytes, c.data.bytes, c.data.size);
    buffer_add(bytes, c.palette.bytes, c.palette.size);
}

static void add_map(side *in, buffer *bytes, const recipe *r, arena *memory)
{
    static const uint32_t tints[] = {0,          0xFF2020FF, 0xFFE000FF, 0x10C020FF,
                                     0x00E0F0FF, 0x2030FFFF, 0xC020E0FF};
    const sampler_map map = {
        r->number,
        {r->palette_offset ? FORMAT_C8 : FORMAT_RGBA8, r->size, r->height ? r->height : r->size,
         (uint32_t)bytes->length, PALETTE_RGB565, 512 * r->palette_offset},
        {r->wrap_s, r->wrap_t},
        r->magnify,
        r->minify,
        r->mip,
        r->diagonal,
        .bias = r->bias,
        .least_lod = r->least,
        .most_lod = r->most ? r->most : LOD_LEVEL * (31 - __builtin_clz(r->size))};
    for (unsigned level = 0; level < sampler_level_count(&map); level++) {
        add_level(bytes, r->art, sampler_level(&map, level), r->tinted ? tints[level] : 0, memory);
    }
    /* Some emulators know a texture by its first level alone, and would show another case's. */
    if (r->tinted && bytes->data) ((uint8_t *)bytes->data)[map.image.address + 1] ^= 1;
    sampler_add_map(&in->list[SAMPLER_IN_WRITES], &map, memory);
    if (r->palette_offset)
        sampler_add_palette(&in->list[SAMPLER_IN_WRITES], &map, (uint32_t)sampler_end_of(&map), 256,
                            memory);
}

static void build(side *in, const recipe *r, arena *memory)
{
    buffer bytes = {0};
    for (uint32_t k = 0; r->number && k < SAMPLER_MAPS; k++) {
        if (k != r->number) add_map(in, &bytes, &(recipe){art_checks, 4, .number = k}, memory);
    }
    add_map(in, &bytes, r, memory);
    in->field[SAMPLER_IN_MAP] = r->number;
    in->list[SAMPLER_IN_MEMORY] = bytes_copy(memory, (const uint8_t *)bytes.data, bytes.length);
    buffer_free(&bytes);
    uint32_t *s = image_new(&in->list[SAMPLER_IN_S], memory, ART_EDGE, ART_EDGE);
    uint32_t *t = image_new(&in->list[SAMPLER_IN_T], memory, ART_EDGE, ART_EDGE);
    const int width = (int)r->size, height = r->height ? (int)r->height : width;
    for (int i = 0; i < ART_EDGE * ART_EDGE; i++) {
        const spot at = r->from(2 * (i % ART_EDGE) - 63, 2 * (i / ART_EDGE) - 63);
        s[i] = (uint32_t)((at.s * r->eighths / 8 + WHOLE / 2) * width / (WHOLE / TEXEL));
        t[i] = (uint32_t)((at.t * r->eighths / 8 + WHOLE / 2) * height / (WHOLE / TEXEL));
    }
}

#define CLAMP WRAP_CLAMP, WRAP_CLAMP
#define REPEAT WRAP_REPEAT, WRAP_REPEAT
#define MIRROR WRAP_MIRROR, WRAP_MIRROR
#define NEAREST 0, 0
#define LINEAR 1, 1

#define PICTURE_LIST "suites/flipper/sampler_pictures.inc"
#define PICTURE_TABLE sampler_pictures
#include "suites/flipper/pictures.h"
