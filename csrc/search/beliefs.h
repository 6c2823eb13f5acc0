/* The expert's opponent model: what a seat's moves reveal about its turtle and its hand.
 *
 * There are six hypotheses about each seat: it plays at random, or it plays greedily for one of the
 * five turtles. Each move that it makes updates their weights by Bayes' rule. */
#ifndef TORTUES_SEARCH_BELIEFS_H
#define TORTUES_SEARCH_BELIEFS_H

#include "bots/odds.h"

/* cffi: begin */

typedef struct {
    double if_greedy[TT_TURTLES]; /* the likelihood of its moves, if it is greedy for this turtle */
    double if_random;             /* their likelihood if it plays at random */
    /* [turtle][card]: if it is greedy for this turtle, the distribution of each card in its hand */
    double holds[TT_TURTLES][TT_CARDS];
} tt_belief;

/* The belief about a seat that has not moved yet. */
void tt_init_belief(tt_belief *belief, const tt_rules *rules);
/* Learn from a choice that the seat made on this board. */
void tt_update_belief(tt_belief *belief, const tt_odds *odds, const tt_rules *rules,
                      const tt_board *board, tt_choice choice);

/* cffi: end */

#endif
