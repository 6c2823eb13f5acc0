"""Two unfinished games that differ only in their secrets look the same."""

import random

import pytest
from helpers import played
from hypothesis import HealthCheck, assume, given, settings
from hypothesis import strategies as st

from tortues import IllegalMove, Islands, Race, TortuesError, describe, save, svg


def public_history(game):
    return game.view().to_dict(private=False)


@st.composite
def twins(draw, game_class):
    """Both start from samples of what seat 0 sees, so all the other seats' secrets are drawn."""
    players = draw(st.integers(2, 4))
    rng = random.Random(draw(st.integers(0, 2**32)))
    options = {"manual_rolls": True} if game_class is Islands else {}
    start = game_class(players, rng.getrandbits(32), **options)
    first = start.view(0).sample(rng)
    second = start.view(0).sample(rng).view(1).sample(rng)  # now seat 0's secrets differ too
    for _ in range(draw(st.integers(0, 8))):
        moves = [move for move in first.legal_moves() if move in second.legal_moves()]
        if not moves:
            break
        move = rng.choice(moves)
        first.play(move)
        second.play(move)
        if first.over or second.over or public_history(first) != public_history(second):
            first.undo()
            second.undo()
    assume(first.hands != second.hands)
    return first, second


@pytest.mark.parametrize("name", ["race", "islands"])
@pytest.mark.parametrize("seat", ["human", "greedy", None])
@settings(max_examples=15, suppress_health_check=list(HealthCheck))
@given(data=st.data())
def test_twins_print_the_same_until_a_player_is_asked(tortues, name, seat, data):
    game_class = Race if name == "race" else Islands
    seen = []
    for game in data.draw(twins(game_class)):
        save(game, "game.json", seats=[seat] * game.players if seat else None)
        replay = tortues("replay", "game.json")
        assert replay.status == 0
        resumed = tortues("replay", "game.json", "--resume", *["human"] * game.players)
        until_asked, hand, _ = resumed.out.partition("Turtle:" if game_class is Race else "Hand:")
        assert hand
        assert until_asked.count("── Turn") > replay.out.count("── Turn")
        seen.append((replay, until_asked, describe(game), svg(game), repr(game)))
    assert seen[0] == seen[1]


@pytest.mark.parametrize("game_class", [Race, Islands])
def test_none_is_not_a_seat(game_class):
    game = played(game_class(2, seed=1), moves=1)
    with pytest.raises(TortuesError, match="None"):
        game.view(None)
    with pytest.raises(TortuesError, match="None") as caught:
        game.play(game.legal_moves()[0], seat=None)
    assert not isinstance(caught.value, IllegalMove)
    assert len(game.history) == 1
    assert game.view().seat == game.current
