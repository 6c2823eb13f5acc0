/* The expert's opponent model. A seat plays at random, or greedily for one of the five turtles.
 * Each of its moves updates the weights of these six hypotheses, by Bayes' rule.
 *
 * The cards of a hand are modelled as independent. A greedy player's move shows that its other
 * cards were no better, so its hand slowly fills with cards that do not help its turtle. */
#include "search/beliefs.h"

#include "bots/bots.h"

/* How often a greedy player is assumed to move at random instead. Without this, one bluff would
 * rule out its true turtle. */
static const double NOISE = 0.08;
/* Added to every weight, so that no hypothesis is lost however long the game. */
static const double MIN_WEIGHT = 1e-6;

typedef uint32_t card_set;

static bool contains(card_set cards, int card) {
    return cards >> card & 1;
}

static double share_of_deck(const tt_rules *rules, int card) {
    return (double)rules->deck[card] / tt_deck_size(rules);
}

void tt_init_belief(tt_belief *belief, const tt_rules *rules) {
    belief->if_random = 1;
    for (int turtle = 0; turtle < TT_TURTLES; turtle++) {
        belief->if_greedy[turtle] = 1;
        for (int card = 0; card < TT_CARDS; card++)
            belief->holds[turtle][card] = share_of_deck(rules, card);
    }
}

/* The probability that something is true of every card in a hand, given that for one card. */
static double for_whole_hand(const tt_rules *rules, double for_one_card) {
    double probability = 1;
    for (int place = 0; place < rules->hand; place++)
        probability *= for_one_card;
    return probability;
}

/* The cards that a greedy owner of `turtle` would have preferred to this choice. They include the
 * chosen card, if it could have moved a better turtle. */
static card_set preferred_cards(const tt_odds *odds, const tt_rules *rules, const tt_board *board,
                                tt_choice choice, int turtle) {
    uint8_t rank[TT_TURTLES];
    int shape = tt_shape(rules, board, rank);
    double odds_of_choice = tt_odds_after(odds, shape, rank, choice, turtle);
    uint8_t tie_rank[TT_TURTLES];
    tt_rank_from(rules, board, turtle, tie_rank);
    card_set preferred = 0;
    for (int card = 0; card < TT_CARDS; card++) {
        int turtles[TT_TURTLES];
        int allowed = tt_allowed(rules, board, card, turtles);
        for (int i = 0; i < allowed; i++) {
            tt_choice other = {card, turtles[i]};
            double gain = tt_odds_after(odds, shape, rank, other, turtle) - odds_of_choice;
            int lead = tt_preference(tie_rank, other) - tt_preference(tie_rank, choice);
            bool wins_tie = lead > 0 || (lead == 0 && card < choice.card);
            if (gain > TT_SAME_ODDS || (gain >= -TT_SAME_ODDS && wins_tie))
                preferred |= UINT32_C(1) << card;
        }
    }
    return preferred;
}

/* What one observed move means for every hypothesis. */
typedef struct {
    int card;
    double if_random;       /* the probability that a random player makes this move */
    double drawn[TT_CARDS]; /* the distribution of the card that replaces it */
} evidence;

/* Update one greedy hypothesis' distribution of cards, and return the likelihood of the move. */
static double update_hand(double holds[TT_CARDS], const tt_rules *rules, const evidence *move,
                          card_set preferred) {
    double no_better = 0; /* the probability that one card is not among the preferred */
    for (int card = 0; card < TT_CARDS; card++)
        if (!contains(preferred, card))
            no_better += holds[card];

    double move_if_greedy = 0; /* the probability that the hand had this card, and no better one */
    if (!contains(preferred, move->card))
        move_if_greedy =
            for_whole_hand(rules, no_better) - for_whole_hand(rules, no_better - holds[move->card]);
    double likelihood = (1 - NOISE) * move_if_greedy + NOISE * move->if_random;
    double was_noise = NOISE * move->if_random / likelihood;

    for (int card = 0; card < TT_CARDS; card++) {
        double kept_if_greedy = 0;
        if (move_if_greedy != 0 && !contains(preferred, card))
            kept_if_greedy = holds[card] / no_better;
        double kept = was_noise * holds[card] + (1 - was_noise) * kept_if_greedy;
        holds[card] = (kept * (rules->hand - 1) + move->drawn[card]) / rules->hand;
    }
    return likelihood;
}

static void normalise(tt_belief *belief) {
    double total = belief->if_random;
    for (int turtle = 0; turtle < TT_TURTLES; turtle++)
        total += belief->if_greedy[turtle];
    belief->if_random = belief->if_random / total + MIN_WEIGHT;
    for (int turtle = 0; turtle < TT_TURTLES; turtle++)
        belief->if_greedy[turtle] = belief->if_greedy[turtle] / total + MIN_WEIGHT;
}

void tt_update_belief(tt_belief *belief, const tt_odds *odds, const tt_rules *rules,
                      const tt_board *board, tt_choice choice) {
    if (choice.turtle == TT_NO_TURTLE)
        return; /* a discard is forced, so it shows no preference */

    evidence move = {.card = choice.card};
    for (int card = 0; card < TT_CARDS; card++)
        move.drawn[card] = share_of_deck(rules, card);
    int turtles[TT_TURTLES];
    move.if_random = move.drawn[choice.card] / tt_allowed(rules, board, choice.card, turtles);

    belief->if_random *= move.if_random;
    for (int turtle = 0; turtle < TT_TURTLES; turtle++) {
        card_set preferred = preferred_cards(odds, rules, board, choice, turtle);
        belief->if_greedy[turtle] *= update_hand(belief->holds[turtle], rules, &move, preferred);
    }
    normalise(belief);
}
