/* Encoding a game as a row of numbers for a learner. */
#include "batch/observations.h"

#include <string.h>

enum { COLOURED_CARDS = TT_TURTLES * TT_VALUES }; /* the kinds of card that name a turtle */

/* How one observation numbers the turtles. */
typedef struct {
    uint8_t of_family[TT_ANY + 1]; /* last and any keep their numbers */
    uint8_t turtle[TT_TURTLES];    /* the inverse: which turtle has each number */
} numbering;

/* By colour; or, in a relative encoding, the observer's turtle first and the others by rank. */
static void number_turtles(const tt_environment *env, int own_turtle, const uint8_t rank[],
                           numbering *restrict numbers) {
    for (int turtle = 0; turtle < TT_TURTLES; turtle++) {
        int by_rank = rank[turtle] < rank[own_turtle] ? rank[turtle] + 1 : rank[turtle];
        numbers->of_family[turtle] = (uint8_t)(env->relative ? by_rank : turtle);
    }
    if (env->relative)
        numbers->of_family[own_turtle] = 0;
    numbers->of_family[TT_LAST] = TT_LAST;
    numbers->of_family[TT_ANY] = TT_ANY;
    for (uint8_t turtle = 0; turtle < TT_TURTLES; turtle++)
        numbers->turtle[numbers->of_family[turtle]] = turtle;
}

/* The card of the same value in another family. */
static int with_family(int card, int family) {
    return card + TT_VALUES * (family - tt_family(card));
}

static int renumbered(int card, const numbering *numbers) {
    return with_family(card, numbers->of_family[tt_family(card)]);
}

/* Copy each turtle's three counts, in the order of the turtles' numbers. Four bytes are copied
 * faster than three, and the next copy overwrites the fourth. So `counts` needs a 16th byte. */
static void copy_renumbered(int8_t *restrict to, const uint8_t *counts, const numbering *numbers) {
    for (int n = 0; n < TT_TURTLES; n++) {
        size_t size = n < TT_TURTLES - 1 ? 4 : TT_VALUES;
        memcpy(to + TT_VALUES * n, counts + TT_VALUES * numbers->turtle[n], size);
    }
}

static void encode_discards(const tt_environment *env, const tt_game *game,
                            const numbering *numbers, int8_t *restrict discards) {
    size_t slot = 0;
    bool has_all_coloured = env->card_slots >= COLOURED_CARDS &&
                            env->card_in_slot[COLOURED_CARDS - 1] == COLOURED_CARDS - 1;
    if (has_all_coloured) { /* a fast path, for most decks */
        copy_renumbered(discards, game->discards, numbers);
        slot = COLOURED_CARDS;
    }
    for (; slot < env->card_slots; slot++) {
        int card = env->card_in_slot[slot];
        if (card < COLOURED_CARDS)
            card = with_family(card, numbers->turtle[tt_family(card)]);
        discards[slot] = (int8_t)game->discards[card];
    }
}

/* The seat `offset` places after `seat`. This avoids %, which is slow. */
static int seat_after(int seat, int offset, int players) {
    return seat + offset < players ? seat + offset : seat + offset - players;
}

/* Write one seat's observation into `row`, and how it numbers the turtles into `numbers`. */
static void encode(const tt_environment *env, const tt_episode *episode, int seat,
                   numbering *restrict numbers, int8_t *restrict row) {
    const tt_game *game = &episode->game;
    int players = game->players;
    int track_length = game->rules.squares;

    /* The fields of an observation, end to end. */
    int8_t *own_turtle = row;
    int8_t *squares = own_turtle + TT_TURTLES;
    int8_t *ranks = squares + TT_TURTLES * track_length;
    int8_t *hand = ranks + TT_TURTLES * TT_TURTLES;
    int8_t *discards = hand + env->card_slots;
    int8_t *own_seat = discards + env->card_slots;
    int8_t *current = own_seat + players;
    int8_t *played = current + players;

    memset(row, 0, env->observation_size);
    uint8_t rank[TT_TURTLES];
    tt_rank(&game->rules, &game->board, rank);
    number_turtles(env, game->turtle[seat], rank, numbers);

    own_turtle[numbers->of_family[game->turtle[seat]]] = 1;
    for (int turtle = 0; turtle < TT_TURTLES; turtle++) {
        int number = numbers->of_family[turtle];
        squares[number * track_length + game->board.square[turtle] - TT_START] = 1;
        ranks[number * TT_TURTLES + rank[turtle]] = 1;
    }
    for (int place = 0; place < game->rules.hand; place++)
        hand[env->slot_of_card[renumbered(game->hand[seat][place], numbers)]]++;
    encode_discards(env, game, numbers, discards);
    own_seat[seat] = 1;
    /* The last two fields count seats from the observer's. */
    current[seat_after(game->current, players - seat, players)] = 1;
    for (int offset = 0; offset < players; offset++) {
        const uint8_t *counts = episode->played[seat_after(seat, offset, players)];
        copy_renumbered(played + offset * COLOURED_CARDS, counts, numbers);
    }
}

void tt_write_observation(const tt_environment *env, size_t i) {
    tt_episode *episode = &env->episodes[i];
    const tt_game *game = &episode->game;
    numbering numbers;
    encode(env, episode, game->current, &numbers, env->observations + i * env->observation_size);
    env->current[i] = (int8_t)game->current;

    tt_choice choices[TT_MAX_CHOICES];
    int count = tt_list_choices(&game->rules, &game->board, game->hand[game->current], choices);
    bool *mask = env->masks + i * env->action_count;
    memset(mask, 0, env->action_count);
    uint64_t legal_actions = 0;
    for (int n = 0; n < count; n++) {
        tt_choice choice = choices[n];
        int column =
            choice.turtle == TT_NO_TURTLE ? TT_DISCARD_COLUMN : numbers.of_family[choice.turtle];
        int action = env->action[renumbered(choice.card, &numbers)][column];
        mask[action] = true;
        legal_actions |= UINT64_C(1) << action;
        episode->choice[action] = tt_pack_choice(choice);
    }
    episode->legal_actions = legal_actions;
}

void tt_write_final_observation(const tt_environment *env, size_t i, int seat) {
    numbering numbers;
    encode(env, &env->episodes[i], seat, &numbers,
           env->final_observations + i * env->observation_size);
}
