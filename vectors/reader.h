/* Reads the cases of a vector file, whose format is recognised by its content. A file can be read
 * in parts by several readers at once. */
#ifndef VECTORS_READER_H
#define VECTORS_READER_H

#include "vectors/case.h"
#include "vectors/stream.h"

#define READER_END UINT64_MAX

typedef struct {
    bool hex;               /* bare numbers in a CSV file are hexadecimal */
    bool inputs_only;       /* a case need not have an expected answer */
    const char *const *map; /* THEIRS=OURS for columns of a CSV file; a NULL ends them */
} read_options;

typedef struct vector_format vector_format;

typedef struct {
    stream stream;
    const layout *unit;
    read_options options;
    const vector_format *format;
    void *state;    /* the format's */
    uint64_t first; /* where the first case starts */
    uint64_t next;  /* where the next one starts, or READER_END */
    buffer notice;  /* something that the user should be told once */
    /* After a failure to open: how far the file went along with the unit, to pick the most
     * telling message when it suits none. */
    unsigned likeness;
} reader;

/* Each format leaves the stream at the start of a case, with r->next set, after every call. */
struct vector_format {
    bool (*recognise)(const reader *r);
    bool (*open)(reader *r, problem *why);
    /* Moves to what looks like the first case that starts at or after `offset`. */
    bool (*guess)(reader *r, uint64_t offset, problem *why);
    bool (*read)(reader *r, test_case *c, arena *memory, problem *why);
    void (*close)(reader *r);
    bool is_text;
    const char *ending; /* of the names of such files in a folder, such as ".json" */
    const char *grade;  /* the evidence grade of all such files, or NULL if it is unstated */
};

/* Those of vectors/formats/, where NAME.def says FORMAT(variable); then JSON and CSV. The first
 * to recognise a file reads it. A NULL ends them. */
extern const vector_format *const vector_formats[];
extern const vector_format json_format, csv_format;

/* Fails if the file is empty or not of this unit. Close the reader either way. */
bool reader_open(reader *r, const vector_file *file, const layout *unit,
                 const read_options *options, problem *why);
void reader_close(reader *r);

/* Moves to `offset`, which some reader of this file has had as `next`. */
bool reader_resume(reader *r, uint64_t offset, problem *why);
/* Moves to the first case at or after `offset`, by a guess that only the reader of the part before
 * can confirm: its `next` must come to the same place. */
bool reader_guess(reader *r, uint64_t offset, problem *why);

/* Reads the case at r->next, which must not be READER_END. */
static inline bool reader_read(reader *r, test_case *c, arena *memory, problem *why)
{
    return r->format->read(r, c, memory, why);
}

/* Puts "FILE:LINE:COLUMN: " before the message, and returns false. */
bool reader_fail_at(const reader *r, uint64_t offset, bool with_column, problem *why);

#endif
