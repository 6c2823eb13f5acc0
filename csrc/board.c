/* Stack moves and ranking, written to be read beside the rules. */
#include "tortues.h"

bool tt_finished(const tt_rules *rules, const tt_board *board) {
    for (int turtle = 0; turtle < TT_TURTLES; turtle++)
        if (board->square[turtle] == rules->squares)
            return true; /* R1, R14 */
    return false;
}

/* The higher, the better it ranks. */
static int standing(const tt_rules *rules, const tt_board *board, int turtle) {
    int by_square = TT_TURTLES * board->square[turtle]; /* R15, H3: no height outweighs a square */
    if (rules->tie == TT_TIE_TOP)
        return by_square + board->height[turtle]; /* H3 */
    return by_square - board->height[turtle];     /* R15 */
}

bool tt_ahead(const tt_rules *rules, const tt_board *board, int first, int second) {
    return standing(rules, board, first) > standing(rules, board, second);
}

void tt_rank(const tt_rules *rules, const tt_board *board, uint8_t rank[TT_TURTLES]) {
    int score[TT_TURTLES]; /* all different: of those that tie, the first in turtle order leads */
    for (int turtle = 0; turtle < TT_TURTLES; turtle++)
        score[turtle] = TT_TURTLES * standing(rules, board, turtle) - turtle;
    for (int turtle = 0; turtle < TT_TURTLES; turtle++) {
        int better = 0;
        for (int other = 0; other < TT_TURTLES; other++)
            if (score[other] > score[turtle])
                better++;
        rank[turtle] = (uint8_t)better;
    }
}

static int count_turtles_on(const tt_board *board, int square) {
    int count = 0;
    for (int turtle = 0; turtle < TT_TURTLES; turtle++)
        if (board->square[turtle] == square)
            count++;
    return count;
}

static bool side_by_side(const tt_rules *rules, int square) {
    return rules->start == TT_START_APART && square == TT_START; /* B2 */
}

void tt_move_turtle(const tt_rules *rules, tt_board *board, int turtle, int steps) {
    int from = board->square[turtle];
    int to = from + steps; /* R8 */
    if (to > rules->squares)
        to = rules->squares; /* R13 */
    if (to < TT_START)
        return; /* R12 */

    bool carries = steps > 0 || rules->carry == TT_CARRY_BOTH; /* R9, R10, H1 */
    int old_height = board->height[turtle];
    int new_height = count_turtles_on(board, to); /* R11 */
    for (int other = 0; other < TT_TURTLES; other++) {
        bool on_its_back = board->square[other] == from && board->height[other] > old_height;
        if (other == turtle || (on_its_back && carries)) {
            int above = board->height[other] - old_height;
            board->square[other] = (uint8_t)to;
            board->height[other] = (uint8_t)(new_height + above);
            if (side_by_side(rules, to))
                board->height[other] = 0; /* B2: so none is ever on another's back there */
        } else if (on_its_back) {
            board->height[other]--; /* H1 */
        }
    }
}

static int rearmost_square(const tt_board *board) {
    int rearmost = board->square[0];
    for (int turtle = 1; turtle < TT_TURTLES; turtle++)
        if (board->square[turtle] < rearmost)
            rearmost = board->square[turtle];
    return rearmost;
}

/* Where the player has no choice, the turtle that a last card moves. */
static int last_turtle(const tt_rules *rules, const tt_board *board) {
    int square = rearmost_square(board), last = 0;
    int height = rules->last == TT_LAST_TOP ? count_turtles_on(board, square) - 1 : 0; /* R16, H2 */
    for (int turtle = 0; turtle < TT_TURTLES; turtle++)
        if (board->square[turtle] == square && board->height[turtle] == height)
            last = turtle;
    return last;
}

static bool may_move(const tt_rules *rules, const tt_board *board, int turtle, int steps) {
    return rules->back != TT_BACK_ILLEGAL || steps > 0 ||
           board->square[turtle] != TT_START; /* B3 */
}

int tt_allowed(const tt_rules *rules, const tt_board *board, int card, int turtles[TT_TURTLES]) {
    int family = tt_family(card), steps = tt_steps(card), count = 0;
    if (!tt_player_chooses(rules, card)) {
        turtles[0] = family == TT_LAST ? last_turtle(rules, board) : family; /* R8 */
        return may_move(rules, board, turtles[0], steps) ? 1 : 0;
    }
    for (int turtle = 0; turtle < TT_TURTLES; turtle++) {
        bool is_last = board->square[turtle] == rearmost_square(board); /* B5 */
        bool named = family == TT_ANY || is_last;                       /* B4 */
        if (named && may_move(rules, board, turtle, steps))
            turtles[count++] = turtle;
    }
    return count;
}

bool tt_player_chooses(const tt_rules *rules, int card) {
    if (tt_family(card) == TT_LAST)
        return rules->last == TT_LAST_CHOICE; /* B5 */
    return tt_family(card) == TT_ANY;         /* B4 */
}
