/* The small text files that users write: a script of input, and a map of the state. */
#include "runner/machine/setup.h"

#include <ctype.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <strings.h>

#include "runner/stop.h"
#include "suites/draw.h"
#include "vectors/csv_rows.h"
#include "vectors/layout.h"

#define SEPARATORS " \t,;+\""

enum { LARGEST_FILE = 1 << 30, FRAMES_HELD = 3 };

buffer file_bytes(const char *option, const char *path)
{
    buffer bytes = {0};
    FILE *file = fopen(path, "rb");
    for (size_t got = 1; file && got && bytes.length <= LARGEST_FILE; bytes.length += got)
        got = fread(buffer_reserve(&bytes, 1 << 16), 1, 1 << 16, file);
    if (!file || ferror(file))
        die("%s %s: %s; name a file that can be read", option, path, strerror(errno));
    if (bytes.length > LARGEST_FILE) die("%s %s: it is over the limit of 1 GiB", option, path);
    fclose(file);
    return bytes;
}

typedef struct {
    const char *path;
    char *rest;
    unsigned number;
    char *words; /* what is left of the line */
} lines;

static lines lines_open(const char *option, const char *path)
{
    buffer bytes = file_bytes(option, path);
    char *text = arena_string(&forever, buffer_text(&bytes), bytes.length);
    if (strlen(text) != bytes.length) die("%s %s: it is not text; save it as UTF-8", option, path);
    buffer_free(&bytes);
    return (lines){path, text + (strncmp(text, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0)};
}

/* Goes to the next line that has more than a comment. */
static bool next_line(lines *l)
{
    while (*l->rest) {
        char *line = l->rest;
        l->rest += strcspn(line, "\r\n");
        l->rest += strncmp(l->rest, "\r\n", 2) == 0 ? 2 : *l->rest != 0;
        l->number++;
        line[strcspn(line, "\r\n")] = 0;
        l->words = line + strspn(line, SEPARATORS);
        const char after = l->words[strcspn(l->words, " \t,;")];
        /* A spreadsheet's #REF! is no comment, and is refused as a number. */
        const bool is_cell =
            *l->words == '#' && after > 0 && after != ' ' && !csv_is_comment(l->words, false);
        if (!is_cell) l->words[strcspn(l->words, "#")] = 0;
        if (*l->words) return true;
    }
    return false;
}

static char *next_word(char **words)
{
    char *word = *words, *end = word + strcspn(word, SEPARATORS);
    *words = end + strspn(end, SEPARATORS);
    *end = 0;
    return word;
}

static const char *rest_of_line(lines *l)
{
    size_t length = strlen(l->words);
    while (length && strchr(" \t,;\"", l->words[length - 1])) l->words[--length] = 0;
    return l->words;
}

static uint64_t next_number(lines *l, const char *what, const char *form)
{
    const char *word = next_word(&l->words);
    uint64_t value;
    problem why;
    if (!slot_parse(&(slot){.name = what, .bits = 31}, word, strlen(word), false, false, &value,
                    &why)) {
        die("%s:%u: \"%s\" is no %s; write each line as %s", l->path, l->number, word, what, form);
    }
    return value;
}

/* Passes over a heading, which is a first line that has no digit or one that starts with the first
 * column's name; and over any title above that. */
static bool first_line(lines *l, const char *column)
{
    lines ahead = *l;
    ahead.rest = arena_string(&forever, l->rest, strlen(l->rest));
    while (next_line(&ahead) && !isdigit((unsigned char)*ahead.words) && *ahead.words != '$') {
        const char *named = strcasestr(ahead.words, column),
                   *size = strcasestr(ahead.words, "size");
        if (size && size == ahead.words && named)
            die("%s:%u: the %s must be the first column; move it", l->path, ahead.number, column);
        if (named != ahead.words || strpbrk(named, "0123456789")) continue;
        *l = ahead;
        return next_line(l);
    }
    return next_line(l) && (strpbrk(l->words, "0123456789") || next_line(l));
}

void parts_read(machine_setup *s, const char *path)
{
    static const char form[] = "OFFSET SIZE NAME";
    lines l = lines_open("--parts", path);
    buffer parts = {0};
    for (bool more = first_line(&l, "offset"); more; more = next_line(&l)) {
        state_part one = {next_number(&l, "offset", form)};
        one.size = next_number(&l, "size", form);
        one.name = rest_of_line(&l);
        if (!*one.name) die("%s:%u: the part has no name; write %s", path, l.number, form);
        buffer_add(&parts, &one, sizeof one);
    }
    if (!parts.length) die("--parts %s: it names no part; write each line as %s", path, form);
    s->parts = arena_copy(&forever, parts.data, parts.length);
    s->part_count = parts.length / sizeof *s->parts;
    buffer_free(&parts);
}

const state_part *part_at(const machine_setup *s, uint64_t offset)
{
    const state_part *best = NULL;
    for (size_t i = 0; i < s->part_count; i++) {
        const state_part *p = &s->parts[i];
        if (offset - p->offset < p->size && (!best || p->size < best->size)) best = p;
    }
    return best;
}

static uint32_t button_named(const profile_of_machine *is, const char *name)
{
    for (unsigned i = 0; i < MAX_BUTTONS; i++) {
        if (strcasecmp(is->buttons[i], name) == 0) return UINT32_C(1) << i;
    }
    return 0;
}

static uint32_t buttons_named(const profile_of_machine *is, char *words, const char *place)
{
    uint32_t held = 0;
    for (words += strspn(words, SEPARATORS); *words;) {
        const char *word = next_word(&words);
        buffer all = {0};
        held |= button_named(is, word);
        if (button_named(is, word) || strcasecmp(word, "none") == 0) continue;
        for (unsigned i = 0; i < MAX_BUTTONS && *is->buttons[i]; i++)
            buffer_printf(&all, "%s, ", is->buttons[i]);
        die("%s: there is no button \"%s\"; choose from %snone", place, word, buffer_text(&all));
    }
    return held;
}

static cue read_cue(lines *l, const profile_of_machine *is)
{
    static const char form[] = "FRAME BUTTON..., FRAME reset or FRAME option KEY=VALUE";
    const char *place = arena_printf(&forever, "%s:%u", l->path, l->number);
    cue c = {(uint32_t)next_number(l, "frame", form)};
    const size_t length = strcspn(l->words, SEPARATORS);
    if (strcasecmp(rest_of_line(l), "reset") == 0) {
        if (!is->resets) die("%s: the adapter has no reset; add one, or drop the line", place);
        c.kind = CUE_RESET;
    } else if (length == 6 && strncasecmp(l->words, "option", length) == 0) {
        next_word(&l->words);
        c.kind = CUE_OPTION;
        c.option = l->words;
        if (!strchr(c.option, '=')) die("%s: write it as FRAME option KEY=VALUE", place);
    } else {
        c.held = buttons_named(is, l->words, place);
    }
    return c;
}

static void read_script(pad *p, const char *path, const profile_of_machine *is)
{
    lines l = lines_open("--script", path);
    buffer cues = {0};
    cue last = {0};
    for (bool more = first_line(&l, "frame"); more; more = next_line(&l)) {
        cue c = read_cue(&l, is);
        if (c.frame < last.frame)
            die("%s:%u: frame %u comes after %u; put the lines in order", path, l.number, c.frame,
                last.frame);
        if (c.kind != CUE_HOLD) c.held = last.held;
        p->holds |= c.kind == CUE_HOLD;
        buffer_add(&cues, &c, sizeof c);
        last = c;
    }
    if (!cues.length) die("--script %s: it has no lines; write each as FRAME BUTTON...", path);
    p->cues = arena_copy(&forever, cues.data, cues.length);
    p->count = cues.length / sizeof *p->cues;
    buffer_free(&cues);
}

pad pad_new(const machine_setup *s, const profile_of_machine *is)
{
    static cue none;
    pad p = {&none, .seed = s->seed,
             .opposed = {button_named(is, "up") | button_named(is, "down"),
                         button_named(is, "left") | button_named(is, "right")}};
    if (s->script_path) read_script(&p, s->script_path, is);
    for (size_t i = 0; i < p.count; i++) p.allowed |= p.cues[i].held;
    if (!p.holds) p.allowed = is->seeded;
    if (s->button_names) {
        char *names = arena_printf(&forever, "%s", s->button_names);
        const uint32_t named = buttons_named(is, names, "--buttons");
        p.allowed = p.holds ? p.allowed & named : named;
    }
    return p;
}

uint64_t pad_hash(const pad *p)
{
    uint64_t hash = scramble(p->allowed);
    for (const cue *c = p->cues; c < p->cues + p->count; c++) {
        hash = scramble(scramble(hash + c->kind) + ((uint64_t)c->frame << 32 | c->held));
        for (const char *at = c->option; at && *at; at++) hash = scramble(hash + (uint8_t)*at);
    }
    return hash;
}

const cue *pad_cue(const pad *p, uint32_t frame)
{
    size_t low = 0, high = p->count;
    while (low < high) {
        const size_t middle = (low + high) / 2;
        if (p->cues[middle].frame < frame) low = middle + 1;
        if (p->cues[middle].frame >= frame) high = middle;
    }
    return p->cues + low;
}

uint32_t pad_held(const pad *p, uint32_t frame)
{
    if (p->holds) {
        const cue *next = pad_cue(p, frame + 1);
        return next == p->cues ? 0 : next[-1].held & p->allowed;
    }
    const uint64_t drawn = scramble(scramble(p->seed) + frame / FRAMES_HELD + 1);
    uint32_t held = (uint32_t)drawn;
    for (unsigned i = 0; i < 2; i++) { /* no pad can press both ways at once */
        const uint32_t both = p->opposed[i];
        if (both & (both - 1) && (held & both) == both) held &= ~both;
    }
    return held & p->allowed;
}
