/* Splits a stream into rows of cells with libcsv, leaving out blank rows and comments. */
#ifndef VECTORS_CSV_ROWS_H
#define VECTORS_CSV_ROWS_H

#include <csv.h>

#include "vectors/stream.h"

enum { CSV_MAX_CELLS = 1024 };

typedef struct {
    struct csv_parser parser;
    buffer text;                 /* the cells, each followed by a NUL */
    size_t end[CSV_MAX_CELLS];   /* of each in `text`, after its NUL */
    size_t count;                /* may exceed CSV_MAX_CELLS */
    bool complete, unterminated; /* the latter: the file ended without a line break */
} csv_row;

void csv_row_init(csv_row *row, char separator);
void csv_row_free(csv_row *row);

/* Moves past blank lines, lines of separators and comments. Sets *more unless the file ends.
 * `starts_with_text` says that the first column is not a number. */
bool csv_skip_blanks(stream *s, bool starts_with_text, bool *more, problem *why);
/* Moves past the rest of the line. */
bool csv_skip_line(stream *s, problem *why);
/* Reads the row that starts here. A row whose quotes are wrong is left not `complete`. */
bool csv_read_row(csv_row *row, stream *s, problem *why);

static inline const char *csv_cell(const csv_row *row, size_t index, size_t *length)
{
    const size_t start = index ? row->end[index - 1] : 0;
    *length = row->end[index] - start - 1;
    return row->text.data + start;
}

/* Whether a line that starts with `word` is a remark. */
bool csv_is_comment(const char *word, bool starts_with_text);

#endif
