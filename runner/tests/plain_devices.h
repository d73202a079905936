/* The GameCube's devices as an emulator would write them, with flat memory, a real write-back cache
 * and TLBs. They share no code with the models, so each checks the other. With `dissent` they go
 * the other way wherever the evidence is weak, or there is none. */
#ifndef RUNNER_TESTS_PLAIN_DEVICES_H
#define RUNNER_TESTS_PLAIN_DEVICES_H

#include <stdbool.h>

#include <assay/device.h>

static bool dissent;

#include "runner/tests/plain_dsp.h"
#include "runner/tests/plain_gekko.h"

#endif
