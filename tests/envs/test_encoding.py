"""The race's encoder keeps counts from one view to the next. No observation may depend on that."""

import random
from collections import Counter

import pytest
from helpers import HOUSE_RULES, stall

from tortues import Race
from tortues.race.values.pieces import CARDS, COLORS, STEPS

pytest.importorskip("numpy")
from tortues.envs.batch import RaceEncoding


def check_observation(encoding, game, seat):
    """Compare the fields that the encoder keeps with the game's own board, discards and history."""
    observation = encoding.observe(game.view(seat))
    field = {name: observation[where] for name, where in encoding.fields.items()}

    squares = field["squares"].reshape(5, -1).argmax(axis=1) + 1
    assert squares.tolist() == [game.board.square_of(turtle) for turtle in COLORS]
    assert field["discards"].tolist() == [game.discards.count(card) for card in CARDS]
    moves = Counter((turn.seat, turn.turtle, turn.move.card.steps) for turn in game.history)
    seats = [(seat + later) % game.players for later in range(game.players)]
    played = [moves[who, turtle, steps] for who in seats for turtle in COLORS for steps in STEPS]
    assert field["played"].tolist() == [min(count, 127) for count in played]


@pytest.mark.parametrize("rules", ["course", "boxed", *HOUSE_RULES])
def test_every_turn_is_right_while_the_pile_runs_out(rules):
    encoding = RaceEncoding(3, rules, relative=False)
    for seed in range(5):
        game = Race(3, seed, rules)
        while not game.over and len(game.history) < 100:
            game.play(stall(game.view(), None))
            check_observation(encoding, game, game.current)


@pytest.mark.parametrize("rules", ["course", "boxed"])
def test_views_may_come_from_any_race_in_any_order(rules):
    """Copies share their first moves and then differ. A copy with a seed starts with discards."""
    rng = random.Random(0)
    encoding = RaceEncoding(3, rules, relative=False)
    games = [Race(3, seed, rules) for seed in range(2)]
    for _ in range(300):
        game = rng.choice(games[-4:]).copy(seed=rng.choice([None, None, None, 1]))
        for _ in range(3):
            for _ in range(rng.choice([0, 1, 1, 2])):
                if not game.over:
                    game.play(rng.choice(game.legal_moves()))
            check_observation(encoding, game, rng.randrange(3))
        games.append(Race(3, rng.randrange(100), rules) if game.over else game)
