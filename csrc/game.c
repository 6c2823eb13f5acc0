/* The deal, a turn and the winner. */
#include "tortues.h"

#include <assert.h>
#include <string.h>

#ifndef NDEBUG
/* R5, B1: each card is in the pile, the discards or a hand. */
static bool no_card_lost(const tt_game *game) {
    for (int card = 0; card < TT_CARDS; card++) {
        int count = game->pile.up_to[card] - (card ? game->pile.up_to[card - 1] : 0);
        for (int seat = 0; seat < game->players; seat++)
            for (int place = 0; place < TT_HAND; place++)
                count += game->hand[seat][place] == card;
        if (count + game->discards[card] != tt_deck[game->rules][card])
            return false;
    }
    return true;
}
#endif

int64_t tt_deal(tt_game *game, int rules, int players, uint64_t seed) {
    static const uint8_t one_of_each[TT_TURTLES] = {1, 1, 1, 1, 1};
    if ((rules != TT_COURSE && rules != TT_BOXED) || players < 2 || players > TT_MAX_PLAYERS)
        return TT_ILLEGAL;
    *game = (tt_game){.rules = (uint8_t)rules, .players = (uint8_t)players};
    /* Locals, which no write to the game can alias, stay in registers. */
    tt_rng rng = tt_seed_rng(seed);
    tt_pile turtles, pile;
    memset(game->board.square, TT_START, TT_TURTLES);
    if (rules == TT_COURSE) { /* R4 */
        tt_fill_pile(&turtles, one_of_each, TT_TURTLES);
        for (uint8_t height = 0; height < TT_TURTLES; height++)
            game->board.height[tt_draw(&turtles, &rng)] = height;
    }
    tt_fill_pile(&turtles, one_of_each, TT_TURTLES);
    for (int seat = 0; seat < players; seat++) /* R3 */
        game->turtle[seat] = tt_draw(&turtles, &rng);

    tt_fill_pile(&pile, tt_deck[rules], TT_CARDS);
    for (int seat = 0; seat < players; seat++) /* R6 */
        for (int held = 0; held < TT_HAND; held++)
            tt_insert(game->hand[seat], held, tt_draw(&pile, &rng));
    game->rng = rng;
    game->pile = pile;
    return tt_legal_moves(game);
}

int64_t tt_resume(tt_game *game, uint64_t seed) {
    uint8_t counts[TT_CARDS];
    for (int card = 0; card < TT_CARDS; card++)
        counts[card] = (uint8_t)(tt_deck[game->rules][card] - game->discards[card]);
    for (int seat = 0; seat < game->players; seat++)
        for (int place = 0; place < TT_HAND; place++)
            counts[game->hand[seat][place]]--;
    tt_fill_pile(&game->pile, counts, TT_CARDS);
    game->rng = tt_seed_rng(seed);
    return tt_legal_moves(game);
}

int64_t tt_legal_moves(const tt_game *game) {
    if (tt_finished(&game->board))
        return 0;
    const uint8_t *hand = game->hand[game->current];
    int64_t moves = 0;
    for (int place = 0; place < TT_HAND; place++)
        moves |= tt_card_moves(&game->board, game->rules, hand[place]);
    if (moves)
        return moves;
    for (int place = 0; place < TT_HAND; place++) /* B6 */
        moves |= INT64_C(1) << (TT_FIRST_DISCARD + hand[place] / TT_VALUES);
    return moves;
}

void tt_play_card(tt_game *game, int card, int turtle) {
    if (turtle != TT_NO_TURTLE)
        tt_move_turtle(&game->board, game->rules, turtle, tt_steps(card));
    uint8_t *hand = game->hand[game->current];
    for (int place = 0; place < TT_HAND - 1; place++)
        hand[place] = hand[place + (hand[place] >= card)];
    game->discards[card]++;
    if (game->pile.size == 0) { /* R7 */
        tt_fill_pile(&game->pile, game->discards, TT_CARDS);
        memset(game->discards, 0, TT_CARDS);
    }
}

void tt_take_card(tt_game *game, int card) {
    tt_insert(game->hand[game->current], TT_HAND - 1, (uint8_t)card);
    game->current = (uint8_t)(game->current + 1 == game->players ? 0 : game->current + 1);
}

int64_t tt_play(tt_game *game, int move) {
    if (move < 0 || move >= TT_MOVES || !(tt_legal_moves(game) >> move & 1))
        return TT_ILLEGAL;
    tt_take_turn(game, tt_choice_of(&game->board, game->rules, move));
    assert(no_card_lost(game));
    return tt_legal_moves(game);
}

unsigned tt_winners(const tt_game *game) {
    if (!tt_finished(&game->board))
        return 0;
    uint8_t rank[TT_TURTLES];
    tt_rank(&game->board, rank);
    int best = 0;
    for (int seat = 1; seat < game->players; seat++) /* R17 */
        if (rank[game->turtle[seat]] < rank[game->turtle[best]])
            best = seat;
    if (game->rules == TT_BOXED && game->board.square[game->turtle[best]] == TT_START)
        return (1u << game->players) - 1; /* B7 */
    return 1u << best;
}
