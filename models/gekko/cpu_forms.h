/* Gekko's instructions: one table, for decoding, execution, disassembly and random cases. */
#ifndef MODELS_GEKKO_CPU_FORMS_H
#define MODELS_GEKKO_CPU_FORMS_H

#include <stdbool.h>
#include <stdint.h>

/* What the bits of an operand stand for. */
typedef enum {
    GEKKO_NUMBER,
    GEKKO_BITS,   /* a number that reads best in hexadecimal */
    GEKKO_SIGNED, /* this and the next two are sign-extended */
    GEKKO_OFFSET, /* from the base register that follows it */
    GEKKO_TARGET, /* of a branch */
    GEKKO_GPR,
    GEKKO_BASE, /* a general register, except that r0 reads as 0 */
    GEKKO_FPR,
    GEKKO_CR_FIELD,
    GEKKO_SPR,
} gekko_meaning;

/* The manuals' names. _HIGH is an immediate for the upper half, and RA_OUT is rA as the result. */
/* clang-format off */
typedef enum {
    GEKKO_NO_OPERAND,
    GEKKO_RD, GEKKO_RS, GEKKO_RA, GEKKO_RA_OUT, GEKKO_RA0, GEKKO_RB,
    GEKKO_FD, GEKKO_FS, GEKKO_FA, GEKKO_FB, GEKKO_FC,
    GEKKO_SIMM, GEKKO_SIMM_HIGH, GEKKO_UIMM, GEKKO_UIMM_HIGH, GEKKO_D, GEKKO_D12,
    GEKKO_SH, GEKKO_MB, GEKKO_ME, GEKKO_NB, GEKKO_TO,
    GEKKO_CRFD, GEKKO_CRFS, GEKKO_CRBD, GEKKO_CRBA, GEKKO_CRBB, GEKKO_CRM, GEKKO_SPRN,
    GEKKO_BO, GEKKO_BI, GEKKO_BD, GEKKO_LI,
    GEKKO_FM, GEKKO_IMM, GEKKO_W, GEKKO_I, GEKKO_WX, GEKKO_IX,
    GEKKO_OPERANDS
} gekko_operand;
/* clang-format on */

typedef struct {
    uint8_t shift, bits;
    gekko_meaning meaning;
    uint8_t scale; /* the value is shifted left by this */
    bool is_result;
    /* These follow from the above. The value is a shift left, a signed one right, and a mask. */
    uint8_t left, right;
    uint32_t value_mask;
} gekko_field;

extern const gekko_field gekko_fields[GEKKO_OPERANDS];

/* What an instruction does. A form's `how` picks among the variants. */
typedef enum {
    GEKKO_ADD,      /* how: GEKKO_INVERTED... */
    GEKKO_MULTIPLY, /* how: GEKKO_UNSIGNED, GEKKO_HIGH */
    GEKKO_DIVIDE,   /* how: GEKKO_UNSIGNED */
    GEKKO_COMPARE,  /* how: GEKKO_UNSIGNED */
    GEKKO_LOGIC,    /* how: a truth table */
    GEKKO_EXTEND,   /* how: the bits kept */
    GEKKO_COUNT_ZEROS,
    GEKKO_ROTATE, /* how: 1 to insert */
    GEKKO_SHIFT,  /* how: GEKKO_UNSIGNED, GEKKO_LEFT */

    GEKKO_CR_LOGIC, /* how: a truth table */
    GEKKO_MOVE_TO_CR,
    GEKKO_MOVE_FROM_CR,
    GEKKO_MOVE_CR_FIELD,
    GEKKO_MOVE_XER_TO_CR,
    GEKKO_MOVE_SPR, /* how: GEKKO_STORES to write it */
    GEKKO_MOVE_MSR, /* likewise */
    GEKKO_BRANCH,   /* how: 0, or the register with the target */
    GEKKO_TRAP,
    GEKKO_SYSTEM_CALL,
    GEKKO_RETURN,
    GEKKO_ORDER,

    /* how: the size in bytes, and GEKKO_STORES... */
    GEKKO_ACCESS,
    GEKKO_ACCESS_RESERVED,
    GEKKO_ACCESS_MULTIPLE,
    GEKKO_ACCESS_STRING,
    GEKKO_ACCESS_FLOAT,
    GEKKO_ACCESS_QUANTISED,

    /* how: a gekko_operation, and GEKKO_SINGLE... */
    GEKKO_FLOAT,
    GEKKO_FLOAT_PAIR,
    GEKKO_FLOAT_SUM,
    GEKKO_FLOAT_COMPARE,
    GEKKO_FLOAT_MOVE,
    GEKKO_FLOAT_MERGE,
    GEKKO_MOVE_FROM_FPSCR,
    GEKKO_MOVE_TO_FPSCR,
    GEKKO_MOVE_FPSCR_BIT, /* how: its new value */
    GEKKO_MOVE_FPSCR_TO_CR,
    GEKKO_ACTIONS
} gekko_action;

