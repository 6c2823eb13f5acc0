/* Choosing a code path for a pool, and replaying in plain C the games that the lanes gave up. */
#include "lanes/pool.h"

#include "bots/bots.h"
#include "chance.h"
#include "lanes/targets.h"

int tt_best_path(void) {
#if TT_HAS_AVX
    if (__builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512dq") &&
        __builtin_cpu_supports("avx512vl"))
        return TT_AVX512;
    if (__builtin_cpu_supports("avx2"))
        return TT_AVX2;
#endif
    return TT_BASELINE;
}

int tt_path_for(const tt_series *series) {
    int best = tt_best_path();
    return series->path < best ? series->path : best;
}

static void play_on_best_path(const tt_pool *pool, uint32_t max_turns) {
#if TT_HAS_AVX
    int path = tt_path_for(pool->series);
    if (path == TT_AVX512) {
        tt_lanes_avx512(pool, max_turns);
        return;
    }
    if (path == TT_AVX2) {
        tt_lanes_avx2(pool, max_turns);
        return;
    }
#endif
    tt_lanes_baseline(pool, max_turns);
}

void tt_record_start(tt_pool_starts *starts, int n, const tt_game *game) {
    for (int seat = 0; seat < game->players; seat++) {
        starts->turtle[seat][n] = game->turtle[seat];
        starts->height[seat][n] = game->board.height[game->turtle[seat]];
    }
}

/* Play game `n` of one run from its start, with the plain C rules. */
static void play_one_game(const tt_pool *pool, int run, int n) {
    const tt_series *series = pool->series;
    const tt_choice *first_choice = tt_first_choice(pool, run);
    tt_bot_game start =
        pool->games ? pool->games[n] : tt_game_in_series(series, pool->first_game + (uint64_t)n);
    tt_game *game = &start.game;
    if (pool->starts)
        tt_record_start(pool->starts, n, game);

    uint32_t turn = 0;
    while (turn < series->max_turns && !tt_finished(&game->rules, &game->board)) {
        if (first_choice && turn == 0)
            tt_take_turn(game, *first_choice);
        else if (start.greedy_seats >> game->current & 1)
            tt_take_turn(game, tt_greedy_choice(game, series->odds));
        else
            tt_take_turn(game, tt_random_choice(game, tt_bot_word(start.bot_key, turn)));
        turn++;
    }
    pool->results[run].winners[n] = (uint8_t)tt_winners(game);
    pool->results[run].length[n] = turn;
}

/* Whether the lanes finished every game exactly. With no branch in it, the loop is vectorised. */
static bool all_finished(const tt_pool_results *results, int count) {
    uint8_t any_left = 0;
    for (int n = 0; n < count; n++) {
        uint8_t unfinished = results->winners[n] == 0;
        any_left |= results->needs_replay[n] | unfinished;
    }
    return any_left == 0;
}

void tt_play_pool(const tt_pool *pool) {
    const tt_series *series = pool->series;
    if (series->path == TT_ONE_BY_ONE) {
        for (int run = 0; run < tt_run_count(pool); run++)
            for (int n = 0; n < pool->count; n++)
                play_one_game(pool, run, n);
        return;
    }

    bool lanes_stop_early = series->lane_turns < series->max_turns;
    play_on_best_path(pool, lanes_stop_early ? series->lane_turns : series->max_turns);
    for (int run = 0; run < tt_run_count(pool); run++) {
        const tt_pool_results *results = &pool->results[run];
        if (all_finished(results, pool->count))
            continue;
        for (int n = 0; n < pool->count; n++)
            if (results->needs_replay[n] || (lanes_stop_early && results->winners[n] == 0))
                play_one_game(pool, run, n);
    }
}
