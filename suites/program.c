#include "suites/program.h"

void program_grow(program_draft *p, program_cells *cells)
{
    cells->room = 2 * cells->room + 256;
    uint32_t *larger = arena_take(p->d->memory, cells->room * sizeof *larger);
    if (cells->count) memcpy(larger, cells->word, cells->count * sizeof *larger);
    cells->word = larger;
}

/* Places each cell by counting those below it, which for a few is faster than a sort with branches.
 * No address is listed twice. */
static list in_order(list cells, arena *memory)
{
    if (cells.count > 2 * ASSAY_UNSORTED_CELLS) return memory_sorted(cells, memory);
    list sorted;
    uint32_t *word = list_new(&sorted, memory, cells.count);
    for (uint32_t i = 0; i < cells.count; i += 2) {
        size_t below = 0;
        for (uint32_t k = 0; k < cells.count; k += 2) below += cells.word[k] < cells.word[i];
        memcpy(word + 2 * below, cells.word + i, 2 * sizeof *word);
    }
    return sorted;
}

/* The code is in order, and mostly lies in a gap of the data, so that only the data needs sorting.
 */
static list code_among_data(const program_draft *p)
{
    arena *memory = p->d->memory;
    const list code = {p->code.word, p->code.count}, given = {p->data.word, p->data.count};
    if (!given.count) return code;
    const list data = p->in_order ? given : in_order(given, memory);
    const uint32_t first = code.word[0], last = code.word[code.count - 2];
    uint32_t below = data.count;
    while (below && data.word[below - 2] >= first) below -= 2;
    if (last < first || (below < data.count && data.word[below] <= last))
        return memory_joined(data, code, memory);
    list all;
    uint32_t *word = list_new(&all, memory, (size_t)data.count + code.count);
    memcpy(word, data.word, below * sizeof *word);
    memcpy(word + below, code.word, code.count * sizeof *word);
    memcpy(word + below + code.count, data.word + below, (data.count - below) * sizeof *word);
    return all;
}

void program_draw(const program_style *style, draw *d, side *in, unsigned length)
{
    program_draft p = {d, in, .left = length, .code_base = style->code_base, .in_order = true};
    uint32_t stop[MOST_STOP_CELLS];
    style->begin(&p);
    const uint32_t first = p.next = (uint32_t)in->field[style->pc];
    while (p.left) {
        const unsigned emitted = style->emit(&p);
        p.left -= MIN(emitted, p.left);
    }
    in->list[IN_RUN] = run_for(d->memory, ASSAY_RUN_INSIDE, first, p.next - 1);
    const unsigned stop_cells = style->stop ? style->stop(in, stop) : 0;
    for (unsigned i = 0; i < stop_cells; i++) program_code(&p, stop[i]);
    in->list[IN_RAM] = code_among_data(&p);
}

unsigned program_map(const program_style *style, const side *in,
                     uint32_t starts[MOST_INSTRUCTIONS + 1])
{
    const uint32_t *run = in->list[IN_RUN].word;
    unsigned count = 0;
    for (starts[0] = run[1]; starts[count] <= run[2] && starts[count] >= run[1]; count++) {
        if (count == MOST_INSTRUCTIONS) return 0;
        starts[count + 1] = style->after(in, starts[count]);
    }
    return count;
}

uint32_t program_last(const program_style *style, const side *in)
{
    uint32_t starts[MOST_INSTRUCTIONS + 1];
    const unsigned count = program_map(style, in, starts);
    return starts[count ? count - 1 : 0];
}

static bool has_stop(const program_style *style, const side *in)
{
    uint32_t stop[MOST_STOP_CELLS];
    const uint32_t end = style->code_base + in->list[IN_RUN].word[2] + 1;
    for (unsigned i = style->stop ? style->stop(in, stop) : 0; i--;) {
        if (memory_at((list){0}, in->list[IN_RAM], end + i) != stop[i]) return false;
    }
    return true;
}

bool program_is_whole(const program_style *style, const side *in, const side *before)
{
    return in->field[style->pc] == in->list[IN_RUN].word[1] &&
           (has_stop(style, in) || !has_stop(style, before));
}

void program_remove(const program_style *style, side *in, uint32_t start, uint32_t end,
                    arena *memory)
{
    const uint32_t first = in->list[IN_RUN].word[1], last = in->list[IN_RUN].word[2];
    const uint32_t gone = MIN(end - 1, last) + 1 - start, kept = last + 1 - start - gone;
    uint32_t stop[MOST_STOP_CELLS] = {0};
    const unsigned stop_cells = style->stop ? style->stop(in, stop) : 0;
    list moved; /* stops fill the room that is left, since a branch may land anywhere in it */
    uint32_t *cell = list_new(&moved, memory, 2 * ((size_t)kept + gone));
    for (uint32_t i = 0; i < kept + gone; i++) {
        const uint32_t address = style->code_base + start + i;
        *cell++ = address;
        *cell++ = i < kept ? memory_at((list){0}, in->list[IN_RAM], address + gone)
                           : stop[stop_cells ? (i - kept) % stop_cells : 0];
    }
    in->list[IN_RAM] = memory_joined(in->list[IN_RAM], moved, memory);
    in->list[IN_RUN] = run_for(memory, ASSAY_RUN_INSIDE, first, last - gone);
}
