#include "runner/mutants/changes.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdlib.h>
#define XXH_INLINE_ALL
#include <xxhash.h>

#include "runner/mutants/tokens.h"

typedef struct {
    const char *path, *source;
    token_list tokens;
    buffer *changes;
    arena *memory;
    uint64_t line_hash;
    const token *line_start;
} finder;

static void add(finder *f, const token *first, const token *last, const char *replacement)
{
    const uint64_t place = f->line_hash + 256 * (uint64_t)(first - f->line_start) + (last > first);
    const mutation c = {f->path,
                        f->source,
                        (size_t)(first->text - f->source),
                        (size_t)(last->text - first->text) + last->length,
                        replacement,
                        first->line,
                        .id = (uint32_t)XXH64(replacement, strlen(replacement), place)};
    buffer_add(f->changes, &c, sizeof c);
}

static void change_operator(finder *f, const token *t)
{
    static const char *const binary[][3] = {
        {"+", "-"},        {"-", "+"},        {"*", "+"},       {"/", "*"},      {"%", "/"},
        {"<<", ">>"},      {">>", "<<"},      {"&", "|"},       {"|", "&", "^"}, {"^", "|", "&"},
        {"&&", "||"},      {"||", "&&"},      {"==", "!="},     {"!=", "=="},    {"<", "<=", ">="},
        {">", ">=", "<="}, {"<=", "<", ">"},  {">=", ">", "<"}, {"+=", "-="},    {"-=", "+="},
        {"*=", "+="},      {"|=", "=", "^="}, {"&=", "="},      {"^=", "|="},    {"<<=", ">>="},
        {">>=", "<<="}};
    /* The project's format puts spaces round binary operators, and round no others. */
    const bool is_spaced = t > f->tokens.first && isspace((unsigned char)t->text[-1]) &&
                           isspace((unsigned char)t->text[t->length]);
    for (size_t i = 0; is_spaced && i < COUNT_OF(binary); i++) {
        if (!token_in(t, binary[i][0])) continue;
        for (int k = 1; k < 3 && binary[i][k]; k++) add(f, t, t, binary[i][k]);
    }
    if (!is_spaced && token_in(t, "! ~ -")) add(f, t, t, "");
    if (token_in(t, "++ --")) add(f, t, t, *t->text == '+' ? "--" : "++");
}

/* A decimal number moves by one each way. A hexadecimal one has its top or bottom bit inverted. */
static void change_number(finder *f, const token *t)
{
    char *end;
    const uint64_t value = strtoull(t->text, &end, 0);
    const int suffix = (int)(t->text + t->length - end);
    const bool sizes_an_array = token_in(t - 1, "[") && t[-2].kind == NAME && t[-3].kind == NAME &&
                                !token_in(t - 3, "return else");
    if (sizes_an_array) return;
    if (memchr(t->text, '.', t->length)) {
        add(f, t, t, arena_printf(f->memory, "(%.*s + 1)", (int)t->length, t->text));
    } else if (t->length > 2 && t->text[1] == 'x') {
        const uint64_t top = UINT64_C(1) << (63 - __builtin_clzll(value | 1));
        add(f, t, t, arena_printf(f->memory, "0x%" PRIX64 "%.*s", value ^ 1, suffix, end));
        if (top > 1)
            add(f, t, t, arena_printf(f->memory, "0x%" PRIX64 "%.*s", value ^ top, suffix, end));
    } else {
        add(f, t, t, arena_printf(f->memory, "%" PRIu64 "%.*s", value + 1, suffix, end));
        if (value) add(f, t, t, arena_printf(f->memory, "%" PRIu64 "%.*s", value - 1, suffix, end));
    }
}

static bool is_named_constant(const token *t)
{
    for (size_t i = 0; i < t->length; i++) {
        if (islower((unsigned char)t->text[i])) return false;
    }
    return t->kind == NAME && t->length > 1 && token_in(t + 1, ", ) } |");
}

/* In a table, a named constant becomes the nearest earlier one that stands in a like place. */
static void change_name(finder *f, const token *t)
{
    if (token_in(t, "true false")) add(f, t, t, *t->text == 't' ? "false" : "true");
    if ((t->in_function && !t->in_directive) || t->in_declaration || !is_named_constant(t)) return;
    for (const token *other = t - 1; other > f->tokens.first && other->line + 4 > t->line;
         other--) {
        const char *name = arena_string(f->memory, other->text, other->length);
        if (other->line < t->line && is_named_constant(other) && !token_in(t, name) &&
            *other[-1].text == *t[-1].text && *other[1].text == *t[1].text) {
            add(f, t, t, name);
            return;
        }
    }
}

