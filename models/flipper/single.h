/* Host floating point, for the parts of the GPU whose own arithmetic nobody knows to the bit. Only
 * operations that IEEE 754 defines exactly are used, so every machine gives the same answers. */
#ifndef MODELS_FLIPPER_SINGLE_H
#define MODELS_FLIPPER_SINGLE_H

#include <math.h>
#include <stdint.h>
#include <string.h>

/* GCC fuses no multiplication with an addition in ISO C; Clang must be told. */
#ifdef __clang__
#pragma STDC FP_CONTRACT OFF
#endif

static inline float single_of(uint32_t bits)
{
    float value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

static inline uint32_t single_bits(float value)
{
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

/* A NaN gives `least`. */
static inline float single_within(float value, float least, float most)
{
    const float raised = value > least ? value : least;
    return raised < most ? raised : most;
}

static inline double double_within(double value, double least, double most)
{
    const double raised = value > least ? value : least;
    return raised < most ? raised : most;
}

#endif
