/* A numbered series of games between built-in bots. */
#ifndef TORTUES_BOTS_SERIES_H
#define TORTUES_BOTS_SERIES_H

#include "bots/odds.h"
#include "bots/views.h"

/* cffi: begin */

enum { TT_RANDOM, TT_GREEDY, TT_EXPERT };
enum { TT_ONE_BY_ONE, TT_BASELINE, TT_AVX2, TT_AVX512 };
enum { TT_WHOLE_WIN = 60 }; /* so that two to five players share a win exactly */

/* A series of games. They start from samples of a view, or else from some positions in turn, or
 * else from deals. The positions differ only in their secrets. */
typedef struct {
    uint64_t seed;
    const tt_odds *odds; /* needed unless all the bots are random */
    const tt_view *view;
    const tt_game *positions;
    uint32_t position_count, max_turns;
    tt_rules rules;
    uint8_t players;
    uint8_t bot[TT_MAX_PLAYERS];
    uint8_t path;       /* lowered to what the processor can run */
    uint8_t lane_turns; /* a game that goes on past this in a lane is played again by itself */
} tt_plan;

/* cffi: end */

/* A game, with all that its bots need. */
typedef struct {
    tt_game game;
    uint32_t key;   /* for the random bots' words */
    uint8_t greedy; /* the set of seats that are; the others are random */
} tt_world;

tt_world tt_world_of(const tt_plan *plan, uint64_t number);

static inline unsigned tt_seats_of(const tt_plan *plan, int bot) {
    unsigned seats = 0;
    for (int seat = 0; seat < plan->players; seat++)
        seats |= (unsigned)(plan->bot[seat] == bot) << seat;
    return seats;
}

/* A seat's part of TT_WHOLE_WIN. */
static inline int tt_share(unsigned winners, int seat) {
    static const uint8_t each[] = {0,  60, 60, 30, 60, 30, 30, 20, 60, 30, 30, 20, 30, 20, 20, 15,
                                   60, 30, 30, 20, 30, 20, 20, 15, 30, 20, 20, 15, 20, 15, 15, 12};
    _Static_assert(sizeof each == 1 << TT_MAX_PLAYERS && TT_WHOLE_WIN == 60, "one for each set");
    return winners >> seat & 1 ? each[winners] : 0;
}

#endif
