/* A set is gathered in FOLDER.part under a lock, checked, and then renamed. */
#include "runner/download/download.h"

#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <stdlib.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "reports/replace.h"
#include "runner/download/tools.h"
#include "runner/stop.h"

#define WORDS(...) ((const char *const[]){__VA_ARGS__, NULL})

static const char *below(const char *folder, const char *name)
{
    return arena_printf(&forever, "%s/%s", folder, name);
}

const char *download_folder(const public_set *s)
{
    const char *cache = getenv("XDG_CACHE_HOME"), *home = getenv("HOME");
    if (!cache || *cache != '/') cache = home && *home == '/' ? below(home, ".cache") : NULL;
    if (!cache) return NULL;
    return arena_printf(&forever, "%s/assay/vectors/%s-%.12s", cache, s->name,
                        s->sha256 ? s->sha256 : s->commit);
}

static const char *first_missing(const public_set *s, const char *folder)
{
    const char **path = s->paths;
    while (*path && access(below(folder, *path), F_OK) == 0) path++;
    return *path;
}

bool is_downloaded(const public_set *s)
{
    return download_folder(s) && !first_missing(s, download_folder(s));
}

static int remove_one(const char *path, const struct stat *status, int kind, struct FTW *walk)
{
    (void)status, (void)kind, (void)walk;
    return remove(path);
}

static void remove_work(const char *work)
{
    if (nftw(work, remove_one, 16, FTW_DEPTH | FTW_PHYS) != 0 && errno != ENOENT)
        die("%s: %s; remove that folder", work, strerror(errno));
}

static void need_folder(const char *path)
{
    if (!make_folder(path))
        die("%s: %s; point XDG_CACHE_HOME at a folder with room", path, strerror(errno));
}

/* Reads the first word of what a tool wrote. */
static bool starts_with_hash(const char *path, const char *hash)
{
    char text[65] = "";
    FILE *file = fopen(path, "r");
    const bool read = file && fscanf(file, "%64s", text) == 1;
    if (file) fclose(file);
    return read && strcmp(text, hash) == 0;
}

/* No hook runs, no link is made, and nothing is left running. */
static bool git(const char *work, const char *const *words, const char *output)
{
    const char *all[32] = {"git",
                           "-C",
                           below(work, "data"),
                           "--git-dir=../git",
                           "--work-tree=.",
                           "-c",
                           "core.hooksPath=/dev/null",
                           "-c",
                           "core.symlinks=false",
                           "-c",
                           "core.fsmonitor=false",
                           "-c",
                           "core.sparseCheckout=true",
                           "-c",
                           "core.sparseCheckoutCone=false",
                           "-c",
                           "maintenance.auto=false"};
    const char **end = all;
    while (*end) end++;
    while (*words) *end++ = *words++;
    return tool_run(all, NULL, output);
}

static void write_info(const char *work, const char *name, const char *const *lines,
                       const char *before)
{
    const char *folder = below(work, "git/info"), *path = below(folder, name);
    need_folder(folder);
    FILE *file = fopen(path, "w");
    for (; file && *lines; lines++)
        fprintf(file, "%s%s\n", before, strcmp(*lines, ".") != 0 ? *lines : "*");
    if (!file || fclose(file) != 0) die("%s: %s; free some room", path, strerror(errno));
}

