/* flipper.scene: its doubts, what it refuses, damaged streams, and FIFO logs. */
#include <stdio.h>

/* First, since the runner has a type called `channel`, which their parameters would hide. */
#include "suites/flipper/builder.h"
#include "suites/flipper/scene.h"

#include "runner/cases/generate.h"
#include "runner/judge/judge.h"
#include "runner/tests/support.h"
#include "vectors/formats/fifo_log.h"
#include "vectors/reader.h"

static job scene_job(void)
{
    job j;
    job_init(&j, subject_new("model", 0, 0), NULL, "flipper.scene", NULL);
    return j;
}

static void every_scene_is_judged_and_every_feature_is_a_group(void **state)
{
    (void)state;
    const job j = scene_job();
    bool reached[SCENE_FEATURES] = {0};
    arena memory = {0};
    for (uint64_t i = 0; i < 10 * SCENE_SAMPLES; i++) {
        item it;
        random_item(&j, 1, i, &it, &memory);
        assert_null(it.trial.undefined);
        reached[it.group] = true;
        arena_clear(&memory);
    }
    arena_free(&memory);
    for (unsigned i = 0; i < SCENE_FEATURES; i++) {
        if (!reached[i]) fail_msg("no random scene is in the group %s", scene_sections[i]);
    }
}

static ran on_the_gpu(const char *habit)
{
    return shell("HABIT=%s assay run flipper.scene --random 170 --subject $SUBJECTS/subject_gpu.so",
                 habit);
}

static void an_opengl_back_end_is_disputed_and_its_faults_still_fail(void **state)
{
    (void)state;
    const ran habits = on_the_gpu("opengl");
    assert_status(habits, 0);
    assert_true(habits.disputed > 100);
    const ran fault = on_the_gpu("unscissored");
    assert_status(fault, 1);
    assert_has(fault.out, "rule scissor (hwtest)");
    assert_has(read_file("assay-report/results.json"), "which no doubt excuses");
}

#ifdef SANITIZED
enum { GALLERY_STRIDE = 17 };
#else
enum { GALLERY_STRIDE = 1 };
#endif

/* Its meshes are full of slivers. A whole run would spend its time on shrinking the disputes. */
static void judge_the_gallery(const char *habit)
{
    setenv("HABIT", habit, 1);
    subject *gpu = subject_new(formatted("%s/tests/subject_gpu.so", getenv("ASSAY_BUILD")), 60, 60);
    connections links = {.subject = {gpu}};
    job j = {0};
    link_open(&links.subject);
    job_init(&j, gpu, NULL, "flipper.scene", NULL);
    for (uint64_t i = 0; i < directed_total(j.unit->suite); i += GALLERY_STRIDE) {
        static finding found;
        arena memory = {0};
        item it = {0};
        directed_case(j.unit, i, &it.c, &memory);
        item_prepare(&j, &it, &memory);
        items_ask(&j, &links, &it, 1, NULL, &memory);
        judge(&j, &it, &found);
        if (found.verdict > DISPUTED) fail_msg("%s fails \"%s\"", habit, it.c.name);
        arena_free(&memory);
    }
    connections_free(&links);
    unsetenv("HABIT");
}

static void slivers_never_fail_a_right_renderer(void **state)
{
    (void)state;
    judge_the_gallery("opengl");
    judge_the_gallery("snapping");
}

static void a_failing_pixel_is_followed_through_the_stages(void **state)
{
    (void)state;
    assert_status(shell("assay run flipper.scene --random 170 --subject bug:gx-filters-swapped"),
                  1);
    const char *results = read_file("assay-report/results.json");
    assert_has(results, "stage 0: raster (");
    assert_has(results, "\"difference\"");
}

static const scene *played(gx *g, side *out)
{
    uint64_t size[2];
    side in = {size};
    gx_finish(g, &in);
    return scene_play(&in, (scene_watcher){0}, out, g->memory);
}

