#include "runner/machine/exhibits.h"

#include <stdlib.h>

#include "runner/machine/phrases.h"
#include "runner/results/views.h"
#include "runner/values.h"

enum { MOST_ROWS = 16, ROW_BYTES = 8, MOST_SAMPLES = 400, MOST_SPANS = 200 };

/* `headings` ends with a NULL. */
static json_t *table_new(json_t *title, const char *const *headings)
{
    json_t *names = json_array();
    while (*headings) push(names, json_string(*headings++));
    return json_pack("{s:s, s:o, s:o, s:[]}", "type", "table", "title", title, "columns", names,
                     "rows");
}

static void table_add(json_t *table, json_t *cells, bool differs)
{
    push(json_object_get(table, "rows"),
         json_pack("{s:o, s:b}", "cells", cells, "differs", differs));
}

static json_t *range_value(span bytes)
{
    buffer text = {0};
    say_range(bytes, &text);
    return buffer_value(&text);
}

static json_t *part_value(const machine_setup *s, uint32_t offset)
{
    const state_part *p = part_at(s, offset);
    if (!p || offset == p->offset) return text_value(p ? p->name : "");
    return text_valuef("%s + %u", p->name, (unsigned)(offset - p->offset));
}

static json_t *hex_value(const buffer *state, span bytes)
{
    buffer text = {0};
    for (size_t at = bytes.first; at < MIN(bytes.end, bytes.first + ROW_BYTES); at++) {
        if (at < state->length) buffer_printf(&text, "%02X ", (uint8_t)state->data[at]);
        if (at >= state->length) buffer_puts(&text, "-- ");
    }
    if (bytes.end - bytes.first > ROW_BYTES) buffer_puts(&text, "…");
    return buffer_value(&text);
}

static json_t *state_view(const inquiry *q, const check_case *c, const buffer *want,
                          const buffer *got)
{
    const char *named[] = {"bytes", "part", "expected", "actual", NULL};
    const char *plain[] = {"bytes", "expected", "actual", NULL};
    const unsigned shown = MIN(c->differing.count, MOST_ROWS);
    buffer title = {0};
    buffer_printf(&title, "State after frame %u", c->first[STATE]);
    if (want->length != got->length)
        buffer_printf(&title, ": %zu bytes, where %zu are due", got->length, want->length);
    if (shown < c->differing_ranges)
        buffer_printf(&title, " (the first %u of %u ranges)", shown, (unsigned)c->differing_ranges);
    json_t *table = table_new(buffer_value(&title), q->setup->part_count ? named : plain);
    for (const span *bytes = c->differing.spans; bytes < c->differing.spans + shown; bytes++) {
        json_t *cells = json_pack("[o]", range_value(*bytes));
        if (q->setup->part_count) push(cells, part_value(q->setup, bytes->first));
        push(cells, hex_value(want, *bytes));
        push(cells, hex_value(got, *bytes));
        table_add(table, cells, true);
    }
    return table;
}

static json_t *samples_value(const char *label, const buffer *sound, size_t first, size_t count,
                             size_t step)
{
    const int16_t *samples = (const void *)sound->data;
    json_t *y = json_array();
    for (size_t at = first; at < first + count * step; at += step)
        push(y, at < sound->length / 2 ? json_integer(samples[at]) : json_null());
    return json_pack("{s:s, s:o}", "label", label, "y", y);
}

/* The channel that differs first, from a little before it does. */
static json_t *sound_view(const inquiry *q, const check_case *c, const buffer *want,
                          const buffer *got)
{
    const size_t channels = q->is.channels, length = MAX(want->length, got->length) / 2 / channels;
    size_t same = 0;
    while (same < MIN(want->length, got->length) && want->data[same] == got->data[same]) same++;
    const size_t wrong = same / 2 / channels, which = same / 2 % channels;
    const size_t count = MIN(length, MOST_SAMPLES);
    const size_t first = MIN(wrong - MIN(wrong, MOST_SAMPLES / 4), length - count);
    json_t *x = json_array();
    for (size_t i = 0; i < count; i++) push(x, count_value(first + i));
    return json_pack("{s:s, s:o, s:o, s:s, s:o, s:[oo]}", "type", "curve", "title",
                     text_valuef("Sound of frame %u, channel %zu", c->first[SOUND], which + 1),
                     "x_label",
                     text_valuef("sample (%zu due, %zu given)", want->length / 2 / channels,
                                 got->length / 2 / channels),
                     "y_label", "level", "x", x, "series",
                     samples_value("expected", want, first * channels + which, count, channels),
                     samples_value("actual", got, first * channels + which, count, channels));
}

static list image_of(const buffer *kept)
{
    return (list){(const void *)kept->data, (uint32_t)(kept->length / 4)};
}

void exhibit_stream(const inquiry *q, check_case *c, stream_kind which, const buffer *want,
                    const buffer *got)
{
    if (which == STATE && c->differing.count) push(c->views, state_view(q, c, want, got));
    if (which == SOUND) push(c->views, sound_view(q, c, want, got));
    if (which != PICTURE) return;
    arena memory = {0};
    const list given = image_of(got);
    const char *title = arena_printf(&memory, "Picture of frame %u", c->first[PICTURE]);
    push(c->views, images_view(title, image_of(want), &given, &memory));
    arena_free(&memory);
}

