/* assay new. A starter's text has @name@ for what depends on the unit, and lines that start with
 * "?KIND " are only for the kinds of unit that is_of_kind names. */
#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <strings.h>
#include <unistd.h>

#include "runner/commands/commands.h"
#include "runner/commands/starters.h"
#include "runner/process.h"
#include "runner/stop.h"
#include "vectors/steps.h"

/* Each phrase has $ where its words go. */
typedef struct {
    const char *name, *alias, *text, *ending;
    const char *compiler, *interpreter; /* one of them */
    const char *field, *read, *unless, *step;
} language;

#define C_PHRASES                    \
    "c->$", "assay_read(c->bus, $)", \
        "    if ($ != $) assay_unsupported(\"not in the starter\");\n", "    $;\n"

static const language languages[] = {
    {"c", "c", "c.in", "c", "cc -O2 -shared -fPIC", NULL, C_PHRASES},
    {"c++", "cpp", "c.in", "cpp", "c++ -O2 -shared -fPIC", NULL, C_PHRASES},
    {"rust", "rs", "rust.in", "rs",
     "rustc -O --edition 2021 --crate-type cdylib --crate-name adapter", NULL, "c.$", "bus.read($)",
     "    if $ != $ {\n        return Err(\"not in the starter\");\n    }\n", "    $;\n"},
    {"python", "py", "python.in", "py", NULL, "python3", "c[\"$\"]", "bus.read($)",
     "    if $ != $:\n        raise Unsupported(\"not in the starter\")\n", "    $\n"},
    {"node", "js", "node.in", "mjs", NULL, "node", "c.$", "bus.read($)",
     "  if ($ !== $) throw new Unsupported('not in the starter');\n", "  $;\n"},
};

typedef struct {
    const language *language;
    const unit *unit;
    const char *build, *run;
} starter;

static const char *phrase(const char *form, const char *first, const char *second)
{
    const size_t before = strcspn(form, "$");
    if (!form[before]) return form;
    return arena_printf(&forever, "%.*s%s%s", (int)before, form, first,
                        phrase(form + before + 1, second, ""));
}

/* NUMBER, FIELD or [FIELD] */
static const char *operand(const language *l, const char *text, size_t length)
{
    const char *word = arena_string(&forever, text, length);
    if (isdigit((unsigned char)*word)) return word;
    return *word == '[' ? phrase(l->read, operand(l, word + 1, length - 2), "")
                        : phrase(l->field, word, "");
}

static const char *step(const starter *s, const char *text, size_t length)
{
    const slots *out = &s->unit->layout.out;
    const size_t left = strcspn(text, "=+ ");
    const char *target = operand(s->language, text, left);
    if (left == length) return target;
    const slot *field = &out->slot[slot_find(out, text, left)];
    if (text[left] == '+')
        return arena_printf(&forever, "%s = (%s + 1) & 0x%" PRIX64, target, target,
                            low_bits(field->bits));
    const bool clones = !field->bits && strcmp(s->language->name, "rust") == 0;
    return arena_printf(&forever, "%s = %s%s", target,
                        operand(s->language, text + left + 1, length - left - 1),
                        clones ? ".clone()" : "");
}

static void write_body(const starter *s, buffer *out)
{
    const language *l = s->language;
    const char *text = s->unit->suite->starter ? s->unit->suite->starter : "0=1 =>";
    bool steps = false;
    for (size_t length; *text; text += length + strspn(text + length, " ")) {
        const size_t left = strcspn(text, "=");
        length = strcspn(text, " ");
        if (strncmp(text, "=>", 2) == 0) {
            steps = true;
        } else if (steps) {
            buffer_puts(out, phrase(l->step, step(s, text, length), ""));
        } else {
            buffer_puts(out, phrase(l->unless, operand(l, text, left),
                                    operand(l, text + left + 1, length - left - 1)));
        }
    }
    out->length--;
}

static const char *rust_type(const slot *field)
{
    if (!field->bits) return "Vec<u32>";
    return field->bits > 32 ? (field->is_signed ? "i64" : "u64") : field->is_signed ? "i32" : "u32";
}

