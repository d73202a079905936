/* The reader of what DolphinPPCTests prints. */
#include "runner/tests/support.h"
#include "suites/gekko/cpu_suite.h"
#include "vectors/reader.h"

#define CAPTURE "gekko/instruction_tests_console.txt"
enum { LINES = 14716, MISLEADING = 1152 + 520 };

#define ADD                                                                              \
    "ADD      :: rD 0x00000003 | rA 0x00000001 | rB 0x00000002 | XER: 0x00000000 | CR: " \
    "0x00000000\n"
#define BIT "     Bit 3 ::  crA 0x00000001 | crB 0x00000000 | CR: 0x81000000\n"

static void open_file(reader *r, const char *path, arena *memory)
{
    layout *unit = arena_take(memory, sizeof *unit);
    problem why;
    layout_init(unit, &gekko_cpu_suite.is, suite_fields(&gekko_cpu_suite), memory);
    const vector_file *file = arena_copy(memory, &(vector_file){path}, sizeof *file);
    if (!reader_open(r, file, unit, &(read_options){0}, &why)) fail_msg("%s", why.text);
}

static test_case next_case(reader *r, arena *memory)
{
    test_case c;
    problem why;
    if (!reader_read(r, &c, memory, &why)) fail_msg("%s", why.text);
    return c;
}

static void the_model_passes_all_but_the_errata(void **state)
{
    (void)state;
    const ran r = shell("assay run --vectors '%s'", outside_vectors(CAPTURE));
    assert_status(r, 0);
    assert_int_equal(r.passed + r.disputed, LINES);
    assert_has(r.out, "assembled its rotates with register numbers");
    assert_has(r.out, "evidence: silicon");
    assert_all_pass(
        shell("grep -Ev '^(RLW|SRAWI)' '%s' > usable.txt && assay run --vectors usable.txt",
              outside_vectors(CAPTURE)),
        LINES - MISLEADING);
}

static void a_bom_crlf_and_gzip_change_nothing(void **state)
{
    (void)state;
    assert_all_pass(
        shell("mkdir saved && { printf '\\357\\273\\277'; grep -Ev '^(RLW|SRAWI)' '%s' | tail -n "
              "+2 | "
              "sed 's/$/\\r/'; } | gzip > saved/wii.txt.gz && assay run --vectors saved",
              outside_vectors(CAPTURE)),
        LINES - MISLEADING);
}

/* wii_fp.csv has the exact operands, from the program's source. Of the NaNs that the reader tells
 * apart by their effects, only those without any may be of the other kind. */
static void operands_are_those_of_the_programs_source(void **state)
{
    char *rows = (char *)read_file(outside_vectors("gekko/wii_fp.csv"));
    arena memory = {0};
    reader r;
    unsigned count = 0;
    (void)state;
    assert_status(
        shell("grep -E '^F[A-Z.]+ .*frA' '%s' | tail -n +3 > floats.txt", outside_vectors(CAPTURE)),
        0);
    open_file(&r, "floats.txt", &memory);
    strsep(&rows, "\n");
    for (char *row; (row = strsep(&rows, "\n")) && *row; count++) {
        const test_case c = next_case(&r, &memory);
        uint64_t cell[7];
        unsigned nans = 0, unlike = 0;
        for (size_t i = 0; i < COUNT_OF(cell); i++) cell[i] = strtoull(strsep(&row, ","), NULL, 0);
        assert_int_equal(gekko_word_at(&c.in, c.in.field[GEKKO_PC]), cell[2]);
        assert_null(c.erratum);
        for (size_t i = 4; i <= 6; i++) {
            const uint64_t got = c.in.field[GEKKO_F0 + i];
            if (!gekko_is_nan(cell[i]) || !gekko_is_nan(got)) assert_int_equal(got, cell[i]);
            nans += gekko_is_nan(got);
            unlike += got != cell[i];
        }
        assert_true(!unlike || nans > 1 || gekko_form_of((uint32_t)cell[2]) == GEKKO_fsel);
    }
    assert_int_equal(count, 2598);
    reader_close(&r);
    arena_free(&memory);
}

