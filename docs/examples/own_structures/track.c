#include "track.h"

void advance(Track *track, int turtle, int steps) {
    for (int from = 1; from <= 10; from++) {
        for (int base = 0; base < track->size[from]; base++) {
            int to = from + steps > 10 ? 10 : from + steps;
            if (track->turtle[from][base] != turtle || to < 1)
                continue;
            for (int h = base; h < track->size[from]; h++)
                track->turtle[to][track->size[to]++] = track->turtle[from][h];
            track->size[from] = base;
            return;
        }
    }
}
