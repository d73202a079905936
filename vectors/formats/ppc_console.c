/* The text that lioncash/DolphinPPCTests prints on a console, as cases of gekko.cpu. A line gives a
 * mnemonic and values, but no registers: operands go to r4 and r5, or f4 (A), f5 (B) and f6 (C),
 * and the result to r3 or f3. docs/units/gekko.cpu.md lists what is misleading in it. */
#include <ctype.h>
#include <strings.h>

#include "vectors/reader.h"

enum { CODE = 0x1000, LONGEST_LINE = 255 };

typedef enum {
    RD,
    RA,
    RB,
    RS,
    IMM,
    SH,
    MB,
    ME,
    XER,
    CR,
    FRD,
    FRA,
    FRB,
    FRC,
    FPSCR,
    CRA,
    CRB,
    FIELDS
} field;
static const char *const field_names[FIELDS] = {"rD",  "rA",  "rB",    "rS",  "imm", "SH",
                                                "MB",  "ME",  "XER",   "CR",  "frD", "frA",
                                                "frB", "frC", "FPSCR", "crA", "crB"};

/* Sets of fields. */
enum {
    ONE = 1 << RD | 1 << RA | 1 << XER | 1 << CR,
    TWO = ONE | 1 << RB,
    IMMEDIATE = ONE | 1 << IMM,
    ROTATE = (ONE & ~(1 << RA)) | 1 << RS | 1 << SH | 1 << MB | 1 << ME,
    FLOAT_ONE = 1 << FRD | 1 << FRA | 1 << FPSCR | 1 << CR,
    FLOAT_TWO = FLOAT_ONE | 1 << FRB,
    FLOAT_THREE = FLOAT_TWO | 1 << FRC,
    BITS = 1 << CRA | 1 << CRB | 1 << CR,
};

/* The bits that a mnemonic's ending may add. */
enum { DOT = 1, O = 0x400 };

typedef struct {
    const char *name;
    uint32_t word, endings, fields;
} operation;

