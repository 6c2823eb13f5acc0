/* Each turtle's exact chance to rank first when cards are played at random. */
#ifndef TORTUES_BOTS_ODDS_H
#define TORTUES_BOTS_ODDS_H

#include "tortues.h"

/* cffi: begin */

/* Colours are interchangeable, so a board comes down to its shape: the squares of the turtles in
 * rank order. The unfinished shapes are numbered first. These are the counts on the longest track.
 */
enum { TT_MAX_SHAPES = 11628, TT_MAX_UNFINISHED = 8568, TT_MERIT_BYTES = 8 };

typedef struct {
    uint16_t shape;
    uint8_t rank[TT_TURTLES]; /* the new rank of each old one */
} tt_step;

typedef struct {
    double first[TT_MAX_SHAPES][TT_TURTLES];                 /* [shape][rank]: to rank first */
    tt_step step[TT_MAX_UNFINISHED][TT_TURTLES][TT_VALUES];  /* [shape][rank moved][value] */
    double chance[TT_MAX_UNFINISHED][TT_TURTLES][TT_VALUES]; /* of each step, at random */
    uint8_t merits[TT_MAX_SHAPES * TT_TURTLES]
                  [TT_MERIT_BYTES]; /* [5 * shape + rank]: of each step, for the lanes */
} tt_odds;

/* Returns whether the odds have settled within that many sweeps of all the shapes. */
bool tt_solve_odds(tt_odds *odds, const tt_rules *rules, int max_sweeps);
/* Return a board's shape, and give each turtle's rank in it. */
int tt_shape(const tt_rules *rules, const tt_board *board, uint8_t rank[TT_TURTLES]);

/* cffi: end */

#define TT_SAME_ODDS 1e-9 /* odds that are nearer than this tie, for the greedy bot */

enum { TT_PLAY_AGAIN = 0x80 };

/* The chance of `turtle` to rank first after a choice, on a board of this shape and ranks. */
static inline double tt_odds_after(const tt_odds *odds, int shape, const uint8_t rank[TT_TURTLES],
                                   tt_choice choice, int turtle) {
    const tt_step *step = &odds->step[shape][rank[choice.turtle]][choice.card % TT_VALUES];
    return odds->first[step->shape][step->rank[rank[turtle]]];
}

#endif
