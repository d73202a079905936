/* An item outside its batch: as a vector for people, and as bytes for another process. */
#include "runner/judge/job.h"

static const uint32_t *defined_reads(const layout *l, const item *it, arena *memory)
{
    const uint32_t count = it->model.list[OUT_READS].count;
    uint32_t *masks = arena_take(memory, count * sizeof *masks);
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t undefined = it->trial.readouts[i].undefined;
        masks[i] = undefined ? ~undefined & (uint32_t)low_bits(l->is.data_bits) : UINT32_MAX;
    }
    return masks;
}

test_case item_export(const job *j, const item *it, arena *memory)
{
    const layout *l = &j->unit->layout;
    test_case c = it->c;
    if (it->c.want.field && !j->against) return c;
    c.want = *item_want(j, it);
    c.mask = arena_take(memory, l->out.fields * sizeof *c.mask);
    c.read_mask = it->trial.readouts ? defined_reads(l, it, memory) : NULL;
    c.doubted = !j->against && *item_doubt(j, it);
    for (unsigned i = 0; i < slot_count(&l->out); i++) {
        const uint64_t undefined = it->trial.undefined ? it->trial.undefined[i] : 0;
        const uint64_t unknown = undefined | (j->against ? j->against_offer->without[i] : 0);
        if (i < l->out.fields) {
            c.mask[i] = ~unknown;
        } else if (unknown == UINT64_MAX || (j->against && !j->checked[i]) ||
                   (l->out.slot[i].kind == LIST_TRANSACTIONS && j->level < ASSAY_TRANSACTIONS) ||
                   (l->is.untimed && l->out.slot[i].kind != LIST_MEMORY)) {
            c.want.list[i - l->out.fields] = (list){0};
        }
    }
    if (l->is.shape == SHAPE_PROCESSOR && c.want.list[OUT_RAM].word) {
        /* Vectors list every cell of the final memory; answers need only list those written. */
        c.want.list[OUT_RAM] = memory_joined(c.in.list[IN_RAM], c.want.list[OUT_RAM], memory);
    }
    return c;
}

const char *item_doubt(const job *j, const item *it)
{
    rule_set weak = rules_in_both(it->trial.rules, rules_in_either(j->unit->weak, j->tolerances));
    return rules_any(weak) ? j->unit->suite->rules[rules_take(&weak)].name : "";
}

static void pack_bytes(buffer *out, const void *bytes, size_t size)
{
    const uint32_t length = bytes ? (uint32_t)size : UINT32_MAX;
    buffer_add(out, &length, sizeof length);
    if (bytes) buffer_add(out, bytes, size);
}

static void *unpack_bytes(const char **bytes, arena *memory)
{
    uint32_t length;
    memcpy(&length, *bytes, sizeof length);
    *bytes += sizeof length;
    if (length == UINT32_MAX) return NULL;
    *bytes += length;
    return arena_copy(memory, *bytes - length, length);
}

static void pack_text(buffer *out, const char *text)
{
    pack_bytes(out, text, text ? strlen(text) + 1 : 0);
}

static void pack_answer(buffer *out, const answer *a, const slots *of)
{
    buffer_add(out, &(char){(char)a->outcome}, 1);
    if (a->outcome == ANSWERED) side_pack(out, &a->out, of);
    pack_text(out, a->note);
    pack_text(out, a->log);
}

static void unpack_answer(answer *a, const slots *of, const char **bytes, arena *memory)
{
    *a = (answer){.outcome = (outcome) * (*bytes)++};
    if (a->outcome == ANSWERED) side_unpack(&a->out, of, bytes, memory);
    a->note = unpack_bytes(bytes, memory);
    a->log = unpack_bytes(bytes, memory);
}

void item_pack(const job *j, const item *it, buffer *out)
{
    const layout *l = &j->unit->layout;
    const test_case *c = &it->c;
    const uint64_t numbers[4] = {it->source, c->place, c->doubted, it->skip};
    buffer_add(out, numbers, sizeof numbers);
    side_pack(out, &c->in, &l->in);
    side_pack(out, &c->want, &l->out);
    pack_bytes(out, c->mask, l->out.fields * sizeof *c->mask);
    pack_bytes(out, c->read_mask,
               c->read_mask ? c->want.list[OUT_READS].count * sizeof(uint32_t) : 0);
    pack_text(out, c->name);
    pack_text(out, c->erratum ? c->erratum->reason : NULL);
    pack_text(out, c->erratum ? c->erratum->outputs : NULL);
    pack_answer(out, &it->got, &l->out);
    if (j->against) pack_answer(out, &it->other, &l->out);
}

void item_unpack(const job *j, item *it, const char *bytes, arena *memory)
{
    const layout *l = &j->unit->layout;
    test_case *c = &it->c;
    uint64_t numbers[4];
    erratum fault;
    memcpy(numbers, bytes, sizeof numbers);
    bytes += sizeof numbers;
    *it = (item){.source = (unsigned)numbers[0], .c = {.place = numbers[1], .doubted = numbers[2]}};
    side_unpack(&c->in, &l->in, &bytes, memory);
    side_unpack(&c->want, &l->out, &bytes, memory);
    c->mask = unpack_bytes(&bytes, memory);
    c->read_mask = unpack_bytes(&bytes, memory);
    c->name = unpack_bytes(&bytes, memory);
    fault.reason = unpack_bytes(&bytes, memory);
    fault.outputs = unpack_bytes(&bytes, memory);
    if (fault.reason) c->erratum = arena_copy(memory, &fault, sizeof fault);
    unpack_answer(&it->got, &l->out, &bytes, memory);
    if (j->against) unpack_answer(&it->other, &l->out, &bytes, memory);
    item_prepare(j, it, memory);
    it->skip = (skip)numbers[3];
}
