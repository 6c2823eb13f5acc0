"""Tournaments, with bots that behave and bots that do not."""

import os
import random
from collections import Counter, defaultdict
from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext

import pytest
from helpers import write

from tortues import Race, TortuesError, play, tournament
from tortues.arena.results import interval, interval_over_deals
from tortues.classroom.tournament.schedule import Schedule

FIRST = "def choose(view, rng):\n    return view.legal_moves()[0]\n"
GLOBAL_RANDOM = """
import random
BIAS = random.randrange(5)
def choose(view, rng):
    return random.choice(view.legal_moves()[: BIAS + 1])
"""


def rows(result):
    return {row.name: row for row in result.standings}


@pytest.mark.parametrize(
    ("entrants", "players", "games"), [(2, 2, 1), (5, 2, 30), (5, 3, 100), (30, 4, 50), (30, 2, 10)]
)
def test_everybody_has_every_seat_of_every_deal_equally_often(entrants, players, games):
    schedule = Schedule(entrants, players, games, seed=1)
    places = defaultdict(Counter)
    for deal, table in schedule:
        assert len(set(table)) == players
        for seat, entrant in enumerate(table):
            places[entrant][deal, seat] += 1
    assert len(places) == entrants
    assert all(counts == places[0] for counts in places.values())
    assert len(set(places[0].values())) == 1
    assert places[0].total() == schedule.games_each
    assert games <= schedule.games_each < games + 2 * players * players


@pytest.mark.parametrize(("entrants", "players"), [(30, 2), (20, 3), (12, 4)])
def test_a_class_is_ranked_on_many_deals_and_everybody_meets(entrants, players):
    matches = list(Schedule(entrants, players, games=1000, seed=1))
    assert len({match.deal for match in matches}) >= 1000 / players**2
    meetings = Counter()  # of entrant 0 with each rival
    for match in matches:
        if 0 in match.entrants:
            meetings.update(rival for rival in match.entrants if rival != 0)
    assert len(meetings) == entrants - 1
    if players == 2:
        assert max(meetings.values()) - min(meetings.values()) <= 4


def test_an_interval_widens_when_the_deal_decides_the_games():
    steady = [0.5] * 100
    all_or_nothing = [0.0, 1.0] * 50
    assert interval_over_deals(steady, 400, tables=2) == pytest.approx(interval(200, 400))
    assert interval_over_deals(all_or_nothing, 400, tables=2) == pytest.approx(interval(100, 200))


def test_identical_bots_get_identical_scores(folder):
    bots = [write("ana/bot.py", FIRST), write("bob/bot.py", FIRST)]
    result = tournament(bots, games=21, seed=1, timeout=30, jobs=1)
    assert [row.name for row in result.standings] == ["ana/bot.py", "bob/bot.py"]
    assert [row.games for row in result.standings] == [22, 22]
    assert [row.wins for row in result.standings] == [11, 11]


@pytest.mark.parametrize("game", ["race", "islands"])
def test_the_stronger_bot_ranks_first(game):
    best, other = tournament(["random", "greedy"], games=200, game=game, seed=1, jobs=1).standings
    assert best.name == "greedy"
    assert best.forfeits == 0
    assert best.wins + other.wins == 200
    assert 0.5 < best.low < best.rate < best.high


@pytest.mark.long
def test_one_seed_gives_one_result_for_any_number_of_jobs(folder):
    write("class/a.py", GLOBAL_RANDOM)
    write("class/b.py", "def choose(view, rng): return rng.choice(view.legal_moves())")
    options = {"games": 24, "seed": 5, "timeout": 30}
    expected = tournament(["class", "random"], jobs=1, **options)
    assert not expected.failures
    assert tournament(["class", "random"], jobs=3, **options) == expected
    with ThreadPoolExecutor(2) as executor:
        assert tournament(["class", "random"], executor=executor, **options) == expected


