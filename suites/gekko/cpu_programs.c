/* gekko.cpu: random programs. The model runs each instruction as it is drawn, and one that raises
 * an exception, strays from the data or would spread a doubt is drawn again. */
#include "suites/gekko/cpu_suite.h"

enum { LOWEST_ADDRESS = 0x4000, DATA_BYTES = 48, CODE = 0x100 };
/* r1 points at the data and r2 is an index. Only the update forms change r1, and nothing r2. */
enum { BASE = 1, INDEX = 2, USUAL_REGISTERS = 8 };
/* In program_draft.memo: what was last written, and the traits that this program goes without. */
enum { RECENT_GPR, RECENT_FPR, RECENT_FIELD, BARRED };

#define BRANCH 0x48000000U

/* The state after the code so far. One program is drawn at a time. */
static struct {
    gekko_cpu cpu;
    uint64_t reg[GEKKO_REGISTERS];
    uint32_t origin;
    uint8_t data[DATA_BYTES];
    bool strayed;
} now;

static void draw_data(program_draft *p)
{
    for (uint32_t at = 0; at < DATA_BYTES; at += 8) {
        const bool is_float = !(p->memo[BARRED] & GEKKO_FP) && draw_one_in(p->d, 2);
        const uint64_t high = draw_corner(p->d, 32) << 32;
        const uint64_t value =
            is_float ? gekko_draw_float(p->d, false) : high | draw_corner(p->d, 32);
        for (uint32_t i = 0; i < 8; i++) {
            now.data[at + i] = (uint8_t)(value >> (56 - 8 * i));
            program_data(p, now.origin + at + i, now.data[at + i]);
        }
    }
}

/* Half of the programs keep to integers, so that a fault in FPSCR does not hide all others, and
 * only a quarter need paired singles. */
static void begin(program_draft *p)
{
    static const uint32_t barred[] = {GEKKO_FP | GEKKO_PS, GEKKO_FP | GEKKO_PS, GEKKO_PS, 0};
    draw *d = p->d;
    uint64_t *reg = p->in->field;
    p->memo[BARRED] = DRAW_FROM(d, barred);
    now.origin = draw_in_ram(d, LOWEST_ADDRESS + 8 * draw_below(d, 0x1000)) & ~7U;
    draw_data(p);
    for (unsigned n = 0; n < 32; n++)
        reg[GEKKO_R0 + n] = n % 4 == 2 ? draw_below(d, 72) : draw_corner(d, 32);
    for (unsigned n = 0; n < USUAL_REGISTERS && !(p->memo[BARRED] & GEKKO_FP); n++) {
        reg[GEKKO_F0 + n] = gekko_draw_float(d, n % 4);
        reg[GEKKO_PS1 + n] = gekko_draw_float(d, true);
        reg[GEKKO_GQR0 + n] = p->memo[BARRED] || !n ? 0 : gekko_draw_gqr(d);
    }
    reg[GEKKO_PC] = now.origin + CODE;
    reg[GEKKO_R0 + BASE] = now.origin + DATA_BYTES / 3;
    reg[GEKKO_R0 + INDEX] = 4 * draw_below(d, 3);
    reg[GEKKO_CR] = (uint32_t)draw_bits(d);
    reg[GEKKO_XER] = draw_bits(d) & (XER_SO | XER_OV | XER_CA | 15);
    reg[GEKKO_CTR] = draw_below(d, 4);
    reg[GEKKO_FPSCR] = p->memo[BARRED] & GEKKO_FP ? 0 : gekko_draw_fpscr(d);
    reg[GEKKO_MSR] = MSR_FP;
    reg[GEKKO_HID2] = HID2_LSQE | HID2_PSE;
    now.cpu = (gekko_cpu){memcpy(now.reg, reg, sizeof now.reg)};
}

static uint32_t read_data(assay_bus *bus, uint32_t address)
{
    (void)bus;
    now.strayed |= address - now.origin >= DATA_BYTES;
    return now.strayed ? 0 : now.data[address - now.origin];
}

/* Whether every later instruction would count as using one of the marked bits. */
static bool spreads(const uint64_t *marks)
{
    uint64_t any = marks[GEKKO_MEMORY];
    for (unsigned reg = 0; reg < GEKKO_F0; reg++)
        any |= marks[reg] & (reg == GEKKO_FPSCR ? ~(FPSCR_FR | FPSCR_FI | FPSCR_FPRF) : UINT32_MAX);
    return any != 0;
}

static bool may_go_on(const gekko_cpu *cpu, const gekko_instruction *is, const uint64_t *before)
{
    const uint64_t *reg = cpu->reg;
    const bool branches = is->form->action == GEKKO_BRANCH;
    return !cpu->unmodelled && !now.strayed && !rule_used(cpu->rules, CPU_DOUBT_SPREADS) &&
           (branches || reg[GEKKO_PC] == before[GEKKO_PC] + 4) &&
           reg[GEKKO_R0 + BASE] - now.origin < DATA_BYTES &&
           reg[GEKKO_R0 + INDEX] == before[GEKKO_R0 + INDEX] &&
           !(cpu->has_undefined && spreads(cpu->undefined)) &&
           !(cpu->has_doubts && spreads(cpu->doubted));
}

