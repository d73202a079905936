/* Images as results.json holds them. */
#ifndef REPORTS_PNG_H
#define REPORTS_PNG_H

#include <stdint.h>

/* Returns a PNG of 0xRRGGBBAA pixels in base 64, to free; or NULL if there are none. */
char *png_base64(const uint32_t *pixels, uint32_t width, uint32_t height);

#endif