/* Pairs of a first frame and an end. Gaps too narrow to see are closed. */
static json_t *spans_value(const inquiry *q, const check_case *c, stream_kind which, bool differing)
{
    const uint32_t frames = q->setup->frames, gap = differing ? frames / MOST_SPANS : frames;
    json_t *spans = json_array();
    uint32_t first = 0, end = 0;
    for (uint32_t frame = 0; frame <= frames; frame++) {
        unsigned compared = 0;
        const unsigned faults = frame_faults(q, c, frame, &compared);
        const bool inside = (differing ? faults & c->faults : compared) >> which & 1;
        if (end && (frame == frames || (inside && frame > end + gap))) {
            push(spans, json_pack("[ii]", (int)first, (int)end));
            end = 0;
        }
        if (inside && !end) first = frame;
        if (inside) end = frame + 1;
    }
    return spans;
}

static json_t *timeline_row(const inquiry *q, const check_case *c, const char *word)
{
    json_t *tracks = json_array();
    buffer label = {0}, text = {0};
    buffer_puts(&label, check_rules[c->check].name);
    if (c->label) buffer_printf(&label, ": %s", c->label);
    if (c->skipped) buffer_puts(&text, c->skipped);
    if (!c->skipped) say_faults(q, c, &text);
    for (stream_kind i = STATE; !c->skipped && !c->run->plan.ordeal && i < STREAMS; i++) {
        if (!(c->compared & ALL_STREAMS)) break;
        push(tracks, json_pack("{s:s, s:o, s:o}", "label", stream_names[i], "checked",
                               spans_value(q, c, i, false), "differs", spans_value(q, c, i, true)));
    }
    return json_pack("{s:o, s:s, s:o, s:o}", "label", buffer_value(&label), "verdict", word, "text",
                     buffer_value(&text), "tracks", tracks);
}

json_t *timeline_view(const inquiry *q, const char *const *verdicts)
{
    json_t *rows = json_array();
    for (size_t i = 0; i < q->count; i++) push(rows, timeline_row(q, &q->cases[i], verdicts[i]));
    return json_pack("{s:s, s:s, s:s, s:i, s:o}", "type", "timeline", "title", "Every check",
                     "unit", "frame", "length", (int)q->setup->frames, "rows", rows);
}

static int by_size(const void *a, const void *b)
{
    const float x = *(const float *)a, y = *(const float *)b;
    return (x > y) - (x < y);
}

static void add_timing(json_t *table, const char *what, const machine_run *r, size_t member,
                       bool after_load)
{
    float *times = zeroed(r->frame_count + 1, sizeof *times);
    size_t count = 0;
    for (const frame_record *f = r->frames; f < r->frames + r->frame_count; f++) {
        memcpy(&times[count], (const char *)f + member, sizeof *times);
        count += times[count] > 0 && (!after_load || f->follows_load);
    }
    qsort(times, count, sizeof *times, by_size);
    if (count) {
        table_add(table,
                  json_pack("[sooo]", what, text_valuef("%.3f", 1e3 * times[count / 2]),
                            text_valuef("%.3f", 1e3 * times[count - 1]), text_valuef("%zu", count)),
                  false);
    }
    free(times);
}

json_t *timings_view(const inquiry *q)
{
    json_t *table = table_new(json_string("Wall time, in ms"),
                              (const char *[]){"of a", "median", "longest", "count", NULL});
    add_timing(table, "frame", q->plain, offsetof(frame_record, run), false);
    add_timing(table, "save", q->plain, offsetof(frame_record, save), false);
    for (const check_case *c = q->cases; c < q->cases + q->count; c++) {
        if (c->skipped || !c->run->plan.period) continue;
        add_timing(table, "load", c->run, offsetof(frame_record, load), false);
        add_timing(table, "frame after a load", c->run, offsetof(frame_record, run), true);
        break;
    }
    return table;
}

static void add_setting(json_t *table, const char *name, json_t *value)
{
    table_add(table, json_pack("[so]", name, value), false);
}

json_t *settings_view(const inquiry *q)
{
    json_t *table = table_new(json_string("The plain run"), (const char *[]){"of", "value", NULL});
    const machine_run *r = q->plain;
    uint32_t audible = 0;
    for (uint32_t i = 0; i < r->frame_count; i++) audible += r->frames[i].audible;
    add_setting(table, "machine", text_valuef("%s %s", q->is.name, q->is.version));
    add_setting(table, "frames", text_valuef("%u, %u with sound", r->frame_count, audible));
    add_setting(table, "state", text_valuef("%u bytes", r->frames[r->frame_count - 1].size));
    if (q->is.draws_with_gl && q->setup->gl == GL_EGL) {
        add_setting(table, "picture's noise floor",
                    q->noise_floor ? text_valuef("%.2f of 255 levels", q->noise_floor / 192.0)
                                   : json_string("none: compared exactly"));
    }
    return table;
}

json_t *options_view(const inquiry *q)
{
    if (!*q->is.options) return NULL;
    json_t *table = table_new(json_string("Options"), (const char *[]){"key", "value", NULL});
    for (const char *line = q->is.options; strchr(line, '\n'); line = strchr(line, '\n') + 1) {
        const int key = (int)strcspn(line, "=\n"), all = (int)strcspn(line, "\n");
        table_add(table,
                  json_pack("[oo]", text_valuef("%.*s", key, line),
                            text_valuef("%.*s", MAX(all - key - 1, 0), line + key + 1)),
                  false);
    }
    return table;
}

json_t *garbage_view(const inquiry *q)
{
    if (!q->garbage.count) return NULL;
    json_t *table = table_new(json_string("Unsteady bytes, left out of the other checks"),
                              (const char *[]){"bytes", q->setup->part_count ? "part" : "", NULL});
    for (const span *s = q->garbage.spans; s < q->garbage.spans + q->garbage.count; s++)
        table_add(table, json_pack("[oo]", range_value(*s), part_value(q->setup, s->first)), false);
    return table;
}
