#include "runner/machine/traces.h"

#include <ctype.h>
#include <errno.h>
#include <inttypes.h>

#include "reports/replace.h"
#include "runner/machine/capture.h"
#include "runner/stop.h"
#include "runner/values.h"

enum { TRACE_FORMAT = 1, HASHED_BYTES = 16 << 20 };

/* The start of a disc tells it from another well enough. */
static json_t *file_hash(const char *path)
{
    static char piece[1 << 16];
    FILE *file = path ? fopen(path, "rb") : NULL;
    uint64_t hash = 0;
    if (!file) return NULL;
    for (size_t all = 0, got; all < HASHED_BYTES && (got = fread(piece, 1, sizeof piece, file));
         all += got) {
        hash = hash_bytes(piece, got, hash);
    }
    fclose(file);
    return hash_value(hash);
}

json_t *trace_input(const machine_setup *s, const char *content)
{
    json_t *input = json_object();
    put(input, "content", file_hash(content));
    put(input, "seed", hash_value(s->seed));
    if (s->start.data)
        put(input, "state", hash_value(hash_bytes(s->start.data, s->start.length, 0)));
    return input;
}

static bool read_frame(const char *text, frame_record *f)
{
    for (unsigned i = 0; i < STREAMS; i++) {
        char *end;
        if (!text || !isxdigit((unsigned char)*text)) return false;
        f->hash[i] = strtoull(text, &end, 16);
        if (*end != (i + 1 < STREAMS ? ' ' : 0)) return false;
        text = end + 1;
    }
    return true;
}

void trace_read(inquiry *q, const char *path, const json_t *input)
{
    static const char *const keys[] = {"content", "seed", "state"};
    buffer bytes = file_bytes("--trace", path);
    const size_t mark = strncmp(buffer_text(&bytes), "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
    json_error_t error;
    json_t *root = json_loadb(bytes.data + mark, bytes.length - mark, 0, &error), *frame;
    const json_t *frames = json_object_get(root, "frames");
    buffer_free(&bytes);
    if (!root) die("%s:%d: %s; name a file that --save-trace wrote", path, error.line, error.text);
    if (count_at(root, "assay_trace") > TRACE_FORMAT)
        die("%s: it has format %" PRIu64 ", and this assay reads up to %d; upgrade assay", path,
            count_at(root, "assay_trace"), TRACE_FORMAT);
    if (!count_at(root, "assay_trace") || !json_array_size(frames))
        die("%s: it is not a trace; name a file that --save-trace wrote", path);
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        if (hash_at(json_object_get(root, "input"), keys[i]) != hash_at(input, keys[i]))
            die("%s: it was made with another %s; give both runs the same", path, keys[i]);
    }
    machine_run *r = q->stored = inquiry_run(q, &(run_plan){0});
    EACH(frame, frames)
    {
        frame_record f = {0};
        if (!read_frame(json_string_value(frame), &f))
            die("%s: frame %zu is not three hashes; save the trace again", path, frame_index);
        buffer_add(&r->trace, &f, sizeof f);
    }
    r->frames = (const void *)r->trace.data;
    r->frame_count = (uint32_t)json_array_size(frames);
    r->is_done = true;
    q->stored_input = hash_at(root, "presses");
    json_decref(root);
}

static void begin_file(replacement *r, const char *path)
{
    if (!replace_begin(r, path))
        die("--save-trace %s: %s; check its folder", path, strerror(errno));
}

void trace_prepare(const char *path)
{
    replacement r;
    begin_file(&r, path);
    replace_abandon(&r);
}

void trace_write(const inquiry *q, const char *path, json_t *input)
{
    const unsigned steady = q->replays & ~(q->noise_floor ? 1U << PICTURE : 0);
    json_t *frames = json_array();
    replacement r;
    for (const frame_record *f = q->plain->frames; f < q->plain->frames + q->plain->frame_count;
         f++) {
        buffer line = {0};
        for (unsigned i = 0; i < STREAMS; i++)
            buffer_printf(&line, "%s%016" PRIx64, i ? " " : "", steady >> i & 1 ? f->hash[i] : 0);
        push(frames, buffer_value(&line));
    }
    json_t *root = json_pack("{s:i, s:o, s:O, s:o, s:o}", "assay_trace", TRACE_FORMAT, "machine",
                             text_valuef("%s %s", q->is.name, q->is.version), "input", input,
                             "presses", hash_value(q->is.presses), "frames", frames);
    begin_file(&r, path);
    json_dumpf(root, r.file, JSON_INDENT(1));
    fputc('\n', r.file);
    if (!replace_commit(&r, true))
        die("--save-trace %s: %s; the file is as it was", path, strerror(errno));
    json_decref(root);
}
