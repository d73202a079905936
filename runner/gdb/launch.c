#include "runner/gdb/launch.h"

#include <errno.h>
#include <fcntl.h>
#include <netdb.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <sys/wait.h>
#ifdef __linux__
#include <sys/prctl.h>
#endif

#include "runner/stop.h"

enum { START_SECONDS = 20 };

static pid_t stub;
static int connection = -1;
static char *folder, *socket_path, *image_path;

static void remove_files(void)
{
    if (!folder) return;
    unlink(socket_path);
    unlink(image_path);
    rmdir(folder);
    folder = NULL;
}

void gdb_give_up(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vfprintf(stderr, format, arguments);
    va_end(arguments);
    fputc('\n', stderr);
    remove_files();
    _exit(EXIT_NO_RUN);
}

/* An ELF program that is only RAM, which may be read, written and run. It starts at the park. */
static void write_image(const gdb_target *t, const uint32_t ram[2])
{
    const uint32_t header = 52, segment = 32;
    const uint32_t fields[][2] = {
        /* clang-format off */
        {2, 2}, {2, t->elf_machine}, {4, 1}, {4, ram[1] + 1 - GDB_RESERVED + GDB_PARK}, {4, header},
        {4, 0}, {4, t->elf_flags}, {2, header}, {2, segment}, {2, 1}, {2, 40}, {2, 0}, {2, 0},
        {4, 1}, {4, GDB_PAGE}, {4, ram[0]}, {4, ram[0]}, {4, GDB_PAGE}, {4, ram[1] - ram[0] + 1},
        {4, 7}, {4, GDB_PAGE},
        /* clang-format on */
    };
    uint8_t image[2 * GDB_PAGE] = {0x7F, 'E', 'L', 'F', 1, t->is_big_endian ? 2 : 1, 1};
    for (size_t i = 0, at = 16; i < COUNT_OF(fields); at += fields[i++][0])
        gdb_put(t, image + at, fields[i][0], fields[i][1]);
    const int file = open(image_path, O_WRONLY | O_CREAT | O_EXCL, 0700);
    if (file < 0 || write(file, image, sizeof image) != sizeof image || close(file) != 0)
        gdb_give_up("cannot write %s: %s; set TMPDIR", image_path, strerror(errno));
}

static bool connects_to_path(const char *path)
{
    struct sockaddr_un address = {.sun_family = AF_UNIX};
    if (strlen(path) >= sizeof address.sun_path)
        gdb_give_up("%s is too long for a socket's path; use a shorter one, or TMPDIR", path);
    memcpy(address.sun_path, path, strlen(path));
    return connect(connection, (struct sockaddr *)&address, sizeof address) == 0;
}

static void run_command(const char *command)
{
    buffer line = {0};
    while (*command) {
        const bool is_socket = strncmp(command, "{socket}", 8) == 0;
        if (is_socket || strncmp(command, "{image}", 7) == 0) {
            buffer_shell_word(&line, is_socket ? socket_path : image_path);
            command = strchr(command, '}');
        } else {
            buffer_add(&line, command, 1);
        }
        command++;
    }
#ifdef __linux__
    prctl(PR_SET_PDEATHSIG, SIGKILL);
#endif
    signal(SIGPIPE, SIG_DFL);
    /* With exec, the stub is the very process that we end. */
    execl("/bin/sh", "sh", "-c", arena_printf(&forever, "exec env %s", buffer_text(&line)),
          (char *)NULL);
    _exit(127);
}

static void start(const gdb_target *t, const uint32_t ram[2], const char *command)
{
    if (stub > 0) {
        kill(stub, SIGKILL);
        waitpid(stub, NULL, 0);
        close(connection);
    }
    const char *temporary = getenv("TMPDIR");
    char *pattern = arena_printf(&forever, "%s/assay-XXXXXX", temporary ? temporary : "/tmp");
    if (!(folder = mkdtemp(pattern)))
        gdb_give_up("cannot make %s: %s; set TMPDIR", pattern, strerror(errno));
    socket_path = arena_printf(&forever, "%s/socket", folder);
    image_path = arena_printf(&forever, "%s/image", folder);
    if (gdb_takes_image(command)) write_image(t, ram);
    /* A stub that loses its debugger runs on, into whatever the last case left. So it inherits our
     * end too, which then stays open for as long as it lives. */
    connection = socket(AF_UNIX, SOCK_STREAM, 0);
    stub = fork();
    if (stub < 0) gdb_give_up("cannot start a process: %s; lower --jobs", strerror(errno));
    if (stub == 0) run_command(command);
    for (const double deadline = now() + START_SECONDS; !connects_to_path(socket_path);) {
        if (waitpid(stub, NULL, WNOHANG) == stub)
            gdb_give_up("the command ended before it listened on {socket}; try it by hand");
        if (now() > deadline)
            gdb_give_up("the command did not listen on {socket} within %d s", START_SECONDS);
        usleep(500);
    }
    remove_files();
}

static void connect_to_port(const char *where)
{
    const char *colon = strrchr(where, ':');
    const char *host = colon && colon > where
                           ? arena_string(&forever, where, (size_t)(colon - where))
                           : "localhost";
    struct addrinfo *found;
    const int error = getaddrinfo(host, colon ? colon + 1 : where,
                                  &(struct addrinfo){.ai_socktype = SOCK_STREAM}, &found);
    if (error) gdb_give_up("cannot find %s: %s", where, gai_strerror(error));
    for (const struct addrinfo *a = found; a && connection < 0; a = a->ai_next) {
        connection = socket(a->ai_family, SOCK_STREAM, 0);
        if (connect(connection, a->ai_addr, a->ai_addrlen) == 0) break;
        close(connection);
        connection = -1;
    }
    freeaddrinfo(found);
    if (connection < 0) gdb_give_up("no stub listens at %s; start it first", where);
    setsockopt(connection, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int));
}

int gdb_reach(const gdb_target *t, const uint32_t ram[2], const char *where)
{
    const char *colon = strrchr(where, ':'), *port = colon ? colon + 1 : where;
    signal(SIGPIPE, SIG_IGN);
    if (gdb_is_command(where)) {
        start(t, ram, where);
    } else if (*port && !port[strspn(port, "0123456789")] && !strpbrk(where, " /")) {
        connect_to_port(where);
    } else {
        connection = socket(AF_UNIX, SOCK_STREAM, 0);
        if (!connects_to_path(where))
            gdb_give_up("no stub listens at %s: %s; start it first, or give a command that has "
                        "{socket} in it",
                        where, strerror(errno));
    }
    return connection;
}
