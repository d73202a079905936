/* flipper.xf: the GameCube GPU's transform unit, for one vertex. A case starts with every XF word
 * at 0. `loads` is XF loads as the stream has them after their first byte: a word that is (count -
 * 1) << 16 | address, and then so many words.
 *
 * The vertex takes its matrices from XF 0x1018 and 0x1019. Lists hold the bits of singles, and what
 * an input list leaves out is 0. With nine numbers, `position` is a triangle: every output is about
 * its first corner, except `drawn`. */
#ifndef ASSAY_FLIPPER_XF_H
#define ASSAY_FLIPPER_XF_H

#include "adapter.h"

/* clang-format off */
#define ASSAY_FLIPPER_XF_FIELDS(IN, OUT) \
    IN(u32, colour0, 32, 0, "the vertex's first colour, as 0xRRGGBBAA") \
    IN(u32, colour1, 32, 0, "its second") \
    IN(words, loads, 0, ASSAY_REQUIRED, "XF loads: each (count - 1) << 16 | address, then its words") \
    IN(words, position, 0, 0, "x, y and z; or those of three corners") \
    IN(words, normal, 0, 0, "the normal and its two binormals") \
    IN(words, coordinates, 0, 0, "s and t of each of the vertex's eight") \
    OUT(u32, lit0, 32, "channel 0 after lighting, if it is on") \
    OUT(u32, lit1, 32, "channel 1, likewise") \
    OUT(u32, drawn, 1, "of a triangle: 0 if it is rejected whole, before any clipping or culling") \
    OUT(words, clip, 0, "x, y, z and w after the projection") \
    OUT(words, screen, 0, "x and y with their 342, and depth, after the viewport; if w is above 0") \
    OUT(words, texture, 0, "s, t and q of each texgen, before the coordinate's scale")
/* clang-format on */

ASSAY_PICTURE(assay_flipper_xf, "flipper.xf", ASSAY_FLIPPER_XF_FIELDS)

/* Word i of an input list, as a single. */
static inline float assay_flipper_single(assay_words words, uint32_t i)
{
    float value = 0;
    if (i < words.count) memcpy(&value, words.data + i, sizeof value);
    return value;
}

#endif
