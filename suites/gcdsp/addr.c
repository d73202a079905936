/* gcdsp.addr: the whole suite. */
#include "suites/gcdsp/addr.h"

#include "models/gcdsp/registers.h"
#include "suites/gcdsp/sources.h"

SUITE_RECORD(assay_gcdsp_addr, ASSAY_GCDSP_ADDR_FIELDS)

#define FIRST_ADDRESS_RULE 0
#define ADDRESS "out_ar"
static const rule rules[DSP_ADDRESS_RULES] = {
#include "suites/gcdsp/addr_rule_list.h"
};

static void model(const side *in, side *out, trial *t)
{
    assay_gcdsp_addr c = assay_gcdsp_addr_inputs_of(in);
    c.out_ar = dsp_next_address(c.ar, c.wr, c.step, c.subtract, &t->rules, 0);
    assay_gcdsp_addr_set_outputs(out, &c);
}

static inline uint32_t next(assay_gcdsp_addr c)
{
    return dsp_next_address(c.ar, c.wr, c.step, c.subtract, &(rule_set){0}, 0);
}

static inline void update(assay_gcdsp_addr *c) { c->out_ar = next(*c); }
#define DEFINE_BATCH(name) ASSAY_BATCH(name, assay_gcdsp_addr, update)
FOR_EACH_CPU(DEFINE_BATCH, update_all)

static unsigned group(const side *in) { return assay_gcdsp_addr_inputs_of(in).subtract; }

static void group_name(unsigned index, buffer *text)
{
    buffer_puts(text, index ? "SUBARN" : "ADDARN");
}

static void describe(const side *in, buffer *text)
{
    const assay_gcdsp_addr c = assay_gcdsp_addr_inputs_of(in);
    const uint32_t top = c.ar | dsp_block_mask(c.wr);
    buffer_printf(text, "0x%04X %s %d, with the buffer at 0x%04X-0x%04X", c.ar,
                  c.subtract ? "minus" : "plus", (int)dsp_signed(c.step, 16), top - c.wr, top);
}

assay_gcdsp_addr dsp_draw_buffer(draw *d)
{
    assay_gcdsp_addr c = {0};
    c.wr = draw_one_in(d, 2) ? draw_below(d, 40) : (uint32_t)draw_corner(d, 16);
    const uint32_t top = (uint32_t)draw_corner(d, 16) | dsp_block_mask(c.wr);
    const uint32_t anchors[] = {top, top - c.wr, top - draw_below(d, dsp_block_mask(c.wr) + 1)};
    c.ar = DRAW_FROM(d, anchors);
    if (draw_one_in(d, 2)) c.ar = (c.ar + draw_below(d, 5) - 2) & 0xFFFF;
    const uint32_t within = draw_below(d, c.wr + 3), any = (uint32_t)draw_corner(d, 16);
    const uint32_t distances[] = {1, draw_below(d, 4), within, any};
    c.step = DRAW_FROM(d, distances);
    c.step = (draw_one_in(d, 2) ? c.step : 0 - c.step) & 0xFFFF;
    return c;
}

static void generate(draw *d, side *in)
{
    assay_gcdsp_addr c = dsp_draw_buffer(d);
    c.subtract = d->index & 1;
    assay_gcdsp_addr_set_inputs(in, &c);
}

static const directed cases[] = {
    {"linear addresses wrap at 2^16", "ar=0xFFFF wr=0xFFFF step=2", "out_ar=1"},
    {"a step inside the buffer", "ar=0x123 wr=0xF step=0xFFFE", "out_ar=0x121"},
    {"16 words, past the top", "ar=0x12F wr=0xF step=1", "out_ar=0x120"},
    {"16 words, past the bottom", "ar=0x120 wr=0xF step=0xFFFF", "out_ar=0x12F"},
    {"13 words end at the block's top", "ar=0x12F wr=0xC step=1", "out_ar=0x123"},
    {"13 words start 3 above its bottom", "ar=0x123 wr=0xC step=0xFFFF", "out_ar=0x12F"},
    {"13 words do not end 12 above it", "ar=0x12C wr=0xC step=1", "out_ar=0x12D"},
    {"one word, from an even address", "ar=0x10 wr=0 step=1", "out_ar=0x11"},
    {"one word, from an odd address", "ar=0x11 wr=0 step=1", "out_ar=0x11"},
    {"a long step leaves the block", "ar=0x13 wr=3 step=9", "out_ar=0x18"},
    {"a long step with no carry is not corrected", "ar=0x10 wr=3 step=9", "out_ar=0x19"},
    {"subtracting, past the bottom", "ar=0x11 wr=3 step=2 subtract=1", "out_ar=0x13"},
    {"subtracting a block's size leaves it", "ar=0x11 wr=3 step=4 subtract=1", "out_ar=0xD"},
    {"adding minus that size does not", "ar=0x11 wr=3 step=0xFFFC", "out_ar=0x11"},
};

