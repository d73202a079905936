/* An entry must be wide enough for another seed's cases, and no wider. So it is narrowed only by
 * what the run had enough cases to show. */
#include "runner/results/draft.h"

#include <inttypes.h>

#include "runner/causes/examples.h"
#include "runner/judge/known.h"
#include "runner/judge/token.h"
#include "runner/results/wording.h"
#include "runner/values.h"

enum { ENOUGH = 16 }; /* sightings, after which chance is no explanation */

/* The groups that failed, and their relatives that had too few cases to prove themselves sound. */
static bool *groups_covered(const summary *s, const cause *c, int rule_index, arena *memory)
{
    const unit *u = s->job->unit;
    const unsigned groups = u->suite->group_count;
    bool *covered = arena_zeroed(memory, groups), *family_fails = arena_zeroed(memory, groups);
    uint64_t reach = 0;
    unsigned families = 0;
    for (unsigned g = 0; g < groups; g++) {
        if (!c->of_group[g]) continue;
        reach += group_reach(s, g, rule_index);
        families += !family_fails[u->families[g]];
        family_fails[u->families[g]] = true;
    }
    const double rate = (double)c->cases / (double)MAX(reach, 1);
    for (unsigned g = 0; g < groups; g++) {
        const uint64_t tried = group_reach(s, g, rule_index);
        const bool kindred = families > 2 && (tried || rule_index >= 0);
        const bool related = family_fails[u->families[g]] || kindred;
        covered[g] = c->of_group[g] || (related && rate * (double)tried < ENOUGH);
    }
    return covered;
}

/* Returns NULL if the list would narrow nothing. */
static json_t *group_names(const summary *s, const cause *c, int rule_index, arena *memory)
{
    const unit *u = s->job->unit;
    const unsigned groups = u->suite->group_count;
    const bool *covered = groups_covered(s, c, rule_index, memory);
    bool *partly = arena_zeroed(memory, groups), *wanted = arena_zeroed(memory, groups),
         narrows = false;
    for (unsigned g = 0; g < groups; g++) {
        narrows |= !covered[g];
        /* A family's name cannot stand for it if one of its groups has that very name. */
        partly[u->families[g]] |= !covered[g] || !strchr(u->group_names[g], ' ');
        wanted[u->families[g]] |= covered[g] && group_reach(s, g, rule_index);
    }
    json_t *names = narrows ? json_array() : NULL;
    for (unsigned g = 0; narrows && g < groups; g++) {
        const char *name = u->group_names[g];
        if (!covered[g] || !wanted[u->families[g]]) continue;
        if (partly[u->families[g]]) push(names, text_value(name));
        if (!partly[g] && u->families[g] == g) push(names, json_stringn(name, strcspn(name, " ")));
    }
    return names;
}

/* What the shrunk example does without is no condition, however many cases had it. */
static json_t *input_condition(const summary *s, const cause *c, bool by_bits, arena *memory)
{
    const buffer *shrunk = &c->buckets[0]->shrunk;
    item least;
    if (shrunk->length) item_unpack(s->job, &least, shrunk->data, memory);
    const layout *l = &s->job->unit->layout;
    trait traits[MAX_TRAITS];
    buffer text = {0};
    char value[24];
    const size_t count = cause_traits(s, c, 4 * (uint64_t)ENOUGH, traits);
    for (const trait *t = traits; t < traits + count; t++) {
        const slot *field = &l->in.slot[t->field];
        if (shrunk->length && (least.c.in.field[t->field] ^ t->value) & t->mask) continue;
        if (t->bits.name) {
            buffer_printf(&text, " %s.%s=%" PRIu64, field->name, t->bits.name,
                          t->value >> t->bits.shift);
        } else if (t->mask == low_bits(field->bits)) {
            buffer_printf(&text, " %s=%s", field->name, slot_format(field, t->value, value));
        }
        for (unsigned bit = 0; !t->bits.name && t->mask != low_bits(field->bits) && bit < 64;
             bit++) {
            if (!by_bits || c->cases < 16 * (uint64_t)ENOUGH || !(t->mask >> bit & 1)) continue;
            buffer_printf(&text, " %s.%u=%u", field->name, bit, (unsigned)(t->value >> bit & 1));
        }
    }
    json_t *condition = text.length ? text_value(buffer_text(&text) + 1) : NULL;
    buffer_free(&text);
    return condition;
}

static json_t *condition(const summary *s, const cause *c, arena *memory)
{
    const bool by_rule = c->rule >= 0 && rule_used(c->total->used, (unsigned)c->rule);
    json_t *when = json_object();
    put(when, "in", group_names(s, c, by_rule ? c->rule : -1, memory));
    json_t *rules = rules_any(c->rules) ? json_array() : NULL;
    for (rule_set left = c->rules; rules_any(left);) {
        push(rules, json_string(s->job->unit->suite->rules[rules_take(&left)].name));
    }
    put(when, "rules", rules);
    put(when, "inputs", input_condition(s, c, !rules, memory));
    return when;
}

/* Carries make ever rarer differences in ever higher bits, so an end that was seen only a few
 * times is no end. */
