/* gcdsp.core and gcdsp.addr: their vectors, the reader of console captures, and their doubts. */
#include <glob.h>

#include "runner/tests/support.h"
#include "runner/unit.h"
#include "suites/gcdsp/core.h"
#include "suites/gcdsp/disassemble.h"
#include "vectors/assign.h"
#include "vectors/reader.h"

enum { CAPTURES = 136203 };

static void the_address_model_passes_its_table(void **state)
{
    (void)state;
    assert_has(shell("assay run gcdsp.addr && cat assay-report/results.json").out, "circular.csv");
    assert_all_pass(shell("assay run --vectors '%s'", outside_vectors("gcdsp/circular.csv")), 348);
}

static void the_model_passes_the_console(void **state)
{
    (void)state;
    assert_all_pass(shell("assay run --vectors '%s'", outside_vectors("gcdsp/console")), CAPTURES);
}

/* Returns how many cases the file has. */
static unsigned check_open_bits(const char *path, uint64_t may_be_open)
{
    const unit *u = unit_find("gcdsp.core");
    unsigned count = 0;
    arena memory = {0};
    reader r;
    problem why;
    assert_true(reader_open(&r, &(vector_file){path}, &u->layout, &(read_options){0}, &why));
    for (; r.next != READER_END; count++) {
        test_case c;
        side out;
        trial t;
        assert_true(reader_read(&r, &c, &memory, &why));
        unit_answer(u, u->suite->model, &c.in, 0, &out, &t, &memory);
        assert_false(rules_any(rules_in_both(t.rules, u->weak)));
        for (unsigned i = 0; i < DSP_SLOTS; i++) {
            const uint64_t open = ~c.mask[i] | (t.undefined ? t.undefined[i] : 0);
            if (i == DSP_SLOT_pc || i == DSP_SLOT_cr || i == DSP_SLOT_st2) continue;
            assert_int_equal(open & ~(i == DSP_SLOT_sr ? may_be_open : 0), 0);
        }
        arena_clear(&memory);
    }
    reader_close(&r);
    arena_free(&memory);
    return count;
}

static void only_the_carries_after_a_multiply_go_unjudged(void **state)
{
    unsigned count = 0;
    glob_t files;
    (void)state;
    assert_int_equal(glob(formatted("%s/*.bin", outside_vectors("gcdsp/console")), 0, NULL, &files),
                     0);
    for (size_t i = 0; i < files.gl_pathc; i++) {
        const char *name = strrchr(files.gl_pathv[i], '/') + 1;
        const bool accumulates = strncmp(name, "madd", 4) == 0 || strncmp(name, "msub", 4) == 0;
        const uint64_t of_plain = strncmp(name, "mul", 3) == 0 ? DSP_C : 0;
        count +=
            check_open_bits(files.gl_pathv[i], accumulates ? DSP_C | DSP_V | DSP_SV : of_plain);
    }
    globfree(&files);
    assert_int_equal(count, CAPTURES);
}

/* Writes so many captures of INC $ac0, which takes ac0 from 1 to `result`, less `cut` bytes. */
static void write_captures(const char *path, unsigned count, uint8_t result, size_t cut)
{
    enum { CODE = 2, STATE = 62, SR = 2 * 18, AC0_L = 2 * 27 };
    uint8_t one[CODE + 2 * STATE] = {0x00, 0x76};
    one[CODE + SR] = DSP_U;
    one[CODE + AC0_L] = result;
    one[CODE + STATE + AC0_L] = 1;
    FILE *file = fopen(path, "wb");
    assert_non_null(file);
    fwrite((uint8_t[]){CODE, 0}, 1, 2, file);
    while (count--) fwrite(one, 1, sizeof one - (count ? 0 : cut), file);
    assert_int_equal(fclose(file), 0);
}

static void captures_are_known_by_their_content(void **state)
{
    (void)state;
    write_captures("dump", 40000, 2, 0); /* enough for several tasks */
    assert_all_pass(shell("assay run --vectors dump"), 40000);
    assert_all_pass(shell("gzip dump && assay run --vectors dump.gz"), 40000);
    write_captures("wrong.bin", 3, 3, 0);
    const ran wrong = shell("assay run --vectors wrong.bin");
    assert_int_equal(wrong.failed, 3);
    assert_has(read_file("assay-report/results.json"), "silicon");
    assert_has(shell("assay run gcdsp.alu --vectors wrong.bin").err, "run them on gcdsp.core");
}

