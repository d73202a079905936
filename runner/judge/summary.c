#include "runner/judge/summary.h"

void summary_init(summary *s, const job *j)
{
    const unsigned groups = j->unit->suite->group_count;
    *s = (summary){.job = j, .table_size = 64, .most_marks = MAX(32, 4096 / groups)};
    s->tallies = arena_zeroed(&s->memory, groups * sizeof(tally *));
    s->table = zeroed(s->table_size, sizeof(bucket *));
}

void summary_free(summary *s)
{
    for (size_t i = 0; i < s->table_size; i++) {
        if (!s->table[i]) continue;
        buffer_free(&s->table[i]->example);
        buffer_free(&s->table[i]->shrunk);
    }
    free(s->table);
    arena_free(&s->memory);
    arena_free(&s->scratch);
    *s = (summary){0};
}

/* The bytes of a tally before its marks. */
static size_t tally_size(const summary *s)
{
    const unit *u = s->job->unit;
    return sizeof(tally) + u->layout.in.fields * sizeof(spread) +
           (2 * u->suite->rule_count + slot_count(&u->layout.out)) * sizeof(uint64_t);
}

static inline tally *tally_of(summary *s, unsigned group)
{
    if (!LIKELY(s->tallies[group])) {
        s->tallies[group] = arena_take(&s->memory, tally_size(s) + s->most_marks * sizeof(mark));
        memset(s->tallies[group], 0, tally_size(s));
    }
    return s->tallies[group];
}

static inline void note_inputs(spread *inputs, const uint64_t *field, unsigned count)
{
    for (unsigned i = 0; i < count; i++) {
        inputs[i].ones |= field[i];
        inputs[i].zeros |= ~field[i];
    }
}

static void merge_inputs(spread *into, const spread *from, unsigned count)
{
    for (unsigned i = 0; i < count; i++) {
        into[i].ones |= from[i].ones;
        into[i].zeros |= from[i].zeros;
    }
}

static void add_mark(const summary *s, tally *t, mark m)
{
    mark *marks = tally_marks(s, t);
    size_t at = t->marked;
    while (at && marks[at - 1].id >= m.id) at--;
    if (at < t->marked && marks[at].id == m.id) {
        marks[at].answer = MIN(marks[at].answer, m.answer);
    } else if (at < s->most_marks) {
        t->marked = MIN(t->marked + 1, s->most_marks);
        memmove(marks + at + 1, marks + at, (t->marked - at - 1) * sizeof *marks);
        marks[at] = m;
    }
}

static size_t key_hash(const symptom_key *key)
{
    uint64_t words[3] = {0};
    memcpy(words, key, sizeof *key);
    return scramble(words[0] * 0x9E3779B97F4A7C15U + scramble(words[1]) + words[2]);
}

static bucket **place_of(const summary *s, const symptom_key *key)
{
    for (size_t at = key_hash(key);; at++) {
        bucket **place = &s->table[at & (s->table_size - 1)];
        if (!*place || memcmp(&(*place)->key, key, sizeof *key) == 0) return place;
    }
}

bucket *bucket_new(const unit *u, arena *memory)
{
    const layout *l = &u->layout;
    const rule_set all = {UINT64_MAX, UINT64_MAX};
    bucket *b = arena_take(memory, sizeof *b);
    *b = (bucket){.suspects = all, .used = all, .rank = {UINT64_MAX}};
    b->like = low_bits(u->suite->bug_count);
    b->inputs = arena_zeroed(memory, l->in.fields * sizeof *b->inputs);
    b->outputs = arena_zeroed(memory, slot_count(&l->out) * sizeof *b->outputs);
    for (unsigned i = 0; i < slot_count(&l->out); i++) b->outputs[i].all = UINT64_MAX;
    return b;
}

static bucket *bucket_of(summary *s, const symptom_key *key)
{
    bucket **place = place_of(s, key);
    if (*place) return *place;
    if (2 * ++s->bucket_count > s->table_size) {
        bucket **old = s->table;
        s->table_size *= 2;
        s->table = zeroed(s->table_size, sizeof(bucket *));
        for (size_t i = 0; i < s->table_size / 2; i++) {
            if (old[i]) *place_of(s, &old[i]->key) = old[i];
        }
        free(old);
        place = place_of(s, key);
    }
    *place = bucket_new(s->job->unit, &s->memory);
    (*place)->key = *key;
    return *place;
}

