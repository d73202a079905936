/* gcdsp.core: planted bugs. Each amends a step of the model that used the rule that it breaks. */
#include "suites/gcdsp/addr.h"
#include "suites/gcdsp/core.h"

typedef struct {
    dsp_core *cpu, old; /* after the true step, and before it */
    assay_bus *bus;
    dsp_instruction is;
} bending;

static void step_with(void (*bend)(bending *), unsigned broken, dsp_core *cpu, assay_bus *bus)
{
    bending b = {cpu, *cpu, bus, dsp_fetch(bus, cpu->pc)};
    cpu->rules = (rule_set){0};
    dsp_step(cpu, bus);
    if (rule_used(cpu->rules, broken)) bend(&b);
    cpu->rules = rules_in_either(cpu->rules, b.old.rules);
}

#define BUG(name, broken)                                  \
    enum { name##_rule = (broken) };                       \
    static void bend_##name(bending *b);                   \
    static void step_##name(dsp_core *cpu, assay_bus *bus) \
    {                                                      \
        step_with(bend_##name, broken, cpu, bus);          \
    }                                                      \
    static void name(const side *in, side *out, trial *t)  \
    {                                                      \
        dsp_core_answer(step_##name, in, out, t);          \
    }                                                      \
    static void bend_##name(bending *b)

/* Takes the step again, from b->old. */
static void redo(bending *b)
{
    *b->cpu = b->old;
    dsp_step(b->cpu, b->bus);
}

/* The same, as if the instruction's first word were another. */
static void redo_as(bending *b, uint32_t word)
{
    const dsp_instruction is = {&dsp_forms[dsp_decode((uint16_t)word)], (uint16_t)word,
                                assay_gcdsp_fetch(b->bus, (uint16_t)(b->old.pc + 1))};
    *b->cpu = b->old;
    dsp_step_fetched(b->cpu, b->bus, is);
}

static void redo_in_16_bit_mode(bending *b)
{
    const bool sets_status = (b->cpu->data.sr ^ b->old.data.sr) & ~(DSP_FLAGS | DSP_SV);
    b->old.data.sr &= (uint16_t)~DSP_XL;
    redo(b);
    if (!sets_status) b->cpu->data.sr |= DSP_XL;
}

static dsp_instruction move_of(const bending *b)
{
    return (dsp_instruction){&dsp_parallel_moves[dsp_decode_move(b->is.word)], b->is.word};
}

static dsp_instruction move_alone(const bending *b)
{
    return (dsp_instruction){&dsp_forms[DSP_FORM_NX],
                             (b->is.word & dsp_move_mask(b->is.word)) | 0x8000};
}

/* Writes what a lone move copied again, with only these bits. */
static void copy_only(bending *b, unsigned from, uint16_t bits)
{
    const dsp_form *form = b->is.form;
    if (form->operation != DSP_COPY || dsp_place(form->source, b->is.word) / 2 != from / 2) return;
    const unsigned to = dsp_place(form->target, b->is.word);
    const uint16_t word = dsp_read_register(&b->old, dsp_place(form->source, b->is.word));
    if (to < DSP_ST0 || (to >= DSP_AX0_L && to < DSP_REGISTERS))
        dsp_write_register(b->cpu, to, word & bits);
    if (to >= DSP_AT_WORD2)
        assay_poke(b->bus, dsp_operand_address(&b->old, b->is, form->target), word & bits);
}

BUG(wraps_at_length, DSP_FIRST_ADDRESS_RULE + DSP_ADDRESS_ALIGNED_BLOCK)
{
    const dsp_instruction is = dsp_move_mask(b->is.word) ? move_of(b) : b->is;
    const unsigned n = dsp_place(is.form->target, is.word);
    if (is.form->operation != DSP_STEP && is.form->operation != DSP_STEP_BACK) return;
    const uint16_t *old = b->old.addressing;
    const unsigned by = dsp_place(is.form->source, is.word);
    const uint32_t step = by < DSP_ST0 ? old[by] : (uint16_t)is.form->source.constant;
    b->cpu->addressing[n] = (uint16_t)dsp_wrapped_at_length(
        (assay_gcdsp_addr){old[n], old[DSP_WR0 + n], step, is.form->operation == DSP_STEP_BACK});
}

/* Drops the word's lowest set bits until it is an instruction. */
BUG(reserved_words_run, DSP_RULE_RESERVED)
{
    uint16_t word = b->is.word;
    while (dsp_decode(word) == DSP_FORMS) word &= (uint16_t)(word - 1);
    redo_as(b, word);
}

BUG(trap_keeps_pc, DSP_RULE_TRAP)
{
    dsp_pop(b->cpu, DSP_ST0);
    dsp_push(b->cpu, DSP_ST0, b->old.pc);
}

BUG(vectors_in_ram, DSP_RULE_ROM_VECTORS) { b->cpu->pc -= DSP_ROM; }

BUG(move_reads_result, DSP_RULE_READS_FIRST)
{
    const uint16_t word = b->is.word & (uint16_t)~dsp_move_mask(b->is.word), next = b->cpu->pc;
    if (rule_used(b->cpu->rules, DSP_RULE_LOAD)) return;
    *b->cpu = b->old;
    dsp_execute(b->cpu, b->bus, (dsp_instruction){b->is.form, word});
    dsp_execute(b->cpu, b->bus, move_alone(b));
    b->cpu->pc = next;
}

BUG(load_overwrites, DSP_RULE_WRITES_MERGE)
{
    const unsigned to = dsp_place(move_of(b).form->target, b->is.word);
    dsp_execute(&b->old, b->bus, move_alone(b));
    dsp_write_register(b->cpu, to, dsp_read_register(&b->old, to));
}

BUG(banks_ignored, DSP_RULE_SAME_BANK)
{
    const dsp_instruction move = move_of(b);
    dsp_write_register(b->cpu, dsp_place(move.form->u, move.word),
                       assay_gcdsp_load(b->bus, b->old.addressing[DSP_AR0 + 3]));
}

BUG(load_sees_store, DSP_RULE_LOAD_BEFORE_STORE) { redo(b); }

BUG(modifier_wins, DSP_RULE_LOAD_WINS)
{
    const unsigned n = dsp_place(b->is.form->target, b->is.word);
    dsp_execute(&b->old, b->bus, (dsp_instruction){b->is.form, (b->is.word & 0xFFE0) | DSP_AX0_L});
    b->cpu->addressing[n] = b->old.addressing[n];
}

BUG(never_extends, DSP_RULE_WRITE_EXTENDS) { redo_in_16_bit_mode(b); }

BUG(moves_never_saturate, DSP_RULE_MOVE_SATURATES)
{
    if (!rule_used(b->cpu->rules, DSP_RULE_WRITE_EXTENDS)) redo_in_16_bit_mode(b);
}

BUG(stores_never_saturate, DSP_RULE_STORE_SATURATES) { redo_in_16_bit_mode(b); }

BUG(high_byte_unsigned, DSP_RULE_HIGH_BYTE) { copy_only(b, DSP_AC0_H, 0xFF); }

BUG(page_ignored, DSP_RULE_PAGE)
{
    const uint16_t page = b->old.cr;
    if (b->is.form != &dsp_forms[DSP_FORM_LRS]) return;
    b->old.cr = 0;
    redo(b);
    b->cpu->cr = page;
}

BUG(lris_unsigned, DSP_RULE_SHORT_IMMEDIATE)
{
    dsp_write_register(b->cpu, dsp_place(b->is.form->target, b->is.word), b->is.word & 0xFF);
}

BUG(clrp_zeroes_words, DSP_RULE_CLEARED_SPLIT)
{
    b->cpu->data.product_sum = b->cpu->data.product_carry = 0;
}

BUG(if_skips_instruction, DSP_RULE_SKIPS_ONE_WORD) { b->cpu->pc++; }

BUG(conditions_ignore_v, DSP_RULE_SIGNED_CONDITION)
{
    const uint16_t overflow = b->old.data.sr & DSP_V;
    b->old.data.sr &= (uint16_t)~DSP_V;
    redo(b);
    if (!rule_used(b->cpu->rules, DSP_RULE_STATUS_MOVE)) b->cpu->data.sr |= overflow;
}

BUG(jumps_through_ix, DSP_RULE_NEVER_JUMPS)
{
    uint16_t *ar = &b->old.addressing[b->is.word >> 5 & 3];
    const uint16_t kept = *ar;
    *ar = ar[DSP_IX0];
    redo_as(b, b->is.word & ~0x80U);
    b->cpu->addressing[ar - b->old.addressing] = kept;
}

BUG(loop_end_missed, DSP_RULE_LOOP_LAST_WORD)
{
    memcpy(b->cpu->stack, b->old.stack, sizeof b->old.stack);
    b->cpu->loops = b->old.loops;
    b->cpu->pc = (uint16_t)(b->old.pc + 2);
}

BUG(zero_count_runs_once, DSP_RULE_ZERO_COUNT)
{
    b->cpu->pc = (uint16_t)(b->old.pc + dsp_length(b->is.form));
}

#define ROW(name, about, answer)                  \
    {                                             \
        "dsp-" name, about, answer##_rule, answer \
    }

/* clang-format off */
const planted_bug dsp_core_bugs[DSP_CORE_BUGS] = {
    ROW("buffer-wraps-at-length",
        "a circular buffer wraps at a multiple of its length, and not in its aligned block", wraps_at_length),
    ROW("reserved-words-run", "a reserved word decodes as a nearby instruction", reserved_words_run),
    ROW("trap-keeps-pc", "TRAP pushes its own address", trap_keeps_pc),
    ROW("vectors-ignore-base", "the exception vectors are always in RAM", vectors_in_ram),
    ROW("move-reads-result", "a parallel move reads its operand after the ALU wrote it", move_reads_result),
    ROW("load-overwrites-result", "a parallel load replaces what the ALU wrote", load_overwrites),
    ROW("banks-ignored", "a dual load reads two words from one bank", banks_ignored),
    ROW("load-sees-store", "'LS and 'SL store before they load", load_sees_store),
    ROW("modifier-beats-load", "a load into its own address register is lost", modifier_wins),
    ROW("40-bit-never-extends", "a move to acN.m ignores 40-bit mode", never_extends),
    ROW("moves-never-saturate", "MRR and 'MV read acN.m as it is in 40-bit mode", moves_never_saturate),
    ROW("stores-never-saturate", "a store takes acN.m as it is in 40-bit mode", stores_never_saturate),
    ROW("high-byte-unsigned", "a move from acN.h zero-extends it", high_byte_unsigned),
    ROW("page-ignored", "LRS ignores cr", page_ignored),
    ROW("lris-unsigned", "LRIS zero-extends its byte", lris_unsigned),
    ROW("clrp-zeroes-words", "CLRP clears all four words of the product", clrp_zeroes_words),
    ROW("if-skips-instruction", "a false IFcc skips both words of a long instruction", if_skips_instruction),
    ROW("conditions-ignore-v", "GE, L, G and LE test N without V", conditions_ignore_v),
    ROW("jumps-through-ix", "JRcc and CALLRcc branch through ix0 to ix3", jumps_through_ix),
    ROW("loop-end-missed", "a block loop's end is compared only with an instruction's first word", loop_end_missed),
    ROW("zero-count-runs-once", "a loop whose count is 0 runs its body once", zero_count_runs_once),
};
/* clang-format on */
