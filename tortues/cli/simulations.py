"""``tortues simulate``."""

from argparse import Namespace
from collections import Counter
from collections.abc import Sequence
from itertools import accumulate
from typing import Any

from tortues.arena.catalog import game_named
from tortues.arena.playing import MAX_TURNS
from tortues.arena.simulation import Simulation, run_simulation
from tortues.arena.win_rates import interval
from tortues.cli.screen import Screen
from tortues.cli.seats import DEFAULT_SEATS, reporting_bots
from tortues.cli.tables import table, win_rate
from tortues.common.drawing import Line
from tortues.common.game_type import GameSettings
from tortues.common.messages import number, percent, results, shortened, usage

_ROWS, _LONGEST_BAR = 16, 50


def simulate(options: Namespace, screen: Screen) -> int:
    names = options.bots or DEFAULT_SEATS
    settings = game_named(options.game).settings(len(names), options.rules, options.engine)
    bots = reporting_bots(names, settings)
    with screen.progress() as progress:
        result = run_simulation(
            settings, bots, options.games, options.seed, options.jobs, MAX_TURNS, progress
        )
    if settings.lacks_c:
        screen.message(usage.SLOW_ENGINE)
    if options.json:
        screen.json(_as_json(result, settings, names))
        return 0

    heading = results.SIMULATION(title=settings.title, games=number(result.games), seed=result.seed)
    screen.say(heading, "strong")
    rows: list[Sequence[object]] = [(results.SEAT, results.BOT, results.WIN_RATE, results.INTERVAL)]
    for seat, (name, wins) in enumerate(zip(names, result.wins, strict=True), 1):
        rate = win_rate(wins, result.games, interval(wins, result.games))
        rows.append((seat, shortened(name, 30), *rate))
    screen.show([[], *table("><><", rows, screen.language), []])
    screen.say(results.MEAN_LENGTH(mean=number(result.turns / result.games, 2)))
    if result.unfinished:
        screen.say(results.UNFINISHED(turns=number(MAX_TURNS), games=number(result.unfinished)))
    screen.show([[], *_histogram(result, screen.language)])
    return 0


def _as_json(
    result: Simulation, settings: GameSettings[Any], names: Sequence[str]
) -> dict[str, Any]:
    return {
        "game": settings.game_name,
        "rules": settings.rules,
        "bots": names,
        "seed": str(result.seed),
        "games": result.games,
        "turns": result.turns,
        "wins": result.wins,
        "rates": [wins / result.games for wins in result.wins],
        "intervals": [interval(wins, result.games) for wins in result.wins],
        "unfinished": result.unfinished,
        "lengths": result.lengths,
    }


def _histogram(result: Simulation, language: str) -> list[Line]:
    """Lengths in equal steps. The longest game in a thousand shares one last row."""
    so_far = zip(result.lengths, accumulate(result.lengths.values()), strict=True)
    shortest = min(result.lengths)
    longest = next(length for length, games in so_far if games >= 0.999 * result.games)
    step = (longest - shortest) // _ROWS + 1
    tail = (longest - shortest) // step + 1
    counts: Counter[int] = Counter()
    for length, games in result.lengths.items():
        counts[min((length - shortest) // step, tail)] += games

    rows: list[Sequence[object]] = [(results.TURNS, results.GAMES, "")]
    for row in range(max(counts) + 1):
        first = shortest + row * step
        last = max(result.lengths) if row == tail else first + step - 1
        bar = "█" * round(_LONGEST_BAR * counts[row] / max(counts.values()))
        turns = f"{first}-{last}" if last > first else first
        rows.append((turns, percent(counts[row] / result.games), bar))
    return table(">><", rows, language)
