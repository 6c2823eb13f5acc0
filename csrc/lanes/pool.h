/* Playing a pool of up to 512 games between random and greedy bots, as fast as the processor can.
 *
 * The lanes are the rules written again for SIMD instructions, with one game in each lane of a
 * vector. Read block.h first. */
#ifndef TORTUES_LANES_POOL_H
#define TORTUES_LANES_POOL_H

#include "bots/series.h"

/* cffi: begin */

/* The fastest code path that this processor can run. */
int tt_best_path(void);

/* cffi: end */

/* The fastest one that the series also allows. */
int tt_path_for(const tt_series *series);

enum { TT_POOL = 512 };

typedef struct {
    uint8_t winners[TT_POOL];      /* a set of seats, which is empty if the game did not finish */
    uint32_t length[TT_POOL];      /* in turns */
    uint8_t needs_replay[TT_POOL]; /* the lanes met TT_SCORES_INEXACT; only pool.c reads this */
} tt_pool_results;

/* Each seat's turtle, and the height of that turtle before the first move. */
typedef struct {
    uint8_t turtle[TT_MAX_PLAYERS][TT_POOL];
    uint8_t height[TT_MAX_PLAYERS][TT_POOL];
} tt_pool_starts;

typedef struct {
    const tt_series *series;
    int count;                /* of games */
    const tt_bot_game *games; /* or NULL for new deals of the series, from number first_game on */
    uint64_t first_game;

    /* If there are any, all the games are played once after each of these first moves. */
    const tt_choice *first_choices;
    int first_choice_count;

    tt_pool_results *results; /* one, or one for each first choice */
    tt_pool_starts *starts;   /* or NULL if they are not wanted */
} tt_pool;

/* Play the games, and fill in `results` and `starts`. */
void tt_play_pool(const tt_pool *pool);
/* Fill in `starts` for game number `n` of a pool. */
void tt_record_start(tt_pool_starts *starts, int n, const tt_game *game);

/* How many times the games of a pool are played. */
static inline int tt_run_count(const tt_pool *pool) {
    return pool->first_choice_count > 0 ? pool->first_choice_count : 1;
}

/* The first move that is forced in one of those runs, or NULL if the bot chooses it. */
static inline const tt_choice *tt_first_choice(const tt_pool *pool, int run) {
    return pool->first_choice_count > 0 ? &pool->first_choices[run] : NULL;
}

#endif
