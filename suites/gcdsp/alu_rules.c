#include "suites/gcdsp/alu.h"
#include "suites/gcdsp/sources.h"

/* Only the result and its flags are in doubt: not the other accumulator, nor how SV follows V. */
static bool is_of_the_result(const difference *d)
{
    const dsp_alu_case c = dsp_alu_case_of(d->in);
    const bool writes_a = !(c.instruction.word & 0x100); /* bit 8 picks the target of all four */
    const uint64_t wrong_flags = d->want->field[DSP_OUT_PSR] ^ d->got->field[DSP_OUT_PSR];
    if (d->output == DSP_OUT_STICKY) return wrong_flags & DSP_V && !(c.state.sr & DSP_SV);
    return d->output != (writes_a ? DSP_OUT_B : DSP_OUT_A);
}

#define ACCUMULATORS "out_a out_b "
#define PRODUCT "out_p "
#define FLAG(name) "out_psr." #name " "
#define STICKY "out_sticky "
#define MODES ""
#define NORM_ADDRESS ""

const rule dsp_alu_rules[DSP_ALU_RULES] = {
#include "suites/gcdsp/alu_rule_list.h"
};
