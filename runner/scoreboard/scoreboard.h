/* Every real emulator by every unit that it serves, from the reports that the peer tests kept. */
#ifndef RUNNER_SCOREBOARD_SCOREBOARD_H
#define RUNNER_SCOREBOARD_SCOREBOARD_H

#include "reports/phrases.h"

/* A score is a run of results.json with three more members: `place`, its index among the runs of
 * its report; `folder`, that report's; and `package`, the emulator's, with its version. */

/* A bug is a bug, whether or not its test has it on record. */
static inline bool is_bug(const json_t *of)
{
    return text_is(of, "verdict", "failed") || text_is(of, "verdict", "known");
}

/* Writes index.html. `scores` is in order of unit and subject; `version` is assay's. */
void scoreboard_page(destination *folder, const json_t *scores, const char *version);

#endif
