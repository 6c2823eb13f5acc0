/* Monte Carlo search: guess what is hidden, play each legal choice out many times, and count wins.
 *
 *     tt_init_search(&search, &series, &view, beliefs, 1000);
 *     while (tt_search_round(&search))
 *         continue;
 *     tt_choice best = search.choice[tt_best_choice(&search)];
 */
#ifndef TORTUES_SEARCH_SEARCH_H
#define TORTUES_SEARCH_SEARCH_H

#include "search/determinize.h"

/* cffi: begin */

enum { TT_EXPERT_BUDGET = 0 }; /* in place of a number of playouts: as many as the expert uses */

typedef struct {
    tt_series series;
    tt_view view;
    const tt_belief *beliefs;
    tt_assignments assignments; /* all zeros if there are no beliefs */
    uint64_t playouts_wanted;   /* for each choice */
    uint64_t playouts_done;     /* for each choice that was not pruned */
    uint64_t turns;             /* in all the playouts together */
    int choice_count;
    tt_choice choice[TT_MAX_CHOICES]; /* in the order of the legal moves */
    int preference[TT_MAX_CHOICES];
    uint64_t wins[TT_MAX_CHOICES]; /* in parts of TT_WHOLE_WIN */
    uint64_t playouts[TT_MAX_CHOICES];
} tt_search;

/* Prepare a search for the seat to move. With a belief for each seat, the playouts start from
 * determinizations, and choices that are clearly worse are pruned. With NULL, the playouts are the
 * games of the series. */
void tt_init_search(tt_search *search, const tt_series *series, const tt_view *view,
                    const tt_belief *beliefs, uint64_t playouts);
/* Run a few hundred more playouts of each choice, or return false if the search is finished. */
bool tt_search_round(tt_search *search);
/* The index of the choice that has the highest win rate. tt_preference breaks a tie. */
int tt_best_choice(const tt_search *search);

/* cffi: end */

#endif
