/* The gekko.cpu model against every published table of console results. */
#include <inttypes.h>

#include "runner/tests/support.h"
#include "suites/gekko/cpu_suite.h"

enum { CODE = 0x1000, DATA = 0x2000, MOST_COLUMNS = 24 };

/* A row of a table, and the case made from it. */
typedef struct {
    const char *table;
    char *names[MOST_COLUMNS], *cells[MOST_COLUMNS];
    unsigned line, wrong;
    uint64_t reg[GEKKO_REGISTERS], result[GEKKO_REGISTERS];
    side in, out;
    trial trial;
    arena memory;
} row;

static const char *text_of(const row *r, const char *column)
{
    for (size_t i = 0; r->names[i]; i++) {
        if (strcmp(r->names[i], column) == 0) return r->cells[i];
    }
    fail_msg("%s has no column %s", r->table, column);
    return "";
}

static uint64_t value(const row *r, const char *column)
{
    return strtoull(text_of(r, column), NULL, 0);
}
static bool has(const row *r, const char *column) { return *text_of(r, column); }

static void run(row *r, uint64_t word)
{
    gekko_place(&r->in, CODE, 4, word, &r->memory);
    r->trial = (trial){&r->memory};
    gekko_cpu_suite.model(&r->in, &r->out, &r->trial);
}

static void check(row *r, unsigned output, uint64_t got, uint64_t want, uint64_t mask)
{
    const uint64_t undefined = r->trial.undefined ? r->trial.undefined[output] : 0;
    if (!(((got ^ want) | undefined) & mask)) return;
    print_error("%s:%u: output %u is %" PRIX64 " (%" PRIX64 " undefined), not %" PRIX64 "\n",
                r->table, r->line, output, got, undefined & mask, want);
    r->wrong++;
}

/* An empty cell is not compared. Bits that the model calls undefined are wrong too. */
static void expect(row *r, unsigned reg, const char *column, uint64_t mask)
{
    if (has(r, column)) check(r, reg, r->result[reg], value(r, column), mask);
}

static void expect_masked(row *r, unsigned reg, const char *column)
{
    expect(r, reg, column, value(r, formatted("%s_mask", column)));
}

static uint64_t stored(const row *r, uint32_t address, uint64_t bytes)
{
    uint64_t all = 0;
    while (bytes--) all = all << 8 | memory_at(r->out.list[OUT_RAM], r->in.list[IN_RAM], address++);
    return all;
}

static void split(char *line, char **cells)
{
    for (size_t i = 0; i < MOST_COLUMNS; i++) cells[i] = strsep(&line, ",");
}

/* `each` returns false for a row that it leaves out. */
static void check_table(const char *name, bool (*each)(row *), unsigned rows, unsigned left_out)
{
    static const uint32_t once[] = {ASSAY_RUN_INSTRUCTIONS, 1, 0};
    char *text = (char *)read_file(outside_vectors(formatted("gekko/%s.csv", name)));
    row r = {name, .line = 1};
    unsigned checked = 0;
    split(strsep(&text, "\n"), r.names);
    for (char *line; (line = strsep(&text, "\n")) && *line; arena_clear(&r.memory)) {
        split(line, r.cells);
        r.line++;
        memset(r.reg, 0, sizeof r.reg);
        r.reg[GEKKO_PC] = CODE;
        r.reg[GEKKO_MSR] = MSR_FP;
        r.reg[GEKKO_HID2] = HID2_LSQE | HID2_PSE;
        r.in = (side){r.reg, {[IN_RUN] = {once, 3}, [IN_RAM] = {once, 0}}};
        r.out = (side){r.result};
        checked += each(&r);
    }
    arena_free(&r.memory);
    assert_int_equal(r.wrong, 0);
    assert_int_equal(checked, rows);
    assert_int_equal(r.line - 1, rows + left_out);
}

/* The instruction with register 3 for its target or data, and 4, 5 and 6 for A, B and C. */
static uint32_t assembled(const char *mnemonic)
{
    static const uint8_t numbers[GEKKO_OPERANDS] = {
        [GEKKO_RD] = 3, [GEKKO_RS] = 3, [GEKKO_FD] = 3, [GEKKO_FS] = 3, [GEKKO_RA0] = 4,
        [GEKKO_FA] = 4, [GEKKO_RB] = 5, [GEKKO_FB] = 5, [GEKKO_FC] = 6};
    const gekko_form *form = gekko_forms;
    while (form < gekko_forms + GEKKO_FORMS - 1 && strcmp(form->mnemonic, mnemonic) != 0) form++;
    assert_string_equal(form->mnemonic, mnemonic);
    uint32_t word = form->match;
    for (size_t i = 0; i < GEKKO_MOST_OPERANDS; i++)
        word |= gekko_encode(form->operands[i], numbers[form->operands[i]]);
    return word;
}

