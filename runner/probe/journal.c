#include "runner/probe/journal.h"

#include <errno.h>
#include <stdlib.h>
#include <sys/file.h>
#include <unistd.h>

#include "reports/replace.h"
#include "runner/stop.h"
#include "vectors/json_case.h"

static _Noreturn void cannot_write(const char *path)
{
    die("%s: %s; check the folder and its free room", path, strerror(errno));
}

/* A case's line starts as capture.c writes it. */
static bool take_case(journal *j, const char *line)
{
    static const char index[] = "{\"index\":", unstable[] = ",\"unstable\":";
    char *after;
    if (strncmp(line, index, strlen(index)) != 0) return false;
    j->next = strtoull(line + strlen(index), &after, 10) + 1;
    j->cases++;
    j->unstable += strncmp(after, unstable, strlen(unstable)) == 0;
    return true;
}

static bool take_origin(journal *j, const char *line)
{
    json_t *earlier = json_loads(line, 0, NULL);
    json_object_set(earlier, "date", json_object_get(j->origin, "date"));
    const bool same = json_equal(earlier, j->origin);
    json_decref(earlier);
    return same;
}

/* Returns the length of its whole lines: the last may have been cut short. */
static off_t take_up(journal *j, bool resumes)
{
    char *line = NULL;
    size_t room = 0;
    off_t kept = 0;
    bool is_ours = false;
    for (ssize_t size; (size = getline(&line, &room, j->file)) > 0 && line[size - 1] == '\n';) {
        if (!kept) is_ours = take_origin(j, line);
        if (kept && !(is_ours && take_case(j, line))) {
            die("%s is of another capture; give the options on its first line to finish that, or "
                "name another --output",
                j->path);
        }
        kept += size;
    }
    free(line);
    if (resumes && j->cases) return kept;
    j->next = j->cases = j->unstable = 0;
    return 0;
}

void journal_open(journal *j, const char *output, json_t *origin, bool resumes)
{
    *j = (journal){output, arena_printf(&forever, "%s.partial", output), .origin = origin};
    if (!(j->file = fopen(j->path, "a+e"))) cannot_write(j->path);
    if (flock(fileno(j->file), LOCK_EX | LOCK_NB) != 0)
        die("%s is in use by another capture; wait for it, or name another --output", j->path);
    rewind(j->file);
    const off_t kept = take_up(j, resumes);
    if (ftruncate(fileno(j->file), kept) != 0 || fseeko(j->file, 0, SEEK_END) != 0)
        cannot_write(j->path);
    if (kept) return;
    json_dumpf(origin, j->file, JSON_COMPACT);
    if (fputc('\n', j->file) < 0 || fflush(j->file) != 0) cannot_write(j->path);
}

void journal_add(journal *j, const buffer *lines)
{
    if (!lines->length) return;
    if (fwrite(lines->data, 1, lines->length, j->file) != lines->length || fflush(j->file) != 0)
        cannot_write(j->path);
}

static void write_vectors(journal *j, const char *unit_name)
{
    replacement out;
    char *line = NULL;
    size_t room = 0;
    ssize_t size;
    if (!replace_begin(&out, j->output)) cannot_write(j->output);
    rewind(j->file);
    for (uint64_t number = 0; (size = getline(&line, &room, j->file)) > 0; number++) {
        line[size - 1] = 0;
        if (number == 0) {
            fprintf(out.file, "[\n{\"assay\":%d,\"unit\":\"%s\",\"origin\":%s,", VECTOR_FORMAT,
                    unit_name, line);
        } else {
            fprintf(out.file, "%s%s", number == 1 ? "" : ",\n{", line + 1);
        }
    }
    free(line);
    fputs("\n]\n", out.file);
    if (ferror(j->file)) replace_abandon(&out);
    if (ferror(j->file) || !replace_commit(&out, true)) cannot_write(j->output);
}

void journal_finish(journal *j, const char *unit_name)
{
    if (j->cases) write_vectors(j, unit_name);
    unlink(j->path);
    fclose(j->file);
    json_decref(j->origin);
}
