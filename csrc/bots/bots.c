/* The random and greedy bots, for one game at a time. */
#include "bots/bots.h"

#include "chance.h"

tt_choice tt_random_choice(const tt_game *game, uint32_t word) {
    const uint8_t *hand = game->hand[game->current];
    int playable[TT_MAX_HAND];
    int turtles[TT_TURTLES];
    uint32_t count = 0;
    for (int place = 0; place < game->rules.hand; place++)
        if (tt_allowed(&game->rules, &game->board, hand[place], turtles) > 0)
            playable[count++] = hand[place];
    if (count == 0) /* B6: discard any card */
        return (tt_choice){hand[tt_below(word, game->rules.hand)], TT_NO_TURTLE};

    int card = playable[tt_below(word, count)];
    int allowed = tt_allowed(&game->rules, &game->board, card, turtles);
    int turtle = turtles[tt_below(tt_leftover(word, count), (uint32_t)allowed)];
    return (tt_choice){card, turtle};
}

tt_choice tt_greedy_choice(const tt_game *game, const tt_odds *odds) {
    tt_choice choices[TT_MAX_CHOICES];
    int count = tt_list_choices(&game->rules, &game->board, game->hand[game->current], choices);
    if (choices[0].turtle == TT_NO_TURTLE)
        return choices[0]; /* no discard changes the board */

    uint8_t rank[TT_TURTLES];
    int shape = tt_shape(&game->rules, &game->board, rank);
    double odds_after[TT_MAX_CHOICES];
    double best = 0;
    for (int i = 0; i < count; i++) {
        odds_after[i] = tt_odds_after(odds, shape, rank, choices[i], game->turtle[game->current]);
        if (odds_after[i] > best)
            best = odds_after[i];
    }
    int first = 0;
    while (first < count - 1 && odds_after[first] < best - TT_SAME_ODDS)
        first++;
    return choices[first];
}
