"""`simulate`: many games between the same bots, in the same seats."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from tortues.arena.bots import BotLike, BuiltInBot, ResolvedBot, resolve_all
from tortues.arena.catalog import game_named
from tortues.arena.game_table import blank_table
from tortues.arena.playing import MAX_TURNS, checked_max_turns
from tortues.arena.simulation_job import SimulationJob, SimulationTally, play_in_c, play_in_python
from tortues.arena.win_rates import WHOLE_WIN, interval
from tortues.common.errors import as_flag, as_list, whole_number
from tortues.common.game_type import Columns, GameSettings, Totals
from tortues.common.machine import Progress, checked_jobs
from tortues.common.messages import problems
from tortues.common.rng import checked_seed, seed_of
from tortues.race.game import Race, RaceView
from tortues.race.values.rules import Rules

MAX_GAMES = 10**15

# Unless `jobs` is given, no process is started for a simulation that is over in this time.
_SECONDS_BEFORE_WORKERS = 0.05


@dataclass(frozen=True, slots=True)
class Simulation:
    """What `simulate` found.

    :ivar games: how many were played.
    :ivar turns: the sum of their lengths.
    :ivar wins: each seat's wins. A shared win is split.
    :ivar unfinished: how many were stopped at ``max_turns``, with no winner.
    :ivar lengths: how many lasted each number of turns, shortest first, the unfinished included.
    :ivar seed: the seed that repeats the whole simulation.
    :ivar table: None, unless it was asked for. It maps each column to an array with an entry for
        each game: ``seed``, ``turns``, ``finished``, and for each seat *n* ``win_n``, its
        share. A race also has ``turtle_n``, from 0 to 4, and that turtle's first ``height_n``.
    """

    games: int
    turns: int
    wins: tuple[float, ...]
    unfinished: int
    lengths: dict[int, int] = field(repr=False, hash=False)
    seed: int
    table: Mapping[str, Sequence[Any]] | None = field(default=None, repr=False, hash=False)

    @property
    def rates(self) -> tuple[float, ...]:
        """Each seat's wins divided by `games`. Their sum is below 1 if some are unfinished."""
        return tuple(wins / self.games for wins in self.wins)

    @property
    def intervals(self) -> tuple[tuple[float, float], ...]:
        """The 95% confidence interval of each seat's rate, as ``(low, high)``, by Wilson's method.

        >>> result = simulate(["greedy", "random"], games=100, seed=1)
        >>> low, high = result.intervals[0]
        >>> 0.5 < low < result.rates[0] < high
        True
        """
        return tuple(interval(wins, self.games) for wins in self.wins)

    def seed_of(self, i: int) -> int:
        """The seed of one of the games.

        :param i: its number, from 0.
        :raises TortuesError: if there was no such game.
        """
        return seed_of(self.seed, whole_number(i, "i", 0, self.games - 1))


def simulate(
    bots: Iterable[BotLike],
    *,
    games: int,
    seed: int | None = None,
    game: str = "race",
    rules: Rules | str | None = None,
    engine: str = "auto",
    jobs: int | None = None,
    max_turns: int = MAX_TURNS,
    start: Race | RaceView | None = None,
    table: bool = False,
) -> Simulation:
    """Play many games with fixed seats. The result is the same for any `engine` and `jobs`.

    :param bots: one for each seat, as for `play`.
    :param games: how many to play.
    :param seed: repeats them all; by default one from the system.
    :param game: ``"race"`` or ``"islands"``.
    :param rules: the race's; by default ``"course"``, or those of `start`.
    :param engine: as for `Race`.
    :param jobs: the cores to use, by default all. Races between built-in bots run in C, on threads,
        unless the engine is ``"python"`` or a bot has its own number of playouts. Other games use
        processes, except that a bot that is a function stays in the calling process.
    :param max_turns: a game is stopped there, with no winner.
    :param start: a race that goes on with new draws in each game, or a view, whose hidden cards
        and turtles are also dealt again. Turns are counted from there.
    :param table: whether to keep a row for each game, as ``pandas.DataFrame(result.table)`` takes.
    :raises TortuesError: for a wrong value, an illegal move, or a table too large for memory.

    >>> simulate(["greedy", "random"], games=10, seed=1, table=True).table["finished"][0]
    True
    """
    bots = as_list(bots)
    settings = game_named(game).settings(len(bots), rules, engine)
    if start is not None:
        settings = settings.starting_from(start, rules)
    resolved = resolve_all(bots, settings)
    return run_simulation(
        settings, resolved, games, seed, jobs, max_turns, with_table=as_flag(table)
    )


def run_simulation(
    settings: GameSettings[Any],
    bots: Sequence[ResolvedBot],
    games: int,
    seed: int | None,
    jobs: int | None,
    max_turns: int,
    progress: Progress = lambda done, total: None,
    with_table: bool = False,
) -> Simulation:
    """`simulate`, once the settings and the bots are known. The command line calls this."""
    games = whole_number(games, problems.GAMES, 1, MAX_GAMES)
    cores = checked_jobs(jobs)
    job = SimulationJob(
        settings, bots, checked_seed(seed), checked_max_turns(max_turns), with_table
    )
    table = blank_table(settings, games) if with_table else None
    tally = SimulationTally(len(bots), games, table)

    def show_progress() -> None:
        progress(tally.done, games)

    play_batch = _c_batch_function(job, table)
    if play_batch is not None:
        play_in_c(play_batch, tally, cores, show_progress)
    else:
        delay = _SECONDS_BEFORE_WORKERS if jobs is None else 0
        play_in_python(job, tally, cores, show_progress, seconds_before_workers=delay)

    return Simulation(
        games=games,
        turns=sum(length * count for length, count in tally.lengths.items()),
        wins=tuple(sixtieths / WHOLE_WIN for sixtieths in tally.wins),
        unfinished=tally.unfinished,
        lengths=dict(sorted(tally.lengths.items())),
        seed=job.seed,
        table=table,
    )


def _c_batch_function(
    job: SimulationJob, table: Columns | None
) -> Callable[[range], Totals] | None:
    """The function that plays these games in C, if the C core has this game and all the bots."""
    names = []
    for bot in job.bots:
        if not isinstance(bot, BuiltInBot) or bot.playouts is not None:
            return None
        names.append(bot.name)
    return job.settings.batch_player(names, job.seed, job.max_turns, table)
