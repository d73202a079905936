/* The rules of address arithmetic, as rows of a table of rules. The file that includes this defines
 * FIRST_ADDRESS_RULE, and ADDRESS as the outputs that they govern. */

/* clang-format off */
[FIRST_ADDRESS_RULE + DSP_ADDRESS_ADDS] = {"address-adds",
    "A step that stays in the buffer is added, modulo 2^16. With wr = 0xFFFF, every step is.",
    SILICON, BOTH, ADDRESS},
[FIRST_ADDRESS_RULE + DSP_ADDRESS_WRAPS_AT_TOP] = {"buffer-wraps-at-top",
    "A step forward that carries out of the buffer's block takes wr + 1 off the sum.",
    SILICON, BOTH, ADDRESS},
[FIRST_ADDRESS_RULE + DSP_ADDRESS_WRAPS_AT_BOTTOM] = {"buffer-wraps-at-bottom",
    "A step back that leaves the block, or lands below the buffer, adds wr + 1 to the sum.",
    SILICON, BOTH, ADDRESS},
[FIRST_ADDRESS_RULE + DSP_ADDRESS_ALIGNED_BLOCK] = {"buffer-tops-aligned-block",
    "A buffer is the top wr + 1 words of the smallest aligned block of 2^n words that holds it.",
    SILICON, BOTH, ADDRESS},
[FIRST_ADDRESS_RULE + DSP_ADDRESS_SMALLEST_BLOCK] = {"block-has-two-words",
    "With wr = 0 the block still has two words, so an even address can step up by 1.",
    SILICON, CONSOLE, ADDRESS},
[FIRST_ADDRESS_RULE + DSP_ADDRESS_WRAPS_ONCE] = {"long-step-wraps-once",
    "A step longer than the buffer is corrected by wr + 1 at most once, so it can leave the block.",
    SILICON, CONSOLE, ADDRESS},
[FIRST_ADDRESS_RULE + DSP_ADDRESS_SUBTRACTS] = {"subarn-inverts",
    "SUBARN adds ~ix and a carry, and bit 15 of ~ix gives the direction. That differs from adding "
    "-ix when ix is 0x8000, or has no bit set inside the block.",
    SILICON, CONSOLE, ADDRESS},
    /* clang-format on */
