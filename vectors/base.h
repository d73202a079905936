/* Memory, byte buffers and error messages. Running out of memory ends the program with status 2. */
#ifndef VECTORS_BASE_H
#define VECTORS_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))
#define PRINTF_LIKE(index) __attribute__((format(printf, index, (index) + 1)))
#define LIKELY(condition) __builtin_expect(!!(condition), 1)

/* The address sanitizer sees only the edges of what malloc gives, unless it is told of others. */
#ifdef SANITIZED
#include <sanitizer/asan_interface.h>
enum { ARENA_GAP = 16 };
#define FENCE_OFF(start, size) __asan_poison_memory_region(start, size)
#define UNFENCE(start, size) __asan_unpoison_memory_region(start, size)
#else
enum { ARENA_GAP = 0 };
#define FENCE_OFF(start, size) ((void)0)
#define UNFENCE(start, size) ((void)0)
#endif

/* If set, it is called when memory runs out, and must not return. */
extern void (*out_of_memory_hook)(void);

/* Returns what an allocator gave, unless that is NULL. */
void *allocated(void *block) __attribute__((returns_nonnull));
void *resize(void *block, size_t size) __attribute__((returns_nonnull));
void *zeroed(size_t count, size_t size) __attribute__((returns_nonnull));

static inline uint64_t low_bits(unsigned bits)
{
    return bits >= 64 ? UINT64_MAX : (UINT64_C(1) << bits) - 1;
}

/* Why something could not be done: its place, cause and remedy. */
typedef struct {
    char text[1024];
} problem;

/* Writes the message and returns false. */
bool refuse(problem *why, const char *format, ...) PRINTF_LIKE(2);

/* Growing bytes. Zero is an empty one. */
typedef struct {
    char *data;
    size_t length, room;
} buffer;

void buffer_grow(buffer *b, size_t more);
void buffer_printf(buffer *b, const char *format, ...) PRINTF_LIKE(2);
/* Appends a word as the shell must be given it, in quotes if it needs them. */
void buffer_shell_word(buffer *b, const char *word);
void buffer_free(buffer *b);

/* Makes room for `more` bytes and a NUL, and returns where they go. */
static inline char *buffer_reserve(buffer *b, size_t more)
{
    if (b->room - b->length <= more) buffer_grow(b, more);
    return b->data + b->length;
}

static inline void buffer_add(buffer *b, const void *bytes, size_t length)
{
    char *at = buffer_reserve(b, length);
    if (length) memcpy(at, bytes, length);
    b->length += length;
}

static inline void buffer_puts(buffer *b, const char *text) { buffer_add(b, text, strlen(text)); }

/* The contents as a string, valid until the next change. */
static inline char *buffer_text(buffer *b)
{
    *buffer_reserve(b, 0) = 0;
    return b->data;
}

/* Memory that is given back all at once. Zero is an empty one. */
typedef struct arena_block arena_block;
typedef struct {
    arena_block *blocks;
    char *next;
    size_t left;
    size_t retired; /* bytes in blocks before the current one */
} arena;

void arena_grow(arena *a, size_t size);
size_t arena_used(const arena *a);
void arena_clear(arena *a);
void arena_free(arena *a);
char *arena_string(arena *a, const char *text, size_t length);
char *arena_printf(arena *a, const char *format, ...) PRINTF_LIKE(2);

/* Returns uninitialised memory, aligned to 8 bytes. */
static inline void *arena_take(arena *a, size_t size)
{
    const size_t spaced = (size + ARENA_GAP + 7) & ~(size_t)7;
    if (a->left <= spaced) arena_grow(a, spaced);
    char *taken = a->next;
    a->next += spaced;
    a->left -= spaced;
    FENCE_OFF(taken + size, spaced - size);
    return taken;
}

static inline void *arena_zeroed(arena *a, size_t size)
{
    return memset(arena_take(a, size), 0, size);
}

static inline void *arena_copy(arena *a, const void *bytes, size_t size)
{
    void *copy = arena_take(a, size);
    return size ? memcpy(copy, bytes, size) : copy;
}

#endif
