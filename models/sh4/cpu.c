/* Operands, branches, banks and exceptions. */
#include "models/sh4/cpu.h"

static void exchange(uint32_t *a, uint32_t *b)
{
    const uint32_t kept = *a;
    *a = *b;
    *b = kept;
}

static bool uses_bank_1(uint32_t sr) { return sr & SH4_MD && sr & SH4_RB; }

void sh4_set_sr(sh4 *cpu, uint32_t value)
{
    if (uses_bank_1(value) != uses_bank_1(cpu->is.sr)) {
        sh4_use(cpu, SH4_REGISTER_BANKS);
        for (unsigned n = 0; n < 8; n++) exchange(sh4_r(cpu, n), assay_sh4_r_bank(&cpu->is, n));
    }
    sh4_use(cpu, SH4_STATUS_BITS);
    const bool drops_rb = (value & (SH4_MD | SH4_RB)) == SH4_RB;
    rule_use_if(&cpu->rules, SH4_USER_RB, drops_rb);
    cpu->is.sr = value & (drops_rb ? SH4_SR_BITS - SH4_RB : SH4_SR_BITS);
}

void sh4_set_fpscr(sh4 *cpu, uint32_t value)
{
    if ((value ^ cpu->is.fpscr) & SH4_FR) {
        sh4_use(cpu, SH4_FLOAT_BANKS);
        for (unsigned n = 0; n < 16; n++) exchange(sh4_fr(cpu, n), assay_sh4_xf(&cpu->is, n));
    }
    sh4_use(cpu, SH4_FPSCR_BITS);
    cpu->is.fpscr = value & SH4_FPSCR_MASK;
}

/* Word `half` of a register operand. In a move of a pair, an odd number means the other bank. */
static uint32_t *register_of(sh4 *cpu, sh4_operand operand, uint32_t word, bool pair, unsigned half)
{
    const unsigned number = operand == SH4_RN || operand == SH4_FRN ? sh4_n(word) : sh4_m(word);
    switch (operand) {
    case SH4_RN:
    case SH4_RM: return sh4_r(cpu, number);
    case SH4_R0: return &cpu->is.r0;
    case SH4_BANK: sh4_use(cpu, SH4_REGISTER_BANKS); return assay_sh4_r_bank(&cpu->is, number & 7);
    case SH4_FRN:
    case SH4_FRM:
        return pair && number & 1 ? assay_sh4_xf(&cpu->is, number - 1 + half)
                                  : sh4_fr(cpu, number + half);
    default: return assay_sh4_word(&cpu->is, ASSAY_SH4_PLACE(gbr) + operand - SH4_GBR);
    }
}

/* The operands of one instruction. At most one is in memory. */
typedef struct {
    sh4 *cpu;
    uint32_t word, address;
    unsigned size;
} operands;

static inline uint32_t get(const operands *o, sh4_operand operand, unsigned half)
{
    if (sh4_in_memory(operand))
        return sh4_load(o->cpu, o->address + 4 * half, o->size == 8 ? 4 : o->size);
    if (operand == SH4_NONE) return 0;
    if (operand == SH4_SIGNED) return (uint32_t)sh4_signed(o->word, 8);
    if (operand == SH4_UNSIGNED) return o->word & 0xFF;
    return *register_of(o->cpu, operand, o->word, o->size == 8, half);
}

static inline void put(const operands *o, sh4_operand operand, unsigned half, uint32_t value)
{
    if (sh4_in_memory(operand)) {
        sh4_store(o->cpu, o->address + 4 * half, o->size == 8 ? 4 : o->size, value);
    } else if (operand == SH4_SR) {
        sh4_set_sr(o->cpu, value);
    } else if (operand == SH4_FPSCR) {
        sh4_set_fpscr(o->cpu, value);
    } else {
        *register_of(o->cpu, operand, o->word, o->size == 8, half) = value;
    }
}

