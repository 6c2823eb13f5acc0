/* La Course des Tortues, course rules: a model solution. Ids such as R9 are those of the hand-out.
 *
 *     cc race.c -o race && ./race 3      three people play at one keyboard
 *     tortues check race.c --play        the referee plays, and reads the lines that start with @
 */
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum { START = 1, FINISH = 10 };                  /* R1 */
enum { TURTLES = 5, LAST = TURTLES };             /* R2; a card names a turtle, or LAST */
enum { MIN_PLAYERS = 2, MAX_PLAYERS = 5 };        /* R3 */
enum { DECK_SIZE = 72, HAND_SIZE = 5 };           /* R5, R6 */

static const char *const NAMES[] = {"green", "yellow", "blue", "red", "purple", "last"};

typedef struct { int turtle, steps; } Card;
typedef struct { Card cards[DECK_SIZE]; int size; } Pile;
typedef struct { int turtles[TURTLES]; int size; } Stack; /* from the bottom up */
typedef struct { int turtle; Card hand[HAND_SIZE]; } Player;

typedef struct {
    Stack track[FINISH + 1]; /* track[0] is not used */
    Player players[MAX_PLAYERS];
    int player_count;
    Pile pile, discards;
} Game;

/* ---- The cards ---- */

static void add_cards(Pile *pile, Card card, int copies) {
    for (int i = 0; i < copies; i++)
        pile->cards[pile->size++] = card;
}

/* Taking a card from a random place makes a shuffle needless. */
static Card draw_card(Game *game) {
    if (game->pile.size == 0) { /* R7 */
        game->pile = game->discards;
        game->discards.size = 0;
    }
    Pile *pile = &game->pile;
    int place = rand() % pile->size;
    Card card = pile->cards[place];
    pile->cards[place] = pile->cards[--pile->size];
    return card;
}

/* ---- The turtles ---- */

static Stack shuffled_turtles(void) {
    Stack stack = {{0, 1, 2, 3, 4}, TURTLES};
    for (int i = TURTLES - 1; i > 0; i--) {
        int j = rand() % (i + 1);
        int turtle = stack.turtles[i];
        stack.turtles[i] = stack.turtles[j];
        stack.turtles[j] = turtle;
    }
    return stack;
}

/* A turtle's height in a stack, from 0, or -1 if it is not there. */
static int height_in(const Stack *stack, int turtle) {
    for (int height = 0; height < stack->size; height++)
        if (stack->turtles[height] == turtle)
            return height;
    return -1;
}

static int square_of(const Game *game, int turtle) {
    int square = START;
    while (height_in(&game->track[square], turtle) < 0)
        square++;
    return square;
}

/* R16: the top of the rearmost stack. */
static int last_turtle(const Game *game) {
    int square = START;
    while (game->track[square].size == 0)
        square++;
    const Stack *stack = &game->track[square];
    return stack->turtles[stack->size - 1];
}

static void move_turtle(Game *game, int turtle, int steps) {
    int from = square_of(game, turtle);
    int to = from + steps; /* R8 */
    if (to > FINISH)
        to = FINISH; /* R13 */
    if (to < START)
        return; /* R12 */

    Stack *origin = &game->track[from], *destination = &game->track[to];
    int height = height_in(origin, turtle);
    for (int i = height; i < origin->size; i++)                         /* R9, R10 */
        destination->turtles[destination->size++] = origin->turtles[i]; /* R11 */
    origin->size = height;
}

/* R15: nearer the finish is better, and then lower in the stack. */
static bool ranks_higher(const Game *game, int turtle, int other) {
    int square = square_of(game, turtle), other_square = square_of(game, other);
    if (square != other_square)
        return square > other_square;
    return height_in(&game->track[square], turtle) < height_in(&game->track[square], other);
}

/* ---- The game ---- */

