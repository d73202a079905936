/* assay eval */
#include <inttypes.h>

#include "runner/commands/commands.h"
#include "runner/judge/transactions.h"
#include "runner/stop.h"
#include "vectors/assign.h"
#include "vectors/steps.h"

static void print_number(const layout *l, const slot *field, uint64_t value, uint64_t undefined)
{
    char text[24];
    const uint64_t all = low_bits(field->bits);
    if ((undefined & all) == all) {
        printf("%s is undefined\n", field->name);
        return;
    }
    printf("%s = %s", field->name, slot_format(field, value, text));
    if (!field->is_signed && field->bits >= 5) printf(" (%" PRIu64 ")", value);
    for (const part *p = l->is.parts; p && p->field; p++) {
        if (part_of(p, field) && !p->ignored)
            printf(" %s=%" PRIu64, p->name, (value & part_mask(p)) >> p->shift);
    }
    if (undefined & all) printf("; bits 0x%" PRIX64 " are undefined", undefined & all);
    putchar('\n');
}

static void print_list(const unit *u, const slot *of, list words, const trial *t)
{
    const slot address = {.bits = u->layout.is.address_bits},
               data = {.bits = u->layout.is.data_bits};
    const uint32_t *word = words.word, row = of->kind == LIST_IMAGE ? word[0] : 8;
    char a[24], b[24];
    switch (of->kind) {
    case LIST_MEMORY:
        for (uint32_t i = 0; i < words.count; i += 2) {
            printf("ram[%s] = %s\n", slot_format(&address, word[i], a),
                   slot_format(&data, word[i + 1], b));
        }
        break;
    case LIST_BUS:
        for (uint32_t i = 0; i < words.count / 3; i++, word += 3) {
            printf("cycle %u: %s %s %s", i, word[2] ? "write" : "read ",
                   slot_format(&address, word[0], a), slot_format(&data, word[1], b));
            printf("%s%s\n", t->reasons && t->reasons[i] ? "  " : "",
                   t->reasons && t->reasons[i] ? u->suite->rules[t->reasons[i] - 1].name : "");
        }
        break;
    case LIST_TRANSACTIONS:
        for (uint32_t i = 0; i < words.count / 2; i++, word += 2)
            printf("transaction %u: %s\n", i, transaction_text(word, t->memory));
        break;
    case LIST_SYNC: break;
    case LIST_COUNT:
        if (!u->layout.is.uncounted) printf("cycles = %u\n", *word);
        break;
    default:
        printf("%s =", of->name);
        if (of->kind == LIST_IMAGE) printf(" %u x %u, RGBA", word[0], word[1]);
        for (uint32_t first = of->kind == LIST_IMAGE ? 2 : of->kind == LIST_BYTES, i = first;
             i < words.count; i++) {
            printf("%s%08X", (i - first) % row ? " " : "\n  ", word[i]);
        }
        putchar('\n');
    }
}

static void print_reads(const unit *u, list steps, const readout *r)
{
    const outline *is = &u->layout.is;
    char name[MAX_REGISTER_NAME], value[24];
    for (const uint32_t *step = steps.word; step < steps.word + steps.count; step += 4) {
        if (step[1] == ASSAY_WRITE) continue;
        const slot data = {.bits = step[1] == ASSAY_IRQ ? 1 : is->data_bits};
        const uint64_t undefined = r->undefined & low_bits(is->data_bits);
        printf("cycle %u: %s", step[0],
               step[1] == ASSAY_IRQ ? "irq" : register_name(is, step[2], name));
        if (undefined == low_bits(is->data_bits)) {
            printf(" is undefined");
        } else {
            printf(" = %s  %s", slot_format(&data, r->value, value), u->suite->rules[r->rule].name);
            if (r->doubted && r->doubt != r->rule) printf(", %s", u->suite->rules[r->doubt].name);
            if (undefined) printf("; bits 0x%" PRIX64 " are undefined", undefined);
        }
        putchar('\n');
        r++;
    }
}

static void read_inputs(const unit *u, const char *const *words, test_case *c)
{
    const layout *l = &u->layout;
    uint64_t given[MAX_SLOTS] = {0};
    problem why;
    case_begin(c, l, 0, &forever);
    for (; *words; words++) {
        if (!assign(l, &l->in, &c->in, *words, given, &forever, &why)) die("%s", why.text);
    }
    /* A processor has too many registers to type; those left out are 0. */
    for (unsigned i = 0; l->is.shape != SHAPE_PROCESSOR && i < slot_count(&l->in); i++) {
        if (given[i] || !l->in.slot[i].required) continue;
        die("%s needs %s=VALUE (%s); `assay list %s` shows its fields", l->is.name,
            l->in.slot[i].name, l->in.slot[i].about, l->is.name);
    }
    if (u->suite->complete) u->suite->complete(c, &forever);
}

int command_eval(const options *o)
{
    const unit *u = unit_operand(o->operands[0]);
    const slots *outputs = &u->layout.out;
    test_case c;
    side out;
    trial t;
    buffer text = {0};
    check_profile(u, o->profile);
    read_inputs(u, o->operands + 1, &c);
    unit_answer(u, u->suite->model, &c.in, unit_profile(u, o->profile), &out, &t, &forever);

    u->suite->describe(&c.in, &text);
    while (text.length && text.data[text.length - 1] == '\n') text.length--;
    printf("%s\n\n", buffer_text(&text));
    buffer_free(&text);
    if (t.readouts) print_reads(u, c.in.list[IN_STEPS], t.readouts);
    for (unsigned i = 0; !t.readouts && i < slot_count(outputs); i++) {
        const bool unchanged = u->layout.is.zero_registers && i < outputs->fields &&
                               out.field[i] == c.in.field[i] && !(t.undefined && t.undefined[i]);
        if (i < outputs->fields && !unchanged)
            print_number(&u->layout, &outputs->slot[i], out.field[i],
                         t.undefined ? t.undefined[i] : 0);
        if (i >= outputs->fields && (!u->layout.is.untimed || outputs->slot[i].kind == LIST_MEMORY))
            print_list(u, &outputs->slot[i], out.list[i - outputs->fields], &t);
    }
    if (rules_any(t.rules)) puts("\nRules");
    for (rule_set left = t.rules; rules_any(left);) {
        const rule *r = &u->suite->rules[rules_take(&left)];
        printf("  %s [%s]: %s\n", r->name, evidence_names[r->grade], r->sentence);
    }
    return 0;
}
