/* The .json.bin files of SingleStepTests/sh4. They have no header, and all is little-endian. A case
 * is its size and four chunks, each with a size and a tag: the state before, the state after, four
 * steps, and five instruction words. */
#include "vectors/reader.h"

enum { CASE_BYTES = 756, STATE_BYTES = 284, STATE_WORDS = 69, STEP_BYTES = 36, STEPS = 4 };
enum { BEFORE = 4, AFTER = BEFORE + STATE_BYTES, TRACE = AFTER + STATE_BYTES, CODE = 728 };
enum { PC = 56, FPSCR = 67 }; /* in a state, which has the order of the unit's registers */
enum { FETCHED_AT = 4, FETCHED = 8, WRITTEN_AT = 12, READ_AT = 24 }; /* in a step */
enum { READS = 1, WRITES = 2 };
enum { MOST_CELLS = 2 * (STEPS + 1) + 2 * 8 * STEPS };

static uint32_t word_at(const char *bytes, size_t offset)
{
    const uint8_t *b = (const uint8_t *)bytes + offset;
    return b[0] | (uint32_t)b[1] << 8 | (uint32_t)b[2] << 16 | (uint32_t)b[3] << 24;
}

/* Any case whose first chunk is a state of about this size, so that other layouts get a message. */
static bool recognise(const reader *r)
{
    const stream *s = &r->stream;
    if (stream_offset(s) || stream_left(s) < BEFORE + 8) return false;
    const uint32_t size = word_at(stream_here(s), 0), state = word_at(stream_here(s), BEFORE);
    return word_at(stream_here(s), BEFORE + 4) == 1 && state >= 256 && state < size && size < 4096;
}

/* Brings the coming case into the window, and sets r->next. */
static bool look_ahead(reader *r, problem *why)
{
    stream *s = &r->stream;
    if (stream_left(s) < CASE_BYTES && !s->ended && !stream_refill(s, why)) return false;
    r->next = stream_left(s) ? stream_offset(s) : READER_END;
    return true;
}

static bool open_file(reader *r, problem *why)
{
    const stream *s = &r->stream;
    if (strcmp(r->unit->is.name, "sh4") != 0) {
        return refuse(why, "%s: these are SH4 vectors; run them on sh4, not on %s", s->file->path,
                      r->unit->is.name);
    }
    r->likeness = UINT16_MAX;
    if (word_at(stream_here(s), 0) == CASE_BYTES && word_at(stream_here(s), BEFORE) == STATE_BYTES)
        return look_ahead(r, why);
    return refuse(why,
                  "%s: this is a layout of SingleStepTests/sh4 with cases of %u bytes, which assay "
                  "does not read; use the files of commit 616dc2237237",
                  s->file->path, word_at(stream_here(s), 0));
}

static bool guess(reader *r, uint64_t offset, problem *why)
{
    return stream_seek(&r->stream, (offset + CASE_BYTES - 1) / CASE_BYTES * CASE_BYTES, why) &&
           look_ahead(r, why);
}

static bool is_case(const char *bytes, size_t left)
{
    return left >= CASE_BYTES && word_at(bytes, 0) == CASE_BYTES &&
           word_at(bytes, BEFORE + 4) == 1 && word_at(bytes, AFTER + 4) == 2 &&
           word_at(bytes, TRACE + 4) == 3 && word_at(bytes, TRACE + 8) == STEPS &&
           word_at(bytes, CODE + 4) == 4;
}

/* The files do not give an access's width, so it is read off the instruction. */
static unsigned width_of(uint32_t word, bool moves_pairs)
{
    const unsigned last = word & 15, second = word >> 8 & 15;
    switch (word >> 12) {
    case 0x0: return last == 3 ? 4 : 1U << (last & 3);
    case 0x2:
    case 0x6: return 1U << (last & 3);
    case 0x4: return last == 0xB ? 1 : 4;
    case 0x8: return 1U << (second & 1);
    case 0x9: return 2;
    case 0xC: return second >= 8 ? 1 : 1U << (second & 3);
    case 0xF: return moves_pairs ? 8 : 4;
    default: return 4;
    }
}

