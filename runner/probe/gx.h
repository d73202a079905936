/* Streams of GX commands for the probe. */
#ifndef RUNNER_PROBE_GX_H
#define RUNNER_PROBE_GX_H

#include "runner/probe/probe.h"

enum { GX_CP = 0x08, GX_XF = 0x10, GX_FORGET_VERTICES = 0x48, GX_BP = 0x61, GX_QUADS = 0x80 };
enum { EFB_WIDTH = 640, EFB_HEIGHT = 528, SCREEN_OFFSET = 342 };

void fifo_bp(buffer *stream, uint32_t reg, uint32_t value);
void fifo_cp(buffer *stream, uint32_t reg, uint32_t value);
void fifo_xf(buffer *stream, uint32_t address, const uint32_t *words, uint32_t count);
/* Sets every CP, XF and BP register to 0, and empties the caches. */
void fifo_zero_state(buffer *stream);
/* Sets all the state that flat quads need, whatever ran before: positions in pixels, RGB8, one
 * stage, and no texture, test, fog or blending. */
void fifo_flat_state(buffer *stream);
void fifo_quad(buffer *stream, uint32_t x, uint32_t y, uint32_t width, uint32_t height);

/* Draws the stream and empties it. Returns the status. */
uint32_t fifo_draw(buffer *stream);
/* Reads `count` pixels, in rows of `width` from the top left: 0xAARRGGBB, or depths. */
const uint8_t *fifo_peek(bool depth, uint32_t width, uint32_t count);

#endif