static void damaged_captures_are_errors_that_name_the_byte(void **state)
{
    (void)state;
    write_captures("cut.bin", 3, 2, 5);
    const ran cut = shell("assay run --vectors cut.bin");
    assert_status(cut, 2);
    assert_has(cut.err, "cut.bin: byte 254: the file ends after 121 of this case's 126 bytes");
    write_captures("one.bin", 1, 2, 0);
    const ran joined = shell("cat one.bin > two.bin; yes | head -c 126 >> two.bin; "
                             "assay run --vectors two.bin");
    assert_status(joined, 2);
    assert_has(joined.err, "byte 130: no console reads back such registers");
    const ran other = shell("{ printf '\\002\\000'; yes | head -c 126; } > other.bin; "
                            "assay run --vectors other.bin");
    assert_status(other, 2);
    assert_lacks(other.err, "console");
}

static void every_word_has_one_class_and_a_spelling(void **state)
{
    unsigned reserved = 0;
    buffer text = {0};
    (void)state;
    for (unsigned word = 0; word <= UINT16_MAX; word++) {
        const dsp_instruction is = {&dsp_forms[dsp_decode((uint16_t)word)], (uint16_t)word};
        const unsigned byte = word & dsp_move_mask(is.word);
        const dsp_form *move = &dsp_parallel_moves[dsp_decode_move(is.word)];
        unsigned claims = 0;
        for (const dsp_form *row = dsp_parallel_moves;
             row < dsp_parallel_moves + DSP_PARALLEL_MOVES; row++) {
            claims += (byte & row->mask) == row->match;
        }
        assert_int_equal(byte & move->mask, move->match);
        assert_int_equal(claims, (byte & 0xC3) == 0xC3 ? 2 : 1); /* LDAX is a corner of LD */
        reserved += is.form->operation == DSP_RESERVED;
        text.length = 0;
        dsp_describe_instruction(is, &text);
        assert_null(strchr(buffer_text(&text), '%'));
    }
    buffer_free(&text);
    /* Counted from the encodings, for the high bytes 00 to 03, 12 and 13, and 2A and 2B. */
    assert_int_equal(reserved, 65 + 256 + 130 + 210 + 2 * 248 + 2 * 256);
}

static void both_dialects_spell_moves_and_branches(void **state)
{
    static const struct {
        uint16_t word;
        const char *text;
    } rows[] = {
        {0x0290, "JGE 0x0123 (pureikyubu: jmpge 0x0123)"},
        {0x029F, "JMP 0x0123 (pureikyubu: jmp 0x0123)"},
        {0x173D, "CALLRLZ $ar1 (pureikyubu: callt r1)"},
        {0x1105, "BLOOPI #5, 0x0123 (pureikyubu: loop #5, 0x0123)"},
        {0x19B8, "LRRN $ax0.l, @$ar1 (pureikyubu: ld x0, r1, +m)"},
        {0x4C5A, "ADD'L $ac0, $ac1 : $ax1.h, @$ar2 (pureikyubu: add a, b : ld y1, r2, +1)"},
        {0x80F7, "NX'LDAXN : $ax1, @$ar1 (pureikyubu: nop : ldd2 y1, r1, +m, y0, r3, +1)"},
        {0x0201, "0x0201, a reserved word"},
    };
    (void)state;
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        buffer text = {0};
        const dsp_form *form = &dsp_forms[dsp_decode(rows[i].word)];
        dsp_describe_instruction((dsp_instruction){form, rows[i].word, 0x123}, &text);
        assert_string_equal(buffer_text(&text), rows[i].text);
        buffer_free(&text);
    }
}

/* The bits of one output that are not compared after so many instructions. */
static uint64_t open_bits(const char *words, unsigned count, unsigned output)
{
    const unit *u = unit_find("gcdsp.core");
    uint64_t given[MAX_SLOTS] = {0};
    arena memory = {0};
    side in, out;
    problem why;
    trial t;
    side_init(&in, &u->layout.in, &memory);
    assert_true(assign_all(&u->layout, &u->layout.in, &in,
                           formatted("ram=0:%s run=instructions:%u", words, count), given, &memory,
                           &why));
    unit_answer(u, u->suite->model, &in, 0, &out, &t, &memory);
    const uint64_t bits = t.undefined ? t.undefined[output] : 0;
    arena_free(&memory);
    return bits;
}

#define MUL "0x9000,"
#define MADD "0xF200,"
#define MOVP "0x6E00,"

