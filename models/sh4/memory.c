/* Addressing, and the store queues. */
#include "models/sh4/cpu.h"

unsigned sh4_access_size(const sh4 *cpu, const sh4_form *form)
{
    const bool is_fmov =
        form->operation == SH4_MOVE && form->match >= 0xF000 && !sh4_names(form, SH4_FPUL);
    return is_fmov && cpu->is.fpscr & SH4_SZ ? 8 : form->size;
}

uint32_t sh4_address_of(sh4 *cpu, sh4_operand operand, uint32_t word, unsigned size)
{
    const uint32_t n = *sh4_r(cpu, sh4_n(word)), m = *sh4_r(cpu, sh4_m(word));
    switch (operand) {
    case SH4_AT_M:
    case SH4_POST_M: return m;
    case SH4_PRE_N: return n - size;
    case SH4_R0_N: return n + cpu->is.r0;
    case SH4_R0_M: return m + cpu->is.r0;
    case SH4_DISP_N: return n + (word & 15) * size;
    case SH4_DISP_M: return m + (word & 15) * size;
    case SH4_R0_GBR: return cpu->is.gbr + cpu->is.r0;
    case SH4_DISP_GBR: return cpu->is.gbr + (word & 0xFF) * size;
    case SH4_DISP_PC:
        sh4_use(cpu, SH4_PC_RELATIVE);
        return (cpu->address & (size == 4 ? ~3U : ~0U)) + 4 + (word & 0xFF) * size;
    default: return n;
    }
}

bool sh4_may_access(sh4 *cpu, uint32_t address, unsigned size)
{
    const bool barred = !(cpu->is.sr & SH4_MD) && address >> 31 && !sh4_in_queues(address);
    return !sh4_raise_if(cpu, barred || address & (size - 1), SH4_ADDRESS_ERROR);
}

static uint32_t *area_register(sh4 *cpu, uint32_t address, unsigned size)
{
    if ((address & ~4U) != SH4_QACR0 || size != 4) return NULL;
    sh4_use(cpu, SH4_AREA_BITS);
    return address & 4 ? &cpu->is.qacr1 : &cpu->is.qacr0;
}

uint32_t sh4_load(sh4 *cpu, uint32_t address, unsigned size)
{
    const uint32_t *area = area_register(cpu, address, size);
    if (area) return *area & 0x1C;
    sh4_use(cpu, SH4_MEMORY);
    return (uint32_t)sh4_signed(assay_sh4_read(cpu->is.bus, address, size), 8 * size);
}

void sh4_store(sh4 *cpu, uint32_t address, unsigned size, uint32_t value)
{
    uint32_t *area = area_register(cpu, address, size);
    if (area) {
        *area = value & 0x1C;
    } else if (sh4_in_queues(address)) {
        sh4_use(cpu, SH4_QUEUE_FILL);
        rule_use_if(&cpu->rules, SH4_UNSETTLED, size != 4);
        *assay_sh4_sq(&cpu->is, address >> 2 & 15) = value;
    } else {
        sh4_use(cpu, SH4_MEMORY);
        assay_sh4_write(cpu->is.bus, address, size, value);
    }
}

void sh4_prefetch(sh4 *cpu, uint32_t address)
{
    if (!sh4_in_queues(address)) return;
    const unsigned queue = address >> 5 & 1;
    const uint32_t area = (queue ? cpu->is.qacr1 : cpu->is.qacr0) & 0x1C;
    const uint32_t target = area << 24 | (address & 0x03FFFFE0);
    sh4_use(cpu, SH4_QUEUE_AREA);
    for (unsigned i = 0; i < 8; i++)
        assay_sh4_write(cpu->is.bus, target + 4 * i, 4, *assay_sh4_sq(&cpu->is, 8 * queue + i));
}
