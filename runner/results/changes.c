/* Groups are compared by their sums and marks, which do not depend on verdicts or on how causes
 * were grouped. The causes then put words to what was found. */
#include "runner/results/changes.h"

#include <stdlib.h>

#include "runner/values.h"

enum { ID_DIGITS = 16, MARK_DIGITS = 24 };

typedef struct {
    const json_t *base, *head;
    bool same_cases, strict;
    json_t *changes;
} pair;

static const json_t *named(const json_t *array, const char *name)
{
    const json_t *element;
    EACH(element, array)
    {
        if (strcmp(text_at(element, "name"), name) == 0) return element;
    }
    return NULL;
}

static uint64_t verdict_count(const json_t *of, const char *name)
{
    return count_at(json_object_get(of, "counts"), name);
}

static uint64_t wrong_count(const json_t *of)
{
    return verdict_count(of, "failed") + verdict_count(of, "known") + verdict_count(of, "disputed");
}

static uint64_t checked_count(const json_t *of)
{
    return verdict_count(of, "passed") + wrong_count(of);
}

/* Of the same cases. A failing program counts in the group where it goes wrong, so a group may
 * shrink though nothing is skipped. */
static uint64_t newly_skipped(const json_t *before, const json_t *after)
{
    const uint64_t was = verdict_count(before, "skipped"), is = verdict_count(after, "skipped");
    return is > was ? is - was : 0;
}

/* Looks in `other` for each of the marks in `own`. Marks are sorted, and hold all ids up to their
 * last, so one that is missing below that is proof. */
static void compare_marks(const json_t *own, const json_t *other, bool *lacks, bool *differs)
{
    const char *a = text_at(own, "marks"), *b = text_at(other, "marks");
    const char *a_end = a + strlen(a) / MARK_DIGITS * MARK_DIGITS,
               *b_end = b + strlen(b) / MARK_DIGITS * MARK_DIGITS;
    const bool complete = !other || json_is_true(json_object_get(other, "all_marked"));
    for (; a < a_end; a += MARK_DIGITS) {
        while (b < b_end && strncmp(b, a, ID_DIGITS) < 0) b += MARK_DIGITS;
        const bool found = b < b_end && strncmp(b, a, ID_DIGITS) == 0;
        *lacks |= !found && (b < b_end || complete);
        *differs |= found && strncmp(b, a, MARK_DIGITS) != 0;
    }
}

/* Whether `own` has an output wrong, or a bit of one, that `other` has not. */
static bool has_other_bits(const json_t *own, const json_t *other)
{
    json_t *bits = json_object_get(own, "bits"), *value;
    const char *name;
    bool more = false;
    json_object_foreach(bits, name, value)
    {
        more |= (hash_at(bits, name) & ~hash_at(json_object_get(other, "bits"), name)) != 0;
    }
    return more;
}

typedef struct {
    bool broke, fixed, changed;
} movement;

static movement group_movement(const pair *p, const json_t *before, const json_t *after)
{
    const json_t *was = json_object_get(before, "wrong"), *is = json_object_get(after, "wrong");
    const uint64_t earlier = wrong_count(before), later = wrong_count(after);
    const bool same_ids = hash_at(was, "ids") == hash_at(is, "ids");

    movement m = {has_other_bits(is, was), has_other_bits(was, is) && checked_count(after), false};
    if (!p->same_cases) return (movement){m.broke && checked_count(before), m.fixed, false};
    compare_marks(is, was, &m.broke, &m.changed);
    compare_marks(was, is, &m.fixed, &m.changed);
    m.broke |= later > earlier || (later == earlier && !same_ids);
    m.fixed |= later < earlier || (later == earlier && !same_ids);
    m.changed |= same_ids && hash_at(was, "answers") != hash_at(is, "answers");
    m.changed &= !(same_ids && (m.broke || m.fixed)); /* other bits say more than "changed" does */
    m.fixed &= !newly_skipped(before, after);
    return m;
}

static uint64_t count_in(const json_t *of, const char *group)
{
    const bool is_wrong = strcmp(text_at(of, "verdict"), "skipped") != 0;
    return is_wrong ? count_at(named(json_object_get(of, "groups"), group), "count") : 0;
}