/* The base steps after the source is read, and before the destination is written. */
static void move(const operands *o, const sh4_form *form)
{
    sh4 *cpu = o->cpu;
    const unsigned n = sh4_n(o->word), m = sh4_m(o->word);
    const uint32_t first = get(o, form->from, 0), second = o->size == 8 ? get(o, form->from, 1) : 0;
    if (form->from == SH4_POST_M) *sh4_r(cpu, m) += o->size;
    if (form->from == SH4_POST_N) *sh4_r(cpu, n) += o->size;
    if (form->to == SH4_PRE_N) *sh4_r(cpu, n) = o->address;
    rule_use_if(&cpu->rules, SH4_BASE_ALIASED,
                n == m && ((form->from == SH4_POST_M && form->to == SH4_RN) ||
                           (form->from == SH4_RM && form->to == SH4_PRE_N)));
    put(o, form->to, 0, first);
    if (o->size != 8) return;
    sh4_use(cpu, SH4_PAIR_MOVE);
    rule_use_if(&cpu->rules, SH4_UNSETTLED, cpu->is.fpscr & SH4_DOUBLE);
    put(o, form->to, 1, second);
}

static void operate(sh4 *cpu, const sh4_form *form, uint32_t word)
{
    operands o = {cpu, word, 0, sh4_access_size(cpu, form)};
    if (form->size) {
        o.address =
            sh4_address_of(cpu, sh4_in_memory(form->to) ? form->to : form->from, word, o.size);
        if (!sh4_may_access(cpu, o.address, o.size)) return;
    }
    if (form->operation == SH4_MOVE) {
        move(&o, form);
        return;
    }
    const uint32_t m = get(&o, form->from, 0), n = get(&o, form->to, 0);
    const uint32_t result = sh4_combine(cpu, form->operation, word, m, n);
    if (form->operation < SH4_TST) put(&o, form->to, 0, result);
}

static void multiply_and_add(sh4 *cpu, uint32_t word, unsigned size)
{
    uint32_t *n = sh4_r(cpu, sh4_n(word)), *m = sh4_r(cpu, sh4_m(word));
    if (!sh4_may_access(cpu, *n, size) || !sh4_may_access(cpu, *m, size)) return;
    const int64_t first = sh4_signed(sh4_load(cpu, *n, size), 32);
    *n += size;
    const int64_t second = sh4_signed(sh4_load(cpu, *m, size), 32);
    *m += size;
    sh4_use(cpu, SH4_MAC_ORDER);
    sh4_accumulate(cpu, first * second, size);
}

static void enter_handler(sh4 *cpu, uint32_t resume)
{
    cpu->lost |= cpu->is.sr & SH4_BL && !cpu->no_exceptions;
    cpu->is.spc = resume;
    cpu->is.ssr = cpu->is.sr;
    cpu->is.sgr = cpu->is.r15;
    sh4_set_sr(cpu, cpu->is.sr | SH4_MD | SH4_RB | SH4_BL);
    cpu->is.pc = cpu->is.vbr + 0x100;
}

static void run_next(sh4 *cpu, bool in_slot)
{
    cpu->address = cpu->is.pc;
    const uint32_t word = assay_sh4_fetch(cpu->is.bus, cpu->address);
    const sh4_form *form = sh4_decode(word);
    const bool user = !(cpu->is.sr & SH4_MD);
    rule_use_if(&cpu->rules, SH4_UNSETTLED,
                form->operation == SH4_UNDEFINED && word != form->match);
    if (!in_slot && !sh4_may_access(cpu, cpu->address, 2)) return;
    if (sh4_raise_if(cpu, in_slot && !sh4_suits_a_slot(form), SH4_SLOT_ILLEGAL) ||
        sh4_raise_if(cpu, form->operation == SH4_UNDEFINED, SH4_ILLEGAL) ||
        sh4_raise_if(cpu, user && sh4_is_privileged(form), SH4_PRIVILEGED) ||
        sh4_raise_if(cpu, cpu->is.sr & SH4_FD && sh4_uses_fpu(form), SH4_FPU_DISABLED)) {
        return;
    }
    cpu->is.pc += 2;
    if (form->operation == SH4_UNDEFINED || (in_slot && !sh4_suits_a_slot(form))) {
        sh4_use(cpu, SH4_UNSETTLED); /* without its exception it has no meaning */
        return;
    }
    cpu->execute(cpu, form, word);
}

