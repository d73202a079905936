/* What each check holds a machine to. */
#include <strings.h>

#include "runner/machine/checks.h"
#include "runner/stop.h"

#define BY_HEADER MANUAL, "libretro.h, and <assay/machine.h>"
#define BY_USE UNSTATED, "what run-ahead, netplay and replays count on"

const rule check_rules[CHECKS] = {
    {"replay", "The same input gives the same run in a new process.", BY_USE},
    {"reload", "Loading the state that was just saved changes nothing.", BY_USE},
    {"run-ahead", "A load undoes one more frame.", BY_USE},
    {"rollback", "A load undoes several more frames.", BY_USE},
    {"fill", "A save writes every byte of its buffer.", BY_USE},
    {"join", "A new process that loads a state goes on as the one that saved it did.", BY_USE},
    {"late-join", "A loaded state sounds and looks the same whenever its process started.", BY_USE},
    {"hidden", "A frame that is not shown or heard leaves the same machine as one that is.",
     BY_HEADER},
    {"unsaved", "Saving does not change the machine.", BY_USE},
    {"mid-frame", "A state saved within a frame resumes at that very point.", BY_USE},
    {"uninitialised", "Nothing comes from memory that was never set.", BY_USE},
    {"clock", "A run does not depend on the host's clock.", BY_USE},
    {"addresses", "A state holds no address of the host's.", BY_USE},
    {"growth", "The size of the state never grows.", BY_HEADER},
    {"short-save", "A save into too small a buffer is refused.", BY_HEADER},
    {"short-load", "A truncated state is refused, and changes nothing.", BY_USE},
    {"damaged", "A damaged state causes no crash, and changes nothing if it is refused.", BY_USE},
    {"versus", "Both sets of options give the same run.", UNSTATED, "--versus"},
    {"older", "Older states still load and run.", UNSTATED, "--states"},
    {"trace", "The run is the one that was recorded.", UNSTATED, "--trace"},
    {"content", "The content reacts to input and makes sound.", BY_USE},
};

static uint32_t check_named(const char *name, size_t length)
{
    buffer all = {0};
    if (length == 7 && strncasecmp(name, "classic", length) == 0) return (2U << CHECK_FILL) - 1;
    for (unsigned i = 0; i < CHECKS; i++) {
        const char *own = check_rules[i].name;
        if (strlen(own) == length && strncasecmp(own, name, length) == 0) return 1U << i;
    }
    for (unsigned i = 0; i < CHECKS; i++) buffer_printf(&all, "%s, ", check_rules[i].name);
    die("--checks: there is no check \"%.*s\"; choose from %sclassic", (int)length, name,
        buffer_text(&all));
}

uint32_t checks_named(const char *names)
{
    uint32_t chosen = names ? 0 : (1U << CHECKS) - 1;
    for (; names && *names; names += strspn(names, ", ")) {
        chosen |= check_named(names, strcspn(names, ", "));
        names += strcspn(names, ", ");
    }
    return chosen;
}
