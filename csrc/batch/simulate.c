/* Playing part of a series, one pool of games after another. */
#include "batch/simulate.h"

#include "chance.h"
#include "lanes/pool.h"
#include "search/expert.h"

#include <string.h>

enum { SEAT_SETS = 1 << TT_MAX_PLAYERS };

/* Play game `n` of a pool. The lanes cannot: an expert's beliefs must follow every move. */
static void play_with_expert(const tt_pool *pool, int n) {
    const tt_series *series = pool->series;
    tt_bot_game start = tt_game_in_series(series, pool->first_game + (uint64_t)n);
    tt_game *game = &start.game;
    if (pool->starts)
        tt_record_start(pool->starts, n, game);
    tt_belief beliefs[TT_MAX_PLAYERS];
    for (int seat = 0; seat < series->players; seat++)
        tt_init_belief(&beliefs[seat], &series->rules);

    uint32_t turn = 0;
    while (turn < series->max_turns && !tt_finished(&game->rules, &game->board)) {
        int seat = game->current;
        uint32_t word = tt_bot_word(start.bot_key, turn);
        tt_choice choice = tt_bot_choice(series, series->bot[seat], game, beliefs, word);
        tt_update_belief(&beliefs[seat], series->odds, &game->rules, &game->board, choice);
        tt_take_turn(game, choice);
        turn++;
    }
    pool->results->winners[n] = (uint8_t)tt_winners(game);
    pool->results->length[n] = turn;
}

static void play_games(tt_pool pool) {
    const tt_series *series = pool.series;
    if (tt_seats_of(series, TT_EXPERT) != 0) {
        for (int n = 0; n < pool.count; n++)
            play_with_expert(&pool, n);
        return;
    }
    tt_bot_game games[TT_POOL];
    if (series->view || series->position) { /* the lanes make new deals themselves */
        for (int n = 0; n < pool.count; n++)
            games[n] = tt_game_in_series(series, pool.first_game + (uint64_t)n);
        pool.games = games;
    }
    tt_play_pool(&pool);
}

static void fill_rows(const tt_columns *columns, const tt_pool *pool) {
    const uint8_t *winners = pool->results->winners;
    uint64_t first = pool->first_game;
    size_t count = (size_t)pool->count;
    for (size_t n = 0; n < count; n++) {
        columns->seed[first + n] = tt_seed_of(pool->series->seed, first + n);
        columns->finished[first + n] = winners[n] != 0;
    }
    memcpy(columns->turns + first, pool->results->length, count * sizeof *columns->turns);
    for (int seat = 0; seat < pool->series->players; seat++) {
        float share[SEAT_SETS];
        for (unsigned set = 0; set < SEAT_SETS; set++)
            share[set] = (float)((double)tt_share(set, seat) / (double)TT_WHOLE_WIN);
        for (size_t n = 0; n < count; n++)
            columns->win[seat][first + n] = share[winners[n]];
        memcpy(columns->turtle[seat] + first, pool->starts->turtle[seat], count);
        memcpy(columns->height[seat] + first, pool->starts->height[seat], count);
    }
}

void tt_simulate(const tt_series *series, uint64_t first, uint32_t count, tt_totals *totals) {
    uint64_t won_by[SEAT_SETS] = {0}; /* how many games each set of seats won */
    tt_pool_results results;
    tt_pool_starts starts;
    tt_pool pool = {.series = series, .results = &results};
    if (totals->columns)
        pool.starts = &starts;

    for (uint32_t done = 0; done < count; done += (uint32_t)pool.count) {
        pool.first_game = first + done;
        pool.count = count - done < TT_POOL ? (int)(count - done) : TT_POOL;
        play_games(pool);
        for (int n = 0; n < pool.count; n++) {
            won_by[results.winners[n]]++;
            totals->lengths[results.length[n]]++;
        }
        if (totals->columns)
            fill_rows(totals->columns, &pool);
    }

    totals->unfinished += won_by[0];
    for (unsigned winners = 1; winners < SEAT_SETS; winners++)
        for (int seat = 0; seat < series->players; seat++)
            totals->wins[seat] += won_by[winners] * (uint64_t)tt_share(winners, seat);
}