enum {
    GEKKO_INVERTED = 1, /* the first operand is complemented */
    GEKKO_PLUS_ONE = 2,
    GEKKO_PLUS_CARRY = 4,
    GEKKO_MINUS_ONE = 8, /* stands in for a second operand */
    GEKKO_CARRIES = 16,
};
enum { GEKKO_UNSIGNED = 1, GEKKO_HIGH = 2, GEKKO_LEFT = 4 };
enum {
    GEKKO_SIZE = 15,
    GEKKO_STORES = 16,
    GEKKO_UPDATES = 32,
    GEKKO_ALGEBRAIC = 64,
    GEKKO_REVERSED = 128,
    GEKKO_RAW = 256, /* a floating-point register's low word */
};

typedef enum {
    GEKKO_A_PLUS_B,
    GEKKO_A_TIMES_C,
    GEKKO_A_TIMES_C_PLUS_B,
    GEKKO_A_OVER_B,
    GEKKO_ROUND_B,
    GEKKO_B_TO_INTEGER,
    GEKKO_RECIPROCAL,
    GEKKO_RECIPROCAL_ROOT,
    GEKKO_COPY_B,
    GEKKO_ABSOLUTE_B,
    GEKKO_SELECT,
} gekko_operation;

enum {
    GEKKO_OPERATION = 15,
    GEKKO_SINGLE = 16,
    GEKKO_MINUS_B = 32,
    GEKKO_NEGATED = 64,
    GEKKO_TRUNCATES = 128,
    GEKKO_ORDERED = 256,
    GEKKO_SCALAR_C = 512, /* both slots multiply by one slot of frC */
    GEKKO_SLOT_1 = 1024,  /* that slot, or the one summed into, compared or merged first, is ps1 */
    GEKKO_THEN_1 = 2048,  /* the slot merged second is ps1 */
};

/* What else is true of a form. */
enum {
    GEKKO_RC = 1,      /* bit 0 asks for a record */
    GEKKO_RECORDS = 2, /* it always makes one */
    GEKKO_OE = 4,      /* bit 10 asks for overflow */
    GEKKO_LK = 8,      /* bit 0 asks for a link */
    GEKKO_AA = 16,     /* bit 1 makes the target absolute */
    GEKKO_FP = 32,     /* it needs MSR[FP] */
    GEKKO_PS = 64,     /* it needs HID2[PSE] */
    GEKKO_LSQ = 128,   /* it needs HID2[LSQE] */
    GEKKO_LAX = 256,   /* its unused register fields are ignored */
    GEKKO_SUPERVISOR = 512,
};

enum { GEKKO_MOST_OPERANDS = 5 };

typedef struct {
    const char *mnemonic;
    uint32_t match; /* the word with every operand and option at zero */
    gekko_action action;
    uint16_t how, traits;
    uint8_t operands[GEKKO_MOST_OPERANDS]; /* in the assembler's order */
    uint32_t used;                         /* the bits of a word that mean something */
} gekko_form;

typedef enum {
#define FORM(name, ...) GEKKO_##name,
#include "models/gekko/cpu_forms.inc"
#undef FORM
    GEKKO_FORMS
} gekko_form_index;

extern const gekko_form gekko_forms[GEKKO_FORMS];

typedef struct {
    uint32_t word;
    gekko_form_index index; /* GEKKO_FORMS, with no `form`, for a word that is not modelled */
    const gekko_form *form;
    uint32_t operand[GEKKO_MOST_OPERANDS]; /* a register's number, or an immediate's value */
    uint32_t spare; /* bits that are set, though the form has no use for them */
    bool records, overflows, links, absolute;
} gekko_instruction;

gekko_form_index gekko_form_of(uint32_t word);
gekko_instruction gekko_decode(uint32_t word);
/* The same, for a word whose form is known. */
gekko_instruction gekko_decode_as(gekko_form_index index, uint32_t word);

/* The bits of a word that give an operand this value. */
uint32_t gekko_encode(gekko_operand operand, uint32_t value);

#endif
