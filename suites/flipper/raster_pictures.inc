/* flipper.raster's pictures, of 64 x 48 pixels: PICTURE(name, inputs, pattern, probes, caption).
 * A pattern adds vertices in code. Probes are pixels worked out by hand, as X,Y=RRGGBB, to which the
 * tests hold the model. */

#define FOUR_COLOURS(x0, y0, x1, y1, x2, y2, x3, y3) AT(x0, y0, F04030) AT(x1, y1, F0D020) AT(x2, y2, 20C060) AT(x3, y3, 3060F0)
#define ZIGZAG AT(4, 40, F04030) AT(10, 8, F0D020) AT(22, 40, 20C060) AT(32, 8, 3060F0) AT(42, 40, C040E0) AT(54, 8, 20D0E0) AT(60, 40, FFFFFF)
#define BOTH_WAYS TRIANGLE(16, 6, 30, 42, 2, 42, 20C060) TRIANGLE(48, 6, 34, 42, 62, 42, F04030)
#define SHEET AS_QUADS MAPS(0, 0, 1, 0, 0) MAPS(64, 0, 1, 1, 0) MAPS(64, 48, 1, 1, 1) MAPS(0, 48, 1, 0, 1)
#define CHART CHARTED(1F, 1F)

/* Triangles. */
PICTURE("one triangle", TRIANGLE(32, 4, 60, 44, 4, 44, F08020), NULL, "32,30=F08020 32,43=F08020 32,44=000000 4,4=000000",
        "An orange triangle, whose last row is row 43.")
PICTURE("four corners", TRIANGLE(0, 0, 24, 0, 0, 18, F04030) TRIANGLE(64, 0, 64, 18, 40, 0, F0D020) TRIANGLE(64, 48, 40, 48, 64, 30, 20C060) TRIANGLE(0, 48, 0, 30, 24, 48, 3060F0), NULL,
        "0,0=F04030 63,0=F0D020 63,47=20C060 0,47=3060F0 32,24=000000", "Red, yellow, green and blue from the top left, each filling its corner pixel.")
PICTURE("a shared diagonal", TRIANGLE(12, 4, 52, 4, 52, 44, F04030) TRIANGLE(12, 4, 52, 44, 12, 44, 3060F0), NULL, "28,20=F04030 27,20=3060F0 28,21=3060F0",
        "The diagonal runs through the samples. They go to red, whose left edge it is, and none is left black.")
PICTURE("later covers earlier", TRIANGLE(4, 4, 44, 10, 14, 42, F04030) TRIANGLE(60, 6, 44, 44, 16, 16, 20C060) TRIANGLE(32, 18, 56, 46, 8, 46, 3060F0), NULL,
        "8,8=F04030 24,18=20C060 32,26=3060F0", "Green lies over red, and blue over both.")
PICTURE("larger than the picture", TRIANGLE(-200, -100, 300, -90, 20, 44, 20A0B0), NULL, "0,0=20A0B0 63,0=20A0B0 20,42=20A0B0 20,45=000000",
        "Only the lowest corner of a huge triangle shows.")
PICTURE("triangles with no area", TRIANGLE(4, 4, 32, 24, 60, 44, FFFFFF) TRIANGLE(4, 40, 60, 40, 30, 40, FFFFFF) TRIANGLE(44, 4, 60, 4, 60, 20, F0D020), NULL,
        "32,24=000000 30,40=000000 58,6=F0D020", "Only the yellow one is drawn; two white ones whose corners are in line leave nothing.")
PICTURE("two vertices left over", TRIANGLE(4, 4, 34, 4, 4, 34, C040E0) AT(60, 44, FFFFFF) AT(60, 10, FFFFFF), NULL, "8,8=C040E0 50,30=000000",
        "One violet triangle. The two vertices after it draw nothing.")
PICTURE("thin rays", "", rays, "32,24=000000 52,24=FF4040", "Twenty-four slivers point at the centre, and break into single pixels as they narrow.")

/* The sample point. */
PICTURE("left edges around 7/12", AS_QUADS BOX(20.5, 2.0, 44.0, 12.0, F04030) BOX(20.5625, 13.0, 44.0, 23.0, F0D020) BOX(20.625, 25.0, 44.0, 35.0, 20C060) BOX(20.75, 36.0, 44.0, 46.0, 3060F0), NULL,
        "20,5=F04030 20,18=F0D020 20,30=000000 21,30=20C060", "Red and yellow start a column before green and blue. Sampling at the centre would move yellow.")
