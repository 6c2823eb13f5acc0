/* The lanes, for any processor. */
#include "lanes/lanes.h"

void tt_lanes_baseline(const tt_job *job) {
    play(job);
}
