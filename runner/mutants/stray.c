#include "runner/mutants/stray.h"

static uint64_t strayed(draw *d, uint64_t value, unsigned bits)
{
    switch (draw_below(d, 4)) {
    case 0: return draw_corner(d, bits);
    case 1: return (value + draw_below(d, 5) - 2) & low_bits(bits);
    default: return value ^ UINT64_C(1) << draw_below(d, bits);
    }
}

/* Changes a step's value, gives it what another does, or delays it and all that follow. */
static void stray_step(draw *d, const outline *is, uint32_t *words, uint32_t count)
{
    uint32_t *step = words + 4 * (size_t)draw_below(d, count / 4);
    const uint32_t *other = words + 4 * (size_t)draw_below(d, count / 4);
    const uint32_t way = draw_below(d, 4), delay = 1 + draw_below(d, 4);
    if (way == 0) {
        for (; step < words + count; step += 4) step[0] += delay;
    } else if (way == 1) {
        memmove(step + 1, other + 1, 3 * sizeof *step);
    } else if (step[1] == ASSAY_WRITE) {
        step[3] = (uint32_t)strayed(d, step[3], is->data_bits);
    } else if (step[1] == ASSAY_READ && other[1] != ASSAY_IRQ) {
        step[2] = is->registers <= 256 ? draw_below(d, is->registers) : other[2];
    }
}

static void stray_list(draw *d, const outline *is, list_kind kind, list *l)
{
    /* The last word of bytes may be padding. */
    const uint32_t first = kind == LIST_IMAGE ? 2 : kind == LIST_BYTES;
    const uint32_t end = l->count - (kind == LIST_BYTES);
    if (end <= first || kind == LIST_RUN || kind == LIST_PINS) return;
    uint32_t *words = arena_copy(d->memory, l->word, l->count * sizeof *words);
    uint32_t *word = words + ((first + draw_below(d, end - first)) | (kind == LIST_MEMORY));
    l->word = words;
    if (kind == LIST_STEPS) {
        stray_step(d, is, words, l->count);
    } else {
        *word = (uint32_t)strayed(d, *word, kind == LIST_MEMORY ? is->data_bits : 32);
    }
}

void stray(const layout *l, side *in, draw *d)
{
    const slots *of = &l->in;
    for (unsigned left = 1 + draw_below(d, 6); left; left--) {
        if (of->lists && (!of->fields || draw_one_in(d, 2))) {
            const unsigned i = draw_below(d, of->lists);
            stray_list(d, &l->is, of->slot[of->fields + i].kind, &in->list[i]);
        } else {
            const unsigned i = draw_below(d, of->fields);
            in->field[i] = slot_extend(&of->slot[i], strayed(d, in->field[i], of->slot[i].bits));
        }
    }
}
