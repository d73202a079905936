/* The first frame of a FIFO log, as a case of flipper.scene with no expected answer. The registers
 * that the log starts from become commands. The picture's size is left at 0 for the suite to find.
 */
#include "vectors/formats/fifo_log.h"

#include <inttypes.h>

#include "vectors/reader.h"

enum {
    NEWEST_VERSION = 6,
    MAIN_MEMORY = 24 << 20,
    MOST_UPDATES = 1 << 16,
    MOST_UPDATED = 256 << 20
};
enum { TMEM_BYTES = 1 << 20, PALETTE_BYTES = TMEM_BYTES / 2, PIECE = 32 << 10 };

typedef struct {
    reader *r;
    problem *why;
    arena *memory;
    const uint8_t *header;
    buffer stream;
    uint8_t *ram, *given; /* for each byte of main memory, as far as the frame can need it */
    size_t ram_size;
} reading;

typedef struct {
    const uint8_t *bytes;
    uint32_t count;
} table;

static uint64_t number(const uint8_t *at, unsigned count)
{
    uint64_t value = 0;
    while (count--) value = value << 8 | at[count];
    return value;
}

static void put(buffer *to, uint32_t value, unsigned count)
{
    while (count--) buffer_add(to, &(char){(char)(value >> 8 * count)}, 1);
}

static bool fetch(reading *f, uint64_t offset, size_t size, const char *what, uint8_t *to)
{
    stream *s = &f->r->stream;
    bool there = offset < UINT64_C(1) << 40;
    if (size && there && !stream_seek(s, offset, f->why)) return false;
    while (size && there) {
        const size_t piece = MIN(size, stream_left(s));
        memcpy(to, stream_here(s), piece);
        s->at += piece;
        to += piece;
        size -= piece;
        there = !s->ended;
        if (size && there && !stream_refill(s, f->why)) return false;
    }
    if (!size) return true;
    refuse(f->why, "the file ends before the end of %s; record or copy the log again", what);
    return reader_fail_at(f->r, offset, false, f->why);
}

/* Fails if there are over `most` entries. */
static bool read_table(reading *f, const uint8_t *entry, size_t each, uint32_t most,
                       const char *what, table *t)
{
    t->count = (uint32_t)number(entry + 8, 4);
    if (t->count > most) {
        return refuse(f->why,
                      "%s: the size of %s is %" PRIu32 ", over the limit of %" PRIu32
                      "; record a smaller log",
                      f->r->stream.file->path, what, t->count, most);
    }
    uint8_t *bytes = arena_take(f->memory, t->count * each);
    t->bytes = bytes;
    return fetch(f, number(entry, 8), t->count * each, what, bytes);
}

/* Writing these starts something, where the others only hold a value. */
static bool is_bp_command(uint32_t address)
{
    static const uint8_t commands[] = {0x45, 0x47, 0x48, 0x52, 0x55, 0x56,
                                       0x57, 0x63, 0x65, 0x66, 0xFE};
    return memchr(commands, (int)address, sizeof commands) != NULL;
}

static void put_register(buffer *to, unsigned which, uint32_t i, uint32_t value)
{
    const bool in_cp = i >= 0x30 && i < 0xC0 && (i >= 0xA0 || i % 16 < (i < 0x70 ? 1U : 8U));
    const bool in_xf =
        which == LOG_XF_REGISTER_TABLE || (which == LOG_XF_MEMORY_TABLE && i < 0x680);
    if (which == LOG_BP_TABLE && !is_bp_command(i)) {
        put(to, 0x6100 | i, 2);
        put(to, value, 3);
    } else if (which == LOG_CP_TABLE && in_cp) {
        put(to, 0x0800 | i, 2);
        put(to, value, 4);
    } else if (in_xf) {
        put(to, 0x10, 1);
        put(to, i + (which == LOG_XF_REGISTER_TABLE ? 0x1000 : 0), 4);
        put(to, value, 4);
    }
}

