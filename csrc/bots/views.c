/* From a game to one seat's view, and back. */
#include "bots/views.h"

#include "bots/guessing.h"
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

void tt_game_from_view(tt_game *game, const tt_view *view) {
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

/* Remove a random item from a list, and fill the gap with the last item. */
static uint8_t take_at_random(uint8_t items[], int *count, tt_rng *rng) {
    int index = tt_below(tt_next_word(rng), (uint32_t)*count);
    uint8_t item = items[index];
    *count -= 1;
    items[index] = items[*count];
    return item;
}

static void deal_hidden_turtles(tt_game *game, const tt_view *view, tt_rng *rng) {
    uint8_t unowned[TT_TURTLES];
    int count = 0;
    for (uint8_t turtle = 0; turtle < TT_TURTLES; turtle++)
        if (!memchr(view->turtle, turtle, view->players))
            unowned[count++] = turtle;
    for (int seat = 0; seat < view->players; seat++)
        if (view->turtle[seat] == TT_HIDDEN)
            game->turtle[seat] = take_at_random(unowned, &count, rng);
}

static void deal_hidden_hands(tt_game *game, const tt_view *view, tt_rng *rng) {
    /* List the pile. A memset of 8 bytes is one store, and the next card overwrites the excess. */
    enum { STORE = 8 };
    uint8_t unseen[TT_MAX_DECK + STORE];
    int count = 0;
    for (int card = 0; card < TT_CARDS; card++) {
        for (int copy = 0; copy < game->pile[card]; copy += STORE)
            memset(unseen + count + copy, card, STORE);
        count += game->pile[card];
    }

    for (int seat = 0; seat < view->players; seat++) {
        if (seat == view->seat)
            continue;
        for (int held = 0; held < view->rules.hand; held++) {
            uint8_t card = take_at_random(unseen, &count, rng);
            game->pile[card]--;
            tt_add_to_hand(game->hand[seat], held, card);
        }
    }
}

/* This makes exactly the same draws as tortues/race/sampling.py. */
void tt_sample(tt_game *game, const tt_view *view, uint64_t seed) {
    tt_game_from_view(game, view);
    game->rng = tt_seed_rng(seed);
    tt_rng rng = tt_seed_rng(tt_splitmix(seed, 3)); /* independent of the game's own draws */
    deal_hidden_turtles(game, view, &rng);
    if (view->clues.turns > 0)
        tt_guess_hands(game, view, &rng);
    else
        deal_hidden_hands(game, view, &rng);
}
