/* The .json.bin files of SingleStepTests/ARM7TDMI, in their layout of December 2024. All is
 * little-endian words: a magic number, a count, and the cases. A case is its size and four chunks,
 * each with a size and a tag: the state before, the state after, the accesses, and the code. */
#include "vectors/reader.h"

#define MAGIC 0xD33DBAE0U

enum { HEADER_BYTES = 8, STATE_WORDS = 41, ACCESS_WORDS = 6, CODE_WORDS = 8, MOST_ACCESSES = 24 };
enum { BEFORE = 1, AFTER = BEFORE + STATE_WORDS, ACCESSES = AFTER + STATE_WORDS };
enum {
    LEAST_BYTES = 4 * (ACCESSES + 3 + CODE_WORDS),
    MOST_BYTES = LEAST_BYTES + 4 * ACCESS_WORDS * MOST_ACCESSES
};
enum { R15 = 2 + 15, CPSR = 2 + 31, PIPELINE = 2 + 37, REGISTERS = 37 }; /* in a state's chunk */
enum { FETCH, READ, WRITE };
enum { SEQUENTIAL = 1, LOCKED = 8 }; /* among an access's flags */

typedef struct {
    uint32_t promised, seen;
    bool from_start; /* so `seen` counts all before */
} tally;

static uint32_t word_at(const char *bytes, size_t index)
{
    const uint8_t *b = (const uint8_t *)bytes + 4 * index;
    return b[0] | (uint32_t)b[1] << 8 | (uint32_t)b[2] << 16 | (uint32_t)b[3] << 24;
}

static bool recognise(const reader *r)
{
    const stream *s = &r->stream;
    return !stream_offset(s) && stream_left(s) >= HEADER_BYTES &&
           word_at(stream_here(s), 0) == MAGIC;
}

/* Brings the coming case into the window, and sets r->next. */
static bool look_ahead(reader *r, problem *why)
{
    const tally *cases = r->state;
    stream *s = &r->stream;
    if (stream_left(s) < MOST_BYTES && !s->ended && !stream_refill(s, why)) return false;
    r->next = stream_left(s) ? stream_offset(s) : READER_END;
    if (r->next != READER_END || !cases->from_start || cases->seen == cases->promised) return true;
    return refuse(why, "%s: it has %u cases, not the %u that its header gives; get the whole file",
                  s->file->path, cases->seen, cases->promised);
}

static bool is_case(const char *bytes, size_t left)
{
    const uint32_t size = left < LEAST_BYTES ? 0 : word_at(bytes, 0);
    return size >= LEAST_BYTES && size <= MIN(left, MOST_BYTES) &&
           word_at(bytes, BEFORE) == 4 * STATE_WORDS && word_at(bytes, BEFORE + 1) == 1 &&
           word_at(bytes, AFTER + 1) == 2 && word_at(bytes, ACCESSES + 1) == 3 &&
           size == LEAST_BYTES + (uint64_t)word_at(bytes, ACCESSES + 2) * 4 * ACCESS_WORDS;
}

static bool open_file(reader *r, problem *why)
{
    stream *s = &r->stream;
    if (strcmp(r->unit->is.name, "arm7") != 0) {
        return refuse(why, "%s: these are ARM7TDMI vectors; run them on arm7, not on %s",
                      s->file->path, r->unit->is.name);
    }
    r->likeness = UINT16_MAX;
    tally *cases = r->state = zeroed(1, sizeof *cases);
    *cases = (tally){word_at(stream_here(s), 1), 0, true};
    s->at += HEADER_BYTES;
    if (!look_ahead(r, why)) return false;
    if (stream_left(s) < LEAST_BYTES || word_at(stream_here(s), BEFORE) == 4 * STATE_WORDS)
        return true;
    return refuse(why,
                  "%s: this is a later layout of SingleStepTests/ARM7TDMI, which assay does not "
                  "read; use the files of commit a4e7136493f4",
                  s->file->path);
}

static bool guess(reader *r, uint64_t offset, problem *why)
{
    stream *s = &r->stream;
    if (!stream_seek(s, (offset + 3) / 4 * 4, why)) return false;
    for (;; s->at += MIN(4, stream_left(s))) {
        ((tally *)r->state)->from_start = false;
        if (!look_ahead(r, why)) return false;
        if (r->next == READER_END || is_case(stream_here(s), stream_left(s))) return true;
    }
}

static uint64_t *registers_of(const char *state, arena *memory)
{
    uint64_t *field = arena_take(memory, REGISTERS * sizeof *field);
    field[0] = word_at(state, R15) - (word_at(state, CPSR) & 0x20 ? 4 : 8);
    for (unsigned i = 1; i < REGISTERS; i++) field[i] = word_at(state, i < 16 ? 1 + i : 2 + i);
    return field;
}

/* Adds an access's bytes to rows of `width` words. */
static void add_bytes(list *rows, unsigned width, uint32_t address, uint32_t bytes, uint32_t value,
                      uint32_t kind)
{
    for (uint32_t i = 0; i < bytes; i++, rows->count += width) {
        const uint32_t row[3] = {(address & (0 - bytes)) + i, value >> 8 * i & 0xFF, kind};
        memcpy((uint32_t *)rows->word + rows->count, row, width * sizeof *row);
    }
}

