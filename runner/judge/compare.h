/* Where two answers differ. */
#ifndef RUNNER_JUDGE_COMPARE_H
#define RUNNER_JUDGE_COMPARE_H

#include "runner/judge/job.h"

typedef struct {
    const job *job;
    const side *in;
    const test_case *vector;   /* whose masks apply, or NULL */
    const uint64_t *undefined; /* for each slot, or NULL */
    const readout *readouts;   /* for each of a device's reads, or NULL */
} comparison;

typedef enum { NOTHING_COMPARED, SAME, DIFFERENT } likeness;

/* Sets diff[slot] to the checked bits that differ. An absent list is not compared. */
likeness compare(const comparison *c, const side *want, const side *got, uint64_t *diff);

/* How an item's answer is held to its expected one. */
static inline comparison item_comparison(const job *j, const item *it)
{
    return (comparison){j, &it->c.in, j->against ? NULL : &it->c, it->trial.undefined,
                        it->trial.readouts};
}

/* Whether it is a stray write, even of 0, for an answer to list this address. Only the plug-in ABI
 * promises to list nothing but the case's own cells and those written. */
bool is_stray(const job *j, const side *in, list want, uint32_t address);

/* The bits of a device's read that are both given and defined. */
static inline uint32_t compared_bits(const comparison *c, uint32_t read)
{
    const uint32_t given =
        c->vector && c->vector->read_mask ? c->vector->read_mask[read] : UINT32_MAX;
    return c->readouts ? given & ~c->readouts[read].undefined : given;
}

/* The first cycle whose address or direction differs, or else whose data does. */
uint32_t first_wrong_cycle(list want, list got);
uint32_t first_wrong_word(list want, list got);
/* The step that makes a device's read number `read`. */
const uint32_t *step_of_read(list steps, uint32_t read);

#endif
