/* The lanes' turtles: which a card may move, how they move, and who wins. */
#ifndef TORTUES_LANES_BOARD_H
#define TORTUES_LANES_BOARD_H

#include "lanes/block.h"

/* For each turtle, a mask of whether a last card is about it. */
INLINE void find_last(const block *g, const options *rules, bytes last[TT_TURTLES]) {
    u8 to_ground = rules->last == TT_LAST_TOP ? 0 : GROUND;     /* R16, H2 */
    u8 any_height = rules->last == TT_LAST_CHOICE ? GROUND : 0; /* B5 */
    EACH_LANE (i) {
        u8 rear = g->place[0][i];
        for (int turtle = 1; turtle < TT_TURTLES; turtle++)
            rear = smaller(rear, g->place[turtle][i]);
        for (int turtle = 0; turtle < TT_TURTLES; turtle++)
            last[turtle][i] = mask((g->place[turtle][i] | any_height) == (rear | to_ground));
    }
}

/* For each turtle, a mask of whether a card may move it. */
INLINE void allow(const block *g, const options *rules, bytes last[TT_TURTLES], const bytes card,
                  bytes allowed[TT_TURTLES]) {
    u8 illegal = mask(rules->back == TT_BACK_ILLEGAL);
    EACH_LANE (i) {
        u8 family = family_of(card[i]), back = illegal & mask(value_of(card[i]) == TT_BACK);
        for (u8 turtle = 0; turtle < TT_TURTLES; turtle++) {
            u8 named = mask(family == turtle) | mask(family == TT_ANY) | /* R8, B4 */
                       (mask(family == TT_LAST) & last[turtle][i]);
            u8 on_start = less(g->place[turtle][i], START + SQUARE);
            allowed[turtle][i] = named & (u8) ~(back & on_start); /* B3 */
        }
    }
}

INLINE void move_turtles(block *g, const options *rules, const bytes card, const bytes mover) {
    u8 finish = (u8)(rules->squares * SQUARE), abreast = mask(rules->start == TT_START_APART);
    u8 backs_alone = mask(rules->carry == TT_CARRY_FORWARD);
    EACH_LANE (i) {
        u8 place = 0, there = 0, front = 0, value = value_of(card[i]);
        for (u8 turtle = 0; turtle < TT_TURTLES; turtle++)
            place |= mask(mover[i] == turtle) & g->place[turtle][i];
        u8 back = mask(value == TT_BACK), from = square_of(place);
        u8 stride = either(back, (u8)-SQUARE, (u8)((2 - value) * SQUARE));
        u8 to = larger(START, smaller((u8)(from + stride), finish)); /* R12, R13 */
        for (int turtle = 0; turtle < TT_TURTLES; turtle++)
            there -= mask(square_of(g->place[turtle][i]) == to);

        u8 shift = (u8)(to + GROUND - there - place); /* R11 */
        u8 moving = g->running[i] & (u8)~mask(to == from);
        u8 apart = abreast & mask(to == START); /* B2 */
        for (u8 turtle = 0; turtle < TT_TURTLES; turtle++) {
            u8 own = g->place[turtle][i];
            u8 rides = moving & mask(square_of(own) == from) & less(own, place);
            u8 drops = rides & back & backs_alone;                             /* H1 */
            u8 moves = (moving & mask(mover[i] == turtle)) | (rides & ~drops); /* R9, R10 */
            own = either(moves, either(apart, START + GROUND, (u8)(own + shift)), own - drops);
            g->place[turtle][i] = own;
            front = larger(front, own);
        }
        g->running[i] = less(front, finish); /* R14 */
    }
}

/* R17. Places are equal only side by side, which gives B7. */
INLINE void find_winners(block *g, const options *rules, int players) {
    u8 upside_down = rules->tie == TT_TIE_TOP ? GROUND : 0; /* R15, H3 */
    bytes owned[TT_MAX_PLAYERS] = {{0}}, best = {0};
    for (int seat = 0; seat < players; seat++) {
        EACH_LANE (i) {
            for (u8 turtle = 0; turtle < TT_TURTLES; turtle++)
                owned[seat][i] |= mask(g->turtle[seat][i] == turtle) & g->place[turtle][i];
            owned[seat][i] ^= upside_down;
            best[i] = larger(best[i], owned[seat][i]);
        }
    }
    for (int seat = 0; seat < players; seat++)
        EACH_LANE (i)
            g->winners[i] |= mask(owned[seat][i] == best[i]) & (u8)~g->running[i] & (u8)(1 << seat);
}

#endif
