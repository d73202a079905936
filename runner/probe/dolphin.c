#include "runner/probe/dolphin.h"

#include <fcntl.h>
#include <glob.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/wait.h>

#include "runner/probe/image.h"
#include "runner/probe/sandbox.h"

#define DEBIAN_DOLPHIN "/usr/games/dolphin-emu-nogui"

static const char user_folder[] = SANDBOX_FOLDER "/user", dol_path[] = SANDBOX_FOLDER "/probe.dol";

/* Ours is fixed, because a socket given the Gecko's port by chance would connect to itself. */
enum { GECKO_PORT = 55020, OUR_PORT = 20000, LOG_TAIL = 800 };

static const engine engines[] = {
    {"interpreter", probe_offer_cpu, NULL, "Dolphin.Core.CPUCore=0"},
    {"jit", probe_offer_cpu},
    {"dsp-interpreter", probe_offer_dsp, NULL, "Dolphin.DSP.EnableJIT=False"},
    {"dsp-jit", probe_offer_dsp, NULL, "Dolphin.DSP.EnableJIT=True"},
    {"software", probe_offer_gpu, "Software Renderer"},
    {"opengl", probe_offer_gpu, "OGL"},
};

static const char *const settings[] = {
    "Dolphin.Analytics.Enabled=False",
    "Dolphin.Analytics.PermissionAsked=True",
    "Dolphin.AutoUpdate.UpdateTrack=",
    "Dolphin.General.UseDiscordPresence=False",
    "Dolphin.Interface.UsePanicHandlers=False",
    "Dolphin.Core.SlotA=255",
    "Dolphin.Core.SlotB=7", /* the USB Gecko */
    "Dolphin.Core.CPUThread=False",
    "Dolphin.Core.EmulationSpeed=0",
    "Dolphin.Core.FPRF=True",
    "Dolphin.Core.AccurateNaNs=True",
    "Dolphin.DSP.Backend=No Audio Output",
    "Dolphin.DSP.DSPThread=False",
    "Graphics.Hacks.EFBToTextureEnable=False",
    "Graphics.Hacks.XFBToTextureEnable=False",
    "Graphics.Hacks.EFBAccessEnable=True",
    "Graphics.Settings.ShaderCache=False",
    "Graphics.Settings.SafeTextureCacheColorSamples=0",
    "Graphics.Settings.FastDepthCalc=False",
    "Graphics.Hacks.FastTextureSampling=False",
    "Graphics.Hacks.DeferEFBCopies=False",
    "Graphics.Hacks.EFBEmulateFormatChanges=True",
    "Graphics.Enhancements.ForceTrueColor=False",
    "Graphics.Enhancements.DisableCopyFilter=False",
    "Graphics.Enhancements.ArbitraryMipmapDetection=False",
};

static pid_t dolphin;
static int log_file;

const engine *dolphin_engine(const char *name)
{
    for (const engine *e = engines; e < engines + COUNT_OF(engines); e++) {
        if (strcmp(e->name, name) == 0) return e;
    }
    probe_fail("Dolphin has no engine \"%s\"; name interpreter, jit, dsp-interpreter, dsp-jit, "
               "software or opengl",
               name);
}

static _Noreturn void fail_with_log(const char *what)
{
    char tail[LOG_TAIL + 1] = "";
    const off_t size = lseek(log_file, 0, SEEK_END);
    const bool spoke = pread(log_file, tail, LOG_TAIL, MAX(size - LOG_TAIL, 0)) > 0;
    probe_fail("%s%s%s", what, spoke ? ", after saying:\n" : "", tail);
}

/* Status 0 is no success: Dolphin gives that when its renderer cannot start. */
void dolphin_check(void)
{
    char what[96];
    int status;
    if (waitpid(dolphin, &status, WNOHANG) != dolphin) return;
    if (WIFEXITED(status)) {
        snprintf(what, sizeof what, "Dolphin stopped, with status %d", WEXITSTATUS(status));
    } else {
        snprintf(what, sizeof what, "Dolphin crashed (%s)", strsignal(WTERMSIG(status)));
    }
    fail_with_log(what);
}

void dolphin_lost(void)
{
    for (int i = 0; i < 1000; i++, usleep(1000)) dolphin_check();
    fail_with_log("Dolphin closed its USB Gecko");
}

void dolphin_forget_log(void)
{
    if (ftruncate(log_file, 0) != 0) probe_fail("Dolphin's log: %s", strerror(errno));
}

/* Xvfb listens only on an abstract socket, which belongs to the sandbox's network. */
static void start_display(void)
{
    static const char *const arguments[] = {"Xvfb", "-displayfd", "0",        "-nolisten",
                                            "tcp",  "-nolisten",  "unix",     "-screen",
                                            "0",    "640x480x24", "-noreset", NULL};
    char display[16] = ":";
    int ends[2];
    const int input = dup(0);
    if (input < 0 || pipe(ends) != 0) probe_fail("cannot make a pipe: %s", strerror(errno));
    dup2(ends[1], 0);
    close(ends[1]);
    sandbox_start(arguments, log_file, "install the package xvfb");
    dup2(input, 0);
    close(input);
    FILE *said = fdopen(ends[0], "r");
    if (!said || !fgets(display + 1, sizeof display - 1, said)) fail_with_log("Xvfb stopped");
    fclose(said);
    display[strcspn(display, "\n")] = 0;
    setenv("DISPLAY", display, 1);
}

