/* Drawing the hidden turtles and hands according to the expert's beliefs. */
#include "search/determinize.h"

#include "chance.h"

#include <string.h>

/* A random number in [0, 1). */
static double uniform(tt_rng *rng) {
    return tt_next_word(rng) / 4294967296.0;
}

/* A random index, in proportion to its weight. Rounding never picks one whose weight is 0. */
static int pick_weighted(const double *weights, int count, tt_rng *rng) {
    double total = 0;
    for (int i = 0; i < count; i++)
        total += weights[i];
    double remaining = uniform(rng) * total;
    int picked = 0;
    for (int i = 0; i < count && remaining >= 0; i++) {
        if (weights[i] > 0)
            picked = i;
        remaining -= weights[i];
    }
    return picked;
}

/* Write assignment number `number`. Its digits, in bases 4, 3, 2 and 1, pick the turtles. */
static void assign_turtles(uint8_t turtle_of[TT_MAX_PLAYERS], const tt_view *view, int number) {
    uint8_t own_turtle = view->turtle[view->seat];
    uint8_t unowned[TT_TURTLES];
    int count = 0;
    for (uint8_t turtle = 0; turtle < TT_TURTLES; turtle++)
        if (turtle != own_turtle)
            unowned[count++] = turtle;

    turtle_of[view->seat] = own_turtle;
    for (int seat = 0; seat < view->players; seat++) {
        if (seat == view->seat)
            continue;
        int digit = number % count;
        number /= count;
        turtle_of[seat] = unowned[digit];
        count--;
        unowned[digit] = unowned[count];
    }
}

void tt_list_assignments(tt_assignments *assignments, const tt_view *view,
                         const tt_belief *beliefs) {
    for (int n = 0; n < TT_ASSIGNMENTS; n++) {
        uint8_t *turtle_of = assignments->turtle[n];
        assign_turtles(turtle_of, view, n);
        double weight = 1;
        for (int seat = 0; seat < view->players; seat++)
            if (seat != view->seat)
                weight *= beliefs[seat].if_greedy[turtle_of[seat]] + beliefs[seat].if_random;
        assignments->weight[n] = weight;
    }
}

/* Deal a hand from the unseen cards, biased by a belief's `holds`. With NULL there is no bias. */
static void deal_hand(uint8_t *hand, uint8_t *unseen, const double *holds, const tt_rules *rules,
                      tt_rng *rng) {
    double bias[TT_CARDS];
    double weights[TT_CARDS];
    for (int card = 0; card < TT_CARDS; card++) {
        bias[card] = (holds && unseen[card] > 0) ? holds[card] / rules->deck[card] : 1;
        weights[card] = unseen[card] * bias[card];
    }
    for (int held = 0; held < rules->hand; held++) {
        int card = pick_weighted(weights, TT_CARDS, rng);
        unseen[card]--;
        weights[card] = unseen[card] * bias[card];
        tt_add_to_hand(hand, held, card);
    }
}

tt_bot_game tt_determinize(const tt_view *view, const tt_belief *beliefs,
                           const tt_assignments *assignments, tt_rng *rng) {
    tt_bot_game guess = {.greedy_seats = (uint8_t)(1 << view->seat)};
    tt_game *game = &guess.game;
    tt_game_from_view(game, view);
    int assignment = pick_weighted(assignments->weight, TT_ASSIGNMENTS, rng);
    memcpy(game->turtle, assignments->turtle[assignment], view->players);

    for (int seat = 0; seat < view->players; seat++) {
        if (seat == view->seat)
            continue;
        const tt_belief *belief = &beliefs[seat];
        double if_greedy = belief->if_greedy[game->turtle[seat]];
        bool is_greedy = uniform(rng) * (if_greedy + belief->if_random) < if_greedy;
        const double *holds = NULL;
        if (is_greedy) {
            guess.greedy_seats |= (uint8_t)(1 << seat);
            holds = belief->holds[game->turtle[seat]];
        }
        deal_hand(game->hand[seat], game->pile, holds, &view->rules, rng);
    }
    return guess;
}
