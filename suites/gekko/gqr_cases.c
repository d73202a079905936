/* gekko.gqr: directed cases, the generator and the curves. */
#include "suites/gekko/gqr.h"

/* Expected values marked "Espresso" are asserted by ppc750cl.s (Andrew Church), and those marked
 * "manual" are the Gekko manual's tables 2-44 and 2-45. The rest follow from the rules' sentences.
 */
const directed gqr_directed[GQR_DIRECTED] = {
    {"u8 254 loads as 254.0 (Espresso)", "store=0 gqr=0x00040000 value=0xFE", "out=0x437E0000"},
    {"u16 0xFEDC loads as 65244.0 (Espresso)", "store=0 gqr=0x00050000 value=0xFEDC",
     "out=0x477EDC00"},
    {"s8 0xFE loads as -2.0 (Espresso)", "store=0 gqr=0x00060000 value=0xFE", "out=0xC0000000"},
    {"s16 0xFEDC loads as -292.0 (Espresso)", "store=0 gqr=0x00070000 value=0xFEDC",
     "out=0xC3920000"},
    {"s16 0x8000 loads as -32768.0", "store=0 gqr=0x00070000 value=0x8000 w=1", "out=0xC7000000"},
    {"scale 2 quarters a load (manual)", "store=0 gqr=0x02040000 value=1", "out=0x3E800000"},
    {"scale -2 quadruples a load (manual)", "store=0 gqr=0x3E040000 value=1", "out=0x40800000"},
    {"scale -32 loads 1 as 2^32", "store=0 gqr=0x20050000 value=1", "out=0x4F800000"},
    {"zero loads as +0 at any scale", "store=0 gqr=0x1F060000 value=0", "out=0"},
    {"a load ignores the store fields", "store=0 gqr=0x00040507 value=1", "out=0x3F800000"},
    {"a denormal loads as it is (Espresso)", "store=0 gqr=0 value=1", "out=1"},
    {"a signalling NaN loads as it is (Espresso)", "store=0 gqr=0 value=0xFFA00000 w=1",
     "out=0xFFA00000"},
    {"a float load ignores the scale", "store=0 gqr=0x05000000 value=0x40400000", "out=0x40400000"},
    {"a float store ignores the scale", "store=1 gqr=0x0500 value=0x40400000", "out=0x40400000"},
    {"100.0 at scale 1 stores as 200 (manual)", "store=1 gqr=0x0104 value=0x42C80000", "out=0xC8"},
    {"100.0 at scale -2 stores as 25 (manual)", "store=1 gqr=0x3E06 value=0x42C80000", "out=0x19"},
    {"100.0 at scale 2 saturates a u8 (manual)", "store=1 gqr=0x0204 value=0x42C80000", "out=0xFF"},
    {"100.0 at scale 1 saturates an s8 (manual)", "store=1 gqr=0x0106 value=0x42C80000",
     "out=0x7F"},
    {"-1.0 saturates a u16 at 0", "store=1 gqr=5 value=0xBF800000", "out=0"},
    {"3.75 stores as 3 (Espresso)", "store=1 gqr=4 value=0x40700000", "out=3"},
    {"-3.75 stores as -3 (Espresso)", "store=1 gqr=7 value=0xC0700000", "out=0xFFFD"},
    {"a store ignores the load fields", "store=1 gqr=0x05070004 value=0x3F800000 w=1", "out=1"},
    {"infinity stores the top (Espresso)", "store=1 gqr=7 value=0x7F800000", "out=0x7FFF"},
    {"minus infinity stores the bottom (Espresso)", "store=1 gqr=6 value=0xFF800000", "out=0x80"},
    {"a NaN stores the top (Espresso)", "store=1 gqr=4 value=0x7FD00000", "out=0xFF"},
    {"a negative NaN stores the bottom (Espresso)", "store=1 gqr=6 value=0xFFA00000", "out=0x80"},
    {"minus zero stores as it is (Espresso)", "store=1 gqr=0 value=0x80000000", "out=0x80000000"},
    {"a denormal stores as zero (Espresso)", "store=1 gqr=0 value=3", "out=0"},
    {"a negative denormal stores as a zero", "store=1 gqr=0 value=0x80000003", "out.0=0 out.1=0"},
    {"spare bits change nothing", "store=1 gqr=0xC0F8C0FC value=0x40000000", "out=2"},
};

