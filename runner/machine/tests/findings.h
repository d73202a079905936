/* What the tests of `assay determinism` share. */
#ifndef RUNNER_MACHINE_TESTS_FINDINGS_H
#define RUNNER_MACHINE_TESTS_FINDINGS_H

#include "runner/tests/support.h"

/* The checks that failed in the last run, in their own order, as "run-ahead rollback". */
static inline const char *failed_checks(void)
{
    const char *names = "";
    json_t *group;
    EACH(group, json_object_get(last_run(0), "groups"))
    {
        if (count_at(json_object_get(group, "counts"), "failed"))
            names = formatted("%s%s%s", names, *names ? " " : "", text_at(group, "name"));
    }
    return names;
}

/* The first view of a type in the example of the cause whose title holds `words`. */
static inline json_t *view_of(const char *words, const char *type)
{
    json_t *view;
    EACH(view,
         json_object_get(json_object_get(cause_titled(last_run(0), words), "example"), "views"))
    {
        if (strcmp(text_at(view, "type"), type) == 0) break;
    }
    assert_non_null(view);
    return view;
}

#endif
