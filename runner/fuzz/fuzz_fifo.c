/* Dolphin's FIFO logs, and the model of the whole GPU on what they hold. */
#include "runner/fuzz/read_cases.h"

void fuzz_one(const fuzz_input *input) { read_cases(input, fuzz_unit("flipper.scene"), "log.dff"); }
