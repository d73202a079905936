/* Conditions, jumps, loops and exceptions. Evidence: captures from a console for conditions, jumps
 * to a constant address, returns and the end of a block loop; otherwise the manual. */
#include "models/gcdsp/core.h"

static void note(dsp_core *cpu, unsigned rule) { rule_use(&cpu->rules, rule); }
static void note_if(dsp_core *cpu, unsigned rule, bool used)
{
    rule_use_if(&cpu->rules, rule, used);
}

/* Conditions come in pairs, of which the odd one is given here. The last pair is V and "always". */
static bool holds(dsp_core *cpu, unsigned condition)
{
    static const uint16_t inputs[8] = {DSP_V, DSP_V, 0, DSP_C, 0, 0, 0, DSP_V};
    const unsigned sr = cpu->data.sr, pair = condition / 2;
    const bool less = !(sr & DSP_V) != !(sr & DSP_N), zero = sr & DSP_Z;
    const bool odd[8] = {less,       less || zero, zero,
                         sr & DSP_C, sr & DSP_E,   zero || !(sr & (DSP_E | DSP_U)),
                         sr & DSP_T, !(sr & DSP_V)};
    if (condition == 15) return true;
    dsp_use_status(cpu, inputs[pair]);
    note(cpu, pair < 2    ? DSP_RULE_SIGNED_CONDITION
              : pair == 5 ? DSP_RULE_RANGE_CONDITION
                          : DSP_RULE_FLAG_CONDITION);
    return odd[pair] == (condition & 1);
}

/* No source but an emulator says what an exception does to the bits that enable interrupts. */
static void go_to_vector(dsp_core *cpu, uint16_t vector)
{
    note_if(cpu, DSP_RULE_ROM_VECTORS, cpu->rom_vectors);
    cpu->pc = vector | (cpu->rom_vectors ? DSP_ROM : 0);
    cpu->unknown.status |= DSP_ENABLES;
}

/* Nothing says how much of the instruction is done, nor what a full stack loses. */
static void raise_stack_fault(dsp_core *cpu)
{
    note(cpu, DSP_RULE_STACK_FAULT);
    go_to_vector(cpu, DSP_STACK_VECTOR);
    cpu->unknown.registers |= ~DSP_UNKNOWN_PC;
    cpu->stack_fault = false;
}

static void branch(dsp_core *cpu, assay_bus *bus, dsp_instruction is)
{
    const dsp_operation operation = is.form->operation;
    const unsigned place = dsp_place(is.form->source, is.word);
    const bool taken = holds(cpu, is.word & 15);
    if (operation == DSP_IF) {
        note(cpu, DSP_RULE_IF);
        if (taken) return;
        note_if(cpu, DSP_RULE_SKIPS_ONE_WORD, dsp_length(dsp_fetch(bus, cpu->pc).form) == 2);
        cpu->pc++;
    } else if (operation == DSP_RETURN || operation == DSP_RESUME) {
        note(cpu, operation == DSP_RETURN ? DSP_RULE_RETURN : DSP_RULE_RESUME);
        if (taken && operation == DSP_RESUME)
            dsp_write_register(cpu, DSP_SR, dsp_pop(cpu, DSP_ST1));
        if (taken) cpu->pc = dsp_pop(cpu, DSP_ST0);
    } else {
        const unsigned direct = operation == DSP_CALL ? DSP_RULE_CALL : DSP_RULE_JUMP;
        note(cpu, place == DSP_WORD2 ? direct : DSP_RULE_REGISTER_JUMP);
        if (taken && operation == DSP_CALL) dsp_push(cpu, DSP_ST0, cpu->pc);
        if (taken) cpu->pc = place == DSP_WORD2 ? is.word2 : cpu->addressing[place];
    }
}

static uint16_t loop_count(dsp_core *cpu, dsp_instruction is)
{
    const unsigned place = dsp_place(is.form->source, is.word);
    const uint16_t count = place == DSP_TIMES ? is.word & 0xFF : dsp_read_register(cpu, place);
    note_if(cpu, DSP_RULE_ZERO_COUNT, !count);
    return count;
}

/* Whether LOOP uses the stacks is unknown, so nothing that could tell is answered. */
static void start_repeating(dsp_core *cpu, assay_bus *bus, dsp_instruction is)
{
    const dsp_form *body = dsp_fetch(bus, cpu->pc).form;
    note(cpu, DSP_RULE_REPEAT);
    cpu->repeats = loop_count(cpu, is);
    if (dsp_length(body) == 2 || body->operation >= DSP_IF)
        dsp_lose(cpu, "repeats a branch, or an instruction of two words");
    if (dsp_is_full(cpu, DSP_ST0) || dsp_is_full(cpu, DSP_ST2) || dsp_is_full(cpu, DSP_ST3))
        dsp_lose(cpu, "repeats an instruction while a stack is full");
    if (cpu->loops && dsp_top(cpu, DSP_ST2) == cpu->pc)
        dsp_lose(cpu, "repeats the last word of a block loop");
    if (!cpu->repeats) cpu->pc++;
}

