/* Following a page of the manual as a reader would.
 *
 * Each indented block holds commands, which must end with status 0, or with the one that a comment
 * "# status N" gives. A fence that names a file, as in ```c adapter.c, is saved under that name. */
#ifndef RUNNER_TESTS_PAGES_H
#define RUNNER_TESTS_PAGES_H

#include <stdlib.h>

#include "runner/tests/support.h"

/* The commands that are not run, by words in them, and what stands in for some. */
static const struct {
    const char *words, *why, *instead;
} unrunnable[] = {
    {"make run", ".ci/run runs it"},
    {"make test  ", "it is what runs this"},
    {"make probe", "make peers has done that"},
    {"apt-get install", "make peers has done that"},
    {"flipper.sampler --subject dolphin:opengl",
     "it compiles shaders for minutes; peer_flipper_dolphin pins its cases"},
    {"usbgecko:", "it needs a console",
     "assay capture flipper.combiner --subject model --doubts --output alpha.json"},
    {"dump:ram.raw", "it needs another emulator's memory; peer_probe_links has Dolphin's",
     "assay capture gcdsp.alu --subject model --count 5000 --output answers.json"},
};

/* Words of the commands that need more than C, which `make test` leaves to `make peers`. */
static const char *const peers_only[] = {"parallel ", "merge shard-", "dolphin:", "dol:", "node "};

typedef struct {
    const char *path;   /* from the top of the source */
    const char *set_up; /* a command that makes the reader's own files */
    const char *only;   /* if given, other commands than those that start so are passed over */
    bool with_peers;
    int usual_status;
    /* Optional: given a command, returns true to spare it. */
    bool (*is_done)(const char *command);
    /* Optional: sees each line outside a block, and NULL after each command that ran. */
    void (*watch)(const char *line);
} manual_page;

static inline void follow_command(const manual_page *p, const char *command)
{
    const char *comment = strstr(command, "# status ");
    int due = comment ? comment[9] - '0' : p->usual_status;
    if (*command == '#') return;
    if (p->only && strncmp(command, p->only, strlen(p->only)) != 0) return;
    if (p->is_done && p->is_done(command)) return;
    for (size_t i = 0; i < COUNT_OF(peers_only) && !p->with_peers; i++) {
        if (strstr(command, peers_only[i])) return;
    }
    for (size_t i = 0; i < COUNT_OF(unrunnable); i++) {
        if (!strstr(command, unrunnable[i].words)) continue;
        print_message("not run, since %s: %s\n", unrunnable[i].why, command);
        if (!unrunnable[i].instead) return;
        command = unrunnable[i].instead;
        due = 0;
    }
    const ran r = shell("cd page && export PKG_CONFIG_PATH=\"$PWD\" HOME=\"$PWD\" && %s", command);
    if (r.status != due) print_error("%s: %s\n", p->path, command);
    assert_status(r, due);
    if (p->watch) p->watch(NULL);
}

/* Takes the next line of `text`, and the ones that a backslash joins to it. */
static inline const char *take_line(const char **text)
{
    const char *line = *text, *end = strchrnul(line, '\n');
    while (*end && end > line && end[-1] == '\\') end = strchrnul(end + 1, '\n');
    *text = end + (*end != 0);
    return formatted("%.*s", (int)(end - line), line);
}

static inline const char *take_fenced(const char *opening, const char *text)
{
    const char *end = strstr(text, "\n```"), *name = strchr(opening, ' ');
    assert_non_null(end);
    if (name) {
        assert_status(shell("mkdir -p \"$(dirname page/%s)\"", name + 1), 0);
        write_file(formatted("page/%s", name + 1), formatted("%.*s\n", (int)(end - text), text));
    }
    return end + 4;
}

/* Works in the folder `page`, where pkg-config finds assay. Returns how many commands there were.
 */
static inline unsigned follow_page(const manual_page *p)
{
    const char *text = read_file(formatted("%s/%s", getenv("ASSAY_SOURCE"), p->path));
    unsigned count = 0;
    bool may_start = true; /* a block comes after an empty line */
    assert_status(
        shell("rm -rf page && mkdir page && cd page && printf 'Name: assay\\nVersion: 1\\n"
              "Description: headers\\nCflags: -I%%s/include\\n' \"$ASSAY_SOURCE\" > "
              "assay.pc && %s",
              p->set_up ? p->set_up : "true"),
        0);
    while (*text) {
        const char *line = take_line(&text);
        if (may_start && strncmp(line, "    ", 4) == 0) {
            follow_command(p, line + 4);
            count++;
            continue;
        }
        if (strncmp(line, "```", 3) == 0) text = take_fenced(line, text);
        if (p->watch) p->watch(line);
        may_start = !*line;
    }
    return count;
}

/* Makes the folder look like the top of the source tree. */
#define AS_SOURCE_TREE                                                           \
    "ln -s \"$ASSAY_BUILD\" build && for f in include runner vectors; do ln -s " \
    "\"$ASSAY_SOURCE\"/$f; done"

/* The reader's core: a gekko.gqr with a bug. */
#define WITH_A_CORE                                                                             \
    "printf '#include \"runner/adapters/reference.h\"\\nstatic void f(assay_gekko_gqr *c) { "   \
    "reference_gqr(c); c->out ^= c->store && c->value == 0x7F800000; }\\nstatic void "          \
    "a(assay_adapter *a) { assay_gekko_gqr_offer(a, f); }\\nASSAY_MAIN(a)\\n' > core.c && $CC " \
    "-shared -fPIC -I\"$ASSAY_SOURCE\" -I\"$ASSAY_SOURCE\"/include -o core.so core.c"

#endif
