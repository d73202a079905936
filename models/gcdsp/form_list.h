/* The DSP's instruction set: the one list behind decoding, execution and disassembly. A row is
 *
 *     F(at, name, mask, match, Dolphin's operands, pureikyubu's instruction,
 *       operation, target, source, multiplier, u, v)
 *
 * and may stop early. A copy moves the source to the target, and a double one v to u as well.
 * `at` is passed through for the decoder's index. The name is Dolphin's
 * mnemonic, or pureikyubu's where Dolphin has none; what follows a _ only tells forms apart.
 * Users' files store the names. In the two syntaxes %d is the target, %m its middle word, %s the
 * source, %u and %v those operands, %i the second word, and %c the condition, which also takes the
 * place of a name's cc. forms.c defines the operands. */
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

/* Those that only move data. */
#define DSP_MOVING_FORM_LIST(F, at) \
    F(at, NOP,    0xFFFF, 0x0000, "",       "nop",         DSP_NOTHING,   NONE,           NONE) \
    F(at, DAR,    0xFFFC, 0x0004, "%d",     "mr %d, -1",   DSP_STEP,      AR(0),          NUMBER(-1)) \
    F(at, IAR,    0xFFFC, 0x0008, "%d",     "mr %d, +1",   DSP_STEP,      AR(0),          NUMBER(1)) \
    F(at, SUBARN, 0xFFFC, 0x000C, "%d",     "mr %d, -%s",  DSP_STEP_BACK, AR(0),          IX(0)) \
    F(at, ADDARN, 0xFFF0, 0x0010, "%d, %s", "mr %d, +%s",  DSP_STEP,      AR(0),          IX(2)) \
    F(at, LRI,    0xFFE0, 0x0080, "%d, %s", "mvli %d, %s", DSP_COPY,      ANY(0),         WORD2) \
    F(at, LRIS,   0xF800, 0x0800, "%d, %s", "mvsi %d, %s", DSP_COPY,      UPPER(8),       BYTE) \
    F(at, MRR,    0xFC00, 0x1C00, "%d, %s", "mv %d, %s",   DSP_COPY,      ANY(5),         ANY(0)) \
    F(at, LR,     0xFFE0, 0x00C0, "%d, %s", "ldla %d, %s", DSP_COPY,      ANY(0),         AT_WORD2) \
    F(at, SR,     0xFFE0, 0x00E0, "%d, %s", "stla %d, %s", DSP_COPY,      AT_WORD2,       ANY(0)) \
    F(at, LRS,    0xF800, 0x2000, "%d, %s", "ldsa %d, %s", DSP_COPY,      UPPER(8),       AT_PAGE) \
    F(at, SRSH,   0xFE00, 0x2800, "%d, %s", "stsa %d, %s", DSP_COPY,      AT_PAGE,        AC_H(8)) \
    F(at, SRS,    0xFC00, 0x2C00, "%d, %s", "stsa %d, %s", DSP_COPY,      AT_PAGE,        AC_PART(8)) \
    F(at, SI,     0xFF00, 0x1600, "%d, %s", "stli %d, %s", DSP_COPY,      AT_DEVICE,      WORD2) \
    F(at, LRR,    0xFF80, 0x1800, "%d, %s", "ld %d, %s",   DSP_COPY,      ANY(0),         AT(5, STAY)) \
    F(at, LRRD,   0xFF80, 0x1880, "%d, %s", "ld %d, %s",   DSP_COPY,      ANY(0),         AT(5, DOWN)) \
    F(at, LRRI,   0xFF80, 0x1900, "%d, %s", "ld %d, %s",   DSP_COPY,      ANY(0),         AT(5, UP)) \
    F(at, LRRN,   0xFF80, 0x1980, "%d, %s", "ld %d, %s",   DSP_COPY,      ANY(0),         AT(5, PLUS_IX)) \
    F(at, SRR,    0xFF80, 0x1A00, "%d, %s", "st %d, %s",   DSP_COPY,      AT(5, STAY),    ANY(0)) \
    F(at, SRRD,   0xFF80, 0x1A80, "%d, %s", "st %d, %s",   DSP_COPY,      AT(5, DOWN),    ANY(0)) \
    F(at, SRRI,   0xFF80, 0x1B00, "%d, %s", "st %d, %s",   DSP_COPY,      AT(5, UP),      ANY(0)) \
    F(at, SRRN,   0xFF80, 0x1B80, "%d, %s", "st %d, %s",   DSP_COPY,      AT(5, PLUS_IX), ANY(0)) \
    F(at, ILRR,   0xFEFC, 0x0210, "%d, %s", "pld %d, %s",  DSP_COPY,      AC_M(8),        CODE_AT(0, STAY)) \
    F(at, ILRRD,  0xFEFC, 0x0214, "%d, %s", "pld %d, %s",  DSP_COPY,      AC_M(8),        CODE_AT(0, DOWN)) \
    F(at, ILRRI,  0xFEFC, 0x0218, "%d, %s", "pld %d, %s",  DSP_COPY,      AC_M(8),        CODE_AT(0, UP)) \
    F(at, ILRRN,  0xFEFC, 0x021C, "%d, %s", "pld %d, %s",  DSP_COPY,      AC_M(8),        CODE_AT(0, PLUS_IX))

