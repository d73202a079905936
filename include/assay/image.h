/* For units whose input images need not all have one size. */
#ifndef ASSAY_IMAGE_H
#define ASSAY_IMAGE_H

#include "cursor.h"

/* An image repeats, and an empty one is 0 everywhere. */
static inline uint32_t assay_image_at(assay_image image, uint32_t x, uint32_t y)
{
    const uint32_t width = image.width, height = image.height;
    if (!width || !height) return 0;
    return image
        .pixels[(size_t)(y < height ? y : y % height) * width + (x < width ? x : x % width)];
}

#endif
