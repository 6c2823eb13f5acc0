/* The lanes' random bot. Like the greedy one, it gives the slot to play and the turtle to move. */
#ifndef TORTUES_LANES_RANDOM_H
#define TORTUES_LANES_RANDOM_H

#include "lanes/board.h"
#include "lanes/cards.h"

/* Where every card can be played and leaves no choice. */
INLINE void random_simply(const block *g, const options *rules, bytes *hand, uint32_t turn,
                          bytes slot, bytes mover) {
    bytes card, last[TT_TURTLES];
    EACH_LANE (i)
        slot[i] = tt_below(tt_bot_word(g->bot_key[i], turn), rules->hand);
    card_in(hand, rules->hand, slot, card);
    find_last(g, rules, last);
    EACH_LANE (i) {
        u8 family = family_of(card[i]), rearmost = 0;
        for (u8 turtle = 0; turtle < TT_TURTLES; turtle++)
            rearmost |= last[turtle][i] & turtle;
        mover[i] = either(mask(family == TT_LAST), rearmost, family);
    }
}

/* Pick at random one of n masks that is set, or n if none is, and use up part of the word. */
INLINE void pick(bytes *masks, int n, words word, bytes picked) {
    bytes count = {0}, seen = {0}, k;
    for (int m = 0; m < n; m++)
        EACH_LANE (i)
            count[i] -= masks[m][i];
    EACH_LANE (i) {
        k[i] = tt_below(word[i], count[i]);
        word[i] = tt_leftover(word[i], count[i]);
    }
    fill(picked, n);
    for (int m = 0; m < n; m++) {
        EACH_LANE (i) {
            seen[i] -= masks[m][i];
            picked[i] += less(k[i], seen[i]);
        }
    }
}

/* Under any rules. A discard gets a mover that is no turtle. */
INLINE void at_random(const block *g, const options *rules, bytes *hand, uint32_t turn, bytes slot,
                      bytes mover) {
    words word;
    bytes playable[TT_MAX_HAND], last[TT_TURTLES], allowed[TT_TURTLES], card, stuck;
    EACH_LANE (i)
        word[i] = tt_bot_word(g->bot_key[i], turn);
    find_last(g, rules, last);
    fill(stuck, mask(true));
    for (int s = 0; s < rules->hand; s++) {
        allow(g, rules, last, hand[s], allowed);
        EACH_LANE (i) {
            playable[s][i] =
                allowed[0][i] | allowed[1][i] | allowed[2][i] | allowed[3][i] | allowed[4][i];
            stuck[i] &= (u8)~playable[s][i];
        }
    }
    for (int s = 0; s < rules->hand; s++)
        EACH_LANE (i)
            playable[s][i] |= stuck[i]; /* B6 */
    pick(playable, rules->hand, word, slot);
    card_in(hand, rules->hand, slot, card);
    allow(g, rules, last, card, allowed);
    pick(allowed, TT_TURTLES, word, mover);
}

#endif
