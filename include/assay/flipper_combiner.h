/* flipper.combiner: one channel of one TEV stage, (d + bias +/- lerp(a, b, c)) x scale. */
#ifndef ASSAY_FLIPPER_COMBINER_H
#define ASSAY_FLIPPER_COMBINER_H

#include "adapter.h"

/* clang-format off */
#define ASSAY_FLIPPER_COMBINER_FIELDS(IN, OUT) \
    IN(u32, alpha, 1, 0, "0 for the colour combiner, 1 for the alpha combiner") \
    IN(u32, scale, 2, ASSAY_REQUIRED, "0 is x1, 1 is x2, 2 is x4, 3 halves") \
    IN(u32, bias, 2, ASSAY_REQUIRED, "0 is none, 1 adds 128, 2 takes 128; 3 (compare) is not judged here") \
    IN(u32, sub, 1, ASSAY_REQUIRED, "1 takes the mix from d") \
    IN(u32, clamp, 1, ASSAY_REQUIRED, "1 limits the result to 0..255, and 0 to -1024..1023") \
    IN(s32, a, 11, ASSAY_REQUIRED, "the mix at c = 0, as a TEV register holds it") \
    IN(s32, b, 11, ASSAY_REQUIRED, "the mix at c = 255, likewise") \
    IN(s32, c, 11, ASSAY_REQUIRED, "the weight of b, likewise") \
    IN(s32, d, 11, 0, "what the mix is added to or taken from") \
    OUT(s32, out, 11, "what the stage writes to its register")
/* clang-format on */

ASSAY_RECORD(assay_flipper_combiner, "flipper.combiner", ASSAY_FLIPPER_COMBINER_FIELDS)

#endif
