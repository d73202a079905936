/* The command line. Each command returns the program's exit status. */
#ifndef RUNNER_COMMANDS_COMMANDS_H
#define RUNNER_COMMANDS_COMMANDS_H

#include "runner/unit.h"

/* Those of `assay determinism` alone. */
typedef struct {
    const char **options, **versus;
    const char *frames, *checks, *reload, *rollback, *buttons, *script, *state, *states, *parts;
    const char *trace, *save_trace, *system, *saves, *gl;
} machine_options;

/* Lists end with a NULL, and are never NULL themselves. */
typedef struct {
    const char **operands;
    unsigned operand_count;
    const char **subjects, **vectors, **settings, **map, **signals;
    const char *against, *token, *known, *profile, *out, *output, *reason, *link, *shard;
    const char *random, *seed, *jobs, *timeout, *count;
    const char *length, *catalogue;
    bool sweep, strict, hex, timed, different_cases, markdown;
    const char *console;
    bool doubts;
    machine_options machine;
} options;

/* Reads an option's whole number, or gives `fallback` if the option is absent. */
uint64_t number_option(const char *name, const char *text, uint64_t fallback, uint64_t least,
                       uint64_t most);
/* In seconds; 0 if it is not given. */
double timeout_option(const options *o);
/* Returns the unit of assay's that has this name, or dies. */
const unit *unit_operand(const char *name);
/* Dies unless the profile is NULL or one of the unit's. */
void check_profile(const unit *u, const char *name);

int command_run(const options *o);
int command_determinism(const options *o);
int command_list(const options *o);
int command_eval(const options *o);
int command_gen(const options *o);
int command_capture(const options *o);
int command_accept(const options *o);
int command_diff(const options *o);
int command_merge(const options *o);
int command_new(const options *o);
int command_trace(const options *o);
int command_vectors(const options *o);

#endif