static bool wii_int(row *r)
{
    r->reg[GEKKO_R0 + 4] = value(r, "r4");
    r->reg[GEKKO_R0 + 5] = value(r, "r5");
    r->reg[GEKKO_XER] = value(r, "xer_in");
    run(r, value(r, "insn"));
    expect(r, GEKKO_R0 + 3, "r3", UINT64_MAX);
    expect(r, GEKKO_XER, "xer", UINT64_MAX);
    expect(r, GEKKO_CR, "cr", UINT64_MAX);
    return true;
}

static bool wii_fp(row *r)
{
    for (unsigned i = 4; i <= 6; i++) r->reg[GEKKO_F0 + i] = value(r, formatted("f%u", i));
    r->reg[GEKKO_FPSCR] = value(r, "fpscr_in");
    run(r, value(r, "insn"));
    expect(r, GEKKO_F0 + 3, "f3", UINT64_MAX);
    expect(r, GEKKO_FPSCR, "fpscr", UINT64_MAX);
    if (has(r, "cr1")) check(r, GEKKO_CR, r->result[GEKKO_CR], value(r, "cr1") << 24, 0x0F000000);
    return true;
}

static bool wii_cr(row *r)
{
    r->reg[GEKKO_CR] = value(r, "cr_in");
    run(r, value(r, "insn"));
    expect(r, GEKKO_CR, "cr", UINT64_MAX);
    return true;
}

/* Loads the registers that the word's fields d, a, b and c number, and returns d. */
static unsigned load_fields(row *r, unsigned bank, const char *const columns[4])
{
    const uint64_t word = value(r, "insn");
    for (unsigned i = 0; i < 4 && columns[i]; i++)
        r->reg[bank + (word >> (21 - 5 * i) & 31)] = value(r, columns[i]);
    return word >> 21 & 31;
}

static void run_with_status(row *r, unsigned status, const char *column)
{
    r->reg[status] = value(r, formatted("%s_in", column));
    r->reg[GEKKO_CR] = value(r, "cr_in");
    run(r, value(r, "insn"));
    expect_masked(r, status, column);
    expect_masked(r, GEKKO_CR, "cr");
}

static bool espresso_int(row *r)
{
    load_fields(r, GEKKO_R0, (const char *[]){"gpr_d_in", "gpr_a_in", "gpr_b_in", NULL});
    run_with_status(r, GEKKO_XER, "xer");
    if (has(r, "dest")) expect_masked(r, GEKKO_R0 + (unsigned)value(r, "dest"), "result");
    return true;
}

static bool espresso_fp(row *r)
{
    const unsigned d = load_fields(r, GEKKO_F0, (const char *[]){"d_in", "a", "b", "c"});
    run_with_status(r, GEKKO_FPSCR, "fpscr");
    expect_masked(r, GEKKO_F0 + d, "d");
    return true;
}

static bool espresso_ps(row *r)
{
    const unsigned d =
        load_fields(r, GEKKO_F0, (const char *[]){"d_ps0_in", "a_ps0", "b_ps0", "c_ps0"});
    load_fields(r, GEKKO_PS1, (const char *[]){"d_ps1_in", "a_ps1", "b_ps1", "c_ps1"});
    run_with_status(r, GEKKO_FPSCR, "fpscr");
    expect_masked(r, GEKKO_F0 + d, "ps0");
    expect_masked(r, GEKKO_PS1 + d, "ps1");
    return true;
}

/* Runs a load from `mem`, or a store that must give it. Returns whether it was a load. */
static bool run_access(row *r, uint32_t word, unsigned bytes)
{
    const bool loads = !has(r, "mem_mask");
    r->reg[GEKKO_R0 + 4] = DATA;
    gekko_place(&r->in, DATA, bytes, loads ? value(r, "mem") : ~value(r, "mem"), &r->memory);
    run(r, word);
    if (!loads)
        check(r, GEKKO_MEMORY, stored(r, DATA, bytes), value(r, "mem"), value(r, "mem_mask"));
    return loads;
}

