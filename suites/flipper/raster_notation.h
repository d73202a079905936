/* flipper.raster: how its directed cases are written. */
#ifndef SUITES_FLIPPER_RASTER_NOTATION_H
#define SUITES_FLIPPER_RASTER_NOTATION_H

/* clang-format off */
/* A vertex in full; at whole pixels; at any place; with a coordinate; and with a depth. */
#define VERTEX(x, y, z, w, colour, s, t) " vertices=" x "," y "," z "," w ",0x" #colour "FF," s "," t
#define AT(x, y, colour) VERTEX(#x ".0", #y ".0", "0", "1.0", colour, "0", "0")
#define NEAR(x, y, colour) VERTEX(#x, #y, "0", "1.0", colour, "0", "0")
#define MAPS(x, y, w, s, t) VERTEX(#x ".0", #y ".0", "0", #w ".0", FFFFFF, #s ".0", #t ".0")
#define DEEP(x, y, z, colour) VERTEX(#x ".0", #y ".0", #z ".0", "1.0", colour, "0", "0")
#define TRIANGLE(x0, y0, x1, y1, x2, y2, colour) AT(x0, y0, colour) AT(x1, y1, colour) AT(x2, y2, colour)
#define BOX(x0, y0, x1, y1, colour) NEAR(x0, y0, colour) NEAR(x1, y0, colour) NEAR(x1, y1, colour) NEAR(x0, y1, colour)

#define AS_QUADS " primitive=0x80"
#define AS_STRIP " primitive=0x98"
#define AS_FAN " primitive=0xA0"
#define AS_LINES(sixths) " primitive=0xA8 writes=0x220006" #sixths
#define AS_LINE_STRIP(sixths) " primitive=0xB0 writes=0x220006" #sixths
#define AS_POINTS(sixths) " primitive=0xB8 writes=0x2200" #sixths "06"

/* Numbers are hexadecimal. The screen's 342 is 156. */
#define CULLS(bits) " writes=0x0000" #bits "010"
#define FLAT_SHADED " writes=0x00000110"
#define CHARTED(s, t) " writes=0x00000011,0x300000" #s ",0x310000" #t
#define SCISSORED(left, top, right, bottom) " writes=0x20" #left #top ",0x21" #right #bottom
#define OFFSET_BY(word) " writes=0x59" #word
/* clang-format on */

#endif
