/* A student's own data structure: one stack for each square. */
typedef struct {
    int size[11], turtle[11][5];
} Track;

void advance(Track *track, int turtle, int steps);
