/* A bot for La Course des Tortues. Define choose(); tortues calls it on each of your turns.
 *
 * Turtles are 0 to 4: green, yellow, blue, red, purple.
 * A card is 3 * family + k. Families 0 to 4 are the turtles, 5 is "last" and 6 is "any".
 * k is 0, 1 or 2, for +2, +1 or -1. */
#ifndef TORTUES_BOT_H
#define TORTUES_BOT_H

typedef struct {
    int card;
    int turtle; /* the one that it moves, or -1 for a discard */
} tortues_move;

typedef struct {
    int seat, card, turtle;
} tortues_turn;

typedef struct {
    int seat;      /* yours, from 0 */
    int players;
    int turtle;    /* yours */
    int squares;   /* the finish; the start is 1 */
    int square[5]; /* of each turtle */
    int height[5]; /* of each turtle in its stack, 0 at the bottom */
    int hand[8];
    int hand_size;
    tortues_move moves[40]; /* the legal ones */
    int move_count;
    int history_count;
    const tortues_turn *history; /* every turn so far */
} tortues_view;

/* Return an index into view->moves. */
int choose(const tortues_view *view);

#endif
