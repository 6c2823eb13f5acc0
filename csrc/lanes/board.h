/* The lanes' turtles: which a card may move, how they move, and who wins. */
#ifndef TORTUES_LANES_BOARD_H
#define TORTUES_LANES_BOARD_H

#include "lanes/block.h"

/* For each turtle, a mask of whether it counts as the last one. */
INLINE void find_last(const block *games, const lane_rules *rules, bytes last[TT_TURTLES]) {
    u8 to_ground = rules->last == TT_LAST_TOP ? 0 : GROUND;     /* R16, H2 */
    u8 any_height = rules->last == TT_LAST_CHOICE ? GROUND : 0; /* B5 */
    EACH_LANE (i) {
        u8 rear = games->place[0][i];
        for (int turtle = 1; turtle < TT_TURTLES; turtle++)
            rear = smaller(rear, games->place[turtle][i]);
        for (int turtle = 0; turtle < TT_TURTLES; turtle++)
            last[turtle][i] = mask((games->place[turtle][i] | any_height) == (rear | to_ground));
    }
}

/* For each turtle, a mask of whether a card may move it. */
INLINE void find_allowed(const block *games, const lane_rules *rules, bytes last[TT_TURTLES],
                         const bytes card, bytes allowed[TT_TURTLES]) {
    u8 back_is_illegal = mask(rules->back == TT_BACK_ILLEGAL);
    bytes family, is_any, is_last, barred_on_start;
    EACH_LANE (i) {
        family[i] = family_of(card[i]);
        is_any[i] = mask(family[i] == TT_ANY);
        is_last[i] = mask(family[i] == TT_LAST);
        barred_on_start[i] = back_is_illegal & mask(value_of(card[i]) == TT_BACK);
    }
    for (u8 turtle = 0; turtle < TT_TURTLES; turtle++) {
        EACH_LANE (i) {
            u8 named = mask(family[i] == turtle) | is_any[i] | /* R8, B4 */
                       (is_last[i] & last[turtle][i]);
            u8 on_start = less(games->place[turtle][i], START + SQUARE);
            allowed[turtle][i] = named & (u8) ~(barred_on_start[i] & on_start); /* B3 */
        }
    }
}

/* The mask of whether a card may move some turtle. */
INLINE void allows_any(bytes allowed[TT_TURTLES], bytes playable) {
    EACH_LANE (i)
        playable[i] = allowed[0][i] | allowed[1][i] | allowed[2][i] | allowed[3][i] | allowed[4][i];
}

/* The place of the turtle that `turtle` names in lane `i`, or 0 if it names none. */
INLINE u8 place_of(const block *games, int i, u8 turtle) {
    u8 place = 0;
    for (u8 other = 0; other < TT_TURTLES; other++)
        place |= mask(turtle == other) & games->place[other][i];
    return place;
}

/* Move the turtle `mover` as far as the card says, and stop the games that this finishes. */
INLINE void move_turtles(block *games, const lane_rules *rules, const bytes card,
                         const bytes mover) {
    u8 finish = (u8)(rules->squares * SQUARE);
    u8 starts_apart = mask(rules->start == TT_START_APART);
    u8 goes_back_alone = mask(rules->carry == TT_CARRY_FORWARD);
    EACH_LANE (i) {
        u8 value = value_of(card[i]);
        u8 mover_place = place_of(games, i, mover[i]);
        u8 goes_back = mask(value == TT_BACK);
        u8 from = square_of(mover_place);
        u8 distance = blend(goes_back, (u8)-SQUARE, (u8)((2 - value) * SQUARE));
        u8 to = larger(START, smaller((u8)(from + distance), finish)); /* R12, R13 */
        u8 new_height = 0;
        for (int turtle = 0; turtle < TT_TURTLES; turtle++)
            new_height -= mask(square_of(games->place[turtle][i]) == to);

        u8 shift = (u8)(to + GROUND - new_height - mover_place); /* R11 */
        u8 any_moves = games->running[i] & (u8)~mask(to == from);
        u8 lands_apart = starts_apart & mask(to == START); /* B2 */
        u8 front = 0;
        for (u8 turtle = 0; turtle < TT_TURTLES; turtle++) {
            u8 place = games->place[turtle][i];
            u8 on_its_back = any_moves & mask(square_of(place) == from) & less(place, mover_place);
            u8 drops = on_its_back & goes_back & goes_back_alone; /* H1 */
            u8 moves =
                (any_moves & mask(mover[i] == turtle)) | (on_its_back & ~drops); /* R9, R10 */
            u8 landing = blend(lands_apart, START + GROUND, (u8)(place + shift));
            place = blend(moves, landing, place - drops);
            games->place[turtle][i] = place;
            front = larger(front, place);
        }
        games->running[i] = less(front, finish); /* R14 */
    }
}

/* XOR a place with this, and the larger result ranks better (R15, H3). */
INLINE u8 height_flip(const lane_rules *rules) {
    return rules->tie == TT_TIE_TOP ? GROUND : 0;
}

/* Each turtle's rank, 0 for the largest standing. Those that tie go in turtle order. */
INLINE void rank_by(bytes standing[TT_TURTLES], bytes rank[TT_TURTLES]) {
    for (int turtle = 0; turtle < TT_TURTLES; turtle++)
        fill(rank[turtle], turtle);
    /* Each pair that is out of turtle order exchanges one rank. A true mask is -1. */
    for (int turtle = 1; turtle < TT_TURTLES; turtle++) {
        for (int earlier = 0; earlier < turtle; earlier++) {
            EACH_LANE (i) {
                u8 ahead = less(standing[earlier][i], standing[turtle][i]);
                rank[turtle][i] += ahead;
                rank[earlier][i] -= ahead;
            }
        }
    }
}

INLINE void find_standings(const block *games, const lane_rules *rules,
                           bytes standing[TT_TURTLES]) {
    u8 flip = height_flip(rules);
    for (int turtle = 0; turtle < TT_TURTLES; turtle++)
        EACH_LANE (i)
            standing[turtle][i] = games->place[turtle][i] ^ flip;
}

/* The ranks that tt_rank gives. */
INLINE void find_ranks(const block *games, const lane_rules *rules, bytes rank[TT_TURTLES]) {
    bytes standing[TT_TURTLES];
    find_standings(games, rules, standing);
    rank_by(standing, rank);
}

/* R17, for the games that have ended. Places are equal only side by side, which gives B7. */
INLINE void find_winners(block *games, const lane_rules *rules, int players) {
    u8 flip = height_flip(rules);
    bytes standing[TT_MAX_PLAYERS];
    bytes best = {0};
    for (int seat = 0; seat < players; seat++) {
        EACH_LANE (i) {
            standing[seat][i] = place_of(games, i, games->turtle[seat][i]) ^ flip;
            best[i] = larger(best[i], standing[seat][i]);
        }
    }
    for (int seat = 0; seat < players; seat++) {
        EACH_LANE (i) {
            u8 wins = mask(standing[seat][i] == best[i]) & (u8)~games->running[i];
            games->winners[i] |= wins & (u8)(1 << seat);
        }
    }
}

#endif
