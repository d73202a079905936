/* gekko.cpu: random programs. The model runs each instruction as it is drawn, and one that raises
 * an exception, strays from the data or would spread a doubt is drawn again. */
#include "suites/gekko/cpu_suite.h"

enum { LOWEST_ADDRESS = 0x4000, DATA_BYTES = 48, CODE = 0x100 };
/* r1 points at the data and r2 is an index. Only the update forms change r1, and nothing r2. */
enum { BASE = 1, INDEX = 2, USUAL_REGISTERS = 8 };
/* In program_draft.memo: what was last written, and the traits that this program goes without. */
enum { RECENT_GPR, RECENT_FPR, RECENT_FIELD, BARRED };

#define BRANCH 0x48000000U

/* Where the bits of a word come from. One word of each kind is drawn, and a form's masks pick from
 * them: a branch on each operand would cost the host more than the unused draws do. */
enum { ANY_BITS, GPRS, FPRS, CORNER, OFFSET, RECENT_FLAG, KINDS };

typedef struct {
    uint32_t fixed, mask[KINDS];
    gekko_operand other; /* one that is drawn by itself */
} recipe;

/* The forms that a program draws from. */
typedef struct {
    uint32_t count;
    uint8_t form[4 * GEKKO_FORMS];
} deck;

/* Half of the programs keep to integers, so that a fault in FPSCR does not hide all others, and
 * only a quarter need paired singles. */
static const uint32_t barred[] = {GEKKO_FP | GEKKO_PS, GEKKO_FP | GEKKO_PS, GEKKO_PS, 0};
static deck decks[COUNT_OF(barred)];
static recipe recipes[GEKKO_FORMS];

static void add_operand(recipe *r, const gekko_form *form, gekko_operand operand)
{
    const gekko_field *field = &gekko_fields[operand];
    const uint32_t all = gekko_encode(operand, UINT32_MAX);
    const bool accesses = form->action >= GEKKO_ACCESS && form->action <= GEKKO_ACCESS_QUANTISED;
    if (accesses && (operand == GEKKO_RA0 || operand == GEKKO_RB)) {
        r->fixed |= gekko_encode(operand, operand == GEKKO_RB ? INDEX : BASE);
    } else if (form->action == GEKKO_ACCESS_MULTIPLE && operand != GEKKO_D) {
        r->fixed |= gekko_encode(operand, 28);
        r->mask[ANY_BITS] |= all;
    } else if (field->meaning == GEKKO_TARGET) {
        r->fixed |= gekko_encode(operand, 8);
    } else if (operand == GEKKO_BI || operand == GEKKO_CRBA) {
        r->mask[RECENT_FLAG] |= all;
    } else if (field->meaning >= GEKKO_GPR && field->meaning <= GEKKO_FPR) {
        r->mask[field->meaning == GEKKO_FPR ? FPRS : GPRS] |= all;
    } else if (field->meaning == GEKKO_OFFSET || field->bits == 16) {
        r->mask[field->meaning == GEKKO_OFFSET ? OFFSET : CORNER] |= all;
    } else if (field->bits >= 8 || operand == GEKKO_BO) {
        r->other = operand;
    } else {
        r->mask[ANY_BITS] |= all;
    }
}

/* The forms before mfmsr, which compute with integers and flags, come four times as often. */
static void prepare_forms(void)
{
    const uint32_t absolute = 2;
    for (unsigned index = 0; index < GEKKO_FORMS; index++) {
        const gekko_form *form = &gekko_forms[index];
        recipes[index] = (recipe){form->match, {[ANY_BITS] = gekko_options(form) & ~absolute}};
        for (unsigned i = 0; i < GEKKO_MOST_OPERANDS && form->operands[i]; i++)
            add_operand(&recipes[index], form, form->operands[i]);
        const bool steers = index >= GEKKO_mtmsr && index <= GEKKO_rfi;
        for (unsigned copies = steers ? 0 : index < GEKKO_mfmsr ? 4 : 1; copies; copies--) {
            for (unsigned k = 0; k < COUNT_OF(barred); k++) {
                if (!(form->traits & barred[k])) decks[k].form[decks[k].count++] = (uint8_t)index;
            }
        }
    }
}

/* The state after the code so far. One program is drawn at a time. */
static struct {
    gekko_cpu cpu;
    assay_bus bus;
    const deck *forms;
    uint64_t reg[GEKKO_REGISTERS];
    uint32_t origin;
    uint32_t data[DATA_BYTES];
    bool strayed;
} now;

static void draw_data(program_draft *p)
{
    for (uint32_t at = 0; at < DATA_BYTES; at += 8) {
        const bool is_float = !(p->memo[BARRED] & GEKKO_FP) && draw_one_in(p->d, 2);
        const uint64_t high = draw_corner(p->d, 32) << 32;
        const uint64_t value =
            is_float ? gekko_draw_float(p->d, false) : high | draw_corner(p->d, 32);
        for (uint32_t i = 0; i < 8; i++) now.data[at + i] = value >> (56 - 8 * i) & 0xFF;
    }
    program_data_cells(p, now.origin, now.data, DATA_BYTES);
}

