/* Builds a flipper.scene case: a real GX stream that sets every register it depends on, and its
 * memory. The calls follow GX's own, and each writes its commands at once.
 *
 *     GX_SCENE(ball)
 *     {
 *         gx_clear(g, 0x202838FF);
 *         gx_camera(g, XYZ(0, 1, 4), XYZ(0, 0, 0), 40);
 *         gx_light(g, 0, XYZ(-3, 4, 4), 0xFFFFFFFF);
 *         gx_lit(g, 0xE06030FF, 0x202020FF, 1 << 0);
 *         gx_sphere(g, 24);
 *     }
 *     ... {"a lit ball", .build = ball, .caption = "The light comes from the upper left."}
 *
 * A scene starts with gx_flat's camera, gx_plain's white, GX_PASS, a depth test of <= with writes,
 * RGB8, and no culling, blending or fog. Colours are 0xRRGGBBAA and angles are in degrees. Only
 * operations that IEEE 754 defines exactly are used, so a scene is the same on every machine: call
 * gx_sin and gx_cos, not sinf. The codes (CC_, FORMAT_, LIT_, TEXGEN_ ...) are the models'. */
#ifndef SUITES_FLIPPER_BUILDER_H
#define SUITES_FLIPPER_BUILDER_H

#include "models/flipper/scene.h"
#include "suites/flipper/art.h"

typedef struct {
    float x, y, z;
} gx_vector;
#define XYZ(x, y, z) ((gx_vector){(float)(x), (float)(y), (float)(z)})

typedef struct {
    float row[3][4];
} gx_matrix;

typedef struct {
    arena *memory;
    unsigned variant; /* of a directed case */
    const char *name; /* the scene may name its variant */
    uint32_t width, height;

    /* A scene may set these. */
    float near, far; /* for the next gx_camera: 1 and 100 */
    gx_matrix model; /* see gx_place; loaded by the next draw, unless its vertices name matrices */
    /* How the next draws encode each attribute: direct F32 and RGBA8 at first. They send those that
     * XF reads, and those of `extra`, a bit for each VA_ number. With `format.matrices`, each
     * vertex names its own matrices. */
    cp_format format;
    uint32_t extra;
    unsigned table;     /* the VAT that they use */
    uint8_t own_scales; /* coordinates that are not to be scaled to the size of their map */
    float repeats;      /* meshes multiply their texture coordinates by this: 1 */

    buffer stream, blocks, list;
    bool listing;
    uint32_t next_address;
    gx_matrix view;
    flipper_cp cp;
    flipper_xf xf;
    flipper_bp bp;
    unsigned stage_count;
} gx;

gx *gx_begin(arena *memory, uint32_t width, uint32_t height);
/* Fills in a flipper.scene input, and ends the builder. */
void gx_finish(gx *g, side *in);

/* Defines `id`, a directed case's `build`. The body has `g`. */
#define GX_SIZED_SCENE(id, width, height)                            \
    static void id##_body(gx *g);                                    \
    static const char *id(side *in, unsigned variant, arena *memory) \
    {                                                                \
        gx *g = gx_begin(memory, width, height);                     \
        g->variant = variant;                                        \
        id##_body(g);                                                \
        gx_finish(g, in);                                            \
        return g->name;                                              \
    }                                                                \
    static void id##_body(gx *g)
#define GX_SCENE(id) GX_SIZED_SCENE(id, 128, 96)

/* builder.c: commands and memory. */

/* A builder that has written nothing, for bare streams. */
gx *gx_begin_bare(arena *memory);
/* The low `count` bytes of a value, big-endian. */
void gx_put(buffer *to, uint32_t value, unsigned count);
void gx_bytes(gx *g, uint32_t value, unsigned count);
void gx_load_cp(gx *g, uint32_t address, uint32_t value);
void gx_load_bp(gx *g, uint32_t address, uint32_t value);
/* Changes one field of a register, if it is not so already. */
void gx_bp_field(gx *g, uint32_t address, unsigned low, unsigned count, uint32_t value);
void gx_load_xf(gx *g, uint32_t address, uint32_t value);
void gx_xf_singles(gx *g, uint32_t address, const float *values, unsigned count);
/* The same through memory, and array 12 + `array`. */
void gx_xf_indexed(gx *g, unsigned array, uint32_t address, const float *values, unsigned count);
/* Each returns an address. Reserved memory is not given to the subject; it is for copies. */
uint32_t gx_store(gx *g, const void *bytes, size_t size);
uint32_t gx_reserve(gx *g, size_t size);

/* What comes between these two goes into a display list, and the builder takes it to have run:
 * call it next, and again wherever the state is the same. */
void gx_list_begin(gx *g);
ram_block gx_list_end(gx *g);
void gx_call(gx *g, ram_block called);

