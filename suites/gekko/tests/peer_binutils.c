/* The table of Gekko's instructions, against GNU as: what we disassemble must assemble back. */
#include "runner/tests/support.h"
#include "suites/gekko/cpu_suite.h"

static void disassembly_assembles_to_the_same_words(void **state)
{
    buffer source = {0}, words = {0};
    draw d = {.state = 1};
    uint64_t reg[GEKKO_REGISTERS] = {0};
    (void)state;
    for (unsigned i = 0; i < 20 * GEKKO_FORMS; i++) {
        gekko_sketch k = {&d, reg};
        const uint32_t word = gekko_draw_instruction(&k, i % GEKKO_FORMS);
        gekko_disassemble(word, 0, &source); /* as takes a bare number for an offset */
        buffer_puts(&source, "\n");
        buffer_printf(&words, ".long 0x%08X\n", word);
    }
    write_file("text.s", buffer_text(&source));
    write_file("words.s", buffer_text(&words));
    assert_status(shell("for name in text words; do powerpc-linux-gnu-as -mgekko -mregnames "
                        "$name.s -o $name.o && "
                        "powerpc-linux-gnu-objcopy -O binary $name.o $name.bin || exit; done; cmp "
                        "text.bin words.bin"),
                  0);
    buffer_free(&source);
    buffer_free(&words);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(disassembly_assembles_to_the_same_words)};
    return cmocka_run_group_tests(tests, enter_scratch, leave_scratch);
}
