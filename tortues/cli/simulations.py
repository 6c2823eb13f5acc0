"""``tortues simulate``: play many games, and show the win rates and the games' lengths."""

from argparse import Namespace
from collections import Counter
from collections.abc import Sequence
from typing import Any

from tortues.arena import messages as arena_messages
from tortues.arena.catalog import game_named
from tortues.arena.playing import MAX_TURNS
from tortues.arena.simulation import Simulation, run_simulation
from tortues.cli import messages
from tortues.cli.screen import Screen
from tortues.cli.seats import DEFAULT_SEATS, command_line_bots
from tortues.cli.tables import table, win_rate
from tortues.common.drawing import Line
from tortues.common.game_type import GameSettings
from tortues.common.messages import number, percent, shortened

_HISTOGRAM_ROWS = 16
_LONGEST_BAR = 50
_LONGEST_NAME = 30
_COMMON_SHARE = 0.999  # the games that are longer than this share of them go in one last row


def simulate(options: Namespace, screen: Screen) -> int:
    names = options.bots or DEFAULT_SEATS
    settings = game_named(options.game).settings(len(names), options.rules, options.engine)
    bots = command_line_bots(names, settings)
    with screen.progress() as progress:
        result = run_simulation(
            settings, bots, options.games, options.seed, options.jobs, MAX_TURNS, progress
        )
    if settings.lacks_c:
        screen.message(messages.SLOW_ENGINE)
    if options.json:
        screen.json(_as_json(result, settings, names))
    else:
        _show(result, settings, names, screen)
    return 0


def _show(
    result: Simulation, settings: GameSettings[Any], names: Sequence[str], screen: Screen
) -> None:
    heading = messages.SIMULATION(
        title=settings.title, games=number(result.games), seed=result.seed
    )
    screen.say(heading, "strong")
    rows: list[Sequence[object]] = [
        (messages.SEAT_COLUMN, messages.BOT, arena_messages.WIN_RATE, messages.INTERVAL)
    ]
    for seat, name in enumerate(names):
        rate = win_rate(result.wins[seat], result.games, result.intervals[seat])
        rows.append((seat + 1, shortened(name, _LONGEST_NAME), *rate))
    screen.show([[], *table("><><", rows, screen.language), []])
    screen.say(messages.MEAN_LENGTH(mean=number(result.turns / result.games, 2)))
    if result.unfinished:
        screen.say(
            messages.UNFINISHED_GAMES(turns=number(MAX_TURNS), games=number(result.unfinished))
        )
    screen.show([[], *_histogram(result, screen.language)])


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
        "rates": result.rates,
        "intervals": result.intervals,
        "unfinished": result.unfinished,
        "lengths": result.lengths,
    }


def _histogram(result: Simulation, language: str) -> list[Line]:
    """A bar for each range of lengths. The longest 0.1% of the games share one last row."""
    shortest = min(result.lengths)
    span = _longest_common_length(result) - shortest
    step = span // _HISTOGRAM_ROWS + 1
    overflow_row = span // step + 1
    games_in_row: Counter[int] = Counter()
    for length, games in result.lengths.items():
        row = min((length - shortest) // step, overflow_row)
        games_in_row[row] += games

    most_games = max(games_in_row.values())
    rows: list[Sequence[object]] = [(messages.TURNS, arena_messages.GAMES, "")]
    for row in range(max(games_in_row) + 1):
        first = shortest + row * step
        last = max(result.lengths) if row == overflow_row else first + step - 1
        turns = f"{first}-{last}" if last > first else first
        bar = "█" * round(_LONGEST_BAR * games_in_row[row] / most_games)
        rows.append((turns, percent(games_in_row[row] / result.games), bar))
    return table(">><", rows, language)


def _longest_common_length(result: Simulation) -> int:
    games_so_far = 0
    for length, games in result.lengths.items():
        games_so_far += games
        if games_so_far >= _COMMON_SHARE * result.games:
            return length
    return max(result.lengths)
