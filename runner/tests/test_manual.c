/* The manual is true: its commands work, its links lead somewhere, and its reference is current.
 * peer_manual.c has the pages that need more than C. */
#include <glob.h>
#include <unistd.h>

#include "runner/tests/pages.h"
#include "suites/suite.h"

static void the_readmes_adapter_is_complete(void **state)
{
    (void)state;
    write_file("my6502.h", "#include <stdint.h>\n"
                           "typedef struct { uint16_t pc; uint8_t s, a, x, y, p; } my_cpu;\n"
                           "uint8_t my_read(uint16_t address);\n"
                           "void my_write(uint16_t address, uint8_t value);\n"
                           "void my_step(my_cpu *c);\n");
    write_file("my6502.c", "#include \"my6502.h\"\n/* Takes everything for STA abs. */\n"
                           "void my_step(my_cpu *c) { my_read(c->pc++);\n"
                           "uint16_t low = my_read(c->pc++);\n"
                           "my_write(low | my_read(c->pc++) << 8, c->a); }\n");
    follow_page(&(manual_page){"README.md", "cp ../my6502.* . && " AS_SOURCE_TREE});
    assert_true(count_at(json_object_get(read_json("page/assay-report/results.json"), "counts"),
                         "passed") > 100);
    assert_status(shell("test $(wc -l < page/adapter.c) -le 20"), 0);
}

static void attaching_a_core(void **state)
{
    (void)state;
    write_file("core.h", "#include <stdint.h>\nuint32_t my_quantise(uint32_t, uint32_t);\n"
                         "uint32_t my_dequantise(uint32_t, uint32_t);\n");
    write_file("core.c", "#include \"models/gekko/gqr.h\"\nstatic rule_set r;\n"
                         "uint32_t my_quantise(uint32_t g, uint32_t v)\n"
                         "{ return gqr_store(gqr_decode(g, 1, &r), v, &r); }\n"
                         "uint32_t my_dequantise(uint32_t g, uint32_t v)\n"
                         "{ return gqr_load(gqr_decode(g, 0, &r), v, &r); }\n");
    setenv("CPATH", shell("printf %%s \"$ASSAY_SOURCE\"").out, 1); /* for that core's model */
    assert_true(follow_page(&(manual_page){"docs/adapters.md", "cp ../core.[ch] ."}) >= 7);
    unsetenv("CPATH");
}

static void checking_a_dump(void **state)
{
    (void)state;
    assert_true(follow_page(&(manual_page){"docs/vectors.md",
                                           "ln -s $SUBJECTS/subject_cpu.so core.so && mkdir -p "
                                           "65x02/6502/v1 && cp \"$ASSAY_SOURCE\"/vectors/shipped/"
                                           "mos6502/documented.json.gz 65x02/6502/v1"}) >= 6);
}

static void gating_a_pull_request(void **state)
{
    (void)state;
    assert_true(follow_page(&(manual_page){"docs/pull-requests.md", WITH_A_CORE}) >= 6);
    assert_true(follow_page(&(manual_page){"docs/known-divergences.md", WITH_A_CORE}) >= 3);
}

static void each_units_example_evaluates(void **state)
{
    glob_t pages;
    const char *source = getenv("ASSAY_SOURCE");
    (void)state;
    assert_int_equal(glob(formatted("%s/docs/units/*.md", source), 0, NULL, &pages), 0);
    for (char **path = pages.gl_pathv; *path; path++)
        follow_page(&(manual_page){strstr(*path, "docs/units/"), .only = "assay eval "});
    globfree(&pages);
}

/* Anchors as GitHub makes them. */
static bool has_heading(const char *path, const char *anchor)
{
    return shell("sed -n 's/^##* //p' '%s' | tr 'A-Z ' 'a-z-' | tr -cd 'a-z0-9_\\n-' | grep -qxF "
                 "-- '%s'",
                 path, anchor)
               .status == 0;
}

static void every_link_leads_somewhere(void **state)
{
    (void)state;
    const char *links = shell("cd \"$ASSAY_SOURCE\" && grep -oE '[^\\\\]\\]\\([^):]+\\)' README.md "
                              "docs/*.md docs/*/*.md vectors/*/*/README.md")
                            .out;
    assert_has(links, "docs/adapters.md");
    while (*links) {
        const char *line = take_line(&links), *target = strstr(line, "](") + 2;
        const int length = (int)strcspn(target, "#)");
        const char *from =
            formatted("%s/%.*s", getenv("ASSAY_SOURCE"), (int)strcspn(line, ":"), line);
        const char *to =
            length ? formatted("%.*s/%.*s", (int)(strrchr(from, '/') - from), from, length, target)
                   : from;
        const char *anchor = target + length + 1;
        if (access(to, R_OK) != 0 ||
            (anchor[-1] == '#' &&
             !has_heading(to, formatted("%.*s", (int)strlen(anchor) - 1, anchor))))
            fail_msg("a broken link: %s", line);
    }
}

/* A suite that forgets its shipped_grade would call its vectors silicon. */
static void shipped_vectors_have_the_grade_that_their_credit_gives(void **state)
{
    (void)state;
    for (const suite *const *s = all_suites; *s; s++) {
        const char *folder =
            formatted("%s/vectors/shipped/%s", getenv("ASSAY_SOURCE"), (*s)->is.name);
        if (access(folder, R_OK) == 0)
            assert_has(read_file(formatted("%s/README.md", folder)),
                       evidence_names[(*s)->shipped_grade]);
    }
}

static void list_shows_banks_in_one_row_and_the_checks_of_determinism(void **state)
{
    (void)state;
    const ran sh4 = shell("assay list sh4");
    assert_has(sh4.out, "  r0-r15 ");
    assert_has(sh4.out, "  r0_bank-r7_bank ");
    assert_lacks(sh4.out, "  r1 ");
    assert_has(shell("assay list determinism").out, "  run-ahead [");
}

static void the_reference_is_what_the_units_declare(void **state)
{
    (void)state;
    const ran r =
        shell("mkdir reference; for unit in $(assay list | cut -d' ' -f1) determinism; do "
              "assay list $unit --markdown > reference/$unit.md; done; "
              "diff -r \"$ASSAY_SOURCE\"/docs/reference reference");
    if (r.status != 0) fail_msg("docs/reference is stale; run `make docs`\n%.600s", r.out);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_readmes_adapter_is_complete),
        cmocka_unit_test(attaching_a_core),
        cmocka_unit_test(checking_a_dump),
        cmocka_unit_test(gating_a_pull_request),
        cmocka_unit_test(each_units_example_evaluates),
        cmocka_unit_test(every_link_leads_somewhere),
        cmocka_unit_test(the_reference_is_what_the_units_declare),
        cmocka_unit_test(shipped_vectors_have_the_grade_that_their_credit_gives),
        cmocka_unit_test(list_shows_banks_in_one_row_and_the_checks_of_determinism),
    };
    return cmocka_run_group_tests(tests, enter_scratch, leave_scratch);
}
