/* The batch's step, compiled for AVX2. */
#include "lanes/targets.h"

#if TT_HAS_AVX
#define TARGET __attribute__((target("avx2")))
#include "batch/step.h"

void tt_step_avx2(const batch_block *batch, const int64_t actions[]) {
    step_block(batch, actions);
}
#endif
