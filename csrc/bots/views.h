/* What one seat can see of a game, and random games that fit what it sees. */
#ifndef TORTUES_BOTS_VIEWS_H
#define TORTUES_BOTS_VIEWS_H

#include "tortues.h"

/* cffi: begin */

enum { TT_HIDDEN = 255 }; /* in place of a turtle that the seat does not know */
enum { TT_NO_CARD = 18 }; /* the number of any+2, a card that no deck has */

/* A set of cards is this, or else has the bit of each family whose -1 card is in it. */
enum { TT_EVERY_CARD = 255 };

/* What the moves since the pile was last made say of the hands. */
typedef struct {
    uint8_t turns; /* 0 if every way to deal the unseen cards is as likely as any other */
    uint8_t first_seat;
    uint8_t first_discards[TT_CARDS];                 /* how many of each, before these turns */
    uint8_t first_hands[TT_MAX_PLAYERS][TT_MAX_HAND]; /* the set that each card was then in */
    uint8_t played[TT_MAX_DECK];                      /* the card of each turn */
    uint8_t whole_hand_in[TT_MAX_DECK];               /* for a discard, the unplayable cards */
} tt_clues;

typedef struct {
    tt_rules rules;
    tt_board board;
    uint8_t players, seat, current;
    uint8_t turtle[TT_MAX_PLAYERS]; /* or TT_HIDDEN */
    uint8_t hand[TT_MAX_HAND];
    uint8_t discards[TT_CARDS];
    tt_clues clues;
} tt_view;

/* Make a game that fits the view. Without clues, all such games are equally likely. */
void tt_sample(tt_game *game, const tt_view *view, uint64_t seed);

/* cffi: end */

tt_view tt_view_of(const tt_game *game, int seat);
/* Fill in all that the view shows. The other hands stay empty, and their cards are in the pile. */
void tt_game_from_view(tt_game *game, const tt_view *view);

#endif
