/* Dividing a batch into blocks, and choosing a code path for them. */
#include "batch/environment.h"

#include "batch/targets.h"

size_t tt_block_size(void) {
    return sizeof(tt_episodes);
}

void tt_seed_episodes(const tt_environment *env, size_t game, uint64_t seed) {
    tt_episodes *state = &env->blocks[game / TT_LANES];
    state->base_seed[game % TT_LANES] = seed;
    state->deals[game % TT_LANES] = 0;
    state->has_next_game[game % TT_LANES] = mask(false);
}

static bool is_legal(const tt_environment *env, size_t game, int64_t action) {
    if (action < 0 || action >= env->action_count)
        return false;
    return env->blocks[game / TT_LANES].legal[action][game % TT_LANES];
}

size_t tt_first_illegal(const tt_environment *env, const int64_t actions[]) {
    size_t game = 0;
    while (game < env->game_count && is_legal(env, game, actions[game]))
        game++;
    return game;
}

/* Clear all that the last step wrote about the games that ended in it. */
static void clear_outcomes(const batch_block *batch) {
    const tt_environment *env = batch->env;
    size_t first = batch->first_game;
    size_t count = (size_t)batch->count;
    size_t players = (size_t)batch->players;
    memset(env->rewards + first * players, 0, count * players * sizeof(float));
    memset(env->terminated + first, 0, count);
    memset(env->truncated + first, 0, count);
    for (uint64_t lanes = lanes_where(batch->state->has_final_observation); lanes != 0;)
        memset(final_observation_of(batch, take_first(&lanes)), 0, (size_t)env->observation_size);
}

/* The greedy bot looks up the board of every lane in a table, so a spare lane needs one too. */
static void give_spare_lanes_a_board(const batch_block *batch) {
    for (int turtle = 0; turtle < TT_TURTLES; turtle++)
        for (int i = batch->count; i < TT_LANES; i++)
            batch->state->games.place[turtle][i] = START + GROUND;
}

void tt_step_environment(const tt_environment *env, const int64_t actions[], size_t first,
                         size_t stop) {
    void (*step)(const batch_block *, const int64_t[]) = tt_step_baseline;
#if TT_HAS_AVX
    if (tt_path_for(env->series) >= TT_AVX2)
        step = tt_step_avx2;
#endif
    batch_block batch = {
        .env = env,
        .players = env->series->players,
        .rules = lane_rules_of(&env->series->rules),
    };
    for (size_t b = first; b < stop; b++) {
        batch.state = &env->blocks[b];
        batch.first_game = b * TT_LANES;
        size_t games_left = env->game_count - batch.first_game;
        batch.count = games_left < TT_LANES ? (int)games_left : TT_LANES;
        give_spare_lanes_a_board(&batch);
        clear_outcomes(&batch);
        step(&batch, actions + batch.first_game);
    }
}
