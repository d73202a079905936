#include "runner/machine/folders.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "reports/replace.h"
#include "runner/process.h"
#include "runner/stop.h"

/* Runs share one copy of a file as large as a disc. Only a small file can be a list of others. */
enum { SHARED_FROM = 128 << 20, LARGEST_LIST = 64 << 10, DEEPEST = 32 };

static const char *doomed;

static const char *joined(const char *folder, const char *name)
{
    return arena_printf(&forever, "%s/%s", folder, name);
}

static int is_entry(const struct dirent *entry)
{
    return strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0;
}

/* Returns the names in order; a NULL ends them. */
static const char **names_in(const char *folder)
{
    struct dirent **entries;
    const int count = scandir(folder, &entries, is_entry, alphasort);
    if (count < 0) die("%s: %s; name a folder that can be read", folder, strerror(errno));
    const char **names = arena_zeroed(&forever, ((size_t)count + 1) * sizeof *names);
    for (int i = 0; i < count; i++) {
        names[i] = arena_printf(&forever, "%s", entries[i]->d_name);
        free(entries[i]);
    }
    free(entries);
    return names;
}

static void copy_file(const char *from, const char *to)
{
    static char bytes[1 << 16];
    const int in = open(from, O_RDONLY),
              out = in < 0 ? -1 : open(to, O_WRONLY | O_CREAT | O_EXCL, 0600);
    ssize_t got = out < 0 ? -1 : 1;
    while (got > 0 && (got = read(in, bytes, sizeof bytes)) > 0) {
        if (write(out, bytes, (size_t)got) != got) got = -1;
    }
    if (got < 0 || close(out) != 0)
        die("cannot copy %s: %s; check it, and the room in TMPDIR", from, strerror(errno));
    close(in);
}

/* Links are followed, so that none leads a machine back to the user's files. */
static void copy_tree(const char *from, const char *to, bool is_ours, unsigned depth)
{
    struct stat status, scratch;
    if (stat(from, &status) != 0) return;
    if (depth > DEEPEST) die("%s: its folders are over %d deep; remove the loop", from, DEEPEST);
    if (S_ISREG(status.st_mode)) {
        if (!is_ours || status.st_size < SHARED_FROM || link(from, to) != 0) copy_file(from, to);
    } else if (S_ISDIR(status.st_mode)) {
        if (!is_ours && stat(doomed, &scratch) == 0 && scratch.st_ino == status.st_ino &&
            scratch.st_dev == status.st_dev) {
            return;
        }
        mkdir(to, 0700);
        for (const char **name = names_in(from); *name; name++)
            copy_tree(joined(from, *name), joined(to, *name), is_ours, depth + 1);
    }
}

/* With a text file, such as a .cue, .gdi or .m3u, go the files beside it that it names. */
static void copy_content(const char *folder, const char *name, const char *to)
{
    const char *path = joined(folder, name);
    struct stat status;
    if (access(joined(to, name), F_OK) == 0) return;
    copy_tree(path, joined(to, name), false, 0);
    if (stat(path, &status) != 0 || !S_ISREG(status.st_mode) || status.st_size > LARGEST_LIST)
        return;
    buffer text = file_bytes("the content", path);
    const bool is_text = strlen(buffer_text(&text)) == text.length;
    for (const char **other = is_text ? names_in(folder) : NULL; other && *other; other++) {
        if (strchr(*other, '.') && strcasestr(text.data, *other)) copy_content(folder, *other, to);
    }
    buffer_free(&text);
}

static void copy_folder(const char *option, const char *from, const char *to)
{
    struct stat status;
    make_folder(to);
    if (!from) return;
    if (stat(from, &status) != 0 || !S_ISDIR(status.st_mode))
        die("%s %s: it is not a folder; name one", option, from);
    copy_tree(from, to, false, 0);
}

static void tidy_and_die(const char *message)
{
    die_hook = NULL;
    process_end_all();
    folder_remove(doomed);
    die("%s", message);
}

void scratch_make(machine_setup *s, const char *content, const char *system, const char *saves)
{
    const char *temporary = getenv("TMPDIR");
    char *pattern =
        arena_printf(&forever, "%s/assay-XXXXXX", temporary && *temporary ? temporary : "/tmp");
    char *made = mkdtemp(pattern) ? realpath(pattern, NULL) : NULL;
    if (!made) die("%s: %s; set TMPDIR to a folder with room", pattern, strerror(errno));
    s->scratch = doomed = arena_printf(&forever, "%s", made);
    free(made);
    die_hook = tidy_and_die;
    copy_folder("--system", system, joined(s->scratch, "master/system"));
    copy_folder("--saves", saves, joined(s->scratch, "master/saves"));
    if (!content) return;
    const char *slash = strrchr(content, '/'), *name = slash ? slash + 1 : content;
    const char *to = joined(s->scratch, "master/content");
    if (access(content, R_OK) != 0 || !*name)
        die("%s: %s; name the content's file", content, strerror(*name ? errno : EISDIR));
    make_folder(to);
    copy_content(slash ? arena_string(&forever, content, (size_t)(name - content)) : ".", name, to);
    s->content = joined(RUN_FOLDER "/content", name);
}

void scratch_enter(const machine_setup *s, const char *folder)
{
    copy_tree(joined(s->scratch, "master"), folder, true, 0);
    if (chdir(folder) != 0) die("%s: %s; free some room in TMPDIR", folder, strerror(errno));
    /* Some cores go to the home folder whatever they are told. */
    setenv("HOME", RUN_FOLDER, 1);
    unsetenv("XDG_CONFIG_HOME");
    unsetenv("XDG_DATA_HOME");
    unsetenv("XDG_CACHE_HOME");
}

static int remove_one(const char *path, const struct stat *status, int kind, struct FTW *place)
{
    (void)status, (void)kind, (void)place;
    remove(path);
    return 0;
}

void folder_remove(const char *path) { nftw(path, remove_one, 16, FTW_DEPTH | FTW_PHYS); }

static void list_files(const char *folder, buffer *paths, unsigned depth)
{
    struct stat status;
    for (const char **name = names_in(folder); *name && depth < DEEPEST; name++) {
        const char *path = joined(folder, *name);
        if (**name == '.' || stat(path, &status) != 0) continue;
        if (S_ISDIR(status.st_mode)) list_files(path, paths, depth + 1);
        if (S_ISREG(status.st_mode)) buffer_add(paths, &path, sizeof path);
    }
}

const char **files_under(const char *option, const char *folder, size_t *count)
{
    buffer paths = {0};
    list_files(folder, &paths, 0);
    if (!paths.length) die("%s %s: it has no files; name a folder of states", option, folder);
    const char **all = arena_copy(&forever, paths.data, paths.length);
    *count = paths.length / sizeof *all;
    buffer_free(&paths);
    return all;
}
