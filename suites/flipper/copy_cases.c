/* flipper.copy: directed cases, whose expected pixels follow from the rules' sentences, and the
 * gallery. Most copy one pixel; 0x52000063 does it to RGBA8, and 0x4D000002 is a stride that holds
 * it. */
#include "suites/flipper/art.h"
#include "suites/flipper/copy.h"

/* Stands the row of colours on end. */
static const char *column(side *in, unsigned variant, arena *memory)
{
    const assay_image row = image_of(in->list[COPY_IN_COLOUR]);
    (void)variant;
    memcpy(image_new(&in->list[COPY_IN_COLOUR], memory, 1, row.width), row.pixels,
           row.width * sizeof *row.pixels);
    return NULL;
}

/* Cuts it into two rows. */
static const char *two_rows(side *in, unsigned variant, arena *memory)
{
    const assay_image row = image_of(in->list[COPY_IN_COLOUR]);
    (void)variant;
    memcpy(image_new(&in->list[COPY_IN_COLOUR], memory, row.width / 2, 2), row.pixels,
           row.width * sizeof *row.pixels);
    return NULL;
}

/* In RGBA6 these four bytes come back as they are. */
#define AS(word) "pixel_format=1 colour=0x2055AAC3 writes=0x4D000002," #word
#define MIDDLE_ROW \
    "colour=0x400000FF,0x004000FF,0x000040FF writes=0x4D000002,0x49000400,0x53020008,0x54000600,"
#define CLEARING                                  \
    "pixel_format=1 colour=0,0 depth=0x111111FF " \
    "writes=0x4D000002,0x4F00FF41,0x50008200,0x51ABCDEF,"
#define THEN_BOTH "0x52000863,0x4A000001,0x52000063"

/* clang-format off */
const directed copy_directed[] = {
    {"RGB8 is copied with an alpha of 255", "colour=0x12345678 writes=0x4D000002,0x52000063", "image=0x123456FF"},
    {"RGBA6 is copied widened", "pixel_format=1 colour=0x037F80C0 writes=0x4D000002,0x52000063", "image=0x007D82C3"},
    {"the third pixel alone", "colour=1,2,0x11223344 writes=0x4D000002,0x49000002,0x52000063", "image=0x112233FF"},

    {"R4 keeps red's top four bits", AS(0x52000003), "image=0x22222222"},
    {"R8", AS(0x52000013), "image=0x20202020"},
    {"RA4", AS(0x52000023), "image=0x222222CC"},
    {"RA8", AS(0x52000033), "image=0x202020C3"},
    {"RGB565 keeps 4, 21 and 21", AS(0x52000043), "image=0x2155ADFF"},
    {"RGB5A3 with an alpha of 6", AS(0x52000053), "image=0x2255AADB"},
    {"RGB5A3 from RGB8 is opaque", "colour=0x2055AA00 writes=0x4D000002,0x52000053", "image=0x2152ADFF"},
    {"A8", AS(0x52000073), "image=0xC3C3C3C3"},
    {"R8 by its other code", AS(0x5200000B), "image=0x20202020"},
    {"G8", AS(0x5200001B), "image=0x55555555"},
    {"B8", AS(0x5200002B), "image=0xAAAAAAAA"},
    {"RG8", AS(0x5200003B), "image=0x20202055"},
    {"GB8", AS(0x5200004B), "image=0x555555AA"},

    {"8, 32 and 24 64ths of three rows", MIDDLE_ROW "0x52000060", "image=0x082018FF", column},
    {"clamped at the top", MIDDLE_ROW "0x52000061", "image=0x002818FF", column},
    {"clamped at the bottom", MIDDLE_ROW "0x52000062", "image=0x083800FF", column},
    {"63 64ths drop their fraction, and leave alpha", "pixel_format=1 colour=0xFF4104FF writes=0x4D000002,0x5303F000,0x54000000,0x52000063",
     "image=0xFB3F03FF"},
    {"189 64ths of 87, 173 and 174 are 256, 510 and 513", "colour=0x57ADAE00 writes=0x4D000002,0x53FFF000,0x5400003F,0x52000063",
     "image=0xFFFF01FF"},
    {"gamma 1.7 takes 1 and 128 to 10 and 170", "colour=0x0180FF00 writes=0x4D000002,0x520000E3", "image=0x0AAAFFFF"},
    {"gamma 2.2 takes 1 and 128 to 21 and 186", "colour=0x0180FF00 writes=0x4D000002,0x52000163", "image=0x15BAFFFF"},
    {"gamma code 3 is 2.2 too", "colour=0x01800000 writes=0x4D000002,0x520001E3", "image=0x15BA00FF"},
    {"black, white and red as YUV", "colour=0,0xFFFFFF00,0xFF000000 writes=0x4D000002,0x4A000002,0x52018063",
     "image=0x108080FF,0xEB8080FF,0x525AF0FF"},
    {"green's intensity is 144", "colour=0x00FF0000 writes=0x4D000002,0x52018013", "image=0x90909090"},
    {"bit 15 alone converts nothing", "colour=0xFF000000 writes=0x4D000002,0x52008063", "image=0xFF0000FF"},
    {"four pixels halve to their mean", "colour=0x04000100,0x08000100,0x0CFF0100,0x10FF0000 writes=0x4D000002,0x4A000401,0x52000263",
     "image=0x0A7F00FF", two_rows},
    {"a depth's bytes as red, green and blue", "colour=0 depth=0x123456FF writes=0x4D000002,0x43000003,0x52000063", "image=0x123456FF"},
    {"a depth's top byte", "colour=0 depth=0x123456FF writes=0x4D000002,0x43000003,0x52000013", "image=0x12121212"},
    {"red and black share three quarters of red's chroma", "colour=0xFF000000,0 writes=0x4D000002,0x4A000001,0x52004003",
     "image=0x5263D4FF,0x1063D4FF"},
    {"one line, whatever the vertical scale", "colour=0,0 writes=0x4D000002,0x4E000080,0x4A000001,0x52004403", "image=0x108080FF,0x108080FF"},

    {"a copy that clears has the old pixel", CLEARING "0x52000863", "image=0"},
    {"the next copy has the clear colour, in the rectangle only", CLEARING THEN_BOTH, "image=0x418200FF,0"},
    {"and the clear depth", CLEARING "0x52000863,0x43000003,0x4A000001,0x52000063", "image=0xABCDEFFF,0x111111FF"},
    {"the clear spares a masked alpha", CLEARING "0x41000008," THEN_BOTH, "image=0x41820000,0"},
    {"the clear spares a masked colour", CLEARING "0x41000010," THEN_BOTH, "image=0xFF,0"},
    {NULL}};
