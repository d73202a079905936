#include "runner/cases/files.h"

#include <dirent.h>
#include <strings.h>
#include <sys/stat.h>

#include "runner/stop.h"

static bool ends_with(const char *name, size_t length, const char *ending)
{
    const size_t size = strlen(ending);
    return length > size && strncasecmp(name + length - size, ending, size) == 0;
}

static bool looks_like_vectors(const char *name)
{
    const size_t length = strlen(name) - (ends_with(name, strlen(name), ".gz") ? 3 : 0);
    for (const vector_format *const *format = vector_formats; *format; format++) {
        if (ends_with(name, length, (*format)->ending)) return true;
    }
    return ends_with(name, length, ".tsv");
}

/* What a set of vectors has beside them. */
static bool is_paperwork(const char *name)
{
    return strncasecmp(name, "README", 6) == 0 || strncasecmp(name, "LICEN", 5) == 0 ||
           strncasecmp(name, "index.", 6) == 0;
}

static int by_name(const struct dirent **a, const struct dirent **b)
{
    return strcmp((*a)->d_name, (*b)->d_name);
}

static void gather(const char *path, const char *name, unsigned depth, buffer *found,
                   size_t *passed)
{
    struct stat status;
    struct dirent **entries;
    if (stat(path, &status) != 0) die("--vectors %s: %s; check the path", path, strerror(errno));
    if (!S_ISDIR(status.st_mode)) {
        if (depth && (is_paperwork(name) || !looks_like_vectors(name))) {
            *passed += !is_paperwork(name);
            return;
        }
        if (!S_ISREG(status.st_mode)) {
            die("--vectors %s: it is a pipe or a device, and vectors are read more than once; save "
                "them to a file, gzipped if you like",
                path);
        }
        buffer_add(found, &(vector_file){.path = path}, sizeof(vector_file));
        return;
    }
    if (depth > 16) die("--vectors %s: folders are nested over 16 deep; is a link looping?", path);
    const int count = scandir(path, &entries, NULL, by_name);
    if (count < 0) die("--vectors %s: %s", path, strerror(errno));
    const char *slash = path[strlen(path) - 1] == '/' ? "" : "/";
    for (int i = 0; i < count; i++) {
        const char *inner = entries[i]->d_name;
        if (*inner != '.') {
            gather(arena_printf(&forever, "%s%s%s", path, slash, inner), inner, depth + 1, found,
                   passed);
        }
        free(entries[i]);
    }
    free(entries);
}

file_list files_find(const char *const *paths)
{
    buffer found = {0};
    for (; *paths; paths++) {
        const size_t before = found.length;
        size_t passed = 0;
        gather(*paths, *paths, 0, &found, &passed);
        if (found.length == before) {
            die("--vectors %s: there is no .json or .csv file in it; name the files themselves",
                *paths);
        }
        if (passed)
            notice("%s: files not named as vectors are, and so not read: %zu", *paths, passed);
    }
    const file_list all = {arena_copy(&forever, found.data, found.length),
                           found.length / sizeof(vector_file)};
    buffer_free(&found);
    return all;
}

/* Returns the campaign whose unit the file suits, or NULL and the most telling reason why not. */
static campaign *suited(const vector_file *file, const read_options *options, campaign *campaigns,
                        unsigned count, const vector_format **format, problem *best)
{
    campaign *found = NULL;
    unsigned best_likeness = 0;
    for (campaign *c = campaigns; c < campaigns + count; c++) {
        reader r;
        problem why;
        if (reader_open(&r, file, &c->job.unit->layout, options, &why)) {
            if (found) {
                die("%s: it could be of %s or of %s; name the unit: assay run UNIT", file->path,
                    unit_name(found->job.unit), unit_name(c->job.unit));
            }
            found = c;
            *format = r.format;
            if (r.notice.length) notice("%s: %s", file->path, buffer_text(&r.notice));
        } else if (c == campaigns || r.likeness > best_likeness) {
            best_likeness = r.likeness;
            *best = why;
        }
        reader_close(&r);
    }
    return found;
}

void files_assign(const file_list *found, const read_options *options, campaign *campaigns,
                  unsigned count, bool *taken)
{
    for (size_t i = 0; i < found->count; i++) {
        problem why;
        const vector_format *format = &json_format;
        campaign *c = suited(&found->files[i], options, campaigns, count, &format, &why);
        if (!c && !taken) die("%s", why.text);
        if (!c) continue;
        if (taken) taken[i] = true;
        plan_add_file(&c->plan, &found->files[i], options,
                      format->grade ? format->grade : evidence_names[UNSTATED]);
        c->plan.sources[c->plan.count - 1].is_binary = !format->is_text;
    }
}
