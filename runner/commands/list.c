/* assay list */
#include <inttypes.h>

#include "runner/cases/sweep.h"
#include "runner/commands/commands.h"
#include "runner/stop.h"

static void list_slots(const char *title, const layout *l, const slots *of)
{
    printf("\n%s\n", title);
    for (const slot *s = of->slot; s < of->slot + slot_count(of); s++) {
        char size[32] = "list", value[24];
        if (s->bits)
            snprintf(size, sizeof size, "%u bit%s%s", s->bits, s->bits > 1 ? "s" : "",
                     s->is_signed ? ", signed" : "");
        printf("  %-12s %-16s %s", s->name, size, s->about);
        if (s->bits && !s->required) printf(" [%s]", slot_format(s, s->fallback, value));
        const char *before = "\n                                parts: ";
        for (const part *p = l->is.parts; s->bits && p && p->field; p++) {
            if (!part_of(p, s) || (p->ignored && (of == &l->out || l->is.shape == SHAPE_PROCESSOR)))
                continue;
            printf("%s%s %u", before, p->name, p->shift + p->bits - 1);
            if (p->bits > 1) printf(":%u", p->shift);
            before = ", ";
        }
        putchar('\n');
    }
}

static void list_registers(const outline *is)
{
    printf("\nRegisters, of %u bits%s\n", is->data_bits, is->has_irq ? "; and the line irq" : "");
    for (const named_register *r = is->named; r->name; r++) {
        char numbers[32];
        snprintf(numbers, sizeof numbers, r->size ? "0x%X-0x%X" : "0x%X", r->number,
                 r->number + r->size - r->stride);
        printf("  %-14s %-22s %s\n", r->name, numbers, r->about);
    }
}

static void list_spaces(const unit *u)
{
    const suite *s = u->suite;
    if (s->space_count) puts("\nSweeps (--sweep; --set pins an axis)");
    for (const space *of = s->spaces; of < s->spaces + s->space_count; of++) {
        sweep w;
        sweep_init(&w, u, of, (const char *[]){NULL});
        printf("  %s: %" PRIu64 " cases\n     ", of->name, w.size);
        for (const swept_axis *a = w.axes; a < w.axes + w.count; a++) {
            if (a->is.count > 1) printf(" %s (%" PRIu64 ")", a->is.name, a->is.count);
            if (a->is.count == 1)
                printf(" %s=%" PRId64, a->is.name,
                       a->is.values ? *a->is.values : (int64_t)a->is.first);
        }
        putchar('\n');
    }
}

static void list_unit(const unit *u)
{
    const suite *s = u->suite;
    printf("%s (%s): %s\n", s->is.name, shape_names[s->is.shape], s->about);
    list_slots("Inputs", &u->layout, &u->layout.in);
    list_slots("Outputs", &u->layout, &u->layout.out);
    if (s->is.named) list_registers(&s->is);
    if (s->is.pins) printf("\nPins\n ");
    for (const char *const *pin = s->is.pins; pin && *pin; pin++)
        printf(" %s%s", *pin, pin[1] ? "" : "\n");
    if (s->profile_count) puts("\nProfiles (--profile NAME)");
    for (const profile *p = s->profiles; p < s->profiles + s->profile_count; p++)
        printf("  %-12s %s\n", p->name, p->about);
    puts("\nRules");
    for (const rule *r = s->rules; r < s->rules + s->rule_count; r++) {
        printf("  %s [%s: %s]\n      %s\n", r->name, evidence_names[r->grade], r->source,
               r->sentence);
    }
    list_spaces(u);
    if (s->bug_count) puts("\nPlanted bugs (--subject bug:NAME)");
    for (const planted_bug *b = s->bugs; b < s->bugs + s->bug_count; b++)
        printf("  %s\n      %s\n", b->name, b->about);
}

int command_list(const options *o)
{
    const char *pattern = o->operands[0];
    bool any = false;
    if (pattern && unit_find(pattern)) {
        list_unit(unit_find(pattern));
        return 0;
    }
    for (const suite *const *s = all_suites; *s; s++) {
        if (pattern && !unit_named((*s)->is.name, pattern)) continue;
        printf("%-17s %-10s %s\n", (*s)->is.name, shape_names[(*s)->is.shape], (*s)->about);
        any = true;
    }
    if (!any) unit_operand(pattern ? pattern : "");
    return 0;
}
