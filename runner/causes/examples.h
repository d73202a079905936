/* Goes back to the subject with the examples of a campaign's causes: shrinks them, sees whether
 * they fail alone, and keeps what the subject logs for them. */
#ifndef RUNNER_CAUSES_EXAMPLES_H
#define RUNNER_CAUSES_EXAMPLES_H

#include "runner/causes/causes.h"

enum { CAUSES_WITH_EXAMPLES = 100, EXAMPLES_PER_CAUSE = 4 };

/* Works on the summary's buckets. With `for_merging`, it does more of them, since the causes of all
 * shards together may pick other examples. */
void examples_study(summary *of, bool for_merging);

/* Picks buckets of the cause from different groups, the best first, and returns how many. */
size_t cause_examples(const cause *c, bucket *picked[EXAMPLES_PER_CAUSE]);

#endif
