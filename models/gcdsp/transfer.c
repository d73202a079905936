/* Registers as moves see them, loads and stores, and the two halves of a word working together.
 * Evidence: captures from a console, unless a comment says otherwise. */
#include "models/gcdsp/core.h"

static void note(dsp_core *cpu, unsigned rule) { rule_use(&cpu->rules, rule); }
static void note_if(dsp_core *cpu, unsigned rule, bool used)
{
    rule_use_if(&cpu->rules, rule, used);
}

static bool is_stack(unsigned number) { return number >= DSP_ST0 && number <= DSP_ST3; }
static bool is_middle_word(unsigned number) { return number == DSP_AC0_M || number == DSP_AC1_M; }

/* The registers of ac0, as bits. Those of ac1 are one higher. */
#define ACCUMULATOR (1U << DSP_AC0_H | 1U << DSP_AC0_M | 1U << DSP_AC0_L)

static void note_stack_move(dsp_core *cpu, unsigned number, unsigned of_st2)
{
    note(cpu, number == DSP_ST2 ? of_st2 : DSP_RULE_STACK_MOVE);
    note_if(cpu, DSP_RULE_LOOP_STACKS_APART, number == DSP_ST3);
    if (cpu->repeats || (cpu->loops && number >= DSP_ST2)) dsp_lose(cpu, "changes a loop's stacks");
}

/* What moves have to heed in registers 16 to 23. */
static void note_narrow_move(dsp_core *cpu, unsigned number)
{
    note_if(cpu, DSP_RULE_HIGH_BYTE, number <= DSP_AC1_H);
    note_if(cpu, DSP_RULE_PAGE_BYTE, number == DSP_CR);
    note_if(cpu, DSP_RULE_STATUS_MOVE, number == DSP_SR);
    note_if(cpu, DSP_RULE_PRODUCT_BYTE, number == DSP_PROD_H);
    if (number > DSP_PROD_L && cpu->unknown.split)
        dsp_lose(cpu, "moves a word of the product after a multiply");
}

static uint16_t read_narrow(dsp_core *cpu, unsigned number)
{
    const dsp_datapath *s = &cpu->data;
    note_narrow_move(cpu, number);
    switch (number) {
    case DSP_AC0_H:
    case DSP_AC1_H: return (uint16_t)dsp_signed(s->ac[number & 1] >> 32, 8);
    case DSP_CR: return cpu->cr;
    case DSP_SR: dsp_use_status(cpu, 0xFFFF); return s->sr;
    case DSP_PROD_M2: return s->product_carry;
    default: return (uint16_t)(s->product_sum >> 16 * (number - DSP_PROD_L));
    }
}

static bool saturates(const dsp_core *cpu, unsigned number)
{
    const uint64_t ac = cpu->data.ac[number & 1];
    const bool is_wide = cpu->data.sr & DSP_XL, overflows = dsp_flags_of(ac) & DSP_E;
    return is_middle_word(number) & is_wide & overflows;
}

/* `saturation` is the rule to note, since the evidence for it depends on the instruction. */
static uint16_t read_register(dsp_core *cpu, unsigned number, unsigned saturation)
{
    if (number < DSP_ST0) return cpu->addressing[number];
    if (is_stack(number)) {
        note_stack_move(cpu, number, DSP_RULE_END_STACK_POP);
        return dsp_pop(cpu, number);
    }
    if (number < DSP_AX0_L) return read_narrow(cpu, number);
    if (number < DSP_AC0_L) return cpu->data.ax[number - DSP_AX0_L];
    const uint64_t ac = cpu->data.ac[number & 1];
    if (!saturates(cpu, number)) return (uint16_t)(ac >> (is_middle_word(number) ? 16 : 0));
    note(cpu, saturation);
    return ac & DSP_SIGN ? 0x8000 : 0x7FFF;
}

uint16_t dsp_read_register(dsp_core *cpu, unsigned number)
{
    return read_register(cpu, number, DSP_RULE_STORE_SATURATES);
}

