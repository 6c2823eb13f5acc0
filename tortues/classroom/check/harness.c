/* Calls a student's function on every case in a file.
 *
 * Usage: harness FUNCTION FILE [--show-output], where FUNCTION is a number from the first enum
 * below. With the option, all that the student prints goes at once to standard error.
 *
 * The file is mapped into memory, so after a crash the checker knows which case caused it. Its
 * layout is described in tortues/verify/functions/questions.py.
 * The macros SANITIZED, HAND, DECK and HAS_<function> are given to the compiler. */
#define CLOCK_LEAPS
#include "support.c"

#include <string.h>
#ifndef _WIN32
#include <sys/mman.h>
#endif

/* Wrappers that call the student's functions. */
int tortues_move_turtle(int *square, int *height, int turtle, int steps);
int tortues_last_turtle(int *square, int *height);
int tortues_race_winner(int *square, int *height, int *owned, int players);
int tortues_deal_game(int players, int *square, int *height, int *owned, int *hands, int *pile);
int tortues_draw_card(int *hand, int place, int *pile, int *pile_size, int *discards,
                      int *discards_size);

enum { MOVE, LAST, WINNER, DEAL, DRAW };
enum { LOADING, READY, MISSING, OVERRUN };
enum { TURTLES = 5, MAX_PLAYERS = 5, BOARD_SIZE = 10, ARGUMENTS_SIZE = 6 };

/* Where each field starts in the answer to a deal or a draw, which begins with the board. */
enum { OWNED = 10, HANDS = 15, PILE_SIZE = 55, DISCARDS_SIZE = 56, CARDS = 57, STATE_SIZE = 192 };
enum { UNSET = 127, IMPOSSIBLE_SIZE = 255 };

/* Each array has guard cells on both sides, which must keep their value. The address sanitizer is
 * told of them, so that it names the line that reads or writes one. */
enum { GUARD_CELLS = 16, GUARD_VALUE = 0x5A5A5A5A };
#if SANITIZED
void __asan_poison_memory_region(const volatile void *start, size_t size);
#define FORBID(cells) __asan_poison_memory_region(cells, GUARD_CELLS * sizeof(int))
#define UNSANITIZED __attribute__((no_sanitize_address))
#else
#define FORBID(cells)
#define UNSANITIZED
#endif

/* A pile has room to spare, so that too large a deck is reported as such, and not as a crash. */
enum { PILE_ROOM = 1024 };
enum { KEYBOARD_READS_PER_CASE = 1000 };

typedef struct {
    volatile uint32_t state, done, total, has_memory_error;
    int8_t data[];
} case_buffer;

static case_buffer *cases;

/* The arrays that the student's functions are given. owned_by[n] has exactly n items. */
static int *square, *height, *owned_by[MAX_PLAYERS + 1], *hands, *pile, *discards;
static int pile_size, discards_size;

static case_buffer *map_file(const char *path) {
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
    int *array = malloc((size_t)(size + 2 * GUARD_CELLS) * sizeof *array);
    fill(array, size + 2 * GUARD_CELLS, GUARD_VALUE);
    FORBID(array);
    FORBID(array + GUARD_CELLS + size);
    return array + GUARD_CELLS;
}

static void allocate_arrays(void) {
    square = new_array(TURTLES);
    height = new_array(TURTLES);
    hands = new_array(MAX_PLAYERS * HAND);
    pile = new_array(PILE_ROOM);
    discards = new_array(PILE_ROOM);
    for (int players = 0; players <= MAX_PLAYERS; players++)
        owned_by[players] = new_array(players);
}

/* Whether a guard cell of this array has changed. It runs for every case. */
UNSANITIZED static int overrun(const int *array, int size) {
    int changed_bits = 0;
    if (SANITIZED && !cases->has_memory_error)
        return 0;
    for (int i = 0; i < GUARD_CELLS; i++)
        changed_bits |= (array[-1 - i] ^ GUARD_VALUE) | (array[size + i] ^ GUARD_VALUE);
    return changed_bits != 0;
}

static int clamp(int value, int low, int high) {
    if (value < low)
        return low;
    return value > high ? high : value;
}

static void write_numbers(int8_t *answer, const int *values, int count) {
    for (int i = 0; i < count; i++)
        answer[i] = (int8_t)clamp(values[i], INT8_MIN, INT8_MAX);
}

static void write_board(int8_t *answer) {
    write_numbers(answer, square, TURTLES);
    write_numbers(answer + TURTLES, height, TURTLES);
}

static int8_t size_as_byte(int size) {
    return (int8_t)(size < 0 || size > IMPOSSIBLE_SIZE ? IMPOSSIBLE_SIZE : size);
}

static void write_game(int8_t *answer) {
    write_board(answer);
    write_numbers(answer + OWNED, owned_by[MAX_PLAYERS], MAX_PLAYERS);
    write_numbers(answer + HANDS, hands, MAX_PLAYERS * HAND);
    answer[PILE_SIZE] = size_as_byte(pile_size);
    answer[DISCARDS_SIZE] = size_as_byte(discards_size);
    int room = STATE_SIZE - CARDS;
    int from_pile = clamp(pile_size, 0, room);
    write_numbers(answer + CARDS, pile, from_pile);
    write_numbers(answer + CARDS + from_pile, discards, clamp(discards_size, 0, room - from_pile));
}

