"""A right deal and draw that keep the pile sorted. Run as a script, it speaks the protocol."""

import random
import sys
import time

HAND, DECK = 2, [card for card in range(18) for _ in range(2 if card % 3 == 1 else 0)]


def take(pile):
    return pile.pop(random.randrange(len(pile)))


def deal_game(players):
    random.seed(int(time.time()))
    pile = list(DECK)
    hands = [sorted(take(pile) for _ in range(HAND)) for _ in range(players)]
    return [1] * 5, random.sample(range(5), 5), random.sample(range(5), players), hands, pile


def draw_card(hand, place, pile, discards):
    discards.append(hand.pop(place))
    if not pile:
        pile[:], discards[:] = sorted(discards), []
    hand.append(take(pile))
    hand.sort()


if __name__ == "__main__":
    for line in sys.stdin:
        name, *words = line.split()
        first, *rest = map(int, words)
        if name == "deal_game":
            square, height, owned, hands, pile = deal_game(first)
            cards = [card for hand in hands for card in hand]
            print("=", *square, *height, *owned, *cards, len(pile), *pile)
        elif name == "draw_card":
            hand, size, rest = rest[:HAND], rest[HAND], rest[HAND + 1 :]
            pile, discards = rest[:size], rest[size + 1 :]
            draw_card(hand, first, pile, discards)
            print("=", *hand, len(pile), *pile, len(discards), *discards)
        else:
            print("= missing")
