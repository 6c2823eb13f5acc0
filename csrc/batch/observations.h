/* The observations, action masks and actions of a block. They are tested against RaceEncoding,
 * which makes the same numbers in Python.
 *
 * An observation is built as columns: each of its numbers is computed for all 64 games at once. */
#ifndef TORTUES_BATCH_OBSERVATIONS_H
#define TORTUES_BATCH_OBSERVATIONS_H

#include "batch/state.h"
#include "lanes/board.h"

enum {
    MAX_OBSERVATION = TT_TURTLES * (1 + TT_MAX_SQUARES + TT_TURTLES) + 2 * TT_CARDS +
    TT_MAX_PLAYERS * (2 + COLOURED_CARDS)
};

/* What the observer sees, with each turtle called by its number. Turtles are numbered by colour;
 * or, in a relative encoding, the observer's turtle first and the others by rank. */
typedef struct {
    bytes has_number[TT_TURTLES][TT_TURTLES]; /* [number][turtle]: a mask */
    block games;                              /* only its places are used */
    bytes rank[TT_TURTLES];
    bytes own_number;
    bytes held[TT_CARDS]; /* how many of each card the observer holds */
} numbered_view;

/* Copy the rows of each turtle, in the order of the turtles' numbers. */
INLINE void renumber(bytes has_number[TT_TURTLES][TT_TURTLES], bytes *restrict from,
                     int rows_per_turtle, bytes *restrict to) {
    for (int n = 0; n < TT_TURTLES; n++) {
        EACH_LANE (i) {
            for (int row = 0; row < rows_per_turtle; row++) {
                u8 value = 0;
                for (int turtle = 0; turtle < TT_TURTLES; turtle++)
                    value |= has_number[n][turtle][i] & from[turtle * rows_per_turtle + row][i];
                to[n * rows_per_turtle + row][i] = value;
            }
        }
    }
}

STAGE void renumber_coloured(numbered_view *restrict view, bytes *restrict counts,
                             bytes *restrict to) {
    renumber(view->has_number, counts, TT_VALUES, to);
}

INLINE void renumber_cards(numbered_view *view, bytes counts[TT_CARDS], bytes to[TT_CARDS]) {
    renumber_coloured(view, counts, to);
    for (int card = COLOURED_CARDS; card < TT_CARDS; card++)
        copy(to[card], counts[card]);
}

/* Write each turtle's number. In a relative encoding, the observer's turtle is 0. A turtle that
 * ranks ahead of it gets its rank plus one, and a turtle behind it keeps its rank. */
INLINE void number_turtles(const block *games, bool relative, bytes rank[TT_TURTLES],
                           bytes number[TT_TURTLES]) {
    bytes own_rank = {0};
    for (u8 turtle = 0; turtle < TT_TURTLES; turtle++)
        EACH_LANE (i)
            own_rank[i] |= mask(games->turtle[0][i] == turtle) & rank[turtle][i];
    for (u8 turtle = 0; turtle < TT_TURTLES; turtle++) {
        EACH_LANE (i) {
            u8 after_own = (u8)(rank[turtle][i] - less(rank[turtle][i], own_rank[i]));
            u8 by_rank = blend(mask(rank[turtle][i] == own_rank[i]), 0, after_own);
            number[turtle][i] = blend(mask(relative), by_rank, turtle);
        }
    }
}

INLINE void count_cards(bytes *hand, int size, bytes held[TT_CARDS]) {
    for (int card = 0; card < TT_CARDS; card++) {
        bytes count = {0};
        for (int slot = 0; slot < size; slot++)
            EACH_LANE (i)
                count[i] -= mask(hand[slot][i] == code_of(card));
        copy(held[card], count);
    }
}

STAGE void find_view(const batch_block *batch, numbered_view *restrict view) {
    block *games = &batch->state->games;
    lane_rules rules = batch->rules;
    bytes rank[TT_TURTLES];
    bytes number[TT_TURTLES];
    find_ranks(games, &rules, rank);
    number_turtles(games, batch->env->relative, rank, number);

    fill(view->own_number, 0);
    for (u8 turtle = 0; turtle < TT_TURTLES; turtle++) {
        EACH_LANE (i)
            view->own_number[i] |= mask(games->turtle[0][i] == turtle) & number[turtle][i];
        for (u8 n = 0; n < TT_TURTLES; n++)
            EACH_LANE (i)
                view->has_number[n][turtle][i] = mask(number[turtle][i] == n);
    }
    renumber(view->has_number, games->place, 1, view->games.place);
    renumber(view->has_number, rank, 1, view->rank);

    bytes held[TT_CARDS];
    count_cards(games->hand, rules.hand, held);
    renumber_cards(view, held, view->held);
}

/* Write `size` columns, with a 1 in the one that `value` gives. Returns the next column. */
STAGE bytes *one_hot(bytes *restrict column, int size, const u8 *restrict value) {
    for (u8 n = 0; n < size; n++)
        EACH_LANE (i)
            column[n][i] = value[i] == n;
    return column + size;
}

