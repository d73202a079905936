/* Writes cases of a record unit as CSV. No cell ever needs quotes. */
#ifndef VECTORS_CSV_WRITE_H
#define VECTORS_CSV_WRITE_H

#include "vectors/case.h"

/* The columns that a file needs beyond the unit's fields. */
typedef struct {
    bool mask[MAX_FIELDS];
    bool doubt;
} csv_extras;

void csv_note_case(csv_extras *extras, const layout *unit, const test_case *c);
void csv_write_header(buffer *out, const layout *unit, const csv_extras *extras);
/* `doubt` names the rule in doubt, for a case that is doubted. */
void csv_write_case(buffer *out, const layout *unit, const csv_extras *extras, const test_case *c,
                    const char *doubt);

#endif
