/* The random and greedy bots. They make the same choices as those of tortues/race/bots.py. */
#ifndef TORTUES_BOTS_BOTS_H
#define TORTUES_BOTS_BOTS_H

#include "bots/odds.h"

/* Pick one of the playable cards, then one of the turtles that it may move, with 32 random bits. */
tt_choice tt_random_choice(const tt_game *game, uint32_t word);
/* The choice that leaves the player's turtle with the best odds. tt_preference breaks a tie. */
tt_choice tt_greedy_choice(const tt_game *game, const tt_odds *odds);

/* Like tt_rank, but turtles that tie are counted round from `own`. In plain turtle order, the same
 * colour would always come last. */
void tt_rank_from(const tt_rules *rules, const tt_board *board, int own, uint8_t rank[TT_TURTLES]);
/* Of two choices that are equally good, a bot takes the one with the higher preference: the one
 * whose turtle ranks last, and then the lower value. `rank` is tt_rank_from's. */
int tt_preference(const uint8_t rank[TT_TURTLES], tt_choice choice);

#endif
