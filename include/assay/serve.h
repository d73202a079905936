/* The binary form of the pipe, as docs/protocol.md lays it out: batches as the plug-in ABI has
 * them, in little-endian words. ASSAY_MAIN calls assay_serve. */
#ifndef ASSAY_SERVE_H
#define ASSAY_SERVE_H

#include <errno.h>

#include "offer.h"

#ifdef _WIN32
#include <fcntl.h>
#include <io.h>
#define ASSAY_SYSTEM(call) _##call
typedef unsigned assay_io_size;
#else
#include <unistd.h>
#define ASSAY_SYSTEM(call) call
typedef size_t assay_io_size;
#endif

#define ASSAY_REQUEST_MAGIC 0x51534100U
#define ASSAY_REPLY_MAGIC 0x52534100U
#define ASSAY_NAME_BYTES 64    /* of a unit's or profile's name in a request, with its NUL */
#define ASSAY_REASON_BYTES 248 /* of the reason why a case was declined, with its NUL */
#define ASSAY_MAX_COLUMNS 256

typedef struct {
    uint32_t magic, count, inputs, outputs, list_words;
    char unit[ASSAY_NAME_BYTES], profile[ASSAY_NAME_BYTES];
} assay_request_head;

typedef struct {
    uint32_t magic, count, list_words, declined;
} assay_reply_head;

typedef struct {
    uint32_t row, why;
    char reason[ASSAY_REASON_BYTES];
} assay_declined;

/* Converts `count` integers of `size` bytes between the host's order and the pipe's. */
static inline void assay_little_endian(void *integers, size_t size, size_t count)
{
    const uint32_t one = 1;
    unsigned char *bytes = (unsigned char *)integers;
    size_t i;
    if (*(const unsigned char *)&one) return;
    for (; count; count--, bytes += size) {
        for (i = 0; i < size / 2; i++) {
            const unsigned char low = bytes[i];
            bytes[i] = bytes[size - 1 - i];
            bytes[size - 1 - i] = low;
        }
    }
}

/* The bytes that a column takes on the pipe: each is padded to a multiple of 8. */
static inline size_t assay_column_bytes(size_t size, size_t count)
{
    return (size * count + 7) & ~(size_t)7;
}

/* A batch with the memory that its two callbacks grow. */
typedef struct {
    assay_batch batch;
    assay_declined *declined;
    uint32_t declined_count, declined_room;
} assay_host;

static inline void assay_host_reserve(assay_batch *batch, uint32_t words)
{
    if (batch->out_room - batch->out_used >= words) return;
    batch->out_room = batch->out_used + batch->out_used / 2 + words + 4096;
    batch->out_lists = (uint32_t *)assay_resize(batch->out_lists, (size_t)batch->out_room * 4);
}

static inline void assay_host_decline(assay_batch *batch, uint32_t row, uint32_t why,
                                      const char *reason)
{
    assay_host *host = (assay_host *)batch;
    assay_declined *entry;
    if (host->declined_count == host->declined_room) {
        host->declined_room = 2 * host->declined_room + 16;
        host->declined =
            (assay_declined *)assay_resize(host->declined, host->declined_room * sizeof *entry);
    }
    entry = &host->declined[host->declined_count++];
    memset(entry, 0, sizeof *entry);
    entry->row = row;
    entry->why = why;
    snprintf(entry->reason, sizeof entry->reason, "%s", reason ? reason : "");
}

/* Readies a zeroed or used host for the next batch. */
static inline void assay_host_begin(assay_host *host, uint32_t count)
{
    host->batch.size = sizeof host->batch;
    host->batch.count = count;
    host->batch.out_used = 0;
    host->batch.reserve = assay_host_reserve;
    host->batch.decline = assay_host_decline;
    host->declined_count = 0;
}

/* Reads or writes exactly `size` bytes. Returns 0 if the pipe has closed. */
static inline int assay_transfer(int file, void *data, size_t size, int writing)
{
    char *at = (char *)data;
    while (size) {
        const assay_io_size piece = (assay_io_size)(size < 0x100000 ? size : 0x100000);
        const long done = (long)(writing ? ASSAY_SYSTEM(write)(file, at, piece)
                                         : ASSAY_SYSTEM(read)(file, at, piece));
        if (done < 0 && errno == EINTR) continue;
        if (done <= 0) return 0;
        at += done;
        size -= (size_t)done;
    }
    return 1;
}

typedef struct {
    const assay_abi *abi;
    int in, out;
    assay_host host;
    char *memory; /* input columns, the reply's head, output columns, input lists */
    size_t room;
} assay_server;

