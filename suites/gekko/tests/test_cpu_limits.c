/* What gekko.cpu does not know: it must neither guess, nor doubt more than it has to. */
#include "runner/tests/support.h"
#include "runner/unit.h"
#include "suites/gekko/cpu_directed.h"
#include "vectors/assign.h"

static arena memory;

typedef struct {
    side in, out;
    trial trial;
} answered;

static void assign_to(side *s, const char *text)
{
    const layout *l = &unit_find("gekko.cpu")->layout;
    uint64_t given[MAX_SLOTS] = {0};
    problem why;
    if (!assign_all(l, &l->in, s, text, given, &memory, &why)) fail_msg("%s", why.text);
}

static answered answer_of(const char *inputs)
{
    answered a;
    const unit *u = unit_find("gekko.cpu");
    side_init(&a.in, &u->layout.in, &memory);
    assign_to(&a.in, inputs);
    unit_answer(u, u->suite->model, &a.in, 0, &a.out, &a.trial, &memory);
    return a;
}

static uint64_t undefined(const char *inputs, unsigned output)
{
    const answered a = answer_of(inputs);
    return a.trial.undefined ? a.trial.undefined[output] : 0;
}

static void what_is_not_modelled_has_no_answer(void **state)
{
    static const char *const cases[] = {
        "",                                                     /* the word 0 */
        RUN(7C, 00, 27, EC),                                    /* dcbz */
        RUN(7C, 76, 02, A6),                                    /* mfdec */
        RUN(7C, 64, 28, 2F),                                    /* lwzx with bit 0 set */
        RUN(84, 63, 00, 00),                                    /* lwzu r3, 0(r3) */
        RUN(7C, 64, 44, AA),                                    /* lswi r3, r4, 8 */
        RUN(7C, 60, 21, 2D),                                    /* stwcx. with no lwarx before it */
        RUN(C0, 64, 00, 02),                                    /* lfs at an odd halfword */
        RUN(E0, 64, 00, 00) "gqr0.ld_type=1",                   /* psq_l of a reserved type */
        RUN(FC, 64, 20, 2A) "f4=1 fpscr.ue=1",                  /* an enabled underflow */
        RUN(60, 00, 00, 00) "msr=0x30",                         /* translation */
        RUN(60, 00, 00, 00) "fpscr.vx=1",                       /* VX without a cause */
        RUN(48, 00, 00, 00) "run=inside:0:0x2000",              /* b . */
        RUN(90, 60, 10, 04) "r3=0x60000000 run=instructions:2", /* stw over the next instruction */
    };
    (void)state;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        for (unsigned output = 0; output <= GEKKO_MEMORY; output++) {
            if (undefined(cases[i], output) != UINT64_MAX)
                fail_msg("\"%s\" has an answer", cases[i]);
        }
    }
    write_file("t.json", "[{\"unit\":\"gekko.cpu\",\"initial\":{\"pc\":0},\"final\":{\"pc\":4}}]");
    assert_int_equal(shell("assay run gekko.cpu --vectors t.json").skipped, 1);
}

static void undefined_bits_spoil_a_program_only_when_it_reads_them(void **state)
{
#define MFFS_THEN RUN(FC, 60, 04, 8E) "r4=0x2000 run=instructions:2 "
    (void)state;
    assert_int_equal(undefined(MFFS_THEN THEN(1004, 7C, 60, 27, AE), GEKKO_F0 + 3), /* stfiwx */
                     UINT64_C(0xFFFFFFFF00000000));
    assert_int_equal(undefined(MFFS_THEN THEN(1004, 7C, 60, 27, AE), GEKKO_MEMORY), 0);
    assert_int_equal(undefined(MFFS_THEN THEN(1004, C8, 64, 00, 00), GEKKO_F0 + 3), 0); /* lfd */
    assert_int_equal(undefined(MFFS_THEN THEN(1004, D8, 64, 00, 00), GEKKO_MEMORY),
                     UINT64_MAX); /* stfd */
}

/* Whether the rule's doubt covers an answer that is the model's but for `change`. */
static bool is_disputed(gekko_cpu_rule name, const char *inputs, const char *change,
                        unsigned output)
{
    const answered a = answer_of(inputs);
    side changed = {arena_copy(&memory, a.out.field, GEKKO_REGISTERS * sizeof *a.out.field)};
    changed.list[IN_RAM] = a.out.list[OUT_RAM];
    assign_to(&changed, change);
    const side got = {changed.field, {[OUT_RAM] = changed.list[IN_RAM]}};
    const uint64_t bits = output < GEKKO_MEMORY ? got.field[output] ^ a.out.field[output] : 1;
    assert_true(rule_used(a.trial.rules, name));
    return gekko_cpu_rules[name].within_doubt(
        &(difference){&a.in, &a.out, &got, output, .bits = bits});
}

static void doubts_are_narrow(void **state)
{
    const char *nan = RUN(F0, 64, 00, 00) "r4=0x2000 gqr0=6 f3=" ONE " ps1_3=0xFFF8000000000000";
    const char *divide = RUN(7C, 64, 2B, D7) "r4=0xFFFFFFF0";
    (void)state;
    assert_true(is_disputed(CPU_PSQ_NEGATIVE_NAN, nan, "ram=0x2000:1,0x7F", GEKKO_MEMORY));
    assert_false(is_disputed(CPU_PSQ_NEGATIVE_NAN, nan, "ram=0x2000:1,0", GEKKO_MEMORY));
    assert_false(is_disputed(CPU_PSQ_NEGATIVE_NAN, nan, "ram=0x2000:2,0x7F", GEKKO_MEMORY));
    assert_false(is_disputed(CPU_PSQ_NEGATIVE_NAN, nan, "ram=0x2000:1,0x7F,9", GEKKO_MEMORY));
    assert_true(is_disputed(CPU_NEGATIVE_OVER_ZERO, divide, "r3=0", GEKKO_R0 + 3));
    assert_false(is_disputed(CPU_NEGATIVE_OVER_ZERO, divide, "r4=0", GEKKO_R0 + 4));
    assert_false(is_disputed(CPU_NEGATIVE_OVER_ZERO, divide, "cr=0x90000000", GEKKO_CR));
}

static void every_form_decodes_as_itself(void **state)
{
    (void)state;
    for (unsigned i = 0; i < GEKKO_FORMS; i++) {
        uint32_t word = gekko_forms[i].match;
        assert_int_equal(gekko_form_of(word), i);
        for (size_t k = 0; k < GEKKO_MOST_OPERANDS; k++)
            word |= gekko_encode(gekko_forms[i].operands[k], UINT32_MAX);
        assert_int_equal(gekko_form_of(word), i);
        assert_int_equal(gekko_decode(word).spare, 0);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(what_is_not_modelled_has_no_answer),
        cmocka_unit_test(undefined_bits_spoil_a_program_only_when_it_reads_them),
        cmocka_unit_test(doubts_are_narrow),
        cmocka_unit_test(every_form_decodes_as_itself),
    };
    return cmocka_run_group_tests(tests, enter_scratch, leave_scratch);
}
