/* arm7 against its vectors, and its random programs. */
#include "runner/tests/support.h"
#include "suites/arm7/arm7.h"

/* An awk function that lists a word's bytes as cells, and one that reads hexadecimal. */
#define AWK                                                                                        \
    "awk -F '\\t' 'function hex(s,  i, n) { for (i = 1; i <= length(s); i++) n = 16 * n + "        \
    "index(\"0123456789abcdef\", substr(s, i, 1)) - 1; return sprintf(\"%%.0f\", n) } "            \
    "function cells(at, words,  w, n, i, k, s) { n = split(words, w, \",\"); for (i = 1; i <= n; " \
    "i++) for (k = 0; k < 4; k++) s = s (s ? \",\" : \"\") \"[\" sprintf(\"%%.0f\", at++) \",\" "  \
    "hex(substr(w[i], 7 - 2 * k, 2)) \"]\"; return s } "                                           \
    "function state(pc, cpsr, values,  r, i, s) { split(values, r, \",\"); s = \"\\\"pc\\\":\" "   \
    "hex(pc) \",\\\"cpsr\\\":\" hex(cpsr); for (i = 1; i <= 5; i++) s = s \",\\\"r\" i - 1 "       \
    "\"\\\":\" hex(r[i]); return s } NR > 1 { printf \"%%s\", (NR > 2 ? \",\" : \"[\") } "         \
    "END { print \"]\" } "

static void the_directed_table_passes(void **state)
{
    (void)state;
    shell(AWK "NR > 1 { code = cells(33554688, $2); n = split($2, w, \",\"); print "
              "\"{\\\"run\\\":{\\\"instructions\\\":\" n \"},\\\"initial\\\":{\" "
              "state(\"02000100\", $3, $4) \",\\\"ram\\\":[\" code \",\" cells(50348032, "
              "\"11223344,85667788,03004043,00000000\") \"]},\\\"final\\\":{\" state($7, $5, $6) "
              "\",\\\"ram\\\":[\" cells(50348032, $8) \"]}}\" }' %s > directed.json",
          outside_vectors("arm7/directed.tsv"));
    const ran r = shell("assay run arm7 --vectors directed.json");
    assert_all_pass(r, r.passed);
    assert_int_equal(r.passed + 1,
                     atoi(shell("wc -l < %s", outside_vectors("arm7/directed.tsv")).out));
    assert_status(shell("assay run arm7 --vectors directed.json --subject bug:arm7-stm-old-base"),
                  1);
}

static void every_multiply_leaves_the_tables_carry(void **state)
{
    (void)state;
    static const char *const names[] = {"mul", "mla", "", "", "umull", "umlal", "smull", "smlal"};
    FILE *table = fopen(outside_vectors("arm7/mul_carry_arm7tdmi.tsv"), "r");
    char line[128];
    unsigned rows = 0;
    assert_non_null(table);
    for (assert_non_null(fgets(line, sizeof line, table)); fgets(line, sizeof line, table);
         rows++) {
        char *at = strchr(line, '\t');
        uint64_t value[5]; /* rm, rs, acc, result, carry */
        uint32_t kind = 0;
        *at++ = 0;
        for (size_t i = 0; i < COUNT_OF(value); i++) value[i] = strtoull(at, &at, 16);
        while (strcmp(names[kind], line) != 0) assert_in_range(++kind, 1, 7);
        arm7 cpu = {{.r0 = (uint32_t)value[2],
                     .r1 = (uint32_t)(value[2] >> 32),
                     .r2 = (uint32_t)value[0],
                     .r3 = (uint32_t)value[1],
                     .cpsr = ARM7_USR | (value[4] ? 0 : ARM7_C)}};
        arm7_execute(&cpu, 0xE0110392 | kind << 21);
        assert_int_equal(kind < 4 ? cpu.is.r1 : (uint64_t)cpu.is.r1 << 32 | cpu.is.r0, value[3]);
        assert_int_equal((cpu.is.cpsr & ARM7_C) != 0, value[4]);
    }
    fclose(table);
    assert_int_equal(rows, 3072);
}

static void only_the_faults_of_the_single_step_set_are_disputed(void **state)
{
    (void)state;
    const json_t *cause;
    for (int checks_carry = 0; checks_carry < 2; checks_carry++) {
        const ran r = shell("assay run --vectors %s %s", outside_vectors("arm7/sst-2024-12"),
                            checks_carry ? "--profile arm7tdmi" : "");
        assert_status(r, 0);
        assert_int_equal(r.passed + r.disputed + r.skipped, 32000);
        assert_int_equal(r.skipped, 0);
        EACH(cause, json_object_get(last_run(0), "causes"))
        {
            assert_has(text_at(cause, "note"), "The vector is at fault");
            assert_true(strstr(text_at(cause, "note"), "r15 keeps") ||
                        strstr(text_at(cause, "note"), "leave C unchanged"));
        }
    }
    /* An erratum for the carry excuses no other output of a multiply. */
    assert_status(shell("assay run --vectors %s --subject bug:arm7-r15-always-8",
                        outside_vectors("arm7/sst-2024-12")),
                  1);
}

