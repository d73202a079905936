/* The plain devices behind the C headers. DISSENT=1 makes them dissent. */
#include "runner/tests/plain_devices.h"

static void adapter(assay_adapter *a)
{
    dissent = getenv("DISSENT") != NULL;
    a->name = "plain devices";
    assay_gekko_decrementer_offer(a, &plain_decrementer);
    assay_gekko_mmu_offer(a, &plain_mmu);
    assay_gcdsp_mailbox_offer(a, &plain_mailbox);
    assay_gcdsp_dma_offer(a, &plain_dma);
}

ASSAY_MAIN(adapter)