/* Write the fields of the observations, end to end. */
STAGE void encode(const batch_block *batch, numbered_view *view, bytes *column) {
    const tt_environment *env = batch->env;
    tt_episodes *state = batch->state;
    column = one_hot(column, TT_TURTLES, view->own_number);
    for (int n = 0; n < TT_TURTLES; n++) {
        bytes square;
        EACH_LANE (i)
            square[i] = (u8)(view->games.place[n][i] / SQUARE - TT_START);
        column = one_hot(column, batch->rules.squares, square);
    }
    for (int n = 0; n < TT_TURTLES; n++)
        column = one_hot(column, TT_TURTLES, view->rank[n]);
    for (int slot = 0; slot < env->card_slots; slot++)
        copy(*column++, view->held[env->card_in_slot[slot]]);
    bytes discards[TT_CARDS];
    renumber_cards(view, state->discards, discards);
    for (int slot = 0; slot < env->card_slots; slot++)
        copy(*column++, discards[env->card_in_slot[slot]]);
    column = one_hot(column, batch->players, state->observer);
    column = one_hot(column, batch->players, state->current);
    for (int first = 0; first < batch->players * COLOURED_CARDS; first += COLOURED_CARDS)
        renumber_coloured(view, state->played + first, column + first);
}

/* Fill in the block's `legal`, and the numbering that `decode_actions` will need. */
STAGE void find_legal_actions(const batch_block *batch, numbered_view *restrict view) {
    const tt_environment *env = batch->env;
    tt_episodes *state = batch->state;
    lane_rules rules = batch->rules;
    bytes last[TT_TURTLES];
    bytes can_play = {0};
    find_last(&view->games, &rules, last);
    for (int a = 0; a < env->action_count; a++) {
        tt_action action = env->action[a];
        if (action.chosen == TT_DISCARD)
            continue;
        bytes card;
        bytes allowed[TT_TURTLES];
        fill(card, code_of(action.card));
        find_allowed(&view->games, &rules, last, card, allowed);
        bytes can_move;
        if (action.chosen == TT_NO_CHOICE)
            allows_any(allowed, can_move);
        else
            copy(can_move, allowed[action.chosen]);
        EACH_LANE (i) {
            u8 is_legal = can_move[i] & less(0, view->held[action.card][i]);
            state->legal[a][i] = is_legal & 1;
            can_play[i] |= is_legal;
        }
    }
    for (int a = 0; a < env->action_count; a++) {
        tt_action action = env->action[a];
        if (action.chosen == TT_DISCARD) /* B6 */
            EACH_LANE (i)
                state->legal[a][i] = less(0, view->held[action.card][i]) & (u8)~can_play[i] & 1;
    }

    for (int n = 0; n < TT_TURTLES; n++) {
        fill(state->turtle_numbered[n], 0);
        for (u8 turtle = 0; turtle < TT_TURTLES; turtle++)
            EACH_LANE (i)
                state->turtle_numbered[n][i] |= view->has_number[n][turtle][i] & turtle;
    }
}

/* The turtle that has a number, in lane `i`. Any value above the turtles' is returned as it is. */
INLINE u8 real_turtle(const tt_episodes *state, int i, u8 number) {
    u8 turtle = number;
    for (u8 n = 0; n < TT_TURTLES; n++)
        turtle = blend(mask(number == n), state->turtle_numbered[n][i], turtle);
    return turtle;
}

/* Turn the two fields of legal actions into a slot of the observer's hand and a turtle to move. */
STAGE void decode_actions(const batch_block *batch, const u8 *restrict numbered_code,
                          const u8 *restrict chosen, u8 *restrict slot, u8 *restrict mover) {
    const tt_episodes *state = batch->state;
    const block *games = &state->games;
    lane_rules rules = batch->rules;
    bytes card;
    EACH_LANE (i) {
        u8 family = real_turtle(state, i, family_of(numbered_code[i]));
        card[i] = (u8)(family * FAMILY + value_of(numbered_code[i]));
    }
    fill(slot, 0);
    for (int s = 0; s < rules.hand - 1; s++) /* the hand is sorted: count the lower cards */
        EACH_LANE (i)
            slot[i] -= less(games->hand[s][i], card[i]);

    bytes last[TT_TURTLES];
    bytes allowed[TT_TURTLES];
    find_last(games, &rules, last);
    find_allowed(games, &rules, last, card, allowed);
    EACH_LANE (i) {
        u8 only_turtle = 0;
        for (u8 turtle = 0; turtle < TT_TURTLES; turtle++)
            only_turtle |= allowed[turtle][i] & turtle;
        u8 turtle = real_turtle(state, i, chosen[i]);
        turtle = blend(mask(chosen[i] == TT_NO_CHOICE), only_turtle, turtle);
        mover[i] = blend(mask(chosen[i] == TT_DISCARD), NOBODY, turtle);
    }
}

#endif
