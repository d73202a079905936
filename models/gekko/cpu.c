/* One step: what may run at all, and what follows every instruction. */
#include "models/gekko/cpu_actions.h"

/* sync, isync and eieio only wait, and here nothing is ever outstanding. */
static void order(gekko_cpu *cpu, const gekko_instruction *in)
{
    (void)cpu;
    (void)in;
}

static gekko_actor *const actors[GEKKO_ACTIONS] = {
    [GEKKO_ADD] = gekko_add,
    [GEKKO_MULTIPLY] = gekko_multiply,
    [GEKKO_DIVIDE] = gekko_divide,
    [GEKKO_COMPARE] = gekko_compare,
    [GEKKO_LOGIC] = gekko_logic,
    [GEKKO_EXTEND] = gekko_extend,
    [GEKKO_COUNT_ZEROS] = gekko_count_zeros,
    [GEKKO_ROTATE] = gekko_rotate,
    [GEKKO_SHIFT] = gekko_shift,
    [GEKKO_CR_LOGIC] = gekko_cr_logic,
    [GEKKO_MOVE_TO_CR] = gekko_move_to_cr,
    [GEKKO_MOVE_FROM_CR] = gekko_move_from_cr,
    [GEKKO_MOVE_CR_FIELD] = gekko_move_cr_field,
    [GEKKO_MOVE_XER_TO_CR] = gekko_move_xer_to_cr,
    [GEKKO_MOVE_SPR] = gekko_move_spr,
    [GEKKO_MOVE_MSR] = gekko_move_msr,
    [GEKKO_BRANCH] = gekko_branch,
    [GEKKO_TRAP] = gekko_trap,
    [GEKKO_SYSTEM_CALL] = gekko_system_call,
    [GEKKO_RETURN] = gekko_return,
    [GEKKO_ORDER] = order,
    [GEKKO_ACCESS] = gekko_access,
    [GEKKO_ACCESS_RESERVED] = gekko_access_reserved,
    [GEKKO_ACCESS_MULTIPLE] = gekko_access_multiple,
    [GEKKO_ACCESS_STRING] = gekko_access_string,
    [GEKKO_ACCESS_FLOAT] = gekko_access_float,
    [GEKKO_ACCESS_QUANTISED] = gekko_access_quantised,
    [GEKKO_FLOAT] = gekko_float,
    [GEKKO_FLOAT_PAIR] = gekko_float_pair,
    [GEKKO_FLOAT_SUM] = gekko_float_sum,
    [GEKKO_FLOAT_COMPARE] = gekko_float_compare,
    [GEKKO_FLOAT_MOVE] = gekko_float_move,
    [GEKKO_FLOAT_MERGE] = gekko_float_merge,
    [GEKKO_MOVE_FROM_FPSCR] = gekko_move_from_fpscr,
    [GEKKO_MOVE_TO_FPSCR] = gekko_move_to_fpscr,
    [GEKKO_MOVE_FPSCR_BIT] = gekko_move_fpscr_bit,
    [GEKKO_MOVE_FPSCR_TO_CR] = gekko_move_fpscr_to_cr,
};

gekko_instruction gekko_fetch(gekko_cpu *cpu)
{
    assay_bus *bus = cpu->bus;
    const uint32_t pc = word_in(cpu, GEKKO_PC), *written = bus->storage->written;
    /* Whether code that was just written is seen depends on the caches. */
    uint32_t is_fresh = 0, word = 0;
    for (size_t i = 0; i < bus->written_count; i++) is_fresh |= written[2 * i] - pc < 4;
    cpu->unmodelled |= is_fresh || pc % 4 != 0;
    const uint32_t *cell = bus->is_sorted ? assay_initial_cell(bus, pc) : NULL;
    if (!cell || cell + 6 >= bus->cells + 2 * (size_t)bus->cell_count || cell[5] != pc + 3)
        return gekko_decode((uint32_t)assay_gekko_read(bus, pc, 4));
    for (uint32_t i = 0; i < 4; i++, cell += 2) {
        assay_log_cycle(bus, pc + i, *cell, ASSAY_READ);
        word = word << 8 | *cell;
    }
    return gekko_decode(word);
}

/* The spare bits that a console has been seen to ignore. */
static uint32_t harmless_bits(const gekko_instruction *in)
{
    enum { ONE_FIELD = 0x100000, FIELD_MASK = 0xFF000, REGISTER_FIELDS = 0x1FFFC0 };
    if (in->form->traits & GEKKO_LAX) return REGISTER_FIELDS;
    if (in->index == GEKKO_mfcr && in->spare & ONE_FIELD) return ONE_FIELD | FIELD_MASK;
    return in->index == GEKKO_mtcrf ? ONE_FIELD : 0;
}

static bool is_among(uint32_t reg, uint32_t first, uint32_t bytes)
{
    return (reg - first) % 32 * 4 < bytes;
}

static bool is_valid_access(const gekko_instruction *in, uint32_t xer)
{
    const gekko_form *form = in->form;
    const uint32_t first = in->operand[0], base = in->word >> 16 & 31;
    if (form->how & GEKKO_UPDATES) return base && (form->operands[0] != GEKKO_RD || base != first);
    if (in->index == GEKKO_stwcx) return in->records;
    if (in->index != GEKKO_lmw && in->index != GEKKO_lswi && in->index != GEKKO_lswx) return true;
    const uint32_t length = gekko_string_length(in, xer), reach = length ? length : 1;
    return !is_among(base, first, reach) &&
           (in->index != GEKKO_lswx || !is_among(in->operand[2], first, reach));
}

