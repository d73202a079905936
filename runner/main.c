/* Reads the command line and starts a command. */
#include <inttypes.h>

#include "runner/commands/commands.h"
#include "runner/resources.h"
#include "runner/results/results.h"
#include "runner/stop.h"

typedef enum { FLAG, ONCE, MANY } arity;

typedef struct {
    const char *name, *value, *commands;
    arity arity;
    size_t member;
    const char *about;
} option;

#define AT(member) offsetof(options, member)

static const option option_table[] = {
    {"subject", "SPEC", "run trace capture", MANY, AT(subjects),
     "adapter.so, exec:COMMAND, gdb:UNIT:WHERE, dolphin:ENGINE, usbgecko:DEVICE, bug:NAME or model "
     "(the default)"},
    {"against", "SPEC", "run", ONCE, AT(against), "take the expected answers from this subject"},
    {"vectors", "PATH", "run", MANY, AT(vectors),
     "a JSON or CSV file, perhaps gzipped, or a folder of them"},
    {"random", "N", "run", ONCE, AT(random), "so many generated cases of each unit"},
    {"length", "L", "run gen", ONCE, AT(length), "make them programs of so many instructions"},
    {"sweep", NULL, "run", FLAG, AT(sweep), "every case of each unit's input spaces"},
    {"set", "FIELD=VALUE", "run", MANY, AT(settings), "narrow a sweep"},
    {"case", "TOKEN", "run", ONCE, AT(token), "one case, copied from a report"},
    {"count", "N", "gen capture", ONCE, AT(count), "how many cases (default 1000)"},
    {"output", "FILE", "gen new capture", ONCE, AT(output), "the file to write"},
    {"timed", NULL, "gen", FLAG, AT(timed),
     "include cases with timed pins, or that stop after so many cycles"},
    {"doubts", NULL, "capture", FLAG, AT(doubts),
     "only cases that settle rules in doubt: --count for each (default 32)"},
    {"console", "NAME", "capture", ONCE, AT(console),
     "the subject is this console: grade it silicon"},
    {"seed", "S", "run gen capture", ONCE, AT(seed), "of generated cases (default 1)"},
    {"profile", "NAME", "run gen eval trace capture", ONCE, AT(profile), "a variant of the chip"},
    {"known", "FILE", "run accept trace determinism", ONCE, AT(known),
     "the file of known divergences"},
    {"reason", "TEXT", "accept", ONCE, AT(reason), "why the new divergences are accepted"},
    {"link", "URL", "accept", ONCE, AT(link), "where they are discussed"},
    {"strict", NULL, "run trace", FLAG, AT(strict), "let disputed cases fail the run"},
    {"map", "THEIRS=OURS", "run", MANY, AT(map), "rename a CSV column"},
    {"hex", NULL, "run", FLAG, AT(hex), "read bare numbers in CSV files as hexadecimal"},
    {"signals", "NAME=WHERE", "trace", MANY, AT(signals),
     "a signal's bits in raw samples, or its name in a VCD file"},
    {"markdown", NULL, "list", FLAG, AT(markdown), "print it as Markdown"},
    {"catalogue", "FILE", "vectors", ONCE, AT(catalogue), "in place of the built-in one"},
    {"shard", "I/N", "run", ONCE, AT(shard), "run part I of N, from 1"},
    {"jobs", "N", "run trace", ONCE, AT(jobs), "worker processes (default: one for each core)"},
    {"timeout", "SECONDS", "run trace", ONCE, AT(timeout),
     "without progress (default 5, and 60 to start)"},
    {"different-cases", NULL, "diff", FLAG, AT(different_cases),
     "compare the causes of runs whose cases differ"},
    {"frames", "N", "determinism", ONCE, AT(machine.frames), "of each run (default 600)"},
    {"checks", "NAMES", "determinism", ONCE, AT(machine.checks),
     "only these, such as classic or reload,join"},
    {"reload", "K", "determinism", ONCE, AT(machine.reload), "reload every K frames (default 7)"},
    {"rollback", "D", "determinism", ONCE, AT(machine.rollback), "roll back D frames (default 8)"},
    {"buttons", "NAMES", "determinism", ONCE, AT(machine.buttons),
     "press only these, such as A,B,Start or none"},
    {"script", "FILE", "determinism", ONCE, AT(machine.script),
     "input and events, in place of seeded input"},
    {"state", "FILE", "determinism", ONCE, AT(machine.state), "start from this state"},
    {"states", "DIR", "determinism", ONCE, AT(machine.states), "older states that must still load"},
    {"parts", "FILE", "determinism", ONCE, AT(machine.parts),
     "a map of the state, to name its bytes by"},
    {"option", "KEY=VALUE", "determinism", MANY, AT(machine.options),
     "set an option of the core's"},
    {"versus", "KEY=VALUE", "determinism", MANY, AT(machine.versus),
     "an option that must not change the run"},
    {"save-trace", "FILE", "determinism", ONCE, AT(machine.save_trace),
     "record the hashes of the plain run"},
    {"trace", "FILE", "determinism", ONCE, AT(machine.trace),
     "compare with those of another build or host"},
    {"system", "DIR", "determinism", ONCE, AT(machine.system), "BIOS files; each run gets a copy"},
    {"saves", "DIR", "determinism", ONCE, AT(machine.saves), "saved games; each run gets a copy"},
    {"gl", "KIND", "determinism", ONCE, AT(machine.gl), "for OpenGL cores: null or egl"},
    {"seed", "S", "determinism", ONCE, AT(seed), "of the input (default 1)"},
    {"jobs", "N", "determinism", ONCE, AT(jobs),
     "runs at once (default: one for each core, up to 8)"},
    {"timeout", "SECONDS", "determinism", ONCE, AT(timeout),
     "for a frame, save or load (default 10, and 60 to start)"},
    {"out", "DIR", "run merge diff trace determinism", ONCE, AT(out),
     "for the report (default assay-report; for diff, assay-diff)"},
};

