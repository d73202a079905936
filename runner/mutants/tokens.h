/* C source as tokens, without its comments, and with a rough idea of where each stands. */
#ifndef RUNNER_MUTANTS_TOKENS_H
#define RUNNER_MUTANTS_TOKENS_H

#include "vectors/base.h"

typedef enum { NAME, NUMBER, MARK, QUOTED } token_kind;

typedef struct {
    const char *text; /* in the source, and not ended by a NUL */
    size_t length;
    token_kind kind;
    unsigned line;
    bool in_directive, in_function;
    bool in_declaration;  /* between the braces of an enum, struct or union */
    unsigned parentheses; /* open before it */
} token;

/* An empty token comes before the first, and two after the last. Of the preprocessor's directives,
 * only the bodies of macros are kept. */
typedef struct {
    token *first, *end;
} token_list;

token_list tokens_of(const char *source, arena *memory);

/* Whether it is one of these words, which are separated by spaces. */
bool token_in(const token *t, const char *words);

#endif
