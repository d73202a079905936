/* What gcdsp.addr shares with gcdsp.core. */
#ifndef SUITES_GCDSP_ADDR_H
#define SUITES_GCDSP_ADDR_H

#include <assay/gcdsp_addr.h>

#include "models/gcdsp/address.h"
#include "suites/suite.h"

/* A buffer, an address that is often near one of its ends, and a step. */
assay_gcdsp_addr dsp_draw_buffer(draw *d);

/* Where an address goes if buffers lie end to end from address 0: a bug that emulators shipped. */
uint32_t dsp_wrapped_at_length(assay_gcdsp_addr c);

#endif
