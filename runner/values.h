/* Small helpers for building and reading jansson values. */
#ifndef RUNNER_VALUES_H
#define RUNNER_VALUES_H

#include <jansson.h>

#include "vectors/base.h"

/* Any bytes as a string: what is not UTF-8 becomes '?'. NULL gives null. */
json_t *text_value(const char *text);
json_t *text_valuef(const char *format, ...) PRINTF_LIKE(1);
/* The buffer's text; the buffer is freed. */
json_t *buffer_value(buffer *text);
static inline json_t *count_value(uint64_t count) { return json_integer((json_int_t)count); }
/* 64 bits as hexadecimal digits, since JSON readers round large numbers. */
json_t *hash_value(uint64_t hash);

/* Sets a member, taking the value; a NULL or null value sets nothing. */
void put(json_t *object, const char *key, json_t *value);
/* Appends to an array, taking the value, unless that is NULL. */
void push(json_t *array, json_t *value);

/* Each gives "", 0 or an empty array's size for what is absent. */
const char *text_at(const json_t *object, const char *key);
uint64_t count_at(const json_t *object, const char *key);
uint64_t hash_at(const json_t *object, const char *key);

#define EACH(element, array)                                                               \
    for (size_t element##_index = 0; ((element) = json_array_get(array, element##_index)); \
         element##_index++)

#endif
