/* The DSP's table of forms, and gcdsp.alu against its vectors. */
#include "runner/tests/support.h"
#include "suites/gcdsp/alu.h"
#include "suites/gcdsp/disassemble.h"

#define COLUMNS "word,a,b,x0,x1,y0,y1,p,psr,out_a,out_b,out_p,out_psr\n"

static ran run_row(const char *row)
{
    write_file("row.csv", formatted(COLUMNS "%s\n", row));
    return shell("assay run gcdsp.alu --vectors row.csv");
}

static void the_model_passes_the_simulation(void **state)
{
    (void)state;
    assert_all_pass(shell("assay run --vectors '%s'", outside_vectors("gcdsp/alu.csv")), 1448);
}

static void the_default_tier_has_the_shipped_vectors(void **state)
{
    (void)state;
    assert_all_pass(shell("assay run gcdsp.alu"),
                    1448 + DSP_ALU_DIRECTED + (long long)gcdsp_alu_suite.default_random);
}

static void no_two_rows_claim_a_word_and_the_decoder_finds_the_one(void **state)
{
    (void)state;
    for (unsigned word = 0; word <= UINT16_MAX; word++) {
        unsigned found = DSP_FORMS;
        for (unsigned i = 0; i < DSP_FORMS; i++) {
            if ((word & dsp_forms[i].mask) != dsp_forms[i].match) continue;
            if (found < DSP_FORMS)
                fail_msg("%s and %s claim 0x%04X", dsp_forms[found].name, dsp_forms[i].name, word);
            found = i;
        }
        assert_int_equal(dsp_decode((uint16_t)word), found);
        if (word >= 0x3000) assert_in_range(found, 0, DSP_COMPUTING_FORMS - 1);
    }
}

static void both_dialects_name_the_operands(void **state)
{
    static const struct {
        uint16_t word;
        const char *text[DSP_DIALECTS];
    } rows[] = {
        {0x0340, {"ANDI $ac1.m, #0xBEEF", "anli b1, #0xBEEF"}},
        {0x026B, {"ASF $ac0, -$ax1.h", "asf a, -y1"}},
        {0x02CA, {"LSRN", "lsf a, -b1"}},
        {0x1301, {"SBSET #1", "set sv"}},
        {0x15FD, {"ASR $ac1, #-3", "asfi b, #-3"}},
        {0x4300, {"ADDR $ac1, $ax1.l", "add b, y0"}},
        {0xB500, {"MULXAC $ax0.h, $ax1.l, $ac1", "admpy b, x1, y0"}},
        {0xFA00, {"ADDPAXZ $ac0, $ax1.h", "addp a, y1"}},
    };
    (void)state;
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        for (dsp_dialect dialect = DSP_DOLPHIN; dialect < DSP_DIALECTS; dialect++) {
            buffer text = {0};
            dsp_disassemble(dsp_alu_instruction(rows[i].word, 0xBEEF), dialect, &text);
            assert_string_equal(buffer_text(&text), rows[i].text[dialect]);
            buffer_free(&text);
        }
    }
}

/* A jump, and a reserved word. */
static void other_words_are_skipped_and_never_pass_as_no_ops(void **state)
{
    (void)state;
    const ran r = run_row("0x029F,1,2,0,0,0,0,3,0,1,2,3,0\n"
                          "0x0201,1,2,0,0,0,0,3,0,1,2,3,0\n"
                          "0x8000,1,2,0,0,0,0,3,0,1,2,3,0");
    assert_int_equal(r.skipped, 2);
    assert_int_equal(r.passed, 1);
}

