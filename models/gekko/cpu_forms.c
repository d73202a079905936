#include "models/gekko/cpu.h"

/* clang-format off */

/* FIELD(operand, shift, bits, meaning, scale, is_result) */
#define FIELDS(FIELD) \
    FIELD(RD,        21, 5, GPR, 0, true) \
    FIELD(RS,        21, 5, GPR, 0, false) \
    FIELD(RA,        16, 5, GPR, 0, false) \
    FIELD(RA_OUT,    16, 5, GPR, 0, true) \
    FIELD(RA0,       16, 5, BASE, 0, false) \
    FIELD(RB,        11, 5, GPR, 0, false) \
    FIELD(FD,        21, 5, FPR, 0, true) \
    FIELD(FS,        21, 5, FPR, 0, false) \
    FIELD(FA,        16, 5, FPR, 0, false) \
    FIELD(FB,        11, 5, FPR, 0, false) \
    FIELD(FC,        6, 5, FPR, 0, false) \
    FIELD(SIMM,      0, 16, SIGNED, 0, false) \
    FIELD(SIMM_HIGH, 0, 16, SIGNED, 16, false) \
    FIELD(UIMM,      0, 16, BITS, 0, false) \
    FIELD(UIMM_HIGH, 0, 16, BITS, 16, false) \
    FIELD(D,         0, 16, OFFSET, 0, false) \
    FIELD(D12,       0, 12, OFFSET, 0, false) \
    FIELD(SH,        11, 5, NUMBER, 0, false) \
    FIELD(MB,        6, 5, NUMBER, 0, false) \
    FIELD(ME,        1, 5, NUMBER, 0, false) \
    FIELD(NB,        11, 5, NUMBER, 0, false) \
    FIELD(TO,        21, 5, NUMBER, 0, false) \
    FIELD(CRFD,      23, 3, CR_FIELD, 0, false) \
    FIELD(CRFS,      18, 3, CR_FIELD, 0, false) \
    FIELD(CRBD,      21, 5, NUMBER, 0, false) \
    FIELD(CRBA,      16, 5, NUMBER, 0, false) \
    FIELD(CRBB,      11, 5, NUMBER, 0, false) \
    FIELD(CRM,       12, 8, BITS, 0, false) \
    FIELD(SPRN,      11, 10, SPR, 0, false) \
    FIELD(BO,        21, 5, NUMBER, 0, false) \
    FIELD(BI,        16, 5, NUMBER, 0, false) \
    FIELD(BD,        2, 14, TARGET, 2, false) \
    FIELD(LI,        2, 24, TARGET, 2, false) \
    FIELD(FM,        17, 8, BITS, 0, false) \
    FIELD(IMM,       12, 4, NUMBER, 0, false) \
    FIELD(W,         15, 1, NUMBER, 0, false) \
    FIELD(I,         12, 3, NUMBER, 0, false) \
    FIELD(WX,        10, 1, NUMBER, 0, false) \
    FIELD(IX,        7, 3, NUMBER, 0, false)

