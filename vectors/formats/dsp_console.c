/* Captures from a console, as BeanWii's DSP fuzzer writes them. All is little-endian 16-bit words:
 * the length of each case's code in bytes, and then the cases. A case is its code, its final
 * registers and its initial ones. Register 18, cr, is left out of both. */
#include <assay/gcdsp_core.h>

#include "vectors/reader.h"

enum { HEADER_BYTES = 2, STATE_BYTES = 2 * 31, MOST_CODE_BYTES = 512, CODE_ADDRESS = 62 };
enum { ST2 = 14, AC0_H = 16, AC1_H, CR, SR, PROD_H = 22 };

#define SLOT(type, name, bits, about) SLOT_##name,
enum { ASSAY_GCDSP_CORE_REGISTERS(SLOT) SLOTS };

typedef struct {
    size_t code_bytes, case_bytes;
} console_file;

static uint16_t word_at(const char *bytes, size_t index)
{
    const uint8_t *word = (const uint8_t *)bytes + 2 * index;
    return (uint16_t)(word[0] | word[1] << 8);
}

/* Every capture reads st2 as 0, for a reason that nobody knows, and shows the registers' widths. */
static bool is_read_from_a_console(const char *state)
{
    return !word_at(state, ST2) && (uint16_t)(word_at(state, AC0_H) + 0x80) < 0x100 &&
           (uint16_t)(word_at(state, AC1_H) + 0x80) < 0x100 && !(word_at(state, SR - 1) & 0x100) &&
           word_at(state, PROD_H - 1) < 0x100;
}

/* There is no magic number, so the first case's final registers stand in for one. */
static bool recognise(const reader *r)
{
    const stream *s = &r->stream;
    if (stream_offset(s) || stream_left(s) < HEADER_BYTES) return false;
    const size_t code = word_at(stream_here(s), 0);
    return code && code % 2 == 0 && code <= MOST_CODE_BYTES &&
           stream_left(s) >= HEADER_BYTES + code + STATE_BYTES &&
           is_read_from_a_console(stream_here(s) + HEADER_BYTES + code);
}

/* Brings the coming case into the window, and sets r->next. */
static bool look_ahead(reader *r, problem *why)
{
    const console_file *file = r->state;
    stream *s = &r->stream;
    if (stream_left(s) < file->case_bytes && !s->ended && !stream_refill(s, why)) return false;
    r->next = stream_left(s) ? stream_offset(s) : READER_END;
    return true;
}

static bool open_file(reader *r, problem *why)
{
    if (strcmp(r->unit->is.name, "gcdsp.core") != 0) {
        return refuse(why, "%s: these are DSP console captures; run them on gcdsp.core, not on %s",
                      r->stream.file->path, r->unit->is.name);
    }
    console_file *file = r->state = zeroed(1, sizeof *file);
    file->code_bytes = word_at(stream_here(&r->stream), 0);
    file->case_bytes = file->code_bytes + 2 * (size_t)STATE_BYTES;
    r->stream.at += HEADER_BYTES;
    return look_ahead(r, why);
}

static bool guess(reader *r, uint64_t offset, problem *why)
{
    const uint64_t size = ((const console_file *)r->state)->case_bytes;
    const uint64_t start = HEADER_BYTES + (offset - HEADER_BYTES + size - 1) / size * size;
    return stream_seek(&r->stream, start, why) && look_ahead(r, why);
}

/* The captures' own start put a value in st2 that neither began a loop nor could be read back. It
 * becomes 0 here, which the code never reaches. */
static uint64_t *fields_of(const char *state, arena *memory)
{
    uint16_t reg[32];
    assay_gcdsp_core c = {.pc = CODE_ADDRESS};
    for (unsigned n = 0; n < CR; n++) reg[n] = word_at(state, n);
    for (unsigned n = CR + 1; n < COUNT_OF(reg); n++) reg[n] = word_at(state, n - 1);
    reg[CR] = reg[ST2] = 0;
    assay_gcdsp_pack(&c, reg);
    uint64_t *field = arena_take(memory, SLOTS * sizeof *field);
#define STORE(type, name, bits, about) field[SLOT_##name] = c.name;
    ASSAY_GCDSP_CORE_REGISTERS(STORE)
    return field;
}

static bool read_case(reader *r, test_case *c, arena *memory, problem *why)
{
#define GIVEN(type, name, bits, about) \
    SLOT_##name == SLOT_pc || SLOT_##name == SLOT_st2 || SLOT_##name == SLOT_cr ? 0 : UINT64_MAX,
    static uint64_t given[SLOTS] = {ASSAY_GCDSP_CORE_REGISTERS(GIVEN)};
    const console_file *file = r->state;
    stream *s = &r->stream;
    if (!look_ahead(r, why)) return false;
    if (stream_left(s) < file->case_bytes) {
        refuse(why, "the file ends after %zu of this case's %zu bytes; get the whole file",
               stream_left(s), file->case_bytes);
        return reader_fail_at(r, stream_offset(s), false, why);
    }
    const char *code = stream_here(s), *final = code + file->code_bytes;
    if (!is_read_from_a_console(final)) {
        refuse(why, "no console reads back such registers, so the file is damaged; get it again");
        return reader_fail_at(r, r->next + file->code_bytes, false, why);
    }
    const uint32_t words = (uint32_t)file->code_bytes / 2;
    case_begin(c, r->unit, r->next, memory);
    c->in.field = fields_of(final + STATE_BYTES, memory);
    c->want.field = fields_of(final, memory);
    c->mask = given;
    c->in.list[IN_RUN] = run_for(memory, ASSAY_RUN_INSIDE, CODE_ADDRESS, CODE_ADDRESS + words - 1);
    uint32_t *cell = list_new(&c->in.list[IN_RAM], memory, 2 * (size_t)words);
    for (uint32_t i = 0; i < words; i++, cell += 2) {
        cell[0] = CODE_ADDRESS + i;
        cell[1] = word_at(code, i);
    }
    s->at += file->case_bytes;
    return look_ahead(r, why);
}

const vector_format dsp_console_format = {.recognise = recognise,
                                          .open = open_file,
                                          .guess = guess,
                                          .read = read_case,
                                          .ending = ".bin",
                                          .grade = "silicon"};
