/* usual_method CORE FRAMES CONTENT|- [KEY=VALUE]: the bench's peer. It makes the five classic
 * checks one after another, each in a new process, and hashes every state a word at a time. It uses
 * assay's front end, so that only the method differs. */
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

#include "runner/machine/libretro_core.h"
#include "runner/process.h"
#include "runner/stop.h"

typedef enum { PLAIN, REPLAY, RELOAD, RUN_AHEAD, ROLLBACK, FILL } pass;

static assay_machine m;
static pad input;
static uint64_t *hashes;
static buffer state;

static uint64_t hash(const void *bytes, size_t size, uint64_t sum)
{
    for (size_t at = 0; at + 8 <= size; at += 8) {
        uint64_t word;
        memcpy(&word, (const char *)bytes + at, sizeof word);
        sum = (sum ^ word) * 0x9E3779B97F4A7C15U;
        sum ^= sum >> 29;
    }
    return sum;
}

static uint64_t run_frame(uint32_t frame)
{
    const int16_t *samples;
    assay_screen screen;
    m.input(pad_held(&input, frame));
    m.step();
    m.picture(&screen);
    const size_t count = m.sound(&samples), depth = screen.format == ASSAY_XRGB8888 ? 4 : 2;
    return hash(screen.pixels, screen.pixels ? depth * screen.width * screen.height : 0,
                hash(samples, 2 * count, 0));
}

static uint64_t save(int fill)
{
    const size_t size = m.state_size();
    state.length = 0;
    m.save(memset(buffer_reserve(&state, size), fill, size), size);
    return hash(state.data, state.length = size, 0);
}

static int make_pass(pass which, uint32_t frames)
{
    const uint32_t period = which == RELOAD ? 7 : which == ROLLBACK ? 8 : which == RUN_AHEAD;
    bool differs = false;
    if (which == FILL) return run_frame(0), save(0) != save(0xFF);
    for (uint32_t frame = 0; frame < frames; frame++) {
        const uint64_t outputs = run_frame(frame), all = outputs + save(0);
        if (which == PLAIN) hashes[frame] = all;
        differs |= hashes[frame] != all;
        if (!period || (frame + 1) % period) continue;
        for (uint32_t i = 1; which != RELOAD && i <= period; i++) run_frame(frame + i);
        m.load(state.data, state.length);
    }
    return differs;
}

static int in_child(pass which, uint32_t frames, char **arguments)
{
    static profile_of_machine is;
    const machine_setup setup = {.seed = 1};
    problem why;
    void *library = library_open(arguments[1], &why);
    if (!library || !libretro_attach(library, &setup, &m, &is)) die("%s is no core", arguments[1]);
    char *value = arguments[4] ? strchr(arguments[4], '=') : NULL;
    if (value) *value = 0, m.option(arguments[4], value + 1);
    if (!m.open(*arguments[3] == '-' ? NULL : arguments[3])) die("no content");
    for (size_t i = 0; m.buttons[i]; i++)
        snprintf(is.buttons[i], sizeof *is.buttons, "%s", m.buttons[i]);
    input = pad_new(&setup, &is);
    return make_pass(which, frames);
}

int main(int count, char **arguments)
{
    if (count < 4) return 2;
    const uint32_t frames = (uint32_t)strtoul(arguments[2], NULL, 10);
    hashes = shared_memory(frames * sizeof *hashes);
    for (pass which = PLAIN; which <= FILL; which++) {
        int status;
        if (fork() == 0) _exit(in_child(which, frames, arguments));
        if (wait(&status) < 0 || !WIFEXITED(status) || WEXITSTATUS(status) > 1) return 2;
        fprintf(stdout, "%s\n", WEXITSTATUS(status) ? "differs" : "same");
    }
    return 0;
}
