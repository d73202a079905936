#include "suites/flipper/carry.h"

#include "suites/flipper/texture.h"

#define DEPTHS 16777216.0F

gx *carry_begin(uint32_t width, uint32_t height, arena *memory)
{
    if (width - 1 >= EFB_WIDTH || height - 1 >= EFB_HEIGHT) return NULL;
    gx *g = gx_begin(memory, width, height);
    /* With a power of two for the viewport's depth, no step on the way rounds. */
    gx_load_xf(g, XF_VIEWPORT + 2, single_bits(DEPTHS));
    gx_load_xf(g, XF_VIEWPORT + 5, single_bits(DEPTHS));
    gx_depth(g, true, TEST_ALWAYS, true);
    return g;
}

void carry_writes(gx *g, const uint32_t *writes, size_t count)
{
    for (size_t i = 0; i < count; i++) gx_load_bp(g, writes[i] >> 24, writes[i]);
}

/* A rasteriser cuts a coordinate toward zero, so this aims half a 128th farther out. */
static double aimed(int32_t place) { return place + (place < 0 ? -0.5 : 0.5); }

/* The slopes are aimed too, between the places that the pixel's 2 x 2 block would have. */
static float coordinate_at(int32_t place, int32_t across, int32_t down, uint32_t x, uint32_t y,
                           const float corner[2], uint32_t size)
{
    const double sampled = 7.0 / 12;
    const int32_t first = place - (x % 2 ? across : 0) - (y % 2 ? down : 0);
    const double by_x = aimed(first + across) - aimed(first),
                 by_y = aimed(first + down) - aimed(first);
    return (float)((aimed(place) + by_x * (corner[0] - sampled) + by_y * (corner[1] - sampled)) /
                   (TEXEL * size));
}

/* The triangle lies inside the pixel, and holds both its middle and the chip's sample point. */
static void put_dot(const dots *all, const dot *d, unsigned coordinates, uint32_t x, uint32_t y,
                    cp_vertex *v)
{
    static const float corners[3][2] = {{0.5F, 0}, {1, 1}, {0, 1}};
    for (unsigned i = 0; i < 3; i++, v++) {
        *v = (cp_vertex){.position = {(float)x + corners[i][0], (float)y + corners[i][1],
                                      (float)d->depth / DEPTHS},
                         .colour = {d->colours[0], d->colours[1]}};
        for (unsigned k = 0; k < coordinates; k++) {
            const assay_flipper_lookup *at = &d->at[k];
            v->coordinate[k][0] =
                coordinate_at(at->s, at->ds_dx, at->ds_dy, x, y, corners[i], all->texture_width);
            v->coordinate[k][1] =
                coordinate_at(at->t, at->dt_dx, at->dt_dy, x, y, corners[i], all->texture_height);
        }
    }
}

void carry_dots(gx *g, const dots *all, uint32_t left)
{
    const unsigned coordinates = xf_word(&g->xf, XF_TEXGEN_COUNT);
    cp_vertex *row = arena_take(g->memory, 3 * sizeof *row * all->width);
    g->own_scales = 0xFF;
    for (unsigned k = 0; k < coordinates; k++) {
        gx_bp_field(g, BP_COORDINATE_SCALE + 2 * k, 0, 16, all->texture_width - 1);
        gx_bp_field(g, BP_COORDINATE_SCALE + 2 * k + 1, 0, 16, all->texture_height - 1);
    }
    for (uint32_t y = 0; y < all->height; y++) {
        unsigned count = 0;
        for (uint32_t x = 0; x < all->width; x++) {
            dot d = {0};
            if (!all->make(all->context, x, y, &d)) continue;
            put_dot(all, &d, coordinates, left + x, y, row + count);
            count += 3;
        }
        if (count) gx_primitive(g, GX_TRIANGLES, row, count);
    }
    g->own_scales = 0;
}

void carry_texture(gx *g, unsigned map, const uint32_t *texels, uint32_t width, uint32_t height)
{
    const texture_memory data =
        texture_encode((texture_image){FORMAT_RGBA8, width, height}, texels, g->memory).data;
    gx_map(g, map, (gx_image){.format = FORMAT_RGBA8, .width = width, .height = height, GX_TILED},
           gx_store(g, data.bytes, data.size));
}

static bool layer_dot(const void *context, uint32_t x, uint32_t y, dot *made)
{
    const layer *of = context;
    made->colours[0] = image_at(of->colours, x, y);
    made->depth = of->exact ? DEPTH_MOST / 2 : image_at(of->depths, x, y) >> 8;
    made->at[0] =
        (assay_flipper_lookup){(int32_t)x * TEXEL + TEXEL / 2, (int32_t)y * TEXEL + TEXEL / 2};
    return !of->picked || (image_at(*of->picked, x, y) != 0) == of->where_set;
}

void carry_layer(gx *g, const layer *of)
{
    uint32_t width = 1, height = 1;
    if (of->exact) {
        while (width < of->width) width *= 2;
        while (height < of->height) height *= 2;
        uint32_t *depths = arena_take(g->memory, sizeof *depths * width * height);
        for (uint32_t i = 0; i < width * height; i++)
            depths[i] = image_at(of->depths, i % width, i / width);
        carry_texture(g, 0, depths, width, height);
    }
    gx_vertex_colours(g);
    gx_tev(g, GX_NO_STAGES);
    gx_stage(g, (gx_step){{COLOUR_OF(CC_RASTER)}, {ALPHA_OF(CA_RASTER)}, of->exact});
    gx_depth_texture(
        g, (depth_texture){of->exact ? DEPTH_TEXTURE_REPLACE : DEPTH_TEXTURE_OFF, DEPTH_TEXEL_24});
    carry_dots(g, &(dots){of->width, of->height, layer_dot, of, width, height}, 0);
    gx_depth_texture(g, (depth_texture){DEPTH_TEXTURE_OFF});
}

void carry_show_map(gx *g, unsigned map, bool alpha)
{
    gx_tev(g, GX_NO_STAGES);
    gx_stage(g, (gx_step){{COLOUR_OF(alpha ? CC_TEXEL_A : CC_TEXEL)},
                          {ALPHA_OF(CA_TEXEL)},
                          true,
                          (uint8_t)map});
}

void carry_show_texture(gx *g, uint32_t width, uint32_t height)
{
    for (uint32_t alpha = 0; alpha < 2; alpha++) {
        carry_show_map(g, 0, alpha);
        gx_rectangle(g, (float)(alpha * width), 0, (float)width, (float)height, 0.5F);
    }
}

uint32_t carried_at(const side *carried, unsigned output, uint32_t x, uint32_t y)
{
    const list image = carried->list[output];
    return image.word && x < image.word[0] && y < image.word[1] ? image_at(image, x, y) : 0;
}

uint32_t carried_texel(const side *carried, uint32_t width, uint32_t x, uint32_t y)
{
    return (carried_at(carried, CARRIED_COLOUR, x, y) & ~255U) |
           carried_at(carried, CARRIED_COLOUR, width + x, y) >> 24;
}

list carried_texels(const side *carried, uint32_t width, uint32_t height, arena *memory)
{
    list image;
    uint32_t *texels = image_new(&image, memory, width, height);
    for (uint32_t i = 0; i < width * height; i++)
        texels[i] = carried_texel(carried, width, i % width, i / width);
    return image;
}

uint32_t carried_depth(uint32_t got, uint32_t meant)
{
    return (got >> 8) - (meant >> 8) + 2 <= 4 ? meant | 255 : got;
}
