#include "runner/probe/baked.h"

#include "reports/replace.h"
#include "runner/probe/image.h"
#include "runner/probe/probe.h"
#include "runner/subjects/driver.h"

/* Where a .dol's header describes its first data section. */
enum { DATA_OFFSET = 0x1C, DATA_ADDRESS = 0x64, DATA_SIZE = 0xAC };

#define BAKED_TOO_MANY "the cases do not all fit in a GameCube's memory; lower --count"
#define BAKED_OTHER_CASES \
    "the dump holds other cases; give `assay capture` the unit and options that made the .dol"
#define BAKED_DAMAGED "the dump's answers are damaged; run the .dol and dump again"

static const char *path;
static buffer requests;
static size_t replied;
static uint8_t *dump;

bool baked_is_fault(const char *note)
{
    return note && (strcmp(note, BAKED_TOO_MANY) == 0 || strcmp(note, BAKED_OTHER_CASES) == 0 ||
                    strcmp(note, BAKED_DAMAGED) == 0);
}

static void write_dol(void)
{
    const vector_file *image = probe_image();
    const size_t padded = (requests.length + 31) & ~(size_t)31;
    uint8_t *dol = zeroed(image->size + padded, 1);
    replacement out;
    memcpy(dol, image->bytes, image->size);
    if (padded) {
        memcpy(dol + image->size, requests.data, requests.length);
        set32(dol + DATA_OFFSET, (uint32_t)image->size);
        set32(dol + DATA_ADDRESS, 0x80000000 + PROBE_REQUESTS);
        set32(dol + DATA_SIZE, (uint32_t)padded);
        set32(dol + DOL_HEAD_BYTES + PROBE_DOORBELL - PROBE_CODE, (uint32_t)requests.length);
    }
    const bool begun = replace_begin(&out, path);
    if (begun) fwrite(dol, 1, image->size + padded, out.file);
    if (!begun || !replace_commit(&out, false)) probe_fail("%s: %s", path, strerror(errno));
    free(dol);
}

static bool fits(const buffer *request, size_t bytes)
{
    return requests.length + request->length <= PROBE_REQUEST_BYTES &&
           replied + bytes + PROBE_HEAD_BYTES <= PROBE_REPLY_BYTES;
}

static bool write_down(const buffer *request, uint8_t *reply, size_t bytes)
{
    static bool is_full;
    is_full |= !fits(request, bytes);
    probe_give_up(is_full ? BAKED_TOO_MANY : "the cases were only written into a .dol");
    memset(reply, 0, bytes);
    if (is_full) return true;
    buffer_add(&requests, request->data, request->length);
    replied += bytes;
    write_dol();
    return true;
}

static bool look_up(const buffer *request, uint8_t *reply, size_t bytes)
{
    if (!fits(request, bytes) ||
        memcmp(dump + PROBE_REQUESTS + requests.length, request->data, request->length) != 0) {
        probe_give_up(BAKED_OTHER_CASES);
        return true;
    }
    memcpy(reply, dump + PROBE_REPLIES + replied, bytes);
    if (!probe_reply_is_sound(reply, bytes)) probe_give_up(BAKED_DAMAGED);
    buffer_add(&requests, request->data, request->length);
    replied += bytes;
    return true;
}

static void set_up_dol(assay_adapter *adapter, const char *argument)
{
    static const transport way = {.exchange = write_down, .is_fragile = true, .is_recorded = true};
    path = argument;
    probe_image();
    probe_connect(&way);
    adapter->name = "a .dol";
    probe_offer_all(adapter);
}

static void set_up_dump(assay_adapter *adapter, const char *argument)
{
    static const transport way = {.exchange = look_up, .is_fragile = true, .is_recorded = true};
    FILE *file = fopen(path = argument, "rb");
    if (!file) probe_fail("%s: %s", path, strerror(errno));
    dump = zeroed(PROBE_RAM_BYTES, 1);
    if (fread(dump, 1, PROBE_RAM_BYTES, file) != PROBE_RAM_BYTES ||
        memcmp(dump + PROBE_CODE + 4, "assay probe", sizeof "assay probe") != 0) {
        probe_fail("%s has no probe in it; dump all 24 MiB of main memory, in the console's byte "
                   "order, while the .dol runs",
                   path);
    }
    fclose(file);
    requests.length = replied = 0;
    if (get32(dump + PROBE_DOORBELL))
        probe_fail("%s was made before the probe had finished; let it run for longer", path);
    probe_connect(&way);
    adapter->name = "memory dump";
    probe_offer_all(adapter);
}

const driver dol_driver = {"dol:", set_up_dol, probe_is_exclusive};
const driver dump_driver = {"dump:", set_up_dump, probe_is_exclusive};
