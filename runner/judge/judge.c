#include "runner/judge/judge.h"

#include <ctype.h>

#include "runner/judge/known.h"
#include "runner/judge/reads.h"
#include "runner/stop.h"

const char *const verdict_names[VERDICTS] = {"passed", "disputed", "known", "failed", "skipped"};

/* Reasons that differ only in their numbers are one reason. */
static uint32_t reason_hash(const char *reason)
{
    uint64_t hash = 0;
    while (reason && *reason) {
        size_t length = 0;
        bool numeric = false;
        while (isalnum((unsigned char)reason[length])) {
            numeric |= isdigit((unsigned char)reason[length++]) != 0;
        }
        numeric |= length && length <= 8 && strspn(reason, "abcdefABCDEF") == length;
        for (size_t i = 0; !numeric && i < length; i++) hash = scramble(hash + (uint8_t)reason[i]);
        reason += length ? length : 1;
    }
    return (uint32_t)hash & 255;
}

/* Finds the symptom of this verdict, track and entry, or starts it with this key. */
static symptom *symptom_for(const job *j, finding *f, symptom_key key, rule_set suspects)
{
    if (f->verdict < key.verdict) f->verdict = key.verdict;
    for (symptom *s = f->symptoms; s < f->symptoms + f->count; s++) {
        const bool same = s->key.verdict == key.verdict && s->key.track == key.track &&
                          s->key.entry == key.entry && s->key.blame == key.blame;
        if (same && (key.track != TRACK_SPOILED || s->key.detail == key.detail)) return s;
    }
    if (f->count == MAX_SYMPTOMS) { /* the worst must stay in sight */
        if (f->symptoms[f->count - 1].key.verdict >= key.verdict) return &f->symptoms[f->count - 1];
        f->count--;
    }
    symptom *s = &f->symptoms[f->count++];
    const unsigned spread = j->unit->layout.is.shape == SHAPE_PICTURE ? 15 : 255;
    s->key = key;
    s->key.rules = (uint8_t)(scramble(suspects.low + scramble(suspects.high)) & spread);
    if (rules_any(suspects) && key.verdict == DISPUTED)
        s->key.rules = (uint8_t)rules_take(&(rule_set){suspects.low, suspects.high});
    s->suspects = suspects;
    memset(s->bits, 0, slot_count(&j->unit->layout.out) * sizeof *s->bits);
    return s;
}

/* To give up is no proven fault where all that the case does is in doubt. Returns that rule. */
static rule_set doubt_of_all(const job *j, const item *it)
{
    const unit *u = j->unit;
    rule_set left = rules_in_both(rules_in_both(it->trial.rules, u->weak), u->broad), found = {0};
    while (item_has_doubts(j, it) && rules_any(left) && !rules_any(found)) {
        const unsigned index = rules_take(&left);
        rule_use_if(&found, index, !u->suite->rules[index].within_doubt);
    }
    return found;
}

static bool defines_nothing(const job *j, const item *it, finding *f)
{
    const comparison c = item_comparison(j, it);
    const side *want = item_want(j, it);
    return compare(&c, want, want, f->diff) == NOTHING_COMPARED;
}

static void judge_unanswered(const job *j, const item *it, finding *f, skip why)
{
    const outcome end = it->got.outcome;
    if (!why && end == UNSUPPORTED) why = SKIP_UNSUPPORTED;
    if (!why && end == ABANDONED) why = SKIP_ABANDONED;
    if (!why && end == ABORTED && defines_nothing(j, it, f)) why = SKIP_UNDEFINED;
    const rule_set doubt = !why && end == ABORTED ? doubt_of_all(j, it) : (rule_set){0};
    symptom_key key = {.verdict = why                ? SKIPPED
                                  : rules_any(doubt) ? DISPUTED
                                                     : FAILED,
                       .track = why ? TRACK_SKIPPED : TRACK_ENDED,
                       .detail = reason_hash(it->got.note),
                       .group = it->group,
                       .aspect = why ? (uint32_t)why : (uint32_t)end};
    for (unsigned i = 0; !why && !key.entry && i < j->known_count; i++) {
        if (!known_covers_end(&j->known[i], end) || !known_applies(&j->known[i], it)) continue;
        key.verdict = KNOWN;
        key.entry = i + 1;
    }
    memset(f->diff, 0, slot_count(&j->unit->layout.out) * sizeof *f->diff);
    symptom_for(j, f, key, doubt);
}

/* The rule that explains a device's worst read; without a model, its register is the detail. */
static rule_set read_suspect(const job *j, const item *it, uint32_t *detail)
{
    const uint32_t read = worst_read(j, it).read;
    const uint32_t *access = step_of_read(it->c.in.list[IN_STEPS], read);
    rule_set suspect = {0};
    if (!it->model.field) *detail = !access || access[1] == ASSAY_IRQ ? 0 : 1 + MIN(access[2], 255);
    if (it->model.field) *detail = read_lag(j, it, read);
    if (it->trial.readouts && access) rule_use(&suspect, read_rule(j, it, read));
    return suspect;
}

