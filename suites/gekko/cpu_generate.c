/* gekko.cpu: random cases. */
#include "suites/gekko/cpu_suite.h"

/* Unless the subject has windows: above the vectors, and within a GameCube's memory. */
enum { LOWEST_ADDRESS = 0x4000, ADDRESSES = 0xFF0000 };

static uint32_t draw_word(draw *d) { return (uint32_t)draw_corner(d, 32); }

static uint32_t draw_address(draw *d)
{
    return draw_in_ram(d, LOWEST_ADDRESS + draw_below(d, ADDRESSES));
}

static void place(gekko_sketch *k, uint32_t address, unsigned bytes, uint64_t value)
{
    for (; bytes-- && k->count < GEKKO_MOST_CELLS; k->count++) {
        k->cells[2 * k->count] = address++;
        k->cells[2 * k->count + 1] = value >> 8 * bytes & 0xFF;
    }
}

static uint32_t draw_single(draw *d)
{
    static const uint32_t notable[] = {0,          0,          0x7F800000, 0x7F800000,
                                       0x7FC00000, 0x7FA00000, 0x7F7FFFFF, 0x00800000,
                                       0x007FFFFF, 1,          0x3F800000, 0x3F000000};
    const uint64_t bits = draw_bits(d);
    const uint32_t sign = (uint32_t)bits & 0x80000000, kind = bits & 15, near = bits >> 4 & 31;
    if (kind < 3) return sign | DRAW_FROM(d, notable);
    const uint32_t exponent = kind == 3   ? 255
                              : kind == 4 ? near % 3
                              : kind == 5 ? 254 - near % 3
                              : kind == 6 ? bits >> 40 & 255
                              : kind < 10 ? 127 + near
                                          : 124 + near % 8;
    return sign | exponent << 23 | (uint32_t)draw_corner(d, 23);
}

uint64_t gekko_draw_float(draw *d, bool single)
{
    const uint64_t value = gekko_widen(draw_single(d));
    if (single || draw_one_in(d, 4)) return value;
    const bool special = !(value << 1) || value << 1 == DOUBLE_INFINITY << 1;
    const uint64_t excess = draw_corner(d, 29);
    if (!draw_one_in(d, 5)) return special ? value : value | excess;
    const uint64_t near = draw_below(d, 3), exponent = draw_one_in(d, 2) ? near : 2046 - near;
    return (value & ~DOUBLE_INFINITY) | exponent << 52 | excess;
}

/* Mostly a few, so that operands are often the same register, and often r0. */
static uint32_t draw_register(draw *d)
{
    static const uint8_t usual[] = {0, 3, 3, 4, 4, 5, 5, 6};
    return draw_one_in(d, 2) ? DRAW_FROM(d, usual) : draw_below(d, 32);
}

uint32_t gekko_draw_operand(draw *d, gekko_operand operand)
{
    static const uint16_t sprs[] = {1,   1,   1,   8,   8,   9,   9,   26,  27,
                                    920, 912, 913, 914, 915, 916, 917, 918, 919};
    static const uint8_t options[] = {0, 2, 4, 4, 5, 8, 10, 12, 12, 13, 16, 16, 18, 20};
    const gekko_field *field = &gekko_fields[operand];
    if (operand == GEKKO_SPRN) return DRAW_FROM(d, sprs);
    if (operand == GEKKO_BO) return DRAW_FROM(d, options);
    if (field->meaning >= GEKKO_GPR && field->meaning <= GEKKO_FPR) return draw_register(d);
    return (field->bits < 8 ? draw_below(d, 1U << field->bits)
                            : (uint32_t)draw_corner(d, field->bits))
           << field->scale;
}

uint32_t gekko_options(const gekko_form *form)
{
    return (form->traits & (GEKKO_RC | GEKKO_LK) ? 1U : 0) | (form->traits & GEKKO_AA ? 2U : 0) |
           (form->traits & GEKKO_OE ? 0x400U : 0);
}

static gekko_instruction draw_encoding(gekko_sketch *k, const gekko_form *form)
{
    for (;;) {
        uint32_t word = form->match | ((uint32_t)draw_bits(k->d) & gekko_options(form));
        for (unsigned i = 0; i < GEKKO_MOST_OPERANDS && form->operands[i]; i++) {
            word |= gekko_encode(form->operands[i], gekko_draw_operand(k->d, form->operands[i]));
        }
        const gekko_instruction in = gekko_decode(word);
        if (gekko_is_valid(&in, (uint32_t)k->reg[GEKKO_XER])) return in;
        if (in.index == GEKKO_lswx) k->reg[GEKKO_XER] &= ~(uint64_t)0x40; /* leaves it registers */
    }
}

