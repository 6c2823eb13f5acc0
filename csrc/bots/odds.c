/* Solving the Markov chain of odds.h. */
#include "bots/odds.h"

#include <math.h>
#include <string.h>

/* Shapes are numbered in the combinatorial number system. A shape's number is the sum of its five
 * term[rank][square], each the binomial coefficient C(square + 3 - rank, 5 - rank). It follows that
 * term[0][s] counts the shapes in which no turtle has reached square s. */
static const uint16_t term[TT_TURTLES][TT_MAX_SQUARES + 2] = {
    {0, 0, 1, 6, 21, 56, 126, 252, 462, 792, 1287, 2002, 3003, 4368, 6188, 8568, 11628},
    {0, 0, 1, 5, 15, 35, 70, 126, 210, 330, 495, 715, 1001, 1365, 1820, 2380, 3060},
    {0, 0, 1, 4, 10, 20, 35, 56, 84, 120, 165, 220, 286, 364, 455, 560, 680},
    {0, 0, 1, 3, 6, 10, 15, 21, 28, 36, 45, 55, 66, 78, 91, 105, 120},
    {0, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15},
};

#define SHAPES(n) ((n) * ((n) + 1) * ((n) + 2) * ((n) + 3) * ((n) + 4) / 120) /* on n squares */
_Static_assert(TT_TURTLES == 5 && TT_START == 1 && TT_MAX_SQUARES == 15, "the terms above");
_Static_assert(TT_MAX_SHAPES == SHAPES(TT_MAX_SQUARES), "room for every shape");
_Static_assert(TT_MAX_UNFINISHED == SHAPES(TT_MAX_SQUARES - 1), "and for every unfinished one");
_Static_assert(TT_MAX_SHAPES <= UINT16_MAX / TT_TURTLES, "a shape and a rank fit 16 bits");

int tt_shape(const tt_rules *rules, const tt_board *board, uint8_t rank[TT_TURTLES]) {
    tt_rank(rules, board, rank);
    int shape = 0;
    for (int turtle = 0; turtle < TT_TURTLES; turtle++)
        shape += term[rank[turtle]][board->square[turtle]];
    return shape;
}

/* A board of this shape. The turtles walk to their squares, so that they stack as the rules say. */
static tt_board board_of(const tt_rules *rules, int shape) {
    tt_board board = {{0}, {0}};
    for (int turtle = 0; turtle < TT_TURTLES; turtle++) {
        int square = rules->squares;
        while (term[turtle][square] > shape)
            square--;
        shape -= term[turtle][square];
        tt_move_turtle(rules, &board, turtle, square);
    }
    return board;
}

/* Find where each move leads from a shape, and how likely it is. */
static void find_transitions(tt_odds *odds, const tt_rules *rules, int shape) {
    tt_board board = board_of(rules, shape);
    uint8_t rank[TT_TURTLES];
    tt_rank(rules, &board, rank);

    double cards_for[TT_TURTLES][TT_VALUES] = {{0}}; /* how many cards make each move */
    double playable_cards = 0;
    for (int card = 0; card < TT_CARDS; card++) {
        int turtles[TT_TURTLES];
        int allowed = tt_allowed(rules, &board, card, turtles);
        if (allowed > 0)
            playable_cards += rules->deck[card];
        for (int i = 0; i < allowed; i++)
            cards_for[turtles[i]][card % TT_VALUES] += (double)rules->deck[card] / allowed;
    }

    for (int turtle = 0; turtle < TT_TURTLES; turtle++) {
        for (int value = 0; value < TT_VALUES; value++) {
            tt_board after = board;
            tt_move_turtle(rules, &after, turtle, tt_steps(value));
            uint8_t new_rank[TT_TURTLES];
            tt_transition *next = &odds->transition[shape][rank[turtle]][value];
            next->shape = (uint16_t)tt_shape(rules, &after, new_rank);
            for (int other = 0; other < TT_TURTLES; other++)
                next->rank[rank[other]] = new_rank[other];
            odds->probability[shape][rank[turtle]][value] =
                cards_for[turtle][value] / playable_cards;
        }
    }
}

