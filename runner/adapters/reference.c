/* A right subject in C, for the benchmarks. PER_CASE=1 leaves out its batch functions, and
 * GARBAGE=1 makes its 6502 wrong in every case. */
#include "runner/adapters/reference.h"

static void load(assay_gekko_gqr *c) { c->store = 0, reference_gqr(c); }
static void store(assay_gekko_gqr *c) { c->store = 1, reference_gqr(c); }
ASSAY_BATCH(loads, assay_gekko_gqr, load)
ASSAY_BATCH(stores, assay_gekko_gqr, store)
ASSAY_BATCH(mixed, assay_gekko_gqr, reference_gqr)

/* Loads and stores are two functions in any emulator, so each gets a loop of its own. */
static void gqr_batch(assay_batch *batch)
{
    const uint32_t *ways = assay_gekko_gqr_columns_of(batch).store;
    uint32_t storing = 0;
    for (uint32_t i = 0; i < batch->count; i++) storing += ways[i];
    (storing == batch->count ? stores : storing ? mixed : loads)(batch);
}
ASSAY_BATCH(combiner_batch, assay_flipper_combiner, reference_combiner)

static void garbage_6502(assay_mos6502 *c)
{
    const uint32_t noise = (c->pc * 40503U + c->a) * 2654435761U;
    reference_6502(c);
    assay_write(c->bus, noise >> 16, noise >> 8 & 255);
    c->a ^= noise >> 24 & noise >> 12, c->p ^= noise >> 20 & 255;
}

static void adapter(assay_adapter *a)
{
    const bool batches = !getenv("PER_CASE");
    a->name = "reference";
    assay_mos6502_offer(a, getenv("GARBAGE") ? garbage_6502 : reference_6502);
    assay_gcdsp_alu_offer(a, reference_dsp);
    assay_gekko_gqr_offer(a, reference_gqr)->batch = batches ? gqr_batch : NULL;
    assay_flipper_combiner_offer(a, reference_combiner)->batch = batches ? combiner_batch : NULL;
}

ASSAY_MAIN(adapter)
