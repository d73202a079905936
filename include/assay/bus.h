/* A test bus for processors: sparse memory, a log of cycles, timed pins and the rule for when to
 * stop. Point your core's memory callbacks at assay_read and assay_write. */
#ifndef ASSAY_BUS_H
#define ASSAY_BUS_H

#include <stddef.h>
#include <stdint.h>
#include <string.h>

/* The first word of a case's `run` list. */
#define ASSAY_RUN_INSTRUCTIONS 0 /* then how many, and 0 or see assay_opcode */
#define ASSAY_RUN_CYCLES 1       /* then how many */
#define ASSAY_RUN_INSIDE 2       /* then the first and last address of the code */

/* The third word of a logged cycle. */
#define ASSAY_READ 0
#define ASSAY_WRITE 1

/* The kind of a transaction is its size in bytes, and these. */
#define ASSAY_SIZE 0x07U
#define ASSAY_IS_WRITE 0x08U
#define ASSAY_IS_FETCH 0x10U
#define ASSAY_IS_SEQUENTIAL 0x20U
#define ASSAY_IS_LOCKED 0x40U
#define ASSAY_IS_EITHER 0x80U /* in an expected answer: it may or may not be sequential */

/* The most accesses that one case may make. */
#define ASSAY_BUS_LIMIT 65536U
/* Memory of more cells than this arrives sorted by address. */
#define ASSAY_UNSORTED_CELLS 32U

typedef struct {
    uint32_t written[2 * ASSAY_BUS_LIMIT];      /* address, value */
    uint32_t log[3 * ASSAY_BUS_LIMIT];          /* address, value, ASSAY_READ or ASSAY_WRITE */
    uint32_t sync[ASSAY_BUS_LIMIT];             /* the cycles that fetched an opcode */
    uint32_t transactions[2 * ASSAY_BUS_LIMIT]; /* address, kind */
} assay_bus_storage;

typedef struct assay_bus assay_bus;
struct assay_bus {
    const uint32_t *run;   /* when to stop */
    const uint32_t *cells; /* initial memory: address, value */
    const uint32_t *pins;  /* cycle, pin, level; in order of time */
    uint32_t cell_count, pin_count;

    uint32_t accesses;     /* logged so far: the number of the coming cycle */
    uint32_t cycles;       /* reported by assay_took */
    uint32_t instructions; /* started by assay_running */
    uint32_t written_count, sync_count;
    assay_bus_storage *storage;
    /* Optional: called in place of logging an access beyond ASSAY_BUS_LIMIT. */
    void (*overrun)(void);
    /* Optional: gives the value of an address that is neither listed nor written. */
    uint32_t (*unlisted)(assay_bus *bus, uint32_t address);
    /* Optional: there are cells, and their addresses rise, however few they are. */
    int is_sorted;
    uint32_t transaction_count;
};

/* Code and its data mostly lie without gaps at the two ends of sorted memory, so it first counts
 * from each. */
static inline const uint32_t *assay_find_sorted_cell(const uint32_t *cells, size_t count,
                                                     uint32_t address)
{
    const size_t up = (uint32_t)(address - cells[0]);
    const size_t down = count - 1 - (uint32_t)(cells[2 * count - 2] - address);
    if (down < count && cells[2 * down] == address) return &cells[2 * down + 1];
    if (up < count && cells[2 * up] == address) return &cells[2 * up + 1];
    while (count > 1) {
        const size_t half = count / 2;
        cells += cells[2 * half] <= address ? 2 * half : 0;
        count -= half;
    }
    return cells[0] == address ? cells + 1 : NULL;
}

/* Finds `address` among address-value pairs. Returns its value's place, or NULL. */
static inline const uint32_t *assay_find_cell(const uint32_t *cells, size_t count, uint32_t address)
{
    const uint32_t *found = NULL;
    size_t i;
    if (count > ASSAY_UNSORTED_CELLS) return assay_find_sorted_cell(cells, count, address);
    for (i = 0; i < count; i++) found = cells[2 * i] == address ? &cells[2 * i + 1] : found;
    return found;
}

static inline const uint32_t *assay_initial_cell(const assay_bus *bus, uint32_t address)
{
    return bus->is_sorted ? assay_find_sorted_cell(bus->cells, bus->cell_count, address)
                          : assay_find_cell(bus->cells, bus->cell_count, address);
}

static inline uint32_t *assay_written_cell(assay_bus *bus, uint32_t address)
{
    uint32_t *cell = bus->storage->written;
    uint32_t left;
    for (left = bus->written_count; left; left--, cell += 2) {
        if (cell[0] == address) return cell + 1;
    }
    return NULL;
}

/* Reads memory without spending a cycle. Unlisted memory reads as 0. */
static inline uint32_t assay_peek(assay_bus *bus, uint32_t address)
{
    const uint32_t *value = assay_written_cell(bus, address);
    if (!value) value = assay_initial_cell(bus, address);
    if (value) return *value;
    return bus->unlisted ? bus->unlisted(bus, address) : 0;
}

