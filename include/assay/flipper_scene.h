/* flipper.scene: the whole GameCube GPU. A GX command stream and memory go in, and the top left of
 * the colour and depth buffers comes out.
 *
 * A case starts with every CP, XF and BP register at 0, no texture or vertex cached, and the EFB in
 * RGB8 with every colour 0 and every depth 0xFFFFFF. Put each block of `memory` in main memory, run
 * `stream` to its end, and read the pixels as the CPU would: RGB8 has an alpha of 255, and RGBA6 is
 * widened by repeating its top bits. No case reads memory that it neither gives nor copies to. */
#ifndef ASSAY_FLIPPER_SCENE_H
#define ASSAY_FLIPPER_SCENE_H

#include "adapter.h"

/* clang-format off */
#define ASSAY_FLIPPER_SCENE_FIELDS(IN, OUT) \
    IN(u32, width, 10, ASSAY_REQUIRED, "of the pictures, at most 640") \
    IN(u32, height, 10, ASSAY_REQUIRED, "of the pictures, at most 528") \
    IN(bytes, stream, 0, ASSAY_REQUIRED, "GX commands, as the CPU writes them to the FIFO") \
    IN(bytes, memory, 0, 0, "blocks, each a physical address and a size (big-endian, 32 bits) and then its bytes") \
    OUT(image, image, 0, "the colour buffer") \
    OUT(image, depth, 0, "the depth buffer, each pixel as depth << 8 | 0xFF")
/* clang-format on */

ASSAY_PICTURE(assay_flipper_scene, "flipper.scene", ASSAY_FLIPPER_SCENE_FIELDS)

typedef struct {
    uint32_t address;
    assay_bytes bytes;
} assay_flipper_block;

/* Takes the first block off `memory`. Returns 0 if no whole one is left:
 *
 *     while (assay_flipper_next_block(&c->memory, &block))
 *         memcpy(ram + block.address, block.bytes.data, block.bytes.count);
 *
 * A subject is never given a block that reaches beyond 24 MB. */
static inline int assay_flipper_next_block(assay_bytes *memory, assay_flipper_block *block)
{
    uint32_t head[2] = {0, 0}, i;
    if (memory->count < 8) return 0;
    for (i = 0; i < 8; i++) head[i / 4] = head[i / 4] << 8 | memory->data[i];
    if (head[1] > memory->count - 8) return 0;
    block->address = head[0];
    block->bytes.data = memory->data + 8;
    block->bytes.count = head[1];
    memory->data += 8 + head[1];
    memory->count -= 8 + head[1];
    return 1;
}

#endif
