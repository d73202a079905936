/* Value change dumps (IEEE 1364), as sigrok and HDL simulators write them. */
#include <ctype.h>
#include <inttypes.h>
#include <stdlib.h>

#include "vectors/recording_formats.h"

enum { LONGEST_WORD = 1 << 20, LONGEST_PATH = 4096, CODE_SLOTS = 256 };

typedef struct variable variable;
struct variable {
    const char *code;
    const char *path; /* .scope.name, in plain form */
    unsigned width, depth;
    variable *next;
};

/* A variable that drives some levels. */
typedef struct probe probe;
struct probe {
    const char *code;
    size_t code_length;
    unsigned shift, width;
    probe *next;
};

typedef struct {
    variable *first;
    variable **by_number;
    long count;
    probe *probes[CODE_SLOTS];
    uint64_t levels, undefined;
    uint64_t settled, undefined_settled; /* as they were when the time last moved on */
} vcd;

typedef struct {
    const char *text; /* valid until the next is read */
    size_t length;    /* 0 at the end of the file */
} word;

static bool is(word w, const char *text)
{
    return w.length == strlen(text) && memcmp(w.text, text, w.length) == 0;
}

static bool refuse_here(const recording *r, const char *cause, problem *why)
{
    uint64_t line, column;
    file_locate(r->stream.file, stream_offset(&r->stream), &line, &column);
    return refuse(why, "%s:%" PRIu64 ": %s; export the VCD file again", r->stream.file->path, line,
                  cause);
}

static inline bool next_word(recording *r, word *w, problem *why)
{
    stream *s = &r->stream;
    for (;;) {
        const char *at = stream_here(s), *end = at + stream_left(s);
        while (at < end && (unsigned char)*at <= ' ') at++;
        const char *start = at;
        while ((unsigned char)*at > ' ') at++;
        *w = (word){start, (size_t)(at - start)};
        const bool whole = at < end || s->ended;
        s->at = (size_t)((whole ? at : start) - s->window.data);
        if (whole) return true;
        if (w->length > LONGEST_WORD) return refuse_here(r, "a word is over 1 MiB long", why);
        if (!stream_refill(s, why)) return false;
    }
}

/* Reads up to $end, keeping the first few words. */
static bool read_command(recording *r, const char **kept, size_t most, problem *why)
{
    word w;
    for (size_t i = 0; next_word(r, &w, why); i++) {
        if (is(w, "$end")) return true;
        if (!w.length) return refuse_here(r, "the file ends where $end is due", why);
        if (i < most) kept[i] = arena_string(&r->memory, w.text, w.length);
    }
    return false;
}

/* Names are compared in lower case, without punctuation and without a range such as [7:0]. */
static void add_plain(buffer *into, const char *name)
{
    const char *range = strrchr(name, '[');
    const char *end = range && strchr(range, ':') ? range : name + strlen(name);
    for (; name < end; name++) {
        const unsigned char c = (unsigned char)*name;
        if (isalnum(c) || c == '.' || c >= 0x80) buffer_add(into, &(char){(char)tolower(c)}, 1);
    }
}

static bool read_variable(recording *r, buffer *scope, problem *why)
{
    enum { TYPE, WIDTH, CODE, NAME, MOST = NAME + 3 };
    vcd *format = r->state;
    const char *words[MOST] = {0};
    if (!read_command(r, words, MOST, why)) return false;
    if (!words[NAME]) return refuse_here(r, "a $var needs a type, width, code and name", why);
    const size_t length = scope->length;
    variable *v = arena_take(&r->memory, sizeof *v);
    *v = (variable){words[CODE], .width = (unsigned)strtoul(words[WIDTH], NULL, 10),
                    .next = format->first};
    buffer_puts(scope, ".");
    for (size_t i = NAME; i < MOST && words[i]; i++) add_plain(scope, words[i]);
    for (size_t i = 0; i < length; i++) v->depth += scope->data[i] == '.';
    v->path = arena_string(&r->memory, scope->data, scope->length);
    scope->length = length;
    format->first = v;
    format->count++;
    return true;
}

static bool read_header(recording *r, buffer *scope, problem *why)
{
    for (word w; next_word(r, &w, why);) {
        const char *words[2] = {"", ""};
        const bool last = is(w, "$enddefinitions"), down = is(w, "$scope"), up = is(w, "$upscope");
        if (!w.length) return refuse_here(r, "the file ends before $enddefinitions", why);
        if (*w.text != '$') continue; /* sigrok-cli may put a line of its own first */
        if (!(is(w, "$var") ? read_variable(r, scope, why) : read_command(r, words, 2, why)))
            return false;
        if (last) return true;
        if (down) buffer_puts(scope, ".");
        if (down) add_plain(scope, words[1]);
        while (up && scope->length && scope->data[--scope->length] != '.') continue;
        if (scope->length > LONGEST_PATH) return refuse_here(r, "scopes nest too deeply", why);
    }
    return false;
}

/* Of several with that name, it takes the one in the outermost scope. */
static long find_variable(const recording *r, const char *name, unsigned width)
{
    const vcd *format = r->state;
    const variable *best = NULL;
    long found = WIRE_ABSENT;
    buffer ending = {0};
    buffer_puts(&ending, ".");
    add_plain(&ending, name);
    for (long i = 0; i < format->count; i++) {
        const variable *v = format->by_number[i];
        const size_t length = strlen(v->path);
        if (v->width != width || length < ending.length || (best && v->depth > best->depth) ||
            strcmp(v->path + length - ending.length, buffer_text(&ending)) != 0) {
            continue;
        }
        if (!best || v->depth < best->depth) {
            best = v;
            found = i;
        } else if (strcmp(v->code, best->code) != 0) {
            found = WIRE_AMBIGUOUS;
        }
    }
    buffer_free(&ending);
    return found;
}

