/* The batch environment behind RaceBatch, for reinforcement learning. A step takes one action for
 * each game, lets the opponents reply, and writes the next observations into the caller's arrays.
 *
 * It runs on the lanes, 64 games at a time. Read state.h first, then step.h. */
#ifndef TORTUES_BATCH_ENVIRONMENT_H
#define TORTUES_BATCH_ENVIRONMENT_H

#include "binding/binding.h"
#include "bots/series.h"
#include "search/beliefs.h"

/* cffi: begin */

typedef struct tt_episodes tt_episodes; /* the private state of one block of games */

enum { TT_GAMES_PER_BLOCK = 64 };
enum { TT_NO_CHOICE = 5, TT_DISCARD = 6 }; /* in place of the turtle that an action chooses */

/* What an action does. It names turtles by their numbers in the observation. */
typedef struct {
    uint8_t card;
    uint8_t chosen; /* a turtle, TT_NO_CHOICE or TT_DISCARD */
} tt_action;

typedef struct {
    const tt_series *series; /* its bot[n] plays n seats after the learner */
    bool has_opponents;      /* if not, the learner plays every seat */
    size_t game_count;

    /* Two negative numbers that may stand in place of an action. Any other leaves the game as it
     * is. */
    int64_t resign; /* the seat to move loses */
    int64_t redeal; /* start the next episode, with no reward */

    /* The encoding, as RaceEncoding defines it. */
    bool relative;
    int observation_size, action_count, card_slots;
    uint8_t card_in_slot[TT_CARDS]; /* for an observation's hand and discards */
    tt_action action[TT_MOVES];

    /* The private state. */
    tt_episodes *blocks; /* the last one may be partly used */
    tt_belief *beliefs;  /* TT_MAX_PLAYERS for each game, or NULL if no expert plays */

    /* RaceBatch's public arrays, with a row for each game. */
    int8_t *observations, *final_observations, *current;
    bool *masks, *terminated, *truncated;
    float *rewards;
    uint64_t *seeds;
} tt_environment;

/* The size of a tt_episodes, which the caller allocates and fills with zeros. */
size_t tt_block_size(void);
/* Set the seed from which the next episodes of a game are dealt. */
void tt_seed_episodes(const tt_environment *env, size_t game, uint64_t seed);
/* The index of the first game whose action is not legal, or game_count if all are legal. */
size_t tt_first_illegal(const tt_environment *env, const int64_t actions[]);
/* Step the blocks from `first` up to, but not including, `stop`. The first step must redeal. */
void tt_step_environment(const tt_environment *env, const int64_t actions[], size_t first,
                         size_t stop);

/* cffi: end */

#endif
