/* Loads and stores. */
#include "models/gekko/cpu_actions.h"
#include "models/gekko/gqr.h"

/* A double's exponent field where singles turn denormal, and where they end. */
enum { LEAST_NORMAL = 897, LEAST_DENORMAL = 874, GREATEST_NORMAL = 1150, NOT_FINITE = 2047 };

/* The effective address. An alignment exception would need DAR and DSISR, which the unit lacks. */
static uint32_t address_of(gekko_cpu *cpu, const gekko_instruction *in, uint32_t alignment)
{
    const uint32_t first = source(cpu, in, 1);
    const uint32_t address = first + (in->form->operands[2] == GEKKO_NB ? 0 : source(cpu, in, 2));
    cpu->unmodelled |= address % alignment != 0;
    return address;
}

static void update(gekko_cpu *cpu, const gekko_instruction *in, uint32_t address)
{
    if (use_if(cpu, CPU_UPDATE, in->form->how & GEKKO_UPDATES)) {
        cpu->reg[GEKKO_R0 + (in->word >> 16 & 31)] = address;
    }
}

static uint32_t in_order(gekko_cpu *cpu, unsigned how, uint32_t value)
{
    if (!use_if(cpu, CPU_BYTE_REVERSED, how & GEKKO_REVERSED)) return value;
    return __builtin_bswap32(value) >> (32 - 8 * (how & GEKKO_SIZE));
}

void gekko_access(gekko_cpu *cpu, const gekko_instruction *in)
{
    const unsigned how = in->form->how, size = how & GEKKO_SIZE;
    const uint32_t address = address_of(cpu, in, 1);
    use_if(cpu, CPU_UNALIGNED, address & (size - 1));
    if (use_if(cpu, CPU_STORE, how & GEKKO_STORES)) {
        assay_gekko_write(cpu->bus, address, size, in_order(cpu, how, source(cpu, in, 0)));
    } else {
        const uint32_t value =
            in_order(cpu, how, (uint32_t)assay_gekko_read(cpu->bus, address, size));
        const bool negative = use_if(cpu, CPU_LOAD_ALGEBRAIC, how & GEKKO_ALGEBRAIC && value >> 15);
        use(cpu, CPU_LOAD);
        cpu->reg[GEKKO_R0 + in->operand[0]] = negative ? value | 0xFFFF0000 : value;
    }
    update(cpu, in, address);
}

/* No register holds the reservation, so it is unknown until the case's first lwarx. */
void gekko_access_reserved(gekko_cpu *cpu, const gekko_instruction *in)
{
    const bool stores = in->form->how & GEKKO_STORES, held = cpu->reservation == GEKKO_RESERVED;
    address_of(cpu, in, 4);
    if (!stores || held) gekko_access(cpu, in);
    if (use_if(cpu, CPU_RESERVATION, stores)) {
        cpu->unmodelled |= cpu->reservation == GEKKO_RESERVATION_UNKNOWN;
        set_cr_field(cpu, 0, (held ? 2U : 0) | word_in(cpu, GEKKO_XER) >> 31);
    }
    cpu->reservation = stores ? GEKKO_UNRESERVED : GEKKO_RESERVED;
}

uint32_t gekko_string_length(const gekko_instruction *in, uint32_t xer)
{
    if (in->form->action == GEKKO_ACCESS_MULTIPLE) return 4 * (32 - in->operand[0]);
    if (in->form->operands[2] != GEKKO_NB) return xer & XER_COUNT;
    return in->operand[2] ? in->operand[2] : 32;
}

/* Four bytes to a register, from its top. */
static void move_string(gekko_cpu *cpu, const gekko_instruction *in, uint32_t address,
                        uint32_t length)
{
    for (uint32_t at = 0; at < length; at += 4) {
        uint64_t *reg = &cpu->reg[GEKKO_R0 + (in->operand[0] + at / 4) % 32];
        const uint32_t size = length - at < 4 ? length - at : 4, unused = 32 - 8 * size;
        if (in->form->how & GEKKO_STORES) {
            assay_gekko_write(cpu->bus, address + at, size, *reg >> unused);
        } else {
            *reg = assay_gekko_read(cpu->bus, address + at, size) << unused;
        }
    }
}

void gekko_access_multiple(gekko_cpu *cpu, const gekko_instruction *in)
{
    use(cpu, CPU_MULTIPLE);
    move_string(cpu, in, address_of(cpu, in, 4), gekko_string_length(in, 0));
}