/* NX with a load of 0x8765: into ac0.l, ac1.m, ac1.m in 40-bit mode, and ax0.l. */
static void only_the_bits_that_a_parallel_move_loads_go_unjudged(void **state)
{
    (void)state;
    assert_all_pass(run_row("0x8060,0,0,0,0,0,0,0,0,0x8765,0,0,0\n"
                            "0x8078,0,1,0,0,0,0,0,0,0,0x0087650001,0,0\n"
                            "0x8078,0,1,0,0,0,0,0,0x4000,0,0xFF87650000,0,0\n"
                            "0x8040,0,0,0,0,0,0,0,0,0,0,0,0"),
                    4);
    const ran wrong = run_row("0x8060,0,0,0,0,0,0,0,0,0,0x8765,0,0\n"
                              "0x8078,0,1,0,0,0,0,0,0,0,0xFF87650000,0,0\n"
                              "0x8040,0,0,0,0,0,0,0,0,0x8765,0,0,0");
    assert_int_equal(wrong.failed, 3);
}

static void only_six_bits_of_the_status_register_are_compared(void **state)
{
    (void)state;
    assert_all_pass(run_row("0x8000,0,0,0,0,0,0,0,0,0,0,0,0xFFC0"), 1);
    assert_int_equal(run_row("0x8000,0,0,0,0,0,0,0,0,0,0,0,0x0020").failed, 1);
}

static void a_carry_in_is_only_disputed(void **state)
{
    (void)state;
    const ran r = shell("assay run gcdsp.alu --subject bug:dsp-carry-in-ignored");
    assert_status(r, 0);
    assert_true(r.disputed > 0);
}

static void sticky_overflow_is_beyond_that_doubt(void **state)
{
    (void)state;
    const ran r = shell("assay run gcdsp.alu --subject bug:dsp-sticky-follows-v");
    assert_status(r, 1);
    assert_int_equal(r.disputed, 0);
}

/* Its immediates aside, the sweep of flags lists each computing word, and no word twice. */
static void the_sweep_of_flags_has_every_instruction(void **state)
{
    (void)state;
    const axis *words = &dsp_alu_spaces[DSP_ALU_SPACES - 1].axes[0];
    static bool listed[UINT16_MAX + 1];
    bool reached[DSP_COMPUTING_FORMS] = {0};
    for (const int64_t *word = words->values; word < words->values + words->count; word++) {
        const unsigned form = dsp_decode((uint16_t)*word);
        assert_in_range(form, 0, DSP_COMPUTING_FORMS - 1);
        assert_false(listed[*word]);
        listed[*word] = reached[form] = true;
    }
    for (unsigned word = 0; word <= UINT16_MAX; word++) {
        const unsigned form = dsp_decode((uint16_t)word);
        if (form >= DSP_COMPUTING_FORMS || word & dsp_move_mask((uint16_t)word)) continue;
        const unsigned source = dsp_forms[form].source.first;
        assert_true(source == DSP_BYTE || source == DSP_COUNT ? reached[form] : listed[word]);
    }
}

/* Of the 65,536 values of ax0.h, 512 are -64 in their low 7 bits. */
static void the_sweep_of_shifts_has_every_count(void **state)
{
    (void)state;
    const ran r = shell("assay run gcdsp.alu --subject bug:dsp-minus-64-shifts --sweep "
                        "--set word=0x3480 --set edge=1");
    assert_int_equal(r.failed, 512);
    assert_int_equal(r.passed, 65536 - 512);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_model_passes_the_simulation),
        cmocka_unit_test(the_default_tier_has_the_shipped_vectors),
        cmocka_unit_test(no_two_rows_claim_a_word_and_the_decoder_finds_the_one),
        cmocka_unit_test(both_dialects_name_the_operands),
        cmocka_unit_test(other_words_are_skipped_and_never_pass_as_no_ops),
        cmocka_unit_test(only_the_bits_that_a_parallel_move_loads_go_unjudged),
        cmocka_unit_test(only_six_bits_of_the_status_register_are_compared),
        cmocka_unit_test(a_carry_in_is_only_disputed),
        cmocka_unit_test(sticky_overflow_is_beyond_that_doubt),
        cmocka_unit_test(the_sweep_of_flags_has_every_instruction),
        cmocka_unit_test(the_sweep_of_shifts_has_every_count),
    };
    return cmocka_run_group_tests(tests, enter_scratch, leave_scratch);
}