/* Results get a value too, so that a missing write shows. */
static void fill_registers(gekko_sketch *k, const gekko_instruction *in)
{
    const gekko_form *form = in->form;
    const bool on_singles =
        form->traits & GEKKO_PS ||
        (form->action == GEKKO_FLOAT && form->how & GEKKO_SINGLE && in->index != GEKKO_frsp);
    const bool singles = on_singles && !draw_one_in(k->d, 4);
    uint32_t last = 0;
    for (unsigned i = 0; i < GEKKO_MOST_OPERANDS; i++) {
        const gekko_meaning meaning = gekko_fields[form->operands[i]].meaning;
        if (meaning == GEKKO_GPR || meaning == GEKKO_BASE) {
            last = draw_one_in(k->d, 16) ? last : draw_word(k->d);
            k->reg[GEKKO_R0 + in->operand[i]] = last;
        } else if (meaning == GEKKO_FPR) {
            k->reg[GEKKO_F0 + in->operand[i]] = gekko_draw_float(k->d, singles);
            k->reg[GEKKO_PS1 + in->operand[i]] = gekko_draw_float(k->d, true);
        }
    }
}

/* Has a load or store reach plain memory away from the code, and returns its address. */
static uint32_t aim(gekko_sketch *k, gekko_instruction *in, uint32_t alignment)
{
    const uint8_t *operands = in->form->operands;
    const uint32_t base = in->word >> 16 & 31, index = in->word >> 11 & 31;
    const bool indexed = operands[2] == GEKKO_RB;
    uint64_t *reg = k->reg + GEKKO_R0;
    uint32_t address = draw_address(k->d) & (0 - alignment);
    if (address - (uint32_t)k->reg[GEKKO_PC] + 256 < 512) address += 512;
    if (indexed && base && base == index) {
        address &= ~1U;
        reg[index] = address / 2;
    } else if (indexed) {
        reg[index] = address - (base ? (uint32_t)reg[base] : 0);
    } else if (base) {
        reg[base] = address - (operands[2] == GEKKO_NB ? 0 : in->operand[1]);
    } else if (operands[2] == GEKKO_NB) {
        address = 0;
    } else { /* the offset is the address */
        address &= operands[1] == GEKKO_D ? 0x3FFF : 0x7FF;
        *in = gekko_decode((in->word & ~gekko_encode(operands[1], UINT32_MAX)) | address);
    }
    return address;
}

static void prepare_access(gekko_sketch *k, gekko_instruction *in)
{
    const unsigned size = in->form->how & GEKKO_SIZE;
    const bool any_address = in->form->action == GEKKO_ACCESS && draw_one_in(k->d, 4);
    const uint32_t address = aim(k, in, any_address ? 1 : MIN(size, 4));
    uint64_t value = size == 8 ? gekko_draw_float(k->d, false) : draw_corner(k->d, 8 * size);
    if (in->form->action == GEKKO_ACCESS_FLOAT && size == 4) value = draw_single(k->d);
    place(k, address, size, value);
    place(k, address + size, 2, draw_bits(k->d));
}

static void prepare_string(gekko_sketch *k, gekko_instruction *in)
{
    const uint32_t length = gekko_string_length(in, (uint32_t)k->reg[GEKKO_XER]);
    for (uint32_t i = 0; i <= length / 4; i++) {
        k->reg[GEKKO_R0 + (in->operand[0] + i) % 32] = (uint32_t)draw_bits(k->d);
    }
    const uint32_t address = aim(k, in, in->form->action == GEKKO_ACCESS_MULTIPLE ? 4 : 1);
    for (uint32_t at = 0; at <= length; at += 4) place(k, address + at, 4, draw_bits(k->d));
}

uint32_t gekko_draw_gqr(draw *d)
{
    static const uint8_t types[] = {0, 0, 4, 5, 6, 7};
    uint32_t gqr = 0;
    for (int half = 0; half < 2; half++) {
        const uint32_t scale = draw_one_in(d, 2) ? (uint32_t)draw_corner(d, 3) : draw_below(d, 64);
        gqr = gqr << 16 | scale << 8 | DRAW_FROM(d, types);
    }
    return gqr;
}

static void prepare_quantised(gekko_sketch *k, gekko_instruction *in)
{
    const uint32_t gqr = gekko_draw_gqr(k->d);
    k->reg[GEKKO_GQR0 + draw_below(k->d, 8)] = gqr ^ 0x01000100;
    k->reg[GEKKO_GQR0 + in->operand[4]] = gqr;
    const uint32_t address = aim(k, in, 4);
    place(k, address, 4, draw_single(k->d));
    place(k, address + 4, 4, draw_single(k->d));
}

