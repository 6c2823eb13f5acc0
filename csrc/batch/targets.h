/* A step of a block, compiled once for each instruction set. A processor with AVX-512 uses the one
 * for AVX2: a third copy would slow down every installation. */
#ifndef TORTUES_BATCH_TARGETS_H
#define TORTUES_BATCH_TARGETS_H

#include "batch/state.h"
#include "lanes/targets.h"

void tt_step_baseline(const batch_block *batch, const int64_t actions[]);
void tt_step_avx2(const batch_block *batch, const int64_t actions[]);

#endif
