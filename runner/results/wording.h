/* A cause in words: which cases, under what condition, and what is wrong in them. */
#ifndef RUNNER_RESULTS_WORDING_H
#define RUNNER_RESULTS_WORDING_H

#include "runner/causes/causes.h"

/* Something that every case of a cause has in its inputs, and other cases of its groups do not. */
typedef struct {
    unsigned field;
    part bits; /* nameless for a whole field, or for some bits of one */
    uint64_t mask, value;
} trait;

enum { MAX_TRAITS = 8 };

/* Finds those that hold for at least so many cases, which rules out chance. Returns how many. */
size_t cause_traits(const summary *s, const cause *c, uint64_t least, trait *found);

/* "ADC and SBC" */
void say_groups(const summary *s, const cause *c, buffer *text);
/* "only with D set", or nothing */
/* An aspect's bank, if so many of its registers are wrong that it could be any. Otherwise NULL. */
const char *cause_bank(const unit *u, const cause *c, const aspect *a);

void say_condition(const summary *s, const cause *c, buffer *text);
/* "N wrong". The example gives the reason why a case has no answer. */
void say_symptom(const job *j, const cause *c, const item *example, buffer *text);

/* Which bits of the aspect were wrong in the cause's cases. */
static inline uint64_t cause_bits(const cause *c, const aspect *a)
{
    return c->total->outputs[a->slot].any & a->mask;
}

#endif