/* Now and then frB cancels frA, or equals it. */
static void relate_floats(gekko_sketch *k, const gekko_instruction *in)
{
    const uint32_t a = in->word >> 16 & 31, b = in->word >> 11 & 31;
    if (in->form->operands[1] != GEKKO_FA || !draw_one_in(k->d, 8)) return;
    const uint64_t sign = draw_bits(k->d) & DOUBLE_SIGN;
    k->reg[GEKKO_F0 + b] = k->reg[GEKKO_F0 + a] ^ sign;
    k->reg[GEKKO_PS1 + b] = k->reg[GEKKO_PS1 + a] ^ sign;
}

/* Floating-point exceptions stay masked. */
static uint32_t draw_msr(draw *d)
{
    const uint32_t bits = (uint32_t)draw_bits(d) & (MSR_EE | MSR_PR | MSR_FP | MSR_ME | MSR_RI);
    return draw_one_in(d, 8) ? bits | MSR_IP : bits;
}

static void prepare_special(gekko_sketch *k, const gekko_instruction *in)
{
    const bool writes = in->form->how & GEKKO_STORES;
    const unsigned reg = gekko_special_register(in->operand[!writes]);
    if (reg != GEKKO_XER && reg != GEKKO_HID2) k->reg[reg] = draw_word(k->d);
    /* HID2's other bits start the locked cache and the gather pipe. */
    if (reg == GEKKO_HID2 && writes) k->reg[GEKKO_R0 + in->operand[1]] &= HID2_LSQE | HID2_PSE;
}

static void prepare_control(gekko_sketch *k, const gekko_instruction *in)
{
    draw *d = k->d;
    if (in->form->action == GEKKO_BRANCH) {
        k->reg[GEKKO_LR] = draw_word(d);
        k->reg[GEKKO_CTR] = draw_one_in(d, 2) ? draw_below(d, 3) : draw_word(d);
        return;
    }
    k->reg[GEKKO_MSR] = draw_msr(d) & ~(draw_one_in(d, 4) ? 0 : MSR_PR);
    k->reg[GEKKO_SRR0] = draw_word(d);
    k->reg[GEKKO_SRR1] = draw_msr(d) | draw_below(d, 16) << 17;
    if (in->index == GEKKO_mtmsr) k->reg[GEKKO_R0 + in->operand[0]] = draw_msr(d);
}

uint32_t gekko_draw_instruction(gekko_sketch *k, gekko_form_index form)
{
    draw *d = k->d;
    gekko_instruction in = draw_encoding(k, &gekko_forms[form]);
    fill_registers(k, &in);
    uint64_t *last = &k->reg[GEKKO_R0 + (in.word >> 11 & 31)];
    switch (in.form->action) {
    case GEKKO_SHIFT:
        if (in.index != GEKKO_srawi && !draw_one_in(d, 4)) *last = draw_below(d, 72);
        break;
    case GEKKO_DIVIDE:
        if (draw_one_in(d, 8)) *last = 0U - draw_below(d, 2);
        break;
    case GEKKO_MOVE_SPR: prepare_special(k, &in); break;
    case GEKKO_MOVE_MSR:
    case GEKKO_BRANCH:
    case GEKKO_TRAP:
    case GEKKO_SYSTEM_CALL:
    case GEKKO_RETURN: prepare_control(k, &in); break;
    case GEKKO_ACCESS:
    case GEKKO_ACCESS_RESERVED:
    case GEKKO_ACCESS_FLOAT: prepare_access(k, &in); break;
    case GEKKO_ACCESS_MULTIPLE:
    case GEKKO_ACCESS_STRING: prepare_string(k, &in); break;
    case GEKKO_ACCESS_QUANTISED: prepare_quantised(k, &in); break;
    case GEKKO_MOVE_TO_FPSCR:
        if (in.index == GEKKO_mtfsf) k->reg[GEKKO_F0 + in.operand[1]] = draw_bits(d);
        break;
    default: relate_floats(k, &in);
    }
    return in.word;
}

/* One bit in eight is set. */
static uint32_t draw_sparse(draw *d)
{
    const uint64_t bits = draw_bits(d);
    return (uint32_t)(bits & bits >> 32 & draw_bits(d));
}

/* Overflow and underflow stay disabled, since the model does not know their other results. */
uint32_t gekko_draw_fpscr(draw *d)
{
    const uint32_t sticky = draw_one_in(d, 4) ? draw_sparse(d) & (FPSCR_FX | FPSCR_EXCEPTIONS) : 0;
    const uint32_t modes = draw_sparse(d) & (FPSCR_VE | FPSCR_ZE | FPSCR_XE | FPSCR_NI);
    const uint32_t last =
        draw_one_in(d, 2) ? (uint32_t)draw_bits(d) & (FPSCR_FR | FPSCR_FI | FPSCR_FPRF) : 0;
    return gekko_fpscr_settled(sticky | modes | last | (draw_one_in(d, 2) ? draw_below(d, 4) : 0));
}

