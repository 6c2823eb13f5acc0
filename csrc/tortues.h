/* La Course des Tortues in C11: all that a caller needs.
 *
 * The caller owns all memory and nothing here is global, so any number of threads may play.
 * Ids such as R9 and B2 are those of the rules in the manual. A function trusts its arguments,
 * except where its comment says what it refuses. */
#ifndef TORTUES_H
#define TORTUES_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#if defined(__GNUC__) && !defined(_WIN32)
#pragma GCC visibility push(hidden)
#endif

/* cffi: begin */

/* ---- Vocabulary ---- */

enum { TT_TURTLES = 5, TT_START = 1, TT_MIN_PLAYERS = 2, TT_MAX_PLAYERS = 5 };
enum { TT_MIN_SQUARES = 5, TT_MAX_SQUARES = 15, TT_MAX_HAND = 8, TT_MAX_DECK = 127 };
enum { TT_ILLEGAL = -2, TT_NO_TURTLE = -1 };

/* A turtle is 0 to 4: green, yellow, blue, red, purple. A set of seats or moves has bit n set for
 * member n.
 *
 * A card is 3 * family + value, which is also the order of hands and of the pile:
 *
 *     family   0 to 4: that turtle   5: last   6: any
 *     value    0: +2                 1: +1     2: -1
 */
enum { TT_LAST = 5, TT_ANY = 6, TT_BACK = 2, TT_VALUES = 3, TT_CARDS = 21 };

enum { TT_START_STACK, TT_START_APART };
enum { TT_BACK_NOTHING, TT_BACK_ILLEGAL };
enum { TT_CARRY_BOTH, TT_CARRY_FORWARD };
enum { TT_LAST_TOP, TT_LAST_BOTTOM, TT_LAST_CHOICE };
enum { TT_TIE_BOTTOM, TT_TIE_TOP };

/* The fields of tortues.Rules. */
typedef struct {
    uint8_t squares, hand;
    uint8_t start, back, carry, last, tie;
    uint8_t deck[TT_CARDS]; /* how many of each card */
} tt_rules;

typedef struct {
    uint8_t square[TT_TURTLES]; /* TT_START to the finish */
    uint8_t height[TT_TURTLES]; /* 0 at the bottom, and for all that stand side by side */
} tt_board;

/* A card, and the turtle that it moves: TT_NO_TURTLE for a discard. */
typedef struct {
    int card, turtle;
} tt_choice;

typedef struct {
    uint32_t s[4];
} tt_rng;

typedef struct {
    tt_rng rng;
    tt_rules rules;
    tt_board board;
    uint8_t players, current;
    uint8_t turtle[TT_MAX_PLAYERS];
    uint8_t hand[TT_MAX_PLAYERS][TT_MAX_HAND];  /* each sorted */
    uint8_t pile[TT_CARDS], discards[TT_CARDS]; /* how many of each card: they have no order */
} tt_game;

/* ---- board.c: stack moves and ranking ---- */

bool tt_finished(const tt_rules *rules, const tt_board *board);
/* Each turtle's rank, 0 for the best. Those that tie go in turtle order. */
void tt_rank(const tt_rules *rules, const tt_board *board, uint8_t rank[TT_TURTLES]);
/* List the turtles that a card may move, and return how many: 0 if it cannot be played. */
int tt_allowed(const tt_rules *rules, const tt_board *board, int card, int turtles[TT_TURTLES]);
void tt_move_turtle(const tt_rules *rules, tt_board *board, int turtle, int steps);

/* ---- game.c: deal, turn and winner ---- */

void tt_deal(tt_game *game, const tt_rules *rules, int players, uint64_t seed);
/* Go on from a position that the caller has filled in: the other cards become the pile. */
void tt_resume(tt_game *game, uint64_t seed);
void tt_take_turn(tt_game *game, tt_choice choice);
/* The set of winning seats, which is empty until the race is over. */
unsigned tt_winners(const tt_game *game);

/* ---- checked.c: the same for a caller that may be wrong ---- */

/* A move is a number below 64, so that a set of moves is one word:
 *
 *      0 to 17   card                                a card that leaves no choice
 *     18 to 47   18 + 5 * (card - 15) + turtle       a last or any card on a turtle (B4, B5)
 *     48 to 54   48 + family                         that family's -1, discarded (B6)
 */
enum { TT_FIRST_CHOICE = 18, TT_FIRST_DISCARD = 48, TT_MOVES = 55 };

/* Deal, and return the set of legal moves. Refuses, with TT_ILLEGAL, impossible rules or players.
 */
int64_t tt_start(tt_game *game, const tt_rules *rules, int players, uint64_t seed);
/* The set of legal moves, which is empty once the race is over. */
int64_t tt_legal_moves(const tt_game *game);
/* Play a turn and return the next player's legal moves. Refuses, with TT_ILLEGAL and no change,
 * any number that is not a legal move. */
int64_t tt_play(tt_game *game, int move);
/* Make a move, whoever holds the card, and return the turtle moved. Refuses as tt_play does. */
int tt_apply(const tt_rules *rules, tt_board *board, int move);

/* ---- odds.c: exact chances ---- */

/* Colours are interchangeable, so a board comes down to its shape: the squares of the turtles in
 * rank order. The unfinished shapes are numbered first. These are the counts on the longest track.
 */
enum { TT_MAX_SHAPES = 11628, TT_MAX_UNFINISHED = 8568, TT_MERIT_BYTES = 8 };

typedef struct {
    uint16_t shape;
    uint8_t rank[TT_TURTLES]; /* the new rank of each old one */
} tt_step;

