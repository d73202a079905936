/* gekko.gqr: one element of a quantised load (psq_l) or store (psq_st). */
#ifndef ASSAY_GEKKO_GQR_H
#define ASSAY_GEKKO_GQR_H

#include "adapter.h"

/* clang-format off */
#define ASSAY_GEKKO_GQR_FIELDS(IN, OUT) \
    IN(u32, store, 1, ASSAY_REQUIRED, "0 for a load, 1 for a store") \
    IN(u32, gqr, 32, ASSAY_REQUIRED, "the whole quantisation register") \
    IN(u32, value, 32, ASSAY_REQUIRED, "the bits of the single in ps0 to store, or the element loaded") \
    IN(u32, w, 1, 0, "the instruction's W bit") \
    OUT(u32, out, 32, "the element stored, zero-extended, or the bits of the single loaded")
/* clang-format on */

ASSAY_RECORD(assay_gekko_gqr, "gekko.gqr", ASSAY_GEKKO_GQR_FIELDS)

#endif
