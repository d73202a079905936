#include "suites/device.h"

#include <assert.h>

#include "vectors/steps.h"

static void note_rules(const readout *r, rule_set *rules)
{
    rule_use_if(rules, r->rule, r->undefined != UINT32_MAX);
    for (unsigned bit = 0; bit < sizeof r->rule_of_bit; bit++) {
        rule_use_if(rules, readout_rule(r, 1U << bit), !(r->undefined >> bit & 1));
    }
    rule_use_if(rules, r->doubt, (r->doubted & ~r->undefined) != 0);
}

void device_answer(const device_model *model, const side *in, side *out, trial *t)
{
    const list steps = in->list[IN_STEPS];
    void *state = arena_zeroed(t->memory, model->size);
    readout *readouts = arena_take(t->memory, steps.count / 4 * sizeof *readouts);
    uint32_t *values = list_new(&out->list[OUT_READS], t->memory, steps.count / 4);
    uint32_t count = 0, cycle = 0;
    for (uint32_t at = 0; at < steps.count; at += 4) {
        const uint32_t *step = steps.word + at;
        if (model->advance && step[0] > cycle) model->advance(state, step[0] - cycle);
        cycle = step[0];
        if (step[1] == ASSAY_WRITE) {
            model->write(state, step[2], step[3]);
            continue;
        }
        const readout r = step[1] == ASSAY_READ ? model->read(state, step[2])
                          : model->irq          ? model->irq(state)
                                                : readout_undefined();
        note_rules(&r, &t->rules);
        values[count] = r.value & ~r.undefined;
        readouts[count++] = r;
    }
    out->list[OUT_READS].count = count;
    t->readouts = readouts;
}

device_model device_bent(const device_model *model, device_model bent)
{
    return (device_model){MAX(bent.size, model->size), bent.advance ? bent.advance : model->advance,
                          bent.read ? bent.read : model->read,
                          bent.write ? bent.write : model->write, bent.irq ? bent.irq : model->irq};
}

void device_describe(const outline *is, const side *in, buffer *text)
{
    enum { MOST_STEPS = 10 };
    const list steps = in->list[IN_STEPS];
    const uint32_t first = steps.count - MIN(steps.count, 4 * MOST_STEPS);
    char name[MAX_REGISTER_NAME];
    if (!steps.count) buffer_puts(text, "no steps");
    if (first) buffer_printf(text, "(%u more) ", first / 4);
    for (uint32_t at = first; at < steps.count; at += 4) {
        const uint32_t *step = steps.word + at;
        const bool waits = step[0] != (at ? step[-4] + 1 : 0), writes = step[1] == ASSAY_WRITE;
        const char *what = step[1] == ASSAY_IRQ ? "irq" : register_name(is, step[2], name);
        if (at > first && !writes && !waits && step[-3] != ASSAY_WRITE) {
            buffer_printf(text, ",%s", what);
            continue;
        }
        buffer_printf(text, "%s%s", at > first ? " " : "", writes ? what : "read");
        if (waits) buffer_printf(text, "@%u", step[0]);
        if (writes) buffer_printf(text, step[3] < 16 ? "=%u" : "=0x%X", step[3]);
        if (!writes) buffer_printf(text, "=%s", what);
    }
}

script script_begin(side *in, arena *memory)
{
    list *steps = &in->list[IN_STEPS];
    uint32_t *words = list_new(steps, memory, 4 * (size_t)SCRIPT_STEPS);
    steps->count = 0;
    return (script){words, steps};
}

static void add_step(script *s, uint32_t access, uint32_t reg, uint32_t value)
{
    const uint32_t step[4] = {s->cycle++, access, reg, value};
    assert(s->steps->count < 4 * SCRIPT_STEPS);
    memcpy(s->words + s->steps->count, step, sizeof step);
    s->steps->count += 4;
}

void script_write(script *s, uint32_t reg, uint32_t value) { add_step(s, ASSAY_WRITE, reg, value); }
void script_read(script *s, uint32_t reg) { add_step(s, ASSAY_READ, reg, 0); }
void script_irq(script *s) { add_step(s, ASSAY_IRQ, 0, 0); }
