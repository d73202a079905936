/* The rules that a model used for one case. A model is written once, noting its rules as it goes;
 * where the caller discards the set, the compiler drops the notes. */
#ifndef MODELS_RULES_H
#define MODELS_RULES_H

#include <stdbool.h>
#include <stdint.h>

enum { MAX_RULES = 128 };

typedef struct {
    uint64_t low, high;
} rule_set;

/* Has no branch, so that it does not stop a loop from being vectorised. */
static inline void rule_use_if(rule_set *set, unsigned rule, bool used)
{
    set->low |= (uint64_t)(used & (rule < 64)) << (rule & 63);
    set->high |= (uint64_t)(used & (rule >= 64)) << (rule & 63);
}

static inline void rule_use(rule_set *set, unsigned rule) { rule_use_if(set, rule, true); }

static inline bool rule_used(rule_set set, unsigned rule)
{
    return (rule < 64 ? set.low : set.high) >> (rule & 63) & 1;
}

static inline rule_set rules_in_both(rule_set a, rule_set b)
{
    return (rule_set){a.low & b.low, a.high & b.high};
}

static inline rule_set rules_in_either(rule_set a, rule_set b)
{
    return (rule_set){a.low | b.low, a.high | b.high};
}

static inline rule_set rules_without(rule_set a, rule_set b)
{
    return (rule_set){a.low & ~b.low, a.high & ~b.high};
}

static inline bool rules_any(rule_set set) { return (set.low | set.high) != 0; }

/* Removes and returns the first rule of a set that has any. */
static inline unsigned rules_take(rule_set *set)
{
    uint64_t *word = set->low ? &set->low : &set->high;
    const unsigned rule = (unsigned)__builtin_ctzll(*word) + (set->low ? 0 : 64);
    *word &= *word - 1;
    return rule;
}

#endif