static void replace_word(uint64_t *number, unsigned which, uint16_t value)
{
    *number = ((*number & ~(DSP_LOW << 16 * which)) | (uint64_t)value << 16 * which) & DSP_MASK;
}

static void write_narrow(dsp_core *cpu, unsigned number, uint16_t value)
{
    dsp_datapath *s = &cpu->data;
    note_narrow_move(cpu, number);
    switch (number) {
    case DSP_AC0_H:
    case DSP_AC1_H: replace_word(&s->ac[number & 1], 2, value); break;
    case DSP_CR: cpu->cr = value & 0xFF; break;
    case DSP_SR:
        s->sr = value & (uint16_t)~DSP_ALWAYS_ZERO;
        cpu->unknown.status = 0;
        break;
    case DSP_PROD_M2: s->product_carry = value; break;
    default: replace_word(&s->product_sum, number - DSP_PROD_L, value);
    }
}

static void write_register(dsp_core *cpu, unsigned number, uint16_t value, bool in_40_bit_mode)
{
    if (number < DSP_ST0) {
        cpu->addressing[number] = value;
    } else if (is_stack(number)) {
        note_stack_move(cpu, number, DSP_RULE_END_STACK_PUSH);
        dsp_push(cpu, number, value);
    } else if (number < DSP_AX0_L) {
        write_narrow(cpu, number, value);
    } else if (number < DSP_AC0_L) {
        cpu->data.ax[number - DSP_AX0_L] = value;
    } else if (is_middle_word(number) && in_40_bit_mode) {
        note(cpu, DSP_RULE_WRITE_EXTENDS);
        cpu->data.ac[number & 1] = dsp_widen(value);
    } else {
        replace_word(&cpu->data.ac[number & 1], is_middle_word(number), value);
    }
}

void dsp_write_register(dsp_core *cpu, unsigned number, uint16_t value)
{
    write_register(cpu, number, value, cpu->data.sr & DSP_XL);
}

static void step_address(dsp_core *cpu, unsigned which, uint16_t step, bool subtract)
{
    uint16_t *ar = &cpu->addressing[DSP_AR0 + which];
    *ar = (uint16_t)dsp_next_address(*ar, cpu->addressing[DSP_WR0 + which], step, subtract,
                                     &cpu->rules, DSP_FIRST_ADDRESS_RULE);
}

static void modify_address(dsp_core *cpu, dsp_instruction is, dsp_operand operand)
{
    if (operand.first < DSP_AT_AR0 || operand.constant == DSP_STAY) return;
    const unsigned which = (dsp_place(operand, is.word) - DSP_AT_AR0) % 4;
    const uint16_t steps[] = {0, 0xFFFF, 1, cpu->addressing[DSP_IX0 + which]};
    note(cpu, DSP_RULE_MODIFY_AFTER);
    step_address(cpu, which, steps[operand.constant], false);
}

uint32_t dsp_operand_address(const dsp_core *cpu, dsp_instruction instruction, dsp_operand operand)
{
    const unsigned place = dsp_place(operand, instruction.word), byte = instruction.word & 0xFF;
    if (place == DSP_AT_WORD2) return ASSAY_GCDSP_DATA + instruction.word2;
    if (place == DSP_AT_PAGE) return ASSAY_GCDSP_DATA + ((unsigned)cpu->cr << 8 | byte);
    if (place == DSP_AT_DEVICE) return ASSAY_GCDSP_DATA + (0xFF00 | byte);
    if (place >= DSP_CODE_AT_AR0) return cpu->addressing[place - DSP_CODE_AT_AR0];
    return ASSAY_GCDSP_DATA + cpu->addressing[place - DSP_AT_AR0];
}

