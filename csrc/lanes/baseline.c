/* The lanes, compiled for any processor. */
#include "lanes/lanes.h"

void tt_lanes_baseline(const tt_pool *pool, uint32_t max_turns) {
    play_in_lanes(pool, max_turns);
}
