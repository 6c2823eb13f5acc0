/* The batch environment behind RaceBatch, for reinforcement learning. A step takes one action for
 * each game, lets the opponents reply, and writes the next observations into the caller's arrays.
 */
#ifndef TORTUES_BATCH_ENVIRONMENT_H
#define TORTUES_BATCH_ENVIRONMENT_H

#include "binding/binding.h"
#include "bots/series.h"
#include "search/beliefs.h"

/* cffi: begin */

/* One game of the batch. When it ends, the next episode is dealt in its place. */
typedef struct {
    tt_game game;
    uint64_t base_seed;     /* an episode's seed is tt_seed_of(base_seed, deals) */
    uint64_t deals;         /* so far */
    uint64_t legal_actions; /* a set */
    uint32_t turns;
    uint8_t learner;            /* its seat, if there are opponents */
    bool has_final_observation; /* which the next step must clear */
    uint8_t choice[TT_MOVES];   /* what each legal action does: see tt_pack_choice */
    /* [seat][3 * turtle + card value]: how often it made that move. The last byte is padding. */
    uint8_t played[TT_MAX_PLAYERS][TT_TURTLES * TT_VALUES + 1];
} tt_episode;

enum { TT_DISCARD_COLUMN = TT_TURTLES };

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
    size_t observation_size, action_count, card_slots;
    uint8_t card_in_slot[TT_CARDS]; /* for an observation's hand and discards */
    uint8_t slot_of_card[TT_CARDS];
    uint8_t action[TT_CARDS][TT_TURTLES + 1]; /* [card][turtle moved, or TT_DISCARD_COLUMN] */

    /* The private state of each game. */
    tt_episode *episodes;
    tt_belief *beliefs; /* TT_MAX_PLAYERS for each game, or NULL if no expert plays */

    /* RaceBatch's public arrays, with a row for each game. */
    int8_t *observations, *final_observations, *current;
    bool *masks, *terminated, *truncated;
    float *rewards;
    uint64_t *seeds;
} tt_environment;

/* Set the seed from which the next episodes of game `i` are dealt. */
void tt_seed_episodes(const tt_environment *env, size_t i, uint64_t seed);
/* The index of the first game whose action is not legal, or game_count if all are legal. */
size_t tt_first_illegal(const tt_environment *env, const int64_t actions[]);
/* Step the games from `first` up to, but not including, `stop`. */
void tt_step_environment(const tt_environment *env, const int64_t actions[], size_t first,
                         size_t stop);

/* cffi: end */

/* A choice in one byte, to keep an episode small: 8 * card + turtle + 1. */
static inline uint8_t tt_pack_choice(tt_choice choice) {
    return (uint8_t)(choice.card << 3 | (choice.turtle + 1));
}

static inline tt_choice tt_unpack_choice(uint8_t packed) {
    return (tt_choice){.card = packed >> 3, .turtle = (packed & 7) - 1};
}

#endif