void gekko_access_string(gekko_cpu *cpu, const gekko_instruction *in)
{
    const bool stores = in->form->how & GEKKO_STORES;
    const uint32_t length = gekko_string_length(in, word_in(cpu, GEKKO_XER));
    use_if(cpu, CPU_STRING, length);
    use_if(cpu, length % 4 ? CPU_STRING_PART_WORD : CPU_STRING_FULL_WORD, length && !stores);
    use_if(cpu, CPU_STRING_WRAPS, 4 * in->operand[0] + length > 128);
    use_if(cpu, CPU_STRING_OF_32, in->form->operands[2] == GEKKO_NB && length == 32);
    use_if(cpu, CPU_STRING_STORES_NONE, stores && !length);
    if (!stores && !length)
        doubt(cpu, CPU_STRING_LOADS_NONE, GEKKO_R0 + in->operand[0], UINT32_MAX);
    move_string(cpu, in, address_of(cpu, in, 1), length);
}

uint64_t gekko_widen(uint32_t single)
{
    const soft_number number = soft_unpack(SOFT_SINGLE, single);
    if (number.kind != SOFT_NAN) return soft_round(number, SOFT_DOUBLE, SOFT_TOWARD_ZERO).bits;
    return (uint64_t)(single >> 31) << 63 | DOUBLE_INFINITY | (uint64_t)(single & 0x7FFFFF) << 29;
}

static uint64_t widened(gekko_cpu *cpu, uint32_t single)
{
    const uint64_t value = gekko_widen(single);
    use_if(cpu, CPU_WIDEN_SIGNALLING, gekko_is_nan(value) && !(value & DOUBLE_QUIET));
    return value;
}

static unsigned exponent_of(uint64_t value) { return value >> 52 & NOT_FINITE; }

/* Picks bits, and never rounds. Below the denormals, a Wii U's answer depends on more than the
 * register's 64 bits. */
static uint32_t narrowed(gekko_cpu *cpu, uint64_t value)
{
    if (exponent_of(value) >= LEAST_NORMAL || !(value << 1)) {
        return (uint32_t)(value >> 62 << 30 | (value >> 29 & 0x3FFFFFFF));
    }
    leave_undefined(cpu, GEKKO_MEMORY, exponent_of(value) < LEAST_DENORMAL);
    return (uint32_t)soft_round(soft_unpack(SOFT_DOUBLE, value), SOFT_SINGLE, SOFT_TOWARD_ZERO)
        .bits;
}

void gekko_access_float(gekko_cpu *cpu, const gekko_instruction *in)
{
    const unsigned how = in->form->how, size = how & GEKKO_SIZE, reg = GEKKO_F0 + in->operand[0];
    const uint32_t address = address_of(cpu, in, 4);
    const bool converts = !use_if(cpu, CPU_DOUBLE_ACCESS, size == 8 || how & GEKKO_RAW);
    if (how & GEKKO_STORES) {
        const uint64_t value = cpu->reg[reg];
        use_if(cpu,
               value << 1 && exponent_of(value) < LEAST_NORMAL ? CPU_NARROW_DENORMAL : CPU_NARROW,
               converts);
        assay_gekko_write(cpu->bus, address, size, converts ? narrowed(cpu, value) : value);
    } else if (use_if(cpu, CPU_WIDEN, converts)) {
        set_single(cpu, in->operand[0],
                   widened(cpu, (uint32_t)assay_gekko_read(cpu->bus, address, 4)));
    } else {
        use(cpu, CPU_MOVE_KEEPS_PS1);
        set_slot(cpu, reg, assay_gekko_read(cpu->bus, address, 8));
    }
    update(cpu, in, address);
}

static unsigned element_size(gqr_format format)
{
    return format.type < GQR_U8 ? 4 : format.type & 1 ? 2 : 1;
}

/* Notes the other answer that some source gives for an element. */
static void doubt_element(gekko_cpu *cpu, gekko_cpu_rule rule, uint32_t address, unsigned size,
                          uint32_t rival)
{
    doubt(cpu, rule, GEKKO_MEMORY, 1);
    for (; size-- && cpu->rival_count < 8; cpu->rival_count++) {
        cpu->rivals[2 * cpu->rival_count] = address++;
        cpu->rivals[2 * cpu->rival_count + 1] = rival >> 8 * size & 0xFF;
    }
}

/* Nobody has stored a double as an integer. Emulators truncate it, or round it to a single first.
 */
