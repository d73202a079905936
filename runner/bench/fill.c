/* fill STAGES TEXTURED QUADS: draws so many quads of 640 x 528 through flipper.scene's model. Each
 * stage mixes the last one's result with the raster colour, or with a bilinear RGBA8 texel. */
#include <stdlib.h>

#include "suites/flipper/builder.h"
#include "suites/flipper/scene.h"

int main(int count, char **words)
{
    if (count != 4) return 2;
    const unsigned long stages = strtoul(words[1], NULL, 10), quads = strtoul(words[3], NULL, 10);
    const bool textured = *words[2] == '1';
    arena memory = {0};
    uint64_t size[2];
    side in = {size}, out = {0};
    gx *g = gx_begin(&memory, EFB_WIDTH, EFB_HEIGHT);
    gx_depth(g, false, TEST_NEVER, false);
    gx_plain(g, 0x4080C0FF);
    gx_register(g, TEV_C0, 0x20903020);
    gx_konst(g, 0, 0x608A2086);
    gx_texture(g, 0, (gx_image){art_bricks, .format = FORMAT_RGBA8, GX_TILED, GX_SMOOTH});
    gx_tev(g, GX_NO_STAGES);
    for (unsigned n = 0; n < stages; n++) {
        const gx_lane colour = {
            {n ? CC_PREV : CC_C0, textured ? CC_TEXEL : CC_RASTER, CC_KONST, CC_ZERO},
            .konst = KONST_COLOURS};
        const gx_lane alpha = {
            {n ? CA_PREV : CA_C0, textured ? CA_TEXEL : CA_RASTER, CA_KONST, CA_ZERO}, .konst = 28};
        gx_stage(g, (gx_step){colour, alpha, textured});
    }
    g->repeats = 1.9F;
    for (unsigned n = 0; n < quads; n++) gx_rectangle(g, 0, 0, EFB_WIDTH, EFB_HEIGHT, 0.5F);
    gx_finish(g, &in);
    const bool drawn = !scene_play(&in, (scene_watcher){0}, &out, &memory)->unmodelled;
    arena_free(&memory);
    return !drawn;
}
