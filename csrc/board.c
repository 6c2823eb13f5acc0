/* Stack moves and ranking. */
#include "tortues.h"

/* clang-format off */
const uint8_t tt_deck[2][TT_CARDS] = {
    /*             green    yellow   blue     red      purple   last     any */
    [TT_COURSE] = {5, 5, 2, 5, 5, 2, 5, 5, 2, 5, 5, 2, 5, 5, 2, 5, 5, 2, 0, 0, 0}, /* R5 */
    [TT_BOXED]  = {1, 5, 2, 1, 5, 2, 1, 5, 2, 1, 5, 2, 1, 5, 2, 2, 3, 0, 0, 5, 2}, /* B1 */
};
/* clang-format on */

bool tt_finished(const tt_board *board) {
    bool finished = false;
    for (int turtle = 0; turtle < TT_TURTLES; turtle++)
        finished |= board->square[turtle] == TT_FINISH; /* R14 */
    return finished;
}

/* R15: larger is better. */
static int standing(const tt_board *board, int turtle) {
    return board->square[turtle] * TT_TURTLES - board->height[turtle];
}

void tt_rank(const tt_board *board, uint8_t rank[TT_TURTLES]) {
    int ahead[TT_TURTLES] = {0};
    for (int turtle = 0; turtle < TT_TURTLES; turtle++) {
        for (int earlier = 0; earlier < turtle; earlier++) {
            int behind = standing(board, earlier) >= standing(board, turtle);
            ahead[turtle] += behind;
            ahead[earlier] += !behind;
        }
    }
    for (int turtle = 0; turtle < TT_TURTLES; turtle++)
        rank[turtle] = (uint8_t)ahead[turtle];
}

static int last_turtle(const tt_board *board) {
    int last = 0, worst = standing(board, 0);
    for (int turtle = 1; turtle < TT_TURTLES; turtle++) {
        int own = standing(board, turtle);
        last = own < worst ? turtle : last;
        worst = own < worst ? own : worst;
    }
    return last;
}

static unsigned turtles_on(const tt_board *board, int square) {
    unsigned turtles = 0;
    for (int turtle = 0; turtle < TT_TURTLES; turtle++)
        turtles |= (unsigned)(board->square[turtle] == square) << turtle;
    return turtles;
}

unsigned tt_allowed(const tt_board *board, int rules, int card) {
    int family = card / TT_VALUES;
    unsigned turtles;
    if (family < TT_LAST)
        turtles = 1u << family; /* R8 */
    else if (family == TT_ANY)
        turtles = (1u << TT_TURTLES) - 1; /* B4 */
    else if (rules == TT_BOXED)
        turtles = turtles_on(board, board->square[last_turtle(board)]); /* B5 */
    else
        turtles = 1u << last_turtle(board); /* R16 */
    if (rules == TT_BOXED && card % TT_VALUES == TT_BACK)
        turtles &= ~turtles_on(board, TT_START); /* B3 */
    return turtles;
}

void tt_move_turtle(tt_board *board, int rules, int turtle, int steps) {
    int from = board->square[turtle], base = board->height[turtle];
    int to = from + steps > TT_FINISH ? TT_FINISH : from + steps; /* R13 */
    if (to < TT_START)
        return;                                         /* R12 */
    bool alone = rules == TT_BOXED && from == TT_START; /* B2 */
    bool apart = rules == TT_BOXED && to == TT_START;
    int lift = tt_count(turtles_on(board, to)) - base; /* R11 */
    for (int other = 0; other < TT_TURTLES; other++) {
        int square = board->square[other], height = board->height[other];
        /* R9, R10. Arithmetic in place of a branch, which no processor could predict. */
        int moves = (other == turtle) | (!alone & (square == from) & (height > base));
        board->square[other] = (uint8_t)(square + moves * (to - from));
        board->height[other] = (uint8_t)(height + moves * (apart ? -height : lift));
    }
}

tt_choice tt_choice_of(const tt_board *board, int rules, int move) {
    tt_choice choice = tt_unpack(move);
    if (move < TT_FIRST_CHOICE)
        choice.turtle = tt_lowest(tt_allowed(board, rules, choice.card));
    return choice;
}

int tt_apply(tt_board *board, int rules, int move) {
    if (move < 0 || move >= TT_MOVES || tt_finished(board))
        return TT_ILLEGAL;
    int card = tt_unpack(move).card;
    if (!tt_deck[rules][card])
        return TT_ILLEGAL;
    int64_t moves = tt_card_moves(board, rules, card);
    if (move >= TT_FIRST_DISCARD)
        return moves ? TT_ILLEGAL : TT_NO_TURTLE; /* B6 */
    if (!(moves >> move & 1))
        return TT_ILLEGAL;
    int turtle = tt_choice_of(board, rules, move).turtle;
    tt_move_turtle(board, rules, turtle, tt_steps(card));
    return turtle;
}
