/* Images as results.json holds them. */
#ifndef REPORTS_PNG_H
#define REPORTS_PNG_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Returns a PNG of 0xRRGGBBAA pixels in base 64, to free; or NULL if there are none. It has 8-bit
 * samples and no interlacing, and alpha only if some pixel is not opaque. */
char *png_base64(const uint32_t *pixels, uint32_t width, uint32_t height);

/* Each returns bytes to free, or NULL. `channels` is 1 (grey), 3 or 4; decoding gives RGBA. */
unsigned char *png_encode(const unsigned char *samples, uint32_t width, uint32_t height,
                          unsigned channels, size_t *size);
unsigned char *png_decode(const unsigned char *file, size_t size, uint32_t *width,
                          uint32_t *height);
bool png_has_alpha(const unsigned char *file, size_t size);

#endif
