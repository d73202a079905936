/* gekko.gqr through the probe. Singles travel as doubles, widened and narrowed here, so that an
 * emulator's lfs and stfs play no part. */
#include "models/gekko/gqr.h"

#include <assay/gekko_gqr.h>

#include "runner/probe/probe.h"

static const uint64_t double_infinity = UINT64_C(0x7FF) << 52;

static uint64_t widen(uint32_t single)
{
    const uint64_t sign = (uint64_t)(single >> 31) << 63;
    if ((single & SINGLE_INFINITY) == SINGLE_INFINITY) /* the host would quieten a NaN */
        return sign | double_infinity | (uint64_t)(single & (SINGLE_ONE_BIT - 1)) << 29;
    const union {
        uint32_t bits;
        float value;
    } narrow = {single};
    const union {
        double value;
        uint64_t bits;
    } wide = {narrow.value};
    return wide.bits;
}

static uint32_t narrow(uint64_t bits)
{
    if ((bits & double_infinity) == double_infinity)
        return (uint32_t)(bits >> 32 & 0xC0000000) | (uint32_t)(bits >> 29 & 0x3FFFFFFF);
    const union {
        uint64_t bits;
        double value;
    } wide = {bits};
    const union {
        float value;
        uint32_t bits;
    } single = {(float)wide.value};
    return single.bits;
}

static void convert(assay_batch *batch)
{
    const assay_gekko_gqr_columns c = assay_gekko_gqr_columns_of(batch);
    for (uint32_t row = 0; row < batch->count; row++) {
        const uint32_t type = c.gqr[row] >> (c.store[row] ? 0 : 16) & 7;
        const unsigned unused_bits = type < GQR_U8 ? 0 : type & 1 ? 16 : 24;
        if (gqr_is_reserved(type) && probe_is_fragile()) {
            probe_decline(row, ASSAY_UNSUPPORTED, "the reserved types can crash an emulator");
            continue;
        }
        const uint64_t in =
            c.store[row] ? widen(c.value[row]) : (uint64_t)(c.value[row] << unused_bits) << 32;
        const uint32_t arguments[] = {2 * c.store[row] + c.w[row], c.gqr[row], (uint32_t)(in >> 32),
                                      (uint32_t)in};
        const probe_answer got = probe_command(PROBE_QUANTISE, arguments, 4, NULL, 0, 2);
        probe_check(row, got.status);
        c.out[row] = c.store[row] ? get32(got.bytes) >> unused_bits : narrow(get64(got.bytes));
    }
}

static void run(assay_batch *batch) { probe_batch(batch, convert); }

void probe_offer_gqr(assay_adapter *adapter) { assay_gekko_gqr_offer(adapter, NULL)->batch = run; }
