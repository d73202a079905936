/* gcdsp.core: which instruction a program is about, its listing, and its simpler forms. */
#include "suites/gcdsp/core.h"
#include "suites/gcdsp/disassemble.h"

enum { MOST_LISTED = 32 };

/* Loads and stores mostly set a case up or fetch its result, and a branch is tested through the
 * arithmetic that it skips or repeats. Of two branches, the later operation needs the earlier: a
 * return, a call. */
static unsigned weight(unsigned form)
{
    const dsp_operation operation = dsp_forms[form].operation;
    if (operation >= DSP_IF && operation != DSP_RESERVED) return 6U + operation;
    switch (form) {
    case DSP_FORM_NOP: return 1;
    case DSP_FORM_LRI: return 2;
    case DSP_FORM_SR: return 3;
    case DSP_FORM_LR: return 4;
    default: return 5;
    }
}

/* Whether a listing that starts at pc goes on to this address, after so many instructions. */
static bool is_listed(const side *in, uint32_t address, unsigned count)
{
    const uint32_t *run = in->list[IN_RUN].word;
    if (address > 0xFFFF || count >= MOST_INSTRUCTIONS) return false;
    if (count >= MOST_LISTED && !dsp_is_random_program(in)) return false;
    return !count || (run[0] == ASSAY_RUN_INSIDE ? address <= run[2] : count < run[1]);
}

/* The last of a random program, and otherwise the first of the weightiest. */
uint16_t dsp_core_tested(const side *in)
{
    uint32_t address = (uint32_t)in->field[DSP_SLOT_pc], best = address;
    if (dsp_is_random_program(in)) return (uint16_t)dsp_program_last(in);
    if (!is_listed(in, address + 1, 1)) return (uint16_t)best;
    for (unsigned count = 0, most = 0; is_listed(in, address, count); count++) {
        const unsigned form = dsp_decode(dsp_word_at(in, address));
        if (weight(form) > most) {
            most = weight(form);
            best = address;
        }
        address += dsp_length(&dsp_forms[form]);
    }
    return (uint16_t)best;
}

unsigned dsp_core_group(const side *in)
{
    const uint16_t word = dsp_word_at(in, dsp_core_tested(in));
    const unsigned form = dsp_decode(word), move = form == DSP_FORM_NX ? dsp_decode_move(word) : 0;
    return move ? DSP_FORMS + move : form;
}

void dsp_core_group_name(unsigned group, buffer *text)
{
    if (group > DSP_FORMS) {
        buffer_printf(text, "'%s", dsp_parallel_moves[group - DSP_FORMS].name);
    } else {
        dsp_form_name(&dsp_forms[group], text);
    }
}

static void list_program(const side *in, assay_bus *bus, buffer *text)
{
    uint32_t address = (uint32_t)in->field[DSP_SLOT_pc];
    for (unsigned count = 0; is_listed(in, address, count); count++) {
        const dsp_instruction is = dsp_fetch(bus, (uint16_t)address);
        buffer_printf(text, "\n%04X: %04X ", address, is.word);
        if (dsp_length(is.form) == 2) buffer_printf(text, "%04X", is.word2);
        buffer_puts(text, dsp_length(is.form) == 2 ? "  " : "      ");
        dsp_describe_instruction(is, text);
        address += dsp_length(is.form);
    }
}

void dsp_core_describe(const side *in, buffer *text)
{
    assay_bus bus = suite_bus(in);
    dsp_core cpu;
    dsp_core_load(&cpu, in);
    dsp_describe_instruction(dsp_fetch(&bus, dsp_core_tested(in)), text);
    if (is_listed(in, cpu.pc + dsp_length(dsp_fetch(&bus, cpu.pc).form), 1))
        list_program(in, &bus, text);
    dsp_core_run(dsp_step, &cpu, &bus);
    if (cpu.unknown.why)
        buffer_printf(text, "\nNo source gives its result, since it %s.", cpu.unknown.why);
}

static void put_word(side *in, uint32_t address, uint32_t word, arena *memory)
{
    in->list[IN_RAM] =
        memory_joined(in->list[IN_RAM], (list){(uint32_t[]){address, word}, 2}, memory);
}

/* Makes the state that the set-up leaves the case's own. */
static void fold_set_up(side *in, arena *memory)
{
    const uint16_t tested = dsp_core_tested(in);
    assay_bus bus = suite_bus(in);
    dsp_core cpu;
    side after;
    dsp_core_load(&cpu, in);
    if (cpu.pc == tested) return;
    for (unsigned n = 0; n < MOST_LISTED && cpu.pc != tested; n++) dsp_step(&cpu, &bus);
    if (cpu.pc != tested) return;
    dsp_core_save(&cpu, in);
    if (is_program(in))
        in->list[IN_RUN] = run_for(memory, ASSAY_RUN_INSIDE, tested, in->list[IN_RUN].word[2]);
    suite_bus_answer(&bus, &after, memory);
    in->list[IN_RAM] = memory_joined(in->list[IN_RAM], after.list[OUT_RAM], memory);
}

static void drop_last_word(side *in, arena *memory)
{
    const uint32_t *run = in->list[IN_RUN].word;
    if (run[0] == ASSAY_RUN_INSIDE && run[2] > in->field[DSP_SLOT_pc])
        in->list[IN_RUN] = run_for(memory, run[0], run[1], run[2] - 1);
}

/* Only one instruction can move, since a program holds its own addresses. */
static void move_code(side *in, arena *memory)
{
    enum { TIDY_PC = 0x20 };
    const uint32_t from = (uint32_t)in->field[DSP_SLOT_pc];
    if (from <= TIDY_PC || in->list[IN_RUN].word[0] != ASSAY_RUN_INSTRUCTIONS) return;
    for (uint32_t i = 0; i < 2; i++) put_word(in, TIDY_PC + i, dsp_word_at(in, from + i), memory);
    in->field[DSP_SLOT_pc] = TIDY_PC;
}

/* Takes along the word that the address register points at. */
static void move_pointer(side *in, unsigned which, arena *memory)
{
    uint64_t *ar = &in->field[DSP_SLOT_ar0 + which];
    const uint32_t from = ASSAY_GCDSP_DATA + (uint32_t)*ar, tidy = (*ar & 0xC00) | which;
    if (*ar <= tidy) return;
    put_word(in, ASSAY_GCDSP_DATA + tidy, dsp_word_at(in, from), memory);
    *ar = tidy;
}

bool dsp_core_simplify(side *in, unsigned attempt, arena *memory)
{
    enum { FOLD, ONE_INSTRUCTION, NO_MOVE, TIDY_CODE, TIDY_POINTERS, CUTS = TIDY_POINTERS + 4 };
    const uint16_t tested = dsp_core_tested(in), word = dsp_word_at(in, tested);
    switch (attempt) {
    case FOLD: fold_set_up(in, memory); break;
    case ONE_INSTRUCTION:
        fold_set_up(in, memory);
        in->list[IN_RUN] = run_for(memory, ASSAY_RUN_INSTRUCTIONS, 1, 0);
        break;
    case NO_MOVE:
        if (word & dsp_move_mask(word)) put_word(in, tested, word & ~dsp_move_mask(word), memory);
        break;
    case TIDY_CODE: move_code(in, memory); break;
    default:
        if (attempt < CUTS) move_pointer(in, attempt - TIDY_POINTERS, memory);
        for (unsigned cut = CUTS; cut <= attempt; cut++) drop_last_word(in, memory);
    }
    return attempt < CUTS + 3;
}
