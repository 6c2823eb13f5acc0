/* The game loop of the lanes. baseline.c, avx2.c and avx512.c each compile it for one instruction
 * set, which is why all of the lanes' code is in headers. */
#ifndef TORTUES_LANES_LANES_H
#define TORTUES_LANES_LANES_H

#include "lanes/block.h"

#include "lanes/board.h"
#include "lanes/cards.h"
#include "lanes/greedy.h"
#include "lanes/packing.h"
#include "lanes/random.h"
#include "lanes/targets.h"

enum { SIMPLE_KINDS = TT_VALUES * TT_ANY }; /* simple rules have none of the "any" cards */

/* What all the games of a pool have in common. */
typedef struct {
    lane_rules rules;
    bool simple; /* see is_simple */
    int kinds;   /* all the cards of the deck have a lower number than this */
    int players;
    int first_seat;         /* the seat to move at the start */
    int pile_size;          /* at the start */
    unsigned ever_greedy;   /* the set of seats that are greedy in at least one game */
    unsigned always_greedy; /* the set of seats that are greedy in every game */
} pool_constants;

/* Let the bot of `seat` choose a slot of its hand, and the turtle to move. */
INLINE void choose(block *games, const pool_constants *common, const tt_odds *odds, int seat,
                   uint32_t turn, bytes slot, bytes mover) {
    const lane_rules *rules = &common->rules;
    if (common->always_greedy >> seat & 1) {
        choose_greedy(games, rules, common->kinds, odds, seat, slot, mover);
        return;
    }

    bytes *hand = games->hand + seat * rules->hand;
    words word;
    EACH_LANE (i)
        word[i] = tt_bot_word(games->bot_key[i], turn);
    if (common->simple)
        choose_random_simple(games, rules, hand, word, slot, mover);
    else
        choose_random(games, rules, hand, word, slot, mover);

    if (common->ever_greedy >> seat & 1) { /* both bots choose, and each lane keeps one answer */
        bytes greedy_slot;
        bytes greedy_mover;
        choose_greedy(games, rules, common->kinds, odds, seat, greedy_slot, greedy_mover);
        u8 seat_bit = (u8)(1 << seat);
        EACH_LANE (i) {
            u8 is_greedy = mask((games->greedy_seats[i] & seat_bit) == seat_bit);
            slot[i] = blend(is_greedy, greedy_slot[i], slot[i]);
            mover[i] = blend(is_greedy, greedy_mover[i], mover[i]);
        }
    }
}

/* Make the same choice in every lane. The seat must have the same hand in all of them. */
INLINE void force_choice(bytes *hand, tt_choice choice, bytes slot, bytes mover) {
    int place = 0;
    while (hand[place][0] != code_of(choice.card))
        place++;
    fill(slot, place);
    fill(mover, choice.turtle == TT_NO_TURTLE ? NOBODY : choice.turtle);
}

INLINE void find_all_winners(block_list *list, const pool_constants *common) {
    for (int b = 0; b < list->active_count; b++)
        find_winners(&list->blocks[b], &common->rules, common->players);
}

/* Play until every game has ended, or for `max_turns`. `first_choice` may be NULL. */
INLINE void play_turns(block_list *list, const pool_constants *common, const tt_odds *odds,
                       const tt_choice *first_choice, uint32_t max_turns) {
    const lane_rules *rules = &common->rules;
    int cards_held = common->players * rules->hand;
    int pile_size = common->pile_size;
    int seat = common->first_seat;
    for (uint32_t turn = 0; turn < max_turns && list->active_count > 0; turn++) {
        int hand_start = seat * rules->hand;
        bool reshuffles = pile_size == 0;
        if (reshuffles)
            pile_size = rules->deck_size - cards_held + 1;

        /* Each stage goes through all the blocks, so that the processor can overlap their work. */
        _Alignas(TT_LANES) bytes slot[BLOCKS], mover[BLOCKS], card[BLOCKS];
        for (int b = 0; b < list->active_count; b++) { /* choose a card */
            block *games = &list->blocks[b];
            if (first_choice && turn == 0)
                force_choice(games->hand + hand_start, *first_choice, slot[b], mover[b]);
            else
                choose(games, common, odds, seat, turn, slot[b], mover[b]);
            card_in(games->hand + hand_start, rules->hand, slot[b], card[b]);
        }
        for (int b = 0; b < list->active_count; b++) { /* play it */
            block *games = &list->blocks[b];
            EACH_LANE (i)
                games->length[i] -= games->running[i];
            move_turtles(games, rules, card[b], mover[b]);
        }
        int running = 0;
        for (int b = 0; b < list->active_count; b++) { /* draw another into `card` */
            block *games = &list->blocks[b];
            if (reshuffles)
                reshuffle(games, rules, common->players, card[b]);
            if (common->simple) /* two calls, because a constant number of kinds unrolls the draw */
                draw(games, CARDS, SIMPLE_KINDS, pile_size, card[b]);
            else
                draw(games, CARDS, TT_CARDS, pile_size, card[b]);
            running += count_running(games);
        }
        for (int b = 0; b < list->active_count; b++) /* put that in the hand */
            exchange(list->blocks[b].hand + hand_start, rules->hand, slot[b], card[b]);
        pile_size--;
        seat = seat + 1 == common->players ? 0 : seat + 1;

        /* Moving a game costs as much as many of its turns, so wait until two thirds have ended. */
        int blocks_needed = (running + TT_LANES - 1) / TT_LANES;
        if (3 * blocks_needed <= list->active_count) {
            find_all_winners(list, common);
            pack(list, blocks_needed, cards_held);
        }
    }
    find_all_winners(list, common);
}

