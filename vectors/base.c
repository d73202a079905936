#include "vectors/base.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

void (*out_of_memory_hook)(void);

void *allocated(void *block)
{
    if (block) return block;
    if (out_of_memory_hook) out_of_memory_hook();
    fputs("assay: out of memory; free some, or lower --jobs\n", stderr);
    exit(2);
}

void *resize(void *block, size_t size) { return allocated(realloc(block, size ? size : 1)); }

void *zeroed(size_t count, size_t size) { return allocated(calloc(count ? count : 1, size)); }

bool refuse(problem *why, const char *format, ...)
{
    problem made; /* the arguments may point into `why` */
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(made.text, sizeof made.text, format, arguments);
    va_end(arguments);
    *why = made;
    return false;
}

void buffer_grow(buffer *b, size_t more)
{
    b->room = MAX(b->length + more + 64, b->room + b->room / 2);
    b->data = resize(b->data, b->room);
}

__attribute__((format(printf, 2, 0))) static void add_formatted(buffer *b, const char *format,
                                                                va_list arguments)
{
    va_list again;
    va_copy(again, arguments);
    const size_t length = (size_t)vsnprintf(NULL, 0, format, arguments);
    vsnprintf(buffer_reserve(b, length), length + 1, format, again);
    va_end(again);
    b->length += length;
}

void buffer_printf(buffer *b, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    add_formatted(b, format, arguments);
    va_end(arguments);
}

void buffer_shell_word(buffer *b, const char *word)
{
    static const char plain[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-./:,+=@";
    const char *quote = *word && !word[strspn(word, plain)] ? "" : "'";
    buffer_puts(b, quote);
    for (; *word; word++) buffer_add(b, *word == '\'' ? "'\\''" : word, *word == '\'' ? 4 : 1);
    buffer_puts(b, quote);
}

void buffer_free(buffer *b)
{
    free(b->data);
    *b = (buffer){0};
}

struct arena_block {
    arena_block *older;
    size_t size;
    char bytes[];
};

size_t arena_used(const arena *a) { return a->blocks ? a->retired + a->blocks->size - a->left : 0; }

void arena_grow(arena *a, size_t size)
{
    const size_t used = arena_used(a);
    const size_t room = size + MIN(used, (size_t)1 << 20) + 4096;
    arena_block *block = resize(NULL, sizeof *block + room);
    block->older = a->blocks;
    block->size = room;
    *a = (arena){.blocks = block, .next = block->bytes, .left = room, .retired = used};
}

void arena_free(arena *a)
{
    while (a->blocks) {
        arena_block *older = a->blocks->older;
        free(a->blocks);
        a->blocks = older;
    }
    *a = (arena){0};
}

void arena_clear(arena *a)
{
    if (ARENA_GAP != 0) arena_free(a); /* so that the sanitizer sees any later use */
    if (!a->blocks) return;
    if (a->blocks->older) { /* next time, one block will do */
        const size_t used = arena_used(a);
        arena_free(a);
        arena_grow(a, used + used / 8);
    }
    a->next = a->blocks->bytes;
    a->left = a->blocks->size;
}

char *arena_string(arena *a, const char *text, size_t length)
{
    char *copy = arena_take(a, length + 1);
    if (length) memcpy(copy, text, length);
    copy[length] = 0;
    return copy;
}

char *arena_printf(arena *a, const char *format, ...)
{
    buffer text = {0};
    va_list arguments;
    va_start(arguments, format);
    add_formatted(&text, format, arguments);
    va_end(arguments);
    char *copy = arena_string(a, buffer_text(&text), text.length);
    buffer_free(&text);
    return copy;
}
