/* The DSP's instruction forms, and which one a word is. form_list.h has the rows. */
#ifndef MODELS_GCDSP_FORMS_H
#define MODELS_GCDSP_FORMS_H

#include <stdbool.h>

#include "models/gcdsp/form_list.h"
#include "models/gcdsp/registers.h"

/* Where an operand is: a register's number, or one of these. */
enum {
    DSP_AC0 = DSP_REGISTERS,
    DSP_AC1,
    DSP_AX0,
    DSP_AX1,
    DSP_WORD2,
    DSP_BYTE,       /* the word's low 8 bits, signed */
    DSP_COUNT,      /* its low 7 bits, signed */
    DSP_STATUS_BIT, /* bit 6 + i of sr, where i is its low 3 bits */
    DSP_CONSTANT,
    DSP_NOWHERE, /* reads as 0 */
    DSP_TIMES,   /* the word's low 8 bits, unsigned */
    /* The rest are in memory. */
    DSP_AT_WORD2,
    DSP_AT_PAGE,   /* the word's low 8 bits, below cr */
    DSP_AT_DEVICE, /* the same, below 0xFF */
    DSP_AT_AR0,    /* and so on up to ar3; the operand's constant is a dsp_modifier */
    DSP_CODE_AT_AR0 = DSP_AT_AR0 + 4,
    DSP_PLACES = DSP_CODE_AT_AR0 + 4,
};

/* What happens to an address register once it has been used. */
typedef enum { DSP_STAY, DSP_DOWN, DSP_UP, DSP_PLUS_IX } dsp_modifier;

/* The word's field at `shift` picks the place `first + stride * field`. */
typedef struct {
    uint8_t first;
    int8_t stride;
    uint8_t shift, mask;
    int32_t constant;
} dsp_operand;

/* What an instruction does with the target d, the source s and the product P. */
typedef enum {
    DSP_NOTHING,
    DSP_ADD,
    DSP_ADD_LOW, /* s is unsigned, and level with the low word */
    DSP_SUBTRACT,
    DSP_COMPARE,
    DSP_NEGATE,
    DSP_ADD_WITH_CARRY,
    DSP_SUBTRACT_WITH_CARRY,
    DSP_NEGATE_WITH_CARRY,
    DSP_MOVE,
    DSP_TEST,
    DSP_ABSOLUTE,
    DSP_ROUND,
    DSP_AND,
    DSP_OR,
    DSP_XOR,
    DSP_TEST_ZEROS,
    DSP_TEST_ONES,
    DSP_LOGICAL, /* shifts by s, left if it is positive */
    DSP_ARITHMETIC,
    DSP_LOGICAL_BY_MINUS,
    DSP_ARITHMETIC_BY_MINUS,
    DSP_DIVIDE,
    DSP_COMPARE_MAGNITUDES,
    DSP_NORMALISE,
    DSP_MOVE_PRODUCT,
    DSP_TEST_PRODUCT,
    DSP_ADD_PRODUCT,
    DSP_SUBTRACT_PRODUCT,
    DSP_NEGATE_PRODUCT,
    DSP_ROUND_PRODUCT, /* d = round(P + s) */
    DSP_CLEAR_STATUS,
    DSP_SET_STATUS,

    DSP_STEP, /* adds s to the address register d */
    DSP_STEP_BACK,
    DSP_COPY,
    DSP_COPY_TWO,

    /* The rest steer the program, up to DSP_RESUME under a condition. */
    DSP_IF,
    DSP_JUMP,
    DSP_CALL,
    DSP_NEVER,
    DSP_RETURN,
    DSP_RESUME,
    DSP_REPEAT,
    DSP_LOOP,
    DSP_TRAP,
    DSP_HALT,
    DSP_RESERVED,
} dsp_operation;

/* What the multiplier does meanwhile, with the factors u and v. */
typedef enum {
    DSP_KEEP_PRODUCT,
    DSP_CLEAR_PRODUCT,
    DSP_MULTIPLY,
    DSP_MULTIPLY_X, /* heeds DP */
    DSP_MULTIPLY_ADD,
    DSP_MULTIPLY_SUBTRACT,
} dsp_multiplier;

typedef enum { DSP_DOLPHIN, DSP_PUREIKYUBU, DSP_DIALECTS } dsp_dialect;

typedef struct {
    const char *name;
    uint16_t mask, match;
    const char *syntax[DSP_DIALECTS];
    dsp_operation operation;
    dsp_operand target, source;
    dsp_multiplier multiplier;
    dsp_operand u, v;
} dsp_form;

#define DSP_FORM_NUMBER(prefix, name, ...) prefix##name,
enum { DSP_FORM_LIST(DSP_FORM_NUMBER, DSP_FORM_) DSP_FORMS };
enum { DSP_COMPUTING_FORM_LIST(DSP_FORM_NUMBER, DSP_COUNTED_) DSP_COMPUTING_FORMS };
enum { DSP_MOVE_LIST(DSP_FORM_NUMBER, DSP_PARALLEL_) DSP_PARALLEL_MOVES };

/* The last form stands for all reserved words. */
extern const dsp_form dsp_forms[DSP_FORMS + 1], dsp_parallel_moves[DSP_PARALLEL_MOVES];

/* Returns the word's index in dsp_forms, which is DSP_FORMS if it is reserved. */
unsigned dsp_decode(uint16_t word);
/* Returns the index of the word's parallel move, which is DSP_PARALLEL_NOP if it has none. */
unsigned dsp_decode_move(uint16_t word);

/* In words. */
static inline unsigned dsp_length(const dsp_form *form)
{
    const uint64_t second = UINT64_C(1) << DSP_WORD2 | UINT64_C(1) << DSP_AT_WORD2;
    return 1 + (unsigned)((second >> form->target.first | second >> form->source.first) & 1);
}

static inline unsigned dsp_place(dsp_operand operand, uint16_t word)
{
    return (unsigned)(operand.first + operand.stride * (word >> operand.shift & operand.mask));
}

/* The bits of a word that hold a parallel move. */
static inline uint16_t dsp_move_mask(uint16_t word)
{
    return (uint16_t)(0x80 * (word >= 0x4000) | 0x7F * (word >= 0x3000));
}

#endif
