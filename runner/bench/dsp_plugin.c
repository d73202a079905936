/* A right gcdsp.core, attached as <assay/gcdsp_core.h> tells an emulator's author to. */
#include "models/gcdsp/core.h"

/* Flattened and unrolled, so that the rows measure assay and not these moves. */
__attribute__((flatten)) static void run(assay_gcdsp_core *c)
{
    uint16_t reg[DSP_REGISTERS];
    dsp_core dsp = {.pc = (uint16_t)c->pc, .rom_vectors = c->rom_vectors};
    assay_gcdsp_unpack(c, reg);
#pragma GCC unroll 32
    for (unsigned n = DSP_REGISTERS; n--;) dsp_write_register(&dsp, n, reg[n]);
    while (assay_running(c->bus, dsp.pc)) dsp_step(&dsp, c->bus);
    c->pc = dsp.pc;
#pragma GCC unroll 32
    for (unsigned n = 0; n < DSP_REGISTERS; n++) {
        reg[n] = dsp_read_register(&dsp, n);
        if (n == DSP_SR) dsp.data.sr = 0;
    }
    assay_gcdsp_pack(c, reg);
}

static void adapter(assay_adapter *a)
{
    a->name = "reference DSP";
    assay_gcdsp_core_offer(a, run);
}

ASSAY_MAIN(adapter)
