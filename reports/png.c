#include "reports/png.h"

#include <png.h>
#include <stdlib.h>

#include "reports/base64.h"

char *png_base64(const uint32_t *pixels, uint32_t width, uint32_t height)
{
    const size_t count = (size_t)width * height;
    if (!count) return NULL;
    png_image image = {
        .version = PNG_IMAGE_VERSION, .width = width, .height = height, .format = PNG_FORMAT_RGBA};
    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
    unsigned char *rgba = malloc(4 * count + size);
    if (!rgba) return NULL;
    for (size_t i = 0; i < 4 * count; i++)
        rgba[i] = (unsigned char)(pixels[i / 4] >> (24 - 8 * (i % 4)));
    unsigned char *file = rgba + 4 * count;
    char *text = png_image_write_to_memory(&image, file, &size, 0, rgba, 0, NULL)
                     ? base64_encode(file, size, false)
                     : NULL;
    free(rgba);
    return text;
}
