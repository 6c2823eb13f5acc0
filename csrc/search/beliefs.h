/* What a seat's moves give away about its turtle, its style and its hand. */
#ifndef TORTUES_SEARCH_BELIEFS_H
#define TORTUES_SEARCH_BELIEFS_H

#include "bots/odds.h"

/* cffi: begin */

/* What the moves so far say of one seat, for each turtle that it might own. */
typedef struct {
    double if_greedy[TT_TURTLES];       /* how likely those moves are from a greedy owner */
    double if_random;                   /* and from a random player, whatever its turtle */
    double holds[TT_TURTLES][TT_CARDS]; /* the chance that a card of a greedy owner is this one */
} tt_belief;

void tt_start_belief(tt_belief *belief, const tt_rules *rules);
/* Learn from a choice that the seat made on this board. */
void tt_observe(tt_belief *belief, const tt_odds *odds, const tt_rules *rules,
                const tt_board *board, tt_choice choice);

/* cffi: end */

#endif
