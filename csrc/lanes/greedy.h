/* The lanes' greedy bot. It compares the four-bit scores that bots/odds.h describes. */
#ifndef TORTUES_LANES_GREEDY_H
#define TORTUES_LANES_GREEDY_H

#include "lanes/board.h"

/* The number of the board's shape, as tt_shape gives it. */
INLINE void find_shape(const block *games, uint16_t shape[TT_LANES]) {
    bytes sorted[TT_TURTLES]; /* the places, from the front to the back */
    for (int turtle = 0; turtle < TT_TURTLES; turtle++)
        copy(sorted[turtle], games->place[turtle]);
    /* A sorting network, which compares every pair. */
    for (int turtle = 1; turtle < TT_TURTLES; turtle++) {
        for (int earlier = 0; earlier < turtle; earlier++) {
            EACH_LANE (i) {
                u8 front = larger(sorted[earlier][i], sorted[turtle][i]);
                sorted[turtle][i] = smaller(sorted[earlier][i], sorted[turtle][i]);
                sorted[earlier][i] = front;
            }
        }
    }
    /* The terms of odds.c are computed, because a table lookup would not be vectorised. Each
     * product is divided early enough to fit 16 bits. */
    EACH_LANE (i) {
        uint16_t a = sorted[0][i] / SQUARE;
        uint16_t b = sorted[1][i] / SQUARE;
        uint16_t c = sorted[2][i] / SQUARE;
        uint16_t d = sorted[3][i] / SQUARE;
        uint16_t e = sorted[4][i] / SQUARE;
        uint16_t part_of_a = (uint16_t)((a - 1) * a * (a + 1) * (a + 2)) / 24;
        uint16_t term_a = (uint16_t)(part_of_a * (a + 3)) / 5;
        uint16_t term_b = (uint16_t)((b - 1) * b * (b + 1) * (b + 2)) / 24;
        uint16_t term_c = (uint16_t)((c - 1) * c * (c + 1)) / 6;
        uint16_t term_d = (uint16_t)((d - 1) * d) / 2;
        shape[i] = (uint16_t)(term_a + term_b + term_c + term_d + e - 1);
    }
}

/* The ranks that tt_rank_from gives. Turtles that tie have equal odds, so any order of them will do
 * for the scores. */
INLINE void find_ranks_from(const block *games, const lane_rules *rules, const bytes own,
                            bytes rank[TT_TURTLES]) {
    bytes standing[TT_TURTLES];
    find_standings(games, rules, standing);
    if (rules->start == TT_START_APART) {
        for (u8 turtle = 0; turtle < TT_TURTLES; turtle++) {
            EACH_LANE (i) {
                u8 on_start = less(standing[turtle][i], START + SQUARE);
                /* One less, so that they go last. */
                standing[turtle][i] += (u8)(on_start & less(turtle, own[i]));
            }
        }
    }
    rank_by(standing, rank);
}

/* Write the turtles' ranks, and load the packed scores for this seat's turtle. */
INLINE void load_scores(const block *games, const lane_rules *rules, const tt_odds *odds, int seat,
                        bytes rank[TT_TURTLES], bytes scores[TT_SCORE_BYTES]) {
    uint16_t row[TT_LANES]; /* first the shape, then the row of odds->scores */
    find_ranks_from(games, rules, games->turtle[seat], rank);
    find_shape(games, row);
    EACH_LANE (i) {
        u8 own_rank = 0;
        for (u8 turtle = 0; turtle < TT_TURTLES; turtle++)
            own_rank |= mask(games->turtle[seat][i] == turtle) & rank[turtle][i];
        row[i] = (uint16_t)(row[i] * TT_TURTLES + own_rank);
    }
    /* Gather eight bytes for each lane, then transpose them. */
    u8 loaded[TT_LANES * TT_SCORE_BYTES];
    EACH_LANE (i)
        memcpy(loaded + i * TT_SCORE_BYTES, odds->scores[row[i]], TT_SCORE_BYTES);
    EACH_LANE (i)
        for (int byte = 0; byte < TT_SCORE_BYTES; byte++)
            scores[byte][i] = loaded[i * TT_SCORE_BYTES + byte];
}

