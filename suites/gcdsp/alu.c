/* gcdsp.alu: the model as the runner calls it, its groups and its descriptions. */
#include "suites/gcdsp/alu.h"

#include "suites/gcdsp/disassemble.h"

/* Only one parallel move can reach an output: a load into the low or middle word of an accumulator,
 * 011w dnrr. What it loads is no part of the case, so the bits that it writes are unknown. */
static void leave_loaded_bits_open(const dsp_alu_case *c, trial *t)
{
    const unsigned move = c->instruction.word & dsp_move_mask(c->instruction.word);
    if ((move & 0xE0) != 0x60) return;
    const uint64_t of_middle = c->state.sr & DSP_XL ? DSP_MASK : DSP_MIDDLE;
    trial_undefined(t, DSP_OUT_A + (move >> 3 & 1), move & 0x10 ? of_middle : DSP_LOW);
}

static void model(const side *in, side *out, trial *t)
{
    const dsp_alu_case c = dsp_alu_case_of(in);
    dsp_datapath after = c.state;
    if (c.instruction.form) {
        dsp_compute(c.instruction, &c.state, &after, &t->rules);
        leave_loaded_bits_open(&c, t);
    } else {
        for (unsigned i = 0; i < DSP_ALU_OUTPUTS; i++) trial_undefined(t, i, UINT64_MAX);
    }
    dsp_alu_set_answer(out, &after);
}

/* One for each computing form, and a last one for all other words. */
static unsigned group(const side *in)
{
    const unsigned form = dsp_decode((uint16_t)assay_gcdsp_alu_inputs_of(in).word);
    return MIN(form, DSP_COMPUTING_FORMS);
}

static void group_name(unsigned index, buffer *text)
{
    if (index < DSP_COMPUTING_FORMS) {
        dsp_form_name(&dsp_forms[index], text);
    } else {
        buffer_puts(text, "non-computing");
    }
}

static void describe(const side *in, buffer *text)
{
    const dsp_instruction instruction = dsp_alu_case_of(in).instruction;
    const unsigned move = instruction.word & dsp_move_mask(instruction.word);
    if (!instruction.form) {
        buffer_printf(text, "0x%04X is not a computing instruction", instruction.word);
        return;
    }
    dsp_describe_instruction(instruction, text);
    if (move) buffer_printf(text, "\nIts parallel move, 0x%02X, is outside this unit.", move);
}

/* The ignored ones are named for the sake of the input. SV comes back as out_sticky. */
static const part parts[] = {
    {"psr", "c", 0, 1},
    {"psr", "v", 1, 1},
    {"psr", "z", 2, 1},
    {"psr", "n", 3, 1},
    {"psr", "e", 4, 1},
    {"psr", "u", 5, 1},
    {"psr", "t", 6, 1, .ignored = true},
    {"psr", "sv", 7, 1, .ignored = true},
    {"psr", "enables", 8, 5, .ignored = true},
    {"psr", "im", 13, 1, .ignored = true},
    {"psr", "xl", 14, 1, .ignored = true},
    {"psr", "dp", 15, 1, .ignored = true},
    {0},
};

const suite gcdsp_alu_suite = {
    .is = {.name = "gcdsp.alu", .shape = SHAPE_RECORD, .parts = parts},
    .about = "The GameCube DSP's ALU and multiplier: one computing instruction, with its flags",
    .fields = assay_gcdsp_alu_fields,
    .model = model,
    SUITE_TABLE(rules, rule_count, dsp_alu_rules),
    .group_count = DSP_COMPUTING_FORMS + 1,
    .group = group,
    .group_name = group_name,
    .group_noun = "instruction",
    .describe = describe,
    .generate = dsp_alu_generate,
    .generate_no_op = dsp_alu_generate_no_op,
    .default_random = 40000,
    SUITE_TABLE(directed, directed_count, dsp_alu_directed),
    SUITE_TABLE(spaces, space_count, dsp_alu_spaces),
    SUITE_TABLE(bugs, bug_count, dsp_alu_bugs),
    .starter = "word=0x8000 p_carry=0 psr=0 => out_a=a out_b=b out_p=p out_psr=0 out_sticky=0",
    .shipped_grade = NETLIST,
};
