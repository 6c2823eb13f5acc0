"""``tortues tournament``."""

from argparse import Namespace
from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from tortues.arena.catalog import game_named
from tortues.arena.playing import MAX_TURNS
from tortues.classroom.report_files import ReportFile
from tortues.classroom.spreadsheets import csv_bytes, csv_openings
from tortues.classroom.tournament.c_view import takes_c_bots
from tortues.classroom.tournament.standings import Failure, Standing, Tournament
from tortues.classroom.tournament.starter import write_starter_bot
from tortues.classroom.tournament.tournaments import run_tournament
from tortues.cli import BAD_INPUT
from tortues.cli.arguments import command_line, expanded
from tortues.cli.outputs import write_then_show
from tortues.cli.screen import Screen
from tortues.cli.tables import table, win_rate
from tortues.common import files
from tortues.common.errors import TortuesError
from tortues.common.game_type import GameSettings
from tortues.common.messages import number, printable, results

_CSV_OPENINGS = csv_openings(list(results.COLUMNS.values()))


def tournament(options: Namespace, screen: Screen) -> int:
    settings = game_named(options.game).settings(options.players, options.rules)
    if options.starter is not None:
        return _starter(options, settings, screen)
    entrants, csv = expanded(options.entrants), None
    if options.csv is not None:
        csv = ReportFile(options.csv, _CSV_OPENINGS)
        entrants = [given for given in entrants if not csv.is_earlier(given)]

    unfinished: list[Tournament] = []
    try:
        with screen.progress() as progress:
            result = run_tournament(
                settings,
                entrants,
                games=options.games,
                seed=options.seed,
                timeout=options.timeout,
                max_turns=MAX_TURNS,
                jobs=options.jobs,
                executor=None,
                progress=progress,
                tell=screen.message,
                if_stopped=unfinished.append,
                language=screen.language,
            )
    finally:
        for so_far in unfinished:
            if any(row.games for row in so_far.standings):
                _deliver(so_far, settings, csv, options.json, screen)
                screen.message(results.CUT_SHORT)
    return 0 if _deliver(result, settings, csv, options.json, screen) else BAD_INPUT


def _deliver(
    result: Tournament,
    settings: GameSettings[Any],
    csv: ReportFile | None,
    as_json: bool,
    screen: Screen,
) -> bool:
    """Returns whether every output succeeded."""

    def write_csv() -> None:
        if csv:
            csv.write(csv_bytes(_spreadsheet(result), screen.language))

    def show() -> None:
        if as_json:
            screen.json(_as_json(result, settings))
        else:
            _show(result, settings, screen)

    delivered = write_then_show([write_csv], show, screen)
    for failure in result.failures:
        _explain(failure, settings, screen)
    return delivered


def _spreadsheet(result: Tournament) -> list[Sequence[object]]:
    rows: list[Sequence[object]] = [[*results.COLUMNS.values(), results.RANK]]
    for rank, standing in _ranked(result):
        rows.append([*(getattr(standing, field) for field in results.COLUMNS), rank])
    return rows


def _starter(options: Namespace, settings: GameSettings[Any], screen: Screen) -> int:
    if options.entrants:
        raise TortuesError(results.STARTER_ALONE)
    path, game = (
        files.as_path(options.starter),
        ["--game", settings.game_name] * (not takes_c_bots(settings)),
    )
    rules = settings.command_options if options.rules else ()
    command = command_line("tournament", options.starter, "random", "greedy", *game, *rules)
    write_starter_bot(path, settings, command, screen.language)
    screen.message(results.STARTER_WRITTEN(path=printable(path), command=command))
    return 0


def _ranked(result: Tournament) -> list[tuple[int, Standing]]:
    """Those that tie share a rank."""
    scores = [(row.wins, row.forfeits) for row in result.standings]
    return [(1 + scores.index((row.wins, row.forfeits)), row) for row in result.standings]


def _show(result: Tournament, settings: GameSettings[Any], screen: Screen) -> None:
    heading = results.TOURNAMENT(title=settings.title, players=settings.players, seed=result.seed)
    screen.say(heading, "strong")
    rows: list[Sequence[object]] = [
        ("", results.BOT, results.WIN_RATE, results.INTERVAL, results.GAMES, results.FORFEITS)
    ]
    for rank, row in _ranked(result):
        rate = win_rate(row.wins, row.games or 1, (row.low, row.high))
        counts = number(row.games), number(row.forfeits)
        rows.append((rank, printable(row.name), *rate, *counts))
    screen.show([[], *table("><><>>", rows, screen.language)])


def _explain(failure: Failure, settings: GameSettings[Any], screen: Screen) -> None:
    command = command_line(
        settings.game_name, *failure.seats, *settings.command_options, "--seed", failure.seed
    )
    screen.message("")
    screen.message(results.FIRST_FORFEIT(name=printable(failure.name), cause=failure.message))
    if failure.dropped:
        screen.message(results.WAS_DROPPED)
    screen.message(results.TO_REPEAT(command=command))


def _as_json(result: Tournament, settings: GameSettings[Any]) -> dict[str, Any]:
    return {
        "game": settings.game_name,
        "rules": settings.rules,
        "players": settings.players,
        "seed": str(result.seed),
        "standings": [asdict(row) for row in result.standings],
        "failures": [
            {
                "name": failure.name,
                "message": failure.message,
                "seed": str(failure.seed),
                "seats": failure.seats,
                "dropped": failure.dropped,
            }
            for failure in result.failures
        ],
    }
