/* gcdsp.addr: one update of an address register of the GameCube's and Wii's DSP.
 *
 * Give the case to the function that your core steps arN with, or run one instruction with ar in
 * ar0, wr in wr0 and step in ix0: ADDARN $ar0, $ix0 (0x0010), or with `subtract`, SUBARN $ar0
 * (0x000C). An increment is a step of 1, and a decrement one of 0xFFFF. */
#ifndef ASSAY_GCDSP_ADDR_H
#define ASSAY_GCDSP_ADDR_H

#include "adapter.h"

/* clang-format off */
#define ASSAY_GCDSP_ADDR_FIELDS(IN, OUT) \
    IN(u32, ar, 16, ASSAY_REQUIRED, "the address") \
    IN(u32, wr, 16, ASSAY_REQUIRED, "the buffer's length minus 1; 0xFFFF is linear") \
    IN(u32, step, 16, ASSAY_REQUIRED, "the step, in two's complement") \
    IN(u32, subtract, 1, 0, "1 to subtract the step, as SUBARN does") \
    OUT(u32, out_ar, 16, "the address afterwards")
/* clang-format on */

ASSAY_RECORD(assay_gcdsp_addr, "gcdsp.addr", ASSAY_GCDSP_ADDR_FIELDS)

#endif