PICTURE("right edges around 7/12", AS_QUADS BOX(20.0, 2.0, 43.25, 12.0, F04030) BOX(20.0, 13.0, 43.5625, 23.0, F0D020) BOX(20.0, 25.0, 43.625, 35.0, 20C060) BOX(20.0, 36.0, 43.75, 46.0, 3060F0), NULL,
        "43,5=000000 43,18=000000 43,30=20C060 43,40=3060F0", "Green and blue end a column after red and yellow.")
PICTURE("hairlines", AS_QUADS BOX(10.5625, 4.0, 10.625, 44.0, 20C060) BOX(20.4375, 4.0, 20.53125, 44.0, F04030) BOX(30.53125, 4.0, 30.75, 44.0, 20C060) BOX(40.625, 4.0, 41.5625, 44.0, F04030) BOX(50.5625, 4.0, 50.625, 44.0, 20C060), NULL,
        "10,9=20C060 20,9=000000 30,9=20C060 40,9=000000 41,9=000000", "Three green strips span a sample. Two red ones span only a pixel's centre, and must not show.")
PICTURE("a vernier", AS_QUADS, vernier, "30,1=40FFFF 30,28=40FFFF 30,31=000000 31,31=FF4040", "Each bar starts a sixteenth of a pixel after the one above. The step comes after the tenth.")

/* Quads. */
PICTURE("a plain quad", AS_QUADS BOX(8.0, 6.0, 56.0, 42.0, 20A0B0), NULL, "8,6=20A0B0 55,41=20A0B0 56,41=000000 55,42=000000 7,6=000000", "Exactly 48 x 36 pixels, with no seam along its diagonal.")
PICTURE("a quad's diagonal", AS_QUADS AT(12, 4, FFFFFF) AT(52, 4, 000080) AT(52, 44, FFFFFF) AT(12, 44, 000080), NULL, "40,20=B2B2D8", "The white ridge runs from the top left, where the first vertex is, to the third.")
PICTURE("a diamond", AS_QUADS FOUR_COLOURS(32, 2, 60, 24, 32, 46, 4, 24), NULL, "4,4=000000 60,44=000000", "Red at the top, then yellow, green and blue clockwise.")
PICTURE("a dart", AS_QUADS AT(32, 4, F0D020) AT(58, 44, F0D020) AT(32, 28, F0D020) AT(6, 44, F0D020), NULL, "32,20=F0D020 32,36=000000", "The notch stays open, because the split goes through it.")
PICTURE("a chequered floor of quads", AS_QUADS, tiles, "2,2=F0E0C0 10,2=305080 10,10=F0E0C0", "Forty-eight squares meet with no gap and no overlap.")

/* Strips and fans. */
PICTURE("a strip", AS_STRIP ZIGZAG, NULL, "2,10=000000 32,44=000000", "Five triangles make one band, and colours run on across their edges.")
PICTURE("a ribbon", AS_STRIP, ribbon, "32,2=000000 32,46=000000", "A waving band of forty triangles, with no gaps.")
PICTURE("a ring", AS_STRIP, ring, "32,24=000000 0,0=000000", "The strip closes on itself, and the hole stays black.")
PICTURE("a fan", AS_FAN AT(32, 44, FFFFFF) AT(2, 36, F04030) AT(10, 14, F0D020) AT(32, 4, 20C060) AT(54, 14, 20D0E0) AT(62, 36, 3060F0), NULL, "2,4=000000 4,46=000000", "Four triangles share the white vertex at the foot.")
PICTURE("a colour wheel", AS_FAN, wheel, "0,0=000000 63,47=000000", "Twenty-four triangles around a white centre, with no spokes between them.")
PICTURE("a star", AS_FAN, star, "32,24=F0D020 32,8=F0D020 32,42=000000", "A fan need not be convex: five points, one of them straight up.")

