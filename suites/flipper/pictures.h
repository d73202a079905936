/* Makes a table of directed cases, PICTURE_TABLE, from the file that PICTURE_LIST names. Each of
 * its entries is PICTURE(name, caption, the members of a `recipe`). The includer defines that type,
 * and build(side *in, const recipe *r, arena *memory). */

#define PICTURE_JOIN(stem, line) stem##line
#define PICTURE_AT(line) PICTURE_JOIN(picture_, line)

#define PICTURE(title, words, ...)                                                      \
    static const char *PICTURE_AT(__LINE__)(side * in, unsigned variant, arena *memory) \
    {                                                                                   \
        static const recipe r = {__VA_ARGS__};                                          \
        (void)variant;                                                                  \
        build(in, &r, memory);                                                          \
        return NULL;                                                                    \
    }
#include PICTURE_LIST
#undef PICTURE

#define PICTURE(title, words, ...) \
    {.name = (title), .build = PICTURE_AT(__LINE__), .caption = (words)},
const directed PICTURE_TABLE[] = {
#include PICTURE_LIST /* NOLINT(readability-duplicate-include) */
    {NULL}};
