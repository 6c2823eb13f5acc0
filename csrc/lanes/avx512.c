/* The lanes, compiled for AVX-512. */
#include "lanes/lanes.h"

#if TT_HAS_AVX
__attribute__((target("avx512f,avx512bw,avx512dq,avx512vl"))) void
tt_lanes_avx512(const tt_pool *pool, uint32_t max_turns) {
    play_in_lanes(pool, max_turns);
}
#endif
