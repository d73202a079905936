/* What the suites of devices share: driving a model through a case's steps, planting bugs around
 * it, and writing and describing steps. */
#ifndef SUITES_DEVICE_H
#define SUITES_DEVICE_H

#include "suites/suite.h"

/* A model's public steps. Its state starts as `size` zero bytes. */
typedef struct {
    size_t size;
    void (*advance)(void *state, uint32_t ticks); /* NULL for a device with no clock */
    readout (*read)(void *state, uint32_t reg);
    void (*write)(void *state, uint32_t reg, uint32_t value);
    readout (*irq)(void *state); /* NULL for a device with no such line */
} device_model;

/* Answers a case. The rules that it used are those that its reads name. */
void device_answer(const device_model *model, const side *in, side *out, trial *t);

/* The model, with those members of `bent` that are not 0 in place of its own. */
device_model device_bent(const device_model *model, device_model bent);

/* Defines a planted bug's answerer: DEVICE_BUG(torn, my_model, .read = read_torn). A bug that needs
 * memory of its own gives the `size` of a struct that starts with the model's state. */
#define DEVICE_BUG(name, model, ...)                                                  \
    static void name(const side *in, side *out, trial *t)                             \
    {                                                                                 \
        const device_model bent = device_bent(&(model), (device_model){__VA_ARGS__}); \
        device_answer(&bent, in, out, t);                                             \
    }

/* The members of an outline that follow from the ASSAY_DEVICE in a unit's header. */
#define DEVICE_REGISTER_ROW(constant, name, number, about) {name, about, constant},
#define DEVICE_RANGE_ROW(constant, name, first, size, stride, about) \
    {name, about, constant, size, stride},
#define DEVICE_OUTLINE(T, REGISTERS)                                          \
    .shape = SHAPE_DEVICE, .registers = T##_registers, .data_bits = T##_bits, \
    .named = (const named_register[])                                         \
    {                                                                         \
        REGISTERS(DEVICE_REGISTER_ROW, DEVICE_RANGE_ROW) { 0 }                \
    }

/* The steps on one line, as `assay eval` takes them; of a long case, the last ones. */
void device_describe(const outline *is, const side *in, buffer *text);

/* A case's steps as a generator writes them, each in the cycle after the one before. */
enum { SCRIPT_STEPS = 160 };
typedef struct {
    uint32_t *words;
    list *steps;
    uint32_t cycle; /* of the next step; add to it to wait */
} script;

/* Replaces the input's steps. */
script script_begin(side *in, arena *memory);
void script_write(script *s, uint32_t reg, uint32_t value);
void script_read(script *s, uint32_t reg);
void script_irq(script *s);

#endif
