/* A SAMPLE, WRONG ON PURPOSE. It is assay's own models with bugs that real emulators shipped, so
 * that `make run` has something to report. It is no emulator, and says nothing about any. */
#include <math.h>

#include "runner/adapters/reference.h"

/* Takes the dummy reads of indexed addressing off the bus, and decimal N from the result. */
static void sample_6502(assay_mos6502 *c)
{
    uint8_t reasons[16] = {0};
    const mos6502 cpu = reference_run_6502(c, reasons);
    const uint32_t *log = c->bus->storage->log, count = c->bus->accesses;
    c->bus->accesses = 0;
    for (uint32_t i = 0; i < count; i++, log += 3) {
        if (reasons[i] != 1 + MOS6502_CROSSING_READ)
            assay_log_cycle(c->bus, log[0], log[1], log[2]);
    }
    if (rule_used(cpu.rules, MOS6502_DECIMAL_FLAGS)) c->p = (c->p & 0x7F) | (c->a & MOS6502_N);
}

/* Halts on DIV, and takes the Z of a logic instruction from all 40 bits. */
static void sample_dsp(assay_gcdsp_alu *c)
{
    const rule_set used = reference_run_dsp(c);
    if (rule_used(used, DSP_RULE_DIVIDE)) assay_abort("div is not implemented");
    const uint64_t result = c->word & 0x100 ? c->out_b : c->out_a;
    if (rule_used(used, DSP_RULE_LOGIC_FLAGS) && result) c->out_psr &= ~(uint32_t)DSP_Z;
}

/* Stores 0 for a NaN, and a denormal as it is. */
static void sample_gqr(assay_gekko_gqr *c)
{
    float single;
    memcpy(&single, &c->value, sizeof single);
    reference_gqr(c);
    if (c->store && c->gqr & 4 && isnan(single)) c->out = 0;
    if (c->store && !(c->gqr & 4)) c->out = c->value;
}

/* The alpha lane subtracts one too many. */
static void sample_combiner(assay_flipper_combiner *c)
{
    const combiner_mode mode = {c->alpha, c->scale, c->bias, c->sub, c->clamp};
    const int32_t mix = combiner_mix((combiner_inputs){c->a, c->b, c->c, c->d});
    reference_combiner(c);
    if (!c->alpha || !c->sub || c->scale == SCALE_HALF) return;
    const int32_t term = -(combiner_scale_up(mode, mix) + 127) >> 8;
    c->out = combiner_limit(mode, combiner_sum(mode, c->d, term));
}

static void adapter(assay_adapter *a)
{
    a->name = "sample (wrong on purpose)";
    assay_mos6502_offer(a, sample_6502);
    assay_gcdsp_alu_offer(a, sample_dsp);
    assay_gekko_gqr_offer(a, sample_gqr);
    assay_flipper_combiner_offer(a, sample_combiner);
}

ASSAY_MAIN(adapter)
