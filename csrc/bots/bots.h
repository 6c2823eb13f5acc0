/* The random and greedy bots. */
#ifndef TORTUES_BOTS_BOTS_H
#define TORTUES_BOTS_BOTS_H

#include "bots/odds.h"

tt_choice tt_random_choice(const tt_game *game, uint32_t word);
tt_choice tt_greedy_choice(const tt_game *game, const tt_odds *odds);

#endif
