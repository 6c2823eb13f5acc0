/* The lanes' greedy bot. It loads one word of merits (see odds.c) for each lane. */
#ifndef TORTUES_LANES_GREEDY_H
#define TORTUES_LANES_GREEDY_H

#include "lanes/board.h"

/* Each turtle's rank, and the number of the board's shape as tt_shape gives it. */
INLINE void find_shape(const block *g, const options *rules, bytes rank[TT_TURTLES],
                       uint16_t shape[TT_LANES]) {
    u8 upside_down = rules->tie == TT_TIE_TOP ? GROUND : 0; /* R15, H3 */
    bytes sorted[TT_TURTLES];
    for (int turtle = 0; turtle < TT_TURTLES; turtle++) {
        copy(sorted[turtle], g->place[turtle]);
        fill(rank[turtle], turtle);
    }
    for (int turtle = 1; turtle < TT_TURTLES; turtle++) {
        for (int earlier = 0; earlier < turtle; earlier++) {
            EACH_LANE (i) {
                u8 ahead =
                    less(g->place[earlier][i] ^ upside_down, g->place[turtle][i] ^ upside_down);
                rank[turtle][i] += ahead;
                rank[earlier][i] -= ahead;
                u8 front = larger(sorted[earlier][i], sorted[turtle][i]);
                sorted[turtle][i] = smaller(sorted[earlier][i], sorted[turtle][i]);
                sorted[earlier][i] = front;
            }
        }
    }
    EACH_LANE (i) { /* binomial coefficients, in steps that fit 16 bits */
        uint16_t a = sorted[0][i] / SQUARE, b = sorted[1][i] / SQUARE, c = sorted[2][i] / SQUARE;
        uint16_t d = sorted[3][i] / SQUARE, e = sorted[4][i] / SQUARE;
        uint16_t of_a = (uint16_t)((a - 1) * a * (a + 1) * (a + 2)) / 24;
        shape[i] =
            (uint16_t)((uint16_t)(of_a * (a + 3)) / 5 +
                       (uint16_t)((b - 1) * b * (b + 1) * (b + 2)) / 24 +
                       (uint16_t)((c - 1) * c * (c + 1)) / 6 + (uint16_t)((d - 1) * d) / 2 + e - 1);
    }
}

/* The bytes of each lane's word of merits, for the turtle of this seat. */
INLINE void load_merits(const block *g, const options *rules, const tt_odds *odds, int seat,
                        bytes rank[TT_TURTLES], bytes merits[TT_MERIT_BYTES]) {
    uint16_t entry[TT_LANES];
    find_shape(g, rules, rank, entry);
    EACH_LANE (i) {
        u8 own = 0;
        for (u8 turtle = 0; turtle < TT_TURTLES; turtle++)
            own |= mask(g->turtle[seat][i] == turtle) & rank[turtle][i];
        entry[i] = (uint16_t)(entry[i] * TT_TURTLES + own);
    }
    u8 loaded[TT_LANES * TT_MERIT_BYTES];
    EACH_LANE (i)
        memcpy(loaded + i * TT_MERIT_BYTES, odds->merits[entry[i]], TT_MERIT_BYTES);
    EACH_LANE (i)
        for (int byte = 0; byte < TT_MERIT_BYTES; byte++)
            merits[byte][i] = loaded[i * TT_MERIT_BYTES + byte];
}

/* What each card is worth at best: 8 * merit + 7 - turtle, so that the first turtle wins a tie.
 * A card that cannot be played is worth 0, which names NOBODY. */
INLINE void weigh_cards(const block *g, const options *rules, int kinds, bytes rank[TT_TURTLES],
                        bytes merits[TT_MERIT_BYTES], bytes worth[TT_CARDS]) {
    u8 illegal = mask(rules->back == TT_BACK_ILLEGAL);
    bytes last[TT_TURTLES];
    find_last(g, rules, last);
    for (int card = TT_VALUES * TT_LAST; card < TT_CARDS; card++)
        fill(worth[card], 0);
    for (u8 turtle = 0; turtle < TT_TURTLES; turtle++) {
        EACH_LANE (i) {
            u8 own = rank[turtle][i], forward = merits[0][i];
            for (u8 other = 1; other < TT_TURTLES; other++)
                forward = either(mask(own == other), merits[other][i], forward);
            u8 back = either(less(own, 2), merits[5][i],
                             either(less(own, 4), merits[6][i], merits[7][i]));
            back = either(mask((own & 1) == 1), back >> 4, back & 15);
            u8 stuck = illegal & less(g->place[turtle][i], START + SQUARE); /* B3 */
            u8 each[TT_VALUES] = {(u8)((forward & 15) * 8 + NOBODY - turtle),
                                  (u8)((forward >> 4) * 8 + NOBODY - turtle),
                                  (u8)((back * 8 + NOBODY - turtle) & ~stuck)};
            for (int value = 0; value < TT_VALUES; value++) {
                u8 *of_last = &worth[TT_VALUES * TT_LAST + value][i];
                u8 *of_any = &worth[TT_VALUES * TT_ANY + value][i];
                worth[TT_VALUES * turtle + value][i] = each[value];
                *of_last = larger(*of_last, each[value] & last[turtle][i]);
                if (kinds == TT_CARDS)
                    *of_any = larger(*of_any, each[value]);
            }
        }
    }
}

INLINE void greedily(block *g, const options *rules, int kinds, const tt_odds *odds, int seat,
                     bytes slot, bytes mover) {
    bytes rank[TT_TURTLES], merits[TT_MERIT_BYTES], worth[TT_CARDS], best = {0};
    load_merits(g, rules, odds, seat, rank, merits);
    weigh_cards(g, rules, kinds, rank, merits, worth);
    fill(slot, 0);
    for (u8 s = 0; s < rules->hand; s++) {
        const u8 *card = g->hand[seat * rules->hand + s];
        EACH_LANE (i) {
            u8 own = 0;
            UNROLLED
            for (int kind = 0; kind < kinds; kind++)
                own |= mask(card[i] == code_of(kind)) & worth[kind][i];
            u8 better = less(best[i] | NOBODY, own); /* so the first card wins a tie */
            best[i] = either(better, own, best[i]);
            slot[i] = either(better, s, slot[i]);
        }
    }
    EACH_LANE (i) {
        mover[i] = ~best[i] & NOBODY;
        g->winners[i] |= merits[7][i] & g->running[i] & TT_PLAY_AGAIN;
    }
}

#endif
