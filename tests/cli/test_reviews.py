"""``--review``, on ``race`` and ``replay``."""

import pytest
from helpers import needs_c, played, race_at

from tortues import Islands, Race, load, save


def review_in(run):
    assert run.status == 0
    _game, review = run.out.split("── Review")
    return review


def save_a_lost_race(seats):
    """Green's owner could win with green+2, and carries the rival to the finish with yellow+1."""
    game = race_at("8:G 9:YBRP", "green+2" + " yellow+1" * 4, engine="auto")
    game.play("yellow+1")
    save(game, "game.json", seats=seats)


@needs_c
def test_a_review_gives_both_moves_and_their_chances(tortues):
    save_a_lost_race(["human:Ana", "human:Ben"])
    review = review_in(tortues("replay", "game.json", "--review"))
    board, _, table = review.partition("The moves that cost most")
    assert "Before turn 1, " in board
    assert "──10──" in board
    assert table.splitlines()[-4:] == [
        "turn  player  played    chance  best     chance",
        "   1  Ana     yellow+1      0%  green+2    100%",
        "Ben: no clearly better move was found.",
        "Won by Player 2 (Ben)",
    ]


@needs_c
@pytest.mark.parametrize(("second_seat", "bot_is_reviewed"), [("human", False), ("greedy", True)])
def test_bots_are_reviewed_only_if_no_human_plays(tortues, second_seat, bot_is_reviewed):
    save_a_lost_race(["random", second_seat])
    review = review_in(tortues("replay", "game.json", "--review"))
    assert ("Player 1" in review) == bot_is_reviewed


@needs_c
def test_a_race_its_replay_and_its_resumption_get_the_same_review(tortues):
    seats = ["human", "greedy", "random"]
    whole = tortues("race", *seats, "--seed=2", "--save=a.json", "--review", typed="1\n" * 99)
    assert "%" in review_in(whole)
    assert review_in(tortues("replay", "a.json", "--review")) == review_in(whole)

    stopped = tortues("race", *seats, "--seed=2", "--save=b.json", "--review", typed="1\n1\nq\n")
    assert "tortues replay b.json --resume --review\n" in stopped.err
    resumed = tortues("replay", "b.json", "--resume", "--review", typed="1\n" * 99)
    assert review_in(resumed) == review_in(whole)


@needs_c
def test_a_review_fits_80_columns(tortues):
    seats = ["human:" + "Marie-Antoinette" * 9] * 5
    options = ["--rules=boxed", "--seed=1", "--review", "--lang=fr"]
    _game, review = tortues("race", *seats, *options, typed="5\n1\n" * 300).out.split("Analyse")
    assert " %" in review
    assert max(map(len, review.splitlines())) < 80


@needs_c
def test_a_long_race_says_which_turns_were_reviewed(tortues, monkeypatch):
    monkeypatch.setattr("tortues.race.analysis.MAX_REVIEWED_TURNS", 4)
    monkeypatch.setattr("tortues.cli.games.MAX_REVIEWED_TURNS", 4)
    review = review_in(tortues("race", "--seed=7", "--review", "--save=game.json"))
    turns = [int(line.split()[0]) for line in review.splitlines() if "%" in line]
    assert min(turns) > len(load("game.json").history) - 4
    assert "Only the last 4 turns" in review


@needs_c
def test_an_unfinished_race_is_not_reviewed(tortues):
    save(played(Race(2, 1), 5), "game.json", seats=["human", "human"])
    run = tortues("replay", "game.json", "--review")
    assert "Review" not in run.out
    assert "only a finished race is reviewed" in run.err


def test_the_islands_have_no_review(tortues):
    save(played(Islands(2, 1)), "game.json")
    assert tortues("replay", "game.json", "--review") == (
        2,
        "",
        "tortues: --review is for the race\n",
    )


def test_without_c_a_review_is_refused_before_the_game(tortues, monkeypatch, folder):
    monkeypatch.setattr("tortues.race.native.binding.BUILT", False)
    run = tortues("race", "--review", "--engine=python", "--save=game.json")
    assert run.status == 2
    assert run.out == ""
    assert "--review needs the C core" in run.err
    assert list(folder.iterdir()) == []
