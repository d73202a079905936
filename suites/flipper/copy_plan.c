/* flipper.copy: between a case's writes and its copies, and the model over them. */
#include "suites/flipper/copy.h"

enum { MOST_BYTES = 2 << 20 };

static bool is_of_the_unit(uint32_t address)
{
    return address == BP_DEPTH_MODE || address == BP_BLEND_MODE || address == BP_PIXEL_FORMAT ||
           (address >= BP_COPY_CORNER && address <= BP_COPY_FILTER + 1);
}

/* Why a copy's result depends on more than the case gives, if it does. */
static const char *fault_of(const copy_state *copy, const side *in)
{
    const assay_image efb = image_of(in->list[COPY_IN_COLOUR]);
    const uint32_t above = copy->weights[0] && !copy->clamps_top,
                   below = copy->weights[2] && !copy->clamps_bottom;
    if (copy->address) return "a copy's address is not 0";
    if (efb.width > EFB_WIDTH || efb.height > EFB_HEIGHT) return "the EFB is larger than 640 x 528";
    if (copy->x + copy->width > efb.width || copy->y + copy->height + below > efb.height ||
        copy->y < above)
        return "a copy or its filter reads beyond the given pixels";
    if ((copy->halves && (copy->width | copy->height) & 1) || (copy->to_display && copy->width & 1))
        return "a size that must be even is odd";
    if (copy->pe.format <= EFB_RGBA6 && copy->pe.format != in->field[COPY_IN_PIXEL_FORMAT])
        return "the EFB's colours are read in another format than they were put in";
    if (copy->pe.format > EFB_RGBA6 && copy->clears && in->field[COPY_IN_PIXEL_FORMAT] == EFB_RGBA6)
        return "RGBA6 is cleared in another format";
    return NULL;
}

/* The view is as wide as the stride. Padding that came from beyond the rectangle stays outside. */
static const char *find_view(copy_plan *plan)
{
    const copy_state *last = &plan->copies[plan->count - 1];
    const texture_tile tile =
        last->to_display ? (texture_tile){2, 1, 16} : texture_tile_of(copy_result(last).format);
    plan->view = copy_result(last);
    if (last->to_display) plan->view.format = ASSAY_FLIPPER_COPY_DISPLAY;
    if (copy_row_count(last) == 1 || last->stride == copy_row_bytes(last)) return NULL;
    if (last->stride < copy_row_bytes(last) || last->stride % texture_tile_bytes(tile) ||
        plan->view.width % tile.width)
        return "the stride does not continue the rows by whole tiles";
    plan->view.width = last->stride / texture_tile_bytes(tile) * tile.width;
    return plan->view.width > 1024 ? "the stride is wider than a texture" : NULL;
}

static const char *add_copy(copy_plan *plan, const flipper_bp *bp, const side *in)
{
    if (plan->count == MOST_COPIES) return "it has more than 8 copies";
    const copy_state *copy = &plan->copies[plan->count];
    plan->copies[plan->count++] = copy_decode(bp);
    plan->bytes =
        MAX(plan->bytes, (size_t)copy_row_count(copy) * MAX(copy->stride, copy_row_bytes(copy)));
    return plan->bytes > MOST_BYTES ? "a copy goes beyond 2 MiB" : fault_of(copy, in);
}

/* Of the copies before the last, only the clears show; the last one's does not. */
static rule_set rules_of(const copy_plan *plan)
{
    const rule_set clearing = {1 << COPY_CLEAR | 1 << COPY_CLEAR_MASKS};
    rule_set rules = rules_without(copy_state_rules(&plan->copies[plan->count - 1]), clearing);
    for (unsigned n = 0; n + 1 < plan->count; n++) {
        rules = rules_in_either(rules, rules_in_both(copy_state_rules(&plan->copies[n]), clearing));
    }
    rule_use_if(&rules, COPY_CLEAR_AFTER, rule_used(rules, COPY_CLEAR));
    return rules;
}

