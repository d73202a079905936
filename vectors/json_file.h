/* For formats that are one JSON array too, but whose cases have a shape of their own. */
#ifndef VECTORS_JSON_FILE_H
#define VECTORS_JSON_FILE_H

#include "vectors/json_case.h"
#include "vectors/reader.h"

typedef const char *json_case_reader(json_scan *s, const char *p, const json_keys *keys,
                                     test_case *c);

/* A format's `open`. After it, json_format's `guess` and `read` serve. */
bool json_open_cases(reader *r, json_case_reader *read, problem *why);

#endif
