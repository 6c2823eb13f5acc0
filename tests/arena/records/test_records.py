"""Saved games. The files in samples/ were written by a release, and must never be edited."""

import json
import os
from contextlib import suppress
from pathlib import Path

import pytest
from helpers import posix_only, state_of, write
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from tortues import Animal, Islands, Race, TortuesError, dumps, load, loads, save, testing
from tortues.arena import records
from tortues.arena.records import read_record

SAMPLES = Path(__file__).with_name("samples")
COURSE = (SAMPLES / "v1-course.json").read_text(encoding="utf-8")
one_folder_for_all_examples = settings(suppress_health_check=list(HealthCheck))


@pytest.mark.parametrize(
    ("name", "moves", "winners", "last_hand"),
    [
        ("v1-course", 9, (2,), "yellow+1 yellow+1 yellow+1 blue+1 last+1"),
        ("v1-boxed-position", 6, (), "yellow+1 yellow+1 blue+1 last+2 any+1"),
        ("v1-islands", 19, (1,), "lizard penguin"),
        ("v1-islands-manual-position", 2, (0,), "monkey"),
    ],
)
def test_a_game_saved_by_a_release_still_loads(name, moves, winners, last_hand):
    game = load(SAMPLES / f"{name}.json")
    assert len(game.history) == moves
    assert game.winners == winners
    assert " ".join(map(str, game.hands[-1])) == last_hand


def test_every_version_has_a_sample():
    versions = {json.loads(path.read_bytes())["version"] for path in SAMPLES.iterdir()}
    assert versions == set(range(1, records.VERSION + 1))


@pytest.mark.parametrize(
    "sample", sorted(SAMPLES.glob(f"v{records.VERSION}-*")), ids=lambda p: p.stem
)
def test_saving_again_writes_the_same_bytes(sample, folder):
    game, _, seats = read_record(sample)
    save(game, "game.json", seats=seats)
    assert Path("game.json").read_bytes() == sample.read_bytes()


@one_folder_for_all_examples
@given(game=testing.races() | testing.islands_games(), name=st.text(st.characters()))
def test_any_game_and_any_name_survive_saving(folder, game, name):
    save(game, "game.json", seats=[name] * game.players)
    record = read_record("game.json")
    assert state_of(record.game) == state_of(game)
    assert record.seats == [name] * game.players


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        (COURSE, "utf-8-sig"),
        (COURSE, "utf-16"),
        (COURSE, "utf-16-be"),
        (COURSE, "cp1252"),
        (COURSE, "utf-32"),
        (COURSE.replace("\n", "\r\n"), "utf-8"),
        (COURSE.upper(), "utf-8"),
        (COURSE.replace('"players": 3', '"players": 3.0').replace(": 1,", ': "1",'), "utf-8"),
        (COURSE.replace("red+", "Rouge +").replace("green+", "verte+"), "utf-8"),
    ],
    ids=range(9),
)
def test_a_game_loads_the_same_however_it_was_typed(folder, text, encoding):
    record = read_record(write("game.json", text, encoding))
    assert state_of(record.game) == state_of(load(SAMPLES / "v1-course.json"))
    assert record.seats[0].lower() == "human:zoé"


def test_an_islands_record_trusts_its_landings_over_this_platforms_arithmetic(folder):
    fields = json.loads((SAMPLES / "v1-islands.json").read_bytes())
    fields |= {"moves": fields["moves"][:1], "landings": [{"at": [80, 11], "touched": ["toucan"]}]}
    game = load(write("game.json", json.dumps(fields)))
    assert game.history[0].landing == (80, 11)
    assert game.touched == (Animal.TOUCAN,)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "it is empty"),
        ("Dear diary", "not a saved game: it starts with 'Dear diary'"),
        ('{"a": 1}', "not a saved game: it has no field 'format'"),
        (COURSE.replace('"players": 3', '"players": null'), "from 2 to 5, not None"),
        (COURSE[: COURSE.index("yellow+2") + 3], "cut short at line 12"),
        (COURSE.replace('"red+2",', '"red+2"', 1), "not valid JSON at line 11"),
        (COURSE.replace('"version": 1', '"version": 2'), "version 2.*upgrade"),
        (COURSE.replace('"blue+2"', '"purple-1"', 1), r"move 2, 'purple-1'.*R6"),
        (COURSE.replace('"moves"', '"move"'), "did you mean 'moves'"),
        (COURSE.replace('"players": 3', '"players": 2'), "3 entries for 2 players"),
        (COURSE.replace('"players": 3', '"players": 3, "players": 3'), "given twice"),
        (COURSE.replace('"18446744073709551615"', "1.8446744073709552e19"), "field 'seed'"),
        (COURSE.replace('"18446744073709551615"', "9" * 100_000), "field 'seed'"),
        ("[" * 1_000_000, "nested more than 32"),
    ],
    ids=range(14),
)
def test_a_bad_file_says_where_and_why(folder, text, cause):
    with pytest.raises(TortuesError, match=f"game.json: .*{cause}"):
        load(write("game.json", text))


JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=5),
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=3), inner, max_size=2)
    ),
    max_leaves=5,
)


@pytest.mark.long
@one_folder_for_all_examples
@given(sample=st.sampled_from(sorted(SAMPLES.iterdir())), value=JSON, data=st.data())
def test_a_game_with_any_value_anywhere_loads_or_is_refused(folder, sample, value, data):
    fields = json.loads(sample.read_bytes())
    # Walk down to a random place in the JSON, and put the value there.
    parent = fields
    while True:
        keys = list(parent) if isinstance(parent, dict) else range(len(parent))
        key = data.draw(st.sampled_from(keys))
        child = parent[key]
        can_descend = isinstance(child, dict | list) and len(child) > 0
        if not can_descend or not data.draw(st.booleans()):
            break
        parent = child
    parent[key] = value
    with suppress(TortuesError):
        assert 2 <= load(write("game.json", json.dumps(fields))).players <= 5


def test_a_huge_file_a_folder_and_a_missing_file_are_refused(folder):
    with open("huge.json", "wb") as file:
        file.truncate(33 * 2**20)
    for path, cause in (("huge.json", "larger than 32 MB"), (".", "ordinary"), ("no", "no such")):
        with pytest.raises(TortuesError, match=cause):
            load(path)


def test_only_a_saved_game_is_overwritten(folder):
    write("essay.txt", "My essay")
    with pytest.raises(TortuesError, match="not a saved game"):
        save(Race(), "essay.txt")
    assert Path("essay.txt").read_text() == "My essay"
    save(Race(seed=1), write("game.json", COURSE))
    assert load("game.json").seed == 1


def test_a_failed_write_leaves_the_old_game_and_no_temporary_file(folder, monkeypatch):
    def full(descriptor):
        raise OSError(28, "No space left on device")

    write("game.json", COURSE)
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(TortuesError, match="No space left"):
        save(Race(), "game.json")
    assert os.listdir() == ["game.json"]
    assert Path("game.json").read_text(encoding="utf-8") == COURSE


@posix_only
def test_a_link_stays_a_link(folder):
    os.symlink(write("real.json", COURSE), "link.json")
    save(Race(seed=1), "link.json")
    assert Path("link.json").is_symlink()
    assert load("real.json").seed == 1


@pytest.mark.parametrize("game", [Race(2, 1), Islands(2, 1)])
def test_seats_are_read_back_and_saved_again(game):
    assert loads(dumps(game)).seats is None
    text = dumps(game, seats=["human:Zoé", "expert"])
    assert loads(text).seats == ("human:Zoé", "expert")
    assert dumps(loads(text)) == text
