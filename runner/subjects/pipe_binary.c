/* The pipe's binary form, which <assay/serve.h> answers. */
#include "runner/stop.h"
#include "runner/subjects/pipe.h"

static void put(buffer *out, const void *integers, size_t size, size_t count, size_t padded)
{
    char *at = buffer_reserve(out, padded);
    if (count) memcpy(at, integers, size * count);
    memset(at + size * count, 0, padded - size * count);
    assay_little_endian(at, size, count);
    out->length += padded;
}

static void take(const char **from, void *integers, size_t size, size_t count, size_t padded)
{
    if (count) memcpy(integers, *from, size * count);
    assay_little_endian(integers, size, count);
    *from += padded;
}

static void put_request(buffer *out, const layout *l, const columns *c)
{
    const assay_batch *batch = &c->host.batch;
    const size_t words = c->lists.length / 4;
    assay_request_head head = {.magic = ASSAY_REQUEST_MAGIC,
                               .count = batch->count,
                               .inputs = l->in.fields,
                               .outputs = l->out.fields,
                               .list_words = (uint32_t)words};
    snprintf(head.unit, sizeof head.unit, "%s", batch->unit);
    snprintf(head.profile, sizeof head.profile, "%s", batch->profile);
    assay_little_endian(&head, 4, 5);
    buffer_add(out, &head, sizeof head);
    for (unsigned i = 0; i < l->in.fields + l->out.fields; i++) {
        const slot *field = i < l->in.fields ? &l->in.slot[i] : &l->out.slot[i - l->in.fields];
        buffer_add(out, &(uint8_t){(uint8_t)column_size(field)}, 1);
    }
    for (unsigned i = 0; i < l->in.fields; i++) {
        const size_t size = column_size(&l->in.slot[i]);
        put(out, c->column[i], size, batch->count, assay_column_bytes(size, batch->count));
    }
    put(out, c->lists.data, 4, words, 4 * words);
}

/* Returns the next `size` bytes, or NULL if the subject ended first. */
static const char *await(channel *c, size_t size)
{
    while (c->received.length - c->taken < size) {
        if (!channel_pump(c)) return NULL;
    }
    c->taken += size;
    return c->received.data + c->taken - size;
}

bool exchange_binary(channel *c, const asking *a, columns *batch)
{
    const layout *l = &a->offer->unit->layout;
    assay_host *host = &batch->host;
    const size_t count = host->batch.count;
    assay_reply_head head;
    channel_begin(c);
    put_request(&c->sending, l, batch);
    const char *at = await(c, sizeof head);
    if (!at) return false;
    take(&at, &head, 4, 4, sizeof head);
    if (head.magic != ASSAY_REPLY_MAGIC || head.count != count || head.declined > count ||
        head.list_words > 1U << 28) {
        die("%s: its reply is not the binary pipe's; let nothing else write to the adapter's "
            "standard output, such as a wrapper script",
            c->subject->spec);
    }
    size_t size = 4 * (size_t)head.list_words + head.declined * sizeof(assay_declined);
    for (unsigned i = 0; i < l->out.fields; i++) {
        size += assay_column_bytes(column_size(&l->out.slot[i]), count);
    }
    if (!(at = await(c, size))) return false;
    for (unsigned i = 0; i < l->out.fields; i++) {
        size = column_size(&l->out.slot[i]);
        take(&at, batch->column[l->in.fields + i], size, count, assay_column_bytes(size, count));
    }
    assay_host_reserve(&host->batch, head.list_words);
    host->batch.out_used = head.list_words;
    take(&at, host->batch.out_lists, 4, head.list_words, 4 * (size_t)head.list_words);
    for (uint32_t i = 0; i < head.declined; i++) {
        assay_declined declined;
        take(&at, &declined, 1, sizeof declined, sizeof declined);
        assay_little_endian(&declined, 4, 2);
        declined.reason[sizeof declined.reason - 1] = 0;
        assay_host_decline(&host->batch, declined.row, declined.why, declined.reason);
    }
    return true;
}
