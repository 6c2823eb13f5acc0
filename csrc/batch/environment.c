/* A batch of games for a learner: one action for each, then what the seat to move observes.
 * envs/_encoding.py is the reference for the observations. */
#include "batch/environment.h"

#include "chance.h"
#include "search/expert.h"

#include <string.h>

enum { MAX_COUNT = 127, COLOURED = TT_TURTLES * TT_VALUES }; /* kinds of card with a colour */

/* Each family's number in an observation, and the turtle that has each number. */
typedef struct {
    uint8_t of[TT_ANY + 1], turtle[TT_TURTLES];
} numbering;

/* By colour, or else the observer's own and then by rank. */
static void number_turtles(const tt_lesson *lesson, int own, const uint8_t rank[],
                           numbering *restrict number) {
    for (int turtle = 0; turtle < TT_TURTLES; turtle++) {
        int by_rank = (turtle != own) * (rank[turtle] + (rank[turtle] < rank[own]));
        int n = lesson->relative ? by_rank : turtle;
        number->of[turtle] = (uint8_t)n, number->turtle[n] = (uint8_t)turtle;
    }
    number->of[TT_LAST] = TT_LAST, number->of[TT_ANY] = TT_ANY;
}

static int renumbered(int card, const numbering *number) {
    return card + TT_VALUES * (number->of[tt_family(card)] - tt_family(card));
}

/* Copy each turtle's three counts, in the order of their numbers. A word is moved sooner than three
 * bytes, and the next one covers its fourth. */
static void reorder(int8_t *restrict to, const uint8_t *counts, const numbering *number) {
    for (int n = 0; n < TT_TURTLES; n++)
        memcpy(to + TT_VALUES * n, counts + TT_VALUES * number->turtle[n],
               n < TT_TURTLES - 1 ? 4 : TT_VALUES);
}

static void observe(const tt_lesson *lesson, const tt_episode *episode, int seat,
                    numbering *restrict number, int8_t *restrict row) {
    const tt_game *game = &episode->game;
    int players = game->players, squares = game->rules.squares;
    int8_t *on = row + TT_TURTLES, *ranks = on + TT_TURTLES * squares;
    int8_t *hand = ranks + TT_TURTLES * TT_TURTLES, *discards = hand + lesson->cards;
    int8_t *seats = discards + lesson->cards, *played = seats + 2 * players;
    uint8_t rank[TT_TURTLES];
    memset(row, 0, lesson->size);
    tt_rank(&game->rules, &game->board, rank);
    number_turtles(lesson, game->turtle[seat], rank, number);

    row[number->of[game->turtle[seat]]] = 1;
    for (int turtle = 0; turtle < TT_TURTLES; turtle++) {
        on[number->of[turtle] * squares + game->board.square[turtle] - TT_START] = 1;
        ranks[number->of[turtle] * TT_TURTLES + rank[turtle]] = 1;
    }
    for (int place = 0; place < game->rules.hand; place++)
        hand[lesson->slot[renumbered(game->hand[seat][place], number)]]++;
    size_t slot = 0;
    if (lesson->cards >= COLOURED && lesson->card[COLOURED - 1] == COLOURED - 1)
        reorder(discards, game->discards, number), slot = COLOURED; /* as most decks allow */
    for (; slot < lesson->cards; slot++) {
        int card = lesson->card[slot], family = tt_family(card);
        int shift = family < TT_TURTLES ? number->turtle[family] - family : 0;
        discards[slot] = (int8_t)game->discards[card + TT_VALUES * shift];
    }
    seats[seat] = 1;
    seats[players + game->current - seat + (game->current < seat ? players : 0)] = 1;
    for (int n = 0; n < players; n++)
        reorder(played + n * COLOURED,
                episode->played[seat + n - (seat + n < players ? 0 : players)], number);
}

/* Write what the seat to move sees and may do. */
static void show(const tt_lesson *lesson, size_t i) {
    tt_episode *episode = &lesson->episodes[i];
    const tt_game *game = &episode->game;
    numbering number;
    observe(lesson, episode, game->current, &number, lesson->observations + i * lesson->size);
    lesson->current[i] = (int8_t)game->current;

    bool *mask = lesson->masks + i * lesson->actions;
    tt_choice choices[TT_MAX_CHOICES];
    int count = tt_list_choices(&game->rules, &game->board, game->hand[game->current], choices);
    memset(mask, 0, lesson->actions);
    uint64_t legal = 0;
    for (int n = 0; n < count; n++) {
        int turtle = choices[n].turtle == TT_NO_TURTLE ? TT_TURTLES : number.of[choices[n].turtle];
        int action = lesson->action[renumbered(choices[n].card, &number)][turtle];
        mask[action] = true;
        legal |= UINT64_C(1) << action;
        episode->meaning[action] = (uint8_t)(choices[n].card << 3 | (choices[n].turtle + 1));
    }
    episode->legal = legal;
}