# Each file's source, and a part of the expected message.
MISBEHAVING = {
    "syntax.py": ("def choose(view, rng)\n", "line 1: SyntaxError"),
    "imports.py": ("\nimport no_such_module\n", "line 2: ModuleNotFoundError"),
    "empty.py": ("", "does not define choose"),
    "divides.py": ("def choose(view, rng):\n    return 1 / 0", "line 2: ZeroDivisionError"),
    "exits.py": ("def choose(view, rng):\n    raise SystemExit(0)", "line 2: it exited"),
    "vanishes.py": ("import os\ndef choose(view, rng): os._exit(0)", "it exited"),
    "crashes.py": (
        "import faulthandler as f\ngetattr(f, '_read_null', f._sigsegv)()",
        "it crashed",
    ),
    "reads.py": ("def choose(view, rng):\n    return input()", "line 2: it read standard input"),
    "cheats.py": ("def choose(view, rng): return 'any+1:red'", "(rule R5)"),
    "passes.py": ("def choose(view, rng): pass", "None, which is not a move"),
    "escapes.py": ("def choose(view, rng): raise ValueError('\\x1b[2J')", "\\x1b[2J"),
}


@pytest.fixture(scope="module")
def misbehaving(tmp_path_factory):
    """One tournament between all these bots and random."""
    folder = tmp_path_factory.mktemp("bots")
    bots = [write(folder / name, source) for name, (source, _) in MISBEHAVING.items()]
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(folder)  # where a crash may leave a core file
        return tournament([*bots, "random"], games=4, seed=1, timeout=30, jobs=1)


@pytest.mark.parametrize("name", MISBEHAVING)
def test_a_bot_that_misbehaves_forfeits_every_game(misbehaving, name):
    row = rows(misbehaving)[name]
    assert row.games == 4
    assert row.forfeits == 4
    assert row.wins == 0

    _, message = MISBEHAVING[name]
    (failure,) = (failure for failure in misbehaving.failures if failure.name == name)
    assert message in failure.message
    assert not failure.dropped


def test_the_tournament_goes_on_around_bots_that_misbehave(misbehaving):
    assert rows(misbehaving)["random"].games == 4
    assert rows(misbehaving)["random"].forfeits == 0
    assert {failure.name for failure in misbehaving.failures} == set(MISBEHAVING)


def test_a_failures_seed_repeats_it(folder):
    source = """
import random
def choose(view, rng):
    if rng.getrandbits(32) % 8 == random.randrange(8) == 0:
        raise KeyError(len(view.history))
    return view.legal_moves()[0]
"""
    result = tournament([write("b.py", source), "random"], games=60, seed=1, timeout=30)
    (failure,) = result.failures
    assert 0 < rows(result)["b.py"].forfeits < 60
    assert failure.message.startswith("line 5: KeyError")
    with pytest.raises(TortuesError, match=f"^b.py: {failure.message}$"):
        play(Race(2, failure.seed), failure.seats)


def test_each_of_two_broken_bots_gets_seats_that_repeat_its_own_failure(folder):
    bots = [write(f"{name}.py", f"def choose(view, rng): {name}") for name in ("ana", "bob")]
    for failure in tournament(bots, games=2, timeout=30, jobs=1).failures:
        with pytest.raises(TortuesError, match=f"NameError: name '{failure.name[:3]}'"):
            play(Race(2, failure.seed), failure.seats)


@pytest.mark.long
@pytest.mark.parametrize("jobs", [1, 3])
def test_a_bot_that_keeps_hanging_is_dropped(folder, jobs):
    calls = str(folder / "calls")
    source = f"def choose(view, rng):\n    open({calls!r}, 'a').write('x')\n    while True: pass"
    bots = [write("h.py", source), "random"]
    result = tournament(bots, games=200, seed=1, timeout=0.3, jobs=jobs, unconfined=True)
    assert rows(result)["h.py"].forfeits == 200
    assert result.failures[0].dropped
    assert result.failures[0].message == "no move after 0.3 s"
    assert len((folder / "calls").read_text()) < 20


@pytest.mark.long
def test_loading_may_take_longer_than_a_move(folder):
    source = f"import time\ntime.sleep(1.5)\n{FIRST}"
    assert not tournament([write("b.py", source), "random"], games=2, timeout=1).failures