/* Colour interpolation. */
PICTURE("red, green and blue", AT(2, 2, FF0000) AT(62, 2, 00FF00) AT(2, 46, 0000FF), NULL, "31,2=7D7D03 60,44=000000", "Each corner has one pure colour, and they mix evenly.")
PICTURE("a grey ramp", AT(0, 0, 000000) AT(64, 0, FFFFFF) AT(0, 48, 000000) AT(64, 0, FFFFFF) AT(64, 48, FFFFFF) AT(0, 48, 000000), NULL, "0,20=020202 32,20=818181 63,20=FDFDFD", "Every column is one grey, across both triangles.")
PICTURE("a slow ramp", AT(0, 0, 606060) AT(64, 0, 606060) AT(0, 48, 686C70) AT(64, 0, 606060) AT(64, 48, 686C70) AT(0, 48, 686C70), NULL, "9,0=606060 9,24=646668 9,47=676B6F", "Faint level bands. Values are truncated, so the foot never reaches its vertices' colour.")
PICTURE("a steep ramp", AT(30, 2, FF0000) AT(35, 2, 00FFFF) AT(30, 46, FF0000) AT(35, 2, 00FFFF) AT(35, 46, 00FFFF) AT(30, 46, FF0000), NULL, "30,20=E11D1D 34,20=15E9E9", "Five columns from red to cyan. The first is already 7/60 of the way.")

/* Depth. */
PICTURE("a sloping depth", DEEP(4, 4, 0, F04030) DEEP(60, 4, 16777215, 3060F0) DEEP(4, 44, 8388608, 20C060), NULL, "58,42=000000", "Depth runs from 0 at the red corner to its greatest at the blue one.")
PICTURE("depth is not tested", DEEP(4, 6, 1000, 20C060) DEEP(48, 6, 2000, 20C060) DEEP(4, 42, 1000, 20C060) DEEP(60, 42, 9000000, C040E0) DEEP(8, 30, 8000000, C040E0) DEEP(30, 2, 9000000, C040E0), NULL, "24,18=C040E0 8,10=20C060", "The far violet triangle covers the near green one, because it comes later.")

/* Culling. */
PICTURE("no culling", BOTH_WAYS, NULL, "16,30=20C060 48,30=F04030", "Green is clockwise and red anticlockwise. Both are drawn.")
PICTURE("cull mode 1", CULLS(4) BOTH_WAYS, NULL, "16,30=20C060 48,30=000000", "Only the clockwise green one is left.")
PICTURE("cull mode 2", CULLS(8) BOTH_WAYS, NULL, "16,30=000000 48,30=F04030", "Only the anticlockwise red one is left.")
PICTURE("cull mode 3", CULLS(C) BOTH_WAYS, NULL, "16,30=000000 48,30=000000", "Nothing at all.")
PICTURE("a culled strip keeps every triangle", CULLS(4) AS_STRIP AT(4, 40, 20D0E0) AT(10, 8, 20D0E0) AT(22, 40, 20D0E0) AT(32, 8, 20D0E0) AT(42, 40, 20D0E0) AT(54, 8, 20D0E0), NULL, "12,30=20D0E0 21,16=20D0E0 32,30=20D0E0 42,16=20D0E0", "A solid band. If every other triangle is missing, the strip's winding is not turned back.")
PICTURE("a twisted quad, culled", CULLS(4) AS_QUADS AT(8, 6, F0D020) AT(56, 6, F0D020) AT(8, 42, F0D020) AT(56, 42, F0D020), NULL, "32,10=F0D020 32,38=000000", "Its two triangles are wound oppositely, and only the first stays.")

/* The scissor. */
PICTURE("a window", SCISSORED(166, 162, 185, 179) CHART SHEET, NULL, "16,12=404000 47,35=B8B800 15,12=000000 48,35=000000 47,36=000000", "Exactly 32 x 24 pixels of the chart, from (16, 12).")
PICTURE("half a wheel", SCISSORED(156, 156, 175, 365) AS_FAN, wheel, "32,24=000000 40,24=000000", "The wheel stops after column 31.")
PICTURE("one row", SCISSORED(156, 16E, 3D5, 16E) AS_QUADS BOX(0.0, 0.0, 64.0, 48.0, F0D020), NULL, "9,24=F0D020 9,23=000000 9,25=000000", "Top and bottom are both 24, and that row is drawn.")
PICTURE("one column", SCISSORED(176, 156, 176, 365) AS_QUADS BOX(0.0, 0.0, 64.0, 48.0, 20D0E0), NULL, "32,9=20D0E0 31,9=000000 33,9=000000", "Left and right are both 32, and that column is drawn.")
PICTURE("a scissor cuts points", SCISSORED(162, 160, 189, 17B) AS_POINTS(60) AT(12, 10, F04030) AT(52, 10, F0D020) AT(52, 38, 20C060) AT(12, 38, 3060F0), NULL, "12,10=F04030 11,10=000000 51,37=20C060 52,37=000000", "A quarter of each large point is left.")
PICTURE("a scissor cuts lines", SCISSORED(166, 15E, 185, 17D) AS_LINES(0C), spokes, "4,24=000000 60,24=000000", "The spokes end on a square.")