static uint32_t read_data(assay_bus *bus, uint32_t address)
{
    (void)bus;
    now.strayed |= address - now.origin >= DATA_BYTES;
    return now.strayed ? 0 : now.data[address - now.origin];
}

static void begin(program_draft *p)
{
    draw *d = p->d;
    uint64_t *reg = p->in->field;
    const uint32_t kind = draw_below(d, COUNT_OF(barred));
    if (!decks[kind].count) prepare_forms();
    p->memo[BARRED] = barred[kind];
    now.forms = &decks[kind];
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
    now.bus = (assay_bus){.storage = suite_bus(p->in).storage, .unlisted = read_data};
    now.cpu = (gekko_cpu){memcpy(now.reg, reg, sizeof now.reg), &now.bus};
}

/* All that one instruction may change of a state that suits a program. The whole is too large to
 * copy for each. */
typedef struct {
    uint64_t low[GEKKO_R0 + 32]; /* past INDEX, only for a string */
    uint64_t special[GEKKO_MSR - GEKKO_CR];
    uint64_t gpr, ps0, ps1; /* of the first operand */
    uint64_t undefined[3], doubted[3];
    gekko_reservation reservation;
} snapshot;

static void save_marks(uint64_t saved[3], const gekko_marks *marks, uint32_t first)
{
    saved[0] = marks->of[GEKKO_FPSCR];
    saved[1] = marks->of[GEKKO_F0 + first];
    saved[2] = marks->of[GEKKO_PS1 + first];
}

static void restore_marks(const uint64_t saved[3], gekko_marks *marks, uint32_t first)
{
    if (marks->spread) memset(marks->of, 0, GEKKO_F0 * sizeof *marks->of);
    marks->spread = false;
    marks->of[GEKKO_MEMORY] = 0;
    marks->of[GEKKO_FPSCR] = saved[0];
    marks->of[GEKKO_F0 + first] = saved[1];
    marks->of[GEKKO_PS1 + first] = saved[2];
}

static bool is_string(const gekko_instruction *is)
{
    return is->form->action == GEKKO_ACCESS_MULTIPLE || is->form->action == GEKKO_ACCESS_STRING;
}

static void save(snapshot *s, const gekko_instruction *is)
{
    const uint32_t first = is->operand[0] % 32;
    memcpy(s->low, now.reg, (GEKKO_R0 + INDEX + 1) * sizeof *s->low);
    if (is_string(is)) memcpy(s->low, now.reg, sizeof s->low);
    memcpy(s->special, now.reg + GEKKO_CR, sizeof s->special);
    s->gpr = now.reg[GEKKO_R0 + first];
    s->ps0 = now.reg[GEKKO_F0 + first];
    s->ps1 = now.reg[GEKKO_PS1 + first];
    save_marks(s->undefined, &now.cpu.undefined, first);
    save_marks(s->doubted, &now.cpu.doubted, first);
    s->reservation = now.cpu.reservation;
}

static void restore(const snapshot *s, const gekko_instruction *is)
{
    const uint32_t first = is->operand[0] % 32;
    memcpy(now.reg, s->low,
           is_string(is) ? sizeof s->low : (GEKKO_R0 + INDEX + 1) * sizeof *s->low);
    memcpy(now.reg + GEKKO_CR, s->special, sizeof s->special);
    now.reg[GEKKO_R0 + first] = s->gpr;
    now.reg[GEKKO_F0 + first] = s->ps0;
    now.reg[GEKKO_PS1 + first] = s->ps1;
    restore_marks(s->undefined, &now.cpu.undefined, first);
    restore_marks(s->doubted, &now.cpu.doubted, first);
    now.cpu.reservation = s->reservation;
    now.cpu.rules = (rule_set){0};
    now.cpu.unmodelled = now.strayed = false;
}

static bool may_go_on(const gekko_cpu *cpu, const gekko_instruction *is, const uint64_t *before)
{
    const uint64_t *reg = cpu->reg;
    return !cpu->unmodelled && !now.strayed && !rule_used(cpu->rules, CPU_DOUBT_SPREADS) &&
           (reg[GEKKO_PC] == before[GEKKO_PC] + 4 || is->form->action == GEKKO_BRANCH) &&
           reg[GEKKO_R0 + BASE] - now.origin < DATA_BYTES &&
           reg[GEKKO_R0 + INDEX] == before[GEKKO_R0 + INDEX] &&
           !gekko_marks_spread(&cpu->undefined) && !gekko_marks_spread(&cpu->doubted);
}