/* Writes memory without spending a cycle. */
static inline void assay_poke(assay_bus *bus, uint32_t address, uint32_t value)
{
    uint32_t *cell = assay_written_cell(bus, address);
    if (cell) {
        *cell = value;
    } else if (bus->written_count < ASSAY_BUS_LIMIT) {
        cell = &bus->storage->written[2 * (size_t)bus->written_count++];
        cell[0] = address;
        cell[1] = value;
    } else if (bus->overrun) {
        bus->overrun();
    }
}

/* Logs a cycle without touching memory, for a core that has memory of its own. */
static inline void assay_log_cycle(assay_bus *bus, uint32_t address, uint32_t value, uint32_t kind)
{
    if (bus->accesses < ASSAY_BUS_LIMIT) {
        uint32_t *cycle = &bus->storage->log[3 * (size_t)bus->accesses++];
        cycle[0] = address;
        cycle[1] = value;
        cycle[2] = kind;
    } else if (bus->overrun) {
        bus->overrun();
    }
}

/* Says that the coming cycle fetches an opcode. Only cases with timed pins check it. */
static inline void assay_sync(assay_bus *bus)
{
    if (bus->sync_count < ASSAY_BUS_LIMIT) bus->storage->sync[bus->sync_count++] = bus->accesses;
}

static inline uint32_t assay_read(assay_bus *bus, uint32_t address)
{
    const uint32_t value = assay_peek(bus, address);
    assay_log_cycle(bus, address, value, ASSAY_READ);
    return value;
}

static inline void assay_write(assay_bus *bus, uint32_t address, uint32_t value)
{
    assay_poke(bus, address, value);
    assay_log_cycle(bus, address, value, ASSAY_WRITE);
}

/* At the level ASSAY_TRANSACTIONS: logs one access as the chip's bus has it. It moves no data. */
static inline void assay_transact(assay_bus *bus, uint32_t address, uint32_t kind)
{
    uint32_t *row;
    if (bus->transaction_count == ASSAY_BUS_LIMIT) return;
    row = &bus->storage->transactions[2 * (size_t)bus->transaction_count++];
    row[0] = address;
    row[1] = kind;
}

/* At that level: the case's one instruction if the pipeline holds another than memory does, or 0.
 */
static inline uint32_t assay_opcode(const assay_bus *bus)
{
    return bus->run && bus->run[0] == ASSAY_RUN_INSTRUCTIONS ? bus->run[2] : 0;
}

/* At the level ASSAY_COUNT: adds to the cycles spent. */
static inline void assay_took(assay_bus *bus, uint32_t cycles) { bus->cycles += cycles; }

/* The electrical level of a pin during the coming cycle. Pins start at 1. */
static inline uint32_t assay_pin(const assay_bus *bus, uint32_t pin)
{
    const uint32_t *change = bus->pins;
    uint32_t level = 1, left;
    for (left = bus->pin_count; left && change[0] <= bus->accesses; left--, change += 3) {
        if (change[1] == pin) level = change[2];
    }
    return level;
}

/* Whether to run one more instruction, the one at `pc`:
 *     while (assay_running(bus, cpu.pc)) cpu_step(&cpu); */
static inline int assay_running(assay_bus *bus, uint32_t pc)
{
    const uint32_t started = bus->instructions++;
    if (bus->run[0] == ASSAY_RUN_INSTRUCTIONS) return started < bus->run[1];
    if (started >= ASSAY_BUS_LIMIT) {
        if (bus->overrun) bus->overrun();
        return 0;
    }
    if (bus->run[0] == ASSAY_RUN_INSIDE) return pc >= bus->run[1] && pc <= bus->run[2];
    return (bus->cycles ? bus->cycles : bus->accesses) < bus->run[1];
}

/* For a core with a flat array of bytes: copies the case's memory into it. The array must start
 * as zeros, which is how assay_collect leaves it. Cells beyond `size` are left out. */
static inline void assay_spread(const assay_bus *bus, uint8_t *memory, size_t size)
{
    size_t i;
    for (i = 0; i < bus->cell_count; i++) {
        if (bus->cells[2 * i] < size) memory[bus->cells[2 * i]] = (uint8_t)bus->cells[2 * i + 1];
    }
}

/* Reports every byte of the array that the case changed, stray writes too, and zeroes it. */
static inline void assay_collect(assay_bus *bus, uint8_t *memory, size_t size)
{
    static const uint8_t zeros[1024] = {0};
    size_t i, at;
    for (i = 0; i < bus->cell_count; i++) {
        const uint32_t address = bus->cells[2 * i];
        if (address < size) assay_poke(bus, address, memory[address]);
    }
    for (i = 0; i < bus->cell_count; i++) {
        if (bus->cells[2 * i] < size) memory[bus->cells[2 * i]] = 0;
    }
    for (at = 0; at < size; at += sizeof zeros) {
        const size_t length = size - at < sizeof zeros ? size - at : sizeof zeros;
        if (memcmp(memory + at, zeros, length) == 0) continue;
        for (i = at; i < at + length; i++) {
            if (memory[i]) assay_poke(bus, (uint32_t)i, memory[i]);
        }
        memset(memory + at, 0, length);
    }
}

#endif
