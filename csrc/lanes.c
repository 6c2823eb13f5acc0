/* Games between random bots, TT_LANES at a time.
 *
 * Every value is an array with one entry for each game, and every loop over the lanes is free of
 * branches, so the compiler makes vector code of it. The games run in lock step: the seat to move
 * and the size of the pile are the same in all. A finished game goes on drawing, but its turtles
 * stand still. The same source is compiled once for each instruction set. */
#include "internal.h"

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

/* A turtle's place is one byte that sorts by square, and then from the top of a stack down:
 *
 *     bit   7   6 5 4 3   2 1 0
 *           0   square    7 - height
 */
enum { SQUARE = 8, GROUND = 7, START = TT_START * SQUARE };

_Static_assert(TT_MAX_SQUARES *SQUARE + GROUND < 128 && TT_TURTLES <= GROUND + 1,
               "a place is 7 bits");
_Static_assert(TT_MAX_DECK < 128, "and so is a count of cards");

typedef struct {
    words rng[4], bot_key;
    bytes place[TT_TURTLES];
    bytes turtle[TT_MAX_PLAYERS];
    bytes hand[TT_MAX_PLAYERS][TT_MAX_HAND];
    bytes pile[TT_CARDS]; /* pile[c] counts the cards of kinds 0 to c */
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
INLINE int pile_up_deck(games *g, const tt_rules *rules) {
    int size = 0;
    for (int card = 0; card < TT_CARDS; card++)
        memset(g->pile[card], size += rules->deck[card], TT_LANES);
    return size;
}

/* Returns the size of the pile. */
INLINE int deal(games *g, const tt_batch *batch, const tt_rules *rules, int kinds, uint64_t first) {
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
    for (u8 height = 0; rules->start == TT_START_STACK && height < TT_TURTLES; height++) { /* R4 */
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
        for (int held = 0; held < rules->hand; held++) {
            draw(g, kinds, size--, drawn);
            insert(g->hand[seat], held, drawn);
        }
    }
    return size;
}

/* R7: the discards are all the cards that nobody holds. Returns how many they are. */
INLINE int reshuffle(games *g, const tt_rules *rules, int players, int drawing) {
    int size = pile_up_deck(g, rules);
    for (int seat = 0; seat < players; seat++)
        for (int slot = 0; slot < rules->hand - (seat == drawing); slot++, size--)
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

INLINE void take_out(bytes *hand, int held, const bytes slot, bytes card) {
    memcpy(card, hand[0], TT_LANES);
    for (u8 s = 0; s < held - 1; s++) {
        EACH_LANE (i) {
            u8 before = less(s, slot[i]);
            card[i] = either(before, hand[s + 1][i], card[i]);
            hand[s][i] = either(before, hand[s][i], hand[s + 1][i]);
        }
    }
}

/* For each turtle, a mask of whether a last card is about it. */
INLINE void find_last(const games *g, const tt_rules *rules, bytes last[TT_TURTLES]) {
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

/* The random bot, where every card can be played and leaves no choice. */
INLINE void choose_simply(games *g, const tt_rules *rules, bytes *hand, uint32_t turn, bytes card,
                          bytes mover) {
    bytes slot, last[TT_TURTLES];
    EACH_LANE (i)
        slot[i] = tt_below(tt_bot_word(g->bot_key[i], turn), rules->hand);
    take_out(hand, rules->hand, slot, card);
    find_last(g, rules, last);
    EACH_LANE (i) {
        u8 family = family_of(card[i]), rearmost = 0;
        for (u8 turtle = 0; turtle < TT_TURTLES; turtle++)
            rearmost |= last[turtle][i] & turtle;
        mover[i] = either(mask(family == TT_LAST), rearmost, family);
    }
}

/* For each turtle, a mask of whether a card may move it. */
INLINE void allow(const games *g, const tt_rules *rules, bytes last[TT_TURTLES], const bytes card,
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
    memset(picked, n, TT_LANES);
    for (int m = 0; m < n; m++) {
        EACH_LANE (i) {
            seen[i] -= masks[m][i];
            picked[i] += less(k[i], seen[i]);
        }
    }
}

/* The random bot under any rules. A discard gets a mover that is no turtle. */
INLINE void choose(games *g, const tt_rules *rules, bytes *hand, uint32_t turn, bytes card,
                   bytes mover) {
    words word;
    bytes playable[TT_MAX_HAND], last[TT_TURTLES], allowed[TT_TURTLES], slot, stuck;
    EACH_LANE (i)
        word[i] = tt_bot_word(g->bot_key[i], turn);
    find_last(g, rules, last);
    memset(stuck, mask(true), TT_LANES);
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
    take_out(hand, rules->hand, slot, card);
    allow(g, rules, last, card, allowed);
    pick(allowed, TT_TURTLES, word, mover);
}

INLINE void move_turtles(games *g, const tt_rules *rules, const bytes card, const bytes mover) {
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
INLINE void find_winners(const games *g, const tt_rules *rules, int players, bytes winners) {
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
    memset(winners, 0, TT_LANES);
    for (int seat = 0; seat < players; seat++)
        EACH_LANE (i)
            winners[i] |= mask(owned[seat][i] == best[i]) & (u8)~g->running[i] & (u8)(1 << seat);
}

INLINE void play_rules(const tt_batch *batch, tt_rules known, bool simple, uint64_t first,
                       u8 max_turns, u8 *restrict winners, u8 *restrict lengths) {
    games g;
    const tt_rules *rules = &known;
    int kinds = simple ? TT_VALUES * TT_ANY : TT_CARDS;
    int players = batch->players, pile_size = deal(&g, batch, rules, kinds, first);
    memset(lengths, 0, TT_LANES);
    for (u8 turn = 0, any_running = 1; turn < max_turns && any_running; turn++) {
        int seat = turn % players;
        bytes card, mover;
        if (simple)
            choose_simply(&g, rules, g.hand[seat], turn, card, mover);
        else
            choose(&g, rules, g.hand[seat], turn, card, mover);
        EACH_LANE (i)
            lengths[i] -= g.running[i];
        move_turtles(&g, rules, card, mover);
        if (pile_size == 0)
            pile_size = reshuffle(&g, rules, players, seat);
        draw(&g, kinds, pile_size--, card);
        insert(g.hand[seat], rules->hand - 1, card);
        any_running = 0;
        EACH_LANE (i)
            any_running |= g.running[i];
    }
    find_winners(&g, rules, players, winners);
}

/* Whether every card can be played and leaves no choice. */
static bool is_simple(const tt_rules *rules) {
    for (int card = 0; card < TT_CARDS; card++)
        if (rules->deck[card] && tt_player_chooses(rules, card))
            return false;
    return rules->back == TT_BACK_NOTHING && rules->start == TT_START_STACK;
}

/* The compiler makes a copy of the game for each call, with the fields just set as constants. */
INLINE void play(const tt_batch *batch, uint64_t first, u8 max_turns, u8 *winners, u8 *lengths) {
    tt_rules rules = batch->rules;
    bool simple = is_simple(&batch->rules), usual = rules.hand == 5 && rules.carry == TT_CARRY_BOTH;
    if (usual && simple && rules.last == TT_LAST_TOP) {
        rules.hand = 5, rules.carry = TT_CARRY_BOTH;
        rules.start = TT_START_STACK, rules.last = TT_LAST_TOP;
        play_rules(batch, rules, true, first, max_turns, winners, lengths);
    } else if (simple) {
        play_rules(batch, rules, true, first, max_turns, winners, lengths);
    } else if (usual) {
        rules.hand = 5, rules.carry = TT_CARRY_BOTH;
        play_rules(batch, rules, false, first, max_turns, winners, lengths);
    } else {
        play_rules(batch, rules, false, first, max_turns, winners, lengths);
    }
}

/* On Windows, GCC does not align the stack for the AVX values that it keeps there. */
#if defined(__GNUC__) && defined(__x86_64__) && !defined(_WIN32)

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
