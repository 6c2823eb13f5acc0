/* Playing a pool of games on the widest path there is. Every path plays the same games. */
#include "lanes/pool.h"

#include "bots/bots.h"
#include "chance.h"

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

static void in_lanes(const tt_job *job) {
#if TT_HAS_AVX
    int best = tt_best_path(), path = job->plan->path < best ? job->plan->path : best;
    if (path == TT_AVX512)
        tt_lanes_avx512(job);
    else if (path == TT_AVX2)
        tt_lanes_avx2(job);
    else
#endif
        tt_lanes_baseline(job);
}

void tt_note_start(tt_starts *starts, int n, const tt_game *game) {
    for (int seat = 0; seat < game->players; seat++) {
        starts->turtle[seat][n] = game->turtle[seat];
        starts->height[seat][n] = game->board.height[game->turtle[seat]];
    }
}

static void by_itself(const tt_job *job, int opening, int n) {
    tt_world world =
        job->worlds ? job->worlds[n] : tt_world_of(job->plan, job->first + (uint64_t)n);
    tt_game *game = &world.game;
    if (job->starts)
        tt_note_start(job->starts, n, game);
    uint32_t turn = 0;
    for (; turn < job->plan->max_turns && !tt_finished(&game->rules, &game->board); turn++) {
        if (job->openings && turn == 0)
            tt_take_turn(game, job->opening[opening]);
        else if (world.greedy >> game->current & 1)
            tt_take_turn(game, tt_greedy_choice(game, job->plan->odds));
        else
            tt_take_turn(game, tt_random_choice(game, tt_bot_word(world.key, turn)));
    }
    job->results[opening].winners[n] = (uint8_t)tt_winners(game);
    job->results[opening].length[n] = turn;
}

void tt_play_pool(tt_job job) {
    const tt_plan *plan = job.plan;
    bool has_lanes = plan->path != TT_ONE_BY_ONE, to_the_end = plan->max_turns <= plan->lane_turns;
    job.lane_turns = to_the_end ? plan->max_turns : plan->lane_turns;
    if (has_lanes)
        in_lanes(&job);
    for (int opening = 0; opening == 0 || opening < job.openings; opening++) {
        const uint8_t *winners = job.results[opening].winners;
        uint8_t any_left = !has_lanes;
        for (int n = 0; has_lanes && n < job.count; n++)
            any_left |= (winners[n] >= TT_PLAY_AGAIN) | (winners[n] == 0);
        for (int n = 0; any_left && n < job.count; n++)
            if (!has_lanes || winners[n] >= TT_PLAY_AGAIN || (winners[n] == 0 && !to_the_end))
                by_itself(&job, opening, n);
    }
}
