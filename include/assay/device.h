/* Devices: units that are driven by timed register accesses. */
#ifndef ASSAY_DEVICE_H
#define ASSAY_DEVICE_H

#include "cursor.h"

/* A step is four words: cycle, one of ASSAY_READ, ASSAY_WRITE and ASSAY_IRQ, register, value. */
#define ASSAY_IRQ 2

/* Each case starts with reset. Then each cycle has its access, if any, followed by tick. */
typedef struct {
    void (*reset)(void);
    void (*tick)(void); /* NULL for a device with no clock */
    uint32_t (*read)(uint32_t reg);
    void (*write)(uint32_t reg, uint32_t value);
    uint32_t (*irq)(void); /* 1 while an interrupt is requested; NULL if there is no such line */
} assay_device;

static inline void assay_device_loop(assay_cursor *cursor)
{
    const assay_device *device = (const assay_device *)cursor->offer->device;
    for (; cursor->row < cursor->batch->count; cursor->row = cursor->row + 1) {
        assay_place place = {cursor, NULL, 0};
        const assay_words steps = assay_take_words(&place);
        uint32_t *reads = (uint32_t *)assay_scratch(steps.count);
        uint32_t at, count = 0, cycle = 0;
        device->reset();
        for (at = 0; at < steps.count; at += 4) {
            const uint32_t *step = steps.data + at;
            for (; device->tick && cycle < step[0]; cycle++) device->tick();
            if (step[1] == ASSAY_WRITE) {
                device->write(step[2], step[3]);
            } else if (step[1] == ASSAY_READ) {
                reads[count++] = device->read(step[2]);
            } else if (device->irq) {
                reads[count++] = device->irq();
            } else {
                assay_unsupported("no interrupt line");
            }
        }
        assay_copy_list(cursor, reads, count);
        assay_end_case(cursor);
    }
}

/* Offers a device with so many registers, numbered from 0, of so many bits (at most 32).
 * `device` must last as long as the process. */
static inline assay_offer *assay_device_offer(assay_adapter *adapter, const char *unit,
                                              uint32_t registers, uint32_t bits,
                                              const assay_device *device)
{
    assay_offer *offer = assay_add_offer(adapter, unit, "device", assay_device_loop);
    offer->device = device;
    assay_append_number(&offer->extra, ",\"registers\":", registers);
    assay_append_number(&offer->extra, ",\"bits\":", bits);
    assay_append(&offer->extra, device->irq ? ",\"irq\":true" : ",\"irq\":false");
    return offer;
}

/* Declares one of assay's devices from the list of its registers, whose rows are
 *     REGISTER(CONSTANT, "name", number, "about")
 *     RANGE(CONSTANT, "name", first number, how many numbers, those from cell to cell, "about")
 * That gives each constant, and T_offer(adapter, &device). */
/* clang-format off */
#define ASSAY_REGISTER_CONSTANT(constant, name, number, about) constant = (number),
#define ASSAY_RANGE_CONSTANT(constant, name, first, size, stride, about) constant = (first),
#define ASSAY_DEVICE(T, unit, registers, bits, REGISTERS)                                      \
    enum { REGISTERS(ASSAY_REGISTER_CONSTANT, ASSAY_RANGE_CONSTANT)                            \
           T##_registers = (registers), T##_bits = (bits) };                                   \
    static inline assay_offer *T##_offer(assay_adapter *adapter, const assay_device *device)   \
    {                                                                                          \
        return assay_device_offer(adapter, unit, registers, bits, device);                     \
    }
/* clang-format on */

#endif
