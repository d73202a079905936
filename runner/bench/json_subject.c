/* Every unit on the JSON pipe, served by its model: the cheapest subject that really reads each
 * request and writes each reply. With any argument it gets one bit of each answer wrong, a
 * different one each time, which makes the most work for the judge and the most causes. */
#include <unistd.h>

#include "runner/unit.h"
#include "vectors/json_case.h"

static void send_all(buffer *replies)
{
    if (fwrite(replies->data, 1, replies->length, stdout) != replies->length || fflush(stdout))
        exit(1);
    replies->length = 0;
}

/* assay's requests start with their id and their unit. */
static const unit *unit_of(const char *request)
{
    static const unit *last;
    static char name[64];
    const char *start = strstr(request, "\"unit\":\"") + strlen("\"unit\":\"");
    const size_t length = strcspn(start, "\"");
    if (last && strlen(name) == length && memcmp(name, start, length) == 0) return last;
    snprintf(name, sizeof name, "%.*s", (int)length, start);
    return last = unit_find(name);
}

static void spoil(const layout *l, test_case *c, arena *memory)
{
    const uint64_t chance = side_hash(&c->in, &l->in, 0), place = chance >> 32;
    const unsigned lists = l->is.shape == SHAPE_PROCESSOR ? 0 : l->out.lists;
    const unsigned at = (unsigned)(chance >> 8 & 0xFFFF) % (l->out.fields + lists);
    if (at < l->out.fields) {
        const slot *field = &l->out.slot[at];
        c->want.field[at] =
            slot_extend(field, c->want.field[at] ^ UINT64_C(1) << place % field->bits);
        return;
    }
    list *words = &c->want.list[at - l->out.fields];
    const list_kind kind = l->out.slot[at].kind;
    const uint32_t head = kind == LIST_IMAGE ? 2 : kind == LIST_BYTES ? 1 : 0;
    if (words->count <= head) return;
    uint32_t *copy = arena_copy(memory, words->word, words->count * sizeof *copy);
    copy[head + place % (words->count - head)] ^= 1U << (kind == LIST_IMAGE ? chance % 32 : 0);
    words->word = copy;
}

static void answer(const char *request, bool wrongly, buffer *replies)
{
    static arena memory;
    static json_scan scan;
    const unit *u = unit_of(request);
    test_case c;
    trial t;
    scan.memory = &memory;
    if (!json_read_case(&scan, request, &u->keys, &c)) exit(1);
    unit_answer(u, u->suite->model, &c.in, 0, &c.want, &t, &memory);
    c.mask = NULL;
    if (wrongly) spoil(&u->layout, &c, &memory);
    json_write_reply(replies, &u->layout, &c);
    replies->data[replies->length - 1] = ',';
    buffer_add(replies, request + 1, strcspn(request + 1, ","));
    buffer_puts(replies, "}\n");
    arena_clear(&memory);
}

int main(int count, char **arguments)
{
    enum { CHUNK = 1 << 16, SLACK = 128 }; /* the parser may look past the text's end */
    buffer requests = {0}, replies = {0};
    (void)arguments;
    buffer_puts(&replies, "{\"assay\":1,\"name\":\"every unit\",\"units\":{");
    for (const suite *const *of = all_suites; *of; of++) {
        buffer_printf(&replies, "\"%s\":{%s}%s", (*of)->is.name,
                      (*of)->is.shape == SHAPE_PROCESSOR ? "\"level\":\"bus\",\"pins\":true" : "",
                      of[1] ? "," : "}}\n");
    }
    for (;;) {
        send_all(&replies);
        char *fresh = buffer_reserve(&requests, CHUNK + SLACK), *line = requests.data;
        const ssize_t got = read(STDIN_FILENO, fresh, CHUNK);
        if (got <= 0) break;
        const char *end = fresh + got;
        for (; (fresh = memchr(fresh, '\n', (size_t)(end - fresh))); line = ++fresh) {
            *fresh = 0;
            answer(line, count > 1, &replies);
        }
        requests.length = (size_t)(end - line);
        if (line != requests.data) memmove(requests.data, line, requests.length);
    }
    buffer_free(&requests);
    buffer_free(&replies);
    return 0;
}
