/* Linked with a student's whole program, for `tortues check --play`. It runs before their main. */
#define CLOCK_LEAPS
#include "support.c"

#include <limits.h>

__attribute__((constructor)) static void prepare_game(void) {
    /* Each game starts at another time. rand() is not seeded: that is for the student to do. */
    const char *seed = getenv("TORTUES_GAME_SEED");
    ticks = seed ? (uint32_t)strtoul(seed, NULL, 10) : 0;
    now += ticks % 1000000000;
    report_aborts();
    keys_left = INT_MAX;
    flushes_before_reading = 1;
    /* So the program need not flush, and a crash loses none of its lines. */
#ifdef _WIN32
    setvbuf(stdout, NULL, _IONBF, 0); /* Windows has no line buffering */
#else
    setvbuf(stdout, NULL, _IOLBF, BUFSIZ);
#endif
}