/* A single that lands near an integer or an end of the range once it is scaled, or is special. */
static uint32_t single_for(draw *d, gqr_format format)
{
    static const uint32_t specials[] = {
        0,          1,          0x007FFFFF, 0x00800000, 0x7F7FFFFF, SINGLE_INFINITY,
        0x7F800001, 0x7FA00000, 0x7FC00000, 0x7FFFFFFF, 0x4F000000};
    const uint32_t sign = draw_one_in(d, 3) ? SINGLE_SIGN : 0, way = draw_below(d, 8);
    if (way == 0) return sign | DRAW_FROM(d, specials);
    if (way == 1 || format.type == GQR_FLOAT) return sign ^ (uint32_t)draw_corner(d, 32);
    if (way < 5) {
        const uint32_t exponent =
            (uint32_t)(125 - format.scale) + draw_below(d, format.type & 1 ? 20 : 12);
        return sign | exponent << 23 | (uint32_t)draw_corner(d, 23);
    }
    const gqr_format exact = {GQR_U16, format.scale};
    const uint32_t whole =
        gqr_load(exact, (uint32_t)draw_corner(d, format.type & 1 ? 16 : 8), &(rule_set){0});
    return sign | (whole ? whole + draw_below(d, 3) - 1 : 0);
}

void gqr_generate(draw *d, side *in)
{
    static const uint32_t types[] = {GQR_U8, GQR_S16, GQR_FLOAT, GQR_U16, GQR_S8};
    assay_gekko_gqr c = {.store = d->index % 2, .w = draw_one_in(d, 2)};
    gqr_format format = {types[d->index / 2 % COUNT_OF(types)], 0};
    if (!draw_one_in(d, 3)) format.scale = (int32_t)(draw_corner(d, 6) ^ 32) - 32;
    c.gqr = gqr_encode(c.store, format);
    if (draw_one_in(d, 2)) c.gqr |= (uint32_t)draw_bits(d) & (c.store ? 0x3F070000 : 0x3F07);
    c.value = c.store || format.type == GQR_FLOAT
                  ? single_for(d, format)
                  : (uint32_t)draw_corner(d, format.type & 1 ? 16 : 8);
    assay_gekko_gqr_set_inputs(in, &c);
}

static double point(side *in, bool store, gqr_format format, float x)
{
    assay_gekko_gqr c = {.store = store, .gqr = gqr_encode(store, format)};
    if (store) memcpy(&c.value, &x, sizeof c.value);
    if (!store) c.value = (uint32_t)x;
    assay_gekko_gqr_set_inputs(in, &c);
    return x;
}

static double rounding_point(side *in, unsigned i)
{
    return point(in, true, (gqr_format){GQR_S8, 0}, (float)i / 16 - 4);
}
static double signed_point(side *in, unsigned i)
{
    return point(in, true, (gqr_format){GQR_S8, 2}, (float)i * 0.75F - 48);
}
static double unsigned_point(side *in, unsigned i)
{
    return point(in, true, (gqr_format){GQR_U8, -1}, (float)i * 6 - 128);
}
static double load_point(side *in, unsigned i)
{
    return point(in, false, (gqr_format){GQR_S8, 4}, (float)i * 2);
}

static double height(const side *in, const side *out)
{
    const assay_gekko_gqr c = assay_gekko_gqr_inputs_of(in);
    const uint32_t result = assay_gekko_gqr_outputs_of(out).out, sign = gqr_sign_bit(c.gqr & 7);
    return c.store ? (double)(result ^ sign) - sign : (double)single_value(result);
}

const curve gqr_curves[GQR_CURVES] = {
    {"Store s8, scale 0: the fraction is dropped", "single", "element", 129, rounding_point,
     height},
    {"Store s8, scale 2: saturation", "single", "element", 129, signed_point, height},
    {"Store u8, scale -1: saturation", "single", "element", 129, unsigned_point, height},
    {"Load s8, scale 4", "byte", "single", 128, load_point, height},
};
