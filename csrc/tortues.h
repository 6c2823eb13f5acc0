/* La Course des Tortues in C11.
 *
 * The caller owns all memory and nothing here is global, so any number of threads may play.
 * Ids such as R9 and B2 are those of the rules in the manual. A function trusts its arguments,
 * except where its comment says what it refuses. */
#ifndef TORTUES_H
#define TORTUES_H

#include <stdbool.h>
#include <stdint.h>

#if defined(__GNUC__) && !defined(_WIN32)
#pragma GCC visibility push(hidden)
#endif

/* cffi: begin */

/* ---- Vocabulary ---- */

enum { TT_TURTLES = 5, TT_START = 1, TT_FINISH = 10, TT_MAX_PLAYERS = 5, TT_HAND = 5 };
enum { TT_COURSE, TT_BOXED };
enum { TT_ILLEGAL = -2, TT_NO_TURTLE = -1 };

/* A turtle is 0 to 4: green, yellow, blue, red, purple. A set of turtles, seats or moves has
 * bit n set for member n.
 *
 * A card is 3 * family + value, which is also the order of hands and of the pile:
 *
 *     family   0 to 4: that turtle   5: last   6: any
 *     value    0: +2                 1: +1     2: -1
 */
enum { TT_LAST = 5, TT_ANY = 6, TT_BACK = 2, TT_VALUES = 3, TT_CARDS = 21 };

/* A move is a number below 64, so that a set of moves is one word:
 *
 *      0 to 17   card                                a card that leaves no choice
 *     18 to 47   18 + 5 * (card - 15) + turtle       a last or any card on a turtle (B4, B5)
 *     48 to 54   48 + family                         that family's -1, discarded (B6)
 */
enum { TT_FIRST_CHOICE = 18, TT_FIRST_DISCARD = 48, TT_MOVES = 55 };

/* ---- board.c: stack moves and ranking ---- */

typedef struct {
    uint8_t square[TT_TURTLES]; /* TT_START to TT_FINISH */
    uint8_t height[TT_TURTLES]; /* 0 at the bottom, and for all on the boxed start */
} tt_board;

bool tt_finished(const tt_board *board);
/* Each turtle's rank, 0 for the best. Ties on the boxed start go in turtle order. */
void tt_rank(const tt_board *board, uint8_t rank[TT_TURTLES]);
/* The set of turtles that a card may move; empty if it cannot be played. */
unsigned tt_allowed(const tt_board *board, int rules, int card);
void tt_move_turtle(tt_board *board, int rules, int turtle, int steps);
/* Make a move and return the turtle moved, or TT_NO_TURTLE for a discard. Refuses, with
 * TT_ILLEGAL and no change, any number that is not a move allowed on this board. */
int tt_apply(tt_board *board, int rules, int move);

/* ---- game.c: deal, turn and winner ---- */

typedef struct {
    uint32_t s[4];
} tt_rng;

/* A pile has no order: up_to[c] counts its cards of kinds 0 to c. It is padded so that a draw
 * is two vector operations, and its size is kept apart so that the next need not wait for them. */
enum { TT_PILE_KINDS = 32 };
typedef struct {
    uint8_t up_to[TT_PILE_KINDS];
    uint8_t size;
} tt_pile;

typedef struct {
    tt_rng rng;
    tt_pile pile;
    tt_board board;
    uint8_t rules, players, current;
    uint8_t turtle[TT_MAX_PLAYERS];
    uint8_t hand[TT_MAX_PLAYERS][TT_HAND]; /* each sorted */
    uint8_t discards[TT_CARDS];            /* how many of each card */
} tt_game;

/* Start a game. Returns its set of legal moves; refuses bad rules or players with TT_ILLEGAL. */
int64_t tt_deal(tt_game *game, int rules, int players, uint64_t seed);
/* Go on from a position that the caller has filled in: the other cards become the pile. */
int64_t tt_resume(tt_game *game, uint64_t seed);
/* The set of legal moves, which is empty once the race is over. */
int64_t tt_legal_moves(const tt_game *game);
/* Play a whole turn and return the next player's legal moves. Refuses, with TT_ILLEGAL and no
 * change, any number that is not a legal move. */
int64_t tt_play(tt_game *game, int move);
/* The two halves of a turn, unchecked: play a card on a turtle (or discard it, on TT_NO_TURTLE),
 * then take the card that was drawn. */
void tt_play_card(tt_game *game, int card, int turtle);
void tt_take_card(tt_game *game, int card);
/* The set of winning seats, which is empty until the race is over. */
unsigned tt_winners(const tt_game *game);

/* ---- odds.c: exact chances ---- */

/* Colours are interchangeable, so a board comes down to its shape: the squares of the turtles
 * in rank order. The 1,287 unfinished shapes are numbered first. */
enum { TT_SHAPES = 2002, TT_UNFINISHED_SHAPES = 1287 };

typedef struct {
    uint16_t shape;
    uint8_t rank[TT_TURTLES]; /* the new rank of each old one */
} tt_step;