/* The cause of the other run that has most of this one's cases in a group, in the same outputs. */
static const json_t *closest_cause(const json_t *of, const json_t *run, const char *group,
                                   bool in_all_outputs)
{
    const json_t *other, *output, *best = NULL;
    EACH(other, json_object_get(run, "causes"))
    {
        const json_t *outputs = json_object_get(other, "outputs");
        size_t shared = 0, all = json_array_size(json_object_get(of, "outputs"));
        EACH(output, json_object_get(of, "outputs"))
        shared += named(outputs, text_at(output, "name")) != NULL;
        const bool alike = all ? shared >= (in_all_outputs ? all : 1) : !json_array_size(outputs);
        if (alike && count_in(other, group) > count_in(best, group)) best = other;
    }
    return best;
}

static const json_t *image_of(const json_t *of, const char *label)
{
    const json_t *view, *image;
    EACH(view, json_object_get(json_object_get(of, "example"), "views"))
    {
        EACH(image, json_object_get(view, "images"))
        {
            if (strcmp(text_at(image, "label"), label) == 0) return image;
        }
    }
    return NULL;
}

static void push_image(json_t *images, const char *label, const json_t *image)
{
    json_t *copy = json_deep_copy(image);
    if (copy) put(copy, "label", json_string(label));
    push(images, copy);
}

static const json_t *exhibit_image(const json_t *exhibit, const char *label)
{
    const json_t *images = json_object_get(json_array_get(json_object_get(exhibit, "views"), 0),
                                           "images"),
                 *image;
    EACH(image, images)
    {
        if (strcmp(text_at(image, "label"), label) == 0) return image;
    }
    return json_array_get(images, 0); /* one that passed has only the expected image */
}

/* Before, after and reference of one case: a picture of the gallery that changed, if there is one.
 */
static json_t *images_value(const pair *p, const char *kind, const json_t *of, const char *group)
{
    json_t *images = json_array();
    const json_t *exhibit;
    EACH(exhibit, json_object_get(p->head, "gallery"))
    {
        const json_t *earlier =
            named(json_object_get(p->base, "gallery"), text_at(exhibit, "name"));
        if (!earlier || !count_in(of, text_at(exhibit, "section"))) continue;
        const json_t *before = exhibit_image(earlier, "actual"),
                     *after = exhibit_image(exhibit, "actual");
        if (strcmp(text_at(before, "png"), text_at(after, "png")) == 0) continue;
        push_image(images, "before", before);
        push_image(images, "after", after);
        push_image(images, "reference", exhibit_image(exhibit, "expected"));
        return images;
    }
    const bool fixed = strcmp(kind, "fixed") == 0;
    const json_t *reference = image_of(of, "expected"),
                 *twin = closest_cause(of, fixed ? p->head : p->base, group, false);
    const bool same_case = strcmp(text_at(json_object_get(twin, "example"), "id"),
                                  text_at(json_object_get(of, "example"), "id")) == 0;
    /* The other run gave the reference itself if nothing like this was wrong in it. */
    const json_t *other = !twin ? reference : same_case ? image_of(twin, "actual") : NULL;
    push_image(images, "before", fixed ? image_of(of, "actual") : other);
    push_image(images, "after", fixed ? other : image_of(of, "actual"));
    push_image(images, "reference", reference);
    return images;
}

static json_t *new_change(const pair *p, const char *kind, json_t *title, bool regression)
{
    const json_t *run = p->head ? p->head : p->base;
    json_t *change = json_pack("{s:s, s:s, s:s, s:o, s:b, s:i, s:[]}", "kind", kind, "unit",
                               text_at(run, "unit"), "subject", text_at(run, "subject"), "title",
                               title, "regression", regression, "count", 0, "groups");
    push(p->changes, change);
    return change;
}

static void add_group(json_t *change, const char *group, uint64_t count)
{
    put(change, "count", count_value(count_at(change, "count") + count));
    if (group) push(json_object_get(change, "groups"), json_string(group));
}