/* Answers one request. Returns 0 at the end of the pipe. */
static inline int assay_serve_one(assay_server *server)
{
    assay_batch *batch = &server->host.batch;
    assay_request_head head;
    assay_reply_head reply;
    unsigned char sizes[ASSAY_MAX_COLUMNS];
    void *columns[ASSAY_MAX_COLUMNS];
    size_t bytes[2] = {0, 0}, total, i;
    char *at;
    if (!assay_transfer(server->in, &head, sizeof head, 0)) return 0;
    assay_little_endian(&head, 4, 5);
    total = (size_t)head.inputs + head.outputs;
    if (head.magic != ASSAY_REQUEST_MAGIC || total > ASSAY_MAX_COLUMNS) {
        fputs("This is an assay adapter. Run it as: assay run --subject exec:PROGRAM\n", stderr);
        exit(2);
    }
    if (!assay_transfer(server->in, sizes, total, 0)) return 0;
    for (i = 0; i < total; i++) bytes[i >= head.inputs] += assay_column_bytes(sizes[i], head.count);
    i = bytes[0] + sizeof reply + bytes[1] + (size_t)head.list_words * 4;
    if (i > server->room) {
        server->memory = (char *)memset(assay_resize(server->memory, i), 0, i);
        server->room = i;
    }
    at = server->memory + bytes[0] + sizeof reply + bytes[1];
    if (!assay_transfer(server->in, server->memory, bytes[0], 0)) return 0;
    if (!assay_transfer(server->in, at, (size_t)head.list_words * 4, 0)) return 0;
    assay_little_endian(at, 4, head.list_words);
    batch->in_lists = (const uint32_t *)(void *)at;
    for (i = 0, at = server->memory; i < total; i++) {
        if (i == head.inputs) at += sizeof reply;
        if (i < head.inputs) assay_little_endian(at, sizes[i], head.count);
        columns[i] = at;
        at += assay_column_bytes(sizes[i], head.count);
    }

    assay_host_begin(&server->host, head.count);
    batch->unit = head.unit;
    batch->profile = head.profile;
    batch->columns = columns;
    server->abi->run(batch);
    batch->unit = batch->profile = NULL;
    batch->columns = NULL;
    fflush(NULL); /* the core's log comes before the reply that ends its case */

    reply.magic = ASSAY_REPLY_MAGIC;
    reply.count = head.count;
    reply.list_words = batch->out_used;
    reply.declined = server->host.declined_count;
    assay_little_endian(&reply, 4, 4);
    memcpy(server->memory + bytes[0], &reply, sizeof reply);
    for (i = head.inputs; i < total; i++) assay_little_endian(columns[i], sizes[i], head.count);
    assay_little_endian(batch->out_lists, 4, batch->out_used);
    total = server->host.declined_count;
    for (i = 0; i < total; i++) assay_little_endian(&server->host.declined[i], 4, 2);
    return assay_transfer(server->out, server->memory + bytes[0], sizeof reply + bytes[1], 1) &&
           assay_transfer(server->out, batch->out_lists, (size_t)batch->out_used * 4, 1) &&
           assay_transfer(server->out, server->host.declined, total * sizeof(assay_declined), 1);
}

/* Serves standard input and output until the pipe closes. Whatever the core prints goes to
 * standard error, from before `entry` is called. */
static inline int assay_serve(const assay_abi *(*entry)(void))
{
    assay_server server;
    assay_text greeting = {NULL, 0};
    memset(&server, 0, sizeof server);
    server.in = ASSAY_SYSTEM(dup)(0);
    server.out = ASSAY_SYSTEM(dup)(1);
    if (server.in < 0 || server.out < 0 || ASSAY_SYSTEM(dup2)(2, 1) < 0) return 2;
#ifdef _WIN32
    _setmode(server.in, _O_BINARY);
    _setmode(server.out, _O_BINARY);
    if (!freopen("NUL", "r", stdin)) return 2;
#else
    if (!freopen("/dev/null", "r", stdin)) return 2;
#endif
    setvbuf(stdout, NULL, _IOLBF, BUFSIZ); /* so that a crash does not lose the last lines */
    server.abi = entry();
    fflush(NULL);
    assay_append(&greeting, "\n"); /* ends a line that a static constructor left open */
    assay_append(&greeting, server.abi->greeting);
    assay_append(&greeting, "\n");
    if (assay_transfer(server.out, greeting.data, greeting.length, 1)) {
        while (assay_serve_one(&server)) continue;
    }
    free(greeting.data);
    free(server.memory);
    free(server.host.declined);
    free(server.host.batch.out_lists);
    return 0;
}

#endif