static void start_loop(dsp_core *cpu, assay_bus *bus, dsp_instruction is)
{
    const uint16_t count = loop_count(cpu, is);
    note(cpu, DSP_RULE_BLOCK_LOOP);
    note(cpu, DSP_RULE_LOOP_STACKS);
    if (cpu->loops && dsp_top(cpu, DSP_ST2) == is.word2) dsp_lose(cpu, "ends two loops together");
    if (count) {
        dsp_push(cpu, DSP_ST0, cpu->pc);
        dsp_push(cpu, DSP_ST2, is.word2);
        dsp_push(cpu, DSP_ST3, count);
        cpu->loops++;
        return;
    }
    if (dsp_length(dsp_fetch(bus, is.word2).form) == 2)
        dsp_lose(cpu, "skips to a word that could start an instruction of two");
    cpu->pc = (uint16_t)(is.word2 + 1);
}

/* Finds pc already at the next instruction. */
static __attribute__((noinline)) void steer(dsp_core *cpu, assay_bus *bus, dsp_instruction is)
{
    switch (is.form->operation) {
    case DSP_NEVER: note(cpu, DSP_RULE_NEVER_JUMPS); break;
    case DSP_REPEAT: start_repeating(cpu, bus, is); break;
    case DSP_LOOP: start_loop(cpu, bus, is); break;
    case DSP_TRAP:
        note(cpu, DSP_RULE_TRAP);
        dsp_push(cpu, DSP_ST0, cpu->pc);
        dsp_push(cpu, DSP_ST1, dsp_read_register(cpu, DSP_SR));
        go_to_vector(cpu, DSP_TRAP_VECTOR);
        break;
    case DSP_HALT:
        note(cpu, DSP_RULE_HALT);
        note(cpu, DSP_RULE_HALT_PC);
        cpu->halted = true;
        cpu->pc--;
        break;
    case DSP_RESERVED:
        note(cpu, DSP_RULE_RESERVED);
        cpu->unknown.registers |= DSP_UNKNOWN_PC;
        break;
    default: branch(cpu, bus, is);
    }
}

static void end_round(dsp_core *cpu)
{
    const uint16_t left = (uint16_t)(dsp_pop(cpu, DSP_ST3) - 1);
    if (!dsp_stack_of(cpu, DSP_ST0)->count) dsp_lose(cpu, "changes a loop's stacks");
    if (left) {
        dsp_push(cpu, DSP_ST3, left);
        cpu->pc = dsp_top(cpu, DSP_ST0);
        return;
    }
    dsp_pop(cpu, DSP_ST0);
    dsp_pop(cpu, DSP_ST2);
    cpu->loops--;
}

/* The instruction, or the word that it skipped, is at the address on top of st2. */
static void reach_loop_end(dsp_core *cpu, dsp_instruction is, bool in_loop, bool is_last_word)
{
    if (!in_loop) {
        note(cpu, DSP_RULE_NO_LOOP);
        if (dsp_top(cpu, DSP_ST3)) dsp_lose(cpu, "reaches the end of a loop that no BLOOP opened");
    } else if (is.form->operation >= DSP_IF || !is_last_word) {
        dsp_lose(cpu, "ends a loop on a branch or a first word");
    } else {
        note_if(cpu, DSP_RULE_LOOP_LAST_WORD, dsp_length(is.form) == 2);
        end_round(cpu);
    }
}

__attribute__((flatten)) void dsp_step(dsp_core *cpu, assay_bus *bus)
{
    if (cpu->unknown.registers) dsp_lose(cpu, "goes on with a register that is unknown");
    if (!cpu->halted) dsp_step_fetched(cpu, bus, dsp_fetch(bus, cpu->pc));
}

void dsp_step_fetched(dsp_core *cpu, assay_bus *bus, dsp_instruction is)
{
    const uint16_t at = cpu->pc;
    const unsigned length = dsp_length(is.form), to_end = (uint16_t)(dsp_top(cpu, DSP_ST2) - at);
    const bool repeated = cpu->repeats, in_loop = cpu->loops;

    note(cpu, DSP_RULE_NEXT);
    if ((at & (DSP_ROM - 1)) + length > DSP_RAM_WORDS) dsp_lose(cpu, "leaves instruction memory");
    cpu->pc = (uint16_t)(at + length);
    if (is.form->operation >= DSP_IF) {
        steer(cpu, bus, is);
    } else {
        dsp_execute(cpu, bus, is);
    }
    if (repeated && --cpu->repeats) cpu->pc = at;

    const bool skips = is.form->operation == DSP_IF && cpu->pc != at + 1;
    if (to_end < length + skips) reach_loop_end(cpu, is, in_loop, to_end + 1 == length);
    if (cpu->stack_fault) raise_stack_fault(cpu);
}
