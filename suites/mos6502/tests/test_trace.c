/* assay trace, on the real captures and on recordings of random programs. */
#include "runner/tests/support.h"
#include "suites/draw.h"
#include "suites/mos6502/tests/recorder.h"

enum { CYCLES = 150000, SEGMENT = 400 }; /* over two windows of the reader */
static uint32_t samples[CYCLES + 2 * SEGMENT];
static uint64_t dice;

static uint32_t roll(uint32_t sides) { return (uint32_t)(scramble(++dice) >> 16) % sides; }

static void scatter_pulses(uint32_t line, uint32_t gap, uint32_t longest)
{
    for (size_t at = roll(gap); at < CYCLES; at += 1 + roll(gap)) {
        for (uint32_t left = 1 + roll(longest); left--;) samples[at++] &= ~line;
    }
}

static mos6502 random_cpu(void)
{
    mos6502 cpu = {.variant.magic = 0xEF};
    set_registers(&cpu, UINT64_MAX, scramble(++dice));
    return cpu;
}

/* Random instructions. With `restarts`, RES often dips, and each time the registers are new. */
static void record(uint32_t moving, bool restarts)
{
    static recorder r;
    for (size_t i = 0; i < sizeof r.memory; i++) r.memory[i] = (uint8_t)roll(256);
    for (size_t i = 0; i < COUNT_OF(samples); i++) samples[i] = RECORDER_PINS;
    if (moving & BUS_IRQ) scatter_pulses(BUS_IRQ, 120, 30);
    if (moving & BUS_NMI) scatter_pulses(BUS_NMI, 300, 30);
    if (moving & BUS_RDY) scatter_pulses(BUS_RDY, 60, 4);
    r.cpu = random_cpu();
    for (size_t at = 0, restart = SEGMENT; at < CYCLES; at += recorder_step(&r, samples + at)) {
        if (restarts && at > restart) {
            samples[at++] = RECORDER_PINS & ~BUS_RES;
            restart += SEGMENT;
            r.cpu = random_cpu();
        }
        uint8_t *opcode = &r.memory[r.cpu.pc];
        do *opcode = (uint8_t)roll(256);
        while (mos6502_opcodes[*opcode].operation == MOS6502_JAM);
    }
}

static void save(size_t count)
{
    FILE *file = fopen("made.bin", "wb");
    for (size_t i = 0; i < 4 * count; i++) fputc((int)(samples[i / 4] >> i % 4 * 8 & 255), file);
    assert_int_equal(fclose(file), 0);
}

static ran follow(const char *more)
{
    return shell("assay trace mos6502 made.bin --signals " RECORDER_SIGNALS ",%s", more);
}

static long long count_fetches(void)
{
    long long count = 0;
    for (size_t i = 0; i < CYCLES; i++) count += samples[i] & BUS_SYNC && samples[i] & BUS_RDY;
    return count;
}

static const char *places(void)
{
    const char *text = "";
    const json_t *place;
    EACH(place, json_object_get(last_run(0), "causes"))
    {
        if (json_object_get(place, "sample"))
            text = formatted("%s %llu", text, (unsigned long long)count_at(place, "sample"));
    }
    return text + (*text == ' ');
}

static const char *const probes[] = {"sync=25,addr=8", "sync=25", "addr=8"};

