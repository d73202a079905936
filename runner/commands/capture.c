/* assay capture */
#include <inttypes.h>
#include <strings.h>
#include <time.h>

#include "runner/cases/generate.h"
#include "runner/commands/commands.h"
#include "runner/probe/baked.h"
#include "runner/probe/journal.h"
#include "runner/results/results.h"
#include "runner/stop.h"

/* How many generated cases --doubts looks through, and how many it takes for each rule. */
enum { DOUBT_SEARCH = 200000, PICTURE_DOUBT_SEARCH = 4000, CASES_PER_DOUBT = 32 };
enum { BATCH_BYTES = 16 << 20, MOST_STRIKES = 32 };

typedef struct {
    job job;
    connections links;
    strikes strikes;
    journal journal; /* not opened for dol:FILE, which gives no answers */
    uint64_t seed, count, unanswered;
    bool doubts, is_baked;
    rule_set wanted;  /* the rules in doubt that need more cases */
    uint64_t *picked; /* for each rule, its cases */
    item items[BATCH_ITEMS], again[BATCH_ITEMS];
    size_t waiting;
    const char *first_note;
    arena memory;
} capture;

static bool starts_with(const char *text, const char *start)
{
    return strncmp(text, start, strlen(start)) == 0;
}

/* The item as a vector that expects the subject's answer, even in bits that the model leaves open.
 */
static test_case as_answered(capture *k, item it)
{
    job held = k->job;
    held.against = held.subject;
    it.other = it.got;
    it.trial = (trial){0};
    return item_export(&held, &it, &k->memory);
}

/* Leaves out of `c` whatever came back otherwise the second time. Returns whether anything did. */
static bool keep_what_repeats(const layout *l, test_case *c, const test_case *second, arena *memory)
{
    bool differs = false;
    for (unsigned i = 0; i < l->out.fields; i++) {
        const uint64_t changed = (c->want.field[i] ^ second->want.field[i]) & c->mask[i];
        c->mask[i] &= ~changed;
        differs |= changed != 0;
    }
    for (unsigned i = 0; i < l->out.lists; i++) {
        list *first = &c->want.list[i];
        if (list_equal(*first, second->want.list[i])) continue;
        differs = true;
        if (l->is.shape == SHAPE_DEVICE) {
            c->read_mask = arena_zeroed(memory, first->count * sizeof *c->read_mask);
        } else {
            *first = (list){0};
        }
    }
    return differs;
}

static void write_case(capture *k, const item *it, const item *again, buffer *lines)
{
    const layout *l = &k->job.unit->layout;
    test_case c = as_answered(k, *it);
    const test_case second = as_answered(k, *again), first = as_answered(k, *it);
    buffer extra = {0};
    buffer_printf(&extra, "\"index\":%" PRIu64 ",", it->c.place);
    if (keep_what_repeats(l, &c, &second, &k->memory)) {
        buffer_puts(&extra, "\"unstable\":[");
        json_write_case(&extra, l, &first, "");
        buffer_puts(&extra, ",");
        json_write_case(&extra, l, &second, "");
        buffer_puts(&extra, "],");
        k->journal.unstable++;
    }
    json_write_case(lines, l, &c, buffer_text(&extra));
    buffer_puts(lines, "\n");
    buffer_free(&extra);
    k->journal.cases++;
}

static void note_unanswered(capture *k, const answer *a)
{
    if (k->is_baked && baked_is_fault(a->note)) die("%s: %s", k->job.subject->spec, a->note);
    if (a->note && !k->first_note) k->first_note = arena_printf(&forever, "%s", a->note);
    k->unanswered++;
}

/* The second time is in reverse, so that an answer which depends on the case before shows. */
static void ask_twice(capture *k)
{
    const size_t count = k->waiting;
    buffer lines = {0};
    for (size_t i = 0; i < count; i++) k->again[count - 1 - i] = k->items[i];
    items_ask(&k->job, &k->links, k->items, count, &k->strikes, &k->memory);
    items_ask(&k->job, &k->links, k->again, count, &k->strikes, &k->memory);
    for (size_t i = 0; i < count && !interrupted; i++) {
        const item *it = &k->items[i], *again = &k->again[count - 1 - i];
        if (it->got.outcome == ANSWERED && again->got.outcome == ANSWERED) {
            write_case(k, it, again, &lines);
        } else {
            note_unanswered(k, it->got.outcome == ANSWERED ? &again->got : &it->got);
        }
    }
    if (k->journal.file) journal_add(&k->journal, &lines);
    buffer_free(&lines);
    arena_clear(&k->memory);
    k->waiting = 0;
}

/* Whether the case bears on a rule that still needs some. It is named after the first. */
static bool settles_a_doubt(capture *k, item *it)
{
    const rule_set used = rules_in_both(it->trial.rules, k->wanted);
    rule_set still_wanted = {0}, first = used;
    if (!rules_any(used)) return false;
    it->c.name = k->job.unit->suite->rules[rules_take(&first)].name;
    for (rule_set left = used; rules_any(left);) k->picked[rules_take(&left)]++;
    for (rule_set left = k->wanted; rules_any(left);) {
        const unsigned number = rules_take(&left);
        rule_use_if(&still_wanted, number, k->picked[number] < k->count);
    }
    k->wanted = still_wanted;
    return true;
}

