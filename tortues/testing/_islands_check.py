"""`check_game`, for the islands."""

from collections.abc import Iterable, Sequence

from tortues.common.drawing import plain_text, wrapped
from tortues.common.errors import (
    as_list,
    whole_number,
)
from tortues.common.messages import Text, problems
from tortues.common.rng import seed_of
from tortues.islands import pieces as islands_moves
from tortues.islands import rules as islands_rules
from tortues.islands.messages import RULES
from tortues.testing._request import CheckRequest, seeded
from tortues.testing._results import CheckResult, result_of
from tortues.verify import messages as verify_messages
from tortues.verify.chance import judge_outcomes, trials_needed
from tortues.verify.referee import islands
from tortues.verify.report import Story
from tortues.verify.tally import Tally


def check_islands(request: CheckRequest, moves: Iterable[object] | None) -> CheckResult:
    __tracebackhide__ = True
    fewest, most = islands_rules.MIN_PLAYERS, islands_rules.MAX_PLAYERS
    tables: Sequence[int] = range(fewest, most + 1)
    if request.players is not None:
        tables = [whole_number(request.players, problems.PLAYERS, fewest, most)]
    referee = islands.IslandsReferee(request.new_game, request.skipped, request.strict)

    def play(
        players: int, seed: int, moves: Sequence[islands_moves.IslandsMove] | None = None
    ) -> None:
        with seeded(seed):
            referee.follow(players, seed, moves)

    if moves is not None:
        assert request.seed is not None
        play(tables[0], request.seed, list(map(islands_moves.as_move, as_list(moves))))
    else:
        request.draw_games(tables, play)

    def text(rule: str, sentences: Iterable[Text]) -> str:
        paragraphs = [f"{rule}  {RULES[rule].en}", *(sentence.en for sentence in sentences)]
        return plain_text(line for paragraph in paragraphs for line in wrapped(paragraph))

    tally = Tally(islands.RULE_IDS, set(islands.RULE_IDS) - request.skipped)
    if request.seed is None and not referee.faults:
        for players in tables:
            for number in range(
                trials_needed(islands_rules.CARDS_DEALT[players] / len(islands_moves.ANIMALS))
            ):
                play(players, seed_of(players, number) % 2**32, moves=())
        judge_outcomes(tally, "I2", referee.deal_outcomes(), "main", lambda: False)
    if referee.faults:
        fault = min(referee.faults, key=lambda fault: (fault.rule == "I11", len(fault.moves)))
        error = request.failure(
            text(fault.rule, fault.sentences),
            players=fault.players,
            seed=fault.seed,
            moves=list(map(str, fault.moves)),
        )
        raise error from fault.exception
    if isinstance(story := tally.verdicts["I2"].example, Story):
        raise request.failure(text("I2", story.sentences), players=request.players)

    reasons = dict.fromkeys(
        (r for r in islands.RULE_IDS if r not in referee.rules_held), verify_messages.NOT_REACHED
    )
    if request.seed is not None:
        reasons["I2"] = verify_messages.ONLY_ONE_GAME
    reasons["I4"] = verify_messages.ROLLS_ARE_GIVEN
    reasons |= dict.fromkeys(sorted(request.skipped), verify_messages.SKIPPED)
    return result_of(reasons, (remark.text for remark in tally.remarks))
