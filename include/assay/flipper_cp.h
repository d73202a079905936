/* flipper.cp: the GameCube GPU's command processor. A GX stream goes in, and what it hands on to
 * the rest of the GPU comes out. A case starts with every CP register at 0.
 *
 * Give your parser `stream` in pieces of the sizes in `parts`, then the rest, and let it run after
 * each. A command that is still unfinished at the end has no effect. `commands` has two words for
 * each XF word, BP write and draw of at least one vertex, in order:
 *
 *     0x100000 | address, value      0x610000 | register, value      primitive << 16, vertices
 *
 * The other outputs hold the attributes that each vertex has, in the order of the stream. Numbers
 * are the bits of singles. */
#ifndef ASSAY_FLIPPER_CP_H
#define ASSAY_FLIPPER_CP_H

#include "flipper_scene.h"

/* clang-format off */
#define ASSAY_FLIPPER_CP_FIELDS(IN, OUT) \
    IN(bytes, stream, 0, ASSAY_REQUIRED, "GX commands, as the CPU writes them to the FIFO") \
    IN(bytes, memory, 0, 0, "blocks, as flipper.scene has them") \
    IN(words, parts, 0, 0, "the sizes of the first pieces in which the stream arrives") \
    OUT(words, commands, 0, "two words for each XF word, BP write and draw; a primitive is 0x80 to 0xB8") \
    OUT(words, matrices, 0, "the low 6 bits of each matrix index") \
    OUT(words, positions, 0, "x, y and z; a missing z is 0") \
    OUT(words, normals, 0, "three numbers, or nine with the binormals") \
    OUT(words, colours, 0, "each as 0xRRGGBBAA") \
    OUT(words, coordinates, 0, "s and t of each; a missing t is 0")
/* clang-format on */

ASSAY_PICTURE(assay_flipper_cp, "flipper.cp", ASSAY_FLIPPER_CP_FIELDS)

#endif
