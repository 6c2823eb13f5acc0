/* Games between random bots, TT_LANES at a time.
 *
 * Every value is an array with one entry for each game, and every loop over the lanes is free of
 * branches, so the compiler makes vector code of it. The games run in lock step: the seat to move
 * and the size of the pile are the same in all. A finished game goes on drawing, but its turtles
 * stand still. The same source is compiled once for each instruction set. */
#include "tortues.h"

#include <string.h>

#if defined(__GNUC__)
#define INLINE static inline __attribute__((always_inline))
#else
#define INLINE static inline
#endif

#define EACH_LANE(i) for (int i = 0; i < TT_LANES; i++)

typedef uint8_t u8;
typedef u8 bytes[TT_LANES];
typedef uint32_t words[TT_LANES];

/* A turtle's place is one byte that sorts as the ranking does (R15):
 *
 *     bit   7   6 5 4 3   2 1 0
 *           0   square    7 - height
 */
enum { SQUARE = 8, GROUND = 7, START = TT_START * SQUARE, FINISH = TT_FINISH * SQUARE };

typedef struct {
    words rng[4], bot_key;
    bytes place[TT_TURTLES];
    bytes turtle[TT_MAX_PLAYERS];
    bytes hand[TT_MAX_PLAYERS][TT_HAND];
    bytes pile[TT_CARDS]; /* running totals, as in tt_pile */
    bytes running;        /* a mask */
} games;

/* A mask is all ones for true and all zeros for false. */
INLINE u8 mask(bool condition) {
    return (u8)-condition;
}

INLINE u8 either(u8 condition, u8 yes, u8 no) {
    return (u8)((yes & condition) | (no & ~condition));
}

/* Signed, because x86 before AVX-512 has no unsigned comparison. All our values are below 128. */
INLINE u8 less(u8 a, u8 b) {
    return mask((int8_t)a < (int8_t)b);
}

INLINE u8 smaller(u8 a, u8 b) {
    return a < b ? a : b;
}

INLINE u8 larger(u8 a, u8 b) {
    return a < b ? b : a;
}

INLINE u8 square_of(u8 place) {
    return place & (u8)~GROUND;
}

