#include "vectors/formats/fifo_log.h"

static void set(buffer *out, size_t at, uint64_t value, unsigned count)
{
    for (unsigned i = 0; i < count; i++) out->data[at + i] = (char)(value >> 8 * i);
}

/* Appends `count` entries, or zeros, and points the table at `table` to them. */
static size_t add_table(buffer *out, size_t table, const void *bytes, size_t count, size_t each)
{
    const size_t start = out->length;
    char *to = memset(buffer_reserve(out, count * each), 0, count * each);
    if (bytes) memcpy(to, bytes, count * each);
    out->length += count * each;
    set(out, table, start, 8);
    set(out, table + 8, count, 4);
    return start;
}

void fifo_log_write(buffer *out, assay_bytes stream, assay_bytes memory)
{
    enum { FIFO_START = 0x100000, FIFO_END = 0x1FFFE0, TEXTURE_KIND = 1 };
    static const char header[LOG_HEADER_BYTES] = {0};
    assay_flipper_block block;
    size_t blocks = 0;
    for (assay_bytes left = memory; assay_flipper_next_block(&left, &block);) blocks++;
    buffer_add(out, header, sizeof header);
    set(out, 0, FIFO_LOG_MAGIC, 4);
    set(out, LOG_VERSION, 3, 4);
    set(out, LOG_LEAST_READER, 1, 4);
    const size_t frame = add_table(out, LOG_FRAME_TABLE, NULL, 1, FRAME_BYTES);
    add_table(out, LOG_BP_TABLE, NULL, 256, 4);
    add_table(out, LOG_CP_TABLE, NULL, 256, 4);
    add_table(out, LOG_XF_MEMORY_TABLE, NULL, 4096, 4);
    add_table(out, LOG_XF_REGISTER_TABLE, NULL, 88, 4);
    add_table(out, frame + FRAME_STREAM_TABLE, stream.data, stream.count, 1);
    set(out, frame + FRAME_FIFO_START, FIFO_START, 4);
    set(out, frame + FRAME_FIFO_END, FIFO_END, 4);
    size_t update = add_table(out, frame + FRAME_UPDATE_TABLE, NULL, blocks, UPDATE_BYTES);
    for (; assay_flipper_next_block(&memory, &block); update += UPDATE_BYTES) {
        set(out, update + UPDATE_ADDRESS, block.address, 4);
        set(out, update + UPDATE_KIND, TEXTURE_KIND, 1);
        add_table(out, update + UPDATE_DATA_TABLE, block.bytes.data, block.bytes.count, 1);
    }
}
