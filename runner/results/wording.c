#include "runner/results/wording.h"

#include <ctype.h>
#include <inttypes.h>

#include "runner/judge/reads.h"

/* What goes before item `index` of `count` in "a, b and c". */
static const char *joint(size_t index, size_t count)
{
    return !index ? "" : index + 1 == count ? " and " : ", ";
}

size_t cause_traits(const summary *s, const cause *c, uint64_t least, trait *found)
{
    const unit *u = s->job->unit;
    size_t count = 0;
    for (unsigned i = 0; i < u->layout.in.fields; i++) {
        const slot *field = &u->layout.in.slot[i];
        const spread own = c->total->inputs[i];
        uint64_t varied = 0;
        for (unsigned g = 0; g < u->suite->group_count; g++) {
            if (!c->of_group[g]) continue;
            const spread all = tally_inputs(s, s->tallies[g])[i];
            varied |= all.ones & all.zeros;
        }
        const uint64_t whole = low_bits(field->bits), fixed = ~(own.ones & own.zeros) & whole;
        /* A whole byte agrees by chance far less often than a bit does. */
        if (c->cases < (fixed == whole && field->bits >= 8 ? least / 3 : least)) continue;
        /* Where most registers are 0 in most cases, that one always is says nothing. */
        if (u->layout.is.zero_registers && !own.ones) continue;
        uint64_t telling = fixed & varied;
        for (const part *p = u->layout.is.parts; p && p->field; p++) {
            const uint64_t mask = part_mask(p);
            if (!part_of(p, field) || !(telling & mask) || (fixed & mask) != mask) continue;
            if (count < MAX_TRAITS && !p->ignored)
                found[count++] = (trait){i, *p, mask, own.ones & mask};
            telling &= ~mask;
        }
        if (!telling || count == MAX_TRAITS) continue;
        if (fixed != whole && c->rule >= 0) continue; /* the rule says it better than bits do */
        if (fixed == whole) telling = whole;
        found[count++] = (trait){i, {0}, telling, telling == whole ? own.ones : own.ones & telling};
    }
    return count;
}

static void say_trait(const layout *l, const trait *t, buffer *text)
{
    const slot *field = &l->in.slot[t->field];
    char value[24];
    if (t->bits.bits == 1) {
        for (const char *c = t->bits.name; *c; c++)
            buffer_printf(text, "%c", toupper((unsigned char)*c));
        buffer_puts(text, t->value ? " set" : " clear");
    } else if (t->bits.name) {
        buffer_printf(text, "%s.%s = %" PRIu64, field->name, t->bits.name,
                      t->value >> t->bits.shift);
    } else if (t->mask == low_bits(field->bits)) {
        buffer_printf(text, "%s = %s", field->name, slot_format(field, t->value, value));
    } else if (!(t->mask & (t->mask - 1))) {
        buffer_printf(text, "bit %d of %s %s", __builtin_ctzll(t->mask), field->name,
                      t->value ? "set" : "clear");
    } else {
        buffer_printf(text, "%s & 0x%" PRIX64 " = 0x%" PRIX64, field->name, t->mask, t->value);
    }
}

void say_condition(const summary *s, const cause *c, buffer *text)
{
    trait traits[MAX_TRAITS];
    const bool applies = c->key.track != TRACK_SKIPPED && c->key.track != TRACK_CHANGED;
    const size_t found = applies ? cause_traits(s, c, 20, traits) : 0, count = MIN(found, 3);
    for (size_t i = 0; i < count; i++) {
        buffer_puts(text, i ? joint(i, count) : "only with ");
        say_trait(&s->job->unit->layout, &traits[i], text);
    }
}

/* A family goes by its own name, unless only one of its several groups is concerned. */
void say_groups(const summary *s, const cause *c, buffer *text)
{
    enum { MOST = 5 };
    const unit *u = s->job->unit;
    const unsigned groups = u->suite->group_count;
    unsigned *members = zeroed(groups, sizeof *members), families = 0, concerned = 0, run = 0;
    for (unsigned g = 0; g < groups; g++) {
        run += group_reach(s, g, -1) || c->of_group[g];
        concerned += c->of_group[g] != 0;
        families += c->of_group[g] && !members[u->families[g]]++;
    }
    const unsigned named = families > MOST ? MOST - 1 : families;
    if (groups == 1 || (concerned >= run - run / 10 && concerned > MOST)) {
        const char *which = concerned == run ? "Every" : "Nearly every";
        if (groups > 1) buffer_printf(text, "%s %s", which, u->suite->group_noun);
        families = 0;
    }
    for (unsigned g = 0, said = 0; families && said < named; g++) {
        unsigned *left = &members[u->families[g]];
        if (!c->of_group[g] || !*left) continue;
        const char *name = u->group_names[g];
        const bool in_full =
            *left == 1 && (families <= MOST || u->layout.is.shape == SHAPE_PICTURE);
        const size_t length = in_full ? strlen(name) : strcspn(name, " ");
        buffer_printf(text, "%s%.*s", joint(said++, named + (named < families)), (int)length, name);
        *left = 0;
    }
    if (families > named) buffer_printf(text, " and %u more", families - named);
    free(members);
}

const char *cause_bank(const unit *u, const cause *c, const aspect *a)
{
    return c->key.track != TRACK_SPOILED && wrong_in_bank(u, c->total, a) > 2 ? a->bank : NULL;
}

