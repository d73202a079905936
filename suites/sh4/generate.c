/* sh4: random cases. Memory is drawn as the model asks for it. */
#include "suites/sh4/sh4.h"
#include "suites/sketch.h"

/* Mostly of moderate size, so that sums round and products stay in range. */
static uint32_t draw_single(draw *d)
{
    static const uint32_t corners[16] = {0,          0,          0x3F800000, 0x3F7FFFFF,
                                         0x7F800000, 0x7F7FFFFF, 0x7FBFFFFF, 0x7FC00000,
                                         0x7F800001, 0x00800000, 0x00400000, 0x00000001,
                                         0x4F000000, 0x4EFFFFFF, 0x33800000, 0x7F800000};
    const uint64_t bits = draw_bits(d);
    const uint32_t any = (uint32_t)bits, choice = (uint32_t)(bits >> 32);
    if ((choice & 15) > 2) return (any & 0x807FFFFF) | (120 + (choice >> 4 & 15)) << 23;
    return choice & 15 ? (any & 0x80000000) | corners[choice >> 4 & 15] : any;
}

static uint64_t draw_double(draw *d)
{
    static const uint64_t corners[8] = {0,
                                        1,
                                        UINT64_C(0x7FF) << 52,
                                        UINT64_C(0x7FF8) << 48,
                                        UINT64_C(0x7FF7FFFFFFFFFFFF),
                                        UINT64_C(0x7FEFFFFFFFFFFFFF),
                                        UINT64_C(1) << 52,
                                        UINT64_C(0x41E) << 52};
    const uint64_t any = draw_bits(d), choice = scramble(any), sign = any >> 63 << 63;
    if ((choice & 15) > 2) return sign | (1008 + (choice >> 4 & 31)) << 52 | (any & low_bits(52));
    return choice & 15 ? sign | corners[choice >> 4 & 7] : any;
}

uint32_t sh4_draw_count(draw *d)
{
    static const int32_t edges[] = {0, 1, 31, 32, 33, -1, -31, -32, -33, -64};
    return draw_one_in(d, 2) ? (uint32_t)DRAW_FROM(d, edges) : draw_below(d, 64) - 32;
}

void sh4_draw_registers(draw *d, assay_sh4 *c, bool wide)
{
    for (unsigned n = 0; n < 16; n++) *assay_sh4_r(c, n) = (uint32_t)draw_corner(d, 32);
    for (unsigned n = 0; n < 8; n++) *assay_sh4_r_bank(c, n) = (uint32_t)draw_bits(d);
    for (unsigned n = 0; n < 32; n += 2) {
        const uint64_t first = wide ? draw_double(d) : (uint64_t)draw_single(d) << 32;
        *assay_sh4_fr(c, n) = (uint32_t)(first >> 32); /* from 16 on, the other bank */
        *assay_sh4_fr(c, n + 1) = wide ? (uint32_t)first : draw_single(d);
    }
    for (size_t i = ASSAY_SH4_PLACE(gbr); i <= ASSAY_SH4_PLACE(fpul); i++)
        *assay_sh4_word(c, i) = (uint32_t)draw_corner(d, 32);
    c->sr = (uint32_t)draw_bits(d) & (SH4_M | SH4_Q | 0xF0 | SH4_S | SH4_T);
    const uint32_t stale = draw_one_in(d, 4) ? 0x1F07C : 0; /* cause and flag bits */
    c->fpscr = ((uint32_t)draw_bits(d) & (SH4_FR | stale | SH4_ROUNDS_TO_ZERO)) | SH4_DN |
               (wide ? SH4_DOUBLE : 0);
}

uint32_t sh4_draw_word(draw *d, const sh4_form *form, unsigned recent, bool wide)
{
    const uint64_t bits = draw_bits(d);
    uint32_t word = bits & 0xFFF;
    if (!(bits >> 16 & 3)) word = (word & ~0xF00U) | recent << 8;
    if (!(bits >> 18 & 3)) word = (word & ~0xF0U) | recent << 4;
    if (!(bits >> 20 & 7)) word = (word & ~0xF0U) | sh4_n(word) << 4;
    if (form->from == SH4_SIGNED || form->from == SH4_UNSIGNED)
        word = (word & 0xF00) | (uint32_t)draw_corner(d, 8);
    if (wide && form->operation >= SH4_FNEG) word &= ~0x110U;
    return form->match | (word & sh4_free_bits(form));
}

