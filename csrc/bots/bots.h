/* The random and greedy bots. They make the same choices as those of tortues/race/bots.py. */
#ifndef TORTUES_BOTS_BOTS_H
#define TORTUES_BOTS_BOTS_H

#include "bots/odds.h"

/* Pick one of the playable cards, then one of the turtles that it may move, with 32 random bits. */
tt_choice tt_random_choice(const tt_game *game, uint32_t word);
/* The first of the choices that leave the player's turtle with the best odds. */
tt_choice tt_greedy_choice(const tt_game *game, const tt_odds *odds);

#endif
