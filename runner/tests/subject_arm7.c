/* An ARM7 for the tests, at the level bus. With TRANSACTIONS set it reports those too; if that is
 * "unordered" it calls no access sequential, and if "modest" it also says so. */
#include "models/arm7/cpu.h"

static const char *habit;

static void run(assay_arm7 *c)
{
    arm7 cpu = {*c};
    while (assay_running(c->bus, cpu.is.pc)) arm7_step(&cpu, arm7_execute);
    *c = cpu.is;
    for (size_t i = 0; i < c->bus->transaction_count; i++) {
        uint32_t *kind = &c->bus->storage->transactions[2 * i + 1];
        if (*kind & ASSAY_IS_EITHER) *kind ^= ASSAY_IS_EITHER | ASSAY_IS_SEQUENTIAL;
        if (habit && *habit) *kind &= ~ASSAY_IS_SEQUENTIAL;
    }
}

static void adapter(assay_adapter *a)
{
    assay_offer *offer = assay_arm7_offer(a, run);
    habit = getenv("TRANSACTIONS");
    if (habit) offer->level = ASSAY_TRANSACTIONS;
    if (habit && strcmp(habit, "modest") == 0) assay_without(offer, "transactions.sequential");
}
ASSAY_MAIN(adapter)
