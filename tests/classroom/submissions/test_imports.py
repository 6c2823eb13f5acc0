"""A student's imports mean what they mean to Python: in a check, with --play, and in a bot."""

import random
import sys
import zipfile
from pathlib import Path

import pytest
from faulty_races import OWN_CLASS
from helpers import WITHOUT_STACKS, write, write_all
from student_sources import PYTHON, SHORT

from tortues import Race, play, tournament
from tortues.verify.referee import whole_program
from tortues.verify.referee.plans import Style

# In each layout, the file whose text ends with CODE gets END = 5 from another file.
CODE = "\n# the student's code\n"
LAYOUTS = {
    "tortues.py": {"a.py": "from tortues import END" + CODE, "tortues.py": "END = 5"},
    "pickle.py": {"a.py": "from pickle import END" + CODE, "pickle.py": "END = 5"},
    "random.py": {"a.py": "from random import END" + CODE, "random.py": "END = 5"},
    "time.py hides nothing": {
        "a.py": "from time import sleep\nEND = 5" + CODE,
        "time.py": "",
    },
    "a plain folder hides nothing": {
        "tortues/a.py": "from tortues import Race, bot\nfrom .bot import END" + CODE,
        "tortues/bot.py": "END = 5",
    },
    "relative": {
        "game/__init__.py": "SIZE = 5",
        "game/a.py": "from random import choice\nfrom .random import END" + CODE,
        "game/random.py": "from . import SIZE as END",
    },
    "two levels, no __init__.py": {
        "game/core/a.py": "from ..sizes import END" + CODE,
        "game/sizes.py": "END = 5",
    },
    "absolute": {
        "src/tortues/__init__.py": "",
        "src/tortues/a.py": "from tortues.race import END" + CODE,
        "src/tortues/race.py": "END = 5",
    },
    "a dot in the folder's name": {
        "v1.2/__init__.py": "END = 5",
        "v1.2/a.py": "from . import END" + CODE,
    },
    "the submission is the package": {"a.py": "from .b import END" + CODE, "b.py": "END = 5"},
}
each_layout = pytest.mark.parametrize("layout", LAYOUTS.values(), ids=LAYOUTS)
FUNCTIONS = PYTHON.replace("steps, 5)", "steps, END)")
BOT = "assert END == 5\ndef choose(view, rng): return view.legal_moves()[0]"


def write_layout(layout, code):
    """Write it in the folder class/ana, and return the path of the file that has the code."""
    write_all("class/ana", {name: text.replace(CODE, f"\n{code}") for name, text in layout.items()})
    (name,) = (name for name, text in layout.items() if CODE in text)
    return f"class/ana/{name}"


def failures_of(*bots):
    return tournament([*bots, "random"], games=2, timeout=30, jobs=1, max_turns=4).failures


@pytest.mark.long
@each_layout
def test_in_a_check(check, layout):
    write_layout(layout, FUNCTIONS)
    report = check("class/ana", SHORT, *WITHOUT_STACKS)
    assert report["remarks"] == []
    assert report["status"] == 0


def test_in_a_check_of_one_file_of_a_package(check):
    path = write_layout(LAYOUTS["two levels, no __init__.py"], FUNCTIONS)
    assert check(path, SHORT, *WITHOUT_STACKS)["status"] == 0
    assert not list(Path("class").rglob("__pycache__"))


@each_layout
def test_in_a_bot(folder, layout):
    path = write_layout(layout, BOT)
    library = sys.modules["tortues"]
    assert not failures_of("class")
    assert play(Race(2, 1), [path, path]).over
    assert sys.modules["tortues"] is library
    assert sys.modules["random"] is random


def test_a_bot_in_a_package_starts_each_game_afresh(folder):
    source = "from . import games\ngames.append(1)\nEND = 4 + len(games)\n" + BOT
    write_all("class/ana/ai", {"__init__.py": "games = []", "bot.py": source})
    assert not failures_of("class")


def test_a_bot_in_a_package_named_tortues_repeats_with_the_seed(folder):
    source = "from tortues.luck import choice\n"
    source += "def choose(view, rng): return choice(view.legal_moves())"
    write_all(
        "src/tortues", {"__init__.py": "", "luck.py": "from random import choice", "a.py": source}
    )
    assert len({play(Race(2, 1), ["src/tortues/a.py"] * 2).history for _ in range(2)}) == 1


