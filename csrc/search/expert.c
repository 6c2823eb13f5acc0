/* The expert bot, which plays the best choice that a search finds. */
#include "search/expert.h"

#include "bots/bots.h"
#include "search/search.h"

static tt_choice expert_choice(const tt_series *series, const tt_game *game,
                               const tt_belief beliefs[TT_MAX_PLAYERS], uint32_t seed) {
    tt_series playouts = *series;
    playouts.seed = seed;
    tt_view view = tt_view_of(game, game->current);
    tt_search search;
    tt_init_search(&search, &playouts, &view, beliefs, TT_EXPERT_BUDGET);
    if (search.choice_count == 1)
        return search.choice[0];
    while (tt_search_round(&search))
        continue;
    return search.choice[tt_best_choice(&search)];
}

tt_choice tt_bot_choice(const tt_series *series, int bot, const tt_game *game,
                        const tt_belief beliefs[TT_MAX_PLAYERS], uint32_t word) {
    if (bot == TT_RANDOM)
        return tt_random_choice(game, word);
    if (bot == TT_GREEDY)
        return tt_greedy_choice(game, series->odds);
    return expert_choice(series, game, beliefs, word);
}
