/* arm7: random programs. r7 points at data below the code, and nothing but write-back changes it.
 */
#include "suites/arm7/arm7.h"

enum { ORIGIN = 0x02000000, DATA = 0x8000, DATA_BYTES = 24, CODE = 0x10000, BASE = 7 };
enum { RECENT, CONDITION }; /* in program_draft.memo: the register last written, and tested */

static void begin(program_draft *p)
{
    draw *d = p->d;
    assay_arm7 c = {0};
    arm7_draw_registers(d, &c);
    const uint32_t origin = draw_in_ram(d, ORIGIN + 4 * draw_below(d, 256)) & ~3U;
    c.pc = origin + CODE;
    c.r6 = arm7_draw_count(d);
    c.r7 = origin + DATA + 8 + (draw_one_in(d, 8) ? draw_below(d, 4) : 0);
    c.cpsr |= d->profile != ARM7_DI && draw_one_in(d, 8) ? ARM7_T : 0;
    assay_arm7_set_registers(p->in, &c);
    for (uint32_t i = 0; i < DATA_BYTES; i += 4) {
        const uint32_t word = (uint32_t)draw_corner(d, 32);
        for (uint32_t k = 0; k < 4; k++)
            program_data(p, origin + DATA + i + k, word >> 8 * k & 0xFF);
    }
}

static unsigned put(program_draft *p, uint32_t code)
{
    const unsigned size = arm7_instruction_size(p->in);
    for (unsigned i = 0; i < size; i++) program_code(p, code >> 8 * i & 0xFF);
    return 1;
}

/* One that the program may write. */
static unsigned writable(program_draft *p, unsigned n)
{
    return p->memo[RECENT] = n == BASE || n == ARM7_PC ? draw_below(p->d, BASE) : n;
}

static uint32_t sometimes_conditional(program_draft *p, uint32_t word)
{
    if (!draw_one_in(p->d, 3)) return word;
    if (draw_one_in(p->d, 2)) p->memo[CONDITION] = draw_below(p->d, 14);
    return arm7_with(word, 28, p->memo[CONDITION]);
}

static uint32_t draw_data(program_draft *p)
{
    uint32_t word =
        arm7_draw_word(p->d, &arm7_forms[draw_below(p->d, ARM7_DATA_FORMS)], p->memo[RECENT]);
    const arm7_fields f = arm7_fields_of(word);
    if (!f.immediate && f.by_register && (f.rs == ARM7_PC || f.rs & 1))
        word = arm7_with(word, 8, 6);
    return arm7_with(word, 12, arm7_compares(f.operation) ? 0 : writable(p, f.rd));
}

/* Without S, since the carry would be in doubt, and with three different registers. */
static uint32_t draw_multiply(program_draft *p, uint32_t word)
{
    const unsigned rm = draw_below(p->d, BASE), rs = p->memo[RECENT];
    const bool has_low = word & 0x00A00000;
    word = arm7_with(arm7_with(word & ~0x100000U, 0, rm), 8, rs);
    return arm7_with(arm7_with(word, 12, has_low ? (rm + 2) % BASE : 0), 16,
                     p->memo[RECENT] = (rm + 1) % BASE);
}

static uint32_t draw_transfer(program_draft *p, uint32_t word, arm7_action action)
{
    const arm7_fields f = arm7_fields_of(word);
    const uint32_t offset = draw_below(p->d, 16) & (draw_one_in(p->d, 8) ? 15 : 12);
    word = arm7_with(word, 16, BASE);
    if (action == ARM7_DOES_BLOCK) {
        word &= ~(0x400000U | 1U << BASE | (f.load ? 1U << ARM7_PC : 0));
        return word & 0xFFFF ? word : word | 1;
    }
    word = arm7_with(word, 12, writable(p, f.rd));
    if (action == ARM7_DOES_SWAP) return arm7_with(word, 0, f.rm % BASE);
    return action == ARM7_DOES_TRANSFER ? (word & ~0x02000FFFU) | offset
                                        : (word & ~0xF0FU) | 0x400000 | offset;
}

