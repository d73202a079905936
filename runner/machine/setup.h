/* What all the runs of one `assay determinism` have in common. */
#ifndef RUNNER_MACHINE_SETUP_H
#define RUNNER_MACHINE_SETUP_H

#include "vectors/base.h"

enum { MAX_BUTTONS = 32 };
#define NO_FRAME UINT32_MAX

/* A run's own folder. Some cores need an absolute path, and a state that holds the path must be the
 * same in every run. */
#ifdef __linux__
#define RUN_FOLDER "/proc/self/cwd"
#else
#define RUN_FOLDER "."
#endif

typedef enum { GL_REFUSED, GL_NULL, GL_EGL } gl_kind;

/* One line of a script. */
typedef struct {
    uint32_t frame;
    enum { CUE_HOLD, CUE_RESET, CUE_OPTION } kind;
    uint32_t held;
    const char *option; /* KEY=VALUE */
} cue;

/* A named stretch of the state. */
typedef struct {
    uint64_t offset, size;
    const char *name;
} state_part;

/* What a machine says of itself once it is open. It is plain data. */
typedef struct {
    char name[64], version[64];
    char buttons[MAX_BUTTONS][16];  /* "" where there is none */
    char purposes[MAX_BUTTONS][32]; /* what the core says that each one is for */
    uint32_t seeded;                /* the buttons that seeded input presses */
    uint32_t pressed;               /* those that this input does */
    uint64_t presses;               /* a hash of the script and the buttons */
    uint32_t channels;
    bool is_libretro, draws_with_gl, hides, resets;
    bool one_session, size_varies, warms_up; /* libretro's quirks */
    char options[16 << 10];                  /* a line of KEY=VALUE for each */
} profile_of_machine;

typedef struct {
    const char *core;    /* an absolute path */
    const char *content; /* as a run sees its copy; NULL if there is none */
    const char *scratch; /* the folder that holds each run's own */
    const char *const *options, *const *versus;
    gl_kind gl;
    uint32_t frames, reload_every, rollback_depth;
    uint64_t seed;
    double timeout, start_timeout;
    double began; /* by now() */
    unsigned jobs;
    buffer start;       /* a state to begin from; its data is NULL if there is none */
    const char **older; /* absolute paths of states that must load, and their names */
    const char **older_names;
    size_t older_count;

    /* These need the machine's names, so the first run reads them. */
    const char *script_path, *button_names;

    state_part *parts;
    size_t part_count;
} machine_setup;

/* Reads a whole file, or dies in the name of the option. */
buffer file_bytes(const char *option, const char *path);
/* Reads a map of the state's parts, or dies. */
void parts_read(machine_setup *s, const char *path);
/* The smallest part that holds a byte, or NULL. */
const state_part *part_at(const machine_setup *s, uint64_t offset);

/* The input of a run: a function of the frame number alone. */
typedef struct {
    cue *cues; /* in order of frame */
    size_t count;
    bool holds; /* whether the script presses buttons, in place of the seed */
    uint64_t seed;
    uint32_t allowed, opposed[2];
} pad;

/* Dies if the script or --buttons is bad. */
pad pad_new(const machine_setup *s, const profile_of_machine *is);
uint64_t pad_hash(const pad *p);
uint32_t pad_held(const pad *p, uint32_t frame);
/* The first cue at or after a frame. */
const cue *pad_cue(const pad *p, uint32_t frame);

#endif
