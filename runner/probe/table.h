/* Runs a record unit's batch as tables, whose cases the probe builds from runs.
 *
 * Where the runs are short to tell, as a sweep's are, the probe keeps its answers and returns a
 * hash of each block. The model only guesses what they are, down to the last bit: where the hash of
 * the guess is the same, that is what the subject said, and any other block is fetched. So the
 * runner gets each case's own answer either way, and judges it as ever. An undefined or doubted bit
 * that the model guesses wrongly costs time, and nothing else. */
#ifndef RUNNER_PROBE_TABLE_H
#define RUNNER_PROBE_TABLE_H

#include "runner/probe/probe.h"
#include "suites/suite.h"

enum { TABLE_ROWS = 16384, TABLE_BLOCK_ROWS = 256, TABLE_WIDTH = 8 };

typedef enum { PACKED, DECLINED, NO_ROOM /* in this table; the next must have it */ } packing;

/* A `row` is one of the batch. */
typedef struct {
    uint32_t width, answer_width; /* in words, up to TABLE_WIDTH */
    packing (*pack)(const assay_batch *batch, uint32_t row, uint32_t *words);
    /* Issues the commands that run the table. They answer nothing but their statuses. */
    void (*run)(uint32_t count);
    /* The words that the probe would give if its outputs were `out`. */
    void (*predict)(const assay_batch *batch, uint32_t row, const side *out, uint32_t *words);
    void (*unpack)(const assay_batch *batch, uint32_t row, const uint32_t *words);
    /* Optional, all three. */
    void (*begin)(void);   /* called before a table's first case is packed */
    void (*recover)(void); /* called after a command has failed */
    uint8_t (*rank)(const assay_batch *batch, uint32_t row); /* cases run in its order */
} table_unit;

void table_run(assay_batch *batch, const table_unit *kind);

static inline packing table_decline(uint32_t row, const char *reason)
{
    probe_decline(row, ASSAY_UNSUPPORTED, reason);
    return DECLINED;
}

#endif
