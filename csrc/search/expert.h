/* The choice of any built-in bot, the expert included. */
#ifndef TORTUES_SEARCH_EXPERT_H
#define TORTUES_SEARCH_EXPERT_H

#include "bots/series.h"
#include "search/beliefs.h"

tt_choice tt_bot_choice(const tt_plan *plan, int bot, const tt_game *game,
                        const tt_belief beliefs[TT_MAX_PLAYERS], uint32_t word);

#endif