static bool espresso_psq(row *r)
{
    const uint32_t word = assembled(text_of(r, "mnemonic"));
    const gekko_operand w = gekko_decode(word).form->operands[3];
    r->reg[GEKKO_GQR0] = value(r, "gqr");
    r->reg[GEKKO_F0 + 3] = has(r, "mem_mask") ? value(r, "ps0") : 0;
    r->reg[GEKKO_PS1 + 3] = has(r, "mem_mask") ? value(r, "ps1") : 0;
    if (run_access(r, word | gekko_encode(w, (uint32_t)value(r, "w")),
                   (unsigned)value(r, "bytes"))) {
        expect_masked(r, GEKKO_F0 + 3, "ps0");
        expect_masked(r, GEKKO_PS1 + 3, "ps1");
    }
    return true;
}

static bool espresso_single_ldst(row *r)
{
    r->reg[GEKKO_F0 + 3] = has(r, "mem_mask") ? value(r, "fpr") : 0;
    if (run_access(r, assembled(text_of(r, "mnemonic")), 4)) expect_masked(r, GEKKO_F0 + 3, "fpr");
    return true;
}

static bool espresso_string(row *r)
{
    const gekko_instruction in = gekko_decode((uint32_t)value(r, "insn"));
    const bool stores = *text_of(r, "mnemonic") == 's', indexed = in.form->operands[2] == GEKKO_RB;
    const uint32_t count = (uint32_t)value(r, "count"),
                   address = DATA + (uint32_t)value(r, "ea_mod4");
    uint64_t bytes[32], words[8];
    char *regs = (char *)text_of(r, "regs");
    for (size_t i = 0; i < count; i++) {
        bytes[i] = strtoul(formatted("%.2s", text_of(r, "mem") + 2 + 2 * i), NULL, 16);
        gekko_place(&r->in, address + (uint32_t)i, 1, stores ? 0xEE : bytes[i], &r->memory);
    }
    for (uint32_t i = 0; 4 * i < count; i++) {
        words[i] = strtoull(regs, &regs, 16);
        r->reg[GEKKO_R0 + (value(r, "first_reg") + i) % 32] = stores ? words[i] : UINT32_MAX;
    }
    r->reg[GEKKO_R0 + in.operand[indexed ? 2 : 1]] = address;
    r->reg[GEKKO_XER] = indexed ? count : 0;
    run(r, in.word);
    check(r, GEKKO_MEMORY, r->out.list[OUT_RAM].count / 2, stores ? count : 0, UINT64_MAX);
    for (uint32_t i = 0; i < count; i++) {
        const unsigned reg = GEKKO_R0 + (in.operand[0] + i / 4) % 32;
        check(r, GEKKO_MEMORY, stored(r, address + i, 1), bytes[i], UINT64_MAX);
        check(r, reg, r->result[reg], words[i / 4], UINT64_MAX);
    }
    return true;
}

static bool hwtests_fp(row *r)
{
    for (unsigned i = 0; i < 3; i++) {
        r->reg[GEKKO_F0 + 4 + i] = r->reg[GEKKO_PS1 + 4 + i] = value(r, formatted("%c", 'a' + i));
    }
    r->reg[GEKKO_FPSCR] = value(r, "fpscr_in");
    run(r, assembled(text_of(r, "mnemonic")));
    expect(r, GEKKO_F0 + 3, "d", UINT64_MAX);
    if (has(r, "fprf"))
        check(r, GEKKO_FPSCR, r->result[GEKKO_FPSCR], value(r, "fprf") << 12, FPSCR_FPRF);
    if (strcmp(text_of(r, "test"), "nan") != 0) return true;
    run(r, assembled(formatted("ps_%s", text_of(r, "mnemonic") + 1)));
    expect(r, GEKKO_F0 + 3, "d", UINT64_MAX);
    expect(r, GEKKO_PS1 + 3, "d", UINT64_MAX);
    return true;
}

static void expect_in_mode(row *r, const char *mnemonic, uint64_t fpscr, const char *column)
{
    r->reg[GEKKO_FPSCR] = fpscr;
    run(r, assembled(mnemonic));
    expect(r, GEKKO_F0 + 3, column, UINT64_MAX);
}

static bool hwtests_ps_move(row *r)
{
    r->reg[GEKKO_F0 + 4] = r->reg[GEKKO_F0 + 5] = value(r, "input");
    for (unsigned mode = 0; mode < 4; mode++) {
        expect_in_mode(r, "ps_merge00", mode, formatted("to_ps0_rn%u", mode));
        expect(r, GEKKO_PS1 + 3, "to_ps1", UINT64_MAX);
    }
    expect_in_mode(r, "ps_res", 0, "res_ps0_ni0");
    expect_in_mode(r, "ps_res", FPSCR_NI, "res_ps0_ni1");
    expect_in_mode(r, "ps_rsqrte", 0, "rsqrte_ps0");
    return true;
}

