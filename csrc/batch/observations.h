/* The observations and action masks of the batch environment. They are tested against
 * RaceEncoding, which makes the same numbers in Python. */
#ifndef TORTUES_BATCH_OBSERVATIONS_H
#define TORTUES_BATCH_OBSERVATIONS_H

#include "batch/environment.h"

/* Write what the seat to move in game `i` sees and may do, and remember its legal actions. */
void tt_write_observation(const tt_environment *env, size_t i);
/* Write what `seat` sees of game `i`, which has just ended. */
void tt_write_final_observation(const tt_environment *env, size_t i, int seat);

#endif
