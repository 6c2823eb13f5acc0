/* The rewards of one game, and the bots that only the plain C can play. */
#include "batch/one_game.h"

#include "search/expert.h"

static uint8_t real_seat(const batch_block *batch, size_t i, int seat) {
    return (uint8_t)((batch->state->observer[i] + seat) % batch->players);
}

/* The game in a lane, with its real seats. It has no pile and no generator: a bot sees neither. */
static tt_game game_in_lane(const batch_block *batch, size_t i) {
    const tt_episodes *state = batch->state;
    const block *games = &state->games;
    tt_game game = {.rules = batch->env->series->rules, .players = (uint8_t)batch->players};
    game.current = real_seat(batch, i, state->current[i]);
    for (int turtle = 0; turtle < TT_TURTLES; turtle++) {
        game.board.square[turtle] = games->place[turtle][i] / SQUARE;
        game.board.height[turtle] = height_of(games->place[turtle][i]);
    }
    for (int seat = 0; seat < batch->players; seat++) {
        int real = real_seat(batch, i, seat);
        game.turtle[real] = games->turtle[seat][i];
        for (int slot = 0; slot < game.rules.hand; slot++)
            game.hand[real][slot] = card_of(games->hand[seat * game.rules.hand + slot][i]);
    }
    for (int card = 0; card < TT_CARDS; card++)
        game.discards[card] = state->discards[card][i];
    return game;
}

/* The beliefs about each real seat of a game, or NULL if no expert plays. */
static tt_belief *beliefs_of(const batch_block *batch, size_t i) {
    tt_belief *beliefs = batch->env->beliefs;
    return beliefs ? &beliefs[(batch->first_game + i) * TT_MAX_PLAYERS] : NULL;
}

void tt_write_outcome(const batch_block *batch, size_t i, unsigned winners) {
    const tt_environment *env = batch->env;
    size_t game = batch->first_game + i;
    env->terminated[game] = winners != 0;
    env->truncated[game] = winners == 0;
    if (winners == 0)
        return;

    /* A lone winner gets 1, which the others pay in equal parts. The row starts with the learner
     * if it has opponents, and otherwise with the real first seat. */
    int players = batch->players;
    float *rewards = env->rewards + game * (size_t)players;
    for (int seat = 0; seat < players; seat++) {
        int gain = players * tt_share(winners, seat) - TT_WHOLE_WIN;
        int column = env->has_opponents ? seat : real_seat(batch, i, seat);
        rewards[column] = (float)gain / (float)(TT_WHOLE_WIN * (players - 1));
    }
}

void tt_choose_in_lane(const batch_block *batch, size_t i, u8 *slot, u8 *mover) {
    const tt_episodes *state = batch->state;
    const tt_series *series = batch->env->series;
    tt_game game = game_in_lane(batch, i);
    int bot = series->bot[state->current[i]];
    uint32_t word = tt_bot_word(state->games.bot_key[i], state->turns[i]);
    tt_choice choice = tt_bot_choice(series, bot, &game, beliefs_of(batch, i), word);

    *slot = 0;
    while (game.hand[game.current][*slot] != choice.card)
        *slot += 1;
    *mover = (u8)(choice.turtle == TT_NO_TURTLE ? NOBODY : choice.turtle);
}

void tt_init_beliefs_in_lane(const batch_block *batch, size_t i) {
    for (int seat = 0; seat < batch->players; seat++)
        tt_init_belief(&beliefs_of(batch, i)[seat], &batch->env->series->rules);
}

void tt_update_belief_in_lane(const batch_block *batch, size_t i, u8 slot, u8 mover) {
    tt_game game = game_in_lane(batch, i);
    tt_choice choice = {
        .card = game.hand[game.current][slot],
        .turtle = mover < TT_TURTLES ? mover : TT_NO_TURTLE,
    };
    tt_update_belief(&beliefs_of(batch, i)[game.current], batch->env->series->odds, &game.rules,
                     &game.board, choice);
}
