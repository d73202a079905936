#include "models/gekko/cpu.h"

const gekko_field gekko_fields[GEKKO_OPERANDS] = {
    [GEKKO_RD] = {21, 5, GEKKO_GPR, .is_result = true},
    [GEKKO_RS] = {21, 5, GEKKO_GPR},
    [GEKKO_RA] = {16, 5, GEKKO_GPR},
    [GEKKO_RA_OUT] = {16, 5, GEKKO_GPR, .is_result = true},
    [GEKKO_RA0] = {16, 5, GEKKO_BASE},
    [GEKKO_RB] = {11, 5, GEKKO_GPR},
    [GEKKO_FD] = {21, 5, GEKKO_FPR, .is_result = true},
    [GEKKO_FS] = {21, 5, GEKKO_FPR},
    [GEKKO_FA] = {16, 5, GEKKO_FPR},
    [GEKKO_FB] = {11, 5, GEKKO_FPR},
    [GEKKO_FC] = {6, 5, GEKKO_FPR},
    [GEKKO_SIMM] = {0, 16, GEKKO_SIGNED},
    [GEKKO_SIMM_HIGH] = {0, 16, GEKKO_SIGNED, 16},
    [GEKKO_UIMM] = {0, 16, GEKKO_BITS},
    [GEKKO_UIMM_HIGH] = {0, 16, GEKKO_BITS, 16},
    [GEKKO_D] = {0, 16, GEKKO_OFFSET},
    [GEKKO_D12] = {0, 12, GEKKO_OFFSET},
    [GEKKO_SH] = {11, 5},
    [GEKKO_MB] = {6, 5},
    [GEKKO_ME] = {1, 5},
    [GEKKO_NB] = {11, 5},
    [GEKKO_TO] = {21, 5},
    [GEKKO_CRFD] = {23, 3, GEKKO_CR_FIELD},
    [GEKKO_CRFS] = {18, 3, GEKKO_CR_FIELD},
    [GEKKO_CRBD] = {21, 5},
    [GEKKO_CRBA] = {16, 5},
    [GEKKO_CRBB] = {11, 5},
    [GEKKO_CRM] = {12, 8, GEKKO_BITS},
    [GEKKO_SPRN] = {11, 10, GEKKO_SPR},
    [GEKKO_BO] = {21, 5},
    [GEKKO_BI] = {16, 5},
    [GEKKO_BD] = {2, 14, GEKKO_TARGET, 2},
    [GEKKO_LI] = {2, 24, GEKKO_TARGET, 2},
    [GEKKO_FM] = {17, 8, GEKKO_BITS},
    [GEKKO_IMM] = {12, 4},
    [GEKKO_W] = {15, 1},
    [GEKKO_I] = {12, 3},
    [GEKKO_WX] = {10, 1},
    [GEKKO_IX] = {7, 3},
};

/* The table's short names. */
/* clang-format off */
enum {
    NOT_A = GEKKO_INVERTED, PLUS_ONE = GEKKO_PLUS_ONE, PLUS_CA = GEKKO_PLUS_CARRY,
    MINUS_ONE = GEKKO_MINUS_ONE, CA = GEKKO_CARRIES,
    UNSIGNED = GEKKO_UNSIGNED, HIGH = GEKKO_HIGH, LEFT = GEKKO_LEFT,
    ST = GEKKO_STORES, UP = GEKKO_UPDATES, ALGEBRAIC = GEKKO_ALGEBRAIC, REVERSED = GEKKO_REVERSED,
    RAW = GEKKO_RAW,
    SUM = GEKKO_A_PLUS_B, PRODUCT = GEKKO_A_TIMES_C, FUSED = GEKKO_A_TIMES_C_PLUS_B,
    QUOTIENT = GEKKO_A_OVER_B, ROUND = GEKKO_ROUND_B, INTEGER = GEKKO_B_TO_INTEGER,
    RECIPROCAL = GEKKO_RECIPROCAL, ROOT = GEKKO_RECIPROCAL_ROOT, COPY = GEKKO_COPY_B,
    ABS = GEKKO_ABSOLUTE_B, SELECT = GEKKO_SELECT,
    S = GEKKO_SINGLE, SUB = GEKKO_MINUS_B, NEG = GEKKO_NEGATED, TRUNCATES = GEKKO_TRUNCATES,
    ORDERED = GEKKO_ORDERED, SCALAR = GEKKO_SCALAR_C, PS1 = GEKKO_SLOT_1, THEN_1 = GEKKO_THEN_1,
    RC = GEKKO_RC, DOT = GEKKO_RECORDS, OE = GEKKO_OE, LK = GEKKO_LK, AA = GEKKO_AA, FP = GEKKO_FP,
    PS = GEKKO_FP | GEKKO_PS, LSQ = GEKKO_LSQ, LAX = GEKKO_LAX, SUPERVISOR = GEKKO_SUPERVISOR,
};

