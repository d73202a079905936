/* gekko.cpu: simpler forms of a failing case, which the runner could not guess. */
#include "suites/gekko/cpu_suite.h"

enum { TIDY_PC = 0x1000, TIDY_DATA = 0x2000 };

/* Moves the cells from `from` to `from` + `length`. */
static void move_cells(side *in, uint32_t from, uint32_t length, uint32_t to, arena *memory)
{
    const list old = in->list[IN_RAM];
    uint32_t *cells = list_new(&in->list[IN_RAM], memory, old.count);
    for (uint32_t i = 0; i < old.count; i += 2) {
        cells[i] = old.word[i] - from < length ? old.word[i] - from + to : old.word[i];
        cells[i + 1] = old.word[i + 1];
    }
    in->list[IN_RAM] = memory_sorted(in->list[IN_RAM], memory);
}

/* Moves only downward, like the rest of shrinking, so that it comes to an end. */
static void move_code(side *in, arena *memory)
{
    if (in->field[GEKKO_PC] <= TIDY_PC) return;
    move_cells(in, (uint32_t)in->field[GEKKO_PC], 4, TIDY_PC, memory);
    in->field[GEKKO_PC] = TIDY_PC;
}

/* Has a load or store use a low address, from its base register alone. */
static void move_data(side *in, const gekko_instruction *is, arena *memory)
{
    const gekko_action action = is->form->action;
    const uint32_t base = is->word >> 16 & 31;
    if (action < GEKKO_ACCESS || action > GEKKO_ACCESS_QUANTISED || !base) return;
    const bool indexed = is->form->operands[2] == GEKKO_RB,
               offset = is->form->operands[2] == GEKKO_RA0;
    uint64_t *reg = in->field + GEKKO_R0;
    const uint32_t address = (uint32_t)(reg[base] + (indexed  ? reg[is->operand[2]]
                                                     : offset ? is->operand[1]
                                                              : 0));
    const uint32_t to = TIDY_DATA + address % 4;
    if (address <= to || (indexed && is->operand[2] == base)) return;
    move_cells(in, address, GEKKO_MOST_CELLS, to, memory);
    reg[base] = to;
    if (indexed) reg[is->operand[2]] = 0;
    if (!offset) return;
    const uint32_t word = is->word & ~gekko_encode(is->form->operands[1], UINT32_MAX);
    gekko_place(in, (uint32_t)in->field[GEKKO_PC], 4, word, memory);
}

/* Zeroes at once the numbered registers that the instruction does not name. */
static void clear_bystanders(side *in, const gekko_instruction *is)
{
    bool named[GEKKO_REGISTERS] = {0};
    for (unsigned i = 0; i < GEKKO_MOST_OPERANDS; i++) {
        const gekko_meaning meaning = gekko_fields[is->form->operands[i]].meaning;
        if (meaning == GEKKO_GPR || meaning == GEKKO_BASE) named[GEKKO_R0 + is->operand[i]] = true;
        if (meaning == GEKKO_FPR)
            named[GEKKO_F0 + is->operand[i]] = named[GEKKO_PS1 + is->operand[i]] = true;
    }
    for (unsigned i = GEKKO_R0; i < GEKKO_REGISTERS; i++) {
        if (!named[i] && (i < GEKKO_CR || i >= GEKKO_F0)) in->field[i] = 0;
    }
}

/* Clearing single bits of a double makes odd denormals, and of FPSCR impossible states. */
static void simplify_float(side *in, const gekko_instruction *is, unsigned attempt)
{
    const unsigned index = attempt / 4, bank = attempt % 2 ? GEKKO_PS1 : GEKKO_F0;
    if (gekko_fields[is->form->operands[index]].meaning != GEKKO_FPR) return;
    uint64_t *value = &in->field[bank + is->operand[index]];
    if (!(*value << 1) || gekko_is_nan(*value)) return;
    *value = attempt & 2 ? (*value & low_bits(52)) | DOUBLE_ONE : DOUBLE_ONE;
}

bool gekko_cpu_simplify(side *in, unsigned attempt, arena *memory)
{
    enum { FIRST_FLOAT = 5, FLOATS = 16 };
    const uint32_t *run = in->list[IN_RUN].word;
    const gekko_instruction is = gekko_decode(gekko_word_at(in, gekko_tested(in)));
    const bool is_alone = run[0] == ASSAY_RUN_INSTRUCTIONS && run[1] == 1;
    if (!is.form || !(is_alone || is_program(in))) return false;
    switch (attempt) {
    case 0: clear_bystanders(in, &is); break;
    case 1:
        if (is_alone) move_code(in, memory);
        break;
    case 2:
        if (is_alone) move_data(in, &is, memory);
        break;
    case 3: in->field[GEKKO_FPSCR] &= ~(FPSCR_EXCEPTIONS | FPSCR_FX | FPSCR_FEX | FPSCR_VX); break;
    case 4: in->field[GEKKO_FPSCR] &= FPSCR_RN; break;
    default:
        if (attempt >= FIRST_FLOAT + FLOATS) return false;
        simplify_float(in, &is, attempt - FIRST_FLOAT);
    }
    return true;
}
