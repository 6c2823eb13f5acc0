/* The start of each game of a series. */
#include "bots/series.h"

#include "chance.h"

tt_bot_game tt_game_in_series(const tt_series *series, uint64_t number) {
    uint64_t seed = tt_seed_of(series->seed, number);
    tt_bot_game start = {.bot_key = tt_bot_key(seed),
                         .greedy_seats = (uint8_t)tt_seats_of(series, TT_GREEDY)};
    if (series->view) {
        tt_sample(&start.game, series->view, seed);
    } else if (series->position) {
        start.game = *series->position;
        start.game.rng = tt_seed_rng(seed);
    } else {
        tt_deal(&start.game, &series->rules, series->players, seed);
    }
    return start;
}
