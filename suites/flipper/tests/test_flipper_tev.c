/* flipper.tev against the console tests' tables, and the reach of its doubts. */
#include "suites/flipper/tev.h"

#include "runner/cases/generate.h"
#include "runner/judge/judge.h"
#include "runner/tests/support.h"
#include "vectors/assign.h"

static arena memory;

/* The channels of PREV after one stage, with all their 11 bits. */
static void run_stage(const uint32_t *writes, uint32_t count, int32_t prev[CHANNELS])
{
    static const tev_colours black;
    tev_setup setup;
    tev_span span;
    tev_load(&setup, (list){writes, count});
    tev_begin(&setup.shade.tev, &span, 1);
    tev_run_stage(&setup.shade.tev, 0, &span, &black, &black, &(rule_set){0});
    for (unsigned i = 0; i < CHANNELS; i++) prev[i] = span.registers[TEV_PREV].channel[i][0];
}

/* Reads the numbers of a row, from after its first character. Returns the next row. */
static const char *read_numbers(const char *row, long *numbers, size_t count)
{
    char *end = NULL;
    for (size_t i = 0; i < count; i++, row = end) numbers[i] = strtol(row + 1, &end, 0);
    return strchr(row, '\n');
}

static const char *first_row(const char *table)
{
    return strchr(read_file(outside_vectors(table)), '\n');
}

static void a_stage_passes_the_combiner_table(void **state)
{
    (void)state;
    enum { WORD, A = 5, B, C, OUT, COLUMNS };
    unsigned rows = 0;
    for (const char *row = first_row("flipper/tev_combiner.csv"); row[1]; rows++) {
        long cell[COLUMNS];
        int32_t prev[CHANNELS];
        row = read_numbers(row, cell, COLUMNS);
        const uint32_t writes[] = {0xE2000000 | (cell[A] & 0x7FF), 0xE4000000 | (cell[B] & 0x7FF),
                                   0xE6000000 | (cell[C] & 0x7FF),
                                   0xC0000000 | (cell[WORD] & BP_VALUE)};
        run_stage(writes, COUNT_OF(writes), prev);
        assert_int_equal(prev[RED], cell[OUT]);
    }
    assert_int_equal(rows, 4608);
}

static void a_stage_passes_the_konst_table(void **state)
{
    (void)state;
    uint32_t writes[11] = {[8] = 0xC000FFFE, 0xC100FFE0};
    unsigned rows = 0;
    for (uint32_t i = 0; i < 8; i++) { /* channel j of Ki is 10 + 50 i + 10 j */
        const uint32_t red = 10 + 50 * (i / 2);
        writes[i] = (0xE08 + 16 * i) << 20 |
                    (i % 2 ? (red + 10) << 12 | (red + 20) : (red + 30) << 12 | red);
    }
    for (const char *row = first_row("flipper/tev_konst.csv"); row[1]; rows++) {
        const bool alpha = row[1] == 'a';
        long cell[2];
        int32_t prev[CHANNELS];
        row = read_numbers(strchr(row, ','), cell, 2);
        writes[10] = 0xF6000004 | (uint32_t)cell[0] << (alpha ? 9 : 4);
        run_stage(writes, COUNT_OF(writes), prev);
        assert_int_equal(prev[alpha ? ALPHA : RED], cell[1]);
    }
    assert_int_equal(rows, 64);
}

static list painted(const side *in, stage_hook *after_stage)
{
    tev_setup setup;
    side out;
    tev_load(&setup, in->list[IN_WRITES]);
    tev_bind(&setup.shade, in, &memory);
    tev_paint(&setup.shade, in, after_stage, NULL, &out, &memory);
    return out.list[OUT_IMAGE];
}

static void a_small_texel_image_repeats_and_an_empty_one_is_zero(void **state)
{
    (void)state;
    static const uint32_t writes[] = {0xC008FFF8, 0xC108FFC0}, raster[8] = {3, 2};
    static const uint32_t repeated[] = {3, 2, 7, 9, 7, 7, 9, 7};
    const list empty = {(const uint32_t[]){0, 0}, 2};
    side in = {
        .list = {
            {writes, 2}, {(const uint32_t[]){2, 1, 7, 9}, 4}, {raster, 8}, empty, empty, empty}};
    assert_true(list_equal(painted(&in, NULL), (list){repeated, 8}));
    in.list[IN_TEXEL] = empty;
    assert_true(list_equal(painted(&in, NULL), in.list[IN_RASTER]));
}

static job tev_job(void)
{
    job j;
    job_init(&j, subject_new("model", 0, 0), NULL, "flipper.tev", NULL);
    return j;
}

static verdict verdict_on(const job *j, item *it, list image)
{
    static finding f;
    it->got =
        (answer){.outcome = ANSWERED, .out = {it->model.field, {image, it->model.list[OUT_DEPTH]}}};
    judge(j, it, &f);
    return f.verdict;
}

/* Takes either end of every untested rounding, at random. */
static void round_otherwise(const tev_state *tev, unsigned n, tev_span *span)
{
    static draw d;
    for (unsigned lane = 0; lane < CHANNELS; lane++) {
        const combiner_mode mode = tev_mode(&tev->stages[n], lane);
        int32_t *out =
            span->registers[tev_lane_of(&tev->stages[n], lane)->destination].channel[lane];
        for (size_t i = 0; mode.bias != BIAS_COMPARE && i < span->count; i++) {
            const value_range leeway = combiner_leeway(mode, tev_inputs_at(span, lane, i));
            out[i] = draw_one_in(&d, 2) ? leeway.least : leeway.most;
        }
    }
}

