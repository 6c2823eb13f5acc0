/* Up to TT_POOL games to play at once, in blocks of TT_LANES. */
#ifndef TORTUES_LANES_JOB_H
#define TORTUES_LANES_JOB_H

#include "bots/series.h"

enum { TT_LANES = 64, TT_POOL = 512 };

typedef struct {
    uint8_t winners[TT_POOL];
    uint32_t length[TT_POOL];
} tt_results;

typedef struct {
    uint8_t turtle[TT_MAX_PLAYERS][TT_POOL], height[TT_MAX_PLAYERS][TT_POOL];
} tt_starts;

typedef struct {
    const tt_plan *plan;
    const tt_world *worlds; /* or NULL for the plan's deals, from number `first` on */
    uint64_t first;
    int count;
    int openings; /* if any, the games are played once after each of these first choices */
    const tt_choice *opening;
    tt_results *results; /* one, or one for each opening */
    tt_starts *starts;   /* if they are wanted */
    uint32_t lane_turns;
} tt_job;

/* On Windows, GCC does not align the stack for the AVX values that it keeps there. */
#if defined(__GNUC__) && defined(__x86_64__) && !defined(_WIN32)
#define TT_HAS_AVX 1
#else
#define TT_HAS_AVX 0
#endif

void tt_lanes_baseline(const tt_job *job);
void tt_lanes_avx2(const tt_job *job);
void tt_lanes_avx512(const tt_job *job);

#endif
