/* The instructions that the manuals call approximate. Results are not yet rounded. */
#ifndef MODELS_SH4_APPROXIMATE_H
#define MODELS_SH4_APPROXIMATE_H

#include "models/softfloat/softfloat.h"

/* The sum of four products of finite singles, as the console computes it. The two vectors play
 * different parts: `recoded` is FIPR's FVn, or a row of FTRV's matrix. */
soft_number sh4_inner_product(const uint32_t recoded[4], const uint32_t other[4]);

/* The true values, to double precision; the chip's last bits differ. A turn is 0x10000. */
soft_number sh4_sine(uint32_t angle);
soft_number sh4_reciprocal_root(soft_number a);

#endif