/* Points a memory operand at `address`, as nearly as registers that alias allow. */
static void point(draw *d, sh4 *cpu, sh4_operand operand, uint32_t word, unsigned size,
                  uint32_t address)
{
    const bool by_m = operand == SH4_AT_M || operand == SH4_POST_M || operand == SH4_R0_M ||
                      operand == SH4_DISP_M;
    const bool indexed = operand == SH4_R0_N || operand == SH4_R0_M;
    uint32_t *base =
        operand >= SH4_R0_GBR ? &cpu->is.gbr : sh4_r(cpu, by_m ? sh4_m(word) : sh4_n(word));
    if (indexed && draw_one_in(d, 2)) cpu->is.r0 = draw_below(d, 64) - 32;
    *base += address - sh4_address_of(cpu, operand, word, size);
    if (indexed && base == &cpu->is.r0) *base = address / 2;
}

/* An address in the store queues, which get contents and areas. */
static uint32_t draw_queues(draw *d, assay_sh4 *c)
{
    for (unsigned n = 0; n < 16; n++) *assay_sh4_sq(c, n) = (uint32_t)draw_bits(d);
    c->qacr0 = 4 * draw_below(d, 8);
    c->qacr1 = 4 * draw_below(d, 8);
    return SH4_QUEUES | (0x20000 + 8 * draw_below(d, 0x7F0000));
}

/* Gives the registers that an instruction reads values that suit it. `astray` is added to the
 * address that it uses. */
static void aim(draw *d, sh4 *cpu, const sh4_form *form, uint32_t word, uint32_t astray)
{
    assay_sh4 *c = &cpu->is;
    const sh4_operation operation = form->operation;
    const unsigned size = MAX(1, sh4_access_size(cpu, form));
    uint32_t address = (draw_in_ram(d, SH4_DATA + draw_below(d, 1024)) & (0 - size)) + astray;
    uint32_t *n = sh4_r(cpu, sh4_n(word)), *m = sh4_r(cpu, sh4_m(word));
    const bool may_queue =
        operation == SH4_PREF || (operation == SH4_MOVE && size >= 4 && form->to >= SH4_AT_N);
    if (may_queue && !d->ram.count && draw_one_in(d, operation == SH4_PREF ? 2 : 16))
        address = draw_queues(d, c);
    if (operation == SH4_SHAD || operation == SH4_SHLD) *m = sh4_draw_count(d);
    if (operation >= SH4_TST && operation <= SH4_STR && form->from == SH4_RM && draw_one_in(d, 4))
        *m = *n;
    if (operation == SH4_EQ && form->from == SH4_SIGNED && draw_one_in(d, 2))
        c->r0 = (uint32_t)sh4_signed(word, 8 + draw_below(d, 2));
    if (operation == SH4_MAC && c->sr & SH4_S && size == 4) c->mach &= 0x7FFF;
    if (operation == SH4_FCNVSD) c->fpul = draw_single(d);
    if (operation >= SH4_FADD && draw_one_in(d, 2))
        sh4_draw_hard_floats(d, c, c->fpscr & SH4_DOUBLE);
    if (operation == SH4_RTE) c->ssr &= SH4_SR_BITS;
    if (operation == SH4_RTE || operation == SH4_RTS)
        *(operation == SH4_RTE ? &c->spc : &c->pr) = address & ~1U;
    if (sh4_is_delayed(form) && sh4_free_bits(form) == 0xF00)
        *n = (address & ~1U) - (form->from == SH4_RN ? c->pc + 4 : 0);
    if (sh4_is_delayed(form)) return;
    if (sh4_in_memory(form->to)) point(d, cpu, form->to, word, size, address);
    if (sh4_in_memory(form->from) && form->from != SH4_DISP_PC)
        point(d, cpu, form->from, word, size, address + (operation == SH4_MAC ? 8 : 0));
}

/* Makes `in` one instruction in that state, and runs it. A delayed branch's slot is the high half
 * of `code`; it runs until it leaves them, so it does not matter how a subject counts the two. */
static void lay_out(draw *d, side *in, sh4 *cpu, uint32_t code)
{
    const uint32_t pc = cpu->is.pc;
    const bool delayed = sh4_is_delayed(sh4_decode(code & 0xFFFF));
    uint32_t stop[MOST_STOP_CELLS];
    sketch k;
    sketch_begin(&k, d, in);
    assay_sh4_set_registers(in, &cpu->is);
    for (uint32_t i = 0; i < (delayed ? 4 : 2); i++) sketch_place(&k, pc + i, code >> 8 * i & 0xFF);
    for (uint32_t i = 0, count = delayed ? sh4_programs.stop(in, stop) : 0; i < count; i++)
        sketch_place(&k, pc + 4 + i, stop[i]);
    cpu->is.bus = &k.bus;
    sh4_step(cpu);
    cpu->is.bus = NULL;
    in->list[IN_RAM] = sketch_memory(&k);
    in->list[IN_RUN] = delayed ? run_for(d->memory, ASSAY_RUN_INSIDE, pc, pc + 3)
                               : run_for(d->memory, ASSAY_RUN_INSTRUCTIONS, 1, 0);
}