/* The registers that instructions use without naming them, and two bystanders. */
static void begin(gekko_sketch *k, draw *d, side *in)
{
    const uint64_t bits = draw_bits(d);
    uint64_t *reg = k->reg = in->field;
    k->d = d;
    k->count = 0;
    reg[GEKKO_PC] = draw_address(d) & ~3U;
    reg[GEKKO_CR] = bits >> 32;
    reg[GEKKO_XER] = bits & (XER_SO | XER_OV | XER_CA | (bits >> 8 & 7 ? 15 : XER_COUNT));
    reg[GEKKO_MSR] = MSR_FP;
    reg[GEKKO_HID2] = HID2_LSQE | HID2_PSE;
    reg[GEKKO_R0 + (bits >> 11 & 31)] = draw_word(d);
    reg[GEKKO_F0 + (bits >> 16 & 31)] = DOUBLE_ONE;
}

static void finish(gekko_sketch *k, side *in, uint32_t word)
{
    place(k, (uint32_t)k->reg[GEKKO_PC], 4, word);
    const list cells = list_copy(k->d->memory, k->cells, 2 * (size_t)k->count);
    in->list[IN_RAM] = memory_ordered(cells, k->d->memory);
}

/* Now and then takes away what the instruction needs, or what only its relatives need. */
static void draw_gates(gekko_sketch *k, const gekko_form *form)
{
    const uint32_t choice = draw_below(k->d, 128);
    if (choice == 0 && form->traits & GEKKO_FP) k->reg[GEKKO_MSR] = 0;
    if (choice == 1 && form->traits & GEKKO_FP) k->reg[GEKKO_HID2] = 0;
    if (choice == 2 && form->traits & GEKKO_PS) k->reg[GEKKO_HID2] = HID2_LSQE;
    if (choice >= (form->action == GEKKO_ACCESS_QUANTISED ? 120 : 127) && form->traits & GEKKO_PS) {
        k->reg[GEKKO_HID2] = HID2_PSE;
    }
    if (choice < 16 && form->action == GEKKO_MOVE_SPR) k->reg[GEKKO_MSR] |= MSR_PR;
}

/* A recompiler treats the last instruction of a block apart, so some get two nops after them: those
 * that go on to these, leave their memory alone, and spread no doubt. */
static void follow_with_nops(side *in, arena *memory)
{
    const uint32_t next = (uint32_t)in->field[GEKKO_PC] + 4;
    const list cells = in->list[IN_RAM];
    uint64_t reg[GEKKO_REGISTERS];
    side longer = *in;
    gekko_place(&longer, next, 8, (uint64_t)GEKKO_NOP << 32 | GEKKO_NOP, memory);
    longer.list[IN_RUN] = run_for(memory, ASSAY_RUN_INSTRUCTIONS, 3, 0);
    assay_bus bus = suite_bus(&longer);
    gekko_cpu cpu = {memcpy(reg, in->field, sizeof reg), &bus};
    gekko_cpu_run(&cpu, gekko_execute);
    bool suits = next && next < next + 8 && !cpu.unmodelled &&
                 !rule_used(cpu.rules, CPU_DOUBT_SPREADS) && reg[GEKKO_PC] == next + 8;
    for (uint32_t at = next; at != next + 8; at++)
        suits &= !assay_find_cell(cells.word, cells.count / 2, at) && !assay_written_cell(&bus, at);
    if (suits) *in = longer;
}

void gekko_cpu_generate(draw *d, side *in)
{
    gekko_sketch k;
    gekko_form_index form = d->index % GEKKO_FORMS;
    /* Alone, stwcx. has no known answer; the instructions that only wait need few cases. */
    if (form == GEKKO_stwcx) form = GEKKO_stwx;
    if (gekko_forms[form].action == GEKKO_ORDER && d->index >= 8 * GEKKO_FORMS) form = GEKKO_fmadds;
    begin(&k, d, in);
    if (gekko_forms[form].traits & GEKKO_FP) k.reg[GEKKO_FPSCR] = gekko_draw_fpscr(d);
    draw_gates(&k, &gekko_forms[form]);
    finish(&k, in, gekko_draw_instruction(&k, form));
    if (draw_one_in(d, 16)) follow_with_nops(in, d->memory);
}

void gekko_cpu_generate_no_op(draw *d, side *in)
{
    gekko_sketch k;
    begin(&k, d, in);
    for (unsigned i = GEKKO_R0; i < GEKKO_REGISTERS; i++) {
        if (i == GEKKO_XER || i == GEKKO_MSR || i == GEKKO_HID2) continue;
        k.reg[i] = i < GEKKO_F0 ? (uint32_t)draw_bits(d) : gekko_draw_float(d, i >= GEKKO_PS1);
    }
    k.reg[GEKKO_FPSCR] = gekko_draw_fpscr(d);
    finish(&k, in, GEKKO_NOP);
}
