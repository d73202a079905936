/* Takes requests from memory or from a USB Gecko in slot B, and runs their commands. */
#include "runner/probe/guest/guest.h"

typedef struct {
    uint32_t magic, status, bytes, checksum;
    uint32_t word[];
} frame;

static bool is_in_ram(uint32_t address, uint32_t bytes)
{
    return address <= PROBE_RAM_BYTES && bytes <= PROBE_RAM_BYTES - address;
}

static uint32_t write_memory(const command *c)
{
    const uint32_t address = c->argument[0], bytes = c->argument[1];
    if (!is_in_ram(address, bytes) || (bytes + 3) / 4 + 2 != c->argument_words)
        return PROBE_REFUSED;
    uint8_t *to = (uint8_t *)memory + address;
    const uint32_t words = address % 4 ? 0 : bytes / 4, *from = c->argument + 2;
    copy_words(AT(address), from, words);
    for (uint32_t i = 4 * words; i < bytes; i++) to[i] = ((const uint8_t *)from)[i];
    flush_code(to, bytes);
    return PROBE_DONE;
}

static uint32_t zero_memory(const command *c)
{
    const uint32_t address = c->argument[0], bytes = c->argument[1];
    if (!is_in_ram(address, bytes) || address % 4) return PROBE_REFUSED;
    for (uint32_t i = 0; i < bytes / 4; i++) AT(address)[i] = 0;
    flush_code(AT(address), bytes);
    return PROBE_DONE;
}

static uint32_t read_memory(const command *c)
{
    const uint32_t address = c->argument[0];
    if (!is_in_ram(address, 4 * c->answer_words) || address % 4) return PROBE_REFUSED;
    flush_data(AT(address), 4 * c->answer_words);
    copy_words(c->answer, AT(address), c->answer_words);
    return PROBE_DONE;
}

static handler *const handlers[PROBE_OPERATIONS] = {
    [PROBE_WRITE] = write_memory,   [PROBE_ZERO] = zero_memory,
    [PROBE_READ] = read_memory,     [PROBE_ENTER] = enter_case,
    [PROBE_DSP_BOOT] = dsp_boot,    [PROBE_DSP_RUN] = dsp_run,
    [PROBE_DRAW] = gx_draw,         [PROBE_PEEK] = gx_peek,
    [PROBE_UNPACK] = unpack_cases,  [PROBE_QUANTISE] = quantise_rows,
    [PROBE_COMBINE] = combine_rows, [PROBE_DSP_STEP] = dsp_step_rows,
    [PROBE_HASH] = hash_answers,
};

static uint32_t checksum(const frame *f)
{
    uint32_t sum = probe_checksum_step(f->bytes, f->status);
    for (uint32_t i = 0; i < f->bytes / 4; i++) sum = probe_checksum_step(sum, f->word[i]);
    return sum;
}

static uint32_t run_commands(const frame *request, frame *reply)
{
    const uint32_t *at = request->word, *end = at + request->bytes / 4;
    const uint32_t *limit = AT(PROBE_REPLIES + PROBE_REPLY_BYTES - PROBE_HEAD_BYTES);
    uint32_t *out = reply->word;
    while (at < end) {
        const uint32_t operation = at[0] >> 24;
        const command c = {at + 2, at[0] & 0xFFFFFF, out + 1, at[1]};
        if (operation >= PROBE_OPERATIONS || c.argument_words + 2 > (uint32_t)(end - at) ||
            out >= limit || c.answer_words >= (uint32_t)(limit - out)) {
            return PROBE_REFUSED;
        }
        *out = guarded(handlers[operation], &c);
        at = c.argument + c.argument_words;
        out = c.answer + c.answer_words;
    }
    reply->bytes = 4 * (uint32_t)(out - reply->word);
    return PROBE_DONE;
}

static bool fits(const frame *request)
{
    const uint32_t *limit = AT(PROBE_REQUESTS + PROBE_REQUEST_BYTES);
    return request->bytes % 4 == 0 && request->bytes / 4 <= (uint32_t)(limit - request->word);
}

/* A request that comes again may have overwritten what it began with, so it must not run again. */
static void answer(const frame *request, frame *reply)
{
    static uint32_t last_number, last_status, last_bytes;
    const bool whole = fits(request) && checksum(request) == request->checksum;
    if (whole && (!request->status || request->status != last_number)) {
        reply->bytes = 0;
        last_status = run_commands(request, reply);
        last_bytes = reply->bytes;
        last_number = request->status;
    }
    reply->magic = PROBE_REPLY_MAGIC;
    reply->bytes = whole ? last_bytes : 0;
    reply->status = whole ? last_status : PROBE_DAMAGED;
    reply->checksum = checksum(reply) ^ request->checksum;
}

/* Frames that came inside the .dol, or that were put into an emulator's memory. */
static void serve_memory(uint32_t bytes)
{
    const uint32_t *at = AT(PROBE_REQUESTS), *end = at + bytes / 4;
    frame *reply = (frame *)AT(PROBE_REPLIES);
    while (at < end) {
        const frame *request = (const frame *)at;
        answer(request, reply);
        if (reply->status != PROBE_DONE) return;
        at = request->word + request->bytes / 4;
        reply = (frame *)(reply->word + reply->bytes / 4);
    }
}

static void receive(void *into, uint32_t count)
{
    for (uint8_t *at = into; count; at++, count--) {
        while (!gecko_receive(at)) continue;
    }
}

/* The frame's magic has come. */
static void serve_gecko(void)
{
    frame *request = (frame *)AT(PROBE_REQUESTS), *reply = (frame *)AT(PROBE_REPLIES);
    receive((uint8_t *)request + 4, PROBE_HEAD_BYTES - 4);
    if (fits(request)) receive(request->word, request->bytes);
    answer(request, reply);
    gecko_send(reply, PROBE_HEAD_BYTES + reply->bytes);
}

/* Makes `address` lead to leave_case. */
static void plant_exit(uint32_t address)
{
    uint32_t *code = AT(address);
    code[0] = 0x90000000 | PROBE_STATE;                                   /* stw r0, state(0) */
    code[1] = 0x38000000 | address;                                       /* li r0, address */
    code[2] = 0x48000002 | ((uint32_t)(uintptr_t)leave_case & 0x1FFFFFC); /* ba */
    flush_code(code, 12);
}

void serve(void)
{
    volatile uint32_t *doorbell = AT(PROBE_DOORBELL);
    for (uint32_t vector = 0x100; vector < PROBE_STATE; vector += 0x100) {
        if (vector < PROBE_GAP || vector >= PROBE_GAP_END) plant_exit(vector);
    }
    for (uint32_t i = 0; i < PROBE_EXIT_COUNT; i++) plant_exit(PROBE_EXITS + 16 * i);
    devices_start();
    for (uint32_t recent = 0;;) {
        uint8_t byte;
        if (*doorbell) {
            serve_memory(*doorbell);
            *doorbell = 0;
        } else if (gecko_receive(&byte)) {
            recent = recent << 8 | byte;
            if (recent == PROBE_REQUEST_MAGIC) serve_gecko();
        }
    }
}
