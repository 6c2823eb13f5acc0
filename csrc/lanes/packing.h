/* Packing the running games into fewer blocks, so that little time is spent on idle lanes.
 *
 * As games end, those of the last blocks move into the idle lanes of the first blocks. The moves
 * are logged and undone at the end, so that each result is at the index where its game began. */
#ifndef TORTUES_LANES_PACKING_H
#define TORTUES_LANES_PACKING_H

#include "lanes/block.h"

enum { BLOCKS = TT_POOL / TT_LANES };

/* A game that was moved, with the result of the finished game that it overwrote. */
typedef struct {
    uint16_t from, to; /* TT_LANES * block + lane */
    u8 winners, length, needs_replay;
} lane_move;

/* All the games of a pool. */
typedef struct {
    block blocks[BLOCKS];
    int active_count; /* only this many blocks, from the first, still have running games */
    int move_count;
    lane_move moves[2 * TT_POOL];
} block_list;

INLINE int count_running(const block *games) {
    u8 count = 0;
    EACH_LANE (i)
        count -= games->running[i];
    return count;
}

/* Copy lane `i` of one block to lane `j` of another. */
INLINE void move_game(const block *from, size_t i, block *to, size_t j, int cards_held) {
    for (int word = 0; word < 4; word++)
        to->rng[word][j] = from->rng[word][i];
    to->bot_key[j] = from->bot_key[i];
    /* The fields from `running` up to `hand` are rows of bytes, end to end. */
    const u8 *source = (const u8 *)from + i;
    u8 *target = (u8 *)to + j;
    UNROLLED
    for (size_t row = offsetof(block, running); row < offsetof(block, hand); row += TT_LANES)
        target[row] = source[row];
    for (int card = 0; card < cards_held; card++)
        to->hand[card][j] = from->hand[card][i];
}

/* Move all the running games into the first `kept` blocks. Call find_winners before this. */
INLINE void pack(block_list *list, int kept, int cards_held) {
    int to = -1;
    uint64_t idle = 0; /* the free lanes of block `to` */
    for (int from = kept; from < list->active_count; from++) {
        uint64_t running = lanes_where(list->blocks[from].running);
        while (running != 0) {
            while (idle == 0) {
                to++;
                idle = ~lanes_where(list->blocks[to].running);
            }
            size_t i = take_first(&running);
            size_t j = take_first(&idle);
            block *target = &list->blocks[to];
            list->moves[list->move_count++] = (lane_move){
                .from = (uint16_t)(from * TT_LANES + (int)i),
                .to = (uint16_t)(to * TT_LANES + (int)j),
                .winners = target->winners[j],
                .length = target->length[j],
                .needs_replay = target->needs_replay[j],
            };
            move_game(&list->blocks[from], i, target, j, cards_held);
        }
    }
    list->active_count = kept;
}

/* Write the results, and undo the moves from the last to the first. */
INLINE void unpack(const block_list *list, int block_count, tt_pool_results *results) {
    for (int b = 0; b < block_count; b++) {
        EACH_LANE (i) {
            results->winners[b * TT_LANES + i] = list->blocks[b].winners[i];
            results->length[b * TT_LANES + i] = list->blocks[b].length[i];
            results->needs_replay[b * TT_LANES + i] = list->blocks[b].needs_replay[i];
        }
    }
    for (int n = list->move_count - 1; n >= 0; n--) {
        lane_move move = list->moves[n];
        results->winners[move.from] = results->winners[move.to];
        results->length[move.from] = results->length[move.to];
        results->needs_replay[move.from] = results->needs_replay[move.to];
        results->winners[move.to] = move.winners;
        results->length[move.to] = move.length;
        results->needs_replay[move.to] = move.needs_replay;
    }
}

#endif
