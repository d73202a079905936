/* A batch in the form that the plug-in ABI and the binary pipe share. */
#ifndef RUNNER_SUBJECTS_COLUMNS_H
#define RUNNER_SUBJECTS_COLUMNS_H

#include <assay/serve.h>

#include "runner/subjects/question.h"

/* Zero is an empty one. */
typedef struct {
    assay_host host;
    void *column[2 * MAX_FIELDS];
    buffer numbers, lists;
} columns;

static inline size_t column_size(const slot *field) { return field->bits > 32 ? 8 : 4; }

static inline uint64_t column_get(const void *column, const slot *field, size_t row)
{
    if (field->bits > 32) return ((const uint64_t *)column)[row];
    if (field->is_signed) return (uint64_t)((const int32_t *)column)[row];
    return ((const uint32_t *)column)[row];
}

static inline void column_set(void *column, const slot *field, size_t row, uint64_t value)
{
    if (field->bits > 32) ((uint64_t *)column)[row] = value;
    if (field->bits <= 32) ((uint32_t *)column)[row] = (uint32_t)value;
}

/* Makes room for `count` cases, with the outputs zeroed. */
void columns_begin(columns *c, const asking *a, size_t count);
void columns_fill(columns *c, const asking *a, const question *questions, size_t count);
/* Hands out the answers. Dies if the subject broke the ABI. */
void columns_answer(const columns *c, const subject *from, const asking *a,
                    const question *questions, size_t count);
void columns_free(columns *c);

#endif
