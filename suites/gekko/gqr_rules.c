#include "suites/gekko/gqr.h"

/* The patent's answer, the top of the range, is the only other one that any source gives. */
static bool is_top_of_range(const difference *d)
{
    const assay_gekko_gqr c = assay_gekko_gqr_inputs_of(d->in);
    rule_set unused = {0};
    return d->got->field[0] ==
           gqr_store(gqr_decode(c.gqr, true, &unused), SINGLE_INFINITY, &unused);
}

#define ESPRESSO "ppc750cl.s (Andrew Church) on a Wii U"
#define SWEEP "dolphin-emu/hwtests pull request 25, on a Wii"
#define PATENT "US patent 6,701,424 and the Gekko manual"

const rule gqr_rules[GQR_RULES] = {
    [GQR_LOAD_FIELDS] = {"load-fields",
                         "A load takes its type from bits 18:16 of the GQR and its scale from bits "
                         "29:24, counting from the least significant.",
                         HWTEST, ESPRESSO, "out"},
    [GQR_STORE_FIELDS] = {"store-fields",
                          "A store takes its type from bits 2:0 of the GQR and its scale from bits "
                          "13:8, counting from the least significant.",
                          HWTEST, ESPRESSO, "out"},
    [GQR_SPARE_BITS] = {"spare-bits-ignored",
                        "The bits between the GQR's fields have no effect on a conversion.",
                        EMULATOR, "what emulators do; no test sets them", "out"},
    [GQR_LOAD_UNSIGNED] = {"load-unsigned",
                           "Types 4 and 5 load an unsigned byte or halfword, exactly.", HWTEST,
                           ESPRESSO, "out"},
    [GQR_LOAD_SIGNED] = {"load-signed", "Types 6 and 7 load a signed byte or halfword, exactly.",
                         HWTEST, ESPRESSO, "out"},
    [GQR_LOAD_SCALE] = {"load-divides-by-scale", "A loaded integer is multiplied by 2^-scale.",
                        HWTEST, ESPRESSO "; " SWEEP, "out"},
    [GQR_NEGATIVE_SCALE] = {"scale-is-signed",
                            "The scale is six bits of two's complement, -32 to 31.", HWTEST,
                            ESPRESSO "; " SWEEP, "out"},
    [GQR_LOAD_FLOAT] = {"load-float-unchanged", "Type 0 loads a single as it is.", HWTEST, ESPRESSO,
                        "out"},
    [GQR_LOAD_FLOAT_SPECIAL] =
        {"load-keeps-denormals-and-nans",
         "Type 0 loads a denormal as it is, and a signalling NaN stays signalling.", HWTEST,
         ESPRESSO, "out"},
    [GQR_FLOAT_IGNORES_SCALE] = {"float-ignores-scale", "Type 0 is never scaled.", MANUAL, PATENT,
                                 "out"},
    [GQR_STORE_INTEGER] =
        {"store-integer",
         "Types 4 to 7 store a finite single as an unsigned or signed byte or halfword.", HWTEST,
         ESPRESSO, "out"},
    [GQR_STORE_SCALE] = {"store-multiplies-by-scale",
                         "A single is multiplied by 2^scale before it becomes an integer.", HWTEST,
                         ESPRESSO "; " SWEEP, "out"},
    [GQR_STORE_TRUNCATES] = {"store-truncates", "The fraction is dropped, toward zero.", HWTEST,
                             ESPRESSO, "out"},
    [GQR_STORE_SATURATES] = {"store-saturates",
                             "A value beyond the type's range stores the nearer end of it.", MANUAL,
                             PATENT, "out"},
    [GQR_STORE_INFINITY] = {"infinity-saturates",
                            "An infinity stores the top or the bottom of the range.", HWTEST,
                            ESPRESSO, "out"},
    [GQR_STORE_NAN] = {"nan-saturates",
                       "A NaN whose sign bit is clear stores the top of the range.", HWTEST,
                       ESPRESSO "; " PATENT, "out"},
    [GQR_STORE_NEGATIVE_NAN] = {"negative-nan-follows-sign",
                                "A NaN whose sign bit is set stores the bottom of the range. The "
                                "patent says the top, so that answer is disputed; any other fails.",
                                CONTESTED, ESPRESSO " against " PATENT, "out", is_top_of_range},
    [GQR_STORE_FLOAT] = {"store-float-unchanged",
                         "Type 0 stores a single as it is, NaNs and -0 included.", HWTEST, ESPRESSO,
                         "out"},
    [GQR_STORE_DENORMAL] = {"store-flushes-denormals", "Type 0 stores a denormal as zero.", HWTEST,
                            ESPRESSO, "out"},
    [GQR_STORE_NEGATIVE_DENORMAL] = {"negative-denormal-any-zero",
                                     "A negative denormal stores a zero whose sign nobody has "
                                     "measured; that bit is not judged.",
                                     MANUAL, PATENT, "out"},
};
