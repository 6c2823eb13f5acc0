/* The lanes' random bot. It writes the slot of the card that tt_random_choice plays, and the turtle
 * that it moves. `word` has the random bits of tt_bot_word. */
#ifndef TORTUES_LANES_RANDOM_H
#define TORTUES_LANES_RANDOM_H

#include "lanes/board.h"
#include "lanes/cards.h"

/* The fast case, for rules under which every card can be played and leaves no choice. */
INLINE void choose_random_simple(const block *games, const lane_rules *rules, bytes *hand,
                                 const words word, bytes slot, bytes mover) {
    bytes card;
    bytes last[TT_TURTLES];
    EACH_LANE (i)
        slot[i] = tt_below(word[i], rules->hand);
    card_in(hand, rules->hand, slot, card);
    find_last(games, rules, last);
    EACH_LANE (i) {
        u8 family = family_of(card[i]);
        u8 rearmost = 0;
        for (u8 turtle = 0; turtle < TT_TURTLES; turtle++)
            rearmost |= last[turtle][i] & turtle;
        mover[i] = blend(mask(family == TT_LAST), rearmost, family);
    }
}

/* Pick at random the index of one of `n` masks that is true, or `n` if none is. The unused random
 * bits are left in `word`. */
INLINE void pick(bytes *masks, int n, words word, bytes picked) {
    bytes count = {0};
    for (int m = 0; m < n; m++)
        EACH_LANE (i)
            count[i] -= masks[m][i];
    bytes position; /* among the masks that are true */
    EACH_LANE (i) {
        position[i] = tt_below(word[i], count[i]);
        word[i] = tt_leftover(word[i], count[i]);
    }
    /* Start from n, and step down once for each running count that includes the position. */
    bytes seen = {0};
    fill(picked, n);
    for (int m = 0; m < n; m++) {
        EACH_LANE (i) {
            seen[i] -= masks[m][i];
            picked[i] += less(position[i], seen[i]);
        }
    }
}

/* The general case. For a discard, `mover` is a number that names no turtle. */
INLINE void choose_random(const block *games, const lane_rules *rules, bytes *hand, words word,
                          bytes slot, bytes mover) {
    bytes playable[TT_MAX_HAND];
    bytes last[TT_TURTLES];
    bytes allowed[TT_TURTLES];
    bytes card;
    bytes must_discard;
    find_last(games, rules, last);
    fill(must_discard, mask(true));
    for (int s = 0; s < rules->hand; s++) {
        find_allowed(games, rules, last, hand[s], allowed);
        allows_any(allowed, playable[s]);
        EACH_LANE (i)
            must_discard[i] &= (u8)~playable[s][i];
    }
    for (int s = 0; s < rules->hand; s++)
        EACH_LANE (i)
            playable[s][i] |= must_discard[i]; /* B6 */
    pick(playable, rules->hand, word, slot);
    card_in(hand, rules->hand, slot, card);
    find_allowed(games, rules, last, card, allowed);
    pick(allowed, TT_TURTLES, word, mover);
}

#endif
