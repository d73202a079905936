/* Reading results. A member that is absent, or of another type, reads as empty. */
#ifndef REPORTS_MEMBERS_H
#define REPORTS_MEMBERS_H

#include <jansson.h>
#include <stdbool.h>
#include <string.h>

/* Declares `element` and its index, `element_at`, for each element of an array. */
#define FOR_EACH(element, array)                                                    \
    for (size_t element##_at = 0, element##_go = 1; element##_go; element##_go = 0) \
        for (const json_t *element##_in = (array), *(element);                      \
             ((element) = json_array_get(element##_in, element##_at)); element##_at++)

static inline const json_t *member(const json_t *object, const char *key)
{
    return json_object_get(object, key);
}

static inline const char *as_text(const json_t *value)
{
    return json_is_string(value) ? json_string_value(value) : "";
}

static inline const char *text_of(const json_t *object, const char *key)
{
    return as_text(member(object, key));
}

static inline bool has_text(const json_t *object, const char *key) { return *text_of(object, key); }

static inline bool text_is(const json_t *object, const char *key, const char *text)
{
    return strcmp(text_of(object, key), text) == 0;
}

static inline unsigned long long number_of(const json_t *object, const char *key)
{
    return (unsigned long long)json_integer_value(member(object, key));
}

static inline bool flag_of(const json_t *object, const char *key)
{
    return json_is_true(member(object, key));
}

static inline size_t length_of(const json_t *object, const char *key)
{
    return json_array_size(member(object, key));
}

/* How many cases of the results, a run or a source have a verdict. */
static inline unsigned long long cases_of(const json_t *object, const char *verdict)
{
    return number_of(member(object, "counts"), verdict);
}

/* Whether an array of indexes holds this one. */
static inline bool holds_index(const json_t *indexes, size_t index)
{
    FOR_EACH (held, indexes) {
        if (json_is_integer(held) && (size_t)json_integer_value(held) == index) return true;
    }
    return false;
}

#endif
