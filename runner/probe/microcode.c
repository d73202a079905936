#include "runner/probe/microcode.h"

enum { DMA_CONTROL = 0xFFC9, DMA_BYTES = 0xFFCB, DMA_DATA = 0xFFCD, DMA_MAIN = 0xFFCE };
enum { MAIL_OUT = 0xFFFC, MAIL_IN = 0xFFFE };
enum { OP_ANDI = 0x0240, OP_ANDCF = 0x02C0, OP_JLNZ = 0x029C, OP_JLZ = 0x029D };

static void emit_store(microcode *m, uint32_t device, uint32_t value)
{
    emit2(m, OP_SI | (device & 0xFF), value);
}

void emit_copy(microcode *m, uint32_t to, uint32_t from)
{
    emit2(m, OP_LR | DSP_AC0_M, from);
    emit2(m, OP_SR | DSP_AC0_M, to);
}

static void emit_wait(microcode *m, uint32_t device, uint32_t bit, bool until_set)
{
    const uint32_t again = m->at;
    emit2(m, OP_LR | DSP_AC0_M, device);
    emit2(m, OP_ANDCF, bit);
    emit2(m, until_set ? OP_JLNZ : OP_JLZ, again);
}

void emit_take_mail(microcode *m, uint32_t kept_at)
{
    emit_wait(m, MAIL_IN, 0x8000, true);
    emit2(m, OP_ANDI, 0x7FFF);
    emit2(m, OP_SR | DSP_AC0_M, kept_at);
    emit_copy(m, kept_at + 1, MAIL_IN + 1);
}

static void emit_dma(microcode *m, bool outward, uint32_t data, uint32_t bytes)
{
    emit_store(m, DMA_CONTROL, outward);
    emit_store(m, DMA_DATA, data);
    emit_store(m, DMA_BYTES, bytes);
    emit_wait(m, DMA_CONTROL, 4, false);
}

void emit_transfer(microcode *m, uint32_t kept_at, bool outward, uint32_t data, uint32_t bytes)
{
    emit_copy(m, DMA_MAIN, kept_at);
    emit_copy(m, DMA_MAIN + 1, kept_at + 1);
    emit_dma(m, outward, data, bytes);
}

void emit_transfer_all(microcode *m, uint32_t address, bool outward)
{
    emit_store(m, DMA_MAIN, address >> 16);
    emit_store(m, DMA_MAIN + 1, address & 0xFFFF);
    emit_dma(m, outward, 0, 2 * DRAM_WORDS);
}

void emit_reply(microcode *m)
{
    emit_store(m, MAIL_OUT, 0x8000);
    emit_store(m, MAIL_OUT + 1, 0);
}

static microcode running;

void microcode_forget(void) { running.at = 0; }

void microcode_keep_running(const microcode *m, uint32_t entry)
{
    if (running.at == m->at && memcmp(running.bytes, m->bytes, 2 * m->at) == 0) return;
    microcode_boot(m, m->at, entry);
    if (probe_is_live()) running = *m;
}

uint32_t microcode_boot(const microcode *m, uint32_t words, uint32_t entry)
{
    microcode_forget();
    const uint32_t bytes = (2 * words + 31) & ~31U;
    probe_write(PROBE_SCRATCH, m->bytes, bytes);
    return probe_command(PROBE_DSP_BOOT, (uint32_t[]){PROBE_SCRATCH, bytes, entry}, 3, NULL, 0, 0)
        .status;
}
