/* Calls a student's functions on a file of cases. Usage: harness FUNCTION FILE
 *
 * The file is mapped into memory, so the checker knows the very case in which a crash happened.
 * See case_file.py for its layout. HAS_0 to HAS_2 say which functions the student wrote. */
#define _POSIX_C_SOURCE 200809L
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

#ifdef _WIN32
#include <io.h>
#include <signal.h>
#include <windows.h>
#else
#include <sys/mman.h>
#endif

void move_turtle(int square[5], int height[5], int turtle, int steps);
int last_turtle(const int square[5], const int height[5]);
int race_winner(const int square[5], const int height[5], const int owned[], int players);

enum { MOVE, LAST, WINNER };
enum { LOADING, READY, MISSING, OVERRUN };

typedef struct {
    volatile uint32_t state, done, count, unused;
    int8_t data[];
} sheet;

/* With a sanitizer each array is exactly its size. Without, it lies between guards. */
enum { GUARD = SANITIZED ? 0 : 16, UNTOUCHED = 0x5A5A5A5A };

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

static int *new_array(int size) {
    int *array = malloc((size_t)(size + 2 * GUARD) * sizeof *array);
    for (int i = 0; i < size + 2 * GUARD; i++)
        array[i] = UNTOUCHED;
    return array + GUARD;
}

static int overrun(const int *array, int size) {
    int damage = 0;
    for (int i = 0; i < GUARD; i++)
        damage |= (array[-1 - i] ^ UNTOUCHED) | (array[size + i] ^ UNTOUCHED);
    return damage != 0;
}

static int8_t clamped(int value) {
    return (int8_t)(value > INT8_MAX ? INT8_MAX : value < INT8_MIN ? INT8_MIN : value);
}

#ifdef _WIN32
/* Otherwise abort() would look like exit(3). */
static void aborted(int number) { TerminateProcess(GetCurrentProcess(), 0xC0000409); }
#endif

int main(int argc, char **argv) {
    static const int has[] = {HAS_0, HAS_1, HAS_2};
    static char buffer[BUFSIZ];
    sheet *cases = argc == 3 ? map(argv[2]) : NULL;
    if (!cases)
        return EXIT_FAILURE;
#ifdef _WIN32
    signal(SIGABRT, aborted);
#endif
    int function = atoi(argv[1]);
    setvbuf(stderr, buffer, _IOFBF, sizeof buffer); /* or a chatty program would crawl */

    int *square = new_array(5), *height = new_array(5), *owned_by[6];
    for (int players = 0; players <= 5; players++)
        owned_by[players] = new_array(players);
    const int8_t *board = cases->data, *arguments = board + 10 * cases->count;
    volatile int8_t *answer = cases->data + 16 * cases->count;

    cases->state = has[function] ? READY : MISSING;
    for (; cases->state == READY && cases->done < cases->count; board += 10, arguments += 6) {
        int players = function == WINNER ? arguments[0] : 0, *owned = owned_by[players];
        for (int i = 0; i < 5; i++) {
            square[i] = board[i];
            height[i] = board[5 + i];
        }
        for (int i = 0; i < players; i++)
            owned[i] = arguments[1 + i];
#if HAS_0
        if (function == MOVE) {
            move_turtle(square, height, arguments[0], arguments[1]);
            for (int i = 0; i < 10; i++)
                *answer++ = clamped(i < 5 ? square[i] : height[i - 5]);
        }
#endif
#if HAS_1
        if (function == LAST)
            *answer++ = clamped(last_turtle(square, height));
#endif
#if HAS_2
        if (function == WINNER)
            *answer++ = clamped(race_winner(square, height, owned, players));
#endif
        if (overrun(square, 5) || overrun(height, 5) || overrun(owned, players))
            cases->state = OVERRUN;
        else
            cases->done++;
    }
    _Exit(EXIT_SUCCESS); /* without the student's atexit handlers */
}
