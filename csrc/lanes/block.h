/* A block of TT_LANES games, and the operations that the lanes are written in.
 *
 * Every value is an array with one entry for each game, and every loop over the lanes is free of
 * branches, so the compiler makes vector code of it. The games run in lock step: the seat to move
 * and the size of the pile are the same in all. A finished game goes on drawing, but its turtles
 * stand still. */
#ifndef TORTUES_LANES_BLOCK_H
#define TORTUES_LANES_BLOCK_H

#if defined(__GNUC__) && !defined(__clang__)
#pragma GCC optimize("no-tree-loop-distribute-patterns") /* which turns loops into memset */
/* These two passes are slow on the lanes' long functions, and gain almost no speed. */
#pragma GCC optimize("no-gcse", "no-gcse-after-reload")
#endif

#include "chance.h"
#include "lanes/job.h"

#include <string.h>

/* Under a sanitizer nothing is vectorised, and forcing all inline takes minutes to compile. */
#if defined(__GNUC__) && !defined(__SANITIZE_ADDRESS__)
#define INLINE static inline __attribute__((always_inline))
#else
#define INLINE static inline
#endif

/* For a short loop within one over the lanes, which is only vectorised once this one is gone. */
#if defined(__clang__) || (defined(__GNUC__) && __GNUC__ >= 8)
#define UNROLLED _Pragma("GCC unroll 40")
#else
#define UNROLLED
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

/* The rules with no array in them, so that the compiler can keep them in registers. */
typedef struct {
    u8 squares, hand, start, back, carry, last, tie;
    const u8 *deck;
    int cards;
} options;

/* A card is coded as 4 * family + value, which spares a division. */
enum { FAMILY = 4, NOBODY = 7 };

typedef struct {
    words rng[4], bot_key;
    bytes running; /* a mask */
    bytes length;
    bytes winners; /* or TT_PLAY_AGAIN */
    bytes greedy;  /* the set of seats that are */
    bytes place[TT_TURTLES];
    bytes turtle[TT_MAX_PLAYERS];
    bytes pile[TT_CARDS - 1];                 /* pile[c] counts the cards of kinds 0 to c */
    bytes hand[TT_MAX_PLAYERS * TT_MAX_HAND]; /* one seat's after another, each sorted */
} block;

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

/* Not memset and memcpy, whose narrow stores would stall the wide loads that follow. */
INLINE void fill(bytes row, int value) {
    EACH_LANE (i)
        row[i] = (u8)value;
}

INLINE void copy(u8 *restrict to, const u8 *restrict from) {
    EACH_LANE (i)
        to[i] = from[i];
}

INLINE u8 code_of(int card) {
    return (u8)(card + card / TT_VALUES);
}

INLINE u8 family_of(u8 code) {
    return code / FAMILY;
}

INLINE u8 value_of(u8 code) {
    return code % FAMILY;
}

#endif
