/* What one seat knows of a game, and the games that agree with it. */
#include "bots/views.h"

#include "chance.h"

#include <string.h>

tt_view tt_view_of(const tt_game *game, int seat) {
    tt_view view = {.rules = game->rules, .board = game->board, .players = game->players};
    view.seat = (uint8_t)seat;
    view.current = game->current;
    memset(view.turtle, TT_HIDDEN, sizeof view.turtle);
    view.turtle[seat] = game->turtle[seat];
    memcpy(view.hand, game->hand[seat], TT_MAX_HAND);
    memcpy(view.discards, game->discards, TT_CARDS);
    return view;
}

void tt_set_out(tt_game *game, const tt_view *view) {
    *game = (tt_game){.rules = view->rules, .board = view->board, .players = view->players};
    game->current = view->current;
    memcpy(game->turtle, view->turtle, TT_MAX_PLAYERS);
    memcpy(game->hand[view->seat], view->hand, TT_MAX_HAND);
    memcpy(game->discards, view->discards, TT_CARDS);
    for (int card = 0; card < TT_CARDS; card++)
        game->pile[card] = (uint8_t)(view->rules.deck[card] - view->discards[card]);
    for (int place = 0; place < view->rules.hand; place++)
        game->pile[view->hand[place]]--;
}

/* Take an item at random, and put the last in its place. */
static uint8_t take(uint8_t items[], int *count, tt_rng *rng) {
    uint8_t *place = &items[tt_below(tt_next_word(rng), (uint32_t)*count)], item = *place;
    *place = items[--*count];
    return item;
}

/* As sampling.py does, draw for draw. */
void tt_sample(tt_game *game, const tt_view *view, uint64_t seed) {
    tt_set_out(game, view);
    game->rng = tt_seed_rng(seed);
    tt_rng rng = tt_seed_rng(tt_splitmix(seed, 3));

    uint8_t items[2 * TT_MAX_DECK + 2];
    int count = 0;
    for (uint8_t turtle = 0; turtle < TT_TURTLES; turtle++)
        if (!memchr(view->turtle, turtle, view->players))
            items[count++] = turtle;
    for (int seat = 0; seat < view->players; seat++)
        if (view->turtle[seat] == TT_HIDDEN)
            game->turtle[seat] = take(items, &count, &rng);

    count = 0;
    for (int card = 0; card < TT_CARDS; count += game->pile[card++])
        for (int copy = 0; copy < game->pile[card]; copy += 8)
            memset(items + count + copy, card, 8); /* a fixed size is one store */
    for (int seat = 0; seat < view->players; seat++) {
        for (int held = 0; seat != view->seat && held < view->rules.hand; held++) {
            uint8_t card = take(items, &count, &rng);
            game->pile[card]--;
            tt_add_to_hand(game->hand[seat], held, card);
        }
    }
}