static void ask_all(capture *k)
{
    const unit *u = k->job.unit;
    const uint64_t chosen = k->doubts ? directed_total(u->suite) : 0;
    const uint64_t search =
        u->layout.is.shape == SHAPE_PICTURE ? PICTURE_DOUBT_SEARCH : DOUBT_SEARCH;
    const uint64_t end = k->doubts ? chosen + search : k->count;
    for (uint64_t index = k->doubts ? 0 : k->journal.next; index < end && !interrupted; index++) {
        item *it = &k->items[k->waiting];
        if (index < chosen) {
            directed_case(u, index, &it->c, &k->memory);
            item_prepare(&k->job, it, &k->memory);
        } else {
            random_item(&k->job, k->seed, index - chosen, it, &k->memory);
        }
        it->c.place = index;
        if (!it->skip && (!k->doubts || settles_a_doubt(k, it)) && index >= k->journal.next)
            k->waiting++;
        if (k->waiting == BATCH_ITEMS || arena_used(&k->memory) > BATCH_BYTES) ask_twice(k);
        if (k->doubts && !rules_any(k->wanted)) break;
    }
    ask_twice(k);
}

static json_t *origin_of(const capture *k, const options *o)
{
    char date[32];
    strftime(date, sizeof date, "%Y-%m-%dT%H:%M:%SZ", gmtime(&(time_t){time(NULL)}));
    json_t *origin = json_pack(
        "{s:s, s:s, s:s, s:s, s:s, s:s, s:I, s:b, s:s, s:s}", "grade",
        evidence_names[o->console ? SILICON : UNSTATED], "device",
        o->console ? o->console : k->job.subject->name, "date", date, "unit",
        unit_name(k->job.unit), "profile", unit_profile_name(k->job.unit, k->job.profile), "seed",
        arena_printf(&forever, "%" PRIu64, k->seed), "count", (json_int_t)k->count, "doubts",
        k->doubts, "subject", k->job.subject->name, "program", "assay " ASSAY_VERSION);
    if (!origin) die("--console: its name must be UTF-8");
    return origin;
}

static void check_options(const options *o)
{
    const char *spec = o->subjects[0], *path = o->output;
    if (!spec || o->subjects[1]) die("capture needs one --subject SPEC, such as usbgecko:DEVICE");
    if (o->console &&
        (starts_with(spec, "dolphin:") || starts_with(spec, "bug:") || !strcmp(spec, "model")))
        die("--console: %s is no console; leave the option out", spec);
    if (starts_with(spec, "dol:")) {
        if (path) die("--output: a .dol gives no answers until it has run; leave the option out");
        return;
    }
    if (!path || strlen(path) < 5 || strcasecmp(path + strlen(path) - 5, ".json") != 0)
        die("capture needs --output FILE, which ends in .json");
    if (access(path, F_OK) == 0)
        die("--output %s exists, and a capture may be hard to repeat; name another", path);
}

static void begin(capture *k, const options *o)
{
    const unit *u = unit_operand(o->operands[0]);
    k->doubts = o->doubts;
    k->seed = number_option("seed", o->seed, 1, 0, UINT64_MAX);
    k->count = number_option("count", o->count, o->doubts ? CASES_PER_DOUBT : 1000, 1, UINT32_MAX);
    k->wanted = u->weak;
    k->picked = arena_zeroed(&forever, u->suite->rule_count * sizeof *k->picked);
    k->strikes = (strikes){arena_zeroed(&forever, u->suite->group_count + 1), MOST_STRIKES};
    check_profile(u, o->profile);
    check_options(o);
    if (k->doubts && !rules_any(k->wanted))
        die("--doubts: no rule of %s is in doubt; leave the option out", unit_name(u));
    subject *s = subject_new(*o->subjects, 0, 0);
    k->is_baked = starts_with(s->spec, "dol:") || starts_with(s->spec, "dump:");
    k->links.subject.subject = s;
    link_open(&k->links.subject);
    if (!subject_offer(s, unit_name(u)))
        die("%s does not have the unit %s; name another subject", s->spec, unit_name(u));
    job_init(&k->job, s, NULL, unit_name(u), o->profile);
    if (o->output) journal_open(&k->journal, o->output, origin_of(k, o), !k->is_baked);
    if (k->journal.cases)
        notice("%s: going on after %" PRIu64 " cases", k->journal.path, k->journal.cases);
}

static void conclude(capture *k, const options *o)
{
    const suite *s = k->job.unit->suite;
    journal *j = &k->journal;
    for (rule_set left = k->wanted; k->doubts && rules_any(left);) {
        const unsigned number = rules_take(&left);
        if (!k->picked[number]) notice("no case bears on the rule %s", s->rules[number].name);
    }
    if (!o->output) {
        printf("%s: %" PRIu64 " cases of %s. Run it, dump main memory, and repeat this command "
               "with --subject dump:FILE --output FILE.json\n",
               strchr(*o->subjects, ':') + 1, k->unanswered, s->is.name);
        return;
    }
    journal_finish(j, s->is.name);
    if (k->unanswered) {
        notice("%" PRIu64 " cases had no answer, and are left out. The first: %s", k->unanswered,
               k->first_note ? k->first_note : "abandoned");
    }
    if (!j->cases) die("no case was answered, so %s was not written", o->output);
    printf("%s: %" PRIu64 " cases of %s, %" PRIu64 " unstable, graded %s\n", o->output, j->cases,
           s->is.name, j->unstable, evidence_names[o->console ? SILICON : UNSTATED]);
}

int command_capture(const options *o)
{
    capture *k = arena_zeroed(&forever, sizeof *k);
    begin(k, o);
    ask_all(k);
    connections_free(&k->links);
    arena_free(&k->memory);
    if (interrupted) {
        notice("interrupted; the same command goes on from here");
        return EXIT_INTERRUPTED;
    }
    if (!k->strikes.left) {
        die("%s keeps crashing or hanging (%s); the same command goes on from here", *o->subjects,
            k->first_note);
    }
    conclude(k, o);
    return 0;
}
