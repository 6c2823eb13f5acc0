"""A right program in Python. Run as a script, it speaks the checker's protocol."""

import sys


def worst_first(square, height):
    return sorted(range(5), key=lambda turtle: (square[turtle], -height[turtle]))


def move_turtle(square, height, turtle, steps):
    origin, destination = square[turtle], min(square[turtle] + steps, 10)
    if destination < 1:
        return
    riders = [t for t in range(5) if square[t] == origin and height[t] >= height[turtle]]
    riders.sort(key=height.__getitem__)
    for level, rider in enumerate(riders, start=square.count(destination)):
        square[rider], height[rider] = destination, level


def last_turtle(square, height):
    return worst_first(square, height)[0]


def race_winner(square, height, owned, players):
    if 10 not in square:
        return -1
    return owned.index(max(owned, key=worst_first(square, height).index))


if __name__ == "__main__":
    for line in sys.stdin:
        name, *words = line.split()
        numbers = [int(word) for word in words]
        square, height, rest = numbers[:5], numbers[5:10], numbers[10:]
        if name == "move_turtle":
            move_turtle(square, height, *rest)
            print("=", *square, *height)
        elif name == "last_turtle":
            print("=", last_turtle(square, height))
        else:
            print("=", race_winner(square, height, rest[1:], rest[0]))