/* Set a shape's odds to the weighted mean of its successors'. Returns the largest change. */
static double update_odds(tt_odds *odds, int shape) {
    double mean[TT_TURTLES] = {0};
    for (int moved = 0; moved < TT_TURTLES; moved++) {
        for (int value = 0; value < TT_VALUES; value++) {
            const tt_transition *next = &odds->transition[shape][moved][value];
            double probability = odds->probability[shape][moved][value];
            for (int rank = 0; rank < TT_TURTLES; rank++)
                mean[rank] += probability * odds->first[next->shape][next->rank[rank]];
        }
    }
    double largest_change = 0;
    for (int rank = 0; rank < TT_TURTLES; rank++) {
        double change = fabs(mean[rank] - odds->first[shape][rank]);
        if (change > largest_change)
            largest_change = change;
        odds->first[shape][rank] = mean[rank];
    }
    return largest_change;
}

static bool at_least_as_good(double odds, double other_odds) {
    return odds >= other_odds - TT_SAME_ODDS;
}

/* Write one score where the diagram in odds.h puts it. */
static void pack_score(uint8_t packed[TT_SCORE_BYTES], int rank, int value, int score) {
    int nibble = value == TT_BACK ? 2 * TT_FIRST_BACK_BYTE + rank : 2 * rank + value;
    int shift = 4 * (nibble % 2);
    packed[nibble / 2] |= (uint8_t)(score << shift);
}

/* Score the moves of a shape for the owner of the turtle at `own_rank`. */
static void score_moves(tt_odds *odds, int shape, int own_rank) {
    enum { MOVES = TT_TURTLES * TT_VALUES }; /* a move is 3 * rank moved + card value */
    double after[MOVES];
    for (int move = 0; move < MOVES; move++) {
        const tt_transition *next = &odds->transition[shape][move / TT_VALUES][move % TT_VALUES];
        after[move] = odds->first[next->shape][next->rank[own_rank]];
    }

    int no_better[MOVES] = {0}; /* for each move, how many moves are no better */
    for (int move = 0; move < MOVES; move++)
        for (int other = 0; other < MOVES; other++)
            no_better[move] += at_least_as_good(after[move], after[other]) ? 1 : 0;

    uint8_t *packed = odds->scores[shape * TT_TURTLES + own_rank];
    for (int move = 0; move < MOVES; move++) {
        int score = no_better[move];
        for (int other = 0; other < MOVES; other++) {
            if (no_better[other] == no_better[move] && other > move)
                score--; /* the number of a move is its tt_preference */
            if (at_least_as_good(after[move], after[other]) !=
                (no_better[move] >= no_better[other]))
                packed[TT_FLAGS_BYTE] |= TT_SCORES_INEXACT;
        }
        pack_score(packed, move / TT_VALUES, move % TT_VALUES, score);
    }
}

/* The -1 cards make cycles, so iterate back from the finish until nothing changes (Gauss-Seidel).
 */
static bool converge(tt_odds *odds, int unfinished, int max_sweeps) {
    const double tolerance = 1e-14;
    for (int sweep = 0; sweep < max_sweeps; sweep++) {
        bool converged = true;
        for (int shape = unfinished - 1; shape >= 0; shape--)
            if (!(update_odds(odds, shape) < tolerance)) /* written so that NaN fails too */
                converged = false;
        if (converged)
            return true;
    }
    return false;
}

bool tt_solve_odds(tt_odds *odds, const tt_rules *rules, int max_sweeps) {
    odds->rules = *rules;
    int unfinished = term[0][rules->squares];
    int shapes = term[0][rules->squares + 1];
    for (int shape = unfinished; shape < shapes; shape++)
        for (int rank = 0; rank < TT_TURTLES; rank++)
            odds->first[shape][rank] = rank == 0 ? 1 : 0;
    for (int shape = 0; shape < unfinished; shape++) {
        /* Equal odds are nearly right far from the finish, which saves long races many sweeps. */
        for (int rank = 0; rank < TT_TURTLES; rank++)
            odds->first[shape][rank] = 1.0 / (double)TT_TURTLES;
        find_transitions(odds, rules, shape);
    }

    bool converged = converge(odds, unfinished, max_sweeps);

    memset(odds->scores, 0, (size_t)shapes * TT_TURTLES * TT_SCORE_BYTES);
    for (int shape = 0; shape < unfinished; shape++)
        for (int rank = 0; rank < TT_TURTLES; rank++)
            score_moves(odds, shape, rank);
    return converged;
}

tt_chances tt_chances_of(const tt_odds *odds, tt_packed packed) {
    tt_board board = tt_unpack(packed);
    uint8_t rank[TT_TURTLES];
    const double *first = odds->first[tt_shape(&odds->rules, &board, rank)];
    return (tt_chances){first[rank[0]], first[rank[1]], first[rank[2]], first[rank[3]],
                        first[rank[4]]};
}
