/* flipper.tev: the gallery. Each picture is a function that builds its case. */
#ifndef SUITES_FLIPPER_TEV_GALLERY_H
#define SUITES_FLIPPER_TEV_GALLERY_H

#include "suites/flipper/tev.h"

/* clang-format off */
#define TEV_GALLERY(X) \
    X(replace, "replace", "The texel goes through untouched: a sunset over water.") \
    X(pass_colour, "raster colour alone", "Red, yellow, blue and green corners, with no trace of the brick texture.") \
    X(modulate, "modulate", "Bricks multiplied by three coloured lamps; where all three meet, the wall has its own colour.") \
    X(decal, "decal", "A flower laid over the sky by its own alpha, with soft edges.") \
    X(blend, "blend", "Grey noise picks between the raster's blue and register C0's white: clouds.") \
    X(cross_fade, "cross-fade", "The raster's alpha fades from C0's dark teal on the left to the whole sunset on the right.") \
    X(add, "add", "Three lamps added to dark wood, clamping to white where they overlap.") \
    X(negative, "subtract", "One minus the texel: the sunset as a negative, with a dark sun.") \
    X(double_modulate, "modulate x2", "A light map at twice the scale: the middle of the wall is brighter than its texture.") \
    X(add_signed, "add signed", "With a bias of -128, the noise darkens the gradient as much as it lightens it.") \
    X(contrast, "bias and x4", "(texel - 128) x 4: soft noise becomes black and white patches with narrow edges.") \
    X(wrapped, "no clamp", "Unclamped at x4, the glow passes 255 and only its low 8 bits show: sharp rings.") \
    X(specular, "diffuse and specular", "Stage 0 lights a planet, and stage 1 adds a white highlight from the raster's alpha.") \
    X(gloss_map, "gloss map", "The highlight waits in C1, masked by the texel's alpha: the seas shine and the land does not.") \
    X(signed_register, "a negative register", "Stage 0 goes below zero, and stage 1 brings it back: the flower is whole, with no flat patches.") \
    X(konst_tint, "konst colour", "The sunset multiplied by K1, a cold green-blue.") \
    X(konst_fraction, "konst fraction", "Three eighths of the corner gradient mixed into the bricks.") \
    X(konst_duotone, "a konst for each stage", "K0's navy in the shadows and K2's amber in the light, chosen by stages 0 and 1.") \
    X(swap_red_blue, "red and blue exchanged", "Through a BGRA table the sunset turns cold: a red sky above a blue horizon.") \
    X(swap_both, "two tables at once", "The wheel, turned a third by one table, is lit by the raster's red lamp alone through another: bright at the top.") \
    X(sepia, "sepia", "Three stages each spread one channel through a table and weigh it; a fourth tints the grey.") \
    X(toon, "cel shading", "Three comparisons of red cut a ball's smooth light into four flat tones.") \
    X(compare_each, "each channel by itself", "Each channel is on where the gradient beats the noise: patches of the eight pure colours.") \
    X(compare_wide, "16-bit comparison", "Green is the high byte, so the gold starts halfway down, and red only moves the edge by one row in the middle.") \
    X(colour_key, "24-bit equality", "Exactly the wheel's grey background turns blue; its dark rim does not.") \
    X(cutout, "cut-out", "Alpha >= 128 keeps the flower, with a hard edge, and discards all around it.") \
    X(alpha_band, "two tests with and", "Only alpha between 80 and 170 is kept: a ring of bricks.") \
    X(alpha_xor, "two tests with xor", "Alpha > 80 xor alpha < 170 keeps what the ring leaves out: a disc and the corners.") \
    X(dissolve, "dissolve", "The alpha combiner takes the noise from a ramp, and the test burns the sheet away from the left.") \
    X(contours, "sixteen stages of comparisons", "Each stage adds a step where the noise passes its threshold: a height map in flat bands.") \
    X(logistic, "sixteen stages of feedback", "Each stage feeds the last one's result back; any slip in the arithmetic scrambles the fine bands.") \
    X(masked_write, "masked write", "A masked write changes only the scale to x2: a bright lamp-lit wall.")
/* clang-format on */

#define TEV_PICTURE_DECLARATION(id, name, caption) \
    const char *tev_picture_##id(side *in, unsigned variant, arena *memory);
TEV_GALLERY(TEV_PICTURE_DECLARATION)

#endif
