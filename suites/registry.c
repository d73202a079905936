/* units.def is the units.def files of all chips' folders, joined by the build. */
#include "suites/suite.h"

#define UNIT(name) extern const suite name;
#include "units.def"
#undef UNIT

#define UNIT(name) &(name),
const suite *const all_suites[] = {
#include "units.def" /* NOLINT(readability-duplicate-include) */
    NULL};

size_t suite_count(void) { return COUNT_OF(all_suites) - 1; }