static void the_captures_part_from_the_model_only_where_they_are_known_to(void **state)
{
    (void)state;
    const char *folder = outside_vectors("mos6502/captures");
    const ran elk = shell("assay trace mos6502 %s/elk-reset.bin.gz", folder);
    assert_status(elk, 1);
    assert_true(elk.passed > 683000 && elk.failed == 2 && !elk.disputed && !elk.skipped);
    assert_string_equal(places(), "645159 645248");
    assert_has(elk.out, "STA $8008 at $01CB: the chip writes $01 and the model $AB");

    const ran beeb = shell("assay trace mos6502 %s/beeb-reset.bin.gz", folder);
    assert_status(beeb, 0);
    assert_true(beeb.passed > 624000 && beeb.disputed == 12 && !beeb.skipped);
    assert_string_equal(places(), "1163433 1243331 1283281 1403141 1483041 1522990 1602899 "
                                  "2082284 2282037 2321985 2441844 2481793");
    assert_status(shell("assay trace mos6502 %s/beeb-reset.bin.gz --strict", folder), 1);

    /* Sample 1163439 pushes the high byte of pc. */
    const ran bent = shell("gzip -dc < %s/beeb-reset.bin.gz > beeb.bin && printf x | dd bs=1 "
                           "of=beeb.bin seek=$((2 * 1163439)) conv=notrunc && assay trace mos6502 "
                           "beeb.bin",
                           folder);
    assert_int_equal(bent.failed, 1);
    assert_has(bent.out, "sample 1163439, interrupt sequence");
}

static void the_flow_table_covers_what_the_model_does(void **state)
{
    (void)state;
    static attempt a, b;
    for (unsigned i = 0; i < 256 * 200; i++) {
        const flow f = mos6502_flow((uint8_t)i);
        for (size_t k = 0; k < 10; k++) samples[k] = RECORDER_PINS | (k ? roll(256) : i & 255);
        a.samples = b.samples = samples;
        a.before.cpu = b.before.cpu = random_cpu();
        const register_bits kept = f.steers | OF_PC | (i & 256 ? f.uses : f.shows);
        set_registers(&b.before.cpu, ~kept, scramble(++dice));
        attempt_run(&a);
        attempt_run(&b);
        assert_int_equal(a.length, b.length);
        assert_memory_equal(a.made, b.made, (a.length + 1) * sizeof *a.made);
        const register_bits after = registers_of(&a.after.cpu) & OF_REGISTERS;
        if (i & 256) assert_int_equal(after & f.defines, registers_of(&b.after.cpu) & f.defines);
        const register_bits same = OF_REGISTERS & ~(f.defines | OF_PC | (f.steers & OF_S));
        assert_int_equal(after & same, registers_of(&a.before.cpu) & same);
    }
}

static void unknown_registers_and_unseen_pins_never_bring_an_accusation(void **state)
{
    (void)state;
    static const char *const pins[] = {"irq=26,nmi=27", "irq=26", "nmi=27", "irq=none"};
    record(RECORDER_PINS, true);
    save(CYCLES);
    for (size_t i = 0; i < COUNT_OF(probes) * COUNT_OF(pins); i++) {
        const ran r = follow(formatted("%s,%s", probes[i / 4], pins[i % 4]));
        assert_status(r, 0);
        assert_true(r.passed > count_fetches() * (i / 4 == 2 ? 7 : 9) / 10);
        if (i % 4 == 0) assert_int_equal(r.disputed, 0);
    }
}

static void each_corrupted_cycle_is_found_at_its_sample(void **state)
{
    (void)state;
    for (size_t i = 0; i < COUNT_OF(probes); i++) {
        record(0, false);
        size_t write = 70000, dummy = 140000;
        while (samples[write] & BUS_READ || samples[write + 1] & BUS_READ) write++;
        while (!(samples[dummy] & BUS_SYNC)) dummy++;
        samples[write] ^= 0x10;
        samples[++dummy] ^= i == 1 ? BUS_READ : 0x400;
        save(CYCLES);
        const ran r = follow(probes[i]);
        assert_status(r, 1);
        assert_string_equal(places(), formatted("%zu %zu", write, dummy));
        assert_true(r.passed > count_fetches() - (i == 2 ? 100 : 10));
    }
    assert_has(read_file("assay-report/index.html"), "first difference");
    assert_has(read_file("assay-report/junit.xml"), "<failure");
    assert_has(read_file("assay-report/summary.md"), "sample 1400");
}

