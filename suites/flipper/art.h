/* Textures and gradients for gallery pictures. They are made in integer arithmetic, so a case is
 * the same on every machine. */
#ifndef SUITES_FLIPPER_ART_H
#define SUITES_FLIPPER_ART_H

#include "vectors/case.h"

enum { ART_EDGE = 64 };

/* Returns 0xRRGGBBAA for x and y from 0 to ART_EDGE - 1. Alpha is 255 unless it is described. */
typedef uint32_t artist(int x, int y);

list art_image(artist *paint, arena *memory);

/* Textures. */
artist art_bricks;
artist art_wood;
artist art_sunset; /* a sun behind hills, over water */
artist art_wheel;  /* a colour wheel on grey */
artist art_clouds; /* grey noise, also in alpha */
artist art_flower; /* alpha fades out at the petals' edges */
artist art_planet; /* seas and land; alpha is 255 on the seas */
artist art_plane;  /* x in red and y in green */

/* Raster colours. */
artist art_corners; /* a colour in each corner */
artist art_lamps;   /* three coloured pools of light */
artist art_ball;    /* a sphere's diffuse light on black, with its highlight in alpha */
artist art_ramp;    /* black to white from the left, also in alpha */
artist art_glow;    /* white in the middle to black at the corners, also in alpha */
artist art_sky;     /* deep blue down to pale */

#endif
