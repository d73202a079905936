/* flipper.copy as a scene: the EFB is drawn and copied, and then the copy is drawn over it. */
#include "suites/flipper/carry.h"
#include "suites/flipper/copy.h"
#include "suites/flipper/texture.h"

/* A display copy's bytes are read as RGB565, which loses none of them. */
static texture_image texture_for(const copy_plan *plan)
{
    enum { WIDTH = 128, ROW_BYTES = 8 * WIDTH };
    if (plan->view.format != ASSAY_FLIPPER_COPY_DISPLAY) return plan->view;
    return (texture_image){
        FORMAT_RGB565, WIDTH,
        4 * ((2 * plan->view.width * plan->view.height + ROW_BYTES - 1) / ROW_BYTES)};
}

static void make_copies(gx *g, list writes, uint32_t base)
{
    const assay_words start = assay_flipper_copy_start();
    carry_writes(g, start.data, start.count);
    gx_load_bp(g, BP_COPY_ADDRESS, base >> 5);
    for (uint32_t i = 0; i < writes.count; i++) {
        if (writes.word[i] >> 24 != BP_COPY_ADDRESS) carry_writes(g, &writes.word[i], 1);
    }
}

static bool ask(const side *in, side *carried, arena *memory)
{
    /* Writing the pixel format also waits for the copies. */
    static const uint32_t plain[] = {BP_WORD(BP_PIXEL_FORMAT, EFB_RGB8), BP_WORD(BP_DEPTH_MODE, 0),
                                     BP_WORD(BP_BLEND_MODE, 0x18)};
    const assay_image efb = image_of(in->list[COPY_IN_COLOUR]);
    copy_plan plan;
    copy_plan_of(&plan, in);
    if (plan.outside) return false;
    const texture_image shown = texture_for(&plan);
    gx *g = carry_begin(MAX(efb.width, 2 * shown.width), MAX(efb.height, shown.height), memory);
    if (!g) return false;
    const size_t size = MAX(plan.bytes, texture_bytes(&shown));
    const uint32_t base = gx_store(g, arena_zeroed(memory, size), size);
    gx_pixel_format(g, (uint32_t)in->field[COPY_IN_PIXEL_FORMAT]);
    carry_layer(g, &(layer){efb.width, efb.height, in->list[COPY_IN_COLOUR],
                            in->list[COPY_IN_DEPTH], rule_used(plan.rules, COPY_DEPTH)});
    make_copies(g, in->list[COPY_IN_WRITES], base);
    carry_writes(g, plain, COUNT_OF(plain));
    gx_map(g, 0, (gx_image){.format = shown.format, .width = shown.width, .height = shown.height},
           base);
    carry_show_texture(g, shown.width, shown.height);
    gx_finish(g, carried);
    return true;
}

static void answer(const side *in, const side *carried, side *out, arena *memory)
{
    copy_plan plan;
    copy_plan_of(&plan, in);
    const texture_image shown = texture_for(&plan);
    out->list[0] = carried_texels(carried, shown.width, shown.height, memory);
    if (plan.view.format != ASSAY_FLIPPER_COPY_DISPLAY) return;
    const uint8_t *bytes = texture_encode(shown, image_of(out->list[0]).pixels, memory).data.bytes;
    uint32_t *pixels = image_new(&out->list[0], memory, plan.view.width, plan.view.height);
    for (uint32_t i = 0; i < plan.view.width * plan.view.height; i++)
        pixels[i] = assay_flipper_copy_yuv(bytes, i);
}

const carrier copy_carrier = {"flipper.scene", ask, answer, .default_random = 900};
