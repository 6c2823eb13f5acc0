"""``tortues tournament``."""

from argparse import Namespace
from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from tortues import files
from tortues.arena.first_bots import write_first_bot
from tortues.arena.playing import MAX_TURNS
from tortues.arena.standings import Failure, Standing, Tournament, cause_of
from tortues.arena.tournaments import CutShort, run_tournament
from tortues.catalog import game_named
from tortues.cli.arguments import command_line, expanded
from tortues.cli.screen import Screen
from tortues.cli.tables import report_path, table, win_rate, write_csv
from tortues.description import Setup
from tortues.errors import TortuesError
from tortues.words import number, printable, results, said


def tournament(options: Namespace, screen: Screen) -> int:
    setup = game_named(options.game).checked(options.players, options.rules)
    if options.starter is not None:
        return _starter(options, setup, screen)
    csv = report_path(options.csv)
    fault = None
    try:
        with screen.progress() as progress:
            result = run_tournament(
                setup,
                expanded(options.entrants),
                games=options.games,
                seed=options.seed,
                timeout=options.timeout,
                max_turns=MAX_TURNS,
                jobs=options.jobs,
                executor=None,
                progress=progress,
                tell=screen.message,
            )
    except CutShort as error:
        fault = TortuesError(results.CUT_SHORT(cause=error.text))
        result = error.result
        if not any(row.games for row in result.standings):
            raise
    if options.json:
        screen.json(_as_json(result, setup, screen.language))
    else:
        _show(result, setup, screen)
    for failure in result.failures:
        _explain(failure, setup, screen)
    if csv:
        rows = [
            [*(getattr(row, f) for f in results.COLUMNS), rank] for rank, row in _ranked(result)
        ]
        write_csv(csv, [[*results.COLUMNS.values(), results.RANK], *rows], screen.language)
    if fault:
        raise fault
    return 0


def _starter(options: Namespace, setup: Setup[Any], screen: Screen) -> int:
    if options.entrants:
        raise TortuesError(results.STARTER_ALONE)
    path, game = files.as_path(options.starter), ["--game", setup.name] * (not setup.takes_c_bots)
    rules = setup.arguments if options.rules else ()
    command = command_line("tournament", options.starter, "random", "greedy", *game, *rules)
    write_first_bot(path, setup, command, screen.language)
    screen.message(results.STARTER_WRITTEN(path=printable(path), command=command))
    return 0


def _ranked(result: Tournament) -> list[tuple[int, Standing]]:
    """Those that tie share a rank."""
    scores = [(row.wins, row.forfeits) for row in result.standings]
    return [(1 + scores.index((row.wins, row.forfeits)), row) for row in result.standings]


def _show(result: Tournament, setup: Setup[Any], screen: Screen) -> None:
    heading = results.TOURNAMENT(title=setup.title, players=setup.players, seed=result.seed)
    screen.say(heading, "strong")
    rows: list[Sequence[object]] = [
        ("", results.BOT, results.WIN_RATE, results.INTERVAL, results.GAMES, results.FORFEITS)
    ]
    for rank, row in _ranked(result):
        rate = win_rate(row.wins, row.games or 1, (row.low, row.high))
        counts = number(row.games), number(row.forfeits)
        rows.append((rank, printable(row.name), *rate, *counts))
    screen.show([[], *table("><><>>", rows, screen.language)])


def _explain(failure: Failure, setup: Setup[Any], screen: Screen) -> None:
    command = command_line(setup.name, *failure.seats, *setup.arguments, "--seed", failure.seed)
    screen.message("")
    screen.message(results.FIRST_FORFEIT(name=printable(failure.name), cause=cause_of(failure)))
    if failure.dropped:
        screen.message(results.WAS_DROPPED)
    screen.message(results.TO_REPEAT(command=command))


def _as_json(result: Tournament, setup: Setup[Any], language: str) -> dict[str, Any]:
    return {
        "game": setup.name,
        "rules": setup.rules,
        "players": setup.players,
        "seed": str(result.seed),
        "standings": [asdict(row) for row in result.standings],
        "failures": [
            {
                "name": failure.name,
                "message": said(cause_of(failure), language),
                "seed": str(failure.seed),
                "seats": failure.seats,
                "dropped": failure.dropped,
            }
            for failure in result.failures
        ],
    }
