#include "models/flipper/copy.h"

static uint32_t smaller(uint32_t a, uint32_t b) { return a < b ? a : b; }

copy_state copy_decode(const flipper_bp *bp)
{
    const uint32_t *word = bp->word, how = word[BP_COPY], *clear = &word[BP_CLEAR];
    copy_state copy = {.pe = pe_decode(bp),
                       .x = bp_bits(word[BP_COPY_CORNER], 0, 10),
                       .y = bp_bits(word[BP_COPY_CORNER], 10, 10),
                       .width = 1 + bp_bits(word[BP_COPY_SIZE], 0, 10),
                       .height = 1 + bp_bits(word[BP_COPY_SIZE], 10, 10),
                       .address = word[BP_COPY_ADDRESS] << 5,
                       .stride = 32 * bp_bits(word[BP_COPY_STRIDE], 0, 10),
                       .step = bp_bits(word[BP_COPY_STEP], 0, 9),
                       .clamps_top = bp_bits(how, 0, 1),
                       .clamps_bottom = bp_bits(how, 1, 1),
                       .format = bp_bits(how, 4, 3) | bp_bits(how, 3, 1) << 3,
                       .gamma = bp_bits(how, 7, 2),
                       .halves = bp_bits(how, 9, 1) && !bp_bits(how, 14, 1),
                       .scales = bp_bits(how, 10, 1),
                       .clears = bp_bits(how, 11, 1),
                       .field = bp_bits(how, 12, 2),
                       .to_display = bp_bits(how, 14, 1),
                       .intensity = bp_bits(how, 15, 1),
                       .converts = bp_bits(how, 16, 1),
                       .clear_colour = bp_bits(clear[0], 0, 8) << 24 |
                                       bp_bits(clear[1], 0, 16) << 8 | bp_bits(clear[0], 8, 8),
                       .clear_depth = clear[2]};
    for (unsigned tap = 0; tap < 7; tap++) {
        copy.weights[(tap >= 2) + (tap >= 5)] +=
            bp_bits(word[BP_COPY_FILTER + tap / 4], 6 * (tap % 4), 6);
    }
    return copy;
}

/* The sum has nine bits, so 512 wraps to 0. */
uint32_t copy_filter(const uint32_t weights[3], uint32_t above, uint32_t here, uint32_t below)
{
    return smaller((above * weights[0] + here * weights[1] + below * weights[2]) >> 6 & 511, 255);
}

uint32_t copy_yuv(uint32_t pixel)
{
    const int32_t r = (int32_t)(pixel >> 24), g = (int32_t)bp_bits(pixel, 16, 8),
                  b = (int32_t)bp_bits(pixel, 8, 8);
    const int32_t y = 16 + ((66 * r + 129 * g + 25 * b + 128) >> 8);
    const int32_t u = 128 + ((-38 * r - 74 * g + 112 * b + 128) >> 8);
    const int32_t v = 128 + ((112 * r - 94 * g - 18 * b + 128) >> 8);
    return (uint32_t)y << 24 | (uint32_t)u << 16 | (uint32_t)v << 8 | (pixel & 255);
}

/* A depth goes through the same steps, with its top byte as red. */
static uint32_t efb_pixel(const copy_state *copy, const flipper_efb *efb, uint32_t x, uint32_t y)
{
    const size_t at = (size_t)smaller(y, efb->height - 1) * efb->width + smaller(x, efb->width - 1);
    if (copy->pe.format == EFB_DEPTH) return efb->depth[at] << 8 | 255;
    return efb_colour(copy->pe.format, efb->colour[at]);
}

/* The EFB's pixel at x, y; or with halving, the mean of the four from there. */
static uint32_t source_pixel(const copy_state *copy, const flipper_efb *efb, uint32_t x, uint32_t y)
{
    if (!copy->halves) return efb_pixel(copy, efb, x, y);
    uint32_t even = 0, odd = 0;
    for (uint32_t k = 0; k < 4; k++) {
        const uint32_t pixel = efb_pixel(copy, efb, x + k % 2, y + k / 2);
        even += pixel & 0x00FF00FF;
        odd += pixel >> 8 & 0x00FF00FF;
    }
    return (even >> 2 & 0x00FF00FF) | (odd << 6 & 0xFF00FF00);
}

uint32_t copy_pixel(const copy_state *copy, const flipper_efb *efb, uint32_t x, uint32_t y)
{
    const uint32_t pitch = 1 + copy->halves, column = copy->x + pitch * x,
                   row = copy->y + pitch * y;
    const bool top = row < pitch || (copy->clamps_top && !y);
    const bool bottom = copy->clamps_bottom && pitch * (y + 1) >= copy->height;
    const uint32_t here = source_pixel(copy, efb, column, row);
    const uint32_t above =
        top || !copy->weights[0] ? here : source_pixel(copy, efb, column, row - pitch);
    const uint32_t below =
        bottom || !copy->weights[2] ? here : source_pixel(copy, efb, column, row + pitch);
    uint32_t pixel = here & 255;
    for (unsigned shift = 8; shift < 32; shift += 8) {
        const uint32_t filtered = copy_filter(copy->weights, above >> shift & 255,
                                              here >> shift & 255, below >> shift & 255);
        pixel |= copy_gamma(copy->gamma, filtered) << shift;
    }
    return copy->to_display || (copy->intensity && copy->converts) ? copy_yuv(pixel) : pixel;
}

