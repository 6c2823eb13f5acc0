/* Games between random and greedy bots, many at a time.
 *
 * This is the one source of the lanes. Each of baseline.c, avx2.c and avx512.c
 * compiles it for an instruction set. */
#ifndef TORTUES_LANES_LANES_H
#define TORTUES_LANES_LANES_H

#include "lanes/block.h"

#include "lanes/board.h"
#include "lanes/cards.h"
#include "lanes/greedy.h"
#include "lanes/packing.h"
#include "lanes/random.h"

enum { SIMPLE_KINDS = TT_VALUES * TT_ANY }; /* simple rules have no card for any turtle */

/* What is the same in all the games of a pool. */
typedef struct {
    options rules;
    bool simple; /* every card can be played, and leaves no choice */
    int kinds, players, first_seat, pile_size;
    unsigned any_greedy, all_greedy; /* sets of seats */
} setting;

INLINE void choose(block *g, const setting *s, const tt_odds *odds, int seat, uint32_t turn,
                   bytes slot, bytes mover) {
    bytes *hand = g->hand + seat * s->rules.hand, other_slot, other_mover;
    bool any_random = !(s->all_greedy >> seat & 1);
    if (any_random && s->simple)
        random_simply(g, &s->rules, hand, turn, slot, mover);
    else if (any_random)
        at_random(g, &s->rules, hand, turn, slot, mover);
    else
        greedily(g, &s->rules, s->kinds, odds, seat, slot, mover);
    if (any_random && s->any_greedy >> seat & 1) {
        greedily(g, &s->rules, s->kinds, odds, seat, other_slot, other_mover);
        u8 own = (u8)(1 << seat);
        EACH_LANE (i) {
            u8 greedy = mask((g->greedy[i] & own) == own);
            slot[i] = either(greedy, other_slot[i], slot[i]);
            mover[i] = either(greedy, other_mover[i], mover[i]);
        }
    }
}

/* A choice that is made in every lane, by a seat that has the same hand in all. */
INLINE void impose(bytes *hand, tt_choice choice, bytes slot, bytes mover) {
    int place = 0;
    while (hand[place][0] != code_of(choice.card))
        place++;
    fill(slot, place);
    fill(mover, choice.turtle == TT_NO_TURTLE ? NOBODY : choice.turtle);
}

INLINE void play_pool(pool *p, const setting *s, const tt_job *job, const tt_choice *opening) {
    const options *rules = &s->rules;
    int pile_size = s->pile_size, seat = s->first_seat, held = s->players * rules->hand;
    for (uint32_t turn = 0; turn < job->lane_turns && p->busy; turn++) {
        int running = 0, own = seat * rules->hand;
        bool reshuffles = pile_size == 0;
        pile_size = reshuffles ? rules->cards - held + 1 : pile_size;
        /* Each stage goes through all the blocks, so that the processor can overlap them. */
        _Alignas(TT_LANES) bytes slot[BLOCKS], mover[BLOCKS], card[BLOCKS];
        for (int b = 0; b < p->busy; b++) {
            block *g = &p->blocks[b];
            if (opening && turn == 0)
                impose(g->hand + own, *opening, slot[b], mover[b]);
            else
                choose(g, s, job->plan->odds, seat, turn, slot[b], mover[b]);
            card_in(g->hand + own, rules->hand, slot[b], card[b]);
        }
        for (int b = 0; b < p->busy; b++) {
            block *g = &p->blocks[b];
            EACH_LANE (i)
                g->length[i] -= g->running[i];
            move_turtles(g, rules, card[b], mover[b]);
        }
        for (int b = 0; b < p->busy; b++) {
            block *g = &p->blocks[b];
            if (reshuffles)
                reshuffle(g, rules, s->players, card[b]);
            if (s->simple) /* two calls, because a constant number of kinds unrolls the draw */
                draw(g, SIMPLE_KINDS, true, pile_size, card[b]);
            else
                draw(g, TT_CARDS, true, pile_size, card[b]);
            running += count_running(g);
        }
        for (int b = 0; b < p->busy; b++)
            exchange(p->blocks[b].hand + own, rules->hand, slot[b], card[b]);
        pile_size--;
        seat = seat + 1 == s->players ? 0 : seat + 1;
        /* Moving a game costs as much as many of its turns, so it waits until most have ended. */
        int needed = (running + TT_LANES - 1) / TT_LANES;
        if (3 * needed <= p->busy) {
            for (int b = 0; b < p->busy; b++)
                find_winners(&p->blocks[b], rules, s->players);
            pack(p, needed, held);
        }
    }
    for (int b = 0; b < p->busy; b++)
        find_winners(&p->blocks[b], rules, s->players);
}

