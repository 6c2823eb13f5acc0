/* The lanes, compiled for AVX2. */
#include "lanes/lanes.h"

#if TT_HAS_AVX
__attribute__((target("avx2"))) void tt_lanes_avx2(const tt_pool *pool, uint32_t max_turns) {
    play_in_lanes(pool, max_turns);
}
#endif