/* Its offset. */
PICTURE("moved up and left", OFFSET_BY(02C4B3) TRIANGLE(32, 14, 60, 44, 20, 44, F08020), NULL, "16,20=F08020 16,31=F08020 16,32=000000", "An offset 8 and 6 higher moves the triangle 16 left and 12 up.")
PICTURE("moved down and right", OFFSET_BY(0294A3) AS_QUADS BOX(-30.0, -30.0, 30.0, 20.0, 20A0B0), NULL, "16,12=20A0B0 15,12=000000 16,11=000000 45,31=20A0B0 46,31=000000", "The scissor moves with the picture, so the top and the left stay black.")
PICTURE("1024 pixels to the right", SCISSORED(000, 156, 7FF, 365) TRIANGLE(1056, 4, 1084, 44, 1028, 44, C040E0), NULL, "32,30=C040E0 4,4=000000", "A triangle far off to the right lands in the picture.")
PICTURE("two places, one picture", SCISSORED(000, 000, 7FF, 7FF) TRIANGLE(4, 4, 40, 4, 4, 40, F04030) TRIANGLE(60, 1068, 14, 1068, 60, 1030, 3060F0), NULL, "8,8=F04030 56,40=3060F0", "The blue triangle is 1024 rows further down the screen.")

/* Lines. */
PICTURE("thin spokes", AS_LINES(06), spokes, "32,24=000000 48,24=FF4040", "Sixteen unbroken lines of one pixel.")
PICTURE("thick spokes", AS_LINES(12), spokes, "32,24=000000 48,23=FF4040 48,25=FF4040", "Three pixels across their minor axis, so the diagonals look thinner.")
PICTURE("a wide line's ends", AS_LINES(48) AT(8, 12, F0D020) AT(56, 36, F0D020), NULL, "8,7=F0D020 8,17=F0D020 7,12=000000 8,5=000000", "Twelve pixels tall, and cut off upright at both ends.")
PICTURE("a steep wide line", AS_LINES(48) AT(24, 4, 20D0E0) AT(40, 44, 20D0E0), NULL, "19,4=20D0E0 29,4=20D0E0 24,3=000000", "Twelve pixels wide, and cut off level.")
PICTURE("a line strip", AS_LINE_STRIP(0C) ZIGZAG, NULL, "32,40=000000 22,10=000000", "Six joined lines, whose colours change along them.")
PICTURE("separate lines", AS_LINES(0C) ZIGZAG, NULL, "16,24=000000 57,24=000000", "The same vertices make three lines, and the last is left over.")
PICTURE("a spiral", AS_LINE_STRIP(06), spiral, "0,0=000000", "One line strip of three turns.")
PICTURE("lines are not culled", CULLS(C) AS_LINES(12) AT(8, 10, 20C060) AT(56, 10, 20C060) AT(56, 38, F04030) AT(8, 38, F04030), NULL, "32,10=20C060 32,38=F04030", "Both are drawn, although the mode culls everything.")

/* Points. */
PICTURE("single pixels", AS_POINTS(06), spiral, "0,0=000000", "A spiral of dots, one pixel each.")
PICTURE("small squares", AS_POINTS(12), spiral, "0,0=000000", "The same spiral in squares of three pixels.")
PICTURE("large points", AS_POINTS(78) AT(18, 16, F04030) AT(32, 24, 20C060) AT(46, 32, 3060F0), NULL, "8,6=F04030 7,6=000000 22,14=20C060 55,41=3060F0 56,41=000000", "Three squares of 20 pixels, each over the last.")
PICTURE("the largest point", AS_POINTS(FF) AT(32, 24, C040E0), NULL, "11,3=C040E0 10,3=000000 52,44=C040E0 53,44=000000", "255 sixths are 42.5 pixels.")
PICTURE("a point has one texel", CHART AS_POINTS(78) VERTEX("20.0", "24.0", "0", "1.0", FFFFFF, "0.3", "0.8") VERTEX("44.0", "24.0", "0", "1.0", FFFFFF, "0.8", "0.4"), NULL, "12,16=48C800 28,32=48C800 44,24=C860FF", "With no offset, each square is one colour of the chart.")
PICTURE("a point as a sprite", CHART " primitive=0xB8 writes=0x2228C006,0x3008001F" MAPS(32, 24, 1, 0, 0), NULL, "16,8=000000 47,39=F8F800 21,8=2800FF", "An offset of 1 spreads the whole chart over the point.")

