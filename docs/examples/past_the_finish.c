/* A move_turtle with one mistake: a turtle does not stop at the finish (rule R13). */
void move_turtle(int square[5], int height[5], int turtle, int steps) {
    int from = square[turtle];
    int to = from + steps; /* the fix: if (to > 10) to = 10; */
    if (to < 1)
        return;

    int already_there = 0;
    for (int t = 0; t < 5; t++)
        if (square[t] == to)
            already_there++;

    int base = height[turtle];
    for (int t = 0; t < 5; t++) {
        if (square[t] == from && height[t] >= base) {
            square[t] = to;
            height[t] = already_there + height[t] - base;
        }
    }
}
