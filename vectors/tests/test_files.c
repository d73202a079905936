/* Vector files as people save them, and as accidents leave them. */
#include "runner/tests/support.h"

/* Two right rows and a wrong one, so that a misread shows either way. */
static void check_reads(const char *text, const char *options)
{
    write_file("dump.csv", text);
    const ran r = shell("assay run --vectors dump.csv %s", options);
    assert_status(r, 1);
    assert_has(r.out, "assay: 2 passed, 1 failed, 0 known, 0 disputed, 0 skipped");
}

static void a_csv_reads_however_it_was_saved(void **state)
{
    static const char *const forms[] = {
        "store,gqr,value,out\n0,0,1,1\n0,0,0x10,16\n0,0,3,4\n",
        "store;gqr;value;out\r\n0;0;1;1\r\n0;0;0X10;$10\r\n0;0;3;4",
        "OUT\tValue\tGQR\tStore\r1\t1\t0\t0\r16\t16\t0\t0\r4\t3\t0\t0\r",
        "\xEF\xBB\xBF\"store\",\"gqr\",\"value\",\"out\"\n\"0\",\"0\",\"1\",\"1\"\n0, 0, 16, "
        "16\n0,0,3,4\n",
        "[Dump of 2 Jan], by value\n\n# comment\nstore,gqr,value,out,\n0,0,1,1,\n,,,,\n// "
        "more\n0,0,16,16,\n\n0,0,3,4,\n",
        "sep=;\nname;store;gqr;value;out\n\"two\nlines; and "
        "more\";0;0;1;1\nb;0;0;16;16\nc;0;0;3;4\n",
        "store,gqr,value,out\n0,0,1,1\nstore,gqr,value,out\n0,0,16,16\n0,0,3,4\n",
        "name,store,gqr,value,out\n#1,0,0,1,1\n# a remark\n#2,0,0,16,16\n#3,0,0,3,4\n",
        "store,gqr,value,out,out_mask\n0,0,1,1,\n0,0,16,17,0xFE\n0,0,3,4,4\n",
    };
    (void)state;
    for (size_t i = 0; i < COUNT_OF(forms); i++) check_reads(forms[i], "");
    check_reads("St,gqr,in,result\n0,0,1,1\n0,0,1F,1f\n0,0,3,4\n",
                "--hex --map st=store --map in=value --map RESULT=out");
}

static void an_extra_column_is_named_and_an_empty_cell_not_compared(void **state)
{
    (void)state;
    write_file("dump.csv", "store,gqr,value,out,remark\n0,0,1,1,fine\n0,0,2,,lost\n");
    const ran r = shell("assay run --vectors dump.csv");
    assert_has(r.err, "\"remark\": not a field of gekko.gqr");
    assert_has(r.out, "assay: 1 passed, 0 failed, 0 known, 0 disputed, 1 skipped");
}

#define CASE "{\"initial\":{\"store\":0,\"gqr\":0,\"value\":1},\"final\":{\"out\":1}}"

