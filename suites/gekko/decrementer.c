/* gekko.decrementer: the model as a device, its rules and its groups. */
#include "suites/gekko/decrementer.h"

static void advance(void *state, uint32_t ticks) { decrementer_advance(state, ticks); }
static readout look(void *state) { return decrementer_due(state); }

static readout get(void *state, uint32_t reg)
{
    if (reg == ASSAY_GEKKO_TAKE) return decrementer_take(state);
    return reg == ASSAY_GEKKO_DEC ? decrementer_count(state) : readout_undefined();
}

static void put(void *state, uint32_t reg, uint32_t value)
{
    if (reg == ASSAY_GEKKO_DEC) decrementer_write(state, value);
    if (reg == ASSAY_GEKKO_EE) decrementer_enable(state, value & 1);
}

const device_model decrementer_device = {sizeof(decrementer), advance, get, put, look};

static void model(const side *in, side *out, trial *t)
{
    device_answer(&decrementer_device, in, out, t);
}

#define MANUALS "the user's manuals of the IBM 750GX and the Motorola MPC860"

static const rule rules[DEC_RULES] = {
    [DEC_ONLY_RISING] = {"only-a-rise-requests",
                         "Nothing but a change of bit 31 from 0 to 1 raises a request: neither a "
                         "count of 0, nor a negative one, nor the change from 1 to 0.",
                         MANUAL, MANUALS, "reads"},
    [DEC_COUNTS] = {"counts-down", "DEC falls by one at each tick of the time base.", MANUAL,
                    MANUALS, "reads"},
    [DEC_WRAPS] = {"wraps", "After 0 comes 0xFFFFFFFF, and the count goes on.", MANUAL, MANUALS,
                   "reads"},
    [DEC_UNDERFLOW_REQUESTS] = {"underflow-requests",
                                "The tick from 0 to 0xFFFFFFFF raises a request.", MANUAL, MANUALS,
                                "reads"},
    [DEC_WRITE_REQUESTS] = {"write-requests",
                            "An mtspr that takes bit 31 from 0 to 1 raises a request.", MANUAL,
                            MANUALS, "reads"},
    [DEC_WAITS] = {"request-waits-for-ee",
                   "A request waits while MSR[EE] is clear, and is due once it is set.", MANUAL,
                   MANUALS, "reads"},
    [DEC_MERGES] = {"requests-merge", "Several requests that wait give one exception.", MANUAL,
                    MANUALS, "reads"},
    [DEC_TAKING_CANCELS] = {"taking-cancels",
                            "Taking the exception cancels the request, so a count that stays "
                            "negative raises no other.",
                            MANUAL, MANUALS, "reads"},
    [DEC_TAKING_DISABLES] = {"taking-clears-ee",
                             "Taking the exception clears MSR[EE], as every exception does.",
                             MANUAL, "the PowerPC architecture", "reads"},
    [DEC_NEGATIVE_WRITE_KEEPS] = {"negative-write-keeps-request",
                                  "Writing one negative count over another leaves a request "
                                  "waiting.",
                                  CONTESTED, MANUALS " against dingusppc", "reads"},
};

static unsigned group(const side *in)
{
    const list steps = in->list[IN_STEPS];
    for (uint32_t at = 0; at < steps.count; at += 4) {
        if (steps.word[at + 1] == ASSAY_IRQ || steps.word[at + 2] == ASSAY_GEKKO_TAKE) return 1;
    }
    return 0;
}

static void group_name(unsigned index, buffer *text)
{
    buffer_puts(text, index ? "exception" : "count");
}

static void describe(const side *in, buffer *text)
{
    device_describe(&gekko_decrementer_suite.is, in, text);
}

const suite gekko_decrementer_suite = {
    .is = {.name = "gekko.decrementer",
           DEVICE_OUTLINE(assay_gekko_decrementer, ASSAY_GEKKO_DECREMENTER_REGISTERS),
           .has_irq = true,
           .has_clock = true},
    .about = "The GameCube CPU's decrementer, and when its exception is taken",
    .model = model,
    SUITE_TABLE(rules, rule_count, rules),
    .group_count = 2,
    .group = group,
    .group_name = group_name,
    .group_noun = "kind of case",
    .describe = describe,
    .generate = decrementer_generate,
    .default_random = 5000,
    .starter = "dec => dec-",
    SUITE_TABLE(directed, directed_count, decrementer_directed),
    SUITE_TABLE(bugs, bug_count, decrementer_bugs),
};
