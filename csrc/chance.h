/* The random number generators. They must never change: a seed gives the same game in every
 * release. tortues/common/rng.py has the same functions in Python. */
#ifndef TORTUES_CHANCE_H
#define TORTUES_CHANCE_H

#include "tortues.h"

/* Output number `n`, from 0, of SplitMix64. */
static inline uint64_t tt_splitmix(uint64_t seed, uint64_t n) {
    uint64_t z = seed + (n + 1) * 0x9E3779B97F4A7C15u;
    z = (z ^ (z >> 30)) * 0xBF58476D1CE4E5B9u;
    z = (z ^ (z >> 27)) * 0x94D049BB133111EBu;
    return z ^ (z >> 31);
}

/* The seed of game number `game` in a series of games. */
static inline uint64_t tt_seed_of(uint64_t seed, uint64_t game) {
    return tt_splitmix(tt_splitmix(seed, 0), game);
}

/* A new generator for a game's deal and draws. */
static inline tt_rng tt_seed_rng(uint64_t seed) {
    uint64_t a = tt_splitmix(seed, 0), b = tt_splitmix(seed, 1);
    return (tt_rng){{(uint32_t)a, (uint32_t)(a >> 32), (uint32_t)b, (uint32_t)(b >> 32)}};
}

/* xoshiro128++, on four separate words so that the lanes can keep each in an array. */
static inline uint32_t tt_xoshiro(uint32_t *s0, uint32_t *s1, uint32_t *s2, uint32_t *s3) {
    uint32_t a = *s0;
    uint32_t b = *s1;
    uint32_t c = *s2 ^ a;
    uint32_t d = *s3 ^ b;
    uint32_t sum = a + *s3;
    *s0 = a ^ d;
    *s1 = b ^ c;
    *s2 = c ^ (b << 9);
    *s3 = d << 11 | d >> 21;
    return (sum << 7 | sum >> 25) + a;
}

static inline uint32_t tt_next_word(tt_rng *rng) {
    return tt_xoshiro(&rng->s[0], &rng->s[1], &rng->s[2], &rng->s[3]);
}

/* A number below n, for n up to 256, from the top 24 bits of a word. */
static inline uint8_t tt_below(uint32_t word, uint32_t n) {
    return (uint8_t)((word >> 8) * n >> 24);
}

/* The random bits that tt_below(word, n) did not use. They are enough for one more choice. */
static inline uint32_t tt_leftover(uint32_t word, uint32_t n) {
    return (word >> 8) * n << 8;
}

/* The bots' random numbers come from this key, so that they do not disturb the game's draws. */
static inline uint32_t tt_bot_key(uint64_t seed) {
    return (uint32_t)tt_splitmix(seed, 2);
}

/* A bot's 32 random bits for one move: a counter, hashed by MurmurHash3's finaliser. */
static inline uint32_t tt_bot_word(uint32_t key, uint32_t move_number) {
    uint32_t z = key + move_number * 0x9E3779B9u;
    z = (z ^ (z >> 16)) * 0x85EBCA6Bu;
    z = (z ^ (z >> 13)) * 0xC2B2AE35u;
    return z ^ (z >> 16);
}

#endif
