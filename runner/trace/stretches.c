#include "runner/trace/stretches.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <unistd.h>

#include "runner/stop.h"

enum { SEEN_SLOTS = 1 << 20, FLUSH_BYTES = 1 << 18 };

static _Noreturn void give_up(stretches *s)
{
    const int error = errno;
    stretches_abandon(s);
    die("%s: %s; free some room, or name another --out", s->path, strerror(error));
}

void stretches_abandon(stretches *s)
{
    if (s->out) gzclose(s->out);
    replace_abandon(&s->file);
    free(s->seen);
    buffer_free(&s->text);
    arena_free(&s->scratch);
    s->out = NULL;
    s->seen = NULL;
}

void stretches_begin(stretches *s, const unit *u, const char *path)
{
    *s = (stretches){u, path, .seen = zeroed(SEEN_SLOTS, sizeof *s->seen)};
    if (!replace_begin(&s->file, path)) give_up(s);
    s->out = gzdopen(dup(fileno(s->file.file)), "wb1");
    buffer_puts(&s->text, "[");
}

static void flush(stretches *s)
{
    if (gzwrite(s->out, s->text.data, (unsigned)s->text.length) <= 0) give_up(s);
    s->text.length = 0;
}

void stretches_add(stretches *s, const test_case *c)
{
    arena_clear(&s->scratch);
    const uint64_t id = case_id(&s->unit->layout, &c->in, &s->scratch);
    if (s->seen[id % SEEN_SLOTS] == id) return;
    s->seen[id % SEEN_SLOTS] = id;

    test_case named = *c;
    named.name = arena_printf(&s->scratch, "sample %" PRIu64, c->place);
    const char *extra = c->doubted ? "\"doubt\":\"the model gave the registers\"," : "";
    if (!s->count) {
        extra = arena_printf(&s->scratch, "\"assay\":%d,\"unit\":\"%s\",%s", VECTOR_FORMAT,
                             unit_name(s->unit), extra);
    }
    buffer_puts(&s->text, s->count++ ? ",\n" : "\n");
    json_write_case(&s->text, &s->unit->layout, &named, extra);
    if (s->text.length > FLUSH_BYTES) flush(s);
}

void stretches_end(stretches *s)
{
    buffer_puts(&s->text, "\n]\n");
    flush(s);
    const int closed = gzclose(s->out);
    s->out = NULL;
    if (closed != Z_OK || !replace_commit(&s->file, false)) give_up(s);
    stretches_abandon(s); /* only its memory is left */
}