static void blame(const pair *p, const char *kind, json_t *of, const char *group, uint64_t count,
                  bool regression)
{
    json_t *change;
    EACH(change, p->changes)
    {
        if (json_object_get(change, "cause") == of && strcmp(text_at(change, "kind"), kind) == 0)
            break;
    }
    if (!change) {
        change = new_change(p, kind, json_string(text_at(of, "title")), false);
        json_object_set(change, "cause", of);
        put(change, "images", images_value(p, kind, of, group));
    }
    if (regression && (p->strict || strcmp(text_at(of, "verdict"), "disputed") != 0))
        put(change, "regression", json_true());
    add_group(change, group, count);
}

/* Blames the causes of `run` that have more cases in the group than `other` has; failing that, or
 * with `all`, every one that has any. */
static void blame_causes(const pair *p, const char *kind, const json_t *run, const json_t *other,
                         const char *group, bool all, bool regression)
{
    json_t *of;
    for (bool any = false; !any; all = true) {
        EACH(of, json_object_get(run, "causes"))
        {
            const uint64_t own = count_in(of, group),
                           theirs =
                               all ? 0 : count_in(closest_cause(of, other, group, true), group);
            if (own <= theirs || (theirs && !p->same_cases)) continue;
            blame(p, kind, of, group, own - theirs, regression);
            any = true;
        }
        any |= all;
    }
}

static int level_of(const json_t *run)
{
    const char *level = text_at(run, "level");
    return strcmp(level, "bus") == 0 ? 2 : strcmp(level, "count") == 0;
}

/* Returns whether the subject now declares that it supplies less. */
static bool find_withdrawn(const pair *p)
{
    const size_t before = json_array_size(p->changes);
    const json_t *name, *earlier;
    if (level_of(p->head) < level_of(p->base)) {
        json_t *title = text_valuef("The level fell from %s to %s", text_at(p->base, "level"),
                                    text_at(p->head, "level"));
        add_group(new_change(p, "unchecked", title, true), NULL, checked_count(p->base));
    }
    EACH(name, json_object_get(p->head, "without"))
    {
        EACH(earlier, json_object_get(p->base, "without"))
        {
            if (json_equal(earlier, name)) break;
        }
        if (earlier || !json_is_string(name)) continue;
        json_t *title = text_valuef("The subject no longer supplies %s", json_string_value(name));
        add_group(new_change(p, "unchecked", title, true), NULL, checked_count(p->base));
    }
    return json_array_size(p->changes) > before;
}

void find_changes(const json_t *base, const json_t *head, bool same_cases, bool strict,
                  json_t *changes)
{
    const pair p = {base, head, same_cases, strict, changes};
    const json_t *group;
    json_t *skipped = NULL;
    if (!head) {
        add_group(new_change(&p, "unchecked", json_string("The unit is no longer run"), true), NULL,
                  checked_count(base));
        return;
    }
    const bool withdrawn = find_withdrawn(&p);
    EACH(group, json_object_get(base, "groups"))
    {
        const json_t *after = named(json_object_get(head, "groups"), text_at(group, "name"));
        const uint64_t lost = same_cases             ? newly_skipped(group, after)
                              : checked_count(after) ? 0
                                                     : checked_count(group);
        if (!lost) continue;
        if (!skipped)
            skipped = new_change(&p, "unchecked",
                                 json_string("Cases that were checked are now skipped"), true);
        add_group(skipped, text_at(group, "name"), lost);
    }
    EACH(group, json_object_get(head, "groups"))
    {
        const char *name = text_at(group, "name");
        const json_t *before = named(json_object_get(base, "groups"), name);
        const movement m = group_movement(&p, before, group);
        const bool more_fail = verdict_count(group, "failed") > verdict_count(before, "failed");
        if (m.broke) blame_causes(&p, "broke", head, base, name, false, true);
        if (m.fixed && !withdrawn) blame_causes(&p, "fixed", base, head, name, false, false);
        if (m.changed && !m.broke && !m.fixed && !withdrawn)
            blame_causes(&p, "changed", head, base, name, true, more_fail);
    }
}