/* Answers one case of move_turtle, last_turtle or race_winner.
 * Returns whether the function wrote outside an array. */
static int answer_board(int function, const int8_t *board, const int8_t *arguments, int8_t *answer) {
    for (int turtle = 0; turtle < TURTLES; turtle++) {
        square[turtle] = board[turtle];
        height[turtle] = board[TURTLES + turtle];
    }
    int players = function == WINNER ? arguments[0] : 0;
    int *owned = owned_by[players];
    for (int seat = 0; seat < players; seat++)
        owned[seat] = arguments[1 + seat];

#if HAS_move_turtle
    if (function == MOVE) {
        int turtle = arguments[0], steps = arguments[1];
        tortues_move_turtle(square, height, turtle, steps);
        write_board(answer);
    }
#endif
#if HAS_last_turtle
    if (function == LAST) {
        int last = tortues_last_turtle(square, height);
        write_numbers(answer, &last, 1);
    }
#endif
#if HAS_race_winner
    if (function == WINNER) {
        int winner = tortues_race_winner(square, height, owned, players);
        write_numbers(answer, &winner, 1);
    }
#endif
    return overrun(square, TURTLES) || overrun(height, TURTLES) || overrun(owned, players);
}

static void deal(int players) {
#if HAS_deal_game
    int *owned = owned_by[MAX_PLAYERS];
    fill(square, TURTLES, UNSET);
    fill(height, TURTLES, UNSET);
    fill(owned, MAX_PLAYERS, UNSET);
    fill(hands, MAX_PLAYERS * HAND, UNSET);
    fill(pile, DECK, UNSET);
    discards_size = 0;
    pile_size = tortues_deal_game(players, square, height, owned, hands, pile);
#endif
}

static void draw(int seat, int place) {
#if HAS_draw_card
    if (pile_size < 0 || pile_size > DECK || discards_size < 0 || discards_size > DECK)
        return; /* an earlier draw has already failed, and this one would only crash */
    tortues_draw_card(hands + seat * HAND, place, pile, &pile_size, discards, &discards_size);
#endif
}

/* Answers one deal, or one draw in the game that was dealt last.
 * Returns whether the function wrote outside an array. */
static int answer_game_call(const int8_t *arguments, int8_t *answer) {
    int players = arguments[0], seat = arguments[1], place = arguments[2];
    if (players > 0)
        deal(players);
    else
        draw(seat, place);
    write_game(answer);
    return overrun(square, TURTLES) || overrun(height, TURTLES) ||
           overrun(owned_by[MAX_PLAYERS], MAX_PLAYERS) || overrun(hands, MAX_PLAYERS * HAND) ||
           overrun(pile, PILE_ROOM) || overrun(discards, PILE_ROOM);
}

static int answer_size_of(int function) {
    if (function == DEAL || function == DRAW)
        return STATE_SIZE;
    return function == MOVE ? BOARD_SIZE : 1;
}

static void answer_all(int function) {
    int has_boards = function != DEAL && function != DRAW;
    int board_size = has_boards ? BOARD_SIZE : 0;
    int answer_size = answer_size_of(function);
    int8_t *board = cases->data;
    int8_t *arguments = board + board_size * cases->total;
    int8_t *answer = arguments + ARGUMENTS_SIZE * cases->total;

    cases->state = READY;
    while (cases->done < cases->total) {
        keys_left = KEYBOARD_READS_PER_CASE;
        int has_overrun = has_boards ? answer_board(function, board, arguments, answer)
                                     : answer_game_call(arguments, answer);
        if (has_overrun) {
            cases->state = OVERRUN;
            return;
        }
        cases->done++;
        board += board_size;
        arguments += ARGUMENTS_SIZE;
        answer += answer_size;
    }
}

static void show_output(void) {
    dup2(fileno(stderr), fileno(stdout));
    setvbuf(stdout, NULL, _IONBF, 0);
    setvbuf(stderr, NULL, _IONBF, 0);
}

#if SANITIZED && !defined _WIN32
void __sanitizer_print_stack_trace(void);

/* The checker sends a signal to a function that never returns, to learn where it is. */
static void print_stack_and_exit(int number) {
    static const char heading[] = "\ntortues: interrupted\n";
    if (write(STDERR_FILENO, heading, sizeof heading - 1) > 0)
        __sanitizer_print_stack_trace();
    _exit(EXIT_FAILURE);
}
#endif

static void note_memory_error(void) { cases->has_memory_error = 1; }

int main(int argc, char **argv) {
    cases = argc >= 3 ? map_file(argv[2]) : NULL;
    if (!cases)
        return EXIT_FAILURE;
    begin(1); /* a fixed seed, so that a verdict is repeatable */
    on_memory_error = note_memory_error;
    if (argc > 3)
        show_output();
#if SANITIZED && !defined _WIN32
    signal(SIGUSR1, print_stack_and_exit);
#endif
    allocate_arrays();
    answer_all(atoi(argv[1]));
    _exit(EXIT_SUCCESS); /* without running the student's atexit handlers */
}