/* Of the devices' registers, only the accelerator's coefficients are plain storage. */
static uint32_t reach(dsp_core *cpu, dsp_instruction is, dsp_operand operand)
{
    const uint32_t address = dsp_operand_address(cpu, is, operand);
    note_if(cpu, DSP_RULE_PAGE, operand.first == DSP_AT_PAGE);
    note_if(cpu, DSP_RULE_DEVICE_STORE, operand.first == DSP_AT_DEVICE);
    if ((address & 0xFFFF) >= DSP_RAM_WORDS &&
        (address & ~15U) != ASSAY_GCDSP_DATA + DSP_COEFFICIENTS) {
        dsp_lose(cpu, "reaches a ROM, a device or nothing");
    }
    return address;
}

static bool is_in_memory(dsp_operand operand) { return operand.first >= DSP_AT_WORD2; }

/* A word on its way to a register or to memory. */
typedef struct {
    unsigned place;
    uint16_t value;
} delivery;

static uint16_t read_source(dsp_core *cpu, assay_bus *bus, dsp_instruction is, dsp_operand source,
                            bool for_store)
{
    const unsigned place = dsp_place(source, is.word);
    if (place < DSP_REGISTERS) {
        return read_register(cpu, place,
                             for_store ? DSP_RULE_STORE_SATURATES : DSP_RULE_MOVE_SATURATES);
    }
    if (is_in_memory(source)) {
        note(cpu, place >= DSP_CODE_AT_AR0 ? DSP_RULE_CODE_LOAD : DSP_RULE_LOAD);
        return (uint16_t)assay_peek(bus, reach(cpu, is, source));
    }
    note_if(cpu, DSP_RULE_SHORT_IMMEDIATE, place == DSP_BYTE);
    if (place == DSP_BYTE) return (uint16_t)dsp_signed(is.word, 8);
    return place == DSP_WORD2 ? is.word2 : (uint16_t)source.constant;
}

/* Two loads from one bank of 1K words both get the first one's word. A store has no such effect. */
static void meet_in_memory(dsp_core *cpu, dsp_instruction is, delivery words[2])
{
    const dsp_form *form = is.form;
    const bool first_loads = is_in_memory(form->source), second_loads = is_in_memory(form->v);
    const uint32_t apart = dsp_operand_address(cpu, is, first_loads ? form->source : form->target) ^
                           dsp_operand_address(cpu, is, second_loads ? form->v : form->u);
    if (first_loads != second_loads) {
        note_if(cpu, DSP_RULE_LOAD_BEFORE_STORE, !apart);
        return;
    }
    note(cpu, apart >> 10 ? DSP_RULE_DUAL_LOAD : DSP_RULE_SAME_BANK);
    note_if(cpu, DSP_RULE_PAIR_LOAD_ANYWHERE, (is.word & 0x8003) == 3);
    if (!(apart >> 10)) words[1].value = words[0].value;
}

static delivery pick_up(dsp_core *cpu, assay_bus *bus, dsp_instruction is, dsp_operand to,
                        dsp_operand from)
{
    return (delivery){dsp_place(to, is.word), read_source(cpu, bus, is, from, is_in_memory(to))};
}

/* Stores the word if it goes to memory, and moves on the address register that was used. */
static void touch_memory(dsp_core *cpu, assay_bus *bus, dsp_instruction is, dsp_operand to,
                         dsp_operand from, uint16_t value)
{
    if (is_in_memory(to)) {
        note(cpu, dsp_move_mask(is.word) ? DSP_RULE_PARALLEL_STORE : DSP_RULE_STORE);
        assay_poke(bus, reach(cpu, is, to), value);
        modify_address(cpu, is, to);
    } else {
        modify_address(cpu, is, from);
    }
}

