#include "runner/tests/support.h"

#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

#include "runner/stop.h"

static char scratch[] = "/tmp/assay-test-XXXXXX";
static json_t *kept;
static const char *last_command = "";

const char *formatted(const char *format, ...)
{
    char *text;
    va_list arguments;
    va_start(arguments, format);
    assert_true(vasprintf(&text, format, arguments) >= 0);
    va_end(arguments);
    const char *copy = arena_string(&forever, text, strlen(text));
    free(text);
    return copy;
}

int enter_scratch(void **state)
{
    const char *build = getenv("ASSAY_BUILD");
    (void)state;
    if (!build || !getenv("ASSAY_SOURCE")) {
        print_error("run the tests with `make test`, which sets ASSAY_BUILD and ASSAY_SOURCE\n");
        return -1;
    }
    setenv("PATH", formatted("%s:%s", build, getenv("PATH")), 1);
    setenv("SUBJECTS", formatted("%s/tests", build), 1);
    kept = json_array();
    return mkdtemp(scratch) ? chdir(scratch) : -1;
}

int leave_scratch(void **state)
{
    (void)state;
    json_decref(kept);
    return system(formatted("rm -rf %s", scratch));
}

const char *read_file(const char *path)
{
    buffer text = {0};
    FILE *file = fopen(path, "rb");
    if (!file) fail_msg("cannot read %s", path);
    for (size_t got = 1; file && got; text.length += got)
        got = fread(buffer_reserve(&text, 65536), 1, 65536, file);
    if (file) fclose(file);
    const char *copy = arena_string(&forever, text.data, text.length);
    buffer_free(&text);
    return copy;
}

void write_file(const char *path, const char *text)
{
    FILE *file = fopen(path, "wb");
    assert_non_null(file);
    fputs(text, file);
    assert_int_equal(fclose(file), 0);
}

json_t *read_json(const char *path)
{
    json_error_t error;
    json_t *value = json_load_file(path, 0, &error);
    if (!value) fail_msg("%s:%d: %s", path, error.line, error.text);
    push(kept, value);
    return value;
}

static void read_closing_line(ran *r)
{
    const char *line = r->out + strlen(r->out);
    long long *counts[] = {&r->passed, &r->failed, &r->known, &r->disputed, &r->skipped};
    for (line -= line > r->out; line > r->out && line[-1] != '\n';) line--;
    const char *at = line;
    for (size_t i = 0; i < COUNT_OF(counts); i++) {
        char *end;
        at += strcspn(at, "0123456789");
        *counts[i] = strtoll(at, &end, 10);
        at = end;
    }
    const char *exact =
        formatted("assay: %lld passed, %lld failed, %lld known, %lld disputed, %lld skipped\n",
                  r->passed, r->failed, r->known, r->disputed, r->skipped);
    for (size_t i = 0; i < COUNT_OF(counts) && strcmp(line, exact) != 0; i++) *counts[i] = -1;
}

ran shell(const char *format, ...)
{
    char *command;
    va_list arguments;
    va_start(arguments, format);
    assert_true(vasprintf(&command, format, arguments) >= 0);
    va_end(arguments);
    const int status = system(formatted("(%s\n) >.stdout 2>.stderr </dev/null", command));
    last_command = formatted("%s", command);
    free(command);
    ran r = {WIFEXITED(status) ? WEXITSTATUS(status) : -1, read_file(".stdout"),
             read_file(".stderr")};
    assert_lacks(r.err, "Sanitizer");
    assert_lacks(r.err, "runtime error:");
    read_closing_line(&r);
    return r;
}

json_t *last_run(size_t index)
{
    json_t *run =
        json_array_get(json_object_get(read_json("assay-report/results.json"), "runs"), index);
    assert_non_null(run);
    return run;
}

json_t *cause_titled(const json_t *run, const char *words)
{
    json_t *found;
    EACH(found, json_object_get(run, "causes"))
    {
        if (strstr(text_at(found, "title"), words)) break;
    }
    return found;
}

size_t causes_with(const json_t *run, const char *verdict)
{
    size_t count = 0;
    const json_t *found;
    EACH(found, json_object_get(run, "causes"))
    count += strcmp(text_at(found, "verdict"), verdict) == 0;
    return count;
}

const char *outside_vectors(const char *path)
{
    const char *root = getenv("ASSAY_VECTORS");
    const char *full = root ? formatted("%s/%s", root, path)
                            : formatted("%s/../shared/vectors/%s", getenv("ASSAY_SOURCE"), path);
    if (access(full, R_OK) != 0) skip();
    return full;
}

/* Without its quotes, and wherever the source and the build are. */
static const char *plain_command(const char *command)
{
    static const char *const dropped[] = {"\"", "'", "$ASSAY_BUILD/", "$ASSAY_SOURCE/", "build/"};
    char *text = arena_string(&forever, command, strlen(command));
    for (size_t i = 0; i < COUNT_OF(dropped); i++) {
        const size_t length = strlen(dropped[i]);
        for (char *at; (at = strstr(text, dropped[i]));)
            memmove(at, at + length, strlen(at + length) + 1);
    }
    return text;
}

const char *scored_results(const char *command)
{
    write_file(".command", plain_command(command));
    const char *path = shell("for f in \"$ASSAY_BUILD\"/scoreboard/*/command.txt; do [ \"$f\" -nt "
                             "\"$ASSAY_BUILD\"/assay ] && cmp -s .command \"$f\" && printf %%s "
                             "\"${f%%/*}/results.json\" && break; done")
                           .out;
    return *path ? path : NULL;
}

void score(const char *name, const char *package)
{
    write_file(".command", plain_command(last_command));
    const char *folder = formatted("\"$ASSAY_BUILD\"/scoreboard/%s", name);
    const char *ask = strncmp(package, "npm:", 4) == 0
                          ? formatted("cd \"$ASSAY_SOURCE\"/runner/adapters/npm && node -p "
                                      "'require(\"./node_modules/%s/package.json\").version'",
                                      package + 4)
                          : formatted("dpkg-query -W -f '${Version}\\n' %s", package);
    assert_status(
        shell("rm -rf %s && mkdir -p %s && cp -R assay-report/. %s && "
              "(echo %s; (%s) || echo unknown) > %s/package.txt && cp .command %s/command.txt",
              folder, folder, folder, package, ask, folder, folder),
        0);
}

void check_has(const char *text, const char *words, bool wanted, const char *file, int line)
{
    if (text && (strstr(text, words) != NULL) == wanted) return;
    fprintf(stderr, "\"%s\" should%s be in:\n%.6000s\n", words, wanted ? "" : " not",
            text ? text : "(nothing)");
    _fail(file, line);
}

void check_status(ran result, int status, const char *file, int line)
{
    if (result.status == status) return;
    fprintf(stderr, "exit status %d, not %d, after:\n%.6000s%.3000s\n", result.status, status,
            result.out, result.err);
    _fail(file, line);
}

void check_all_pass(ran result, long long count, const char *file, int line)
{
    check_status(result, 0, file, line);
    check_has(result.out,
              formatted("assay: %lld passed, 0 failed, 0 known, 0 disputed, 0 skipped\n", count),
              true, file, line);
}
