/* Each turtle's exact chance to rank first when cards are played at random. */
#include "bots/odds.h"

#include <math.h>
#include <string.h>

/* The combinatorial number system: a shape's number is the sum of its terms, and the term of a
 * square at a rank is C(square + 3 - rank, 5 - rank). So term[0][s] shapes stop short of s. */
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
static void link_shape(tt_odds *odds, const tt_rules *rules, int shape) {
    tt_board board = board_of(rules, shape);
    uint8_t rank[TT_TURTLES], new_rank[TT_TURTLES];
    tt_rank(rules, &board, rank);

    double weight[TT_TURTLES][TT_VALUES] = {{0}}, playable = 0;
    for (int card = 0; card < TT_CARDS; card++) {
        int turtles[TT_TURTLES], allowed = tt_allowed(rules, &board, card, turtles);
        playable += allowed ? rules->deck[card] : 0;
        for (int i = 0; i < allowed; i++)
            weight[turtles[i]][card % TT_VALUES] += (double)rules->deck[card] / allowed;
    }
    for (int turtle = 0; turtle < TT_TURTLES; turtle++) {
        for (int value = 0; value < TT_VALUES; value++) {
            tt_board after = board;
            tt_move_turtle(rules, &after, turtle, tt_steps(value));
            tt_step *step = &odds->step[shape][rank[turtle]][value];
            step->shape = (uint16_t)tt_shape(rules, &after, new_rank);
            for (int other = 0; other < TT_TURTLES; other++)
                step->rank[rank[other]] = new_rank[other];
            odds->chance[shape][rank[turtle]][value] = weight[turtle][value] / playable;
        }
    }
}

/* Set a shape's odds to the mean of those that follow it. Returns the largest change. */
static double improve(tt_odds *odds, int shape) {
    double mean[TT_TURTLES] = {0}, change = 0;
    for (int moved = 0; moved < TT_TURTLES; moved++) {
        for (int value = 0; value < TT_VALUES; value++) {
            const tt_step *step = &odds->step[shape][moved][value];
            double chance = odds->chance[shape][moved][value];
            for (int rank = 0; rank < TT_TURTLES; rank++)
                mean[rank] += chance * odds->first[step->shape][step->rank[rank]];
        }
    }
    for (int rank = 0; rank < TT_TURTLES; rank++) {
        double moved = fabs(mean[rank] - odds->first[shape][rank]);
        change = moved > change ? moved : change;
        odds->first[shape][rank] = mean[rank];
    }
    return change;
}

/* A move's merit is how many of the 15 moves it is at least as good as, for the turtle of one rank.
 * It takes four bits:
 *
 *     byte      0 to 4           5        6        7
 *     low       +2 of that rank  -1 of 0  -1 of 2  -1 of 4
 *     high      +1 of that rank  -1 of 1  -1 of 3  TT_PLAY_AGAIN
 *
 * Odds that differ by about TT_SAME_ODDS may fit no order. The lanes then leave the game alone. */
static void rate_moves(tt_odds *odds, int shape, int own) {
    enum { MOVES = TT_TURTLES * TT_VALUES };
    double after[MOVES];
    int merit[MOVES] = {0};
    uint8_t *packed = odds->merits[shape * TT_TURTLES + own];
    for (int move = 0; move < MOVES; move++) {
        const tt_step *step = &odds->step[shape][move / TT_VALUES][move % TT_VALUES];
        after[move] = odds->first[step->shape][step->rank[own]];
    }
    for (int move = 0; move < MOVES; move++) {
        for (int other = 0; other < MOVES; other++)
            merit[move] += after[move] >= after[other] - TT_SAME_ODDS;
        int rank = move / TT_VALUES, value = move % TT_VALUES;
        int nibble = value == TT_BACK ? 2 * TT_TURTLES + rank : 2 * rank + value;
        packed[nibble / 2] |= (uint8_t)(merit[move] << nibble % 2 * 4);
    }
    for (int move = 0; move < MOVES; move++)
        for (int other = 0; other < MOVES; other++)
            if ((after[move] >= after[other] - TT_SAME_ODDS) != (merit[move] >= merit[other]))
                packed[TT_MERIT_BYTES - 1] |= TT_PLAY_AGAIN;
}

/* The -1 cards make cycles, so sweep back from the finish until nothing changes (Gauss-Seidel).
 * Starting from even odds, which are nearly right far from the end, spares long races many sweeps.
 */
bool tt_solve_odds(tt_odds *odds, const tt_rules *rules, int max_sweeps) {
    int unfinished = term[0][rules->squares], shapes = term[0][rules->squares + 1];
    for (int shape = 0; shape < shapes; shape++)
        for (int rank = 0; rank < TT_TURTLES; rank++)
            odds->first[shape][rank] = shape < unfinished ? 1.0 / (double)TT_TURTLES : rank == 0;
    for (int shape = 0; shape < unfinished; shape++)
        link_shape(odds, rules, shape);

    bool settled = false;
    for (int sweep = 0; sweep < max_sweeps && !settled; sweep++) {
        settled = true;
        for (int shape = unfinished - 1; shape >= 0; shape--)
            settled &= improve(odds, shape) < 1e-14;
    }
    memset(odds->merits, 0, (size_t)shapes * TT_TURTLES * TT_MERIT_BYTES);
    for (int shape = 0; shape < unfinished; shape++)
        for (int rank = 0; rank < TT_TURTLES; rank++)
            rate_moves(odds, shape, rank);
    return settled;
}
