/* Games and boards for a caller that may be wrong. Moves are numbers here: see binding.h. */
#include "binding/binding.h"

#include <assert.h>
#include <string.h>

enum { FIRST_SPECIAL = TT_VALUES * TT_LAST }; /* the first card that has no colour */

_Static_assert(TT_FIRST_CHOICE == TT_VALUES * TT_ANY, "only an any card always leaves a choice");
_Static_assert(TT_FIRST_DISCARD == TT_FIRST_CHOICE + TT_TURTLES * (TT_CARDS - FIRST_SPECIAL),
               "each card with no colour has a number for each turtle");
_Static_assert(TT_MOVES == TT_FIRST_DISCARD + TT_ANY + 1 && TT_MOVES < 64,
               "a set of moves is a positive int64_t");

static int number_of(const tt_rules *rules, tt_choice choice) {
    if (choice.turtle == TT_NO_TURTLE)
        return TT_FIRST_DISCARD + tt_family(choice.card);
    if (tt_player_chooses(rules, choice.card))
        return TT_FIRST_CHOICE + TT_TURTLES * (choice.card - FIRST_SPECIAL) + choice.turtle;
    return choice.card;
}

static int card_of(int move) {
    if (move >= TT_FIRST_DISCARD)
        return TT_VALUES * (move - TT_FIRST_DISCARD) + TT_BACK;
    if (move >= TT_FIRST_CHOICE)
        return FIRST_SPECIAL + (move - TT_FIRST_CHOICE) / TT_TURTLES;
    return move;
}

/* The choice that has this number, with TT_ILLEGAL for its turtle if the hand has none. */
static tt_choice find(const tt_rules *rules, const tt_board *board, const uint8_t hand[],
                      int move) {
    int card = card_of(move), turtles[TT_TURTLES];
    tt_choice illegal = {0, TT_ILLEGAL}, choices[TT_MAX_CHOICES];
    if (move < 0 || move >= TT_MOVES || tt_finished(rules, board) ||
        !memchr(hand, card, rules->hand))
        return illegal;
    if (move >= TT_FIRST_DISCARD) {
        tt_list_choices(rules, board, hand, choices);
        return choices[0].turtle == TT_NO_TURTLE ? (tt_choice){card, TT_NO_TURTLE} : illegal;
    }
    for (int i = tt_allowed(rules, board, card, turtles) - 1; i >= 0; i--)
        if (number_of(rules, (tt_choice){card, turtles[i]}) == move)
            return (tt_choice){card, turtles[i]};
    return illegal;
}

static bool can_deal(const tt_rules *rules, int players) {
    return players >= TT_MIN_PLAYERS && players <= TT_MAX_PLAYERS &&
           rules->squares >= TT_MIN_SQUARES && rules->squares <= TT_MAX_SQUARES &&
           rules->hand >= 1 && rules->hand <= TT_MAX_HAND &&
           (rules->start == TT_START_STACK || rules->last == TT_LAST_CHOICE) &&
           tt_deck_size(rules) > players * rules->hand && tt_deck_size(rules) <= TT_MAX_DECK;
}

int64_t tt_start(tt_game *game, const tt_rules *rules, int players, uint64_t seed) {
    if (!can_deal(rules, players))
        return TT_ILLEGAL;
    tt_deal(game, rules, players, seed);
    return tt_legal_moves(game);
}

int64_t tt_legal_moves(const tt_game *game) {
    if (tt_finished(&game->rules, &game->board))
        return 0;
    tt_choice choices[TT_MAX_CHOICES];
    int count = tt_list_choices(&game->rules, &game->board, game->hand[game->current], choices);
    int64_t moves = 0;
    for (int i = 0; i < count; i++)
        moves |= INT64_C(1) << number_of(&game->rules, choices[i]);
    return moves;
}

#ifndef NDEBUG
/* R5, B1: each card is in the pile, the discards or a hand. */
static bool no_card_lost(const tt_game *game) {
    for (int card = 0; card < TT_CARDS; card++) {
        int count = game->pile[card] + game->discards[card];
        for (int seat = 0; seat < game->players; seat++)
            for (int place = 0; place < game->rules.hand; place++)
                count += game->hand[seat][place] == card;
        if (count != game->rules.deck[card])
            return false;
    }
    return true;
}
#endif

int64_t tt_play(tt_game *game, int move) {
    tt_choice choice = find(&game->rules, &game->board, game->hand[game->current], move);
    if (choice.turtle == TT_ILLEGAL)
        return TT_ILLEGAL;
    tt_take_turn(game, choice);
    assert(no_card_lost(game));
    return tt_legal_moves(game);
}

int tt_apply(const tt_rules *rules, tt_board *board, int move) {
    if (move < 0 || move >= TT_MOVES || !rules->deck[card_of(move)])
        return TT_ILLEGAL;
    uint8_t hand[TT_MAX_HAND];
    for (int place = 0; place < TT_MAX_HAND; place++)
        hand[place] = (uint8_t)card_of(move);
    tt_choice choice = find(rules, board, hand, move);
    if (choice.turtle >= 0)
        tt_move_turtle(rules, board, choice.turtle, tt_steps(choice.card));
    return choice.turtle;
}

static tt_packed pack(const tt_rules *rules, const tt_board *board) {
    tt_packed occupied = 1 << rules->squares, places = 0;
    for (int turtle = 0; turtle < TT_TURTLES; turtle++) {
        int behind = 0;
        for (int other = 0; other < TT_TURTLES; other++)
            behind += board->square[other] < board->square[turtle];
        occupied |= 1 << (board->square[turtle] - TT_START);
        places |= (tt_packed)(behind << 3 | board->height[turtle]) << 6 * turtle;
    }
    return places << 16 | occupied;
}

tt_packed tt_packed_board(const tt_game *game) { return pack(&game->rules, &game->board); }

tt_board tt_unpack(tt_packed packed) {
    int behind[TT_TURTLES];
    unsigned stacks = 0; /* the set of the values of `behind`: one for each stack */
    tt_board board;
    for (int turtle = 0; turtle < TT_TURTLES; turtle++) {
        board.height[turtle] = packed >> (16 + 6 * turtle) & 7;
        behind[turtle] = packed >> (19 + 6 * turtle) & 7;
        stacks |= 1u << behind[turtle];
    }
    /* The stacks stand on the occupied squares, in the same order. No branch depends on the board,
     * since one that is guessed wrong costs as much as a move. */
    uint8_t occupied[TT_MAX_SQUARES + 1] = {0}, square_of[TT_TURTLES];
    for (int square = 0, count = 0; square < TT_MAX_SQUARES; square++) {
        occupied[count] = (uint8_t)(TT_START + square);
        count += (int)(packed >> square & 1);
    }
    for (int value = 0, count = 0; value < TT_TURTLES; value++) {
        square_of[value] = occupied[count];
        count += (int)(stacks >> value & 1);
    }
    for (int turtle = 0; turtle < TT_TURTLES; turtle++)
        board.square[turtle] = square_of[behind[turtle]];
    return board;
}

tt_packed tt_after(const tt_rules *rules, tt_packed packed, int move) {
    tt_board board = tt_unpack(packed);
    return tt_apply(rules, &board, move) == TT_ILLEGAL ? TT_ILLEGAL : pack(rules, &board);
}

uint64_t tt_packed_hand(const tt_game *game, int seat) {
    assert(seat >= 0 && seat < game->players);
    uint64_t packed = 0;
    for (int place = 0; place < game->rules.hand; place++)
        packed = packed << 8 | game->hand[seat][place];
    return packed;
}
