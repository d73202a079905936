#include "vectors/csv_rows.h"

#include <ctype.h>

#include "vectors/case.h"

void csv_row_init(csv_row *row, char separator)
{
    row->text = (buffer){0};
    csv_init(&row->parser, CSV_STRICT | CSV_STRICT_FINI);
    csv_set_delim(&row->parser, (unsigned char)separator);
}

void csv_row_free(csv_row *row)
{
    csv_free(&row->parser);
    buffer_free(&row->text);
}

/* Brings a whole line into the window, and gives its length without the line break. */
static bool whole_line(stream *s, size_t *length, problem *why)
{
    for (;;) {
        const char *line = stream_here(s);
        *length = strcspn(line, "\r\n");
        while (*length < stream_left(s) && !line[*length]) {
            *length += 1 + strcspn(line + *length + 1, "\r\n");
        }
        if (*length < stream_left(s) || s->ended) return true;
        if (!stream_refill(s, why)) return false;
    }
}

bool csv_skip_line(stream *s, problem *why)
{
    size_t length;
    if (!whole_line(s, &length, why)) return false;
    s->at += MIN(length + 1, stream_left(s));
    return true;
}

/* A spreadsheet writes #REF!, #N/A and #### in place of a cell, and a name may be "#12". */
bool csv_is_comment(const char *word, bool starts_with_text)
{
    if (*word != '#') return strncmp(word, "//", 2) == 0;
    const size_t capitals = strspn(word + 1, "ABCDEFGHIJKLMNOPQRSTUVWXYZ/0"),
                 hashes = strspn(word, "#");
    const bool is_error = capitals > 2 && (strncmp(word, "#N/A", 4) == 0 ||
                                           word[1 + capitals] == '!' || word[1 + capitals] == '?');
    const bool is_overflow = hashes > 2 && word[hashes] && strchr(",;\t|", word[hashes]) &&
                             isalnum((unsigned char)word[hashes + 1]);
    return !is_error && !is_overflow && !(starts_with_text && isalnum((unsigned char)word[1]));
}

bool csv_skip_blanks(stream *s, bool starts_with_text, bool *more, problem *why)
{
    for (;;) {
        const char first = *stream_here(s);
        size_t length;
        *more = true;
        if (first >= '0' && first <= '9') return true;
        if (!whole_line(s, &length, why)) return false;
        *more = stream_left(s) != 0;
        if (!*more) return true;
        const char *line = stream_here(s), *word = line + strspn(line, " \t\"");
        if (!csv_is_comment(word, starts_with_text) && strspn(line, " \t,;|\"\x1A") < length)
            return true;
        s->at += MIN(length + 1, stream_left(s));
    }
}

static void add_cell(void *text, size_t length, void *context)
{
    csv_row *row = context;
    const char *start = text;
    for (; length && *start == ' '; length--) start++; /* libcsv trims only outside quotes */
    while (length && start[length - 1] == ' ') length--;
    if (row->count++ >= CSV_MAX_CELLS) return;
    buffer_add(&row->text, start, length);
    row->text.data[row->text.length++] = 0;
    row->end[row->count - 1] = row->text.length;
}

static void end_row(int mark, void *context)
{
    (void)mark;
    ((csv_row *)context)->complete = true;
}

bool csv_read_row(csv_row *row, stream *s, problem *why)
{
    const uint64_t start = stream_offset(s);
    row->count = row->text.length = 0;
    row->complete = false;
    while (!row->complete && stream_offset(s) - start <= MAX_CASE_BYTES) {
        size_t length;
        if (!whole_line(s, &length, why)) return false;
        row->unterminated = length == stream_left(s);
        length += !row->unterminated;
        const size_t parsed =
            csv_parse(&row->parser, stream_here(s), length, add_cell, end_row, row);
        s->at += length;
        if (parsed < length) break;
        if (!row->unterminated) continue;
        csv_fini(&row->parser, add_cell, end_row, row);
        break;
    }
    if (!row->complete) { /* the parser stays in the broken row unless it starts afresh */
        const char separator = (char)csv_get_delim(&row->parser);
        csv_row_free(row);
        csv_row_init(row, separator);
    }
    return true;
}
