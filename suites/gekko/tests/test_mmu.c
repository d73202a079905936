/* The MMU's registers against those read back from a GameCube. */
#include "runner/tests/support.h"

/* Each row for SDR1 or a BAT becomes a vector: a register's number is its SPR's. */
static void the_registers_keep_the_bits_that_a_gamecube_does(void **state)
{
    (void)state;
    assert_all_pass(shell("tr -d '\\r' < '%s' | awk -F, '$1 == 25 || ($1 >= 528 && $1 <= 543) { "
                          "printf \"%%s{\\\"steps\\\":"
                          "[[0,\\\"write\\\",%%s,\\\"%%s\\\"],[1,\\\"read\\\",%%s,\\\"%%s\\\"]]}\","
                          " n++ ? \",\" : \"[\", "
                          "$1, $3, $1, $4 } END { print \"]\" }' > t.json && assay run gekko.mmu "
                          "--vectors t.json",
                          outside_vectors("gekko/gekko_spr_readback.csv")),
                    5);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_registers_keep_the_bits_that_a_gamecube_does),
    };
    return cmocka_run_group_tests(tests, enter_scratch, leave_scratch);
}
