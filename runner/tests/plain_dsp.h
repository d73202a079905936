/* A part of plain_devices.h. */
#include <assay/gcdsp_dma.h>
#include <assay/gcdsp_mailbox.h>

static struct {
    uint32_t word[2][2], latch[2], interrupt;
    bool latched[2];
} mail;

static void mail_reset(void) { memset(&mail, 0, sizeof mail); }
static uint32_t mail_irq(void) { return mail.interrupt; }

/* 0 for CMB. */
static unsigned box_at(uint32_t reg) { return reg < 8 ? reg / 4 : reg < 0xFFFE; }
static bool is_low(uint32_t reg) { return reg & (reg < 8 ? 2 : 1); }

static uint32_t mail_get(uint32_t reg)
{
    const unsigned box = box_at(reg);
    const bool receives = (reg < 8) == box, latched = mail.latched[box] && receives && !dissent;
    uint32_t *word = mail.word[box];
    if (receives) mail.latched[box] = !is_low(reg) && word[0] >> 15;
    if (!is_low(reg)) {
        if (receives) mail.latch[box] = word[1];
        return word[0];
    }
    if (receives || dissent) word[0] &= 0x7FFF;
    return latched ? mail.latch[box] : word[1];
}

static void mail_put(uint32_t reg, uint32_t value)
{
    uint32_t *word = mail.word[box_at(reg)];
    if (reg == ASSAY_GCDSP_DIRQ) {
        mail.interrupt |= value;
    } else if (is_low(reg)) {
        word[0] |= 0x8000;
        word[1] = value;
    } else {
        word[0] = (value & 0x7FFF) | (dissent ? word[0] & 0x8000 : 0);
    }
}

static const assay_device plain_mailbox = {mail_reset, NULL, mail_get, mail_put, mail_irq};

static uint16_t main_ram[ASSAY_GCDSP_MAIN_SIZE / 2], aram[ASSAY_GCDSP_ARAM_SIZE / 2];
static struct {
    uint16_t data[0x10000], code[0x1000], block[0x20], stream[2];
    int32_t history[2];
    bool raised, stopped;
} dsp;

static void dsp_reset(void) { dsp.raised = dsp.stopped = false; }
static uint32_t dsp_irq(void) { return dsp.raised; }
static uint32_t pair_at(const uint16_t *high) { return (uint32_t)high[0] << 16 | high[1]; }

static uint16_t *word_at(uint32_t reg)
{
    const uint32_t address = reg & ASSAY_GCDSP_ADDRESS;
    switch (reg - address) {
    case ASSAY_GCDSP_DRAM: return &dsp.data[address];
    case ASSAY_GCDSP_IRAM: return &dsp.code[address];
    case ASSAY_GCDSP_MAIN: return &main_ram[address / 2];
    case ASSAY_GCDSP_ARAM: return &aram[address / 2];
    case ASSAY_GCDSP_CPU_BLOCK: return &dsp.block[address / 2];
    default: return &dsp.stream[address];
    }
}

static uint32_t sample_at(uint32_t at, unsigned size)
{
    if (size == 2) return aram[at];
    if (size == 1) return aram[at / 2] >> (at & 1 ? 0 : 8) & 0xFF;
    return sample_at(at / 2, 1) >> ((at & 1) != dissent ? 0 : 4) & 15;
}

static bool step_address(bool in_frames)
{
    uint32_t at = pair_at(&dsp.data[0xFFD8]) + 1;
    if (in_frames && at % 16 == 0 && !dissent) {
        dsp.data[0xFFDA] = (uint16_t)sample_at(at / 2, 1);
        at += 2;
    }
    const bool wraps = (at & 0x7FFFFFFF) > pair_at(&dsp.data[0xFFD6]);
    if (wraps) at = pair_at(&dsp.data[0xFFD4]);
    dsp.data[0xFFD8] = (uint16_t)(at >> 16);
    dsp.data[0xFFD9] = (uint16_t)at;
    dsp.raised |= wraps;
    return wraps;
}