static void make(const tt_lesson *lesson, size_t i, tt_choice choice) {
    tt_episode *episode = &lesson->episodes[i];
    tt_game *game = &episode->game;
    if (lesson->beliefs)
        tt_observe(&lesson->beliefs[i * TT_MAX_PLAYERS + game->current], lesson->plan->odds,
                   &game->rules, &game->board, choice);
    if (choice.turtle != TT_NO_TURTLE) {
        uint8_t *count =
            &episode->played[game->current][TT_VALUES * choice.turtle + choice.card % TT_VALUES];
        if (*count < MAX_COUNT)
            ++*count;
    }
    tt_take_turn(game, choice);
    episode->turns++;
}

/* Let the opponents move. Returns whether the game goes on. */
static bool wait_for_learner(const tt_lesson *lesson, size_t i) {
    const tt_episode *episode = &lesson->episodes[i];
    const tt_game *game = &episode->game;
    while (episode->turns < lesson->plan->max_turns && !tt_finished(&game->rules, &game->board)) {
        if (!lesson->has_opponents || game->current == episode->learner)
            return true;
        int bot =
            lesson->plan->bot[(game->current + game->players - episode->learner) % game->players];
        const tt_belief *beliefs = lesson->beliefs ? &lesson->beliefs[i * TT_MAX_PLAYERS] : NULL;
        uint32_t word = tt_bot_word(tt_bot_key(lesson->seeds[i]), episode->turns);
        make(lesson, i, tt_bot_choice(lesson->plan, bot, game, beliefs, word));
    }
    return false;
}

static void deal(const tt_lesson *lesson, size_t i) {
    const tt_plan *plan = lesson->plan;
    tt_episode *episode = &lesson->episodes[i];
    do {
        episode->learner = (uint8_t)((episode->series + episode->deals) % plan->players);
        lesson->seeds[i] = tt_seed_of(episode->series, episode->deals++);
        tt_deal(&episode->game, &plan->rules, plan->players, lesson->seeds[i]);
        episode->turns = 0;
        memset(episode->played, 0, sizeof episode->played);
        for (size_t seat = 0; lesson->beliefs && seat < plan->players; seat++)
            tt_start_belief(&lesson->beliefs[i * TT_MAX_PLAYERS + seat], &plan->rules);
    } while (!wait_for_learner(lesson, i));
}

static void end(const tt_lesson *lesson, size_t i, int actor, unsigned winners) {
    int players = lesson->plan->players, first = lesson->has_opponents ? actor : 0;
    numbering number;
    observe(lesson, &lesson->episodes[i], actor, &number,
            lesson->final_observations + i * lesson->size);
    lesson->terminated[i] = winners != 0;
    lesson->truncated[i] = winners == 0;
    for (int n = 0; winners && n < players; n++) {
        int excess = players * tt_share(winners, (first + n) % players) - TT_WHOLE_WIN;
        lesson->rewards[i * (size_t)players + (size_t)n] =
            (float)excess / (float)(TT_WHOLE_WIN * (players - 1));
    }
    lesson->episodes[i].has_ended = true;
    deal(lesson, i);
}

void tt_start_series(const tt_lesson *lesson, size_t i, uint64_t seed) {
    lesson->episodes[i].series = seed;
    lesson->episodes[i].deals = 0;
}

size_t tt_first_illegal(const tt_lesson *lesson, const int64_t actions[]) {
    size_t i = 0;
    while (i < lesson->count && (uint64_t)actions[i] < TT_MOVES &&
           lesson->episodes[i].legal >> actions[i] & 1)
        i++;
    return i;
}

void tt_step_lesson(const tt_lesson *lesson, const int64_t actions[], size_t first, size_t stop) {
    size_t players = lesson->plan->players;
    memset(lesson->rewards + first * players, 0, (stop - first) * players * sizeof(float));
    memset(lesson->terminated + first, 0, stop - first);
    memset(lesson->truncated + first, 0, stop - first);
    for (size_t i = first; i < stop; i++) {
        tt_episode *episode = &lesson->episodes[i];
        int actor = episode->game.current;
        if (episode->has_ended)
            memset(lesson->final_observations + i * lesson->size, 0, lesson->size);
        episode->has_ended = false;
        if (actions[i] >= 0) {
            int meaning = episode->meaning[actions[i]];
            make(lesson, i, (tt_choice){meaning >> 3, (meaning & 7) - 1});
            if (!wait_for_learner(lesson, i))
                end(lesson, i, actor, tt_winners(&episode->game));
        } else if (actions[i] == TT_RESIGN) {
            end(lesson, i, actor, ((1u << players) - 1) & ~(1u << actor));
        } else if (actions[i] == TT_REDEAL) {
            deal(lesson, i);
        }
        show(lesson, i);
    }
}