static void what_is_not_modelled_is_named(void **state)
{
    (void)state;
    static const struct {
        uint32_t write;
        const char *why;
    } rows[] = {{0x94000001, "memory that is not given"}, {0x43000002, "pixel format"},
                {0x00000012, "differ on the number"},     {0x00000211, "multisampling"},
                {0x88700000, "reserved format"},          {0x88800000, "palette"}};
    arena memory = {0};
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        gx *g = gx_begin(&memory, 4, 4);
        gx_texture(g, 0, (gx_image){art_wheel, .format = FORMAT_I8});
        gx_tev(g, GX_MODULATE);
        gx_load_bp(g, rows[i].write >> 24, rows[i].write);
        gx_rectangle(g, 0, 0, 4, 4, 0);
        const char *why = played(g, &(side){0})->unmodelled;
        assert_has(why ? why : "", rows[i].why);
    }
    arena_free(&memory);
}

/* The viewport is columns 4 to 7. A console draws from x = -2w on, and nothing is known beyond. */
static void the_guard_band_clips_and_the_viewport_does_not(void **state)
{
    (void)state;
    arena memory = {0};
    side out = {0};
    gx *g = gx_begin(&memory, 12, 1);
    gx_viewport(g, 4, 0, 4, 1);
    gx_flat(g);
    gx_rectangle(g, -20, 0, 22, 1, 0.5F);
    played(g, &out);
    for (unsigned x = 0; x < 12; x++)
        assert_int_equal(out.list[OUT_COLOURS].word[2 + x] != 255, x >= 2 && x < 6);
    arena_free(&memory);
}

/* Depth runs from -0.5 to 1.5 over 8 pixels, so the planes cut at 2 and 6. */
static void depth_is_clipped_unless_clipping_is_off(void **state)
{
    (void)state;
    arena memory = {0};
    for (uint32_t off = 0; off < 2; off++) {
        side out = {0};
        gx *g = gx_begin(&memory, 8, 1);
        gx_load_xf(g, XF_CLIP_OFF, off);
        GX_PRIMITIVE(g, GX_QUADS, {.position = {0, 0, -0.5F}}, {.position = {8, 0, 1.5F}},
                     {.position = {8, 1, 1.5F}}, {.position = {0, 1, -0.5F}});
        played(g, &out);
        for (unsigned x = 0; x < 8; x++)
            assert_int_equal(out.list[OUT_COLOURS].word[2 + x] != 255, off || (x >= 2 && x < 6));
    }
    arena_free(&memory);
}

static void damage(draw *d, list *words, uint32_t first, arena *memory)
{
    *words = list_copy(memory, words->word, words->count);
    for (unsigned n = 1 + draw_below(d, 3); words->count > first && n--;) {
        uint32_t *word = (uint32_t *)words->word + first + draw_below(d, words->count - first);
        *word ^= draw_one_in(d, 4) ? (uint32_t)draw_bits(d) : 1U << draw_below(d, 32);
    }
}

/* The sanitizers do most of the asserting. */
static void damaged_cases_are_answered_or_skipped(void **state)
{
    (void)state;
    static const char *const names[] = {"flipper.scene", "flipper.cp", "flipper.xf",
                                        "flipper.raster"};
    draw d = {.state = 11};
    arena memory = {0};
    buffer text = {0};
    for (size_t n = 0; n < COUNT_OF(names); n++) {
        job j;
        unsigned skipped = 0;
        job_init(&j, subject_new("model", 0, 0), NULL, names[n], NULL);
        for (uint64_t i = 0; i < 1500; i++) {
            item it;
            random_item(&j, 9, i, &it, &memory);
            damage(&d, &it.c.in.list[i % 4 == 0], n < 2, &memory);
            item_prepare(&j, &it, &memory);
            skipped += it.trial.undefined && !rules_any(it.trial.rules);
            text.length = 0;
            j.unit->suite->describe(&it.c.in, &text);
            j.unit->suite->simplify(&it.c.in, draw_below(&d, 90), &memory);
            arena_clear(&memory);
        }
        assert_in_range(skipped, 1, 1400);
    }
    buffer_free(&text);
    arena_free(&memory);
}

static void write_bytes(const char *path, const buffer *bytes, size_t length)
{
    FILE *file = fopen(path, "wb");
    assert_int_equal(fwrite(bytes->data, 1, length, file), length);
    assert_int_equal(fclose(file), 0);
}

