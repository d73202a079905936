/* Known divergences: their file, and which mismatches an entry covers. docs/known-divergences.md
 * gives the format. */
#ifndef RUNNER_JUDGE_KNOWN_H
#define RUNNER_JUDGE_KNOWN_H

#include <jansson.h>

#include "runner/judge/judge.h"

enum { KNOWN_FORMAT = 1 };

typedef enum { ENTRY_CURRENT, ENTRY_STALE, ENTRY_CHANGED, ENTRY_UNTESTED } entry_status;

struct known_entry {
    json_t *source;
    unsigned number; /* its place in the file, from 1 */

    bool *groups;   /* NULL for all */
    rule_set rules; /* a case must use one of them, if there are any */
    uint64_t *input_mask, *input_value;

    uint64_t *bits;         /* for each slot */
    uint64_t *following;    /* more bits, known only in a case where some of `bits` differ */
    unsigned inputs, slots; /* how long those arrays are */
    unsigned ends;          /* a bit for each outcome */

    /* What replaying its examples showed. */
    unsigned pinned, pinned_fixed, varying, varying_fixed, changed;
};

/* Names of the outcomes that an entry can record, from ABORTED on. */
extern const char *const end_names[3];

/* Reads and checks a file, and returns its root object. Dies if it is bad. */
json_t *known_load(const char *path);
/* Gives the job those entries that are for its unit, subject and profile. Dies on a bad one. */
void known_attach(job *j, json_t *entries, const char *path);

bool known_applies(const known_entry *e, const item *it);

static inline bool known_covers_end(const known_entry *e, outcome end)
{
    return e->ends >> end & 1;
}

/* The bits of a slot that the entry covers in a case that has these differences. */
static inline uint64_t known_bits(const known_entry *e, unsigned at, const uint64_t *diff)
{
    for (unsigned i = 0; e->following[at] && i < e->slots; i++) {
        if (diff[i] & e->bits[i]) return e->bits[at] | e->following[at];
    }
    return e->bits[at];
}

/* `matched` is how many cases of the run it covered. */
entry_status known_status(const known_entry *e, uint64_t matched);

#endif
