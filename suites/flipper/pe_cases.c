/* flipper.pe: directed cases, whose expected pixels follow from the rules' sentences, and the
 * gallery. In 0x4100LSDM, M is the mode's bits with the colour mask, and L the logic op; the
 * factors are in bits 10:8 and 7:5. */
#include "suites/flipper/art.h"
#include "suites/flipper/pe.h"

#define RGBA6 "writes=0x43000001 "
/* White over black: nearer, as near, and farther. */
#define DEPTHS(word)                                                                               \
    "writes=0x41000018," #word " source=0xFFFFFFFF,0xFFFFFFFF,0xFFFFFFFF stored_depth=0x800000FF " \
    "source_depth=0x7FFFFFFF,0x800000FF,0x800001FF"
#define NEW "0xFFFFFFFF"
#define OLD "0x000000FF"
#define SHOWN(a, b, c) "image=" a "," b "," c
#define UNCHANGED " out_depth=0x800000FF,0x800000FF,0x800000FF"
#define DISCARDED(format)                   \
    "writes=0x41000018,0x40000017," #format \
    " source=0xFFFFFFFF discarded=1 source_depth=0x100000FF stored_depth=0x800000FF"
#define BITS(word) "writes=" #word " source=0xCCCCCCCC stored=0xAAAAAAAA"

/* clang-format off */
const directed pe_directed[] = {
    {"RGB8 keeps colour and reads alpha 255", "writes=0x41000018 source=0x12345678", "image=0x123456FF"},
    {"RGBA6 reads 3, 127, 128 and 255 as 0, 125, 130 and 255", RGBA6 "writes=0x41000018 source=0x037F80FF", "image=0x007D82FF"},
    {"black is black in RGB565", "writes=0x43000002,0x41000018 source=0xFF stored=0xFFFFFFFF", "image=0xFF"},

    {"depth: never", DEPTHS(0x40000011), SHOWN(OLD, OLD, OLD) UNCHANGED},
    {"depth: less", DEPTHS(0x40000013), SHOWN(NEW, OLD, OLD) " out_depth=0x7FFFFFFF,0x800000FF,0x800000FF"},
    {"depth: equal", DEPTHS(0x40000015), SHOWN(OLD, NEW, OLD) UNCHANGED},
    {"depth: less or equal", DEPTHS(0x40000017), SHOWN(NEW, NEW, OLD)},
    {"depth: greater", DEPTHS(0x40000019), SHOWN(OLD, OLD, NEW) " out_depth=0x800000FF,0x800000FF,0x800001FF"},
    {"depth: not equal", DEPTHS(0x4000001B), SHOWN(NEW, OLD, NEW)},
    {"depth: greater or equal", DEPTHS(0x4000001D), SHOWN(OLD, NEW, NEW)},
    {"depth: always", DEPTHS(0x4000001F), SHOWN(NEW, NEW, NEW) " out_depth=0x7FFFFFFF,0x800000FF,0x800001FF"},
    {"depth: tested but not written", DEPTHS(0x40000003), SHOWN(NEW, OLD, OLD) UNCHANGED},
    {"depth: with the test off, all pass and none is written", DEPTHS(0x40000010), SHOWN(NEW, NEW, NEW) UNCHANGED},
    {"depth: written with the colour masked", DEPTHS(0x40000013) " writes=0x41000000",
     SHOWN(OLD, OLD, OLD) " out_depth=0x7FFFFFFF,0x800000FF,0x800000FF"},
    {"discarded after a late test", DISCARDED(0x43000000), "image=0xFF out_depth=0x800000FF"},
    {"discarded after an early test", DISCARDED(0x43000040), "image=0xFF out_depth=0x100000FF"},

    {"one and one add, up to 255", "writes=0x41000139 source=0x1080FF00 stored=0x01800100", "image=0x11FFFFFF"},
    {"zero and one keep the stored pixel", "writes=0x41000039 source=0x10203040 stored=0x50607080", "image=0x506070FF"},
    {"alphas of 255 and 0 give one pixel whole", "writes=0x410004B9 source=0x102030FF,0x10203000 stored=0x50607080",
     "image=0x102030FF,0x506070FF"},
    {"an alpha of 64 weighs 64 and 192", "writes=0x410004B9 source=0xC8000040 stored=0x00C80000", "image=0x329600FF"},
    {"the new pixel times the stored one", "writes=0x41000219 source=0x80808000 stored=0xFF400000", "image=0x802000FF"},
    {"the stored pixel times 255 less the new one", "writes=0x41000079 source=0xFFBF0000 stored=0x80808000", "image=0x002080FF"},
    {"RGB8's stored alpha is 255", "writes=0x410006F9 source=0x10203000 stored=0x50607000", "image=0x102030FF"},
    {"RGBA6's stored alpha picks either pixel", RGBA6 "writes=0x410006F9 source=0xFF0000FF,0xFF0000FF stored=0x00FF00FF,0x00FF0000",
     "image=0xFF0000FF,0x00FF0000"},
    {"subtracting stops at 0, and ignores the factors", "writes=0x41000819 source=0x1080FF00 stored=0x50607000", "image=0x400000FF"},
    {"blending outranks a logic op", "writes=0x4100F13B source=0x01020300 stored=0x10203000", "image=0x112233FF"},
    {"subtracting needs blending", "writes=0x41000818 source=0x01020300 stored=0x10203000", "image=0x010203FF"},

    {"logic: and", BITS(0x4100101A), "image=0x888888FF"},
    {"logic: new and not stored", BITS(0x4100201A), "image=0x444444FF"},
    {"logic: stored and not new", BITS(0x4100401A), "image=0x222222FF"},
    {"logic: xor", BITS(0x4100601A), "image=0x666666FF"},
    {"logic: nor", BITS(0x4100801A), "image=0x111111FF"},
    {"logic: clear", BITS(0x4100001A), "image=0x000000FF"},
    {"logic: set, in alpha too", RGBA6 BITS(0x4100F01A), "image=0xFFFFFFFF"},
    {"logic: an op that is not switched on", BITS(0x41006018), "image=0xCCCCCCFF"},

    {"dither lifts 2 to a step in the second pixel only", RGBA6 "writes=0x4100001C source=0x0200FF02,0x0200FF02",
     "image=0x0000FF00,0x0400FF00"},
    {"RGB8 is not dithered", "writes=0x4100001C source=0x02020202,0x02020202", "image=0x020202FF,0x020202FF"},
    {"a constant alpha is stored", RGBA6 "writes=0x41000018,0x42000141 source=0xFF0000FF", "image=0xFF000041"},
    {"a constant alpha does not blend", RGBA6 "writes=0x410004B9,0x42000100 source=0xFF0000FF stored=0x00FF00FF", "image=0xFF000000"},
    {"only colour is written", RGBA6 "writes=0x41000008 source=0xFFFFFFFF", "image=0xFFFFFF00"},
    {"only alpha is written", RGBA6 "writes=0x41000010 source=0xFFFFFFFF", "image=0x000000FF"},
    {"the alpha mask holds back a constant alpha", RGBA6 "writes=0x41000008,0x420001FF source=0xFF000000", "image=0xFF000000"},
    {NULL}};
