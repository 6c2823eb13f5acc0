/* A right program, which works on the arrays as they are. The tests break it line by line. */
#include <stdio.h>
#include <stdlib.h>

#ifndef BOXED
#define BOXED 0
#endif

void move_turtle(int square[5], int height[5], int turtle, int steps) {
    int from = square[turtle], base = height[turtle], to = from + steps, there = 0;
    /* in move_turtle */
    if (to > 10) to = 10;
    if (to < 1) return;
    for (int t = 0; t < 5; t++) there += square[t] == to;
    for (int t = 0; t < 5; t++) {
        int carried = square[t] == from && height[t] > base;
        if (t == turtle || carried) {
            square[t] = to;
            height[t] = BOXED && to == 1 ? 0 : height[t] - base + there;
        }
    }
}

static int standing(const int square[5], const int height[5], int t) {
    return 5 * square[t] - height[t];
}

int last_turtle(const int square[5], const int height[5]) {
    int last = 0;
    /* in last_turtle */
    for (int t = 1; t < 5; t++)
        if (standing(square, height, t) < standing(square, height, last)) last = t;
    return last;
}

int race_winner(const int square[5], const int height[5], const int owned[], int players) {
    int over = 0, best = 0;
    for (int t = 0; t < 5; t++) over |= square[t] == 10;
    if (!over) return -1;
    for (int p = 1; p < players; p++)
        if (standing(square, height, owned[p]) > standing(square, height, owned[best])) best = p;
    return best;
}
