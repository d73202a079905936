/* Runs assay from a test program. <assay/cmocka.h> and <assay/greatest.h> build on this.
 *
 * The program `assay` must be on the PATH, or be named by the environment variable ASSAY.
 * `arguments` are those of `assay run`, as the shell takes them: "mos6502 --known known.json". */
#ifndef ASSAY_TESTING_H
#define ASSAY_TESTING_H

#include "adapter.h"

#ifdef __cplusplus
extern "C" {
#endif
extern const char *assay_test_program;
#ifdef __cplusplus
}
#endif

/* Makes the test program itself a subject. Use it once, in place of ASSAY_MAIN, and start main
 * with assay_serve_if_asked. */
#define ASSAY_TEST_ADAPTER(setup) \
    ASSAY_PLUGIN(setup)           \
    const char *assay_test_program;

/* When assay has started this program as its subject, serves it and exits. */
static inline void assay_serve_if_asked(int argc, char **argv)
{
    if (argc == 2 && strcmp(argv[1], "--assay-serve") == 0) exit(assay_serve(assay_entry));
    assay_test_program = argv[0];
}

static inline void assay_append_quoted(assay_text *text, const char *word)
{
    assay_append(text, "'");
    for (; *word; word++) {
        assay_append_bytes(text, *word == '\'' ? "'\\''" : word, *word == '\'' ? 4 : 1);
    }
    assay_append(text, "'");
}

/* Returns whether the run conforms. `program`, unless NULL, is the subject. */
static inline int assay_run_conforms(const char *arguments, const char *program)
{
    const char *named = getenv("ASSAY");
    assay_text command = {NULL, 0}, subject = {NULL, 0};
    int status;
    assay_append_quoted(&command, named && *named ? named : "assay");
    assay_append(&command, " run ");
    if (program) {
        assay_append(&subject, "exec:");
        assay_append_quoted(&subject, program);
        assay_append(&subject, " --assay-serve");
        assay_append(&command, "--subject ");
        assay_append_quoted(&command, subject.data);
        assay_append(&command, " ");
    }
    assay_append(&command, arguments);
    fflush(NULL);
    status = system(command.data);
    free(subject.data);
    free(command.data);
    return status == 0;
}

static inline int assay_adapter_conforms(const char *arguments)
{
    if (assay_test_program) return assay_run_conforms(arguments, assay_test_program);
    fputs("assay: start main with assay_serve_if_asked(argc, argv)\n", stderr);
    return 0;
}

#endif
