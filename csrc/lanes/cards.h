/* The lanes' deal, draws and hands. */
#ifndef TORTUES_LANES_CARDS_H
#define TORTUES_LANES_CARDS_H

#include "lanes/block.h"

/* Take one item out of the pile, which holds cards or else turtles. */
INLINE void draw(block *g, int kinds, bool cards, int size, bytes item) {
    bytes k;
    EACH_LANE (i)
        k[i] = tt_below(tt_xoshiro(&g->rng[0][i], &g->rng[1][i], &g->rng[2][i], &g->rng[3][i]),
                        (uint32_t)size);
    EACH_LANE (i) {
        u8 drawn = cards ? code_of(kinds - 1) : (u8)(kinds - 1);
        UNROLLED
        for (int kind = 0; kind < kinds - 1; kind++) {
            u8 reached = less(k[i], g->pile[kind][i]); /* adding a mask subtracts one */
            g->pile[kind][i] += reached;
            drawn += (u8)(reached * (cards && kind % TT_VALUES == TT_BACK ? 2 : 1));
        }
        item[i] = drawn;
    }
}

INLINE void insert(bytes *hand, int held, bytes card) {
    for (int slot = 0; slot < held; slot++) {
        EACH_LANE (i) {
            u8 other = hand[slot][i];
            hand[slot][i] = smaller(other, card[i]);
            card[i] = larger(other, card[i]);
        }
    }
    copy(hand[held], card);
}

INLINE void card_in(bytes *hand, int held, const bytes slot, bytes card) {
    copy(card, hand[0]);
    for (u8 s = 0; s < held - 1; s++)
        EACH_LANE (i)
            card[i] = either(less(s, slot[i]), hand[s + 1][i], card[i]);
}

/* Take one card out and put another in, in a single pass. */
INLINE void exchange(bytes *hand, int held, const bytes slot, bytes card) {
    for (u8 s = 0; s < held - 1; s++) {
        EACH_LANE (i) {
            u8 other = either(less(s, slot[i]), hand[s][i], hand[s + 1][i]);
            hand[s][i] = smaller(other, card[i]);
            card[i] = larger(other, card[i]);
        }
    }
    copy(hand[held - 1], card);
}

INLINE void pile_up_turtles(block *g) {
    for (int turtle = 0; turtle < TT_TURTLES; turtle++)
        fill(g->pile[turtle], turtle + 1);
}

INLINE void pile_up_deck(block *g, const options *rules) {
    for (int card = 0, size = 0; card < TT_CARDS - 1; card++)
        fill(g->pile[card], size += rules->deck[card]);
}

/* The games of a series, from number `first` on. */
INLINE void deal(block *g, const tt_plan *plan, const options *rules, int kinds, uint64_t first) {
    uint64_t series = plan->seed;
    EACH_LANE (i) {
        uint64_t seed = tt_seed_of(series, first + (uint64_t)i);
        tt_rng rng = tt_seed_rng(seed);
        for (int word = 0; word < 4; word++)
            g->rng[word][i] = rng.s[word];
        g->bot_key[i] = tt_bot_key(seed);
    }
    bytes drawn;
    fill(g->running, mask(true));
    fill(g->greedy, (int)tt_seats_of(plan, TT_GREEDY));
    memset(g->place, START + GROUND, sizeof g->place);
    pile_up_turtles(g);
    for (u8 height = 0; rules->start == TT_START_STACK && height < TT_TURTLES; height++) { /* R4 */
        draw(g, TT_TURTLES, false, TT_TURTLES - height, drawn);
        for (u8 turtle = 0; turtle < TT_TURTLES; turtle++)
            EACH_LANE (i)
                g->place[turtle][i] -= either(mask(drawn[i] == turtle), height, 0);
    }
    pile_up_turtles(g);
    for (int seat = 0; seat < plan->players; seat++) { /* R3 */
        draw(g, TT_TURTLES, false, TT_TURTLES - seat, drawn);
        copy(g->turtle[seat], drawn);
    }
    pile_up_deck(g, rules);
    for (int seat = 0, size = rules->cards; seat < plan->players; seat++) { /* R6 */
        for (int held = 0; held < rules->hand; held++) {
            draw(g, kinds, true, size--, drawn);
            insert(g->hand + seat * rules->hand, held, drawn);
        }
    }
}

/* Put a game that is under way in one lane. */
INLINE void load(block *g, int i, const tt_world *world, const options *rules) {
    const tt_game *game = &world->game;
    for (int word = 0; word < 4; word++)
        g->rng[word][i] = game->rng.s[word];
    g->bot_key[i] = world->key;
    g->greedy[i] = world->greedy;
    for (int turtle = 0; turtle < TT_TURTLES; turtle++) {
        int square = game->board.square[turtle], height = game->board.height[turtle];
        g->place[turtle][i] = (u8)(square * SQUARE + GROUND - height);
        g->turtle[turtle][i] = game->turtle[turtle];
    }
    for (int card = 0, size = 0; card < TT_CARDS - 1; card++)
        g->pile[card][i] = (u8)(size += game->pile[card]);
    for (int seat = 0; seat < game->players; seat++)
        for (int slot = 0; slot < rules->hand; slot++)
            g->hand[seat * rules->hand + slot][i] = code_of(game->hand[seat][slot]);
}

/* R7: the discards are all the cards that nobody holds, and the one that is being played. */
INLINE void reshuffle(block *g, const options *rules, int players, const bytes played) {
    pile_up_deck(g, rules);
    for (int kind = 0; kind < TT_CARDS - 1; kind++) {
        u8 next = code_of(kind + 1);
        EACH_LANE (i)
            g->pile[kind][i] -= less(played[i], next);
        for (int held = 0; held < players * rules->hand; held++)
            EACH_LANE (i)
                g->pile[kind][i] += less(g->hand[held][i], next);
    }
}

#endif
