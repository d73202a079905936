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

/* The rule that a wrong read has broken. */
unsigned read_rule(const job *j, const item *it, uint32_t read);

/* Details of a symptom, beyond those that name a register. */
enum { READ_EARLY = 0x200, READ_LATE };

/* READ_EARLY if a wrong read is what the model gives a tick later, READ_LATE if a tick earlier, and
 * otherwise 0. */
uint32_t read_lag(const job *j, const item *it, uint32_t read);

#endif
