/* A second look at a failure. Runs keep only hashes, so the data comes from making them again. */
#include "runner/machine/checks.h"
#include "runner/machine/exhibits.h"
#include "runner/machine/host.h"
#include "runner/values.h"

enum { RANGE_GAP = 3, EXTRA_FRAMES = 24, MOST_TRIALS = 48 };

typedef struct {
    machine_run reference, run;
    check_case outcome;
} rerun;

static bool can_rerun(const check_case *c)
{
    return c->faults & ALL_STREAMS && !c->skipped && c->check != CHECK_TRACE;
}

static void rerun_prepare(rerun *r, const check_case *c, uint32_t frames)
{
    *r = (rerun){{c->reference->plan}, {c->run->plan}};
    r->outcome = (check_case){c->check, .run = &r->run, &r->reference, .streams = c->streams};
    r->reference.plan.frames = frames;
    r->reference.plan.shares = 0;
    if (!r->run.plan.ordeal) r->run.plan.frames = frames;
}

static void rerun_make(const inquiry *q, rerun *r)
{
    machine_run *both[] = {&r->reference, &r->run};
    if (r->reference.plan.shares) runs_make(both, 1);
    runs_make(both, 2);
    case_compare(q, &r->outcome);
}

static void rerun_free(rerun *r)
{
    run_clear(&r->reference);
    run_clear(&r->run);
}

/* Whether the byte is in a word that is an address in both states. If so, widens *to that word. */
static bool is_in_address(const buffer *want, const buffer *got, span *to)
{
    const size_t size = MIN(want->length, got->length);
    for (uint32_t at = to->first - MIN(to->first, 5); at <= to->first && at + 8 <= size; at++) {
        uint64_t a, b;
        memcpy(&a, want->data + at, sizeof a);
        memcpy(&b, got->data + at, sizeof b);
        if (!looks_like_address(a) || !looks_like_address(b)) continue;
        *to = (span){at, at + 8};
        return true;
    }
    return false;
}

static void find_ranges(check_case *c, const buffer *want, const buffer *got)
{
    const byte_mask *mask = &c->run->plan.mask;
    const span *masked = mask->spans;
    const size_t shared = MIN(want->length, got->length);
    span last = {0};
    uint32_t address_end = 0;
    for (uint32_t at = 0; at < MAX(want->length, got->length); at++) {
        while (at + 64 < shared && memcmp(want->data + at, got->data + at, 64) == 0) at += 64;
        while (masked < mask->spans + mask->count && masked->end <= at) masked++;
        if (masked < mask->spans + mask->count && masked->first <= at) continue;
        if (at < shared && want->data[at] == got->data[at]) continue;
        span here = {at, at + 1};
        c->differing_bytes++;
        if (c->run->plan.host == MOVED && at >= address_end && is_in_address(want, got, &here)) {
            if (!c->address_count++) c->first_address = here.first;
            address_end = here.end;
        }
        if (!c->differing_ranges || here.first > last.end + RANGE_GAP) {
            c->differing_ranges++;
            last = here;
        }
        last.end = MAX(last.end, here.end);
        if (c->differing_ranges > MAX_SPANS) continue;
        c->differing.count = (unsigned)c->differing_ranges;
        c->differing.spans[c->differing.count - 1] = last;
    }
}

void case_look_again(const inquiry *q, check_case *c)
{
    uint32_t keeps[STREAMS] = {0}, frames = 0;
    rerun r;
    if (c->looked_at || !can_rerun(c)) return;
    c->looked_at = true;
    for (unsigned i = 0; i < STREAMS; i++) {
        keeps[i] = c->faults >> i & 1 ? c->first[i] + 1 : 0;
        frames = MAX(frames, keeps[i]);
    }
    rerun_prepare(&r, c, frames);
    memcpy(r.reference.plan.keeps, keeps, sizeof keeps);
    memcpy(r.run.plan.keeps, keeps, sizeof keeps);
    rerun_make(q, &r);
    c->is_flaky = !(r.outcome.faults & c->faults);
    c->views = json_array();
    for (stream_kind i = STATE; i < STREAMS; i++) {
        const buffer *want = &r.reference.kept[i], *got = &r.run.kept[i];
        if (!want->data || !got->data || !(r.outcome.faults >> i & 1)) continue;
        if (i == STATE) find_ranges(c, want, got);
        exhibit_stream(q, c, i, want, got);
    }
    rerun_free(&r);
}

typedef struct {
    const inquiry *q;
    const check_case *c;
    uint32_t frames;
    unsigned trials;
} search;

static bool shows_with(search *s, uint32_t buttons)
{
    rerun r;
    s->trials++;
    rerun_prepare(&r, s->c, s->frames);
    r.reference.plan.buttons = r.run.plan.buttons = buttons;
    r.reference.plan.shares = r.run.plan.joins;
    rerun_make(s->q, &r);
    const bool shows = r.outcome.faults >> case_leading_stream(s->c) & 1;
    rerun_free(&r);
    return shows;
}

/* The least of `open` that, with `kept`, shows the failure. All of `open` does, and none does not.
 */
static uint32_t least_of(search *s, uint32_t kept, uint32_t open)
{
    uint32_t high = open;
    for (int i = __builtin_popcount(open) / 2; i > 0; i--) high &= high - 1;
    const uint32_t low = open & ~high;
    if (!low || s->trials > MOST_TRIALS) return open;
    if (shows_with(s, kept | low)) return least_of(s, kept, low);
    if (shows_with(s, kept | high)) return least_of(s, kept, high);
    const uint32_t needed = least_of(s, kept | high, low);
    return needed | least_of(s, kept | needed, high);
}

/* A set that another case needed is tried first, since one bug often fails several checks. */
static uint32_t borrowed_set(search *s, uint32_t among)
{
    for (const check_case *other = s->q->cases; other < s->c; other++) {
        for (unsigned i = 0; i < other->trigger_count; i++) {
            const uint32_t set = other->triggers[i];
            const bool is_one = set && !(set & (set - 1));
            if (is_one && set & among && shows_with(s, set)) return set;
        }
    }
    return 0;
}

void case_find_triggers(const inquiry *q, check_case *c)
{
    if (!can_rerun(c) || c->is_flaky || c->run->plan.ordeal || !q->is.pressed) return;
    const stream_kind leading = case_leading_stream(c);
    const uint32_t first = c->first[leading];
    if (!(c->check == CHECK_REPLAY || q->replays >> leading & 1 || c->run->plan.mask.count)) return;
    search s = {q, c, MIN(q->setup->frames, 2 * first - c->run->plan.joins + EXTRA_FRAMES)};
    if (shows_with(&s, 0)) {
        c->trigger_count = 1; /* the empty set */
        return;
    }
    for (uint32_t left = q->is.pressed; c->trigger_count < COUNT_OF(c->triggers);) {
        const uint32_t borrowed = borrowed_set(&s, left);
        const uint32_t set = borrowed ? borrowed : least_of(&s, 0, left);
        c->triggers[c->trigger_count++] = set;
        left &= ~set;
        if (left && shows_with(&s, left)) continue;
        c->trigger_frames = s.frames;
        break;
    }
}
