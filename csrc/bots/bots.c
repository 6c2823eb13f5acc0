/* The random and greedy bots, for one game at a time. */
#include "bots/bots.h"

#include "chance.h"

#include <limits.h>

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

void tt_rank_from(const tt_rules *rules, const tt_board *board, int own, uint8_t rank[TT_TURTLES]) {
    tt_rank(rules, board, rank);
    if (rules->start != TT_START_APART)
        return;
    uint8_t next = TT_TURTLES; /* B7: those on the start tie, and have the last ranks */
    for (int step = TT_TURTLES - 1; step >= 0; step--) {
        int turtle = (own + step) % TT_TURTLES;
        if (board->square[turtle] == TT_START)
            rank[turtle] = --next;
    }
}

int tt_preference(const uint8_t rank[TT_TURTLES], tt_choice choice) {
    int turtle = choice.turtle;
    if (turtle == TT_NO_TURTLE)
        turtle = tt_family(choice.card); /* a discard counts for the turtle of its colour */
    if (turtle >= TT_TURTLES)
        return -1;
    return TT_VALUES * rank[turtle] + choice.card % TT_VALUES;
}

tt_choice tt_greedy_choice(const tt_game *game, const tt_odds *odds) {
    tt_choice choices[TT_MAX_CHOICES];
    int count = tt_list_choices(&game->rules, &game->board, game->hand[game->current], choices);
    int own = game->turtle[game->current];
    uint8_t rank[TT_TURTLES];
    int shape = tt_shape(&game->rules, &game->board, rank);
    double odds_after[TT_MAX_CHOICES];
    double best_odds = 0;
    for (int i = 0; i < count; i++) {
        bool is_discard = choices[i].turtle == TT_NO_TURTLE; /* then all are, and all are equal */
        odds_after[i] = is_discard ? 0 : tt_odds_after(odds, shape, rank, choices[i], own);
        if (odds_after[i] > best_odds)
            best_odds = odds_after[i];
    }

    tt_rank_from(&game->rules, &game->board, own, rank);
    tt_choice best = choices[0];
    int best_preference = INT_MIN;
    for (int i = 0; i < count; i++) {
        int preference = tt_preference(rank, choices[i]);
        if (odds_after[i] >= best_odds - TT_SAME_ODDS && preference > best_preference) {
            best = choices[i];
            best_preference = preference;
        }
    }
    return best;
}
