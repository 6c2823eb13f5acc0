"""Decides whether a mutant of a race is really wrong, by comparing it with its original.

It uses nothing of tortues. Both programs get the same seeds, and the same player chooses from what
each shows. A game is a list of turns, each ``(player, turtle, board, hand, card played)``, and then
its end: ``(board, winner)``, or None if it crashed or hung.
"""

import os
import random
import re
import signal
import subprocess
from collections import Counter
from contextlib import contextmanager, suppress

GAMES = 400
MAX_TURNS = 150
FIRST_PILE = 72


@contextmanager
def time_limit(seconds):
    def interrupt(*_):
        raise TimeoutError

    signal.signal(signal.SIGALRM, interrupt)
    signal.setitimer(signal.ITIMER_REAL, seconds)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)


def stacks_in(board):
    return [
        (int(square), turtles.split()) for square, turtles in re.findall(r"(-?\d+):(\D*)", board)
    ]


def without_empty_squares(board):
    return " ".join(f"{square}: {' '.join(stack)}" for square, stack in stacks_in(board) if stack)


def choose(seed, rng, board, hand):
    """Odd seeds stall, so as to reach the end of the pile."""
    if seed % 2 == 0:
        return rng.randrange(len(hand))
    stacks = stacks_in(board)

    def cost(place):
        name, steps = hand[place][:-2], int(hand[place][-2:])
        for square, turtles in stacks:
            if name in turtles or name == "last":
                moving = 1 if name == "last" else len(turtles) - turtles.index(name)
                return 99 * (square + steps > 9) + steps * (moving * square**0.3 * 1.3 - 2)
        return 0

    return min(range(len(hand)), key=cost)


def c_turns(executable, players, seed):
    """Yields what each turn shows, is sent the place to play, and returns the end."""
    pipe = subprocess.PIPE
    command, env = [executable, str(players)], os.environ | {"SEED": str(seed)}
    with subprocess.Popen(
        command, env=env, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL, errors="replace"
    ) as child:
        try:
            shown = {}
            while line := child.stdout.readline(10_000):
                if mark := re.search(r"@(\w+)(.*)", line):
                    shown[mark[1]] = mark[2].strip()
                    if mark[1] == "winner":
                        return shown.pop("board"), shown["winner"]
                    if mark[1] == "hand":
                        player, turtle = shown.pop("player").split()
                        place = yield int(player), turtle, shown.pop("board"), mark[2].split()
                        print(place + 1, file=child.stdin, flush=True)
            return None
        finally:
            child.kill()


def python_turns(new_game, players, seed):
    game = new_game(players, seed)
    while not game.winners:
        hand = game.hands[game.current]
        place = yield game.current + 1, game.turtles[game.current], game.board, list(hand)
        game.play(hand[place])
    return game.board, str(game.winners[0] + 1)


def play(turns_of, seed):
    rng = random.Random(seed)
    turns = turns_of(2 + seed // 2 % 4 if seed % 2 == 0 else 5, seed)
    game, place = [], None
    with suppress(Exception), time_limit(2):
        try:
            while len(game) < MAX_TURNS:
                player, turtle, board, hand = turns.send(place)
                board = without_empty_squares(board)
                place = choose(seed, rng, board, hand)
                game.append((player, turtle, board, hand, hand[place]))
        except StopIteration as end:
            return [*game, end.value and (without_empty_squares(end.value[0]), end.value[1])]
    with suppress(Exception):
        turns.close()
    return [*game, None]


def games_of(turns_of):
    """It stops at the third game that does not end."""
    games = []
    while len(games) < GAMES and sum(game[-1] is None for game in games) < 3:
        games.append(play(turns_of, len(games) + 1))
    return games


def shows_a_turn(game):
    """Whether a game's first turn has nothing but squares, turtles and cards."""
    if len(game) < 2:
        return False
    _, _, board, hand, _ = game[0]
    turtle = "(green|yellow|blue|red|purple)"
    cards = [re.fullmatch(rf"({turtle}|last)(\+2|\+1|-1)", str(card)) for card in hand]
    return all(cards) and bool(re.fullmatch(rf"(-?\d+:( {turtle})+ ?)+", board))


def facts(games):
    """How often each thing happened that depends on the deal or on the draws."""
    seen = Counter()
    for *turns, _ in games:
        players = max((turn[0] for turn in turns), default=0)
        owners = {player: turtle for player, turtle, *_ in turns}
        seen["different turtles", len(set(owners.values())) == len(owners)] += 1
        seen.update(("owns", *pair) for pair in owners.items())
        for square, turtles in stacks_in(turns[0][2]) if turns else ():
            seen.update(("starts", square, *pair) for pair in enumerate(turtles))
        first_pile, discards = Counter(), [turn[4] for turn in turns]
        for number, (*_, hand, _) in enumerate(turns):
            drawn = Counter(hand)
            if number >= players:
                *_, earlier, played = turns[number - players]
                drawn -= Counter(earlier) - Counter([played])
            seen["cards", len(hand), drawn.total(), number < players] += 1
            draw = number - players - (FIRST_PILE - 5 * players)  # from the second pile, from 0
            if draw < 0:
                first_pile += drawn
            elif draw < 10:
                pile = discards[: FIRST_PILE - 5 * players + 1]
                for card in drawn:
                    seen["was discarded", card in pile] += 1
                    seen["as the first discard", card == pile[draw]] += 1
                    seen["as the last discard", card == pile[-1 - draw]] += 1
        seen.update(("copies", card, n + 1) for card in first_pile for n in range(first_pile[card]))
    return seen


def differs_without_chance(game, original):
    """Whether the first difference is one that the deal and the draws cannot explain."""
    for number, (turn, right) in enumerate(zip(game, original, strict=False)):
        if turn == right:
            continue
        if turn is None or right is None or len(turn) == 2 or len(right) == 2:
            return True
        return turn[0] != right[0] or (number > 0 and turn[2] != right[2])
    return False


def verdict(games, originals):
    """ "same", "wrong", or "other draws" for a mutant that only seems to deal differently."""
    if games == originals:
        return "same"
    if len(games) < len(originals) or any(map(differs_without_chance, games, originals)):
        return "wrong"
    seen, right = facts(games), facts(originals)
    is_wrong = seen.keys() - right.keys() or any(right[f] > 20 and not seen[f] for f in right)
    return "wrong" if is_wrong else "other draws"
