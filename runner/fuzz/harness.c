/* Runs code that was written to end with the program, many times over in one process. */
#include "runner/fuzz/harness.h"

#include <fcntl.h>
#include <jansson.h>
#include <setjmp.h>
#include <stdarg.h>
#include <time.h>

#include "runner/stop.h"

typedef struct debt debt;
struct debt {
    void (*release)(void *);
    void *what;
    debt *earlier;
};

static debt *debts;
static jmp_buf refusal;
static arena values; /* jansson's */
static int home, scratch;
static double allowance; /* seconds of processor time, or 0 */

void fuzz_refuse(const char *message)
{
    if (!*message) fuzz_found("a refusal without a message");
    if (getenv("ASSAY_FUZZ_VERBOSE")) fprintf(stderr, "refused: %s\n", message);
    longjmp(refusal, 1);
}

void fuzz_found(const char *format, ...)
{
    FILE *log = fopen("finding", "w");
    va_list arguments;
    va_start(arguments, format);
    vfprintf(log ? log : stderr, format, arguments);
    va_end(arguments);
    fflush(NULL);
    abort();
}

bool fuzz_has(const fuzz_input *input, const char *word)
{
    const char *const *at = input->word;
    while (*at && strcmp(*at, word) != 0) at++;
    return *at != NULL;
}

uint64_t fuzz_number(const fuzz_input *input, const char *name)
{
    const char *const *at = input->word;
    while (*at && strncmp(*at, name, strlen(name)) != 0) at++;
    return *at ? strtoull(*at + strlen(name), NULL, 10) : 0;
}

void fuzz_defer(void (*release)(void *), void *what)
{
    debts = arena_copy(&forever, &(debt){release, what, debts}, sizeof *debts);
}

const char *fuzz_save(const char *path, const void *bytes, size_t size)
{
    const int file = open(path, O_WRONLY | O_CREAT | O_TRUNC, 0600);
    if (file < 0 || !assay_transfer(file, (void *)bytes, size, 1))
        fuzz_found("%s: %s", path, strerror(errno));
    close(file);
    return path;
}

const unit *fuzz_unit(const char *name)
{
    const unit *u = unit_find(name);
    if (!u) fuzz_refuse("no such unit");
    return u;
}

static void *take_value(size_t size) { return arena_take(&values, size); }

/* A value's size is not known here, but any use of one starts with its first word. */
static void drop_value(void *value)
{
    if (value) FENCE_OFF(value, 8);
}

char *fake_dumps(const json_t *value, size_t flags) WRAPS(json_dumps);
char *real_dumps(const json_t *value, size_t flags) REAL(json_dumps);

/* Its callers give the text to free(). */
char *fake_dumps(const json_t *value, size_t flags)
{
    const char *text = real_dumps(value, flags);
    return text ? strdup(text) : NULL;
}

int LLVMFuzzerInitialize(int *count, char ***arguments) /* NOLINT(*-non-const-parameter) */
{
    const char *folder = getenv("ASSAY_FUZZ_SCRATCH"), *seconds = getenv("ASSAY_FUZZ_SECONDS");
    allowance = seconds ? strtod(seconds, NULL) : 0;
    (void)count, (void)arguments;
    home = open(".", O_RDONLY);
    if (!folder || (scratch = open(folder, O_RDONLY | O_DIRECTORY)) < 0)
        die("set ASSAY_FUZZ_SCRATCH to a folder whose files may be overwritten");
    for (const suite *const *s = all_suites; *s; s++) unit_find((*s)->is.name);
    json_set_alloc_funcs(take_value, drop_value);
    die_hook = fuzz_refuse;
    return 0;
}

static void split_and_run(const char *data, size_t size)
{
    const char *end = memchr(data, '\n', size);
    if (!end) return;
    const size_t rest = size - (size_t)(end + 1 - data);
    fuzz_input input = {.bytes = arena_string(&forever, end + 1, rest), .size = rest};
    char *line = arena_string(&forever, data, (size_t)(end - data));
    for (size_t i = 0; i < MOST_WORDS && line; i++) input.word[i] = strsep(&line, " ");
    fuzz_one(&input);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    enum { MOST_LEFT_OPEN = 8 };
    const arena lasting = forever;
    const int first_free = dup(home);
    close(first_free);
    forever = (arena){0};
    if (fchdir(scratch) != 0) abort();
    if (setjmp(refusal) == 0) split_and_run((const char *)data, size);
    for (; debts; debts = debts->earlier) debts->release(debts->what);
    for (int i = 0; i < MOST_LEFT_OPEN; i++) close(first_free + i);
    if (fchdir(home) != 0) abort();
    arena_free(&values);
    arena_free(&forever);
    forever = lasting;
    if (allowance > 0 && (double)clock() / CLOCKS_PER_SEC > allowance) raise(SIGUSR1);
    return 0;
}
