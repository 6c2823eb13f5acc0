/* Many games between built-in bots. */
#include "internal.h"

#include <string.h>

typedef struct {
    uint64_t won_by[1 << TT_MAX_PLAYERS]; /* games, by their set of winners */
    uint64_t *lengths;
} outcomes;

static void record(outcomes *results, unsigned winners, uint32_t length) {
    results->won_by[winners]++;
    results->lengths[length]++;
}

static int seats_of(const tt_batch *batch, int bot) {
    int seats = 0;
    for (int seat = 0; seat < batch->players; seat++)
        seats += batch->bot[seat] == bot;
    return seats;
}

static tt_view view_of(const tt_game *game) {
    tt_view view = {.board = game->board, .rules = game->rules, .players = game->players};
    view.seat = game->current;
    view.turtle = game->turtle[game->current];
    memcpy(view.hand, game->hand[game->current], TT_MAX_HAND);
    memcpy(view.discards, game->discards, TT_CARDS);
    return view;
}

static tt_choice choose(const tt_batch *batch, const tt_game *game, const tt_belief *beliefs,
                        uint32_t word) {
    if (batch->bot[game->current] == TT_RANDOM)
        return tt_random_choice(game, word);
    if (batch->bot[game->current] == TT_GREEDY)
        return tt_greedy_choice(game, batch->odds);
    tt_view view = view_of(game);
    return tt_expert_choice(&view, beliefs, batch->odds, word);
}

static void play_one(const tt_batch *batch, uint64_t number, outcomes *results) {
    uint64_t seed = tt_seed_of(batch->seed, number);
    uint32_t key = tt_bot_key(seed), turn = 0;
    tt_game game;
    tt_deal(&game, &batch->rules, batch->players, seed);

    bool watched = seats_of(batch, TT_EXPERT) > 0;
    tt_belief beliefs[TT_MAX_PLAYERS];
    for (int seat = 0; watched && seat < batch->players; seat++)
        tt_start_belief(&beliefs[seat], &batch->rules);

    for (; turn < batch->max_turns && !tt_finished(&game.rules, &game.board); turn++) {
        tt_choice choice = choose(batch, &game, beliefs, tt_bot_word(key, turn));
        if (watched)
            tt_observe(&beliefs[game.current], batch->odds, &game.rules, &game.board, choice);
        tt_take_turn(&game, choice);
    }
    record(results, tt_winners(&game), turn);
}

static void play_all(const tt_batch *batch, uint64_t first, uint32_t count, outcomes *results) {
    if (batch->path != TT_ONE_BY_ONE && seats_of(batch, TT_RANDOM) == batch->players) {
        uint8_t turns = batch->lane_turns;
        if (batch->max_turns < turns)
            turns = (uint8_t)batch->max_turns;
        for (; count >= TT_LANES; first += TT_LANES, count -= TT_LANES) {
            uint8_t winners[TT_LANES], lengths[TT_LANES];
            tt_play_lanes(batch, first, turns, winners, lengths);
            for (unsigned lane = 0; lane < TT_LANES; lane++) {
                if (winners[lane] || turns == batch->max_turns)
                    record(results, winners[lane], lengths[lane]);
                else
                    play_one(batch, first + lane, results);
            }
        }
    }
    for (; count > 0; first++, count--)
        play_one(batch, first, results);
}

void tt_play_batch(const tt_batch *batch, uint64_t first, uint32_t count, tt_tally *tally) {
    outcomes results = {.lengths = tally->lengths};
    play_all(batch, first, count, &results);
    tally->unfinished += results.won_by[0];
    for (unsigned winners = 1; winners < 1 << TT_MAX_PLAYERS; winners++)
        for (int seat = 0; seat < batch->players; seat++)
            tally->wins[seat] += results.won_by[winners] * (uint64_t)tt_share(winners, seat);
}