/* Those that steer the program. The second word of a block loop is its target. */
#define DSP_STEERING_FORM_LIST(F, at) \
    F(at, IFcc,       0xFFF0, 0x0270, "",       "exec%c",      DSP_IF,     NONE,  NONE) \
    F(at, Jcc,        0xFFF0, 0x0290, "%i",     "jmp%c %i",    DSP_JUMP,   NONE,  WORD2) \
    F(at, JRcc,       0xFF90, 0x1700, "%s",     "jmp%c %s",    DSP_JUMP,   NONE,  AR(5)) \
    F(at, CALLcc,     0xFFF0, 0x02B0, "%i",     "call%c %i",   DSP_CALL,   NONE,  WORD2) \
    F(at, CALLRcc,    0xFF90, 0x1710, "%s",     "call%c %s",   DSP_CALL,   NONE,  AR(5)) \
    F(at, JRcc_IX,    0xFF90, 0x1780, "%s",     "jmp%c %s",    DSP_NEVER,  NONE,  IX(5)) \
    F(at, CALLRcc_IX, 0xFF90, 0x1790, "%s",     "call%c %s",   DSP_NEVER,  NONE,  IX(5)) \
    F(at, RETcc,      0xFFF0, 0x02D0, "",       "rets%c",      DSP_RETURN, NONE,  NONE) \
    F(at, RTIcc,      0xFFF0, 0x02F0, "",       "reti%c",      DSP_RESUME, NONE,  NONE) \
    F(at, LOOP,       0xFFE0, 0x0040, "%s",     "rep %s",      DSP_REPEAT, NONE,  ANY(0)) \
    F(at, LOOPI,      0xFF00, 0x1000, "%s",     "rep %s",      DSP_REPEAT, NONE,  TIMES) \
    F(at, BLOOP,      0xFFE0, 0x0060, "%s, %i", "loop %s, %i", DSP_LOOP,   WORD2, ANY(0)) \
    F(at, BLOOPI,     0xFF00, 0x1100, "%s, %i", "loop %s, %i", DSP_LOOP,   WORD2, TIMES) \
    F(at, TRAP,       0xFFFF, 0x0020, "",       "trap",        DSP_TRAP,   NONE,  NONE) \
    F(at, HALT,       0xFFFF, 0x0021, "",       "wait",        DSP_HALT,   NONE,  NONE)

/* Every form. A word that has no row is reserved. */
#define DSP_FORM_LIST(F, at) \
    DSP_COMPUTING_FORM_LIST(F, at) DSP_MOVING_FORM_LIST(F, at) DSP_STEERING_FORM_LIST(F, at)

/* The parallel moves, in the low byte of words from 0x3000 on. */
#define DSP_SINGLE_MOVE_LIST(F, at) \
    F(at, NOP, 0xFC, 0x00, "",       "nop",        DSP_NOTHING, NONE,           NONE) \
    F(at, DR,  0xFC, 0x04, "%d",     "mr %d, -1",  DSP_STEP,    AR(0),          NUMBER(-1)) \
    F(at, IR,  0xFC, 0x08, "%d",     "mr %d, +1",  DSP_STEP,    AR(0),          NUMBER(1)) \
    F(at, NR,  0xFC, 0x0C, "%d",     "mr %d, +%s", DSP_STEP,    AR(0),          IX(0)) \
    F(at, MV,  0xF0, 0x10, "%d, %s", "mv %d, %s",  DSP_COPY,    HALF(2),        AC_PART(0)) \
    F(at, S,   0xE4, 0x20, "%d, %s", "st %d, %s",  DSP_COPY,    AT(0, UP),      AC_PART(3)) \
    F(at, SN,  0xE4, 0x24, "%d, %s", "st %d, %s",  DSP_COPY,    AT(0, PLUS_IX), AC_PART(3)) \
    F(at, L,   0xC4, 0x40, "%d, %s", "ld %d, %s",  DSP_COPY,    UPPER(3),       AT(0, UP)) \
    F(at, LN,  0xC4, 0x44, "%d, %s", "ld %d, %s",  DSP_COPY,    UPPER(3),       AT(0, PLUS_IX))

