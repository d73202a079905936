/* flipper.tev: directed cases. The expected pixels follow from the rules' sentences.
 *
 * The words are written out, so that they check the decoder too. In 0xC0mmABCD, the last four
 * digits are the colour inputs, and mm is destination << 6 | scale << 4 | clamp << 3 | sub << 2 |
 * bias. */
#include "suites/flipper/tev_gallery.h"

#define IMAGES " texel=0x10203040 raster=0x50607080"
#define TWO_STAGES "writes=0x00000411,"

/* Stage 0's alpha word, passing D alone. */
#define TEXEL_ALPHA "0xC108FFC0"
#define RASTER_ALPHA "0xC108FFD0"
#define KONST_ALPHA "0xC108FFE0"
#define NO_ALPHA "0xC108FFF0"

#define TESTED(word)                          \
    "writes=0xC008FFF8," TEXEL_ALPHA "," word \
    " texel=0x1020303F,0x10203040,0x10203080,0x10203081 raster=0,0,0,0"

#define ADDS_RASTER(colour, alpha) ",0x" #colour "08AFF0,0x" #alpha "08FFF0"

#define PICTURE_ROW(id, title, words) \
    {.name = (title), .build = tev_picture_##id, .caption = (words)},

/* clang-format off */
const directed tev_directed[TEV_DIRECTED] = {
    {"the texel passes", "writes=0xC008FFF8," TEXEL_ALPHA IMAGES, "image=0x10203040"},
    {"the raster colour passes", "writes=0xC008FFFA," RASTER_ALPHA IMAGES, "image=0x50607080"},
    {"the texel's alpha as a colour", "writes=0xC008FFF9," RASTER_ALPHA IMAGES, "image=0x40404080"},
    {"the raster's alpha as a colour", "writes=0xC008FFFB," TEXEL_ALPHA IMAGES, "image=0x80808040"},
    {"a half is 128", "writes=0xC008FFFD," NO_ALPHA IMAGES, "image=0x80808000"},
    {"one as A is 255", "writes=0xC008CFFF," NO_ALPHA IMAGES, "image=0xFFFFFF00"},
    {"one as D is 255", "writes=0xC000FFFC," NO_ALPHA IMAGES, "image=0xFFFFFF00"},
    {"C1 holds what was written", "writes=0xE4044011,0xE5022033,0xC008FFF4,0xC108FFA0" IMAGES,
     "image=0x11223344"},

    {"255 x 129, 128 x 256 and 64 x 64, in 256ths",
     "writes=0xC008F8AF," RASTER_ALPHA " texel=0xFF804000 raster=0x80FF40FF", "image=0x808010FF"},
    {"a subtracted half is 0, and more is -1",
     "writes=0xC004F8AF," NO_ALPHA " texel=0x02010300 raster=0x40804000", "image=0x00FFFF00"},
    {"(texel - 128) x 2", "writes=0xC01A8FFF," NO_ALPHA " texel=0x40A0FF00 raster=0", "image=0x0040FE00"},
    {"halving drops the odd bit", "writes=0xC0388FFF," NO_ALPHA " texel=0x0380FF00 raster=0",
     "image=0x01407F00"},
    {"1532, 1020 and 512 halve to 511, 510 and 256",
     TWO_STAGES "0xC0218FFF," NO_ALPHA ",0xC230FFF0,0xC308FFF0 texel=0xFF7F0000 raster=0",
     "image=0xFFFE0000"},
    {"-1, 300 and 256 as A read as 255, 44 and 0",
     "writes=0xE20007FF,0xE312C100,0xC0082FFF," NO_ALPHA IMAGES, "image=0xFF2C0000"},
    {"raster + texel", "writes=0xC0088FFA,0xC1089FD0" IMAGES, "image=0x6080A0C0"},
    {"128 + 0.75 is 129", "writes=0xC008F8AD," NO_ALPHA " texel=0x03030300 raster=0x4000FF00",
     "image=0x81808300"},
    {"an alpha of 0.75 is 1", "writes=0xC008FFFF,0xC108F2F0 texel=3 raster=0x40", "image=1"},
    {"an alpha of 200 - 100 is 100", "writes=0xC008FFFF,0xC10C9FD0 texel=100 raster=200", "image=100"},

    {"colour waits in C1 and alpha in C2",
     TWO_STAGES "0xC088FFF8,0xC1C8FFD0,0xC208FFF4,0xC308FFB0" IMAGES, "image=0x10203080"},
    {"a stage beyond the count does not run",
     "writes=0xC008FFF8," TEXEL_ALPHA ",0xC208FFFA,0xC308FFD0" IMAGES, "image=0x10203040"},
    {"fifteen more stages each add (1, 2, 3)",
     "writes=0x00003C11,0xC008FFF8," NO_ALPHA ADDS_RASTER(C2, C3) ADDS_RASTER(C4, C5)
     ADDS_RASTER(C6, C7) ADDS_RASTER(C8, C9) ADDS_RASTER(CA, CB) ADDS_RASTER(CC, CD)
     ADDS_RASTER(CE, CF) ADDS_RASTER(D0, D1) ADDS_RASTER(D2, D3) ADDS_RASTER(D4, D5)
     ADDS_RASTER(D6, D7) ADDS_RASTER(D8, D9) ADDS_RASTER(DA, DB) ADDS_RASTER(DC, DD)
     ADDS_RASTER(DE, DF) " texel=0x10203040 raster=0x01020300", "image=0x1F3E5D00"},
    {"colour reads the alpha that its stage replaces",
     TWO_STAGES "0xC008FFF8," TEXEL_ALPHA ",0xC208FFF1,0xC308FFD0" IMAGES, "image=0x40404080"},
    {"stage 0 reads a written PREV", "writes=0xE0044011,0xE1022033,0xC008FFF0,0xC108FF80" IMAGES,
     "image=0x11223344"},
    {"adding to C0 does not carry over to the next pixel",
     TWO_STAGES "0xE2000011,0xE3022033,0xC0488FF2," NO_ALPHA ",0xC208FFF2,0xC308FFF0"
     " texel=0x10203040,0x10203040 raster=0,0", "image=0x21426300,0x21426300"},
    {"the last stage writes to C0 and C1", "writes=0xC048FFF8,0xC188FFC0" IMAGES, "image=0x10203040"},

    {"konst selectors 1 and 7 are 223 and 32", "writes=0xF6000E14,0xC008FFFE," KONST_ALPHA IMAGES,
     "image=0xDFDFDF20"},
    {"colour selector 8 and alpha selector 12 are 0",
     "writes=0xE0844011,0xE1822033,0xF6001884,0xC008FFFE," KONST_ALPHA IMAGES, "image=0"},
    {"K2 as colour, and its green as alpha",
     "writes=0xE4844011,0xE5822033,0xF6002CE4,0xC008FFFE," KONST_ALPHA IMAGES, "image=0x11223322"},
    {"stage 1 has its own selectors, 2 and 5",
     TWO_STAGES "0xF6288004,0xC008FFFF," NO_ALPHA ",0xC208FFFE,0xC308FFE0" IMAGES, "image=0xBFBFBF60"},
    {"writing K1 leaves C0 alone",
     "writes=0xE2044011,0xE3022033,0xE2888055,0xE3866077,0xC008FFF2,0xC108FF90" IMAGES,
     "image=0x11223344"},
    {"a konst of 300 halves to 150", "writes=0xE080012C,0xF60000C4,0xC038FFFE," NO_ALPHA IMAGES,
     "image=0x96000000"},

    {"the texel through table 1, BARG", "writes=0xF800000E,0xF9000004,0xC008FFF8,0xC108FFC4" IMAGES,
     "image=0x30401020"},
    {"the raster colour through table 3, GGGG",
     "writes=0xFC000005,0xFD000005,0xC008FFFA,0xC108FFD3" IMAGES, "image=0x60606060"},

    {"red > red", "writes=0xC00B8ADF," NO_ALPHA " texel=0x81000000,0x80FFFF00 raster=0x80FFFF00,0x80000000",
     "image=0x80808000,0"},
    {"green outranks red in 16 bits", "writes=0xC01B8ADF," NO_ALPHA
     " texel=0x00020000,0x0201FF00,0xFF00FF00 raster=0xFF01FF00,0x0101FF00,0x00010000",
     "image=0x80808000,0x80808000,0"},
    {"24 bits are equal whatever alpha is",
     "writes=0xC02F8ADF," NO_ALPHA " texel=0x01020300,0x01020400 raster=0x010203FF,0x01020300",
     "image=0x80808000,0"},
    {"each channel is compared by itself",
     "writes=0xC03B8ADF,0xC13B9770 texel=0x51606F81 raster=0x50607080", "image=0x800000FF"},
    {"alpha compares the colour combiner's reds",
     "writes=0xC0088AFF,0xC10BFF70 texel=0x81000000,0x80000000 raster=0x80000000,0x80000000",
     "image=0x810000FF,0x80000000"},
    {"257 compares as 1", "writes=0xE2000101,0xC00B2ADF," NO_ALPHA " texel=0,0 raster=0x02000000,0",
     "image=0,0x80808000"},

    {"alpha > 128", TESTED("0xF33C0080"), "image=0,0,0,0x10203081"},
    {"never", TESTED("0xF3380000"), "image=0,0,0,0"},
    {"alpha >= 64 and alpha <= 128", TESTED("0xF31E8040"), "image=0,0x10203040,0x10203080,0"},
    {"alpha = 64 or alpha = 128", TESTED("0xF3528040"), "image=0,0x10203040,0x10203080,0"},
    {"alpha >= 64 xor alpha <= 128", TESTED("0xF39E8040"), "image=0x1020303F,0,0,0x10203081"},
    {"alpha < 64 xnor alpha != 128", TESTED("0xF3E98040"), "image=0x1020303F,0,0x10203080,0"},

    {"a mask lets one write change only D", "writes=0xC008FFF8,0xFE00000F,0xC0FF000A," RASTER_ALPHA IMAGES,
     "image=0x50607080"},

    TEV_GALLERY(PICTURE_ROW)
};
/* clang-format on */
