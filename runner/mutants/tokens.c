#include "runner/mutants/tokens.h"

#include <ctype.h>

bool token_in(const token *t, const char *words)
{
    for (; *words; words += strspn(words, " ")) {
        const size_t length = strcspn(words, " ");
        if (length == t->length && strncmp(words, t->text, length) == 0) return true;
        words += length;
    }
    return false;
}

static bool is_word(char c) { return isalnum((unsigned char)c) || c == '_'; }

static token token_at(const char *at)
{
    token t = {at, 1, MARK};
    if (isdigit((unsigned char)*at)) {
        t.kind = NUMBER;
        while (is_word(at[t.length]) || at[t.length] == '.') t.length++;
    } else if (is_word(*at)) {
        t.kind = NAME;
        while (is_word(at[t.length])) t.length++;
    } else if (*at == '"' || *at == '\'') {
        t.kind = QUOTED;
        while (at[t.length] && at[t.length] != *at) t.length += at[t.length] == '\\' ? 2 : 1;
        t.length += at[t.length] != 0;
    } else {
        t.length = 3;
        while (t.length > 1 &&
               !token_in(&t,
                         "<<= >>= ... << >> <= >= == != && || ++ -- -> += -= *= /= %= &= |= ^= ##"))
            t.length--;
    }
    return t;
}

/* Returns where the kept part of a directive starts. */
static const char *directive_body(const char *at)
{
    if (strncmp(at, "#define ", 8) != 0) return at + strcspn(at, "\n");
    at += 8 + token_at(at + 8).length;
    return *at == '(' ? at + strcspn(at, ")") + 1 : at;
}

/* A function's body is the one brace that the project's format puts at the start of a line, or
 * else one that follows a parenthesis and a space. */
static void place_tokens(token_list tokens)
{
    unsigned braces = 0, parentheses = 0, declared_at = 0;
    bool in_function = false;
    for (token *t = tokens.first; t < tokens.end; t++) {
        t->in_function = in_function || t->in_directive;
        t->in_declaration = declared_at;
        t->parentheses = parentheses;
        parentheses += token_in(t, "(");
        parentheses -= parentheses && token_in(t, ")");
        if (t->in_directive) continue;
        if (token_in(t, "{")) {
            in_function |= !braces && token_in(t - 1, ")") && isspace((unsigned char)t->text[-1]);
            braces++;
            if (!declared_at && token_in(t - 1, "enum struct union")) declared_at = braces;
        } else if (braces && token_in(t, "}")) {
            if (declared_at == braces) declared_at = 0;
            in_function &= --braces > 0;
        }
    }
}

token_list tokens_of(const char *source, arena *memory)
{
    token *room = arena_zeroed(memory, (strlen(source) + 3) * sizeof *room);
    token_list tokens = {room + 1, room + 1};
    unsigned line = 1;
    bool in_directive = false;
    for (const char *at = source, *next; *at; at = next) {
        if (strncmp(at, "/*", 2) == 0) {
            next = strstr(at + 2, "*/");
            next = next ? next + 2 : at + strlen(at);
        } else if (*at == '#' && (at == source || at[-1] == '\n') && !in_directive) {
            in_directive = true;
            next = directive_body(at);
        } else if (isspace((unsigned char)*at) || *at == '\\') {
            in_directive &= *at != '\n' || at[-1] == '\\';
            next = at + 1;
        } else {
            token *t = tokens.end++;
            *t = token_at(at);
            t->line = line;
            t->in_directive = in_directive;
            next = at + t->length;
        }
        for (; at < next; at++) line += *at == '\n';
    }
    place_tokens(tokens);
    return tokens;
}
