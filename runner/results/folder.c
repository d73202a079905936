#include "runner/results/folder.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <unistd.h>

#include "reports/replace.h"
#include "runner/stop.h"

enum { SMALLEST_REPORT = 64 << 10 };

static const struct {
    const char *file, *key, *what;
} kinds[] = {[FOR_A_RUN] = {"results.json", "\"assay_results\"", "a run"},
             [FOR_A_COMPARISON] = {"comparison.json", "\"assay_comparison\"", "a comparison"}};

static bool holds(int folder, folder_use use)
{
    char start[256] = {0};
    const int file = openat(folder, kinds[use].file, O_RDONLY | O_NONBLOCK);
    if (file < 0) return false;
    const bool is_ours = read(file, start, sizeof start - 1) > 0 && strstr(start, kinds[use].key);
    close(file);
    return is_ours;
}

static void check_contents(int folder, const char *path, folder_use use)
{
    const char *const names[] = {kinds[use].file, "index.html", "summary.md",
                                 "junit.xml",     "known.html", "gallery.html"};
    const size_t written = use == FOR_A_RUN ? COUNT_OF(names) : 3;
    const bool is_ours = holds(folder, use);
    struct stat old;
    if (!is_ours && holds(folder, !use)) {
        die("--out %s: it holds %s, whose report this would replace; name another folder", path,
            kinds[!use].what);
    }
    for (size_t i = 0; i < written; i++) {
        if (fstatat(folder, names[i], &old, 0) != 0) continue;
        if (S_ISDIR(old.st_mode) || (!is_ours && S_ISREG(old.st_mode) && old.st_size)) {
            die("--out %s: its %s would be replaced, and is not part of a report of assay's; move "
                "that, or name another folder",
                path, names[i]);
        }
    }
}

static void check_rights_and_room(int folder, const char *path)
{
    static const char *const inner[] = {"", "/assets", "/images"};
    struct statvfs disk;
    for (size_t i = 0; i < COUNT_OF(inner); i++) {
        const char *whole = arena_printf(&forever, "%s%s/.", path, inner[i]);
        if (access(whole, W_OK | X_OK) == 0 || errno == ENOENT) continue;
        die("--out %s%s: %s; name a folder that can be written to", path, inner[i],
            strerror(errno));
    }
    if (fstatvfs(folder, &disk) == 0 && disk.f_blocks &&
        (uint64_t)(geteuid() ? disk.f_bavail : disk.f_bfree) * disk.f_frsize < SMALLEST_REPORT) {
        die("--out %s: its disk is full; free some room, or name another folder", path);
    }
}

/* Takes the lock if it is free. A file system that has no locks lets everyone in. */
static bool is_taken(int folder)
{
    return flock(folder, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK;
}

void folder_await(int folder, const char *path)
{
    if (!is_taken(folder)) return;
    notice("%s: waiting for another assay that is writing there", path);
    if (flock(folder, LOCK_EX) != 0) die("interrupted; nothing was written");
}

void folder_claim(const char *path, folder_use use)
{
    const int folder = make_folder(path) ? open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC) : -1;
    if (folder < 0)
        die("--out %s: %s; name a folder that can be written to", path, strerror(errno));
    /* Test programs that are run side by side all use the default, and must not fail for that. */
    if (strcmp(path, "assay-report") == 0) {
        folder_await(folder, path);
    } else if (is_taken(folder)) {
        die("--out %s: another assay is writing there; wait for it, or name another folder", path);
    }
    check_rights_and_room(folder, path);
    check_contents(folder, path, use);
}
