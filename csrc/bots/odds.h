/* Each turtle's exact probability of ranking first, if cards are played at random from now on.
 *
 * Colours are interchangeable, so only a board's shape matters: the squares of the turtles in rank
 * order, such as (6, 6, 3, 3, 1). The shapes are the states of a Markov chain. They are numbered
 * from 0, with the unfinished ones first. */
#ifndef TORTUES_BOTS_ODDS_H
#define TORTUES_BOTS_ODDS_H

#include "binding/binding.h"

/* cffi: begin */

enum { TT_MAX_SHAPES = 11628, TT_MAX_UNFINISHED = 8568 }; /* on the longest track */

/* Where one move leads. */
typedef struct {
    uint16_t shape;
    uint8_t rank[TT_TURTLES]; /* the new rank of the turtle at each old rank */
} tt_transition;

/* The greedy bot of the lanes compares small integer scores in place of probabilities. A shape has
 * 15 moves, three for each rank. For the owner of one turtle, they are scored from 1, the worst, to
 * 15, and tt_preference orders those with equal odds. A score takes four bits, so that one load
 * gets all 15:
 *
 *     byte        0 to 4            5             6             7
 *     low bits    +2 of that rank   -1 of rank 0  -1 of rank 2  -1 of rank 4
 *     high bits   +1 of that rank   -1 of rank 1  -1 of rank 3  flags
 */
enum { TT_SCORE_BYTES = 8, TT_FIRST_BACK_BYTE = 5, TT_FLAGS_BYTE = 7 };
/* The only flag: no scores can express the ties. A may tie with B, and B with C, while A beats C.
 */
enum { TT_SCORES_INEXACT = 0x80 };

typedef struct {
    /* [shape][rank]: the probability that the turtle at this rank ends the race first */
    double first[TT_MAX_SHAPES][TT_TURTLES];
    /* [shape][rank moved][card value]: where a move leads, and how likely it is in random play */
    tt_transition transition[TT_MAX_UNFINISHED][TT_TURTLES][TT_VALUES];
    double probability[TT_MAX_UNFINISHED][TT_TURTLES][TT_VALUES];
    /* [5 * shape + rank of the player's turtle] */
    uint8_t scores[TT_MAX_SHAPES * TT_TURTLES][TT_SCORE_BYTES];
    tt_rules rules;
} tt_odds;

/* Fill in the tables. Returns whether they converged within that many sweeps over the shapes. */
bool tt_solve_odds(tt_odds *odds, const tt_rules *rules, int max_sweeps);
/* Return the number of a board's shape, and write each turtle's rank. */
int tt_shape(const tt_rules *rules, const tt_board *board, uint8_t rank[TT_TURTLES]);

/* Each turtle's probability of ranking first. */
typedef struct {
    double green, yellow, blue, red, purple;
} tt_chances;

tt_chances tt_chances_of(const tt_odds *odds, tt_packed packed);

/* cffi: end */

#define TT_SAME_ODDS 1e-9 /* the greedy bot takes probabilities this close for a tie */

/* The probability that `turtle` ranks first after a choice. `shape` and `rank` are tt_shape's. */
static inline double tt_odds_after(const tt_odds *odds, int shape, const uint8_t rank[TT_TURTLES],
                                   tt_choice choice, int turtle) {
    const tt_transition *next =
        &odds->transition[shape][rank[choice.turtle]][choice.card % TT_VALUES];
    return odds->first[next->shape][next->rank[rank[turtle]]];
}

#endif
