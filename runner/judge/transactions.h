/* A processor's bus transactions: how two lists of them differ, and one in words. */
#ifndef RUNNER_JUDGE_TRANSACTIONS_H
#define RUNNER_JUDGE_TRANSACTIONS_H

#include "runner/unit.h"

/* The TRANSACTION_ bits of one row. Address bits below the size are no difference. */
uint64_t transaction_difference(list want, list got, uint32_t row);
/* Of all rows. Once the accesses are others, their kinds say nothing more. */
uint64_t transactions_difference(list want, list got);

const char *transaction_text(const uint32_t row[2], arena *memory);

#endif