typedef struct {
    double first[TT_MAX_SHAPES][TT_TURTLES];                 /* [shape][rank]: to rank first */
    tt_step step[TT_MAX_UNFINISHED][TT_TURTLES][TT_VALUES];  /* [shape][rank moved][value] */
    double chance[TT_MAX_UNFINISHED][TT_TURTLES][TT_VALUES]; /* of each step, at random */
    uint8_t merits[TT_MAX_SHAPES * TT_TURTLES]
                  [TT_MERIT_BYTES]; /* [5 * shape + rank]: of each step, for the lanes */
} tt_odds;

/* Returns whether the odds have settled within that many sweeps of all the shapes. */
bool tt_solve_odds(tt_odds *odds, const tt_rules *rules, int max_sweeps);
/* Return a board's shape, and give each turtle's rank in it. */
int tt_shape(const tt_rules *rules, const tt_board *board, uint8_t rank[TT_TURTLES]);

/* ---- views.c: what one seat knows ---- */

enum { TT_HIDDEN = 255, TT_NO_CARD = 18 }; /* the card is any+2 */

typedef struct {
    tt_rules rules;
    tt_board board;
    uint8_t players, seat, current;
    uint8_t turtle[TT_MAX_PLAYERS]; /* or TT_HIDDEN */
    uint8_t hand[TT_MAX_HAND];
    uint8_t discards[TT_CARDS];
} tt_view;

tt_view tt_view_of(const tt_game *game, int seat);
/* The board, in two parts that have few enough values for Python to keep them ready. The low 16
 * bits are the set of occupied squares, from 0, and of the one past the finish. Then each turtle
 * has 3 bits for its height, and 3 for how many turtles are on squares behind its own. */
uint64_t tt_outline(const tt_game *game);
/* A game with this seed, whose secrets are drawn evenly from what the view leaves. */
void tt_sample(tt_game *game, const tt_view *view, uint64_t seed);

/* ---- batch.c, pools.c: many games ---- */

enum { TT_RANDOM, TT_GREEDY, TT_EXPERT };
enum { TT_ONE_BY_ONE, TT_BASELINE, TT_AVX2, TT_AVX512 };
enum { TT_WHOLE_WIN = 60 }; /* so that two to five players share a win exactly */

/* A series of games. They start from samples of a view, or else from some positions in turn, or
 * else from deals. The positions differ only in their secrets. */
typedef struct {
    uint64_t seed;
    const tt_odds *odds; /* needed unless all the bots are random */
    const tt_view *view;
    const tt_game *positions;
    uint32_t position_count, max_turns;
    tt_rules rules;
    uint8_t players;
    uint8_t bot[TT_MAX_PLAYERS];
    uint8_t path;       /* lowered to what the processor can run */
    uint8_t lane_turns; /* a game that goes on past this in a lane is played again by itself */
} tt_plan;

/* Columns, with an entry for each game of a series. */
typedef struct {
    uint64_t *seed;
    uint32_t *turns;
    uint8_t *finished, *turtle[TT_MAX_PLAYERS], *height[TT_MAX_PLAYERS];
    float *win[TT_MAX_PLAYERS];
} tt_table;

typedef struct {
    uint64_t wins[TT_MAX_PLAYERS]; /* in parts of TT_WHOLE_WIN */
    uint64_t unfinished;
    uint64_t *lengths;     /* games of each length: max_turns + 1 entries */
    const tt_table *table; /* if one is wanted */
} tt_tally;

/* The widest path that this processor can run. */
int tt_best_path(void);
/* Play `count` games of a series, from number `first` on, and add them to the tally. */
void tt_play_batch(const tt_plan *plan, uint64_t first, uint32_t count, tt_tally *tally);

/* ---- beliefs.c, guesses.c, search.c: the search, and the expert's model ---- */

/* What the moves so far say of one seat, for each turtle that it might own. */
typedef struct {
    double if_greedy[TT_TURTLES];       /* how likely those moves are from a greedy owner */
    double if_random;                   /* and from a random player, whatever its turtle */
    double holds[TT_TURTLES][TT_CARDS]; /* the chance that a card of a greedy owner is this one */
} tt_belief;

void tt_start_belief(tt_belief *belief, const tt_rules *rules);
/* Learn from a choice that the seat made on this board. */
void tt_observe(tt_belief *belief, const tt_odds *odds, const tt_rules *rules,
                const tt_board *board, tt_choice choice);

enum { TT_SEATINGS = 24, TT_MAX_CHOICES = TT_MAX_HAND * TT_TURTLES };

/* Every way to give the other four turtles to the other seats, with its weight. */
typedef struct {
    uint8_t turtle[TT_SEATINGS][TT_MAX_PLAYERS];
    double weight[TT_SEATINGS];
} tt_seatings;

typedef struct {
    tt_plan plan;
    tt_view view;
    const tt_belief *beliefs;
    tt_seatings seatings;
    uint64_t wanted, done, turns;
    int count; /* of choices, which are in the order of the legal moves */
    tt_choice choice[TT_MAX_CHOICES];
    uint64_t wins[TT_MAX_CHOICES], playouts[TT_MAX_CHOICES];
} tt_search;

/* For the seat to move. With a belief for each seat, the expert's model gives the games, and 0
 * playouts mean its own budget. Without, they are the plan's. */
void tt_start_search(tt_search *search, const tt_plan *plan, const tt_view *view,
                     const tt_belief *beliefs, uint64_t playouts);
/* Take a short step. Returns false once there is none left. */
bool tt_search_on(tt_search *search);
int tt_best_of(const tt_search *search);

/* ---- learning.c: a batch of games for a learner ---- */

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

#if defined(__GNUC__) && !defined(_WIN32)
#pragma GCC visibility pop
#endif

#endif
