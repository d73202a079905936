/* Thumb instructions, and the ARM ones that they stand for. */
#ifndef MODELS_ARM7_THUMB_H
#define MODELS_ARM7_THUMB_H

#include <stdint.h>

/* Where a form keeps its operands. */
typedef enum {
    THUMB_NONE,
    THUMB_SHIFT,
    THUMB_THREE,
    THUMB_BYTE,
    THUMB_TWO,
    THUMB_COUNT,
    THUMB_NEGATE,
    THUMB_MULTIPLY,
    THUMB_HIGH,
    THUMB_EXCHANGE,
    THUMB_POOL,
    THUMB_ADDRESS,
    THUMB_STACK,
    THUMB_WORD_OFFSET,
    THUMB_BYTE_OFFSET,
    THUMB_HALF_OFFSET,
    THUMB_PUSH,
    THUMB_POP,
    THUMB_BLOCK,
    THUMB_COMMENT,
    THUMB_IF,
    THUMB_BRANCH,
    THUMB_CALL, /* the two halves of BL, which no ARM instruction stands for */
} thumb_layout;

typedef struct {
    const char *name;
    uint16_t mask, match;
    uint32_t arm;
    thumb_layout layout;
} thumb_form;

enum { THUMB_FORMS = 63 };
extern const thumb_form thumb_forms[THUMB_FORMS];

/* The first form that matches. The last matches anything. */
const thumb_form *thumb_decode(uint32_t half);
uint32_t thumb_to_arm(const thumb_form *form, uint32_t half);

#endif
