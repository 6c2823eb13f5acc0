/* Many games between built-in bots. */
#include "batch/simulate.h"

#include "chance.h"
#include "lanes/pool.h"
#include "search/expert.h"

#include <string.h>

/* A game with an expert in it, which needs to have seen every move. */
static void play_watched(const tt_job *job, int n) {
    const tt_plan *plan = job->plan;
    tt_world world = tt_world_of(plan, job->first + (uint64_t)n);
    tt_game *game = &world.game;
    if (job->starts)
        tt_note_start(job->starts, n, game);
    tt_belief beliefs[TT_MAX_PLAYERS];
    for (int seat = 0; seat < plan->players; seat++)
        tt_start_belief(&beliefs[seat], &plan->rules);

    uint32_t turn = 0;
    for (; turn < plan->max_turns && !tt_finished(&game->rules, &game->board); turn++) {
        tt_choice choice = tt_bot_choice(plan, plan->bot[game->current], game, beliefs,
                                         tt_bot_word(world.key, turn));
        tt_observe(&beliefs[game->current], plan->odds, &game->rules, &game->board, choice);
        tt_take_turn(game, choice);
    }
    job->results->winners[n] = (uint8_t)tt_winners(game);
    job->results->length[n] = turn;
}

static void fill_rows(const tt_table *table, uint64_t row, const tt_job *job) {
    const uint8_t *winners = job->results->winners;
    size_t count = (size_t)job->count;
    for (size_t n = 0; n < count; n++) {
        table->seed[row + n] = tt_seed_of(job->plan->seed, job->first + n);
        table->finished[row + n] = winners[n] != 0;
    }
    memcpy(table->turns + row, job->results->length, count * sizeof *table->turns);
    for (int seat = 0; seat < job->plan->players; seat++) {
        float share[1 << TT_MAX_PLAYERS];
        for (unsigned set = 0; set < 1 << TT_MAX_PLAYERS; set++)
            share[set] = (float)((double)tt_share(set, seat) / (double)TT_WHOLE_WIN);
        for (size_t n = 0; n < count; n++)
            table->win[seat][row + n] = share[winners[n]];
        memcpy(table->turtle[seat] + row, job->starts->turtle[seat], count);
        memcpy(table->height[seat] + row, job->starts->height[seat], count);
    }
}

void tt_play_batch(const tt_plan *plan, uint64_t first, uint32_t count, tt_tally *tally) {
    uint64_t won_by[1 << TT_MAX_PLAYERS] = {0}; /* games, by their set of winners */
    tt_world worlds[TT_POOL];
    tt_results results;
    tt_starts starts;
    tt_job job = {.plan = plan, .results = &results, .starts = tally->table ? &starts : NULL};
    for (uint32_t done = 0; done < count; done += (uint32_t)job.count) {
        job.first = first + done;
        job.count = count - done < TT_POOL ? (int)(count - done) : TT_POOL;
        if (tt_seats_of(plan, TT_EXPERT)) {
            for (int n = 0; n < job.count; n++)
                play_watched(&job, n);
        } else {
            job.worlds = plan->view || plan->positions ? worlds : NULL;
            for (int n = 0; job.worlds && n < job.count; n++)
                worlds[n] = tt_world_of(plan, job.first + (uint64_t)n);
            tt_play_pool(job);
        }
        for (int n = 0; n < job.count; n++) {
            won_by[results.winners[n]]++;
            tally->lengths[results.length[n]]++;
        }
        if (tally->table)
            fill_rows(tally->table, job.first, &job);
    }
    tally->unfinished += won_by[0];
    for (unsigned winners = 1; winners < 1 << TT_MAX_PLAYERS; winners++)
        for (int seat = 0; seat < plan->players; seat++)
            tally->wins[seat] += won_by[winners] * (uint64_t)tt_share(winners, seat);
}
