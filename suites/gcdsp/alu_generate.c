/* gcdsp.alu: random cases. */
#include "suites/gcdsp/alu.h"

/* Near an edge of 40 bits, of 32, or of each of its three words. */
static uint64_t draw_accumulator(draw *d)
{
    const uint32_t way = draw_below(d, 4);
    if (way < 2) return draw_corner(d, 40);
    if (way == 2) return (uint64_t)dsp_signed(draw_corner(d, 32), 32) & DSP_MASK;
    const uint64_t high = draw_corner(d, 8), middle = draw_corner(d, 16);
    return high << 32 | middle << 16 | draw_corner(d, 16);
}

/* Interrupts stay disabled, so that a whole core can be the subject. */
dsp_datapath dsp_draw_datapath(draw *d)
{
    dsp_datapath s = {0};
    for (unsigned i = 0; i < COUNT_OF(s.ac); i++) s.ac[i] = draw_accumulator(d);
    for (unsigned i = 0; i < COUNT_OF(s.ax); i++) s.ax[i] = (uint16_t)draw_corner(d, 16);
    s.product_sum = draw_accumulator(d);
    if (draw_one_in(d, 2)) s.product_carry = (uint16_t)draw_corner(d, 16);
    if (!draw_one_in(d, 4)) s.sr = draw_bits(d) & (DSP_FLAGS | DSP_T | DSP_SV);
    s.sr |= draw_bits(d) & (DSP_IM | DSP_XL | DSP_DP);
    return s;
}

/* Takes every count in turn. */
static void choose_count(draw *d, dsp_alu_case *c, unsigned turn)
{
    if (c->instruction.form->source.first == DSP_COUNT)
        c->instruction.word = (uint16_t)((c->instruction.word & ~63U) | turn % 64);
    const uint64_t above = draw_one_in(d, 2) ? draw_bits(d) << 7 : 0;
    dsp_alu_set_source(c, (uint16_t)((uint64_t)dsp_signed(turn, 7) ^ above));
}

static void make_tie(draw *d, uint64_t *value)
{
    static const uint16_t halves[] = {0x8000, 0x8000, 0x7FFF, 0x8001};
    if (draw_one_in(d, 3)) *value = (*value & ~DSP_LOW) | DRAW_FROM(d, halves);
}

/* At times, makes the sum or the difference of the two land within 1 of zero or of an overflow. */
static void aim_at_edge(draw *d, uint64_t *target, uint64_t operand)
{
    if (!draw_one_in(d, 4)) return;
    const uint64_t edge = draw_one_in(d, 3) ? DSP_SIGN : 0;
    const uint64_t near = edge + draw_below(d, 3) - 1;
    *target = (draw_one_in(d, 2) ? near + operand : near - operand) & DSP_MASK;
}

void dsp_alu_generate(draw *d, side *in)
{
    const dsp_form *form = &dsp_forms[d->index % DSP_COMPUTING_FORMS];
    const unsigned fields = 0xFFFFU & ~(unsigned)(form->mask | dsp_move_mask(form->match));
    dsp_alu_case c = {{form, (uint16_t)(form->match | (draw_bits(d) & fields))}};
    if (form->source.first == DSP_WORD2) c.instruction.word2 = (uint16_t)draw_corner(d, 16);
    c.state = dsp_draw_datapath(d);
    uint64_t *target = &c.state.ac[dsp_place(form->target, c.instruction.word) == DSP_AC1];
    switch (form->operation) {
    case DSP_LOGICAL:
    case DSP_ARITHMETIC:
    case DSP_LOGICAL_BY_MINUS:
    case DSP_ARITHMETIC_BY_MINUS:
        choose_count(d, &c, (unsigned)(d->index / DSP_COMPUTING_FORMS));
        break;
    case DSP_ROUND: make_tie(d, target); break;
    case DSP_ROUND_PRODUCT: make_tie(d, &c.state.product_sum); break;
    case DSP_ADD_PRODUCT:
    case DSP_SUBTRACT_PRODUCT: aim_at_edge(d, target, dsp_product(&c.state)); break;
    case DSP_MOVE_PRODUCT:
    case DSP_TEST_PRODUCT:
    case DSP_NEGATE_PRODUCT:
        aim_at_edge(d, &c.state.product_sum, (uint64_t)c.state.product_carry << 16);
        break;
    default: aim_at_edge(d, target, dsp_operand_value(c.instruction, form->source, &c.state));
    }
    dsp_alu_set_case(in, &c);
}

void dsp_alu_generate_no_op(draw *d, side *in)
{
    const dsp_form *nx = &dsp_forms[DSP_FORM_NX];
    dsp_alu_set_case(in, &(dsp_alu_case){{nx, nx->match}, dsp_draw_datapath(d)});
}
