/* assay vectors */
#include "runner/commands/commands.h"
#include "runner/download/download.h"
#include "runner/stop.h"

static void list_set(const public_set *s)
{
    printf("%s\n  %s\n", s->name, s->about);
    printf("  unit     %s\n  grade    %s\n  licence  %s\n  size     %s\n  origin   %s\n", s->unit,
           s->grade, s->licence, s->size, s->origin);
    if (s->commit) printf("  commit   %s\n", s->commit);
    if (s->sha256) printf("  sha256   %s\n", s->sha256);
    if (is_downloaded(s)) printf("  cached   %s\n", download_folder(s));
    putchar('\n');
}

static void add_word(buffer *line, const char *before, const char *word)
{
    buffer_puts(line, before);
    buffer_shell_word(line, word);
}

/* One `assay run` takes all of a set's vectors, and one `assay trace` a recording. */
static void print_commands(const public_set *s)
{
    buffer text = {0};
    for (const char **path = s->paths; *path; path++) {
        if (s->are_recordings || path == s->paths)
            add_word(&text, s->are_recordings ? "assay trace " : "assay run ", s->unit);
        add_word(&text, s->are_recordings ? " " : " --vectors ",
                 arena_printf(&forever, "%s/%s", download_folder(s), *path));
        if (!s->are_recordings && path[1]) continue;
        if (s->profile) add_word(&text, " --profile ", s->profile);
        buffer_puts(&text, "\n");
    }
    fputs(buffer_text(&text), stdout);
    buffer_free(&text);
}

int command_vectors(const options *o)
{
    catalogue all;
    problem why;
    if (o->operand_count && (o->operand_count != 2 || strcmp(*o->operands, "get") != 0))
        die("usage: assay vectors, or assay vectors get NAME");
    if (!catalogue_load(&all, o->catalogue, &forever, &why)) die("%s", why.text);
    for (const public_set *s = all.sets; s < all.sets + all.count; s++) {
        if (!o->operand_count) list_set(s);
        if (!o->operand_count || strcmp(s->name, o->operands[1]) != 0) continue;
        download(s);
        notice("%s is ready. To check your core with it, add --subject to:", s->name);
        print_commands(s);
        return 0;
    }
    if (o->operand_count) die("there is no set \"%s\"; `assay vectors` lists them", o->operands[1]);
    puts("`assay vectors get NAME` downloads one.");
    return 0;
}
