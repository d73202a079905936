/* flipper.sampler: directed cases. The expected pixels follow from the rules' sentences.
 *
 * Most read a ruler: an RGBA8 texture of 4 x 4, 2 x 2 and 1 x 1 texels whose red is 64 x the
 * column, whose green is 64 x the row, and whose blue is 80 x the level. */
#include "suites/flipper/sampler.h"

static const char *ruler(side *in, unsigned variant, arena *memory)
{
    uint8_t bytes[3][2][16][2];
    (void)variant;
    for (unsigned level = 0; level < 3; level++) {
        for (unsigned i = 0; i < 16; i++) {
            memcpy(bytes[level][0][i], (uint8_t[]){255, (uint8_t)(i % 4 * 64)}, 2);
            memcpy(bytes[level][1][i], (uint8_t[]){(uint8_t)(i / 4 * 64), (uint8_t)(80 * level)},
                   2);
        }
    }
    in->list[SAMPLER_IN_MEMORY] = bytes_copy(memory, (const uint8_t *)bytes, sizeof bytes);
    return NULL;
}

#define RULER(mode) "writes=0x88600C03,0x84002000,0x80" #mode
#define ROW_0 " t=64"
/* Texels -2, -1, 3, 4 and 5. */
#define BEYOND " s=0xFFFFFF40,0xFFFFFFC0,448,576,704" ROW_0
#define REDS(a, b, c, d, e) \
    "image=0x" #a "0000FF,0x" #b "0000FF,0x" #c "0000FF,0x" #d "0000FF,0x" #e "0000FF"
/* Far to the left, where every level clamps to its first texel: steps of 1, 2, 4 and 16 texels. */
#define STEPS " t=0 s=0,0xFFFFFF80,0,0xFFFFFF00,0,0xFFFFFE00,0,0xFFFFF800"
#define TWICE(blue) "0x0000" #blue "FF,0x0000" #blue "FF"
#define BLUES(a, b, c, d) "image=" TWICE(a) "," TWICE(b) "," TWICE(c) "," TWICE(d)

/* clang-format off */
const directed sampler_directed[] = {
    {"a texel runs from 128 to 255", RULER(000000) " s=127,128,255,256,511" ROW_0, REDS(00, 40, 40, 80, C0), ruler},
    {"t picks the row", RULER(000000) " s=64,64 t=192,448", "image=0x004000FF,0x00C000FF", ruler},
    {"clamping continues the edges", RULER(000000) BEYOND, REDS(00, 00, C0, C0, C0), ruler},
    {"repeating goes 2, 3 and 3, 0, 1", RULER(000001) BEYOND, REDS(80, C0, C0, 00, 40), ruler},
    {"mirroring goes 1, 0 and 3, 3, 2", RULER(000002) BEYOND, REDS(40, 00, C0, C0, 80), ruler},
    {"wrap mode 3 clamps", RULER(000003) BEYOND, REDS(00, 00, C0, C0, C0), ruler},
    {"s clamps while t repeats", RULER(000004) " s=704 t=704", "image=0xC04000FF", ruler},
    {"a width of 3 repeats by the mask 2", RULER(000001) ",0x88600C02 s=64,192,320,448,576" ROW_0,
     REDS(00, 00, 80, 80, 00), ruler},
    {"a width of 3 mirrors by its bits", RULER(000002) ",0x88600C02 s=64,576" ROW_0, "image=0xFF,0xFF", ruler},

    {"bilinear: a texel's middle is the texel", RULER(000090) " s=64,96,128,192,448" ROW_0, REDS(00, 10, 20, 40, C0), ruler},
    {"bilinear: both ways at once", RULER(000090) " s=128 t=288", "image=0x207000FF", ruler},
    {"bilinear: half a step is dropped", RULER(000090) " s=65,67" ROW_0, "image=0x000000FF,0x010000FF", ruler},
    {"bilinear: a repeat's seam mixes 192 and 0", RULER(000091) " s=0,512" ROW_0, "image=0x600000FF,0x600000FF", ruler},
    {"bilinear: a clamped edge mixes nothing", RULER(000090) " s=0,512" ROW_0, "image=0x000000FF,0xC00000FF", ruler},
    {"a step of half a texel magnifies, linearly", RULER(000010) " s=96,160" ROW_0, "image=0x100000FF,0x300000FF", ruler},
    {"a step of two texels minifies, to the nearest", RULER(000010) " s=96,352" ROW_0, "image=0x000000FF,0x800000FF", ruler},
    {"a step of two texels minifies, linearly", RULER(000080) " s=96,352" ROW_0, "image=0x100000FF,0x900000FF", ruler},
    {"a most LOD of 0 still minifies", RULER(000080) ",0x84000000 s=96,352" ROW_0, "image=0x100000FF,0x900000FF", ruler},

    {"steps of 1, 2, 4 and 16 read levels 0, 1, 2 and 2", RULER(000020) STEPS, BLUES(00, 50, A0, A0), ruler},
    {"the last level of 4 x 2 texels is 1 x 1", RULER(000020) ",0x88600403" STEPS, BLUES(00, 50, A0, A0), ruler},
    {"limits of 2 to 1 send the small steps up and the large ones down", RULER(000020) ",0x84001020" STEPS, BLUES(A0, A0, 50, 50), ruler},
    {"with no mip mode they all read level 0", RULER(000000) STEPS, BLUES(00, 00, 00, 00), ruler},
    {"level 1 has texels twice as wide", RULER(000020) " s=192,448" ROW_0, "image=0x000050FF,0x400050FF", ruler},
    {"a bias of 1 moves them a level up", RULER(004020) STEPS, BLUES(50, A0, A0, A0), ruler},
    {"a bias of -1 moves them a level down", RULER(01C020) STEPS, BLUES(00, 00, 50, A0), ruler},
    {"a bias of a quarter mixes in a quarter of the next level", RULER(001040) STEPS, BLUES(14, 64, A0, A0), ruler},
    {"a step of 3 is a LOD of 1.5", RULER(000040) " t=0 s=0,0xFFFFFE80", "image=" TWICE(78), ruler},
    {"a least LOD of 1", RULER(000020) ",0x84002010" STEPS, BLUES(50, 50, A0, A0), ruler},
    {"a most LOD of a half", RULER(000040) ",0x84000800" STEPS, BLUES(00, 28, 28, 28), ruler},
    {"anisotropy leaves a magnified texel alone", RULER(080000) " s=192" ROW_0, "image=0x400000FF", ruler},

    {"map 3 reads its own address", "map=3 writes=0x88600C03,0x8B600401,0x97000002 s=192" ROW_0, "image=0x400050FF", ruler},
    {"map 7 is not map 3", "map=7 writes=0x8B600401,0x97000002,0xAB600000,0xB7000004 s=64" ROW_0, "image=0x0000A0FF", ruler},
    {"a palette loaded at offset 3, and filtered after it is looked up",
     "writes=0x64000001,0x65000403,0x98000403,0x88900001,0x80000090 s=64,128,192" ROW_0
     " memory=0,1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0xF8,0,0,0x1F",
     "image=0xFF0000FF,0x7F007FFF,0x0000FFFF"},
    {NULL}};
/* clang-format on */
