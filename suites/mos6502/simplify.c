/* mos6502: simpler forms of a failing case, which the runner could not guess. */
#include "suites/mos6502/mos6502.h"

enum { TIDY_PC = 0x200, PROGRAM_BYTES = 16 };

/* Moves only downward, like the rest of shrinking, so that it comes to an end. */
static void move_code(side *in, uint32_t to, arena *memory)
{
    const uint32_t from = (uint32_t)in->field[SLOT_PC];
    const uint32_t length = mos6502_is_plain(in) ? 3 : PROGRAM_BYTES;
    if (from <= to) return;
    const list old = in->list[IN_RAM];
    uint32_t *cells = list_new(&in->list[IN_RAM], memory, old.count);
    for (uint32_t i = 0; i < old.count; i += 2) {
        const uint32_t offset = (old.word[i] - from) & 0xFFFF;
        cells[i] = offset < length ? to + offset : old.word[i];
        cells[i + 1] = old.word[i + 1];
    }
    in->list[IN_RAM] = memory_sorted(in->list[IN_RAM], memory);
    in->field[SLOT_PC] = to;
}

/* Points an absolute operand at a low page, and takes along what is there. */
static void move_operand(side *in, arena *memory)
{
    enum { TIDY_PAGE = 3 };
    const uint32_t pc = mos6502_tested_pc(in), page = mos6502_byte(in, pc + 2);
    if (mos6502_opcodes[mos6502_byte(in, pc)].mode < MOS6502_ABS || page <= TIDY_PAGE) return;
    const list old = in->list[IN_RAM];
    uint32_t *cells = list_new(&in->list[IN_RAM], memory, old.count);
    for (uint32_t i = 0; i < old.count; i += 2) {
        const uint32_t offset = (old.word[i] - (page << 8)) & 0xFFFF;
        const uint32_t in_code = (old.word[i] - pc) & 0xFFFF;
        cells[i] = offset < 0x200 && in_code > 2 ? (TIDY_PAGE << 8) + offset : old.word[i];
        cells[i + 1] = in_code == 2 ? TIDY_PAGE : old.word[i + 1];
    }
    in->list[IN_RAM] = memory_sorted(in->list[IN_RAM], memory);
}

static void keep_one_instruction(side *in, arena *memory)
{
    in->field[SLOT_PC] = mos6502_tested_pc(in);
    in->list[IN_PINS].count = 0;
    in->list[IN_RUN] = run_for(memory, ASSAY_RUN_INSTRUCTIONS, 1, 0);
}

/* Stops earlier, and drops the pin changes that then come too late. */
static void stop_after(side *in, uint32_t cycles, arena *memory)
{
    list *pins = &in->list[IN_PINS];
    while (pins->count && pins->word[pins->count - 3] >= cycles) pins->count -= 3;
    in->list[IN_RUN] = run_for(memory, ASSAY_RUN_CYCLES, cycles, 0);
}

bool mos6502_simplify(side *in, unsigned attempt, arena *memory)
{
    enum { FIRST_CUT = 4, CUTS = 8 };
    const uint32_t *run = in->list[IN_RUN].word;
    if (is_program(in)) return false;
    switch (attempt) {
    case 0:
        if (mos6502_opcodes[mos6502_byte(in, in->field[SLOT_PC])].operation != MOS6502_JAM) {
            keep_one_instruction(in, memory);
        }
        return true;
    case 1: move_code(in, TIDY_PC, memory); return true;
    case 2: move_code(in, TIDY_PC | (in->field[SLOT_PC] & 0xFF), memory); return true;
    case 3: move_operand(in, memory); return true;
    default:
        if (run[0] != ASSAY_RUN_CYCLES || attempt >= FIRST_CUT + CUTS) return false;
        const uint32_t cut = 2 * (FIRST_CUT + CUTS - attempt);
        if (cut < run[1]) stop_after(in, run[1] - cut, memory);
        return true;
    }
}