/* As tt_record_start, for a block whose first game has the index `first` in the pool. */
INLINE void record_starts(const block *games, int players, int first, tt_pool_starts *starts) {
    for (int seat = 0; seat < players; seat++) {
        bytes height;
        EACH_LANE (i)
            height[i] = height_of(place_of(games, i, games->turtle[seat][i]));
        copy(&starts->height[seat][first], height);
        copy(&starts->turtle[seat][first], games->turtle[seat]);
    }
}

/* Load a block with the pool's games, from index `first` on. Spare lanes repeat game 0, stopped. */
INLINE void load_block(block *games, const tt_pool *pool, int first, pool_constants *common) {
    bool already_over = tt_finished(&pool->series->rules, &pool->games[0].game.board);
    for (int i = 0; i < TT_LANES; i++) {
        bool is_used = first + i < pool->count;
        load_game(games, i, &pool->games[is_used ? first + i : 0], &common->rules);
        games->running[i] = mask(is_used && !already_over);
        common->ever_greedy |= games->greedy_seats[i];
        common->always_greedy &= games->greedy_seats[i];
    }
}

/* Deal a block with the pool's games, from index `first` on. */
INLINE void deal_block(block *games, const tt_pool *pool, int first, const pool_constants *common) {
    uint64_t series_seed = pool->series->seed;
    uint64_t first_game = pool->first_game + (uint64_t)first;
    EACH_LANE (i)
        seed_lane(games, i, tt_seed_of(series_seed, first_game + (uint64_t)i));
    fill(games->greedy_seats, (int)common->ever_greedy);
    deal(games, &common->rules, common->players, common->kinds);
}

/* Deal or load the pool's games, and fill in the rest of `common`. */
INLINE void set_up(block blocks[], int block_count, const tt_pool *pool, pool_constants *common) {
    common->players = pool->series->players;
    common->pile_size = common->rules.deck_size - common->players * common->rules.hand;
    common->ever_greedy = tt_seats_of(pool->series, TT_GREEDY);
    common->always_greedy = common->ever_greedy;
    if (pool->games) {
        const tt_game *game = &pool->games[0].game;
        common->first_seat = game->current;
        for (int card = 0; card < TT_CARDS; card++)
            common->pile_size -= game->discards[card];
    }

    for (int b = 0; b < block_count; b++) {
        block *games = &blocks[b];
        int first = b * TT_LANES;
        fill(games->length, 0);
        fill(games->winners, 0);
        fill(games->needs_replay, 0);
        if (pool->games)
            load_block(games, pool, first, common);
        else
            deal_block(games, pool, first, common);
        if (pool->starts)
            record_starts(games, common->players, first, pool->starts);
    }
}

/* Set the games up once, and play them once for each first choice. */
INLINE void play_runs(const tt_pool *pool, uint32_t max_turns, pool_constants common) {
    int block_count = (pool->count + TT_LANES - 1) / TT_LANES;
    _Alignas(TT_LANES) block_list list;
    _Alignas(TT_LANES) block saved[BLOCKS];
    bool has_several_runs = tt_run_count(pool) > 1;
    set_up(has_several_runs ? saved : list.blocks, block_count, pool, &common);

    for (int run = 0; run < tt_run_count(pool); run++) {
        if (has_several_runs)
            memcpy(list.blocks, saved, (size_t)block_count * sizeof(block));
        list.active_count = block_count;
        list.move_count = 0;
        play_turns(&list, &common, pool->series->odds, tt_first_choice(pool, run), max_turns);
        unpack(&list, block_count, &pool->results[run]);
    }
}

/* Whether every card can always be played, and leaves no choice of turtle. */
INLINE bool is_simple(const tt_rules *rules) {
    for (int card = 0; card < TT_CARDS; card++)
        if (rules->deck[card] > 0 && tt_player_chooses(rules, card))
            return false;
    return rules->back == TT_BACK_NOTHING && rules->start == TT_START_STACK;
}

INLINE void play_in_lanes(const tt_pool *pool, uint32_t max_turns) {
    const tt_rules *given = &pool->series->rules;
    lane_rules rules = lane_rules_of(given);
    bool simple = is_simple(given);
    if (simple && rules.hand == 5 && rules.carry == TT_CARRY_BOTH && rules.last == TT_LAST_TOP) {
        /* These assignments change nothing, but they let the compiler specialise this copy of the
         * game. Each copy takes seconds to compile, so only the course's rules get one. */
        rules.hand = 5;
        rules.start = TT_START_STACK;
        rules.back = TT_BACK_NOTHING;
        rules.carry = TT_CARRY_BOTH;
        rules.last = TT_LAST_TOP;
        play_runs(pool, max_turns,
                  (pool_constants){.rules = rules, .simple = true, .kinds = SIMPLE_KINDS});
    } else {
        play_runs(pool, max_turns,
                  (pool_constants){.rules = rules, .simple = simple, .kinds = TT_CARDS});
    }
}

#endif
