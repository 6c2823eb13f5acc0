/* The random and greedy bots. They choose exactly as their Python twins do. */
#include "tortues.h"

tt_choice tt_random_choice(const tt_game *game, uint32_t word) {
    const uint8_t *hand = game->hand[game->current];
    uint8_t playable[TT_HAND];
    uint32_t count = 0;
    for (int place = 0; place < TT_HAND; place++)
        if (game->rules == TT_COURSE || tt_allowed(&game->board, game->rules, hand[place]))
            playable[count++] = hand[place];
    if (count == 0)
        return (tt_choice){hand[tt_below(word, TT_HAND)], TT_NO_TURTLE};

    int card = playable[tt_below(word, count)];
    unsigned allowed = tt_allowed(&game->board, game->rules, card);
    for (int skip = tt_below(tt_leftover(word, count), (uint32_t)tt_count(allowed)); skip; skip--)
        allowed &= allowed - 1;
    return (tt_choice){card, tt_lowest(allowed)};
}

tt_choice tt_greedy_choice(const tt_game *game, const tt_odds *odds) {
    const uint8_t *hand = game->hand[game->current];
    uint8_t rank[TT_TURTLES];
    int shape = tt_shape(&game->board, rank), count = 0;
    tt_choice choices[TT_HAND * TT_TURTLES];
    double chances[TT_HAND * TT_TURTLES], best = 0;
    for (int place = 0; place < TT_HAND; place++) {
        unsigned left = tt_allowed(&game->board, game->rules, hand[place]);
        for (; left; left &= left - 1, count++) {
            tt_choice choice = {hand[place], tt_lowest(left)};
            double chance = tt_odds_after(odds, shape, rank, choice, game->turtle[game->current]);
            best = chance > best ? chance : best;
            choices[count] = choice;
            chances[count] = chance;
        }
    }
    if (count == 0)
        return (tt_choice){hand[0], TT_NO_TURTLE};
    int first = 0; /* found from the end, since leaving the loop early would be mispredicted */
    for (int i = count - 1; i >= 0; i--)
        first = chances[i] >= best - 1e-9 ? i : first;
    return choices[first];
}