/* Flat shading. */
PICTURE("a flat strip", FLAT_SHADED AS_STRIP ZIGZAG, NULL, "12,30=20C060 21,16=3060F0 32,30=C040E0", "Each triangle has the colour of the vertex that completes it.")
PICTURE("a flat wheel", FLAT_SHADED AS_FAN, wheel, "0,0=000000", "Twenty-four plain wedges, and no white at the centre.")
PICTURE("a flat quad", FLAT_SHADED AS_QUADS FOUR_COLOURS(32, 2, 60, 24, 32, 46, 4, 24), NULL, "20,24=3060F0 44,24=3060F0", "Both halves are the blue of the fourth vertex.")
PICTURE("a flat ribbon", FLAT_SHADED AS_STRIP, ribbon, "32,2=000000", "The band shows its triangles.")

/* Texture coordinates. */
PICTURE("the chart", CHART SHEET, NULL, "0,0=000000 9,0=2000FF 63,47=F8F800", "Eight checks each way; red grows to the right and green downward.")
PICTURE("half the scale", CHARTED(0F, 0F) SHEET, NULL, "17,0=2000FF 63,47=787800", "The same coordinates reach only four checks each way.")
PICTURE("a scale for each axis", CHARTED(3F, 07) SHEET, NULL, "5,0=2800FF 63,47=F83800", "The chart twice across, and two checks down.")
PICTURE("negative coordinates", CHART AS_QUADS MAPS(0, 0, 1, -1, -1) MAPS(64, 0, 1, 1, -1) MAPS(64, 48, 1, 1, 1) MAPS(0, 48, 1, -1, 1), NULL, "31,23=F8F800 32,24=000000", "Four whole charts meet in the middle, with no doubled row or column.")
PICTURE("a turned chart", CHART AS_QUADS MAPS(28, 0, 1, 0, 0) MAPS(58, 18, 1, 1, 0) MAPS(36, 48, 1, 1, 1) MAPS(6, 30, 1, 0, 1), NULL, "2,2=000000 62,46=000000", "The checks stay straight and even across the diagonal.")
PICTURE("a trapezium with no perspective", CHART AS_QUADS MAPS(22, 4, 1, 0, 0) MAPS(42, 4, 1, 1, 0) MAPS(62, 44, 1, 1, 1) MAPS(2, 44, 1, 0, 1), NULL, "2,4=000000", "With every w the same, the checks bend at the diagonal, and rightly so.")

/* Perspective. */
PICTURE("a floor", CHART AS_QUADS MAPS(22, 4, 3, 0, 0) MAPS(42, 4, 3, 1, 0) MAPS(62, 44, 1, 1, 1) MAPS(2, 44, 1, 0, 1), NULL, "32,24=80C000", "The same trapezium with w = 3 at the top: straight checks that shrink with distance.")
PICTURE("a wall", CHART AS_QUADS MAPS(4, 0, 1, 0, 0) MAPS(60, 18, 4, 1, 0) MAPS(60, 30, 4, 1, 1) MAPS(4, 48, 1, 0, 1), NULL, "32,24=3080FF", "Halfway across the screen is only a fifth of the way along the wall.")
PICTURE("a tunnel", CHART AS_STRIP MAPS(0, 0, 1, 0, 0) MAPS(24, 18, 4, 0, 1) MAPS(64, 0, 1, 1, 0) MAPS(40, 18, 4, 1, 1) MAPS(64, 48, 1, 2, 0) MAPS(40, 30, 4, 2, 1) MAPS(0, 48, 1, 3, 0) MAPS(24, 30, 4, 3, 1) MAPS(0, 0, 1, 4, 0) MAPS(24, 18, 4, 4, 1), NULL, "32,24=000000", "Four walls whose checks meet at the corners.")
PICTURE("colours ignore perspective", AS_QUADS VERTEX("22.0", "4.0", "0", "3.0", 0000FF, "0", "0") VERTEX("42.0", "4.0", "0", "3.0", 0000FF, "0", "0") AT(62, 44, FF0000) AT(2, 44, FF0000), NULL, "32,24=83007B", "Blue turns to red evenly down the screen, though the top is three times as far.")