bool gekko_is_valid(const gekko_instruction *in, uint32_t xer)
{
    if (!in->form || in->spare & ~harmless_bits(in)) return false;
    const gekko_action action = in->form->action;
    if (action >= GEKKO_ACCESS && action <= GEKKO_ACCESS_QUANTISED) return is_valid_access(in, xer);
    if (action == GEKKO_MOVE_SPR)
        return gekko_special_register(in->operand[in->index == GEKKO_mfspr]);
    return in->index != GEKKO_bcctr || in->operand[0] & 4; /* it cannot count its own target down */
}

/* Whether the chip could be in this state, and the model covers it. */
static bool is_modelled_state(const gekko_cpu *cpu)
{
    const uint32_t fpscr = word_in(cpu, GEKKO_FPSCR);
    return !(word_in(cpu, GEKKO_MSR) & ~MSR_MODELLED) && !(word_in(cpu, GEKKO_XER) & ~XER_BITS) &&
           fpscr == gekko_fpscr_settled(fpscr);
}

/* Whether the instruction might use one of the marked bits. Errs toward yes. */
static bool may_read(const gekko_instruction *in, const gekko_marks *marks)
{
    if (gekko_marks_spread(marks)) return true;
    if (!(in->form->traits & GEKKO_FP)) return false;
    const gekko_action action = in->form->action;
    const bool reads_status = action == GEKKO_MOVE_FROM_FPSCR || action == GEKKO_MOVE_FPSCR_TO_CR;
    const bool low_word = in->index == GEKKO_stfiwx || in->index == GEKKO_mtfsf;
    uint64_t ps0 = 0, ps1 = 0;
    for (unsigned i = 0; i < GEKKO_MOST_OPERANDS; i++) {
        const gekko_field *field = &gekko_fields[in->form->operands[i]];
        const uint64_t is_read = 0 - (uint64_t)((field->meaning == GEKKO_FPR) & !field->is_result);
        ps0 |= marks->of[GEKKO_F0 + in->operand[i] % 32] & is_read;
        ps1 |= marks->of[GEKKO_PS1 + in->operand[i] % 32] & is_read;
    }
    return (low_word ? (uint32_t)ps0 : ps0) || (ps1 && in->form->traits & GEKKO_PS) ||
           (reads_status && marks->of[GEKKO_FPSCR]);
}

/* The exception that stops the instruction before it starts, or 0. */
static gekko_exception refusal(gekko_cpu *cpu, const gekko_instruction *in)
{
    const unsigned traits = in->form->traits;
    const uint32_t hid2 = word_in(cpu, GEKKO_HID2), msr = word_in(cpu, GEKKO_MSR);
    if (!(~hid2 & (HID2_PSE | HID2_LSQE)) && (msr & (MSR_PR | MSR_FP)) == MSR_FP) return 0;
    if (use_if(cpu, CPU_NEEDS_PSE, traits & GEKKO_PS && !(hid2 & HID2_PSE)) ||
        use_if(cpu, CPU_NEEDS_LSQE, traits & GEKKO_LSQ && !(hid2 & HID2_LSQE))) {
        return GEKKO_ILLEGAL;
    }
    use_if(cpu, CPU_INDEXED_WITHOUT_LSQE,
           in->form->action == GEKKO_ACCESS_QUANTISED && !(hid2 & HID2_LSQE));
    /* Bit 4 of an SPR's number keeps it for the supervisor. */
    const bool is_privileged =
        traits & GEKKO_SUPERVISOR || (in->form->action == GEKKO_MOVE_SPR && in->word >> 20 & 1);
    if (use_if(cpu, CPU_PRIVILEGED, is_privileged && msr & MSR_PR)) return GEKKO_PRIVILEGED;
    return use_if(cpu, CPU_FP_UNAVAILABLE, traits & GEKKO_FP && !(msr & MSR_FP))
               ? GEKKO_FP_UNAVAILABLE
               : 0;
}

static void record_fpscr(gekko_cpu *cpu)
{
    use(cpu, CPU_FLOAT_RECORD);
    set_cr_field(cpu, 1, word_in(cpu, GEKKO_FPSCR) >> 28);
    leave_undefined(cpu, GEKKO_CR, cpu->undefined.of[GEKKO_FPSCR] >> 28 << field_shift(1));
}

void gekko_execute(gekko_cpu *cpu, const gekko_instruction *in)
{
    cpu->unmodelled |= !gekko_is_valid(in, word_in(cpu, GEKKO_XER)) || !is_modelled_state(cpu);
    if (cpu->unmodelled) return;
    cpu->unmodelled = cpu->undefined.any && may_read(in, &cpu->undefined);
    use_if(cpu, CPU_DOUBT_SPREADS, cpu->doubted.any && may_read(in, &cpu->doubted));
    use(cpu, CPU_NOTHING_ELSE);
    cpu->reg[GEKKO_PC] = word_in(cpu, GEKKO_PC) + 4;
    const gekko_exception refused = refusal(cpu, in);
    if (refused) {
        gekko_take_exception(cpu, refused);
        return;
    }
    use_if(cpu, in->form->traits & GEKKO_LAX ? CPU_UNUSED_FIELDS : CPU_ONE_FIELD_FORMS, in->spare);
    actors[in->form->action](cpu, in);
    if (in->form->traits & GEKKO_FP & all_if(in->records)) record_fpscr(cpu);
    /* No test has let a floating-point exception interrupt the program. */
    cpu->unmodelled |= word_in(cpu, GEKKO_MSR) & MSR_FE &&
                       (cpu->reg[GEKKO_FPSCR] | cpu->undefined.of[GEKKO_FPSCR]) & FPSCR_FEX;
}
