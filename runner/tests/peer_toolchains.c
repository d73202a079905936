/* Adapters from other compilers, on other machines and under other tools. */
#include "runner/tests/support.h"
#include "suites/suite.h"

#define INCLUDES "-I$ASSAY_SOURCE -I$ASSAY_SOURCE/include "
#define CPU_SOURCES "$ASSAY_SOURCE/runner/tests/subject_cpu.c $ASSAY_SOURCE/models/mos6502/*.c"
#define HABITS_SOURCE "$ASSAY_SOURCE/runner/tests/subject_habits.c"

static void the_headers_are_plain_c99_and_cpp11(void **state)
{
    static const char *const compilers[] = {"gcc -std=c99",
                                            "clang -std=c99",
                                            "x86_64-w64-mingw32-gcc -std=c99",
                                            "g++ -x c++ -std=c++11",
                                            "clang++ -x c++ -std=c++11",
                                            "x86_64-w64-mingw32-g++ -x c++ -std=c++11"};
    (void)state;
    assert_status(shell("(for h in $ASSAY_SOURCE/include/assay/*.h; do echo \"#include "
                        "<assay/${h##*/}>\"; done; "
                        "echo 'static void one(assay_gekko_gqr *c) { c->out = c->value; }'; "
                        "echo 'ASSAY_BATCH(all, assay_gekko_gqr, one)'; "
                        "echo 'static void setup(assay_adapter *a) { assay_gekko_gqr_offer(a, "
                        "one)->batch = all; }'; "
                        "echo 'ASSAY_MAIN(setup)') > all.c"),
                  0);
    for (size_t i = 0; i < COUNT_OF(compilers); i++) {
        assert_status(shell("%s -pedantic -Wall -Wextra -Wconversion -Wshadow -Werror -O2 " INCLUDES
                            "all.c -o all",
                            compilers[i]),
                      0);
    }
}

static void a_32_bit_big_endian_adapter_runs_under_qemu(void **state)
{
    (void)state;
    assert_status(shell("powerpc-linux-gnu-gcc -O1 -static " INCLUDES CPU_SOURCES " -o cpu && "
                        "powerpc-linux-gnu-gcc -O1 -static " INCLUDES HABITS_SOURCE " -o habits"),
                  0);
    assert_all_pass(shell("HABITS=pins assay run --random 5000 --subject 'exec:qemu-ppc ./cpu'"),
                    5000);
    assert_all_pass(shell("HABITS=own assay run --random 501 --subject 'exec:qemu-ppc ./habits' "
                          "--against $SUBJECTS/subject_habits.so"),
                    1002);
    assert_status(
        shell("HABITS=abort,ever assay run --random 500 --subject 'exec:qemu-ppc ./habits'"), 1);
    assert_non_null(cause_titled(last_run(0), "aborted: Halt"));
}

static void valgrind_runs_an_adapter_and_names_the_guilty_case(void **state)
{
    const char *valgrind = "exec:valgrind -q --exit-on-first-error=yes --error-exitcode=9";
    (void)state;
    assert_status(shell("gcc -O1 " INCLUDES CPU_SOURCES " -o cpu"), 0);
    assert_all_pass(
        shell("HABITS=pins assay run --jobs 1 --random 3000 --subject '%s ./cpu'", valgrind), 3000);
    write_file("overrun.c", "#include <assay/gekko_gqr.h>\n"
                            "static void f(assay_gekko_gqr *c) { char *p = calloc(4, 1); c->out = "
                            "c->value + p[c->value] * 0; "
                            "p[c->value] = 1; free(p); }\n"
                            "static void setup(assay_adapter *a) { assay_gekko_gqr_offer(a, f); "
                            "}\nASSAY_MAIN(setup)\n");
    write_file("two.csv", "store,gqr,value,out\n0,0,3,3\n0,0,4,4\n");
    const ran r = shell("gcc " INCLUDES "overrun.c -o overrun && HABITS= assay run --vectors "
                        "two.csv --subject '%s ./overrun' --timeout 60",
                        valgrind);
    assert_int_equal(r.passed, 1);
    assert_has(text_at(json_object_get(cause_titled(last_run(0), "status 9"), "example"), "log"),
               "Invalid");
}

static void a_windows_adapter_runs_under_wine(void **state)
{
    const char *wine =
        "export WINEPREFIX=$PWD/wine WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml='";
    (void)state;
    assert_status(shell("x86_64-w64-mingw32-gcc -O1 " INCLUDES CPU_SOURCES " -o cpu.exe"), 0);
    shell("%s; wine wineboot --init; wineserver -w; wineserver -p", wine);
    const ran right =
        shell("%s; HABITS=pins assay run --random 5000 --subject 'exec:wine cpu.exe'", wine);
    const ran aborting =
        shell("%s; HABITS=runaway assay run --random 3000 --subject 'exec:wine cpu.exe'", wine);
    shell("%s; wineserver -k; wineserver -w", wine);
    assert_all_pass(right, 5000);
    assert_has(aborting.out, "aborted: still running");
}

/* Builds and runs each unit's starter by the commands that `assay new` prints. */
static void check_starters(const char *language, const char *tool)
{
    if (shell("%s --version", tool).status != 0) skip();
    for (const suite *const *s = all_suites; *s; s++) {
        /* A starter's one easy case may be only among the directed ones. */
        const shape form = (*s)->is.shape;
        const char *cases = (*s)->starter ? "" : "--random 200";
        const ran r = shell("rm -f adapter.*; assay new %s %s | sed '1d; $s/$/ %s/' | sh -e",
                            language, (*s)->is.name, cases);
        assert_true(r.skipped >= 0);
        if ((*s)->starter) assert_true(r.passed > 0);
        if ((*s)->starter && form != SHAPE_PICTURE) assert_status(r, 0);
    }
    assert_has(shell("assay new %s mos6502", language).err, "exists");
}

#define STARTER_TEST(name, language, tool) \
    static void name(void **state)         \
    {                                      \
        (void)state;                       \
        check_starters(language, tool);    \
    }
STARTER_TEST(the_c_starters_work, "c", "cc")
STARTER_TEST(the_cpp_starters_work, "c++", "c++")
STARTER_TEST(the_rust_starters_work, "rust", "rustc")
STARTER_TEST(the_python_starters_work, "python", "python3")
STARTER_TEST(the_node_starters_work, "node", "node")

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_headers_are_plain_c99_and_cpp11),
        cmocka_unit_test(a_32_bit_big_endian_adapter_runs_under_qemu),
        cmocka_unit_test(valgrind_runs_an_adapter_and_names_the_guilty_case),
        cmocka_unit_test(a_windows_adapter_runs_under_wine),
        cmocka_unit_test(the_c_starters_work),
        cmocka_unit_test(the_cpp_starters_work),
        cmocka_unit_test(the_rust_starters_work),
        cmocka_unit_test(the_python_starters_work),
        cmocka_unit_test(the_node_starters_work),
    };
    return cmocka_run_group_tests(tests, enter_scratch, leave_scratch);
}
