/* Vector files of every format. The first word is the unit. */
#include "runner/fuzz/read_cases.h"

void fuzz_one(const fuzz_input *input)
{
    read_cases(input, fuzz_unit(input->word[0]), fuzz_has(input, "json") ? "cases.json" : "cases");
}
