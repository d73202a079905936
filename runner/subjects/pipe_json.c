/* The pipe's JSON lines. */
#include <inttypes.h>

#include "runner/stop.h"
#include "runner/subjects/pipe.h"

static bool is_needed(const offer *o, const side *in, unsigned at)
{
    const unit *u = o->unit;
    const list_kind kind = u->layout.out.slot[at].kind;
    const bool list_slot = at >= u->layout.out.fields;
    if (list_slot && kind == LIST_BUS && o->level < ASSAY_BUS) return false;
    if (list_slot && kind == LIST_TRANSACTIONS && o->level < ASSAY_TRANSACTIONS) return false;
    if (list_slot && kind == LIST_COUNT && o->level < ASSAY_COUNT) return false;
    if (list_slot && kind == LIST_SYNC && (o->level < ASSAY_BUS || !in->list[IN_PINS].count)) {
        return false;
    }
    for (const aspect *a = u->aspects; a < u->aspects + u->aspect_count; a++) {
        if (a->slot == at && a->mask & ~o->without[at]) return true;
    }
    return false;
}

static void check_complete(const channel *c, const offer *o, const side *in, const test_case *reply,
                           const char *line)
{
    const slots *out = &o->unit->layout.out;
    for (unsigned at = reply->mask ? 0 : out->fields; at < slot_count(out); at++) {
        const bool given = at < out->fields ? !reply->mask || reply->mask[at]
                                            : reply->want.list[at - out->fields].word != NULL;
        if (given || !is_needed(o, in, at)) continue;
        const char *name = out->slot[at].kind == LIST_COUNT ? "cycles" : out->slot[at].name;
        die("%s: a reply for %s lacks \"%s\"%s; send it, or list it under \"without\" in the "
            "greeting. The reply: %.300s",
            c->subject->spec, unit_name(o->unit), name,
            out->slot[at].kind == LIST_BUS ? " as a list, which its level promises" : "", line);
    }
}

static void take_reply(const channel *c, const asking *a, const question *q, uint64_t id,
                       const char *line)
{
    json_scan scan;
    json_reply reply;
    scan.memory = a->memory;
    const char *end = json_read_reply(&scan, line, &a->offer->unit->keys, &reply);
    if (end && *json_space(end))
        end = json_unexpected(&scan, json_space(end), "the end of the line");
    if (!end) {
        die("%s: the reply to request %" PRIu64
            " is wrong at column %td: %s. Write one JSON object "
            "a line, and start no log line with '{'. The reply: %.300s",
            c->subject->spec, id, scan.failed_at - line + 1, scan.why.text, line);
    }
    if (!reply.has_id || reply.id != id) {
        die("%s: the reply to request %" PRIu64 " does not have that \"id\"; answer each request "
            "once, in order, and start no log line with '{'. The reply: %.300s",
            c->subject->spec, id, line);
    }
    if (!reply.declined) check_complete(c, a->offer, q->in, &reply.answer, line);
    *q->answer = (answer){reply.answer.want, (outcome)reply.declined, reply.reason, NULL};
}

size_t exchange_json(channel *c, const asking *a, const question *questions, size_t count)
{
    const unit *u = a->offer->unit;
    const char *variant = unit_profile_name(u, a->profile);
    const uint64_t first = c->next_id + 1;
    size_t written = 0, answered = 0;
    c->next_id += count;
    channel_begin(c);
    for (;;) {
        /* A little at first, so that the subject works while the rest is written. */
        for (const size_t end = MIN(count, 4 * written + 32); written < end; written++) {
            json_write_request(&c->sending, &u->layout, questions[written].in, first + written,
                               variant);
        }
        const size_t before = answered;
        for (const char *line; answered < written && (line = channel_line(c)); answered++) {
            take_reply(c, a, &questions[answered], first + answered, line);
        }
        if (answered > before) c->deadline = now() + c->subject->timeout;
        if (answered == count) return count;
        if (answered < written && !channel_pump(c)) return answered;
    }
}