static const int64_t unit_steps[] = {1, 0xFFFF};

static const space spaces[] = {
    {"every address in every buffer, up and down by 1",
     {{"subtract", 0, 1, .open = true},
      {"step", 0, 2, unit_steps, .open = true},
      {"wr", 0, 0x10000},
      {"ar", 0, 0x10000}},
     1},
    {"every step, in every buffer of up to 128 words",
     {{"subtract", 0, 2},
      {"wr", 0, 128, .open = true},
      {"ar", 0, 128, .open = true},
      {"step", 0, 0x10000}},
     1},
};

static int32_t signed_step(assay_gcdsp_addr c)
{
    return (int32_t)dsp_signed(c.subtract ? 0 - c.step : c.step, 16);
}

/* The address that the step reaches, round and round a buffer that starts at `first`. */
static uint32_t modulo(assay_gcdsp_addr c, uint32_t first)
{
    const int32_t length = (int32_t)c.wr + 1;
    const int32_t offset = ((int32_t)c.ar - (int32_t)first + signed_step(c)) % length;
    return (first + (uint32_t)((offset + length) % length)) & 0xFFFF;
}

uint32_t dsp_wrapped_at_length(assay_gcdsp_addr c)
{
    const bool fills_block = !(c.wr & (c.wr + 1));
    return fills_block ? next(c) : modulo(c, c.ar - c.ar % (c.wr + 1));
}

static uint32_t wrapped_many_times(assay_gcdsp_addr c)
{
    const bool is_long = (uint32_t)abs(signed_step(c)) > c.wr + 1;
    return is_long ? modulo(c, (c.ar | dsp_block_mask(c.wr)) - c.wr) : next(c);
}

static uint32_t negated_step(assay_gcdsp_addr c)
{
    return next((assay_gcdsp_addr){c.ar, c.wr, (uint32_t)signed_step(c) & 0xFFFF});
}

static uint32_t held_by_zero(assay_gcdsp_addr c)
{
    return !c.wr && abs(signed_step(c)) == 1 ? c.ar : next(c);
}

#define BUG(name, wrong)                                       \
    static void name(const side *in, side *out, trial *t)      \
    {                                                          \
        (void)t;                                               \
        out->field[0] = wrong(assay_gcdsp_addr_inputs_of(in)); \
    }
BUG(wraps_at_length, dsp_wrapped_at_length)
BUG(wraps_many_times, wrapped_many_times)
BUG(subarn_negates, negated_step)
BUG(one_word_block, held_by_zero)

static const planted_bug bugs[] = {
    {"dsp-address-modulo-length",
     "a circular buffer wraps at a multiple of its length, and not in its aligned block",
     DSP_ADDRESS_ALIGNED_BLOCK, wraps_at_length},
    {"dsp-long-step-stays-inside", "a step longer than the buffer wraps until it is inside",
     DSP_ADDRESS_WRAPS_ONCE, wraps_many_times},
    {"dsp-subarn-negates", "SUBARN adds minus ix", DSP_ADDRESS_SUBTRACTS, subarn_negates},
    {"dsp-one-word-block", "with wr = 0, a step of 1 never moves the address",
     DSP_ADDRESS_SMALLEST_BLOCK, one_word_block},
};

const suite gcdsp_addr_suite = {
    .is = {.name = "gcdsp.addr", .shape = SHAPE_RECORD},
    .about = "The GameCube DSP's address arithmetic: one step in a circular buffer",
    .fields = assay_gcdsp_addr_fields,
    .model = model,
    .batch = CPU_VERSIONS(update_all),
    SUITE_TABLE(rules, rule_count, rules),
    .group_count = 2,
    .group = group,
    .group_name = group_name,
    .group_noun = "instruction",
    .describe = describe,
    .generate = generate,
    .default_random = 20000,
    SUITE_TABLE(directed, directed_count, cases),
    SUITE_TABLE(spaces, space_count, spaces),
    SUITE_TABLE(bugs, bug_count, bugs),
    .starter = "step=0 subtract=0 wr=0xFFFF => out_ar=ar",
    .shipped_grade = NETLIST,
};
