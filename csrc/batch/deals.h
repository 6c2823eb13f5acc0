/* Starting the next episodes of a block.
 *
 * Only a few games end in each step, but the lanes deal 64 at the cost of one. So each lane's next
 * episode is dealt in advance, and all are dealt again only when a lane needs a second one. */
#ifndef TORTUES_BATCH_DEALS_H
#define TORTUES_BATCH_DEALS_H

#include "batch/turns.h"
#include "lanes/packing.h"

STAGE void deal_in_advance(const batch_block *batch) {
    tt_episodes *state = batch->state;
    block *next = &state->next_games;
    lane_rules rules = batch->rules;
    int players = batch->players;
    EACH_LANE (i) {
        state->next_seed[i] = tt_seed_of(state->base_seed[i], state->deals[i]);
        seed_lane(next, i, state->next_seed[i]);
    }
    deal(next, &rules, players, TT_CARDS);
    fill(state->has_next_game, mask(true));

    fill(state->next_observer, 0);
    if (!batch->env->has_opponents)
        return;
    EACH_LANE (i) /* the learner takes each seat in turn */
        state->next_observer[i] = (u8)((state->base_seed[i] + state->deals[i]) % (uint64_t)players);
    for (u8 seat = 0; seat < players - 1; seat++) {
        bytes sits_later;
        EACH_LANE (i)
            sits_later[i] = less(seat, state->next_observer[i]);
        rotate_seats(next, rules.hand, players, sits_later);
    }
}

/* Put the next episode in a lane. The opponents who move before the learner have yet to play. */
STAGE void start_episode(const batch_block *batch, size_t i) {
    tt_episodes *state = batch->state;
    int players = batch->players;
    int cards_held = players * batch->rules.hand;
    if (!state->has_next_game[i])
        deal_in_advance(batch);
    move_game(&state->next_games, i, &state->games, i, cards_held);
    state->has_next_game[i] = mask(false);
    state->deals[i]++;
    batch->env->seeds[batch->first_game + i] = state->next_seed[i];

    u8 observer = state->next_observer[i];
    state->observer[i] = observer;
    state->current[i] = (u8)(observer == 0 ? 0 : players - observer);
    state->turns[i] = 0;
    state->pile_size[i] = (u8)(batch->rules.deck_size - cards_held);
    for (int card = 0; card < TT_CARDS; card++)
        state->discards[card][i] = 0;
    for (int move = 0; move < players * COLOURED_CARDS; move++)
        state->played[move][i] = 0;
    if (batch->env->beliefs)
        tt_init_beliefs_in_lane(batch, i);
}

#endif