/* The rule that explains the first wrong cycle or read, if the model named one. */
static rule_set step_suspect(const job *j, const item *it, const aspect *a, uint32_t *detail)
{
    const slots *out = &j->unit->layout.out;
    const list_kind kind = out->slot[a->slot].kind;
    rule_set suspect = {0};
    if (kind == LIST_READS) return read_suspect(j, it, detail);
    if (a->slot < out->fields || kind != LIST_BUS) return suspect;
    const unsigned at = a->slot - out->fields;
    const list want = item_want(j, it)->list[at], got = it->got.out.list[at];
    uint32_t step = first_wrong_cycle(want, got);
    const uint32_t steps = it->trial.reasons ? it->model.list[at].count / list_width(kind) : 0;
    /* Of two reads of one address, a subject that makes one has left out the one with a reason. */
    if (a->mask == BUS_MISSING && step && step < steps && !it->trial.reasons[step] &&
        want.word[3 * (size_t)step] == want.word[3 * (size_t)step - 3]) {
        step--;
    }
    if (step < steps && it->trial.reasons[step]) rule_use(&suspect, it->trial.reasons[step] - 1U);
    return suspect;
}

/* Returns the weak rule on which this difference rests, if there is one. */
static rule_set doubt_for(const job *j, const item *it, const aspect *a, uint64_t bits)
{
    if (it->trial.readouts) return worst_read(j, it).doubt;
    const unit *u = j->unit;
    const difference d = {&it->c.in, item_want(j, it), &it->got.out,
                          a->slot,   j->profile,       .bits = bits};
    rule_set weak = rules_in_both(rules_in_both(it->trial.rules, u->weak), a->governors),
             found = {0};
    while (rules_any(weak) && !rules_any(found)) {
        const unsigned index = rules_take(&weak);
        const rule *r = &u->suite->rules[index];
        rule_use_if(&found, index, !r->within_doubt || r->within_doubt(&d));
    }
    return found;
}

static void note_bits(const job *j, const item *it, finding *f, symptom_key key, uint64_t bits,
                      rule_set doubt)
{
    const aspect *a = &j->unit->aspects[key.aspect];
    rule_set suspects = doubt;
    if (key.track != TRACK_SPOILED && key.blame != BLAME_ERRATUM && !rules_any(doubt)) {
        suspects = step_suspect(j, it, a, &key.detail);
        if (!rules_any(suspects)) suspects = rules_in_both(it->trial.latest, a->governors);
        if (!rules_any(suspects)) suspects = rules_in_both(it->trial.rules, a->governors);
    }
    /* A difference that no doubt excuses breaks a rule that is in none, if it can. */
    const rule_set sound = rules_without(suspects, j->unit->weak);
    if (key.verdict == FAILED && rules_any(sound) && item_has_doubts(j, it)) suspects = sound;
    if (key.track == TRACK_STATE) key.aspect -= a->below; /* one register is like another */
    symptom_for(j, f, key, suspects)->bits[a->slot] |= bits;
}

typedef struct {
    uint64_t faulty[MAX_SLOTS];  /* the bits that an erratum covers */
    uint64_t opposed[MAX_SLOTS]; /* where the model differs from the subject */
    bool has_erratum, has_opinion, doubts_apply;
} context;

/* Follows the lines of the table in docs/verdicts.md, from the second on. */
static void judge_aspect(const job *j, const item *it, finding *f, const context *x, unsigned index)
{
    const aspect *a = &j->unit->aspects[index];
    uint64_t bits = f->diff[a->slot] & a->mask;
    symptom_key key = {
        .track = a->is_timing ? TRACK_BUS : TRACK_STATE, .group = it->group, .aspect = index};
    if (x->has_erratum && bits & x->faulty[a->slot]) {
        key.verdict = DISPUTED;
        key.blame = BLAME_ERRATUM;
        key.detail = reason_hash(it->c.erratum->reason);
        note_bits(j, it, f, key, bits, (rule_set){0});
        return;
    }
    for (unsigned i = 0; bits && i < j->known_count; i++) {
        const uint64_t covered = bits & known_bits(&j->known[i], a->slot, f->diff);
        if (!covered || !known_applies(&j->known[i], it)) continue;
        symptom_key known = key;
        known.verdict = KNOWN;
        known.entry = i + 1;
        note_bits(j, it, f, known, covered, (rule_set){0});
        bits &= ~covered;
    }
    if (!bits) return;
    const rule_set doubt = x->doubts_apply ? doubt_for(j, it, a, bits) : (rule_set){0};
    key.verdict = rules_any(doubt) ? DISPUTED : FAILED;
    if (x->has_opinion && !(bits & x->opposed[a->slot])) key.blame = BLAME_EXPECTED;
    const uint64_t spoiled =
        a->slot < MAX_FIELDS && key.verdict == FAILED ? j->spoiled[a->slot] : 0;
    if (bits & ~spoiled) note_bits(j, it, f, key, bits & ~spoiled, doubt);
    if (!(bits & spoiled)) return;
    key.track = TRACK_SPOILED;
    key.detail = a->slot;
    note_bits(j, it, f, key, bits & spoiled, doubt);
}