/* Runs the instruction, and keeps its effects only if it suits a program. */
static bool try_out(const program_draft *p, const gekko_instruction *is)
{
    uint64_t reg[GEKKO_REGISTERS];
    assay_bus bus = {.storage = suite_bus(p->in).storage, .unlisted = read_data};
    const uint32_t *written = bus.storage->written;
    gekko_cpu cpu = now.cpu;
    cpu.reg = memcpy(reg, now.reg, sizeof reg);
    cpu.bus = &bus;
    now.strayed = false;
    gekko_execute(&cpu, is);
    for (size_t i = 0; i < bus.written_count; i++) read_data(&bus, written[2 * i]);
    if (!may_go_on(&cpu, is, now.reg)) return false;
    for (size_t i = 0; i < bus.written_count; i++)
        now.data[written[2 * i] - now.origin] = (uint8_t)written[2 * i + 1];
    cpu.reg = memcpy(now.reg, reg, sizeof reg);
    cpu.bus = NULL;
    now.cpu = cpu;
    return true;
}

/* Mostly a few, and now and then any, so that a register allocator has to spill. */
static uint32_t draw_gpr(program_draft *p)
{
    const uint32_t choice = draw_below(p->d, 4);
    const uint32_t n =
        choice ? draw_below(p->d, choice == 1 ? 32 : USUAL_REGISTERS) : p->memo[RECENT_GPR];
    return n == BASE || n == INDEX ? p->memo[RECENT_GPR] : n;
}

static uint32_t draw_operand(program_draft *p, const gekko_form *form, gekko_operand operand)
{
    static const uint16_t sprs[] = {1, 1, 8, 9}; /* XER, LR and CTR */
    draw *d = p->d;
    const bool accesses = form->action >= GEKKO_ACCESS && form->action <= GEKKO_ACCESS_QUANTISED;
    if (accesses && (operand == GEKKO_RA0 || operand == GEKKO_RB))
        return operand == GEKKO_RB ? INDEX : BASE;
    if (form->action == GEKKO_ACCESS_MULTIPLE && operand != GEKKO_D) return 28 + draw_below(d, 4);
    if (operand == GEKKO_BI || operand == GEKKO_CRBA)
        return 4 * p->memo[RECENT_FIELD] + draw_below(d, 4);
    switch (gekko_fields[operand].meaning) {
    case GEKKO_GPR:
    case GEKKO_BASE: return draw_gpr(p);
    case GEKKO_FPR: return draw_one_in(d, 3) ? p->memo[RECENT_FPR] : draw_below(d, USUAL_REGISTERS);
    case GEKKO_OFFSET: return (draw_below(d, 32) - 16) & (draw_one_in(d, 8) ? ~0U : ~3U);
    case GEKKO_TARGET: return 8;
    case GEKKO_SPR: return DRAW_FROM(d, sprs);
    default: return gekko_draw_operand(d, operand);
    }
}

static gekko_instruction draw_of_form(program_draft *p, const gekko_form *form)
{
    const uint32_t absolute = 2;
    uint32_t word = form->match | ((uint32_t)draw_bits(p->d) & gekko_options(form) & ~absolute);
    for (unsigned i = 0; i < GEKKO_MOST_OPERANDS && form->operands[i]; i++)
        word |= gekko_encode(form->operands[i], draw_operand(p, form, form->operands[i]));
    return gekko_decode(word);
}

/* Half come from the forms before mfmsr, which compute with integers and flags. */
static const gekko_form *draw_form(program_draft *p)
{
    for (;;) {
        const unsigned index = draw_below(p->d, draw_one_in(p->d, 2) ? GEKKO_mfmsr : GEKKO_FORMS);
        const bool steers = index >= GEKKO_mtmsr && index <= GEKKO_rfi;
        if (!steers && !(gekko_forms[index].traits & p->memo[BARRED])) return &gekko_forms[index];
    }
}

static void put(program_draft *p, const gekko_instruction *is)
{
    const unsigned first = is->form->operands[0];
    if (is->records) p->memo[RECENT_FIELD] = is->form->traits & GEKKO_FP ? 1 : 0;
    if (first == GEKKO_CRFD) p->memo[RECENT_FIELD] = is->operand[0];
    if (first == GEKKO_FD) p->memo[RECENT_FPR] = is->operand[0];
    if (first == GEKKO_RD || first == GEKKO_RA_OUT) p->memo[RECENT_GPR] = is->operand[0];
    for (unsigned shift = 32; shift;) program_code(p, is->word >> (shift -= 8) & 0xFF);
}

/* What a branch skips is plain arithmetic, which a subject that wrongly runs it can survive. */
static unsigned emit(program_draft *p)
{
    const bool branches = p->left > 1 && draw_one_in(p->d, 10);
    const gekko_form *branch = &gekko_forms[draw_one_in(p->d, 8) ? GEKKO_b : GEKKO_bc];
    gekko_instruction is;
    do is = draw_of_form(p, branches ? branch : draw_form(p));
    while (!try_out(p, &is));
    put(p, &is);
    if (now.reg[GEKKO_PC] == p->next) return 1;
    is = draw_of_form(p, &gekko_forms[draw_below(p->d, GEKKO_mullw)]);
    put(p, &is);
    return 2;
}

static uint32_t after(const side *in, uint32_t address)
{
    (void)in;
    return address + 4;
}

/* Two branches to themselves, since a skip may land on the second. */
static unsigned stop(const side *in, uint32_t cells[MOST_STOP_CELLS])
{
    (void)in;
    for (unsigned i = 0; i < 8; i++) cells[i] = i % 4 ? 0 : BRANCH >> 24;
    return 8;
}

const program_style gekko_cpu_programs = {GEKKO_PC, 0, begin, emit, after, stop};
