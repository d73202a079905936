#include "runner/fuzz/read_cases.h"

#include "runner/stop.h"

enum { MOST_CASES = 24 };

/* What assay writes of a case, it must read back as the same case. */
static void check_round_trip(const unit *u, const test_case *c)
{
    buffer text = {0};
    json_scan scan = {.memory = &forever};
    test_case again;
    json_write_case(&text, &u->layout, c, "");
    char *padded =
        memcpy(arena_zeroed(&forever, text.length + JSON_PADDING), text.data, text.length);
    buffer_free(&text);
    if (!json_read_case(&scan, padded, &u->keys, &again))
        fuzz_found("%s, in what assay wrote: %s", scan.why.text, padded);
    if (case_id(&u->layout, &c->in, &forever) != case_id(&u->layout, &again.in, &forever))
        fuzz_found("a case changed on being written: %s", padded);
}

/* A worker starts in mid-file by a guess, which may be wrong but must do no harm. */
static void read_from_a_guess(reader *r, uint64_t offset)
{
    test_case c;
    problem why;
    if (reader_guess(r, offset, &why) && r->next != READER_END) reader_read(r, &c, &forever, &why);
}

void read_cases(const fuzz_input *input, const unit *u, const char *path)
{
    static const char *const map[] = {"theirs=out", NULL};
    const vector_file file = {fuzz_save(path, input->bytes, input->size)};
    const read_options options = {fuzz_has(input, "hex"), fuzz_has(input, "inputs"), map};
    trial_run *t = trial_begin(trial_buggy_subject(u, input->size), unit_name(u));
    reader r;
    problem why = {0};
    const bool opened = reader_open(&r, &file, &u->layout, &options, &why);
    bool read = opened;
    for (size_t count = 0; read && r.next != READER_END && count < MOST_CASES; count++) {
        const uint64_t place = r.next;
        test_case one;
        if (!(read = reader_read(&r, &one, &forever, &why))) break;
        if (r.next <= place) fuzz_found("the reader went no further");
        if (u->suite->complete) u->suite->complete(&one, &forever);
        check_round_trip(u, &one);
        trial_case(t, &one);
    }
    if (!read && strncmp(why.text, path, strlen(path)) != 0)
        fuzz_found("a message without its place: %s", why.text);
    if (opened) read_from_a_guess(&r, input->size / 2 + 1);
    reader_close(&r);
    if (!read) fuzz_refuse(why.text);
    if (fuzz_has(input, "reports")) trial_report(t);
}
