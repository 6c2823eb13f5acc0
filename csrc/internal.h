/* What the C files share, and no caller needs. */
#ifndef TORTUES_INTERNAL_H
#define TORTUES_INTERNAL_H

#include "chance.h"
#include "tortues.h"

#if defined(__GNUC__) && !defined(_WIN32)
#pragma GCC visibility push(hidden)
#endif

_Static_assert((int)TT_LAST == TT_TURTLES && TT_ANY == TT_LAST + 1,
               "a family is a turtle, last or any");
_Static_assert(TT_CARDS == TT_VALUES * (TT_ANY + 1), "a card is 3 * family + value");
_Static_assert(TT_MAX_PLAYERS <= TT_TURTLES, "each player has a turtle");
_Static_assert(TT_MAX_DECK <= 256, "tt_below draws from at most 256");

#define TT_SAME_ODDS 1e-9 /* odds that are nearer than this tie, for the greedy bot */

static inline int tt_family(int card) {
    return (int)((unsigned)card / TT_VALUES); /* with no sign, it is quicker */
}

static inline int tt_steps(int card) {
    static const int steps[TT_VALUES] = {2, 1, -1};
    return steps[card - TT_VALUES * tt_family(card)];
}

static inline int tt_deck_size(const tt_rules *rules) {
    int size = 0;
    for (int card = 0; card < TT_CARDS; card++)
        size += rules->deck[card];
    return size;
}

/* A seat's part of TT_WHOLE_WIN. */
static inline int tt_share(unsigned winners, int seat) {
    static const uint8_t each[] = {0,  60, 60, 30, 60, 30, 30, 20, 60, 30, 30, 20, 30, 20, 20, 15,
                                   60, 30, 30, 20, 30, 20, 20, 15, 30, 20, 20, 15, 20, 15, 15, 12};
    _Static_assert(sizeof each == 1 << TT_MAX_PLAYERS && TT_WHOLE_WIN == 60, "one for each set");
    return winners >> seat & 1 ? each[winners] : 0;
}

/* ---- board.c ---- */

/* Whether the first turtle ranks better than the second. If they tie, neither does. */
bool tt_ahead(const tt_rules *rules, const tt_board *board, int first, int second);
bool tt_player_chooses(const tt_rules *rules, int card);

/* ---- game.c ---- */

/* Add a card to the `held` sorted cards of a hand. */
void tt_add_to_hand(uint8_t hand[], int held, int card);
/* List the distinct choices of a hand, in the order of its cards, and return how many. */
int tt_list_choices(const tt_rules *rules, const tt_board *board, const uint8_t hand[],
                    tt_choice choices[TT_MAX_CHOICES]);

/* ---- odds.c ---- */

/* The chance of `turtle` to rank first after a choice, on a board of this shape and ranks. */
static inline double tt_odds_after(const tt_odds *odds, int shape, const uint8_t rank[TT_TURTLES],
                                   tt_choice choice, int turtle) {
    const tt_step *step = &odds->step[shape][rank[choice.turtle]][choice.card % TT_VALUES];
    return odds->first[step->shape][step->rank[rank[turtle]]];
}

/* ---- bots.c ---- */

tt_choice tt_random_choice(const tt_game *game, uint32_t word);
tt_choice tt_greedy_choice(const tt_game *game, const tt_odds *odds);
tt_choice tt_bot_choice(const tt_plan *plan, int bot, const tt_game *game,
                        const tt_belief beliefs[TT_MAX_PLAYERS], uint32_t word);

static inline unsigned tt_seats_of(const tt_plan *plan, int bot) {
    unsigned seats = 0;
    for (int seat = 0; seat < plan->players; seat++)
        seats |= (unsigned)(plan->bot[seat] == bot) << seat;
    return seats;
}

/* ---- pools.c, lanes*: up to TT_POOL games at once, in blocks of TT_LANES ---- */

enum { TT_LANES = 64, TT_POOL = 512, TT_PLAY_AGAIN = 0x80 };

/* A game, with all that its bots need. */
typedef struct {
    tt_game game;
    uint32_t key;   /* for the random bots' words */
    uint8_t greedy; /* the set of seats that are; the others are random */
} tt_world;

typedef struct {
    uint8_t winners[TT_POOL];
    uint32_t length[TT_POOL];
} tt_results;

typedef struct {
    uint8_t turtle[TT_MAX_PLAYERS][TT_POOL], height[TT_MAX_PLAYERS][TT_POOL];
} tt_starts;

typedef struct {
    const tt_plan *plan;
    const tt_world *worlds; /* or NULL for the plan's deals, from number `first` on */
    uint64_t first;
    int count;
    int openings; /* if any, the games are played once after each of these first choices */
    const tt_choice *opening;
    tt_results *results; /* one, or one for each opening */
    tt_starts *starts;   /* if they are wanted */
    uint32_t lane_turns;
} tt_job;

tt_world tt_world_of(const tt_plan *plan, uint64_t number);
void tt_note_start(tt_starts *starts, int n, const tt_game *game);
void tt_play_pool(tt_job job);

/* On Windows, GCC does not align the stack for the AVX values that it keeps there. */
#if defined(__GNUC__) && defined(__x86_64__) && !defined(_WIN32)
#define TT_HAS_AVX 1
#else
#define TT_HAS_AVX 0
#endif

void tt_lanes_baseline(const tt_job *job);
void tt_lanes_avx2(const tt_job *job);
void tt_lanes_avx512(const tt_job *job);

/* ---- views.c, guesses.c ---- */

/* All that the view shows. The cards that it does not show are left in the pile. */
void tt_set_out(tt_game *game, const tt_view *view);
void tt_weigh_seatings(tt_seatings *all, const tt_view *view, const tt_belief *beliefs);
tt_world tt_imagine(const tt_view *view, const tt_belief *beliefs, const tt_seatings *all,
                    tt_rng *rng);

#if defined(__GNUC__) && !defined(_WIN32)
#pragma GCC visibility pop
#endif

#endif
