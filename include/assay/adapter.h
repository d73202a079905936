/* Everything that an adapter needs; each unit's header includes it. C99 or C++11, nothing to link.
 *
 *     #include <assay/gekko_gqr.h>
 *
 *     static void convert(assay_gekko_gqr *c) { c->out = my_gqr(c->store, c->gqr, c->value); }
 *
 *     static void adapter(assay_adapter *a)
 *     {
 *         a->name = "my core";
 *         assay_gekko_gqr_offer(a, convert);
 *     }
 *     ASSAY_MAIN(adapter)
 *
 * `adapter` runs once in each process, before any case: start your core there. */
#ifndef ASSAY_ADAPTER_H
#define ASSAY_ADAPTER_H

#include <setjmp.h>

#include "declare.h"
#include "device.h"
#include "serve.h"

typedef struct {
    assay_abi abi;
    assay_adapter adapter;
    assay_cursor cursor;
    jmp_buf escape;
    int in_case, in_batch_function;
} assay_state;

static inline void assay_escape(assay_state *state, uint32_t why, const char *reason)
{
    assay_batch *batch = state->cursor.batch;
    if (!state->in_case) {
        fprintf(stderr, "aborted before any case: %s\n", reason ? reason : "");
        exit(2);
    }
    if (!state->in_batch_function) {
        batch->decline(batch, state->cursor.row, why, reason);
        batch->out_used = state->cursor.answered;
        state->cursor.row = state->cursor.row + 1;
    }
    /* A batch function cannot say which case it was, so all run again one by one. */
    state->in_batch_function = 0;
    assay_end_case(&state->cursor);
    longjmp(state->escape, 1);
}

static inline void assay_dispatch(assay_state *state, assay_batch *batch)
{
    assay_cursor *cursor = &state->cursor;
    cursor->offer = state->adapter.offers;
    while (strcmp(cursor->offer->unit, batch->unit) != 0) cursor->offer = cursor->offer->next;
    cursor->batch = batch;
    cursor->row = 0;
    cursor->in = batch->in_lists;
    state->in_case = 1;
    state->in_batch_function = cursor->offer->batch != NULL;
    assay_end_case(cursor);
    (void)setjmp(state->escape);
    if (state->in_batch_function) {
        state->cursor.offer->batch(state->cursor.batch);
    } else {
        state->cursor.offer->loop(&state->cursor);
    }
    assay_end_case(&state->cursor);
    state->in_case = 0;
}

static inline void *assay_add_scratch(assay_cursor *cursor, size_t bytes)
{
    const size_t link = 16; /* keeps malloc's alignment */
    void **block = (void **)memset(assay_resize(NULL, link + bytes), 0, link + bytes);
    *block = cursor->scratch;
    cursor->scratch = block;
    return (char *)block + link;
}

static inline const assay_abi *assay_start(assay_state *state, void (*setup)(assay_adapter *),
                                           void (*run)(assay_batch *))
{
    if (!state->abi.run) {
        state->adapter.name = "unnamed";
        setup(&state->adapter);
        state->abi.size = sizeof state->abi;
        state->abi.major = ASSAY_ABI_MAJOR;
        state->abi.greeting = assay_greeting(&state->adapter);
        state->abi.run = run;
    }
    return &state->abi;
}

/* clang-format off */
/* Makes the file a plug-in. Use this or ASSAY_MAIN once in a program, outside any namespace. */
#define ASSAY_PLUGIN(setup)                                                                     \
    static assay_state assay_the_state;                                                         \
    static void assay_run(assay_batch *batch) { assay_dispatch(&assay_the_state, batch); }      \
    const assay_abi *assay_entry(void) { return assay_start(&assay_the_state, setup, assay_run); } \
    void assay_abort(const char *reason) { assay_escape(&assay_the_state, ASSAY_ABORTED, reason); }   \
    void assay_unsupported(const char *reason)                                                     \
    {                                                                                           \
        assay_escape(&assay_the_state, ASSAY_UNSUPPORTED, reason);                                 \
    }                                                                                           \
    void *assay_scratch(size_t bytes) { return assay_add_scratch(&assay_the_state.cursor, bytes); } \
    const char *assay_profile(void)                                                             \
    {                                                                                           \
        return assay_the_state.in_case ? assay_the_state.cursor.batch->profile : "";            \
    }

/* Makes the file both a plug-in (when built with -shared) and an ordinary program, for
 * --subject exec:PROGRAM. */
#define ASSAY_MAIN(setup) \
    ASSAY_PLUGIN(setup)   \
    int main(void) { return assay_serve(assay_entry); }
/* clang-format on */

#endif
