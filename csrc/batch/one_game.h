/* The parts of a step that concern few games, and so go one game at a time. `i` is a lane. */
#ifndef TORTUES_BATCH_ONE_GAME_H
#define TORTUES_BATCH_ONE_GAME_H

#include "batch/state.h"

/* Write how an episode ended. `winners` is a set of seats, and is empty if it was truncated. */
void tt_write_outcome(const batch_block *batch, size_t i, unsigned winners);
/* Let the plain C choose for the opponent to move: a slot of its hand, and the turtle to move. */
void tt_choose_in_lane(const batch_block *batch, size_t i, u8 *slot, u8 *mover);
/* Make the expert forget the last episode. */
void tt_init_beliefs_in_lane(const batch_block *batch, size_t i);
/* Let the expert learn from the choice that the seat to move is about to play. */
void tt_update_belief_in_lane(const batch_block *batch, size_t i, u8 slot, u8 mover);

#endif
