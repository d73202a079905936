#include "vectors/reader.h"

#include <inttypes.h>

/* formats.def is the .def files of vectors/formats/, joined by the build. */
#define FORMAT(name) extern const vector_format name;
#include "formats.def"
#undef FORMAT

#define FORMAT(name) &(name),
const vector_format *const vector_formats[] = {
#include "formats.def" /* NOLINT(readability-duplicate-include) */
    &json_format, &csv_format, NULL};

bool reader_open(reader *r, const vector_file *file, const layout *unit,
                 const read_options *options, problem *why)
{
    *r = (reader){.unit = unit, .options = *options};
    stream *s = &r->stream;
    if (!stream_open(s, file, why)) return false;
    if (strncmp(stream_here(s), "\xEF\xBB\xBF", 3) == 0) s->at += 3;
    if (s->ended && strspn(stream_here(s), " \t\r\n") == stream_left(s)) {
        return refuse(why, "%s:1: the file is empty; give one that has cases", file->path);
    }
    for (size_t i = 0; vector_formats[i] && !r->format; i++) {
        if (vector_formats[i]->recognise(r)) r->format = vector_formats[i];
    }
    if (!r->format) {
        return refuse(why,
                      "%s:1: this is not UTF-8 text, nor a dump that assay knows; save it as "
                      "JSON or CSV in UTF-8",
                      file->path);
    }
    if (!r->format->open(r, why)) return false;
    r->first = r->next;
    if (r->next == READER_END) {
        r->likeness = UINT32_MAX;
        refuse(why, "the file has no cases; give one that has");
        return reader_fail_at(r, stream_offset(s), false, why);
    }
    return true;
}

void reader_close(reader *r)
{
    if (r->format && r->format->close && r->state) r->format->close(r);
    free(r->state);
    buffer_free(&r->notice);
    stream_close(&r->stream);
    *r = (reader){0};
}

bool reader_resume(reader *r, uint64_t offset, problem *why)
{
    r->next = offset;
    return offset == READER_END || stream_seek(&r->stream, offset, why);
}

bool reader_guess(reader *r, uint64_t offset, problem *why)
{
    if (offset <= r->first) return reader_resume(r, r->first, why);
    return r->format->guess(r, offset, why);
}

bool reader_fail_at(const reader *r, uint64_t offset, bool with_column, problem *why)
{
    const char *path = r->stream.file->path;
    uint64_t line, column;
    if (!r->format->is_text)
        return refuse(why, "%s: byte %" PRIu64 ": %s", path, offset, why->text);
    file_locate(r->stream.file, offset, &line, &column);
    if (!with_column) return refuse(why, "%s:%" PRIu64 ": %s", path, line, why->text);
    return refuse(why, "%s:%" PRIu64 ":%" PRIu64 ": %s", path, line, column, why->text);
}
