/* gcdsp.dma: DSP DMA, ARAM DMA, the accelerator and the volume of the disc's audio stream.
 *
 * The top four bits of a register's number say where it is, and the rest is an address there. So a
 * case reaches memory, 16 bits at a time, as it does registers:
 *
 *     static uint32_t get(uint32_t reg)
 *     {
 *         const uint32_t address = reg & ASSAY_GCDSP_ADDRESS;
 *         switch (reg - address) {
 *         case ASSAY_GCDSP_DRAM: return my_dsp_read(address);       RAM, and FFA0 to FFDF
 *         case ASSAY_GCDSP_IRAM: return dsp.iram[address];
 *         case ASSAY_GCDSP_MAIN: return ram[address] << 8 | ram[address + 1];
 *         case ASSAY_GCDSP_ARAM: return aram[address] << 8 | aram[address + 1];
 *         case ASSAY_GCDSP_CPU_BLOCK: return my_cpu_read16(0xCC005000 + address);
 *         default: return (uint16_t)my_stream_scale(sample, volume);   as `put` last got them
 *         }
 *     }
 *     static void put(uint32_t reg, uint32_t value) { ...likewise... }
 *     static uint32_t irq(void) { return dsp.accelerator_exception; }
 *     static const assay_device device = {my_reset, NULL, get, put, irq};
 *     static void adapter(assay_adapter *a) { assay_gcdsp_dma_offer(a, &device); }
 *     ASSAY_MAIN(adapter)
 *
 * A case starts with the decoder running and no exception. Memory and registers may hold anything:
 * only what a case wrote is judged. `irq` is 1 once the accelerator has raised an exception. There
 * is no clock: run a DSP DMA to its end within the write that starts it. Call assay_unsupported for
 * a part that your core lacks. */
#ifndef ASSAY_GCDSP_DMA_H
#define ASSAY_GCDSP_DMA_H

#include "adapter.h"

#define ASSAY_GCDSP_ADDRESS 0x0FFFFFFFU
#define ASSAY_GCDSP_CPU_BLOCK 0x40000000
#define ASSAY_GCDSP_RAM_WORDS 0x1000
#define ASSAY_GCDSP_MAIN_SIZE 0x1800000
#define ASSAY_GCDSP_ARAM_SIZE 0x1000000

/* clang-format off */
#define ASSAY_GCDSP_DMA_REGISTERS(REGISTER, RANGE) \
    RANGE(ASSAY_GCDSP_DRAM, "dram", 0, ASSAY_GCDSP_RAM_WORDS, 1, "the DSP's data RAM, by word") \
    RANGE(ASSAY_GCDSP_COEF, "coef", 0xFFA0, 16, 1, "c1 and c2 of each predictor") \
    REGISTER(ASSAY_GCDSP_DMA_CONTROL, "dma_control", 0xFFC9, "bit 0 towards main memory, bit 1 instruction RAM, bit 2 busy") \
    REGISTER(ASSAY_GCDSP_DMA_BYTES, "dma_bytes", 0xFFCB, "the byte count; writing it starts a DSP DMA") \
    REGISTER(ASSAY_GCDSP_DMA_DSP, "dma_dsp", 0xFFCD, "its address in the DSP") \
    REGISTER(ASSAY_GCDSP_DMA_MAIN_H, "dma_main_h", 0xFFCE, "its address in main memory: high word") \
    REGISTER(ASSAY_GCDSP_DMA_MAIN_L, "dma_main_l", 0xFFCF, "and low word") \
    REGISTER(ASSAY_GCDSP_FORMAT, "format", 0xFFD1, "the accelerator's size (bits 1-0), decoding (3-2) and PCM shift (5-4)") \
    REGISTER(ASSAY_GCDSP_RAW, "raw", 0xFFD3, "reads or writes ARAM at the current address") \
    REGISTER(ASSAY_GCDSP_START_H, "start_h", 0xFFD4, "the start address: high word") \
    REGISTER(ASSAY_GCDSP_START_L, "start_l", 0xFFD5, "and low word") \
    REGISTER(ASSAY_GCDSP_END_H, "end_h", 0xFFD6, "the end address: high word") \
    REGISTER(ASSAY_GCDSP_END_L, "end_l", 0xFFD7, "and low word") \
    REGISTER(ASSAY_GCDSP_CURRENT_H, "current_h", 0xFFD8, "the current address: high word") \
    REGISTER(ASSAY_GCDSP_CURRENT_L, "current_l", 0xFFD9, "and low word") \
    REGISTER(ASSAY_GCDSP_HEADER, "header", 0xFFDA, "the predictor (bits 6-4) and the scale (3-0)") \
    REGISTER(ASSAY_GCDSP_Y1, "y1", 0xFFDB, "the last sample") \
    REGISTER(ASSAY_GCDSP_Y2, "y2", 0xFFDC, "the one before it") \
    REGISTER(ASSAY_GCDSP_SAMPLE, "sample", 0xFFDD, "read: the next sample") \
    REGISTER(ASSAY_GCDSP_GAIN, "gain", 0xFFDE, "the gain of PCM") \
    REGISTER(ASSAY_GCDSP_INPUT, "input", 0xFFDF, "a PCM sample to decode") \
    RANGE(ASSAY_GCDSP_IRAM, "iram", 0x10000000, ASSAY_GCDSP_RAM_WORDS, 1, "the DSP's instruction RAM, by word") \
    RANGE(ASSAY_GCDSP_MAIN, "main", 0x20000000, ASSAY_GCDSP_MAIN_SIZE, 2, "main memory, by byte; big-endian") \
    RANGE(ASSAY_GCDSP_ARAM, "aram", 0x30000000, ASSAY_GCDSP_ARAM_SIZE, 2, "ARAM, likewise") \
    REGISTER(ASSAY_GCDSP_AR_MAIN_H, "ar_main_h", 0x40000020, "ARAM DMA's address in main memory: high word") \
    REGISTER(ASSAY_GCDSP_AR_MAIN_L, "ar_main_l", 0x40000022, "and low word") \
    REGISTER(ASSAY_GCDSP_AR_ARAM_H, "ar_aram_h", 0x40000024, "its address in ARAM: high word") \
    REGISTER(ASSAY_GCDSP_AR_ARAM_L, "ar_aram_l", 0x40000026, "and low word") \
    REGISTER(ASSAY_GCDSP_AR_BYTES_H, "ar_bytes_h", 0x40000028, "its length: high word; bit 15 is towards main memory") \
    REGISTER(ASSAY_GCDSP_AR_BYTES_L, "ar_bytes_l", 0x4000002A, "and low word, which starts it") \
    REGISTER(ASSAY_GCDSP_STREAM, "stream", 0x50000000, "written: a sample from the disc; read: that sample as it is played") \
    REGISTER(ASSAY_GCDSP_VOLUME, "volume", 0x50000001, "written: the stream's volume, 0 to 255, on both channels")
/* clang-format on */

ASSAY_DEVICE(assay_gcdsp_dma, "gcdsp.dma", 0x50000002, 16, ASSAY_GCDSP_DMA_REGISTERS)

#endif
