/* What the C files share, and no caller needs. */
#ifndef TORTUES_INTERNAL_H
#define TORTUES_INTERNAL_H

#include "chance.h"
#include "tortues.h"

#if defined(__GNUC__) && !defined(_WIN32)
#pragma GCC visibility push(hidden)
#endif

_Static_assert((int)TT_LAST == TT_TURTLES && TT_ANY == TT_LAST + 1,
               "a family is a turtle, last or any");
_Static_assert(TT_CARDS == TT_VALUES * (TT_ANY + 1), "a card is 3 * family + value");
_Static_assert(TT_MAX_PLAYERS <= TT_TURTLES, "each player has a turtle");
_Static_assert(TT_MAX_DECK <= 256, "tt_below draws from at most 256");

enum { TT_MAX_CHOICES = TT_MAX_HAND * TT_TURTLES };

static inline int tt_family(int card) {
    return card / TT_VALUES;
}

static inline int tt_steps(int card) {
    static const int steps[TT_VALUES] = {2, 1, -1};
    return steps[card % TT_VALUES];
}

static inline int tt_deck_size(const tt_rules *rules) {
    int size = 0;
    for (int card = 0; card < TT_CARDS; card++)
        size += rules->deck[card];
    return size;
}

/* A seat's part of TT_WHOLE_WIN. */
static inline int tt_share(unsigned winners, int seat) {
    static const uint8_t each[] = {0,  60, 60, 30, 60, 30, 30, 20, 60, 30, 30, 20, 30, 20, 20, 15,
                                   60, 30, 30, 20, 30, 20, 20, 15, 30, 20, 20, 15, 20, 15, 15, 12};
    _Static_assert(sizeof each == 1 << TT_MAX_PLAYERS && TT_WHOLE_WIN == 60, "one for each set");
    return winners >> seat & 1 ? each[winners] : 0;
}

/* ---- board.c ---- */

/* Whether the first turtle ranks better than the second. If they tie, neither does. */
bool tt_ahead(const tt_rules *rules, const tt_board *board, int first, int second);
bool tt_player_chooses(const tt_rules *rules, int card);

/* ---- game.c ---- */

/* Add a card to the `held` sorted cards of a hand. */
void tt_add_to_hand(uint8_t hand[], int held, int card);
/* List the distinct choices of a hand, in the order of its cards, and return how many. */
int tt_list_choices(const tt_rules *rules, const tt_board *board, const uint8_t hand[],
                    tt_choice choices[TT_MAX_CHOICES]);

/* ---- odds.c ---- */

/* The chance of `turtle` to rank first after a choice, on a board of this shape and ranks. */
static inline double tt_odds_after(const tt_odds *odds, int shape, const uint8_t rank[TT_TURTLES],
                                   tt_choice choice, int turtle) {
    const tt_step *step = &odds->step[shape][rank[choice.turtle]][choice.card % TT_VALUES];
    return odds->first[step->shape][step->rank[rank[turtle]]];
}

/* ---- bots.c ---- */

tt_choice tt_random_choice(const tt_game *game, uint32_t word);
tt_choice tt_greedy_choice(const tt_game *game, const tt_odds *odds);

/* ---- lanes.c ---- */

enum { TT_LANES = 64 };

/* The winners and lengths of TT_LANES games between random bots, played in lock step. A game
 * that is still going after `max_turns` gets no winners. */
void tt_play_lanes(const tt_batch *batch, uint64_t first, uint8_t max_turns,
                   uint8_t winners[TT_LANES], uint8_t lengths[TT_LANES]);

#if defined(__GNUC__) && !defined(_WIN32)
#pragma GCC visibility pop
#endif

#endif