typedef struct {
    const char *name, *operands;
    unsigned least, most;
    int (*run)(const options *o);
    const char *about;
} command;

static const command commands[] = {
    {"run", "[UNIT...]", 0, UINT32_MAX, command_run, "check subjects, and write a report"},
    {"determinism", "CORE [CONTENT]", 1, 2, command_determinism,
     "check a whole machine's replays and save states"},
    {"list", "[UNIT]", 0, 1, command_list, "the units; or one unit's fields, rules and evidence"},
    {"eval", "UNIT FIELD=VALUE...", 1, UINT32_MAX, command_eval,
     "what the chip does for one input, and why"},
    {"gen", "UNIT", 1, 1, command_gen, "export cases with their expected answers"},
    {"capture", "UNIT", 1, 1, command_capture, "record a subject's answers as a vector file"},
    {"new", "LANGUAGE UNIT", 2, 2, command_new,
     "write a starter adapter in c, c++, rust, python or node"},
    {"accept", "DIR", 1, 1, command_accept, "record a run's failures as known divergences"},
    {"diff", "BASE_DIR HEAD_DIR", 2, 2, command_diff, "compare two runs"},
    {"merge", "DIR...", 1, UINT32_MAX, command_merge, "join the shards of a run"},
    {"trace", "UNIT FILE", 2, 2, command_trace,
     "follow a logic analyser's or a simulator's recording"},
    {"vectors", "[get NAME]", 0, 2, command_vectors, "list the public vector sets; download one"},
};

static bool takes(const command *c, const option *o)
{
    return strstr(o->commands, c->name) != NULL;
}

static int help(const command *only)
{
    char left[64];
    if (only)
        printf("Usage: assay %s %s [OPTION...]\n  %s\n\n", only->name, only->operands, only->about);
    if (!only)
        puts("assay checks an emulator's chips against reference models and hardware vectors.\n");
    for (const command *c = commands; !only && c < commands + COUNT_OF(commands); c++) {
        snprintf(left, sizeof left, "%s %s", c->name, c->operands);
        printf("  assay %-26s %s\n", left, c->about);
    }
    for (const option *o = option_table; only && o < option_table + COUNT_OF(option_table); o++) {
        snprintf(left, sizeof left, "%s %s", o->name, o->value ? o->value : "");
        if (takes(only, o))
            printf("  --%-18s %s%s\n", left, o->about, o->arity == MANY ? "; may repeat" : "");
    }
    if (!only) puts("\n`assay COMMAND --help` lists its options.");
    return 0;
}

