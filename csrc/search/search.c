/* The one search: guess the secrets, play each choice out, and count the wins.
 *
 * All the choices meet the same worlds and the same draws, so that luck cancels between them. */
#include "search/search.h"

#include "chance.h"
#include "lanes/pool.h"

enum {
    BUDGET = 350000,   /* turns that the expert may play out for a move: a count, so games repeat */
    PLAYOUT_COST = 3,  /* setting one up takes as long as this many turns */
    DRAWS_A_GUESS = 4, /* a guess costs more than its playouts, so it is used several times */
    TURNS_A_SQUARE = 10, /* an expert's playout that lasts longer has stalled, and is a loss */
    OPENINGS = 8,        /* played out at once */
};

void tt_start_search(tt_search *search, const tt_plan *plan, const tt_view *view,
                     const tt_belief *beliefs, uint64_t playouts) {
    *search = (tt_search){.plan = *plan, .view = *view, .beliefs = beliefs, .wanted = playouts};
    search->count = tt_list_choices(&view->rules, &view->board, view->hand, search->choice);
    if (beliefs) {
        tt_weigh_seatings(&search->seatings, view, beliefs);
        search->plan.max_turns = TURNS_A_SQUARE * (uint32_t)view->rules.squares;
        for (int seat = 0; seat < TT_MAX_PLAYERS; seat++)
            search->plan.bot[seat] = TT_GREEDY; /* unless a guess says otherwise */
    }
}

static void guess_worlds(const tt_search *search, tt_world worlds[], int count) {
    for (int n = 0; n < count; n++) {
        uint64_t number = search->done + (uint64_t)n, seed = tt_seed_of(search->plan.seed, number);
        if (!search->beliefs) {
            worlds[n] = tt_world_of(&search->plan, number);
            continue;
        }
        tt_rng rng = tt_seed_rng(seed);
        worlds[n] = n % DRAWS_A_GUESS
                        ? worlds[n - 1]
                        : tt_imagine(&search->view, search->beliefs, &search->seatings, &rng);
        worlds[n].game.rng = rng;
        worlds[n].key = tt_bot_key(seed);
    }
}

int tt_best_of(const tt_search *search) {
    int best = 0;
    for (int i = 1; i < search->count; i++)
        if ((double)search->wins[i] * (double)search->playouts[best] >
            (double)search->wins[best] * (double)search->playouts[i])
            best = i;
    return best;
}

/* The gap to the best is over about three standard deviations of that gap. */
static bool clearly_worse(const tt_search *search, int i, int best) {
    double gap = ((double)search->wins[best] / (double)search->playouts[best] -
                  (double)search->wins[i] / (double)search->playouts[i]) /
                 (double)TT_WHOLE_WIN;
    return gap * gap * (double)search->playouts[i] > 1.5;
}

static void play_out(tt_search *search, tt_job job, const int which[]) {
    tt_choice openings[OPENINGS];
    tt_results results[OPENINGS];
    for (int n = 0; n < job.openings; n++)
        openings[n] = search->choice[which[n]];
    job.opening = openings;
    job.results = results;
    tt_play_pool(job);
    for (int n = 0; n < job.openings; n++) {
        uint64_t wins = 0, turns = 0;
        for (int game = 0; game < job.count; game++) {
            wins += (uint64_t)tt_share(results[n].winners[game], search->view.seat);
            turns += results[n].length[game];
        }
        search->wins[which[n]] += wins;
        search->playouts[which[n]] += (uint64_t)job.count;
        search->turns += turns;
    }
}

bool tt_search_on(tt_search *search) {
    int open[TT_MAX_CHOICES], count = 0, best = tt_best_of(search);
    uint64_t playouts = 0, cost = search->turns;
    uint64_t left = search->wanted ? search->wanted - search->done : TT_POOL;
    for (int i = 0; i < search->count; i++) {
        playouts += search->playouts[i];
        cost += PLAYOUT_COST * search->playouts[i];
        if (!search->beliefs || !search->done || !clearly_worse(search, i, best))
            open[count++] = i;
    }
    if (playouts) /* with the next step's */
        cost += cost * (uint64_t)count * TT_POOL / playouts;
    if (left == 0 || (!search->wanted && playouts && (count == 1 || cost > BUDGET)))
        return false;

    tt_world worlds[TT_POOL];
    tt_job job = {.plan = &search->plan, .worlds = worlds};
    job.count = left < TT_POOL ? (int)left : TT_POOL;
    guess_worlds(search, worlds, job.count);
    for (int first = 0; first < count; first += OPENINGS) {
        job.openings = count - first < OPENINGS ? count - first : OPENINGS;
        play_out(search, job, open + first);
    }
    search->done += (uint64_t)job.count;
    return true;
}
