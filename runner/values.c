#include "runner/values.h"

#include <inttypes.h>
#include <stdlib.h>

json_t *text_value(const char *text)
{
    if (!text) return json_null();
    json_t *value = json_string(text);
    if (value) return value;
    buffer clean = {0};
    while (*text) { /* a character at a time, with jansson as the judge of each */
        size_t length = 1;
        while (length < 4 && (unsigned char)*text >= 0xC0 && (text[length] & 0xC0) == 0x80)
            length++;
        json_t *character = json_stringn(text, length);
        buffer_add(&clean, character ? text : "?", character ? length : 1);
        json_decref(character);
        text += length;
    }
    return buffer_value(&clean);
}

json_t *buffer_value(buffer *text)
{
    json_t *value = text_value(buffer_text(text));
    buffer_free(text);
    return value;
}

json_t *text_valuef(const char *format, ...)
{
    char text[4096];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    return text_value(text);
}

json_t *hash_value(uint64_t hash) { return json_sprintf("%016" PRIx64, hash); }

void put(json_t *object, const char *key, json_t *value)
{
    if (value && !json_is_null(value)) json_object_set_new(object, key, value);
}

void push(json_t *array, json_t *value)
{
    if (value) json_array_append_new(array, value);
}

const char *text_at(const json_t *object, const char *key)
{
    const char *text = json_string_value(json_object_get(object, key));
    return text ? text : "";
}

uint64_t count_at(const json_t *object, const char *key)
{
    return (uint64_t)json_integer_value(json_object_get(object, key));
}

uint64_t hash_at(const json_t *object, const char *key)
{
    return strtoull(text_at(object, key), NULL, 16);
}
