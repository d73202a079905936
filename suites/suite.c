#include "suites/suite.h"

const char *const evidence_names[7] = {"silicon",  "netlist",  "hwtest",   "manual",
                                       "unstated", "emulator", "contested"};

static unsigned detect_level(void)
{
    unsigned level = CPU_BASELINE;
#if defined(__x86_64__)
    const char *limit = getenv("ASSAY_CPU");
    if (limit && strcmp(limit, "baseline") == 0) return level;
    if (!__builtin_cpu_supports("avx2") || !__builtin_cpu_supports("bmi2") ||
        !__builtin_cpu_supports("fma")) {
        return level;
    }
    level = CPU_AVX2;
    if (limit && strcmp(limit, "avx2") == 0) return level;
    if (__builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512cd") &&
        __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512vl")) {
        level = CPU_AVX512;
    }
#endif
    return level;
}

unsigned cpu_level(void)
{
    static unsigned level = CPU_LEVELS;
    if (level == CPU_LEVELS) level = detect_level();
    return level;
}

/* Only a program reads enough to repay the look. */
static bool is_sorted_program(const side *in)
{
    const list cells = in->list[IN_RAM];
    if (!cells.count || !in->list[IN_RUN].word || !is_program(in)) return false;
    if (cells.count > 2 * ASSAY_UNSORTED_CELLS) return true;
    bool rises = true;
    for (uint32_t i = 2; i < cells.count; i += 2) rises &= cells.word[i - 2] < cells.word[i];
    return rises;
}

bool suite_bus_overran;

static void note_overrun(void) { suite_bus_overran = true; }

assay_bus suite_bus(const side *in)
{
    static assay_bus_storage storage;
    return (assay_bus){.run = in->list[IN_RUN].word,
                       .cells = in->list[IN_RAM].word,
                       .cell_count = in->list[IN_RAM].count / 2,
                       .pins = in->list[IN_PINS].word,
                       .pin_count = in->list[IN_PINS].count / 3,
                       .storage = &storage,
                       .is_sorted = is_sorted_program(in),
                       .overrun = note_overrun};
}

void suite_bus_answer(const assay_bus *bus, side *out, arena *memory)
{
    const assay_bus_storage *kept = bus->storage;
    const list written = list_copy(memory, kept->written, 2 * (size_t)bus->written_count);
    out->list[OUT_RAM] = memory_ordered(written, memory);
    out->list[OUT_CYCLES] = list_copy(memory, kept->log, 3 * (size_t)bus->accesses);
    out->list[OUT_SYNC] = list_copy(memory, kept->sync, bus->sync_count);
    out->list[OUT_COUNT] = list_copy(memory, &bus->accesses, 1);
}
