/* assay's own models, called as an adapter calls a core. The sample adapter, the benchmarks and
 * the tests stand on these. */
#ifndef RUNNER_ADAPTERS_REFERENCE_H
#define RUNNER_ADAPTERS_REFERENCE_H

#include <assay/flipper_combiner.h>
#include <assay/gcdsp_alu.h>
#include <assay/gekko_gqr.h>
#include <assay/mos6502.h>

#include "models/flipper/combiner.h"
#include "models/gcdsp/alu.h"
#include "models/gekko/gqr.h"
#include "models/mos6502/cpu.h"

/* Returns the processor as the case left it. `reasons` is as mos6502 has it. */
static inline mos6502 reference_run_6502(assay_mos6502 *c, uint8_t *reasons)
{
    mos6502 cpu = {(uint16_t)c->pc,
                   (uint8_t)c->s,
                   (uint8_t)c->a,
                   (uint8_t)c->x,
                   (uint8_t)c->y,
                   (uint8_t)c->p,
                   .variant.magic = MOS6502_USUAL_MAGIC,
                   .reasons = reasons};
    mos6502_run(&cpu, c->bus);
    *c = (assay_mos6502){cpu.pc, cpu.s, cpu.a, cpu.x, cpu.y, cpu.p, c->bus};
    return cpu;
}

static inline void reference_6502(assay_mos6502 *c) { reference_run_6502(c, NULL); }

/* Returns the rules that the case used. */
static inline rule_set reference_run_dsp(assay_gcdsp_alu *c)
{
    const unsigned form = dsp_decode((uint16_t)c->word);
    const dsp_datapath before = {
        {c->a, c->b},
        c->p,
        (uint16_t)c->p_carry,
        {(uint16_t)c->x0, (uint16_t)c->y0, (uint16_t)c->x1, (uint16_t)c->y1},
        (uint16_t)c->psr};
    dsp_datapath after;
    rule_set used = {0};
    if (form >= DSP_COMPUTING_FORMS) assay_unsupported("not a computing instruction");
    dsp_compute((dsp_instruction){&dsp_forms[form], (uint16_t)c->word, (uint16_t)c->word2}, &before,
                &after, &used);
    c->out_a = after.ac[0], c->out_b = after.ac[1], c->out_p = dsp_product(&after);
    c->out_psr = after.sr, c->out_sticky = (after.sr & DSP_SV) != 0;
    return used;
}

static inline void reference_dsp(assay_gcdsp_alu *c) { reference_run_dsp(c); }

static inline void reference_gqr(assay_gekko_gqr *c)
{
    rule_set unused = {0};
    const gqr_format format = gqr_decode(c->gqr, c->store, &unused);
    c->out = c->store ? gqr_store(format, c->value, &unused) : gqr_load(format, c->value, &unused);
}

static inline void reference_combiner(assay_flipper_combiner *c)
{
    rule_set unused = {0};
    c->out = combine((combiner_mode){c->alpha, c->scale, c->bias, c->sub, c->clamp},
                     (combiner_inputs){c->a, c->b, c->c, c->d}, &unused);
}

#endif