/* Does all of a move but to write the registers that it loads. Returns how many words it moves. */
static unsigned start_move(dsp_core *cpu, assay_bus *bus, dsp_instruction is, delivery words[2])
{
    const dsp_form *form = is.form;
    if (form->operation == DSP_NOTHING) return 0;
    if (form->operation == DSP_STEP || form->operation == DSP_STEP_BACK) {
        step_address(cpu, dsp_place(form->target, is.word),
                     read_source(cpu, bus, is, form->source, false),
                     form->operation == DSP_STEP_BACK);
        return 0;
    }
    words[0] = pick_up(cpu, bus, is, form->target, form->source);
    if (form->operation != DSP_COPY_TWO) {
        touch_memory(cpu, bus, is, form->target, form->source, words[0].value);
        return 1;
    }
    words[1] = pick_up(cpu, bus, is, form->u, form->v);
    meet_in_memory(cpu, is, words);
    touch_memory(cpu, bus, is, form->target, form->source, words[0].value);
    touch_memory(cpu, bus, is, form->u, form->v, words[1].value);
    return 2;
}

/* The register is written last, so a load into its own address register keeps the loaded word. */
static void move_alone(dsp_core *cpu, assay_bus *bus, dsp_instruction is)
{
    const dsp_operand source = is.form->source;
    delivery words[2];
    if (!start_move(cpu, bus, is, words) || words[0].place >= DSP_REGISTERS) return;
    note_if(cpu, DSP_RULE_COPY, !is_in_memory(source));
    note_if(cpu, DSP_RULE_LOAD_WINS,
            source.constant && dsp_place(source, is.word) == DSP_AT_AR0 + words[0].place);
    dsp_write_register(cpu, words[0].place, words[0].value);
}

/* After a multiply, C and V of a sum with the product depend on how it is split. The captures show
 * one thing: a plain product that is added to zero never overflows. `target` and `sr` are as
 * they were before. */
static void follow_unknown_flags(dsp_core *cpu, dsp_instruction is, uint64_t target, unsigned sr)
{
    const dsp_operation operation = is.form->operation;
    if (operation >= DSP_ADD_WITH_CARRY && operation <= DSP_NEGATE_WITH_CARRY)
        dsp_use_status(cpu, DSP_C);
    if (operation == DSP_CLEAR_STATUS || operation == DSP_SET_STATUS) {
        cpu->unknown.status &= (uint16_t)~dsp_operand_value(is, is.form->source, &cpu->data);
        return;
    }
    /* The rest multiplies by conditions, since the host would mispredict branches on them. */
    const unsigned split = cpu->unknown.split;
    const unsigned is_alone = (operation == DSP_MOVE_PRODUCT) | (operation == DSP_TEST_PRODUCT) |
                              ((operation == DSP_ADD_PRODUCT) & !target);
    const unsigned loses =
        (operation >= DSP_MOVE_PRODUCT) & (operation <= DSP_ROUND_PRODUCT) & !!split;
    const unsigned writes =
        (operation != DSP_NOTHING) & (operation != DSP_TEST_ZEROS) & (operation != DSP_TEST_ONES);
    const unsigned sets_sticky = !loses & !!(cpu->data.sr & DSP_V);
    const unsigned may_overflow = !is_alone | (split == DSP_SPLIT_ACCUMULATED);
    const unsigned known = writes * (DSP_C | DSP_V | sets_sticky * DSP_SV);
    const unsigned lost = loses * (DSP_C | may_overflow * (DSP_V | (~sr & DSP_SV)));
    cpu->unknown.status = (uint16_t)((cpu->unknown.status & ~known) | lost);
}

static dsp_effect compute(dsp_core *cpu, dsp_instruction is)
{
    const uint64_t target = cpu->data.ac[dsp_place(is.form->target, is.word) == DSP_AC1];
    const unsigned sr = cpu->data.sr;
    const dsp_effect effect = dsp_compute(is, &cpu->data, &cpu->data, &cpu->rules);
    const dsp_multiplier kind = is.form->multiplier;
    follow_unknown_flags(cpu, is, target, sr);
    if (effect.address_step)
        step_address(cpu, dsp_place(is.form->source, is.word), (uint16_t)effect.address_step,
                     false);
    const dsp_split splits[] = {[DSP_KEEP_PRODUCT] = cpu->unknown.split,
                                [DSP_CLEAR_PRODUCT] = DSP_SPLIT_KNOWN,
                                [DSP_MULTIPLY] = DSP_SPLIT_MULTIPLIED,
                                [DSP_MULTIPLY_X] = DSP_SPLIT_MULTIPLIED,
                                [DSP_MULTIPLY_ADD] = DSP_SPLIT_ACCUMULATED,
                                [DSP_MULTIPLY_SUBTRACT] = DSP_SPLIT_ACCUMULATED};
    note_if(cpu, DSP_RULE_CLEARED_SPLIT, kind == DSP_CLEAR_PRODUCT);
    cpu->unknown.split = splits[kind];
    return effect;
}

