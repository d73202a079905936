/* A very small run of `make mutants`. */
#include <stdlib.h>

#include "runner/tests/support.h"

static void a_small_run_catches_some_and_explains_the_rest(void **state)
{
    (void)state;
    if (!getenv("MUTANTS_COMMAND")) skip();
    const ran r =
        shell("cd \"$ASSAY_SOURCE\" && export COUNT=6 SEED=1 && eval \"$MUTANTS_COMMAND\"");
    assert_in_range(r.status, 0, 1);
    assert_has(r.out, "score caught missed");
    const char *fates =
        read_file(formatted("%s/mutants/via6522/seed-1.txt", getenv("ASSAY_BUILD")));
    assert_has(fates, " caught models/via6522/");
    assert_has(fates, " notes models/via6522/");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_small_run_catches_some_and_explains_the_rest),
    };
    return cmocka_run_group_tests(tests, enter_scratch, leave_scratch);
}
