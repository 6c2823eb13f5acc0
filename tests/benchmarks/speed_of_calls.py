"""The part of speed.py that times every public call, to find those that fall off a cliff.

Each call is timed early and late in a long game, and for the race under three rule sets. Its ratio
is the slowest of these times over the first: early, and under the course rules.
"""

import inspect
import pickle
import random
import tempfile
import timeit
from functools import cached_property
from pathlib import Path

import tortues
from tortues import Animal, Ask, Board, Card, Color, Islands, Landed, Move, Race, Roll, Rules

LARGE = "boxed squares:15 hand:8 color+1:12 color-1:7"
EARLY, LATE = 4, 150  # turns
PLAYERS = 4
GREEDY = ["greedy"] * PLAYERS
SECONDS = 0.003  # for each of three rounds


def stalling(view, rng):
    """Makes a game long: it holds the turtles back, or aims at the sea."""
    if isinstance(view, tortues.IslandsView):
        return view.legal_moves()[0] if view.touched else Roll((0, 25), (15, 25))

    def progress(move):
        board = view.board if move.discard else view.board.after(move)
        return board.finished, sum(map(board.square_of, Color)) - 2 * move.card.steps

    return min(view.legal_moves(), key=progress)


def longest(new_game, turns):
    """The longest unfinished game among some seeds, of at most so many turns."""
    games = [
        tortues.play(new_game(seed), [stalling] * PLAYERS, max_turns=turns) for seed in range(20)
    ]
    for game in games:
        if game.over:
            game.undo()
    return max(games, key=lambda game: len(game.history))


def members(get, name):
    """Every property, and every method with no argument, of the object that `get` gives."""
    calls = {}
    for member, value in inspect.getmembers(type(get())):
        if member.startswith("_"):
            continue
        if isinstance(value, property | cached_property):
            calls[f"{name}.{member}"] = lambda member=member: getattr(get(), member)
        elif member in ("legal_moves", "to_dict", "copy", "view"):
            calls[f"{name}.{member}()"] = lambda member=member: getattr(get(), member)()
    return calls


def calls_of_both_games(game, options, path):
    name, rng = type(game).__name__, random.Random(0)
    move, text, view = game.legal_moves()[0], tortues.dumps(game), game.view()
    moves, played = [turn.move for turn in game.history], game.copy()
    tortues.save(game, path)
    calls = {
        "()": lambda: type(game)(PLAYERS, 1, **options),
        "(moves=)": lambda: type(game)(PLAYERS, game.seed, moves=moves, **options),
        ".copy(seed=)": lambda: game.copy(seed=1),
        ".copy().play()": lambda: game.copy().play(move),
        ".play(), undo()": lambda: (played.play(move), played.undo()),
        ": view.sample()": lambda: view.sample(rng),
        ": a new view's sample()": lambda: game.view().sample(rng),
        ": pickle": lambda: pickle.loads(pickle.dumps(game)),
        ": dumps()": lambda: tortues.dumps(game),
        ": loads()": lambda: tortues.loads(text),
        ": save()": lambda: tortues.save(game, path),
        ": load()": lambda: tortues.load(path),
        ": describe(game)": lambda: tortues.describe(game),
        ": describe(turn)": lambda: tortues.describe(view.history[-1]),
        ": svg()": lambda: tortues.svg(game),
        ": play()": lambda: tortues.play(game.copy(), GREEDY),
    }
    for bot in map(tortues.bot, ("random", "greedy", "expert")):
        calls[f": {bot}"] = lambda bot=bot: bot(game.view(), rng)
    named = {name + call: function for call, function in calls.items()}
    return named | members(lambda: game, name) | members(game.view, f"{name}View")


def calls_of_a_race(game, path):
    rules, board, view, move = game.rules, game.board, game.view(), game.legal_moves()[0]
    position = board, game.turtles, game.hands
    some = {"games": 64, "seed": 1}
    return {
        **calls_of_both_games(game, {"rules": rules}, path),
        **members(lambda: board, "Board"),
        "Race.from_position()": lambda: Race.from_position(*position, discards=game.discards),
        "Board()": lambda: Board(board.squares, rules),
        "Board.parse()": lambda: Board.parse(str(board), rules),
        "Board.after()": lambda: board.after(move),
        "Board.square_of()": lambda: board.square_of("red"),
        "Board.turtle_moved()": lambda: board.turtle_moved(move),
        "Rules()": lambda: Rules(rules),
        "Color.parse()": lambda: Color.parse("rouge"),
        "Card.parse()": lambda: Card.parse(move.card),
        "Move.parse()": lambda: Move.parse(move),
        "odds()": lambda: tortues.odds(board),
        "analyse()": lambda: tortues.analyse(view, seed=1),
        "analyse(bots=)": lambda: tortues.analyse(view, bots=GREEDY, playouts=64, seed=1),
        "simulate()": lambda: tortues.simulate(GREEDY, rules=rules, **some),
        "simulate(start=game)": lambda: tortues.simulate(GREEDY, start=game, **some),
        "simulate(start=view)": lambda: tortues.simulate(GREEDY, start=view, **some),
        "tournament()": lambda: tortues.tournament(
            ["greedy", "random"], games=4, rules=rules, seed=1, jobs=1
        ),
    }


def calls_of_the_islands(game, path):
    return {
        **calls_of_both_games(game, {}, path),
        "Islands.from_position()": lambda: Islands.from_position(game.hands, disc=game.disc),
        "Islands: simulate()": lambda: tortues.simulate(GREEDY, game="islands", games=4, seed=1),
        "Animal.parse()": lambda: Animal.parse("crabe"),
        "Roll()": lambda: Roll((8, 25), (46, 25)),
        "Landed()": lambda: Landed(["crab"]),
        "Ask()": lambda: Ask("crab", 1),
    }


def microseconds(call):
    call()  # which may fill a cache
    timer = timeit.Timer(call)
    number = max(1, int(SECONDS / timer.timeit(1)))
    return 1e6 * min(timer.repeat(3, number)) / number


def every_call():
    times = {}  # by call, then by situation
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "game.json")
        for rules in ("course", "boxed", LARGE, None):
            for turns in (EARLY, LATE):
                if rules:
                    game = longest(lambda seed, rules=rules: Race(PLAYERS, seed, rules), turns)
                    calls = calls_of_a_race(game, path)
                else:
                    game = longest(lambda seed: Islands(PLAYERS, seed), turns)
                    calls = calls_of_the_islands(game, path)
                name = "large" if rules == LARGE else rules or "islands"
                for call, function in calls.items():
                    situation = f"{name}, move {len(game.history)}"
                    times.setdefault(call, {})[situation] = microseconds(function)

    rows = []
    for call, by_situation in times.items():
        first, worst = next(iter(by_situation.values())), max(by_situation, key=by_situation.get)
        rows.append((by_situation[worst] / first, call, by_situation[worst], first, worst))
    for ratio, call, slowest, first, situation in sorted(rows, reverse=True):
        print(f"{call:<46}{slowest:>13,.1f}{first:>13,.1f} us {ratio:>9,.2f}x  {situation}")
