/* gekko.gqr: the model as the runner calls it, its groups and its sweeps. */
#include "suites/gekko/gqr.h"

static void model(const side *in, side *out, trial *t)
{
    assay_gekko_gqr c = assay_gekko_gqr_inputs_of(in);
    const gqr_format format = gqr_decode(c.gqr, c.store, &t->rules);
    c.out = gqr_convert(c.store, format, c.value, &t->rules);
    if (gqr_is_reserved(format.type)) trial_undefined(t, 0, UINT64_MAX);
    if (rule_used(t->rules, GQR_STORE_NEGATIVE_DENORMAL)) trial_undefined(t, 0, SINGLE_SIGN);
    assay_gekko_gqr_set_outputs(out, &c);
}

static inline void convert(assay_gekko_gqr *c, bool store)
{
    rule_set unused = {0};
    c->out = gqr_convert(store, gqr_decode(c->gqr, store, &unused), c->value, &unused);
}

static inline void load(assay_gekko_gqr *c) { convert(c, false); }
static inline void store(assay_gekko_gqr *c) { convert(c, true); }
ASSAY_BATCH(load_all, assay_gekko_gqr, load)
ASSAY_BATCH(store_all, assay_gekko_gqr, store)

/* A sweep's batch is of one group, so all of it goes the way of its first case. */
#define DEFINE_BATCH(name)                              \
    static void name(assay_batch *batch)                \
    {                                                   \
        if (*assay_gekko_gqr_columns_of(batch).store) { \
            store_all(batch);                           \
        } else {                                        \
            load_all(batch);                            \
        }                                               \
    }
FOR_EACH_CPU(DEFINE_BATCH, convert_all)

static const char *const kinds[] = {"float", "reserved", "u8", "u16", "s8", "s16"};

static gqr_format format_of(const assay_gekko_gqr *c)
{
    return gqr_decode(c->gqr, c->store, &(rule_set){0});
}

static unsigned kind_of(uint32_t type) { return type >= GQR_U8 ? type - 2 : type != GQR_FLOAT; }

static unsigned group(const side *in)
{
    const assay_gekko_gqr c = assay_gekko_gqr_inputs_of(in);
    return c.store * (unsigned)COUNT_OF(kinds) + kind_of(format_of(&c).type);
}

static void group_name(unsigned index, buffer *text)
{
    buffer_printf(text, "%s %s", index / COUNT_OF(kinds) ? "store" : "load",
                  kinds[index % COUNT_OF(kinds)]);
}

static void describe(const side *in, buffer *text)
{
    const assay_gekko_gqr c = assay_gekko_gqr_inputs_of(in);
    const gqr_format format = format_of(&c);
    buffer_printf(text, "%s %s, scale %d: ", c.store ? "psq_st" : "psq_l",
                  kinds[kind_of(format.type)], format.scale);
    if (c.store || format.type < GQR_U8) {
        buffer_printf(text, "%.9g (0x%08X)", (double)single_value(c.value), c.value);
    } else {
        const uint32_t element = c.value & gqr_element_mask(format.type),
                       sign = gqr_sign_bit(format.type);
        buffer_printf(text, "%d (0x%X)", (int)(element ^ sign) - (int)sign, element);
    }
}

static const part parts[] = {{"gqr", "ld_scale", 24, 6},
                             {"gqr", "ld_type", 16, 3},
                             {"gqr", "st_scale", 8, 6},
                             {"gqr", "st_type", 0, 3},
                             {0}};

static const int64_t byte_types[] = {GQR_U8, GQR_S8}, halfword_types[] = {GQR_U16, GQR_S16};
static const int64_t store_types[] = {GQR_U8, GQR_U16, GQR_S8, GQR_S16, GQR_FLOAT};
#define SINGLES (UINT64_C(1) << 32)

static const space spaces[] = {
    {"every load of a byte",
     {{"store", 0, 1},
      {"gqr.ld_type", 0, 2, byte_types},
      {"w", 0, 2},
      {"gqr.ld_scale", 0, 64},
      {"value", 0, 256}},
     2},
    {"every load of a halfword",
     {{"store", 0, 1},
      {"gqr.ld_type", 0, 2, halfword_types},
      {"w", 0, 2},
      {"gqr.ld_scale", 0, 64},
      {"value", 0, 65536}},
     2},
    {"every load of a single",
     {{"store", 0, 1},
      {"gqr.ld_type", GQR_FLOAT, 1},
      {"gqr.ld_scale", 0, 1, .open = true},
      {"value", 0, SINGLES}},
     2},
    {"every single stored, at one scale",
     {{"store", 1, 1},
      {"gqr.st_type", 0, 5, store_types},
      {"gqr.st_scale", 0, 1, .open = true},
      {"value", 0, SINGLES}},
     2},
};

const suite gekko_gqr_suite = {
    .is = {.name = "gekko.gqr", .shape = SHAPE_RECORD, .parts = parts},
    .about = "The GameCube CPU's quantised loads and stores: one element of psq_l or psq_st",
    .fields = assay_gekko_gqr_fields,
    .model = model,
    .batch = CPU_VERSIONS(convert_all),
    SUITE_TABLE(rules, rule_count, gqr_rules),
    .group_count = 2 * COUNT_OF(kinds),
    .group = group,
    .group_name = group_name,
    .group_noun = "conversion",
    .describe = describe,
    .generate = gqr_generate,
    .default_random = 40000,
    .starter = "store=0 gqr=0 => out=value",
    SUITE_TABLE(directed, directed_count, gqr_directed),
    SUITE_TABLE(spaces, space_count, spaces),
    SUITE_TABLE(bugs, bug_count, gqr_bugs),
    SUITE_TABLE(curves, curve_count, gqr_curves),
};
