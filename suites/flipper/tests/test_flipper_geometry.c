/* flipper.cp, flipper.xf and flipper.raster against the console's tables and hand-worked pixels,
 * the reach of their doubts, and their way through flipper.scene. */
#include <stdio.h>

/* First, since the runner has a type called `channel`, which their parameters would hide. */
#include "suites/flipper/builder.h"
#include "suites/flipper/raster.h"
#include "suites/flipper/xf.h"

#include "runner/cases/generate.h"
#include "runner/tests/support.h"
#include "vectors/assign.h"

enum { MOST_ROWS = 256 };
typedef struct {
    uint32_t cell[MOST_ROWS][4];
    size_t count;
} table;

static table table_of(const char *name, unsigned width)
{
    const char *at = strchr(read_file(outside_vectors(name)), '\n');
    table t = {0};
    for (char *end; at[0] && at[1] && t.count < MOST_ROWS; t.count++) {
        for (unsigned i = 0; i < width; i++, at = end)
            t.cell[t.count][i] = (uint32_t)strtoul(at + 1, &end, 0);
    }
    return t;
}

static item case_of(const char *name, const char *inputs, arena *memory)
{
    job j;
    item it = {0};
    uint64_t given[MAX_SLOTS] = {0};
    problem why;
    job_init(&j, subject_new("model", 0, 0), NULL, name, NULL);
    case_begin(&it.c, &j.unit->layout, 0, memory);
    if (!assign_all(&j.unit->layout, &j.unit->layout.in, &it.c.in, inputs, given, memory, &why))
        fail_msg("%s", why.text);
    item_prepare(&j, &it, memory);
    return it;
}

#define PLAIN_XF "loads=0xB0000,1.0,0,0,0,0,1.0,0,0,0,0,1.0,0,0x61020,1.0,0,1.0,0,1.0,0,1"

static void lighting_passes_the_console_tests_table(void **state)
{
    (void)state;
    const table t = table_of("flipper/xf_light_multiply.csv", 3);
    arena memory = {0};
    assert_int_equal(t.count, 256);
    for (size_t i = 0; i < t.count; i++) {
        const char *inputs = formatted("loads=0x1009,1,0x100E,2,0x100C,%u,0x100A,%u",
                                       t.cell[i][0] << 24, t.cell[i][1] << 24);
        assert_int_equal(case_of("flipper.xf", inputs, &memory).model.field[XF_OUT_LIT] >> 24,
                         t.cell[i][2]);
    }
    arena_free(&memory);
}

/* As the console test has it: a viewport of 100 x 100, and a quad from clip x to its right edge. */
static bool covers(uint32_t pixel, float x)
{
    arena memory = {0};
    uint64_t size[2];
    side in = {size}, out = {0};
    gx *g = gx_begin(&memory, 100, 100);
    gx_xf_singles(g, XF_PROJECTION, (float[]){1, 0, 1, 0, 1, -1}, 6);
    GX_PRIMITIVE(g, GX_QUADS, {.position = {x, 1}}, {.position = {1, 1}}, {.position = {1, -1}},
                 {.position = {x, -1}});
    gx_finish(g, &in);
    assert_null(scene_play(&in, (scene_watcher){0}, &out, &memory)->unmodelled);
    const bool covered = out.list[OUT_COLOURS].word[2 + pixel] == 0xFFFFFFFF;
    arena_free(&memory);
    return covered;
}

static void left_edges_cross_where_the_consoles_do(void **state)
{
    (void)state;
    const table t = table_of("flipper/ras_left_edge.csv", 3);
    const float allowed = 0.00002F / 50;
    assert_int_equal(t.count, 94);
    for (size_t i = 0; i < t.count; i++) {
        assert_true(covers(t.cell[i][0], single_of(t.cell[i][1]) - allowed));
        assert_false(covers(t.cell[i][0], single_of(t.cell[i][2]) + allowed));
    }
}

/* The rule in doubt that excuses an answer, or NULL. */
static const char *doubt_about(const suite *s, const item *it, const side *got, unsigned output)
{
    const difference d = {&it->c.in, &it->model, got, output};
    for (unsigned r = 0; r < s->rule_count; r++) {
        const rule *each = &s->rules[r];
        if (rule_used(it->trial.rules, r) && each->within_doubt && each->within_doubt(&d))
            return each->name;
    }
    return NULL;
}

