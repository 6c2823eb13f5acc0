/* Playing many games between built-in bots and adding up the results, for simulate(). */
#ifndef TORTUES_BATCH_SIMULATE_H
#define TORTUES_BATCH_SIMULATE_H

#include "bots/series.h"

/* cffi: begin */

/* The columns of simulate(table=True). Each has a row for every game of the series. */
typedef struct {
    uint64_t *seed;
    uint32_t *turns;
    uint8_t *finished;
    uint8_t *turtle[TT_MAX_PLAYERS];
    uint8_t *height[TT_MAX_PLAYERS]; /* of the seat's turtle, before the first move */
    float *win[TT_MAX_PLAYERS];
} tt_columns;

typedef struct {
    uint64_t wins[TT_MAX_PLAYERS]; /* in parts of TT_WHOLE_WIN */
    uint64_t unfinished;
    uint64_t *lengths;         /* a histogram of the games' turns, with max_turns + 1 entries */
    const tt_columns *columns; /* or NULL if they are not wanted */
} tt_totals;

/* Play `count` games of a series, from number `first` on, and add them to the totals. */
void tt_simulate(const tt_series *series, uint64_t first, uint32_t count, tt_totals *totals);

/* cffi: end */

#endif
