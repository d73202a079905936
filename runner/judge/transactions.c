#include "runner/judge/transactions.h"

uint64_t transaction_difference(list want, list got, uint32_t row)
{
    if (row >= MIN(want.count, got.count) / 2) return TRANSACTION_WRONG;
    const uint32_t *due = want.word + 2 * (size_t)row, *given = got.word + 2 * (size_t)row;
    const uint32_t kinds = due[1] ^ given[1];
    if ((due[0] ^ given[0]) & (0 - (due[1] & ASSAY_SIZE)) ||
        kinds & (ASSAY_SIZE | ASSAY_IS_WRITE | ASSAY_IS_FETCH)) {
        return TRANSACTION_WRONG;
    }
    return (kinds & ASSAY_IS_SEQUENTIAL && !(due[1] & ASSAY_IS_EITHER) ? TRANSACTION_SEQUENCE : 0) |
           (kinds & ASSAY_IS_LOCKED ? TRANSACTION_LOCK : 0);
}

uint64_t transactions_difference(list want, list got)
{
    uint64_t bits = 0;
    for (uint32_t row = 0; row < MAX(want.count, got.count) / 2; row++)
        bits |= transaction_difference(want, got, row);
    return bits & TRANSACTION_WRONG ? TRANSACTION_WRONG : bits;
}

const char *transaction_text(const uint32_t row[2], arena *memory)
{
    const uint32_t kind = row[1];
    return arena_printf(memory, "%s %u at 0x%08X, %s%s",
                        kind & ASSAY_IS_FETCH   ? "fetch"
                        : kind & ASSAY_IS_WRITE ? "write"
                                                : "read",
                        kind & ASSAY_SIZE, row[0],
                        kind & ASSAY_IS_EITHER       ? "N or S"
                        : kind & ASSAY_IS_SEQUENTIAL ? "S"
                                                     : "N",
                        kind & ASSAY_IS_LOCKED ? ", locked" : "");
}
