/* A block of 64 games, and the operations that the lanes are written in.
 *
 * Every value is an array with one entry, or lane, for each game. The loops over the lanes have no
 * branches, so the compiler turns them into vector instructions. In place of a branch they use a
 * mask, a byte that is 0xFF for true and 0 for false:
 *
 *     if (a < b) x = y;      becomes    x = blend(less(a, b), y, x);
 *     if (a < b) count++;    becomes    count -= less(a, b);            as 0xFF is -1
 *
 * In a pool the games run in lock step: the seat to move and the size of the pile are the same in
 * all. A finished game goes on drawing cards, but its turtles stand still. The games of a batch do
 * not run in lock step: see batch/state.h. */
#ifndef TORTUES_LANES_BLOCK_H
#define TORTUES_LANES_BLOCK_H

#if defined(__GNUC__) && !defined(__clang__)
#pragma GCC optimize("no-tree-loop-distribute-patterns") /* which turns loops into memset */
/* These two passes are slow on the lanes' long functions, and gain almost no speed. */
#pragma GCC optimize("no-gcse", "no-gcse-after-reload")
#endif

#include "chance.h"
#include "lanes/pool.h"

#include <string.h>

/* Under a sanitizer nothing is vectorised, and forcing all inline takes minutes to compile. */
#if defined(__GNUC__) && !defined(__SANITIZE_ADDRESS__)
#define INLINE static inline __attribute__((always_inline))
#else
#define INLINE static inline
#endif

/* UNROLLED is for a short loop of constant length. A loop over the lanes that contains one is only
 * vectorised once it is unrolled. Clang 14 is nine times slower with GCC's form of the pragma.
 *
 * INDEPENDENT promises that no lane reads what another writes. GCC then drops its checks for
 * overlapping arrays, which makes random games a tenth faster. */
#if defined(__clang__)
#define UNROLLED _Pragma("clang loop unroll(full)")
#define INDEPENDENT
#elif defined(__GNUC__) && __GNUC__ >= 8
#define UNROLLED _Pragma("GCC unroll 40")
#define INDEPENDENT _Pragma("GCC ivdep")
#else
#define UNROLLED
#define INDEPENDENT
#endif

enum { TT_LANES = 64 };

#define EACH_LANE(i) INDEPENDENT for (int i = 0; i < TT_LANES; i++)

typedef uint8_t u8;
typedef u8 bytes[TT_LANES]; /* one byte for each game */
typedef uint32_t words[TT_LANES];

/* A turtle's place is one byte that sorts by square, and then from the top of a stack down:
 *
 *     bit   7   6 5 4 3   2 1 0
 *           0   square    7 - height
 *
 * So adding SQUARE advances one square, and GROUND is the low bits at the bottom of a stack. */
enum { SQUARE = 8, GROUND = 7, START = TT_START * SQUARE };

_Static_assert((TT_MAX_SQUARES * SQUARE) + GROUND < 128 && TT_TURTLES <= GROUND + 1,
               "a place is 7 bits");
_Static_assert(TT_MAX_DECK < 128, "and so is a count of cards");

/* A copy of tt_rules with no array in it, so that the compiler can keep it in registers. */
typedef struct {
    u8 squares, hand, start, back, carry, last, tie;
    const u8 *deck;
    int deck_size;
} lane_rules;

INLINE lane_rules lane_rules_of(const tt_rules *rules) {
    return (lane_rules){
        .squares = rules->squares,
        .hand = rules->hand,
        .start = rules->start,
        .back = rules->back,
        .carry = rules->carry,
        .last = rules->last,
        .tie = rules->tie,
        .deck = rules->deck,
        .deck_size = tt_deck_size(rules),
    };
}

/* In the lanes a card's code is 4 * family + value, which avoids dividing by 3. */
enum { FAMILY = 4 };
enum { NOBODY = 7 }; /* in place of the turtle to move, for a discard */

/* move_game, in packing.h, relies on all the fields from `running` to `hand` being bytes. */
typedef struct {
    words rng[4], bot_key;
    bytes running;      /* a mask */
    bytes length;       /* in turns */
    bytes winners;      /* a set of seats */
    bytes needs_replay; /* not 0 once the greedy bot has met TT_SCORES_INEXACT */
    bytes greedy_seats; /* a set; the other seats play at random */
    bytes place[TT_TURTLES];
    bytes turtle[TT_MAX_PLAYERS];             /* that each seat owns */
    bytes pile[TT_CARDS - 1];                 /* running totals: pile[c] counts cards 0 to c */
    bytes hand[TT_MAX_PLAYERS * TT_MAX_HAND]; /* codes, seat after seat, each hand sorted */
} block;

INLINE u8 mask(bool condition) {
    return (u8)-condition;
}

/* `yes` where the mask is true, and `no` where it is false. */
INLINE u8 blend(u8 condition, u8 yes, u8 no) {
    return (u8)((yes & condition) | (no & ~condition));
}

/* The mask of a < b. It is signed, because x86 before AVX-512 has no unsigned comparison. That is
 * safe, because all our values are below 128. */
INLINE u8 less(u8 a, u8 b) {
    return mask((int8_t)a < (int8_t)b);
}

INLINE u8 smaller(u8 a, u8 b) {
    return a < b ? a : b;
}

INLINE u8 larger(u8 a, u8 b) {
    return a < b ? b : a;
}

/* A place without its height: SQUARE times the number of the square. */
INLINE u8 square_of(u8 place) {
    return place & (u8)~GROUND;
}

INLINE u8 height_of(u8 place) {
    return ~place & GROUND;
}

/* Not memset and memcpy, whose narrow stores would stall the wide loads that follow. */
INLINE void fill(bytes row, int value) {
    EACH_LANE (i)
        row[i] = (u8)value;
}

INLINE void copy(u8 *restrict to, const u8 *restrict from) {
    EACH_LANE (i)
        to[i] = from[i];
}

/* The lanes in which a mask is true, as a set of bits. */
INLINE uint64_t lanes_where(const bytes condition) {
    uint64_t set = 0;
    for (int first = 0; first < TT_LANES; first += 8) {
        uint64_t masks = 0;
        for (int i = 0; i < 8; i++)
            masks |= (uint64_t)condition[first + i] << 8 * i;
        /* Keep bit i of byte i. The multiplication then adds all eight bytes into the top one. */
        uint64_t bits = (masks & 0x8040201008040201u) * 0x0101010101010101u >> 56;
        set |= bits << first;
    }
    return set;
}

/* Remove the first member of a set that is not empty, and return it. */
INLINE size_t take_first(uint64_t *set) {
#if defined(__GNUC__)
    size_t first = (size_t)__builtin_ctzll(*set);
#else
    size_t first = 0;
    while (!(*set >> first & 1))
        first++;
#endif
    *set &= *set - 1;
    return first;
}

INLINE u8 code_of(int card) {
    return (u8)(card + card / TT_VALUES);
}

INLINE u8 card_of(u8 code) {
    return (u8)(code - code / FAMILY);
}

INLINE u8 family_of(u8 code) {
    return code / FAMILY;
}

INLINE u8 value_of(u8 code) {
    return code % FAMILY;
}

#endif