static bool read_registers(reading *f)
{
    static const struct {
        unsigned which, most;
        const char *what;
    } tables[] = {{LOG_BP_TABLE, 256, "the BP registers"},
                  {LOG_CP_TABLE, 256, "the CP registers"},
                  {LOG_XF_MEMORY_TABLE, 4096, "the XF memory"},
                  {LOG_XF_REGISTER_TABLE, 88, "the XF registers"}};
    for (size_t n = 0; n < COUNT_OF(tables); n++) {
        table t = {0};
        if (!read_table(f, f->header + tables[n].which, 4, tables[n].most, tables[n].what, &t))
            return false;
        for (uint32_t i = 0; i < t.count; i++) {
            const uint32_t value = (uint32_t)number(t.bytes + 4 * i, 4);
            if (value) put_register(&f->stream, tables[n].which, i, value);
        }
    }
    return true;
}

/* A case has all its memory from the start, so a frame may not change what it has used. */
static bool read_update(reading *f, const uint8_t *update, buffer *data, uint64_t *total)
{
    const char *path = f->r->stream.file->path;
    const uint64_t address = number(update + UPDATE_ADDRESS, 4),
                   size = number(update + UPDATE_DATA_TABLE + 8, 4);
    if (address + size > MAIN_MEMORY) {
        return refuse(f->why,
                      "%s: it gives memory at 0x%" PRIX64 ", beyond a GameCube's 24 MB; "
                      "record a GameCube program",
                      path, MAX(address, MAIN_MEMORY));
    }
    *total += size;
    if (*total > MOST_UPDATED)
        return refuse(f->why,
                      "%s: its first frame updates over 256 MiB of memory; record a smaller log",
                      path);
    uint8_t *bytes = (uint8_t *)buffer_reserve(data, size);
    if (!fetch(f, number(update + UPDATE_DATA_TABLE, 8), size, "a memory update", bytes))
        return false;
    for (uint64_t at = address; at < address + size; at++) {
        if (f->given[at] && f->ram[at] != bytes[at - address]) {
            return refuse(f->why,
                          "%s: its first frame changes memory at 0x%" PRIX64 " after using it, "
                          "which a case cannot; record another frame",
                          path, at);
        }
        f->given[at] = 1;
        f->ram[at] = bytes[at - address];
    }
    return true;
}

static void make_room(reading *f, const table *updates)
{
    uint64_t top = 0;
    for (uint32_t i = 0; i < updates->count; i++) {
        const uint8_t *update = updates->bytes + UPDATE_BYTES * i;
        top = MAX(top,
                  number(update + UPDATE_ADDRESS, 4) + number(update + UPDATE_DATA_TABLE + 8, 4));
    }
    f->ram_size = (size_t)MIN(top + PIECE + PALETTE_BYTES, MAIN_MEMORY);
    f->ram = zeroed(f->ram_size, 1);
    f->given = zeroed(f->ram_size + 1, 1);
}

static bool read_updates(reading *f, const uint8_t *frame)
{
    table updates = {0};
    buffer data = {0};
    uint64_t total = 0;
    bool read = read_table(f, frame + FRAME_UPDATE_TABLE, UPDATE_BYTES, MOST_UPDATES,
                           "the list of memory updates", &updates);
    if (read) make_room(f, &updates);
    for (uint32_t i = 0; read && i < updates.count; i++)
        read = read_update(f, updates.bytes + UPDATE_BYTES * i, &data, &total);
    buffer_free(&data);
    return read;
}

/* Palettes that were loaded before the frame are loaded again, from memory that it does not use. */
static bool read_palettes(reading *f)
{
    table tmem = {0};
    if (number(f->header + LOG_VERSION, 4) < 4) return true;
    if (!read_table(f, f->header + LOG_TMEM_TABLE, 1, TMEM_BYTES, "the texture memory", &tmem))
        return false;
    uint32_t address = 0;
    for (uint32_t at = PALETTE_BYTES; tmem.bytes && at + PIECE <= tmem.count; at += PIECE) {
        const uint8_t *piece = tmem.bytes + at;
        if (!*piece && memcmp(piece, piece + 1, PIECE - 1) == 0) continue;
        while (address < MAIN_MEMORY && memchr(f->given + address, 1, PIECE)) address += PIECE;
        if (address == MAIN_MEMORY)
            return refuse(f->why,
                          "%s: it leaves no memory free for its palettes; record a smaller log",
                          f->r->stream.file->path);
        memcpy(f->ram + address, piece, PIECE);
        memset(f->given + address, 1, PIECE);
        put(&f->stream, 0x6164, 2);
        put(&f->stream, address >> 5, 3);
        put(&f->stream, 0x6165, 2);
        put(&f->stream, PIECE / 32 << 10 | (at - PALETTE_BYTES) / 512, 3);
    }
    return true;
}

