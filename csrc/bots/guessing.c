/* Guess the hidden hands once a discard (B6) or a new pile (R7) has ruled some out.
 * tortues/race/sampling.py explains the search, and makes exactly the same draws. */
#include "bots/guessing.h"

#include "chance.h"

#include <string.h>

enum { MAX_DEAD_ENDS = 100, MIN_BACKTRACK = 8, CERTAIN = 4096 };
enum { NO_CARD = 0 }; /* in place of a set of cards: this place in the hand is empty */

/* A hand whose cards are not yet identified. */
typedef struct {
    uint8_t pile[TT_MAX_HAND];   /* where each came from: 0, or 1 for the new pile */
    uint8_t may_be[TT_MAX_HAND]; /* a set of cards, as in tt_clues */
} unknown_hand;

/* A decision of the search, with all that is needed to take it back. */
typedef struct {
    unknown_hand hand_before;
    uint8_t seat, card, pile;
} match;

typedef struct {
    const tt_view *view;
    tt_rng *rng;
    uint8_t pile[2][TT_CARDS]; /* the cards that are not yet matched */
    int pile_size[2];
    uint8_t drawn_from; /* the pile of every draw after a move */
    unknown_hand hand[TT_MAX_PLAYERS];
    match matches[TT_MAX_DECK + TT_MAX_HAND];
    int matched;
} search;

static bool has_card(uint8_t set, int card) {
    return set == TT_EVERY_CARD || (tt_steps(card) < 0 && (set >> tt_family(card) & 1));
}

static int cards_in(const search *s, int pile, uint8_t set) {
    if (set == TT_EVERY_CARD)
        return s->pile_size[pile];
    int count = 0;
    for (int card = TT_BACK; card < TT_CARDS; card += TT_VALUES)
        count += has_card(set, card) ? s->pile[pile][card] : 0;
    return count;
}

/* The chance that a card of this pile and of this set is `card`, out of CERTAIN. */
static uint32_t chance_of(const search *s, int pile, uint8_t set, int card) {
    if (s->pile[pile][card] == 0 || !has_card(set, card))
        return 0;
    return (uint32_t)(CERTAIN * s->pile[pile][card] / cards_in(s, pile, set));
}

static void start_search(search *s) {
    const tt_view *view = s->view;
    const tt_clues *clues = &view->clues;
    s->pile_size[0] = s->pile_size[1] = s->matched = 0;
    for (int card = 0; card < TT_CARDS; card++) {
        s->pile[0][card] = (uint8_t)(view->rules.deck[card] - clues->first_discards[card]);
        s->pile[1][card] = (uint8_t)(clues->first_discards[card] + (card == clues->played[0]));
        s->pile_size[0] += s->pile[0][card];
        s->pile_size[1] += s->pile[1][card];
    }
    s->drawn_from = s->pile_size[0] == view->players * view->rules.hand;
    memset(s->hand, 0, sizeof s->hand);
    for (int seat = 0; seat < view->players; seat++)
        memcpy(s->hand[seat].may_be, clues->first_hands[seat], TT_MAX_HAND);
}

