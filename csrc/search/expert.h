/* The choice of any built-in bot, the expert included. */
#ifndef TORTUES_SEARCH_EXPERT_H
#define TORTUES_SEARCH_EXPERT_H

#include "bots/series.h"
#include "search/beliefs.h"

/* What `bot` plays for the seat to move, given 32 random bits. Only the expert reads `beliefs`. */
tt_choice tt_bot_choice(const tt_series *series, int bot, const tt_game *game,
                        const tt_belief beliefs[TT_MAX_PLAYERS], uint32_t word);

#endif
