/* A right deal and draw, to go after arrays.c. The tests break them line by line. */
#include <time.h>

#define HAND 5
static const int COPIES[7][3] = {{5, 5, 2}, {5, 5, 2}, {5, 5, 2}, {5, 5, 2}, {5, 5, 2}, {5, 5, 2}, {0}};

static void shuffle(int *items, int count) {
    for (int i = count - 1; i > 0; i--) {
        int j = rand() % (i + 1), kept = items[i];
        items[i] = items[j];
        items[j] = kept;
    }
}

int deal_game(int players, int square[5], int height[5], int owned[], int hands[][HAND], int pile[]) {
    int turtles[5], size = 0;
    srand(time(NULL));
    for (int t = 0; t < 5; t++) square[t] = 1, height[t] = BOXED ? 0 : t, turtles[t] = t;
    shuffle(height, 5);
    shuffle(turtles, 5);
    for (int card = 0; card < 21; card++)
        for (int n = 0; n < COPIES[card / 3][card % 3]; n++) pile[size++] = card;
    shuffle(pile, size);
    for (int p = 0; p < players; p++) {
        owned[p] = turtles[p];
        for (int n = 0; n < HAND; n++) hands[p][n] = pile[--size];
    }
    return size;
}

void draw_card(int hand[HAND], int place, int pile[], int *pile_size, int discards[], int *discards_size) {
    discards[(*discards_size)++] = hand[place];
    if (*pile_size == 0) {
        while (*discards_size > 0) pile[(*pile_size)++] = discards[--*discards_size];
        shuffle(pile, *pile_size);
    }
    hand[place] = pile[--*pile_size];
}