/* The rows of the dumps that do not agree with the published constants are slips of the pen. */
static bool fres_dump(row *r)
{
    const char *noted = text_of(r, "flags_noted");
    const uint32_t flags = (strstr(noted, "FI") ? FPSCR_FI : 0) |
                           (strstr(noted, "OX") ? FPSCR_OX : 0) |
                           (strstr(noted, "UX") ? FPSCR_UX : 0);
    if (!value(r, "agrees")) return false;
    r->reg[GEKKO_F0 + 5] = gekko_widen((uint32_t)value(r, "input"));
    run(r, assembled("fres"));
    check(r, GEKKO_F0 + 3, r->result[GEKKO_F0 + 3], gekko_widen((uint32_t)value(r, "output")),
          UINT64_MAX);
    check(r, GEKKO_FPSCR, r->result[GEKKO_FPSCR], flags, flags);
    return true;
}

static bool frsqrte_dump(row *r)
{
    if (!value(r, "agrees")) return false;
    r->reg[GEKKO_F0 + 5] = value(r, "input");
    expect_in_mode(r, "frsqrte", 0, "output");
    return true;
}

/* Two steps along a line give its base and its slope. */
static bool estimate_tables(row *r)
{
    const uint64_t index = value(r, "index"), half = UINT64_C(0x3FE0000000000000);
    for (uint64_t step = 0; step <= 2; step += 2) {
        const uint64_t reciprocal = 1024 * value(r, "fres_base") - step * value(r, "fres_slope");
        const uint64_t root = 2048 * value(r, "frsqrte_base") - step * value(r, "frsqrte_slope");
        r->reg[GEKKO_F0 + 5] = DOUBLE_ONE + (index << 47) + (step << 37);
        run(r, assembled("fres"));
        check(r, GEKKO_F0 + 3, r->result[GEKKO_F0 + 3], half + (reciprocal << 28), UINT64_MAX);
        r->reg[GEKKO_F0 + 5] = DOUBLE_ONE + (index << 48) + (step << 37);
        run(r, assembled("frsqrte"));
        check(r, GEKKO_F0 + 3, r->result[GEKKO_F0 + 3], half + (root << 26), UINT64_MAX);
    }
    return true;
}

/* Leaves out the registers that the unit lacks. */
static bool gekko_spr_readback(row *r)
{
    static const uint32_t twice[] = {ASSAY_RUN_INSTRUCTIONS, 2, 0};
    const uint32_t number = (uint32_t)value(r, "spr"), field = gekko_encode(GEKKO_SPRN, number);
    if (!gekko_special_register(number)) return false;
    r->reg[GEKKO_R0 + 3] = value(r, "written");
    r->in.list[IN_RUN].word = twice;
    gekko_place(&r->in, CODE + 4, 4, assembled("mfspr") | field, &r->memory);
    run(r, assembled("mtspr") | field);
    expect(r, GEKKO_R0 + 3, "read", UINT64_MAX);
    return true;
}

#define TABLES(TABLE)                  \
    TABLE(wii_int, 2252, 0)            \
    TABLE(wii_fp, 2598, 0)             \
    TABLE(wii_cr, 8192, 0)             \
    TABLE(espresso_int, 467, 0)        \
    TABLE(espresso_fp, 563, 0)         \
    TABLE(espresso_ps, 522, 0)         \
    TABLE(espresso_psq, 63, 0)         \
    TABLE(espresso_single_ldst, 31, 0) \
    TABLE(espresso_string, 10, 0)      \
    TABLE(hwtests_fp, 397, 0)          \
    TABLE(hwtests_ps_move, 106, 0)     \
    TABLE(fres_dump, 605, 6)           \
    TABLE(frsqrte_dump, 363, 5)        \
    TABLE(estimate_tables, 32, 0)      \
    TABLE(gekko_spr_readback, 12, 24)

#define DEFINE(name, rows, left_out)              \
    static void name##_passes(void **state)       \
    {                                             \
        (void)state;                              \
        check_table(#name, name, rows, left_out); \
    }
TABLES(DEFINE)

int main(void)
{
#define LIST(name, rows, left_out) cmocka_unit_test(name##_passes),
    const struct CMUnitTest tests[] = {TABLES(LIST)};
    return cmocka_run_group_tests(tests, enter_scratch, leave_scratch);
}