static void read_log(const job *j, const buffer *bytes, item *it, arena *memory)
{
    const vector_file file = {"one.dff"};
    reader r;
    problem why;
    write_bytes(file.path, bytes, bytes->length);
    *it = (item){0};
    if (!reader_open(&r, &file, &j->unit->layout, &(read_options){0}, &why) ||
        !reader_read(&r, &it->c, memory, &why))
        fail_msg("%s", why.text);
    reader_close(&r);
    scene_complete(&it->c, memory);
    item_prepare(j, it, memory);
}

static void a_log_gives_the_pictures_of_its_scene(void **state)
{
    (void)state;
    const job j = scene_job();
    arena memory = {0};
    for (uint64_t i = 0; i < SCENE_SAMPLES; i++) {
        item made, read;
        buffer bytes = {0};
        random_item(&j, 2, i, &made, &memory);
        scene_as_log(&made.c.in, &bytes, &memory);
        read_log(&j, &bytes, &read, &memory);
        assert_null(read.trial.undefined);
        assert_true(side_equal(&made.model, &read.model, &j.unit->layout.out));
        buffer_free(&bytes);
        arena_clear(&memory);
    }
    arena_free(&memory);
}

static void set_word(buffer *bytes, size_t at, uint32_t value)
{
    for (unsigned i = 0; i < 4; i++) bytes->data[at + i] = (char)(value >> 8 * i);
}

static size_t offset_at(const buffer *bytes, size_t table)
{
    size_t offset = 0;
    for (unsigned i = 4; i--;) offset = offset << 8 | (uint8_t)bytes->data[table + i];
    return offset;
}

/* As Dolphin records one: the state is in the tables, and the frame ends by copying and clearing.
 */
static void a_log_starts_from_its_registers_and_palettes(void **state)
{
    (void)state;
    static const uint8_t shown[] = {0x61, 0x4A, 0, 0, 1, 0x61, 0x52, 0, 0x48, 3};
    const job j = scene_job();
    arena memory = {0};
    buffer bytes = {0};
    item it;
    gx *g = gx_begin(&memory, 2, 1);
    gx_map(
        g, 0,
        (gx_image){.format = FORMAT_C8, .palette_format = PALETTE_RGB565, .width = 2, .height = 1},
        gx_store(g, (uint8_t[32]){0, 1}, 32));
    gx_tev(g, GX_REPLACE);
    gx_rectangle(g, 0, 0, 2, 1, 0);
    g->stream.length = 0;
    gx_rectangle(g, 0, 0, 2, 1, 0);
    buffer_add(&g->stream, shown, sizeof shown);
    fifo_log_write(&bytes, (assay_bytes){(uint8_t *)g->stream.data, (uint32_t)g->stream.length},
                   (assay_bytes){(uint8_t *)g->blocks.data, (uint32_t)g->blocks.length});
    for (uint32_t i = 0; i < XF_MEMORY_END; i++) {
        if (i < 256) set_word(&bytes, offset_at(&bytes, LOG_BP_TABLE) + 4 * i, g->bp.word[i]);
        if (i < 256) set_word(&bytes, offset_at(&bytes, LOG_CP_TABLE) + 4 * i, g->cp.word[i]);
        if (i < 88)
            set_word(&bytes, offset_at(&bytes, LOG_XF_REGISTER_TABLE) + 4 * i,
                     xf_word(&g->xf, XF_REGISTERS + i));
        set_word(&bytes, offset_at(&bytes, LOG_XF_MEMORY_TABLE) + 4 * i, g->xf.word[i]);
    }
    uint8_t *tmem = arena_zeroed(&memory, 1 << 20);
    memcpy(tmem + 0xC0000, (uint8_t[]){0xF8, 0, 0, 0x1F}, 4);
    set_word(&bytes, LOG_VERSION, 5);
    set_word(&bytes, LOG_TMEM_TABLE, (uint32_t)bytes.length);
    set_word(&bytes, LOG_TMEM_TABLE + 8, 1 << 20);
    buffer_add(&bytes, tmem, 1 << 20);
    gx_finish(g, &(side){(uint64_t[2]){0}});
    read_log(&j, &bytes, &it, &memory);
    assert_true(list_equal(it.model.list[OUT_COLOURS],
                           (list){(uint32_t[]){2, 1, 0xFF0000FF, 0x0000FFFF}, 4}));
    buffer_free(&bytes);
    arena_free(&memory);
}

