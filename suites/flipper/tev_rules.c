/* flipper.tev: its rules. What a register is documented to do is a manual rule, even where only
 * emulators give its encoding; the guesses are what no document or test speaks of. */
#include "suites/flipper/tev.h"

#define DOUBT(name, index) \
    static bool name(const difference *d) { return rule_used(tev_excuses(d), index); }
DOUBT(by_d_rounding, COMBINER_D_ROUNDING)
DOUBT(by_alpha_rounding, COMBINER_ALPHA_ROUNDING)
DOUBT(by_one_as_d, TEV_ONE_AS_D)
DOUBT(by_reading_first, TEV_READS_FIRST)
DOUBT(by_prev_start, TEV_PREV_START)
DOUBT(by_fresh_registers, TEV_FRESH_REGISTERS)
DOUBT(by_konst_storage, TEV_KONST_SEPARATE)
DOUBT(by_konst_width, TEV_KONST_WIDTH)
DOUBT(by_compared_bits, TEV_COMPARE_LOW_BITS)
DOUBT(by_last_stage, TEV_LAST_STAGE)

/* Through later stages and the alpha test, any channel can spoil any other. */
#define PIXELS "image.r image.g image.b image.a"
#define FIELDS YAGCD ", for what the fields do; " DOLPHIN ", for the detail"