/* git cannot resume a transfer, so this starts afresh. It checks each object against its hash. */
static const char *clone_paths(const public_set *s, const char *work)
{
    static const char *const inherited[] = {"GIT_INDEX_FILE", "GIT_OBJECT_DIRECTORY",
                                            "GIT_COMMON_DIR", "GIT_NAMESPACE"};
    for (size_t i = 0; i < COUNT_OF(inherited); i++) unsetenv(inherited[i]);
    setenv("GIT_ALLOW_PROTOCOL", "https:file", 1);
    setenv("GIT_TERMINAL_PROMPT", "0", 1);
    remove_work(work);
    need_folder(below(work, "data"));
    if (!git(work, WORDS("init", "--quiet", "--template="), NULL) ||
        !git(work, WORDS("remote", "add", "origin", s->origin), NULL)) {
        return "git could not make a repository; free some room";
    }
    write_info(work, "sparse-checkout", s->paths, "/");
    write_info(work, "attributes", WORDS("* -text -ident -filter -working-tree-encoding"), "");
    const char *voice = isatty(STDERR_FILENO) ? "--progress" : "--quiet",
               *head = below(work, "head");
    if (!git(work, WORDS("fetch", voice, "--depth=1", "--filter=blob:none", "origin", s->commit),
             NULL) ||
        !git(work, WORDS("checkout", "--quiet", "--detach", s->commit), NULL)) {
        return "git could not get that commit; check the network, and try again";
    }
    if (!git(work, WORDS("rev-parse", "HEAD"), head) || !starts_with_hash(head, s->commit))
        return "what arrived is not the pinned commit; the catalogue is at fault";
    /* checkout succeeds even where it could not write a file. */
    if (!git(work, WORDS("diff", "--quiet", "HEAD"), NULL))
        return "not every file could be written; free some room";
    const char *missing = first_missing(s, below(work, "data"));
    return missing ? arena_printf(&forever, "that commit has no %s; correct the catalogue", missing)
                   : NULL;
}

static bool has_hash(const public_set *s, const char *work, const char *file)
{
#ifdef __APPLE__
    const char *const *tool = WORDS("shasum", "-a", "256");
#else
    const char *const *tool = WORDS("sha256sum");
#endif
    const char *sum = below(work, "sum");
    return access(file, R_OK) == 0 && tool_run(tool, file, sum) && starts_with_hash(sum, s->sha256);
}

static bool curl(const public_set *s, const char *file)
{
    return tool_run(WORDS("curl", "--disable", "--fail", "--location", "--globoff", "--proto",
                          "=https,file", "--proto-redir", "=https", "--continue-at", "-",
                          isatty(STDERR_FILENO) ? "--progress-bar" : "--no-progress-meter",
                          "--output", file, "--url", s->origin),
                    NULL, NULL);
}

/* Resumes an earlier try; if that does not give the right file, starts again. */
static const char *copy_file(const public_set *s, const char *work)
{
    const char *data = below(work, "data"), *file = below(data, s->paths[0]);
    need_folder(data);
    if (access(file, F_OK) == 0) {
        if (has_hash(s, work, file) || (curl(s, file) && has_hash(s, work, file))) return NULL;
        remove(file);
    }
    if (!curl(s, file)) return "curl could not get it; check the network, and try again";
    if (has_hash(s, work, file)) return NULL;
    remove(file);
    return "what arrived does not have the catalogue's SHA-256, and was dropped; try again later";
}

/* The tools inherit the lock, so it lasts while one that outlived its assay is still writing. */
static int take_lock(const char *folder)
{
    const char *path = arena_printf(&forever, "%s.lock", folder);
    need_folder(arena_string(&forever, folder, (size_t)(strrchr(folder, '/') - folder)));
    const int lock = open(path, O_RDWR | O_CREAT, 0666);
    if (lock >= 0 && flock(lock, LOCK_EX | LOCK_NB) == 0) return lock;
    if (errno == EWOULDBLOCK) {
        notice("waiting for another download into %s", folder);
        if (flock(lock, LOCK_EX) == 0) return lock;
    }
    if (interrupted) die("interrupted; run the same command to go on");
    die("%s: %s; point XDG_CACHE_HOME at a folder that can be written to", path, strerror(errno));
}

void download(const public_set *s)
{
    const char *folder = download_folder(s);
    if (!folder) die("there is no cache to download into; set XDG_CACHE_HOME or HOME");
    if (is_downloaded(s)) return;
    const int lock = take_lock(folder);
    const char *work = arena_printf(&forever, "%s.part", folder);
    if (!is_downloaded(s)) {
        if (access(folder, F_OK) == 0)
            die("%s: it lacks %s; remove that folder", folder, first_missing(s, folder));
        notice("getting %s (%s) from %s; licence: %s", s->name, s->size, s->origin, s->licence);
        const char *failure = s->sha256 ? copy_file(s, work) : clone_paths(s, work);
        if (failure && !s->sha256) remove_work(work);
        if (failure) die("%s: %s: %s", s->name, s->origin, failure);
        if (rename(below(work, "data"), folder) != 0)
            die("%s: %s; remove that folder", folder, strerror(errno));
    }
    remove_work(work);
    close(lock);
}
