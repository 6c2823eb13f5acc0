/* Each turtle's exact chance to rank first when cards are played at random. */
#include "tortues.h"

#include <math.h>
#include <string.h>

/* The combinatorial number system: a shape's number is the sum of its terms, and the term of a
 * square at a rank is C(square + 3 - rank, 5 - rank). */
static const uint16_t term[TT_TURTLES][TT_FINISH + 1] = {
    {0, 0, 1, 6, 21, 56, 126, 252, 462, 792, 1287},
    {0, 0, 1, 5, 15, 35, 70, 126, 210, 330, 495},
    {0, 0, 1, 4, 10, 20, 35, 56, 84, 120, 165},
    {0, 0, 1, 3, 6, 10, 15, 21, 28, 36, 45},
    {0, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9},
};

int tt_shape(const tt_board *board, uint8_t rank[TT_TURTLES]) {
    tt_rank(board, rank);
    int shape = 0;
    for (int turtle = 0; turtle < TT_TURTLES; turtle++)
        shape += term[rank[turtle]][board->square[turtle]];
    return shape;
}

/* The board of this shape on which each turtle's number is its rank. */
static tt_board board_of(int shape, int rules) {
    tt_board board = {{0}, {0}};
    for (int rank = 0; rank < TT_TURTLES; rank++) {
        uint8_t square = TT_FINISH;
        while (term[rank][square] > shape)
            square--;
        shape -= term[rank][square];
        board.square[rank] = square;
        bool stacks = rules == TT_COURSE || square != TT_START;
        if (stacks && rank > 0 && board.square[rank - 1] == square)
            board.height[rank] = (uint8_t)(board.height[rank - 1] + 1);
    }
    return board;
}

static void link_shape(tt_odds *odds, int rules, int shape) {
    for (int turtle = 0; turtle < TT_TURTLES; turtle++) {
        for (int value = 0; value < TT_VALUES; value++) {
            tt_board board = board_of(shape, rules);
            tt_move_turtle(&board, rules, turtle, tt_steps(value));
            tt_step *step = &odds->step[shape][turtle][value];
            step->shape = (uint16_t)tt_shape(&board, step->rank);
        }
    }
}

/* Set a shape's odds to the mean of those that follow it. Returns the largest change. */
static double improve(tt_odds *odds, int rules, int shape) {
    static const uint8_t same_rank[TT_TURTLES] = {0, 1, 2, 3, 4};
    tt_board board = board_of(shape, rules);
    double sum[TT_TURTLES] = {0}, playable = 0, change = 0;
    for (int card = 0; card < TT_CARDS; card++) {
        unsigned allowed = tt_deck[rules][card] ? tt_allowed(&board, rules, card) : 0;
        for (unsigned left = allowed; left; left &= left - 1) {
            double weight = (double)tt_deck[rules][card] / tt_count(allowed);
            tt_choice choice = {card, tt_lowest(left)};
            playable += weight;
            for (int rank = 0; rank < TT_TURTLES; rank++)
                sum[rank] += weight * tt_odds_after(odds, shape, same_rank, choice, rank);
        }
    }
    for (int rank = 0; rank < TT_TURTLES; rank++) {
        double moved = fabs(sum[rank] / playable - odds->first[shape][rank]);
        change = moved > change ? moved : change;
        odds->first[shape][rank] = sum[rank] / playable;
    }
    return change;
}

/* The -1 cards make cycles, so sweep back from the finish until nothing changes (Gauss-Seidel). */
void tt_solve_odds(tt_odds *odds, int rules) {
    memset(odds, 0, sizeof *odds);
    for (int shape = TT_UNFINISHED_SHAPES; shape < TT_SHAPES; shape++)
        odds->first[shape][0] = 1;
    for (int shape = 0; shape < TT_UNFINISHED_SHAPES; shape++)
        link_shape(odds, rules, shape);
    for (bool settled = false; !settled;) {
        settled = true;
        for (int shape = TT_UNFINISHED_SHAPES - 1; shape >= 0; shape--)
            settled &= improve(odds, rules, shape) < 1e-14;
    }
}
