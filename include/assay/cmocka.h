/* A run of assay as one assertion in a cmocka test. Include <cmocka.h> first.
 *
 *     ASSAY_TEST_ADAPTER(adapter)
 *
 *     static void cpu_conforms(void **state) { assay_assert_adapter("mos6502"); }
 *
 *     int main(int argc, char **argv)
 *     {
 *         const struct CMUnitTest tests[] = {cmocka_unit_test(cpu_conforms)};
 *         assay_serve_if_asked(argc, argv);
 *         return cmocka_run_group_tests(tests, NULL, NULL);
 *     } */
#ifndef ASSAY_CMOCKA_H
#define ASSAY_CMOCKA_H

#include "testing.h"

/* Checks the adapter that is built into this test program. */
#define assay_assert_adapter(arguments) assert_true(assay_adapter_conforms(arguments))
/* Checks the subject that the arguments name with --subject. */
#define assay_assert_run(arguments) assert_true(assay_run_conforms(arguments, NULL))

#endif