/* builder_space.c: matrices, cameras, lights and texgens. */

float gx_sin(float degrees);
float gx_cos(float degrees);
gx_vector gx_unit(gx_vector v);
gx_vector gx_cross(gx_vector a, gx_vector b);
gx_vector gx_from(gx_vector from, gx_vector to);
#define GX_IDENTITY ((gx_matrix){{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}}})
gx_matrix gx_product(gx_matrix after, gx_matrix before);
gx_matrix gx_moved(gx_vector by);
gx_matrix gx_scaled(gx_vector by);
gx_matrix gx_turned(char axis, float degrees); /* 'x', 'y' or 'z' */
gx_matrix gx_looking(gx_vector eye, gx_vector target);

/* Starts the model matrix afresh. The other two act on the object before what is already there. */
void gx_place(gx *g, gx_vector at);
void gx_turn(gx *g, char axis, float degrees);
void gx_scale(gx *g, gx_vector by);
/* Loads view x model, and its normal matrix, at a row from 0 to 27, for vertices to name. */
void gx_load_model(gx *g, unsigned row);

/* x and y are pixels from the viewport's top left, and z is depth from 0 to 1. */
void gx_flat(gx *g);
/* y is up. `degrees` is the angle from top to bottom, and `height` what an orthographic one sees.
 */
void gx_camera(gx *g, gx_vector eye, gx_vector target, float degrees);
void gx_orthographic(gx *g, gx_vector eye, gx_vector target, float height);
/* Leaves the scissor alone. Set the camera after it. */
void gx_viewport(gx *g, float x, float y, float width, float height);

/* Lights are placed in the world, so set the camera first. */
void gx_light(gx *g, unsigned k, gx_vector at, uint32_t colour);
/* For LIT_SPOT: narrows a light to a cone of this half angle; and dims it with distance. */
void gx_aim(gx *g, unsigned k, gx_vector target, float degrees);
void gx_falloff(gx *g, unsigned k, float k0, float k1, float k2);
/* For LIT_SPECULAR: a far light that lies in this direction. */
void gx_highlight(gx *g, unsigned k, gx_vector toward, float shininess, uint32_t colour);

/* Turns a channel on, with one control word for colour and alpha. */
void gx_channel(gx *g, unsigned channel, uint32_t control, uint32_t material, uint32_t ambient);
void gx_channel_count(gx *g, unsigned count);
/* Channel 0: one colour; the vertices' colours; or diffuse light from a set of lights, with their
 * cones and falloff, and the material's alpha. */
void gx_plain(gx *g, uint32_t colour);
void gx_vertex_colours(gx *g);
void gx_lit(gx *g, uint32_t material, uint32_t ambient, unsigned lights);

/* Turns coordinate k on. Its matrix has row 30 + 3k. */
void gx_texgen(gx *g, unsigned k, uint32_t texgen, gx_matrix matrix);
#define FROM_ROW(row) ((uint32_t)(row) << 7)
#define EMBOSS(source, light) (TEXGEN_EMBOSS | (source) << 12 | (light) << 15)
void gx_texgen_count(gx *g, unsigned count);
/* Turns the dual transform on; other coordinates get the identity. */
void gx_dual(gx *g, unsigned k, gx_matrix matrix, bool normalise);

/* builder_texture.c */

typedef struct {
    artist *paint; /* stretched to the size; or else: */
    uint32_t (*texel)(unsigned x, unsigned y, unsigned level);
    uint32_t format, palette_format; /* I4 is 0, so do give a format */
    uint32_t width, height;          /* 0 is 64 */
    unsigned levels;                 /* 0 is 1; `paint` is averaged for the rest */
    uint32_t wrap[2];
    bool magnify_linear, minify_linear, diagonal;
    uint32_t mip;
    float bias, least_lod, most_lod; /* in levels; a most_lod of 0 is no limit */
} gx_image;
#define GX_SMOOTH .magnify_linear = true, .minify_linear = true
#define GX_TILED .wrap = {WRAP_REPEAT, WRAP_REPEAT}

/* Encodes a texture, with a palette if it needs one, and gives it to a map. Returns its address. */
uint32_t gx_texture(gx *g, unsigned map, gx_image image);
/* Gives a map what is already in memory. */
void gx_map(gx *g, unsigned map, gx_image image, uint32_t address);

typedef struct {
    uint32_t x, y, width, height; /* a width of 0 is the whole picture */
    uint32_t format;              /* COPY_AS_; R4 is 0 */
    bool intensity, halves, depth, clears;
    uint32_t gamma, clear_colour;
    uint8_t filter[7]; /* all 0 is none */
} gx_copying;