INLINE void note_starts(const block *g, int players, int first, tt_starts *starts) {
    for (int seat = 0; seat < players; seat++) {
        bytes place = {0};
        EACH_LANE (i)
            for (u8 turtle = 0; turtle < TT_TURTLES; turtle++)
                place[i] |= mask(g->turtle[seat][i] == turtle) & g->place[turtle][i];
        EACH_LANE (i)
            starts->height[seat][first + i] = ~place[i] & GROUND;
        copy(&starts->turtle[seat][first], g->turtle[seat]);
    }
}

INLINE void play_job(const tt_job *job, options known, bool simple, int kinds) {
    setting s = {.rules = known, .simple = simple, .kinds = kinds, .players = job->plan->players};
    s.pile_size = known.cards - s.players * known.hand;
    s.any_greedy = s.all_greedy = tt_seats_of(job->plan, TT_GREEDY);
    int blocks = (job->count + TT_LANES - 1) / TT_LANES;
    _Alignas(TT_LANES) pool p;
    _Alignas(TT_LANES) block start[BLOCKS];
    block *first = job->openings > 1 ? start : p.blocks;

    for (int b = 0; b < blocks; b++) {
        block *g = &first[b];
        fill(g->length, 0);
        fill(g->winners, 0);
        if (!job->worlds) {
            deal(g, job->plan, &s.rules, s.kinds, job->first + (uint64_t)b * TT_LANES);
        } else {
            bool over = tt_finished(&job->plan->rules, &job->worlds->game.board);
            EACH_LANE (i) {
                int n = b * TT_LANES + i;
                load(g, i, &job->worlds[n < job->count ? n : 0], &s.rules);
                g->running[i] = mask(n < job->count && !over);
                s.any_greedy |= g->greedy[i];
                s.all_greedy &= g->greedy[i];
            }
        }
        if (job->starts)
            note_starts(g, s.players, b * TT_LANES, job->starts);
    }
    if (job->worlds) {
        s.first_seat = job->worlds->game.current;
        for (int card = 0; card < TT_CARDS; card++)
            s.pile_size -= job->worlds->game.discards[card];
    }
    for (int n = 0; n == 0 || n < job->openings; n++) {
        if (first == start)
            memcpy(p.blocks, start, (size_t)blocks * sizeof(block));
        p.busy = blocks, p.moved = 0;
        play_pool(&p, &s, job, job->openings ? &job->opening[n] : NULL);
        unpack(&p, blocks, &job->results[n]);
    }
}

/* Whether every card can be played and leaves no choice. */
INLINE bool is_simple(const tt_rules *rules) {
    for (int card = 0; card < TT_CARDS; card++)
        if (rules->deck[card] && tt_player_chooses(rules, card))
            return false;
    return rules->back == TT_BACK_NOTHING && rules->start == TT_START_STACK;
}

/* The compiler makes a copy of the game for each call, with the fields just set as constants.
 * Each copy takes seconds to compile, so only the course's own options get one to themselves. */
INLINE void play(const tt_job *job) {
    const tt_rules *r = &job->plan->rules;
    options rules = {r->squares, r->hand, r->start, r->back,        r->carry,
                     r->last,    r->tie,  r->deck,  tt_deck_size(r)};
    bool simple = is_simple(r), usual = rules.hand == 5 && rules.carry == TT_CARRY_BOTH;
    if (usual && simple && rules.last == TT_LAST_TOP) {
        rules.hand = 5, rules.carry = TT_CARRY_BOTH, rules.back = TT_BACK_NOTHING;
        rules.start = TT_START_STACK, rules.last = TT_LAST_TOP;
        play_job(job, rules, true, SIMPLE_KINDS);
    } else {
        play_job(job, rules, simple, TT_CARDS);
    }
}

#endif