static void erratum_bits(const unit *u, const erratum *fault, uint64_t *bits)
{
    memset(bits, 0, MAX_SLOTS * sizeof *bits);
    unit_all_outputs(u, fault->outputs, bits);
}

/* To agree with a vector where it is known to be wrong is no pass. */
static likeness shares_erratum(const job *j, const item *it, const comparison *c, uint64_t *diff)
{
    uint64_t faulty[MAX_SLOTS], any = 0;
    erratum_bits(j->unit, it->c.erratum, faulty);
    compare(c, &it->c.want, &it->model, diff);
    for (unsigned i = 0; i < slot_count(&j->unit->layout.out); i++) any |= diff[i] &= faulty[i];
    return any ? DIFFERENT : SAME;
}

static void judge_difference(const job *j, const item *it, finding *f, const comparison *c)
{
    const unit *u = j->unit;
    const bool from_model = item_want(j, it) == &it->model;
    context x;
    x.has_erratum = it->c.erratum && !j->against;
    x.has_opinion = it->model.field && !from_model;
    x.doubts_apply = item_has_doubts(j, it);
    if (x.has_opinion) compare(c, &it->model, &it->got.out, x.opposed);
    if (x.has_erratum) erratum_bits(u, it->c.erratum, x.faulty);
    for (unsigned i = 0; i < u->aspect_count; i++) {
        if (f->diff[u->aspects[i].slot] & u->aspects[i].mask) judge_aspect(j, it, f, &x, i);
    }
}

/* The bound is around the model's number, and a vector's may be as approximate as the subject's. */
static bool is_tolerated(const job *j, const item *it, const rule *r, unsigned output)
{
    const difference of_subject = {&it->c.in, &it->model, &it->got.out, output, j->profile};
    const difference of_vector = {&it->c.in, &it->model, item_want(j, it), output, j->profile};
    return r->within_doubt(&of_subject) && r->within_doubt(&of_vector);
}

static likeness tolerate(const job *j, const item *it, finding *f)
{
    const slots *out = &j->unit->layout.out;
    rule_set left = rules_in_both(it->trial.rules, j->tolerances);
    if (!rules_any(left) || !item_has_doubts(j, it)) return DIFFERENT;
    while (rules_any(left)) {
        const unsigned index = rules_take(&left);
        for (unsigned i = 0; i < out->fields; i++) {
            if (!f->diff[i] || !is_tolerated(j, it, &j->unit->suite->rules[index], i)) continue;
            f->diff[i] = 0;
            rule_use(&f->tolerated, index);
        }
    }
    for (unsigned i = 0; i < slot_count(out); i++) {
        if (f->diff[i]) return DIFFERENT;
    }
    return SAME;
}

static void check_sync(const job *j, const item *it)
{
    const list *got = it->got.out.list;
    if (j->unit->layout.is.shape != SHAPE_PROCESSOR || !j->subject->binary) return;
    if (!j->checked[j->unit->layout.out.fields + OUT_SYNC] || got[OUT_SYNC].count) return;
    if (it->c.in.list[IN_RUN].word[0] != ASSAY_RUN_CYCLES || !got[OUT_CYCLES].count) return;
    die("%s: it declares pins but reports no opcode fetch; call assay_sync(bus) before each, or "
        "assay_without(offer, \"sync\")",
        j->subject->spec);
}

void judge(const job *j, const item *it, finding *f)
{
    f->verdict = PASSED;
    f->count = 0;
    f->tolerated = (rule_set){0};
    if (it->skip || it->got.outcome != ANSWERED) {
        judge_unanswered(j, it, f, it->skip);
        return;
    }
    const comparison c = item_comparison(j, it);
    likeness result = compare(&c, item_want(j, it), &it->got.out, f->diff);
    if (result == DIFFERENT) result = tolerate(j, it, f);
    if (result == SAME && it->c.erratum && it->model.field && !j->against) {
        result = shares_erratum(j, it, &c, f->diff);
    }
    if (result == NOTHING_COMPARED) judge_unanswered(j, it, f, SKIP_UNDEFINED);
    if (result != DIFFERENT) return;
    check_sync(j, it);
    judge_difference(j, it, f, &c);
}