static uint32_t line_step(const copy_state *copy)
{
    return copy->scales && copy->step ? copy->step : 256;
}

texture_image copy_result(const copy_state *copy)
{
    if (copy->to_display) {
        const uint32_t lines = 1 + (copy->height - 1) * 256 / line_step(copy);
        return (texture_image){0, copy->width, smaller(lines, COPY_MOST_LINES), copy->address};
    }
    const uint32_t format = copy->format <= COPY_AS_RGBA8 ? copy->format
                            : copy->format < COPY_AS_RG8  ? FORMAT_I8
                                                          : FORMAT_IA8;
    return (texture_image){format, (copy->width + copy->halves) >> copy->halves,
                           (copy->height + copy->halves) >> copy->halves, copy->address};
}

uint32_t copy_row_bytes(const copy_state *copy)
{
    texture_image row = copy_result(copy);
    row.height = 1;
    return copy->to_display ? 4 * ((row.width + 1) / 2) : texture_bytes(&row);
}

uint32_t copy_row_count(const copy_state *copy)
{
    const texture_image result = copy_result(copy);
    const uint32_t lines = copy->to_display ? 1 : texture_tile_of(result.format).height;
    return (result.height + lines - 1) / lines;
}

uint32_t copy_pack(uint32_t format, uint32_t pixel)
{
    const uint32_t r = pixel >> 24, g = pixel >> 16 & 255, b = pixel >> 8 & 255, a = pixel & 255;
    switch (format) {
    case COPY_AS_R4: return r >> 4;
    case COPY_AS_RA4: return (a & 0xF0) | r >> 4;
    case COPY_AS_RA8: return a << 8 | r;
    case COPY_AS_RGB565: return r >> 3 << 11 | g >> 2 << 5 | b >> 3;
    case COPY_AS_RGB5A3:
        if (a >> 5 == 7) return 0x8000 | r >> 3 << 10 | g >> 3 << 5 | b >> 3;
        return a >> 5 << 12 | r >> 4 << 8 | g >> 4 << 4 | b >> 4;
    case COPY_AS_RGBA8: return a << 24 | pixel >> 8;
    case COPY_AS_A8: return a;
    case COPY_AS_G8: return g;
    case COPY_AS_B8: return b;
    case COPY_AS_RG8: return g << 8 | r;
    case COPY_AS_GB8: return b << 8 | g;
    default: return r;
    }
}

static void put_bytes(texture_memory memory, uint32_t address, uint32_t value, unsigned count)
{
    for (uint32_t at = address - memory.base; count--; at++) {
        if (at < memory.size) memory.bytes[at] = (uint8_t)(value >> 8 * count);
    }
}

/* A tile is always whole: beyond the rectangle it takes what the EFB has there. */
static void put_tile(const copy_state *copy, const flipper_efb *efb, texture_memory memory,
                     uint32_t address, texture_tile tile, uint32_t left, uint32_t top)
{
    uint32_t before = 0;
    for (uint32_t i = 0; i < tile.width * tile.height; i++) {
        const uint32_t value = copy_pack(
            copy->format, copy_pixel(copy, efb, left + i % tile.width, top + i / tile.width));
        if (tile.bits == 32) {
            put_bytes(memory, address + 2 * i, value >> 16, 2);
            put_bytes(memory, address + 32 + 2 * i, value, 2);
        } else if (tile.bits > 4) {
            put_bytes(memory, address + i * tile.bits / 8, value, tile.bits / 8);
        } else if (i % 2) {
            put_bytes(memory, address + i / 2, before << 4 | value, 1);
        }
        before = value;
    }
}

/* Y0, U, Y1, V for each pair, with the chroma weighed 1, 2, 1 around the even pixel. */
static void put_line(const copy_state *copy, const flipper_efb *efb, texture_memory memory,
                     uint32_t address, uint32_t y)
{
    uint32_t before = copy_pixel(copy, efb, 0, y);
    for (uint32_t x = 0; x < copy->width; x += 2) {
        const uint32_t even = copy_pixel(copy, efb, x, y);
        const uint32_t odd = copy_pixel(copy, efb, smaller(x + 1, copy->width - 1), y);
        const uint32_t u = bp_bits(before, 16, 8) + 2 * bp_bits(even, 16, 8) + bp_bits(odd, 16, 8);
        const uint32_t v = bp_bits(before, 8, 8) + 2 * bp_bits(even, 8, 8) + bp_bits(odd, 8, 8);
        put_bytes(memory, address + 2 * x,
                  even >> 24 << 24 | u >> 2 << 16 | odd >> 24 << 8 | v >> 2, 4);
        before = odd;
    }
}

