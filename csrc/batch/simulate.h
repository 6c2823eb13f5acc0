/* Many games between built-in bots. */
#ifndef TORTUES_BATCH_SIMULATE_H
#define TORTUES_BATCH_SIMULATE_H

#include "bots/series.h"

/* cffi: begin */

/* Columns, with an entry for each game of a series. */
typedef struct {
    uint64_t *seed;
    uint32_t *turns;
    uint8_t *finished, *turtle[TT_MAX_PLAYERS], *height[TT_MAX_PLAYERS];
    float *win[TT_MAX_PLAYERS];
} tt_table;

typedef struct {
    uint64_t wins[TT_MAX_PLAYERS]; /* in parts of TT_WHOLE_WIN */
    uint64_t unfinished;
    uint64_t *lengths;     /* games of each length: max_turns + 1 entries */
    const tt_table *table; /* if one is wanted */
} tt_tally;

/* Play `count` games of a series, from number `first` on, and add them to the tally. */
void tt_play_batch(const tt_plan *plan, uint64_t first, uint32_t count, tt_tally *tally);

/* cffi: end */

#endif
