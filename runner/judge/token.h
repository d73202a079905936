/* A case outside a vector file: inside other JSON, or as the token of --case. */
#ifndef RUNNER_JUDGE_TOKEN_H
#define RUNNER_JUDGE_TOKEN_H

#include <jansson.h>

#include "runner/judge/job.h"

/* The item as a vector, with its expected answer. `standalone` adds the version and the unit. */
void item_write(const job *j, const item *it, bool standalone, buffer *out, arena *memory);
/* The item as a vector, and the subject's answer to it. */
json_t *item_to_json(const job *j, const item *it, arena *memory);
json_t *answer_to_json(const job *j, const item *it, const uint64_t *bits);

bool case_from_json(const unit *u, const json_t *vector, test_case *c, arena *memory, problem *why);
/* Reads what answer_to_json wrote into c->want and c->mask. */
bool answer_from_json(const unit *u, const json_t *reply, test_case *c, arena *memory,
                      problem *why);

/* Bytes deflated, in base 64. The first returns a string to free; the second false if damaged. */
char *squeeze(const void *bytes, size_t size);
bool unsqueeze(const char *text, size_t most, buffer *out);

void token_write(const job *j, const item *it, buffer *out, arena *memory);
/* Returns the vector in a token, which names its "unit" and perhaps a "profile". Dies if bad. */
json_t *token_read(const char *token);

#endif