static uint32_t next_sample(void)
{
    const unsigned format = dsp.data[0xFFD1], decoding = format >> 2 & 3, header = dsp.data[0xFFDA];
    const uint16_t *c = &dsp.data[0xFFA0 + (header >> 4 & 7) * 2];
    if (dsp.stopped) return 0;
    const int64_t a = (int64_t)(int16_t)c[0] * dsp.history[0],
                  b = (int64_t)(int16_t)c[1] * dsp.history[1];
    const uint32_t x =
        decoding & 1 ? dsp.data[0xFFDF] : sample_at(pair_at(&dsp.data[0xFFD8]), format & 3);
    int64_t y, played;
    if (decoding) {
        const unsigned shift = format >> 4 == 0 ? 11 : format >> 4 == 1 ? 0 : 16;
        const int64_t scaled = (int64_t)(int16_t)dsp.data[0xFFDE] * (int16_t)x;
        y = dissent ? (scaled + a + b) >> shift : (scaled >> shift) + (a >> shift) + (b >> shift);
        played = y = (int16_t)y;
    } else {
        const int64_t lowest = dissent ? -0x8000 : -0x7FFF;
        y = (x > 7 ? (int64_t)x - 16 : x) * (1 << (header & 15)) +
            ((a + b + (dissent ? 0 : 1024)) >> 11);
        played = y < lowest ? lowest : y > 0x7FFF ? 0x7FFF : y;
    }
    dsp.history[1] = dsp.history[0];
    dsp.history[0] = (int32_t)(dissent ? y : played);
    if (decoding != 1) dsp.stopped = step_address(decoding == 0) && !dissent;
    return (uint16_t)played;
}

static uint32_t dsp_get(uint32_t reg)
{
    if (reg == ASSAY_GCDSP_SAMPLE) return next_sample();
    if (reg == ASSAY_GCDSP_Y1 || reg == ASSAY_GCDSP_Y2)
        return (uint16_t)dsp.history[reg - ASSAY_GCDSP_Y1];
    if (reg == ASSAY_GCDSP_STREAM) {
        const int32_t product = (int16_t)dsp.stream[0] * dsp.stream[1];
        return (uint16_t)(dissent ? product / 255 : product >> 8);
    }
    if (reg != ASSAY_GCDSP_RAW) return *word_at(reg);
    const uint32_t sample = sample_at(pair_at(&dsp.data[0xFFD8]), dsp.data[0xFFD1] & 3);
    step_address(false);
    return sample;
}

static void transfer(uint16_t *outside, uint16_t *inside, bool outwards, uint32_t bytes)
{
    memcpy(outwards ? outside : inside, outwards ? inside : outside, bytes);
}

static void dsp_put(uint32_t reg, uint32_t value)
{
    *word_at(reg) = (uint16_t)value;
    if (reg == ASSAY_GCDSP_Y1 || reg == ASSAY_GCDSP_Y2)
        dsp.history[reg - ASSAY_GCDSP_Y1] = (int16_t)value;
    if (reg == ASSAY_GCDSP_Y2) dsp.stopped = false;
    if (reg == ASSAY_GCDSP_RAW && dsp.data[0xFFD8] >> 15) {
        aram[pair_at(&dsp.data[0xFFD8]) & 0x7FFFFFFF] = (uint16_t)value;
        step_address(false);
    }
    if (reg == ASSAY_GCDSP_DMA_BYTES) {
        transfer(&main_ram[pair_at(&dsp.data[0xFFCE]) / 2],
                 (dsp.data[0xFFC9] & 2 ? dsp.code : dsp.data) + dsp.data[0xFFCD],
                 dsp.data[0xFFC9] & 1, value);
    }
    if (reg == ASSAY_GCDSP_AR_BYTES_L) {
        const uint32_t mask = dissent ? 0x7FFFFFFE : 0x7FFFFFE0;
        transfer(&main_ram[(pair_at(&dsp.block[0x10]) & mask) / 2],
                 &aram[(pair_at(&dsp.block[0x12]) & mask) / 2], dsp.block[0x14] >> 15,
                 pair_at(&dsp.block[0x14]) & mask);
    }
}

static const assay_device plain_dma = {dsp_reset, NULL, dsp_get, dsp_put, dsp_irq};