/* LDAX comes first, since it is what LD would be with ar3. %a is the pair that it loads. */
#define DSP_DOUBLE_MOVE_LIST(F, at) \
    F(at, LS,     0xCE, 0x80, "%d, %v",     "ls %d, %s, %u, %v",   DSP_COPY_TWO, HALF(4),         AT_AR0(UP),       0, AT_AR3(UP),      AC_M(0)) \
    F(at, LSN,    0xCE, 0x84, "%d, %v",     "ls %d, %s, %u, %v",   DSP_COPY_TWO, HALF(4),         AT_AR0(PLUS_IX),  0, AT_AR3(UP),      AC_M(0)) \
    F(at, LSM,    0xCE, 0x88, "%d, %v",     "ls %d, %s, %u, %v",   DSP_COPY_TWO, HALF(4),         AT_AR0(UP),       0, AT_AR3(PLUS_IX), AC_M(0)) \
    F(at, LSNM,   0xCE, 0x8C, "%d, %v",     "ls %d, %s, %u, %v",   DSP_COPY_TWO, HALF(4),         AT_AR0(PLUS_IX),  0, AT_AR3(PLUS_IX), AC_M(0)) \
    F(at, SL,     0xCE, 0x82, "%s, %u",     "ls2 %u, %v, %d, %s",  DSP_COPY_TWO, AT_AR0(UP),      AC_M(0),          0, HALF(4),         AT_AR3(UP)) \
    F(at, SLN,    0xCE, 0x86, "%s, %u",     "ls2 %u, %v, %d, %s",  DSP_COPY_TWO, AT_AR0(PLUS_IX), AC_M(0),          0, HALF(4),         AT_AR3(UP)) \
    F(at, SLM,    0xCE, 0x8A, "%s, %u",     "ls2 %u, %v, %d, %s",  DSP_COPY_TWO, AT_AR0(UP),      AC_M(0),          0, HALF(4),         AT_AR3(PLUS_IX)) \
    F(at, SLNM,   0xCE, 0x8E, "%s, %u",     "ls2 %u, %v, %d, %s",  DSP_COPY_TWO, AT_AR0(PLUS_IX), AC_M(0),          0, HALF(4),         AT_AR3(PLUS_IX)) \
    F(at, LDAX,   0xCF, 0xC3, "%a, %s",     "ldd2 %d, %s, %u, %v", DSP_COPY_TWO, AX_H(4),         AT_AR01(UP),      0, AX_L(4),         AT_AR3(UP)) \
    F(at, LDAXN,  0xCF, 0xC7, "%a, %s",     "ldd2 %d, %s, %u, %v", DSP_COPY_TWO, AX_H(4),         AT_AR01(PLUS_IX), 0, AX_L(4),         AT_AR3(UP)) \
    F(at, LDAXM,  0xCF, 0xCB, "%a, %s",     "ldd2 %d, %s, %u, %v", DSP_COPY_TWO, AX_H(4),         AT_AR01(UP),      0, AX_L(4),         AT_AR3(PLUS_IX)) \
    F(at, LDAXNM, 0xCF, 0xCF, "%a, %s",     "ldd2 %d, %s, %u, %v", DSP_COPY_TWO, AX_H(4),         AT_AR01(PLUS_IX), 0, AX_L(4),         AT_AR3(PLUS_IX)) \
    F(at, LD,     0xCC, 0xC0, "%d, %u, %s", "ldd %d, %s, %u, %v",  DSP_COPY_TWO, AX0(5),          AT(0, UP),        0, AX1(4),          AT_AR3(UP)) \
    F(at, LDN,    0xCC, 0xC4, "%d, %u, %s", "ldd %d, %s, %u, %v",  DSP_COPY_TWO, AX0(5),          AT(0, PLUS_IX),   0, AX1(4),          AT_AR3(UP)) \
    F(at, LDM,    0xCC, 0xC8, "%d, %u, %s", "ldd %d, %s, %u, %v",  DSP_COPY_TWO, AX0(5),          AT(0, UP),        0, AX1(4),          AT_AR3(PLUS_IX)) \
    F(at, LDNM,   0xCC, 0xCC, "%d, %u, %s", "ldd %d, %s, %u, %v",  DSP_COPY_TWO, AX0(5),          AT(0, PLUS_IX),   0, AX1(4),          AT_AR3(PLUS_IX))

#define DSP_MOVE_LIST(F, at) DSP_SINGLE_MOVE_LIST(F, at) DSP_DOUBLE_MOVE_LIST(F, at)

/* clang-format on */

#endif
