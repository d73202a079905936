/* Which of a device's wrong reads decides its case. */
#ifndef RUNNER_JUDGE_READS_H
#define RUNNER_JUDGE_READS_H

#include "runner/judge/compare.h"

typedef struct {
    uint32_t read;  /* the number of reads, if none is wrong */
    rule_set doubt; /* empty unless every wrong read lies inside its own doubt */
} wrong_read;

/* The first read that is wrong beyond doubt, or else the first that is wrong. */
wrong_read worst_read(const job *j, const item *it);

#endif