static sh4 draw_start(draw *d, bool wide)
{
    sh4 cpu = {.execute = sh4_execute};
    sh4_draw_registers(d, &cpu.is, wide);
    cpu.is.pc = draw_in_ram(d, SH4_CODE + draw_below(d, 1024)) & ~1U;
    cpu.is.vbr &= ~3U;
    return cpu;
}

/* One that changes what the branch has read: its register, or T. */
static uint32_t draw_slot(draw *d, uint32_t branch, bool illegal)
{
    static const uint16_t barred[] = {0xA000, 0x8900, 0xC300, 0xC700, 0xD000, 0xFFFD};
    const uint32_t n = branch & 0xF00;
    const uint32_t allowed[] = {SH4_NOP_WORD, 0x0008, 0x0018, 0x7004 | n, 0xE010 | n, 0x0029 | n};
    return illegal ? DRAW_FROM(d, barred) : DRAW_FROM(d, allowed);
}

/* Sets up an exception, or often none. */
static void provoke(draw *d, assay_sh4 *c)
{
    c->sr &= draw_one_in(d, 2) ? ~0U : ~(uint32_t)(SH4_MD | SH4_RB);
    c->sr |= draw_one_in(d, 4) ? SH4_FD : 0;
    c->fpscr &= draw_one_in(d, 2) ? ~0U : ~(uint32_t)SH4_DN;
    c->fpscr |= ((uint32_t)draw_bits(d) & (SH4_INVALID | SH4_BY_ZERO | SH4_INEXACT))
                << SH4_ENABLES_AT;
}

/* Off each boundary in turn, or into the half of memory that user mode may not touch. */
static uint32_t draw_astray(draw *d)
{
    static const uint32_t offsets[] = {0, 0, 0, 1, 1, 2, 4, 0x80000000};
    return DRAW_FROM(d, offsets);
}

/* Returns whether the case is one that the evidence settles. */
static bool draw_case(draw *d, side *in, const sh4_form *form)
{
    const sh4_operation operation = form->operation;
    const bool traps =
        d->profile != SH4_NO_EXCEPTIONS && (operation == SH4_UNDEFINED || draw_one_in(d, 16));
    const bool wide = operation >= SH4_FNEG && draw_one_in(d, 3);
    sh4 cpu = draw_start(d, wide);
    if (sh4_is_privileged(form) || draw_one_in(d, 8))
        cpu.is.sr |= SH4_MD | (draw_one_in(d, 2) ? SH4_RB : 0);
    if (sh4_uses_fpu(form) && !wide && draw_one_in(d, 3)) cpu.is.fpscr |= SH4_SZ;
    if (operation >= SH4_FADD && draw_one_in(d, 4)) cpu.is.fpscr &= ~(uint32_t)SH4_DN;
    if (traps) provoke(d, &cpu.is);
    const uint32_t pc = cpu.is.pc, word = sh4_draw_word(d, form, 0, wide);
    aim(d, &cpu, form, word, traps ? draw_astray(d) : 0);
    lay_out(d, in, &cpu, word | draw_slot(d, word, traps) << 16);
    const bool reserved_mode =
        cpu.is.fpscr & 2 || (cpu.is.fpscr & SH4_SZ && cpu.is.fpscr & SH4_DOUBLE);
    const bool loops = sh4_is_delayed(form) && cpu.is.pc - pc < 4;
    return (traps || !cpu.was_due) && !reserved_mode && !loops &&
           !rule_used(cpu.rules, SH4_UNSETTLED) && !rule_used(cpu.rules, SH4_USER_RB) &&
           !rule_used(cpu.rules, SH4_DIVIDE_BY_ITSELF);
}

void sh4_generate(draw *d, side *in)
{
    const sh4_form *form = &sh4_forms[d->index % SH4_FORMS];
    while (form->operation == SH4_SLEEP ||
           (form->operation == SH4_UNDEFINED && d->profile == SH4_NO_EXCEPTIONS))
        form = &sh4_forms[draw_below(d, SH4_FORMS)];
    while (!draw_case(d, in, form)) continue;
}

const char *sh4_build_arithmetic(side *in, unsigned variant, arena *memory)
{
    draw d = {.state = variant, .profile = SH4_NO_EXCEPTIONS, .memory = memory};
    const sh4_form *form;
    do {
        form = &sh4_forms[draw_below(&d, SH4_FORMS)];
    } while (form->operation < SH4_FADD);
    while (!draw_case(&d, in, form)) continue;
    return NULL;
}

void sh4_generate_no_op(draw *d, side *in)
{
    sh4 cpu = draw_start(d, false);
    lay_out(d, in, &cpu, SH4_NOP_WORD);
}