/* Returns the token that closes the brackets which `t` opens, or else `t`. */
static const token *closing(const token *t)
{
    for (int depth = 0; t->length; t++) {
        depth += token_in(t, "( [ {") - token_in(t, ") ] }");
        if (depth <= 0) break;
    }
    return t;
}

static bool follows_condition(const token *t)
{
    const token *open = t - 1;
    if (!token_in(open, ")")) return false;
    while (open->length && open->parentheses != t->parentheses) open--;
    return open->length && token_in(open - 1, "if for while");
}

static bool follows_label(const token *t)
{
    const token *start = t - 1;
    if (!token_in(start, ":")) return false;
    while (start->length && !token_in(start, "case default ? ;")) start--;
    return token_in(start, "case default");
}

static void drop_statement(finder *f, const token *t)
{
    if (!t->in_function || t->in_directive || t->in_declaration || t->parentheses) return;
    if (!token_in(t - 1, "; { } else") && !follows_condition(t) && !follows_label(t)) return;
    if (t->kind != NAME && !token_in(t, "* ( ++ --")) return;
    if (token_in(t, "if else for while do switch case default enum struct union")) return;
    const bool declares = t->kind == NAME && (t[1].kind == NAME || token_in(t + 1, "*"));
    const bool is_last = token_in(t - 1, "; { }");
    if (token_in(t, "return") ? is_last : declares) return;
    const token *end = t;
    while (end->length && !token_in(end, "; } )")) end = closing(end) + 1;
    if (token_in(end, ";")) add(f, t, end, ";");
}

/* Hashes the tokens of the line that starts at `t`, and how many lines before it have the same. */
static void start_line(finder *f, const token *t, buffer *earlier)
{
    uint64_t hash = XXH64(f->path, strlen(f->path), 0), twins = 0;
    f->line_start = t;
    for (; t->line == f->line_start->line; t++) hash = XXH64(t->text, t->length, hash);
    for (size_t at = 0; at < earlier->length; at += sizeof hash)
        twins += memcmp(earlier->data + at, &hash, sizeof hash) == 0;
    buffer_add(earlier, &hash, sizeof hash);
    f->line_hash = hash + (twins << 32);
}

static void count_siblings(mutation *first, const mutation *end)
{
    for (mutation *c = first; c < end; c++) {
        for (const mutation *other = first; other < end; other++)
            c->siblings += other->line == c->line;
    }
}

void changes_find(const char *path, const char *source, buffer *changes, arena *memory)
{
    finder f = {path, source, tokens_of(source, memory), changes, memory};
    const size_t before = changes->length;
    const token *skipped = NULL;
    buffer lines = {0};
    for (const token *t = f.tokens.first; t < f.tokens.end; t++) {
        if (t->line != t[-1].line) start_line(&f, t, &lines);
        /* These only note which rules were used, or make no code. */
        if (token_in(t, "rule_use rule_use_if _Static_assert")) skipped = closing(t + 1);
        if (token_in(t, "rule_set") && token_in(t + 2, "=")) skipped = closing(t + 3);
        if (skipped && t <= skipped) continue;
        drop_statement(&f, t);
        if (t->kind == MARK) change_operator(&f, t);
        if (t->kind == NUMBER) change_number(&f, t);
        if (t->kind == NAME) change_name(&f, t);
    }
    buffer_free(&lines);
    count_siblings((mutation *)(void *)(buffer_text(changes) + before),
                   (mutation *)(void *)(changes->data + changes->length));
}

void change_apply(const mutation *c, buffer *text)
{
    buffer_add(text, c->source, c->at);
    buffer_printf(text, "%s%s", c->replacement, c->source + c->at + c->length);
}

/* Appends text with each run of white space as one space. */
static void add_squeezed(buffer *text, const char *from, size_t length)
{
    for (size_t i = 0; i < length; i++) {
        const bool is_space = isspace((unsigned char)from[i]);
        if (!is_space || !i || !isspace((unsigned char)from[i - 1]))
            buffer_add(text, is_space ? " " : from + i, 1);
    }
}

void change_describe(const mutation *c, buffer *text)
{
    enum { CONTEXT = 30 };
    const char *at = c->source + c->at, *start = at, *after = at + c->length;
    while (start > c->source && start[-1] != '\n' && at - start < CONTEXT) start--;
    start += strspn(start, " ");
    add_squeezed(text, start, (size_t)(at - start));
    buffer_puts(text, "[");
    add_squeezed(text, at, MIN(c->length, 2 * (size_t)CONTEXT));
    buffer_printf(text, " => %s]", c->replacement);
    add_squeezed(text, after, MIN(strcspn(after, "\n"), CONTEXT));
}
