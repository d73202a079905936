/* flipper.scene through the probe. */
#include <assay/flipper_scene.h>

#include "runner/probe/gx.h"

enum { BP_COPY_ADDRESS = 0x4B, BP_COPY = 0x52, COPY_CLEARS = 1 << 11 };

/* Finds what may be a write to a BP register, from *at on. Other data can look like one. */
static bool next_write(assay_bytes stream, uint8_t reg, size_t *at)
{
    for (; *at + 5 <= stream.count; ++*at) {
        if (stream.data[*at] == GX_BP && stream.data[*at + 1] == reg) return true;
    }
    return false;
}

static bool is_free(uint32_t address, uint32_t size)
{
    return address >= PROBE_FREE && address <= PROBE_CODE && size <= PROBE_CODE - address;
}

static bool spares_the_probe(const assay_flipper_scene *c)
{
    assay_bytes memory = c->memory;
    assay_flipper_block block;
    while (assay_flipper_next_block(&memory, &block)) {
        if (!is_free(block.address, block.bytes.count)) return false;
    }
    for (size_t at = 0; next_write(c->stream, BP_COPY_ADDRESS, &at); at++) {
        const uint32_t address = (get32(c->stream.data + at + 1) & 0xFFFFFF) << 5;
        if (address < PROBE_RAM_BYTES && !is_free(address, 4 * EFB_WIDTH * EFB_HEIGHT))
            return false;
    }
    return true;
}

/* Only a copy clears. This one is of 4-bit intensities, the smallest there is. */
static void clear(buffer *stream, uint32_t width, uint32_t height)
{
    static const uint32_t bp[][2] = {
        {0x43, 0}, {0x40, 0x1F},          {0x41, 0x18},
        {0x49, 0}, {0x4D, EFB_WIDTH / 8}, {0x4F, 0},
        {0x50, 0}, {0x51, 0xFFFFFF},      {BP_COPY_ADDRESS, PROBE_SCRATCH >> 5}};
    fifo_bp(stream, 0xFE, 0xFFFFFF);
    for (size_t i = 0; i < COUNT_OF(bp); i++) fifo_bp(stream, bp[i][0], bp[i][1]);
    fifo_bp(stream, 0x4A, ((height - 1) | 7) << 10 | ((width - 1) | 7));
    fifo_bp(stream, BP_COPY, COPY_CLEARS | 3);
}

static assay_image read_picture(const assay_flipper_scene *c, bool depth)
{
    static uint32_t pictures[2][EFB_WIDTH * EFB_HEIGHT];
    const uint32_t count = c->width * c->height;
    const uint8_t *peeked = fifo_peek(depth, c->width, count);
    for (uint32_t i = 0; i < count; i++, peeked += 4)
        pictures[depth][i] = get32(peeked) << 8 | (depth ? 0xFF : *peeked);
    return (assay_image){pictures[depth], c->width, c->height};
}

static void run_case(assay_flipper_scene *c)
{
    static buffer stream;
    assay_flipper_block block;
    if (c->width - 1 >= EFB_WIDTH || c->height - 1 >= EFB_HEIGHT || !spares_the_probe(c) ||
        c->stream.count > PROBE_FIFO_BYTES / 2 || c->memory.count > PROBE_REQUEST_BYTES / 2) {
        probe_decline(probe_row(), ASSAY_UNSUPPORTED, "the scene does not fit beside the probe");
        return;
    }
    while (assay_flipper_next_block(&c->memory, &block))
        probe_write(block.address, block.bytes.data, block.bytes.count);
    const bool may_copy = next_write(c->stream, BP_COPY, &(size_t){0}); /* from anywhere */
    clear(&stream, may_copy ? EFB_WIDTH : c->width, may_copy ? EFB_HEIGHT : c->height);
    fifo_zero_state(&stream);
    buffer_add(&stream, c->stream.data, c->stream.count);
    probe_check(probe_row(), fifo_draw(&stream));
    c->image = read_picture(c, false);
    c->depth = read_picture(c, true);
}

static assay_offer *offer;

static void run(assay_batch *batch) { probe_each_case(batch, offer); }

void probe_offer_scene(assay_adapter *adapter)
{
    offer = assay_flipper_scene_offer(adapter, run_case);
    offer->batch = run;
}