static uint32_t target_of(sh4 *cpu, const sh4_form *form, uint32_t word)
{
    const uint32_t ahead = cpu->address + 4, n = *sh4_r(cpu, sh4_n(word));
    switch (form->from) {
    case SH4_NEAR: return ahead + 2 * (uint32_t)sh4_signed(word, 8);
    case SH4_FAR: return ahead + 2 * (uint32_t)sh4_signed(word, 12);
    case SH4_RN: return ahead + n;
    case SH4_AT_N: return n;
    default: return form->operation == SH4_RTS ? cpu->is.pr : cpu->is.spc;
    }
}

/* The target and the condition are settled before the slot runs. */
static void branch(sh4 *cpu, const sh4_form *form, uint32_t word)
{
    const sh4_operation operation = form->operation;
    const uint32_t target = target_of(cpu, form, word);
    const bool on_true = operation == SH4_BT || operation == SH4_BTS;
    const bool taken = form->from != SH4_NEAR || on_true == (cpu->is.sr & SH4_T);
    const bool links = operation == SH4_BSR || operation == SH4_JSR;
    sh4_use(cpu, operation == SH4_RTE ? SH4_RETURN : SH4_BRANCH);
    if (links) cpu->is.pr = cpu->address + 4;
    if (operation == SH4_RTE) sh4_set_sr(cpu, cpu->is.ssr);
    if (sh4_is_delayed(form)) {
        sh4_use(cpu, SH4_DELAY_SLOT);
        const sh4_form *in_slot = sh4_decode(assay_sh4_fetch(cpu->is.bus, cpu->is.pc));
        run_next(cpu, true);
        rule_use_if(&cpu->rules, SH4_SLOT_EXCEPTION, cpu->raised);
        rule_use_if(&cpu->rules, SH4_UNSETTLED,
                    cpu->raised ? links || !taken || operation == SH4_RTE
                                : (links || operation == SH4_RTS) && sh4_names(in_slot, SH4_PR));
    }
    if (taken) cpu->is.pc = target;
}

void sh4_execute(sh4 *cpu, const sh4_form *form, uint32_t word)
{
    const sh4_operation operation = form->operation;
    sh4_use(cpu, SH4_RESULT);
    if (operation < SH4_MAC) {
        operate(cpu, form, word);
        return;
    }
    switch (operation) {
    case SH4_MAC: multiply_and_add(cpu, word, form->size); break;
    case SH4_MOVA: cpu->is.r0 = sh4_address_of(cpu, form->from, word, 4); break;
    case SH4_CLRT:
    case SH4_SETT: sh4_set_t(cpu, operation == SH4_SETT); break;
    case SH4_CLRS: cpu->is.sr &= ~(uint32_t)SH4_S; break;
    case SH4_SETS: cpu->is.sr |= SH4_S; break;
    case SH4_DIV0U: sh4_combine(cpu, operation, word, 0, 0); break;
    case SH4_CLRMAC: cpu->is.macl = cpu->is.mach = 0; break;
    case SH4_PREF: sh4_prefetch(cpu, *sh4_r(cpu, sh4_n(word))); break;
    case SH4_CACHE: sh4_may_access(cpu, *sh4_r(cpu, sh4_n(word)), 1); break;
    case SH4_SLEEP:
        sh4_use(cpu, SH4_UNSETTLED);
        cpu->is.pc = cpu->address;
        break;
    case SH4_NOP:
    case SH4_LDTLB: break;
    case SH4_TRAPA:
        sh4_use(cpu, SH4_TRAP);
        enter_handler(cpu, cpu->is.pc);
        break;
    default:
        if (operation <= SH4_RTE) branch(cpu, form, word);
        if (operation > SH4_RTE) sh4_float(cpu, operation, word);
    }
}

void sh4_step(sh4 *cpu)
{
    const uint32_t start = cpu->is.pc;
    cpu->raised = false;
    run_next(cpu, false);
    if (cpu->raised) enter_handler(cpu, start);
}