static void prepare_folder(const void *dol, size_t size)
{
    FILE *file = fopen(dol_path, "wb");
    log_file = open(SANDBOX_FOLDER "/log", O_RDWR | O_CREAT | O_APPEND, 0600);
    if (!file || fwrite(dol, 1, size, file) != size || fclose(file) != 0 || log_file < 0)
        probe_fail("%s: %s", dol_path, strerror(errno));
    setenv("XDG_CACHE_HOME", SANDBOX_FOLDER, 1); /* where the OpenGL driver keeps shaders */
}

pid_t dolphin_start(const engine *e, const void *dol, size_t size)
{
    const char *program = getenv("ASSAY_DOLPHIN"), *display = getenv("DISPLAY");
    if (!program || !*program)
        program = access(DEBIAN_DOLPHIN, X_OK) == 0 ? DEBIAN_DOLPHIN : "dolphin-emu-nogui";
    const char *arguments[2 * COUNT_OF(settings) + 16] = {
        program,
        "-u",
        user_folder,
        "-e",
        dol_path,
        "-p",
        e->renderer ? "x11" : "headless",
        "-v",
        e->renderer ? e->renderer : "Null",
        "-C",
        e->offer == probe_offer_dsp ? "Dolphin.Core.DSPHLE=False" : "Dolphin.Core.DSPHLE=True"};
    const char **next = arguments + 11;
    for (size_t i = 0; i < COUNT_OF(settings); i++) *next++ = "-C", *next++ = settings[i];
    if (e->setting) next[0] = "-C", next[1] = e->setting;
    sandbox_enter();
    prepare_folder(dol, size);
    /* Mesa's llvmpipe frees its buffers after each picture. If glibc gives them back to the system,
     * most of a draw's time goes on page faults. */
    setenv("MALLOC_TRIM_THRESHOLD_", "1073741824", 0);
    setenv("MALLOC_MMAP_THRESHOLD_", "33554432", 0);
    /* A display on another machine is out of the sandbox's reach. */
    if (e->renderer && !(display && *display == ':')) start_display();
    return dolphin = sandbox_start(arguments, log_file,
                                   "install the package dolphin-emu, or set ASSAY_DOLPHIN to a "
                                   "dolphin-emu-nogui");
}

int dolphin_connect(void)
{
    const struct in_addr loopback = {htonl(INADDR_LOOPBACK)};
    const struct sockaddr_in ours = {.sin_family = AF_INET,
                                     .sin_port = htons(OUR_PORT),
                                     .sin_addr = loopback},
                             gecko = {.sin_family = AF_INET,
                                      .sin_port = htons(GECKO_PORT),
                                      .sin_addr = loopback};
    for (;; usleep(2000)) {
        const int link = socket(AF_INET, SOCK_STREAM, 0);
        if (link < 0 || bind(link, (const struct sockaddr *)&ours, sizeof ours) != 0)
            probe_fail("cannot make a socket: %s", strerror(errno));
        if (connect(link, (const struct sockaddr *)&gecko, sizeof gecko) == 0) {
            setsockopt(link, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int));
            fcntl(link, F_SETFL, O_NONBLOCK);
            return link;
        }
        close(link);
        dolphin_check();
    }
}

static uint8_t *map_if_probe(const char *path)
{
    struct stat status;
    if (stat(path, &status) != 0 || !S_ISREG(status.st_mode) || status.st_nlink ||
        status.st_size < PROBE_RAM_BYTES) {
        return NULL;
    }
    const int file = open(path, O_RDWR);
    if (file < 0) return NULL;
    uint8_t *memory = mmap(NULL, PROBE_RAM_BYTES, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
    close(file);
    if (memory == MAP_FAILED) return NULL;
    const uint8_t *start = (const uint8_t *)probe_image()->bytes + DOL_HEAD_BYTES;
    if (memcmp(memory + PROBE_CODE, start, PROBE_DOORBELL - PROBE_CODE) == 0) return memory;
    munmap(memory, PROBE_RAM_BYTES);
    return NULL;
}

/* Dolphin keeps the console's memory in a nameless shared file, with main memory first. */
uint8_t *dolphin_memory(void)
{
    char pattern[40];
    glob_t open_files = {0};
    uint8_t *memory = NULL;
    snprintf(pattern, sizeof pattern, "/proc/%d/fd/*", (int)dolphin);
    glob(pattern, 0, NULL, &open_files);
    for (size_t i = 0; i < open_files.gl_pathc && !memory; i++)
        memory = map_if_probe(open_files.gl_pathv[i]);
    globfree(&open_files);
    return memory;
}
