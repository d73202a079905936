#include "runner/subjects/link.h"

#include "runner/stop.h"

static bool is_in_process(const connection *c)
{
    return c->pulse && c->subject->kind == SUBJECT_PLUGIN;
}

void link_open(connection *c)
{
    subject *s = c->subject;
    if (is_in_process(c)) {
        problem why;
        if (c->abi) return;
        ++*c->pulse;
        c->abi = library_load(s->spec, &why);
        ++*c->pulse;
        if (!c->abi) die("%s: %s", s->spec, why.text);
    } else if (s->kind != SUBJECT_BUILT_IN && !c->channel.process.pid) {
        const char *greeting = channel_open(&c->channel, s);
        if (!s->greeting) subject_greeted(s, greeting);
    }
}

void link_close(connection *c) { channel_close(&c->channel); }

void link_free(connection *c)
{
    link_close(c);
    columns_free(&c->columns);
    buffer_free(&c->channel.sending);
    buffer_free(&c->channel.received);
    buffer_free(&c->channel.log);
    buffer_free(&c->channel.opening);
}

static bool run_columns(connection *c, const asking *a, columns *batch)
{
    link_open(c);
    if (!is_in_process(c)) return exchange_binary(&c->channel, a, batch);
    ++*c->pulse;
    c->abi->run(&batch->host.batch);
    ++*c->pulse;
    return true;
}

bool link_ask_columns(connection *c, const asking *a, columns *batch)
{
    const suite *s = a->offer->unit->suite;
    assay_host_begin(&batch->host, batch->host.batch.count);
    if (a->offer->answer) {
        if (a->offer->answer != s->model || !s->batch[0] || a->profile) return false;
        s->batch[cpu_level()](&batch->host.batch);
        return true;
    }
    /* After a death, only link_ask can tell which case was guilty and keep the strikes. */
    if (!c->subject->binary || c->deaths || a->offer->carrier) return false;
    if (run_columns(c, a, batch)) return !batch->host.declined_count;
    c->deaths++;
    c->owed = true;
    return false;
}

/* Returns how many questions, from the first, were answered before the subject died. */
static size_t attempt(connection *c, const asking *a, const question *questions, size_t count)
{
    size_t answered = count;
    if (c->subject->binary) {
        columns_fill(&c->columns, a, questions, count);
        if (!run_columns(c, a, &c->columns)) answered = 0;
        if (answered) columns_answer(&c->columns, c->subject, a, questions, count);
    } else {
        link_open(c);
        answered = exchange_json(&c->channel, a, questions, count);
    }
    c->deaths += answered < count;
    return answered;
}

static const char *log_of(channel *c, arena *memory)
{
    channel_drain_log(c);
    char *log = arena_string(memory, c->log.data, c->log.length);
    for (size_t i = 0; i < c->log.length; i++) {
        if (!log[i]) log[i] = ' ';
    }
    return log;
}

static void strike(strikes *record, unsigned group, outcome end)
{
    const unsigned count = end == HUNG ? STRIKES_FOR_A_HANG : 1;
    if (!record) return;
    record->of_group[group] = (uint8_t)MIN(record->of_group[group] + count, STRIKES_OUT);
    if (record->left != UINT32_MAX) record->left -= MIN(count, record->left);
}

/* Returns whether the subject survived. */
static bool ask_alone(connection *c, const asking *a, const question *q, strikes *record)
{
    if (struck_out(record, q->group) || interrupted) {
        *q->answer = (answer){.outcome = ABANDONED};
        return true;
    }
    const bool survived = attempt(c, a, q, 1) == 1;
    if (!survived) {
        const char *how = arena_printf(a->memory, "%s", c->channel.how);
        *q->answer = (answer){.outcome = interrupted ? ABANDONED : c->channel.end, .note = how};
        strike(record, q->group, c->channel.end);
        c->owed = false;
    }
    if (!is_in_process(c)) q->answer->log = log_of(&c->channel, a->memory);
    return survived;
}

