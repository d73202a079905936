/* One case as a JSON object: in a vector file, or as a request or reply on the pipe. */
#ifndef VECTORS_JSON_CASE_H
#define VECTORS_JSON_CASE_H

#include "vectors/case.h"
#include "vectors/json_scan.h"

enum { VECTOR_FORMAT = 1, JSON_CASE_KEYS = 14 };

/* A unit's keys, ready to be recognised. */
typedef struct {
    const layout *unit;
    json_word top[JSON_CASE_KEYS], in[MAX_SLOTS], out[MAX_SLOTS];
    uint32_t most[2][MAX_FIELDS]; /* of each input and output, as far as json_digits goes */
} json_keys;

void json_keys_init(json_keys *keys, const layout *unit);

/* Reads a vector. c->want.field is NULL if it has no outputs. */
const char *json_read_case(json_scan *s, const char *p, const json_keys *keys, test_case *c);

typedef struct {
    test_case answer; /* in `want`; `mask` tells which numbers are missing */
    uint64_t id;
    bool has_id;
    uint32_t declined; /* 0, ASSAY_UNSUPPORTED or ASSAY_ABORTED */
    const char *reason;
} json_reply;

const char *json_read_reply(json_scan *s, const char *p, const json_keys *keys, json_reply *reply);

/* Each appends one object. `extra` is more members, each followed by a comma, or "". */
void json_write_case(buffer *out, const layout *unit, const test_case *c, const char *extra);
void json_write_request(buffer *out, const layout *unit, const side *in, uint64_t id,
                        const char *profile);
/* The numbers of c->want that c->mask lets through, and the lists that it has. */
void json_write_reply(buffer *out, const layout *unit, const test_case *c);
void json_write_string(buffer *out, const char *text);

#endif