/* Writes `number` or `list` for each declared slot, with its name and then its Rust type. */
static void write_each(const starter *s, const slots *of, const char *number, const char *listed,
                       buffer *out)
{
    const unsigned count =
        s->unit->layout.is.shape == SHAPE_PROCESSOR ? of->fields : slot_count(of);
    for (const slot *field = of->slot; field < of->slot + count; field++) {
        buffer_puts(out, phrase(field->bits ? number : listed, field->name, rust_type(field)));
    }
}

/* The number of the register that a device's starter writes, or of the one that it reads. */
static uint32_t starter_register(const unit *u, bool read)
{
    const char *text = u->suite->starter, *name = read ? strrchr(text, ' ') + 1 : text;
    uint32_t number = 0;
    if (!register_find(&u->layout.is, name, strcspn(name, " -"), &number))
        die("the starter of %s names no register in \"%s\"; mend its suite", unit_name(u), text);
    return number;
}

static void write_device_value(const unit *u, const char *name, buffer *out)
{
    const outline *is = &u->layout.is;
    const bool read = strcmp(name, "read") == 0;
    if (read || strcmp(name, "written") == 0) buffer_printf(out, "0x%X", starter_register(u, read));
    if (strcmp(name, "fall") == 0) buffer_puts(out, strchr(u->suite->starter, '-') ? "1" : "0");
    if (strcmp(name, "tick") == 0) buffer_puts(out, is->has_clock ? "tick" : "NULL");
    if (strcmp(name, "irq") == 0) buffer_puts(out, is->has_irq ? "irq" : "NULL");
}

static void write_value(const starter *s, const char *name, buffer *out)
{
    const layout *l = &s->unit->layout;
    const bool processor = l->is.shape == SHAPE_PROCESSOR, outputs = strcmp(name, "outputs") == 0;
    const bool device = l->is.shape == SHAPE_DEVICE;
    if (device) write_device_value(s->unit, name, out);
    if (strcmp(name, "contents") == 0) buffer_puts(out, device ? "registers" : "fields");
    if (strcmp(name, "unit") == 0) buffer_puts(out, l->is.name);
    if (strcmp(name, "build") == 0) buffer_puts(out, s->build);
    if (strcmp(name, "run") == 0) buffer_puts(out, s->run);
    if (strcmp(name, "body") == 0) write_body(s, out);
    for (const char *c = l->is.name; strcmp(name, "stem") == 0 && *c; c++)
        buffer_add(out, *c == '.' ? "_" : c, 1);
    if (strcmp(name, "greeting") == 0) {
        buffer_printf(out, "{\"assay\": 1, \"name\": \"my core\", \"units\": {\"%s\": {%s}}}",
                      l->is.name, processor ? "\"level\": \"bus\"" : "");
    }
    const size_t before = out->length;
    if (outputs || strcmp(name, "inputs") == 0)
        write_each(s, outputs ? &l->out : &l->in, "$ ", "$ ", out);
    if (strcmp(name, "members") == 0) {
        write_each(s, &l->in, "    $: $,\n", "    $: $,\n", out);
        if (!processor) write_each(s, &l->out, "    $: $,\n", "    $: $,\n", out);
    }
    if (strcmp(name, "take") == 0)
        write_each(s, &l->in, "        c.$ = *at.number();\n", "        c.$ = at.take();\n", out);
    if (strcmp(name, "give") == 0)
        write_each(s, &l->out, "        *at.number() = c.$;\n", "        at.give(&c.$);\n", out);
    out->length -= out->length > before; /* the last separator */
}

static bool is_of_kind(const outline *is, const char *kind, size_t length)
{
    const bool device = is->shape == SHAPE_DEVICE, processor = is->shape == SHAPE_PROCESSOR;
    const struct {
        const char *name;
        bool holds;
    } kinds[] = {{"fields", !device},
                 {"plain", !device && !processor},
                 {"lists", is->shape == SHAPE_PICTURE},
                 {"processor", processor},
                 {"device", device},
                 {"clocked", device && is->has_clock},
                 {"clockless", device && !is->has_clock},
                 {"irq", device && is->has_irq}};
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        if (strlen(kinds[i].name) == length && strncmp(kinds[i].name, kind, length) == 0)
            return kinds[i].holds;
    }
    return false;
}

