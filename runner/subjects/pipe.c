#include "runner/subjects/pipe.h"

#include <poll.h>

#include "runner/resources.h"
#include "runner/stop.h"
#include "runner/subjects/driver.h"

/* Notes that the log has grown from `before` bytes. */
static void logged(channel *c, size_t before)
{
    const size_t room = LOG_BYTES - MIN(c->opening.length, LOG_BYTES);
    if (c->log.length == before) return;
    buffer_add(&c->opening, c->log.data + before, MIN(c->log.length - before, room));
    if (c->log.length <= LOG_BYTES) return;
    memmove(c->log.data, c->log.data + c->log.length - LOG_BYTES, LOG_BYTES);
    c->log.length = LOG_BYTES;
}

void channel_drain_log(channel *c)
{
    const size_t before = c->log.length;
    if (!c->process.pid || c->process.log < 0) return;
    if (!process_read(c->process.log, &c->log)) {
        close(c->process.log);
        c->process.log = -1;
    }
    logged(c, before);
}

static bool finish(channel *c, double patience)
{
    const size_t before = c->log.length;
    const bool clean = process_end(&c->process, patience, &c->log, c->how);
    logged(c, before);
    return clean;
}

static const char *log_ending(channel *c)
{
    for (size_t i = 0; i < c->log.length; i++) {
        if (!c->log.data[i]) c->log.data[i] = ' ';
    }
    return buffer_text(&c->log) + (c->log.length > 1500 ? c->log.length - 1500 : 0);
}

static bool lose(channel *c, outcome end)
{
    finish(c, end == HUNG ? 0 : 1);
    /* These come from our own code in the subject's process, and are no fault of the core's. */
    if (strstr(log_ending(c), "assay adapter: out of memory") ||
        strstr(log_ending(c), "assay: out of memory")) {
        die_of_memory();
    }
    if (end == HUNG)
        snprintf(c->how, sizeof c->how, "hung: no answer in %g s", c->subject->timeout);
    c->end = end;
    return false;
}

void channel_begin(channel *c)
{
    c->sending.length = c->sent = c->log.length = 0;
    c->deadline = now() + c->subject->timeout;
}

static void send_some(channel *c)
{
    const ssize_t done =
        write(c->process.to, c->sending.data + c->sent, c->sending.length - c->sent);
    if (done > 0) c->sent += (size_t)done;
    if (done < 0 && errno == EPIPE)
        c->sent = c->sending.length; /* its last answers may still come */
}

bool channel_pump(channel *c)
{
    if (c->sent < c->sending.length) send_some(c);
    struct pollfd ends[3] = {{c->process.from, POLLIN, 0},
                             {c->process.log, POLLIN, 0},
                             {c->sent < c->sending.length ? c->process.to : -1, POLLOUT, 0}};
    const double left = c->deadline - now();
    if (left < 0 || interrupted) return lose(c, HUNG);
    if (poll(ends, 3, (int)MIN(left * 1000 + 1, 1000)) <= 0) return true;
    if (ends[1].revents) channel_drain_log(c);
    if (!ends[0].revents) return true;
    buffer *in = &c->received;
    if (c->taken) memmove(in->data, in->data + c->taken, in->length - c->taken);
    in->length -= c->taken;
    c->taken = 0;
    const bool open = process_read(c->process.from, in);
    memset(buffer_reserve(in, JSON_PADDING), 0, JSON_PADDING);
    if (!open && !c->subject->binary) buffer_add(&c->log, in->data, MIN(in->length, 1024));
    return open || lose(c, CRASHED);
}

char *channel_line(channel *c)
{
    for (;;) {
        char *line = c->received.data + c->taken;
        const size_t left = c->received.length - c->taken;
        char *end = left ? memchr(line, '\n', left) : NULL;
        if ((end ? (size_t)(end - line) : left) > MAX_CASE_BYTES) {
            die("%s: it wrote a line of over 16 MiB, the limit; end each reply with a newline",
                c->subject->spec);
        }
        if (!end) return NULL;
        c->taken += (size_t)(end - line) + 1;
        if (*line == '{') {
            *end = 0;
            return line;
        }
        const size_t before = c->log.length;
        if (end > line) buffer_add(&c->log, line, (size_t)(end - line) + 1);
        logged(c, before);
    }
}

const char *channel_open(channel *c, const subject *s)
{
    c->subject = s;
    c->received.length = c->taken = 0;
    buffer_reserve(&c->received, JSON_PADDING);
    if (s->kind == SUBJECT_COMMAND) {
        process_command(&c->process, s->spec + strlen("exec:"));
    } else if (s->kind == SUBJECT_DRIVEN || access(s->spec, F_OK) == 0) {
        process_plugin(&c->process, s->spec, driver_for(s->spec) ? driver_load : NULL);
    } else {
        die("%s: %s. A subject is the path of a plug-in, exec:COMMAND, model or bug:NAME", s->spec,
            strerror(errno));
    }
    channel_begin(c);
    c->deadline = now() + s->start_timeout;
    const char *greeting;
    while (!(greeting = channel_line(c))) {
        if (channel_pump(c)) continue;
        const char *said = c->log.length ? ". It said:\n" : "";
        if (interrupted) die("interrupted");
        if (c->end == HUNG) {
            die("%s: no greeting came in %g s; print it first and flush it, or raise --timeout%s%s",
                s->spec, s->start_timeout, said, log_ending(c));
        }
        if (s->kind == SUBJECT_DRIVEN && *said && strcmp(c->how, "exited with status 2") == 0) {
            c->log.length -= c->log.data[c->log.length - 1] == '\n'; /* it is a driver's refusal */
            die("%s: %s", s->spec, log_ending(c));
        }
        die("%s: it %s before its greeting; see docs/adapters.md%s%s", s->spec, c->how, said,
            log_ending(c));
    }
    return greeting;
}

void channel_close(channel *c)
{
    if (!c->process.pid) return;
    c->log.length = 0;
    if (!finish(c, 2)) {
        notice("%s: after its last case it %s%s%s", c->subject->spec, c->how,
               c->log.length ? ":\n" : "", log_ending(c));
    }
}