/* Copies from the EFB, and gives the result to a map, sampled as `how` says. */
void gx_copy(gx *g, unsigned map, gx_copying copying, gx_image how);
/* Clears the picture's colour and depth, whatever the masks are. */
void gx_clear(gx *g, uint32_t colour);

/* builder_pixels.c: from set-up to the pixel engine. */

void gx_scissor(gx *g, int x, int y, int width, int height);
void gx_cull(gx *g, unsigned mode);
void gx_sizes(gx *g, unsigned line_sixths, unsigned point_sixths);

/* d + lerp(a, b, c), clamped, into PREV, unless these say otherwise. */
typedef struct {
    uint8_t input[4];
    uint8_t scale, bias, sub, unclamped, destination, konst;
} gx_lane;
typedef struct {
    gx_lane colour, alpha;
    bool textured;
    uint8_t map, coordinate, raster, texel_swap, raster_swap;
    indirect_command indirect;
} gx_step;
#define COLOUR_OF(d)                 \
    {                                \
        CC_ZERO, CC_ZERO, CC_ZERO, d \
    }
#define ALPHA_OF(d)                  \
    {                                \
        CA_ZERO, CA_ZERO, CA_ZERO, d \
    }

/* Adds a TEV stage. A coordinate that is not on yet is taken from the vertex's coordinate 0. */
void gx_stage(gx *g, gx_step step);
/* Starts the stages afresh, with none or with one on map 0. A second stage can add channel 1. */
typedef enum { GX_NO_STAGES, GX_PASS, GX_REPLACE, GX_MODULATE, GX_DECAL } gx_preset;
void gx_tev(gx *g, gx_preset preset);
void gx_add_highlights(gx *g);
void gx_register(gx *g, unsigned number, uint32_t colour);
void gx_konst(gx *g, unsigned number, uint32_t colour);
void gx_swap(gx *g, unsigned table, const char *order); /* such as "bgra" */
void gx_alpha_test(gx *g, tev_alpha_test test);

void gx_indirect_stage(gx *g, unsigned k, indirect_stage stage);
/* Texels of offset for each step of S, T and U: {s, s, s, t, t, t}. Commands call it 1 + m. */
void gx_indirect_matrix(gx *g, unsigned m, const float entries[6]);
/* From `start` to `end` in front of the present camera; with gx_flat, they are depths. */
void gx_fog(gx *g, unsigned law, float start, float end, uint32_t colour);
void gx_depth_texture(gx *g, depth_texture how);

void gx_depth(gx *g, bool tests, unsigned function, bool writes);
void gx_early_depth(gx *g, bool early);
/* Each of these four ends the other three. */
void gx_opaque(gx *g);
void gx_blend(gx *g, unsigned source_factor, unsigned stored_factor);
void gx_subtract(gx *g);
void gx_logic(gx *g, unsigned op);
void gx_masks(gx *g, bool colour, bool alpha);
void gx_dither(gx *g, bool on);
void gx_constant_alpha(gx *g, bool on, uint8_t alpha);
void gx_pixel_format(gx *g, unsigned format); /* before the first clear */

/* builder_vertex.c */

/* Sets the VCD and a VAT, and sends vertices in just that format. */
void gx_primitive_as(gx *g, unsigned primitive, const cp_format *format, const cp_vertex *vertices,
                     unsigned count);
void gx_primitive(gx *g, unsigned primitive, const cp_vertex *vertices, unsigned count);
#define GX_PRIMITIVE(g, primitive, ...)                          \
    gx_primitive(g, primitive, (const cp_vertex[]){__VA_ARGS__}, \
                 sizeof((const cp_vertex[]){__VA_ARGS__}) / sizeof(cp_vertex))
/* Faces +z, with this colour in both channels and these in every coordinate. */
cp_vertex gx_vertex(gx_vector at, uint32_t colour, float s, float t);

/* builder_mesh.c. Each has normals, binormals, texture coordinates, and colours that follow its
 * normals. Their outsides are clockwise, so CULL_ANTICLOCKWISE keeps them. */

/* A point of a surface, for u and v from 0 to 1; seen from outside, u runs right and v down. */
typedef gx_vector gx_shape(float u, float v, const void *context);
void gx_surface(gx *g, gx_shape *at, const void *context, unsigned columns, unsigned rows);

void gx_sphere(gx *g, unsigned columns);               /* of radius 1 */
void gx_torus(gx *g, float tube, unsigned columns);    /* of radius 1, around y */
void gx_cylinder(gx *g, unsigned columns);             /* of radius 1, from y = -1 to 1; open */
void gx_cube(gx *g);                                   /* from -1 to 1 */
void gx_floor(gx *g, float reach, unsigned divisions); /* at y = 0, from -reach to reach */
/* For gx_flat: white, with coordinates from 0 to `repeats`. */
void gx_rectangle(gx *g, float x, float y, float width, float height, float depth);

#endif