/* The subject died with these unanswered. Asks each alone, so that only the guilty fail. */
static void recover(connection *c, const asking *a, const question *questions, size_t count,
                    strikes *record)
{
    const outcome end = c->channel.end;
    const char *how = arena_printf(a->memory, "%s, but only after other cases", c->channel.how);
    const char *log = log_of(&c->channel, a->memory);
    const double started = now();
    bool innocent = true;
    for (size_t i = 0; i < count; i++) innocent &= ask_alone(c, a, &questions[i], record);
    c->owed = false;
    if (!innocent || interrupted) return;
    if (end == HUNG && c->subject->binary && now() - started > c->subject->timeout / 2) {
        c->most = count / 8 + 1; /* it was only slow */
    } else {
        *questions[0].answer = (answer){.outcome = end, .note = how, .log = log};
        strike(record, questions[0].group, end);
    }
}

static void ask_built_in(const asking *a, const question *questions, size_t count)
{
    for (const question *q = questions; q < questions + count; q++) {
        trial t;
        q->answer->outcome = ANSWERED;
        q->answer->note = q->answer->log = NULL;
        unit_answer(a->offer->unit, a->offer->answer, q->in, a->profile, &q->answer->out, &t,
                    a->memory);
    }
}

/* The larger unit's answer lists too much to keep for a whole batch, so cases go a few at a time.
 */
static void ask_through_carrier(connection *c, const asking *a, const question *questions,
                                size_t count, strikes *record)
{
    enum { AT_ONCE = 32 };
    const unit *u = a->offer->unit;
    const carrier *way = u->suite->carrier;
    arena passing = {0};
    for (const question *end = questions + count; questions < end; arena_clear(&passing)) {
        const question *own[AT_ONCE];
        question carried[AT_ONCE];
        side inputs[AT_ONCE];
        answer answers[AT_ONCE];
        size_t asked = 0;
        for (; questions < end && asked < AT_ONCE; questions++) {
            *questions->answer =
                (answer){.outcome = UNSUPPORTED,
                         .note = "the larger unit that stands in for this one cannot express them"};
            side_init(&inputs[asked], &a->offer->carrier->unit->layout.in, &passing);
            if (!way->ask(questions->in, &inputs[asked], &passing)) continue;
            carried[asked] = (question){&inputs[asked], &answers[asked], questions->group};
            own[asked++] = questions;
        }
        link_ask(c, &(asking){a->offer->carrier, 0, &passing}, carried, asked, record);
        for (size_t i = 0; i < asked; i++) {
            answer *to = own[i]->answer;
            *to = (answer){.outcome = answers[i].outcome};
            if (answers[i].note) to->note = arena_printf(a->memory, "%s", answers[i].note);
            if (answers[i].log) to->log = arena_printf(a->memory, "%s", answers[i].log);
            if (to->outcome != ANSWERED) continue;
            side_init(&to->out, &u->layout.out, a->memory);
            way->answer(own[i]->in, &answers[i].out, &to->out, a->memory);
        }
    }
    arena_free(&passing);
}

void link_ask(connection *c, const asking *a, const question *questions, size_t count,
              strikes *record)
{
    if (a->offer->answer) {
        ask_built_in(a, questions, count);
        return;
    }
    if (a->offer->carrier) {
        ask_through_carrier(c, a, questions, count, record);
        return;
    }
    while (count) {
        size_t part_size = 0;
        while (part_size < (c->most ? MIN(count, c->most) : count) &&
               !struck_out(record, questions[part_size].group)) {
            part_size++;
        }
        if (part_size > 1 && !interrupted) {
            const size_t answered = attempt(c, a, questions, part_size);
            if (answered < part_size) {
                recover(c, a, questions + answered, part_size - answered, record);
            }
        } else {
            part_size = 1;
            ask_alone(c, a, questions, record);
        }
        questions += part_size;
        count -= part_size;
    }
}