/* Adds bytes to rows of `width` words. */
static void add_bytes(list *rows, unsigned width, uint32_t address, const char *value,
                      unsigned bytes, uint32_t kind)
{
    for (uint32_t i = 0; i < bytes; i++, rows->count += width) {
        const uint32_t row[3] = {address + i, (uint8_t)value[i], kind};
        memcpy((uint32_t *)rows->word + rows->count, row, width * sizeof *row);
    }
}

static bool is_delayed(uint32_t word)
{
    const uint32_t of_register = word & 0xF0DF;
    return word >> 13 == 5 || (word & 0xFD00) == 0x8D00 || (word & 0xFFDF) == 0x000B ||
           of_register == 0x0003 || of_register == 0x400B;
}

static const char *step_of(const char *bytes, size_t i)
{
    return bytes + TRACE + 12 + STEP_BYTES * i;
}

/* The files count a slot as a step. Cores differ on whether a branch that is not taken has one, so
 * such a case runs until it leaves its four words. */
static list run_of(const char *bytes, uint32_t pc, uint32_t word, arena *memory)
{
    if (!is_delayed(word)) return run_for(memory, ASSAY_RUN_INSTRUCTIONS, STEPS, 0);
    return word_at(step_of(bytes, STEPS - 1), FETCHED_AT) == pc + 6
               ? run_for(memory, ASSAY_RUN_INSIDE, pc, pc + 7)
               : run_for(memory, ASSAY_RUN_INSTRUCTIONS, STEPS - 1, 0);
}

static void read_steps(const char *bytes, test_case *c, arena *memory)
{
    const uint32_t pc = (uint32_t)c->in.field[PC], word = word_at(bytes, CODE + 12) & 0xFFFF;
    const unsigned width = width_of(word, c->in.field[FPSCR] >> 20 & 1);
    const size_t room = sizeof(uint32_t) * 3 * MOST_CELLS;
    list initial = {arena_take(memory, room)}, written = {arena_take(memory, room)},
         bus = {arena_take(memory, room)};
    add_bytes(&initial, 2, pc + 4, bytes + CODE + 16, 2, 0);
    for (size_t i = 0; i < STEPS; i++) {
        const char *step = step_of(bytes, i);
        add_bytes(&initial, 2, word_at(step, FETCHED_AT), step + FETCHED, 2, 0);
        if (word_at(step, 0) & READS) {
            add_bytes(&initial, 2, word_at(step, READ_AT), step + READ_AT + 4, width, 0);
            add_bytes(&bus, 3, word_at(step, READ_AT), step + READ_AT + 4, width, ASSAY_READ);
        }
        if (word_at(step, 0) & WRITES) {
            add_bytes(&written, 2, word_at(step, WRITTEN_AT), step + WRITTEN_AT + 4, width, 0);
            add_bytes(&bus, 3, word_at(step, WRITTEN_AT), step + WRITTEN_AT + 4, width,
                      ASSAY_WRITE);
        }
    }
    c->in.list[IN_RAM] = memory_sorted(initial, memory);
    c->in.list[IN_RUN] = run_of(bytes, pc, word, memory);
    c->want.list[OUT_RAM] = memory_joined(c->in.list[IN_RAM], written, memory);
    c->want.list[OUT_CYCLES] = bus;
}

static bool read_case(reader *r, test_case *c, arena *memory, problem *why)
{
    stream *s = &r->stream;
    if (!look_ahead(r, why)) return false;
    const char *bytes = stream_here(s);
    if (!is_case(bytes, stream_left(s))) {
        refuse(why, "this case is cut short or damaged; get the file again");
        return reader_fail_at(r, stream_offset(s), false, why);
    }
    case_begin(c, r->unit, r->next, memory);
    c->want.field = arena_zeroed(memory, r->unit->out.fields * sizeof *c->want.field);
    for (size_t i = 0; i < STATE_WORDS; i++) {
        c->in.field[i] = word_at(bytes, BEFORE + 8 + 4 * i);
        c->want.field[i] = word_at(bytes, AFTER + 8 + 4 * i);
    }
    read_steps(bytes, c, memory);
    c->doubted = true;
    s->at += CASE_BYTES;
    return look_ahead(r, why);
}

const vector_format sh4_steps_format = {.recognise = recognise,
                                        .open = open_file,
                                        .guess = guess,
                                        .read = read_case,
                                        .ending = ".bin",
                                        .grade = "emulator"};
