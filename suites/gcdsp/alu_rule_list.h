/* The ALU's rules, as rows of a table of rules. The file that includes this names the outputs that
 * they govern, each followed by a space: ACCUMULATORS, PRODUCT, FLAG(name), STICKY, MODES (the rest
 * of sr) and NORM_ADDRESS. It also defines is_of_the_result, which bounds the two doubts. */
#define ONLY_EMULATOR PUREIKYUBU "; its simulation starts every case with sr = 0"

#define CARRIES FLAG(c) FLAG(v) STICKY
#define FLAGS CARRIES FLAG(z) FLAG(n) FLAG(e) FLAG(u)
#define RESULT ACCUMULATORS FLAGS

/* clang-format off */
    [DSP_RULE_OTHERS_KEPT] = {"other-registers-kept",
                              "An accumulator or a product that an instruction does not write "
                              "keeps its value.",
                              SILICON, BOTH, ACCUMULATORS PRODUCT},
    [DSP_RULE_FLAGS_KEPT] = {"flags-kept",
                             "NX, CLRP and a multiply that writes no accumulator leave the flags "
                             "alone.",
                             SILICON, BOTH "; only the manual for NX as 0x8800", FLAGS},
    [DSP_RULE_ZERO_AND_SIGN] = {"zero-and-sign",
                                "Z says that the 40-bit result is 0, and N is its bit 39.", SILICON,
                                BOTH, FLAG(z) FLAG(n)},
    [DSP_RULE_EXTENSION] = {"extension-flag",
                            "E says that bits 39 to 31 of the result are not all equal, after "
                            "moves and logic too.",
                            SILICON, BOTH, FLAG(e)},
    [DSP_RULE_UNNORMALISED] = {"unnormalised-flag",
                               "U says that bits 31 and 30 of the result are equal.", SILICON, BOTH,
                               FLAG(u)},
    [DSP_RULE_STICKY_SET] = {"overflow-sets-sticky", "An instruction that sets V also sets SV.",
                             SILICON, CONSOLE, STICKY},
    [DSP_RULE_STICKY_KEPT] = {"sticky-stays-set", "No arithmetic clears SV.", SILICON, CONSOLE,
                              STICKY},
    [DSP_RULE_STATUS_BIT] = {"status-bit-alone",
                             "SBCLR and SBSET change bit 6 + i of sr, but nothing for i = 7. "
                             "Neither they nor the mode instructions touch the six flags.",
                             SILICON, CONSOLE, FLAGS MODES},
    [DSP_RULE_XL_IGNORED] = {"arithmetic-ignores-40-bit-mode",
                             "With XL set, a middle word is not saturated when it is an operand, "
                             "nor extended when logic writes it.",
                             SILICON, CONSOLE, PRODUCT RESULT},

    [DSP_RULE_WORD_OPERAND] = {"word-operand",
                               "A 16-bit register or immediate is sign-extended, and level with "
                               "the middle word.",
                               SILICON, BOTH, RESULT},
    [DSP_RULE_PAIR_OPERAND] = {"pair-operand", "ax0 and ax1 are sign-extended from 32 bits.",
                               SILICON, BOTH, RESULT},
    [DSP_RULE_BYTE_OPERAND] = {"byte-operand",
                               "The byte of ADDIS and CMPIS is sign-extended, and level with the "
                               "middle word.",
                               SILICON, BOTH, RESULT},
    [DSP_RULE_LOW_OPERAND] = {"addaxl-unsigned",
                              "ADDAXL adds axS.l as an unsigned number, level with the low word.",
                              SILICON, BOTH, RESULT},

    [DSP_RULE_ADD] = {"add", "Additions and increments work on all 40 bits.", SILICON, BOTH,
                      RESULT},
    [DSP_RULE_SUBTRACT] = {"subtract",
                           "Subtractions, comparisons, decrements and NEG are x + ~y + 1, on all "
                           "40 bits.",
                           SILICON, BOTH, RESULT},
    [DSP_RULE_COMPARE] = {"compare-writes-only-flags",
                          "Comparisons and tests set the flags, and change no accumulator.",
                          SILICON, BOTH, RESULT},
    [DSP_RULE_ADD_CARRY] = {"add-carry", "After an addition, C is bit 40 of the unsigned sum.",
                            SILICON, BOTH, FLAG(c)},
    [DSP_RULE_NO_BORROW] =
        {"carry-means-no-borrow",
         "After a subtraction, C is 1 unless it borrowed; subtracting 0 sets it.", SILICON, BOTH,
         FLAG(c)},
    [DSP_RULE_OVERFLOW] = {"overflow",
                           "V says that the adder's operands agree in sign and its result differs.",
                           SILICON, BOTH, FLAG(v) STICKY},
    [DSP_RULE_WRAPS] =
        {"result-wraps-at-40-bits",
         "A sum that overflows wraps, and Z, N and E are of the 40 bits that remain.", SILICON,
         BOTH, ACCUMULATORS FLAG(z) FLAG(n) FLAG(e)},
    [DSP_RULE_MOVE] = {"move", "MOV, MOVR, MOVAX and CLR replace all 40 bits, and set the flags.",
                       SILICON, BOTH, RESULT},
    [DSP_RULE_NO_CARRY] = {"moves-clear-carry", "Moves, tests, logic and shifts clear C and V.",
                           SILICON, BOTH, CARRIES},
    [DSP_RULE_ABSOLUTE] = {"absolute", "ABS negates a negative accumulator, and clears C.", SILICON,
                           BOTH, RESULT},
    [DSP_RULE_ABSOLUTE_OVERFLOW] = {"absolute-overflows",
                                    "ABS leaves 0x8000000000 as it is, and sets V.", SILICON, BOTH,
                                    RESULT},

    [DSP_RULE_LOGIC] = {"logic-on-middle-word", "AND, OR, XOR and NOT change only bits 31 to 16.",
                        SILICON, BOTH, RESULT},
    [DSP_RULE_LOGIC_FLAGS] = {"logic-flags-from-middle-word",
                              "After logic, Z says that the middle word is 0, and N is bit 31.",
                              SILICON, BOTH, FLAG(z) FLAG(n)},
    [DSP_RULE_BIT_TEST] = {"bit-test-keeps-flags",
                           "ANDF and ANDCF change only T. It says that the chosen bits are all "
                           "clear, or all set.",
                           SILICON, CONSOLE, RESULT MODES},

    [DSP_RULE_SHIFT_IMMEDIATE] = {"shift-by-constant",
                                  "A count in the instruction moves all 40 bits: left if it is "
                                  "positive, right if negative.",
                                  SILICON, BOTH, RESULT},
    [DSP_RULE_SHIFT_REGISTER] = {"shift-by-register",
                                 "LSRNR, ASRNR, LSRNRX and ASRNRX shift left for a positive count.",
                                 SILICON, BOTH, RESULT},
    [DSP_RULE_SHIFT_LSRN] = {"lsrn-shifts-right",
                             "LSRN and ASRN shift right for a positive count in ac1.m, though the "
                             "manual says left.",
                             SILICON, BOTH, RESULT},
    [DSP_RULE_SHIFT_MINUS] = {"shift-by-minus-register",
                              "Their undocumented kin, which count by axS.h or ac0.m, also shift "
                              "right for a positive count.",
                              NETLIST, GATES, RESULT},
    [DSP_RULE_SEVEN_BIT_COUNT] = {"shift-count-is-7-bits",
                                  "A count is the register's low 7 bits, signed.", SILICON, BOTH,
                                  RESULT},
    [DSP_RULE_MINUS_64] = {"count-of-minus-64-is-zero", "A count of -64 shifts nothing.", SILICON,
                           CONSOLE, RESULT},
    [DSP_RULE_SHIFT_ZEROS_IN] = {"logical-shift-brings-zeros",
                                 "A logical right shift brings zeros in at bit 39.", SILICON, BOTH,
                                 RESULT},
    [DSP_RULE_SHIFT_SIGN_IN] = {"arithmetic-shift-brings-sign",
                                "An arithmetic right shift copies bit 39.", SILICON, BOTH, RESULT},
    [DSP_RULE_SHIFT_ALL_OUT] = {"long-shift-empties",
                                "A shift by 40 to 63 leaves only zeros, or copies of the sign.",
                                SILICON, BOTH, RESULT},

    [DSP_RULE_PRODUCT_READ] = {"product-read",
                               "An instruction that moves, tests or adds the product takes all its "
                               "40 bits.",
                               SILICON, BOTH, RESULT},
    [DSP_RULE_CARRY_WORD] = {"product-has-carry-word",
                             "The product's value is prod.h:prod.m1:prod.l plus prod.m2 << 16, "
                             "unsigned.",
                             SILICON, CONSOLE, PRODUCT RESULT},
    [DSP_RULE_PRODUCT_FLAGS] = {"product-read-sets-carry",
                                "Reading the product is an addition, even in a move or a test: C "
                                "is bit 40 of the unsigned sum, and V is bit 40 xor bit 39 of the "
                                "signed one.",
                                SILICON, BOTH, CARRIES},
    [DSP_RULE_THREE_OPERANDS] = {"product-is-not-folded",
                                 "The product's two words enter one addition beside the other "
                                 "operand. Adding them first gives the right value, but at times "
                                 "the wrong C or V.",
                                 SILICON, CONSOLE, CARRIES},
    [DSP_RULE_PRODUCT_SUBTRACT] =
        {"product-subtract", "SUBP and MOVNP add both of the product's words inverted, and 2.",
         SILICON, BOTH, RESULT},
    [DSP_RULE_PRODUCT_SUBTRACT_CARRY] = {"product-subtract-carry",
                                         "After SUBP and MOVNP, C is bit 40 of that sum, whose bit "
                                         "41 is lost. It mostly looks like a borrow.",
                                         SILICON, BOTH, CARRIES},
    [DSP_RULE_ROUND_PRODUCT] = {"product-rounds",
                                "MOVPZ and the MVZ multiplies round the product to the nearest "
                                "multiple of 2^16, though the manual says that they truncate.",
                                SILICON, BOTH, RESULT},
    [DSP_RULE_ADDPAXZ] = {"addpaxz-rounds",
                          "ADDPAXZ adds axS.h << 16 to the product and rounds to nearest. The old "
                          "accumulator is no input.",
                          SILICON, BOTH, RESULT},
    [DSP_RULE_ROUND_ACCUMULATOR] = {"clrl-rounds",
                                    "CLRL rounds to nearest by an addition, which sets C and V. Z "
                                    "is taken once the low word is cleared.",
                                    SILICON, BOTH, RESULT},
    [DSP_RULE_TIES_TO_EVEN] = {"ties-to-even",
                               "A low word of 0x8000 rounds up only if bit 16 of the whole sum is "
                               "set.",
                               SILICON, CONSOLE, RESULT},

    [DSP_RULE_CLEAR_PRODUCT] = {"clear-product", "CLRP makes the product's value 0.", SILICON, BOTH,
                                PRODUCT},
    [DSP_RULE_MULTIPLY] = {"multiply", "The product of two 16-bit factors fills 40 bits.", SILICON,
                           BOTH, PRODUCT},
    [DSP_RULE_NEGATIVE_FACTOR] = {"factors-are-signed", "A factor with bit 15 set is negative.",
                                  SILICON, BOTH, PRODUCT},
    [DSP_RULE_DOUBLED] = {"product-doubled", "With IM clear, u * v is doubled.", SILICON, BOTH,
                          PRODUCT},
    [DSP_RULE_NOT_DOUBLED] = {"integer-mode", "With IM set, u * v is not doubled.", SILICON,
                              CONSOLE, PRODUCT},
    [DSP_RULE_UNSIGNED] = {"mulx-unsigned-low-halves",
                           "With DP set, MULX, MULXAC, MULXMV and MULXMVZ take ax0.l and ax1.l as "
                           "unsigned.",
                           SILICON, CONSOLE, PRODUCT},
    [DSP_RULE_DP_IGNORED] = {"other-factors-stay-signed",
                             "DP affects no other factor, not even those of MADDX and MSUBX.",
                             SILICON, CONSOLE, PRODUCT},
    [DSP_RULE_ACCUMULATE] =
        {"multiply-accumulate",
         "MADD and MSUB forms add to or subtract from the product, modulo 2^40.", SILICON, BOTH,
         PRODUCT},
    [DSP_RULE_OLD_PRODUCT] = {"multiply-moves-old-product",
                              "The AC, MV and MVZ multiplies give the accumulator the product from "
                              "before the multiplication.",
                              SILICON, BOTH, RESULT},
    [DSP_RULE_OLD_ACCUMULATOR] = {"multiply-reads-old-accumulator",
                                  "MULCAC, MULCMV and MULCMVZ multiply by acS.m as it was before "
                                  "they write it.",
                                  NETLIST, GATES, PRODUCT},

    [DSP_RULE_WITHOUT_CARRY] = {"addc-without-carry",
                                "With C clear, ADDC gives acD + axS, SUBC acD + ~axS and NEGC "
                                "~acD, with the flags of an addition.",
                                NETLIST, GATES, RESULT},
    [DSP_RULE_WITH_CARRY] = {"addc-with-carry", "With C set, ADDC, SUBC and NEGC add 1 more.",
                             EMULATOR, ONLY_EMULATOR, RESULT, is_of_the_result},
    [DSP_RULE_DIVIDE] = {"divide-step",
                         "DIV subtracts the divisor if the signs agree, and otherwise adds it. "
                         "Then the low 32 bits shift left, and the top byte stays. C is the sum's "
                         "carry, and V is 0.",
                         NETLIST, GATES, RESULT},
    [DSP_RULE_QUOTIENT_BIT] = {"divide-sets-quotient-bit",
                               "DIV shifts in a 1 if that sum and the divisor agree in sign.",
                               NETLIST, GATES, ACCUMULATORS FLAG(z)},
    [DSP_RULE_MAGNITUDES] = {"max-compares-magnitudes",
                             "MAX sets the flags of |acD| - |source|, with V = 0, and changes no "
                             "register.",
                             NETLIST, GATES, RESULT},
    [DSP_RULE_NORM_TESTS] =
        {"norm-tests", "With E, U and Z clear, NORM sets the flags of acD and leaves it alone.",
         NETLIST, GATES, RESULT},
    [DSP_RULE_NORM_STEPS] = {"norm-steps",
                             "With E set, NORM shifts right by 1. Otherwise it shifts left by 1 if "
                             "U is set and Z is not.",
                             EMULATOR, ONLY_EMULATOR, RESULT NORM_ADDRESS, is_of_the_result},
    /* clang-format on */
