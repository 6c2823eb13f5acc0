/* The lanes, compiled once for each instruction set. Each function plays at most `max_turns` turns
 * of a pool's games. A lane counts its turns in one byte, so that must be below 256. */
#ifndef TORTUES_LANES_TARGETS_H
#define TORTUES_LANES_TARGETS_H

#include "lanes/pool.h"

/* On Windows, GCC does not align the stack for the AVX values that it keeps there. */
#if defined(__GNUC__) && defined(__x86_64__) && !defined(_WIN32)
#define TT_HAS_AVX 1
#else
#define TT_HAS_AVX 0
#endif

void tt_lanes_baseline(const tt_pool *pool, uint32_t max_turns);
void tt_lanes_avx2(const tt_pool *pool, uint32_t max_turns);
void tt_lanes_avx512(const tt_pool *pool, uint32_t max_turns);

#endif