/* Runs the instruction, and keeps its effects only if it suits a program. */
static bool try_out(const gekko_instruction *is)
{
    const uint32_t *written = now.bus.storage->written;
    snapshot before;
    save(&before, is);
    now.bus.accesses = now.bus.written_count = 0;
    gekko_execute(&now.cpu, is);
    for (size_t i = 0; i < now.bus.written_count; i++) read_data(&now.bus, written[2 * i]);
    if (!may_go_on(&now.cpu, is, before.low)) {
        restore(&before, is);
        return false;
    }
    for (size_t i = 0; i < now.bus.written_count; i++)
        now.data[written[2 * i] - now.origin] = written[2 * i + 1];
    return true;
}

/* The lowest bit of each field that names a register. All four are drawn at once. */
#define FIELDS 0x00210840U

static uint32_t with_recent(uint32_t numbers, uint32_t where, uint32_t recent)
{
    return numbers ^ ((numbers ^ recent * FIELDS) & (where & FIELDS) * 31);
}

/* Mostly a few, and now and then any, so that a register allocator has to spill. One in four is the
 * recent one, as are those that would be BASE or INDEX. */
static uint32_t gprs_from(uint32_t bits, uint32_t choices, uint32_t recent)
{
    const uint32_t any = choices & choices >> 1 & FIELDS;
    const uint32_t n = bits & (FIELDS * (USUAL_REGISTERS - 1) | any * 31);
    const uint32_t is_1_or_2 = (n ^ n >> 1) & ~(n >> 2 | n >> 3 | n >> 4);
    return with_recent(n, ~(choices | choices >> 1) | is_1_or_2, recent);
}

/* Three in eight are the recent one. */
static uint32_t fprs_from(uint32_t bits, uint32_t choices, uint32_t recent)
{
    return with_recent(bits & FIELDS * (USUAL_REGISTERS - 1),
                       choices & (choices >> 1 | choices >> 2), recent);
}

static gekko_instruction draw_of_form(program_draft *p, gekko_form_index form)
{
    static const uint16_t sprs[] = {1, 1, 8, 9}; /* XER, LR and CTR */
    const recipe *r = &recipes[form];
    const uint64_t drawn = draw_bits(p->d);
    const uint32_t bits = (uint32_t)drawn, choices = (uint32_t)(drawn >> 32);
    const uint32_t words[KINDS] = {[ANY_BITS] = bits,
                                   [GPRS] = gprs_from(bits, choices, p->memo[RECENT_GPR]),
                                   [FPRS] = fprs_from(bits, choices, p->memo[RECENT_FPR]),
                                   [CORNER] = (uint32_t)draw_corner(p->d, 16),
                                   [OFFSET] = (bits % 32 - 16) & (choices % 8 ? ~3U : ~0U),
                                   [RECENT_FLAG] = p->memo[RECENT_FIELD] << 18 | (bits & 3 << 16)};
    uint32_t word = r->fixed;
    for (unsigned kind = 0; kind < KINDS; kind++) word |= words[kind] & r->mask[kind];
    if (r->other == GEKKO_SPRN) {
        word |= gekko_encode(r->other, DRAW_FROM(p->d, sprs));
    } else if (r->other) {
        word |= gekko_encode(r->other, gekko_draw_operand(p->d, r->other));
    }
    return gekko_decode_as(form, word);
}

/* Sets *memo if `changes`. */
static void remember(uint32_t *memo, bool changes, uint32_t value)
{
    *memo ^= (*memo ^ value) & (0U - changes);
}

static void put(program_draft *p, const gekko_instruction *is)
{
    const unsigned first = is->form->operands[0];
    remember(&p->memo[RECENT_FIELD], is->records, (is->form->traits & GEKKO_FP) != 0);
    remember(&p->memo[RECENT_FIELD], first == GEKKO_CRFD, is->operand[0]);
    remember(&p->memo[RECENT_FPR], first == GEKKO_FD, is->operand[0]);
    remember(&p->memo[RECENT_GPR], (first == GEKKO_RD) | (first == GEKKO_RA_OUT), is->operand[0]);
    const uint32_t bytes[] = {is->word >> 24, is->word >> 16 & 0xFF, is->word >> 8 & 0xFF,
                              is->word & 0xFF};
    program_code_cells(p, bytes, 4);
}

/* What a branch skips is plain arithmetic, which a subject that wrongly runs it can survive. */
static unsigned emit(program_draft *p)
{
    const uint32_t choice = draw_below(p->d, 80);
    const bool branches = (p->left > 1) & (choice < 8);
    for (;;) {
        const unsigned forms[2] = {now.forms->form[draw_below(p->d, now.forms->count)],
                                   choice ? GEKKO_bc : GEKKO_b};
        const gekko_instruction is = draw_of_form(p, forms[branches]);
        if (!try_out(&is)) continue;
        put(p, &is);
        if (now.reg[GEKKO_PC] == p->next) return 1;
        const gekko_instruction skipped = draw_of_form(p, draw_below(p->d, GEKKO_mullw));
        put(p, &skipped);
        return 2;
    }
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