/* clang-format on */

typedef struct {
    artist *source, *stored;
    uint32_t writes[3]; /* after one that lets colour and alpha be written */
    artist *source_depth, *stored_depth;
    bool cut_out; /* an alpha below 128 is discarded */
} recipe;

static void build(side *in, const recipe *r, arena *memory)
{
    ADD_WRITES(&in->list[PE_IN_WRITES], memory, BP_WORD(BP_BLEND_MODE, 0x18), r->writes[0],
               r->writes[1], r->writes[2]);
    in->list[PE_IN_SOURCE] = art_image(r->source, memory);
    in->list[PE_IN_STORED] = art_image(r->stored, memory);
    in->list[PE_IN_SOURCE_DEPTH] = art_image(r->source_depth, memory);
    in->list[PE_IN_STORED_DEPTH] = art_image(r->stored_depth, memory);
    if (!r->cut_out) return;
    const uint32_t *source = art_pixels(r->source);
    uint32_t *discarded = image_new(&in->list[PE_IN_DISCARDED], memory, ART_EDGE, ART_EDGE);
    for (size_t i = 0; i < ART_EDGE * ART_EDGE; i++)
        discarded[i] = source[i] & 128 ? 0 : UINT32_MAX;
}

#define MODE(bits) BP_WORD(BP_BLEND_MODE, bits)
#define BLEND(source, stored) MODE(0x19 | FACTOR_##source << 8 | FACTOR_##stored << 5)
#define OVER BLEND(SOURCE_ALPHA, NOT_SOURCE_ALPHA)
#define SUBTRACT MODE(0x819)
#define LOGIC(op) MODE(0x1A | (op) << 12)
#define DITHER MODE(0x1C)
#define SIX_BITS BP_WORD(BP_PIXEL_FORMAT, EFB_RGBA6)
#define CONSTANT(alpha) BP_WORD(BP_CONSTANT_ALPHA, 0x100 | (alpha))
#define TEST(function) BP_WORD(BP_DEPTH_MODE, 0x11 | (function) << 1)
#define TEST_ONLY(function) BP_WORD(BP_DEPTH_MODE, 1 | (function) << 1)

#define PICTURE_LIST "suites/flipper/pe_pictures.inc"
#define PICTURE_TABLE pe_pictures
#include "suites/flipper/pictures.h"
