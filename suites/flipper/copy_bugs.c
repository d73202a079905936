/* flipper.copy: planted bugs. Each bends the copies, or drives the model's steps in another order.
 */
#include "suites/flipper/copy.h"

static void answer_with(void (*bend)(copy_state *), copier *make, const side *in, side *out,
                        trial *t)
{
    copy_plan plan;
    copy_plan_of(&plan, in);
    for (unsigned n = 0; bend && n < plan.count; n++) bend(&plan.copies[n]);
    out->list[0] = copy_paint(&plan, in, make, t->memory);
}

#define BUG(name)                                         \
    static void bend_##name(copy_state *copy);            \
    static void name(const side *in, side *out, trial *t) \
    {                                                     \
        answer_with(bend_##name, NULL, in, out, t);       \
    }                                                     \
    static void bend_##name(copy_state *copy)

#define ORDER(name)                                                                    \
    static copier make_##name;                                                         \
    static void name(const side *in, side *out, trial *t)                              \
    {                                                                                  \
        answer_with(NULL, make_##name, in, out, t);                                    \
    }                                                                                  \
    static void make_##name(const copy_plan *plan, unsigned n, const flipper_efb *efb, \
                            texture_memory memory)

ORDER(clears_first)
{
    if (plan->copies[n].clears) copy_clear(&plan->copies[n], efb);
    copy_out(&plan->copies[n], efb, memory);
}

ORDER(clears_late)
{
    copy_out(&plan->copies[n], efb, memory);
    if (n && plan->copies[n - 1].clears) copy_clear(&plan->copies[n - 1], efb);
}

ORDER(clears_everything)
{
    copy_state whole = plan->copies[n];
    copy_out(&whole, efb, memory);
    whole.x = whole.y = 0;
    whole.width = EFB_WIDTH;
    whole.height = EFB_HEIGHT;
    if (whole.clears) copy_clear(&whole, efb);
}

BUG(clear_ignores_masks)
{
    copy->pe.writes_colour = copy->pe.writes_alpha = copy->pe.writes_depth = 1;
}

BUG(clear_masks_exchanged)
{
    const uint32_t colour = copy->pe.writes_colour;
    copy->pe.writes_colour = copy->pe.writes_alpha;
    copy->pe.writes_alpha = colour;
}

BUG(filter_ignored) { memcpy(copy->weights, (uint32_t[]){0, 64, 0}, sizeof copy->weights); }

BUG(filter_upside_down)
{
    const uint32_t above = copy->weights[0];
    copy->weights[0] = copy->weights[2];
    copy->weights[2] = above;
}

BUG(always_clamped) { copy->clamps_top = copy->clamps_bottom = 1; }

BUG(gamma_ignored) { copy->gamma = 0; }

BUG(gamma_3_is_none) { copy->gamma %= 3; }

BUG(intensity_is_red) { copy->intensity = 0; }

BUG(intensity_bit_alone) { copy->converts = 1; }

BUG(takes_red)
{
    if (copy->format > COPY_AS_RED8)
        copy->format = copy->format < COPY_AS_RG8 ? COPY_AS_R8 : COPY_AS_RA8;
}

BUG(stride_ignored) { copy->stride = copy_row_bytes(copy); }

BUG(corner_ignored) { copy->x = copy->y = 0; }

/* clang-format off */
const planted_bug copy_bugs[COPY_BUGS] = {
    {"gx-clears-before-copy", "The clear comes first, so the copy has the clear colour.", COPY_CLEAR_AFTER, clears_first},
    {"gx-clears-too-late", "The clear is put off until after the next copy.", COPY_CLEAR_AFTER, clears_late},
    {"gx-clears-everything", "The clear covers the whole EFB.", COPY_CLEAR, clears_everything},
    {"gx-clear-ignores-masks", "The clear writes colour, alpha and depth whatever the masks say.", COPY_CLEAR_MASKS,
     clear_ignores_masks},
    {"gx-clear-masks-exchanged", "The clear takes the alpha mask for colour, and the other way round.", COPY_CLEAR,
     clear_masks_exchanged},
    {"gx-copy-filter-ignored", "Copies are not filtered.", COPY_FILTER, filter_ignored},
    {"gx-copy-filter-upside-down", "The first two taps weigh the row below.", COPY_FILTER, filter_upside_down},
    {"gx-copy-always-clamped", "The filter never reads beyond the rectangle.", COPY_CLAMP, always_clamped},
    {"gx-gamma-ignored", "Copies have no gamma.", COPY_GAMMA, gamma_ignored},
    {"gx-gamma-3-is-none", "Gamma code 3 is taken as 1.0.", COPY_GAMMA, gamma_3_is_none},
    {"gx-intensity-is-red", "An intensity copy takes red, not Y.", COPY_YUV, intensity_is_red},
    {"gx-intensity-bit-alone", "Bit 15 converts to YUV without bit 16.", COPY_YUV_NEEDS_BOTH, intensity_bit_alone},
    {"gx-copy-takes-red", "The formats of green and blue copy red and alpha.", COPY_FORMAT, takes_red},
    {"gx-copy-stride-ignored", "Rows of tiles follow one another without a gap.", COPY_STRIDE, stride_ignored},
    {"gx-copy-corner-ignored", "Every copy starts at the EFB's top left.", COPY_RECTANGLE, corner_ignored},
};
/* clang-format on */