/* Nearly all bits say nothing, and nor do the ragged low ones that wrong sums and counts leave. */
static bool is_pattern(uint64_t bits, unsigned width)
{
    const unsigned count = (unsigned)__builtin_popcountll(bits);
    const bool whole_bytes = count % 8 == 0 && bits == low_bits(count);
    return 4 * count <= 3 * width && (whole_bytes || (bits & 7) != 7);
}

static void say_outputs(const job *j, const cause *c, buffer *text)
{
    enum { MOST = 7 };
    const unit *u = j->unit;
    const aspect *wrong[MOST];
    size_t count = 0, more = 0;
    bool memory = false;
    for (const aspect *a = u->aspects; a < u->aspects + u->aspect_count; a++) {
        const slot *field = &u->layout.out.slot[a->slot];
        if (!cause_bits(c, a)) continue;
        memory |= field->kind == LIST_MEMORY;
        if (field->kind == LIST_BUS && a->is_timing) {
            buffer_printf(text, "%s%s", more++ ? "; " : "", a->phrase);
        } else if (count < MOST && !(field->kind == LIST_BUS && memory)) {
            bool said = false;
            for (size_t i = 0; i < count; i++) said |= wrong[i]->bank == a->bank;
            if (count && wrong[count - 1]->phrase == a->phrase) continue;
            if (!said || !cause_bank(u, c, a)) wrong[count++] = a;
        }
    }
    if (more && count) buffer_puts(text, "; ");
    for (size_t i = 0; i < count; i++) {
        const slot *field = &u->layout.out.slot[wrong[i]->slot];
        const unsigned width = field->kind == LIST_READS ? u->layout.is.data_bits : field->bits;
        const uint64_t bits = cause_bits(c, wrong[i]) & low_bits(width),
                       all = wrong[i]->mask & low_bits(width);
        const char *bank = cause_bank(u, c, wrong[i]);
        buffer_printf(text, "%s%s%s", joint(i, count), bank ? "some of " : "",
                      bank ? bank : wrong[i]->phrase);
        if (bank) continue;
        if (field->kind == LIST_READS && c->key.detail >= READ_EARLY) {
            buffer_printf(text, " come one tick %s",
                          c->key.detail == READ_EARLY ? "early" : "late");
            return;
        }
        if (field->kind == LIST_READS && c->key.detail)
            buffer_printf(text, " of register %u", c->key.detail - 1);
        if (width && !bits) buffer_printf(text, " (beyond its %u bits)", width);
        if (bits && bits != all && !(bits & (bits - 1)))
            buffer_printf(text, " (bit %d)", __builtin_ctzll(bits));
        if (bits != all && bits & (bits - 1) && is_pattern(bits, width) &&
            (c->cases >= 20 || bits == c->total->outputs[wrong[i]->slot].all)) {
            buffer_printf(text, " (bits 0x%" PRIX64 ")", bits);
        }
    }
    if (count) buffer_puts(text, " wrong");
}

static void say_skip(const job *j, skip why, const char *note, buffer *text)
{
    static const char *const reasons[] = {
        [SKIP_UNSUPPORTED] = "the subject does not support them",
        [SKIP_PINS] = "they need timed pins or a stop after so many cycles, and the subject does "
                      "not declare pins",
        [SKIP_WINDOWS] = "they touch memory outside the subject's windows",
        [SKIP_PROFILE] = "the profile would change their expected answer",
        [SKIP_UNDEFINED] = "no output of theirs is both defined and supplied",
        [SKIP_ABANDONED] = "abandoned after repeated crashes or hangs",
        [SKIP_AGAINST] = "the subject of --against gave no answer",
        [SKIP_PIPELINE] = "their pipeline holds another instruction than their memory, which needs "
                          "the level transactions",
        [SKIP_TOO_LONG] = "they run for over 65,536 cycles, the limit",
        [SKIP_OTHER_PROFILE] = "their expected answer needs --profile "};
    buffer_puts(text, reasons[why]);
    if (why == SKIP_UNSUPPORTED && *note) buffer_printf(text, " (%s)", note);
    if (why == SKIP_PROFILE) buffer_printf(text, " (%s)", unit_profile_name(j->unit, j->profile));
}

void say_symptom(const job *j, const cause *c, const item *example, buffer *text)
{
    char note[256]; /* its first line */
    const char *given =
        example->got.note ? example->got.note + strspn(example->got.note, " \r\n") : "";
    snprintf(note, sizeof note, "%.*s", (int)strcspn(given, "\r\n"), given);
    if (c->key.track == TRACK_SKIPPED) {
        say_skip(j, (skip)c->key.aspect, note, text);
        if (c->key.aspect == SKIP_OTHER_PROFILE)
            buffer_puts(text, unit_profile_name(j->unit, example->trial.other_profile));
    } else if (c->buckets[0]->key.track == TRACK_ENDED) {
        buffer_printf(text, "%s%s", example->got.outcome == ABORTED ? "aborted: " : "",
                      *note ? note : "no reason given");
    } else {
        say_outputs(j, c, text);
    }
    if (c->key.track == TRACK_CHANGED)
        buffer_puts(text, ", with another answer than its known divergence pins");
    if (c->key.track == TRACK_SPOILED && c->key.verdict != KNOWN) {
        buffer_puts(text, j->unit->suite->generate_no_op ? ", even after a no-op"
                                                         : ", whatever the input");
    }
}
