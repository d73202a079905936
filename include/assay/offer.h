/* What an adapter says about itself: its name, its units and their limits. */
#ifndef ASSAY_OFFER_H
#define ASSAY_OFFER_H

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "abi.h"

/* How much of a processor's behaviour a subject reports. */
#define ASSAY_STATE 0        /* registers and memory */
#define ASSAY_COUNT 1        /* and the number of cycles */
#define ASSAY_BUS 2          /* and every access */
#define ASSAY_TRANSACTIONS 3 /* arm7: and its fetches, and the kind of each access */

/* The types of fields. */
enum {
    ASSAY_TYPE_u32,
    ASSAY_TYPE_s32,
    ASSAY_TYPE_u64,
    ASSAY_TYPE_s64,
    ASSAY_TYPE_words,
    ASSAY_TYPE_bytes,
    ASSAY_TYPE_image
};

/* In place of a default: a vector must give this input. */
#define ASSAY_REQUIRED INT64_MIN

/* One row of a unit's declaration. Inputs come first, and a NULL name ends the table. */
typedef struct {
    const char *name;
    int is_output, type, bits;
    int64_t fallback;
    const char *about;
} assay_field;

typedef struct {
    char *data;
    size_t length;
} assay_text;

typedef struct assay_cursor assay_cursor;

/* One unit that an adapter serves. Set the first group of members as they apply. */
typedef struct assay_offer assay_offer;
struct assay_offer {
    int level;           /* processors: ASSAY_STATE, ASSAY_COUNT or ASSAY_BUS (the default) */
    int pins;            /* processors: follows assay_pin, and can stop after any cycle count */
    const char *profile; /* the chip variant that the core is, unless --profile says otherwise */
    void (*batch)(assay_batch *batch); /* records: many cases at once; see ASSAY_BATCH */

    const char *unit, *shape;
    const assay_field *fields;
    assay_text windows, without, extra;
    void (*loop)(assay_cursor *cursor); /* runs the cases from the cursor's row on */
    void (*function)(void);             /* the adapter's per-case function, for `loop` */
    const void *device;
    assay_offer *next;
};

typedef struct {
    const char *name; /* shown in reports, and named by known divergences */
    assay_offer *offers;
} assay_adapter;

static inline void *assay_resize(void *block, size_t size)
{
    void *resized = realloc(block, size ? size : 1);
    if (!resized) {
        fputs("assay adapter: out of memory\n", stderr);
        exit(2);
    }
    return resized;
}

static inline void assay_append_bytes(assay_text *text, const char *bytes, size_t length)
{
    text->data = (char *)assay_resize(text->data, text->length + length + 1);
    memcpy(text->data + text->length, bytes, length);
    text->length += length;
    text->data[text->length] = 0;
}

static inline void assay_append(assay_text *text, const char *string)
{
    assay_append_bytes(text, string, strlen(string));
}

static inline void assay_append_number(assay_text *text, const char *before, long long number)
{
    char digits[24];
    snprintf(digits, sizeof digits, "%lld", number);
    assay_append(text, before);
    assay_append(text, digits);
}

static inline void assay_append_string(assay_text *text, const char *before, const char *string)
{
    assay_append(text, before);
    assay_append(text, "\"");
    for (; *string; string++) {
        char escaped[8] = {0};
        escaped[0] = *string;
        if ((unsigned char)*string < ' ' || *string == '"' || *string == '\\') {
            snprintf(escaped, sizeof escaped, "\\u%04x", (unsigned)(unsigned char)*string);
        }
        assay_append(text, escaped);
    }
    assay_append(text, "\"");
}

/* Declares that addresses `first` to `last` are plain RAM. Once there is a window, no case that
 * leaves the windows is sent. */
static inline void assay_window(assay_offer *offer, uint32_t first, uint32_t last)
{
    assay_append_number(&offer->windows, offer->windows.length ? ",[" : "[", first);
    assay_append_number(&offer->windows, ",", last);
    assay_append(&offer->windows, "]");
}

/* Declares that the core does not supply an output ("out_sticky") or a part of one ("p.v"). */
static inline void assay_without(assay_offer *offer, const char *output)
{
    assay_append_string(&offer->without, offer->without.length ? "," : "", output);
}

static inline assay_offer *assay_add_offer(assay_adapter *adapter, const char *unit,
                                           const char *shape, void (*loop)(assay_cursor *))
{
    assay_offer **last = &adapter->offers;
    while (*last) last = &(*last)->next;
    *last = (assay_offer *)memset(assay_resize(NULL, sizeof **last), 0, sizeof **last);
    (*last)->unit = unit;
    (*last)->shape = shape;
    (*last)->level = ASSAY_BUS;
    (*last)->loop = loop;
    return *last;
}

static inline void assay_greet_fields(assay_text *text, const assay_field *field, int outputs)
{
    static const char *const lists[] = {"words", "bytes", "image"};
    const char *comma = "";
    assay_append(text, outputs ? ",\"outputs\":{" : ",\"inputs\":{");
    for (; field && field->name; field++) {
        if (field->is_output != outputs) continue;
        assay_append_string(text, comma, field->name);
        comma = ",";
        if (field->type >= ASSAY_TYPE_words) {
            assay_append_string(text, ":", lists[field->type - ASSAY_TYPE_words]);
            continue;
        }
        assay_append_number(text, ":{\"bits\":", field->bits);
        if (field->type == ASSAY_TYPE_s32 || field->type == ASSAY_TYPE_s64) {
            assay_append(text, ",\"signed\":true");
        }
        if (field->fallback != ASSAY_REQUIRED) {
            assay_append_number(text, ",\"default\":", field->fallback);
        }
        assay_append(text, "}");
    }
    assay_append(text, "}");
}

static inline void assay_greet_list(assay_text *text, const char *key, const assay_text *items)
{
    if (!items->length) return;
    assay_append_string(text, ",", key);
    assay_append(text, ":[");
    assay_append(text, items->data);
    assay_append(text, "]");
}

/* Returns the adapter's greeting, which the caller owns. */
static inline char *assay_greeting(const assay_adapter *adapter)
{
    static const char *const levels[] = {"state", "count", "bus", "transactions"};
    assay_text text = {NULL, 0};
    const assay_offer *offer;
    assay_append_string(&text, "{\"assay\":1,\"binary\":1,\"name\":", adapter->name);
    assay_append(&text, ",\"units\":{");
    for (offer = adapter->offers; offer; offer = offer->next) {
        assay_append_string(&text, offer == adapter->offers ? "" : ",", offer->unit);
        assay_append_string(&text, ":{\"shape\":", offer->shape);
        if (strcmp(offer->shape, "processor") == 0) {
            const int valid = offer->level >= ASSAY_STATE && offer->level <= ASSAY_TRANSACTIONS;
            assay_append_string(&text, ",\"level\":", valid ? levels[offer->level] : "?");
            assay_append(&text, offer->pins ? ",\"pins\":true" : ",\"pins\":false");
        }
        if (offer->profile) assay_append_string(&text, ",\"profile\":", offer->profile);
        assay_greet_list(&text, "ram", &offer->windows);
        assay_greet_list(&text, "without", &offer->without);
        if (offer->extra.length) assay_append(&text, offer->extra.data);
        assay_greet_fields(&text, offer->fields, 0);
        assay_greet_fields(&text, offer->fields, 1);
        assay_append(&text, "}");
    }
    assay_append(&text, "}}");
    return text.data;
}

#endif
