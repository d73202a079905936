#include "runner/judge/known.h"

#include <errno.h>
#include <strings.h>

#include "runner/stop.h"
#include "vectors/assign.h"

const char *const end_names[3] = {"abort", "crash", "hang"};

/* A misspelt key would silently widen an entry, so none is let through. */
static void check_entry(json_t *entry, const char *path, size_t number)
{
    const char *text;
    json_t *when = NULL, *fields, *following = NULL, *examples = NULL;
    json_error_t error;
    if (json_unpack_ex(entry, &error, 0, "{s:s, s?s, s?s, s?s, s?o, s:o, s?o, s:s, s?s, s?o !}",
                       "unit", &text, "subject", &text, "profile", &text, "summary", &text, "when",
                       &when, "fields", &fields, "following", &following, "reason", &text, "link",
                       &text, "examples", &examples) != 0) {
        die("%s: divergence %zu: %s; see docs/known-divergences.md", path, number, error.text);
    }
    if ((when && !json_is_object(when)) || !json_array_size(fields) ||
        (following && !json_is_array(following)) || (examples && !json_is_array(examples))) {
        die("%s: divergence %zu: \"when\" is an object; \"fields\", \"following\" and \"examples\" "
            "are arrays, the first with at least one name",
            path, number);
    }
}

json_t *known_load(const char *path)
{
    FILE *file = fopen(path, "rb");
    if (!file) die("%s: %s; `assay accept` makes this file", path, strerror(errno));
    char mark[3];
    if (fread(mark, 1, 3, file) != 3 || memcmp(mark, "\xEF\xBB\xBF", 3) != 0) rewind(file);
    json_error_t error;
    json_t *root = json_loadf(file, JSON_REJECT_DUPLICATES, &error);
    fclose(file);
    if (!root) die("%s:%d:%d: %s; mend the JSON", path, error.line, error.column, error.text);
    const json_int_t version = json_integer_value(json_object_get(root, "assay_known"));
    json_t *entries = json_object_get(root, "divergences");
    if (version > KNOWN_FORMAT) {
        die("%s: it has format %lld, and this assay reads up to %d; upgrade assay", path,
            (long long)version, KNOWN_FORMAT);
    }
    if (version < 1 || !json_is_array(entries)) {
        die("%s: it is not a file of known divergences, which has \"assay_known\" and "
            "\"divergences\"; `assay accept` makes one",
            path);
    }
    for (size_t i = 0; i < json_array_size(entries); i++) {
        check_entry(json_array_get(entries, i), path, i + 1);
    }
    return root;
}

/* A name is a group's, or a family's. */
static bool read_groups(const unit *u, known_entry *e, const json_t *names, problem *why)
{
    e->groups = arena_zeroed(&forever, u->suite->group_count * sizeof *e->groups);
    if (!json_array_size(names)) return refuse(why, "\"in\" is an array of at least one name");
    for (size_t i = 0; i < json_array_size(names); i++) {
        const char *name = json_string_value(json_array_get(names, i));
        bool exact = false, any = false;
        for (unsigned g = 0; name && g < u->suite->group_count; g++) {
            if (strcasecmp(u->group_names[g], name) == 0) exact = any = e->groups[g] = true;
        }
        for (unsigned g = 0; name && !exact && g < u->suite->group_count; g++) {
            const size_t length = strcspn(u->group_names[g], " ");
            if (strlen(name) == length && strncasecmp(u->group_names[g], name, length) == 0) {
                any = e->groups[g] = true;
            }
        }
        if (!any)
            return refuse(why, "there is no %s \"%s\"", u->suite->group_noun, name ? name : "?");
    }
    return true;
}

static bool read_rules(const unit *u, known_entry *e, const json_t *names, problem *why)
{
    if (!json_array_size(names)) return refuse(why, "\"rules\" is an array of at least one name");
    for (size_t i = 0; i < json_array_size(names); i++) {
        const char *name = json_string_value(json_array_get(names, i));
        const int index = name ? unit_rule(u, name) : -1;
        if (index < 0) return refuse(why, "there is no rule \"%s\"", name ? name : "?");
        rule_use(&e->rules, (unsigned)index);
    }
    return true;
}