def test_a_bot_remembers_its_game_but_not_the_one_before(folder):
    source = """
calls = 0
def choose(view, rng):
    global calls
    assert calls == len(view.history) // 2
    calls += 1
    return view.legal_moves()[0]
"""
    bots = [write("b.py", source), "random"]
    assert not tournament(bots, games=10, timeout=30, jobs=1).failures


def test_a_bots_process_holds_neither_the_game_nor_a_number_that_reveals_its_seed(folder):
    source = """
import gc, tortues
from tortues.arena.bot_random import GameRandom
def choose(view, rng):
    assert not any(isinstance(thing, (tortues.Race, GameRandom)) for thing in gc.get_objects())
    return view.legal_moves()[0]
"""
    bots = [write("b.py", source), "random"]
    assert not tournament(bots, games=2, timeout=30, jobs=1).failures


def test_a_students_own_random_py_does_not_break_the_others(folder):
    write("random.py", FIRST)
    bots = ["random.py", write("b.py", GLOBAL_RANDOM)]
    assert not tournament(bots, games=2, timeout=30, jobs=1).failures


def test_functions_may_enter_too():
    def broken(view, rng):
        raise RuntimeError("oops")

    result = tournament([broken, lambda view, rng: view.legal_moves()[0]], games=6, seed=1)
    assert [row.name for row in result.standings] == ["<lambda>", "broken"]
    assert [row.forfeits for row in result.standings] == [0, 6]


@pytest.mark.parametrize(
    ("bots", "options", "cause"),
    [
        (["random"], {}, "at least 2 entrants"),
        (["random", "."], {}, "no .py file"),
        (["random"] * 2, {"timeout": float("nan")}, "timeout must be"),
        (["random"] * 5, {"players": 5, "game": "islands"}, "from 2 to 4"),
        (["random"] * 2, {"executor": 3}, "Executor"),
    ],
)
def test_wrong_options_name_the_cause(folder, bots, options, cause):
    with pytest.raises(TortuesError, match=cause):
        tournament(bots, games=2, **options)


def test_a_functions_failure_repeats_from_its_seed_and_seats():
    def flaky(view, rng):
        assert rng.getrandbits(32) % 4 or random.random() < 0.5, len(view.history)
        return view.legal_moves()[0]

    (failure,) = tournament([flaky, "random"], games=20, seed=1).failures
    with pytest.raises(AssertionError) as caught:
        play(Race(2, failure.seed), failure.seats)
    assert str(caught.value).splitlines()[0] in failure.message
    assert sorted(map(str, failure.seats)) == ["flaky", "random"]


@pytest.mark.parametrize("threads", [0, 2])
def test_a_function_may_hold_a_tournament_of_its_own(threads):
    def first(view, rng):
        return random.choice(view.legal_moves())

    def organiser(view, rng):
        state = random.getstate()
        with ThreadPoolExecutor(threads) if threads else nullcontext() as executor:
            tournament([first, "random"], games=2, executor=executor)
        assert random.getstate() == state
        return first(view, rng)

    assert not tournament([organiser, "random"], games=2, max_turns=4, timeout=60).failures


@pytest.mark.long
def test_each_bot_of_a_large_class_is_started_once(folder):
    note_pid = f"import os\nopen({str(folder / 'pids')!r} + f'/{{os.getpid()}}', 'w')\n"
    for number in range(70):
        write(f"class/{number}.py", note_pid + FIRST)
    os.mkdir("pids")
    assert not tournament(["class"], games=8, jobs=1, max_turns=2, unconfined=True).failures
    assert len(os.listdir("pids")) == 70


def test_a_bot_that_takes_half_the_memory_forfeits(folder, monkeypatch):
    monkeypatch.setattr("tortues.common.machine.megabytes", lambda: 300)
    source = "def choose(view, rng):\n    heap = b'x' * 2**28\n    while True: pass"
    with ThreadPoolExecutor(1) as here:
        result = tournament([write("b.py", source), "random"], games=2, timeout=30, executor=here)
    assert result.failures[0].message == "it took more than 150 MB"