static void a_missed_interrupt_fails(void **state)
{
    (void)state;
    record(0, false);
    for (size_t i = 5000; i < 5040; i++) samples[i] &= ~BUS_NMI;
    save(10000);
    assert_int_equal(follow("sync=25,nmi=27").failed, 1);
    assert_non_null(json_object_get(cause_titled(last_run(0), "sample 50"), "rule"));
    record(BUS_IRQ, false);
    for (size_t i = 0; i < 10000; i++) samples[i] |= BUS_IRQ;
    save(10000);
    assert_status(follow("sync=25,irq=26,nmi=27"), 1);
}

static void places_past_the_first_thousand_are_counted(void **state)
{
    (void)state;
    record(0, false);
    long long bent = 0;
    for (size_t at = 100; at < CYCLES - 100; at += 50, bent++) {
        while (!(samples[at] & BUS_SYNC)) at++;
        samples[at + 1] ^= 0x100;
    }
    save(CYCLES);
    assert_int_equal(follow(probes[0]).failed, bent);
    assert_int_equal(count_at(cause_titled(last_run(0), "further places"), "count"), bent - 1000);
}

static void a_subject_is_held_to_the_stretches(void **state)
{
    (void)state;
    record(RECORDER_PINS, true);
    save(40000);
    for (size_t i = 0; i < 2; i++) {
        const ran right =
            shell("HABITS=pins assay trace mos6502 made.bin --subject "
                  "$SUBJECTS/subject_cpu.so --signals " RECORDER_SIGNALS ",irq=26,nmi=27,%s",
                  probes[i]);
        assert_status(right, 0);
        assert_int_equal(right.disputed, 0);
        assert_true(count_at(json_object_get(last_run(1), "counts"), "passed") > 4000);
    }
    assert_status(follow("sync=25,irq=26,nmi=27 --subject bug:6502-single-write"), 1);
    assert_int_equal(causes_with(last_run(0), "failed"), 0);
    const json_t *first = json_array_get(json_object_get(last_run(1), "causes"), 0);
    assert_string_equal(text_at(json_object_get(first, "like"), "name"), "6502-single-write");
    assert_status(shell("assay run --vectors assay-report/trace-cases.json.gz"), 0);
}

static void a_bad_recording_is_never_a_success(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {": > f", "is empty"},
        {"head -c 9000 /dev/zero > f", "0 instructions fit"},
        {"cp made.bin f", "cannot be followed"},
        {"head -c 901 made.bin > f", "not a whole number of 2-byte samples"},
        {"gzip < made.bin | head -c 900 > f", "cut short"},
        {"printf 'PK\\3\\4..' > f", "sigrok-cli"},
        {"rm -f f", "No such file"},
        {"cp made.bin f; set -- --signals data=0,sync=25", "without rw"},
        {"set -- --signals data=0-6", "needs 8 bits"},
        {"set -- --signals data=0,rw=7", "two jobs"},
        {"set -- --signals date=0", "NAME is one of"},
        {"set -- --signals data=0,rw=24,bytes=2", "from 4 to 8"},
        {"set -- --signals data=0,rw=!24,sync=25", "cannot be followed"},
    };
    record(0, false);
    save(5000);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const ran r = shell("%s; assay trace mos6502 f \"$@\"", cases[i][0]);
        assert_status(r, 2);
        assert_has(r.err, cases[i][1]);
    }
    assert_status(shell("assay trace gekko.gqr made.bin"), 2);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_captures_part_from_the_model_only_where_they_are_known_to),
        cmocka_unit_test(the_flow_table_covers_what_the_model_does),
        cmocka_unit_test(unknown_registers_and_unseen_pins_never_bring_an_accusation),
        cmocka_unit_test(each_corrupted_cycle_is_found_at_its_sample),
        cmocka_unit_test(a_missed_interrupt_fails),
        cmocka_unit_test(places_past_the_first_thousand_are_counted),
        cmocka_unit_test(a_subject_is_held_to_the_stretches),
        cmocka_unit_test(a_bad_recording_is_never_a_success),
    };
    return cmocka_run_group_tests(tests, enter_scratch, leave_scratch);
}
