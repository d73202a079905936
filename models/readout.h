/* What a device's model answers to one read, and how far a subject is held to it. A case has many
 * reads, so each carries its own rule and its own doubt: a doubtful one excuses no other. */
#ifndef MODELS_READOUT_H
#define MODELS_READOUT_H

#include <stdbool.h>
#include <stdint.h>

typedef struct {
    uint32_t value;
    uint32_t undefined; /* bits that nobody is held to */
    /* Another answer is disputed if it differs only in the `doubted` bits, and lies from `least`
     * to `least + span`, counted round the register's width. Any other fails. */
    uint32_t doubted, least, span;
    uint8_t rule;  /* that an answer which fails has broken */
    uint8_t doubt; /* the weak rule on which the doubted bits rest */
    /* For a register of flags: 1 + the rule that each of the low bits has in place of `rule`. */
    uint8_t rule_of_bit[8];
} readout;

static inline readout readout_of(uint32_t value, unsigned rule)
{
    return (readout){.value = value, .rule = (uint8_t)rule};
}

static inline readout readout_undefined(void) { return (readout){.undefined = UINT32_MAX}; }

/* The rule that an answer has broken, by the lowest of its wrong bits. */
static inline unsigned readout_rule(const readout *r, uint32_t wrong)
{
    for (unsigned bit = 0; bit < sizeof r->rule_of_bit; bit++) {
        if (wrong >> bit & 1) return r->rule_of_bit[bit] ? r->rule_of_bit[bit] - 1U : r->rule;
    }
    return r->rule;
}

static inline bool is_sure(readout r) { return !r.undefined && !r.doubted; }
static inline bool surely_is(readout r, uint32_t value) { return is_sure(r) && r.value == value; }

/* Puts any answer that differs only in these bits in doubt, beside those that already were. */
static inline readout doubt_bits(readout r, unsigned doubt, uint32_t bits)
{
    r.doubted |= bits;
    r.span = UINT32_MAX;
    r.doubt = (uint8_t)doubt;
    return r;
}

static inline readout doubt_all(readout r, unsigned doubt)
{
    return doubt_bits(r, doubt, UINT32_MAX);
}

/* Puts the answers from `least` to `most` in doubt, in place of those that were. */
static inline readout doubt_range(readout r, unsigned doubt, uint32_t least, uint32_t most)
{
    r = doubt_all(r, doubt);
    r.least = least;
    r.span = most - least;
    return r;
}

/* What follows from `source` is no surer than it is. */
static inline readout resting_on(readout r, readout source)
{
    if (source.undefined) r.undefined = UINT32_MAX;
    return source.doubted ? doubt_all(r, source.doubt) : r;
}

#endif
