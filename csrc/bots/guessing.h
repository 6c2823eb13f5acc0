/* Hidden hands that fit the clues of a view. */
#ifndef TORTUES_BOTS_GUESSING_H
#define TORTUES_BOTS_GUESSING_H

#include "bots/views.h"

/* Fill in the other seats' hands of a game from tt_game_from_view. The clues must be true of some
 * game, or the search never ends. */
void tt_guess_hands(tt_game *game, const tt_view *view, tt_rng *rng);

#endif
