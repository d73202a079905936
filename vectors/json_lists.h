/* Reads the JSON form of each kind of list. */
#ifndef VECTORS_JSON_LISTS_H
#define VECTORS_JSON_LISTS_H

#include "vectors/case.h"
#include "vectors/json_scan.h"

/* With `any_width`, addresses and values may exceed the unit's widths: a subject's wrong answer
 * is a mismatch, not a bad file. */
const char *json_list(json_scan *s, const char *p, const outline *unit, list_kind kind,
                      bool any_width, list *read);

/* Reads a device's steps into c->in, and their expected values into c->want. */
const char *json_steps(json_scan *s, const char *p, const outline *unit, test_case *c);

#endif