/* Match the next card that was shown: those that were played, and then the viewer's own. */
static bool match_next(search *s) {
    const tt_view *view = s->view;
    const tt_clues *clues = &view->clues;
    bool was_played = s->matched < clues->turns;
    int seat = was_played ? (clues->first_seat + s->matched) % view->players : view->seat;
    int card = was_played ? clues->played[s->matched] : view->hand[s->matched - clues->turns];
    uint8_t whole_hand_in = was_played ? clues->whole_hand_in[s->matched] : TT_EVERY_CARD;

    unknown_hand *hand = &s->hand[seat];
    uint32_t usual[2] = {chance_of(s, 0, TT_EVERY_CARD, card), chance_of(s, 1, TT_EVERY_CARD, card)};
    uint32_t total = 0, total_up_to[TT_MAX_HAND];
    for (int place = 0; place < view->rules.hand; place++) {
        uint8_t set = hand->may_be[place] & whole_hand_in, pile = hand->pile[place];
        total += set == TT_EVERY_CARD ? usual[pile] : chance_of(s, pile, set, card);
        total_up_to[place] = total;
    }
    if (total == 0)
        return false;
    uint32_t chosen = (uint32_t)((uint64_t)tt_next_word(s->rng) * total >> 32);
    int shown = 0;
    for (int place = 0; place < view->rules.hand; place++)
        shown += total_up_to[place] <= chosen;

    uint8_t pile = hand->pile[shown];
    s->matches[s->matched++] = (match){*hand, (uint8_t)seat, (uint8_t)card, pile};
    s->pile[pile][card]--;
    s->pile_size[pile]--;
    for (int place = 0; place < TT_MAX_HAND; place++)
        hand->may_be[place] &= whole_hand_in;
    hand->pile[shown] = s->drawn_from;
    hand->may_be[shown] = was_played ? TT_EVERY_CARD : NO_CARD;
    return true;
}

static void take_back(search *s, int count) {
    for (; count > 0 && s->matched > 0; count--) {
        const match *last = &s->matches[--s->matched];
        s->hand[last->seat] = last->hand_before;
        s->pile[last->pile][last->card]++;
        s->pile_size[last->pile]++;
    }
}

/* Take a random card of a set out of a pile. Returns TT_CARDS if there is none. */
static int take_card(uint8_t pile[TT_CARDS], uint8_t set, tt_rng *rng) {
    uint8_t count = 0, count_up_to[TT_CARDS];
    for (int card = 0; card < TT_CARDS; card++) {
        count = (uint8_t)(count + (has_card(set, card) ? pile[card] : 0));
        count_up_to[card] = count;
    }
    if (count == 0)
        return TT_CARDS;
    uint8_t chosen = tt_below(tt_next_word(rng), count);
    int card = 0;
    for (int other = 0; other < TT_CARDS; other++)
        card += count_up_to[other] <= chosen;
    pile[card]--;
    return card;
}

/* Choose the cards that were never shown, first those that a discard has constrained. */
static bool complete(const search *s, uint8_t hands[TT_MAX_PLAYERS][TT_MAX_HAND]) {
    uint8_t pile[2][TT_CARDS];
    memcpy(pile, s->pile, sizeof pile);
    int held[TT_MAX_PLAYERS] = {0};
    for (int is_free = 0; is_free <= 1; is_free++)
        for (int seat = 0; seat < s->view->players; seat++)
            for (int place = 0; seat != s->view->seat && place < s->view->rules.hand; place++) {
                uint8_t set = s->hand[seat].may_be[place];
                if ((set == TT_EVERY_CARD) != is_free)
                    continue;
                int card = take_card(pile[s->hand[seat].pile[place]], set, s->rng);
                if (card == TT_CARDS)
                    return false;
                tt_add_to_hand(hands[seat], held[seat]++, card);
            }
    return true;
}

void tt_guess_hands(tt_game *game, const tt_view *view, tt_rng *rng) {
    search s;
    s.view = view;
    s.rng = rng;
    start_search(&s);
    int shown = view->clues.turns + view->rules.hand;
    for (int dead_ends = 1;; dead_ends++) {
        while (s.matched < shown && match_next(&s)) {
        }
        if (s.matched == shown && complete(&s, game->hand))
            break;
        int steps_back = MIN_BACKTRACK * 256 / (1 + tt_below(tt_next_word(rng), 256));
        take_back(&s, dead_ends % MAX_DEAD_ENDS == 0 ? s.matched : steps_back);
    }
    for (int seat = 0; seat < view->players; seat++)
        for (int place = 0; seat != view->seat && place < view->rules.hand; place++)
            game->pile[game->hand[seat][place]]--;
}
