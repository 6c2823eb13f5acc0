#include "track.h"

void move_turtle(int square[5], int height[5], int turtle, int steps) {
    /* 1. Copy the arrays into the student's structure. */
    Track track = {0};
    for (int t = 0; t < 5; t++) {
        track.turtle[square[t]][height[t]] = t;
        track.size[square[t]]++;
    }

    /* 2. Call the student's function. */
    advance(&track, turtle, steps);

    /* 3. Copy the result back into the arrays. */
    for (int s = 1; s <= 10; s++) {
        for (int h = 0; h < track.size[s]; h++) {
            square[track.turtle[s][h]] = s;
            height[track.turtle[s][h]] = h;
        }
    }
}
