/* The table of forms and the decoder's index, both made from the one list by the compiler. */
#include "models/gcdsp/forms.h"

/* clang-format off */

/* Operands that the word picks, by its field from `bit` up. */
#define AC(bit)    {DSP_AC0, 1, bit, 1}
#define AC_M(bit)  {DSP_AC0_M, 1, bit, 1}
#define OTHER      {DSP_AC1, -1, 8, 1} /* the accumulator that bit 8 does not pick */
#define OTHER_M    {DSP_AC1_M, -1, 8, 1}
#define AX(bit)    {DSP_AX0, 1, bit, 1}
#define AX_L(bit)  {DSP_AX0_L, 1, bit, 1}
#define AX_H(bit)  {DSP_AX0_H, 1, bit, 1}
#define AX0(bit)   {DSP_AX0_L, 2, bit, 1} /* its low or its high half */
#define AX1(bit)   {DSP_AX1_L, 2, bit, 1}
#define HALF(bit)  {DSP_AX0_L, 1, bit, 3} /* any half of ax0 or ax1 */
#define AR(bit)    {DSP_AR0, 1, bit, 3}
#define IX(bit)    {DSP_IX0, 1, bit, 3}
#define AC_H(bit)  {DSP_AC0_H, 1, bit, 1}
#define AC_PART(bit) {DSP_AC0_L, 1, bit, 3} /* the low or middle word of either */
#define UPPER(bit) {DSP_AX0_L, 1, bit, 7}   /* registers 24 to 31 */
#define ANY(bit)   {DSP_AR0, 1, bit, 31}

/* Operands in memory. */
#define AT(bit, then)      {DSP_AT_AR0, 1, bit, 3, DSP_##then}
#define CODE_AT(bit, then) {DSP_CODE_AT_AR0, 1, bit, 3, DSP_##then}
#define AT_AR01(then)      {DSP_AT_AR0, 1, 5, 1, DSP_##then}
#define AT_AR0(then)       {DSP_AT_AR0, .constant = DSP_##then}
#define AT_AR3(then)       {DSP_AT_AR0 + 3, .constant = DSP_##then}
#define AT_WORD2           {DSP_AT_WORD2}
#define AT_PAGE            {DSP_AT_PAGE}
#define AT_DEVICE          {DSP_AT_DEVICE}

/* Operands in a fixed place. */
#define AX0_H      {DSP_AX0_H}
#define WORD2      {DSP_WORD2}
#define BYTE       {DSP_BYTE}
#define TIMES      {DSP_TIMES}
#define COUNT      {DSP_COUNT}
#define STATUS_BIT {DSP_STATUS_BIT}
#define NONE       {DSP_NOWHERE}
#define NUMBER(n)  {DSP_CONSTANT, .constant = (n)}
#define WORD(n)    NUMBER((n) * 0x10000) /* level with the middle word */
#define MODE(bit)  NUMBER(bit)

#define ROW(at, name, mask, match, dolphin, pureikyubu, ...) \
    {#name, mask, match, {dolphin, pureikyubu}, __VA_ARGS__},
const dsp_form dsp_forms[DSP_FORMS + 1] = {
    DSP_FORM_LIST(ROW, 0) ROW(0, reserved, 0, 0, "", "reserved", DSP_RESERVED, NONE, NONE)};
const dsp_form dsp_parallel_moves[DSP_PARALLEL_MOVES] = {DSP_MOVE_LIST(ROW, 0)};

/* For each hex digit of a word and each value that it can have, the set of the rows that allow it.
 * A word's row is the one that all four of its digits allow. */
enum { SET_WORDS = 3 };
_Static_assert(DSP_FORMS <= 64 * SET_WORDS, "raise SET_WORDS, and give SET another word");

#define ALLOWS(set_word, shift, digit, row, mask, match) \
    | (uint64_t)((row) / 64 == (set_word) && !(((digit) << (shift) ^ (match)) & (mask) & 15 << (shift))) << (row) % 64
#define UNPACK(...) __VA_ARGS__
#define APPLY(macro, ...) macro(__VA_ARGS__)
#define MEMBER(at, name, mask, match, ...) APPLY(ALLOWS, UNPACK at, DSP_FORM_##name, mask, match)
#define SET(shift, digit) \
    {0 DSP_FORM_LIST(MEMBER, (0, shift, digit)), 0 DSP_FORM_LIST(MEMBER, (1, shift, digit)), \
     0 DSP_FORM_LIST(MEMBER, (2, shift, digit))}
#define MOVE_MEMBER(at, name, mask, match, ...) APPLY(ALLOWS, UNPACK at, DSP_PARALLEL_##name, mask, match)
#define MOVE_SET(shift, digit) (0 DSP_MOVE_LIST(MOVE_MEMBER, (0, shift, digit)))
#define SETS(SET, s) \
    {SET(s, 0), SET(s, 1), SET(s, 2),  SET(s, 3),  SET(s, 4),  SET(s, 5),  SET(s, 6),  SET(s, 7), \
     SET(s, 8), SET(s, 9), SET(s, 10), SET(s, 11), SET(s, 12), SET(s, 13), SET(s, 14), SET(s, 15)}
static const uint64_t allowed[4][16][SET_WORDS] = {SETS(SET, 0), SETS(SET, 4), SETS(SET, 8), SETS(SET, 12)};
static const uint64_t allowed_moves[2][16] = {SETS(MOVE_SET, 0), SETS(MOVE_SET, 4)};

/* clang-format on */

/* Without a branch, which random instructions would send the wrong way. At most one row is left. */
unsigned dsp_decode(uint16_t word)
{
    uint64_t row = 0;
    unsigned first = 0;
    for (unsigned i = 0; i < SET_WORDS; i++) {
        const uint64_t rows = allowed[0][word & 15][i] & allowed[1][word >> 4 & 15][i] &
                              allowed[2][word >> 8 & 15][i] & allowed[3][word >> 12][i];
        row |= rows;
        first += 64 * i * (rows != 0);
    }
    return row ? first + (unsigned)__builtin_ctzll(row) : DSP_FORMS;
}

unsigned dsp_decode_move(uint16_t word)
{
    const unsigned byte = word & dsp_move_mask(word);
    return (unsigned)__builtin_ctzll(allowed_moves[0][byte & 15] & allowed_moves[1][byte >> 4]);
}
