/* What the files of the gcdsp.alu suite share. */
#ifndef SUITES_GCDSP_ALU_H
#define SUITES_GCDSP_ALU_H

#include <assay/gcdsp_alu.h>

#include "models/gcdsp/alu.h"
#include "suites/suite.h"

SUITE_RECORD(assay_gcdsp_alu, ASSAY_GCDSP_ALU_FIELDS)

enum { DSP_ALU_DIRECTED = 81, DSP_ALU_BUGS = 26, DSP_ALU_SPACES = 3 };
extern const rule dsp_alu_rules[DSP_ALU_RULES];
extern const directed dsp_alu_directed[DSP_ALU_DIRECTED];
extern const planted_bug dsp_alu_bugs[DSP_ALU_BUGS];
extern const space dsp_alu_spaces[DSP_ALU_SPACES];
extern const suite gcdsp_alu_suite;

dsp_datapath dsp_draw_datapath(draw *d);
void dsp_alu_generate(draw *d, side *in);
void dsp_alu_generate_no_op(draw *d, side *in);

/* The outputs' slots. */
enum { DSP_OUT_A, DSP_OUT_B, DSP_OUT_P, DSP_OUT_PSR, DSP_OUT_STICKY, DSP_ALU_OUTPUTS };

/* A case in the model's terms. The form is NULL unless the word is a computing instruction. */
typedef struct {
    dsp_instruction instruction;
    dsp_datapath state;
} dsp_alu_case;

static inline dsp_instruction dsp_alu_instruction(unsigned word, unsigned word2)
{
    const unsigned form = dsp_decode((uint16_t)word);
    return (dsp_instruction){form < DSP_COMPUTING_FORMS ? &dsp_forms[form] : NULL, (uint16_t)word,
                             (uint16_t)word2};
}

static inline dsp_alu_case dsp_alu_case_of(const side *in)
{
    const assay_gcdsp_alu c = assay_gcdsp_alu_inputs_of(in);
    return (dsp_alu_case){dsp_alu_instruction(c.word, c.word2),
                          {.ac = {c.a, c.b},
                           .product_sum = c.p,
                           .product_carry = (uint16_t)c.p_carry,
                           .ax = {(uint16_t)c.x0, (uint16_t)c.y0, (uint16_t)c.x1, (uint16_t)c.y1},
                           .sr = (uint16_t)c.psr}};
}

static inline void dsp_alu_set_case(side *in, const dsp_alu_case *given)
{
    const dsp_datapath *s = &given->state;
    const assay_gcdsp_alu c = {.word = given->instruction.word,
                               .word2 = given->instruction.word2,
                               .a = s->ac[0],
                               .b = s->ac[1],
                               .x0 = s->ax[0],
                               .y0 = s->ax[1],
                               .x1 = s->ax[2],
                               .y1 = s->ax[3],
                               .p = s->product_sum,
                               .p_carry = s->product_carry,
                               .psr = s->sr};
    assay_gcdsp_alu_set_inputs(in, &c);
}

static inline void dsp_alu_set_answer(side *out, const dsp_datapath *after)
{
    const assay_gcdsp_alu c = {.out_a = after->ac[0],
                               .out_b = after->ac[1],
                               .out_p = dsp_product(after),
                               .out_psr = after->sr & DSP_FLAGS,
                               .out_sticky = (after->sr & DSP_SV) != 0};
    assay_gcdsp_alu_set_outputs(out, &c);
}

/* Gives the source a value, if it is a half of an ax or the middle word of an accumulator. */
static inline void dsp_alu_set_source(dsp_alu_case *c, uint16_t value)
{
    const unsigned place = dsp_place(c->instruction.form->source, c->instruction.word);
    if (place >= DSP_AX0_L && place <= DSP_AX1_H) c->state.ax[place - DSP_AX0_L] = value;
    if (place != DSP_AC0_M && place != DSP_AC1_M) return;
    uint64_t *ac = &c->state.ac[place - DSP_AC0_M];
    *ac = (*ac & ~DSP_MIDDLE) | (uint64_t)value << 16;
}

#endif
