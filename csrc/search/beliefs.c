/* What a seat's moves give away about its turtle, its style and its hand. */
#include "search/beliefs.h"

/* How often a purposeful player is expected to do something that is not greedy. It keeps one
 * bluff from ruling out the true turtle. */
static const double SLIP = 0.08;

static double share_of_deck(const tt_rules *rules, int card) {
    return (double)rules->deck[card] / tt_deck_size(rules);
}

void tt_start_belief(tt_belief *belief, const tt_rules *rules) {
    belief->if_random = 1;
    for (int turtle = 0; turtle < TT_TURTLES; turtle++) {
        belief->if_greedy[turtle] = 1;
        for (int card = 0; card < TT_CARDS; card++)
            belief->holds[turtle][card] = share_of_deck(rules, card);
    }
}

/* The chance that a whole hand falls within a share of the cards. */
static double whole_hand(const tt_rules *rules, double share) {
    double chance = 1;
    for (int place = 0; place < rules->hand; place++)
        chance *= share;
    return chance;
}

/* The set of cards that a greedy owner of `turtle` would have preferred to this choice. It
 * includes the chosen card if that had a better use. */
static uint32_t preferred_cards(const tt_odds *odds, const tt_rules *rules, const tt_board *board,
                                tt_choice choice, int turtle) {
    uint8_t rank[TT_TURTLES];
    int shape = tt_shape(rules, board, rank);
    double got = tt_odds_after(odds, shape, rank, choice, turtle);
    uint32_t preferred = 0;
    for (int card = 0; card < TT_CARDS; card++) {
        int turtles[TT_TURTLES], allowed = tt_allowed(rules, board, card, turtles);
        for (int i = 0; i < allowed; i++) {
            tt_choice other = {card, turtles[i]};
            double gain = tt_odds_after(odds, shape, rank, other, turtle) - got;
            if (gain > 1e-9 || (gain >= -1e-9 && card < choice.card))
                preferred |= UINT32_C(1) << card;
        }
    }
    return preferred;
}

/* A hand is modelled as independent cards. Playing one says that the others were no
 * better, so a greedy player's hand fills up with cards that do not help its turtle. */
void tt_observe(tt_belief *belief, const tt_odds *odds, const tt_rules *rules,
                const tt_board *board, tt_choice choice) {
    if (choice.turtle == TT_NO_TURTLE)
        return; /* a discard is forced */
    double fresh[TT_CARDS];
    for (int card = 0; card < TT_CARDS; card++)
        fresh[card] = share_of_deck(rules, card);
    int turtles[TT_TURTLES];
    double at_random = fresh[choice.card] / tt_allowed(rules, board, choice.card, turtles);
    double total = belief->if_random *= at_random;

    for (int turtle = 0; turtle < TT_TURTLES; turtle++) {
        double *holds = belief->holds[turtle], no_better = 0, meant = 0;
        uint32_t preferred = preferred_cards(odds, rules, board, choice, turtle);
        for (int card = 0; card < TT_CARDS; card++)
            no_better += preferred >> card & 1 ? 0 : holds[card];
        if (!(preferred >> choice.card & 1))
            meant =
                whole_hand(rules, no_better) - whole_hand(rules, no_better - holds[choice.card]);
        double likelihood = (1 - SLIP) * meant + SLIP * at_random;
        double slipped = SLIP * at_random / likelihood;
        for (int card = 0; card < TT_CARDS; card++) {
            double if_meant = preferred >> card & 1 || meant == 0 ? 0 : holds[card] / no_better;
            double kept = slipped * holds[card] + (1 - slipped) * if_meant;
            holds[card] = (kept * (rules->hand - 1) + fresh[card]) / rules->hand;
        }
        total += belief->if_greedy[turtle] *= likelihood;
    }

    /* Rescale, and keep every explanation alive however long the game. */
    belief->if_random = belief->if_random / total + 1e-6;
    for (int turtle = 0; turtle < TT_TURTLES; turtle++)
        belief->if_greedy[turtle] = belief->if_greedy[turtle] / total + 1e-6;
}