void copy_plan_of(copy_plan *plan, const side *in)
{
    const assay_words start = assay_flipper_copy_start();
    const list writes = in->list[COPY_IN_WRITES];
    const char *outside = NULL;
    flipper_bp bp = {0};
    *plan = (copy_plan){0};
    bp_write(&bp, BP_WORD(BP_PIXEL_FORMAT, in->field[COPY_IN_PIXEL_FORMAT]));
    for (uint32_t i = 0; i < start.count; i++) bp_write(&bp, start.data[i]);
    for (uint32_t i = 0; i < writes.count && !outside; i++) {
        bp_write(&bp, writes.word[i]);
        if (!is_of_the_unit(writes.word[i] >> 24))
            outside = "a write goes to a register outside this unit";
        if (writes.word[i] >> 24 == BP_COPY) outside = add_copy(plan, &bp, in);
    }
    if (!outside) outside = plan->count ? find_view(plan) : "nothing is written to register 0x52";
    if (outside) {
        *plan = (copy_plan){.outside = outside};
    } else {
        plan->rules = rules_of(plan);
    }
}

void copy_settle(side *in)
{
    copy_plan plan;
    copy_plan_of(&plan, in);
    in->field[COPY_IN_FORMAT] = plan.view.format;
    in->field[COPY_IN_WIDTH] = plan.view.width;
    in->field[COPY_IN_HEIGHT] = plan.view.height;
}

static flipper_efb efb_of(const side *in, arena *memory)
{
    const assay_image colour = image_of(in->list[COPY_IN_COLOUR]);
    flipper_efb efb = {.width = colour.width, .height = colour.height};
    efb.colour = arena_take(memory, image_area(colour) * sizeof *efb.colour);
    efb.depth = arena_take(memory, image_area(colour) * sizeof *efb.depth);
    for (uint32_t y = 0, at = 0; y < efb.height; y++) {
        for (uint32_t x = 0; x < efb.width; x++, at++) {
            efb.colour[at] =
                efb_stored((uint32_t)in->field[COPY_IN_PIXEL_FORMAT], colour.pixels[at]);
            efb.depth[at] = image_at(in->list[COPY_IN_DEPTH], x, y) >> 8;
        }
    }
    return efb;
}

list copy_paint(const copy_plan *plan, const side *in, copier *make, arena *memory)
{
    const flipper_efb efb = efb_of(in, memory);
    const texture_memory ram = {arena_zeroed(memory, plan->bytes), plan->bytes};
    for (unsigned n = 0; n < plan->count; n++) {
        if (make) make(plan, n, &efb, ram);
        if (!make) copy_run(&plan->copies[n], &efb, ram);
    }
    list image;
    uint32_t *pixels = image_new(&image, memory, plan->view.width, plan->view.height);
    if (plan->view.format != ASSAY_FLIPPER_COPY_DISPLAY) {
        texture_decode(&plan->view, ram, (texture_memory){0}, pixels);
        return image;
    }
    for (size_t i = 0; i < image_area(image_of(image)); i++)
        pixels[i] = assay_flipper_copy_yuv(ram.bytes, i);
    return image;
}

void copy_add(side *in, copy_order order, arena *memory)
{
    const assay_image efb = image_of(in->list[COPY_IN_COLOUR]);
    const uint32_t width = order.width ? order.width : efb.width,
                   height = order.height ? order.height : efb.height;
    flipper_bp bp = {
        .word = {[BP_COPY_SIZE] = (width - 1) | (height - 1) << 10, [BP_COPY] = order.how}};
    const copy_state copy = copy_decode(&bp);
    const uint32_t gap = order.gap << (copy.format == COPY_AS_RGBA8);
    ADD_WRITES(&in->list[COPY_IN_WRITES], memory, BP_WORD(BP_COPY_CORNER, order.x | order.y << 10),
               BP_WORD(BP_COPY_SIZE, bp.word[BP_COPY_SIZE]),
               BP_WORD(BP_COPY_STRIDE, (copy_row_bytes(&copy) + 31) / 32 + gap),
               BP_WORD(BP_COPY, order.how));
}