static void a_bad_file_exits_2_naming_its_place(void **state)
{
    static const char *const cases[][2] = {
        {"", "bad:1: the file is empty"},
        {"[]", "bad:1: the file has no cases"},
        {"store,gqr,value,out\n", "the file has no cases"},
        {"[" CASE ",\n" CASE, "bad:2:60: the file ends in the middle"},
        {"[" CASE ",\n{\"initial\":{\"sto", "bad:2:17: the file ends in the middle"},
        {"[" CASE ",]", "bad:1:62: expected '{'"},
        {"[" CASE "][" CASE "]", "more after the array"},
        {CASE, "put [ and ] around"},
        {"[{\"initial\":{\"store\":0,\"gqr\":0},\"final\":{\"out\":1}}]",
         "\"value\" of gekko.gqr is missing"},
        {"[{\"initial\":{\"store\":2,\"gqr\":0,\"value\":1},\"final\":{\"out\":1}}]",
         "bad:1:22: 2 does not fit"},
        {"[{\"initial\":{\"store\":0,\"gqr\":0,\"value\":1},\"final\":{\"owt\":1}}]",
         "no output \"owt\""},
        {"[{\"initial\":{\"store\":0,\"gqr\":0,\"value\":1}}]", "no expected answer"},
        {"[{\"initial\":{\"pc\":0},\"final\":{}}]", "gekko.gqr has no input \"pc\""},
        {"[{\"assay\":2}]", "upgrade"},
        {"[{\"x\":[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[1", "nested more than 32"},
        {"ar,wr,step,out_ar\n1,2,3,4\n", "bad:1: no line names the fields of gekko.gqr"},
        {"store,gqr,out\n0,0,0\n", "no column gives the input \"value\""},
        {"store,gqr,value\n0,0,0\n", "no column is an output"},
        {"store,gqr,value,out,out_b\n0,0,0,0,0\n", "no output \"out_b\""},
        {"store,gqr,value,value,out\n0,0,0,0,0\n", "two columns"},
        {"store,gqr,value,out\n0,0,0,0\n0,0,1.2E+11,0\n",
         "bad:3: column 3 (value): \"1.2E+11\" is a number that a spreadsheet"},
        {"store,gqr,value,out\n0,0,0x100000000,0\n",
         "bad:2: column 3 (value): 0x100000000 does not fit"},
        {"store,gqr,value,out\n0,0,0,0\n#REF!,0,0,0\n", "bad:3: column 1 (store): \"#REF!\""},
        {"store,gqr,value,out\n0,0,-1,0\n", "does not fit"},
        {"store,gqr,value,out\n0,0,3F80,0\n", "give --hex"},
        {"store,gqr,value,out\n0,0,0,0\n0,0", "bad:3: the row has 2 cells"},
        {"store,gqr,value,out\n0,0,1,000,1,000\n", "the row has 6 cells"},
        {"store,gqr,value,out\n0,0,1,0x0001\n0,0,2,0x0002\n0,0,3,0x0003\n0,0,4,0x00",
         "seems cut short"},
        {"store,gqr,value,out\n0,0,\"1,1\n", "a quote"},
    };
    (void)state;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        write_file("bad", cases[i][0]);
        const ran r = shell("assay run gekko.gqr --vectors bad --out never");
        assert_status(r, 2);
        assert_has(r.err, cases[i][1]);
    }
    assert_status(shell("test ! -e never/results.json"), 0);
}

static void damaged_gzip_and_other_encodings_are_refused(void **state)
{
    (void)state;
    assert_status(shell("assay gen gekko.gqr --count 20000 --output whole.csv.gz"), 0);
    const ran cut =
        shell("head -c 90000 whole.csv.gz > cut.csv.gz; assay run --vectors cut.csv.gz");
    assert_status(cut, 2);
    assert_has(cut.err, "cut.csv.gz: the gzip data is cut short after byte");
    assert_has(shell("printf 's\\0t\\0' > wide.csv; assay run --vectors wide.csv").err,
               "not UTF-8");
    assert_has(shell("mkdir -p none; assay run --vectors none").err, "no .json or .csv file");
    assert_has(
        shell("(printf '[{\"name\":\"'; head -c 17000000 /dev/zero | tr '\\0' a) > long.json; "
              "assay run --vectors long.json")
            .err,
        "16 MiB");
}

/* Workers guess where their part of a large file begins. These files make every guess wrong. */
static void a_misleading_file_is_still_read_whole(void **state)
{
    (void)state;
    FILE *json = fopen("tricky.json", "w"), *csv = fopen("tricky.csv", "w");
    fputs("name,store,gqr,value,out\n", csv);
    for (int i = 0; i < 3000; i++) {
        fprintf(json, "%c{\"decoys\":[0", i ? ',' : '[');
        fputs("\"", csv);
        for (int k = 0; k < 40; k++) fputs("," CASE, json);
        for (int k = 0; k < 200; k++) fputs("x,0,0,1,2\n", csv);
        fprintf(json, "],%s", &CASE[1]);
        fputs("\",0,0,1,1\n", csv);
    }
    fputs("]", json);
    fclose(json);
    fclose(csv);
    assert_all_pass(shell("assay run --jobs 3 --vectors tricky.json --vectors tricky.csv"), 6000);
}

static void gen_replaces_a_file_whole_or_not_at_all(void **state)
{
    (void)state;
    write_file("mine.csv", "precious");
    assert_int_not_equal(
        shell("trap '' XFSZ; ulimit -f 8; assay gen gekko.gqr --count 9000 --output mine.csv")
            .status,
        0);
    assert_string_equal(read_file("mine.csv"), "precious");
    assert_string_equal(shell("ls mine.*").out, "mine.csv\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_csv_reads_however_it_was_saved),
        cmocka_unit_test(an_extra_column_is_named_and_an_empty_cell_not_compared),
        cmocka_unit_test(a_bad_file_exits_2_naming_its_place),
        cmocka_unit_test(damaged_gzip_and_other_encodings_are_refused),
        cmocka_unit_test(a_misleading_file_is_still_read_whole),
        cmocka_unit_test(gen_replaces_a_file_whole_or_not_at_all),
    };
    return cmocka_run_group_tests(tests, enter_scratch, leave_scratch);
}
