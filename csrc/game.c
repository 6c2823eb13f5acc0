/* The deal, a turn and the winner, written to be read beside the rules. */
#include "tortues.h"

#include "chance.h"

/* A heap has no order: heap[kind] says how many it holds of each kind. */
static int size_of(const uint8_t heap[], int kinds) {
    int size = 0;
    for (int kind = 0; kind < kinds; kind++)
        size += heap[kind];
    return size;
}

/* Take one item out of a heap at random, and return its kind. */
static uint8_t draw(uint8_t heap[], int kinds, tt_rng *rng) {
    int place = tt_below(tt_next_word(rng), (uint32_t)size_of(heap, kinds));
    uint8_t kind = 0;
    while (place >= heap[kind]) {
        place -= heap[kind];
        kind++;
    }
    heap[kind]--;
    return kind;
}

static int lower_of(int card, int other) { return card < other ? card : other; }
static int higher_of(int card, int other) { return card < other ? other : card; }

/* Go along the hand, carrying the new card. At each place, leave the lower of the two cards and
 * carry the higher one on. Stopping early instead makes a search a quarter slower. */
void tt_add_to_hand(uint8_t hand[], int held, int card) {
    int carried = card;
    for (int place = 0; place < held; place++) {
        int found = hand[place];
        hand[place] = (uint8_t)lower_of(found, carried);
        carried = higher_of(found, carried);
    }
    hand[held] = (uint8_t)carried;
}

/* The cards lower than `card` stay. Each other place takes the card on its right. */
static void remove_from_hand(uint8_t hand[], int held, int card) {
    for (int place = 0; place < held - 1; place++) {
        uint8_t here = hand[place];
        uint8_t on_the_right = hand[place + 1];
        hand[place] = here < card ? here : on_the_right;
    }
}

void tt_deal(tt_game *game, const tt_rules *rules, int players, uint64_t seed) {
    *game = (tt_game){.rng = tt_seed_rng(seed), .rules = *rules, .players = (uint8_t)players};

    for (int turtle = 0; turtle < TT_TURTLES; turtle++) /* R2 */
        game->board.square[turtle] = TT_START;
    if (rules->start == TT_START_STACK) { /* R4 */
        uint8_t unplaced[TT_TURTLES] = {1, 1, 1, 1, 1};
        for (uint8_t height = 0; height < TT_TURTLES; height++)
            game->board.height[draw(unplaced, TT_TURTLES, &game->rng)] = height;
    }

    uint8_t unowned[TT_TURTLES] = {1, 1, 1, 1, 1};
    for (int seat = 0; seat < players; seat++) /* R3 */
        game->turtle[seat] = draw(unowned, TT_TURTLES, &game->rng);

    for (int card = 0; card < TT_CARDS; card++) /* R5, B1 */
        game->pile[card] = rules->deck[card];
    for (int seat = 0; seat < players; seat++) /* R6 */
        for (int held = 0; held < rules->hand; held++)
            tt_add_to_hand(game->hand[seat], held, draw(game->pile, TT_CARDS, &game->rng));
}

void tt_resume(tt_game *game, uint64_t seed) {
    game->rng = tt_seed_rng(seed);
    for (int card = 0; card < TT_CARDS; card++)
        game->pile[card] = (uint8_t)(game->rules.deck[card] - game->discards[card]);
    for (int seat = 0; seat < game->players; seat++)
        for (int place = 0; place < game->rules.hand; place++)
            game->pile[game->hand[seat][place]]--;
}

int tt_list_choices(const tt_rules *rules, const tt_board *board, const uint8_t hand[],
                    tt_choice choices[TT_MAX_CHOICES]) {
    int count = 0;
    for (int place = 0; place < rules->hand; place++) {
        if (place > 0 && hand[place] == hand[place - 1])
            continue;
        int turtles[TT_TURTLES];
        int allowed = tt_allowed(rules, board, hand[place], turtles);
        for (int i = 0; i < allowed; i++)
            choices[count++] = (tt_choice){hand[place], turtles[i]};
    }
    if (count > 0)
        return count;
    for (int place = 0; place < rules->hand; place++) /* B6 */
        if (place == 0 || hand[place] != hand[place - 1])
            choices[count++] = (tt_choice){hand[place], TT_NO_TURTLE};
    return count;
}

/* R6: play one card, then draw one. */
void tt_take_turn(tt_game *game, tt_choice choice) {
    uint8_t *hand = game->hand[game->current];
    if (choice.turtle != TT_NO_TURTLE)
        tt_move_turtle(&game->rules, &game->board, choice.turtle, tt_steps(choice.card));
    remove_from_hand(hand, game->rules.hand, choice.card);
    game->discards[choice.card]++;

    if (size_of(game->pile, TT_CARDS) == 0) { /* R7 */
        for (int card = 0; card < TT_CARDS; card++) {
            game->pile[card] = game->discards[card];
            game->discards[card] = 0;
        }
    }
    tt_add_to_hand(hand, game->rules.hand - 1, draw(game->pile, TT_CARDS, &game->rng));
    game->current = game->current + 1 < game->players ? game->current + 1 : 0; /* R3 */
}

/* R17: no other player's turtle ranks better. Several players win only if they tie (B7). */
static bool has_best_turtle(const tt_game *game, int seat) {
    for (int rival = 0; rival < game->players; rival++)
        if (tt_ahead(&game->rules, &game->board, game->turtle[rival], game->turtle[seat]))
            return false;
    return true;
}

unsigned tt_winners(const tt_game *game) {
    if (!tt_finished(&game->rules, &game->board))
        return 0; /* R14 */
    unsigned winners = 0;
    for (int seat = 0; seat < game->players; seat++)
        if (has_best_turtle(game, seat))
            winners |= 1u << seat;
    return winners;
}
