/* One turn in some of the games of a block. The rules are those of lanes/: this file only keeps
 * the other games as they are, and counts what an observation shows. */
#ifndef TORTUES_BATCH_TURNS_H
#define TORTUES_BATCH_TURNS_H

#include "batch/one_game.h"
#include "lanes/cards.h"
#include "lanes/greedy.h"
#include "lanes/random.h"

enum { MAX_COUNT = INT8_MAX }; /* the most that an observation can hold */

/* Add one to the count of the move that each game makes, up to MAX_COUNT. */
INLINE void count_move(bytes played[COLOURED_CARDS], const bytes card, const bytes mover) {
    bytes move; /* as a card's code. A discard has no such code, so it is not counted. */
    EACH_LANE (i)
        move[i] = (u8)(mover[i] * FAMILY + value_of(card[i]));
    for (int kind = 0; kind < COLOURED_CARDS; kind++)
        EACH_LANE (i)
            played[kind][i] =
                smaller((u8)(played[kind][i] + (move[i] == code_of(kind))), MAX_COUNT);
}

/* R7, in the active games whose pile is empty. */
INLINE void reshuffle_if_empty(tt_episodes *state, const lane_rules *rules, int players,
                               const bytes active, const bytes played) {
    bytes is_empty;
    EACH_LANE (i)
        is_empty[i] = active[i] & mask(state->pile_size[i] == 0);
    if (!any_lane(is_empty))
        return;
    block reshuffled = state->games;
    reshuffle(&reshuffled, rules, players, played);
    for (int card = 0; card < TT_CARDS - 1; card++)
        copy_where(is_empty, state->games.pile[card], reshuffled.pile[card]);
    for (int card = 0; card < TT_CARDS; card++)
        EACH_LANE (i)
            state->discards[card][i] &= (u8)~is_empty[i];
    u8 new_size = (u8)(rules->deck_size - players * rules->hand + 1);
    EACH_LANE (i)
        state->pile_size[i] = blend(is_empty[i], new_size, state->pile_size[i]);
}

/* In the active games, replace `card` with one that is drawn from the pile. */
INLINE void draw_where(tt_episodes *state, const bytes active, bytes card) {
    block *games = &state->games;
    bytes position;
    EACH_LANE (i) {
        uint32_t next[4] = {games->rng[0][i], games->rng[1][i], games->rng[2][i], games->rng[3][i]};
        uint32_t word = tt_xoshiro(&next[0], &next[1], &next[2], &next[3]);
        /* The generator of a game that is not active must stay as it is. */
        uint32_t wide_mask = (uint32_t)(int8_t)active[i];
        for (int n = 0; n < 4; n++)
            games->rng[n][i] = (next[n] & wide_mask) | (games->rng[n][i] & ~wide_mask);
        position[i] = tt_below(word, state->pile_size[i]);
    }
    EACH_LANE (i) {
        position[i] = blend(active[i], position[i], TT_MAX_DECK); /* past the end takes nothing */
        state->pile_size[i] += active[i];                         /* a true mask is -1 */
    }
    bytes drawn;
    take_from_pile(games, CARDS, TT_CARDS, position, drawn);
    copy_where(active, card, drawn);
}

/* In the active games, `seat` plays the card in `slot` of its hand to move the turtle `mover`. */
STAGE void play_turn(const batch_block *batch, int seat, const u8 *restrict active,
                     const u8 *restrict slot, u8 *restrict mover) {
    if (batch->env->beliefs) {
        for (uint64_t lanes = lanes_where(active); lanes != 0;) {
            size_t i = take_first(&lanes);
            tt_update_belief_in_lane(batch, i, slot[i], mover[i]);
        }
    }

    tt_episodes *state = batch->state;
    lane_rules rules = batch->rules;
    bytes *hand = state->games.hand + seat * rules.hand;
    bytes card;
    card_in(hand, rules.hand, slot, card);
    EACH_LANE (i)
        mover[i] = blend(active[i], mover[i], NOBODY);
    move_turtles(&state->games, &rules, card, mover);
    count_move(state->played + seat * COLOURED_CARDS, card, mover);
    for (int kind = 0; kind < TT_CARDS; kind++)
        EACH_LANE (i)
            state->discards[kind][i] -= (u8)(active[i] & mask(card[i] == code_of(kind)));

    reshuffle_if_empty(state, &rules, batch->players, active, card);
    draw_where(state, active, card);
    exchange(hand, rules.hand, slot, card); /* the other games take their own card back */

    u8 next_seat = (u8)((seat + 1) % batch->players);
    EACH_LANE (i) {
        state->current[i] = blend(active[i], next_seat, state->current[i]);
        state->turns[i] += active[i] & 1u;
    }
}

/* In the active games, let the opponent at `seat` choose a slot and a turtle. */
STAGE void choose_for_opponent(const batch_block *batch, int seat, const u8 *restrict active,
                               u8 *restrict slot, u8 *restrict mover) {
    const tt_series *series = batch->env->series;
    block *games = &batch->state->games;
    lane_rules rules = batch->rules;
    bytes needs_plain_c;
    if (series->bot[seat] == TT_RANDOM) {
        words word;
        EACH_LANE (i)
            word[i] = tt_bot_word(games->bot_key[i], batch->state->turns[i]);
        choose_random(games, &rules, games->hand + seat * rules.hand, word, slot, mover);
        fill(needs_plain_c, mask(false));
    } else if (series->bot[seat] == TT_GREEDY) {
        fill(games->needs_replay, 0);
        choose_greedy(games, &rules, TT_CARDS, series->odds, seat, slot, mover);
        EACH_LANE (i)
            needs_plain_c[i] = active[i] & mask(games->needs_replay[i] != 0);
    } else {
        fill(slot, 0);
        fill(mover, NOBODY);
        copy(needs_plain_c, active);
    }
    for (uint64_t lanes = lanes_where(needs_plain_c); lanes != 0;) {
        size_t i = take_first(&lanes);
        tt_choose_in_lane(batch, i, &slot[i], &mover[i]);
    }
}

/* Move the rows of the first seat to the end. Each seat has `per_seat` rows. */
STAGE void rotate_rows(bytes *rows, int per_seat, int players, const u8 *restrict active) {
    for (int row = 0; row < per_seat; row++) {
        bytes first;
        copy(first, rows[row]);
        int last = row + (players - 1) * per_seat;
        for (int to = row; to < last; to += per_seat)
            copy_where(active, rows[to], rows[to + per_seat]);
        copy_where(active, rows[last], first);
    }
}

INLINE void rotate_seats(block *games, int hand, int players, const bytes active) {
    rotate_rows(games->turtle, 1, players, active);
    rotate_rows(games->hand, hand, players, active);
}

/* In the active games, make seat 1 the observer. */
INLINE void pass_to_next_seat(const batch_block *batch, const bytes active) {
    tt_episodes *state = batch->state;
    u8 players = (u8)batch->players;
    rotate_seats(&state->games, batch->rules.hand, players, active);
    rotate_rows(state->played, COLOURED_CARDS, players, active);
    EACH_LANE (i) {
        u8 observer = (u8)(state->observer[i] - active[i]); /* a true mask is -1 */
        state->observer[i] = blend(mask(observer == players), 0, observer);
        state->current[i] = 0;
    }
}

#endif
