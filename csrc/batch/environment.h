/* A batch of games for a learner. */
#ifndef TORTUES_BATCH_ENVIRONMENT_H
#define TORTUES_BATCH_ENVIRONMENT_H

#include "binding/binding.h"
#include "bots/series.h"
#include "search/beliefs.h"

/* cffi: begin */

typedef struct {
    tt_game game;
    uint64_t series, deals; /* the seed of its games' seeds, and how many it has had */
    uint64_t legal;         /* a set of actions */
    uint32_t turns;
    uint8_t learner, has_ended;
    uint8_t meaning[TT_MOVES]; /* of each legal action: 8 * card + turtle + 1 */
    uint8_t played[TT_MAX_PLAYERS][TT_TURTLES * TT_VALUES + 1]; /* by turtle and value; a spare */
} tt_episode;

/* The arrays are those of RaceBatch, with a row for each game. */
typedef struct {
    const tt_plan *plan; /* whose bots are counted from the learner's seat */
    size_t count, size, actions, cards;
    bool relative, has_opponents;
    uint8_t card[TT_CARDS];                   /* in each slot of an observation's hand */
    uint8_t slot[TT_CARDS];                   /* of each card there */
    uint8_t action[TT_CARDS][TT_TURTLES + 1]; /* for each card on each turtle, then discarded */
    tt_episode *episodes;
    tt_belief *beliefs; /* TT_MAX_PLAYERS for each game, if an expert plays */
    int8_t *observations, *final_observations, *current;
    bool *masks, *terminated, *truncated;
    float *rewards;
    uint64_t *seeds;
} tt_lesson;

enum { TT_WAIT = -1, TT_RESIGN = -2, TT_REDEAL = -3 }; /* in place of an action */

void tt_start_series(const tt_lesson *lesson, size_t i, uint64_t seed);
/* The first game whose action is not legal, or else their count. */
size_t tt_first_illegal(const tt_lesson *lesson, const int64_t actions[]);
void tt_step_lesson(const tt_lesson *lesson, const int64_t actions[], size_t first, size_t stop);

/* cffi: end */

#endif