void copy_out(const copy_state *copy, const flipper_efb *efb, texture_memory memory)
{
    const texture_image result = copy_result(copy);
    const texture_tile tile = texture_tile_of(result.format);
    const uint32_t rows = efb->width && efb->height ? copy_row_count(copy) : 0;
    for (uint32_t row = 0; row < rows; row++) {
        uint32_t address = copy->address + row * copy->stride;
        if (copy->to_display) put_line(copy, efb, memory, address, row * line_step(copy) >> 8);
        for (uint32_t left = 0; !copy->to_display && left < result.width; left += tile.width) {
            put_tile(copy, efb, memory, address, tile, left, row * tile.height);
            address += texture_tile_bytes(tile);
        }
    }
}

void copy_clear(const copy_state *copy, const flipper_efb *efb)
{
    const uint32_t colour = efb_stored(copy->pe.format, copy->clear_colour);
    const uint32_t written = pe_written_bits(&copy->pe);
    const uint32_t right = smaller(copy->x + copy->width, efb->width);
    for (uint32_t y = copy->y; y < smaller(copy->y + copy->height, efb->height); y++) {
        for (size_t at = (size_t)y * efb->width + copy->x; at < (size_t)y * efb->width + right;
             at++) {
            efb->colour[at] ^= (efb->colour[at] ^ colour) & written;
            if (copy->pe.writes_depth) efb->depth[at] = copy->clear_depth;
        }
    }
}

void copy_run(const copy_state *copy, const flipper_efb *efb, texture_memory memory)
{
    copy_out(copy, efb, memory);
    if (copy->clears) copy_clear(copy, efb);
}

static void note_texture(const copy_state *copy, rule_set *rules)
{
    const uint32_t format = copy->format;
    rule_use(rules, format == COPY_AS_RGBA8 ? COPY_RGBA8 : COPY_FORMAT);
    rule_use_if(rules, COPY_NARROW_ROUNDING,
                format == COPY_AS_R4 || format == COPY_AS_RA4 || format == COPY_AS_RGB565 ||
                    format == COPY_AS_RGB5A3);
    rule_use_if(rules, COPY_PAIR_ORDER, format < COPY_AS_RGB565 || format > COPY_AS_RGBA8);
    rule_use_if(rules, COPY_YUV, copy->intensity && copy->converts);
    rule_use_if(rules, COPY_YUV_NEEDS_BOTH, copy->intensity != copy->converts);
    rule_use_if(rules, COPY_HALVE, copy->halves);
    rule_use_if(rules, COPY_HALVE_ROUNDING, copy->halves);
    rule_use_if(rules, COPY_UNMEASURED, format >= COPY_AS_RESERVED);
}

rule_set copy_state_rules(const copy_state *copy)
{
    const pe_state *pe = &copy->pe;
    const uint32_t *weights = copy->weights;
    const bool blurs = weights[0] || weights[2], filters = blurs || weights[1] != 64;
    const bool wraps = weights[0] + weights[1] + weights[2] > 128;
    const bool masked =
        !pe->writes_colour || !pe->writes_depth || (pe->format == EFB_RGBA6 && !pe->writes_alpha);
    rule_set rules = {0};
    if (!copy->to_display) note_texture(copy, &rules);
    rule_use_if(&rules, COPY_DISPLAY, copy->to_display);
    rule_use_if(&rules, COPY_DISPLAY_ROUNDING, copy->to_display);
    rule_use_if(&rules, COPY_RECTANGLE, copy->x || copy->y);
    rule_use_if(&rules, COPY_STRIDE,
                copy->stride != copy_row_bytes(copy) && copy_row_count(copy) > 1);
    rule_use_if(&rules, COPY_DEPTH, pe->format == EFB_DEPTH);
    rule_use_if(&rules, COPY_FILTER, filters);
    rule_use_if(&rules, COPY_FILTER_WRAPS, wraps);
    rule_use_if(&rules, COPY_CLAMP, blurs);
    rule_use_if(&rules, COPY_GAMMA, copy->gamma);
    rule_use_if(&rules, COPY_CLEAR, copy->clears);
    rule_use_if(&rules, COPY_CLEAR_AFTER, copy->clears);
    rule_use_if(&rules, COPY_CLEAR_MASKS, copy->clears && masked);
    rule_use_if(&rules, COPY_UNMEASURED, copy->stride < copy_row_bytes(copy));
    rule_use_if(&rules, COPY_UNMEASURED,
                (copy->halves && (filters || copy->gamma)) || pe->format == EFB_RGB565 ||
                    pe->format > EFB_DEPTH ||
                    (copy->to_display && (copy->field || line_step(copy) != 256 || wraps)));
    return rules;
}
