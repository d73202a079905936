#include "runner/judge/reads.h"

static bool is_excused(const job *j, const item *it, uint32_t read, uint32_t wrong_bits)
{
    const unit *u = j->unit;
    const readout *r = &it->trial.readouts[read];
    const uint32_t all = (uint32_t)low_bits(u->layout.is.data_bits);
    const uint32_t got = it->got.out.list[OUT_READS].word[read] & ~r->undefined;
    if (wrong_bits & ~(r->doubted & all) || ((got - r->least) & all) > r->span) return false;
    const rule *weak = &u->suite->rules[r->doubt];
    const difference d = {&it->c.in, item_want(j, it), &it->got.out, OUT_READS, j->profile, read};
    return !weak->within_doubt || weak->within_doubt(&d);
}

wrong_read worst_read(const job *j, const item *it)
{
    const comparison c = item_comparison(j, it);
    const list want = item_want(j, it)->list[OUT_READS], got = it->got.out.list[OUT_READS];
    const bool has_doubts = it->trial.readouts && item_has_doubts(j, it) && want.count == got.count;
    wrong_read first = {MIN(want.count, got.count)};
    for (uint32_t read = 0; read < MIN(want.count, got.count); read++) {
        const uint32_t bits = (want.word[read] ^ got.word[read]) & compared_bits(&c, read);
        if (!bits) continue;
        if (!has_doubts || !is_excused(j, it, read, bits)) return (wrong_read){read};
        if (rules_any(first.doubt)) continue;
        first.read = read;
        rule_use(&first.doubt, it->trial.readouts[read].doubt);
    }
    return first;
}