static void check_refused(buffer *bytes, size_t at, uint32_t value, const char *words)
{
    const uint32_t before = (uint32_t)offset_at(bytes, at);
    set_word(bytes, at, value);
    write_bytes("bad.dff", bytes, bytes->length);
    set_word(bytes, at, before);
    const ran r = shell("assay run --vectors bad.dff");
    assert_status(r, 2);
    assert_has(r.err, words);
}

static void a_cut_or_absurd_log_is_refused(void **state)
{
    (void)state;
    static const uint8_t blocks[] = {0, 0, 1, 0, 0, 0, 0, 1, 7, 0, 0, 2, 0, 0, 0, 0, 1, 8};
    buffer bytes = {0};
    fifo_log_write(&bytes, (assay_bytes){(uint8_t[4]){0}, 4}, (assay_bytes){blocks, sizeof blocks});
    const size_t frame = offset_at(&bytes, LOG_FRAME_TABLE),
                 update = offset_at(&bytes, frame + FRAME_UPDATE_TABLE);
    const size_t lengths[] = {4, 127, 150, 2000, bytes.length - 1};
    for (size_t i = 0; i < COUNT_OF(lengths); i++) {
        write_bytes("cut.dff", &bytes, lengths[i]);
        const ran r = shell("assay run --vectors cut.dff");
        assert_status(r, 2);
        assert_has(r.err, "the file ends before the end of");
    }
    check_refused(&bytes, LOG_LEAST_READER, 99, "version 99");
    check_refused(&bytes, LOG_FRAME_TABLE + 8, 0, "no cases");
    check_refused(&bytes, LOG_FRAME_TABLE + 4, UINT32_MAX, "the list of frames");
    check_refused(&bytes, LOG_BP_TABLE + 8, UINT32_MAX, "over the limit of 256");
    check_refused(&bytes, frame + FRAME_STREAM_TABLE + 8, UINT32_MAX, "over the limit");
    check_refused(&bytes, update + UPDATE_ADDRESS, 0x10000000, "24 MB");
    check_refused(&bytes, update + UPDATE_ADDRESS, 0x200, "changes memory at 0x200");
    buffer_free(&bytes);
}

static void gen_writes_a_folder_of_logs_that_run(void **state)
{
    (void)state;
    const long long count = (long long)directed_total(scene_job().unit->suite) + 2;
    assert_status(shell("assay gen flipper.scene --count 2 --output logs/new"), 0);
    assert_int_equal(strtoll(shell("ls logs/new | wc -l").out, NULL, 10), count);
    assert_all_pass(shell("mkdir few; cp logs/new/0001-a-quad-over-a-clear.dff logs/new/random-* "
                          "few; assay run --vectors few"),
                    3);
    assert_has(shell("assay gen flipper.scene --output one.dff").err, "name a folder");
    assert_has(shell("assay gen flipper.xf --output logs").err, ".json or .csv");
    assert_has(shell("assay run flipper.xf --vectors few/random-0000.dff").err,
               "run it as flipper.scene");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_scene_is_judged_and_every_feature_is_a_group),
        cmocka_unit_test(an_opengl_back_end_is_disputed_and_its_faults_still_fail),
        cmocka_unit_test(slivers_never_fail_a_right_renderer),
        cmocka_unit_test(a_failing_pixel_is_followed_through_the_stages),
        cmocka_unit_test(what_is_not_modelled_is_named),
        cmocka_unit_test(the_guard_band_clips_and_the_viewport_does_not),
        cmocka_unit_test(depth_is_clipped_unless_clipping_is_off),
        cmocka_unit_test(damaged_cases_are_answered_or_skipped),
        cmocka_unit_test(a_log_gives_the_pictures_of_its_scene),
        cmocka_unit_test(a_log_starts_from_its_registers_and_palettes),
        cmocka_unit_test(a_cut_or_absurd_log_is_refused),
        cmocka_unit_test(gen_writes_a_folder_of_logs_that_run),
    };
    return cmocka_run_group_tests(tests, enter_scratch, leave_scratch);
}
