/* The lanes' deal, draws and hands.
 *
 * A pile is kept as running totals: pile[k] counts the items of kinds 0 to k. The last total is the
 * size of the pile. The caller knows it, so it is not kept here. */
#ifndef TORTUES_LANES_CARDS_H
#define TORTUES_LANES_CARDS_H

#include "lanes/block.h"

/* What the pile holds. The deal borrows it to draw the turtles. */
typedef enum { TURTLES, CARDS } pile_contents;

/* Take the item at `position` out of the pile, and write its card code or its turtle. A position
 * past the end leaves the pile as it is. */
INLINE void take_from_pile(block *games, pile_contents contents, int kinds, const bytes position,
                           bytes item) {
    /* Start from the last kind, and step down once for each running total that includes the item.
     * A true mask is -1, so adding it subtracts one. */
    EACH_LANE (i) {
        u8 drawn = contents == CARDS ? code_of(kinds - 1) : (u8)(kinds - 1);
        UNROLLED
        for (int kind = 0; kind < kinds - 1; kind++) {
            u8 includes_mask = less(position[i], games->pile[kind][i]);
            /* Card codes skip one number after each TT_BACK card: see code_of. */
            int gap = (contents == CARDS && kind % TT_VALUES == TT_BACK) ? 2 : 1;
            games->pile[kind][i] += includes_mask;
            drawn += (u8)(includes_mask * gap);
        }
        item[i] = drawn;
    }
}

/* Take a random item out of a pile of `size`, and write its card code or its turtle. */
INLINE void draw(block *games, pile_contents contents, int kinds, int size, bytes item) {
    bytes position;
    EACH_LANE (i) {
        uint32_t word =
            tt_xoshiro(&games->rng[0][i], &games->rng[1][i], &games->rng[2][i], &games->rng[3][i]);
        position[i] = tt_below(word, (uint32_t)size);
    }
    take_from_pile(games, contents, kinds, position, item);
}

/* Add a card to the `held` sorted cards of a hand. This overwrites `card`. */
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

/* Read the card that is in `slot` of a hand of `held` cards. */
INLINE void card_in(bytes *hand, int held, const bytes slot, bytes card) {
    copy(card, hand[0]);
    for (u8 s = 0; s < held - 1; s++)
        EACH_LANE (i)
            card[i] = blend(less(s, slot[i]), hand[s + 1][i], card[i]);
}

/* Remove the card in `slot` and insert `card`, in a single pass. This overwrites `card`. */
INLINE void exchange(bytes *hand, int held, const bytes slot, bytes card) {
    for (u8 s = 0; s < held - 1; s++) {
        EACH_LANE (i) {
            u8 other = blend(less(s, slot[i]), hand[s][i], hand[s + 1][i]);
            hand[s][i] = smaller(other, card[i]);
            card[i] = larger(other, card[i]);
        }
    }
    copy(hand[held - 1], card);
}

INLINE void fill_pile_with_turtles(block *games) {
    for (int turtle = 0; turtle < TT_TURTLES; turtle++)
        fill(games->pile[turtle], turtle + 1);
}

INLINE void fill_pile_with_deck(block *games, const lane_rules *rules) {
    int total = 0;
    for (int card = 0; card < TT_CARDS - 1; card++) {
        total += rules->deck[card];
        fill(games->pile[card], total);
    }
}

INLINE void seed_lane(block *games, int i, uint64_t seed) {
    tt_rng rng = tt_seed_rng(seed);
    for (int word = 0; word < 4; word++)
        games->rng[word][i] = rng.s[word];
    games->bot_key[i] = tt_bot_key(seed);
}

/* R4: stack the turtles, which all stand on the ground of the start, in a random order. */
INLINE void stack_turtles(block *games) {
    bytes drawn;
    fill_pile_with_turtles(games);
    for (u8 height = 0; height < TT_TURTLES; height++) {
        draw(games, TURTLES, TT_TURTLES, TT_TURTLES - height, drawn);
        for (u8 turtle = 0; turtle < TT_TURTLES; turtle++)
            EACH_LANE (i)
                games->place[turtle][i] -= blend(mask(drawn[i] == turtle), height, 0);
    }
}

/* Deal 64 games, with the same draws as tt_deal. Call seed_lane for each of them first. */
INLINE void deal(block *games, const lane_rules *rules, int players, int kinds) {
    fill(games->running, mask(true));
    memset(games->place, START + GROUND, sizeof games->place); /* R2 */
    if (rules->start == TT_START_STACK)
        stack_turtles(games);

    bytes drawn;
    fill_pile_with_turtles(games);
    for (int seat = 0; seat < players; seat++) { /* R3 */
        draw(games, TURTLES, TT_TURTLES, TT_TURTLES - seat, drawn);
        copy(games->turtle[seat], drawn);
    }

    fill_pile_with_deck(games, rules);
    int pile_size = rules->deck_size;
    for (int seat = 0; seat < players; seat++) { /* R6 */
        for (int held = 0; held < rules->hand; held++) {
            draw(games, CARDS, kinds, pile_size, drawn);
            pile_size--;
            insert(games->hand + seat * rules->hand, held, drawn);
        }
    }
}

/* Copy a game that is under way into lane `i`. */
INLINE void load_game(block *games, int i, const tt_bot_game *start, const lane_rules *rules) {
    const tt_game *game = &start->game;
    for (int word = 0; word < 4; word++)
        games->rng[word][i] = game->rng.s[word];
    games->bot_key[i] = start->bot_key;
    games->greedy_seats[i] = start->greedy_seats;
    for (int turtle = 0; turtle < TT_TURTLES; turtle++)
        games->place[turtle][i] =
            (u8)(game->board.square[turtle] * SQUARE + GROUND - game->board.height[turtle]);
    for (int seat = 0; seat < TT_MAX_PLAYERS; seat++)
        games->turtle[seat][i] = game->turtle[seat];
    int total = 0;
    for (int card = 0; card < TT_CARDS - 1; card++) {
        total += game->pile[card];
        games->pile[card][i] = (u8)total;
    }
    for (int seat = 0; seat < game->players; seat++)
        for (int slot = 0; slot < rules->hand; slot++)
            games->hand[seat * rules->hand + slot][i] = code_of(game->hand[seat][slot]);
}

/* R7. The lanes keep no discards: the new pile is the deck, less the hands, plus the card played,
 * which is still in its hand. */
INLINE void reshuffle(block *games, const lane_rules *rules, int players, const bytes played) {
    fill_pile_with_deck(games, rules);
    for (int kind = 0; kind < TT_CARDS - 1; kind++) {
        u8 next = code_of(kind + 1);
        EACH_LANE (i)
            games->pile[kind][i] -= less(played[i], next);
        for (int slot = 0; slot < players * rules->hand; slot++)
            EACH_LANE (i)
                games->pile[kind][i] += less(games->hand[slot][i], next);
    }
}

#endif
