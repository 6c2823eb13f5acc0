/* Runs a student's choose(). A request is some ints: the size of the rest, then a seed for a new
 * game, or a view. Each is answered by one int. */
#include "support.c"
#include "tortues_bot.h"

#include <stddef.h>
#include <string.h>
#ifndef _WIN32
#include <sys/wait.h>
#endif

int tortues_choose(const tortues_view *view);

enum { SEED_SIZE = 1, VIEW_SIZE = offsetof(tortues_view, history_count) / sizeof(int) + 1 };
static int requests, replies;

static void receive(void *data, size_t size) {
    for (char *at = data; size;) {
        long got = read(requests, at, size);
        if (got <= 0)
            _exit(EXIT_SUCCESS);
        at += got, size -= got;
    }
}

static void reply(int value) {
    if (write(replies, &value, sizeof value) != sizeof value)
        _exit(EXIT_FAILURE);
}

/* Returns when the next game is asked for, with its seed still to be read. */
static void play_game(int seed) {
    begin(seed);
    reply(0);
    for (int size; receive(&size, sizeof size), size != SEED_SIZE;) {
        tortues_view view;
        size_t rest = (size - VIEW_SIZE) * sizeof(int);
        tortues_turn *history = malloc(rest);
        receive(&view, VIEW_SIZE * sizeof(int));
        receive(history, rest);
        view.history = history;
#if HAS_choose
        reply(tortues_choose(&view));
#endif
        free(history);
    }
}

int main(void) {
    /* The pipes move out of the way of whatever the bot prints or reads. */
    requests = dup(0), replies = dup(1);
#ifdef _WIN32
    _setmode(requests, _O_BINARY), _setmode(replies, _O_BINARY);
    const char *nowhere = "NUL";
#else
    const char *nowhere = "/dev/null";
#endif
    int size, seed;
    if (!freopen(nowhere, "r", stdin) || !freopen(nowhere, "w", stdout))
        return EXIT_FAILURE;
    receive(&size, sizeof size);
    receive(&seed, sizeof seed);
#ifdef _WIN32
    play_game(seed); /* tortues starts a new process for each game */
#else
    /* Each game is played by a copy of this process, which so remembers none of them. */
    enum { NEXT_GAME = 117 };
    for (int status;; receive(&seed, sizeof seed)) {
        pid_t player = fork();
        if (player == 0)
            play_game(seed), _exit(NEXT_GAME);
        if (player < 0 || waitpid(player, &status, 0) < 0)
            raise(SIGKILL); /* which tortues takes for the machine's doing */
        if (WIFSIGNALED(status))
            signal(WTERMSIG(status), SIG_DFL), raise(WTERMSIG(status));
        if (WEXITSTATUS(status) != NEXT_GAME)
            _exit(WEXITSTATUS(status));
    }
#endif
}
