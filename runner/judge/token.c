#include "runner/judge/token.h"

#include <zlib.h>

#include "reports/base64.h"
#include "runner/stop.h"
#include "runner/values.h"

static const char token_prefix[] = "v1.";

void item_write(const job *j, const item *it, bool standalone, buffer *out, arena *memory)
{
    const unit *u = j->unit;
    const test_case c = item_export(j, it, memory);
    const char *extra = "";
    if (standalone)
        extra = arena_printf(memory, "\"assay\":%d,\"unit\":\"%s\",", VECTOR_FORMAT, unit_name(u));
    if (standalone && j->profile)
        extra =
            arena_printf(memory, "%s\"profile\":\"%s\",", extra, unit_profile_name(u, j->profile));
    if (c.doubted) extra = arena_printf(memory, "%s\"doubt\":\"%s\",", extra, item_doubt(j, it));
    json_write_case(out, &u->layout, &c, extra);
}

static json_t *parsed(buffer *text)
{
    json_t *clean = buffer_value(text); /* a vector's name may be any bytes */
    json_t *value = json_loads(json_string_value(clean), 0, NULL);
    json_decref(clean);
    return value;
}

json_t *item_to_json(const job *j, const item *it, arena *memory)
{
    buffer text = {0};
    item_write(j, it, false, &text, memory);
    return parsed(&text);
}

json_t *answer_to_json(const job *j, const item *it, const uint64_t *bits)
{
    const layout *l = &j->unit->layout;
    uint64_t mask[MAX_FIELDS];
    test_case c = {.want = it->got.out, .mask = mask};
    for (unsigned i = 0; i < slot_count(&l->out); i++) {
        if (i < l->out.fields) mask[i] = bits[i] ? UINT64_MAX : 0;
        if (i >= l->out.fields && !bits[i]) c.want.list[i - l->out.fields] = (list){0};
    }
    buffer text = {0};
    json_write_reply(&text, l, &c);
    return parsed(&text);
}

static const char *padded_text(const json_t *value, arena *memory)
{
    const size_t size = json_dumpb(value, NULL, 0, JSON_COMPACT);
    char *text = arena_zeroed(memory, size + JSON_PADDING);
    json_dumpb(value, text, size, JSON_COMPACT);
    return text;
}

bool case_from_json(const unit *u, const json_t *vector, test_case *c, arena *memory, problem *why)
{
    json_scan scan = {.memory = memory};
    if (!json_is_object(vector))
        return refuse(why, "\"case\" must be a vector, as `assay gen` writes them");
    if (!json_read_case(&scan, padded_text(vector, memory), &u->keys, c))
        return refuse(why, "%s", scan.why.text);
    if (!c->want.field) return refuse(why, "the case has no expected answer");
    if (u->suite->complete) u->suite->complete(c, memory);
    return true;
}

bool answer_from_json(const unit *u, const json_t *reply, test_case *c, arena *memory, problem *why)
{
    json_scan scan = {.memory = memory};
    json_reply read;
    if (!json_read_reply(&scan, padded_text(reply, memory), &u->keys, &read))
        return refuse(why, "%s", scan.why.text);
    *c = read.answer;
    return true;
}

char *squeeze(const void *bytes, size_t size)
{
    uLongf packed_size = compressBound(size);
    Bytef *packed = resize(NULL, packed_size);
    const bool done = compress(packed, &packed_size, bytes, size) == Z_OK;
    char *text = done ? base64_encode(packed, packed_size, true) : NULL;
    if (!text) die("out of memory");
    free(packed);
    return text;
}

bool unsqueeze(const char *text, size_t most, buffer *out)
{
    size_t size;
    unsigned char *packed = base64_decode(text, &size);
    int status = packed ? Z_BUF_ERROR : Z_DATA_ERROR;
    for (size_t room = 8 * size + 64; status == Z_BUF_ERROR && room / 4 <= most; room *= 4) {
        uLongf length = room;
        status = uncompress((Bytef *)buffer_reserve(out, room), &length, packed, size);
        if (status == Z_OK) out->length += length;
    }
    free(packed);
    return status == Z_OK;
}

void token_write(const job *j, const item *it, buffer *out, arena *memory)
{
    buffer vector = {0};
    item unnamed = *it;
    unnamed.c.name = NULL;
    item_write(j, &unnamed, true, &vector, memory);
    char *text = squeeze(vector.data, vector.length);
    buffer_printf(out, "%s%s", token_prefix, text);
    free(text);
    buffer_free(&vector);
}

json_t *token_read(const char *token)
{
    buffer text = {0};
    if (strncmp(token, token_prefix, strlen(token_prefix)) != 0) {
        die("--case: a token starts with \"%s\"; copy it from a report, or upgrade assay if it is "
            "newer",
            token_prefix);
    }
    json_t *vector =
        unsqueeze(token + strlen(token_prefix), MAX_CASE_BYTES, &text) ? parsed(&text) : NULL;
    if (!*text_at(vector, "unit"))
        die("--case: the token is damaged or cut short; copy all of it again");
    return vector;
}