static void expand(const starter *s, const char *text, buffer *out)
{
    while (*text) {
        const char *end = text + strcspn(text, "\n") + 1;
        if (*text == '?') {
            const size_t length = strcspn(++text, " ");
            text = is_of_kind(&s->unit->layout.is, text, length) ? text + length + 1 : end;
        }
        for (; text < end; text++) {
            const size_t length = *text == '@' ? strspn(text + 1, "abcdefghijklmnopqrstuvwxyz") : 0;
            if (length && text[length + 1] == '@') {
                write_value(s, arena_string(&forever, text + 1, length), out);
                text += length + 1;
            } else {
                buffer_add(out, text, 1);
            }
        }
    }
}

static const char *quoted(const char *word)
{
    buffer text = {0};
    buffer_shell_word(&text, word);
    const char *kept = arena_string(&forever, text.data, text.length);
    buffer_free(&text);
    return kept;
}

/* The headers lie beside the program's folder, both once installed and in the source. */
static const char *include_option(void)
{
    char *folder = arena_printf(&forever, "%s", program_path());
    for (int up = 0; up < 3 && strrchr(folder, '/'); up++) {
        *strrchr(folder, '/') = 0;
        if (access(arena_printf(&forever, "%s/include/assay/abi.h", folder), R_OK) == 0) {
            return quoted(arena_printf(&forever, "-I%s/include", folder));
        }
    }
    return "$(pkg-config --cflags assay)";
}

static void plan_commands(starter *s, const char *path)
{
    const language *l = s->language;
    const char *dot = strrchr(path, '.'), *here = *path == '/' ? "" : "./";
    const size_t stem =
        dot && dot > path && !strchr(dot, '/') ? (size_t)(dot - path) : strlen(path);
    const char *spec = l->compiler
                           ? arena_printf(&forever, "%s%.*s.so", here, (int)stem, path)
                           : arena_printf(&forever, "exec:%s %s", l->interpreter, quoted(path));
    const bool has_headers = strcmp(l->text, "c.in") == 0;
    s->build = !l->compiler ? ""
                            : arena_printf(&forever, "%s %s%s-o %s %s", l->compiler,
                                           has_headers ? include_option() : "",
                                           has_headers ? " " : "", quoted(spec), quoted(path));
    s->run = arena_printf(&forever, "assay run --subject %s", quoted(spec));
}

int command_new(const options *o)
{
    starter s = {.unit = unit_operand(o->operands[1])};
    for (const language *l = languages; l < languages + COUNT_OF(languages); l++) {
        if (strcasecmp(l->name, o->operands[0]) == 0 || strcasecmp(l->alias, o->operands[0]) == 0)
            s.language = l;
    }
    if (!s.language)
        die("there is no starter in \"%s\"; choose c, c++, rust, python or node", o->operands[0]);
    const char *path =
        o->output ? o->output : arena_printf(&forever, "adapter.%s", s.language->ending);
    plan_commands(&s, path);

    const vector_file *text = starter_files;
    while (strcmp(text->path, s.language->text) != 0) text++;
    buffer source = {0};
    expand(&s, (const char *)text->bytes, &source);
    FILE *file = fopen(path, "wx");
    if (!file) die("%s: %s; name another file with --output", path, strerror(errno));
    if (fputs(buffer_text(&source), file) < 0 || fclose(file) != 0)
        die("%s: %s", path, strerror(errno));
    buffer_free(&source);
    printf("Wrote %s. Put your core in %s, and then:\n%s%s%s  %s\n", path,
           s.unit->layout.is.shape == SHAPE_DEVICE ? "place of its stand-in"
                                                   : "its function `answer`",
           *s.build ? "  " : "", s.build, *s.build ? "\n" : "", s.run);
    return 0;
}
