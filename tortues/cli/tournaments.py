"""``tortues tournament``: rank bots, and show the standings, who beat whom, and the forfeits."""

from argparse import Namespace
from collections.abc import Sequence
from dataclasses import asdict
from string import ascii_uppercase
from typing import Any

from tortues.arena import messages as arena_messages
from tortues.arena.catalog import game_named
from tortues.arena.playing import MAX_TURNS
from tortues.classroom.bots.c_view import takes_c_bots
from tortues.classroom.bots.starter import write_starter_bot
from tortues.classroom.messages import bot_files
from tortues.classroom.moodle.class_files import ClassFiles
from tortues.classroom.submissions.listing import Layout
from tortues.classroom.tournament.entrants import Entrants
from tortues.classroom.tournament.scoreboard import Scoreboard
from tortues.classroom.tournament.standings import Failure, Tournament
from tortues.classroom.tournament.student_results import StudentResults
from tortues.classroom.tournament.tournaments import run_tournament
from tortues.cli import BAD_INPUT, messages
from tortues.cli.arguments import command_line, expanded
from tortues.cli.screen import Screen
from tortues.cli.signals import write_then_show
from tortues.cli.tables import table, win_rate
from tortues.common import files
from tortues.common.errors import TortuesError
from tortues.common.game_type import GameSettings
from tortues.common.messages import number, percent, printable, shortened

# With these two limits, the table of who beat whom fits in 80 columns.
_MOST_ENTRANTS_COMPARED = 8
_LONGEST_NAME = 30


def tournament(options: Namespace, screen: Screen) -> int:
    settings = game_named(options.game).settings(options.players, options.rules)
    if options.starter is not None:
        return _write_starter(options, settings, screen)
    outputs = ClassFiles(
        list(bot_files.COLUMNS.values()),
        csv=options.csv,
        worksheet=options.worksheet,
        feedback_zip=options.feedback_zip,
    )
    entrants = Entrants(
        [given for given in expanded(options.entrants) if not outputs.is_own_file(given)],
        settings,
        on_note=screen.message,
        layout=Layout.CLASS if options.each_entry else Layout.PROGRAMS,
        unconfined=options.unconfined,
        is_report=outputs.is_own_file,
    )
    entrants.require_private(outputs.paths)
    for note in outputs.match([submission.author for submission in entrants.submissions]):
        screen.message(note)

    stopped_at: Scoreboard | None = None

    def keep_standings(so_far: Scoreboard) -> None:
        nonlocal stopped_at
        stopped_at = so_far

    try:
        with screen.progress() as progress:
            scoreboard = run_tournament(
                settings,
                entrants,
                games=options.games,
                seed=options.seed,
                timeout=options.timeout,
                max_turns=MAX_TURNS,
                jobs=options.jobs,
                executor=None,
                progress=progress,
                on_stop=keep_standings,
            )
    finally:
        # After Ctrl-C or a fault of the machine, the finished games are still worth reporting.
        if stopped_at is not None and stopped_at.games_done:
            _deliver(stopped_at, entrants, settings, outputs, options.json, screen)
            screen.message(messages.CUT_SHORT)
        elif stopped_at is not None:
            screen.message(messages.NO_GAME_FINISHED(seed=stopped_at.result(screen.language).seed))
    delivered = _deliver(scoreboard, entrants, settings, outputs, options.json, screen)
    return 0 if delivered else BAD_INPUT


def _deliver(
    scoreboard: Scoreboard,
    entrants: Entrants,
    settings: GameSettings[Any],
    outputs: ClassFiles,
    as_json: bool,
    screen: Screen,
) -> bool:
    """Write the files and show the result. Returns whether all succeeded."""
    result = scoreboard.result(screen.language)
    students = StudentResults(result, entrants)

    def show() -> None:
        if as_json:
            screen.json(_as_json(result, settings))
        else:
            _show(result, students, settings, screen)
            # Between two entrants, the standings already say who beat whom.
            if settings.players == 2 and 2 < len(result.standings) <= _MOST_ENTRANTS_COMPARED:
                _show_who_beat_whom(scoreboard, students, screen)

    writers = outputs.writers(
        students.for_files(screen.language), screen.language, is_partial=not scoreboard.is_complete
    )
    delivered = write_then_show(writers, show, screen)
    for failure in result.failures:
        _show_failure(failure, students.shown_name(failure.name), settings, screen)
    return delivered


def _write_starter(options: Namespace, settings: GameSettings[Any], screen: Screen) -> int:
    if options.entrants:
        raise TortuesError(messages.STARTER_ALONE)
    path = files.as_path(options.starter)
    arguments = [options.starter, "random", "greedy"]
    if not takes_c_bots(settings):  # any game but the race, which is the default
        arguments += ["--game", settings.game_name]
    if options.rules:
        arguments += settings.command_options
    command = command_line("tournament", *arguments)
    write_starter_bot(path, settings, command, screen.language)
    screen.message(messages.STARTER_WRITTEN(path=printable(path), command=command))
    return 0


def _show(
    result: Tournament, students: StudentResults, settings: GameSettings[Any], screen: Screen
) -> None:
    heading = messages.TOURNAMENT(title=settings.title, players=settings.players, seed=result.seed)
    screen.say(heading, "strong")
    rows: list[Sequence[object]] = [
        (
            "",
            messages.BOT,
            arena_messages.WIN_RATE,
            messages.INTERVAL,
            arena_messages.GAMES,
            bot_files.FORFEITS,
        )
    ]
    for rank, row, _submission in students.ranking:
        games = max(row.games, 1)  # a tournament that was stopped may have rows with no games
        rate = win_rate(row.wins, games, (row.low, row.high))
        name = students.shown_name(row.name)
        rows.append((rank, name, *rate, number(row.games), number(row.forfeits)))
    screen.show([[], *table("><><>>", rows, screen.language)])


def _show_who_beat_whom(scoreboard: Scoreboard, students: StudentResults, screen: Screen) -> None:
    """A row and a column for each entrant. They have letters, since two may share a rank."""
    names = [ranked.standing.name for ranked in students.ranking]
    letters = ascii_uppercase[: len(names)]
    rows: list[Sequence[object]] = [("", messages.BOT, *letters)]
    game_counts = set()
    for letter, name in zip(letters, names, strict=True):
        row: list[object] = [letter, shortened(students.shown_name(name), _LONGEST_NAME)]
        for rival in names:
            games, wins = scoreboard.meetings(name, rival)
            row.append(percent(wins / games, decimals=0) if games else "-")
            if games:
                game_counts.add(games)
        rows.append(row)

    games_each = number(min(game_counts))
    if len(game_counts) > 1:
        games_each = arena_messages.FROM_TO(low=games_each, high=number(max(game_counts)))
    screen.say()
    screen.say(messages.WHO_BEAT_WHOM(games=games_each), "strong")
    screen.show([[], *table("<<" + ">" * len(names), rows, screen.language)])


def _show_failure(failure: Failure, name: str, settings: GameSettings[Any], screen: Screen) -> None:
    options = [*settings.command_options, "--delay", 0, "--seed", failure.seed]
    command = command_line(settings.game_name, *map(str, failure.seats), *options)
    screen.message("")
    screen.message(bot_files.FIRST_FORFEIT(name=name, cause=failure.message))
    if failure.dropped:
        screen.message(bot_files.WAS_DROPPED)
    screen.message(messages.TO_REPEAT(command=command) if failure.seats else messages.NO_REPEAT)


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
