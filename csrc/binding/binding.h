/* What Python's engine calls: moves as numbers, with their arguments checked. */
#ifndef TORTUES_BINDING_BINDING_H
#define TORTUES_BINDING_BINDING_H

#include "tortues.h"

/* cffi: begin */

/* A move is a number below 64, so that a set of moves is one word:
 *
 *      0 to 17   card                                a card that leaves no choice
 *     18 to 47   18 + 5 * (card - 15) + turtle       a last or any card on a turtle (B4, B5)
 *     48 to 54   48 + family                         that family's -1, discarded (B6)
 */
enum { TT_FIRST_CHOICE = 18, TT_FIRST_DISCARD = 48, TT_MOVES = 55 };

/* Deal, and return the set of legal moves. Refuses, with TT_ILLEGAL, impossible rules or players.
 */
int64_t tt_start(tt_game *game, const tt_rules *rules, int players, uint64_t seed);
/* The set of legal moves, which is empty once the race is over. */
int64_t tt_legal_moves(const tt_game *game);
/* Play a turn and return the next player's legal moves. Refuses, with TT_ILLEGAL and no change,
 * any number that is not a legal move. */
int64_t tt_play(tt_game *game, int move);
/* Make a move, whoever holds the card, and return the turtle moved. Refuses as tt_play does. */
int tt_apply(const tt_rules *rules, tt_board *board, int move);

/* A board as one number, which crosses to Python far faster than a struct. The low 16 bits are the
 * set of occupied squares, from 0, and of the one past the finish. Then each turtle has 3 bits for
 * its height, and 3 for how many turtles are on squares behind its own. */
typedef int64_t tt_packed;

tt_packed tt_packed_board(const tt_game *game);
tt_board tt_unpack(tt_packed packed);
/* The board after tt_apply, or TT_ILLEGAL. */
tt_packed tt_after(const tt_rules *rules, tt_packed packed, int move);
/* A seat's hand as one number, with a byte for each card. The first card is the highest byte. */
uint64_t tt_packed_hand(const tt_game *game, int seat);

/* cffi: end */

#endif
