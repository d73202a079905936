#include "vectors/steps.h"

#include <strings.h>

const char *register_name(const outline *unit, uint32_t number, char text[MAX_REGISTER_NAME])
{
    for (const named_register *r = unit->named; r && r->name; r++) {
        if (!r->size && number == r->number) return r->name;
        if (number - r->number >= r->size) continue;
        const uint32_t offset = number - r->number;
        snprintf(text, MAX_REGISTER_NAME, offset < 16 ? "%s:%u" : "%s:0x%X", r->name, offset);
        return text;
    }
    snprintf(text, MAX_REGISTER_NAME, "%u", number);
    return text;
}

static bool word_of(const char *text, size_t length, const char *what, unsigned bits,
                    uint32_t *word, problem *why)
{
    uint64_t value = 0;
    const bool fits =
        slot_parse(&(slot){.name = what, .bits = bits}, text, length, false, false, &value, why);
    *word = (uint32_t)value;
    return fits;
}

static bool is_word(const char *text, size_t length, const char *word)
{
    return strlen(word) == length && strncasecmp(text, word, length) == 0;
}

const named_register *register_find(const outline *unit, const char *name, size_t length,
                                    uint32_t *number)
{
    const size_t stem = MIN(strcspn(name, ":"), length);
    uint32_t offset = 0;
    problem why;
    if (stem < length && !word_of(name + stem + 1, length - stem - 1, "", 32, &offset, &why))
        return NULL;
    for (const named_register *r = unit->named; r && r->name; r++) {
        *number = r->number + offset;
        if (is_word(name, stem, r->name) && (r->size ? offset < r->size : stem == length)) return r;
    }
    return NULL;
}

static bool no_register(const outline *unit, const char *name, size_t length, problem *why)
{
    return refuse(why, "%s has no register \"%.*s\"; `assay list %s` shows them", unit->name,
                  (int)MIN(length, 60), name, unit->name);
}

static bool read_step(const outline *unit, const char *name, size_t length, uint32_t *step,
                      problem *why)
{
    step[1] = unit->has_irq && is_word(name, length, "irq") ? ASSAY_IRQ : ASSAY_READ;
    return step[1] == ASSAY_IRQ || register_find(unit, name, length, &step[2]) ||
           no_register(unit, name, length, why);
}

bool steps_assign(const outline *unit, list *steps, const char *text, arena *memory, problem *why)
{
    const size_t name = strcspn(text, "@="), left = strcspn(text, "=");
    const bool reads = is_word(text, name, "read");
    const list before = *steps;
    uint32_t number = 0, cycle = before.count ? before.word[before.count - 4] + 1 : 0, count = 1;
    const named_register *target = reads ? NULL : register_find(unit, text, name, &number);
    if (!reads && !target) return no_register(unit, text, name, why);
    if (name < left && !word_of(text + name + 1, left - name - 1, "a cycle", 32, &cycle, why))
        return false;
    for (const char *c = text + left; *c; c++) count += *c == ',';
    if ((before.count && cycle <= before.word[before.count - 4]) || cycle > UINT32_MAX - count)
        return refuse(why, "give these in order of time");

    uint32_t *step = list_new(steps, memory, before.count + 4 * (size_t)count);
    if (before.count) memcpy(step, before.word, before.count * sizeof *step);
    step += before.count;
    for (const char *item = text + left; *item++; item += strcspn(item, ","), step += 4) {
        const size_t length = strcspn(item, ",");
        memcpy(step, (uint32_t[4]){cycle++, ASSAY_WRITE, number}, 4 * sizeof *step);
        if (!target) {
            if (!read_step(unit, item, length, step, why)) return false;
            continue;
        }
        if (target->size && number - target->number >= target->size)
            return refuse(why, "these values run past the end of %s", target->name);
        if (!word_of(item, length, "a register", unit->data_bits, &step[3], why)) return false;
        number += target->stride;
    }
    return true;
}
