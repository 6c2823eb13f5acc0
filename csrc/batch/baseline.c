/* The batch's step, compiled for any processor. */
#include "batch/step.h"

void tt_step_baseline(const batch_block *batch, const int64_t actions[]) {
    step_block(batch, actions);
}
