/* The rules of La Course des Tortues, in C11. Start here, then read board.c and game.c.
 *
 * The caller owns all memory and nothing is global, so any number of threads may play. Ids such as
 * R9 and B2 are those of the rules in the manual. A function trusts its arguments, except where its
 * comment says what it refuses.
 *
 * The folders are not needed to understand the game. Each depends only on those above it:
 *
 *     binding/   moves as numbers, with their arguments checked, for Python's engine
 *     bots/      exact odds, the random and greedy bots, and what one seat can see
 *     lanes/     the rules again, vectorised to play 64 games at a time
 *     search/    Monte Carlo search, for analyse() and the expert bot
 *     batch/     many games in one call, for simulate() and RaceBatch
 *
 * In every header, Python can use what stands between the two "cffi" comments. */
#ifndef TORTUES_H
#define TORTUES_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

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

/* The values of the options start, back, carry, last and tie. */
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

enum { TT_MAX_CHOICES = TT_MAX_HAND * TT_TURTLES };

/* The state of a random number generator: see chance.h. */
typedef struct {
    uint32_t s[4];
} tt_rng;

typedef struct {
    tt_rng rng;
    tt_rules rules;
    tt_board board;
    uint8_t players, current;                   /* how many seats, and the one to move */
    uint8_t turtle[TT_MAX_PLAYERS];             /* each seat's secret turtle */
    uint8_t hand[TT_MAX_PLAYERS][TT_MAX_HAND];  /* each sorted */
    uint8_t pile[TT_CARDS], discards[TT_CARDS]; /* how many of each card: they have no order */
} tt_game;

/* ---- board.c: stack moves and ranking ---- */

bool tt_finished(const tt_rules *rules, const tt_board *board);
/* Whether the first turtle ranks better than the second. If they tie, neither does. */
bool tt_ahead(const tt_rules *rules, const tt_board *board, int first, int second);
/* Each turtle's rank, 0 for the best. Those that tie go in turtle order. */
void tt_rank(const tt_rules *rules, const tt_board *board, uint8_t rank[TT_TURTLES]);
/* Whether the player chooses which turtle this card moves. */
bool tt_player_chooses(const tt_rules *rules, int card);
/* List the turtles that a card may move, and return how many: 0 if it cannot be played. */
int tt_allowed(const tt_rules *rules, const tt_board *board, int card, int turtles[TT_TURTLES]);
void tt_move_turtle(const tt_rules *rules, tt_board *board, int turtle, int steps);

/* ---- game.c: deal, turn and winner ---- */

void tt_deal(tt_game *game, const tt_rules *rules, int players, uint64_t seed);
/* Go on from a position that the caller has filled in: the other cards become the pile. */
void tt_resume(tt_game *game, uint64_t seed);
/* Add a card to the `held` sorted cards of a hand. */
void tt_add_to_hand(uint8_t hand[], int held, int card);
/* List the distinct choices of a hand, in the order of its cards, and return how many. */
int tt_list_choices(const tt_rules *rules, const tt_board *board, const uint8_t hand[],
                    tt_choice choices[TT_MAX_CHOICES]);
/* Play a legal choice for the seat to move, draw a card, and pass the turn. */
void tt_take_turn(tt_game *game, tt_choice choice);
/* The set of winning seats, which is empty until the race is over. */
unsigned tt_winners(const tt_game *game);

/* cffi: end */

/* A card's family: a turtle, TT_LAST or TT_ANY. */
static inline int tt_family(int card) {
    return (int)((unsigned)card / TT_VALUES); /* unsigned division is faster */
}

/* How far a card moves a turtle: 2, 1 or -1. */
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

_Static_assert((int)TT_LAST == TT_TURTLES && TT_ANY == TT_LAST + 1,
               "a family is a turtle, last or any");
_Static_assert(TT_CARDS == TT_VALUES * (TT_ANY + 1), "a card is 3 * family + value");
_Static_assert(TT_MAX_PLAYERS <= TT_TURTLES, "each player has a turtle");
_Static_assert(TT_MAX_DECK <= 256, "tt_below draws from at most 256");

#endif
