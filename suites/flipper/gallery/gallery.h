/* What the scenes of the gallery share. */
#ifndef SUITES_FLIPPER_GALLERY_GALLERY_H
#define SUITES_FLIPPER_GALLERY_GALLERY_H

#include "suites/flipper/builder.h"
#include "suites/flipper/scene.h"

#define NIGHT 0x182030FFU
#define SKY 0x9CC4E8FFU
#define WHITE 0xFFFFFFFFU
#define SHADE 0x383840FFU
#define PICTURE(art) ((gx_image){art, .format = FORMAT_RGBA8, GX_SMOOTH, GX_TILED})

/* Names the variant that is being built. There is one name for each. */
#define NAMED(g, ...) ((g)->name = (const char *const[]){__VA_ARGS__}[(g)->variant])

typedef enum { BALL, RING, BOX, KNOT, VASE, SOLIDS } solid;
extern const char *const solid_names[SOLIDS];

/* A dark room, seen from the front and above, with light 0 at the upper left. */
void studio(gx *g);
/* At the origin, about 1 in radius, and turned to show its shape. */
void draw_solid(gx *g, solid which);
/* The three first solids in a row that runs back, lit in red, green and blue. */
void draw_trio(gx *g);
/* Sets a lit texture on map 0. */
void dress(gx *g, gx_image image);
/* A floor to the horizon under a pale sky. */
void plain_to_horizon(gx *g, gx_image image);
/* Fills the picture with a texture, behind all else. Leaves gx_flat's camera and GX_PASS. */
void backdrop(gx *g, artist *paint);

extern const directed gallery_light[], gallery_surfaces[], gallery_shapes[], gallery_effects[];

#endif