static inline probe **slot_of(vcd *format, word code)
{
    size_t hash = 0;
    for (size_t i = 0; i < code.length; i++) hash = hash * 31 + (unsigned char)code.text[i];
    return &format->probes[hash % CODE_SLOTS];
}

typedef struct {
    uint64_t ones, undefined;
} value;

enum { LOW = 1, HIGH, UNDEFINED };
static const uint8_t digit_kinds[256] = {
    ['0'] = LOW,       ['l'] = LOW,       ['L'] = LOW,       ['1'] = HIGH,      ['h'] = HIGH,
    ['H'] = HIGH,      ['x'] = UNDEFINED, ['X'] = UNDEFINED, ['z'] = UNDEFINED, ['Z'] = UNDEFINED,
    ['u'] = UNDEFINED, ['U'] = UNDEFINED, ['w'] = UNDEFINED, ['W'] = UNDEFINED, ['-'] = UNDEFINED};

/* A short value is extended with 0, or with its first digit if that is undefined. */
static inline bool read_value(const char *digits, size_t count, value *v)
{
    *v = (value){0, digit_kinds[(unsigned char)*digits] == UNDEFINED ? UINT64_MAX : 0};
    for (size_t i = 0; i < count; i++) {
        const unsigned kind = digit_kinds[(unsigned char)digits[i]];
        if (!kind) return false;
        *v = (value){v->ones << 1 | (kind == HIGH), v->undefined << 1 | (kind == UNDEFINED)};
    }
    return count;
}

static bool read_change(recording *r, word w, problem *why)
{
    vcd *format = r->state;
    const int kind = *w.text | ('a' - 'A');
    const bool is_vector = kind == 'b', is_other = kind == 'r' || kind == 's';
    word code = {w.text + 1, w.length - 1};
    value v = {0, UINT64_MAX};
    if (!is_other && !read_value(w.text + is_vector, is_vector ? code.length : 1, &v))
        return refuse_here(r, "this is neither a time nor a change of value", why);
    if ((is_vector || is_other || !code.length) && !next_word(r, &code, why)) return false;
    if (!code.length) return refuse_here(r, "the file ends inside a change of value", why);
    for (const probe *p = *slot_of(format, code); p; p = p->next) {
        if (p->code_length != code.length || memcmp(p->code, code.text, code.length) != 0) continue;
        const uint64_t mask = low_bits(p->width) << p->shift;
        format->levels = (format->levels & ~mask) | ((v.ones << p->shift ^ r->flipped) & mask);
        format->undefined = (format->undefined & ~mask) | (v.undefined << p->shift & mask);
    }
    return true;
}

static bool fill(recording *r, problem *why)
{
    vcd *format = r->state;
    while (r->count < RECORDING_WINDOW && !r->ended) {
        word w;
        if (!next_word(r, &w, why)) return false;
        if (!w.length || *w.text == '#') {
            recording_moment(r, format->settled, format->undefined_settled, format->levels,
                             format->undefined);
            format->settled = format->levels;
            format->undefined_settled = format->undefined;
            r->ended = !w.length;
        } else if (*w.text == '$') { /* $dumpvars and its like only wrap changes */
            if (is(w, "$comment") && !read_command(r, NULL, 0, why)) return false;
        } else if (!read_change(r, w, why)) {
            return false;
        }
    }
    return true;
}

bool vcd_recognise(const stream *s)
{
    static const char *const openings[] = {"$date",  "$version", "$timescale",
                                           "$scope", "$var ",    "$comment"};
    for (size_t i = 0; i < COUNT_OF(openings); i++) {
        if (memmem(stream_here(s), MIN(stream_left(s), 256), openings[i], strlen(openings[i])))
            return true;
    }
    return false;
}

static void add_probes(recording *r, const wiring *w)
{
    vcd *format = r->state;
    for (unsigned level = 0; level < RECORDING_LEVELS; level++) {
        if (!(r->recorded >> level & 1) || w->of_level[level].bit) continue;
        const variable *v = format->by_number[w->of_level[level].wire];
        const word code = {v->code, strlen(v->code)};
        probe **slot = slot_of(format, code);
        *slot = arena_copy(&r->memory, &(probe){code.text, code.length, level, v->width, *slot},
                           sizeof(probe));
    }
}

bool vcd_open(recording *r, const char *const *signals, problem *why)
{
    vcd *format = r->state = arena_zeroed(&r->memory, sizeof *format);
    buffer scope = {0};
    if (strncmp(stream_here(&r->stream), "\xEF\xBB\xBF", 3) == 0) r->stream.at += 3;
    const bool read = read_header(r, &scope, why);
    buffer_free(&scope);
    if (!read) return false;
    variable **next = format->by_number =
        arena_take(&r->memory, (size_t)format->count * sizeof(variable *));
    for (variable *v = format->first; v; v = v->next) *next++ = v;

    wiring w = {.find = find_variable, .by_alias = true};
    if (!wiring_connect(&w, r, signals, why)) return false;
    if (!(r->recorded >> RECORDING_CLOCK)) {
        return refuse(why, "%s: no wire has a clock's name; say which with --signals clock=NAME",
                      r->stream.file->path);
    }
    add_probes(r, &w);
    format->levels = r->flipped;
    format->undefined = r->recorded;
    r->fill = fill;
    return true;
}
