/* sh4: random programs, in user mode. r11 to r15 and GBR point at data below the code. Each size of
 * access steps a register of its own, so that all stay aligned. */
#include "suites/sh4/sh4.h"

enum { WRITABLE = 11, BYTES = 11, WORDS, LONGS, FIXED, FLOATS, DATA_BYTES = 32 };
enum { RECENT, FPSCR }; /* in program_draft.memo: the register last written, and the FPU's mode */

static void begin(program_draft *p)
{
    draw *d = p->d;
    assay_sh4 c = {0};
    const unsigned mode = draw_below(d, 8);
    sh4_draw_registers(d, &c, mode < 2);
    const uint32_t data = draw_in_ram(d, SH4_DATA + 8 * draw_below(d, 128)) & ~7U;
    c.pc = data + SH4_CODE - SH4_DATA + 2 * draw_below(d, 2);
    c.sr &= ~(uint32_t)SH4_S;
    p->memo[FPSCR] = c.fpscr |= mode == 2 ? SH4_SZ : 0;
    c.r10 = sh4_draw_count(d);
    c.r11 = c.r12 = c.r13 = c.r15 = data + DATA_BYTES / 2;
    c.r14 = c.gbr = data;
    assay_sh4_set_registers(p->in, &c);
    for (uint32_t i = 0; i < DATA_BYTES; i += 4) {
        const uint32_t word = (uint32_t)draw_corner(d, 32);
        for (uint32_t k = 0; k < 4; k++) program_data(p, data + i + k, word >> 8 * k & 0xFF);
    }
}

static unsigned put(program_draft *p, uint32_t word)
{
    program_code(p, word & 0xFF);
    program_code(p, word >> 8);
    return 1;
}

/* Those that neither branch nor change a mode or a pointer, and whose results are not in doubt. */
static bool suits_a_program(const sh4_form *form, bool wide)
{
    const sh4_operation operation = form->operation;
    if (operation >= SH4_FLDI0) {
        if (operation == SH4_FCNVSD) return wide;
        if (operation == SH4_FSCHG || operation == SH4_FTRC || operation >= SH4_FCNVDS)
            return false;
        return !wide || (operation >= SH4_FNEG && operation != SH4_FRCHG && operation != SH4_FMAC);
    }
    if (sh4_is_privileged(form) || form->to == SH4_GBR || form->to == SH4_FPSCR) return false;
    if (form->from == SH4_FPSCR || (form->from == SH4_DISP_PC && operation != SH4_MOVA))
        return false;
    return operation < SH4_PREF && operation != SH4_MAC && operation != SH4_NOP &&
           operation != SH4_SETS;
}

static const sh4_form *draw_form(program_draft *p)
{
    static uint8_t menus[2][2 * SH4_FORMS];
    static unsigned lengths[2];
    const bool wide = p->memo[FPSCR] & SH4_DOUBLE;
    const unsigned forms = lengths[wide] ? 0 : SH4_FORMS;
    for (unsigned i = 0; i < forms; i++) {
        const sh4_form *form = &sh4_forms[i];
        const unsigned weight = !suits_a_program(form, wide) ? 0 : form->size ? 1 : 2;
        for (unsigned k = 0; k < weight; k++) menus[wide][lengths[wide]++] = (uint8_t)i;
    }
    return &sh4_forms[menus[wide][draw_below(p->d, lengths[wide])]];
}

static bool is_indexed(const sh4_form *form)
{
    return sh4_names(form, SH4_R0_N) || sh4_names(form, SH4_R0_M) || sh4_names(form, SH4_R0_GBR);
}

static uint32_t with_n(uint32_t word, unsigned n) { return (word & ~0xF00U) | n << 8; }
static uint32_t with_m(uint32_t word, unsigned m) { return (word & ~0xF0U) | m << 4; }

static uint32_t with_base(const sh4_form *form, uint32_t word)
{
    const unsigned stepped = form->match >= 0xF000 ? FLOATS : BYTES + form->size / 2;
    switch (sh4_in_memory(form->to) ? form->to : form->from) {
    case SH4_POST_N:
    case SH4_PRE_N: return with_n(word, stepped);
    case SH4_POST_M: return with_m(word, stepped);
    case SH4_AT_N:
    case SH4_R0_N: return with_n(word, FIXED);
    case SH4_AT_M:
    case SH4_R0_M: return with_m(word, FIXED);
    case SH4_DISP_N: return with_n(word & ~8U, FIXED);
    case SH4_DISP_M: return with_m(word & ~8U, FIXED);
    case SH4_DISP_GBR: return word & ~0xF8U;
    default: return word;
    }
}

static unsigned put_form(program_draft *p, const sh4_form *form)
{
    uint32_t word = sh4_draw_word(p->d, form, p->memo[RECENT], p->memo[FPSCR] & SH4_DOUBLE);
    if (form->to == SH4_RN) word = with_n(word, sh4_n(word) % WRITABLE);
    if (form->to == SH4_RN || form->to == SH4_FRN) p->memo[RECENT] = sh4_n(word);
    if (form->to == SH4_R0) p->memo[RECENT] = 0;
    if (form->operation == SH4_DIV1 && sh4_m(word) == sh4_n(word)) word ^= 0x10;
    if ((form->operation == SH4_SHAD || form->operation == SH4_SHLD) && word & 0x10)
        word = with_m(word, 10);
    return put(p, with_base(form, word));
}

/* One that stands alone, and suits a slot. */
static unsigned put_single(program_draft *p)
{
    const sh4_form *form = draw_form(p);
    while (is_indexed(form) || !sh4_suits_a_slot(form)) form = draw_form(p);
    return put_form(p, form);
}

/* BT, BF, BT/S, BF/S or BRA, over one instruction. */
static unsigned put_skip(program_draft *p)
{
    static const uint16_t skips[] = {0x8900, 0x8B00, 0x8D01, 0x8F01, 0xA001};
    const uint32_t word = DRAW_FROM(p->d, skips);
    unsigned count = put(p, word);
    if (word & 1) count += put_single(p);
    return count + put_single(p);
}

static unsigned emit(program_draft *p)
{
    if (p->left < 3) return put_single(p);
    if (draw_one_in(p->d, 12)) return put_skip(p);
    const sh4_form *form = draw_form(p);
    const unsigned prepared =
        is_indexed(form) ? put(p, 0xE000 | 8 * draw_below(p->d, 4)) : 0; /* mov #imm,r0 */
    return prepared + put_form(p, form);
}

static uint32_t after(const side *in, uint32_t address)
{
    return address + (sh4_is_delayed(sh4_decode(sh4_code_at(in, address))) ? 4 : 2);
}

/* A branch to itself, with a NOP in its slot. */
static unsigned stop(const side *in, uint32_t cells[MOST_STOP_CELLS])
{
    static const uint32_t loop[] = {0xFE, 0xAF, SH4_NOP_WORD, 0};
    (void)in;
    memcpy(cells, loop, sizeof loop);
    return COUNT_OF(loop);
}

const program_style sh4_programs = {SH4_PC_SLOT, 0, begin, emit, after, stop};
