/* The expert's guesses at all that is hidden, weighed by its beliefs. */
#include "search/determinize.h"

#include "chance.h"

#include <string.h>

static double uniform(tt_rng *rng) {
    return tt_next_word(rng) / 4294967296.0;
}

static int pick_weighted(const double *weights, int count, tt_rng *rng) {
    double total = 0;
    for (int i = 0; i < count; i++)
        total += weights[i];
    double left = uniform(rng) * total;
    int picked = 0;
    for (int i = 0; i < count && left >= 0; i++) {
        picked = weights[i] > 0 ? i : picked;
        left -= weights[i];
    }
    return picked;
}

void tt_weigh_seatings(tt_seatings *all, const tt_view *view, const tt_belief *beliefs) {
    for (int n = 0; n < TT_SEATINGS; n++) {
        uint8_t unowned[TT_TURTLES];
        int digits = n, left = 0;
        for (uint8_t turtle = 0; turtle < TT_TURTLES; turtle++)
            if (turtle != view->turtle[view->seat])
                unowned[left++] = turtle;
        all->weight[n] = 1;
        all->turtle[n][view->seat] = view->turtle[view->seat];
        for (int seat = 0; seat < view->players; seat++) {
            if (seat == view->seat)
                continue;
            uint8_t turtle = all->turtle[n][seat] = unowned[digits % left];
            unowned[digits % left] = unowned[left - 1];
            digits /= left--;
            all->weight[n] *= beliefs[seat].if_greedy[turtle] + beliefs[seat].if_random;
        }
    }
}

/* Deal a hand from the unseen cards, leaning towards those that the seat seems to hold. */
static void imagine_hand(uint8_t *hand, uint8_t *unseen, const double *holds, const tt_rules *rules,
                         tt_rng *rng) {
    double lean[TT_CARDS], weights[TT_CARDS];
    for (int card = 0; card < TT_CARDS; card++) {
        lean[card] = holds && unseen[card] ? holds[card] / rules->deck[card] : 1;
        weights[card] = unseen[card] * lean[card];
    }
    for (int held = 0; held < rules->hand; held++) {
        int card = pick_weighted(weights, TT_CARDS, rng);
        weights[card] = --unseen[card] * lean[card];
        tt_add_to_hand(hand, held, card);
    }
}

tt_world tt_imagine(const tt_view *view, const tt_belief *beliefs, const tt_seatings *all,
                    tt_rng *rng) {
    tt_world guess = {.greedy = (uint8_t)(1 << view->seat)};
    tt_game *game = &guess.game;
    tt_set_out(game, view);
    memcpy(game->turtle, all->turtle[pick_weighted(all->weight, TT_SEATINGS, rng)], view->players);
    for (int seat = 0; seat < view->players; seat++) {
        if (seat == view->seat)
            continue;
        const tt_belief *belief = &beliefs[seat];
        double if_greedy = belief->if_greedy[game->turtle[seat]];
        bool greedy = uniform(rng) * (if_greedy + belief->if_random) < if_greedy;
        const double *holds = greedy ? belief->holds[game->turtle[seat]] : NULL;
        imagine_hand(game->hand[seat], game->pile, holds, &view->rules, rng);
        guess.greedy |= (uint8_t)(greedy << seat);
    }
    return guess;
}
