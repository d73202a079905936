/* gekko.gqr through the probe. Singles travel as doubles, widened and narrowed here, so that an
 * emulator's lfs and stfs play no part. */
#include "models/gekko/gqr.h"

#include <assay/gekko_gqr.h>

#include "runner/probe/table.h"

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

static uint32_t type_of(assay_gekko_gqr c) { return c.gqr >> (c.store ? 0 : 16) & 7; }

/* Of the word that holds an element. */
static unsigned unused_bits(assay_gekko_gqr c)
{
    return type_of(c) < GQR_U8 ? 0 : type_of(c) & 1 ? 16 : 24;
}

static assay_gekko_gqr case_at(const assay_batch *batch, uint32_t row)
{
    const assay_gekko_gqr_columns columns = assay_gekko_gqr_columns_of(batch);
    return assay_gekko_gqr_get(&columns, row);
}

/* Writes a single as it is in a register, or an element as it is in memory. */
static void put_value(assay_gekko_gqr c, uint32_t value, bool in_register, uint32_t *words)
{
    const uint64_t bits = in_register ? widen(value) : (uint64_t)(value << unused_bits(c)) << 32;
    words[0] = (uint32_t)(bits >> 32), words[1] = (uint32_t)bits;
}

static packing pack(const assay_batch *batch, uint32_t row, uint32_t *words)
{
    const assay_gekko_gqr c = case_at(batch, row);
    if (gqr_is_reserved(type_of(c)) && probe_is_fragile())
        return table_decline(row, "the reserved types can crash an emulator");
    words[0] = 2 * c.store + c.w;
    words[1] = c.gqr;
    put_value(c, c.value, c.store, words + 2);
    return PACKED;
}

static void run_rows(uint32_t count) { probe_command(PROBE_QUANTISE, &count, 1, NULL, 0, 0); }

static void predict(const assay_batch *batch, uint32_t row, const side *out, uint32_t *words)
{
    const assay_gekko_gqr c = case_at(batch, row);
    put_value(c, (uint32_t)out->field[0], !c.store, words);
}

static void unpack(const assay_batch *batch, uint32_t row, const uint32_t *words)
{
    const assay_gekko_gqr c = case_at(batch, row);
    if (words[0] == PROBE_RAISED && words[1]) probe_check(row, words[1]);
    assay_gekko_gqr_columns_of(batch).out[row] =
        c.store ? words[0] >> unused_bits(c) : narrow((uint64_t)words[0] << 32 | words[1]);
}

static void run(assay_batch *batch)
{
    static const table_unit conversions = {4, 2, pack, run_rows, predict, unpack};
    table_run(batch, &conversions);
}

void probe_offer_gqr(assay_adapter *adapter) { assay_gekko_gqr_offer(adapter, NULL)->batch = run; }