const rule tev_rules[TEV_RULES] = {
    COMBINER_RULE_ROWS(PIXELS, PIXELS, PIXELS, by_d_rounding, by_alpha_rounding),
    [TEV_TEXEL_INPUT] = {"texel-input", "Colour codes 8 and 9 and alpha code 4 read the texel.",
                         MANUAL, YAGCD, PIXELS},
    [TEV_RASTER_INPUT] = {"raster-input",
                          "Colour codes 10 and 11 and alpha code 5 read the raster colour.", MANUAL,
                          YAGCD, PIXELS},
    [TEV_REGISTER_INPUT] = {"register-input",
                            "C0 to C2 hold four signed 11-bit channels: red and alpha from one "
                            "write, blue and green from the next.",
                            HWTEST, HWTESTS, PIXELS},
    [TEV_ALPHA_AS_COLOUR] =
        {"alpha-as-colour",
         "The odd colour codes up to 11 put their source's alpha in all three channels.", MANUAL,
         YAGCD, PIXELS},
    [TEV_HALF] = {"half-is-128", "Colour code 13 is 128.", HWTEST, HWTESTS, PIXELS},
    [TEV_ONE] = {"one-is-full", "Colour code 12 is full intensity.", MANUAL, YAGCD, PIXELS},
    [TEV_ONE_AS_D] =
        {"one-is-255",
         "As D, where it could be 256, colour code 12 is 255. Only that step is disputed.",
         EMULATOR, DOLPHIN, PIXELS, by_one_as_d},
    [TEV_STAGE_ORDER] = {"stages-in-order",
                         "Bits 13:10 of register 0x00 are the last stage that runs, and each stage "
                         "sees what those before it wrote.",
                         MANUAL, YAGCD, PIXELS},
    [TEV_DESTINATION] =
        {"destination",
         "Colour and alpha each go to the register that bits 23:22 of their word name.", MANUAL,
         YAGCD, PIXELS},
    [TEV_READS_FIRST] =
        {"reads-before-writes",
         "A stage's colour and alpha combiners both read their inputs before either writes.",
         EMULATOR, DOLPHIN, PIXELS, by_reading_first},
    [TEV_PREV_START] =
        {"prev-starts-as-written",
         "Until a stage writes PREV, it holds what registers 0xE0 and 0xE1 were given.", CONTESTED,
         DOLPHIN ", against a note in " HWTESTS, PIXELS, by_prev_start},
    [TEV_FRESH_REGISTERS] = {"registers-restart-each-pixel",
                             "What a stage writes to C0, C1 or C2 does not reach the next pixel.",
                             EMULATOR, DOLPHIN, PIXELS, by_fresh_registers},
    [TEV_KONST_FRACTION] = {"konst-fractions",
                            "Konst selectors 0 to 7 are 255, 223, 191, 159, 128, 96, 64 and 32.",
                            HWTEST, HWTESTS, PIXELS},
    [TEV_KONST_ZERO] = {"konst-zeros",
                        "Konst selectors 8 to 11 are 0, and for alpha so are 12 to 15.", HWTEST,
                        HWTESTS, PIXELS},
    [TEV_KONST_COLOUR] =
        {"konst-colours",
         "For colour, selectors 12 to 15 are K0 to K3, which writes with bit 23 set go to.", HWTEST,
         HWTESTS, PIXELS},
    [TEV_KONST_CHANNEL] = {"konst-channels",
                           "Selectors from 16 are one channel of one konst colour: bits 3:2 name "
                           "the channel, and bits 1:0 the colour.",
                           HWTEST, HWTESTS, PIXELS},
    [TEV_KONST_PER_STAGE] = {"konst-per-stage",
                             "Each stage has its own two selectors, in register 0xF6 + stage / 2; "
                             "an odd stage's are 10 bits higher.",
                             MANUAL, YAGCD, PIXELS},
    [TEV_KONST_SEPARATE] = {"konst-is-separate",
                            "Writing a konst colour leaves the colour register at the same address "
                            "alone, and the other way round.",
                            EMULATOR, DOLPHIN " and pureikyubu", PIXELS, by_konst_storage},
    [TEV_KONST_WIDTH] = {"konst-keeps-11-bits",
                         "A konst channel outside 0..255 acts as a register's would.", EMULATOR,
                         DOLPHIN, PIXELS, by_konst_width},
    [TEV_TEXEL_SWAP] = {"texel-swap",
                        "Bits 3:2 of the alpha word pick a swap table, which names the source of "
                        "each of the texel's channels.",
                        MANUAL, FIELDS, PIXELS},
    [TEV_RASTER_SWAP] = {"raster-swap",
                         "Bits 1:0 of the alpha word pick a swap table, which names the source of "
                         "each of the raster colour's channels.",
                         MANUAL, FIELDS, PIXELS},
    [TEV_COMPARE_GREATER] =
        {"compare-greater",
         "With bias 3 and sub clear, the result is D + (A > B ? C : 0), limited as any other.",
         MANUAL, FIELDS, PIXELS},
    [TEV_COMPARE_EQUAL] =
        {"compare-equal",
         "With bias 3 and sub set, the result is D + (A = B ? C : 0), limited as any other.",
         MANUAL, FIELDS, PIXELS},
    [TEV_COMPARE_PACKED] = {"compare-packed",
                            "Scale 0 compares red; 1 green and red as 16 bits; 2 blue, green and "
                            "red as 24 bits. Red is the low byte.",
                            MANUAL, FIELDS, PIXELS},
    [TEV_COMPARE_EACH] = {"compare-each-channel", "Scale 3 compares each channel by itself.",
                          MANUAL, FIELDS, PIXELS},
    [TEV_COMPARE_SOURCE] =
        {"alpha-compares-colour-inputs",
         "At scales 0 to 2 the alpha combiner compares the colour combiner's A and B.", HWTEST,
         HWTESTS ", for red with >; the other five differ only in width and test", PIXELS},
    [TEV_COMPARE_LOW_BITS] =
        {"compare-cuts-to-8-bits",
         "A comparison reads only the low 8 bits of A, B and C, as a mix does.", EMULATOR, DOLPHIN,
         PIXELS, by_compared_bits},
    [TEV_LAST_STAGE] = {"last-stage-is-output",
                        "The pixel is the last stage's result, whichever register it goes to. PREV "
                        "in its place is disputed; anything else fails.",
                        EMULATOR, DOLPHIN, PIXELS, by_last_stage},
    [TEV_OUTPUT_LOW_BITS] =
        {"output-cut-to-8-bits",
         "Only the low 8 bits of the last result go on; it is not clamped again.", HWTEST, HWTESTS,
         PIXELS},
    [TEV_ALPHA_TEST] = {"alpha-test",
                        "The pixel's alpha is tested against two references. A function's bits 0, "
                        "1 and 2 pass less, equal and greater.",
                        MANUAL, YAGCD, PIXELS},
    [TEV_ALPHA_JOIN] =
        {"alpha-test-join",
         "The two tests are joined by and, or, xor or xnor, and a pixel that fails is discarded.",
         MANUAL, YAGCD, PIXELS},
    [TEV_WRITE_MASK] =
        {"write-mask",
         "Register 0xFE names the bits that the next write, and only that one, may change.", MANUAL,
         YAGCD, PIXELS},
};

rule_set tev_guesses(void)
{
    rule_set guesses = {0};
    for (unsigned r = COMBINER_RULES; r < TEV_RULES; r++) {
        rule_use_if(&guesses, r, evidence_is_weak(tev_rules[r].grade));
    }
    return guesses;
}
