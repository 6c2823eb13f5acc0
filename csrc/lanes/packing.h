/* Keeping the lanes busy. As games end, those of the last blocks move into the lanes left idle in
 * the first. The moves are undone at the end, so that each result is where its game began. */
#ifndef TORTUES_LANES_PACKING_H
#define TORTUES_LANES_PACKING_H

#include "lanes/block.h"

enum { BLOCKS = TT_POOL / TT_LANES };

typedef struct {
    uint16_t from, to;
    u8 winners, length; /* of the game that had ended there */
} lane_move;

typedef struct {
    block blocks[BLOCKS];
    int busy; /* blocks */
    int moved;
    lane_move moves[2 * TT_POOL];
} pool;

INLINE int count_running(const block *g) {
    u8 count = 0;
    EACH_LANE (i)
        count -= g->running[i];
    return count;
}

/* The lanes of a block that are running, as a set. A product gathers eight masks into a byte. */
INLINE uint64_t running_lanes(const block *g) {
    uint64_t set = 0;
    for (int first = 0; first < TT_LANES; first += 8) {
        uint64_t masks = 0;
        for (int i = 0; i < 8; i++)
            masks |= (uint64_t)g->running[first + i] << 8 * i;
        set |= (masks & 0x8040201008040201u) * 0x0101010101010101u >> 56 << first;
    }
    return set;
}

/* Remove the first member of a set that is not empty, and return it. */
INLINE size_t take_first(uint64_t *set) {
#if defined(__GNUC__)
    size_t first = (size_t)__builtin_ctzll(*set);
#else
    size_t first = 0;
    while (!(*set >> first & 1))
        first++;
#endif
    *set &= *set - 1;
    return first;
}

INLINE void move_game(const block *from, size_t i, block *to, size_t j, int cards_held) {
    for (int word = 0; word < 4; word++)
        to->rng[word][j] = from->rng[word][i];
    to->bot_key[j] = from->bot_key[i];
    const u8 *source = (const u8 *)from + i;
    u8 *target = (u8 *)to + j;
    UNROLLED
    for (size_t row = offsetof(block, running); row < offsetof(block, hand); row += TT_LANES)
        target[row] = source[row];
    UNROLLED
    for (int card = 0; card < cards_held; card++)
        to->hand[card][j] = from->hand[card][i];
}

/* Leave only `kept` blocks busy. The winners of the games that have ended must be known. */
INLINE void pack(pool *p, int kept, int cards_held) {
    uint64_t idle = 0;
    for (int from = kept, to = -1; from < p->busy; from++) {
        for (uint64_t running = running_lanes(&p->blocks[from]); running;) {
            while (!idle)
                idle = ~running_lanes(&p->blocks[++to]);
            size_t i = take_first(&running), j = take_first(&idle);
            block *target = &p->blocks[to];
            p->moves[p->moved++] = (lane_move){(uint16_t)(from * TT_LANES + (int)i),
                                               (uint16_t)(to * TT_LANES + (int)j),
                                               target->winners[j], target->length[j]};
            move_game(&p->blocks[from], i, target, j, cards_held);
        }
    }
    p->busy = kept;
}

INLINE void unpack(const pool *p, int blocks, tt_results *results) {
    for (int b = 0; b < blocks; b++) {
        EACH_LANE (i) {
            results->winners[b * TT_LANES + i] = p->blocks[b].winners[i];
            results->length[b * TT_LANES + i] = p->blocks[b].length[i];
        }
    }
    for (int n = p->moved - 1; n >= 0; n--) {
        lane_move move = p->moves[n];
        results->winners[move.from] = results->winners[move.to];
        results->length[move.from] = results->length[move.to];
        results->winners[move.to] = move.winners;
        results->length[move.to] = move.length;
    }
}

#endif
