#include "runner/probe/rehearsal.h"

side *rehearsal_begin(rehearsal *r, const char *unit_name, const assay_bus *bus)
{
    if (!r->unit) r->unit = unit_find(unit_name);
    arena_clear(&r->memory);
    side_init(&r->in, &r->unit->layout.in, &r->memory);
    const uint32_t *run = bus->run;
    r->in.list[IN_RUN] = run_for(&r->memory, *run, run[1], *run == ASSAY_RUN_INSIDE ? run[2] : 0);
    r->in.list[IN_RAM] = memory_sorted((list){bus->cells, 2 * bus->cell_count}, &r->memory);
    return &r->in;
}

bool rehearsal_run(rehearsal *r)
{
    enum { PC = 0 };
    unit_answer(r->unit, r->unit->suite->model, &r->in, 0, &r->want, &r->trial, &r->memory);
    return !r->trial.undefined || !r->trial.undefined[PC];
}

bool rehearsal_plant(rehearsal *r, uint32_t address, const uint32_t *values, uint32_t count)
{
    const list written = r->want.list[OUT_RAM];
    side in = r->in, out;
    list planted;
    trial t;
    uint32_t *cell = list_new(&planted, &r->memory, 2 * count);
    for (uint32_t i = 0; i < count; i++) *cell++ = address + i, *cell++ = values[i];
    for (uint32_t i = 0; i < written.count; i += 2) {
        if (written.word[i] - address < count) return false;
    }
    in.list[IN_RAM] = memory_joined(in.list[IN_RAM], planted, &r->memory);
    unit_answer(r->unit, r->unit->suite->model, &in, 0, &out, &t, &r->memory);
    if (!side_equal(&out, &r->want, &r->unit->layout.out)) return false;
    r->in = in;
    return true;
}
