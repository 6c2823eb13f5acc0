/* Stepping the batch environment. Throughout, `i` is the index of a game in the batch. */
#include "batch/environment.h"

#include "batch/observations.h"
#include "chance.h"
#include "search/expert.h"

#include <string.h>

/* The beliefs about each seat of a game, or NULL if no expert plays. */
static tt_belief *beliefs_of(const tt_environment *env, size_t i) {
    return env->beliefs ? &env->beliefs[i * TT_MAX_PLAYERS] : NULL;
}

static void play_choice(const tt_environment *env, size_t i, tt_choice choice) {
    tt_episode *episode = &env->episodes[i];
    tt_game *game = &episode->game;
    tt_belief *beliefs = beliefs_of(env, i);
    if (beliefs)
        tt_update_belief(&beliefs[game->current], env->series->odds, &game->rules, &game->board,
                         choice);
    if (choice.turtle != TT_NO_TURTLE) {
        int move = TT_VALUES * choice.turtle + choice.card % TT_VALUES;
        uint8_t *played = episode->played[game->current];
        if (played[move] < INT8_MAX) /* the most that an observation can hold */
            played[move]++;
    }
    tt_take_turn(game, choice);
    episode->turns++;
}

/* Let the opponents move until it is the learner's turn. Returns false if the game ends first. */
static bool play_opponents(const tt_environment *env, size_t i) {
    const tt_series *series = env->series;
    const tt_episode *episode = &env->episodes[i];
    const tt_game *game = &episode->game;
    while (episode->turns < series->max_turns && !tt_finished(&game->rules, &game->board)) {
        if (!env->has_opponents || game->current == episode->learner)
            return true;
        int seats_after_learner =
            (game->current + game->players - episode->learner) % game->players;
        int bot = series->bot[seats_after_learner];
        uint32_t word = tt_bot_word(tt_bot_key(env->seeds[i]), episode->turns);
        play_choice(env, i, tt_bot_choice(series, bot, game, beliefs_of(env, i), word));
    }
    return false;
}

/* Deal the next episode. One that ends before the learner's first turn is skipped. */
static void start_episode(const tt_environment *env, size_t i) {
    const tt_series *series = env->series;
    tt_episode *episode = &env->episodes[i];
    tt_belief *beliefs = beliefs_of(env, i);
    do {
        episode->learner = (uint8_t)((episode->base_seed + episode->deals) % series->players);
        env->seeds[i] = tt_seed_of(episode->base_seed, episode->deals);
        episode->deals++;
        tt_deal(&episode->game, &series->rules, series->players, env->seeds[i]);
        episode->turns = 0;
        memset(episode->played, 0, sizeof episode->played);
        if (beliefs)
            for (int seat = 0; seat < series->players; seat++)
                tt_init_belief(&beliefs[seat], &series->rules);
    } while (!play_opponents(env, i));
}

/* A lone winner gets 1, which the others pay in equal parts. The row starts with `first_seat`. */
static void write_rewards(const tt_environment *env, size_t i, int first_seat, unsigned winners) {
    int players = env->series->players;
    float *rewards = env->rewards + i * (size_t)players;
    for (int n = 0; n < players; n++) {
        int share = tt_share(winners, (first_seat + n) % players);
        rewards[n] =
            (float)(players * share - TT_WHOLE_WIN) / (float)(TT_WHOLE_WIN * (players - 1));
    }
}

/* Report how an episode ended, and start the next. `actor` is the seat that took the action. */
static void end_episode(const tt_environment *env, size_t i, int actor, unsigned winners) {
    tt_write_final_observation(env, i, actor);
    env->episodes[i].has_final_observation = true;
    env->terminated[i] = winners != 0;
    env->truncated[i] = winners == 0;
    if (winners != 0)
        write_rewards(env, i, env->has_opponents ? actor : 0, winners);
    start_episode(env, i);
}

static void step_game(const tt_environment *env, size_t i, int64_t action) {
    tt_episode *episode = &env->episodes[i];
    int actor = episode->game.current;
    if (episode->has_final_observation) {
        memset(env->final_observations + i * env->observation_size, 0, env->observation_size);
        episode->has_final_observation = false;
    }
    if (action >= 0) {
        play_choice(env, i, tt_unpack_choice(episode->choice[action]));
        if (!play_opponents(env, i))
            end_episode(env, i, actor, tt_winners(&episode->game));
    } else if (action == env->resign) {
        unsigned all_seats = (1u << env->series->players) - 1;
        end_episode(env, i, actor, all_seats & ~(1u << actor));
    } else if (action == env->redeal) {
        start_episode(env, i);
    }
    tt_write_observation(env, i);
}

void tt_step_environment(const tt_environment *env, const int64_t actions[], size_t first,
                         size_t stop) {
    size_t players = env->series->players;
    size_t count = stop - first;
    memset(env->rewards + first * players, 0, count * players * sizeof(float));
    memset(env->terminated + first, 0, count);
    memset(env->truncated + first, 0, count);
    for (size_t i = first; i < stop; i++)
        step_game(env, i, actions[i]);
}

void tt_seed_episodes(const tt_environment *env, size_t i, uint64_t seed) {
    env->episodes[i].base_seed = seed;
    env->episodes[i].deals = 0;
}

static bool is_legal(const tt_episode *episode, int64_t action) {
    return action >= 0 && action < TT_MOVES && (episode->legal_actions >> action & 1);
}

size_t tt_first_illegal(const tt_environment *env, const int64_t actions[]) {
    size_t i = 0;
    while (i < env->game_count && is_legal(&env->episodes[i], actions[i]))
        i++;
    return i;
}