static uint64_t likely_bits(const cause *c, const aspect *a)
{
    const damage *d = &c->total->outputs[a->slot];
    const uint64_t seen = d->any & a->mask;
    if (d->any == d->all && c->cases >= 4) return seen;
    const uint64_t below = (seen & (0 - seen)) - 1,
                   above = ~low_bits(64 - (unsigned)__builtin_clzll(seen));
    const uint64_t closed = seen | (seen << 1 & seen >> 1); /* a gap of one bit is chance too */
    const uint64_t between = c->cases < 16 * (uint64_t)ENOUGH ? ~below & ~above : closed;
    return (between | (d->at_lowest < ENOUGH ? below : 0) | (d->at_highest < ENOUGH ? above : 0)) &
           a->mask;
}

static void add_fields(const job *j, const cause *c, json_t *entry, uint64_t *bits)
{
    const unit *u = j->unit;
    json_t *fields = json_array(), *following = json_array();
    const rule_set particular = rules_without(c->total->ever_used, u->broad);
    bool has_value = false;
    if (c->key.track == TRACK_ENDED) push(fields, json_string(end_names[c->key.aspect - ABORTED]));
    for (const aspect *a = u->aspects; a < u->aspects + u->aspect_count; a++) {
        const slot *field = &u->layout.out.slot[a->slot];
        const unsigned width = field->kind == LIST_READS ? u->layout.is.data_bits : field->bits;
        if (!a->is_flag && c->key.track != TRACK_SPOILED &&
            wrong_in_bank(u, c->total, a) > (c->cases >= ENOUGH)) {
            push(fields, json_string(a->name)); /* other operands would spoil this one */
            bits[a->slot] |= a->mask;
            has_value = true;
            continue;
        }
        if (!cause_bits(c, a)) {
            /* The flags of a wrong value, and the same value on the bus, are wrong now and then. */
            const bool derived = a->is_flag ? rules_any(rules_in_both(a->governors, particular))
                                            : field->kind == LIST_BUS && !a->is_timing &&
                                                  bits[u->layout.out.fields + OUT_RAM];
            if (has_value && derived && j->checked[a->slot] & a->mask)
                push(following, json_string(a->name));
            continue;
        }
        const uint64_t likely = width && !a->is_flag ? likely_bits(c, a) : a->mask;
        const bool whole = !((likely ^ a->mask) & low_bits(width));
        push(fields, whole ? json_string(a->name)
                           : json_sprintf("%s & 0x%" PRIX64, a->name,
                                          slot_holds(field, likely) || field->is_signed
                                              ? likely & low_bits(width)
                                              : likely));
        bits[a->slot] |= likely;
        has_value |= !a->is_flag && !a->is_timing && c->key.track != TRACK_SPOILED;
    }
    put(entry, "fields", fields);
    if (json_array_size(following)) json_object_set(entry, "following", following);
    json_decref(following);
}

static json_t *pinned(const job *j, const bucket *b, const buffer *packed, const uint64_t *bits,
                      arena *memory)
{
    item it;
    if (!packed->length || packed->length > 16 << 10 || b->repetition >= FLAKY) return NULL;
    if (!b->repetition && b->key.track == TRACK_ENDED) return NULL;
    item_unpack(j, &it, packed->data, memory);
    it.c.name = NULL;
    json_t *got = it.got.outcome             ? json_string(end_names[it.got.outcome - ABORTED])
                  : b->repetition == REPEATS ? answer_to_json(j, &it, bits)
                                             : json_string("varying");
    return json_pack("{s:o, s:o}", "case", item_to_json(j, &it, memory), "got", got);
}

/* Shrinking can uncover another fault, which the entry would not excuse in its own example. */
static bool covers_shrunk(const job *j, const cause *c, const uint64_t *bits, arena *memory)
{
    const buffer *shrunk = &c->buckets[0]->shrunk;
    item it;
    if (!shrunk->length) return false;
    finding *f = arena_take(memory, sizeof *f);
    item_unpack(j, &it, shrunk->data, memory);
    judge(j, &it, f);
    bool covered = !rules_any(c->rules) || rules_any(rules_in_both(c->rules, it.trial.rules));
    for (const symptom *s = f->symptoms; s < f->symptoms + f->count; s++) {
        for (unsigned i = 0; s->key.verdict == FAILED && i < slot_count(&j->unit->layout.out); i++)
            covered &= !(s->bits[i] & ~bits[i]);
    }
    return covered;
}

json_t *entry_draft(const summary *s, const cause *c, const char *title, arena *memory)
{
    const job *j = s->job;
    uint64_t bits[MAX_SLOTS] = {0};
    json_t *entry = json_pack("{s:s, s:o}", "unit", unit_name(j->unit), "subject",
                              text_value(j->subject->name));
    if (j->unit->suite->profile_count) {
        put(entry, "profile",
            json_string(j->profile ? unit_profile_name(j->unit, j->profile) : "default"));
    }
    put(entry, "summary", text_value(title));
    put(entry, "when", condition(s, c, memory));
    add_fields(j, c, entry, bits);

    bucket *picked[EXAMPLES_PER_CAUSE];
    const size_t count = cause_examples(c, picked);
    json_t *examples = json_array();
    if (covers_shrunk(j, c, bits, memory))
        push(examples, pinned(j, picked[0], &picked[0]->shrunk, bits, memory));
    for (size_t i = 0; i < count; i++)
        push(examples, pinned(j, picked[i], &picked[i]->example, bits, memory));
    put(entry, "examples", examples);
    return entry;
}