typedef struct {
    double first[TT_SHAPES][TT_TURTLES];                       /* [shape][rank]: to rank first */
    tt_step step[TT_UNFINISHED_SHAPES][TT_TURTLES][TT_VALUES]; /* [shape][rank moved][value] */
} tt_odds;

void tt_solve_odds(tt_odds *odds, int rules);
/* Return a board's shape, and give each turtle's rank in it. */
int tt_shape(const tt_board *board, uint8_t rank[TT_TURTLES]);

/* ---- bots.c, beliefs.c, search.c: players ---- */

enum { TT_RANDOM, TT_GREEDY, TT_EXPERT };

/* A move taken apart. The turtle is TT_NO_TURTLE for a discard. */
typedef struct {
    int card, turtle;
} tt_choice;

/* What the player to move may know of the position. */
typedef struct {
    tt_board board;
    uint8_t rules, players, seat, turtle;
    uint8_t hand[TT_HAND];
    uint8_t discards[TT_CARDS];
} tt_view;

/* What the moves so far say of one seat, for each turtle that it might own. */
typedef struct {
    double if_greedy[TT_TURTLES];       /* how likely those moves are from a greedy owner */
    double if_random;                   /* and from a random player, whatever its turtle */
    double holds[TT_TURTLES][TT_CARDS]; /* the chance that a card of a greedy owner is this one */
} tt_belief;

tt_choice tt_random_choice(const tt_game *game, uint32_t word);
tt_choice tt_greedy_choice(const tt_game *game, const tt_odds *odds);
void tt_start_belief(tt_belief *belief, int rules);
/* Learn from a choice that the seat made on this board. */
void tt_observe(tt_belief *belief, const tt_odds *odds, const tt_board *board, int rules,
                tt_choice choice);
tt_choice tt_expert_choice(const tt_view *view, const tt_belief beliefs[TT_MAX_PLAYERS],
                           const tt_odds *odds, uint32_t word);

/* ---- batch.c, lanes.c: many games ---- */

enum { TT_ONE_BY_ONE, TT_BASELINE, TT_AVX2, TT_AVX512 };
enum { TT_WHOLE_WIN = 60 }; /* so that two to five players share a win exactly */

typedef struct {
    uint64_t seed;
    const tt_odds *odds; /* needed unless all the bots are random */
    uint32_t max_turns;
    uint8_t rules, players;
    uint8_t bot[TT_MAX_PLAYERS];
    uint8_t path;       /* how to play random bots: lowered to what the processor can run */
    uint8_t lane_turns; /* a game that goes on past this in a lane is played again by itself */
} tt_batch;

typedef struct {
    uint64_t wins[TT_MAX_PLAYERS]; /* in parts of TT_WHOLE_WIN */
    uint64_t unfinished;
    uint64_t *lengths; /* games of each length: max_turns + 1 entries */
} tt_tally;

/* The widest path that this processor can run. */
int tt_best_path(void);
/* Play `count` games of a batch, from number `first` on, and add them to the tally. */
void tt_play_batch(const tt_batch *batch, uint64_t first, uint32_t count, tt_tally *tally);

/* cffi: end */

/* ---- Shared between the C files, and inline because the hot loops need it ---- */

enum { TT_LANES = 64 };

/* How many of each card there are, by rules (R5, B1). */
extern const uint8_t tt_deck[2][TT_CARDS];

/* The winners and lengths of TT_LANES games between random bots, played in lock step. A game
 * that is still going after `max_turns` gets no winners. */
void tt_play_lanes(const tt_batch *batch, uint64_t first, uint8_t max_turns,
                   uint8_t winners[TT_LANES], uint8_t lengths[TT_LANES]);

static inline int tt_steps(int card) {
    int value = card % TT_VALUES;
    return value == TT_BACK ? -1 : 2 - value;
}

/* The chance of `turtle` to rank first after a choice, on a board of this shape and ranks. */
static inline double tt_odds_after(const tt_odds *odds, int shape, const uint8_t rank[TT_TURTLES],
                                   tt_choice choice, int turtle) {
    const tt_step *step = &odds->step[shape][rank[choice.turtle]][choice.card % TT_VALUES];
    return odds->first[step->shape][step->rank[rank[turtle]]];
}

/* Chance. None of this may ever change: a seed names the same game in every release. */

/* Output number `n`, from 0, of SplitMix64. */
static inline uint64_t tt_splitmix(uint64_t seed, uint64_t n) {
    uint64_t z = seed + (n + 1) * 0x9E3779B97F4A7C15u;
    z = (z ^ (z >> 30)) * 0xBF58476D1CE4E5B9u;
    z = (z ^ (z >> 27)) * 0x94D049BB133111EBu;
    return z ^ (z >> 31);
}

static inline uint64_t tt_seed_of(uint64_t seed, uint64_t game) {
    return tt_splitmix(tt_splitmix(seed, 0), game);
}

static inline tt_rng tt_seed_rng(uint64_t seed) {
    uint64_t a = tt_splitmix(seed, 0), b = tt_splitmix(seed, 1);
    return (tt_rng){{(uint32_t)a, (uint32_t)(a >> 32), (uint32_t)b, (uint32_t)(b >> 32)}};
}

