/* Replacements for some library functions. rewriting.py redirects a student's calls to them.
 * Each main program of tortues includes this file. */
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

static int keys_left;  /* how many more reads of the keyboard are allowed; they find no input */
static int flushes_before_reading;
static time_t now = 1000000000; /* for tortues_time */
static uint32_t ticks;          /* the state of the random generator that advances `now` */
static long long elapsed;       /* for tortues_clock */

/* Replaces system(), sleep() and the other disabled functions. */
int tortues_nothing(int unused, ...) { return 0; }

/* Runs before each read of the keyboard. Ends a program that would wait for ever, and says where. */
void tortues_key(const char *location) {
    if (flushes_before_reading)
        fflush(stdout);
    if (keys_left-- > 0)
        return;
    fprintf(stderr, "\ntortues: keyboard at %s\n", location);
    fflush(stderr);
    _exit(EXIT_FAILURE);
}

/* Replaces getch() in a whole program that uses its result: the next key of the referee's line. */
int tortues_getch(void) {
    int key;
    do
        key = getchar();
    while (key == '\n' || key == '\r');
    return key;
}

/* Replaces time(). Each call jumps ahead by a random amount, so that a loop that waits ends at
 * once, and a generator that is seeded with the time gets a new seed. */
long long tortues_time(time_t *result) {
    ticks = ticks * 1664525 + 1013904223;
    now += 1 + (ticks >> 18);
    if (result)
        *result = now;
    return now;
}

/* Replaces clock(). In a check, each call jumps ahead by a second. A bot gets the real clock,
 * which it may need to stop its search in time. */
long long tortues_clock(void) {
#ifdef CLOCK_LEAPS
    return elapsed += CLOCKS_PER_SEC;
#else
    return clock();
#endif
}

#ifndef _WIN32
/* Only Windows has itoa(). This one is a weak symbol, so a student may still define another. */
__attribute__((weak)) char *itoa(int value, char *text, int base) {
    sprintf(text, base == 16 ? "%x" : base == 8 ? "%o" : "%d", value);
    return text;
}
#endif

#ifdef __linux__
/* The C library's own ignores TMPDIR, and a confined program may not write in /tmp. */
__attribute__((weak)) FILE *tmpfile(void) {
    char path[4096];
    const char *folder = getenv("TMPDIR");
    snprintf(path, sizeof path, "%s/tmpfile-XXXXXX", folder ? folder : "/tmp");
    int descriptor = mkstemp(path);
    if (descriptor < 0)
        return NULL;
    unlink(path);
    return fdopen(descriptor, "w+");
}
#endif

#ifdef _WIN32
/* Otherwise abort() would look like exit(3). */
static void aborted(int number) {
    fflush(stderr); /* it may hold the message of a failed assert() */
    TerminateProcess(GetCurrentProcess(), 0xC0000409);
}
#endif

static void report_aborts(void) {
#ifdef _WIN32
    signal(SIGABRT, aborted);
#endif
}

static void seed_generators(uint32_t seed) {
    srand(seed);
#ifndef _WIN32
    srandom(seed);
    srand48(seed);
#endif
}

/* The sanitizers call these two at each error. The main program says what to do then. */
static void (*on_memory_error)(void);

void __asan_on_error(void) {
    if (on_memory_error)
        on_memory_error();
}

void __ubsan_on_report(void) { __asan_on_error(); }

/* Seeds every source of randomness, so that a run can be repeated. */
static void begin(uint32_t seed) {
    static char buffer[BUFSIZ];
    setvbuf(stderr, buffer, _IOFBF, sizeof buffer); /* or printing a lot would be very slow */
    ticks = seed;
    seed_generators(seed);
    report_aborts();
}
