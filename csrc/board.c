/* Stack moves and ranking, written to be read beside the rules. */
#include "internal.h"

bool tt_finished(const tt_rules *rules, const tt_board *board) {
    for (int turtle = 0; turtle < TT_TURTLES; turtle++)
        if (board->square[turtle] == rules->squares)
            return true; /* R1, R14 */
    return false;
}

bool tt_ahead(const tt_rules *rules, const tt_board *board, int first, int second) {
    if (board->square[first] != board->square[second])
        return board->square[first] > board->square[second]; /* R15, H3 */
    if (rules->tie == TT_TIE_TOP)
        return board->height[first] > board->height[second]; /* H3 */
    return board->height[first] < board->height[second];     /* R15 */
}

void tt_rank(const tt_rules *rules, const tt_board *board, uint8_t rank[TT_TURTLES]) {
    for (int turtle = 0; turtle < TT_TURTLES; turtle++) {
        rank[turtle] = 0;
        for (int earlier = 0; earlier < turtle; earlier++) {
            if (tt_ahead(rules, board, turtle, earlier))
                rank[earlier]++;
            else
                rank[turtle]++;
        }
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

static bool is_last(const tt_rules *rules, const tt_board *board, int turtle) {
    int square = board->square[turtle];
    for (int other = 0; other < TT_TURTLES; other++)
        if (board->square[other] < square)
            return false;
    if (rules->last == TT_LAST_TOP)
        return board->height[turtle] == count_turtles_on(board, square) - 1; /* R16 */
    if (rules->last == TT_LAST_BOTTOM)
        return board->height[turtle] == 0; /* H2 */
    return true;                           /* B5 */
}

static bool may_move(const tt_rules *rules, const tt_board *board, int card, int turtle) {
    if (rules->back == TT_BACK_ILLEGAL && tt_steps(card) < 0 && board->square[turtle] == TT_START)
        return false; /* B3 */
    if (tt_family(card) == TT_ANY)
        return true; /* B4 */
    if (tt_family(card) == TT_LAST)
        return is_last(rules, board, turtle);
    return tt_family(card) == turtle; /* R8 */
}

int tt_allowed(const tt_rules *rules, const tt_board *board, int card, int turtles[TT_TURTLES]) {
    int count = 0;
    for (int turtle = 0; turtle < TT_TURTLES; turtle++)
        if (may_move(rules, board, card, turtle))
            turtles[count++] = turtle;
    return count;
}

bool tt_player_chooses(const tt_rules *rules, int card) {
    if (tt_family(card) == TT_LAST)
        return rules->last == TT_LAST_CHOICE; /* B5 */
    return tt_family(card) == TT_ANY;         /* B4 */
}