@pytest.fixture
def play_program(check, monkeypatch):
    """Play the manual's program, as the last line of a layout's code."""
    monkeypatch.setattr(whole_program, "GAMES", dict.fromkeys(Style, 1))
    monkeypatch.setattr(whole_program, "DEALS_PER_TABLE", 0)
    code = f"""assert END == 5
import sys, types
sys.modules.pop("random", None)
sys.path[:] = [path for path in sys.path if "python" in path.lower()]
sys.modules["my_race"] = types.ModuleType("my_race")
exec({(OWN_CLASS / "my_race.py").read_text()!r}, vars(sys.modules["my_race"]))
exec({(OWN_CLASS / "main.py").read_text()!r})
"""

    def run(layout, given="class/ana"):
        write_layout(layout, code)
        return check(given, "--play")

    return run


@pytest.mark.long
@pytest.mark.parametrize("name", [name for name in LAYOUTS if "plain" not in name])
def test_with_play(play_program, name):
    report = play_program(LAYOUTS[name])
    assert report["error"] is None
    assert report["broken"] == []


@pytest.mark.long
def test_with_play_a_package_runs_its_main_module(play_program):
    layout = {
        "game/__init__.py": "",
        "game/__main__.py": "from game.sizes import END" + CODE,
        "game/sizes.py": "END = 5",
    }
    report = play_program(layout, "class/ana/game/__main__.py")
    assert report["error"] is None
    assert report["broken"] == []


READS_ITS_DATA = """
import os, pathlib
assert os.path.exists("data/end.txt") and os.listdir("data") == ["end.txt"]
def choose(view, rng):
    assert open("data/end.txt").read() == pathlib.Path("data/end.txt").read_text() == "5"
    return view.legal_moves()[0]
"""


def test_a_bot_reads_the_files_beside_it_zipped_or_not(folder):
    write_all("class/ana", {"bot.py": READS_ITS_DATA, "data/end.txt": "5"})
    with zipfile.ZipFile("bob.zip", "w") as archive:
        archive.write("class/ana/bot.py", "bot.py")
        archive.write("class/ana/data/end.txt", "data/end.txt")
    assert not failures_of("class", "bob.zip")
    assert play(Race(2, 1), ["confined:class/ana/bot.py", "bob.zip/bot.py"]).over
    assert not Path("data/end.txt").exists()


def test_a_users_own_bot_runs_in_the_working_folder(folder):
    source = "END = int(open('end').read())\n" + BOT
    write_all("mine", {"bot.py": source, "end": "0"})
    write("end", "5")
    assert play(Race(2, 1), ["mine/bot.py", "random"]).over


DRAWS_FROM_NUMPY = """
def choose(view, rng):
    import numpy
    raise KeyError(int(numpy.random.randint(10**9)))
"""


def test_numpy_gives_a_bot_the_same_numbers_in_a_tournament_and_in_its_replay(folder):
    generator = pytest.importorskip("numpy.random")
    bots = [write("b.py", DRAWS_FROM_NUMPY), "random"]
    (failure,) = tournament(bots, games=2, seed=1, timeout=30, jobs=1).failures
    generator.seed(7)
    with pytest.raises(KeyError) as caught:
        play(Race(2, failure.seed), [seat.removeprefix("confined:") for seat in failure.seats])
    assert failure.message == f"line 4: KeyError: {caught.value}"
    assert generator.random() == generator.RandomState(7).random()


def test_numpy_is_not_imported_for_a_bot_that_does_not_use_it(folder):
    source = "import sys\nassert 'numpy' not in sys.modules\nEND = 5\n" + BOT
    assert not failures_of(write("b.py", source))


@pytest.mark.long
def test_with_play_numpy_gives_the_same_numbers_in_every_check(play_program):
    pytest.importorskip("numpy")
    layout = {"a.py": "import numpy\nraise ImportError(numpy.random.randint(10**9))" + CODE}
    report = play_program(layout)
    assert "a.py:2: ImportError" in report["error"]
    assert play_program(layout)["error"] == report["error"]