/* xoshiro128++, on four separate words so that the lanes can keep each in an array. */
static inline uint32_t tt_xoshiro(uint32_t *s0, uint32_t *s1, uint32_t *s2, uint32_t *s3) {
    uint32_t a = *s0, b = *s1, c = *s2 ^ a, d = *s3 ^ b, sum = a + *s3;
    *s0 = a ^ d;
    *s1 = b ^ c;
    *s2 = c ^ (b << 9);
    *s3 = d << 11 | d >> 21;
    return (sum << 7 | sum >> 25) + a;
}

static inline uint32_t tt_next_word(tt_rng *rng) {
    return tt_xoshiro(&rng->s[0], &rng->s[1], &rng->s[2], &rng->s[3]);
}

/* A number below n, for n up to 256, from the top 24 bits of a word. */
static inline uint8_t tt_below(uint32_t word, uint32_t n) {
    return (uint8_t)((word >> 8) * n >> 24);
}

/* What tt_below(word, n) leaves of the word, good for one more choice. */
static inline uint32_t tt_leftover(uint32_t word, uint32_t n) {
    return (word >> 8) * n << 8;
}

static inline uint32_t tt_bot_key(uint64_t seed) {
    return (uint32_t)tt_splitmix(seed, 2);
}

/* A bot's word for a move: a counter through MurmurHash3's finaliser. */
static inline uint32_t tt_bot_word(uint32_t key, uint32_t move_number) {
    uint32_t z = key + move_number * 0x9E3779B9u;
    z = (z ^ (z >> 16)) * 0x85EBCA6Bu;
    z = (z ^ (z >> 13)) * 0xC2B2AE35u;
    return z ^ (z >> 16);
}

static inline void tt_fill_pile(tt_pile *pile, const uint8_t *counts, int kinds) {
    uint8_t total = 0;
    for (int kind = 0; kind < kinds; kind++)
        pile->up_to[kind] = total = (uint8_t)(total + counts[kind]);
    for (int kind = kinds; kind < TT_PILE_KINDS; kind++)
        pile->up_to[kind] = total;
    pile->size = total;
}

/* Take the k-th card out of a pile, for a random k. */
static inline uint8_t tt_draw(tt_pile *pile, tt_rng *rng) {
    uint8_t k = tt_below(tt_next_word(rng), pile->size--), card = 0;
    for (int kind = 0; kind < TT_PILE_KINDS; kind++) {
        uint8_t passed = pile->up_to[kind] <= k;
        card = (uint8_t)(card + passed);
        pile->up_to[kind] = (uint8_t)(pile->up_to[kind] + passed - 1);
    }
    return card;
}

/* Add a card to the `held` sorted cards of a hand. */
static inline void tt_insert(uint8_t *hand, int held, uint8_t card) {
    for (int place = 0; place < held; place++) {
        uint8_t other = hand[place];
        hand[place] = other < card ? other : card;
        card = other < card ? card : other;
    }
    hand[held] = card;
}

static inline void tt_take_turn(tt_game *game, tt_choice choice) {
    tt_play_card(game, choice.card, choice.turtle);
    tt_take_card(game, tt_draw(&game->pile, &game->rng));
}

/* A move's card, and its turtle if it names one. */
static inline tt_choice tt_unpack(int move) {
    if (move < TT_FIRST_CHOICE)
        return (tt_choice){move, TT_NO_TURTLE};
    if (move >= TT_FIRST_DISCARD)
        return (tt_choice){TT_VALUES * (move - TT_FIRST_DISCARD) + TT_BACK, TT_NO_TURTLE};
    move -= TT_FIRST_CHOICE;
    return (tt_choice){TT_VALUES * TT_LAST + move / TT_TURTLES, move % TT_TURTLES};
}

/* The size of a set of turtles or seats. */
static inline int tt_count(unsigned turtles) {
    static const uint8_t members[] = {0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4,
                                      1, 2, 2, 3, 2, 3, 3, 4, 2, 3, 3, 4, 3, 4, 4, 5};
    return members[turtles];
}

/* The lowest member of a set of turtles that is not empty. */
static inline int tt_lowest(unsigned turtles) {
    return tt_count(~turtles & (turtles - 1));
}

/* The set of moves that play this card on this board. */
static inline int64_t tt_card_moves(const tt_board *board, int rules, int card) {
    if (rules == TT_COURSE)
        return INT64_C(1) << card; /* R12: every card can be played */
    int64_t turtles = tt_allowed(board, rules, card);
    if (card / TT_VALUES < TT_LAST)
        return (int64_t)(turtles != 0) << card;
    return turtles << (TT_FIRST_CHOICE + TT_TURTLES * (card - TT_VALUES * TT_LAST));
}

/* The card of a move that is allowed on this board, and the turtle that it moves. */
tt_choice tt_choice_of(const tt_board *board, int rules, int move);

#if defined(__GNUC__) && !defined(_WIN32)
#pragma GCC visibility pop
#endif

#endif
