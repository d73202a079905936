/* The scoreboard, with planted bugs in place of real emulators. */
#include "runner/tests/support.h"

#define SCOREBOARD "$ASSAY_BUILD/runner/scoreboard/scoreboard board"

static void it_counts_each_emulator_and_links_to_its_causes(void **state)
{
    (void)state;
    const ran bugged = shell("assay run gekko.gqr --random 3000 --subject model --subject "
                             "bug:gqr-nan-stores-zero --out board/first");
    shell("assay run gekko.mmu mos6502 --random 100 --out board/second");
    write_file("board/first/package.txt", "one\n1.0<b>\n");
    write_file("board/second/package.txt", "two\n2.0\n");
    const ran r = shell(SCOREBOARD " | tr -s ' '");
    assert_true(bugged.failed > 0);
    assert_has(r.out, formatted(" %lld 0 ", bugged.failed));
    assert_has(r.out, "\nmodel 3 units 3,");
    const char *page = read_file("board/index.html");
    assert_has(page, "<h2>gekko</h2>");
    assert_has(page, "<h2>mos6502</h2>");
    assert_has(page, "one 1.0&lt;b&gt;");
    assert_has(page, "href=\"first/index.html#cause-1-0\"");
    assert_has(page, "href=\"second/index.html#run-1\"");
    assert_has(read_file("board/first/index.html"), "id=\"cause-1-0\"");
    assert_status(shell(SCOREBOARD), 0); /* its own files are no report */
}

static void a_missing_report_is_an_error(void **state)
{
    (void)state;
    assert_has(shell("rm -rf board; " SCOREBOARD).err, "holds no report");
    const ran r = shell("mkdir -p board/cut; echo one 1 > board/cut/package.txt; " SCOREBOARD);
    assert_status(r, 2);
    assert_has(r.err, "board/cut/results.json");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_counts_each_emulator_and_links_to_its_causes),
        cmocka_unit_test(a_missing_report_is_an_error),
    };
    return cmocka_run_group_tests(tests, enter_scratch, leave_scratch);
}