static void nothing_rests_on_how_a_product_is_split(void **state)
{
    (void)state;
    assert_int_equal(open_bits(MUL "0", 1, DSP_SLOT_prod_m2), UINT64_MAX);
    assert_int_equal(open_bits(MUL "0", 1, DSP_SLOT_prod), 0);
    assert_int_equal(open_bits(MUL "0x8400", 2, DSP_SLOT_prod_m2), 0); /* CLRP */
    assert_int_equal(open_bits(MUL MOVP "0", 2, DSP_SLOT_sr), DSP_C);
    assert_int_equal(open_bits(MADD MOVP "0", 2, DSP_SLOT_sr), DSP_C | DSP_V | DSP_SV);
    assert_int_equal(open_bits(MADD MOVP "0x8100", 3, DSP_SLOT_sr), DSP_SV);    /* CLR */
    assert_int_equal(open_bits(MADD MOVP "0x8100,0x1201", 4, DSP_SLOT_sr), 0);  /* SBCLR #1 */
    assert_int_equal(open_bits(MUL "0x1C15", 2, DSP_SLOT_ar0), UINT64_MAX);     /* MRR, prod.m1 */
    assert_int_equal(open_bits(MUL MOVP "0x0277", 3, DSP_SLOT_pc), UINT64_MAX); /* IFC */
    assert_int_equal(open_bits(MUL MOVP "0x0275", 3, DSP_SLOT_pc), 0);          /* IFZ */
}

static void what_only_an_emulator_says_is_disputed(void **state)
{
    static const char *const bugs[] = {"reserved-words-run", "trap-keeps-pc",
                                       "vectors-ignore-base"};
    (void)state;
    for (size_t i = 0; i < COUNT_OF(bugs); i++) {
        const ran r = shell("assay run gcdsp.core --subject bug:dsp-%s --random 9000", bugs[i]);
        assert_status(r, 0);
        assert_true(r.disputed > 0);
    }
}

static void an_adapter_that_follows_the_header_passes(void **state)
{
    (void)state;
    assert_status(
        shell("$CC -shared -fPIC -I\"$ASSAY_SOURCE\" -I\"$ASSAY_SOURCE/include\" -o dsp.so "
              "\"$ASSAY_SOURCE/runner/bench/dsp_plugin.c\" "
              "\"$ASSAY_BUILD/adapters/libmodels.a\""),
        0);
    const ran r = shell("assay run --subject ./dsp.so");
    assert_status(r, 0);
    assert_int_equal(r.disputed + r.skipped, 0);
}

static void arrays_of_words_report_every_write(void **state)
{
    static const uint32_t cells[] = {2, 7, ASSAY_GCDSP_DATA + 2, 8, ASSAY_GCDSP_DATA + 3, 9};
    assay_bus bus = suite_bus(&(side){.list[IN_RAM] = {cells, COUNT_OF(cells)}});
    uint16_t data[8] = {0};
    (void)state;
    assay_gcdsp_spread(&bus, ASSAY_GCDSP_DATA, data, COUNT_OF(data));
    assert_memory_equal(data, ((uint16_t[8]){0, 0, 8, 9}), sizeof data);
    data[3] = 0;
    data[7] = 1;
    assay_gcdsp_collect(&bus, ASSAY_GCDSP_DATA, data, COUNT_OF(data));
    assert_memory_equal(data, ((uint16_t[8]){0}), sizeof data);
    assert_int_equal(assay_gcdsp_fetch(&bus, 2), 7);
    assert_int_equal(assay_gcdsp_load(&bus, 2), 8);
    assert_int_equal(assay_gcdsp_load(&bus, 3), 0);
    assert_int_equal(assay_gcdsp_load(&bus, 7), 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_address_model_passes_its_table),
        cmocka_unit_test(the_model_passes_the_console),
        cmocka_unit_test(only_the_carries_after_a_multiply_go_unjudged),
        cmocka_unit_test(captures_are_known_by_their_content),
        cmocka_unit_test(damaged_captures_are_errors_that_name_the_byte),
        cmocka_unit_test(every_word_has_one_class_and_a_spelling),
        cmocka_unit_test(both_dialects_spell_moves_and_branches),
        cmocka_unit_test(nothing_rests_on_how_a_product_is_split),
        cmocka_unit_test(what_only_an_emulator_says_is_disputed),
        cmocka_unit_test(an_adapter_that_follows_the_header_passes),
        cmocka_unit_test(arrays_of_words_report_every_write),
    };
    return cmocka_run_group_tests(tests, enter_scratch, leave_scratch);
}