static const char *doubt_about_drawn(const char *inputs, bool drawn, bool *agrees)
{
    arena memory = {0};
    const item it = case_of("flipper.xf", inputs, &memory);
    *agrees = it.model.field[XF_OUT_DRAWN] == drawn;
    const char *doubt = doubt_about(unit_find("flipper.xf")->suite, &it,
                                    &(side){(uint64_t[]){0, 0, drawn}}, XF_OUT_DRAWN);
    arena_free(&memory);
    return doubt;
}

/* IEEE arithmetic cannot give all six, so they show a gap and must accuse nobody. */
static void the_consoles_depth_rejections_pass_or_are_disputed(void **state)
{
    (void)state;
    const table t = table_of("flipper/clip_depth_observed.csv", 4);
    unsigned gaps = 0;
    assert_int_equal(t.count, 6);
    for (size_t i = 0; i < t.count; i++) {
        const uint32_t *row = t.cell[i];
        bool agrees;
        const char *doubt =
            doubt_about_drawn(formatted(PLAIN_XF ",0x11024,%u,%u position=0,0,%u,1.0,0,%u,0,1.0,%u",
                                        row[1], row[2], row[0], row[0], row[0]),
                              row[3], &agrees);
        if (!agrees) assert_string_equal(doubt, "float-precision");
        gaps += !agrees;
    }
    assert_in_range(gaps, 1, 4);
}

static void a_tested_rejection_is_not_disputed(void **state)
{
    (void)state;
    bool agrees;
    assert_null(doubt_about_drawn(PLAIN_XF " position=0,0,0.00001,1.0,0,0.00001,0,1.0,0.00001",
                                  true, &agrees));
    assert_false(agrees);
}

static const char *doubt_about_x(const char *inputs, float x)
{
    arena memory = {0};
    const item it = case_of("flipper.xf", inputs, &memory);
    side got = it.model;
    const list clip = list_copy(&memory, got.list[XF_OUT_CLIP].word, 4);
    *(uint32_t *)clip.word = single_bits(x);
    got.list[XF_OUT_CLIP] = clip;
    const char *doubt =
        doubt_about(unit_find("flipper.xf")->suite, &it, &got, XF_OUT_NUMBERS + XF_OUT_CLIP);
    arena_free(&memory);
    return doubt;
}

static void the_float_tolerance_follows_the_size_of_the_terms(void **state)
{
    (void)state;
    assert_string_equal(doubt_about_x(PLAIN_XF " position=1.0", 1.000001F), "float-precision");
    assert_null(doubt_about_x(PLAIN_XF " position=1.0", 1.0001F));
    assert_string_equal(doubt_about_x(PLAIN_XF ",3,-1000.0 position=1001.0", 1.0001F),
                        "float-precision");
    assert_null(doubt_about_x(PLAIN_XF " position=1.0", NAN));
}

static const struct {
    const char *name, *probes;
} pictures[] = {
#define PICTURE(name, inputs, pattern, probes, caption) {name, probes},
#include "suites/flipper/raster_pictures.inc"
};

static void raster_pictures_have_their_hand_worked_pixels(void **state)
{
    (void)state;
    job j;
    arena memory = {0};
    unsigned wrong = 0;
    job_init(&j, subject_new("model", 0, 0), NULL, "flipper.raster", NULL);
    const uint64_t first = directed_total(j.unit->suite) - COUNT_OF(pictures);
    for (size_t i = 0; i < COUNT_OF(pictures); i++) {
        item it = {0};
        directed_case(j.unit, first + i, &it.c, &memory);
        item_prepare(&j, &it, &memory);
        assert_string_equal(it.c.name, pictures[i].name);
        assert_null(it.trial.undefined);
        for (char *at = (char *)pictures[i].probes; *at;) {
            const unsigned long x = strtoul(at, &at, 10), y = strtoul(at + 1, &at, 10),
                                due = strtoul(at + 1, &at, 16);
            const uint32_t drawn = it.model.list[OUT_COLOURS].word[2 + 64 * y + x] >> 8;
            if (drawn != due) fprintf(stderr, "%s: (%lu, %lu) is %06X\n", it.c.name, x, y, drawn);
            wrong += drawn != due;
        }
    }
    arena_free(&memory);
    assert_int_equal(wrong, 0);
}