/* clang-format off */
#define WORD(primary, d, a, b, c, extended) \
    (primary##U << 26 | (d) << 21 | (a) << 16 | (b) << 11 | (c) << 6 | (extended) << 1)
#define SUM(name, extended) {name, WORD(31, 3, 4, 5, 0, extended), DOT | O, TWO}
#define SUM_1(name, extended) {name, WORD(31, 3, 4, 0, 0, extended), DOT | O, ONE}
#define SUM_I(name, primary) {name, WORD(primary, 3, 4, 0, 0, 0), 0, IMMEDIATE}
#define LOGIC(name, extended) {name, WORD(31, 4, 3, 5, 0, extended), DOT, TWO}
#define LOGIC_1(name, extended) {name, WORD(31, 4, 3, 0, 0, extended), DOT, ONE}
#define LOGIC_I(name, primary) {name, WORD(primary, 4, 3, 0, 0, 0), 0, IMMEDIATE}
#define FLOAT_1(name, primary, extended) {name, WORD(primary, 3, 0, 5, 0, extended), DOT, FLOAT_ONE}
#define BOTH(name, b, c, extended, fields) \
    {name, WORD(63, 3, 4, b, c, extended), DOT, fields}, \
    {name "s", WORD(59, 3, 4, b, c, extended), DOT, fields}
#define CR_BIT(name, extended) {name, WORD(19, 0, 4, 8, 0, extended), 0, BITS}

static const operation operations[] = {
    SUM("add", 266), SUM("addc", 10), SUM("adde", 138), SUM("subf", 40), SUM("subfc", 8),
    SUM("subfe", 136), SUM("mullw", 235), SUM("divw", 491), SUM("divwu", 459),
    {"mulhw", WORD(31, 3, 4, 5, 0, 75), DOT, TWO}, {"mulhwu", WORD(31, 3, 4, 5, 0, 11), DOT, TWO},
    SUM_1("addme", 234), SUM_1("addze", 202), SUM_1("subfme", 232), SUM_1("subfze", 200),
    SUM_1("neg", 104), SUM_I("addi", 14), SUM_I("addis", 15), SUM_I("addic", 12),
    SUM_I("addic.", 13), SUM_I("subfic", 8), SUM_I("mulli", 7),
    LOGIC("and", 28), LOGIC("andc", 60), LOGIC("or", 444), LOGIC("orc", 412), LOGIC("xor", 316),
    LOGIC("nand", 476), LOGIC("nor", 124), LOGIC("eqv", 284), LOGIC("slw", 24), LOGIC("srw", 536),
    LOGIC("sraw", 792), {"srawi", WORD(31, 4, 3, 0, 0, 824), DOT, TWO},
    LOGIC_1("extsb", 954), LOGIC_1("extsh", 922), LOGIC_1("cntlzw", 26),
    LOGIC_I("andi.", 28), LOGIC_I("andis.", 29), LOGIC_I("ori", 24), LOGIC_I("oris", 25),
    LOGIC_I("xori", 26), LOGIC_I("xoris", 27),
    {"rlwimi", WORD(20, 4, 3, 0, 0, 0), DOT, ROTATE},
    {"rlwinm", WORD(21, 4, 3, 0, 0, 0), DOT, ROTATE},
    {"cmp", WORD(31, 0, 4, 5, 0, 0), 0, TWO & ~(1 << RD)},
    {"cmpl", WORD(31, 0, 4, 5, 0, 32), 0, TWO & ~(1 << RD)},
    {"cmpi", WORD(11, 0, 4, 0, 0, 0), 0, IMMEDIATE & ~(1 << RD)},
    {"cmpli", WORD(10, 0, 4, 0, 0, 0), 0, IMMEDIATE & ~(1 << RD)},
    FLOAT_1("fabs", 63, 264), FLOAT_1("fnabs", 63, 136), FLOAT_1("fneg", 63, 40),
    FLOAT_1("frsp", 63, 12), FLOAT_1("fctiw", 63, 14), FLOAT_1("fctiwz", 63, 15),
    FLOAT_1("fres", 59, 24), FLOAT_1("frsqrte", 63, 26),
    BOTH("fadd", 5, 0, 21, FLOAT_TWO), BOTH("fsub", 5, 0, 20, FLOAT_TWO),
    BOTH("fdiv", 5, 0, 18, FLOAT_TWO), BOTH("fmul", 0, 6, 25, FLOAT_TWO),
    BOTH("fmadd", 5, 6, 29, FLOAT_THREE), BOTH("fmsub", 5, 6, 28, FLOAT_THREE),
    BOTH("fnmadd", 5, 6, 31, FLOAT_THREE), BOTH("fnmsub", 5, 6, 30, FLOAT_THREE),
    {"fsel", WORD(63, 3, 4, 5, 6, 23), DOT, FLOAT_THREE},
    {"fcmpu", WORD(63, 4, 4, 5, 0, 0), 0, FLOAT_TWO & ~(1 << FRD)},
    {"fcmpo", WORD(63, 4, 4, 5, 0, 32), 0, FLOAT_TWO & ~(1 << FRD)},
    CR_BIT("crand", 257), CR_BIT("crandc", 129), CR_BIT("cror", 449), CR_BIT("crorc", 417),
    CR_BIT("crxor", 193), CR_BIT("crnand", 225), CR_BIT("crnor", 33), CR_BIT("creqv", 289)};
/* clang-format on */

/* The operands in the program's source at commit 4b61a99, which it prints to seven digits. */
static const uint64_t exact_operands[] = {
    0x0000000000000000, 0x0010000000000000, 0x36D60001947E46BA, 0x36DE00022794EC16,
    0x36E300015D55C8B8, 0x36E60001947E46BA, 0x36EC000202CF42BF, 0x36F67FFF470E2338,
    0x3810000000000000, 0x39FF15745D6CB81B, 0x3FD0000000000000, 0x3FD6666666666666,
    0x3FE0000000000000, 0x3FF0000000000000, 0x4000000000000000, 0x4003BE76C001B684,
    0x4007FFFFFDEC36DE, 0x400C000000000000, 0x4013BE76C001B684, 0x4014000000000000,
    0x4016000000000000, 0x40169B8DD4E0B341, 0x401B8D8E945BE705, 0x401D4B180C9D3990,
    0x401FFFFFFADC05A3, 0x4024000000000000, 0x4042000000000000, 0x4049000000000000,
    0x4051400000000000, 0x4059000000000000, 0x40593F2064E2B64C, 0x407A400000000000,
    0x40D4D27CC043B271, 0x40E98C87663F0A79, 0x47EFFFFFE0000000, 0x7FEFFFFFFFFFFFFF,
    0x7FF0000000000000, 0x7FF8000000000000};

#define SIGN UINT64_C(0x8000000000000000)
#define QUIET_NAN UINT64_C(0x7FF8000000000000)
#define SIGNALLING_NAN UINT64_C(0x7FF4000000000000)
enum { VX = 0x20000000, VXSNAN = 0x1000000, CLASS_BIT = 0x10000, VE = 0x80, CR1 = 0x0F000000 };

static const erratum wrong_rotate = {
    "the test program assembled its rotates with register numbers in place of the counts it prints",
    "r3 cr.cr0"};
static const erratum wrong_shift = {
    "the test program assembled srawi with a register's number in place of the count it prints",
    "r3 cr.cr0 xer.ca"};
static const erratum rounded_operand = {
    "an operand is printed to seven digits, and is none of those whose exact value is known",
    "f3 fpscr cr.cr1"};

/* Registers are inputs and outputs in the same order. */
typedef struct {
    unsigned pc, r3, cr, xer, fpscr, msr, f3;
} places;

typedef struct {
    places at;
    char printed[COUNT_OF(exact_operands)][16];
    char heading[LONGEST_LINE + 1];
    uint64_t heading_holds; /* for the case that starts here */
    const operation *last;
} console;

typedef struct {
    const operation *is;
    uint32_t word, fields, fpscr; /* the last is as the tag sets it */
    uint64_t value[FIELDS];
    bool is_rounded;
} line;

static bool is_case(const char *text)
{
    return strstr(text, "::") || strstr(text, "0x") || strchr(text, '|');
}

/* Copies the line that the stream is at, without the space around it. `size` is all of it. */
static bool peek_line(reader *r, char text[LONGEST_LINE + 1], size_t *size, problem *why)
{
    stream *s = &r->stream;
    if (stream_left(s) <= LONGEST_LINE && !s->ended && !stream_refill(s, why)) return false;
    const size_t room = MIN(stream_left(s), LONGEST_LINE + 1);
    const char *start = stream_here(s), *end = memchr(start, '\n', room);
    *size = end ? (size_t)(end + 1 - start) : room;
    if ((!end && room > LONGEST_LINE) || memchr(start, 0, *size)) {
        refuse(why, "this is no line of text of up to %d bytes; get the file again", LONGEST_LINE);
        return reader_fail_at(r, stream_offset(s), false, why);
    }
    for (end = start + *size; end > start && isspace((unsigned char)end[-1]);) end--;
    while (start < end && isspace((unsigned char)*start)) start++;
    memcpy(text, start, (size_t)(end - start));
    text[end - start] = 0;
    return true;
}

/* Goes to the first case at or after `offset`, noting the headings on the way. */
static bool advance(reader *r, uint64_t offset, problem *why)
{
    console *state = r->state;
    char text[LONGEST_LINE + 1] = {0};
    for (size_t size = 0; peek_line(r, text, &size, why); r->stream.at += size) {
        r->next = size ? stream_offset(&r->stream) : READER_END;
        if (!size || (r->next >= offset && is_case(text))) return true;
        if (*text && !is_case(text)) memcpy(state->heading, text, sizeof text);
    }
    return false;
}

/* Goes to the start of the first line at or after `offset`. */
static bool seek_line(reader *r, uint64_t offset, problem *why)
{
    char text[LONGEST_LINE + 1];
    size_t size = 0;
    if (!offset) {
        if (!stream_seek(&r->stream, 0, why)) return false;
        size = strncmp(stream_here(&r->stream), "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
    } else if (!stream_seek(&r->stream, offset - 1, why) || !peek_line(r, text, &size, why)) {
        return false;
    }
    r->stream.at += size;
    return true;
}

static bool guess(reader *r, uint64_t offset, problem *why)
{
    ((console *)r->state)->heading_holds = READER_END;
    return seek_line(r, offset, why) && advance(r, offset, why);
}

/* After a jump, looks ever further back for the heading that the next case is under. */
static bool find_heading(reader *r, problem *why)
{
    console *state = r->state;
    const uint64_t offset = r->next;
    *state->heading = 0;
    for (uint64_t back = 80 << 10, from = offset; from && !*state->heading; back *= 2) {
        from = offset - MIN(offset, back);
        if (!seek_line(r, from, why) || !advance(r, offset, why)) return false;
    }
    return true;
}

static bool is_named(const operation *op, const char *name, size_t length)
{
    return op && strncasecmp(op->name, name, length) == 0 && !op->name[length];
}

static bool find_operation(console *state, const char *name, size_t whole, line *l, problem *why)
{
    uint32_t endings = 0;
    for (size_t length = whole; length; length--) {
        const operation *op = is_named(state->last, name, length) ? state->last : operations;
        while (op < operations + COUNT_OF(operations) && !is_named(op, name, length)) op++;
        if (op < operations + COUNT_OF(operations) && !(endings & ~op->endings)) {
            l->is = state->last = op;
            l->word = op->word | endings;
            return true;
        }
        const int last = tolower((unsigned char)name[length - 1]);
        if (last == '.' ? endings != 0 : last != 'o' || endings & O) break;
        endings |= last == '.' ? DOT : O;
    }
    refuse(why, "\"%.*s\" is no instruction that DolphinPPCTests is known to try; remove its lines",
           (int)MIN(whole, 40), name);
    return false;
}

static bool is_nan(uint64_t bits) { return (bits & ~SIGN) > UINT64_C(0x7FF0000000000000); }

static bool parse_float(const console *state, const char *text, uint64_t *bits, line *l,
                        problem *why)
{
    const bool negative = *text == '-';
    for (size_t i = 0; i < COUNT_OF(exact_operands); i++) {
        *bits = exact_operands[i] | (negative ? SIGN : 0);
        if (strcasecmp(text + negative, state->printed[i]) == 0) return true;
    }
    char *end;
    const double value = strtod(text, &end);
    memcpy(bits, &value, sizeof value);
    l->is_rounded = true;
    return (end > text && !*end) ||
           refuse(why, "\"%.40s\" is not a number; write it like 1.000000e+00", text);
}

/* Reads "NAME VALUE" or "NAME: VALUE". */
static bool parse_field(const console *state, char *text, line *l, problem *why)
{
    text += strspn(text, " \t");
    const size_t length = strcspn(text, " \t:");
    char *value = text + length + strspn(text + length, " \t:");
    for (char *end = value + strlen(value); end > value && isblank((unsigned char)end[-1]);)
        *--end = 0;
    text[length] = 0;
    unsigned which = 0;
    while (which < FIELDS && strcasecmp(text, field_names[which]) != 0) which++;
    if (which == FIELDS || l->fields >> which & 1) {
        return refuse(why, "\"%.40s\" is no field, or is there twice; mend or remove the line",
                      text);
    }
    l->fields |= 1U << which;
    if (which >= FRA && which <= FRC) return parse_float(state, value, &l->value[which], l, why);
    const slot number = {.name = field_names[which],
                         .bits = which == FRD   ? 64
                                 : which >= CRA ? 4
                                                : 32};
    const int digits = which == FRD ? 16 : 8;
    if (strlen(value) != 2 + (size_t)digits || strncasecmp(value, "0x", 2) != 0) {
        return refuse(why, "%s is \"%.40s\", not 0x and %d digits; mend or remove the line",
                      number.name, value, digits);
    }
    return slot_parse(&number, value, strlen(value), true, false, &l->value[which], why);
}

static bool check_fields(const line *l, uint32_t wanted, problem *why)
{
    if (l->fields == wanted) return true;
    const int which = __builtin_ctz(l->fields ^ wanted);
    return refuse(why, "a line of %s should have %s %s; mend or remove it", l->is->name,
                  wanted >> which & 1 ? "the field" : "no field", field_names[which]);
}

/* What stands between the mnemonic and the "::". */
static bool parse_tag(const char *tag, line *l, problem *why)
{
    static const char *const tags[] = {"(RTN)", "(RTZ)", "(RTPI)", "(RTNI)", "(VE)"};
    const size_t length = strcspn(tag, " \t");
    if (l->is->fields == BITS && length == 1 && *tag >= '0' && *tag <= '3') {
        l->word += (uint32_t)(*tag - '0') * (1 << 16 | 1 << 11);
        return true;
    }
    for (unsigned i = 0; l->is->fields >> FPSCR & 1 && i < COUNT_OF(tags); i++) {
        l->fpscr = i < 4 ? i : VE;
        if (length == strlen(tags[i]) && strncasecmp(tag, tags[i], length) == 0) return true;
    }
    l->fpscr = 0;
    return (!length && l->is->fields != BITS) ||
           refuse(why, "\"%.20s\" cannot follow %s; mend or remove the line", tag, l->is->name);
}

/* The first tests print only XER, after running on 2 and 2 with all its bits set. */
static bool parse_overflow_test(console *state, char *text, line *l, problem *why)
{
    char *result = strcasestr(text, ": Resulting XER:");
    if (!result) {
        refuse(why, "the line has values but no \"::\"; mend or remove it");
        return false;
    }
    l->value[RA] = l->value[RB] = 2;
    return find_operation(state, text, (size_t)(result - text), l, why) &&
           parse_field(state, result + strlen(": Resulting"), l, why) &&
           (l->is->endings & O || refuse(why, "%s cannot overflow; remove the line", l->is->name));
}

static bool parse_line(console *state, char *text, line *l, problem *why)
{
    char *rest = strstr(text, "::");
    if (!rest) return parse_overflow_test(state, text, l, why);
    *rest = 0;
    rest += 2;
    const size_t length = strcspn(text, " \t");
    if (length == 3 && strncasecmp(text, "Bit", 3) == 0) {
        if (!find_operation(state, state->heading, strlen(state->heading), l, why) ||
            l->is->fields != BITS) {
            refuse(why, "no heading such as CRAND says what this line tests; put it back");
            return false;
        }
    } else if (!find_operation(state, text, length, l, why)) {
        return false;
    }
    if (!parse_tag(text + length + strspn(text + length, " \t"), l, why)) return false;
    while (rest) {
        if (!parse_field(state, strsep(&rest, "|"), l, why)) return false;
    }
    return check_fields(l, l->is->fields, why);
}

static void expect(test_case *c, unsigned at, uint64_t value, uint64_t mask)
{
    c->want.field[at] = value & mask;
    c->mask[at] = mask;
}

static void make_integer_case(const places *at, line *l, test_case *c)
{
    const uint64_t *value = l->value;
    c->in.field[at->r3 + 1] = value[RA] | value[RS];
    c->in.field[at->r3 + 2] = value[RB];
    c->in.field[at->cr] = value[CRA] << 24 | value[CRB] << 20;
    if (l->fields == 1 << XER) c->in.field[at->xer] = 0xE000FF7F; /* all the bits that it has */
    l->word |= value[IMM] & 0xFFFF;
    if (l->fields == ROTATE) {
        l->word |= (uint32_t)(value[SH] % 32 << 11 | value[MB] % 32 << 6 | value[ME] % 32 << 1);
        c->erratum = &wrong_rotate;
    } else if (strcmp(l->is->name, "srawi") == 0) {
        l->word |= (uint32_t)(value[RB] % 32 << 11);
        c->erratum = &wrong_shift;
    }
    if (l->fields >> RD & 1) expect(c, at->r3, value[RD], UINT32_MAX);
    if (l->fields >> XER & 1) expect(c, at->xer, value[XER], UINT32_MAX);
    if (l->fields >> CR & 1) expect(c, at->cr, value[CR], UINT32_MAX);
}

/* Both kinds of NaN print as "nan". VXSNAN tells whether there was a signalling one, and the
 * result's fraction whether that came first. Where neither tells, the kind has no effect. */
static void tell_nans_apart(const line *l, bool selects, uint64_t *abc)
{
    const uint64_t result = l->value[FRD] & ~SIGN;
    const bool was_moved = result == SIGNALLING_NAN;
    bool passing = !was_moved && result == QUIET_NAN;
    if (!was_moved && (selects || !(l->value[FPSCR] & VXSNAN))) return;
    for (int i = 0; i < 3; i++) {
        if (!is_nan(abc[i])) continue;
        if (!passing) abc[i] = SIGNALLING_NAN;
        if (!passing && !was_moved) return;
        passing = false;
    }
}

static void make_float_case(const console *state, const line *l, test_case *c)
{
    const places *at = &state->at;
    const uint64_t *value = l->value;
    const bool selects = strcmp(l->is->name, "fsel") == 0, compares = !(l->fields >> FRD & 1);
    const bool has_b = l->word >> 11 & 31;
    uint64_t *abc = &c->in.field[at->f3 + 1];
    abc[l->fields == FLOAT_ONE] = value[FRA];
    if (l->fields >> FRB & 1) abc[has_b ? 1 : 2] = value[FRB];
    if (l->fields >> FRC & 1) abc[2] = value[FRC];
    tell_nans_apart(l, selects, abc);
    c->in.field[at->fpscr] =
        l->fpscr | (strncasecmp(state->heading, "FPRF Class", 10) == 0 ? CLASS_BIT : 0);
    if (l->is_rounded) c->erratum = &rounded_operand;
    if (!compares) expect(c, at->f3, value[FRD], UINT64_MAX);
    if (selects) return; /* its FPSCR and CR are left over from other code */
    /* A result that is suppressed shows what the register held before. */
    if (l->fpscr & VE && value[FPSCR] & VX) c->in.field[at->f3] = value[FRD];
    expect(c, at->fpscr, value[FPSCR], UINT32_MAX);
    if (compares || l->word & DOT) expect(c, at->cr, value[CR], CR1);
}

static bool read_case(reader *r, test_case *c, arena *memory, problem *why)
{
    console *state = r->state;
    const uint64_t place = r->next;
    char text[LONGEST_LINE + 1];
    size_t size;
    line l = {0};
    if (state->heading_holds != place && !find_heading(r, why)) return false;
    if (!peek_line(r, text, &size, why)) return false;
    if (!parse_line(state, text, &l, why)) {
        reader_fail_at(r, place, false, why);
        return false;
    }

    case_begin(c, r->unit, place, memory);
    c->want.field = arena_zeroed(memory, r->unit->out.fields * sizeof *c->want.field);
    c->mask = arena_zeroed(memory, r->unit->out.fields * sizeof *c->mask);
    c->in.field[state->at.pc] = CODE;
    c->in.field[state->at.msr] = 0x2000; /* floating point is on */
    if (l.fields >> FPSCR & 1) {
        make_float_case(state, &l, c);
    } else {
        make_integer_case(&state->at, &l, c);
    }
    uint32_t *cell = list_new(&c->in.list[IN_RAM], memory, 8);
    for (uint32_t i = 0; i < 4; i++) {
        *cell++ = CODE + i;
        *cell++ = l.word >> (24 - 8 * i) & 0xFF;
    }
    r->stream.at += size;
    if (!advance(r, 0, why)) return false;
    state->heading_holds = r->next;
    return true;
}

static bool recognise(const reader *r)
{
    char start[1024] = {0};
    memcpy(start, stream_here(&r->stream), MIN(stream_left(&r->stream), sizeof start - 1));
    return !strpbrk(start, "{\"") && (strcasestr(start, ": Resulting XER: 0x") ||
                                      (strstr(start, " :: ") && strcasestr(start, "| CR: 0x")));
}

static unsigned place_of(const reader *r, const char *name)
{
    return (unsigned)slot_find(&r->unit->in, name, strlen(name));
}

static bool open_console(reader *r, problem *why)
{
    if (strcmp(r->unit->is.name, "gekko.cpu") != 0) {
        return refuse(
            why,
            "%s:1: this is what DolphinPPCTests prints; run it on a subject that has gekko.cpu",
            r->stream.file->path);
    }
    console *state = r->state = zeroed(1, sizeof *state);
    r->likeness = UINT32_MAX;
    state->at =
        (places){place_of(r, "pc"),    place_of(r, "r3"),  place_of(r, "cr"), place_of(r, "xer"),
                 place_of(r, "fpscr"), place_of(r, "msr"), place_of(r, "f3")};
    for (size_t i = 0; i < COUNT_OF(exact_operands); i++) {
        double value;
        memcpy(&value, &exact_operands[i], sizeof value);
        snprintf(state->printed[i], sizeof state->printed[i], "%e", value);
    }
    if (!advance(r, 0, why)) return false;
    state->heading_holds = r->next;
    return true;
}

const vector_format ppc_console_format = {.recognise = recognise,
                                          .open = open_console,
                                          .guess = guess,
                                          .read = read_case,
                                          .is_text = true,
                                          .ending = ".txt",
                                          .grade = "silicon"};
