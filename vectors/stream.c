#include "vectors/stream.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <unistd.h>

#include "vectors/case.h"
#include "vectors/json_scan.h"

#ifdef FUZZING_BUILD_MODE_UNSAFE_FOR_PRODUCTION
enum { READ_BYTES = 1536 }; /* so that small inputs cross the window's edge */
#else
enum { READ_BYTES = 192 << 10 }; /* stays in a core's own cache while it is parsed */
#endif

/* zlib reads only descriptors, so a built-in file goes through a nameless temporary one. */
static int open_built_in(const vector_file *file)
{
    FILE *copy = tmpfile();
    if (!copy) return -1;
    const bool written = fwrite(file->bytes, 1, file->size, copy) == file->size && !fflush(copy);
    const int descriptor = written ? fcntl(fileno(copy), F_DUPFD_CLOEXEC, 0) : -1;
    fclose(copy);
    if (descriptor >= 0) lseek(descriptor, 0, SEEK_SET);
    return descriptor;
}

bool stream_open(stream *s, const vector_file *file, problem *why)
{
    *s = (stream){.file = file};
    const int descriptor =
        file->bytes ? open_built_in(file) : open(file->path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0) {
        return refuse(why, "%s: %s; check %s", file->path, strerror(errno),
                      file->bytes ? "that the temporary folder has room"
                                  : "the path and its rights");
    }
    s->source = allocated(gzdopen(descriptor, "rb"));
    gzbuffer(s->source, 32 << 10);
    return stream_refill(s, why);
}

void stream_close(stream *s)
{
    if (s->source) gzclose(s->source);
    buffer_free(&s->window);
    s->source = NULL;
}

bool stream_refill(stream *s, problem *why)
{
    const size_t kept = stream_left(s);
    if (kept > MAX_CASE_BYTES) {
        return refuse(why, "%s: the case at byte %" PRIu64 " is over the limit of 16 MiB; split it",
                      s->file->path, stream_offset(s));
    }
    UNFENCE(s->window.data, s->window.room);
    if (kept) memmove(s->window.data, stream_here(s), kept);
    s->origin += s->at;
    s->at = 0;
    s->window.length = kept;
    const size_t wanted = MIN(MAX(kept, READ_BYTES), MAX_CASE_BYTES + 1 - kept);
    const int got =
        gzread(s->source, buffer_reserve(&s->window, wanted + JSON_PADDING), (unsigned)wanted);
    s->window.length += got > 0 ? (size_t)got : 0;
    s->ended = got < (int)wanted;
    memset(s->window.data + s->window.length, 0, JSON_PADDING);
    FENCE_OFF(s->window.data + s->window.length + JSON_PADDING,
              s->window.room - s->window.length - JSON_PADDING);
    int error = Z_OK;
    gzerror(s->source, &error);
    if (error == Z_OK) return true;
    if (error == Z_MEM_ERROR) allocated(NULL);
    if (error == Z_ERRNO) return refuse(why, "%s: %s", s->file->path, strerror(errno));
    return refuse(why, "%s: the gzip data is %s after byte %" PRIu64 "; get the file again",
                  s->file->path, error == Z_BUF_ERROR ? "cut short" : "damaged",
                  s->origin + s->window.length);
}

bool stream_seek(stream *s, uint64_t offset, problem *why)
{
    if (offset >= s->origin && offset <= s->origin + s->window.length) {
        s->at = (size_t)(offset - s->origin);
        return true;
    }
    gzclearerr(s->source);
    if (gzseek(s->source, (z_off_t)offset, SEEK_SET) < 0) {
        return refuse(why, "%s: cannot move to byte %" PRIu64 "; use an ordinary file",
                      s->file->path, offset);
    }
    s->origin = offset;
    s->at = s->window.length = 0;
    return stream_refill(s, why);
}

void file_locate(const vector_file *file, uint64_t offset, uint64_t *line, uint64_t *column)
{
    stream s;
    problem why;
    uint64_t line_start = 0;
    *line = 1;
    for (bool read = stream_open(&s, file, &why); read; read = stream_refill(&s, &why)) {
        const char *at = buffer_text(&s.window),
                   *end = at + MIN(s.window.length, offset - s.origin);
        while ((at = memchr(at, '\n', (size_t)(end - at)))) {
            ++*line;
            line_start = s.origin + (uint64_t)(++at - s.window.data);
        }
        s.at = s.window.length;
        if (s.ended || stream_offset(&s) >= offset) break;
    }
    *column = offset - line_start + 1;
    stream_close(&s);
}