uint64_t number_option(const char *name, const char *text, uint64_t fallback, uint64_t least,
                       uint64_t most)
{
    uint64_t value = fallback;
    problem why;
    if (!text) return value;
    if (slot_parse(&(slot){.name = name, .bits = 64}, text, strlen(text), false, false, &value,
                   &why) &&
        value >= least && value <= most) {
        return value;
    }
    die("--%s %s: give a whole number from %" PRIu64 " to %" PRIu64, name, text, least, most);
}

double timeout_option(const options *o)
{
    char *end = NULL;
    const double seconds = o->timeout ? strtod(o->timeout, &end) : 0;
    if (end && (*end || !(seconds > 0 && seconds < 1e9)))
        die("--timeout %s: give a number of seconds above 0", o->timeout);
    return seconds;
}

const unit *unit_operand(const char *name)
{
    const unit *u = unit_find(name);
    if (!u) die("there is no unit \"%s\"; `assay list` shows them", name);
    return u;
}

void check_profile(const unit *u, const char *name)
{
    if (!name || unit_profile(u, name)) return;
    die("--profile %s: %s has no such profile; see `assay list %s`", name, unit_name(u),
        unit_name(u));
}

static void append(const char **words, const char *word)
{
    while (*words) words++;
    *words = word;
}

/* Returns the last argument that the option used. */
static char **read_option(const command *c, char **argument, options *into)
{
    const char *name = *argument + strspn(*argument, "-"), *value = strchr(name, '=');
    const size_t length = strcspn(name, "=");
    const option *o = option_table;
    while (o < option_table + COUNT_OF(option_table) &&
           !(takes(c, o) && strlen(o->name) == length && strncmp(o->name, name, length) == 0)) {
        o++;
    }
    if (o == option_table + COUNT_OF(option_table))
        die("%s has no option %s; see `assay %s --help`", c->name, *argument, c->name);
    void *member = (char *)into + o->member;
    if (o->arity == FLAG) {
        if (value) die("--%s takes no value", o->name);
        *(bool *)member = true;
        return argument;
    }
    value = value ? value + 1 : *++argument;
    if (!value || !*value) die("--%s needs a value: --%s %s", o->name, o->name, o->value);
    if (strchr(o->value, '=') && !strchr(value, '='))
        die("--%s %s: write it as %s", o->name, value, o->value);
    if (o->arity == MANY) {
        append(*(const char ***)member, value);
    } else {
        if (*(const char **)member) die("--%s is given twice; keep one", o->name);
        *(const char **)member = value;
    }
    return argument;
}

static bool asks_for_help(const char *word)
{
    return strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0;
}

static int start(const command *c, char **arguments, size_t count)
{
    options o = {0};
    const char ***lists[] = {&o.operands, &o.subjects, &o.vectors,         &o.settings,
                             &o.map,      &o.signals,  &o.machine.options, &o.machine.versus};
    for (size_t i = 0; i < COUNT_OF(lists); i++)
        *lists[i] = arena_zeroed(&forever, (count + 1) * sizeof(char *));
    for (char **argument = arguments; *argument; argument++) {
        if (asks_for_help(*argument)) return help(c);
        if (**argument == '-') {
            argument = read_option(c, argument, &o);
        } else {
            o.operands[o.operand_count++] = *argument;
        }
    }
    if (o.operand_count < c->least || o.operand_count > c->most) {
        die("usage: assay %s %s; see `assay %s --help`", c->name, c->operands, c->name);
    }
    catch_interrupts();
    return c->run(&o);
}

static int obey(int count, char **arguments)
{
    if (count < 2) return help(NULL) + EXIT_NO_RUN;
    if (asks_for_help(arguments[1]) || strcmp(arguments[1], "help") == 0) return help(NULL);
    if (strcmp(arguments[1], "--version") == 0) return puts("assay " ASSAY_VERSION) < 0;
    for (const command *c = commands; c < commands + COUNT_OF(commands); c++) {
        if (strcmp(c->name, arguments[1]) == 0) return start(c, arguments + 2, (size_t)count);
    }
    die("there is no command \"%s\"; see `assay --help`", arguments[1]);
}

int main(int count, char **arguments)
{
    resources_prepare();
    const int status = obey(count, arguments);
    finish_output();
    return status;
}