static bool read_condition(const unit *u, known_entry *e, json_t *when, problem *why)
{
    side values;
    const char *key;
    json_t *value;
    side_init(&values, &u->layout.in, &forever);
    e->input_value = values.field;
    e->input_mask = arena_zeroed(&forever, slot_count(&u->layout.in) * sizeof *e->input_mask);
    json_object_foreach(when, key, value)
    {
        const char *text = json_string_value(value);
        if (strcmp(key, "in") == 0) {
            if (!read_groups(u, e, value, why)) return false;
        } else if (strcmp(key, "rules") == 0) {
            if (!read_rules(u, e, value, why)) return false;
        } else if (strcmp(key, "inputs") != 0 || !text) {
            return refuse(why,
                          "\"when\" takes \"in\", \"rules\", and \"inputs\" like \"a=1 p.d=0\"");
        } else if (!assign_all(&u->layout, &u->layout.in, &values, text, e->input_mask, &forever,
                               why)) {
            return false;
        }
    }
    for (unsigned i = u->layout.in.fields; i < slot_count(&u->layout.in); i++) {
        if (e->input_mask[i]) return refuse(why, "a condition can name only numbers, not lists");
    }
    return true;
}

/* Each name is an output or a part of one, and may be followed by " & MASK". */
static bool read_fields(const unit *u, known_entry *e, const json_t *names, uint64_t *bits,
                        problem *why)
{
    static const slot mask_slot = {.name = "a mask", .bits = 64};
    for (size_t i = 0; i < json_array_size(names); i++) {
        const char *name = json_string_value(json_array_get(names, i));
        if (!name) return refuse(why, "name each field with a string");
        const size_t length = strcspn(name, " &");
        const char *limit = name + length + strspn(name + length, " &");
        uint64_t named[MAX_SLOTS] = {0}, mask = UINT64_MAX;
        bool found = unit_outputs(u, name, length, named);
        for (unsigned k = 0; !found && k < COUNT_OF(end_names); k++) {
            found = strcmp(name, end_names[k]) == 0;
            e->ends |= (unsigned)found << (ABORTED + k);
        }
        if (!found) return refuse(why, "\"%s\" is no output", name);
        if (*limit && !slot_parse(&mask_slot, limit, strlen(limit), false, false, &mask, why)) {
            return false;
        }
        for (unsigned at = 0; at < e->slots; at++) {
            /* With a number's top bit go those beyond it, which carry its sign. */
            const unsigned width = u->layout.out.slot[at].bits;
            const bool top = width && mask >> (width - 1) & 1;
            bits[at] |= named[at] & (top ? mask | ~low_bits(width) : mask);
        }
    }
    return true;
}

static bool is_for(const json_t *entry, const char *key, const char *ours)
{
    const char *theirs = json_string_value(json_object_get(entry, key));
    return !theirs || strcmp(theirs, ours) == 0;
}

void known_attach(job *j, json_t *entries, const char *path)
{
    const unit *u = j->unit;
    const char *variant = j->profile ? unit_profile_name(u, j->profile) : "default";
    size_t for_others = 0;
    j->known = arena_zeroed(&forever, json_array_size(entries) * sizeof *j->known);
    for (size_t i = 0; i < json_array_size(entries); i++) {
        json_t *entry = json_array_get(entries, i);
        if (!is_for(entry, "unit", unit_name(u))) continue;
        if (!is_for(entry, "subject", j->subject->name) || !is_for(entry, "profile", variant)) {
            for_others++;
            continue;
        }
        known_entry *e = &j->known[j->known_count++];
        *e = (known_entry){.source = entry, .number = (unsigned)i + 1};
        e->slots = slot_count(&u->layout.out);
        e->bits = arena_zeroed(&forever, e->slots * sizeof *e->bits);
        e->following = arena_zeroed(&forever, e->slots * sizeof *e->following);
        problem why;
        if (!read_condition(u, e, json_object_get(entry, "when"), &why) ||
            !read_fields(u, e, json_object_get(entry, "fields"), e->bits, &why) ||
            !read_fields(u, e, json_object_get(entry, "following"), e->following, &why)) {
            die("%s: divergence %zu: %s; see `assay list %s`", path, i + 1, why.text, unit_name(u));
        }
        e->inputs = u->layout.in.fields;
    }
    if (for_others && !j->known_count) {
        notice("%s: its entries for %s are for another subject than \"%s\", or another profile",
               path, unit_name(u), j->subject->name);
    }
}

bool known_applies(const known_entry *e, const item *it)
{
    if (e->groups && !e->groups[it->group]) return false;
    if (rules_any(e->rules) && !rules_any(rules_in_both(e->rules, it->trial.rules))) return false;
    for (unsigned i = 0; i < e->inputs; i++) {
        if ((it->c.in.field[i] ^ e->input_value[i]) & e->input_mask[i]) return false;
    }
    return true;
}

entry_status known_status(const known_entry *e, uint64_t matched)
{
    if (e->changed) return ENTRY_CHANGED;
    if (e->pinned_fixed) return ENTRY_STALE;
    if (e->pinned || matched || e->varying > e->varying_fixed) return ENTRY_CURRENT;
    return e->varying ? ENTRY_STALE : ENTRY_UNTESTED;
}
