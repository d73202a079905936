/* A whole emulator, for `assay determinism`. docs/determinism.md has an example.
 *
 * Fill in an assay_machine, end the file with ASSAY_MACHINE(setup), and build it with the emulator
 * as a shared library. Every run has a process of its own and one machine in it, so globals will
 * do, and nothing is ever closed. One thread makes all calls. */
#ifndef ASSAY_MACHINE_H
#define ASSAY_MACHINE_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Changes only when old adapters can no longer load. */
#define ASSAY_MACHINE_MAJOR 1

#define ASSAY_XRGB8888 0 /* a 32-bit word, whose top byte is ignored */
#define ASSAY_RGB565 1   /* a 16-bit word */
#define ASSAY_XRGB1555 2 /* a 16-bit word, whose top bit is ignored */
#define ASSAY_RGB888 3   /* three bytes, red first */

typedef struct {
    const void *pixels; /* NULL if the picture is as before; must last until the next step */
    uint32_t width, height;
    uint32_t pitch; /* bytes from one row to the next; 0 if there is no gap */
    uint32_t format;
} assay_screen;

/* It starts zeroed, and only ever grows at its end. Each int that is returned is 0 for "no". */
typedef struct {
    const char *name; /* shown in reports, and named by known divergences: no version in it */

    /* Switches the machine on. `content` is the path of a copy, or NULL if none was given. The
     * current folder has copies of the user's folders too, as "system" and "saves". */
    int (*open)(const char *content);
    /* Runs the least that a state can be saved after: a cycle, an instruction, a line or a frame.
     * Returns whether that ended a frame. */
    int (*step)(void);

    /* state_size is called once before each save. It may give a bound, and must never grow. */
    size_t (*state_size)(void);
    int (*save)(void *state, size_t size);
    int (*load)(const void *state, size_t size);

    /* All the rest is optional. */

    /* Called before each frame. Bit i is buttons[i], of up to 32; a NULL ends them. */
    void (*input)(uint32_t held);
    const char *const *buttons;

    /* Called after each frame. */
    void (*picture)(assay_screen *screen);
    /* Returns how many samples were made since the last call, counting each channel's. */
    size_t (*sound)(const int16_t **samples);
    uint32_t channels; /* interleaved; 0 is 1 */

    /* Takes --option before `open`, and a script's options later. Returns whether it knows both. */
    int (*option)(const char *key, const char *value);
    void (*reset)(void);
    /* Says whether the coming frames will be thrown away, unseen and unheard. */
    void (*hide)(int hidden);
} assay_machine;

/* Returns the adapter's ASSAY_MACHINE_MAJOR. It fills in `machine` only if `major` is that, and
 * `size` is enough. */
#ifdef _WIN32
__declspec(dllexport)
#elif defined(__GNUC__)
__attribute__((visibility("default")))
#endif
    uint32_t assay_machine_entry(assay_machine *machine, uint32_t major, size_t size);

#ifdef __cplusplus
}
#endif

/* `setup` is a void function that takes an assay_machine *. */
#define ASSAY_MACHINE(setup)                                                          \
    uint32_t assay_machine_entry(assay_machine *machine, uint32_t major, size_t size) \
    {                                                                                 \
        if (major == ASSAY_MACHINE_MAJOR && size >= sizeof *machine) setup(machine);  \
        return ASSAY_MACHINE_MAJOR;                                                   \
    }

#endif
