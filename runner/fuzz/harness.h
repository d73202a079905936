/* What the libFuzzer targets share. An input is one line of words, which say how to read it, and
 * then the bytes that the reader under test is given. */
#ifndef RUNNER_FUZZ_HARNESS_H
#define RUNNER_FUZZ_HARNESS_H

#include "runner/cases/worker.h"

/* Declares the stand-in for a function that fuzz.mk has the linker wrap, or the real one. */
#define WRAPS(name) __asm__("__wrap_" #name)
#define REAL(name) __asm__("__real_" #name)

enum { MOST_WORDS = 8 };

typedef struct {
    const char *word[MOST_WORDS + 1]; /* a NULL ends them, and there is at least one */
    const char *bytes;                /* followed by a NUL */
    size_t size;
} fuzz_input;

/* Each target defines this. It runs in an empty folder, and may end in `die` or fuzz_refuse. What
 * it takes from `forever`, jansson or the table of descriptors is given back afterwards. */
void fuzz_one(const fuzz_input *input);

_Noreturn void fuzz_refuse(const char *message);
/* Reports a finding that no sanitizer would see. */
_Noreturn void fuzz_found(const char *format, ...) PRINTF_LIKE(1);

/* Has `release` called when this input is done with, however it ends. */
void fuzz_defer(void (*release)(void *), void *what);

bool fuzz_has(const fuzz_input *input, const char *word);
/* The number of the word NAME=NUMBER, or 0. `name` ends with the =. */
uint64_t fuzz_number(const fuzz_input *input, const char *name);
/* Returns the path. */
const char *fuzz_save(const char *path, const void *bytes, size_t size);
const unit *fuzz_unit(const char *name);

/* trial.c: what a run does with the cases that were read. */

typedef struct {
    campaign campaign;
    connections links;
} trial_run;

/* A planted bug of the unit, so that cases fail and are explained. */
subject *trial_buggy_subject(const unit *u, size_t choice);
/* Both give a trial that lasts as long as the input. The second is of an adapter in this process.
 */
trial_run *trial_begin(subject *tested, const char *unit_name);
trial_run *trial_begin_adapter(const assay_abi *abi, const char *unit_name);
/* Each asks the subject and judges: about one case, or so many generated ones. */
void trial_case(trial_run *t, const test_case *read);
void trial_random(trial_run *t, uint64_t seed, size_t count);
/* Makes the results, and every report of them. */
void trial_report(trial_run *t);

/* libFuzzer's. */
int LLVMFuzzerInitialize(int *count, char ***arguments);
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);
size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t most);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t most, unsigned seed);

#endif
