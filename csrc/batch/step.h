/* One step of a block of games. baseline.c and avx2.c each compile it for one instruction set. */
#ifndef TORTUES_BATCH_STEP_H
#define TORTUES_BATCH_STEP_H

#include "batch/deals.h"
#include "batch/observations.h"
#include "batch/targets.h"
#include "batch/transpose.h"
#include "batch/turns.h"

/* What the caller asks of each game. The first three are masks. */
typedef struct {
    bytes moves, resigns, redeals;
    bytes card, chosen; /* the action, if it moves; `card` is a code */
} commands;

INLINE void read_commands(const batch_block *batch, const int64_t actions[],
                          commands *restrict asked) {
    const tt_environment *env = batch->env;
    *asked = (commands){0};
    for (int i = 0; i < batch->count; i++) {
        if (actions[i] >= 0) {
            tt_action action = env->action[actions[i]];
            asked->moves[i] = mask(true);
            asked->card[i] = action.card;
            asked->chosen[i] = action.chosen;
        } else {
            asked->resigns[i] = mask(actions[i] == env->resign);
            asked->redeals[i] = mask(actions[i] == env->redeal);
        }
    }
    EACH_LANE (i)
        asked->card[i] = code_of(asked->card[i]);
}

/* The mask of the games that are neither finished nor truncated. */
INLINE void find_ongoing(const batch_block *batch, u8 *restrict ongoing) {
    const tt_episodes *state = batch->state;
    uint32_t max_turns = batch->env->series->max_turns;
    EACH_LANE (i)
        ongoing[i] = state->games.running[i] & mask(state->turns[i] < max_turns);
}

/* Let the opponents move until it is the learner's turn. `has_ended` becomes the mask of the games
 * that have ended by then. */
STAGE void play_opponents(const batch_block *batch, u8 *restrict has_ended) {
    bytes ongoing;
    find_ongoing(batch, ongoing);
    int opponents = batch->env->has_opponents ? batch->players - 1 : 0;
    for (u8 seat = 1; seat <= opponents; seat++) {
        bytes active;
        EACH_LANE (i)
            active[i] = ongoing[i] & mask(batch->state->current[i] == seat);
        if (!any_lane(active))
            continue;
        bytes slot;
        bytes mover;
        choose_for_opponent(batch, seat, active, slot, mover);
        play_turn(batch, seat, active, slot, mover);
        find_ongoing(batch, ongoing);
    }
    EACH_LANE (i)
        has_ended[i] = (u8)~ongoing[i];
}

/* Write the outcome and the final observation of each game that has ended or resigns. */
STAGE void end_episodes(const batch_block *batch, const bytes has_ended, const bytes resigns) {
    const tt_environment *env = batch->env;
    block *games = &batch->state->games;
    _Alignas(TT_LANES) numbered_view view;
    _Alignas(TT_LANES) bytes columns[MAX_OBSERVATION];
    find_view(batch, &view);
    encode(batch, &view, columns);
    fill(games->winners, 0);
    find_winners(games, &batch->rules, batch->players);

    unsigned other_seats = (1u << batch->players) - 2; /* the set of all seats but seat 0 */
    for (uint64_t lanes = lanes_where(has_ended); lanes != 0;) {
        size_t i = take_first(&lanes);
        write_one_row(columns, env->observation_size, i, final_observation_of(batch, i));
        tt_write_outcome(batch, i, resigns[i] ? other_seats : games->winners[i]);
    }
}

/* Deal these games again. An episode that ends before the learner's first turn is skipped. */
INLINE void start_episodes(const batch_block *batch, bytes needs_deal) {
    while (any_lane(needs_deal)) {
        for (uint64_t lanes = lanes_where(needs_deal); lanes != 0;)
            start_episode(batch, take_first(&lanes));
        bytes has_ended;
        play_opponents(batch, has_ended);
        EACH_LANE (i)
            needs_deal[i] &= has_ended[i];
    }
}

STAGE void write_observations(const batch_block *batch) {
    const tt_environment *env = batch->env;
    size_t first = batch->first_game;
    _Alignas(TT_LANES) numbered_view view;
    _Alignas(TT_LANES) bytes columns[MAX_OBSERVATION];
    find_view(batch, &view);
    encode(batch, &view, columns);
    write_rows(columns, env->observation_size, batch->count,
               env->observations + first * (size_t)env->observation_size);
    find_legal_actions(batch, &view);
    write_rows(batch->state->legal, env->action_count, batch->count,
               env->masks + first * (size_t)env->action_count);
    memcpy(env->current + first, batch->state->observer, (size_t)batch->count);
}

/* `actions` has an item for each game of the block. */
STAGE void step_block(const batch_block *batch, const int64_t actions[]) {
    commands asked;
    read_commands(batch, actions, &asked);
    bytes has_ended = {0};
    if (any_lane(asked.moves)) {
        bytes slot;
        bytes mover;
        decode_actions(batch, asked.card, asked.chosen, slot, mover);
        play_turn(batch, 0, asked.moves, slot, mover);
        play_opponents(batch, has_ended);
    }

    bytes needs_deal;
    EACH_LANE (i) {
        has_ended[i] = (has_ended[i] & asked.moves[i]) | asked.resigns[i];
        needs_deal[i] = has_ended[i] | asked.redeals[i];
    }
    copy(batch->state->has_final_observation, has_ended);
    if (any_lane(has_ended))
        end_episodes(batch, has_ended, asked.resigns);
    if (!batch->env->has_opponents)
        pass_to_next_seat(batch, asked.moves);
    start_episodes(batch, needs_deal);
    write_observations(batch);
}

#endif
