/* gcdsp.alu: sweeps. */
#include "suites/gcdsp/alu.h"

/* A prime, which lets EDGES * EDGES states give any two registers every pair of edges. */
enum { EDGES = 13 };

static const uint64_t wide_edges[EDGES] = {0,
                                           1,
                                           0x0000008000,
                                           0x0000018000,
                                           0x0040000000,
                                           0x007FFFFFFF,
                                           0x0080000000,
                                           0x7FFFFFFFFF,
                                           0x8000000000,
                                           0xA55AC33C96,
                                           0xFF7FFFFFFF,
                                           0xFF80000000,
                                           0xFFFFFFFFFF};
static const uint16_t word_edges[EDGES] = {0,      1,      2,      0x0040, 0x00FF, 0x3FFF, 0x4000,
                                           0x7FFF, 0x8000, 0x8001, 0xA55A, 0xC000, 0xFFFF};

#define TWO(word, step) (word), (word) + (step)
#define FOUR(word, step) TWO(word, step), TWO((word) + 2 * (step), step)
#define SIXTEEN(word, step)                                                             \
    FOUR(word, step), FOUR((word) + 4 * (step), step), FOUR((word) + 8 * (step), step), \
        FOUR((word) + 12 * (step), step)
#define SIXTY_FOUR(word)                                                                    \
    SIXTEEN(word, 0x100), SIXTEEN((word) + 0x1000, 0x100), SIXTEEN((word) + 0x2000, 0x100), \
        SIXTEEN((word) + 0x3000, 0x100)
#define BOTH(word) TWO(word, 0x100) /* for ac0 and for ac1 */

/* clang-format off */
#define SHIFTS_BY_MINUS \
    BOTH(0x024A), BOTH(0x024B), BOTH(0x026A), BOTH(0x026B), BOTH(0x02CA), BOTH(0x02CB)

static const int64_t register_shifts[] = {
    SHIFTS_BY_MINUS, FOUR(0x3480, 0x100), FOUR(0x3880, 0x100), FOUR(0x3C80, 0x100)};

/* Every computing word with no parallel move, save that only edges of bytes and counts are here. */
static const int64_t words[] = {
    /* with a second word */
    FOUR(0x0200, 0x20), FOUR(0x0300, 0x20), BOTH(0x0280), BOTH(0x02A0), BOTH(0x02C0),
    /* NORM, DIV, MAX; ADDC, SUBC, NEGC */
    FOUR(0x0204, 1), FOUR(0x0304, 1), FOUR(0x0208, 0x20), FOUR(0x0308, 0x20), FOUR(0x0209, 0x20),
    FOUR(0x0309, 0x20), BOTH(0x028C), BOTH(0x02AC), BOTH(0x028D), BOTH(0x02AD), BOTH(0x020D),
    SHIFTS_BY_MINUS,
    /* ADDIS, CMPIS */
    FOUR(0x0400, 0x100), FOUR(0x047F, 0x100), FOUR(0x0480, 0x100), FOUR(0x04FF, 0x100),
    /* SBCLR, SBSET */
    FOUR(0x1200, 1), FOUR(0x1204, 1), FOUR(0x1300, 1), FOUR(0x1304, 1),
    /* LSL, LSR, ASL, ASR */
    FOUR(0x1401, 0x80), FOUR(0x147F, 0x80),
    SIXTEEN(0x3000, 0x100), SIXTEEN(0x3080, 0x100),
    SIXTY_FOUR(0x4000), SIXTY_FOUR(0x8000), SIXTY_FOUR(0xC000)};
/* clang-format on */

/* Axes: word, edge. */
static void build_constant_shift(side *in, const uint64_t *values, arena *memory)
{
    (void)memory;
    dsp_alu_case c = dsp_alu_case_of(in);
    c.state.ac[c.instruction.word >> 8 & 1] = wide_edges[values[1]];
    dsp_alu_set_case(in, &c);
}

/* Axes: word, edge, count. */
static void build_register_shift(side *in, const uint64_t *values, arena *memory)
{
    build_constant_shift(in, values, memory);
    dsp_alu_case c = dsp_alu_case_of(in);
    if (c.instruction.form) dsp_alu_set_source(&c, (uint16_t)values[2]);
    dsp_alu_set_case(in, &c);
}

/* The last axis is the state. Register k gets edge k * row + column, as in a Latin square. */
static void build_operands(side *in, const uint64_t *values, arena *memory)
{
    (void)memory;
    const unsigned row = (unsigned)values[MAX_AXES - 1] / EDGES;
    const unsigned column = (unsigned)values[MAX_AXES - 1] % EDGES;
    assay_gcdsp_alu c = assay_gcdsp_alu_inputs_of(in);
    c.a = wide_edges[column];
    c.b = wide_edges[(row + column) % EDGES];
    c.p = wide_edges[(2 * row + column) % EDGES];
    c.p_carry = word_edges[(3 * row + column) % EDGES];
    c.x0 = word_edges[(4 * row + column) % EDGES];
    c.x1 = word_edges[(5 * row + column) % EDGES];
    c.y0 = word_edges[(6 * row + column) % EDGES];
    c.y1 = word_edges[(7 * row + column) % EDGES];
    if (dsp_forms[dsp_decode((uint16_t)c.word)].source.first == DSP_WORD2)
        c.word2 = word_edges[(8 * row + column) % EDGES];
    assay_gcdsp_alu_set_inputs(in, &c);
}

const space dsp_alu_spaces[DSP_ALU_SPACES] = {
    {"every shift by a constant, of edge values",
     {{"word", 0x1400, 0x200}, {"edge", 0, EDGES}},
     1,
     build_constant_shift},
    {"every shift by every value of a register, of edge values",
     {{"word", 0, COUNT_OF(register_shifts), register_shifts},
      {"edge", 0, EDGES},
      {"count", 0, 0x10000}},
     1,
     build_register_shift},
    {"every instruction under every flag and mode, on every pair of edge values",
     {{"word", 0, COUNT_OF(words), words},
      {"psr.dp", 0, 2},
      {"psr.xl", 0, 2},
      {"psr.im", 0, 2},
      {"psr.sv", 0, 2},
      {"psr.u", 0, 2},
      {"psr.e", 0, 2},
      {"psr.n", 0, 2},
      {"psr.z", 0, 2},
      {"psr.v", 0, 2},
      {"psr.c", 0, 2},
      {"operands", 0, (uint64_t)EDGES *EDGES}},
     1,
     build_operands},
};
