/* One short program, written out from the data sheet, in each form that a recording takes. */
#include "runner/tests/support.h"

typedef struct {
    unsigned address, data, read, sync;
} cycle;

/* LDA #$41; INX; STA $10; ASL $10; JMP $0200. UNDEFINED is data that a simulator would give as x.
 */
enum { UNDEFINED = 0x100, ROUNDS = 3, LOOP = 15, INSTRUCTIONS = 5 * ROUNDS };
static const cycle loop[LOOP] = {
    {0x200, 0xA9, 1, 1}, {0x201, 0x41, 1, 0}, {0x202, 0xE8, 1, 1}, {0x203, UNDEFINED, 1, 0},
    {0x203, 0x85, 1, 1}, {0x204, 0x10, 1, 0}, {0x010, 0x41, 0, 0}, {0x205, 0x06, 1, 1},
    {0x206, 0x10, 1, 0}, {0x010, 0x41, 1, 0}, {0x010, 0x41, 0, 0}, {0x010, 0x82, 0, 0},
    {0x207, 0x4C, 1, 1}, {0x208, 0x00, 1, 0}, {0x209, 0x02, 1, 0}};

/* `wrong` is a sample whose data is to be spoilt, or 0. */
static cycle cycle_at(unsigned i, unsigned wrong)
{
    cycle c = loop[i % LOOP];
    c.data ^= wrong && i == wrong;
    return c;
}

/* Scalar wires, with every change on the line of its time, and data that goes as the clock falls.
 */
static void write_sigrok(unsigned wrong)
{
    FILE *file = fopen("made.vcd", "w");
    fputs("META samplerate: 8000000\n$version libsigrok 0.5.2 $end\n$comment\n  #1 $var\n$end\n"
          "$scope module libsigrok $end\n",
          file);
    for (int i = 0; i < 11; i++) fprintf(file, "$var wire 1 %c D%d $end\n", '!' + i, i);
    fputs("$upscope $end\n$enddefinitions $end\n", file);
    for (unsigned i = 0; i < LOOP * ROUNDS; i++) {
        const cycle c = cycle_at(i, wrong);
        fprintf(file, "#%u 1+ %u) %u*", 2 * i, c.read, c.sync);
        for (int bit = 0; bit < 8; bit++) fprintf(file, " %u%c", c.data >> bit & 1, '!' + bit);
        fprintf(file, "\n#%u 1! 1\" 0+ 1$\n", 2 * i + 1);
    }
    fclose(file);
}

static void write_vector(FILE *file, unsigned value, bool undefined, const char *code)
{
    fputs(undefined ? "bx" : value ? "b" : "b0", file);
    for (int bit = 15; bit >= 0 && !undefined; bit--) {
        if (value >> bit) fputc(value >> bit & 1 ? '1' : '0', file);
    }
    fprintf(file, " %s\r\n", code);
}

/* Vectors in nested scopes, two data buses and a write enable, with a BOM and CRLF. */
static void write_simulator(unsigned wrong)
{
    FILE *file = fopen("made.vcd", "w");
    fputs("\xEF\xBB\xBF$date today $end $scope module tb $end $scope module cpu $end\r\n"
          "$var wire 1 ! Clk $end $var reg 16 ab AB [15:0] $end $var reg 8 A A [7:0] $end\r\n"
          "$var wire 8 # DI[7:0] $end $var wire 8 $ data_out [7:0] $end $var wire 1 b WE $end\r\n"
          "$var wire 1 s SYNC $end $var real 1 t volts $end $scope module alu $end\r\n"
          "$var wire 1 other clk $end $upscope $end $upscope $end $upscope $end\r\n"
          "$enddefinitions $end\r\n#0\r\n$dumpvars x! bx ab bz # xb xs r1.5 t $end\r\n",
          file);
    for (unsigned i = 0; i < LOOP * ROUNDS; i++) {
        const cycle c = cycle_at(i, wrong);
        fprintf(file, "#%u\r\n1!\r\n%ub\r\n%us\r\n", 2 * i + 1, !c.read, c.sync);
        write_vector(file, c.address, false, "ab");
        write_vector(file, c.data, !c.read || c.data == UNDEFINED, "#");
        write_vector(file, c.data, c.read, "$");
        fprintf(file, "#%u\r\n0!\r\n", 2 * i + 2);
    }
    fclose(file);
}

/* Four samples a cycle, of which only the last before the fall is right. */
static void write_oversampled(unsigned wrong)
{
    FILE *file = fopen("made.vcd", "wb"); /* the name does not matter */
    for (unsigned i = 0; i < 4 * LOOP * ROUNDS; i++) {
        const cycle c = cycle_at(i / 4, wrong);
        fputc((int)((c.read ^ 1) | c.sync << 1 | (i % 4 == 1 || i % 4 == 2 ? 4U : 0)), file);
        fputc(i % 4 == 2 ? (int)(c.data & 255) : 0x02, file);
    }
    fclose(file);
}

static void every_form_gives_the_same_result(void **state)
{
    (void)state;
    static const struct {
        void (*write)(unsigned wrong);
        const char *options;
    } forms[] = {{write_sigrok, "--signals rw=D8,sync=d9 --signals CLOCK=D10"},
                 {write_sigrok, "--signals data=D0-D3+D4+D5-7,rw=D8,sync=libsigrok.D9,clock=D10"},
                 {write_simulator, ""},
                 {write_oversampled, "--signals 'data=8,rw=!0,sync=1,clock=2'"}};
    for (size_t i = 0; i < COUNT_OF(forms); i++) {
        forms[i].write(0);
        assert_all_pass(shell("assay trace mos6502 made.vcd %s", forms[i].options), INSTRUCTIONS);
        forms[i].write(LOOP + 11);
        const ran r =
            shell("gzip < made.vcd > f.gz; assay trace mos6502 f.gz %s", forms[i].options);
        assert_status(r, 1);
        assert_true(r.failed == 1 && r.passed == INSTRUCTIONS - 1);
        assert_has(r.out, "sample 26, 06 10  ASL $10");
        assert_has(r.out, "the chip writes $83 and the model $82");
    }
}

static void an_undefined_operand_makes_a_register_unknown(void **state)
{
    (void)state;
    write_simulator(0);
    assert_all_pass(shell("sed '1,30s/b1000001 #/bx #/' made.vcd > f; cmp -s f made.vcd || "
                          "assay trace mos6502 f"),
                    INSTRUCTIONS);
}

static void a_bad_file_names_its_fault(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"head -n 3 made.vcd > f", "ends before $enddefinitions"},
        {"head -c 40 made.vcd > f", "$end is due"},
        {"sed '20s/.*/b12 ab/' made.vcd > f", "f:20: this is neither"},
        {"sed 's/[Cc]lk/tick/' made.vcd > f", "--signals clock=NAME"},
        {"sed 's/$scope module alu $end//' made.vcd > f", "several wires could be clock"},
        {"head -n 8 made.vcd > f", "clock never falls"},
        {"cp made.vcd f; set -- --signals irq=int", "no such wires"},
    };
    write_simulator(0);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const ran r = shell("%s; assay trace mos6502 f \"$@\"", cases[i][0]);
        assert_status(r, 2);
        assert_has(r.err, cases[i][1]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_form_gives_the_same_result),
        cmocka_unit_test(an_undefined_operand_makes_a_register_unknown),
        cmocka_unit_test(a_bad_file_names_its_fault),
    };
    return cmocka_run_group_tests(tests, enter_scratch, leave_scratch);
}
