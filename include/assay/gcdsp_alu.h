/* gcdsp.alu: one computing instruction of the GameCube's and Wii's DSP. For each case:
 *
 * 1. Load the registers directly, not through the core's own move: in 40-bit mode a move to acN.m
 *    changes the rest of the accumulator.
 *
 *        field      Dolphin                    pureikyubu
 *        a, b       ac0, ac1 (h:m:l)           a, b
 *        x0, x1     ax0.l, ax0.h               x0, x1
 *        y0, y1     ax1.l, ax1.h               y0, y1
 *        p          prod.h:prod.m1:prod.l      ps2:ps1:ps0
 *        p_carry    prod.m2                    pc1
 *        psr        sr                         psr
 *
 * 2. Put word and word2 in instruction memory, and run one instruction. Generated words have no
 *    parallel move, so they need no data memory.
 *
 * 3. Read back, cutting to 40 bits whatever your core keeps sign-extended:
 *
 *        c->out_a = ac0 & 0xFFFFFFFFFF;
 *        c->out_b = ac1 & 0xFFFFFFFFFF;
 *        c->out_p = (prod_h_m1_l + ((uint64_t)prod_m2 << 16)) & 0xFFFFFFFFFF;
 *        c->out_psr = sr;
 *        c->out_sticky = sr >> 7 & 1;
 *
 * The bits of sr that matter here:
 *
 *        0 c   carry; after a subtraction, no borrow      7 sv   sticky overflow
 *        1 v   overflow                                  13 im   0 doubles each product
 *        2 z   zero                                      14 xl   40-bit mode
 *        3 n   negative                                  15 dp   MULX's low halves are unsigned
 *        4 e   does not fit in 32 signed bits
 *        5 u   bit 31 equals bit 30
 *
 * Only bits 0 to 5 of out_psr are compared. */
#ifndef ASSAY_GCDSP_ALU_H
#define ASSAY_GCDSP_ALU_H

#include "adapter.h"

/* clang-format off */
#define ASSAY_GCDSP_ALU_FIELDS(IN, OUT) \
    IN(u32, word, 16, ASSAY_REQUIRED, "the instruction") \
    IN(u32, word2, 16, 0, "its second word, if it has one") \
    IN(u64, a, 40, ASSAY_REQUIRED, "ac0") \
    IN(u64, b, 40, ASSAY_REQUIRED, "ac1") \
    IN(u32, x0, 16, ASSAY_REQUIRED, "ax0.l") \
    IN(u32, x1, 16, ASSAY_REQUIRED, "ax0.h") \
    IN(u32, y0, 16, ASSAY_REQUIRED, "ax1.l") \
    IN(u32, y1, 16, ASSAY_REQUIRED, "ax1.h") \
    IN(u64, p, 40, ASSAY_REQUIRED, "the product's sum word, prod.h:prod.m1:prod.l") \
    IN(u32, p_carry, 16, 0, "the product's carry word, prod.m2, of weight 2^16") \
    IN(u32, psr, 16, ASSAY_REQUIRED, "sr, the status register") \
    OUT(u64, out_a, 40, "ac0 afterwards") \
    OUT(u64, out_b, 40, "ac1 afterwards") \
    OUT(u64, out_p, 40, "the product's value afterwards: its sum and carry words added") \
    OUT(u32, out_psr, 16, "sr afterwards; only the six flags are compared") \
    OUT(u32, out_sticky, 1, "sticky overflow afterwards, bit 7 of sr")
/* clang-format on */

ASSAY_RECORD(assay_gcdsp_alu, "gcdsp.alu", ASSAY_GCDSP_ALU_FIELDS)

#endif
