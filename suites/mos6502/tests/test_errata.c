/* The faults of published 6502 vectors are disputed, and nothing else is. */
#include "runner/tests/support.h"

static const char *const subjects[] = {"model", "$SUBJECTS/subject_cpu.so"};

static ran run_on(const char *subject, const char *path)
{
    return shell("HABITS=pins assay run mos6502 --subject %s --vectors %s", subject, path);
}

static void the_published_faults_are_disputed(void **state)
{
    (void)state;
    for (size_t i = 0; i < COUNT_OF(subjects); i++) {
        const ran sst = run_on(subjects[i], outside_vectors("mos6502/sst"));
        assert_status(sst, 0);
        assert_int_equal(sst.disputed, 482 + 1000 + 1000);
        const ran netlist = run_on(subjects[i], outside_vectors("mos6502/netlist"));
        assert_status(netlist, 0);
        assert_int_equal(netlist.disputed, 313 + 290 + 288 + 286 + 317);
    }
}

/* Each starts at 512 with S = $F3, A = $F0, X = $20, Y = $0F and no flag set. */
static ran run_case(const char *subject, const char *ram, const char *final, const char *cycles)
{
    write_file("case.json", formatted("[{\"initial\":{\"pc\":512,\"s\":243,\"a\":240,\"x\":32,"
                                      "\"y\":15,\"p\":32,\"ram\":[%s]},\"final\":{%s},"
                                      "\"cycles\":%s}]",
                                      ram, final, cycles));
    return run_on(subject, "case.json");
}

#define READ(address, value) "[" #address "," #value ",\"read\"]"
#define OPERAND(opcode) "[" READ(512, opcode) "," READ(513, 240) "," READ(514, 18)
#define CODE(opcode) "[512," #opcode "],[513,240],[514,18]"

static void only_the_very_fault_is_an_erratum(void **state)
{
    (void)state;
    static const struct {
        const char *ram, *final, *cycles;
        bool disputed;
    } cases[] = {
        /* SHY $12F0,X writes $03 to $0310; the 2022 files have $04 at $1310. */
        {CODE(156), "\"pc\":515", OPERAND(156) "," READ(4624, 0) ",[4880,4,\"write\"]]", true},
        {CODE(156), "\"pc\":515", OPERAND(156) "," READ(4624, 0) ",[4880,5,\"write\"]]", false},
        {CODE(156), "\"pc\":515", OPERAND(156) "," READ(4624, 0) ",[785,3,\"write\"]]", false},
        {CODE(12), "\"pc\":515", OPERAND(12) "]", true},
        {CODE(12), "\"pc\":515", "3", true},
        {CODE(12), "\"pc\":515,\"x\":33", "3", false},
        {CODE(12), "\"pc\":515", "5", false},
        {CODE(252), "\"pc\":515", OPERAND(252) "," READ(4624, 0) "]", true},
        {CODE(173), "\"pc\":515", "3", false},
        {CODE(242), "\"pc\":512", "[" READ(512, 242) "," READ(513, 240) "," READ(513, 240) "]",
         true},
        {CODE(242), "\"pc\":512", "[" READ(512, 242) "," READ(513, 240) "," READ(514, 18) "]",
         false},
        {"[512,11],[513,144]", "\"a\":240,\"p\":161", "2", true},
        {"[512,11],[513,144]", "\"a\":145,\"p\":161", "2", false},
        {CODE(187), "\"a\":17,\"x\":243,\"s\":243,\"p\":34", "4", true},
        {CODE(187), "\"a\":0,\"x\":0,\"s\":1,\"p\":34", "4", false},
    };
    for (size_t i = 0; i < 2 * COUNT_OF(cases); i++) {
        const ran r =
            run_case(subjects[i % 2], cases[i / 2].ram, cases[i / 2].final, cases[i / 2].cycles);
        assert_status(r, !cases[i / 2].disputed);
        assert_int_equal(r.disputed, cases[i / 2].disputed);
    }
}

static void an_erratum_covers_only_the_faulty_outputs(void **state)
{
    (void)state;
    run_case("model", CODE(12), "\"pc\":515,\"x\":32,\"y\":15", "3");
    assert_has(text_at(cause_titled(last_run(0), "NOP abs"), "note"), "The vector is at fault");
    assert_int_equal(
        shell("HABITS=swapped assay run --subject %s --vectors case.json", subjects[1]).failed, 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_published_faults_are_disputed),
        cmocka_unit_test(only_the_very_fault_is_an_erratum),
        cmocka_unit_test(an_erratum_covers_only_the_faulty_outputs),
    };
    return cmocka_run_group_tests(tests, enter_scratch, leave_scratch);
}