/* The files start every case on a non-sequential fetch, which on the chip depends on what ran
 * before. They mark a locked pair of accesses on its second. */
static void add_transaction(list *rows, const char *access)
{
    static const uint32_t kinds[] = {[FETCH] = ASSAY_IS_FETCH, [WRITE] = ASSAY_IS_WRITE};
    const uint32_t flags = word_at(access, 5);
    uint32_t *row = (uint32_t *)rows->word + rows->count;
    row[0] = word_at(access, 2);
    row[1] = word_at(access, 1) | kinds[word_at(access, 0)] | (rows->count ? 0 : ASSAY_IS_EITHER) |
             (flags & SEQUENTIAL ? ASSAY_IS_SEQUENTIAL : 0) |
             (flags & LOCKED ? ASSAY_IS_LOCKED : 0);
    if (rows->count && flags & LOCKED) row[-1] |= ASSAY_IS_LOCKED;
    rows->count += 2;
}

static const erratum *fault_in(uint32_t word, const char *after, bool jumped)
{
    static const erratum
        carry = {"the set's flag-setting multiplies leave C unchanged", "cpsr.c"},
        low_bits_kept = {"the set's final r15 keeps its low bits", "pc"},
        both = {"the set's multiplies leave C unchanged, and its final r15 keeps low bits",
                "cpsr.c pc"};
    const bool multiplies = (word & 0x0F1000F0) == 0x00100090;
    const bool unaligned = word_at(after, R15) & (jumped && word_at(after, CPSR) & 0x20 ? 1 : 3);
    return multiplies ? (unaligned ? &both : &carry) : unaligned ? &low_bits_kept : NULL;
}

static bool read_case(reader *r, test_case *c, arena *memory, problem *why)
{
    stream *s = &r->stream;
    if (!look_ahead(r, why)) return false;
    const char *bytes = stream_here(s), *before = bytes + sizeof(uint32_t) * BEFORE,
               *after = bytes + sizeof(uint32_t) * AFTER;
    if (!is_case(bytes, stream_left(s))) {
        refuse(why, "this case is cut short or damaged; get the file again");
        return reader_fail_at(r, stream_offset(s), false, why);
    }
    const uint32_t count = word_at(bytes, ACCESSES + 2), word = word_at(before, PIPELINE);
    const size_t room = 12 * ((size_t)count + 1) * sizeof(uint32_t);
    list initial = {arena_take(memory, room)}, written = {arena_take(memory, room)},
         bus = {arena_take(memory, room)}, transactions = {arena_take(memory, room)};
    unsigned fetches = 0;
    case_begin(c, r->unit, r->next, memory);
    c->in.field = registers_of(before, memory);
    c->want.field = registers_of(after, memory);
    for (size_t at = ACCESSES + 3; at < ACCESSES + 3 + (size_t)count * ACCESS_WORDS;
         at += ACCESS_WORDS) {
        const uint32_t kind = word_at(bytes, at), size = word_at(bytes, at + 1);
        if (kind > WRITE || (size != 1 && size != 2 && size != 4)) {
            refuse(why, "an access of kind %u and size %u cannot be; get the file again", kind,
                   size);
            return reader_fail_at(r, r->next + 4 * at, false, why);
        }
        add_transaction(&transactions, bytes + 4 * at);
        fetches += kind == FETCH;
        if (kind == FETCH) continue;
        add_bytes(kind == READ ? &initial : &written, 2, word_at(bytes, at + 2), size,
                  word_at(bytes, at + 3), 0);
        add_bytes(&bus, 3, word_at(bytes, at + 2), size, word_at(bytes, at + 3),
                  kind == READ ? ASSAY_READ : ASSAY_WRITE);
    }
    /* Without a jump the pipeline is as ARM state left it, even if T has been set. */
    if (fetches == 1) c->want.field[0] = word_at(after, R15) - 8;
    /* Reads are scripted, so one of the instruction's own address gives another word. */
    if (assay_find_cell(memory_sorted(initial, memory).word, initial.count / 2,
                        (uint32_t)c->in.field[0])) {
        c->in.list[IN_RUN] = run_for(memory, ASSAY_RUN_INSTRUCTIONS, 1, word);
    } else {
        add_bytes(&initial, 2, (uint32_t)c->in.field[0], 4, word, 0);
    }
    c->in.list[IN_RAM] = memory_sorted(initial, memory);
    c->want.list[OUT_RAM] = memory_joined(c->in.list[IN_RAM], written, memory);
    c->want.list[OUT_CYCLES] = bus;
    c->want.list[OUT_TRANSACTIONS] = transactions;
    c->erratum = fault_in(word, after, fetches > 1);
    c->doubted = true;
    ((tally *)r->state)->seen++;
    s->at += word_at(bytes, 0);
    return look_ahead(r, why);
}

const vector_format arm7_steps_format = {.recognise = recognise,
                                         .open = open_file,
                                         .guess = guess,
                                         .read = read_case,
                                         .ending = ".bin",
                                         .grade = "emulator"};
