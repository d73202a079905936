/* assay inside other projects: their test programs, and an installed copy with its man page. */
#include <stdlib.h>

#include "runner/tests/support.h"

#define INCLUDES "-I$ASSAY_SOURCE -I$ASSAY_SOURCE/include "
#define ADAPTER                                                                                    \
    "#include \"runner/adapters/reference.h\"\n"                                                   \
    "static void convert(assay_gekko_gqr *c) { reference_gqr(c); c->out ^= !!getenv(\"BUG\"); }\n" \
    "static void adapter(assay_adapter *a) { assay_gekko_gqr_offer(a, convert); }\n"               \
    "ASSAY_TEST_ADAPTER(adapter)\n"

static void check_passes_and_fails(void)
{
    assert_has(shell("mv mine \"it's mine\"; \"./it's mine\" && echo green").out,
               "assay: 100 passed");
    assert_status(shell("\"./it's mine\""), 0);
    assert_int_not_equal(shell("BUG=1 \"./it's mine\"").status, 0);
    assert_int_not_equal(shell("ASSAY=absent \"./it's mine\"").status, 0);
}

static void a_suite_is_one_cmocka_test(void **state)
{
    (void)state;
    write_file(
        "mine.c",
        "#include <setjmp.h>\n#include <stdarg.h>\n#include <stddef.h>\n#include <stdint.h>\n"
        "#include <cmocka.h>\n#include <assay/cmocka.h>\n" ADAPTER
        "static void own(void **s) { assay_assert_adapter(\"--random 100\"); }\n"
        "static void named(void **s) { assay_assert_run(\"gekko.gqr --subject model\"); }\n"
        "int main(int argc, char **argv) {\n"
        "const struct CMUnitTest tests[] = {cmocka_unit_test(own), cmocka_unit_test(named)};\n"
        "assay_serve_if_asked(argc, argv);\nreturn cmocka_run_group_tests(tests, NULL, NULL); }\n");
    assert_status(shell("$CC " INCLUDES "mine.c -o mine $(pkg-config --cflags --libs cmocka)"), 0);
    check_passes_and_fails();
}

/* Against the real greatest.h if GREATEST_DIR names its folder, and otherwise against a double. */
static void a_suite_is_one_greatest_test(void **state)
{
    (void)state;
    if (!getenv("GREATEST_DIR")) {
        write_file(
            "greatest.h",
            "#define TEST static int\n#define PASS() return 0\n"
            "#define GREATEST_ASSERTm(text, holds) do { if (!(holds)) return 1; } while (0)\n"
            "#define GREATEST_MAIN_DEFS() static int failed\n#define GREATEST_MAIN_BEGIN()\n"
            "#define RUN_TEST(test) failed += test()\n#define GREATEST_MAIN_END() return failed\n");
    }
    write_file(
        "mine.c",
        "#include \"greatest.h\"\n#include <assay/greatest.h>\n" ADAPTER
        "TEST own(void) { ASSAY_ASSERT_ADAPTER(\"--random 100\"); PASS(); }\n"
        "TEST named(void) { ASSAY_ASSERT_RUN(\"gekko.gqr\"); PASS(); }\nGREATEST_MAIN_DEFS();\n"
        "int main(int argc, char **argv) {\nassay_serve_if_asked(argc, argv);\n"
        "GREATEST_MAIN_BEGIN(); RUN_TEST(own); RUN_TEST(named); GREATEST_MAIN_END(); }\n");
    assert_status(shell("$CC " INCLUDES "-I\"${GREATEST_DIR:-.}\" mine.c -o mine"), 0);
    check_passes_and_fails();
}

static void an_installed_copy_needs_no_source(void **state)
{
    (void)state;
    assert_status(shell("unset MAKEFLAGS SANITIZE STRICT ONLY; make -s -C $ASSAY_SOURCE "
                        "BUILD=$PWD/made dist && tar xzf made/assay-*.tar.gz && "
                        "make -s -C assay-0* CFLAGS=-O0 install DESTDIR=$PWD/root PREFIX=/opt/a && "
                        "rm -r assay-0* made"),
                  0);
    const ran r =
        shell("mkdir elsewhere; prefix=$PWD/root/opt/a; cd elsewhere; PATH=$prefix/bin:$PATH; "
              "test -s $prefix/share/man/man1/assay.1 && assay new c gekko.gqr && "
              "$CC -shared -fPIC $(PKG_CONFIG_PATH=$prefix/lib/pkgconfig pkg-config "
              "--define-variable=prefix=$prefix --cflags assay) "
              "-o a.so adapter.c && assay run gekko mos6502 --subject a.so --subject model && test "
              "-s assay-report/index.html");
    assert_status(r, 0);
    assert_true(r.passed > 50000);
}

static void the_man_page_has_every_option(void **state)
{
    (void)state;
    assert_string_equal(
        shell("for c in $(assay --help | awk '$1 == \"assay\" && /^ / { print $2 }'); do echo \".B "
              "$c\"; "
              "assay $c --help | grep -o '^  --[a-z-]*' | sed 's/ //g; s/-/\\\\-/g'; done | while "
              "read -r w; do "
              "grep -qF -- \"${w#.B }\" $ASSAY_SOURCE/docs/assay.1 || echo \"$w\"; done")
            .out,
        "");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_suite_is_one_cmocka_test),
        cmocka_unit_test(a_suite_is_one_greatest_test),
        cmocka_unit_test(an_installed_copy_needs_no_source),
        cmocka_unit_test(the_man_page_has_every_option),
    };
    return cmocka_run_group_tests(tests, enter_scratch, leave_scratch);
}
