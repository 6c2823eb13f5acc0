"""`check_game`: the referee, from a test."""

from collections.abc import Iterable

from tortues.common.errors import (
    TortuesError,
    as_flag,
    unknown_name,
    whole_number,
    wrong_kind,
)
from tortues.common.rng import checked_seed
from tortues.race.values.rules import Rules, as_rules
from tortues.testing._islands_check import check_islands
from tortues.testing._race_check import RaceCheck
from tortues.testing._request import CheckRequest, NewGame, default_examples
from tortues.testing._results import CheckResult
from tortues.verify import messages as verify_messages
from tortues.verify.assignment import parse_rule_ids
from tortues.verify.referee.followed_game import CannotJudge


def check_game(
    new_game: NewGame,
    *,
    game: str = "race",
    rules: Rules | str | None = None,
    players: int | None = None,
    seed: int | None = None,
    moves: Iterable[object] | None = None,
    skip: Iterable[str] = (),
    strict: bool = False,
    examples: int | None = None,
) -> CheckResult:
    """Play many games of your own implementation, and check every turn.

    Hypothesis draws the number of players and the seed, under your settings. Then games with fixed
    seeds seek the rare rules, and show whether the deals are random. The `random` module is seeded
    for each game.

    :param new_game: a class or a function. ``new_game(players, seed)`` deals a game that looks like
        a `Race`: it has ``board``, ``turtles``, ``hands`` and ``current``, as `Race.from_position`
        takes them; ``winners``, which is empty until the end; and ``play(move)``, which is given a
        `Move`. If it has ``discards``, ``pile`` or ``legal_moves()``, those are checked too.
    :param game: with ``"islands"``, it looks like ``Islands(manual_rolls=True)``: it has ``hands``,
        ``disc``, ``touched``, ``current``, ``winners`` and ``play(move)``.
    :param rules: for the race, any `Rules` or their text; by default ``"course"``.
    :param players: by default, every number that the rules allow.
    :param seed: the only seed to use.
    :param moves: with `seed`, the moves of the only game to play.
    :param skip: the ids of rules whose faults are ignored.
    :param strict: offer every kind of illegal move. The game must raise, and stay as it was.
    :param examples: how many games Hypothesis draws; by default its ``max_examples``.
    :returns: an object whose ``not_checked`` maps a rule's id to the reason, and whose ``remarks``
        lists the rest.
    :raises AssertionError: for a fault, or an exception of the game's. Its text starts with the id
        of the rule, and ends with the call that repeats the fault.
    :raises TortuesError: for a wrong argument.

    >>> from tortues import Race
    >>> check_game(Race, examples=40).not_checked
    {}
    """
    __tracebackhide__ = True
    if not callable(new_game):
        raise wrong_kind(verify_messages.A_NEW_GAME, new_game)
    if game not in ("race", "islands"):
        raise unknown_name(verify_messages.GAME, game, ["race", "islands"])
    if moves is not None and seed is None:
        raise TortuesError(verify_messages.MOVES_NEED_SEED)
    if game == "islands" and rules is not None:
        raise TortuesError(verify_messages.ISLANDS_HAVE_NO_RULES)
    examples = default_examples() if examples is None else examples
    request = CheckRequest(
        new_game,
        options={"game": game} if game == "islands" else {"rules": rules and str(as_rules(rules))},
        players=players,
        seed=None if seed is None else checked_seed(seed),
        skipped=parse_rule_ids(skip, "I" if game == "islands" else "RBH"),
        strict=as_flag(strict),
        examples=whole_number(examples, verify_messages.EXAMPLES, 1, 10**9),
    )
    try:
        if game == "islands":
            return check_islands(request, moves)
        return RaceCheck(request, as_rules("course" if rules is None else rules)).run(moves)
    except CannotJudge as stop:
        raise AssertionError(stop.cause.en) from None