static void the_single_step_sets_transactions_are_compared(void **state)
{
    (void)state;
    static const char *const bugs[] = {"no-pipeline", "no-refill", "swap-unlocked"};
    const char *set = outside_vectors("arm7/sst-2024-12");
    for (size_t i = 0; i < COUNT_OF(bugs); i++)
        assert_status(shell("assay run --vectors %s --subject bug:arm7-%s", set, bugs[i]), 1);
    ran r = shell("TRANSACTIONS= assay run --vectors %s --subject $SUBJECTS/subject_arm7.so", set);
    assert_status(r, 0);
    assert_int_equal(r.skipped, 0);
    r = shell("assay run --vectors %s --subject $SUBJECTS/subject_arm7.so", set);
    assert_status(r, 0);
    assert_int_equal(r.skipped, 18);
    assert_has(r.out, "needs the level transactions");
}

static ran run_with(const char *habit, const char *subject)
{
    return shell("%s assay run --random 2000 --subject %s", habit, subject);
}

static void transactions_are_compared_only_for_a_subject_that_asks(void **state)
{
    (void)state;
    static const char plug_in[] = "$SUBJECTS/subject_arm7.so";
    assert_all_pass(run_with("", plug_in), 2000);
    assert_string_equal(text_at(last_run(0), "level"), "bus");
    assert_all_pass(run_with("TRANSACTIONS=", "exec:$SUBJECTS/subject_arm7"), 2000);
    assert_string_equal(text_at(last_run(0), "level"), "transactions");
    assert_all_pass(run_with("TRANSACTIONS=modest", plug_in), 2000);
    assert_has(run_with("TRANSACTIONS=unordered", plug_in).out, "sequential accesses wrong");
    assert_has(read_file("assay-report/index.html"), "fetch 4 at 0x");
    assert_lacks(shell("assay gen arm7 --count 5 --output a.json; cat a.json").out, "transactions");
}

/* A subject on the pipe that gives this as its answer to `mov r0, r0` at 0. */
static ran replying(const char *outputs)
{
    write_file("nop.json", "[{\"run\":{\"opcode\":3785359360},\"initial\":{\"cpsr\":16},"
                           "\"final\":{\"pc\":4,\"transactions\":[[8,148]]}}]");
    write_file(
        "core.sh",
        formatted("echo '{\"assay\":1,\"units\":{\"arm7\":{\"level\":\"transactions\","
                  "\"without\":[\"r*\",\"cpsr\",\"spsr*\",\"cycles\"]}}}'\n"
                  "while read -r line; do case $line in\n"
                  "*'\"opcode\":3785359360'*) echo \"${line%%%%,*}\"',\"final\":{\"pc\":4%s}}';;\n"
                  "*) echo \"${line%%%%,*}\"',\"unsupported\":true}';; esac; done\n",
                  outputs));
    return shell("assay run --vectors nop.json --subject 'exec:sh core.sh'");
}

static void transactions_travel_as_json(void **state)
{
    (void)state;
    assert_all_pass(replying(",\"transactions\":[[8,52]]"), 1);
    assert_int_equal(replying(",\"transactions\":[[4,52]]").failed, 1);
    assert_int_equal(replying(",\"transactions\":[]").failed, 1);
    assert_has(replying("").err, "lacks \"transactions\"");
}

static void a_cut_or_unknown_file_is_refused(void **state)
{
    (void)state;
    const char *file = outside_vectors("arm7/sst-2024-12/swi.json.bin.gz");
    shell("gzip -dc %s > whole.bin; head -c 1000 whole.bin > cut.bin; head -c 8 whole.bin > "
          "none.bin; "
          "{ head -c 12 whole.bin; printf '\\250'; tail -c +14 whole.bin; } > later.bin",
          file);
    assert_has(shell("assay run --vectors cut.bin").err, "cut short");
    assert_status(shell("assay run --vectors none.bin"), 2);
    assert_has(shell("assay run --vectors later.bin").err, "later layout");
    assert_has(shell("assay run mos6502 --vectors whole.bin").err, "run them on arm7");
}

static void programs_alone_find_the_recompilers_bugs_and_shrink_them(void **state)
{
    (void)state;
    for (const planted_bug *bug = arm7_bugs; bug < arm7_bugs + 17; bug++) {
        assert_status(
            shell("assay run arm7 --random 20000 --length 24 --subject bug:%s", bug->name), 1);
        const json_t *cause = json_array_get(json_object_get(last_run(0), "causes"), 0);
        unsigned instructions = 0;
        for (const char *c = text_at(json_object_get(cause, "example"), "description"); *c; c++)
            instructions += *c == '\n';
        assert_in_range(instructions, 1, 3);
        assert_string_equal(text_at(json_object_get(cause, "like"), "name"), bug->name);
    }
}

static void generated_cases_suit_each_profile(void **state)
{
    (void)state;
    assert_all_pass(shell("assay run arm7 --profile arm7di --random 20000"), 20000);
    assert_all_pass(shell("assay run arm7 --profile arm7di --random 5000 --length 40"), 5000);
    assert_all_pass(shell("assay run arm7 --random 5000 --length 256"), 5000);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_directed_table_passes),
        cmocka_unit_test(every_multiply_leaves_the_tables_carry),
        cmocka_unit_test(only_the_faults_of_the_single_step_set_are_disputed),
        cmocka_unit_test(the_single_step_sets_transactions_are_compared),
        cmocka_unit_test(transactions_are_compared_only_for_a_subject_that_asks),
        cmocka_unit_test(transactions_travel_as_json),
        cmocka_unit_test(a_cut_or_unknown_file_is_refused),
        cmocka_unit_test(programs_alone_find_the_recompilers_bugs_and_shrink_them),
        cmocka_unit_test(generated_cases_suit_each_profile),
    };
    return cmocka_run_group_tests(tests, enter_scratch, leave_scratch);
}