#define FIVE_OPERANDS(a, b, c, d, e, ...) {GEKKO_##a, GEKKO_##b, GEKKO_##c, GEKKO_##d, GEKKO_##e}

const gekko_form gekko_forms[GEKKO_FORMS] = {
#define FORM(name, mnemonic, primary, extended, action, how, traits, ...)         \
    {mnemonic, primary##U << 26 | extended##U << 1, GEKKO_##action, how, traits,  \
     FIVE_OPERANDS(__VA_ARGS__, NO_OPERAND, NO_OPERAND, NO_OPERAND, NO_OPERAND, 0)},
#include "models/gekko/cpu_forms.inc"
#undef FORM
};

/* Each primary opcode that has extended ones has a page of keys. The rest share page 0. */
#define PAGE(primary) \
    ((primary) == 31 ? 1U : (primary) == 63 ? 2U : (primary) == 4 ? 3U : (primary) == 59 ? 4U : \
     (primary) == 19 ? 5U : (primary) == 17 ? 6U : 0U)
#define KEY(primary, extended) (PAGE(primary) ? PAGE(primary) * 1024 + (extended) : (primary))

/* 1 + a form. Should two claim one key, the compiler warns. */
static const uint8_t form_of_key[7 * 1024] = {
#define FORM(name, mnemonic, primary, extended, ...) [KEY(primary, extended)] = 1 + GEKKO_##name,
#include "models/gekko/cpu_forms.inc" /* NOLINT(readability-duplicate-include) */
#undef FORM
};
/* clang-format on */

enum { OE_BIT = 0x400 };

/* The bits that hold the extended opcode. Where there are five or six, the rest are operands. */
static uint32_t extended_mask(uint32_t word)
{
    const uint32_t primary = word >> 26, low = word >> 1 & 31;
    if (!PAGE(primary)) return 0;
    if (primary == 4 && (low == 6 || low == 7)) return 0x7E;
    if (primary == 4 && low >= 10 && low <= 15) return 0x3E;
    return (primary == 4 || primary >= 59) && low >= 18 ? 0x3E : 0x7FE;
}

gekko_form_index gekko_form_of(uint32_t word)
{
    const uint32_t primary = word >> 26, key = KEY(primary, (word & extended_mask(word)) >> 1);
    if (form_of_key[key]) return (gekko_form_index)(form_of_key[key] - 1);
    const unsigned plain = form_of_key[key & ~(OE_BIT / 2U)];
    return plain && gekko_forms[plain - 1].traits & GEKKO_OE ? (gekko_form_index)(plain - 1)
                                                             : GEKKO_FORMS;
}

static uint32_t halves_swapped(uint32_t spr) { return (spr & 31) << 5 | spr >> 5; }

uint32_t gekko_encode(gekko_operand operand, uint32_t value)
{
    const gekko_field *field = &gekko_fields[operand];
    const uint32_t bits = value >> field->scale & ((1U << field->bits) - 1);
    return (field->meaning == GEKKO_SPR ? halves_swapped(bits) : bits) << field->shift;
}

static uint32_t value_of(const gekko_field *field, uint32_t bits)
{
    const bool is_signed = field->meaning >= GEKKO_SIGNED && field->meaning <= GEKKO_TARGET;
    const uint32_t sign = is_signed ? 1U << (field->bits - 1) : 0;
    return field->meaning == GEKKO_SPR ? halves_swapped(bits)
                                       : ((bits ^ sign) - sign) << field->scale;
}

gekko_instruction gekko_decode(uint32_t word)
{
    gekko_instruction in = {word, gekko_form_of(word)};
    if (in.index == GEKKO_FORMS) return in;
    in.form = &gekko_forms[in.index];
    const unsigned traits = in.form->traits;
    uint32_t used = 0xFC000000 | extended_mask(word);
    for (unsigned i = 0; i < GEKKO_MOST_OPERANDS && in.form->operands[i]; i++) {
        const gekko_field *field = &gekko_fields[in.form->operands[i]];
        const uint32_t mask = ((1U << field->bits) - 1) << field->shift;
        in.operand[i] = value_of(field, (word & mask) >> field->shift);
        used |= mask;
    }
    used |= (traits & (GEKKO_RC | GEKKO_LK) ? 1U : 0) | (traits & GEKKO_AA ? 2U : 0);
    in.spare = word & ~used;
    in.records = traits & GEKKO_RECORDS || (traits & GEKKO_RC && word & 1);
    in.overflows = traits & GEKKO_OE && word & OE_BIT;
    in.links = traits & GEKKO_LK && word & 1;
    in.absolute = traits & GEKKO_AA && word & 2;
    return in;
}
