/* The search: guess the secrets, play each choice out, and count the wins. */
#ifndef TORTUES_SEARCH_SEARCH_H
#define TORTUES_SEARCH_SEARCH_H

#include "search/determinize.h"

/* cffi: begin */

typedef struct {
    tt_plan plan;
    tt_view view;
    const tt_belief *beliefs;
    tt_seatings seatings;
    uint64_t wanted, done, turns;
    int count; /* of choices, which are in the order of the legal moves */
    tt_choice choice[TT_MAX_CHOICES];
    uint64_t wins[TT_MAX_CHOICES], playouts[TT_MAX_CHOICES];
} tt_search;

/* For the seat to move. With a belief for each seat, the expert's model gives the games, and 0
 * playouts mean its own budget. Without, they are the plan's. */
void tt_start_search(tt_search *search, const tt_plan *plan, const tt_view *view,
                     const tt_belief *beliefs, uint64_t playouts);
/* Take a short step. Returns false once there is none left. */
bool tt_search_on(tt_search *search);
int tt_best_of(const tt_search *search);

/* cffi: end */

#endif
