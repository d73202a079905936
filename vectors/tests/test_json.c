/* Our JSON reader, held to jansson on seeded cases and on damaged copies of them. */
#include <ctype.h>

#include "runner/cases/generate.h"
#include "runner/stop.h"
#include "runner/tests/support.h"
#include "vectors/json_lists.h"

static const char *padded(const char *text, size_t length, arena *memory)
{
    return memcpy(arena_zeroed(memory, length + JSON_PADDING), text, length);
}

static bool read_text(const unit *u, const char *text, size_t length, test_case *c, arena *memory)
{
    json_scan scan = {.memory = memory};
    const char *start = padded(text, length, memory),
               *end = json_read_case(&scan, start, &u->keys, c);
    return end && json_space(end) == start + length;
}

static const char *written(const job *j, uint64_t index, test_case *c, arena *memory)
{
    item it;
    buffer text = {0};
    random_item(j, 5, index, &it, memory);
    *c = item_export(j, &it, memory);
    c->name = "tab\t, \"quote\", \\ and \xC3\xA9 \xF0\x9F\x8E\xAE";
    json_write_case(&text, &j->unit->layout, c, "\"other\":[1.5e3,{\"a\":null},true],");
    const char *kept = arena_string(memory, text.data, text.length);
    buffer_free(&text);
    return kept;
}

static void check_numbers(const slots *of, const json_t *object, const uint64_t *field)
{
    for (unsigned i = 0; i < of->fields; i++) {
        const json_t *value = json_object_get(object, of->slot[i].name);
        if (json_is_integer(value)) assert_int_equal(json_integer_value(value), field[i]);
    }
}

/* jansson spells each case in other ways: sorted, indented and with \u escapes. */
static void any_spelling_reads_the_same(void **state)
{
    static const size_t styles[] = {0, JSON_INDENT(2) | JSON_SORT_KEYS,
                                    JSON_COMPACT | JSON_ENSURE_ASCII};
    arena memory = {0};
    (void)state;
    for (const suite *const *s = all_suites; *s; s++) {
        job j;
        job_init(&j, subject_new("model", 0, 0), NULL, (*s)->is.name, NULL);
        for (uint64_t i = 0; i < MIN((*s)->default_random / 20, 600); i++) {
            test_case made, read;
            json_t *tree = json_loads(written(&j, i, &made, &memory), 0, NULL);
            char *text = json_dumps(tree, styles[i % COUNT_OF(styles)]);
            assert_true(read_text(j.unit, text, strlen(text), &read, &memory));
            assert_string_equal(read.name, made.name);
            assert_true(side_equal(&read.in, &made.in, &j.unit->layout.in));
            check_numbers(&j.unit->layout.out, json_object_get(tree, "final"), read.want.field);
            for (unsigned k = 0; k < j.unit->layout.out.lists; k++) {
                assert_true(!read.want.list[k].word ||
                            list_equal(read.want.list[k], made.want.list[k]));
            }
            free(text);
            json_decref(tree);
            arena_clear(&memory);
        }
    }
    arena_free(&memory);
}

static void what_we_accept_is_json_and_means_the_same(void **state)
{
    static const char marks[] = "0123456789-+.eE[]{},:\"\\ \nxnt";
    arena memory = {0};
    draw d = {.state = 11};
    unsigned accepted = 0, refused = 0;
    (void)state;
    for (const suite *const *s = all_suites; *s; s++) {
        job j;
        job_init(&j, subject_new("model", 0, 0), NULL, (*s)->is.name, NULL);
        for (uint64_t i = 0; i < MIN((*s)->default_random / 4, 10000); i++) {
            test_case c;
            char *text = (char *)written(&j, i, &c, &memory);
            size_t length = strlen(text);
            const size_t at = draw_below(&d, (uint32_t)length), way = draw_below(&d, 8);
            if ((unsigned char)text[at] > 127) continue; /* names are bytes to us */
            if (way == 0) length = at;
            if (way == 1) memmove(text + at, text + at + 1, length-- - at);
            if (way > 1) text[at] = marks[draw_below(&d, sizeof marks - 1)];
            json_error_t error;
            json_t *tree = json_loadb(text, length, 0, &error);
            if (read_text(j.unit, text, length, &c, &memory)) {
                /* jansson also refuses numbers too large for it, which we only skip. */
                if (!tree && json_error_code(&error) != json_error_numeric_overflow)
                    fail_msg("accepted: %s", text);
                check_numbers(&j.unit->layout.in, json_object_get(tree, "initial"), c.in.field);
                accepted++;
            } else {
                refused++;
            }
            json_decref(tree);
            arena_clear(&memory);
        }
    }
    arena_free(&memory);
    assert_true(accepted > 100 && refused > 100);
}

static void a_cases_id_ignores_order_zeros_and_defaults(void **state)
{
    static const assay_field fields[] = {{"a", 0, ASSAY_TYPE_u32, 8, ASSAY_REQUIRED, ""}, {0}};
    const outline is = {"chip", SHAPE_PROCESSOR, .address_bits = 16, .data_bits = 8};
    const unit *u = unit_declare(&is, fields);
    const char *const texts[] = {
        "{\"initial\":{\"a\":1,\"ram\":[[9,2],[3,4]]}}",
        "{\"run\":{\"instructions\":1},\"initial\":{\"ram\":[[3,4],[7,0],[9,2]],\"a\":1}}",
        "{\"initial\":{\"a\":1,\"ram\":[[9,2],[3,5]]}}"};
    uint64_t ids[3];
    (void)state;
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        test_case c;
        assert_true(read_text(u, texts[i], strlen(texts[i]), &c, &forever));
        ids[i] = case_id(&u->layout, &c.in, &forever);
    }
    assert_int_equal(ids[0], ids[1]);
    assert_int_not_equal(ids[0], ids[2]);
}

/* Hexadecimal is read and written eight digits at a time. */
static void every_byte_is_a_hex_digit_or_refused_at_every_place(void **state)
{
    (void)state;
    for (unsigned i = 0; i < 10 * 256; i++) {
        char text[] = "\"0123456789\"", word[9] = "00000000";
        const unsigned place = i / 256, byte = i % 256;
        json_scan scan = {.memory = &forever};
        list read;
        text[1 + place] = (char)byte;
        const char *start = padded(text, sizeof text, &forever);
        const char *end = json_list(&scan, start, &(outline){0}, LIST_BYTES, false, &read);
        assert_int_equal(end == start + sizeof text - 1, isxdigit((int)byte) != 0);
        if (!isxdigit((int)byte)) continue;
        memcpy(word, text + 1 + place / 8 * 8, place < 8 ? 8 : 2);
        assert_int_equal(read.word[1 + place / 8], strtoul(word, NULL, 16));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_spelling_reads_the_same),
        cmocka_unit_test(what_we_accept_is_json_and_means_the_same),
        cmocka_unit_test(every_byte_is_a_hex_digit_or_refused_at_every_place),
        cmocka_unit_test(a_cases_id_ignores_order_zeros_and_defaults),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
