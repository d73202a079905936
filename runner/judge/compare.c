#include "runner/judge/compare.h"

#include "runner/judge/transactions.h"

static bool cells_hold(list cells, list other, list initial)
{
    /* Either list may name an address twice, and then the last value counts. */
    for (uint32_t i = 0; i < cells.count; i += 2) {
        const uint32_t address = cells.word[i], value = memory_at(other, initial, address);
        if (value != cells.word[i + 1] && value != memory_at(cells, initial, address)) return false;
    }
    return true;
}

bool is_stray(const job *j, const side *in, list want, uint32_t address)
{
    const list initial = in->list[IN_RAM];
    return j->subject->binary && !j->against &&
           !assay_find_cell(want.word, want.count / 2, address) &&
           !assay_find_cell(initial.word, initial.count / 2, address);
}

static uint64_t memory_difference(const comparison *c, list want, list got)
{
    const list initial = c->in->list[IN_RAM];
    if (!got.count && list_equal(want, initial)) return 0; /* a vector that writes nothing */
    for (uint32_t i = 0; i < got.count; i += 2) {
        if (!got.word[i + 1] && is_stray(c->job, c->in, want, got.word[i])) return 1;
    }
    return !cells_hold(want, got, initial) || !cells_hold(got, want, initial);
}

static bool same_access(const uint32_t *a, const uint32_t *b)
{
    return a[0] == b[0] && a[2] == b[2];
}

/* Whether `all` has the accesses of `some` in the same order, among others. */
static bool has_in_order(list all, list some)
{
    uint32_t found = 0;
    for (uint32_t i = 0; i < all.count && found < some.count; i += 3) {
        found += same_access(all.word + i, some.word + found) ? 3 : 0;
    }
    return found == some.count;
}

static uint64_t bus_difference(list want, list got)
{
    if (has_in_order(want, got)) return want.count == got.count ? BUS_DATA : BUS_MISSING;
    return has_in_order(got, want) ? BUS_EXTRA : BUS_WRONG;
}

uint32_t first_wrong_cycle(list want, list got)
{
    const uint32_t shared = MIN(want.count, got.count);
    uint32_t at = 0;
    while (at < shared && same_access(want.word + at, got.word + at)) at += 3;
    if (at < shared || want.count != got.count) return at / 3;
    for (at = 0; at < shared && want.word[at + 1] == got.word[at + 1];) at += 3;
    return at / 3;
}

static uint64_t image_difference(list want, list got)
{
    if (want.word[0] != got.word[0] || want.word[1] != got.word[1]) return IMAGE_SIZE;
    uint32_t bits = 0;
    for (uint32_t i = 2; i < want.count; i++) bits |= want.word[i] ^ got.word[i];
    return (bits >> 24 ? IMAGE_R : 0) | (bits & 0xFF0000 ? IMAGE_G : 0) |
           (bits & 0xFF00 ? IMAGE_B : 0) | (bits & 0xFF ? IMAGE_A : 0);
}

uint32_t first_wrong_word(list want, list got)
{
    uint32_t at = 0;
    while (at < MIN(want.count, got.count) && want.word[at] == got.word[at]) at++;
    return at;
}

const uint32_t *step_of_read(list steps, uint32_t read)
{
    for (const uint32_t *step = steps.word; step < steps.word + steps.count; step += 4) {
        if (step[1] != ASSAY_WRITE && !read--) return step;
    }
    return NULL;
}

static uint64_t reads_difference(const comparison *c, list want, list got)
{
    uint64_t bits = want.count == got.count ? 0 : UINT32_MAX;
    for (uint32_t i = 0; i < MIN(want.count, got.count); i++) {
        bits |= (want.word[i] ^ got.word[i]) & compared_bits(c, i);
    }
    return bits;
}

static bool compares_a_read(const comparison *c, list want)
{
    for (uint32_t i = 0; i < want.count; i++) {
        if (compared_bits(c, i)) return true;
    }
    return false;
}

/* For lists that are not equal word for word. */
static __attribute__((noinline)) uint64_t list_difference(const comparison *c, list_kind kind,
                                                          list want, list got)
{
    switch (kind) {
    case LIST_MEMORY: return memory_difference(c, want, got);
    case LIST_BUS: return bus_difference(want, got);
    case LIST_TRANSACTIONS: return transactions_difference(want, got);
    case LIST_IMAGE: return image_difference(want, got);
    case LIST_READS: return reads_difference(c, want, got);
    default: return 1;
    }
}

/* The checked bits that the vector gives and the model defines. */
static const uint64_t *narrow(const comparison *c, const uint64_t *masks, uint64_t *into)
{
    const slots *out = &c->job->unit->layout.out;
    for (unsigned i = 0; i < slot_count(out); i++) {
        /* Bits beyond a number's width count only while the whole of it does. */
        const uint64_t all = i < out->fields ? low_bits(out->slot[i].bits) : UINT64_MAX;
        const uint64_t given =
            (masks && i < out->fields ? masks[i] : all) & ~(c->undefined ? c->undefined[i] : 0);
        into[i] = c->job->checked[i] & ((given & all) == all ? UINT64_MAX : given & all);
    }
    return into;
}

likeness compare(const comparison *c, const side *want, const side *got, uint64_t *diff)
{
    const slots *out = &c->job->unit->layout.out;
    const uint64_t *checked = c->job->checked, *masks = c->vector ? c->vector->mask : NULL;
    const unsigned fields = out->fields, count = slot_count(out);
    uint64_t compared = 0, different = 0;
    uint64_t narrowed[MAX_SLOTS];
    if (masks || c->undefined) checked = narrow(c, masks, narrowed);
    for (unsigned i = 0; i < fields; i++) {
        /* NOLINTNEXTLINE(clang-analyzer-core.uninitialized.Assign): `fields` is within the count */
        compared |= checked[i];
        different |= diff[i] = (want->field[i] ^ got->field[i]) & checked[i];
    }
    uint64_t bus = 0; /* the bits of the bus log that were compared */
    for (unsigned i = fields; i < count; i++) {
        const uint64_t mask = checked[i];
        diff[i] = 0;
        if (!mask) continue;
        const list_kind kind = out->slot[i].kind;
        const list wanted = want->list[i - fields], given = got->list[i - fields];
        if (!wanted.word || !given.word) continue;
        /* The log says all that a count does, and once it is wrong SYNC must be too. */
        if (kind == LIST_COUNT && bus & BUS_MISSING) continue;
        if (kind == LIST_SYNC && (c->in->list[IN_RUN].word[0] != ASSAY_RUN_CYCLES ||
                                  diff[fields + OUT_CYCLES] & ~(uint64_t)BUS_DATA)) {
            continue;
        }
        /* A wrong address or jump shows in the transactions too, and is better told without them.
         */
        if (kind == LIST_TRANSACTIONS && different && !(c->vector && c->vector->erratum)) continue;
        if (kind == LIST_READS && !compares_a_read(c, wanted)) continue;
        if (kind == LIST_BUS) bus = mask;
        compared |= mask;
        if (list_equal(wanted, given)) continue;
        different |= diff[i] = list_difference(c, kind, wanted, given) & mask;
    }
    if (different && bus && c->in->list[IN_RUN].word[0] == ASSAY_RUN_CYCLES &&
        diff[fields + OUT_CYCLES] & ~(uint64_t)BUS_DATA) {
        /* Out of step, the subject was stopped at another point, so its state says nothing more. */
        memset(diff, 0, (fields + OUT_CYCLES) * sizeof *diff);
    }
    return different ? DIFFERENT : compared ? SAME : NOTHING_COMPARED;
}
