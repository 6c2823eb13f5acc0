/* Playing a pool of games on the widest path there is. */
#ifndef TORTUES_LANES_POOL_H
#define TORTUES_LANES_POOL_H

#include "lanes/job.h"

/* cffi: begin */

/* The widest path that this processor can run. */
int tt_best_path(void);

/* cffi: end */

void tt_note_start(tt_starts *starts, int n, const tt_game *game);
void tt_play_pool(tt_job job);

#endif
