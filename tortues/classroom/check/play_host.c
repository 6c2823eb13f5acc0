/* Linked with a student's whole program, for `tortues check --play`. It runs before their main. */
#define CLOCK_LEAPS
#include "support.c"

#include <limits.h>
#include <sys/time.h>
#ifdef __linux__
#include <stdio_ext.h>
#endif

static int seeds_itself; /* in a few games, which show whether it does */
static uint32_t game_seed;

/* These replace the functions without the prefix, so that a game depends only on its seed. */

void tortues_srand(long seed) {
    if (seeds_itself)
        seed_generators((uint32_t)seed);
}

int tortues_getpid(void) { return 2 + game_seed % 4000000; }

unsigned tortues_arc4random(void) {
    ticks = ticks * 1664525 + 1013904223;
    uint32_t mixed = (ticks ^ ticks >> 16) * 0x85EBCA6Bu;
    return mixed ^ mixed >> 15;
}

unsigned tortues_arc4random_uniform(unsigned bound) {
    return bound ? tortues_arc4random() % bound : 0;
}

int tortues_gettimeofday(void *result, void *zone) {
    struct timeval *moment = result;
    moment->tv_sec = tortues_time(NULL);
    moment->tv_usec = tortues_arc4random_uniform(1000000);
    return 0;
}

int tortues_clock_gettime(int clock, void *result) {
    struct timespec *moment = result;
    moment->tv_sec = tortues_time(NULL);
    moment->tv_nsec = tortues_arc4random_uniform(1000000000);
    return 0;
}

/* Replaces fflush(stdin), which drops the rest of a line at a Windows keyboard. */
int tortues_drop_input(void *input) {
#if defined(__linux__)
    __fpurge(input);
#elif defined(_WIN32)
    setvbuf(input, NULL, _IOFBF, BUFSIZ);
#else
    fpurge(input);
#endif
    return 0;
}

/* Among the program's output, this tells the referee in which turn the error came. */
static void mark_the_output(void) {
    ssize_t written = write(fileno(stdout), "\036", 1);
    (void)written;
}

__attribute__((constructor)) static void prepare_game(void) {
    const char *seed = getenv("TORTUES_GAME_SEED");
    ticks = game_seed = seed ? (uint32_t)strtoul(seed, NULL, 10) : 0;
    now += ticks % 1000000000;
    elapsed = ticks % 1000000;
    seeds_itself = getenv("TORTUES_OWN_SEED") != NULL;
    if (!seeds_itself)
        seed_generators(game_seed);
    report_aborts();
    on_memory_error = mark_the_output;
    keys_left = INT_MAX;
    flushes_before_reading = 1;
    /* So the program need not flush, and a crash loses none of its lines. */
#ifdef _WIN32
    setvbuf(stdout, NULL, _IONBF, 0); /* Windows has no line buffering */
#else
    setvbuf(stdout, NULL, _IOLBF, BUFSIZ);
#endif
}