static void deal(Game *game, int player_count) {
    *game = (Game){.player_count = player_count};
    game->track[START] = shuffled_turtles();          /* R4 */
    for (int turtle = 0; turtle <= LAST; turtle++) { /* R5 */
        add_cards(&game->pile, (Card){turtle, +2}, 5);
        add_cards(&game->pile, (Card){turtle, +1}, 5);
        add_cards(&game->pile, (Card){turtle, -1}, 2);
    }
    Stack secrets = shuffled_turtles();
    for (int p = 0; p < player_count; p++) {
        game->players[p].turtle = secrets.turtles[p]; /* R3 */
        for (int place = 0; place < HAND_SIZE; place++)
            game->players[p].hand[place] = draw_card(game); /* R6 */
    }
}

/* R6: play one card, then draw one. */
static void play_card(Game *game, Player *player, int place) {
    Card card = player->hand[place];
    int turtle = card.turtle == LAST ? last_turtle(game) : card.turtle;
    printf("The %s turtle moves by %+d.\n", NAMES[turtle], card.steps);
    move_turtle(game, turtle, card.steps);
    add_cards(&game->discards, card, 1);
    player->hand[place] = draw_card(game);
}

/* R17: the owner of the best turtle that has an owner. */
static int winner(const Game *game) {
    int best = 0;
    for (int p = 1; p < game->player_count; p++)
        if (ranks_higher(game, game->players[p].turtle, game->players[best].turtle))
            best = p;
    return best;
}

/* ---- The screen and the keyboard (R18) ---- */

static void show_track(const Game *game) {
    printf("\n");
    for (int height = TURTLES - 1; height >= 0; height--) {
        for (int square = START; square <= FINISH; square++) {
            const Stack *stack = &game->track[square];
            printf("%-7s", height < stack->size ? NAMES[stack->turtles[height]] : "");
        }
        printf("\n");
    }
    for (int square = START; square <= FINISH; square++)
        printf("--%02d-- ", square);

    printf("\n\n@board");
    for (int square = START; square <= FINISH; square++) {
        const Stack *stack = &game->track[square];
        if (stack->size > 0)
            printf(" %d:", square);
        for (int height = 0; height < stack->size; height++)
            printf(" %s", NAMES[stack->turtles[height]]);
    }
    printf("\n");
}

static void show_player(const Game *game, int p) {
    const Player *player = &game->players[p];
    printf("@player %d %s\n@hand", p + 1, NAMES[player->turtle]);
    for (int place = 0; place < HAND_SIZE; place++)
        printf(" %s%+d", NAMES[player->hand[place].turtle], player->hand[place].steps);
    printf("\n");
}

/* Ask until the answer is a number in the range. */
static int ask_number(const char *question, int low, int high) {
    char line[100];
    int number = low - 1;
    while (number < low || number > high) {
        printf("%s (%d to %d)? ", question, low, high);
        fflush(stdout);
        if (!fgets(line, sizeof line, stdin))
            exit(EXIT_FAILURE);
        number = atoi(line);
    }
    return number;
}

int main(int argc, char *argv[]) {
    srand((unsigned)time(NULL));
    int player_count = argc > 1 ? atoi(argv[1]) : 0;
    if (player_count < MIN_PLAYERS || player_count > MAX_PLAYERS)
        player_count = ask_number("How many players", MIN_PLAYERS, MAX_PLAYERS);

    Game game;
    deal(&game, player_count);
    for (int p = 0; game.track[FINISH].size == 0; p = (p + 1) % player_count) { /* R3, R14 */
        show_track(&game);
        show_player(&game, p);
        int place = ask_number("Which card, from the left", 1, HAND_SIZE) - 1;
        printf("\033[2J\033[H"); /* clear the screen, as a player's turtle and hand are secret */
        play_card(&game, &game.players[p], place);
    }

    show_track(&game);
    for (int p = 0; p < player_count; p++)
        printf("Player %d had the %s turtle.\n", p + 1, NAMES[game.players[p].turtle]);
    printf("@winner %d\n", winner(&game) + 1);
    return EXIT_SUCCESS;
}
