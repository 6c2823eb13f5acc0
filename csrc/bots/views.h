/* What one seat knows of a game, and the games that agree with it. */
#ifndef TORTUES_BOTS_VIEWS_H
#define TORTUES_BOTS_VIEWS_H

#include "tortues.h"

/* cffi: begin */

enum { TT_HIDDEN = 255, TT_NO_CARD = 18 }; /* the card is any+2 */

typedef struct {
    tt_rules rules;
    tt_board board;
    uint8_t players, seat, current;
    uint8_t turtle[TT_MAX_PLAYERS]; /* or TT_HIDDEN */
    uint8_t hand[TT_MAX_HAND];
    uint8_t discards[TT_CARDS];
} tt_view;

tt_view tt_view_of(const tt_game *game, int seat);
/* A game with this seed, whose secrets are drawn evenly from what the view leaves. */
void tt_sample(tt_game *game, const tt_view *view, uint64_t seed);

/* cffi: end */

/* All that the view shows. The cards that it does not show are left in the pile. */
void tt_set_out(tt_game *game, const tt_view *view);

#endif
