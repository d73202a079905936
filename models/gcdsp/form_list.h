/* The DSP's instruction set: the one list behind decoding, execution and disassembly. A row is
 *
 *     F(at, name, mask, match, Dolphin's operands, pureikyubu's instruction,
 *       operation, target, source, multiplier, u, v)
 *
 * and may stop early. `at` is passed through for the decoder's index. The name is Dolphin's
 * mnemonic, or pureikyubu's where Dolphin has none; what follows a _ only tells forms apart.
 * Users' files store the names. In the two syntaxes %d is the target, %m its middle word, %s the
 * source, and %u and %v the factors. forms.c defines the operands. */
#ifndef MODELS_GCDSP_FORM_LIST_H
#define MODELS_GCDSP_FORM_LIST_H

/* clang-format off */

/* Those that dsp_compute runs. */
#define DSP_COMPUTING_FORM_LIST(F, at) \
    F(at, ADDI,    0xFEFF, 0x0200, "%m, %s", "adli %d, %s",  DSP_ADD,        AC(8), WORD2) \
    F(at, XORI,    0xFEFF, 0x0220, "%m, %s", "xorli %m, %s", DSP_XOR,        AC(8), WORD2) \
    F(at, ANDI,    0xFEFF, 0x0240, "%m, %s", "anli %m, %s",  DSP_AND,        AC(8), WORD2) \
    F(at, ORI,     0xFEFF, 0x0260, "%m, %s", "orli %m, %s",  DSP_OR,         AC(8), WORD2) \
    F(at, CMPI,    0xFEFF, 0x0280, "%m, %s", "cmpli %d, %s", DSP_COMPARE,    AC(8), WORD2) \
    F(at, ANDF,    0xFEFF, 0x02A0, "%m, %s", "btstl %m, %s", DSP_TEST_ZEROS, AC(8), WORD2) \
    F(at, ANDCF,   0xFEFF, 0x02C0, "%m, %s", "btsth %m, %s", DSP_TEST_ONES,  AC(8), WORD2) \
    F(at, NORM,    0xFEFC, 0x0204, "%d, %s", "norm %d, %s",  DSP_NORMALISE,  AC(8), AR(0)) \
    F(at, DIV,     0xFE9F, 0x0208, "%d, %s", "div %d, %s",   DSP_DIVIDE,     AC(8), HALF(5)) \
    F(at, MAX,     0xFE9F, 0x0209, "%d, %s", "max %d, %s",   DSP_COMPARE_MAGNITUDES, AC(8), HALF(5)) \
    F(at, ADDC,    0xFEDF, 0x028C, "%d, %s", "addc %d, %s",  DSP_ADD_WITH_CARRY,      AC(8), AX(5)) \
    F(at, SUBC,    0xFEDF, 0x028D, "%d, %s", "subc %d, %s",  DSP_SUBTRACT_WITH_CARRY, AC(8), AX(5)) \
    F(at, NEGC,    0xFEFF, 0x020D, "%d",     "negc %d",      DSP_NEGATE_WITH_CARRY,   AC(8), NONE) \
    F(at, LSF_AX,  0xFEDF, 0x024A, "%d, -%s", "lsf %d, -%s", DSP_LOGICAL_BY_MINUS,    AC(8), AX_H(5)) \
    F(at, ASF_AX,  0xFEDF, 0x024B, "%d, -%s", "asf %d, -%s", DSP_ARITHMETIC_BY_MINUS, AC(8), AX_H(5)) \
    F(at, LSRN,    0xFFFF, 0x02CA, "",        "lsf %d, -%s", DSP_LOGICAL_BY_MINUS,    AC(8), OTHER_M) \
    F(at, ASRN,    0xFFFF, 0x02CB, "",        "asf %d, -%s", DSP_ARITHMETIC_BY_MINUS, AC(8), OTHER_M) \
    F(at, LSF_AC,  0xFFFF, 0x03CA, "%d, -%s", "lsf %d, -%s", DSP_LOGICAL_BY_MINUS,    AC(8), OTHER_M) \
    F(at, ASF_AC,  0xFFFF, 0x03CB, "%d, -%s", "asf %d, -%s", DSP_ARITHMETIC_BY_MINUS, AC(8), OTHER_M) \
    F(at, ADDIS,   0xFE00, 0x0400, "%m, %s", "adsi %d, %s",  DSP_ADD,          AC(8), BYTE) \
    F(at, CMPIS,   0xFE00, 0x0600, "%m, %s", "cmpsi %d, %s", DSP_COMPARE,      AC(8), BYTE) \
    F(at, SBCLR,   0xFFF8, 0x1200, "%s",     "clr %s",       DSP_CLEAR_STATUS, NONE,  STATUS_BIT) \
    F(at, SBSET,   0xFFF8, 0x1300, "%s",     "set %s",       DSP_SET_STATUS,   NONE,  STATUS_BIT) \
    F(at, LSL,     0xFEC0, 0x1400, "%d, %s", "lsfi %d, %s",  DSP_LOGICAL,      AC(8), COUNT) \
    F(at, LSR,     0xFEC0, 0x1440, "%d, %s", "lsfi %d, %s",  DSP_LOGICAL,      AC(8), COUNT) \
    F(at, ASL,     0xFEC0, 0x1480, "%d, %s", "asfi %d, %s",  DSP_ARITHMETIC,   AC(8), COUNT) \
    F(at, ASR,     0xFEC0, 0x14C0, "%d, %s", "asfi %d, %s",  DSP_ARITHMETIC,   AC(8), COUNT) \
    \
    F(at, XORR,    0xFC80, 0x3000, "%m, %s", "xor %m, %s", DSP_XOR,        AC(8), AX_H(9)) \
    F(at, ANDR,    0xFC80, 0x3400, "%m, %s", "and %m, %s", DSP_AND,        AC(8), AX_H(9)) \
    F(at, ORR,     0xFC80, 0x3800, "%m, %s", "or %m, %s",  DSP_OR,         AC(8), AX_H(9)) \
    F(at, ANDC,    0xFE80, 0x3C00, "%m, %s", "and %m, %s", DSP_AND,        AC(8), OTHER_M) \
    F(at, ORC,     0xFE80, 0x3E00, "%m, %s", "or %m, %s",  DSP_OR,         AC(8), OTHER_M) \
    F(at, XORC,    0xFE80, 0x3080, "%m, %s", "xor %m, %s", DSP_XOR,        AC(8), OTHER_M) \
    F(at, NOT,     0xFE80, 0x3280, "%m",     "not %m",     DSP_XOR,        AC(8), WORD(-1)) \
    F(at, LSRNRX,  0xFC80, 0x3480, "%d, %s", "lsf %d, %s", DSP_LOGICAL,    AC(8), AX_H(9)) \
    F(at, ASRNRX,  0xFC80, 0x3880, "%d, %s", "asf %d, %s", DSP_ARITHMETIC, AC(8), AX_H(9)) \
    F(at, LSRNR,   0xFE80, 0x3C80, "%d, %s", "lsf %d, %s", DSP_LOGICAL,    AC(8), OTHER_M) \
    F(at, ASRNR,   0xFE80, 0x3E80, "%d, %s", "asf %d, %s", DSP_ARITHMETIC, AC(8), OTHER_M) \
    \
    F(at, ADDR,    0xF800, 0x4000, "%d, %s", "add %d, %s",  DSP_ADD,              AC(8), HALF(9)) \
    F(at, ADDAX,   0xFC00, 0x4800, "%d, %s", "add %d, %s",  DSP_ADD,              AC(8), AX(9)) \
    F(at, ADD,     0xFE00, 0x4C00, "%d, %s", "add %d, %s",  DSP_ADD,              AC(8), OTHER) \
    F(at, ADDP,    0xFE00, 0x4E00, "%d",     "add %d, p",   DSP_ADD_PRODUCT,      AC(8), NONE) \
    F(at, SUBR,    0xF800, 0x5000, "%d, %s", "sub %d, %s",  DSP_SUBTRACT,         AC(8), HALF(9)) \
    F(at, SUBAX,   0xFC00, 0x5800, "%d, %s", "sub %d, %s",  DSP_SUBTRACT,         AC(8), AX(9)) \
    F(at, SUB,     0xFE00, 0x5C00, "%d, %s", "sub %d, %s",  DSP_SUBTRACT,         AC(8), OTHER) \
    F(at, SUBP,    0xFE00, 0x5E00, "%d",     "sub %d, p",   DSP_SUBTRACT_PRODUCT, AC(8), NONE) \
    F(at, MOVR,    0xF800, 0x6000, "%d, %s", "amv %d, %s",  DSP_MOVE,             AC(8), HALF(9)) \
    F(at, MOVAX,   0xFC00, 0x6800, "%d, %s", "amv %d, %s",  DSP_MOVE,             AC(8), AX(9)) \
    F(at, MOV,     0xFE00, 0x6C00, "%d, %s", "amv %d, %s",  DSP_MOVE,             AC(8), OTHER) \
    F(at, MOVP,    0xFE00, 0x6E00, "%d",     "amv %d, p",   DSP_MOVE_PRODUCT,     AC(8), NONE) \
    F(at, ADDAXL,  0xFC00, 0x7000, "%d, %s", "addl %d, %s", DSP_ADD_LOW,          AC(8), AX_L(9)) \
    F(at, INCM,    0xFE00, 0x7400, "%m",     "inc %m",      DSP_ADD,              AC(8), WORD(1)) \
    F(at, INC,     0xFE00, 0x7600, "%d",     "inc %d",      DSP_ADD,              AC(8), NUMBER(1)) \
    F(at, DECM,    0xFE00, 0x7800, "%m",     "dec %m",      DSP_SUBTRACT,         AC(8), WORD(1)) \
    F(at, DEC,     0xFE00, 0x7A00, "%d",     "dec %d",      DSP_SUBTRACT,         AC(8), NUMBER(1)) \
    F(at, NEG,     0xFE00, 0x7C00, "%d",     "neg %d",      DSP_NEGATE,           AC(8), NONE) \
    F(at, MOVNP,   0xFE00, 0x7E00, "%d",     "neg %d, p",   DSP_NEGATE_PRODUCT,   AC(8), NONE) \
    \
    F(at, NX,      0xF700, 0x8000, "",       "nop",         DSP_NOTHING,      NONE,   NONE) \
    F(at, CLR,     0xF700, 0x8100, "%d",     "clr %d",      DSP_MOVE,         AC(11), NUMBER(0)) \
    F(at, CMP,     0xFF00, 0x8200, "",       "cmp %d, %s",  DSP_COMPARE,      AC(8),  OTHER) \
    F(at, MULAXH,  0xFF00, 0x8300, "",       "mpy %u, %v",  DSP_NOTHING,      NONE,   NONE, DSP_MULTIPLY, AX0_H, AX0_H) \
    F(at, CLRP,    0xFF00, 0x8400, "",       "clr p",       DSP_NOTHING,      NONE,   NONE, DSP_CLEAR_PRODUCT) \
    F(at, TSTPROD, 0xFF00, 0x8500, "",       "tst p",       DSP_TEST_PRODUCT, NONE,   NONE) \
    F(at, TSTAXH,  0xFE00, 0x8600, "%s",     "tst %s",      DSP_TEST,         NONE,   AX_H(8)) \
    F(at, M2,      0xFF00, 0x8A00, "",       "clr im",      DSP_CLEAR_STATUS, NONE,   MODE(DSP_IM)) \
    F(at, M0,      0xFF00, 0x8B00, "",       "set im",      DSP_SET_STATUS,   NONE,   MODE(DSP_IM)) \
    F(at, CLR15,   0xFF00, 0x8C00, "",       "clr dp",      DSP_CLEAR_STATUS, NONE,   MODE(DSP_DP)) \
    F(at, SET15,   0xFF00, 0x8D00, "",       "set dp",      DSP_SET_STATUS,   NONE,   MODE(DSP_DP)) \
    F(at, SET16,   0xFF00, 0x8E00, "",       "clr xl",      DSP_CLEAR_STATUS, NONE,   MODE(DSP_XL)) \
    F(at, SET40,   0xFF00, 0x8F00, "",       "set xl",      DSP_SET_STATUS,   NONE,   MODE(DSP_XL)) \
    F(at, ASR16,   0xF700, 0x9100, "%d",     "asr16 %d",    DSP_ARITHMETIC,   AC(11), WORD(-16)) \
    F(at, ABS,     0xF700, 0xA100, "%d",     "abs %d",      DSP_ABSOLUTE,     AC(11), NONE) \
    F(at, TST,     0xF700, 0xB100, "%s",     "tst %s",      DSP_TEST,         NONE,   AC(11)) \
    F(at, CMPAXH,  0xE700, 0xC100, "%d, %s", "cmp %d, %s",  DSP_COMPARE,      AC(11), AX_H(12)) \
    \
    F(at, MUL,     0xF700, 0x9000, "%u, %v",     "mpy %u, %v",       DSP_NOTHING,       NONE,  NONE, DSP_MULTIPLY,   AX_L(11), AX_H(11)) \
    F(at, MULMVZ,  0xF600, 0x9200, "%u, %v, %d", "rnmpy %d, %u, %v", DSP_ROUND_PRODUCT, AC(8), NONE, DSP_MULTIPLY,   AX_L(11), AX_H(11)) \
    F(at, MULAC,   0xF600, 0x9400, "%u, %v, %d", "admpy %d, %u, %v", DSP_ADD_PRODUCT,   AC(8), NONE, DSP_MULTIPLY,   AX_L(11), AX_H(11)) \
    F(at, MULMV,   0xF600, 0x9600, "%u, %v, %d", "mvmpy %d, %u, %v", DSP_MOVE_PRODUCT,  AC(8), NONE, DSP_MULTIPLY,   AX_L(11), AX_H(11)) \
    F(at, MULX,    0xE700, 0xA000, "%u, %v",     "mpy %u, %v",       DSP_NOTHING,       NONE,  NONE, DSP_MULTIPLY_X, AX0(12),  AX1(11)) \
    F(at, MULXMVZ, 0xE600, 0xA200, "%u, %v, %d", "rnmpy %d, %u, %v", DSP_ROUND_PRODUCT, AC(8), NONE, DSP_MULTIPLY_X, AX0(12),  AX1(11)) \
    F(at, MULXAC,  0xE600, 0xA400, "%u, %v, %d", "admpy %d, %u, %v", DSP_ADD_PRODUCT,   AC(8), NONE, DSP_MULTIPLY_X, AX0(12),  AX1(11)) \
    F(at, MULXMV,  0xE600, 0xA600, "%u, %v, %d", "mvmpy %d, %u, %v", DSP_MOVE_PRODUCT,  AC(8), NONE, DSP_MULTIPLY_X, AX0(12),  AX1(11)) \
    F(at, MULC,    0xE700, 0xC000, "%u, %v",     "mpy %u, %v",       DSP_NOTHING,       NONE,  NONE, DSP_MULTIPLY,   AC_M(12), AX_H(11)) \
    F(at, MULCMVZ, 0xE600, 0xC200, "%u, %v, %d", "rnmpy %d, %u, %v", DSP_ROUND_PRODUCT, AC(8), NONE, DSP_MULTIPLY,   AC_M(12), AX_H(11)) \
    F(at, MULCAC,  0xE600, 0xC400, "%u, %v, %d", "admpy %d, %u, %v", DSP_ADD_PRODUCT,   AC(8), NONE, DSP_MULTIPLY,   AC_M(12), AX_H(11)) \
    F(at, MULCMV,  0xE600, 0xC600, "%u, %v, %d", "mvmpy %d, %u, %v", DSP_MOVE_PRODUCT,  AC(8), NONE, DSP_MULTIPLY,   AC_M(12), AX_H(11)) \
    F(at, MADDX,   0xFC00, 0xE000, "%u, %v", "mac %u, %v",  DSP_NOTHING, NONE, NONE, DSP_MULTIPLY_ADD,      AX0(9),  AX1(8)) \
    F(at, MSUBX,   0xFC00, 0xE400, "%u, %v", "macn %u, %v", DSP_NOTHING, NONE, NONE, DSP_MULTIPLY_SUBTRACT, AX0(9),  AX1(8)) \
    F(at, MADDC,   0xFC00, 0xE800, "%u, %v", "mac %u, %v",  DSP_NOTHING, NONE, NONE, DSP_MULTIPLY_ADD,      AC_M(9), AX_H(8)) \
    F(at, MSUBC,   0xFC00, 0xEC00, "%u, %v", "macn %u, %v", DSP_NOTHING, NONE, NONE, DSP_MULTIPLY_SUBTRACT, AC_M(9), AX_H(8)) \
    F(at, MADD,    0xFE00, 0xF200, "%u, %v", "mac %u, %v",  DSP_NOTHING, NONE, NONE, DSP_MULTIPLY_ADD,      AX_L(8), AX_H(8)) \
    F(at, MSUB,    0xFE00, 0xF600, "%u, %v", "macn %u, %v", DSP_NOTHING, NONE, NONE, DSP_MULTIPLY_SUBTRACT, AX_L(8), AX_H(8)) \
    \
    F(at, LSL16,   0xFE00, 0xF000, "%d",     "lsl16 %d",    DSP_LOGICAL,       AC(8), WORD(16)) \
    F(at, LSR16,   0xFE00, 0xF400, "%d",     "lsr16 %d",    DSP_LOGICAL,       AC(8), WORD(-16)) \
    F(at, ADDPAXZ, 0xFC00, 0xF800, "%d, %s", "addp %d, %s", DSP_ROUND_PRODUCT, AC(8), AX_H(9)) \
    F(at, CLRL,    0xFE00, 0xFC00, "%d",     "rnd %d",      DSP_ROUND,         AC(8), NONE) \
    F(at, MOVPZ,   0xFE00, 0xFE00, "%d",     "rndp %d",     DSP_ROUND_PRODUCT, AC(8), NONE)

/* Every form that is modelled. The computing ones come first. */
#define DSP_FORM_LIST(F, at) DSP_COMPUTING_FORM_LIST(F, at)

/* clang-format on */

#endif