static bool finish(reading *f, test_case *c)
{
    buffer blocks = {0};
    const uint8_t *const end = f->given + f->ram_size;
    for (const uint8_t *at = f->given, *stop; (at = memchr(at, 1, (size_t)(end - at))); at = stop) {
        stop = memchr(at, 0, (size_t)(end + 1 - at));
        put(&blocks, (uint32_t)(at - f->given), 4);
        put(&blocks, (uint32_t)(stop - at), 4);
        buffer_add(&blocks, f->ram + (at - f->given), (size_t)(stop - at));
    }
    const bool fits = blocks.length + f->stream.length <= MAX_CASE_BYTES;
    const char *path = f->r->stream.file->path, *slash = strrchr(path, '/');
    case_begin(c, f->r->unit, 0, f->memory);
    c->name = slash ? slash + 1 : path;
    c->in.field[0] = c->in.field[1] = 0;
    c->in.list[0] = bytes_copy(f->memory, (uint8_t *)f->stream.data, f->stream.length);
    c->in.list[1] = bytes_copy(f->memory, (uint8_t *)blocks.data, blocks.length);
    buffer_free(&blocks);
    return fits ||
           refuse(f->why, "%s: its first frame is over the limit of 16 MiB; record a smaller log",
                  path);
}

static bool read_frame(reading *f, test_case *c)
{
    uint8_t frame[FRAME_BYTES];
    table commands = {0};
    if (!fetch(f, number(f->header + LOG_FRAME_TABLE, 8), sizeof frame, "the list of frames",
               frame) ||
        !read_updates(f, frame) || !read_palettes(f) || !read_registers(f) ||
        !read_table(f, frame + FRAME_STREAM_TABLE, 1, MAX_CASE_BYTES, "the first frame",
                    &commands)) {
        return false;
    }
    buffer_add(&f->stream, commands.bytes, commands.count);
    return finish(f, c);
}

static bool read_case(reader *r, test_case *c, arena *memory, problem *why)
{
    reading f = {r, why, memory, r->state};
    const bool read = read_frame(&f, c);
    free(f.ram);
    free(f.given);
    buffer_free(&f.stream);
    r->next = READER_END;
    return read;
}

static bool recognise(const reader *r)
{
    return stream_left(&r->stream) >= 4 &&
           number((const uint8_t *)stream_here(&r->stream), 4) == FIFO_LOG_MAGIC;
}

static bool open_log(reader *r, problem *why)
{
    const char *path = r->stream.file->path;
    if (strcmp(r->unit->is.name, "flipper.scene") != 0)
        return refuse(why, "%s: this is a FIFO log; run it as flipper.scene", path);
    uint8_t *header = r->state = zeroed(LOG_HEADER_BYTES, 1);
    r->likeness = UINT32_MAX;
    if (!fetch(&(reading){r, why}, 0, LOG_HEADER_BYTES, "its header", header)) return false;
    const uint64_t needed = number(header + LOG_LEAST_READER, 4),
                   frames = number(header + LOG_FRAME_TABLE + 8, 4);
    if (needed > NEWEST_VERSION) {
        return refuse(why,
                      "%s: it needs a reader of version %" PRIu64
                      ", and assay's is %d; record it with an older Dolphin",
                      path, needed, NEWEST_VERSION);
    }
    if (frames > 1)
        buffer_printf(&r->notice, "%s: only the first of its %" PRIu64 " frames is run", path,
                      frames);
    r->next = frames ? 0 : READER_END;
    return true;
}

static bool guess(reader *r, uint64_t offset, problem *why)
{
    (void)offset;
    return reader_resume(r, READER_END, why);
}

const vector_format fifo_log_format = {recognise, open_log, guess, read_case, .ending = ".dff"};