static inline void merge_damage(damage *into, damage from)
{
    into->all &= from.all;
    if (!from.any) return;
    const uint64_t any = into->any | from.any;
    const uint64_t highest = UINT64_C(1) << (63 - __builtin_clzll(any)), lowest = any & (0 - any);
    into->at_highest =
        (into->any & highest ? into->at_highest : 0) + (from.any & highest ? from.at_highest : 0);
    into->at_lowest =
        (into->any & lowest ? into->at_lowest : 0) + (from.any & lowest ? from.at_lowest : 0);
    into->any = any;
}

static bool outranks(const uint64_t *a, const uint64_t *b)
{
    return a[0] != b[0] ? a[0] < b[0] : a[1] != b[1] ? a[1] < b[1] : a[2] < b[2];
}

bool bucket_outranks(const bucket *a, const bucket *b) { return outranks(a->rank, b->rank); }

/* Keeps the planted bugs that answer as the subject did, in the bits of this symptom. */
static uint64_t still_like(summary *s, const item *it, const symptom *sign, uint64_t bugs)
{
    const job *j = s->job;
    const comparison c = item_comparison(j, it);
    if (it->got.outcome != ANSWERED || sign->key.track == TRACK_SKIPPED) return 0;
    for (uint64_t left = bugs; left; left &= left - 1) {
        const unsigned index = (unsigned)__builtin_ctzll(left);
        uint64_t diff[MAX_SLOTS], unlike = 0;
        side out;
        trial t;
        unit_answer(j->unit, j->unit->suite->bugs[index].answer, &it->c.in, j->profile, &out, &t,
                    &s->scratch);
        compare(&c, &out, &it->got.out, diff);
        for (unsigned i = 0; i < slot_count(&j->unit->layout.out); i++) {
            if (sign->bits[i])
                unlike |= diff[i] & ~(i < MAX_FIELDS ? j->spoiled[i] & ~sign->bits[i] : 0);
        }
        if (unlike) bugs &= ~(UINT64_C(1) << index);
    }
    return bugs;
}

static void narrow_likeness(summary *s, const item *it, const symptom *sign, bucket *b)
{
    ruled_out *before = s->ruled_out ? &s->ruled_out[key_hash(&b->key) % RULED_OUT_KEYS] : NULL;
    if (before && before->job == s->job && memcmp(&before->key, &b->key, sizeof b->key) == 0)
        b->like &= ~before->bugs;
    b->like = still_like(s, it, sign, b->like);
    if (before) *before = (ruled_out){s->job, b->key, ~b->like};
}

static void add_symptom(summary *s, const item *it, const finding *f, const symptom *sign,
                        const uint64_t *rank)
{
    const layout *l = &s->job->unit->layout;
    bucket *b = bucket_of(s, &sign->key);
    b->count++;
    b->suspects = rules_in_both(b->suspects, sign->suspects);
    b->used = rules_in_both(b->used, it->trial.rules);
    b->ever_used = rules_in_either(b->ever_used, it->trial.rules);
    if (b->like) narrow_likeness(s, it, sign, b);
    note_inputs(b->inputs, it->c.in.field, l->in.fields);
    for (unsigned i = 0; i < slot_count(&l->out); i++) {
        merge_damage(&b->outputs[i], (damage){sign->bits[i], sign->bits[i], 1, 1});
    }
    for (const symptom *other = f->symptoms; other < f->symptoms + f->count; other++) {
        b->with_state += other->key.track == TRACK_STATE && other->key.verdict == sign->key.verdict;
    }
    if (!outranks(rank, b->rank)) return;
    memcpy(b->rank, rank, sizeof b->rank);
    b->example.length = 0;
    item_pack(s->job, it, &b->example);
}

/* A hash of how the answer is wrong, whatever else the subject reported beside it. */
static uint64_t answer_hash(summary *s, const item *it, const finding *f)
{
    const slots *out = &s->job->unit->layout.out;
    uint64_t hash = it->got.outcome;
    for (unsigned i = 0; i < slot_count(out); i++) {
        if (!f->diff[i]) continue;
        hash = scramble(hash + f->diff[i]) + i;
        if (i < out->fields) continue;
        const list words = it->got.out.list[i - out->fields];
        const bool cells = out->slot[i].kind == LIST_MEMORY;
        for (uint32_t k = 0; k < words.count; k += cells ? 2 : 1) {
            if (!cells) {
                hash = (hash ^ words.word[k]) * 0x9E3779B97F4A7C15U + (hash >> 32);
            } else if (words.word[k + 1] !=
                       memory_at((list){0}, it->c.in.list[IN_RAM], words.word[k])) {
                hash += scramble((uint64_t)words.word[k] << 32 | words.word[k + 1]);
            }
        }
    }
    return hash;
}

