/* What the tests share: running assay as a user would, in a folder of their own. */
#ifndef RUNNER_TESTS_SUPPORT_H
#define RUNNER_TESTS_SUPPORT_H

/* clang-format off */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <cmocka.h>
/* clang-format on */
#include <jansson.h>

#include "runner/values.h"

/* Strings and JSON values that these functions return last until the program ends. */

typedef struct {
    int status;
    const char *out, *err;
    /* From the closing line; all are -1 if there is none. */
    long long passed, failed, known, disputed, skipped;
} ran;

/* Group set-up and tear-down: cmocka_run_group_tests(tests, enter_scratch, leave_scratch). */
int enter_scratch(void **state);
int leave_scratch(void **state);

/* Runs a shell command in the scratch folder. `assay` is on its PATH, $ASSAY_BUILD and
 * $ASSAY_SOURCE are set, and $SUBJECTS is the folder of the subject_* adapters. */
ran shell(const char *format, ...) PRINTF_LIKE(1);

const char *formatted(const char *format, ...) PRINTF_LIKE(1);
void write_file(const char *path, const char *text);
const char *read_file(const char *path);
json_t *read_json(const char *path);

/* Run `index` of assay-report/results.json, and the first cause of it whose title holds `words`
 * (or NULL). */
json_t *last_run(size_t index);
json_t *cause_titled(const json_t *run, const char *words);
/* How many of a run's causes have this verdict. */
size_t causes_with(const json_t *run, const char *verdict);

/* The path of a file of the vector collection, which is ../shared/vectors or $ASSAY_VECTORS.
 * Skips the test if it is absent. */
const char *outside_vectors(const char *path);

/* Puts all the runs of assay-report on the scoreboard of `make peers`, in its folder `name`. The
 * emulator came from `package`, Debian's or "npm:NAME", which is asked for its version. */
void score(const char *name, const char *package);
/* The results.json of a command that a test has already scored with this build, or NULL. */
const char *scored_results(const char *command);

#define assert_has(text, words) check_has(text, words, true, __FILE__, __LINE__)
#define assert_lacks(text, words) check_has(text, words, false, __FILE__, __LINE__)
/* Shows the command's output if its exit status is another. */
#define assert_status(result, status) check_status(result, status, __FILE__, __LINE__)
/* Exit status 0, with exactly so many cases passed and no other verdict. */
#define assert_all_pass(result, count) check_all_pass(result, count, __FILE__, __LINE__)

void check_has(const char *text, const char *words, bool wanted, const char *file, int line);
void check_status(ran result, int status, const char *file, int line);
void check_all_pass(ran result, long long count, const char *file, int line);

#endif
