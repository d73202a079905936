#include "reports/document.h"

#include <assert.h>
#include <ctype.h>
#include <errno.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

enum { USUAL_LIMIT = 400, LONGEST_PATH = 4096, NOT_A_CHARACTER = 0xFFFF };

void emit_verbatim(document *d, const void *bytes, size_t size)
{
    if (size) d->size += fwrite(bytes, 1, size, d->file);
}

static void emit_own(document *d, const char *text) { emit_verbatim(d, text, strlen(text)); }

/* JSON holds only valid UTF-8, but a path may hold any bytes. */
static uint32_t read_character(const unsigned char *text, size_t *length)
{
    static const uint32_t least[] = {0, 0, 0x80, 0x800, 0x10000};
    *length = 1;
    if (*text < 0x80) return *text;
    const size_t due = *text >= 0xF0 ? 4 : *text >= 0xE0 ? 3 : 2;
    uint32_t code = *text & (0x7FU >> due);
    while (*length < due && (text[*length] & 0xC0) == 0x80)
        code = code << 6 | (text[(*length)++] & 0x3F);
    return *text >= 0xC0 && *length == due && code >= least[due] ? code : NOT_A_CHARACTER;
}

/* Controls, what XML 1.0 forbids, and the marks that break or reorder a line. */
static bool is_unprintable(uint32_t code)
{
    return code < 0x20 || (code >= 0x7F && code < 0xA0) || (code >= 0x2028 && code <= 0x202E) ||
           (code >= 0x2066 && code <= 0x2069) || code == 0xFFFE || code == NOT_A_CHARACTER;
}

static bool is_emoji(const char *name)
{
    const size_t length = strspn(name, "abcdefghijklmnopqrstuvwxyz0123456789_+-");
    return length && name[length] == ':';
}

/* GitHub finds @mentions, #1, :emoji: and addresses after it has undone escapes, so those are
 * broken by a space of no width. */
static const char *markdown_for(const unsigned char *at, bool is_first)
{
    const unsigned char before = is_first ? ' ' : at[-1];
    switch (*at) {
    case '\\': return "\\\\";
    case '`': return "\\`";
    case '*': return "\\*";
    case '[': return "\\[";
    case ']': return "\\]";
    case '|': return "\\|";
    case '~': return "\\~";
    case '$': return "\\$";
    case '@': return "@&#8203;";
    case '_': return isalnum(before) && isalnum(at[1]) ? NULL : "\\_";
    case '#': return isdigit(at[1]) ? "#&#8203;" : NULL;
    case ':': return at[1] == '/' || is_emoji((const char *)at + 1) ? ":&#8203;" : NULL;
    case '.': return tolower(before) == 'w' && at[1] ? "\\." : NULL;
    default: return NULL;
    }
}

/* Returns NULL for a character that stands for itself. */
static const char *stand_in(language in, uint32_t code, const unsigned char *at, bool is_first)
{
    if (code == '\n' || code == '\t') return in >= AS_HTML ? NULL : " ";
    if (code == '\r' && at[1] == '\n') return "";
    if (is_unprintable(code)) return "\uFFFD";
    if (in == AS_TERMINAL) return NULL;
    if (code == '<') return "&lt;";
    if (code == '>') return "&gt;";
    if (code == '&') return "&amp;";
    if (in == AS_MARKDOWN) return markdown_for(at, is_first);
    return code == '"' ? "&quot;" : NULL;
}

static void emit_escaped(document *d, const char *text, size_t limit)
{
    const unsigned char *start = (const unsigned char *)text, *pending = start, *at = start;
    for (size_t length; *at && (size_t)(at - start) < limit; at += length) {
        const char *other = stand_in(d->language, read_character(at, &length), at, at == start);
        if (!other) continue;
        emit_verbatim(d, pending, (size_t)(at - pending));
        emit_own(d, other);
        pending = at + length;
    }
    emit_verbatim(d, pending, (size_t)(at - pending));
    if (*at) emit_own(d, "…");
}