INLINE void draw(games *g, int kinds, int size, bytes card) {
    bytes k;
    EACH_LANE (i)
        k[i] = tt_below(tt_xoshiro(&g->rng[0][i], &g->rng[1][i], &g->rng[2][i], &g->rng[3][i]),
                        (uint32_t)size);
    memset(card, kinds - 1, TT_LANES);
#if defined(__clang__) /* which otherwise makes scalar code of it, 15 times slower */
#pragma clang loop unroll(disable)
#endif
    for (int kind = 0; kind < kinds - 1; kind++) {
        EACH_LANE (i) {
            u8 reached = less(k[i], g->pile[kind][i]); /* adding a mask subtracts one */
            g->pile[kind][i] += reached;
            card[i] += reached;
        }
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
    memcpy(hand[held], card, TT_LANES);
}

INLINE void pile_up_turtles(games *g) {
    for (int turtle = 0; turtle < TT_TURTLES; turtle++)
        memset(g->pile[turtle], turtle + 1, TT_LANES);
}

/* Returns the size of the deck. */
INLINE int pile_up_deck(games *g, int rules) {
    int size = 0;
    for (int card = 0; card < TT_CARDS; card++)
        memset(g->pile[card], size += tt_deck[rules][card], TT_LANES);
    return size;
}

INLINE int kinds_of_card(int rules) {
    return rules == TT_COURSE ? TT_VALUES * TT_ANY : TT_CARDS;
}

/* Returns the size of the pile. */
INLINE int deal(games *g, const tt_batch *batch, int rules, uint64_t first) {
    uint64_t batch_seed = batch->seed;
    EACH_LANE (i) {
        uint64_t seed = tt_seed_of(batch_seed, first + (uint64_t)i);
        tt_rng rng = tt_seed_rng(seed);
        for (int word = 0; word < 4; word++)
            g->rng[word][i] = rng.s[word];
        g->bot_key[i] = tt_bot_key(seed);
    }
    bytes drawn;
    memset(g->running, mask(true), TT_LANES);
    memset(g->place, START + GROUND, sizeof g->place);
    pile_up_turtles(g);
    for (u8 height = 0; rules == TT_COURSE && height < TT_TURTLES; height++) { /* R4 */
        draw(g, TT_TURTLES, TT_TURTLES - height, drawn);
        for (u8 turtle = 0; turtle < TT_TURTLES; turtle++)
            EACH_LANE (i)
                g->place[turtle][i] -= either(mask(drawn[i] == turtle), height, 0);
    }
    pile_up_turtles(g);
    for (int seat = 0; seat < batch->players; seat++) { /* R3 */
        draw(g, TT_TURTLES, TT_TURTLES - seat, drawn);
        memcpy(g->turtle[seat], drawn, TT_LANES);
    }
    int size = pile_up_deck(g, rules);
    for (int seat = 0; seat < batch->players; seat++) { /* R6 */
        for (int held = 0; held < TT_HAND; held++) {
            draw(g, kinds_of_card(rules), size--, drawn);
            insert(g->hand[seat], held, drawn);
        }
    }
    return size;
}

/* R7: the discards are all the cards that nobody holds. Returns how many they are. */
INLINE int reshuffle(games *g, int rules, int players, int drawing) {
    int size = pile_up_deck(g, rules);
    for (int seat = 0; seat < players; seat++)
        for (int slot = 0; slot < TT_HAND - (seat == drawing); slot++, size--)
            for (u8 kind = 0; kind < TT_CARDS; kind++)
                EACH_LANE (i)
                    g->pile[kind][i] += less(g->hand[seat][slot][i], kind + 1);
    return size;
}

INLINE u8 family_of(u8 card) {
    return card / TT_VALUES;
}

INLINE u8 value_of(u8 card) {
    return card % TT_VALUES;
}

INLINE u8 last_place(const games *g, int i) {
    u8 last = g->place[0][i];
    for (int turtle = 1; turtle < TT_TURTLES; turtle++)
        last = smaller(last, g->place[turtle][i]);
    return last;
}

INLINE void take_out(bytes *hand, const bytes slot, bytes card) {
    EACH_LANE (i) {
        u8 taken = hand[0][i];
        for (u8 s = 0; s < TT_HAND - 1; s++) {
            u8 before = less(s, slot[i]);
            taken = either(before, hand[s + 1][i], taken);
            hand[s][i] = either(before, hand[s][i], hand[s + 1][i]);
        }
        card[i] = taken;
    }
}

/* The random bot under course rules, where every card can be played and leaves no choice. */
INLINE void choose_course(games *g, bytes *hand, uint32_t turn, bytes card, bytes mover) {
    bytes slot;
    EACH_LANE (i)
        slot[i] = tt_below(tt_bot_word(g->bot_key[i], turn), TT_HAND);
    take_out(hand, slot, card);
    EACH_LANE (i) {
        u8 turtle = family_of(card[i]), last = last_place(g, i);
        u8 wants_last = mask(turtle == TT_LAST);
        for (u8 other = 0; other < TT_TURTLES; other++) /* R16 */
            turtle = either(wants_last & mask(g->place[other][i] == last), other, turtle);
        mover[i] = turtle;
    }
}

/* For each turtle, a mask of whether a boxed card may move it. */
INLINE void allow(const games *g, const bytes card, bytes allowed[TT_TURTLES]) {
    EACH_LANE (i) {
        u8 family = family_of(card[i]), back = mask(value_of(card[i]) == TT_BACK);
        u8 rear = square_of(last_place(g, i));
        for (u8 turtle = 0; turtle < TT_TURTLES; turtle++) {
            u8 square = square_of(g->place[turtle][i]);
            u8 named = mask(family == turtle) | mask(family == TT_ANY) |       /* R8, B4 */
                       (mask(family == TT_LAST) & mask(square == rear));       /* B5 */
            allowed[turtle][i] = named & (u8) ~(back & mask(square == START)); /* B3 */
        }
    }
}

/* Pick at random one of five masks that is set, or 5 if none is, and use up part of the word. */
INLINE void pick(bytes masks[5], words word, bytes picked) {
    bytes count, k;
    EACH_LANE (i)
        count[i] = (u8) - (masks[0][i] + masks[1][i] + masks[2][i] + masks[3][i] + masks[4][i]);
    EACH_LANE (i) {
        k[i] = tt_below(word[i], count[i]);
        word[i] = tt_leftover(word[i], count[i]);
    }
    EACH_LANE (i) {
        u8 seen = 0, index = 5;
        for (int m = 0; m < 5; m++) {
            seen -= masks[m][i];
            index += less(k[i], seen);
        }
        picked[i] = index;
    }
}

/* The random bot under boxed rules. A discard gets a mover that is no turtle. */
INLINE void choose_boxed(games *g, bytes *hand, uint32_t turn, bytes card, bytes mover) {
    words word;
    bytes playable[TT_HAND], allowed[TT_TURTLES], slot, stuck;
    EACH_LANE (i)
        word[i] = tt_bot_word(g->bot_key[i], turn);
    memset(stuck, mask(true), TT_LANES);
    for (int s = 0; s < TT_HAND; s++) {
        allow(g, hand[s], allowed);
        EACH_LANE (i) {
            playable[s][i] =
                allowed[0][i] | allowed[1][i] | allowed[2][i] | allowed[3][i] | allowed[4][i];
            stuck[i] &= (u8)~playable[s][i];
        }
    }
    for (int s = 0; s < TT_HAND; s++)
        EACH_LANE (i)
            playable[s][i] |= stuck[i]; /* B6 */
    pick(playable, word, slot);
    take_out(hand, slot, card);
    allow(g, card, allowed);
    pick(allowed, word, mover);
}

INLINE void move_turtles(games *g, int rules, const bytes card, const bytes mover) {
    u8 boxed = mask(rules == TT_BOXED);
    EACH_LANE (i) {
        u8 place = 0, there = 0, front = 0, value = value_of(card[i]);
        for (u8 turtle = 0; turtle < TT_TURTLES; turtle++)
            place |= mask(mover[i] == turtle) & g->place[turtle][i];
        u8 stride = either(mask(value == TT_BACK), (u8)-SQUARE, (u8)((2 - value) * SQUARE));
        u8 from = square_of(place);
        u8 to = larger(START, smaller((u8)(from + stride), FINISH)); /* R12, R13 */
        for (int turtle = 0; turtle < TT_TURTLES; turtle++)
            there -= mask(square_of(g->place[turtle][i]) == to);

        u8 shift = (u8)(to + GROUND - there - place); /* R11 */
        u8 moving = g->running[i] & (u8)~mask(to == from);
        u8 alone = boxed & mask(from == START), apart = boxed & mask(to == START); /* B2 */
        for (u8 turtle = 0; turtle < TT_TURTLES; turtle++) {
            u8 own = g->place[turtle][i];
            u8 carried = mask(square_of(own) == from) & (u8)~less(place, own); /* R9, R10 */
            u8 moves = moving & either(alone, mask(mover[i] == turtle), carried);
            own = either(moves, either(apart, START + GROUND, (u8)(own + shift)), own);
            g->place[turtle][i] = own;
            front = larger(front, own);
        }
        g->running[i] = less(front, FINISH); /* R14 */
    }
}

/* R17. Places are equal only on the boxed start, which gives B7. */
INLINE void find_winners(const games *g, int players, bytes winners) {
    bytes owned[TT_MAX_PLAYERS] = {{0}}, best = {0};
    for (int seat = 0; seat < players; seat++) {
        EACH_LANE (i) {
            for (u8 turtle = 0; turtle < TT_TURTLES; turtle++)
                owned[seat][i] |= mask(g->turtle[seat][i] == turtle) & g->place[turtle][i];
            best[i] = larger(best[i], owned[seat][i]);
        }
    }
    memset(winners, 0, TT_LANES);
    for (int seat = 0; seat < players; seat++)
        EACH_LANE (i)
            winners[i] |= mask(owned[seat][i] == best[i]) & (u8)~g->running[i] & (u8)(1 << seat);
}

INLINE void play_rules(const tt_batch *batch, int rules, uint64_t first, u8 max_turns,
                       u8 *restrict winners, u8 *restrict lengths) {
    games g;
    int players = batch->players, pile_size = deal(&g, batch, rules, first);
    memset(lengths, 0, TT_LANES);
    for (u8 turn = 0, any_running = 1; turn < max_turns && any_running; turn++) {
        int seat = turn % players;
        bytes card, mover;
        if (rules == TT_COURSE)
            choose_course(&g, g.hand[seat], turn, card, mover);
        else
            choose_boxed(&g, g.hand[seat], turn, card, mover);
        EACH_LANE (i)
            lengths[i] -= g.running[i];
        move_turtles(&g, rules, card, mover);
        if (pile_size == 0)
            pile_size = reshuffle(&g, rules, players, seat);
        draw(&g, kinds_of_card(rules), pile_size--, card);
        insert(g.hand[seat], TT_HAND - 1, card);
        any_running = 0;
        EACH_LANE (i)
            any_running |= g.running[i];
    }
    find_winners(&g, players, winners);
}

/* Two calls, so that each is compiled with its rules as a constant. */
INLINE void play(const tt_batch *batch, uint64_t first, u8 max_turns, u8 *winners, u8 *lengths) {
    if (batch->rules == TT_COURSE)
        play_rules(batch, TT_COURSE, first, max_turns, winners, lengths);
    else
        play_rules(batch, TT_BOXED, first, max_turns, winners, lengths);
}

#if defined(__GNUC__) && defined(__x86_64__)

__attribute__((target("avx2"))) static void play_avx2(const tt_batch *batch, uint64_t first,
                                                      u8 max_turns, u8 *winners, u8 *lengths) {
    play(batch, first, max_turns, winners, lengths);
}

__attribute__((target("avx512f,avx512bw,avx512dq,avx512vl"))) static void
play_avx512(const tt_batch *batch, uint64_t first, u8 max_turns, u8 *winners, u8 *lengths) {
    play(batch, first, max_turns, winners, lengths);
}

int tt_best_path(void) {
    if (__builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512dq") &&
        __builtin_cpu_supports("avx512vl"))
        return TT_AVX512;
    return __builtin_cpu_supports("avx2") ? TT_AVX2 : TT_BASELINE;
}

#else

#define play_avx2 play
#define play_avx512 play

int tt_best_path(void) {
    return TT_BASELINE;
}

#endif

void tt_play_lanes(const tt_batch *batch, uint64_t first, uint8_t max_turns,
                   uint8_t winners[TT_LANES], uint8_t lengths[TT_LANES]) {
    int best = tt_best_path(), path = batch->path < best ? batch->path : best;
    if (path == TT_AVX512)
        play_avx512(batch, first, max_turns, winners, lengths);
    else if (path == TT_AVX2)
        play_avx2(batch, first, max_turns, winners, lengths);
    else
        play(batch, first, max_turns, winners, lengths);
}
