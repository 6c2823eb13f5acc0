/* The choice of any built-in bot, the expert included. */
#include "search/expert.h"

#include "bots/bots.h"
#include "search/search.h"

tt_choice tt_bot_choice(const tt_plan *plan, int bot, const tt_game *game,
                        const tt_belief beliefs[TT_MAX_PLAYERS], uint32_t word) {
    if (bot == TT_RANDOM)
        return tt_random_choice(game, word);
    if (bot == TT_GREEDY)
        return tt_greedy_choice(game, plan->odds);
    tt_plan own = *plan;
    own.seed = word;
    tt_view view = tt_view_of(game, game->current);
    tt_search search;
    tt_start_search(&search, &own, &view, beliefs, 0);
    while (search.count > 1 && tt_search_on(&search))
        continue;
    return search.choice[tt_best_of(&search)];
}
