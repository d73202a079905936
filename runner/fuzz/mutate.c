/* Changes that keep a text's syntax, so that inputs get past the first check: a number or a whole
 * JSON value is replaced, repeated or dropped. libFuzzer's own changes do the rest. */
#include <ctype.h>
#include <inttypes.h>

#include "runner/fuzz/harness.h"

typedef struct {
    char *text;
    size_t size, most;
    uint64_t seed;
} mutation;

typedef struct {
    size_t at, size;
} span;

static uint64_t below(mutation *m, uint64_t count) { return scramble(++m->seed) % count; }

static void replace(mutation *m, span old, const char *with, size_t size)
{
    if (m->size - old.size + size > m->most) return;
    char *copy = memcpy(resize(NULL, size), with, size);
    memmove(m->text + old.at + size, m->text + old.at + old.size, m->size - old.at - old.size);
    memcpy(m->text + old.at, copy, size);
    m->size += size - old.size;
    free(copy);
}

static span some_number(mutation *m)
{
    span s = {below(m, m->size), 0};
    while (s.at < m->size && !isdigit((unsigned char)m->text[s.at])) s.at++;
    while (s.at && s.at < m->size && isalnum((unsigned char)m->text[s.at - 1])) s.at--;
    while (s.at + s.size < m->size && isalnum((unsigned char)m->text[s.at + s.size])) s.size++;
    return s;
}

static span some_value(mutation *m)
{
    size_t at = below(m, m->size);
    while (at < m->size && !strchr(":[,", m->text[at++])) continue;
    size_t end = at;
    bool quoted = false;
    for (int depth = 0; end < m->size; end++) {
        const char c = m->text[end];
        quoted ^= c == '"' && m->text[end - 1] != '\\';
        if (!quoted) depth += (c == '[' || c == '{') - (c == ']' || c == '}');
        if (c == '\n' || (!quoted && (depth < 0 || (!depth && c == ',')))) break;
    }
    return (span){at, end - at};
}

static void change_number(mutation *m)
{
    static const unsigned widths[] = {0, 1, 2, 3, 4, 5, 8, 10, 12, 16, 24, 31, 32, 40, 63};
    const span old = some_number(m);
    char text[32] = {0};
    if (old.size >= sizeof text) { /* bytes in hexadecimal */
        const size_t count = 1 + below(m, 8);
        const char digit = "0123456789abcdef00ff"[below(m, 20)];
        memset(m->text + old.at + below(m, old.size - count), digit, count);
        return;
    }
    const uint64_t was = strtoull(memcpy(text, m->text + old.at, old.size), NULL, 0);
    const uint64_t power = UINT64_C(1) << widths[below(m, COUNT_OF(widths))];
    const uint64_t choices[] = {was ^ UINT64_C(1) << below(m, 32),
                                was ^ UINT64_C(1) << below(m, 8),
                                was + below(m, 9) - 4,
                                power - 1,
                                power,
                                below(m, power)};
    const int size =
        snprintf(text, sizeof text, "%" PRId64, (int64_t)choices[below(m, COUNT_OF(choices))]);
    replace(m, old, text, (size_t)size);
}

static void change_value(mutation *m)
{
    static const char *const odd[] = {"null", "true", "false", "\"\"", "[]",    "{}",   "[[]]",
                                      "[{}]", "-1",   "0",     "0.5",  "1e308", "\"?\""};
    const span old = some_value(m), other = some_value(m);
    const char *literal = odd[below(m, COUNT_OF(odd))];
    const bool has_comma = old.at + old.size < m->size;
    switch (below(m, 4)) {
    case 0: replace(m, old, literal, strlen(literal)); break;
    case 1: replace(m, old, m->text + other.at, other.size); break;
    case 2: replace(m, (span){old.at, old.size + has_comma}, "", 0); break;
    default:
        for (uint64_t times = 1 + below(m, 1 + below(m, 40)); times; times--)
            replace(m, (span){old.at, 0}, m->text + old.at, old.size + has_comma);
    }
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t most, unsigned seed)
{
    const uint8_t *end = size ? memchr(data, '\n', size) : NULL;
    const size_t head = end ? (size_t)(end + 1 - data) : size;
    if (head == size || size > most || seed % 64 == 0) return LLVMFuzzerMutate(data, size, most);
    mutation m = {(char *)data + head, size - head, most - head, scramble(seed)};
    const uint64_t kind = memchr(m.text, 0, MIN(m.size, 64)) ? 0 : below(&m, 3);
    if (kind == 0) return head + LLVMFuzzerMutate(data + head, m.size, m.most);
    /* A large input is slow to run, so it takes several changes at a time. */
    for (uint64_t left = 1 + below(&m, 1 + m.size / 2048); left && m.size; left--)
        (kind == 1 ? change_number : change_value)(&m);
    return head + m.size;
}
