/* Groups a summary's buckets into causes: mismatches that look like one bug. */
#ifndef RUNNER_CAUSES_CAUSES_H
#define RUNNER_CAUSES_CAUSES_H

#include "runner/judge/summary.h"

typedef struct {
    symptom_key key;  /* its verdict, track, blame, entry and detail */
    int rule;         /* the one that it breaks, or -1 */
    rule_set rules;   /* every case uses one of these; empty if that cannot be said */
    bucket **buckets; /* that with the best example first */
    size_t count;
    bucket *total;      /* all of them merged */
    uint64_t cases;     /* a case that is wrong on two tracks counts once */
    uint64_t *of_group; /* the same for each group */
} cause;

typedef struct {
    cause *causes; /* the failed first, and the largest first among those */
    size_t count;
    arena memory;
} cause_list;

cause_list causes_find(const summary *s);

/* How many registers of an aspect's bank are ever wrong; 0 if it has none. */
unsigned wrong_in_bank(const unit *u, const bucket *b, const aspect *of);

/* How many judged cases of a group used a rule; for the rule -1, how many there were. */
uint64_t group_reach(const summary *s, unsigned group, int rule_index);

#endif