/* The registers of an operand, as bits. */
static uint32_t registers_of(dsp_operand operand, uint16_t word)
{
    static const uint32_t joined[DSP_PLACES] = {[DSP_AC0] = ACCUMULATOR,
                                                [DSP_AC1] = ACCUMULATOR << 1,
                                                [DSP_AX0] = 1U << DSP_AX0_L | 1U << DSP_AX0_H,
                                                [DSP_AX1] = 1U << DSP_AX1_L | 1U << DSP_AX1_H};
    const unsigned place = dsp_place(operand, word);
    return (uint32_t)(UINT64_C(1) << place) | joined[place];
}

/* Whether one half of a word writes what the other reads. */
static bool halves_meet(dsp_instruction is, const dsp_form *move, dsp_effect effect,
                        bool mode_changes)
{
    const dsp_form *form = is.form;
    uint32_t taken = registers_of(move->source, is.word),
             loaded = registers_of(move->target, is.word);
    uint32_t operands = registers_of(form->source, is.word) | registers_of(form->target, is.word);
    if (move->operation == DSP_COPY_TWO) {
        taken |= registers_of(move->v, is.word);
        loaded |= registers_of(move->u, is.word);
    }
    if (form->multiplier >= DSP_MULTIPLY)
        operands |= registers_of(form->u, is.word) | registers_of(form->v, is.word);
    return (taken & effect.written) | (loaded & operands) |
           mode_changes * ((taken | loaded) >> DSP_AC0_M);
}

/* Evidence: only the manual, since the console ran its parallel moves beside NX. The manual does
 * not say how 40-bit mode extends a word that both halves write. */
static void run_both_halves(dsp_core *cpu, assay_bus *bus, dsp_instruction is, dsp_instruction move)
{
    const uint16_t status = cpu->data.sr;
    delivery words[2];
    const unsigned count = start_move(cpu, bus, move, words);
    const dsp_effect effect = compute(cpu, is);
    for (const delivery *word = words; word < words + count; word++) {
        if (word->place >= DSP_REGISTERS) continue;
        const bool both = effect.written >> word->place & 1, middle = is_middle_word(word->place);
        const uint64_t computed = both ? cpu->data.ac[word->place & 1] >> (middle ? 16 : 0) : 0;
        write_register(cpu, word->place, word->value | (uint16_t)computed, status & DSP_XL);
        note_if(cpu, DSP_RULE_WRITES_MERGE, both);
        if (both && middle && status & DSP_XL)
            cpu->unknown.registers |= ACCUMULATOR << (word->place & 1);
    }
    note(cpu, DSP_RULE_PARALLEL);
    note_if(cpu, DSP_RULE_READS_FIRST,
            count && !rule_used(cpu->rules, DSP_RULE_READS_FIRST) &&
                halves_meet(is, move.form, effect, (status ^ cpu->data.sr) & DSP_XL));
}

__attribute__((flatten)) void dsp_execute(dsp_core *cpu, assay_bus *bus,
                                          dsp_instruction instruction)
{
    if (instruction.form >= dsp_forms + DSP_COMPUTING_FORMS) {
        move_alone(cpu, bus, instruction);
    } else if (instruction.word & dsp_move_mask(instruction.word)) {
        const dsp_form *move = &dsp_parallel_moves[dsp_decode_move(instruction.word)];
        run_both_halves(cpu, bus, instruction, (dsp_instruction){move, instruction.word});
    } else {
        compute(cpu, instruction);
    }
}
