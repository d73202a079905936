/* The "emulator" that cmocka_peer.c tests. */
#include "runner/adapters/reference.h"

void emulated_gqr(assay_gekko_gqr *c);
void emulated_combiner(assay_flipper_combiner *c);

void emulated_gqr(assay_gekko_gqr *c) { reference_gqr(c); }
void emulated_combiner(assay_flipper_combiner *c) { reference_combiner(c); }