static void add_finding(summary *s, tally *t, const item *it, const finding *f)
{
    const layout *l = &s->job->unit->layout;
    arena_clear(&s->scratch);
    const uint64_t id = case_id(l, &it->c.in, &s->scratch);
    if (f->verdict != SKIPPED) {
        const uint64_t hash = scramble(id + answer_hash(s, it, f));
        t->wrong_ids += id;
        t->wrong_answers += hash;
        add_mark(s, t, (mark){id, hash});
        uint64_t *wrong = tally_wrong_bits(s, t);
        for (unsigned i = 0; i < slot_count(&l->out); i++) wrong[i] |= f->diff[i];
    }
    /* The best example shows one thing, by few rules. */
    const rule_set rules = it->trial.rules;
    const unsigned used =
        (unsigned)(__builtin_popcountll(rules.low) + __builtin_popcountll(rules.high));
    const uint64_t rank[3] = {(uint64_t)f->count << 8 | used, id,
                              (uint64_t)it->source << 48 ^ it->c.place};
    for (const symptom *sign = f->symptoms; sign < f->symptoms + f->count; sign++) {
        add_symptom(s, it, f, sign, rank);
    }
}

static inline tally *count_cases(summary *s, const item *it, verdict v, uint64_t count)
{
    tally *t = tally_of(s, it->group);
    s->verdicts[v] += count;
    t->verdicts[v] += count;
    if (v == SKIPPED) return t;
    note_inputs(tally_inputs(s, t), it->c.in.field, s->job->unit->layout.in.fields);
    uint64_t *reach = tally_reach(t);
    for (uint64_t left = it->trial.rules.low; left; left &= left - 1)
        reach[__builtin_ctzll(left)] += count;
    for (uint64_t left = it->trial.rules.high; left; left &= left - 1)
        reach[64 + __builtin_ctzll(left)] += count;
    return t;
}

void summary_add(summary *s, const item *it, const finding *f)
{
    tally *t = count_cases(s, it, f->verdict, 1);
    for (rule_set left = f->tolerated; rules_any(left);) tally_tolerated(s, t)[rules_take(&left)]++;
    if (f->count) add_finding(s, t, it, f);
}

void summary_add_passed(summary *s, const item *sample, uint64_t count)
{
    count_cases(s, sample, PASSED, count);
}

static void pack_buffer(buffer *out, const buffer *b)
{
    const uint64_t length = b->length;
    buffer_add(out, &length, sizeof length);
    buffer_add(out, b->data, b->length);
    buffer_add(out, &(uint64_t){0}, -length & 7);
}

static buffer packed_buffer(const uint64_t **at)
{
    const buffer b = {.length = **at, .data = (char *)(*at + 1)};
    *at += 1 + (b.length + 7) / 8;
    return b;
}

void summary_pack(const summary *s, buffer *out)
{
    const layout *l = &s->job->unit->layout;
    const uint64_t head[2] = {s->fingerprint, s->bucket_count}, end = UINT64_MAX;
    buffer_add(out, head, sizeof head);
    for (uint64_t group = 0; group < s->job->unit->suite->group_count; group++) {
        const tally *t = s->tallies[group];
        if (!t) continue;
        buffer_add(out, &group, sizeof group);
        buffer_add(out, t, tally_size(s) + t->marked * sizeof(mark));
    }
    buffer_add(out, &end, sizeof end);
    for (size_t i = 0; i < s->table_size; i++) {
        const bucket *b = s->table[i];
        if (!b) continue;
        buffer_add(out, b, offsetof(bucket, example));
        buffer_add(out, b->inputs, l->in.fields * sizeof *b->inputs);
        buffer_add(out, b->outputs, slot_count(&l->out) * sizeof *b->outputs);
        pack_buffer(out, &b->example);
        pack_buffer(out, &b->shrunk);
    }
}

static void merge_tally(summary *s, tally *into, tally *from)
{
    const unit *u = s->job->unit;
    for (unsigned v = 0; v < VERDICTS; v++) {
        into->verdicts[v] += from->verdicts[v];
        s->verdicts[v] += from->verdicts[v];
    }
    into->wrong_ids += from->wrong_ids;
    into->wrong_answers += from->wrong_answers;
    for (unsigned i = 0; i < u->suite->rule_count; i++) {
        tally_reach(into)[i] += tally_reach(from)[i];
        tally_tolerated(s, into)[i] += tally_tolerated(s, from)[i];
    }
    merge_inputs(tally_inputs(s, into), tally_inputs(s, from), u->layout.in.fields);
    for (unsigned i = 0; i < slot_count(&u->layout.out); i++) {
        tally_wrong_bits(s, into)[i] |= tally_wrong_bits(s, from)[i];
    }
    for (size_t i = 0; i < from->marked; i++) add_mark(s, into, tally_marks(s, from)[i]);
}