/* The scores of +2, in the low four bits, and of +1, in the high four, for the turtle at `rank`. */
INLINE u8 forward_scores(bytes scores[TT_SCORE_BYTES], int i, u8 rank) {
    u8 both = scores[0][i];
    for (u8 other = 1; other < TT_TURTLES; other++)
        both = blend(mask(rank == other), scores[other][i], both);
    return both;
}

/* The score of -1 for the turtle at `rank`. */
INLINE u8 back_score(bytes scores[TT_SCORE_BYTES], int i, u8 rank) {
    bytes *pairs = scores + TT_FIRST_BACK_BYTE;
    u8 pair = blend(less(rank, 2), pairs[0][i], blend(less(rank, 4), pairs[1][i], pairs[2][i]));
    return blend(mask((rank & 1) == 1), pair >> 4, pair & 15);
}

/* A move as one byte, such that the greedy bot prefers the larger. A discard has the score 0, and
 * in place of the turtle what tt_preference goes by: 1 + the rank of its colour, or 0 for no
 * colour.
 *
 *     bit   7   6 5 4 3   2 1 0
 *           0   score     7 - turtle
 */
INLINE u8 move_key(u8 score, u8 turtle) {
    return (u8)(score * 8 + NOBODY - turtle);
}

/* For each kind of card, the key of the best move that it can make. */
INLINE void find_best_moves(const block *games, const lane_rules *rules, int kinds,
                            bytes rank[TT_TURTLES], bytes scores[TT_SCORE_BYTES],
                            bytes best_key[TT_CARDS]) {
    u8 back_is_illegal = mask(rules->back == TT_BACK_ILLEGAL);
    bytes last[TT_TURTLES];
    find_last(games, rules, last);
    for (int card = TT_VALUES * TT_LAST; card < TT_CARDS; card++)
        fill(best_key[card], 0);
    for (u8 turtle = 0; turtle < TT_TURTLES; turtle++) {
        EACH_LANE (i) {
            u8 forward = forward_scores(scores, i, rank[turtle][i]);
            u8 back = back_score(scores, i, rank[turtle][i]);
            u8 cannot_go_back =
                back_is_illegal & less(games->place[turtle][i], START + SQUARE); /* B3 */
            u8 key[TT_VALUES] = {
                move_key(forward & 15, turtle),
                move_key(forward >> 4, turtle),
                (u8)(move_key(back, turtle) & ~cannot_go_back),
            };
            for (int value = 0; value < TT_VALUES; value++) {
                u8 *of_last = &best_key[TT_VALUES * TT_LAST + value][i];
                u8 *of_any = &best_key[TT_VALUES * TT_ANY + value][i];
                best_key[TT_VALUES * turtle + value][i] = key[value];
                *of_last = larger(*of_last, key[value] & last[turtle][i]);
                if (kinds == TT_CARDS)
                    *of_any = larger(*of_any, key[value]);
            }
            best_key[TT_VALUES * turtle + TT_BACK][i] |= cannot_go_back & (u8)(rank[turtle][i] + 1);
        }
    }
}

/* Write the slot of the card that tt_greedy_choice plays, and the turtle that it moves. */
INLINE void choose_greedy(block *games, const lane_rules *rules, int kinds, const tt_odds *odds,
                          int seat, bytes slot, bytes mover) {
    bytes rank[TT_TURTLES];
    bytes scores[TT_SCORE_BYTES];
    bytes key_of_card[TT_CARDS];
    load_scores(games, rules, odds, seat, rank, scores);
    find_best_moves(games, rules, kinds, rank, scores, key_of_card);

    bytes best = {0};
    fill(slot, 0);
    for (u8 s = 0; s < rules->hand; s++) {
        const u8 *card = games->hand[seat * rules->hand + s];
        EACH_LANE (i) {
            u8 key = 0;
            UNROLLED
            for (int kind = 0; kind < kinds; kind++)
                key |= mask(card[i] == code_of(kind)) & key_of_card[kind][i];
            u8 better = less(best[i], key); /* of cards that make one move, the first wins */
            best[i] = blend(better, key, best[i]);
            slot[i] = blend(better, s, slot[i]);
        }
    }
    EACH_LANE (i) {
        mover[i] = blend(less(NOBODY, best[i]), ~best[i] & NOBODY, NOBODY);
        games->needs_replay[i] |= scores[TT_FLAGS_BYTE][i] & TT_SCORES_INEXACT & games->running[i];
    }
}

#endif