/* Multiplies, loads and stores. */
static uint32_t draw_other(program_draft *p)
{
    const arm7_form *first = &arm7_forms[ARM7_DATA_FORMS];
    for (;;) {
        const arm7_form *form = first + draw_below(p->d, ARM7_FORMS - ARM7_DATA_FORMS);
        const arm7_action action = arm7_action_of(form->match);
        const bool is_v4 = action == ARM7_DOES_LONG_MULTIPLY || action == ARM7_DOES_HALFWORD;
        if (action > ARM7_DOES_BLOCK || action == ARM7_DOES_DATA ||
            (is_v4 && p->d->profile == ARM7_DI))
            continue;
        const uint32_t word = arm7_draw_word(p->d, form, p->memo[RECENT]);
        return action < ARM7_DOES_SWAP ? draw_multiply(p, word) : draw_transfer(p, word, action);
    }
}

/* Flags from a constant, or from a register cut down to them; then a test of the same condition. */
static unsigned put_status_write(program_draft *p)
{
    const uint32_t condition = draw_below(p->d, 15) << 28, from = p->memo[RECENT];
    const bool by_register = p->left > 2 && draw_one_in(p->d, 2);
    if (by_register) put(p, 0xE200020F | from << 16 | from << 12);
    put(p, condition | (by_register ? 0x0128F000 | from : 0x0328F200 | draw_below(p->d, 16)));
    put(p, condition | (draw_data(p) & 0x0FFFFFFF));
    return 2 + by_register;
}

/* B, BL, or an ADD to r15 that sets its low bits: each skips one instruction. */
static unsigned put_skip(program_draft *p)
{
    static const uint32_t skips[] = {0xEA000000, 0xEB000000, 0xE28FF000,
                                     0xE28FF001, 0xE28FF002, 0xE28FF003};
    put(p, sometimes_conditional(p, DRAW_FROM(p->d, skips)));
    return 1 + put(p, draw_data(p));
}

/* Whether a Thumb instruction keeps to the same bounds. */
static bool suits_a_program(const thumb_form *form, uint32_t half)
{
    const arm7_fields f = arm7_fields_of(thumb_to_arm(form, half));
    if (form->layout == THUMB_HIGH && !(half & 0xC0)) return false;
    if (form->layout == THUMB_CALL) return false;
    if (arm7_action_of(f.word) == ARM7_DOES_DATA) return f.rd != BASE && f.rd != ARM7_PC;
    if (form->layout == THUMB_BLOCK) return f.rn == BASE && half & 0x7F && !(half & 0x80);
    return form->layout >= THUMB_WORD_OFFSET && form->layout <= THUMB_HALF_OFFSET && f.rn == BASE &&
           f.rd != BASE;
}

static unsigned put_thumb(program_draft *p)
{
    const bool skips = p->left > 1 && draw_one_in(p->d, 8);
    if (skips) put(p, 0xD000 | draw_below(p->d, 14) << 8);
    for (;;) {
        const thumb_form *form = &thumb_forms[draw_below(p->d, THUMB_FORMS - 1)];
        uint32_t half = form->match | (draw_below(p->d, 0x10000) & ~(uint32_t)form->mask);
        if (form->layout == THUMB_BLOCK) half |= BASE << 8;
        if (form->layout >= THUMB_WORD_OFFSET && form->layout <= THUMB_HALF_OFFSET)
            half = (half & ~0x700U) | BASE << 3;
        if (suits_a_program(form, half)) return skips + put(p, half);
    }
}

static unsigned emit(program_draft *p)
{
    if (arm7_instruction_size(p->in) == 2) return put_thumb(p);
    const unsigned choice = draw_below(p->d, 32);
    if (choice < 2 && p->left > 1) return choice ? put_status_write(p) : put_skip(p);
    if (choice == 2) return put(p, 0xE10F0000 | writable(p, draw_below(p->d, 15)) << 12); /* MRS */
    return put(p, sometimes_conditional(p, choice < 10 ? draw_other(p) : draw_data(p)));
}

static uint32_t after(const side *in, uint32_t address)
{
    return address + arm7_instruction_size(in);
}

/* Two branches to themselves, since a skip may land on the second. */
static unsigned stop(const side *in, uint32_t cells[MOST_STOP_CELLS])
{
    const unsigned size = arm7_instruction_size(in);
    for (unsigned i = 0; i < 2 * size; i++)
        cells[i] = (size == 2 ? 0xE7FE : 0xEAFFFFFE) >> 8 * (i % size) & 0xFF;
    return 2 * size;
}

const program_style arm7_programs = {ARM7_PC_SLOT, 0, begin, emit, after, stop};
