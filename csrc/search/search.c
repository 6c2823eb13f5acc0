/* The search of search.h. All the choices are played out from the same games with the same draws
 * (common random numbers), so that luck cancels when they are compared. */
#include "search/search.h"

#include "bots/bots.h"
#include "chance.h"
#include "lanes/pool.h"

enum {
    BUDGET_TURNS = 350000,     /* for one move of the expert: not a time, so that games repeat */
    SETUP_TURNS = 3,           /* setting a playout up takes as long as this many turns */
    PLAYOUTS_PER_GUESS = 4,    /* a determinization costs more than a playout, so it is reused */
    MAX_TURNS_PER_SQUARE = 10, /* a longer playout of the expert has stalled, and is a loss */
    CHOICES_PER_POOL = 8,      /* bounds the results that are kept on the stack */
};

void tt_init_search(tt_search *search, const tt_series *series, const tt_view *view,
                    const tt_belief *beliefs, uint64_t playouts) {
    *search = (tt_search){
        .series = *series, .view = *view, .beliefs = beliefs, .playouts_wanted = playouts};
    search->choice_count = tt_list_choices(&view->rules, &view->board, view->hand, search->choice);
    uint8_t rank[TT_TURTLES];
    tt_rank_from(&view->rules, &view->board, view->turtle[view->seat], rank);
    for (int i = 0; i < search->choice_count; i++)
        search->preference[i] = tt_preference(rank, search->choice[i]);
    if (beliefs) {
        tt_list_assignments(&search->assignments, view, beliefs);
        search->series.max_turns = MAX_TURNS_PER_SQUARE * (uint32_t)view->rules.squares;
        for (int seat = 0; seat < TT_MAX_PLAYERS; seat++)
            search->series.bot[seat] = TT_GREEDY; /* unless a determinization makes it random */
    }
}

/* Make the games from which the next round's playouts start. */
static void make_games(const tt_search *search, tt_bot_game games[], int count) {
    for (int n = 0; n < count; n++) {
        uint64_t number = search->playouts_done + (uint64_t)n;
        if (!search->beliefs) {
            games[n] = tt_game_in_series(&search->series, number);
            continue;
        }
        uint64_t seed = tt_seed_of(search->series.seed, number);
        tt_rng rng = tt_seed_rng(seed);
        if (n % PLAYOUTS_PER_GUESS == 0)
            games[n] = tt_determinize(&search->view, search->beliefs, &search->assignments, &rng);
        else
            games[n] = games[n - 1];
        games[n].game.rng = rng;
        games[n].bot_key = tt_bot_key(seed);
    }
}

int tt_best_choice(const tt_search *search) {
    int best = 0;
    for (int i = 1; i < search->choice_count; i++) {
        /* The rates are cross-multiplied, as playouts may be 0. */
        double rate = (double)search->wins[i] * (double)search->playouts[best];
        double best_rate = (double)search->wins[best] * (double)search->playouts[i];
        bool wins_tie = rate == best_rate && search->preference[i] > search->preference[best];
        if (rate > best_rate || wins_tie)
            best = i;
    }
    return best;
}

static double mean_share(const tt_search *search, int choice) {
    return (double)search->wins[choice] / (double)search->playouts[choice];
}

/* Whether a choice trails the best one by more than about three standard deviations. */
static bool is_clearly_worse(const tt_search *search, int choice, int best) {
    double gap = (mean_share(search, best) - mean_share(search, choice)) / (double)TT_WHOLE_WIN;
    return gap * gap * (double)search->playouts[choice] > 1.5;
}

/* List the indexes of the choices that are not pruned, and return how many there are. */
static int list_candidates(const tt_search *search, int candidates[TT_MAX_CHOICES]) {
    bool prunes = search->beliefs && search->playouts_done > 0;
    int best = tt_best_choice(search);
    int count = 0;
    for (int i = 0; i < search->choice_count; i++)
        if (!prunes || !is_clearly_worse(search, i, best))
            candidates[count++] = i;
    return count;
}

/* Whether one more full round is expected to keep the expert within its budget. */
static bool can_afford_round(const tt_search *search, int candidate_count) {
    uint64_t playouts = 0;
    for (int i = 0; i < search->choice_count; i++)
        playouts += search->playouts[i];
    uint64_t spent = search->turns + SETUP_TURNS * playouts;
    uint64_t next_round = spent * (uint64_t)candidate_count * TT_POOL / playouts;
    return spent + next_round <= BUDGET_TURNS;
}

/* How many playouts each candidate gets in the next round: 0 if the search is finished. */
static int round_size(const tt_search *search, int candidate_count) {
    if (search->playouts_wanted != TT_EXPERT_BUDGET) {
        uint64_t remaining = search->playouts_wanted - search->playouts_done;
        return remaining < TT_POOL ? (int)remaining : TT_POOL;
    }
    if (search->playouts_done == 0)
        return TT_POOL;
    if (candidate_count > 1 && can_afford_round(search, candidate_count))
        return TT_POOL;
    return 0;
}

/* Play all the games out after each of these candidates, and add up the results. */
static void play_out(tt_search *search, const tt_bot_game games[], int game_count,
                     const int candidates[], int candidate_count) {
    tt_choice first_choices[CHOICES_PER_POOL];
    tt_pool_results results[CHOICES_PER_POOL];
    for (int n = 0; n < candidate_count; n++)
        first_choices[n] = search->choice[candidates[n]];
    tt_pool pool = {
        .series = &search->series,
        .games = games,
        .count = game_count,
        .first_choices = first_choices,
        .first_choice_count = candidate_count,
        .results = results,
    };
    tt_play_pool(&pool);

    for (int n = 0; n < candidate_count; n++) {
        uint64_t wins = 0;
        uint64_t turns = 0;
        for (int game = 0; game < game_count; game++) {
            wins += (uint64_t)tt_share(results[n].winners[game], search->view.seat);
            turns += results[n].length[game];
        }
        search->wins[candidates[n]] += wins;
        search->playouts[candidates[n]] += (uint64_t)game_count;
        search->turns += turns;
    }
}

bool tt_search_round(tt_search *search) {
    int candidates[TT_MAX_CHOICES];
    int candidate_count = list_candidates(search, candidates);
    int game_count = round_size(search, candidate_count);
    if (game_count == 0)
        return false;

    tt_bot_game games[TT_POOL];
    make_games(search, games, game_count);
    for (int first = 0; first < candidate_count; first += CHOICES_PER_POOL) {
        int remaining = candidate_count - first;
        int count = remaining < CHOICES_PER_POOL ? remaining : CHOICES_PER_POOL;
        play_out(search, games, game_count, candidates + first, count);
    }
    search->playouts_done += (uint64_t)game_count;
    return true;
}