static void doubt_double(gekko_cpu *cpu, gqr_format format, uint32_t address, uint64_t value,
                         uint32_t element)
{
    const soft_number number = soft_unpack(SOFT_DOUBLE, value);
    if (number.kind != SOFT_FINITE) {
        leave_undefined(cpu, GEKKO_MEMORY, value & DOUBLE_EXCESS);
        return;
    }
    const uint32_t nearest = (uint32_t)soft_round(number, SOFT_SINGLE, SOFT_NEAREST_EVEN).bits;
    const uint32_t rival = gqr_store(format, nearest, &(rule_set){0});
    leave_undefined(cpu, GEKKO_MEMORY, exponent_of(value) > GREATEST_NORMAL);
    if (rival != element) doubt_element(cpu, CPU_PSQ_DOUBLE, address, element_size(format), rival);
}

static void store_element(gekko_cpu *cpu, gqr_format format, uint32_t address, uint64_t value)
{
    const unsigned size = element_size(format);
    rule_set used = {0};
    const uint32_t single = narrowed(cpu, value);
    /* Picking bits from a huge double can make a denormal, which may or may not be flushed. */
    leave_undefined(cpu, GEKKO_MEMORY,
                    exponent_of(value) > GREATEST_NORMAL && !(single & SINGLE_INFINITY));
    const uint32_t element = gqr_store(format, single, &used);
    assay_gekko_write(cpu->bus, address, size, element);

    use_if(cpu, CPU_PSQ_SCALE, rule_used(used, GQR_STORE_SCALE));
    use_if(cpu, CPU_PSQ_SATURATES,
           rule_used(used, GQR_STORE_SATURATES) || rule_used(used, GQR_STORE_INFINITY));
    use_if(cpu, CPU_PSQ_NAN, rule_used(used, GQR_STORE_NAN));
    use_if(cpu, CPU_PSQ_DENORMAL, rule_used(used, GQR_STORE_DENORMAL));
    if (rule_used(used, GQR_STORE_NEGATIVE_NAN)) {
        doubt_element(cpu, CPU_PSQ_NEGATIVE_NAN, address, size,
                      gqr_store(format, SINGLE_INFINITY, &used));
    }
    if (rule_used(used, GQR_STORE_NEGATIVE_DENORMAL)) {
        doubt_element(cpu, CPU_PSQ_NEGATIVE_DENORMAL, address, size, SINGLE_SIGN);
    }
    if (format.type != GQR_FLOAT) doubt_double(cpu, format, address, value, element);
}

static uint64_t load_element(gekko_cpu *cpu, gqr_format format, uint32_t address)
{
    rule_set used = {0};
    const uint32_t element = (uint32_t)assay_gekko_read(cpu->bus, address, element_size(format));
    const uint32_t single = gqr_load(format, element, &used);
    use_if(cpu, CPU_PSQ_SCALE, rule_used(used, GQR_LOAD_SCALE));
    return widened(cpu, single);
}

void gekko_access_quantised(gekko_cpu *cpu, const gekko_instruction *in)
{
    const bool stores = in->form->how & GEKKO_STORES;
    const bool alone = use_if(cpu, CPU_PSQ_ONE_ELEMENT, in->operand[3]);
    const unsigned ps0 = GEKKO_F0 + in->operand[0], ps1 = GEKKO_PS1 + in->operand[0];
    rule_set used = {0};
    const gqr_format format = gqr_decode(word_in(cpu, GEKKO_GQR0 + in->operand[4]), stores, &used);
    const uint32_t size = element_size(format), address = address_of(cpu, in, size);
    cpu->unmodelled |= gqr_is_reserved(format.type);
    use(cpu, stores ? CPU_PSQ_STORE : CPU_PSQ_LOAD);
    if (stores) {
        store_element(cpu, format, address, cpu->reg[ps0]);
        if (!alone) store_element(cpu, format, address + size, cpu->reg[ps1]);
    } else {
        set_slot(cpu, ps0, load_element(cpu, format, address));
        set_slot(cpu, ps1, alone ? DOUBLE_ONE : load_element(cpu, format, address + size));
    }
    if (rule_used(used, GQR_SPARE_BITS)) {
        doubt(cpu, CPU_PSQ_SPARE_BITS, stores ? GEKKO_MEMORY : ps0, UINT64_MAX);
        doubt(cpu, CPU_PSQ_SPARE_BITS, stores ? GEKKO_MEMORY : ps1, UINT64_MAX);
    }
    update(cpu, in, address);
}
