/* The plug-in boundary. C and C++ adapters get it through <assay/adapter.h> and need not read on;
 * other languages implement it directly.
 *
 * A plug-in exports one function, assay_entry. Structs only ever grow at their end, and `size`
 * says how much of one its writer knew. One thread makes all calls. */
#ifndef ASSAY_ABI_H
#define ASSAY_ABI_H

#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Changes only when old adapters can no longer load. */
#define ASSAY_ABI_MAJOR 1

/* Why a case has no answer. */
#define ASSAY_UNSUPPORTED 1 /* the subject cannot run it: skipped */
#define ASSAY_ABORTED 2     /* the subject gave up on it: failed */

/* Some cases of one unit. Everything in it belongs to the caller, and lasts for one call. */
typedef struct assay_batch assay_batch;
struct assay_batch {
    uint32_t size;
    uint32_t count;      /* cases */
    const char *unit;    /* a unit of the greeting */
    const char *profile; /* "" unless one was chosen */

    /* One array of `count` values for each number: the inputs in their declared order, then the
     * outputs. Fields of up to 32 bits are 32-bit integers, and wider ones 64-bit. */
    void *const *columns;

    /* Case after case, each list in its declared order: a count of words, then the words.
     * docs/protocol.md gives the lists of each shape. A declined case adds nothing to out_lists. */
    const uint32_t *in_lists;
    uint32_t *out_lists;
    uint32_t out_used; /* words written so far; the adapter advances it */
    uint32_t out_room; /* words that fit */

    /* Makes room for `words` after out_used. May move out_lists. */
    void (*reserve)(assay_batch *batch, uint32_t words);
    /* Says that case `row` has no answer. `reason` is copied. */
    void (*decline)(assay_batch *batch, uint32_t row, uint32_t why, const char *reason);
};

/* Belongs to the plug-in, and lasts as long as the process. */
typedef struct {
    uint32_t size;
    uint32_t major;
    const char *greeting; /* the JSON object that a subject on the pipe says first */
    void (*run)(assay_batch *batch);
} assay_abi;

#ifdef _WIN32
__declspec(dllexport)
#endif
    const assay_abi *assay_entry(void);

#ifdef __cplusplus
}
#endif
#endif
