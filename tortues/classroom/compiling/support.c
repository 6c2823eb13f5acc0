/* What a student's calls are turned into (see rewriting.py). Each of tortues' programs includes it. */
#include <signal.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#ifdef _WIN32
#include <fcntl.h>
#include <io.h>
#include <windows.h>
#else
#include <unistd.h>
#endif

static int keys_left; /* reads of the keyboard that are let through, and find nothing */
static uint32_t ticks;

int tortues_nothing(int unused, ...) { return 0; }

void tortues_key(const char *place) {
    if (keys_left-- > 0)
        return;
    fprintf(stderr, "\ntortues: keyboard at %s\n", place);
    fflush(stderr);
    _exit(EXIT_FAILURE);
}

/* Time leaps, so that waiting for it ends, and so that a generator seeded with it varies. */
long long tortues_time(time_t *place) {
    static time_t now = 1000000000;
    ticks = ticks * 1664525 + 1013904223;
    now += 1 + (ticks >> 18);
    if (place)
        *place = now;
    return now;
}

/* So does the processor's time in a check. A bot may need the true one, to stop its search. */
long long tortues_clock(void) {
#ifdef CLOCK_LEAPS
    static long long now;
    return now += CLOCKS_PER_SEC;
#else
    return clock();
#endif
}

#ifndef _WIN32
/* Windows' stdlib.h has it. It is weak, so that a student's own takes its place. */
__attribute__((weak)) char *itoa(int value, char *text, int base) {
    sprintf(text, base == 16 ? "%x" : base == 8 ? "%o" : "%d", value);
    return text;
}
#endif

#ifdef _WIN32
/* Otherwise abort() would look like exit(3). */
static void aborted(int number) { TerminateProcess(GetCurrentProcess(), 0xC0000409); }
#endif

static void begin(uint32_t seed) {
    static char buffer[BUFSIZ];
    setvbuf(stderr, buffer, _IOFBF, sizeof buffer); /* or a chatty program would crawl */
    ticks = seed;
    srand(seed);
#ifdef _WIN32
    signal(SIGABRT, aborted);
#else
    srandom(seed);
    srand48(seed);
#endif
}
