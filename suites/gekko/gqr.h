/* What the files of the gekko.gqr suite share. */
#ifndef SUITES_GEKKO_GQR_H
#define SUITES_GEKKO_GQR_H

#include <assay/gekko_gqr.h>

#include "models/gekko/gqr.h"
#include "suites/suite.h"

SUITE_RECORD(assay_gekko_gqr, ASSAY_GEKKO_GQR_FIELDS)

enum { GQR_DIRECTED = 30, GQR_BUGS = 10, GQR_CURVES = 4 };
extern const rule gqr_rules[GQR_RULES];
extern const directed gqr_directed[GQR_DIRECTED];
extern const planted_bug gqr_bugs[GQR_BUGS];
extern const curve gqr_curves[GQR_CURVES];

void gqr_generate(draw *d, side *in);

static inline uint32_t gqr_convert(bool store, gqr_format format, uint32_t value, rule_set *rules)
{
    return store ? gqr_store(format, value, rules) : gqr_load(format, value, rules);
}

/* The register that has this format in the half that a load or a store reads, and 0 elsewhere. */
static inline uint32_t gqr_encode(bool store, gqr_format format)
{
    return (((uint32_t)format.scale & 63) << 8 | format.type) << (store ? 0 : 16);
}

static inline float single_value(uint32_t bits)
{
    float value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

#endif
