/* Determinization: making a complete game of a view, by drawing all that is hidden according to the
 * expert's beliefs. `beliefs` has one entry for each seat. */
#ifndef TORTUES_SEARCH_DETERMINIZE_H
#define TORTUES_SEARCH_DETERMINIZE_H

#include "bots/series.h"
#include "search/beliefs.h"

/* cffi: begin */

enum { TT_ASSIGNMENTS = 24 }; /* the orders of four turtles */

/* Every way to assign the other four turtles to the other seats, with its relative probability.
 * With two or three players, each way is listed several times. */
typedef struct {
    uint8_t turtle[TT_ASSIGNMENTS][TT_MAX_PLAYERS];
    double weight[TT_ASSIGNMENTS];
} tt_assignments;

/* cffi: end */

void tt_list_assignments(tt_assignments *assignments, const tt_view *view,
                         const tt_belief *beliefs);
/* Draw each opponent's turtle, hand and bot. The caller must set the game's rng and bot_key. */
tt_bot_game tt_determinize(const tt_view *view, const tt_belief *beliefs,
                           const tt_assignments *assignments, tt_rng *rng);

#endif