/* A second derivation, in integers: twelfths of a pixel, and the sign of each edge function. */
static bool is_inside(int64_t corners[3][2], int64_t x, int64_t y)
{
    const int64_t *a = corners[0], *b = corners[1], *c = corners[2];
    const int64_t area = (b[0] - a[0]) * (c[1] - a[1]) - (c[0] - a[0]) * (b[1] - a[1]);
    bool inside = area != 0;
    for (unsigned i = 0; i < 3; i++) {
        const int64_t *from = corners[area > 0 ? i : (i + 1) % 3],
                      *to = corners[area > 0 ? (i + 1) % 3 : i];
        const int64_t dx = to[0] - from[0], dy = to[1] - from[1];
        const int64_t edge = dx * (12 * y + 7 - from[1]) - dy * (12 * x + 7 - from[0]);
        inside &= edge > 0 || (edge == 0 && (dy < 0 || (dy == 0 && dx > 0)));
    }
    return inside;
}

static void coverage_agrees_with_edge_functions(void **state)
{
    (void)state;
    draw d = {.state = 5};
    arena memory = {0};
    for (unsigned n = 0; n < 3000; n++) {
        uint64_t fields[] = {12, 12, GX_TRIANGLES};
        side in = {fields}, out = {0};
        int64_t corners[3][2];
        for (unsigned i = 0; i < 3; i++) {
            for (unsigned k = 0; k < 2; k++)
                corners[i][k] =
                    (n % 2 ? 12 * (int64_t)draw_below(&d, 16) : 3 * (int64_t)draw_below(&d, 64)) -
                    24;
            raster_add(&in,
                       &(raster_corner){(float)corners[i][0] / 12, (float)corners[i][1] / 12, 0, 1,
                                        0xFFFFFFFF},
                       1, &memory);
        }
        const raster_case c = raster_case_of(&in, &memory);
        raster_paint(&c, NULL, &out, NULL, &memory);
        for (int i = 0; i < 144; i++)
            assert_int_equal(out.list[OUT_COLOURS].word[2 + i] != 255,
                             is_inside(corners, i % 12, i / 12));
        arena_clear(&memory);
    }
    arena_free(&memory);
}

static ran through_a_scene(const char *habit, const char *name)
{
    return shell("%s assay run %s --random 300 --subject $SUBJECTS/subject_gpu.so", habit, name);
}

static void a_scene_adapter_serves_all_three(void **state)
{
    (void)state;
    const ran cp = through_a_scene("", "flipper.cp"), xf = through_a_scene("", "flipper.xf"),
              raster = through_a_scene("", "flipper.raster");
    assert_int_equal(
        cp.failed + cp.disputed + xf.failed + xf.disputed + raster.failed + raster.skipped, 0);
    assert_in_range(cp.passed, 50, 300);
    assert_in_range(xf.passed, 120, 300);
    assert_in_range(raster.passed, 290, 300);
}

static void faults_show_through_a_scene(void **state)
{
    (void)state;
    assert_status(through_a_scene("HABIT=opengl", "flipper.raster"), 0);
    assert_status(through_a_scene("HABIT=unlit", "flipper.xf"), 1);
    assert_has(through_a_scene("HABIT=unscissored", "flipper.raster").out, "rule scissor (hwtest)");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(lighting_passes_the_console_tests_table),
        cmocka_unit_test(left_edges_cross_where_the_consoles_do),
        cmocka_unit_test(the_consoles_depth_rejections_pass_or_are_disputed),
        cmocka_unit_test(a_tested_rejection_is_not_disputed),
        cmocka_unit_test(the_float_tolerance_follows_the_size_of_the_terms),
        cmocka_unit_test(raster_pictures_have_their_hand_worked_pixels),
        cmocka_unit_test(coverage_agrees_with_edge_functions),
        cmocka_unit_test(a_scene_adapter_serves_all_three),
        cmocka_unit_test(faults_show_through_a_scene),
    };
    return cmocka_run_group_tests(tests, enter_scratch, leave_scratch);
}
