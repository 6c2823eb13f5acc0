/* Calls a student's functions on a file of cases. Usage: harness FUNCTION FILE
 *
 * The file is mapped into memory, so the checker knows the very case in which a crash happened.
 * See case_file.py and questions.py for its layout. */
#define CLOCK_LEAPS
#include "support.c"

#include <string.h>
#ifndef _WIN32
#include <sys/mman.h>
#endif

int tortues_move_turtle(int *square, int *height, int turtle, int steps);
int tortues_last_turtle(int *square, int *height);
int tortues_race_winner(int *square, int *height, int *owned, int players);
int tortues_deal_game(int players, int *square, int *height, int *owned, int *hands, int *pile);
int tortues_draw_card(int *hand, int place, int *pile, int *left, int *discards, int *discarded);

enum { MOVE, LAST, WINNER, DEAL, DRAW };
enum { LOADING, READY, MISSING, OVERRUN };
enum { OWNED = 10, HANDS = 15, SIZES = 55, PILES = 57, STATE_SIZE = 192, UNSET = 127 };

/* With a sanitizer each array is exactly its size. Without, it lies between guards. A pile has
 * room to spare, so that too large a deck is judged as such, and not as a crash. */
enum { GUARD = SANITIZED ? 0 : 16, UNTOUCHED = 0x5A5A5A5A, PILE_ROOM = 1024, KEYS_A_CASE = 1000 };

typedef struct {
    volatile uint32_t state, done, count, unused;
    int8_t data[];
} sheet;

static int *square, *height, *owned_by[6], *hands, *pile, *discards, left, discarded;

static sheet *map(const char *path) {
    FILE *file = fopen(path, "r+b");
    if (!file || fseek(file, 0, SEEK_END))
        return NULL;
#ifdef _WIN32
    HANDLE handle = (HANDLE)_get_osfhandle(_fileno(file));
    HANDLE mapping = CreateFileMappingA(handle, NULL, PAGE_READWRITE, 0, 0, NULL);
    return MapViewOfFile(mapping, FILE_MAP_WRITE, 0, 0, 0);
#else
    size_t size = (size_t)ftell(file);
    void *memory = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED, fileno(file), 0);
    return memory == MAP_FAILED ? NULL : memory;
#endif
}

static void fill(int *array, int size, int value) {
    for (int i = 0; i < size; i++)
        array[i] = value;
}

static int *new_array(int size) {
    int *array = malloc((size_t)(size + 2 * GUARD) * sizeof *array);
    fill(array, size + 2 * GUARD, UNTOUCHED);
    return array + GUARD;
}

static int overrun(const int *array, int size) {
    int damage = 0;
    for (int i = 0; i < GUARD; i++)
        damage |= (array[-1 - i] ^ UNTOUCHED) | (array[size + i] ^ UNTOUCHED);
    return damage != 0;
}

static int within(int value, int low, int high) {
    return value < low ? low : value > high ? high : value;
}

static void note(int8_t *answer, const int *values, int count) {
    for (int i = 0; i < count; i++)
        answer[i] = (int8_t)within(values[i], INT8_MIN, INT8_MAX);
}

/* Each of these two answers one case, and returns whether an array was overrun. */

static int on_a_board(int function, const int8_t *board, const int8_t *arguments, int8_t *answer) {
    int players = function == WINNER ? arguments[0] : 0, *owned = owned_by[players], result = 0;
    for (int i = 0; i < 5; i++) {
        square[i] = board[i];
        height[i] = board[5 + i];
    }
    for (int i = 0; i < players; i++)
        owned[i] = arguments[1 + i];
#if HAS_move_turtle
    if (function == MOVE) {
        tortues_move_turtle(square, height, arguments[0], arguments[1]);
        note(answer, square, 5);
        note(answer + 5, height, 5);
    }
#endif
#if HAS_last_turtle
    if (function == LAST)
        result = tortues_last_turtle(square, height);
#endif
#if HAS_race_winner
    if (function == WINNER)
        result = tortues_race_winner(square, height, owned, players);
#endif
    note(answer, &result, function != MOVE);
    return overrun(square, 5) || overrun(height, 5) || overrun(owned, players);
}

static int in_a_game(const int8_t *arguments, int8_t *answer) {
    int players = arguments[0], *owned = owned_by[5];
#if HAS_deal_game
    if (players) {
        int *arrays[] = {square, height, owned};
        for (int i = 0; i < 3; i++)
            fill(arrays[i], 5, UNSET);
        fill(hands, 5 * HAND, UNSET);
        fill(pile, DECK, UNSET);
        discarded = 0;
        left = tortues_deal_game(players, square, height, owned, hands, pile);
    }
#endif
#if HAS_draw_card
    if (!players && left >= 0 && discarded >= 0 && left <= DECK && discarded <= DECK)
        tortues_draw_card(hands + arguments[1] * HAND, arguments[2], pile, &left, discards, &discarded);
#endif
    note(answer, square, 5);
    note(answer + 5, height, 5);
    note(answer + OWNED, owned, 5);
    note(answer + HANDS, hands, 5 * HAND);
    /* A negative size is noted as an impossible one. */
    answer[SIZES] = (int8_t)(left < 0 ? 255 : within(left, 0, 255));
    answer[SIZES + 1] = (int8_t)(discarded < 0 ? 255 : within(discarded, 0, 255));
    int noted = within(left, 0, STATE_SIZE - PILES);
    note(answer + PILES, pile, noted);
    note(answer + PILES + noted, discards, within(discarded, 0, STATE_SIZE - PILES - noted));
    return overrun(square, 5) || overrun(height, 5) || overrun(owned, 5) ||
           overrun(hands, 5 * HAND) || overrun(pile, PILE_ROOM) || overrun(discards, PILE_ROOM);
}

int main(int argc, char **argv) {
    sheet *cases = argc == 3 ? map(argv[2]) : NULL;
    if (!cases)
        return EXIT_FAILURE;
    begin(1);
    square = new_array(5), height = new_array(5), hands = new_array(5 * HAND);
    pile = new_array(PILE_ROOM), discards = new_array(PILE_ROOM);
    for (int players = 0; players <= 5; players++)
        owned_by[players] = new_array(players);

    int function = atoi(argv[1]), whole = function >= DEAL;
    int board_size = whole ? 0 : 10, answer_size = whole ? STATE_SIZE : function == MOVE ? 10 : 1;
    int8_t *board = cases->data, *arguments = board + board_size * cases->count;
    int8_t *answer = arguments + 6 * cases->count;
    for (cases->state = READY; cases->done < cases->count; cases->done++) {
        keys_left = KEYS_A_CASE;
        if (whole ? in_a_game(arguments, answer) : on_a_board(function, board, arguments, answer)) {
            cases->state = OVERRUN;
            break;
        }
        board += board_size, arguments += 6, answer += answer_size;
    }
    _exit(EXIT_SUCCESS); /* without the student's atexit handlers */
}
