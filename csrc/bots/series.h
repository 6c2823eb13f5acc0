/* A series of games between built-in bots. A game depends only on the series and on its number, so
 * any part of a series can be played on any thread. */
#ifndef TORTUES_BOTS_SERIES_H
#define TORTUES_BOTS_SERIES_H

#include "bots/odds.h"
#include "bots/views.h"

/* cffi: begin */

enum { TT_RANDOM, TT_GREEDY, TT_EXPERT }; /* the bots */

/* The code paths: the plain C, or the lanes for one instruction set. All give the same results. */
enum { TT_ONE_BY_ONE, TT_BASELINE, TT_AVX2, TT_AVX512 };

enum { TT_WHOLE_WIN = 60 }; /* wins count in sixtieths, which two to five winners share exactly */

typedef struct {
    uint64_t seed;
    const tt_odds *odds; /* needed unless all the bots are random */

    /* Games start from samples of `view`, or else from `position`, or else from new deals. */
    const tt_view *view;
    const tt_game *position;

    uint32_t max_turns;
    tt_rules rules;
    uint8_t players;
    uint8_t bot[TT_MAX_PLAYERS];
    uint8_t path;       /* the fastest code path to use, if the processor has it */
    uint8_t lane_turns; /* the lanes give up after this many turns, and the plain C replays */
} tt_series;

/* cffi: end */

/* A game, with all that its random and greedy bots need. */
typedef struct {
    tt_game game;
    uint32_t bot_key;     /* see tt_bot_key */
    uint8_t greedy_seats; /* a set; the other seats play at random */
} tt_bot_game;

/* Game number `number` of a series, before its first move. */
tt_bot_game tt_game_in_series(const tt_series *series, uint64_t number);

/* The set of seats that this bot plays. */
static inline unsigned tt_seats_of(const tt_series *series, int bot) {
    unsigned seats = 0;
    for (int seat = 0; seat < series->players; seat++)
        if (series->bot[seat] == bot)
            seats |= 1u << seat;
    return seats;
}

/* A seat's part of TT_WHOLE_WIN, given the set of winners. */
static inline int tt_share(unsigned winners, int seat) {
    /* TT_WHOLE_WIN divided by the size of each set */
    static const uint8_t share[] = {0,  60, 60, 30, 60, 30, 30, 20, 60, 30, 30, 20, 30, 20, 20, 15,
                                    60, 30, 30, 20, 30, 20, 20, 15, 30, 20, 20, 15, 20, 15, 15, 12};
    _Static_assert(sizeof share == 1 << TT_MAX_PLAYERS && TT_WHOLE_WIN == 60, "one for each set");
    return (winners >> seat & 1) ? share[winners] : 0;
}

#endif