/* Takes the conversions that the reports use. `spec` follows the %, and ends at `last`. */
static void emit_conversion(document *d, const char *spec, const char *last, va_list *arguments)
{
    char text[48] = "%";
    const int precision = *spec != '.'     ? -1
                          : spec[1] == '*' ? va_arg(*arguments, int)
                                           : (int)strtol(spec + 1, NULL, 10);
    if (*last == 's') {
        const char *words = va_arg(*arguments, const char *);
        for (long pad = strtol(spec, NULL, 10) - (long)strlen(words); pad > 0; pad--)
            emit_own(d, " ");
        emit_escaped(d, words, precision < 0 ? USUAL_LIMIT : (size_t)precision);
        return;
    }
    if (*last == 'd') snprintf(text, sizeof text, "%d", va_arg(*arguments, int));
    if (*last == 'g') snprintf(text, sizeof text, "%.*g", precision, va_arg(*arguments, double));
    if (*last == 'u' && *spec == 'z')
        snprintf(text, sizeof text, "%zu", va_arg(*arguments, size_t));
    if (*last == 'u' && *spec == 'l')
        snprintf(text, sizeof text, "%llu", va_arg(*arguments, unsigned long long));
    emit_own(d, text);
}

void emit(document *d, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    for (;; format++) {
        const size_t plain = strcspn(format, d->language >= AS_HTML ? "%'" : "%");
        emit_verbatim(d, format, plain);
        format += plain;
        if (!*format) break;
        if (*format == '\'') {
            emit_own(d, "\"");
            continue;
        }
        const char *spec = format + 1;
        format = spec + strspn(spec, "0123456789.*lz");
        emit_conversion(d, spec, format, &arguments);
    }
    va_end(arguments);
}

const char *group_digits(unsigned long long number, char text[28])
{
    char *at = text + 27;
    *at = 0;
    for (unsigned digits = 0; number || !digits; digits++, number /= 10) {
        if (digits && digits % 3 == 0) *--at = ',';
        *--at = (char)('0' + number % 10);
    }
    return at;
}

static bool fail(const report_file *f)
{
    snprintf(f->in->error->text, sizeof f->in->error->text, "%.300s/%.100s: %s", f->in->path,
             f->name, strerror(errno));
    f->in->failed = true;
    return false;
}

static bool make_folder_of(char *path)
{
    char *slash = strrchr(path, '/');
    *slash = 0;
    const bool made = make_folder(path);
    *slash = '/';
    return made;
}

bool report_file_begin(report_file *f, destination *in, const char *name, language written_in)
{
    char path[LONGEST_PATH];
    *f = (report_file){.in = in, .name = name};
    if (in->failed) return false;
    errno = ENAMETOOLONG;
    if (snprintf(path, sizeof path, "%s/%s", in->path, name) >= LONGEST_PATH) return fail(f);
    if (!replace_begin(&f->file, path) && !(errno == ENOENT && strchr(name, '/') &&
                                            make_folder_of(path) && replace_begin(&f->file, path)))
        return fail(f);
    f->text = (document){f->file.file, written_in, 0};
    return true;
}

/* An image is named by its content and cannot spoil an earlier report, so it need not wait. */
void report_file_commit(report_file *f)
{
    destination *in = f->in;
    const bool waits = strncmp(f->name, "images/", 7) != 0;
    if (!in->failed && !(waits ? replace_close : replace_commit)(&f->file, false)) fail(f);
    if (in->failed || !waits) {
        replace_abandon(&f->file);
        return;
    }
    assert(in->staged_count < sizeof in->staged / sizeof *in->staged);
    in->staged[in->staged_count++] = f->file;
}

bool destination_finish(destination *d)
{
    for (replacement *r = d->staged; r < d->staged + d->staged_count; r++) {
        if (!d->failed && !replace_commit(r, false)) fail(&(report_file){.in = d, .name = ""});
        replace_abandon(r);
    }
    return !d->failed;
}

void save_bytes(destination *in, const char *name, const void *bytes, size_t size)
{
    report_file f;
    if (!report_file_begin(&f, in, name, AS_TERMINAL)) return;
    emit_verbatim(&f.text, bytes, size);
    report_file_commit(&f);
}
