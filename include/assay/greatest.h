/* A run of assay as one assertion in a greatest test. Include your own greatest.h first.
 *
 *     ASSAY_TEST_ADAPTER(adapter)
 *
 *     TEST cpu_conforms(void)
 *     {
 *         ASSAY_ASSERT_ADAPTER("mos6502");
 *         PASS();
 *     }
 *
 * Start main with assay_serve_if_asked(argc, argv), before GREATEST_MAIN_BEGIN(). */
#ifndef ASSAY_GREATEST_H
#define ASSAY_GREATEST_H

#include "testing.h"

#define ASSAY_GREATEST_MESSAGE "the run of assay did not conform; see its output above"

/* Checks the adapter that is built into this test program. */
#define ASSAY_ASSERT_ADAPTER(arguments) \
    GREATEST_ASSERTm(ASSAY_GREATEST_MESSAGE, assay_adapter_conforms(arguments))
/* Checks the subject that the arguments name with --subject. */
#define ASSAY_ASSERT_RUN(arguments) \
    GREATEST_ASSERTm(ASSAY_GREATEST_MESSAGE, assay_run_conforms(arguments, NULL))

#endif