void bucket_merge(const layout *l, bucket *into, const bucket *from)
{
    into->count += from->count;
    into->with_state += from->with_state;
    into->suspects = rules_in_both(into->suspects, from->suspects);
    into->used = rules_in_both(into->used, from->used);
    into->ever_used = rules_in_either(into->ever_used, from->ever_used);
    into->like &= from->like;
    merge_inputs(into->inputs, from->inputs, l->in.fields);
    for (unsigned i = 0; i < slot_count(&l->out); i++)
        merge_damage(&into->outputs[i], from->outputs[i]);
}

static const uint64_t *merge_packed_bucket(summary *s, const uint64_t *at)
{
    const layout *l = &s->job->unit->layout;
    bucket from;
    memcpy(&from, at, offsetof(bucket, example));
    from.inputs = (spread *)(at + offsetof(bucket, example) / 8);
    from.outputs = (damage *)(from.inputs + l->in.fields);
    at = (const uint64_t *)(from.outputs + slot_count(&l->out));
    from.example = packed_buffer(&at);
    from.shrunk = packed_buffer(&at);

    bucket *into = bucket_of(s, &from.key);
    bucket_merge(l, into, &from);
    if (!bucket_outranks(&from, into)) return at;
    memcpy(into->rank, from.rank, sizeof into->rank);
    into->repetition = from.repetition;
    into->shrink_calls = from.shrink_calls;
    into->example.length = into->shrunk.length = 0;
    buffer_add(&into->example, from.example.data, from.example.length);
    if (from.shrunk.length) buffer_add(&into->shrunk, from.shrunk.data, from.shrunk.length);
    return at;
}

void summary_merge(summary *s, const void *packed)
{
    const uint64_t *at = packed;
    s->fingerprint += *at++;
    const uint64_t buckets = *at++;
    while (*at != UINT64_MAX) {
        tally *from = (tally *)(at + 1);
        merge_tally(s, tally_of(s, (unsigned)*at), from);
        at = (const uint64_t *)(tally_marks(s, from) + from->marked);
    }
    at++;
    for (uint64_t i = 0; i < buckets; i++) at = merge_packed_bucket(s, at);
}

bool summary_fits(const summary *s, const void *packed, size_t size)
{
    const layout *l = &s->job->unit->layout;
    const uint64_t *word = packed, count = size / 8;
    uint64_t at = 2;
    for (; at + 1 + tally_size(s) / 8 < count && word[at] != UINT64_MAX; at++) {
        const uint64_t marked = ((const tally *)&word[at + 1])->marked;
        if (word[at] >= s->job->unit->suite->group_count || marked > s->most_marks) return false;
        at += (tally_size(s) + marked * sizeof(mark)) / 8;
    }
    if (at >= count || word[at++] != UINT64_MAX) return false;
    for (uint64_t i = 0; i < word[1]; i++) {
        at += (offsetof(bucket, example) + l->in.fields * sizeof(spread) +
               slot_count(&l->out) * sizeof(damage)) /
              8;
        for (int example = 0; example < 2; example++) {
            if (at >= count || word[at] > size) return false;
            at += 1 + (word[at] + 7) / 8;
        }
    }
    return 8 * at == size;
}

static int by_key(const void *a, const void *b)
{
    const symptom_key *x = &(*(bucket *const *)a)->key, *y = &(*(bucket *const *)b)->key;
    const uint32_t p[] = {x->verdict, x->entry, x->track,  x->blame,
                          x->detail,  x->group, x->aspect, x->rules};
    const uint32_t q[] = {y->verdict, y->entry, y->track,  y->blame,
                          y->detail,  y->group, y->aspect, y->rules};
    for (size_t i = 0; i < COUNT_OF(p); i++) {
        if (p[i] != q[i]) return p[i] < q[i] ? -1 : 1;
    }
    return 0;
}

bucket **summary_buckets(const summary *s)
{
    bucket **all = zeroed(s->bucket_count, sizeof(bucket *));
    size_t count = 0;
    for (size_t i = 0; i < s->table_size; i++) {
        if (s->table[i]) all[count++] = s->table[i];
    }
    qsort(all, count, sizeof(bucket *), by_key);
    return all;
}
