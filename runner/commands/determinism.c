/* assay determinism */
#include <limits.h>

#include "runner/commands/commands.h"
#include "runner/judge/known.h"
#include "runner/machine/capture.h"
#include "runner/machine/folders.h"
#include "runner/machine/traces.h"
#include "runner/machine/verdicts.h"
#include "runner/results/results.h"
#include "runner/stop.h"
#include "runner/values.h"

/* Runs have folders of their own, so paths must not be relative. */
static const char *absolute(const char *path, const char *remedy)
{
    char resolved[PATH_MAX];
    if (!realpath(path, resolved)) die("%s: %s; %s", path, strerror(errno), remedy);
    return arena_printf(&forever, "%s", resolved);
}

static void find_older_states(machine_setup *s, const char *given)
{
    const char *folder = absolute(given, "--states names a folder of states");
    s->older = files_under("--states", folder, &s->older_count);
    s->older_names = arena_take(&forever, s->older_count * sizeof *s->older_names);
    for (size_t i = 0; i < s->older_count; i++)
        s->older_names[i] = s->older[i] + strlen(folder) + 1;
}

static void read_settings(machine_setup *s, const options *o)
{
    const machine_options *m = &o->machine;
    char *end = NULL;
    s->core = absolute(o->operands[0], "name a libretro core or a machine adapter");
    s->frames = (uint32_t)number_option("frames", m->frames, 600, 16, 10000000);
    s->reload_every = (uint32_t)number_option("reload", m->reload, 7, 1, s->frames - 1);
    s->rollback_depth = (uint32_t)number_option("rollback", m->rollback, 8, 1, s->frames - 1);
    s->seed = number_option("seed", o->seed, 1, 0, UINT64_MAX);
    s->jobs = (unsigned)number_option("jobs", o->jobs, MIN(processor_count(), 8), 1, 256);
    s->timeout = o->timeout ? strtod(o->timeout, &end) : 10;
    s->start_timeout = o->timeout ? s->timeout + 2 : 60;
    if (end && (*end || !(s->timeout > 0 && s->timeout < 1e9)))
        die("--timeout %s: give a number of seconds above 0", o->timeout);
    if (m->gl) s->gl = strcmp(m->gl, "null") == 0 ? GL_NULL : GL_EGL;
    if (m->gl && s->gl == GL_EGL && strcmp(m->gl, "egl") != 0)
        die("--gl %s: choose null or egl", m->gl);
    s->options = m->options;
    s->versus = m->versus;
    s->button_names = m->buttons;
    if (m->script) s->script_path = absolute(m->script, "--script names a text file");
    if (m->state) s->start = file_bytes("--state", m->state);
    if (m->states) find_older_states(s, m->states);
    if (m->parts) parts_read(s, m->parts);
}

/* An option that asks for a check chooses it; a check that needs an option must have it. */
static uint32_t chosen_checks(const machine_options *m)
{
    const struct {
        check check;
        const char *given, *option;
    } needs[] = {{CHECK_VERSUS, *m->versus, "--versus KEY=VALUE"},
                 {CHECK_OLDER, m->states, "--states DIR"},
                 {CHECK_TRACE, m->trace, "--trace FILE"}};
    uint32_t chosen = checks_named(m->checks);
    for (size_t i = 0; i < COUNT_OF(needs); i++) {
        if (m->checks && chosen >> needs[i].check & 1 && !needs[i].given)
            die("--checks %s needs %s", check_rules[needs[i].check].name, needs[i].option);
        if (needs[i].given) chosen |= 1U << needs[i].check;
    }
    return chosen;
}

static void add_option(buffer *command, const char *name, const char *value)
{
    if (!value) return;
    buffer_printf(command, " %s%s", name, *name ? " " : "");
    buffer_shell_word(command, value);
}

static const char *command_again(const options *o)
{
    const machine_options *m = &o->machine;
    const char *const given[][2] = {
        {"", o->operands[0]},      {"", o->operands[1]},    {"--frames", m->frames},
        {"--seed", o->seed},       {"--reload", m->reload}, {"--rollback", m->rollback},
        {"--buttons", m->buttons}, {"--script", m->script}, {"--state", m->state},
        {"--states", m->states},   {"--parts", m->parts},   {"--trace", m->trace},
        {"--system", m->system},   {"--saves", m->saves},   {"--gl", m->gl},
        {"--timeout", o->timeout}};
    buffer command = {0};
    buffer_puts(&command, "assay determinism");
    for (size_t i = 0; i < COUNT_OF(given); i++) add_option(&command, given[i][0], given[i][1]);
    for (const char **word = m->options; *word; word++) add_option(&command, "--option", *word);
    for (const char **word = m->versus; *word; word++) add_option(&command, "--versus", *word);
    const char *text = arena_string(&forever, command.data, command.length);
    buffer_free(&command);
    return text;
}

static uint64_t fingerprint(const inquiry *q, const json_t *input)
{
    const machine_setup *s = q->setup;
    uint64_t hash = q->is.presses;
    const uint64_t facts[] = {
        hash_at(input, "content"), hash_at(input, "state"), s->seed, s->frames,
        s->reload_every,           s->rollback_depth};
    for (size_t i = 0; i < COUNT_OF(facts); i++) hash = scramble(hash + facts[i]);
    return hash;
}

int command_determinism(const options *o)
{
    const machine_options *m = &o->machine;
    const char *folder = o->out ? o->out : "assay-report", *content = o->operands[1];
    static machine_setup s;
    static inquiry q = {&s};
    read_settings(&s, o);
    q.chosen = chosen_checks(m);
    q.by_name = m->checks != NULL;
    judging how = {.spec = o->operands[0], .command = command_again(o), .known_path = o->known};
    how.known = o->known ? known_load(o->known) : NULL;
    json_t *input = trace_input(&s, content);
    if (m->trace) trace_read(&q, m->trace, input);
    if (m->save_trace) trace_prepare(m->save_trace);
    scratch_make(&s, content, m->system, m->saves);
    results_prepare(folder);

    s.began = now();
    lanes_open(&s);
    inquiry_make(&q);
    lanes_close();
    folder_remove(s.scratch);

    how.subject = s.content
                      ? arena_printf(&forever, "%s with %s", q.is.name, strrchr(s.content, '/') + 1)
                      : q.is.name;
    how.fingerprint = fingerprint(&q, input);
    if (m->save_trace) trace_write(&q, m->save_trace, input);
    json_t *runs = json_pack("[o]", inquiry_value(&q, &how));
    json_t *settings = json_pack("{s:b, s:b}", "strict", false, "partial", false);
    const int status = results_publish(results_value(settings, runs), folder);
    inquiry_free(&q);
    buffer_free(&s.start);
    json_decref(input);
    json_decref(how.known);
    return status;
}