#define ONES(bits) ((1U << (bits)) - 1)
#define IS_SIGNED(meaning) ((meaning) >= GEKKO_SIGNED && (meaning) <= GEKKO_TARGET)
#define ROW(operand, shift, bits, meaning, scale, is_result)                                   \
    [GEKKO_##operand] = {shift, bits, GEKKO_##meaning, scale, is_result, 32 - (shift) - (bits), \
                         32 - (bits) - (scale),                                                \
                         (IS_SIGNED(GEKKO_##meaning) ? UINT32_MAX : ONES(bits)) << (scale)},
const gekko_field gekko_fields[GEKKO_OPERANDS] = {FIELDS(ROW)};

#define BITS_OF(operand, shift, bits, ...) BITS_OF_##operand = ONES(bits) << (shift),
enum { BITS_OF_NO_OPERAND, FIELDS(BITS_OF) };

/* The table's short names. */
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

#define BITS_OF_FIVE(a, b, c, d, e, ...) \
    (BITS_OF_##a | BITS_OF_##b | BITS_OF_##c | BITS_OF_##d | BITS_OF_##e)

/* Each primary opcode that has extended ones has a page of keys. The rest share page 0. */
#define PAGE(primary) \
    ((primary) == 31 ? 1U : (primary) == 63 ? 2U : (primary) == 4 ? 3U : (primary) == 59 ? 4U : \
     (primary) == 19 ? 5U : (primary) == 17 ? 6U : 0U)
#define KEY(primary, extended) (PAGE(primary) ? PAGE(primary) * 1024 + (extended) : (primary))

/* The bits that hold the extended opcode. Bit n of these sets says that with n in bits 5:1 there
 * are only five, or six, and the rest are operands. */
#define FIVES(primary) ((primary) == 4 ? 0xFFFCFC00U : (primary) >= 59 ? 0xFFFC0000U : 0U)
#define SIXES(primary) ((primary) == 4 ? 0xC0U : 0U)
#define EXTENDED_MASK(all, fives, sixes, low) \
    ((all) & ~(((fives) >> (low) & 1) * 0x7C0 | ((sixes) >> (low) & 1) * 0x780))

#define OPCODE_BITS(primary, extended) \
    (0xFC000000 | EXTENDED_MASK(PAGE(primary) ? 0x7FEU : 0, FIVES(primary), SIXES(primary), (extended) % 32))
#define OPTION_BITS(traits) (((traits) & (RC | LK) ? 1U : 0) | ((traits) & AA ? 2U : 0))

const gekko_form gekko_forms[GEKKO_FORMS] = {
#define FORM(name, mnemonic, primary, extended, action, how, traits, ...)           \
    {mnemonic, primary##U << 26 | extended##U << 1, GEKKO_##action, how, traits,    \
     FIVE_OPERANDS(__VA_ARGS__, NO_OPERAND, NO_OPERAND, NO_OPERAND, NO_OPERAND, 0), \
     OPCODE_BITS(primary, extended) | OPTION_BITS(traits) |                         \
         BITS_OF_FIVE(__VA_ARGS__, NO_OPERAND, NO_OPERAND, NO_OPERAND, NO_OPERAND, 0)},
#include "models/gekko/cpu_forms.inc"
#undef FORM
};

/* 1 + a form. Should two claim one key, the compiler warns. A form with OE has a second key, and
 * for the others that is one which no word has. */
enum { KEYS = 7 * 1024, OE_BIT = 0x400 };
static const uint8_t form_of_key[KEYS + GEKKO_FORMS] = {
#define FORM(name, mnemonic, primary, extended, action, how, traits, ...)                    \
    [KEY(primary, extended)] = 1 + GEKKO_##name,                                             \
    [(traits) & OE ? KEY(primary, extended) + OE_BIT / 2 : KEYS + GEKKO_##name] = 1 + GEKKO_##name,
#include "models/gekko/cpu_forms.inc" /* NOLINT(readability-duplicate-include) */
#undef FORM
};
/* clang-format on */

typedef struct {
    uint16_t first_key, all;
    uint32_t fives, sixes;
} page;

#define PAGE_OF(primary) \
    [primary] = {KEY(primary, 0) - (primary), 0x7FE, FIVES(primary), SIXES(primary)}
static const page pages[64] = {PAGE_OF(4),  PAGE_OF(17), PAGE_OF(19),
                               PAGE_OF(31), PAGE_OF(59), PAGE_OF(63)};

/* Random instructions defeat the host's branch prediction, so decoding does without branches. */
gekko_form_index gekko_form_of(uint32_t word)
{
    const page *p = &pages[word >> 26];
    const uint32_t extended = word & EXTENDED_MASK(p->all, p->fives, p->sixes, word >> 1 & 31);
    const uint32_t found = form_of_key[p->first_key + (word >> 26) + extended / 2];
    return found ? (gekko_form_index)(found - 1) : GEKKO_FORMS;
}

static uint32_t halves_swapped(uint32_t spr) { return (spr & 31) << 5 | spr >> 5; }

uint32_t gekko_encode(gekko_operand operand, uint32_t value)
{
    const gekko_field *field = &gekko_fields[operand];
    const uint32_t bits = value >> field->scale & ONES(field->bits);
    return (field->meaning == GEKKO_SPR ? halves_swapped(bits) : bits) << field->shift;
}

gekko_instruction gekko_decode(uint32_t word)
{
    const gekko_form_index index = gekko_form_of(word);
    return index == GEKKO_FORMS ? (gekko_instruction){word, index} : gekko_decode_as(index, word);
}

gekko_instruction gekko_decode_as(gekko_form_index index, uint32_t word)
{
    const gekko_form *form = &gekko_forms[index];
    uint32_t value[GEKKO_MOST_OPERANDS];
    for (unsigned i = 0; i < GEKKO_MOST_OPERANDS; i++) {
        const gekko_field *field = &gekko_fields[form->operands[i]];
        value[i] = (uint32_t)((int32_t)(word << field->left) >> field->right) & field->value_mask;
    }
    if (form->action == GEKKO_MOVE_SPR) {
        value[0] = index == GEKKO_mtspr ? halves_swapped(value[0]) : value[0];
        value[1] = index == GEKKO_mfspr ? halves_swapped(value[1]) : value[1];
    }
    const uint32_t asked =
        form->traits & ((word & 1) * (GEKKO_RC | GEKKO_LK) | (word & 2) * (GEKKO_AA / 2) |
                        (word & OE_BIT) / (OE_BIT / GEKKO_OE) | GEKKO_RECORDS);
    return (gekko_instruction){word,
                               index,
                               form,
                               {value[0], value[1], value[2], value[3], value[4]},
                               .spare = word & ~form->used,
                               .records = asked & (GEKKO_RC | GEKKO_RECORDS),
                               .overflows = asked & GEKKO_OE,
                               .links = asked & GEKKO_LK,
                               .absolute = asked & GEKKO_AA};
}