static void a_part_finds_the_heading_that_it_is_under(void **state)
{
    enum { UNDER_EACH = 3000 };
    arena memory = {0};
    problem why;
    reader r;
    (void)state;
    FILE *file = fopen("long.txt", "w");
    for (int i = 0; i < 2 * UNDER_EACH; i++)
        fputs(i == 0 ? "CROR\n" BIT : i == UNDER_EACH ? "CRXOR\n" BIT : BIT, file);
    const uint64_t size = (uint64_t)ftell(file);
    fclose(file);
    open_file(&r, "long.txt", &memory);
    for (uint64_t eighths = 7; eighths < 8; eighths -= 2) {
        assert_true(reader_guess(&r, size * eighths / 8, &why));
        assert_in_range(r.next, size * eighths / 8, size * eighths / 8 + strlen(BIT) - 1);
        const test_case c = next_case(&r, &memory);
        assert_int_equal(gekko_cpu_suite.group(&c.in), eighths > 4 ? GEKKO_crxor : GEKKO_cror);
    }
    assert_true(reader_resume(&r, size - strlen(BIT), &why));
    const test_case last = next_case(&r, &memory);
    assert_int_equal(gekko_cpu_suite.group(&last.in), GEKKO_crxor);
    assert_true(r.next == READER_END);
    reader_close(&r);
    arena_free(&memory);
}

static void a_wrong_value_fails_and_an_unknown_operand_is_disputed(void **state)
{
    (void)state;
    write_file(
        "t.txt", ADD
        "ADD. :: rD 0x00000003 | rA 0x00000001 | rB 0x00000002 | XER: 0x00000000 | CR: 0x00000000\n"
        "FABS :: frD 0x3FF199999999999B | frA 1.100000e+00 | FPSCR: 0x00000000 | CR: 0x00000000\n");
    const ran r = shell("assay run --vectors t.txt");
    assert_true(r.passed == 1 && r.failed == 1 && r.disputed == 1);
    assert_has(r.out, "seven digits");
}

static void bad_lines_are_named(void **state)
{
    static const char *const bad[][2] = {
        {"FROB :: rD 0x00000003 | CR: 0x00000000", "\"FROB\" is no instruction"},
        {"ADD :: rD 0x00000003 | rA 0x00000001 | XER: 0x00000000 | CR: 0x00000000", "the field rB"},
        {"NEG :: rD 0x00000000 | rA 0x00000000 | XER: 0x00000000 | CR: 0x000",
         "not 0x and 8 digits"},
        {"NEG (VE) :: rD 0x00000000", "cannot follow neg"},
        {"FABS :: frA one", "\"one\" is not a number"},
        {"rD 0x00000003 | rA 0x00000001", "no \"::\""},
        {BIT, "no heading such as CRAND"}};
    (void)state;
    for (size_t i = 0; i < COUNT_OF(bad); i++) {
        write_file("t.txt", formatted("ADD Variants\n" ADD "\n%s", bad[i][0]));
        const ran r = shell("assay run --vectors t.txt");
        assert_status(r, 2);
        assert_has(r.err, "t.txt:4: ");
        assert_has(r.err, bad[i][1]);
    }
    assert_has(shell("assay run mos6502 --vectors t.txt").err, "gekko.cpu");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_model_passes_all_but_the_errata),
        cmocka_unit_test(a_bom_crlf_and_gzip_change_nothing),
        cmocka_unit_test(operands_are_those_of_the_programs_source),
        cmocka_unit_test(a_part_finds_the_heading_that_it_is_under),
        cmocka_unit_test(a_wrong_value_fails_and_an_unknown_operand_is_disputed),
        cmocka_unit_test(bad_lines_are_named),
    };
    return cmocka_run_group_tests(tests, enter_scratch, leave_scratch);
}
