#include "suites/program.h"

void program_data(program_draft *p, uint32_t address, uint32_t value)
{
    if (p->count == p->room) {
        uint32_t *larger = arena_take(p->d->memory, (p->room = 2 * p->room + 512) * sizeof *larger);
        if (p->count) memcpy(larger, p->cells, p->count * sizeof *larger);
        p->cells = larger;
    }
    p->in_order &= !p->count || address > p->cells[p->count - 2];
    p->cells[p->count++] = address;
    p->cells[p->count++] = value;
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
    const list cells = {p.cells, (uint32_t)p.count};
    in->list[IN_RAM] = p.in_order ? cells : memory_sorted(cells, d->memory);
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
