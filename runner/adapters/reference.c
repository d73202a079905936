/* A right subject in C, for the benchmarks. PER_CASE=1 leaves out its batch functions, and
 * GARBAGE=1 makes its 6502 wrong in every case. */
#include "runner/adapters/reference.h"

ASSAY_BATCH(gqr_batch, assay_gekko_gqr, reference_gqr)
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