static void untested_rounding_never_fails_however_it_spreads(void **state)
{
    (void)state;
    const job j = tev_job();
    unsigned seen[VERDICTS] = {0};
    for (uint64_t i = 0; i < 6400; i++) {
        item it;
        random_item(&j, 1, i, &it, &memory);
        seen[verdict_on(&j, &it, painted(&it.c.in, round_otherwise))]++;
        arena_clear(&memory);
    }
    assert_int_equal(seen[FAILED] + seen[SKIPPED], 0);
    assert_true(seen[DISPUTED] > 300);
}

static void most_random_cases_rest_on_firm_rules(void **state)
{
    (void)state;
    const job j = tev_job();
    unsigned firm[TEV_FEATURES] = {0};
    for (uint64_t i = 0; i < 6400; i++) {
        item it;
        random_item(&j, 2, i, &it, &memory);
        firm[it.group] += !rules_any(rules_in_both(it.trial.rules, j.unit->weak));
        arena_clear(&memory);
    }
    for (unsigned group = 0; group <= ABOUT_SOURCES; group++)
        assert_in_range(firm[group], 200, 6400);
}

static verdict verdict_on_pixel(const char *inputs, uint32_t pixel)
{
    const job j = tev_job();
    const layout *l = &j.unit->layout;
    uint64_t given[MAX_SLOTS] = {0};
    problem why;
    item it = {0};
    case_begin(&it.c, l, 0, &memory);
    assert_true(assign_all(l, &l->in, &it.c.in, inputs, given, &memory, &why));
    item_prepare(&j, &it, &memory);
    return verdict_on(&j, &it, (list){(const uint32_t[]){1, 1, pixel}, 3});
}

static void a_doubt_reaches_as_far_as_later_stages_carry_it(void **state)
{
    (void)state;
    /* An alpha of 40 x 65 / 256 = 10.2, which stage 1 quadruples. */
    const char *inputs = "writes=0x00000411,0xC008FFFF,0xC108F2F0,0xC208FFF8,0xC328FF80 "
                         "texel=0x10203028 raster=65";
    assert_int_equal(verdict_on_pixel(inputs, 0x10203000 + 40), PASSED);
    assert_int_equal(verdict_on_pixel(inputs, 0x10203000 + 44), DISPUTED);
    assert_int_equal(verdict_on_pixel(inputs, 0x10203000 + 45), FAILED);
    assert_int_equal(verdict_on_pixel(inputs, 0x11203000 + 40), FAILED);
    assert_int_equal(verdict_on_pixel(inputs, 0), FAILED);
}

static void rounding_tips_the_alpha_test_only_at_its_reference(void **state)
{
    (void)state;
    /* The same alpha of 10.2, against "> 10" and "> 11". */
    const char *over_10 = "writes=0xC008FFF8,0xC108F2F0,0xF33C000A texel=0x10203028 raster=65";
    const char *over_11 = "writes=0xC008FFF8,0xC108F2F0,0xF33C000B texel=0x10203028 raster=65";
    assert_int_equal(verdict_on_pixel(over_10, 0x1020300B), DISPUTED);
    assert_int_equal(verdict_on_pixel(over_10, 0x1020300A), FAILED);
    assert_int_equal(verdict_on_pixel(over_11, 0x1020300B), FAILED);
}

static void fog_may_be_a_little_off_but_not_another_law(void **state)
{
    (void)state;
    /* Black at f = 1/2 in white linear fog: 128/256 of 255 is 127. */
    const char *inputs = "writes=0xC008FFFF,0xC108FFF0,0xEE03F800,0xF1500000,0xF2FFFFFF texel=0 "
                         "raster=0 depth=0x800000FF";
    assert_int_equal(verdict_on_pixel(inputs, 0x7F7F7F00), PASSED);
    assert_int_equal(verdict_on_pixel(inputs, 0x80818200), DISPUTED);
    assert_int_equal(verdict_on_pixel(inputs, 0x7F7F8400), FAILED);
    assert_int_equal(verdict_on_pixel(inputs, 0x7F7F7F01), FAILED);
}

static void writes_that_the_unit_does_not_model_are_not_judged(void **state)
{
    (void)state;
    assert_int_equal(verdict_on_pixel("writes=0xC008FFF8,0x41000018 texel=1 raster=1", 5), SKIPPED);
    assert_int_equal(verdict_on_pixel("writes=0xC008FFF8,0x00000010 texel=1 raster=1", 5), SKIPPED);
}

static void every_cpu_level_paints_the_same(void **state)
{
    (void)state;
    assert_status(shell("assay gen flipper.tev --count 300 --output cases.json"), 0);
    assert_all_pass(shell("ASSAY_CPU=baseline assay run --vectors cases.json"), 300);
    assert_all_pass(shell("ASSAY_CPU=avx2 assay run --vectors cases.json"), 300);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_stage_passes_the_combiner_table),
        cmocka_unit_test(a_stage_passes_the_konst_table),
        cmocka_unit_test(a_small_texel_image_repeats_and_an_empty_one_is_zero),
        cmocka_unit_test(untested_rounding_never_fails_however_it_spreads),
        cmocka_unit_test(most_random_cases_rest_on_firm_rules),
        cmocka_unit_test(a_doubt_reaches_as_far_as_later_stages_carry_it),
        cmocka_unit_test(rounding_tips_the_alpha_test_only_at_its_reference),
        cmocka_unit_test(fog_may_be_a_little_off_but_not_another_law),
        cmocka_unit_test(writes_that_the_unit_does_not_model_are_not_judged),
        cmocka_unit_test(every_cpu_level_paints_the_same),
    };
    return cmocka_run_group_tests(tests, enter_scratch, leave_scratch);
}
