#include "runner/probe/gx.h"

void fifo_bp(buffer *stream, uint32_t reg, uint32_t value)
{
    buffer_add(stream, &(uint8_t){GX_BP}, 1);
    add32(stream, reg << 24 | value);
}

void fifo_cp(buffer *stream, uint32_t reg, uint32_t value)
{
    buffer_add(stream, (uint8_t[]){GX_CP, (uint8_t)reg}, 2);
    add32(stream, value);
}

void fifo_xf(buffer *stream, uint32_t address, const uint32_t *words, uint32_t count)
{
    buffer_add(stream, &(uint8_t){GX_XF}, 1);
    add32(stream, (count - 1) << 16 | address);
    for (uint32_t i = 0; i < count; i++) add32(stream, words[i]);
}

void fifo_zero_state(buffer *stream)
{
    /* First and last. The gaps hold nothing, or set the clocks, or act when they are written. */
    static const uint32_t cp[][2] = {{0x30, 0x30}, {0x40, 0x40}, {0x50, 0x50}, {0x60, 0x60},
                                     {0x70, 0x77}, {0x80, 0x87}, {0x90, 0x97}, {0xA0, 0xBF}};
    static const uint32_t xf[][2] = {{0x0000, 0x00FF}, {0x0400, 0x045F}, {0x0500, 0x067F},
                                     {0x1005, 0x1005}, {0x1008, 0x1012}, {0x1018, 0x1026},
                                     {0x103F, 0x1047}, {0x1050, 0x1057}};
    static const uint32_t bp[][2] = {{0x00, 0x22}, {0x25, 0x44}, {0x49, 0x4B}, {0x4D, 0x51},
                                     {0x53, 0x54}, {0x59, 0x59}, {0x60, 0x62}, {0x64, 0x64},
                                     {0x80, 0x9B}, {0xA0, 0xBB}, {0xC0, 0xFD}};
    static const uint32_t zeros[16];
    for (size_t i = 0; i < COUNT_OF(cp); i++) {
        for (uint32_t reg = cp[i][0]; reg <= cp[i][1]; reg++) fifo_cp(stream, reg, 0);
    }
    for (size_t i = 0; i < COUNT_OF(xf); i++) {
        for (uint32_t at = xf[i][0]; at <= xf[i][1]; at += 16)
            fifo_xf(stream, at, zeros, MIN(xf[i][1] + 1 - at, 16));
    }
    for (size_t i = 0; i < COUNT_OF(bp); i++) {
        for (uint32_t reg = bp[i][0]; reg <= bp[i][1]; reg++) fifo_bp(stream, reg, 0);
    }
    for (uint32_t reg = 0xE0; reg < 0xE8; reg++) fifo_bp(stream, reg, 1 << 23); /* the konsts */
    fifo_bp(stream, 0x66, 0x1000); /* both halves of the texture cache */
    fifo_bp(stream, 0x66, 0x1100);
    buffer_add(stream, &(uint8_t){GX_FORGET_VERTICES}, 1);
}

static void xf_singles(buffer *stream, uint32_t address, const float *values, uint32_t count)
{
    uint32_t words[12];
    fifo_xf(stream, address, memcpy(words, values, count * sizeof *words), count);
}

static void flat_geometry(buffer *stream)
{
    static const uint32_t cp[][2] = {
        {0x30, 0},          {0x40, 0},          {0x50, 0x200}, {0x60, 0}, /* a direct position */
        {0x70, 0x40000006}, {0x80, 0x80000000}, {0x90, 0}};               /* of two s16 */
    static const uint32_t xf[][2] = {{0x1005, 0}, {0x1008, 0}, {0x1009, 1}, {0x100C, 0},
                                     {0x100E, 0}, {0x1010, 0}, {0x1012, 0}, {0x1018, 0},
                                     {0x1019, 0}, {0x103F, 0}};
    const float half_width = EFB_WIDTH / 2.0F, half_height = EFB_HEIGHT / 2.0F, far = 16777215;
    const float projection[] = {1 / half_width, -1, -1 / half_height, 1, -1, -0.5F};
    uint32_t words[7] = {[6] = 1}; /* orthographic */
    for (size_t i = 0; i < COUNT_OF(cp); i++) fifo_cp(stream, cp[i][0], cp[i][1]);
    for (size_t i = 0; i < COUNT_OF(xf); i++) fifo_xf(stream, xf[i][0], &xf[i][1], 1);
    xf_singles(stream, 0, (float[]){1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0}, 12);
    xf_singles(stream, 0x101A,
               (float[]){half_width, -half_height, far, half_width + SCREEN_OFFSET,
                         half_height + SCREEN_OFFSET, far},
               6);
    fifo_xf(stream, 0x1020, memcpy(words, projection, sizeof projection), 7);
}

void fifo_flat_state(buffer *stream)
{
    static const uint32_t bp[][2] = {
        {0xFE, 0xFFFFFF}, /* the write mask */
        {0x00, 0x10},     /* one stage, one colour channel */
        {0x01, 0x666666}, /* all samples at the pixel's centre */
        {0x02, 0x666666},
        {0x03, 0x666666},
        {0x04, 0x666666},
        {0x20, SCREEN_OFFSET << 12 | SCREEN_OFFSET}, /* the scissor */
        {0x21, (SCREEN_OFFSET + EFB_WIDTH - 1) << 12 | (SCREEN_OFFSET + EFB_HEIGHT - 1)},
        {0x59, SCREEN_OFFSET / 2 << 10 | SCREEN_OFFSET / 2},
        {0x40, 0},        /* no depth test */
        {0x41, 0x18},     /* write colour and alpha */
        {0x42, 0},        /* no constant alpha */
        {0x43, 0},        /* RGB8 */
        {0x44, 3},        /* both fields */
        {0xF1, 0},        /* no fog */
        {0xF3, 0x3F0000}, /* the alpha test passes */
        {0xF5, 0},        /* no depth texture */
    };
    const uint32_t konst_0 = (0x0C << 4 | 0x1C << 9) * 0x401;
    flat_geometry(stream);
    for (size_t i = 0; i < COUNT_OF(bp); i++) fifo_bp(stream, bp[i][0], bp[i][1]);
    for (uint32_t i = 0; i < 16; i++) fifo_bp(stream, 0x10 + i, 0); /* direct stages */
    for (uint32_t i = 0; i < 8; i++) {
        fifo_bp(stream, 0x28 + i, 0);
        fifo_bp(stream, 0xF6 + i, konst_0 | (i & 1 ? 0xE : 4)); /* and no swaps */
    }
}

void fifo_quad(buffer *stream, uint32_t x, uint32_t y, uint32_t width, uint32_t height)
{
    buffer_add(stream, (uint8_t[]){GX_QUADS, 0, 4}, 3);
    add32(stream, x << 16 | y);
    add32(stream, (x + width) << 16 | y);
    add32(stream, (x + width) << 16 | (y + height));
    add32(stream, x << 16 | (y + height));
}

uint32_t fifo_draw(buffer *stream)
{
    const probe_answer got = probe_command(PROBE_DRAW, NULL, 0, stream->data, stream->length, 0);
    stream->length = 0;
    return got.status;
}

const uint8_t *fifo_peek(bool depth, uint32_t width, uint32_t count)
{
    return probe_command(PROBE_PEEK, (uint32_t[]){depth ? 0x400000 : 0, width}, 2, NULL, 0, count)
        .bytes;
}
