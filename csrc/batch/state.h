/* The state of 64 games of a batch.
 *
 * The games of `simulate` run in lock step. These do not, because each is dealt again when it ends.
 * So that the same seat still moves in every lane, seats are counted from the observer: the seat
 * that takes the next action is seat 0, and the first opponent to reply is seat 1. A function that
 * concerns only some of the games takes a mask of them, called `active`. */
#ifndef TORTUES_BATCH_STATE_H
#define TORTUES_BATCH_STATE_H

#include "batch/environment.h"
#include "lanes/block.h"

/* A large function, compiled once for the instruction set that the including file chooses. */
#ifndef TARGET
#define TARGET
#endif
#if defined(__GNUC__)
#define STAGE static TARGET __attribute__((noinline, unused))
#else
#define STAGE static
#endif

enum { COLOURED_CARDS = TT_TURTLES * TT_VALUES }; /* the kinds of card that name a turtle */

struct tt_episodes {
    block games;
    words turns;
    bytes observer; /* its seat in the real game */
    bytes current;  /* the seat to move */
    bytes pile_size;
    bytes discards[TT_CARDS];
    /* [15 * seat + 3 * turtle + card value]: how often that seat made that move */
    bytes played[TT_MAX_PLAYERS * COLOURED_CARDS];

    /* About the last observations that were written. */
    bytes turtle_numbered[TT_TURTLES]; /* which turtle has each number */
    bytes legal[TT_MOVES];             /* 1 if the action is legal, and 0 if not */
    bytes has_final_observation;       /* a mask; the next step must clear that row */

    uint64_t base_seed[TT_LANES]; /* an episode's seed is tt_seed_of(base_seed, deals) */
    uint64_t deals[TT_LANES];     /* so far */

    /* Each lane's next episode: see deals.h. */
    bytes has_next_game; /* a mask */
    block next_games;
    bytes next_observer;
    uint64_t next_seed[TT_LANES];
};

_Static_assert((int)TT_GAMES_PER_BLOCK == TT_LANES, "Python allocates whole blocks");

/* One block, with all that a step needs to know about it. */
typedef struct {
    const tt_environment *env;
    tt_episodes *state;
    size_t first_game; /* the index in the batch of lane 0 */
    int count;         /* of the lanes that hold a game */
    int players;
    lane_rules rules;
} batch_block;

INLINE int8_t *final_observation_of(const batch_block *batch, size_t lane) {
    const tt_environment *env = batch->env;
    return env->final_observations + (batch->first_game + lane) * (size_t)env->observation_size;
}

INLINE bool any_lane(const bytes condition) {
    u8 found = 0;
    EACH_LANE (i)
        found |= condition[i];
    return found != 0;
}

/* Copy `from` to `to` in the lanes where the mask is true. */
INLINE void copy_where(const u8 *restrict condition, u8 *restrict to, const u8 *restrict from) {
    EACH_LANE (i)
        to[i] = blend(condition[i], from[i], to[i]);
}

#endif
