#include "vectors/json_scan.h"

#include <ctype.h>

const char *json_fail(json_scan *s, const char *at, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(s->why.text, sizeof s->why.text, format, arguments);
    va_end(arguments);
    s->failed_at = at;
    return NULL;
}

const char *json_unexpected(json_scan *s, const char *at, const char *wanted)
{
    if (*at == '.' && isdigit((unsigned char)at[1])) {
        return json_fail(s, at, "this is not a whole number; write a float as its bits");
    }
    if (isgraph((unsigned char)*at))
        return json_fail(s, at, "expected %s, found '%c'", wanted, *at);
    return json_fail(s, at, "expected %s, found byte 0x%02X", wanted, (unsigned char)*at);
}

json_word json_word_of(const char *text)
{
    char quoted[16] = {0}, mask[16] = {0};
    const size_t length = strlen(text) + 2;
    if (length >= sizeof quoted) return (json_word){.bytes = {1, 1}};
    snprintf(quoted, sizeof quoted, "\"%s\"", text);
    memset(mask, 0xFF, length);
    return (json_word){
        {json_load(quoted), json_load(quoted + 8)}, {json_load(mask), json_load(mask + 8)}, length};
}

static long hex_quad(const char *p)
{
    char digits[5] = {0};
    for (int i = 0; i < 4; i++) {
        if (!isxdigit((unsigned char)p[i])) return -1;
        digits[i] = p[i];
    }
    return strtol(digits, NULL, 16);
}

/* Decodes the \u escape at p, with its second half if it has one, and appends it as UTF-8. */
static const char *unicode_escape(json_scan *s, const char *p, char **out)
{
    long code = hex_quad(p + 2);
    if (code >= 0xD800 && code < 0xDC00 && p[6] == '\\' && p[7] == 'u') {
        const long low = hex_quad(p + 8);
        code =
            low >= 0xDC00 && low < 0xE000 ? 0x10000 + ((code & 0x3FF) << 10) + (low & 0x3FF) : -1;
        p += 6;
    }
    if (code <= 0 || (code >= 0xD800 && code < 0xE000)) return json_fail(s, p, "bad \\u escape");
    const int tail = (code > 0x7F) + (code > 0x7FF) + (code > 0xFFFF);
    *(*out)++ = (char)((tail ? 0xFF80 >> tail : 0) | code >> (6 * tail));
    for (int i = tail - 1; i >= 0; i--) *(*out)++ = (char)(0x80 | (code >> (6 * i) & 0x3F));
    return p + 6;
}

static const char *unescape(json_scan *s, const char *p, const char *end, char *out, size_t *length)
{
    static const char letters[] = "\"\\/bfnrt", meanings[] = "\"\\/\b\f\n\r\t";
    const char *start = out;
    while (p && p < end) {
        if (*p != '\\') {
            *out++ = *p++;
        } else if (p[1] == 'u') {
            p = unicode_escape(s, p, &out);
        } else {
            const char *letter = strchr(letters, p[1]);
            if (!letter) return json_fail(s, p, "bad escape in a string");
            *out++ = meanings[letter - letters];
            p += 2;
        }
    }
    *out = 0;
    *length = (size_t)(out - start);
    return p ? end + 1 : NULL;
}

const char *json_string_at(json_scan *s, const char *p, const char **text, size_t *length)
{
    if (*p != '"') return json_unexpected(s, p, "a string");
    const uint64_t ones = UINT64_C(0x0101010101010101);
    const char *end = ++p;
    bool escaped = false;
    for (uint64_t stops = 0; !stops; end += stops ? __builtin_ctzll(stops) / 8 : 8) {
        /* The top bit of the first quote, backslash or control character is the first set. */
        const uint64_t bytes = json_load(end);
        stops =
            ((bytes ^ ones * '"') - ones) | ((bytes ^ ones * '\\') - ones) | (bytes - ones * ' ');
        stops &= ~bytes & ones * 0x80;
    }
    for (; *end != '"'; end++) {
        if (!LIKELY(*end != '\\')) {
            escaped = true;
            end++;
        }
        if ((unsigned char)*end < ' ') return json_unexpected(s, end, "the end of the string");
    }
    *length = (size_t)(end - p);
    char *copy = arena_string(s->memory, p, *length);
    *text = copy;
    return escaped ? unescape(s, p, end, copy, length) : end + 1;
}

static const char *skip_digits(json_scan *s, const char *p)
{
    if (!isdigit((unsigned char)*p)) return json_unexpected(s, p, "a number");
    while (isdigit((unsigned char)*p)) p++;
    return p;
}

static const char *skip_number(json_scan *s, const char *p)
{
    if (*p == '-') p++;
    p = *p == '0' ? p + 1 : skip_digits(s, p);
    if (p && *p == '.') p = skip_digits(s, p + 1);
    if (p && (*p | 32) == 'e') p = skip_digits(s, p + 1 + (p[1] == '+' || p[1] == '-'));
    return p;
}

const char *json_long_number(json_scan *s, const char *p, const slot *field, bool any_width,
                             uint64_t *value)
{
    const char *text = p;
    size_t length = 0;
    const char *end = *p == '"' ? json_string_at(s, p, &text, &length) : skip_number(s, p);
    if (!end) return NULL;
    if (*p != '"') length = (size_t)(end - p);
    if (slot_parse(field, text, length, false, any_width, value, &s->why)) return end;
    s->failed_at = p;
    return NULL;
}

const char *json_skip(json_scan *s, const char *p, unsigned depth)
{
    static const char *const literals[] = {"true", "false", "null"};
    const char *text;
    size_t length;
    if (*p == '"') return json_string_at(s, p, &text, &length);
    for (size_t i = 0; i < COUNT_OF(literals); i++) {
        if (strncmp(p, literals[i], strlen(literals[i])) == 0) return p + strlen(literals[i]);
    }
    if (*p != '[' && *p != '{') return skip_number(s, p);
    if (depth >= JSON_MAX_DEPTH) {
        return json_fail(s, p, "JSON is nested more than %d deep, the limit", JSON_MAX_DEPTH);
    }
    const char opening = *p;
    bool more;
    for (p = json_open(s, p, opening, &more); more;
         p = json_next(s, p, (char)(opening + 2), &more)) {
        if (opening == '{' && (p = json_string_at(s, p, &text, &length))) p = json_mark(s, p, ':');
        if (p) p = json_skip(s, p, depth + 1);
    }
    return p;
}
