"""`check_positions`: the exhaustive check, for a game of any shape."""

from collections.abc import Iterable

from tortues.common.drawing import plain_text
from tortues.common.errors import as_flag, wrong_kind
from tortues.race.board import unchecked_board
from tortues.race.reference import moves as reference
from tortues.race.reference.legality import rule_for, rules_in_force
from tortues.race.values.notation import write_track
from tortues.race.values.rules import Rules, as_rules
from tortues.testing._check_game import WORDING, PositionsResult, result_of, tables_for
from tortues.verify import messages as verify_messages
from tortues.verify.assignment import parse_rule_ids
from tortues.verify.referee.faults import Fault, Symptom
from tortues.verify.referee.findings import blank_report
from tortues.verify.referee.followed_game import CannotJudge
from tortues.verify.referee.positions import FromPosition, PositionCheck, Trial
from tortues.verify.referee.turn_checks import track_after
from tortues.verify.report_text import broken_rule_lines


def check_positions(
    from_position: FromPosition,
    *,
    rules: Rules | str = "course",
    players: int | None = None,
    skip: Iterable[str] = (),
    strict: bool = False,
    exhaustive: bool = False,
) -> PositionsResult:
    """Check your own race on every unfinished board, whatever its data structures.

    Each move of each arrangement of the turtles is tried in several colourings. So are every forced
    discard, and every way to own a finished board.

    :param from_position: ``from_position(board, turtles, hands)`` is given a `Board`, each seat's
        `Color` and each seat's `Card` objects, with seat 0 to move. It returns a game as for
        `check_game`.
    :param rules: any `Rules`, or their text.
    :param players: by default two for a move, and every number for the end of a race.
    :param skip: the ids of rules whose faults are ignored.
    :param strict: offer every kind of illegal move. The game must raise, and stay as it was.
    :param exhaustive: try every move of every board. That is a proof, and takes 18 times as long.
    :returns: as `check_game` does, with the numbers of ``boards`` and ``moves`` that were tried.
    :raises AssertionError: for a fault, or an exception of the game's. Its text starts with the id
        of the rule, and ends with a few lines to paste as a test.
    :raises TortuesError: for a wrong argument.

    >>> from tortues import Race
    >>> result = check_positions(Race.from_position, rules="course squares:5")
    >>> result.boards, result.not_checked["R7"]
    (6720, 'a position cannot show it: use check_game')
    """
    __tracebackhide__ = True
    if not callable(from_position):
        raise wrong_kind(verify_messages.A_FROM_POSITION, from_position)
    rules, skipped = as_rules(rules), parse_rule_ids(skip)
    blank_report(rules, skipped)  # which refuses a check with nothing to do
    check = PositionCheck(
        from_position, rules, tables_for(players, rules), skipped, as_flag(strict)
    )
    try:
        check.run(as_flag(exhaustive))
    except CannotJudge as stop:
        raise AssertionError(stop.cause.en) from None

    for rule, fault in check.findings.blame():
        if rule in skipped:
            continue
        text = plain_text(broken_rule_lines(rule, fault.story(WORDING), rules, "en"))
        test = _test_lines(from_position, check.trial_of[fault], fault, rules)
        message = "\n".join(
            [text, "", verify_messages.PASTE_THIS.en, *(f"    {line}" for line in test)]
        )
        raise AssertionError(message) from (fault.stop.__cause__ if fault.stop else None)

    # An illegal move that is refused shows only a part of these two.
    held = check.rules_held - {"R6", rule_for("deck", rules)}
    reasons = {
        rule: verify_messages.NEEDS_STRICT if rule == "B3" else verify_messages.NOT_IN_A_POSITION
        for rule in rules_in_force(rules)
        if rule not in held
    }
    result = result_of(reasons | dict.fromkeys(sorted(skipped), verify_messages.SKIPPED))
    return PositionsResult(result.not_checked, result.remarks, check.boards, check.moves)


def _test_lines(from_position: FromPosition, trial: Trial, fault: Fault, rules: Rules) -> list[str]:
    """Lines that fail now, and pass once the fault is mended."""
    track, owned, hands, move = trial
    name = getattr(from_position, "__qualname__", "").rpartition("<locals>.")[2]
    name = name if name.replace(".", "").isidentifier() else "from_position"
    after = track_after(track, move, rules)
    texts = [" ".join(map(str, hand)) for hand in hands]
    lines = [
        "from tortues import Board, Card, Color, Move",
        f"hands = [[Card.parse(card) for card in hand.split()] for hand in {texts}]",
        f"game = {name}({unchecked_board(track, rules)!r}, {list(owned)}, hands)",
    ]
    if fault.violation.symptom is Symptom.WRONG_LEGAL_MOVES:
        legal = sorted(map(str, reference.legal_moves(track, hands[0], rules)))
        return [
            *lines,
            f"assert sorted({{str(Move.parse(str(m))) for m in game.legal_moves()}}) == {legal}",
        ]
    if illegal := fault.violation.illegal_move:
        lines += [f"game.play({move!r})"] if fault.shown else []
        state = "repr([game.board, game.hands, game.current, game.winners])"
        return [
            "import pytest",
            *lines,
            f"before = {state}",
            "with pytest.raises(Exception):",
            f"    game.play({illegal!r})",
            f"assert {state} == before",
        ]
    board = 're.sub(r"\\d+:\\W*(?=\\d|$)", "", str(game.board))'  # without any empty squares
    return [
        "import re",
        *lines,
        f"game.play({move!r})",
        f"board = Board.parse({board}, {str(rules)!r})",
        f"assert str(board) == {write_track(after)!r}",
        f"assert sorted(game.winners or []) == {list(reference.winners(after, owned, rules))}",
        *(["assert game.current == 1"] if move.discard else []),
    ]
