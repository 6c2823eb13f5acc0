/* The lanes, for AVX2. */
#include "lanes/lanes.h"

#if TT_HAS_AVX
__attribute__((target("avx2"))) void tt_lanes_avx2(const tt_job *job) {
    play(job);
}
#endif
