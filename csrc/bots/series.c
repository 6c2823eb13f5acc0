/* The start of each game of a series. */
#include "bots/series.h"

#include "chance.h"

tt_world tt_world_of(const tt_plan *plan, uint64_t number) {
    uint64_t seed = tt_seed_of(plan->seed, number);
    tt_world world = {.key = tt_bot_key(seed), .greedy = (uint8_t)tt_seats_of(plan, TT_GREEDY)};
    if (plan->view) {
        tt_sample(&world.game, plan->view, seed);
    } else if (plan->positions) {
        world.game = plan->positions[number % plan->position_count];
        world.game.rng = tt_seed_rng(seed);
    } else {
        tt_deal(&world.game, &plan->rules, plan->players, seed);
    }
    return world;
}
