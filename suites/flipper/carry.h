/* Turns the cases of the pixel half into scenes, for a subject that has only flipper.scene. The
 * scenes lean on as little as they can: flat vertex colours, nearest texels and RGB8. */
#ifndef SUITES_FLIPPER_CARRY_H
#define SUITES_FLIPPER_CARRY_H

#include <assay/flipper_sampler.h>

#include "suites/flipper/builder.h"
#include "suites/flipper/pixels.h"

enum { CARRIED_COLOUR, CARRIED_DEPTH }; /* the scene's outputs */

/* Returns NULL if the picture is empty or too large. Depths reach the EFB as they are given. */
gx *carry_begin(uint32_t width, uint32_t height, arena *memory);
void carry_writes(gx *g, const uint32_t *writes, size_t count);

/* One pixel's values, drawn as a small triangle of its own. */
typedef struct {
    uint32_t colours[2], depth;
    assay_flipper_lookup at[COORDINATES];
} dot;

/* Fills in a dot that starts as zeros. Returns false if there is none at x, y. */
typedef bool dot_maker(const void *context, uint32_t x, uint32_t y, dot *made);

typedef struct {
    uint32_t width, height;
    dot_maker *make;
    const void *context;
    uint32_t texture_width, texture_height; /* what every coordinate is scaled to */
} dots;

/* Draws them `left` pixels to the right. */
void carry_dots(gx *g, const dots *all, uint32_t left);

/* Gives a map these texels as RGBA8, repeating. */
void carry_texture(gx *g, unsigned map, const uint32_t *texels, uint32_t width, uint32_t height);

/* Draws colours and depths wherever `picked`, if it is given, is 0 or is not, as `where_set` says.
 * With `exact`, the depths come through a depth texture, which a console has shown to be exact. */
typedef struct {
    uint32_t width, height;
    list colours, depths;
    bool exact;
    const list *picked;
    bool where_set;
} layer;
void carry_layer(gx *g, const layer *of);

/* One stage that shows a map's colour, or its alpha as a grey. */
void carry_show_map(gx *g, unsigned map, bool alpha);
/* Draws map 0 at one texel to a pixel: its colour, and to the right of that its alpha. */
void carry_show_texture(gx *g, uint32_t width, uint32_t height);

/* Each returns 0 beyond the picture. */
uint32_t carried_at(const side *carried, unsigned output, uint32_t x, uint32_t y);
/* Joins a colour on the left with the alpha on its right. */
uint32_t carried_texel(const side *carried, uint32_t width, uint32_t x, uint32_t y);
list carried_texels(const side *carried, uint32_t width, uint32_t height, arena *memory);

/* A rasteriser's depth may be a step or two from a vertex's. Returns `meant` if `got` is that near
 * it, both being depths as pixels. */
uint32_t carried_depth(uint32_t got, uint32_t meant);

#endif
