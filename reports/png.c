#include "reports/png.h"

#include <png.h>
#include <stdlib.h>

#include "reports/base64.h"

unsigned char *png_encode(const unsigned char *samples, uint32_t width, uint32_t height,
                          unsigned channels, size_t *size)
{
    static const png_uint_32 formats[] = {
        [1] = PNG_FORMAT_GRAY, [3] = PNG_FORMAT_RGB, PNG_FORMAT_RGBA};
    png_image image = {.version = PNG_IMAGE_VERSION,
                       .width = width,
                       .height = height,
                       .format = formats[channels]};
    png_alloc_size_t room = PNG_IMAGE_PNG_SIZE_MAX(image);
    unsigned char *file = malloc(room);
    if (file && png_image_write_to_memory(&image, file, &room, 0, samples, 0, NULL)) {
        *size = room;
        return file;
    }
    free(file);
    return NULL;
}

unsigned char *png_decode(const unsigned char *file, size_t size, uint32_t *width, uint32_t *height)
{
    enum { LONGEST_SIDE = 4096 };
    png_image image = {.version = PNG_IMAGE_VERSION};
    if (!png_image_begin_read_from_memory(&image, file, size)) return NULL;
    image.format = PNG_FORMAT_RGBA;
    *width = image.width;
    *height = image.height;
    const bool fits = image.width <= LONGEST_SIDE && image.height <= LONGEST_SIDE;
    unsigned char *rgba = fits ? malloc((size_t)4 * image.width * image.height) : NULL;
    if (rgba && png_image_finish_read(&image, NULL, rgba, 0, NULL)) return rgba;
    png_image_free(&image);
    free(rgba);
    return NULL;
}

bool png_has_alpha(const unsigned char *file, size_t size)
{
    enum { COLOUR_TYPE_AT = 25 }; /* in IHDR, which is always the first chunk */
    return size > COLOUR_TYPE_AT && file[COLOUR_TYPE_AT] & PNG_COLOR_MASK_ALPHA;
}

char *png_base64(const uint32_t *pixels, uint32_t width, uint32_t height)
{
    const size_t count = (size_t)width * height;
    uint32_t alpha = 0xFF;
    for (size_t i = 0; i < count; i++) alpha &= pixels[i];
    const unsigned channels = alpha == 0xFF ? 3 : 4;
    unsigned char *samples = count ? malloc(channels * count) : NULL;
    if (!samples) return NULL;
    for (size_t i = 0; i < count; i++) {
        for (unsigned k = 0; k < channels; k++)
            samples[channels * i + k] = (unsigned char)(pixels[i] >> (24 - 8 * k));
    }
    size_t size;
    unsigned char *file = png_encode(samples, width, height, channels, &size);
    char *text = file ? base64_encode(file, size, false) : NULL;
    free(file);
    free(samples);
    return text;
}
