/* Textures as they lie in main memory, and palettes as they lie in TMEM.
 *
 * Evidence: console tests for RGBA8, CMPR's colours, the tiling of 8-bit texels and the widening
 * of 5 and 6 bits. The other formats are documented, and their details are what emulators do. */
#ifndef MODELS_FLIPPER_TEXTURE_H
#define MODELS_FLIPPER_TEXTURE_H

#include "models/flipper/bp.h"
#include "models/rules.h"

typedef enum {
    TEXTURE_WIDEN_NARROW,
    TEXTURE_INTENSITY_ALPHA,
    TEXTURE_NIBBLE_ORDER,
    TEXTURE_ALPHA_FIRST,
    TEXTURE_INDEX_WIDTH,
    TEXTURE_CMPR_EIGHTHS,
    TEXTURE_CMPR_HALF,
    TEXTURE_CMPR_TRANSPARENT,
    TEXTURE_CMPR_OPAQUE,
    TEXTURE_CMPR_BLOCKS,
    TEXTURE_I4,
    TEXTURE_I8,
    TEXTURE_IA4,
    TEXTURE_IA8,
    TEXTURE_RGB565,
    TEXTURE_RGB5A3,
    TEXTURE_RGBA8,
    TEXTURE_C4,
    TEXTURE_C8,
    TEXTURE_C14X2,
    TEXTURE_PALETTE_FORMAT,
    TEXTURE_WIDEN,
    TEXTURE_PADDING,
    TEXTURE_TILES,
    TEXTURE_RULES
} texture_rule;

/* clang-format off */
enum {
    FORMAT_I4, FORMAT_I8, FORMAT_IA4, FORMAT_IA8, FORMAT_RGB565, FORMAT_RGB5A3, FORMAT_RGBA8,
    FORMAT_C4 = 8, FORMAT_C8, FORMAT_C14X2, FORMAT_CMPR = 14, TEXTURE_FORMATS = 16
};
/* clang-format on */
enum { PALETTE_IA8, PALETTE_RGB565, PALETTE_RGB5A3, PALETTE_RESERVED };

/* `size` bytes from the address `base` on. All others read as 0, and ignore what is written. */
typedef struct {
    uint8_t *bytes;
    size_t size;
    uint32_t base;
} texture_memory;

static inline uint8_t texture_memory_at(texture_memory memory, uint32_t address)
{
    return address - memory.base < memory.size ? memory.bytes[address - memory.base] : 0;
}

enum { TMEM_PALETTE_BYTES = 512 << 10 };

/* The half of TMEM that holds palettes. Setting `filled` to 0 makes all of it read as 0. */
typedef struct {
    size_t filled;
    uint8_t bytes[TMEM_PALETTE_BYTES];
} flipper_tmem;

/* What a write to BP_PALETTE_LOAD does. Call it after bp_write. */
void tmem_load_palette(flipper_tmem *tmem, const flipper_bp *bp, texture_memory memory);

static inline texture_memory tmem_palettes(flipper_tmem *tmem)
{
    return (texture_memory){tmem->bytes, tmem->filled};
}

typedef struct {
    uint32_t format, width, height, address;
    uint32_t palette_format, palette_address;
} texture_image;

/* A reserved format has no bits. */
typedef struct {
    uint32_t width, height, bits;
} texture_tile;

texture_tile texture_tile_of(uint32_t format);

static inline uint32_t texture_tile_bytes(texture_tile tile)
{
    return tile.width * tile.height * tile.bits / 8;
}

static inline bool texture_is_indexed(uint32_t format)
{
    return format >= FORMAT_C4 && format <= FORMAT_C14X2;
}

/* Whether neither the format nor, if it has one, the palette's format is reserved. */
bool texture_is_known(const texture_image *image);

/* With its padding to whole tiles. */
uint32_t texture_bytes(const texture_image *image);

/* To 8 bits from 3 to 8, by repeating the top ones. */
static inline uint32_t texture_widen(uint32_t value, unsigned bits)
{
    const uint32_t top = value << (8 - bits);
    return top | top >> bits | top >> 2 * bits;
}

/* Texels are 0xRRGGBBAA. A palette's entries have the forms of the three 16-bit formats. */
uint32_t texture_entry(uint32_t palette_format, uint32_t entry);
void texture_cmpr_colours(uint32_t first, uint32_t second, uint32_t colours[4]);

/* Fills width x height texels, row by row. A reserved format gives 0. */
void texture_decode(const texture_image *image, texture_memory memory, texture_memory palettes,
                    uint32_t *texels);

/* The rules that an image uses whatever its bytes are. */
rule_set texture_state_rules(const texture_image *image);

#endif
