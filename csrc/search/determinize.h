/* The expert's guesses at all that is hidden. */
#ifndef TORTUES_SEARCH_DETERMINIZE_H
#define TORTUES_SEARCH_DETERMINIZE_H

#include "bots/series.h"
#include "search/beliefs.h"

/* cffi: begin */

enum { TT_SEATINGS = 24 };

/* Every way to give the other four turtles to the other seats, with its weight. */
typedef struct {
    uint8_t turtle[TT_SEATINGS][TT_MAX_PLAYERS];
    double weight[TT_SEATINGS];
} tt_seatings;

/* cffi: end */

void tt_weigh_seatings(tt_seatings *all, const tt_view *view, const tt_belief *beliefs);
tt_world tt_imagine(const tt_view *view, const tt_belief *beliefs, const tt_seatings *all,
                    tt_rng *rng);

#endif
