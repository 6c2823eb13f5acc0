/* The expert: imagine deals that fit its view, play each choice out, and keep the best. */
#include "internal.h"

#include <string.h>

enum {
    BUDGET = 40000,      /* turns played out for one move: a count, so that games repeat */
    WORLD_COST = 8,      /* imagining a world takes as long as this many turns */
    ROUNDS = 4,          /* the worst choices are dropped after each */
    TURNS_A_SQUARE = 10, /* a playout that lasts longer has stalled, and counts as a loss */
};

/* One guess at all that is hidden. */
typedef struct {
    tt_game game;
    bool greedy[TT_MAX_PLAYERS];
    uint32_t key; /* for the random players' words */
} world;

typedef struct {
    tt_choice choice;
    int wins;
} candidate;

static double uniform(tt_rng *rng) {
    return tt_next_word(rng) / 4294967296.0;
}

static int pick_weighted(const double *weights, int count, tt_rng *rng) {
    double total = 0;
    for (int i = 0; i < count; i++)
        total += weights[i];
    double left = uniform(rng) * total;
    int picked = 0;
    for (int i = 0; i < count && left >= 0; i++) {
        picked = weights[i] > 0 ? i : picked;
        left -= weights[i];
    }
    return picked;
}

/* Every way to give the other four turtles to the other seats, with its weight. */
enum { SEATINGS = 24 };
typedef struct {
    uint8_t turtle[SEATINGS][TT_MAX_PLAYERS];
    double weight[SEATINGS];
} seatings;

static void weigh_seatings(seatings *all, const tt_view *view, const tt_belief *beliefs) {
    for (int n = 0; n < SEATINGS; n++) {
        uint8_t unowned[TT_TURTLES];
        int digits = n, left = 0;
        for (uint8_t turtle = 0; turtle < TT_TURTLES; turtle++)
            if (turtle != view->turtle)
                unowned[left++] = turtle;
        all->weight[n] = 1;
        all->turtle[n][view->seat] = view->turtle;
        for (int seat = 0; seat < view->players; seat++) {
            if (seat == view->seat)
                continue;
            uint8_t turtle = all->turtle[n][seat] = unowned[digits % left];
            unowned[digits % left] = unowned[left - 1];
            digits /= left--;
            all->weight[n] *= beliefs[seat].if_greedy[turtle] + beliefs[seat].if_random;
        }
    }
}

/* Deal a hand from the unseen cards, leaning towards those that the seat seems to hold. */
static void imagine_hand(uint8_t *hand, uint8_t *unseen, const double *holds, const tt_rules *rules,
                         tt_rng *rng) {
    double lean[TT_CARDS], weights[TT_CARDS];
    for (int card = 0; card < TT_CARDS; card++) {
        lean[card] = holds && unseen[card] ? holds[card] / rules->deck[card] : 1;
        weights[card] = unseen[card] * lean[card];
    }
    for (int held = 0; held < rules->hand; held++) {
        int card = pick_weighted(weights, TT_CARDS, rng);
        weights[card] = --unseen[card] * lean[card];
        tt_add_to_hand(hand, held, card);
    }
}

static world imagine(const tt_view *view, const tt_belief *beliefs, const seatings *all,
                     tt_rng *rng) {
    world guess = {.game = {.board = view->board, .rules = view->rules}, .key = tt_next_word(rng)};
    tt_game *game = &guess.game;
    game->players = view->players;
    game->current = view->seat;
    memcpy(game->turtle, all->turtle[pick_weighted(all->weight, SEATINGS, rng)], view->players);
    memcpy(game->hand[view->seat], view->hand, TT_MAX_HAND);
    memcpy(game->discards, view->discards, TT_CARDS);

    uint8_t unseen[TT_CARDS];
    for (int card = 0; card < TT_CARDS; card++)
        unseen[card] = (uint8_t)(view->rules.deck[card] - view->discards[card]);
    for (int place = 0; place < view->rules.hand; place++)
        unseen[view->hand[place]]--;
    guess.greedy[view->seat] = true;
    for (int seat = 0; seat < view->players; seat++) {
        if (seat == view->seat)
            continue;
        const tt_belief *belief = &beliefs[seat];
        double if_greedy = belief->if_greedy[game->turtle[seat]];
        guess.greedy[seat] = uniform(rng) * (if_greedy + belief->if_random) < if_greedy;
        const double *holds = guess.greedy[seat] ? belief->holds[game->turtle[seat]] : NULL;
        imagine_hand(game->hand[seat], unseen, holds, &view->rules, rng);
    }
    tt_resume(game, tt_next_word(rng));
    return guess;
}

/* What the seat to move wins in this world, in parts of TT_WHOLE_WIN, if it makes this choice. */
static int play_out(const world *guess, tt_choice choice, const tt_odds *odds, int *budget) {
    tt_game game = guess->game;
    tt_take_turn(&game, choice);
    uint32_t turn = 1, stalled = TURNS_A_SQUARE * (uint32_t)game.rules.squares;
    for (; turn < stalled && !tt_finished(&game.rules, &game.board); turn++)
        tt_take_turn(&game, guess->greedy[game.current]
                                ? tt_greedy_choice(&game, odds)
                                : tt_random_choice(&game, tt_bot_word(guess->key, turn)));
    *budget -= (int)turn;
    return tt_share(tt_winners(&game), guess->game.current);
}

static void sort_best_first(candidate *candidates, int count) {
    for (int i = 1; i < count; i++) {
        for (int j = i; j > 0 && candidates[j].wins > candidates[j - 1].wins; j--) {
            candidate better = candidates[j];
            candidates[j] = candidates[j - 1];
            candidates[j - 1] = better;
        }
    }
}

tt_choice tt_expert_choice(const tt_view *view, const tt_belief beliefs[TT_MAX_PLAYERS],
                           const tt_odds *odds, uint32_t word) {
    tt_choice choices[TT_MAX_CHOICES];
    int count = tt_list_choices(&view->rules, &view->board, view->hand, choices);
    if (choices[0].turtle == TT_NO_TURTLE)
        return choices[0];
    candidate candidates[TT_MAX_CHOICES];
    for (int i = 0; i < count; i++)
        candidates[i] = (candidate){choices[i], 0};
    tt_rng rng = tt_seed_rng(word);
    seatings all;
    weigh_seatings(&all, view, beliefs);
    for (int round = 0; round < ROUNDS && count > 1; round++) {
        /* All the choices meet the same worlds, so that luck cancels between them. */
        for (int budget = BUDGET / ROUNDS; budget > 0; budget -= WORLD_COST) {
            world guess = imagine(view, beliefs, &all, &rng);
            for (int i = 0; i < count; i++)
                candidates[i].wins += play_out(&guess, candidates[i].choice, odds, &budget);
        }
        sort_best_first(candidates, count);
        count -= count / 3;
    }
    return candidates[0].choice;
}