/* clang-format on */

typedef struct {
    artist *colour;
    copy_order last;
    uint32_t writes[4];  /* before any copy */
    copy_order first[2]; /* those that clear, before the last */
    artist *depth;
    bool has_alpha, shows_depth;
} recipe;

static void build(side *in, const recipe *r, arena *memory)
{
    in->field[COPY_IN_PIXEL_FORMAT] = r->has_alpha;
    in->list[COPY_IN_COLOUR] = art_image(r->colour, memory);
    in->list[COPY_IN_DEPTH] = art_image(r->depth, memory);
    add_writes(&in->list[COPY_IN_WRITES], r->writes, COUNT_OF(r->writes), memory);
    for (size_t i = 0; i < COUNT_OF(r->first) && r->first[i].how; i++)
        copy_add(in, r->first[i], memory);
    if (r->shows_depth)
        ADD_WRITES(&in->list[COPY_IN_WRITES], memory, BP_WORD(BP_PIXEL_FORMAT, EFB_DEPTH));
    copy_add(in, r->last, memory);
}

#define TO(format) (HOW_CLAMPED | HOW_FORMAT(COPY_AS_##format))
#define PLAIN TO(RGBA8)
#define DISPLAY (HOW_CLAMPED | HOW_DISPLAY)
#define TAPS(a, b, c, d, e, f, g)                                    \
    BP_WORD(BP_COPY_FILTER, (a) | (b) << 6 | (c) << 12 | (d) << 18), \
        BP_WORD(BP_COPY_FILTER + 1, (e) | (f) << 6 | (g) << 12)
#define CLEAR_TO(rgb) BP_WORD(BP_CLEAR, 0xFF00 | (rgb) >> 16), BP_WORD(BP_CLEAR + 1, (rgb)&0xFFFF)
#define DEPTHS(art) .depth = (art), .shows_depth = true

#define PICTURE_LIST "suites/flipper/copy_pictures.inc"
#define PICTURE_TABLE copy_pictures
#include "suites/flipper/pictures.h"
