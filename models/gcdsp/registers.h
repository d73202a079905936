/* The DSP's register numbers, status bits and number formats, under Dolphin's names. */
#ifndef MODELS_GCDSP_REGISTERS_H
#define MODELS_GCDSP_REGISTERS_H

#include <stdint.h>

/* clang-format off */
enum {
    DSP_AR0 = 0, DSP_IX0 = 4, DSP_WR0 = 8, DSP_ST0 = 12, DSP_ST1, DSP_ST2, DSP_ST3,
    DSP_AC0_H = 16, DSP_AC1_H, DSP_CR, DSP_SR,
    DSP_PROD_L, DSP_PROD_M1, DSP_PROD_H, DSP_PROD_M2,
    DSP_AX0_L, DSP_AX1_L, DSP_AX0_H, DSP_AX1_H,
    DSP_AC0_L, DSP_AC1_L, DSP_AC0_M, DSP_AC1_M,
    DSP_REGISTERS
};
/* clang-format on */

enum {
    DSP_C = 1 << 0,
    DSP_V = 1 << 1,
    DSP_Z = 1 << 2,
    DSP_N = 1 << 3,
    DSP_E = 1 << 4,
    DSP_U = 1 << 5,
    DSP_FLAGS = 0x3F, /* those six, which are always written together */
    DSP_T = 1 << 6,
    DSP_SV = 1 << 7,
    DSP_ALWAYS_ZERO = 1 << 8,
    DSP_ENABLES = 0xF << 9, /* of interrupts */
    DSP_IM = 1 << 13,
    DSP_XL = 1 << 14,
    DSP_DP = 1 << 15,
};

/* A 40-bit number is kept with zeros above it. */
#define DSP_MASK ((UINT64_C(1) << 40) - 1)
#define DSP_SIGN (UINT64_C(1) << 39)
#define DSP_LOW UINT64_C(0xFFFF)
#define DSP_MIDDLE UINT64_C(0xFFFF0000)

/* The low `bits` bits, as two's complement. */
static inline int64_t dsp_signed(uint64_t value, unsigned bits)
{
    return (int64_t)(value << (64 - bits)) >> (64 - bits);
}

static inline uint16_t dsp_middle(uint64_t value) { return (uint16_t)(value >> 16); }

/* A 16-bit word as the ALU takes it: level with the middle word, and sign-extended. */
static inline uint64_t dsp_widen(uint64_t word)
{
    return (uint64_t)dsp_signed(word, 16) << 16 & DSP_MASK;
}

#endif
